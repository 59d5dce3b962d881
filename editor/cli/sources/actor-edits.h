/* `set`, `add` and `remove` for actors. "CHUNK/PARAMETER" names a value of a chunk's material. */
#pragma once

#include "editor/cli/sources/actor.h"
#include "editor/cli/sources/tree.h"

extern const GessoTreeRules gesso_actor_rules;

/* A stored entry for a chunk that has gone is kept, as it may come back; a new one, with no line, is a slip. */
void gesso_loaded_actor_refuse_new_strays(const GessoLoadedActor *loaded, GessoDiagnostics *problems);
