#include "runtime/terrain/pieces.h"

/* Along one axis: for each sample of the area, its square and its place in that. */
typedef struct {
    int *squares, *places;
    int count;
} Axis;

static Axis map_axis(GessoSquares squares, int first, int count, int last, int *memory)
{
    const Axis axis = {memory, memory + count, count};
    for (int i = 0; i < count; i++) {
        const int sample = gesso_sample_locate(first + i, squares.shift, last + 1);
        axis.squares[i] = sample / squares.side;
        axis.places[i] = sample % squares.side;
    }
    return axis;
}

static int measure_run(const Axis *axis, int start)
{
    int end = start + 1;
    while (end < axis->count && axis->squares[end] == axis->squares[start])
        end++;
    return end - start;
}

void gesso_squares_split(GessoSquares squares, GessoSampleArea area, void (*visit)(const GessoPiece *piece, void *data),
                         void *data)
{
    if (gesso_sample_area_is_empty(area))
        return;
    g_autofree int *memory = g_new(int, 2 * ((size_t)area.width + (size_t)area.depth));
    const Axis across = map_axis(squares, area.x, area.width, squares.last_x, memory);
    const Axis along = map_axis(squares, area.z, area.depth, squares.last_z, memory + 2 * (size_t)area.width);
    GessoPiece piece = {.stride = (size_t)area.width};
    for (int z = 0; z < area.depth; z += piece.depth) {
        piece.depth = measure_run(&along, z);
        piece.row = along.squares[z];
        piece.zs = along.places + z;
        for (int x = 0; x < area.width; x += piece.width) {
            piece.width = measure_run(&across, x);
            piece.column = across.squares[x];
            piece.xs = across.places + x;
            piece.first = (size_t)z * piece.stride + (size_t)x;
            visit(&piece, data);
        }
    }
}
