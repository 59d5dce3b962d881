/* Boxes and inverses under the matrices of entities. */
#pragma once

#include <stdbool.h>

/* The box around a box that `world` moves. The results may not be the inputs. */
void gesso_box_transform(const float min[3], const float max[3], const float world[16], float low[3], float high[3]);

double gesso_matrix_get_determinant(const float matrix[16]);         /* Negative if it mirrors. */
bool gesso_matrix_invert(const float matrix[16], float inverse[16]); /* False if it flattens. */
