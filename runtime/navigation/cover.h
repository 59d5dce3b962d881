/* Places to hide: found along the edges of a nav-mesh, and tried against a threat. Any thread. */
#pragma once

#include "runtime/navigation/bake.h"

/* As the options of a cover's `lean`, for one who faces the cover. */
typedef enum { GESSO_LEAN_NONE, GESSO_LEAN_LEFT, GESSO_LEAN_RIGHT, GESSO_LEAN_BOTH } GessoLean;

typedef struct {
    vec3s position;
    float heading; /* Degrees from +Z towards +X: it faces what hides it. */
    bool is_standing;
    GessoLean lean;
} GessoCoverPoint;

GessoCoverPoint gesso_cover_point_of(const GessoEntity *cover);
vec3s gesso_cover_point_get_facing(const GessoCoverPoint *point);

/* Of GessoCoverPoint: at each corner, and about five of the agent's widths apart between. They are on the largest
 * island, and on any with a start, a spawner, a marker or a route, and so not on roofs or inside sealed buildings. */
GArray *gesso_cover_find(const GessoGeometry *geometry, const GessoEntity *agent, const GessoNavMesh *mesh);

/* Where the eyes are of an agent who stands on the ground at or below `place`. */
vec3s gesso_cover_find_eyes(const GessoGeometry *geometry, const GessoEntity *agent, vec3s place);
vec3s gesso_cover_point_get_head(const GessoCoverPoint *point, const GessoEntity *agent);

bool gesso_cover_point_faces(const GessoCoverPoint *point, vec3s threat); /* To within 60°. */
/* Nothing fixed lies between those eyes and the head of the agent who hides there. `ignored` may be NULL. */
bool gesso_cover_point_is_exposed(const GessoCoverPoint *point, const GessoGeometry *geometry, const GessoEntity *agent,
                                  vec3s eyes, const GessoEntity *ignored);

/* Tells quickly whether a point has another near it that faces the same way. */
typedef struct GessoCoverSet GessoCoverSet;

GessoCoverSet *gesso_cover_set_new(float reach);
void gesso_cover_set_free(GessoCoverSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoCoverSet, gesso_cover_set_free)
void gesso_cover_set_add(GessoCoverSet *set, const GessoCoverPoint *point);
bool gesso_cover_set_has_near(const GessoCoverSet *set, const GessoCoverPoint *point, float within); /* <= reach */
