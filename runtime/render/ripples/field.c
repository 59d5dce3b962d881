#include "runtime/render/ripples/field.h"

#include <math.h>
#include <string.h>

#define STEP (1.0f / GESSO_RIPPLE_STEPS_A_SECOND)
#define FINEST_CELL 0.015f /* Metres. */
#define MOST_CELLS_ALONG 2000
#define COURANT 0.75f          /* The cells that a wave may cross in a step. Above 0.866 it would blow up. */
#define SIDE_WEIGHT (4.0f / 6) /* With these a ring stays round; with the four sides alone it would turn square. */
#define CORNER_WEIGHT (1.0f / 6)
#define CALM_HEIGHT 1e-5f /* Metres. */
#define CALM_CHECK_STEPS 30
#define LANES 8 /* Rows are a multiple of this, so that the compiler may use vectors. */

#define MOST_HOLLOWS 256
#define LEAST_SPREAD 1.6f /* Cells. A narrower hollow would make waves too short for the grid. */
#define MOST_SPREAD 12.0f
#define HOLLOW_REACH 4 /* Spreads. */
#define HOLLOW_SWINGS 4.0f
#define FULL_SPEED 1.0f /* Metres a second, which make a hollow as deep as it is wide. */
#define MOST_SPEED 8.0f /* Times that. */

typedef struct {
    float x, z, spread; /* In cells. */
    float depth;        /* Metres. */
    int age;            /* Steps. */
} Hollow;

struct GessoRippleField {
    GessoRippleSettings settings;
    float cell; /* Metres. */
    int columns, rows, stride;
    /* Each has a border of walls. */
    float *now, *before; /* Heights, which are 0 in walls. */
    float *open;         /* 1 for water, and 0 for a wall. */
    float *weights;      /* The sum of those of a cell's open neighbours. */
    bool has_new_walls, is_calm;
    unsigned steps;
    GArray *hollows;
    GessoRippleMap *map;
};

static size_t count_cells(const GessoRippleField *field)
{
    return (size_t)field->stride * (field->rows + 2) + 2;
}

static ptrdiff_t index_of(const GessoRippleField *field, int column, int row)
{
    return (ptrdiff_t)(row + 1) * field->stride + column + 1;
}

/* Whole numbers are the middles of cells. */
static float to_cells(const GessoRippleField *field, const float place[2], int axis)
{
    return place[axis] / field->cell + (float)((axis == 0 ? field->columns : field->rows) - 1) / 2;
}

GessoRippleField *gesso_ripple_field_new(const GessoRippleSettings *settings)
{
    GessoRippleField *field = g_new0(GessoRippleField, 1);
    const float *size = settings->size;
    const float affordable =
        fmaxf(sqrtf(size[0] * size[1] / GESSO_MOST_RIPPLE_CELLS), fmaxf(size[0], size[1]) / MOST_CELLS_ALONG);
    field->settings = *settings;
    field->cell = fmaxf(fmaxf(affordable, FINEST_CELL), settings->speed * STEP / COURANT);
    field->columns = (int)fmaxf(roundf(size[0] / field->cell), 2);
    field->rows = (int)fmaxf(roundf(size[1] / field->cell), 2);
    field->stride = (field->columns + 2 + LANES - 1) / LANES * LANES;
    field->now = g_new0(float, count_cells(field));
    field->before = g_new0(float, count_cells(field));
    field->open = g_new0(float, count_cells(field));
    field->weights = g_new0(float, count_cells(field));
    field->hollows = g_array_new(FALSE, FALSE, sizeof(Hollow));
    field->is_calm = true;
    gesso_ripple_field_clear_walls(field);
    return field;
}

void gesso_ripple_field_free(GessoRippleField *field)
{
    if (!field)
        return;
    g_clear_pointer(&field->map, gesso_ripple_map_unref);
    g_array_unref(field->hollows);
    g_free(field->now);
    g_free(field->before);
    g_free(field->open);
    g_free(field->weights);
    g_free(field);
}

/* ---- Walls */

void gesso_ripple_field_clear_walls(GessoRippleField *field)
{
    for (int row = 0; row < field->rows; row++)
        for (int column = 0; column < field->columns; column++)
            field->open[index_of(field, column, row)] = 1;
    field->has_new_walls = true;
}

/* Narrows the shares `span` of a line to where it is between -1 and `end`. */
static void clip_line(float start, float way, float end, float span[2])
{
    const float rate = fabsf(way) > 1e-9f ? way : 1e-9f;
    const float crossings[] = {(-1 - start) / rate, (end - start) / rate};
    span[0] = fmaxf(span[0], fminf(crossings[0], crossings[1]));
    span[1] = fminf(span[1], fmaxf(crossings[0], crossings[1]));
}

