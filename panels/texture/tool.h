/* The texture viewer. */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool gesso_texture_tool;
