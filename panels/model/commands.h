#pragma once

#include "panels/widgets/tool.h"

/* Empty until it is filled, which adds a row for each of the renderer's views, light rigs and tone maps. */
extern GessoCommand gesso_model_commands[];
void gesso_model_commands_fill(void);
