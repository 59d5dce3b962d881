#include "runtime/level/geometry/transforms.h"

#include <math.h>

void gesso_box_transform(const float min[3], const float max[3], const float world[16], float low[3], float high[3])
{
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = world[12 + axis];
        high[axis] = world[12 + axis];
        for (int row = 0; row < 3; row++) {
            const float a = min[row] * world[row * 4 + axis];
            const float b = max[row] * world[row * 4 + axis];
            low[axis] += a < b ? a : b;
            high[axis] += a < b ? b : a;
        }
    }
}

static double get_cofactor(const float matrix[16], int row, int column)
{
    const int next_row = (row + 1) % 3 * 4;
    const int last_row = (row + 2) % 3 * 4;
    const int next = (column + 1) % 3;
    const int last = (column + 2) % 3;
    return (double)matrix[next_row + next] * matrix[last_row + last] -
           (double)matrix[next_row + last] * matrix[last_row + next];
}

double gesso_matrix_get_determinant(const float matrix[16])
{
    double sum = 0;
    for (int column = 0; column < 3; column++)
        sum += matrix[column] * get_cofactor(matrix, 0, column);
    return sum;
}

bool gesso_matrix_invert(const float matrix[16], float inverse[16])
{
    const double determinant = gesso_matrix_get_determinant(matrix);
    if (!(fabs(determinant) > 1e-24))
        return false;
    for (int column = 0; column < 3; column++) {
        double shift = 0;
        for (int row = 0; row < 3; row++) {
            const double value = get_cofactor(matrix, column, row) / determinant;
            inverse[row * 4 + column] = (float)value;
            shift -= value * matrix[12 + row];
        }
        inverse[12 + column] = (float)shift;
        inverse[column * 4 + 3] = 0;
    }
    inverse[15] = 1;
    return true;
}
