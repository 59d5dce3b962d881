/* The particle editor's menu items and shortcuts. */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoCommand gesso_particle_commands[];
