/* The shader editor's menu items and shortcuts. */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoCommand gesso_shader_commands[];
