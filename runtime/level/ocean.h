/* A level's ocean: where its surface is, and how the water moves there. The drawn surface is the same one.
 * It does not change, so any thread may read it. Times are those of GessoLevelMoment. */
#pragma once

#include "runtime/level/seabed.h"
#include "runtime/level/water.h"
#include "runtime/level/waves.h"

#define GESSO_STOCK_OCEAN "effects/level/ocean.fx"

const GessoEntity *gesso_level_find_ocean(const GessoLevel *level); /* The first that is enabled, or NULL. */
void gesso_level_check_oceans(const GessoLevel *level, GessoFindings *findings); /* That no second one is. */

typedef struct {
    GessoEntity *entity;
    float level; /* The height of calm water. */
    GessoWaves waves;
    GessoSeabed *seabeds[GESSO_MOST_TERRAINS]; /* Waves die down in the shallows over these. */
    size_t seabed_count;
} GessoOcean;

/* NULL if the level has none. Make another whenever the geometry is another: that takes microseconds with an `earlier`
 * one, which may be NULL, and without it some milliseconds for each terrain. */
GessoOcean *gesso_ocean_new(const GessoGeometry *geometry, const GessoOcean *earlier);
/* Likewise, but it leaves out any terrain whose heights would be long in coming. */
GessoOcean *gesso_ocean_new_without_waiting(const GessoGeometry *geometry, const GessoOcean *earlier);
GessoOcean *gesso_ocean_ref(GessoOcean *ocean);
void gesso_ocean_unref(GessoOcean *ocean); /* Takes NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoOcean, gesso_ocean_unref)

typedef struct {
    float height;
    vec3s normal;
    vec3s velocity; /* Of the water at the surface, in metres a second. */
} GessoOceanPoint;

/* Each takes a few microseconds, and allows for the way that waves move water sideways. There is a surface under dry
 * land too. */
float gesso_ocean_find_height(const GessoOcean *ocean, double x, double z, double time);
GessoOceanPoint gesso_ocean_find_point(const GessoOcean *ocean, double x, double z, double time);

float gesso_ocean_get_reach(const GessoOcean *ocean); /* No crest or trough is further than this from its level. */

/* Where a ray along the unit `direction` first meets the surface from above, within `reach` metres. It knows nothing of
 * what stands in the way. */
bool gesso_ocean_cast_ray(const GessoOcean *ocean, vec3s from, vec3s direction, float reach, double time, vec3s *point);
