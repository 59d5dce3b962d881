#include "viewport/orbit.h"

#include <math.h>

#define MAX_HEIGHT 1.56f /* Radians above or below the horizon. */
#define NEAREST 0.02f    /* In radii of the subject. */
#define FARTHEST 200.0f

static float dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static float get_distance(const GessoCamera *camera)
{
    const float *eye = camera->eye;
    const float *target = camera->target;
    return hypotf(hypotf(eye[0] - target[0], eye[1] - target[1]), eye[2] - target[2]);
}

static float get_half_angle(const GessoCamera *camera)
{
    return camera->field_of_view * (float)G_PI / 360;
}

static void place_eye(GessoCamera *camera, const float back[3], float distance)
{
    for (int axis = 0; axis < 3; axis++)
        camera->eye[axis] = camera->target[axis] + distance * back[axis];
}

void gesso_direction_turn(float direction[3], float turn, float rise)
{
    const float around = atan2f(direction[0], direction[2]) + turn;
    const float raised = atan2f(direction[1], hypotf(direction[0], direction[2])) + rise;
    const float height = CLAMP(raised, -MAX_HEIGHT, MAX_HEIGHT);
    direction[0] = cosf(height) * sinf(around);
    direction[1] = sinf(height);
    direction[2] = cosf(height) * cosf(around);
}

void gesso_camera_orbit(GessoCamera *camera, float turn, float tilt)
{
    GessoCameraAxes axes = gesso_camera_get_axes(camera);
    gesso_direction_turn(axes.back, -turn, tilt);
    place_eye(camera, axes.back, get_distance(camera));
}

void gesso_camera_pan(GessoCamera *camera, float right, float down)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(camera);
    const float span = 2 * get_distance(camera) * tanf(get_half_angle(camera));
    for (int axis = 0; axis < 3; axis++) {
        const float step = span * (down * axes.up[axis] - right * axes.right[axis]);
        camera->eye[axis] += step;
        camera->target[axis] += step;
    }
}

void gesso_camera_zoom(GessoCamera *camera, float factor, float radius)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(camera);
    const float distance = get_distance(camera) / factor;
    place_eye(camera, axes.back, fminf(fmaxf(distance, NEAREST * radius), FARTHEST * radius));
}

void gesso_camera_look_from(GessoCamera *camera, const float back[3])
{
    place_eye(camera, back, get_distance(camera));
}

bool gesso_camera_project_sphere(const GessoCamera *camera, const float centre[3], float radius,
                                 graphene_point_t *middle, float *outline_radius)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(camera);
    const float from_eye[] = {centre[0] - camera->eye[0], centre[1] - camera->eye[1], centre[2] - camera->eye[2]};
    const float depth = -dot(from_eye, axes.back);
    if (depth <= radius)
        return false;

    const float span = 2 * tanf(get_half_angle(camera));
    middle->x = dot(from_eye, axes.right) / (depth * span);
    middle->y = -dot(from_eye, axes.up) / (depth * span);
    *outline_radius = tanf(asinf(radius / depth)) / span;
    return true;
}

graphene_point_t gesso_direction_to_disc(const GessoCameraAxes *axes, const float direction[3], bool *behind)
{
    *behind = dot(direction, axes->back) < 0;
    return GRAPHENE_POINT_INIT(dot(direction, axes->right), -dot(direction, axes->up));
}

void gesso_direction_from_disc(const GessoCameraAxes *axes, graphene_point_t point, bool behind, float direction[3])
{
    const float reach = hypotf(point.x, point.y);
    /* The angle from the axis of view: a quarter turn at the rim, and a half turn one radius beyond it. */
    const float angle = reach <= 1 ? asinf(reach) : (float)G_PI_2 * fminf(reach, 2);
    const float sideways = reach > 0 ? sinf(angle) / reach : 0;
    const float towards = behind ? -cosf(angle) : cosf(angle);
    for (int axis = 0; axis < 3; axis++)
        direction[axis] =
            sideways * (point.x * axes->right[axis] - point.y * axes->up[axis]) + towards * axes->back[axis];
}
