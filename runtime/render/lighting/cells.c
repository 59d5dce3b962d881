#include "runtime/render/lighting/cells.h"

#include "resources/formats/vector.h"
#include "runtime/gpu/records.h"

#include <string.h>

#define USUAL_TILES 900
#define TILE_STEP 4 /* Pixels. Drivers shade small blocks at once, which should not straddle two tiles. */
#define FEWEST_SLICES 8
#define MOST_SLICES 24
#define ENTRY_ROWS 3
#define SLOTS 32 /* As in level/lamps.fxh. */

/* In the view's space. */
typedef struct {
    vec3s centre;
    float radius;
} Ball;

/* Each cell holds a list of lamps, as its first entry. Cells with the same lamps have the same entry. */
typedef struct {
    int lamp, next, length;
    int longer; /* The latest entry that leads to this one. */
} Entry;

/* Neighbouring cells of one row and slice. */
typedef struct {
    int first, count;
} Span;

typedef struct {
    const GessoView *view;
    int tile, columns, rows, slices;
    float nearest, scale; /* A slice's number is the root of (depth - nearest) * scale. */
    vec4s *across, *down; /* The planes before each column and row, and after the last. They face forwards. */
    int *heads;           /* For each cell, by slice, row and column. */
    GArray *entries;      /* Entry; the first is the empty list. */
    GArray *spans;        /* Span, of the lamp in hand. */
} Grid;

/* Round all that it lights: for a spot, the smallest that holds its cone. */
static Ball get_ball(const GessoView *view, const GessoLamp *lamp)
{
    vec3s centre = gesso_vec3_load(lamp->position);
    float radius = lamp->range;
    if (lamp->angle > 0) {
        const float half = glm_rad(lamp->angle) / 2;
        const bool is_wide = half > GLM_PI_4f;
        radius *= is_wide ? sinf(half) : 0.5f / cosf(half);
        const float ahead = is_wide ? lamp->range * cosf(half) : radius;
        centre = gesso_vec3_add_scaled(centre, gesso_vec3_load(lamp->direction), ahead);
    }
    Ball ball = {.radius = radius};
    for (int axis = 0; axis < 3; axis++)
        ball.centre.raw[axis] = centre.x * view->view[axis] + centre.y * view->view[4 + axis] +
                                centre.z * view->view[8 + axis] + view->view[12 + axis];
    return ball;
}

static float measure_side(vec4s plane, vec3s point)
{
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}

/* Shrinks it to hold just what of it lies between two planes, and tells whether any does. */
static bool cut_ball(Ball *ball, vec4s before, vec4s after)
{
    const float to_before = measure_side(before, ball->centre);
    const float to_after = measure_side(after, ball->centre);
    if (to_before <= -ball->radius || to_after >= ball->radius)
        return false;
    if (to_before >= 0 && to_after <= 0)
        return true;
    const vec4s plane = to_before < 0 ? before : after;
    const float gap = to_before < 0 ? to_before : to_after;
    ball->centre = gesso_vec3_add_scaled(ball->centre, gesso_vec3(plane.x, plane.y, plane.z), -gap);
    ball->radius = sqrtf(ball->radius * ball->radius - gap * gap);
    return true;
}

/* Takes from both ends of `span` the columns or rows that the ball misses. */
static Span narrow(Span span, const vec4s *planes, const Ball *ball)
{
    int end = span.first + span.count;
    while (span.first < end && measure_side(planes[span.first + 1], ball->centre) >= ball->radius)
        span.first++;
    while (span.first < end && measure_side(planes[end - 1], ball->centre) <= -ball->radius)
        end--;
    return (Span){span.first, end - span.first};
}

/* They come from the projection itself, which a game may have shifted, sheared or mirrored. */
static vec4s *new_planes(const GessoView *view, int axis, int tile, int count)
{
    const float side = (float)(axis == 0 ? view->width : view->height);
    vec4s *planes = g_aligned_alloc((gsize)count + 1, sizeof *planes, G_ALIGNOF(vec4s));
    for (int i = 0; i <= count; i++) {
        const float edge = 2 * (float)(i * tile) / side - 1;
        for (size_t row = 0; row < 4; row++) {
            const float *numbers = view->projection + 4 * row;
            planes[i].raw[row] = (axis == 0 ? numbers[0] : -numbers[1]) - edge * numbers[3];
        }
        const float length = glm_vec3_norm(planes[i].raw);
        for (int row = 0; row < 4; row++)
            planes[i].raw[row] /= length;
    }
    return planes;
}

