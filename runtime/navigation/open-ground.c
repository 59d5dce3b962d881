#include "runtime/navigation/open-ground.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define MOST_ERROR 1.0F /* Cells of height. */
enum { MOST_PARTS = 8, CORNERS = 4 };

static const GessoNavSpan *get_span(const GessoNavField *field, int x, int z)
{
    return &field->spans[field->columns[z * field->side + x]];
}

/* Recast takes for a ledge what rises by more than the climb over two cells. */
static bool is_open(const GessoNavField *field)
{
    const uint8_t area = field->columns[0] ? get_span(field, 0, 0)->area : GESSO_SPAN_CLOSED;
    for (int z = 0; z < field->side && area != GESSO_SPAN_CLOSED; z++) {
        for (int x = 0; x < field->side; x++) {
            const GessoNavSpan *span = get_span(field, x, z);
            if (span == field->spans || span->next || span->area != area ||
                abs(span->top - get_span(field, MAX(x - 2, 0), z)->top) > field->recipe.climb_cells ||
                abs(span->top - get_span(field, x, MAX(z - 2, 0))->top) > field->recipe.climb_cells)
                return false;
        }
    }
    return area != GESSO_SPAN_CLOSED;
}

/* In cells, at that corner between the tile's cells. The tile's neighbour finds the same. */
static float get_height(const GessoNavField *field, int x, int z)
{
    const int border = field->recipe.border_cells;
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += get_span(field, border + x - i % 2, border + z - i / 2)->top;
    const bool is_corner = x % field->tile_cells == 0 && z % field->tile_cells == 0;
    return is_corner ? roundf((float)sum / 4) : (float)sum / 4; /* Those of a polygon are whole. */
}

static bool square_fits(const GessoNavField *field, int left, int back, int side)
{
    const float first = get_height(field, left, back), last = get_height(field, left + side, back + side);
    const float right = get_height(field, left + side, back), front = get_height(field, left, back + side);
    for (int z = 0; z <= side; z += 2) {
        for (int x = 0; x <= side; x += 2) {
            const float rise = x >= z ? (right - first) * (float)x + (last - right) * (float)z
                                      : (last - front) * (float)x + (front - first) * (float)z;
            if (fabsf(first + rise / (float)side - get_height(field, left + x, back + z)) > MOST_ERROR)
                return false;
        }
    }
    return true;
}

static bool lattice_fits(const GessoNavField *field, int parts)
{
    const int side = field->tile_cells / parts;
    for (int i = 0; i < parts * parts; i++)
        if (!square_fits(field, i % parts * side, i / parts * side, side))
            return false;
    return true;
}

typedef struct {
    const GessoNavField *field;
    int parts;
    float points[(MOST_PARTS + 1) * (MOST_PARTS + 1)][3];
    int point_count;
    uint8_t numbers[MOST_PARTS + 1][MOST_PARTS + 1]; /* Of the points, by Z and X. */
    GessoTileTriangle triangles[2 * MOST_PARTS * MOST_PARTS];
    int triangle_count;
} Lattice;

static void add_point(Lattice *lattice, int column, int row)
{
    const GessoNavField *field = lattice->field;
    const int x = column * field->tile_cells / lattice->parts, z = row * field->tile_cells / lattice->parts;
    float *point = lattice->points[lattice->point_count];
    point[0] = (float)((double)(field->x * field->tile_cells + x) * field->recipe.cell_size);
    point[1] = (float)(((double)field->floor + get_height(field, x, z)) * field->recipe.cell_height);
    point[2] = (float)((double)(field->z * field->tile_cells + z) * field->recipe.cell_size);
    lattice->numbers[row][column] = (uint8_t)lattice->point_count++;
}

/* Each edge has two bits, of which the first tells that it lies on the square's side. */
static void add_triangles(Lattice *lattice, int x, int z)
{
    const int last = lattice->parts - 1;
    const uint8_t *near = &lattice->numbers[z][x], *far = &lattice->numbers[z + 1][x];
    lattice->triangles[lattice->triangle_count++] =
        (GessoTileTriangle){{near[0], far[0], far[1]}, (uint8_t)((x == 0) | (z == last) << 2)};
    lattice->triangles[lattice->triangle_count++] =
        (GessoTileTriangle){{near[0], far[1], near[1]}, (uint8_t)((x == last) << 2 | (z == 0) << 4)};
}

void *gesso_nav_build_open_tile(const GessoNavField *field, int *size)
{
    int parts = is_open(field) ? 1 : 2 * MOST_PARTS;
    while (parts <= MOST_PARTS && !lattice_fits(field, parts))
        parts *= 2;
    if (parts > MOST_PARTS)
        return NULL;
    Lattice lattice = {field, .parts = parts};
    GessoNavSquare square = {.area = get_span(field, 0, 0)->area};
    for (int i = 0; i < CORNERS; i++) {
        const int x = i / 2, z = i == 1 || i == 2;
        square.heights[i] = (uint16_t)get_height(field, x * field->tile_cells, z * field->tile_cells);
        add_point(&lattice, x * parts, z * parts);
    }
    for (int z = 0; z <= parts; z++)
        for (int x = 0; x <= parts; x++)
            if (x % parts != 0 || z % parts != 0)
                add_point(&lattice, x, z);
    for (int i = 0; i < parts * parts; i++)
        add_triangles(&lattice, i % parts, i / parts);
    square.points = (const float *)lattice.points;
    square.point_count = lattice.point_count;
    square.triangles = lattice.triangles;
    square.triangle_count = lattice.triangle_count;
    return gesso_recast_build_square_tile(field, &square, size);
}
