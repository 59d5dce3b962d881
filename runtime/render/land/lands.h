/* The terrains of a scene. The renderer chooses what to draw of them for each view. */
#pragma once

#include "runtime/render/scene.h"
#include "runtime/terrain/surface.h"

#define GESSO_LAND_FORMAT GESSO_SHAPE_FORMAT /* That its material is compiled for. */
#define GESSO_MOST_LANDS 8

typedef struct {
    GessoTerrain *terrain;
    GessoMaterial *material;                    /* Its vertex shader is that of level/land.fxh. */
    uint64_t name;                              /* Stays the same from scene to scene, whatever is edited. */
    uint32_t paints[GESSO_TERRAIN_MOST_LAYERS]; /* Each layer's key, or 0. */
    int layer_count;                            /* That its material blends. */
    float detail;                               /* A factor of how far each level of detail reaches. */
    size_t memory;                              /* Bytes, for its pages on the GPU and in the page cache. */

    /* The scene fills these in. */
    uint64_t source;  /* Of its name and its relief. */
    uint64_t version; /* Of all its heights and paint. */
    bool is_ready;    /* Its relief was, so reading it is quick. */
} GessoLand;

typedef struct GessoLands {
    GessoLand each[GESSO_MOST_LANDS];
    size_t count;
} GessoLands;

void gesso_scene_add_land(GessoScene *scene, const GessoLand *land); /* Refs what it points to. */
GessoLands *gesso_lands_copy(const GessoLands *lands);               /* Of NULL, NULL. */
void gesso_lands_free(GessoLands *lands);
bool gesso_lands_are_being_read(const GessoLands *lands); /* The relief of one is still not ready. */

bool gesso_material_draws_land(const GessoMaterial *material);

/* About how many metres `point` is from the nearest ground, and no more where that is close. It has no jumps as the
 * point moves. */
float gesso_land_measure_clearance(const GessoLand *land, const float point[3]);

/* From the point to the nearest box of an item of the subject; infinite if there is none. */
float gesso_scene_measure_gap_to_items(const GessoScene *scene, const float point[3]);

#define GESSO_LAND_OUTLINE 33
void gesso_land_outline(const GessoLand *land, float places[GESSO_LAND_OUTLINE * GESSO_LAND_OUTLINE][3]);
