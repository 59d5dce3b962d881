/* One model, actor, particle system, material or environment of the store room. */
#pragma once

#include "panels/widgets/page.h"
#include "runtime/scenery/supplier.h"

typedef enum {
    GESSO_STORED_FIGURE,
    GESSO_STORED_PARTICLES,
    GESSO_STORED_MATERIAL,
    GESSO_STORED_ENVIRONMENT,
    GESSO_STORED_KINDS
} GessoStoredKind;

typedef struct GessoStoredArt GessoStoredArt;

/* `changed` is called with `owner` when a material of it has. */
GessoStoredArt *gesso_stored_art_new(const GessoServices *services, GessoStoredKind kind, const char *path,
                                     GCallback changed, gpointer owner);
void gesso_stored_art_free(GessoStoredArt *stored);

/* Each is true if that file concerns it. */
bool gesso_stored_art_follow_file(GessoStoredArt *stored, const char *path);
bool gesso_stored_art_follow_asset(GessoStoredArt *stored, const char *path);

/* Each is for its own kind, and lends until the next change. */
GessoArtState gesso_stored_art_get_figure(GessoStoredArt *stored, GessoArt *art);
GessoArtState gesso_stored_art_get_particles(GessoStoredArt *stored, GessoParticleArt *art);
GessoMaterial *gesso_stored_art_get_material(GessoStoredArt *stored);
GessoEnvironment *gesso_stored_art_get_environment(GessoStoredArt *stored);

bool gesso_stored_art_is_busy(GessoStoredArt *stored);
void gesso_stored_art_add_problems(GessoStoredArt *stored, GessoDiagnostics *problems); /* Not that it is missing. */
