/* The overrides that hold within one placed prefab. Private to runtime/level. */
#pragma once

#include "runtime/level/level-private.h"

typedef struct GessoOverrides GessoOverrides;

/* Those that the <prefab> `node` in `file` states, then those of `outer` that lead into it. `outer` may be NULL, and
 * outlives the result. `id` is the node's in its file. */
GessoOverrides *gesso_overrides_new(const GessoNode *node, GessoNodeId id, const char *file,
                                    const GessoOverrides *outer);
void gesso_overrides_free(GessoOverrides *overrides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoOverrides, gesso_overrides_free)

/* Those of a node of the prefab's file, as GessoOverride; or NULL. `overrides` may be NULL. */
GArray *gesso_overrides_select(const GessoOverrides *overrides, const GessoNode *node, GessoNodeId id);
void gesso_overrides_warn_of_unused(const GessoOverrides *overrides, const GessoEntity *prefab,
                                    GessoFindings *findings);
