/* For matrices as runtime/animation/matrices.h has them, and projections too. */
#pragma once

#include "runtime/animation/matrices.h"

/* `inverse` may be `matrix`. */
static inline void gesso_matrix_undo(const float matrix[16], float inverse[16])
{
    mat4 aligned;
    memcpy(aligned, matrix, sizeof aligned);
    glm_mat4_inv(aligned, aligned);
    memcpy(inverse, aligned, sizeof aligned);
}

static inline bool gesso_matrices_are_equal(const float a[16], const float b[16])
{
    for (int i = 0; i < 16; i++)
        if (a[i] != b[i])
            return false;
    return true;
}
