/* Private to this folder. */
#pragma once

#include "runtime/level/geometry.h"
#include "runtime/level/geometry/moulds.h"
#include "runtime/level/terrains.h"

struct GessoGeometry {
    GessoLevel *level;
    GessoMould *shapes[GESSO_ENTITY_SPHERE + 1];
    GHashTable *moulds;    /* From a model's serial. */
    GArray *solids;        /* GessoSolid */
    GPtrArray *surfaces;   /* A GessoMouldMesh for each solid. */
    uint32_t *firsts;      /* For each entity and one more, its first solid. */
    GessoBoxTree *tree;    /* Of the solids; made when it is first asked for. */
    GessoGeometry *lender; /* If not NULL, all above is borrowed from this, which differs only in its terrains. */
    GessoSolid grounds[GESSO_MOST_TERRAINS]; /* Each refs its terrain. */
    size_t ground_count;
};

#define gesso_geometry_get_solid(geometry, index) (&g_array_index((geometry)->solids, GessoSolid, index))

void gesso_geometry_add_ground(GessoGeometry *geometry, uint32_t index);
/* Replaces `nearest` by a hit that is nearer than its distance. */
void gesso_geometry_cast_at_grounds(const GessoGeometry *geometry, vec3s from, vec3s direction, GessoSolidFilter filter,
                                    void *data, GessoRayHit *nearest);
void gesso_geometry_visit_grounds(const GessoGeometry *geometry, const GessoBox *box, int most_cells,
                                  GessoTriangleFunc visit, void *data);

/* As gesso_terrain_cast_ray, but quick over ground that is not in memory. It may miss a needle of a height map. */
bool gesso_ground_skim(const GessoSolid *ground, vec3s from, vec3s direction, float reach, GessoTerrainHit *hit);