/* Two cells thick, or waves would slip through its corners. */
void gesso_ripple_field_add_wall(GessoRippleField *field, const float from[2], const float to[2])
{
    const float start[] = {to_cells(field, from, 0), to_cells(field, from, 1)};
    const float way[] = {to_cells(field, to, 0) - start[0], to_cells(field, to, 1) - start[1]};
    const float length = hypotf(way[0], way[1]);
    float span[] = {0, 1};
    clip_line(start[0], way[0], (float)field->columns, span);
    clip_line(start[1], way[1], (float)field->rows, span);
    if (!isfinite(length) || span[0] > span[1])
        return;
    const int count = (int)fminf(length * (span[1] - span[0]), 2 * MOST_CELLS_ALONG) + 1;
    for (int i = 0; i <= count; i++) {
        const float share = span[0] + (span[1] - span[0]) * (float)i / (float)count;
        for (int corner = 0; corner < 4; corner++) {
            const float column = floorf(start[0] + share * way[0]) + (float)(corner & 1);
            const float row = floorf(start[1] + share * way[1]) + (float)(corner >> 1);
            if (column >= 0 && column < (float)field->columns && row >= 0 && row < (float)field->rows)
                field->open[index_of(field, (int)column, (int)row)] = 0;
        }
    }
    field->has_new_walls = true;
}

static inline float weigh_neighbours(const float *cell, ptrdiff_t stride)
{
    return SIDE_WEIGHT * ((cell[-1] + cell[1]) + (cell[-stride] + cell[stride])) +
           CORNER_WEIGHT * ((cell[-stride - 1] + cell[stride + 1]) + (cell[-stride + 1] + cell[stride - 1]));
}

static void take_walls(GessoRippleField *field)
{
    for (ptrdiff_t i = index_of(field, 0, 0); i < index_of(field, 0, field->rows); i++) {
        field->weights[i] = weigh_neighbours(field->open + i, field->stride);
        field->now[i] *= field->open[i];
        field->before[i] *= field->open[i];
    }
    field->has_new_walls = false;
}

/* ---- Waves */

void gesso_ripple_field_strike(GessoRippleField *field, const float place[2], float radius, float speed)
{
    Hollow hollow = {.x = to_cells(field, place, 0), .z = to_cells(field, place, 1)};
    const bool is_inside =
        hollow.x >= -1 && hollow.x <= (float)field->columns && hollow.z >= -1 && hollow.z <= (float)field->rows;
    if (!is_inside || !(radius > 0) || !(speed > 0))
        return;
    hollow.spread = CLAMP(0.35f * radius / field->cell, LEAST_SPREAD, MOST_SPREAD);
    hollow.depth = hollow.spread * field->cell * sqrtf(fminf(speed / FULL_SPEED, MOST_SPEED));
    if (field->hollows->len == MOST_HOLLOWS)
        g_array_remove_index(field->hollows, 0);
    g_array_append_val(field->hollows, hollow);
    field->is_calm = false;
}

/* Its rim holds the water that its middle lacks. It swings at the pace of waves of its own size. False at its end. */
static bool push(GessoRippleField *field, Hollow *hollow)
{
    const float pace = (float)G_SQRT2 / hollow->spread * field->settings.speed * STEP / field->cell;
    const float phase = pace * (float)hollow->age++;
    const float left = 1 - phase / (2 * (float)G_PI * HOLLOW_SWINGS);
    const float force = hollow->depth * pace * pace * sinf(phase) * left * left;
    const float reach = HOLLOW_REACH * hollow->spread;
    const float scale = 0.5f / (hollow->spread * hollow->spread);
    const int first = MAX((int)ceilf(hollow->x - reach), 0);
    const int last = MIN((int)floorf(hollow->x + reach), field->columns - 1);
    float squares[2 * HOLLOW_REACH * (int)MOST_SPREAD + 2];
    float bells[G_N_ELEMENTS(squares)];
    for (int column = first; column <= last; column++) {
        squares[column - first] = scale * ((float)column - hollow->x) * ((float)column - hollow->x);
        bells[column - first] = expf(-squares[column - first]);
    }
    const int last_row = MIN((int)floorf(hollow->z + reach), field->rows - 1);
    for (int row = MAX((int)ceilf(hollow->z - reach), 0); row <= last_row; row++) {
        const float square = scale * ((float)row - hollow->z) * ((float)row - hollow->z);
        const float strength = force * expf(-square);
        for (int column = first; column <= last; column++) {
            const ptrdiff_t i = index_of(field, column, row);
            field->now[i] -= field->open[i] * strength * bells[column - first] * (1 - square - squares[column - first]);
        }
    }
    return left > 0;
}