/* The slices span the lamps, and are thinner near the eye. The first and the last have no outer end. */
static void space_slices(Grid *grid, const GArray *lamps)
{
    float furthest = -FLT_MAX;
    grid->nearest = FLT_MAX;
    for (guint i = 0; i < lamps->len; i++) {
        const Ball ball = get_ball(grid->view, &g_array_index(lamps, GessoSeenLamp, i).lamp);
        grid->nearest = fminf(grid->nearest, fmaxf(-ball.centre.z - ball.radius, 0));
        furthest = fmaxf(furthest, -ball.centre.z + ball.radius);
    }
    grid->scale = (float)(grid->slices * grid->slices) / fmaxf(furthest - grid->nearest, 1);
}

static vec4s get_slice_plane(const Grid *grid, int slice)
{
    if (slice == 0 || slice == grid->slices)
        return (vec4s){{0, 0, 0, slice == 0 ? FLT_MAX : -FLT_MAX}};
    return (vec4s){{0, 0, -1, -grid->nearest - (float)(slice * slice) / grid->scale}};
}

static size_t count_cells(const Grid *grid)
{
    return (size_t)grid->columns * grid->rows * grid->slices;
}

/* Each step of `coarseness` doubles the tiles' sides and halves the slices. */
static Grid begin_grid(const GessoView *view, const GArray *lamps, int coarseness)
{
    const double side = sqrt((double)view->width * view->height / USUAL_TILES);
    Grid grid = {.view = view, .tile = TILE_STEP * (int)ceil(side / TILE_STEP) << coarseness};
    grid.columns = (view->width + grid.tile - 1) / grid.tile;
    grid.rows = (view->height + grid.tile - 1) / grid.tile;
    grid.slices = MAX(CLAMP((int)lamps->len, FEWEST_SLICES, MOST_SLICES) >> coarseness, 1);
    space_slices(&grid, lamps);
    grid.across = new_planes(view, 0, grid.tile, grid.columns);
    grid.down = new_planes(view, 1, grid.tile, grid.rows);
    grid.heads = g_new0(int, count_cells(&grid));
    grid.entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_append_val(grid.entries, ((Entry){.lamp = -1}));
    grid.spans = g_array_new(FALSE, FALSE, sizeof(Span));
    return grid;
}

static void clear_grid(Grid *grid)
{
    g_aligned_free(grid->across);
    g_aligned_free(grid->down);
    g_free(grid->heads);
    g_array_unref(grid->entries);
    g_array_unref(grid->spans);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, clear_grid)

static void find_spans(Grid *grid, GessoSeenLamp *seen)
{
    const Ball whole = get_ball(grid->view, &seen->lamp);
    const Span columns = narrow((Span){0, grid->columns}, grid->across, &whole);
    const Span rows = narrow((Span){0, grid->rows}, grid->down, &whole);
    const int tile = grid->tile;
    seen->area = (GessoArea){columns.first * tile, rows.first * tile, columns.count * tile, rows.count * tile};
    g_array_set_size(grid->spans, 0);
    for (int slice = 0; slice < grid->slices; slice++) {
        Ball sliced = whole;
        if (!cut_ball(&sliced, get_slice_plane(grid, slice), get_slice_plane(grid, slice + 1)))
            continue;
        for (int row = rows.first; row < rows.first + rows.count; row++) {
            Ball ball = sliced;
            if (!cut_ball(&ball, grid->down[row], grid->down[row + 1]))
                continue;
            Span span = narrow(columns, grid->across, &ball);
            span.first += (slice * grid->rows + row) * grid->columns;
            if (span.count > 0)
                g_array_append_val(grid->spans, span);
        }
    }
}

static Entry *get_entry(const Grid *grid, int index)
{
    return &g_array_index(grid->entries, Entry, index);
}

static bool spans_have_room(const Grid *grid)
{
    for (guint i = 0; i < grid->spans->len; i++) {
        const Span span = g_array_index(grid->spans, Span, i);
        for (int cell = span.first; cell < span.first + span.count; cell++)
            if (get_entry(grid, grid->heads[cell])->length >= GESSO_MOST_LAMPS_IN_CELL)
                return false;
    }
    return true;
}

