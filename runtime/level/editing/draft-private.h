/* What the edits are made of. Private to this folder.
 *
 * An edit holds a reference to the level as it was, and asks for no newer one until it has done with that level's
 * nodes. */
#pragma once

#include "resources/core/ancestry.h"
#include "runtime/level/editing/edits.h"
#include "runtime/level/level-private.h"

/* The document tells of the edits between these once, at the end. */
void gesso_level_draft_begin(GessoLevelDraft *draft, const char *label);
void gesso_level_draft_end(GessoLevelDraft *draft, bool keep);

GessoLevel *gesso_level_draft_reload(GessoLevelDraft *draft); /* Within an edit; a new reference. */
void gesso_level_draft_forget_prefab(GessoLevelDraft *draft, const char *path);
const char *gesso_level_draft_get_path(GessoLevelDraft *draft);

/* Of an entity of the latest level; for NULL, the root. */
const GessoNode *gesso_level_draft_get_node(GessoLevelDraft *draft, const GessoEntity *entity);
void gesso_level_draft_pin(GessoLevelDraft *draft, const GessoEntity *entity); /* Writes its id, or its instance's. */

/* `text` is as the level's file holds it, or NULL. */
void gesso_level_draft_write(GessoLevelDraft *draft, const GessoEntity *entity, const GessoProperty *property,
                             const char *text);
char *gesso_level_draft_store(GessoLevelDraft *draft, const GessoProperty *property, const char *value,
                              GessoDiagnostics *problems); /* That text; or NULL with an error. */

/* ---- Links */

/* From the text of an old id to the new GessoNodeId. What lies in a prefab follows that prefab. */
GHashTable *gesso_id_map_new(void);
void gesso_id_map_set(GHashTable *map, GessoNodeId from, GessoNodeId to);

typedef enum { GESSO_RELINK_ALL, GESSO_RELINK_MAPPED } GessoRelink;

/* Makes each link that led somewhere in `before` lead to the same entity now, or to what `map` made of it. `map` may be
 * NULL. */
void gesso_level_relink(GessoLevelDraft *draft, const GessoLevel *before, GHashTable *map, GessoRelink which);

/* ---- Names */

typedef struct GessoNamer GessoNamer;

GessoNamer *gesso_namer_new(const GessoLevel *level);
void gesso_namer_free(GessoNamer *namer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNamer, gesso_namer_free)
const char *gesso_namer_take(GessoNamer *namer, const char *wanted); /* "Box", or "Box 2", "Box 3" and so on. */

/* ---- Places */

/* Changes a node that is in no document, so that in a parent with the matrix `frame` (NULL for the world) it stands
 * where the entity does. A scale that its type cannot hold goes into its size. */
void gesso_node_keep_place(GessoNode *node, const GessoEntity *entity, const float *frame);
void gesso_level_keep_place(GessoLevelDraft *draft, const GessoEntity *entity, const float *frame); /* Likewise. */

/* Beneath the middle of their positions. False if none has one. */
bool gesso_level_find_pivot(const GessoLevel *level, const GessoIds *ids, vec3s *pivot);
char *gesso_vector_format_rounded(vec3s vector);