/* `before` becomes the next heights. Scaled by `kept` like this, they are exactly the undamped ones, fading. A wall
 * is left out of its neighbours' sums, so it pulls at nothing and mirrors what meets it. */
static void spread_waves(float *restrict before, const float *restrict now, const float *restrict open,
                         const float *restrict weights, const GessoRippleField *field)
{
    const float courant = field->settings.speed * STEP / field->cell;
    const float kept = expf(-STEP / field->settings.fade);
    const ptrdiff_t stride = field->stride;
    for (ptrdiff_t first = 0; first < stride * field->rows; first += LANES) {
        for (ptrdiff_t lane = 0; lane < LANES; lane++) {
            const ptrdiff_t i = first + lane;
            const float pull = weigh_neighbours(now + i, stride) - weights[i] * now[i];
            const float height = open[i] * kept * (2 * now[i] - kept * before[i] + courant * courant * pull);
            before[i] = (height + 1e-12f) - 1e-12f; /* Ahead of a wave they would be denormal, which is slow. */
        }
    }
}

static void settle(GessoRippleField *field)
{
    for (size_t i = 0; i < count_cells(field); i++)
        if (fabsf(field->now[i]) > CALM_HEIGHT || fabsf(field->before[i]) > CALM_HEIGHT)
            return;
    memset(field->now, 0, count_cells(field) * sizeof(float));
    memset(field->before, 0, count_cells(field) * sizeof(float));
    field->is_calm = true;
    field->steps = 0;
}

void gesso_ripple_field_step(GessoRippleField *field)
{
    if (field->is_calm)
        return;
    if (field->has_new_walls)
        take_walls(field);
    g_clear_pointer(&field->map, gesso_ripple_map_unref);
    const ptrdiff_t first = index_of(field, 0, 0);
    float *next = field->before;
    spread_waves(next + first, field->now + first, field->open + first, field->weights + first, field);
    field->before = field->now;
    field->now = next;
    for (guint i = field->hollows->len; i-- > 0;)
        if (!push(field, &g_array_index(field->hollows, Hollow, i)))
            g_array_remove_index(field->hollows, i);
    if (++field->steps % CALM_CHECK_STEPS == 0 && field->hollows->len == 0)
        settle(field);
}

bool gesso_ripple_field_is_calm(const GessoRippleField *field)
{
    return field->is_calm;
}

float gesso_ripple_field_get_height(const GessoRippleField *field, const float place[2])
{
    const float column = fminf(fmaxf(roundf(to_cells(field, place, 0)), 0), (float)field->columns - 1);
    const float row = fminf(fmaxf(roundf(to_cells(field, place, 1)), 0), (float)field->rows - 1);
    return field->now[index_of(field, (int)column, (int)row)];
}

static void describe_row(const GessoRippleField *field, int row, float *texels)
{
    const ptrdiff_t stride = field->stride;
    const float *now = field->now + index_of(field, 0, row);
    const float *open = field->open + index_of(field, 0, row);
    const float per_metre = 1 / field->cell;
    for (ptrdiff_t i = 0; i < field->columns; i++, texels += 4) {
        const float rises[] = {open[i - 1] * (now[i - 1] - now[i]), open[i + 1] * (now[i + 1] - now[i]),
                               open[i - stride] * (now[i - stride] - now[i]),
                               open[i + stride] * (now[i + stride] - now[i])};
        texels[0] = open[i] * (rises[1] - rises[0]) * per_metre / 2;
        texels[1] = open[i] * (rises[3] - rises[2]) * per_metre / 2;
        texels[2] = now[i];
        texels[3] = open[i] * (rises[0] + rises[1] + rises[2] + rises[3]) * per_metre * per_metre;
    }
}

GessoRippleMap *gesso_ripple_field_get_map(GessoRippleField *field)
{
    if (field->is_calm || field->map)
        return field->is_calm ? NULL : field->map;
    field->map = gesso_ripple_map_new(field->columns, field->rows, field->cell);
    for (int row = 0; row < field->rows; row++)
        describe_row(field, row, field->map->texels + (size_t)4 * row * field->columns);
    return field->map;
}
