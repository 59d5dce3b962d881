/* Finding surfaces, and setting things down on them. */
#pragma once

#include "panels/charter/stage/geometry/grasp.h"

typedef struct {
    const GessoEntity *entity; /* NULL if nothing is there. */
    vec3s point, normal;
} GessoSurface;

/* The ray through a place. That of an orthographic lens begins before all that a level may hold. */
void gesso_find_ray(const GessoGeometry *geometry, const GessoLens *lens, graphene_point_t place, vec3s *from,
                    vec3s *direction);

/* What shows at that place, passing what is hidden and what `carried` holds; that may be NULL, and is of the same
 * geometry. With nothing there: the plane y = 0, or the plane through the origin of a side view, or else a point ahead.
 */
GessoSurface gesso_find_surface(const GessoGeometry *geometry, const GessoLens *lens, graphene_point_t place,
                                const GessoGrasp *carried);

bool gesso_surface_is_terrain(const GessoSurface *surface);
GessoSurface gesso_surface_snap(GessoSurface surface, float step); /* To the grid, keeping to its plane or terrain. */
/* Unless it `tilts`, what is set on a terrain stands upright with its middle on the ground, and never floats. */
GessoSurface gesso_surface_level(GessoSurface surface, bool tilts);

/* What brings `pivot` over that point of the surface, so that the lowest part of all that is held touches it. If
 * `tilts`, the active one's Y first turns to the normal. */
GessoChange gesso_grasp_rest_on(const GessoGrasp *grasp, vec3s pivot, const GessoSurface *surface, bool tilts);

/* Each falls, or rises out of the ground, until it rests; a terrain stays. Returns how many had something to rest on.
 */
guint gesso_grasp_drop(const GessoGrasp *grasp, GessoLevelDraft *draft);
