#pragma once

#include "panels/widgets/tool.h"

extern const GessoTool gesso_charter_tool;
