/* cglm's vectors by value, and the few things that it lacks. */
#pragma once

#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>

static inline vec3s gesso_vec3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s gesso_vec3_load(const float *values)
{
    return gesso_vec3(values[0], values[1], values[2]);
}

static inline void gesso_vec3_store(vec3s vector, float *values)
{
    for (int axis = 0; axis < 3; axis++)
        values[axis] = vector.raw[axis];
}

static inline vec3s gesso_vec3_add_scaled(vec3s start, vec3s step, float times)
{
    return gesso_vec3(start.x + step.x * times, start.y + step.y * times, start.z + step.z * times);
}

/* Zero if `vector` has no direction or is not a number. Right at any scale, which glms_vec3_normalize is not. */
static inline vec3s gesso_vec3_unit(vec3s vector)
{
    const double x = vector.x;
    const double y = vector.y;
    const double z = vector.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (length == 0 || !isfinite(length))
        return gesso_vec3(0, 0, 0);
    return gesso_vec3((float)(x / length), (float)(y / length), (float)(z / length));
}

/* The direction of the part of `vector` that is at right angles to `normal`, or zero. */
static inline vec3s gesso_vec3_unit_across(vec3s vector, vec3s normal)
{
    return gesso_vec3_unit(glms_vec3_cross(glms_vec3_cross(normal, vector), normal));
}

/* Where a transform takes X, Y and Z. */
typedef struct {
    vec3s x, y, z;
} GessoAxes;

/* A rotation with the given unit z, whose y leans towards +Y where it can. */
static inline GessoAxes gesso_axes_facing(vec3s z)
{
    const vec3s up = fabsf(z.y) < 0.999f ? gesso_vec3(0, 1, 0) : gesso_vec3(0, 0, -z.y);
    const vec3s x = glms_vec3_normalize(glms_vec3_cross(up, z));
    return (GessoAxes){x, glms_vec3_cross(z, x), z};
}

static inline vec3s gesso_axes_apply(const GessoAxes *axes, vec3s local)
{
    return gesso_vec3(axes->x.x * local.x + axes->y.x * local.y + axes->z.x * local.z,
                      axes->x.y * local.x + axes->y.y * local.y + axes->z.y * local.z,
                      axes->x.z * local.x + axes->y.z * local.y + axes->z.z * local.z);
}

/* In degrees: `turn` from +Z towards +X, and `rise` above the horizon. */
static inline vec3s gesso_direction(float turn, float rise)
{
    const float level = cosf(glm_rad(rise));
    return gesso_vec3(level * sinf(glm_rad(turn)), sinf(glm_rad(rise)), level * cosf(glm_rad(turn)));
}
