#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool gesso_model_tool;
