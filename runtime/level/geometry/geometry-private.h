/* Private to this folder. */
#pragma once

#include "runtime/level/geometry.h"
#include "runtime/level/geometry/moulds.h"

struct GessoGeometry {
    GessoLevel *level;
    GessoMould *shapes[GESSO_ENTITY_SPHERE + 1];
    GHashTable *moulds;  /* From a model's serial. */
    GArray *solids;      /* GessoSolid */
    GPtrArray *surfaces; /* A GessoMouldMesh for each solid. */
    uint32_t *firsts;    /* For each entity and one more, its first solid. */
    GessoBoxTree *tree;  /* Of the solids; made when it is first asked for. */
    GHashTable *altered; /* From an entity to the terrain that stands in for its own; or NULL. */
};

#define gesso_geometry_get_solid(geometry, index) (&g_array_index((geometry)->solids, GessoSolid, index))
