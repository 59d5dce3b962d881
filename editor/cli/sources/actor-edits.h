/* `set`, `add` and `remove` for actors. "CHUNK/PARAMETER" names a value of a chunk's material. */
#pragma once

#include "editor/cli/sources/tree.h"

extern const GessoTreeRules gesso_actor_rules;
