/* The shader editor: effects, their includes, and materials. */
#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool gesso_shader_tool;
