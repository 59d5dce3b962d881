/* A game's assets: the entries of its packs, and over them what the live link has sent. Each is read when it is first
 * asked for, and kept. Paths are as gesso_asset_path_of gives them for GESSO_BUILT_ROOT. It needs no GL, and is for one
 * thread at a time. */
#pragma once

#include "resources/formats/environment.h"
#include "resources/pack/pack.h"
#include "runtime/scenery/supplier.h"

typedef struct GessoLibrary GessoLibrary;

GessoLibrary *gesso_library_new(void);
void gesso_library_free(GessoLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLibrary, gesso_library_free)

/* Takes `pack`. An entry in it hides that of an earlier pack with the same key, and a pack that is all hidden is
 * closed. */
void gesso_library_add_pack(GessoLibrary *library, GessoPack *pack);
char **gesso_library_list_pack_paths(GessoLibrary *library);

/* The path of the asset that a game calls `name`, despite backslashes and letter case. NULL if there is none. */
char *gesso_library_find_path(GessoLibrary *library, const char *name);
GPtrArray *
gesso_library_list_entries(GessoLibrary *library); /* Copies of GessoPackEntry, in the order of their keys. */

bool gesso_library_has_entry(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant);

/* Adds to a set the paths of all that it has loaded, but for trees that nothing was made from. They are borrowed. */
void gesso_library_list_in_use(const GessoLibrary *library, GHashTable *paths);

/* The faults that loading has found since this was last called. What is missing or faulty is reported once. */
GessoDiagnostics *gesso_library_take_problems(GessoLibrary *library);

typedef struct {
    GessoDiagnostic error;
    bool is_damage; /* An entry could not be read or decoded, so whatever was made with it is not whole. */
} GessoFault;

void gesso_fault_unref(GessoFault *fault); /* Takes NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoFault, gesso_fault_unref)

/* Of what has been asked for since this was last called, however long ago it was loaded: the first damage, or else the
 * cause of the last failure. NULL for neither. */
GessoFault *gesso_library_take_fault(GessoLibrary *library);
GessoFault *gesso_library_take_new_damage(GessoLibrary *library); /* The first found since either was called. */

/* Counts the damaged entries as changed, so that they are read again: always with NULL, and else only if what is at
 * `path` has met one. Returns whether there are changes to take. */
bool gesso_library_retry(GessoLibrary *library, const char *path);

/* ---- Loading. Each gives NULL on failure. What is borrowed is good until the next gesso_library_take_changes. */

GBytes *gesso_library_read(GessoLibrary *library, GessoEntryKind kind, const char *path); /* Owned, and not kept. */
GessoOverlay *
gesso_library_new_overlay(GessoLibrary *library); /* Sealed: its texts and trees, as they are when read. */

GessoNode *gesso_library_find_tree(GessoLibrary *library, const char *path); /* Of an XML source. */
GessoImage *gesso_library_find_image(GessoLibrary *library, const char *path);
GessoEnvironment *gesso_library_find_environment(GessoLibrary *library, const char *path);

/* Of a material or an effect, with its textures. */
GessoMaterial *gesso_library_find_material(GessoLibrary *library, const char *path, GessoVertexFormat format);

/* These two read no effect or texture, so they suit a server. Of the art, only `model`, `world` and `clips` are set. */
GessoParticleSystem *gesso_library_find_system(GessoLibrary *library, const char *path);
const GessoArt *gesso_library_find_shape(GessoLibrary *library, const char *path); /* Of a model or an actor. */

const char *gesso_library_find_mesh_path(const GessoLibrary *library,
                                         const GessoMesh *mesh); /* Of a system's; or NULL. */

/* All that is drawn. Its particle systems are those of gesso_library_find_system. */
GessoScenerySupplier gesso_library_get_supplier(GessoLibrary *library);

/* The loader's terrains get their tiles and height maps from it. Any thread may read those, even once it is freed;
 * what fails there is among its next faults. */
void gesso_library_serve_ground(GessoLibrary *library, GessoLevelLoader *loader);

/* ---- Changes, which take effect at the next gesso_library_take_changes */

void gesso_library_put(GessoLibrary *library, const GessoEntryKey *key, GBytes *bytes); /* Refs it. NULL removes. */
void gesso_library_put_tree(GessoLibrary *library, const char *path, GessoNode *root);  /* Takes it, for its text. */
void gesso_library_touch_tree(GessoLibrary *library, const char *path); /* After an edit of it in place. */

/* Forgets what has changed and all that was made from it, and gives the set of their paths; NULL if there are none. All
 * else keeps its pointers. What then cannot be made again, say for want of a variant, stays as it last was. */
GHashTable *gesso_library_take_changes(GessoLibrary *library);

/* The second lets go of all that it has loaded and that has not been asked for since the first, so none of that stays
 * good if it was borrowed. Trees that were put or edited stay. */
void gesso_library_begin_round(GessoLibrary *library);
void gesso_library_release_earlier(GessoLibrary *library);
