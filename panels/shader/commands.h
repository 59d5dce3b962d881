/* The shader editor's menu items and shortcuts. */
#pragma once

#include "panels/widgets/tool.h"

enum { GESSO_SHADER_COMMAND_COUNT = 59 };

extern const GessoCommand gesso_shader_commands[];