/* The list that is `head` with `lamp` in front. */
static int lengthen(Grid *grid, int head, int lamp)
{
    Entry *entry = get_entry(grid, head);
    if (get_entry(grid, entry->longer)->lamp == lamp)
        return entry->longer;
    const Entry longer = {.lamp = lamp, .next = head, .length = entry->length + 1};
    entry->longer = (int)grid->entries->len;
    g_array_append_val(grid->entries, longer);
    return (int)grid->entries->len - 1;
}

static void add_to_spans(Grid *grid, int lamp)
{
    for (guint i = 0; i < grid->spans->len; i++) {
        const Span span = g_array_index(grid->spans, Span, i);
        for (int cell = span.first; cell < span.first + span.count; cell++)
            grid->heads[cell] = lengthen(grid, grid->heads[cell], lamp);
    }
}

/* Returns the list of all that it keeps. With `crowded_out`, cells have their limit. */
static int fill_grid(Grid *grid, GArray *lamps, size_t *crowded_out)
{
    int kept = 0;
    int all = 0;
    for (guint i = 0; i < lamps->len; i++) {
        GessoSeenLamp seen = g_array_index(lamps, GessoSeenLamp, i);
        find_spans(grid, &seen);
        if (grid->spans->len == 0)
            continue;
        if (crowded_out && kept >= GESSO_MOST_LAMPS_IN_CELL && !spans_have_room(grid)) {
            ++*crowded_out;
            continue;
        }
        add_to_spans(grid, kept);
        all = lengthen(grid, all, kept);
        g_array_index(lamps, GessoSeenLamp, kept++) = seen;
    }
    g_array_set_size(lamps, (guint)kept);
    return all;
}

static void write_head(float row[4], const Grid *grid, int head)
{
    row[0] = (float)(ENTRY_ROWS * head);
    row[1] = (float)get_entry(grid, head)->length;
}

static void write_rows(GessoLampCells *cells, const Grid *grid, const GArray *lamps, int all)
{
    const size_t first_cell = cells->row_count - count_cells(grid);
    const int tiles = grid->columns * grid->rows;
    cells->rows = g_malloc0_n(cells->row_count, sizeof *cells->rows);
    write_head(cells->rows[first_cell - 1], grid, all);
    for (int tile = 0; tile < tiles; tile++)
        for (int slice = 0; slice < grid->slices; slice++)
            write_head(cells->rows[first_cell + tile * grid->slices + slice], grid, grid->heads[slice * tiles + tile]);
    for (guint i = 1; i < grid->entries->len; i++) {
        const Entry *entry = get_entry(grid, (int)i);
        float(*rows)[4] = cells->rows + (size_t)ENTRY_ROWS * i;
        const GessoSeenLamp *seen = &g_array_index(lamps, GessoSeenLamp, entry->lamp);
        memcpy(rows, seen->rows, sizeof seen->rows);
        if (seen->has_slot)
            cells->last_shadowed = ENTRY_ROWS * i;
        rows[1][3] += (float)(SLOTS * ENTRY_ROWS * entry->next);
    }
    cells->cells[0] = 1.0 / grid->tile;
    cells->cells[1] = grid->columns * grid->slices;
    cells->cells[2] = grid->slices;
    cells->cells[3] = (double)first_cell;
    for (size_t row = 0; row < 4; row++)
        cells->depth[row] = (double)grid->scale * (-grid->view->view[4 * row + 2] - (row == 3 ? grid->nearest : 0));
}

GessoLampCells *gesso_lamp_cells_new(const GessoView *view, GArray *lamps)
{
    GessoLampCells *cells = g_new0(GessoLampCells, 1);
    for (int coarseness = 0; !cells->rows; coarseness++) {
        g_auto(Grid) grid = begin_grid(view, lamps, coarseness);
        const int all = fill_grid(&grid, lamps, coarseness == 0 ? &cells->crowded_out : NULL);
        cells->row_count = 1 + count_cells(&grid) + (size_t)ENTRY_ROWS * grid.entries->len;
        if (cells->row_count <= GESSO_MOST_TABLE_ROWS)
            write_rows(cells, &grid, lamps, all);
    }
    return cells;
}

void gesso_lamp_cells_free(GessoLampCells *cells)
{
    g_free(cells->rows);
    g_free(cells);
}
