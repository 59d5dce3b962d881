/* `set`, `add` and `remove` for a level. */
#pragma once

#include "editor/cli/sources/tree.h"

extern const GessoTreeRules gesso_level_rules;
