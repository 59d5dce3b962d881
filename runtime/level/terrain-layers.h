/* What covers a terrain: its layers, and how much of each lies at a place. level/terrain-rules.fxh has the same sums.
 *
 * A layer's share is its paint, and what its rule gives it of the weight that no paint has taken. A later layer's rule
 * comes before an earlier one's, and the first layer has all that is left. */
#pragma once

#include "resources/formats/image.h"
#include "runtime/level/terrains.h"

#define GESSO_STOCK_TERRAIN "effects/level/terrain.fx"
#define GESSO_MOST_STOCK_LAYERS 6 /* That a terrain with none of its own is drawn with. */

extern const char *const gesso_ground_names[]; /* The stock grounds. Ends with NULL. */

/* How far a place is within a range, in widths of its blend: `reach` - |value - `middle`| * `sharpness`. */
typedef struct {
    float middle, sharpness, reach;
} GessoRuleRange;

typedef struct {
    GessoRuleRange slope, height; /* In degrees, and in metres above the terrain's position. */
    float raggedness;             /* Widths of a blend for each unit of noise. */
    float patches;                /* How far within its patches a place with no noise is. */
} GessoLayerRule;

GessoLayerRule gesso_terrain_layer_get_rule(const GessoEntity *layer, const GessoEntity *terrain);

typedef enum {
    GESSO_GROUND_COLOURS,
    GESSO_GROUND_NORMALS,
    GESSO_GROUND_HEIGHTS,
    GESSO_GROUND_MAP_COUNT
} GessoGroundMap;

char *gesso_terrain_layer_find_map(const GessoEntity *layer, GessoGroundMap map); /* An absolute path, or NULL. */
vec3s gesso_ground_get_colour(const char *ground);                                /* Its mean, in linear light. */

/* The layers that a terrain is drawn with, as GessoEntity: its own, or stock ones if it has none. Never empty. */
GPtrArray *gesso_level_list_drawn_layers(const GessoLevel *level, const GessoEntity *terrain);

/* The share of each of those layers at a place in the world, which sum to 1. Returns how many; 0 past its edges. */
size_t gesso_geometry_find_layer_shares(const GessoGeometry *geometry, const GessoEntity *terrain, float x, float z,
                                        float shares[GESSO_TERRAIN_MOST_LAYERS]);
/* The terrain's own layer with the greatest share there. NULL past its edges, or if it has none. */
const GessoEntity *gesso_geometry_find_layer(const GessoGeometry *geometry, const GessoEntity *terrain, float x,
                                             float z);

GessoImage *gesso_ground_noise_get(void); /* What breaks up the rules' edges. It lives as long as the process. */

/* ---- For the editor */

/* The GessoNode of layers that suit a terrain of that `shape` and `highest`, with names and no ids. */
GPtrArray *gesso_terrain_make_stock_layers(const char *shape, float highest);
const char *gesso_ground_get_label(const char *ground);
/* A new layer's properties and values by turns, its name among them. Ends with NULL. */
const char *const *gesso_ground_get_values(const char *ground);

void gesso_level_check_terrain_layers(const GessoLevel *level, GessoFindings *findings);
