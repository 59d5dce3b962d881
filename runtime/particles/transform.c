#include "runtime/particles/transform.h"

#include <math.h>

#define FURTHEST 1e9F /* Metres. */

const GessoTransform gesso_no_transform = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static void set_rotation(GessoPose *pose, const double rotation[4])
{
    double square = 0;
    for (int i = 0; i < 4; i++)
        square += rotation[i] * rotation[i];
    const bool usable = isfinite(square) && square > 1e-12;
    for (int i = 0; i < 4; i++)
        pose->rotation[i] = usable ? (float)(rotation[i] / sqrt(square)) : (float)(i == 3);
}

GessoPose gesso_pose_tidy(GessoPose pose)
{
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] = isnan(pose.position[axis]) ? 0 : CLAMP(pose.position[axis], -FURTHEST, FURTHEST);
    set_rotation(&pose, (double[]){pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]});
    return pose;
}

GessoPose gesso_pose_mix(GessoPose from, GessoPose to, double share)
{
    GessoPose pose = to;
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] = (float)(from.position[axis] + ((double)to.position[axis] - from.position[axis]) * share);

    double agreement = 0;
    bool turns = false;
    for (int i = 0; i < 4; i++) {
        agreement += (double)from.rotation[i] * to.rotation[i];
        turns |= from.rotation[i] != to.rotation[i];
    }
    if (!turns)
        return pose;
    double rotation[4];
    for (int i = 0; i < 4; i++)
        rotation[i] = from.rotation[i] * (1 - share) + to.rotation[i] * (agreement < 0 ? -share : share);
    set_rotation(&pose, rotation);
    return pose;
}

GessoTransform gesso_transform_from_pose(GessoPose pose)
{
    const float x = pose.rotation[0], y = pose.rotation[1], z = pose.rotation[2], w = pose.rotation[3];
    return (GessoTransform){
        .axes = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                 {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                 {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}},
        .origin = {pose.position[0], pose.position[1], pose.position[2]},
        .turns = x != 0 || y != 0 || z != 0,
        .shifts = pose.position[0] != 0 || pose.position[1] != 0 || pose.position[2] != 0,
    };
}

GessoTransform gesso_transform_invert(const GessoTransform *transform)
{
    GessoTransform inverse = *transform;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            inverse.axes[row][column] = transform->axes[column][row];
        inverse.origin[row] = -transform->origin[row];
    }
    gesso_transform_apply_to_direction(&inverse, inverse.origin, inverse.origin);
    return inverse;
}

void gesso_transform_apply_to_direction(const GessoTransform *transform, const float direction[3], float result[3])
{
    const float x = direction[0], y = direction[1], z = direction[2];
    for (int axis = 0; axis < 3; axis++)
        result[axis] = transform->axes[0][axis] * x + transform->axes[1][axis] * y + transform->axes[2][axis] * z;
}

void gesso_transform_apply_to_point(const GessoTransform *transform, const float point[3], float result[3])
{
    gesso_transform_apply_to_direction(transform, point, result);
    for (int axis = 0; axis < 3; axis++)
        result[axis] += transform->origin[axis];
}
