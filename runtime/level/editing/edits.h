/* A level's document, the level that it gives, and the edits that the window and the command line share.
 * Main thread only. Each edit is one undo step, or a part of the open transaction. One that fails changes nothing. */
#pragma once

#include "resources/documents/property-document.h"
#include "runtime/level/level.h"

typedef struct GessoLevelDraft GessoLevelDraft;

/* Refs `document`, and keeps its schemas in step with the project's types. NULL with an error if it is no level. */
GessoLevelDraft *gesso_level_draft_new(GessoPropertyDocument *document, GessoDiagnostics *problems);
void gesso_level_draft_free(GessoLevelDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLevelDraft, gesso_level_draft_free)

GessoPropertyDocument *gesso_level_draft_get_document(GessoLevelDraft *draft);
/* As the document now is. Borrowed until the next call after a change. Never NULL: a document that has become no level
 * gives an empty one, with a finding. */
GessoLevel *gesso_level_draft_get_level(GessoLevelDraft *draft);
void gesso_level_draft_forget_files(GessoLevelDraft *draft, GessoOverlay *overlay);   /* As the loader's. */
const GessoNode *gesso_level_draft_find_node(GessoLevelDraft *draft, GessoNodeId id); /* NULL for one in a prefab. */

typedef GArray GessoIds; /* Of GessoNodeId. Edits pass over those that are gone. */

GessoIds *gesso_ids_new(void);
GessoIds *gesso_ids_new_one(GessoNodeId id);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoIds, g_array_unref)

#define gesso_ids_get(ids, index) g_array_index(ids, GessoNodeId, index)

/* In the level's order, without those that another of them holds or that lie in a prefab. */
GessoIds *gesso_level_list_outermost(const GessoLevel *level, const GessoIds *ids);

/* ---- Values. A path is absolute, and NULL resets. */

/* On each entity that has the property. One in a prefab gets an override. References follow a new name. */
bool gesso_level_edit_set(GessoLevelDraft *draft, const GessoIds *ids, const char *property, const char *value,
                          GessoDiagnostics *problems);
/* By the level's own node, or by an override in it. */
bool gesso_level_edit_is_stated(GessoLevelDraft *draft, GessoNodeId id, const char *property);
/* Refers to `target` by its name where that is unique, and else by its id. */
void gesso_level_edit_link(GessoLevelDraft *draft, const GessoIds *ids, const char *property, GessoNodeId target);

typedef struct {
    GessoNodeId id;
    const char *property, *value;
} GessoAssignment;

/* Many at once, which is far quicker in a large level than one at a time. */
bool gesso_level_edit_assign(GessoLevelDraft *draft, const char *label, const GessoAssignment *assignments,
                             size_t count, GessoDiagnostics *problems);

/* Gives each entity that `world` matrix, 16 floats for each: as `position`, `rotation` and, where its type has one,
 * `scale`. Numbers are rounded to four decimals, and those that stay as they were are not written. */
void gesso_level_edit_place(GessoLevelDraft *draft, const GessoIds *ids, const float *worlds);

/* ---- Entities. Those that are made get random ids, and names that the level does not have yet. */

/* `values` is property, value, property, value and so on, then NULL; it may be NULL. An empty `parent` is the top.
 * An empty id, with an error, if the type or a value is wrong. */
GessoNodeId gesso_level_edit_add(GessoLevelDraft *draft, GessoNodeId parent, const char *type,
                                 const char *const *values, GessoDiagnostics *problems);
/* Links to them are left, to show as dead. The entities of a layer stay. */
void gesso_level_edit_remove(GessoLevelDraft *draft, const GessoIds *ids);

/* Links among the copies lead to the copies. Each returns the outermost of what it made. */
GessoIds *gesso_level_edit_duplicate(GessoLevelDraft *draft, const GessoIds *ids);
char *gesso_level_edit_copy(GessoLevelDraft *draft, const GessoIds *ids); /* XML for the clipboard; NULL for nothing. */
GessoIds *gesso_level_edit_paste(GessoLevelDraft *draft, const char *text, GessoDiagnostics *problems); /* Or NULL. */

/* Everything keeps its place in the world. `parent` is a group or empty; an empty `before` is the end. */
void gesso_level_edit_reparent(GessoLevelDraft *draft, const GessoIds *ids, GessoNodeId parent, GessoNodeId before);
GessoNodeId gesso_level_edit_group(GessoLevelDraft *draft, const GessoIds *ids); /* Empty if none has a place. */
GessoIds *gesso_level_edit_ungroup(GessoLevelDraft *draft, const GessoIds *ids); /* What the groups held. */

/* Writes the entities to the new level file `path`, and puts a prefab of it in their place. Empty with an error. */
GessoNodeId gesso_level_edit_make_prefab(GessoLevelDraft *draft, const GessoIds *ids, const char *path,
                                         GessoDiagnostics *problems);
/* Each prefab, and any within it, becomes a group of the level's own, with its overrides made.
 * Returns the groups. */
GessoIds *gesso_level_edit_unpack(GessoLevelDraft *draft, const GessoIds *ids);

/* ---- New levels */

typedef struct {
    const char *name, *label, *description;
    const char *example; /* The shipped file that it copies, as gesso_path_in_examples takes it. */
} GessoLevelTemplate;

extern const GessoLevelTemplate gesso_level_templates[]; /* The default first. Ends with an empty row. */

/* The root of a new level at `path`, or NULL with an error. */
GessoNode *gesso_level_template_read(const char *name, const char *path, GessoDiagnostics *problems);
