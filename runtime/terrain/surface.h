/* A terrain's surface, in the world and at its full detail. */
#pragma once

#include "resources/formats/mesh.h"
#include "runtime/terrain/terrain.h"

GessoBounds gesso_terrain_get_room(const GessoTerrain *terrain); /* All that it could fill. This reads nothing. */
/* From one coarse page, so a narrow peak may rise above it. While its relief is not ready, its room. */
GessoBounds gesso_terrain_estimate_bounds(const GessoTerrain *terrain);

/* The samples at the corners of all cells that touch that box, seen from above. Empty if it lies outside. */
GessoSampleArea gesso_terrain_find_area(const GessoTerrain *terrain, const float min[3], const float max[3]);

/* False past its edges. `normal` is that of the triangle there, and may be NULL. */
bool gesso_terrain_find_height(const GessoTerrain *terrain, float x, float z, float *height, vec3s *normal);

typedef struct {
    float distance;
    vec3s point, normal; /* The normal faces the ray. */
} GessoTerrainHit;

/* The nearest triangle, from either side, within `reach` metres along the unit `direction`. */
bool gesso_terrain_cast_ray(const GessoTerrain *terrain, vec3s from, vec3s direction, float reach,
                            GessoTerrainHit *hit);

/* Visits the triangles that may touch that box, anticlockwise from above and always in the same order. Its cost grows
 * with the box's area, and a whole map can have 500 million. */
void gesso_terrain_visit_triangles(const GessoTerrain *terrain, const float min[3], const float max[3],
                                   void (*visit)(const vec3s corners[3], void *data), void *data);
