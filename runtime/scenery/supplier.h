/* Where the files that a level names come from. */
#pragma once

#include "runtime/level/post.h"
#include "runtime/models/repertoire.h"
#include "runtime/particles/system.h"
#include "runtime/render/particles.h"

/* What a model or an actor gives. */
typedef struct {
    GessoModel *model;
    const float *world;              /* From the model to its entity; NULL for none. */
    const GArray *clips;             /* GessoActorClip; may be NULL. */
    GessoImage *const *images;       /* For each of the model's; NULL where it is on its way or cannot be had. */
    const bool *unreadable;          /* Likewise. */
    GessoMaterial *const *materials; /* For each chunk, what an actor puts on it or NULL. May itself be NULL. */
} GessoArt;

typedef struct {
    GessoParticleSystem *system;
    const GessoEmitterLook *looks; /* For each emitter. */
} GessoParticleArt;

typedef enum {
    GESSO_ART_READY,
    GESSO_ART_COMING,  /* Nothing is drawn for it yet. */
    GESSO_ART_MISSING, /* It does not exist or cannot be read, and a stand-in is drawn. */
} GessoArtState;

/* All results are borrowed until gesso_scenery_forget_art. Materials, but for those of particles, are compiled with
 * GESSO_IN_LEVEL. */
typedef struct {
    /* NULL while it is on its way, or if it has an error. */
    GessoEffect *(*find_effect)(const char *path, const char *const *defines, GessoVertexFormat format, void *data);
    GessoMaterial *(*find_material)(const char *path, void *data); /* Likewise; for GESSO_SHAPE_FORMAT. */
    GessoArtState (*find_art)(const char *path, GessoArt *art, void *data);
    GessoArtState (*find_particles)(const char *path, GessoParticleArt *art, void *data);
    GessoEnvironment *(*find_environment)(const char *path, void *data); /* NULL while it is on its way, or bad. */
    GessoMaterial *(*find_post)(const GessoEntity *post, void *data); /* Of its look, for GESSO_POST_FORMAT; or NULL. */
    void *data;
    /* For texts. Each gives NULL while it is on its way or if it cannot be had, and may itself be NULL. */
    struct GessoFont *(*find_font)(const char *path, void *data);
    GessoImage *(*find_image)(const char *path, void *data);
} GessoScenerySupplier;
