/* Puts a model in a scene, with its own materials or others, as it is or in a debug view. The viewer and
 * `gesso-cli render` share this, so they draw the same pixels. */
#pragma once

#include "runtime/animation/posture.h"
#include "runtime/models/views.h"
#include "runtime/render/scene.h"

typedef struct {
    const char *name; /* "uv-checker" */
    const char *label, *tip;
    const char *group; /* Views of one group stand together in a menu. */
    const char *key;   /* What its colours mean, in a line; or NULL. */
    bool is_flat;      /* A sheet that faces the camera stands in for the model, and is the scene's focus. */
    bool is_channel;   /* It shows a value of the model's own materials, which a Gesso material does not have. */
    GessoShown shown;
    int uv_set;
} GessoModelView;

extern const GessoModelView gesso_model_views[]; /* "lit" comes first. Ends with an empty row. */
int gesso_model_view_find(const char *name);     /* -1 if there is none. */

/* The part of a view that is not items, which gesso_staging_add also does. */
void gesso_model_view_set_scene(const GessoModelView *view, GessoScene *scene);

/* Where effects and images come from. All results are borrowed. A window may answer NULL while one is on its way, and
 * stage the model again when it has come: a chunk waits for its effect, but not for its images. */
typedef struct {
    GessoEffect *(*find_effect)(const char *path, const char *const *defines, GessoVertexFormat format, void *data);
    GessoImage *(*find_image)(int image, void *data); /* By its index in the model. */
    /* What an actor puts on that chunk, compiled for `format`; NULL for the model's own. May itself be NULL. */
    GessoMaterial *(*find_material)(int chunk, GessoVertexFormat format, void *data);
    void *data;
    /* Whether an image that was found cannot be read, so that it shows as missing. May itself be NULL. */
    bool (*is_unreadable)(int image, void *data);
} GessoModelSupplier;

typedef struct {
    int view;           /* In gesso_model_views. */
    const float *world; /* From the model to the world; NULL for none. */
    const bool *hidden; /* For each part; or NULL. */
    const bool *picked; /* Likewise: these are highlighted. */
    int bone;           /* The node whose weights the view of bone weights shows; -1 gives each bone a colour. */
    bool wireframe;     /* Over any view. */
    bool shadow;        /* On the ground beneath it. */
    bool figure;        /* A person 1.8 m tall beside it. */
    bool skeleton;      /* Over all else, with `bone` marked. A file of clips alone always shows it. */
} GessoStagingOptions;

/* Keeps morphed meshes and shadows from one frame to the next. For one model, on one thread. */
typedef struct GessoStaging GessoStaging;

GessoStaging *gesso_staging_new(GessoModel *model, GessoModelSupplier supplier);
void gesso_staging_free(GessoStaging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoStaging, gesso_staging_free)

/* Adds items, and sets whatever else of the scene the view needs. False if something is left out for want of an
 * effect. The items do not depend on the camera. */
bool gesso_staging_add(GessoStaging *staging, GessoScene *scene, const GessoPosture *posture,
                       const GessoStagingOptions *options);

/* The model's own material for that chunk, as the lit view of `scene` has it. NULL for want of an effect. */
GessoMaterial *gesso_staging_new_material(GessoStaging *staging, GessoScene *scene, int chunk);
