/* The particle editor, as the window sees it. */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool gesso_particle_tool;
