/* How the cameras of a level move. Angles are in radians. */
#pragma once

#include "viewport/overlay/lens.h"

typedef enum {
    GESSO_VIEW_PERSPECTIVE,
    GESSO_VIEW_TOP,
    GESSO_VIEW_FRONT,
    GESSO_VIEW_SIDE,
    GESSO_VIEW_COUNT,
} GessoViewSide;

GessoCamera gesso_rig_new(GessoViewSide side); /* It sees some twenty metres about the origin. */

void gesso_rig_shift(GessoCamera *camera, vec3s shift);
/* Each keeps `anchor` where it is in the picture. A factor above 1 moves closer. */
void gesso_rig_orbit(GessoCamera *camera, vec3s anchor, float turn, float tilt);
void gesso_rig_zoom(GessoCamera *camera, vec3s anchor, float factor);

void gesso_rig_look(GessoCamera *camera, float turn, float rise); /* To the right and up. The eye stays. */
void gesso_rig_fly(GessoCamera *camera, vec3s metres);            /* To the right, straight up, and ahead. */
void gesso_rig_focus(GessoCamera *camera, float distance);        /* Moves only its target, and never very close. */
void gesso_rig_frame(GessoCamera *camera, const GessoBounds *bounds, graphene_size_t size); /* Without turning. */
/* Likewise, but it is the picture of those points (vec3s, at least one) that is centred, so they fill more of it. */
void gesso_rig_fit(GessoCamera *camera, const GArray *points, graphene_size_t size);
