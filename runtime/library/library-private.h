/* What the parts of a library share. */
#pragma once

#include "runtime/library/holdings.h"
#include "runtime/library/library.h"
#include "runtime/library/memo.h"

struct GessoLibrary {
    GessoHoldings *holdings;
    GessoMemo *memo;
    GHashTable *trees;        /* By path. */
    GPtrArray *retired_trees; /* They may be borrowed until the next changes are taken. */
    GHashTable *mesh_paths;   /* By the serial of a mesh that particles use. */
    GessoOverlay *overlay;
    GessoDiagnostics *problems;
    GessoFaults faults;
    GessoFault *new_damage;
    GHashTable *damaged; /* A set of GessoEntryKey. */
};

/* Whatever is in the making comes to depend on what these look at. Reading reports what it cannot give. */
bool gesso_library_has(GessoLibrary *library, const char *path);
GBytes *gesso_library_read_variant(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant);

typedef void *(*GessoEntryDecoder)(GBytes *bytes, const char *path, GessoDiagnostics *problems);
void *gesso_library_decode(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant,
                           GessoEntryDecoder decode);

GessoImage *gesso_library_find_embedded_image(GessoLibrary *library, const char *model_path, int index);
GessoEffect *gesso_library_find_effect(GessoLibrary *library, const char *path, const char *const *defines,
                                       GessoVertexFormat format);

/* A new reference to the material that `root` would be in `path`, with its textures. */
GessoMaterial *gesso_library_make_material(GessoLibrary *library, const GessoNode *root, const char *path,
                                           GessoVertexFormat format);

GessoMaterial *gesso_library_find_post(GessoLibrary *library, const GessoPostLook *look);

struct GessoFont *gesso_library_find_font(GessoLibrary *library, const char *path);
GessoModel *gesso_library_find_model(GessoLibrary *library, const char *path, const char *variant);
const GessoArt *gesso_library_find_art(GessoLibrary *library, const char *path);
const GessoParticleArt *gesso_library_find_particle_art(GessoLibrary *library, const char *path);
