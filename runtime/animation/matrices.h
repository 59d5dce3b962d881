/* Affine matrices for row vectors, as 16 floats of any alignment. */
#pragma once

#include "resources/formats/model.h"
#include "resources/formats/vector.h"

#include <cglm/mat4.h>
#include <cglm/quat.h>
#include <string.h>

static inline void gesso_matrix_reset(float matrix[16])
{
    for (int i = 0; i < 16; i++)
        matrix[i] = i % 5 == 0;
}

/* `product` may be either of the others. */
static inline void gesso_matrix_chain(const float first[16], const float then[16], float product[16])
{
    mat4 left;
    mat4 right;
    memcpy(left, then, sizeof left);
    memcpy(right, first, sizeof right);
    glm_mat4_mul(left, right, left);
    memcpy(product, left, sizeof left);
}

static inline void gesso_matrix_compose(const GessoLocalTransform *local, float matrix[16])
{
    versor rotation;
    mat4 composed;
    memcpy(rotation, local->rotation, sizeof rotation);
    glm_quat_mat4(rotation, composed);
    for (int axis = 0; axis < 3; axis++) {
        glm_vec3_scale(composed[axis], local->scale[axis], composed[axis]);
        composed[3][axis] = local->translation[axis];
    }
    memcpy(matrix, composed, sizeof composed);
}

/* `w` is 1 for a position, and 0 for a direction. */
static inline vec3s gesso_matrix_apply(const float matrix[16], const float vector[3], float w)
{
    vec3s result;
    for (int axis = 0; axis < 3; axis++)
        result.raw[axis] = vector[0] * matrix[axis] + vector[1] * matrix[4 + axis] + vector[2] * matrix[8 + axis] +
                           w * matrix[12 + axis];
    return result;
}
