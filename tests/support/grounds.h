/* Terrains whose heights follow a formula, for the tests of all that stands on them. */
#pragma once

#include "runtime/level/terrains.h"

/* 64 m square, with a sample each half metre, and far from the origin. */
#define FAR_X 2500
#define FAR_Y 400
#define FAR_Z (-2900)
#define FAR_TERRAIN                                                                                                    \
    "<terrain name='Land' shape='flat' position='2500 400 -2900' size='64' resolution='129' lowest='-32' "             \
    "highest='32'/>"

typedef double (*GroundFormula)(double x, double z); /* All about the terrain's position. */

static inline vec3s far_place(double x, double y, double z)
{
    return (vec3s){{(float)(FAR_X + x), (float)(FAR_Y + y), (float)(FAR_Z + z)}};
}

/* Up to 24 degrees steep. Flat triangles half a metre wide stray from it by under 6 mm. */
static inline double rolling_ground(double x, double z)
{
    return 1.5 * sin(x / 5) + 2 * cos(z / 6);
}

static inline GessoTerrain *get_first_terrain(const GessoGeometry *geometry)
{
    size_t count = 0;
    return gesso_geometry_get_grounds(geometry, &count)->terrain;
}

/* A new geometry, whose first terrain has those heights. */
static inline GessoGeometry *reshape_ground(const GessoGeometry *geometry, GroundFormula formula)
{
    size_t count = 0;
    const GessoSolid *ground = gesso_geometry_get_grounds(geometry, &count);
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(ground->terrain);
    const vec3s corner = glms_vec3_sub(grid->corner, ground->entity->position);
    const GessoSampleArea area = {0, 0, grid->width, grid->depth};
    g_autofree uint16_t *heights = g_new(uint16_t, gesso_sample_area_count(area));
    for (int z = 0; z < grid->depth; z++)
        for (int x = 0; x < grid->width; x++) {
            const double height = formula(corner.x + (double)grid->spacing * x, corner.z + (double)grid->spacing * z);
            heights[z * grid->width + x] = (uint16_t)lround((height - corner.y) / grid->step);
        }
    g_autoptr(GessoTerrain) terrain = gesso_terrain_with_heights(ground->terrain, area, heights);
    return gesso_geometry_with_terrain(geometry, ground->entity, terrain);
}
