#pragma once

#include "panels/widgets/tool.h"

extern const GessoCommand gesso_charter_commands[];
