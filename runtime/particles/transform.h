/* A turn and a shift: a pose in the form that is quick to apply. */
#pragma once

#include "runtime/particles/simulation.h"
#include "runtime/particles/wide.h"

typedef struct {
    float axes[3][3]; /* Where X, Y and Z go. */
    float origin[3];
    bool turns, shifts;
} GessoTransform;

extern const GessoTransform gesso_no_transform;

GessoPose gesso_pose_tidy(GessoPose pose);                            /* Finite, and with a unit rotation. */
GessoPose gesso_pose_mix(GessoPose from, GessoPose to, double share); /* Of tidy poses. `share` may pass 1. */

GessoTransform gesso_transform_from_pose(GessoPose pose);
GessoTransform gesso_transform_invert(const GessoTransform *transform);

/* `result` may be the argument. */
void gesso_transform_apply_to_point(const GessoTransform *transform, const float point[3], float result[3]);
void gesso_transform_apply_to_direction(const GessoTransform *transform, const float direction[3], float result[3]);

GESSO_INLINE GessoWide3 gesso_transform_direction(const GessoTransform *transform, GessoWide3 direction)
{
    if (!transform->turns)
        return direction;
    GessoWide3 turned = gesso_wide3_scale(gesso_wide3_from(transform->axes[0]), direction.x);
    turned = gesso_wide3_add_scaled(turned, gesso_wide3_from(transform->axes[1]), direction.y);
    return gesso_wide3_add_scaled(turned, gesso_wide3_from(transform->axes[2]), direction.z);
}

GESSO_INLINE GessoWide3 gesso_transform_point(const GessoTransform *transform, GessoWide3 point)
{
    return gesso_wide3_add(gesso_transform_direction(transform, point), gesso_wide3_from(transform->origin));
}
