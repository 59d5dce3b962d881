/* What a bake takes from an agent, and from the entities that concern it. Private to runtime/navigation. */
#pragma once

#include "runtime/level/volume.h"
#include "runtime/navigation/bake.h"
#include "runtime/navigation/figures.h"
#include "runtime/navigation/shim/shim.h"

#define GESSO_NAV_SLOPE_SLACK 0.01F /* Degrees, so that a ramp of just the agent's slope is walked. */

GessoNavRecipe gesso_nav_recipe_of(const GessoEntity *agent);
bool gesso_nav_recipe_check(const GessoNavRecipe *recipe, const GessoEntity *agent, GessoFindings *findings);

/* The height below which the ocean is too deep for it; -INFINITY with no ocean. */
float gesso_nav_find_wade_line(const GessoLevel *level, const GessoEntity *agent);

const char *gesso_nav_name_agent(const GessoEntity *agent); /* For the middle of a sentence. */
bool gesso_nav_concerns(const GessoLevel *level, const GessoEntity *entity, const GessoEntity *agent);

/* An area, a blocker or bounds. */
typedef struct {
    GessoVolume volume;
    float below, above; /* How far from the feet it is felt. */
    uint8_t area;       /* That it gives the ground. */
} GessoNavZone;

/* Of GessoNavZone: those that concern the agent. Areas are not numbered yet. */
GArray *gesso_nav_list_zones(const GessoLevel *level, const GessoEntity *agent, const GessoNavRecipe *recipe);
bool gesso_nav_zone_holds(const GessoNavZone *zone, vec3s feet);

/* End 0 is its start. */
vec3s gesso_nav_link_get_end(const GessoEntity *link, int end);
bool gesso_nav_link_find_spot(const GessoEntity *link, int end, const GessoNavMesh *mesh, const GessoNavRecipe *recipe,
                              GessoNavSpot *spot);

bool gesso_nav_is_filled(const GessoSolid *solid); /* It is convex, and nothing can stand inside it. */
