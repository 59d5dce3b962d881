/* The triangles of a level's boxes, ramps, spheres, models and terrains, for picking, navigation, physics and
 * particles. It does not change, so any thread may read it. */
#pragma once

#include "resources/formats/model.h"
#include "runtime/level/level.h"

/* A mesh in its place. Those of boxes, ramps and spheres are 1 m across, shared, and have normals. Or a
 * ground: a terrain, with no mesh, whose box is all that it could fill. */
typedef struct {
    const GessoEntity *entity;
    uint32_t index; /* Of the entity in the level. */
    GessoMesh *mesh;
    float world[16]; /* With its size or radius. It may mirror. */
    float min[3], max[3];
    bool is_dynamic;              /* It has mass, so navigation leaves it out. */
    bool collides;                /* Without, it is only seen and picked. */
    struct GessoTerrain *terrain; /* Of a ground; else NULL. */
} GessoSolid;

/* Borrowed. NULL if it cannot be read or, in a window, is on its way; that entity then has no solids. */
typedef GessoModel *(*GessoModelFinder)(const char *path, const GessoEntity *asker, void *data);

typedef struct GessoGeometry GessoGeometry;

/* Refs `level`. It shares the search trees of meshes with `earlier`, which may be NULL; so may `find_model`. */
GessoGeometry *gesso_geometry_new(GessoLevel *level, GessoModelFinder find_model, void *data,
                                  const GessoGeometry *earlier);
GessoGeometry *gesso_geometry_ref(GessoGeometry *geometry);
void gesso_geometry_unref(GessoGeometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoGeometry, gesso_geometry_unref)

GessoLevel *gesso_geometry_get_level(const GessoGeometry *geometry);
const GessoSolid *gesso_geometry_get_solids(const GessoGeometry *geometry, size_t *count);  /* In the level's order. */
const GessoSolid *gesso_geometry_get_grounds(const GessoGeometry *geometry, size_t *count); /* Not among the solids. */
/* Of the triangles of the solid with that index, before they are placed: the same in every process. */
uint64_t gesso_geometry_get_mesh_key(const GessoGeometry *geometry, size_t solid);
/* Of an entity's solids, ground, volume or points, with all that it holds; a place with none of them is a point. */
GessoBounds gesso_geometry_measure_entity(const GessoGeometry *geometry, size_t index);

typedef bool (*GessoSolidFilter)(const GessoSolid *solid, void *data);

bool gesso_solid_is_fixed(const GessoSolid *solid, void *unused); /* It collides and has no mass. */

/* From now on, questions that this thread asks pass over a terrain whose heights are still on their way, and
 * its long rays read fine heights only where they come near the ground. */
void gesso_geometry_never_wait_on_this_thread(void);
bool gesso_ground_can_be_read(const GessoSolid *ground); /* False if this thread would pass over it. */

/* The highest ground at that place, seen from above, and its `height`; or NULL. `filter` may be NULL. */
const GessoSolid *gesso_geometry_find_ground(const GessoGeometry *geometry, float x, float z, GessoSolidFilter filter,
                                             void *data, float *height);

typedef struct {
    const GessoSolid *solid;
    float distance;
    vec3s point, normal; /* The normal faces the ray. */
} GessoRayHit;

/* The nearest triangle, from either side, within `reach` metres along the unit `direction`. `filter` may be NULL. */
bool gesso_geometry_cast_ray(const GessoGeometry *geometry, vec3s from, vec3s direction, float reach,
                             GessoSolidFilter filter, void *data, GessoRayHit *hit);

/* In the world, anticlockwise from outside even where the solid is mirrored. */
typedef void (*GessoTriangleFunc)(const vec3s corners[3], const GessoSolid *solid, void *data);

/* Visits the triangles of fixed solids, and then of grounds, that may touch that box, always in the same order. Those
 * with no area, which is found from their edge vectors, are left out. A whole ground can have 500 million. */
void gesso_geometry_visit_triangles(const GessoGeometry *geometry, const float min[3], const float max[3],
                                    GessoTriangleFunc visit, void *data);
/* The same, for a box of any size: a ground is made coarser until about `most_cells` of it lie along the box.
 * With 0, grounds are left out. */
void gesso_geometry_visit_coarse_triangles(const GessoGeometry *geometry, const float min[3], const float max[3],
                                           int most_cells, GessoTriangleFunc visit, void *data);
