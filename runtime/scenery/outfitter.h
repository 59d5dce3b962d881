/* Makes the items of one shape, model or actor, and keeps the materials that they share. */
#pragma once

#include "runtime/models/parts.h"
#include "runtime/scenery/blocks.h"
#include "runtime/scenery/supplier.h"

typedef struct GessoOutfitter GessoOutfitter;

GessoOutfitter *gesso_outfitter_new(GessoScenerySupplier supplier);
void gesso_outfitter_free(GessoOutfitter *outfitter);

typedef enum {
    GESSO_FINISH_GRID,
    GESSO_FINISH_SELECTED_GRID,
    GESSO_FINISH_SKY,
    GESSO_FINISH_DAY_SKY, /* In its place, where the level has a `sky`. */
    GESSO_FINISH_NIGHT_SKY,
    GESSO_FINISH_SHEET,
    GESSO_FINISH_GLOW,
    GESSO_FINISH_SKINNED_GLOW,
    GESSO_FINISH_COUNT,
} GessoFinish;

GessoMaterial *gesso_outfitter_get_finish(GessoOutfitter *outfitter, GessoFinish finish); /* Borrowed, or NULL. */
bool gesso_outfitter_reads_time(const GessoOutfitter *outfitter); /* Some material that it has used does. */

GessoMaterial *gesso_outfitter_find_material(GessoOutfitter *outfitter, const char *path); /* Borrowed, or NULL. */
/* Likewise, that which the entity's `material` names, if it names one. */
GessoMaterial *gesso_outfitter_find_own_material(GessoOutfitter *outfitter, const GessoEntity *entity);

/* `material` is a file, or "" for the grid. */
void gesso_outfitter_add_block(GessoOutfitter *outfitter, GessoScene *scene, const GessoBlockShape *shape,
                               const char *material, bool is_selected);
void gesso_outfitter_add_stand_in(GessoOutfitter *outfitter, GessoScene *scene, const float world[16], vec3s size,
                                  bool is_selected);

/* A model or an actor, ready to be posed and drawn any number of times. */
typedef struct {
    GessoArtState state;
    GessoArt art;
    GessoPosture *posture; /* Pose it before each use. */
    GessoPartCache *parts;
    GessoMaterial **materials; /* For each chunk; NULL while its effect is on its way. */
    float height;              /* At rest. */
} GessoFigure;

GessoFigure *gesso_outfitter_get_figure(GessoOutfitter *outfitter, const char *path); /* Borrowed. */
void gesso_outfitter_add_figure(GessoOutfitter *outfitter, GessoScene *scene, const GessoFigure *figure,
                                const float world[16], bool is_selected);
