/* The surface of a water entity, which is the top of its box, and what disturbs it. */
#pragma once

#include "runtime/level/geometry.h"

#define GESSO_MOST_POOLS 32     /* That ripple. A level's further ones stay flat. */
#define GESSO_SPLASH_MEMORY 8.0 /* Seconds for which a run keeps its splashes, for whoever draws it. */
#define GESSO_STOCK_WATER "effects/surfaces/water.fx"

/* Something strikes the water. */
typedef struct {
    double time;
    vec3s position;
    float radius; /* Metres. */
    float speed;  /* Metres a second. */
} GessoSplash;

GessoSplash gesso_splash_of_touch(vec3s position); /* As by a finger or a click. */

typedef struct {
    vec3s middle;
    vec3s axes[3]; /* Unit vectors; the second points out of the water. */
    vec3s size;    /* Metres, with the scale of what holds it. */
} GessoWaterSurface;

GessoWaterSurface gesso_water_get_surface(const GessoEntity *water);
vec3s gesso_water_surface_locate(const GessoWaterSurface *surface, vec3s point); /* Along its axes, from its middle. */
bool gesso_water_surface_spans(const GessoWaterSurface *surface, vec3s located); /* That is above or below it. */
bool gesso_water_surface_feels(const GessoWaterSurface *surface, const GessoSplash *splash);

/* The first water whose surface the ray meets from above, within `reach` and before any fixed solid; or NULL. */
const GessoEntity *gesso_geometry_find_water(const GessoGeometry *geometry, vec3s from, vec3s direction, float reach,
                                             vec3s *point);

void gesso_level_check_pools(const GessoLevel *level, GessoFindings *findings); /* That there are not too many. */
