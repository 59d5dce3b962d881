/* Where one kind of agent can walk. A mesh does not change, so any thread may read it. */
#pragma once

#include "resources/core/diagnostics.h"

#include <cglm/struct/vec3.h>

#define GESSO_NAV_SNAP 2.0F /* Metres: how far the ends of a path may lie from the mesh. */

typedef struct GessoNavMesh GessoNavMesh;

GessoNavMesh *gesso_nav_mesh_ref(const GessoNavMesh *mesh);
void gesso_nav_mesh_unref(GessoNavMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNavMesh, gesso_nav_mesh_unref)

typedef struct {
    uint32_t polygons, tiles, links;
    uint32_t islands;     /* Ground that a link joins, either way, is one island. */
    double walkable_area; /* Square metres, seen from above. */
    float cell_size;      /* Metres; 0 for one from a file. */
    uint32_t baked_tiles; /* Those that the bake could not take from an earlier mesh. */
    uint64_t serial;      /* Unique in this process. */
} GessoNavFacts;

const GessoNavFacts *gesso_nav_mesh_get_facts(const GessoNavMesh *mesh);

/* A place on the mesh. */
typedef struct {
    vec3s point;
    uint32_t polygon;
    uint32_t island; /* 0 is the largest. */
} GessoNavSpot;

/* The nearest, within `across` metres sideways and `up` metres above or below. */
bool gesso_nav_mesh_find_spot(const GessoNavMesh *mesh, vec3s near, float across, float up, GessoNavSpot *spot);

/* Likewise, where `filter` accepts a polygon's nearest point. */
typedef bool (*GessoNavSpotFilter)(const GessoNavSpot *spot, void *data);
bool gesso_nav_mesh_find_fit_spot(const GessoNavMesh *mesh, vec3s near, float across, float up,
                                  GessoNavSpotFilter filter, void *data, GessoNavSpot *spot);

typedef struct {
    vec3s corners[3];
    uint32_t island;
    float cost;
} GessoNavTriangle;

/* Where the mesh ends. */
typedef struct {
    vec3s from, to;
    vec3s outward; /* A level unit vector. */
    uint32_t island;
} GessoNavEdge;

typedef struct {
    vec3s from, to;
    bool is_two_way;
} GessoNavJump;

GArray *gesso_nav_mesh_list_triangles(const GessoNavMesh *mesh); /* Of GessoNavTriangle. */
GArray *gesso_nav_mesh_list_edges(const GessoNavMesh *mesh);     /* Of GessoNavEdge. */
GArray *gesso_nav_mesh_list_jumps(const GessoNavMesh *mesh);     /* Of GessoNavJump: those with both ends on it. */
