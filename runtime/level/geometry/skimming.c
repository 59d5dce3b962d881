/* A long ray over a large terrain would make a hundred pages of its finest heights. Here coarse heights tell which
 * stretches of it pass far above the ground, and only the others are cast. */
#include "runtime/level/geometry/geometry-private.h"

#include <math.h>

enum { LEVEL = 4, COARSE = 1 << LEVEL, STRETCH_CELLS = 64, MOST_SAMPLES = STRETCH_CELLS / COARSE + 4 };

#define OVERLAP 0.01F /* Metres, of one stretch and the next. */

static bool has_tiles(const GessoTerrain *terrain, GessoSampleArea area)
{
    for (int row = area.z / GESSO_TILE_SIDE; row <= (area.z + area.depth - 1) / GESSO_TILE_SIDE; row++)
        for (int column = area.x / GESSO_TILE_SIDE; column <= (area.x + area.width - 1) / GESSO_TILE_SIDE; column++)
            if (gesso_terrain_get_tile(terrain, column, row))
                return true;
    return false;
}

/* By as much as coarse samples lie apart. What is sculpted may have a spire between them. */
static bool passes_above(const GessoTerrain *terrain, vec3s from, vec3s to)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const vec3s min = glms_vec3_minv(from, to);
    const GessoSampleArea fine = gesso_terrain_find_area(terrain, min.raw, glms_vec3_maxv(from, to).raw);
    GessoSampleArea area = {fine.x / COARSE, fine.z / COARSE, 0, 0};
    area.width = (fine.x + fine.width - 1) / COARSE + 2 - area.x;
    area.depth = (fine.z + fine.depth - 1) / COARSE + 2 - area.z;
    if (gesso_sample_area_is_empty(fine) || MAX(area.width, area.depth) > MOST_SAMPLES || has_tiles(terrain, fine))
        return false;
    uint16_t heights[MOST_SAMPLES * MOST_SAMPLES];
    gesso_terrain_read_heights(terrain, LEVEL, area, heights);
    uint16_t most = 0;
    for (size_t i = 0; i < gesso_sample_area_count(area); i++)
        most = MAX(most, heights[i]);
    return min.y > grid->corner.y + grid->step * (float)most + COARSE * grid->spacing;
}

bool gesso_ground_skim(const GessoSolid *ground, vec3s from, vec3s direction, float reach, GessoTerrainHit *hit)
{
    float start = 0, end = reach;
    for (int axis = 0; axis < 3; axis++) {
        const float pace = fabsf(direction.raw[axis]) > 1e-20F ? 1 / direction.raw[axis] : 1e20F;
        const float first = (ground->min[axis] - 1 - from.raw[axis]) * pace;
        const float second = (ground->max[axis] + 1 - from.raw[axis]) * pace;
        start = fmaxf(start, fminf(first, second));
        end = fminf(end, fmaxf(first, second));
    }
    const float spacing = gesso_terrain_get_grid(ground->terrain)->spacing;
    const float stretches = ceilf((end - start) * hypotf(direction.x, direction.z) / (STRETCH_CELLS * spacing));
    if (!(stretches > 2 && stretches < GESSO_TERRAIN_MOST_SAMPLES))
        return gesso_terrain_cast_ray(ground->terrain, from, direction, reach, hit);
    const float length = (end - start) / stretches;
    for (int i = 0; i < (int)stretches; i++) {
        const float done = fmaxf(start + length * (float)i - OVERLAP, 0);
        const float left = fminf(length + 2 * OVERLAP, reach - done);
        const vec3s first = glms_vec3_muladds(direction, done, from);
        if (!passes_above(ground->terrain, first, glms_vec3_muladds(direction, left, first)) &&
            gesso_terrain_cast_ray(ground->terrain, first, direction, left, hit)) {
            hit->distance += done;
            return true;
        }
    }
    return false;
}
