/* Where an agent stands to be at an entity or a point: the one rule for tests, the path tester and actors. */
#pragma once

#include "runtime/navigation/bake.h"
#include "runtime/navigation/path.h"

/* An agent's mesh, and what it was made of. */
typedef struct {
    const GessoGeometry *geometry;
    const GessoEntity *agent;
    const GessoNavMesh *mesh;
} GessoNavTerrain;

typedef struct {
    vec3s point;
    const GessoEntity *entity; /* Of the terrain's level, and at that point; or NULL. */
} GessoNavPlace;

static inline GessoNavPlace gesso_nav_place_of(const GessoEntity *entity)
{
    return (GessoNavPlace){entity->position, entity};
}

/* False if it is off the mesh. A volume or a solid may have ground on several islands: that of `other`, which may be
 * NULL, is taken if it is among them. */
bool gesso_nav_place_find_spot(const GessoNavTerrain *terrain, GessoNavPlace place, const GessoNavSpot *other,
                               GessoNavSpot *spot);

GessoNavPath *gesso_nav_place_find_path(const GessoNavTerrain *terrain, GessoNavPlace from, GessoNavPlace to);
