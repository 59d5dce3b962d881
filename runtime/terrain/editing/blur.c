/* A box filter by running sums, whose cost does not depend on its reach. */
#include "runtime/terrain/editing/brush-private.h"

static int fit_reach(int reach, int place, int count)
{
    return MIN(reach, MIN(place, count - 1 - place));
}

static void add_row(double *restrict sums, const float *restrict row, int count, double sign)
{
    for (int x = 0; x < count; x++)
        sums[x] += sign * row[x];
}

void gesso_blur_samples(const float *values, GessoSampleArea outer, int reach, GessoSampleArea inner, float *means)
{
    g_autofree double *columns = g_new0(double, outer.width); /* Of the rows from `first` up to `end`. */
    g_autofree double *before = g_new0(double, outer.width + 1);
    const int top = inner.z - outer.z;
    int first = top - fit_reach(reach, top, outer.depth);
    int end = first;
    for (int z = top; z < top + inner.depth; z++) {
        const int rows = fit_reach(reach, z, outer.depth);
        for (; end <= z + rows; end++)
            add_row(columns, values + (size_t)end * (size_t)outer.width, outer.width, 1);
        for (; first < z - rows; first++)
            add_row(columns, values + (size_t)first * (size_t)outer.width, outer.width, -1);
        for (int x = 0; x < outer.width; x++)
            before[x + 1] = before[x] + columns[x];
        for (int x = inner.x - outer.x; x < inner.x - outer.x + inner.width; x++) {
            const int side = fit_reach(reach, x, outer.width);
            *means++ = (float)(before[x + side + 1] - before[x - side]) / (float)((2 * side + 1) * (2 * rows + 1));
        }
    }
}
