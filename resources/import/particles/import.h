/* Particle Designer's .pex and cocos2d's .plist, XML or binary, as particle systems. */
#pragma once

#include "resources/core/node.h"
#include "resources/formats/image.h"

typedef struct {
    GessoImage *image; /* NULL if there is none. */
    GBytes *png;       /* The file that it came as, if that was a PNG. */
    char *stem;        /* What to call it: a file's name with no folder or extension. */
} GessoImportedTexture;

typedef struct {
    GessoNode *root; /* A system of one emitter, which names no texture until it is saved. */
    GessoImportedTexture texture;
} GessoImportedParticles;

/* Tells the format by its content. What does not carry over is a warning that names its key. NULL with an error.
 * Image decoders can crash on bad input, so call this in a guarded process. */
GessoImportedParticles *gesso_particles_import(const char *path, GessoDiagnostics *problems);
void gesso_imported_particles_free(GessoImportedParticles *imported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoImportedParticles, gesso_imported_particles_free)

/* Writes the system at `path` and its texture beside it, or neither. A PNG of the same picture that is there already
 * is used, and no other is replaced. `texture_path` receives the texture's, or NULL. */
bool gesso_imported_particles_save(GessoImportedParticles *imported, const char *path, char **texture_path,
                                   GessoDiagnostics *problems);
