/* The textures that an actor's materials bring to a model, and those of its own that they leave in use. */
#pragma once

#include "panels/model/actor/actor-session.h"
#include "panels/model/loading/model-images.h"

typedef struct {
    GessoModelImage source; /* With no path if it is missing. */
    char *use;              /* The first parameter that takes it. */
    GessoImage *image;      /* NULL until it has loaded. */
} GessoWornImage;

typedef struct {
    GArray *images;       /* GessoWornImage, one for each file. */
    bool *is_in_use;      /* For each image of the model. */
    guint dressed_chunks; /* That have a Gesso material. */
    guint material_count; /* Of both kinds, on any chunk. */
} GessoWardrobe;

void gesso_wardrobe_update(GessoWardrobe *wardrobe, GessoActorSession *actor, const GessoModel *model);
void gesso_wardrobe_clear(GessoWardrobe *wardrobe);

GessoImageReport gesso_worn_image_report(const GessoWornImage *worn);
bool gesso_material_wears_file(const GessoMaterial *material, const char *file); /* `material` may be NULL. */
