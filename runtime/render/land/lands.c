#include "runtime/render/land/lands.h"

#include "resources/core/hash.h"
#include "runtime/render/view.h"

#include <math.h>

#define FINEST_SOUNDING 2 /* A level. */
#define SOUNDING_REACH 8  /* Samples of a level, each way. */

void gesso_scene_add_land(GessoScene *scene, const GessoLand *land)
{
    if (!scene->lands)
        scene->lands = g_new0(GessoLands, 1);
    if (scene->lands->count == GESSO_MOST_LANDS)
        return;
    GessoLand *added = &scene->lands->each[scene->lands->count++];
    *added = *land;
    gesso_terrain_ref(added->terrain);
    gesso_material_ref(added->material);
    const GessoRelief *relief = gesso_terrain_get_relief(land->terrain);
    added->source = gesso_hash_number(land->name, gesso_relief_get_key(relief));
    added->version = gesso_terrain_get_key(land->terrain, gesso_relief_get_area(relief));
    for (int i = 0; i < GESSO_TERRAIN_MOST_LAYERS; i++)
        added->version = gesso_hash_number(added->version, land->paints[i]);
    added->is_ready = gesso_relief_is_ready(relief);
}

GessoLands *gesso_lands_copy(const GessoLands *lands)
{
    for (size_t i = 0; lands && i < lands->count; i++) {
        gesso_terrain_ref(lands->each[i].terrain);
        gesso_material_ref(lands->each[i].material);
    }
    return lands ? g_memdup2(lands, sizeof *lands) : NULL;
}

void gesso_lands_free(GessoLands *lands)
{
    for (size_t i = 0; lands && i < lands->count; i++) {
        gesso_terrain_unref(lands->each[i].terrain);
        gesso_material_unref(lands->each[i].material);
    }
    g_free(lands);
}

bool gesso_lands_are_being_read(const GessoLands *lands)
{
    for (size_t i = 0; lands && i < lands->count; i++)
        if (!gesso_relief_is_ready(gesso_terrain_get_relief(lands->each[i].terrain)))
            return true;
    return false;
}

bool gesso_material_draws_land(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    const int ring = gesso_effect_find_variable(effect, "gessoLandRing");
    return ring >= 0 && material->technique < effect->technique_count &&
           gesso_technique_reads(&effect->techniques[material->technique], (size_t)ring);
}

static vec3s place_sample(const GessoTerrainGrid *grid, int level, int x, int z, uint16_t height)
{
    return (vec3s){{grid->corner.x + grid->spacing * (float)gesso_sample_locate(x, level, grid->width),
                    grid->corner.y + grid->step * (float)height,
                    grid->corner.z + grid->spacing * (float)gesso_sample_locate(z, level, grid->depth)}};
}

/* To the nearest of the samples of one level round the point. They count for less towards the rim of that square, so
 * none comes into it with a jump. */
static float sound(const GessoTerrain *terrain, int level, vec3s point)
{
    enum { SIDE = 2 * SOUNDING_REACH };
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const float cells = (float)(1 << level);
    const float x = fminf(fmaxf((point.x - grid->corner.x) / grid->spacing, 0), (float)grid->width - 1) / cells;
    const float z = fminf(fmaxf((point.z - grid->corner.z) / grid->spacing, 0), (float)grid->depth - 1) / cells;
    const GessoSampleArea area = {(int)x - SOUNDING_REACH + 1, (int)z - SOUNDING_REACH + 1, SIDE, SIDE};
    uint16_t heights[SIDE * SIDE];
    gesso_terrain_read_heights(terrain, level, area, heights);
    float nearest = INFINITY;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = area.x + i % SIDE;
        const int row = area.z + i / SIDE;
        const float inside = SOUNDING_REACH - fmaxf(fabsf((float)column - x), fabsf((float)row - z));
        const float weight = fminf(2 * inside / SOUNDING_REACH, 1);
        if (weight > 0)
            nearest =
                fminf(nearest, glms_vec3_distance(point, place_sample(grid, level, column, row, heights[i])) / weight);
    }
    return nearest;
}

float gesso_land_measure_clearance(const GessoLand *land, const float point[3])
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(land->terrain);
    const GessoBounds room = gesso_terrain_get_room(land->terrain);
    const float gap = gesso_bounds_measure_gap(&room, point);
    if (!land->is_ready)
        return gap;
    float nearest = INFINITY;
    for (int level = FINEST_SOUNDING; level < GESSO_TERRAIN_LEVELS; level += 2) {
        nearest = fminf(nearest, sound(land->terrain, level, (vec3s){{point[0], point[1], point[2]}}));
        if ((SOUNDING_REACH / 2) << level >= MAX(grid->width, grid->depth))
            break;
    }
    return fmaxf(gap, nearest - 2 * grid->spacing * (1 << FINEST_SOUNDING));
}

float gesso_scene_measure_gap_to_items(const GessoScene *scene, const float point[3])
{
    float gap = INFINITY;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        if (item->layer != GESSO_LAYER_SUBJECT)
            continue;
        const GessoBounds bounds = gesso_item_get_bounds(item);
        gap = fminf(gap, gesso_bounds_measure_gap(&bounds, point));
    }
    return gap;
}

void gesso_land_outline(const GessoLand *land, float places[GESSO_LAND_OUTLINE * GESSO_LAND_OUTLINE][3])
{
    enum { SIDE = GESSO_LAND_OUTLINE };
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(land->terrain);
    int level = 0;
    while ((SIDE - 1) << level < MAX(grid->width, grid->depth) - 1)
        level++;
    uint16_t heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = i % 2 ? UINT16_MAX / 2 : 0;
    if (land->is_ready)
        gesso_terrain_read_heights(land->terrain, level, (GessoSampleArea){0, 0, SIDE, SIDE}, heights);
    for (int i = 0; i < SIDE * SIDE; i++)
        memcpy(places[i], place_sample(grid, level, i % SIDE, i / SIDE, heights[i]).raw, sizeof places[i]);
}
