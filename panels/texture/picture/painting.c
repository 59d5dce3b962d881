#include "panels/texture/picture/painting.h"

#include "resources/core/parallel.h"

#include <math.h>

#define MOST_TEXELS_A_PIXEL 1.5 /* Before a smaller level is used. */
#define GRID_FROM 6.0           /* Pixels a texel. */
#define GRID_FULL 24.0
#define GRID_WEIGHT 56

enum { WHOLE = 256, ROWS_PER_TASK = 64, CHEQUER_SHIFT = 3 };

/* A pixel blends two neighbours in the list of texels that are in view. */
typedef struct {
    int first;
    uint16_t weight; /* Of the second, out of WHOLE. */
    bool starts_texel;
} Tap;

typedef struct {
    int from, count; /* Pixels. */
    Tap *taps;
    int *texels;
    int texel_count;
} Axis;

typedef struct {
    double origin, length; /* Of the cell, in pixels. */
    int side;              /* Its texels. */
    bool tiles;
} Ruler;

typedef struct {
    GessoTextureFrame frame;
    const GessoTextureShading *shading;
    const GessoImage *level;
    Axis columns, rows;
    uint32_t behind[2];
    uint32_t grid_weight;
} Job;

static void clear_axis(Axis *axis)
{
    g_free(axis->taps);
    g_free(axis->texels);
}

static void list_texel(Axis *axis, Ruler ruler, int64_t texel)
{
    const int64_t wrapped = (texel % ruler.side + ruler.side) % ruler.side;
    axis->texels[axis->texel_count++] = (int)(ruler.tiles ? wrapped : CLAMP(texel, 0, ruler.side - 1));
}

/* A pixel shows the mean of what it covers, so large texels have sharp edges and small ones blend. */
static Axis make_axis(Ruler ruler, int from, int to)
{
    if (!ruler.tiles) {
        to = (int)CLAMP(round(ruler.origin + ruler.length), from, to);
        from = (int)CLAMP(round(ruler.origin), from, to);
    }
    Axis axis = {from, to - from, g_new(Tap, to - from), g_new(int, 2 * (to - from)), 0};
    const double step = ruler.side / ruler.length;
    const double cover = fmin(step, 1);
    int64_t last = G_MININT64;
    for (int i = 0; i < axis.count; i++) {
        const double middle = (from + i + 0.5 - ruler.origin) * step;
        const int64_t texel = (int64_t)floor(middle - cover / 2 + 1e-7);
        const double share = (middle + cover / 2 - (double)(texel + 1)) / cover;
        if (last < texel)
            list_texel(&axis, ruler, texel);
        if (last <= texel)
            list_texel(&axis, ruler, texel + 1);
        last = texel + 1;
        axis.taps[i] = (Tap){axis.texel_count - 2, (uint16_t)lround(CLAMP(share, 0, 1) * WHOLE),
                             floor(middle) != floor(middle - step)};
    }
    return axis;
}

static inline uint32_t mix(uint32_t first, uint32_t second, uint32_t weight)
{
    const uint32_t lanes = 0x00ff00ffU;
    const uint32_t low = (first & lanes) * (WHOLE - weight) + (second & lanes) * weight;
    const uint32_t high = (first >> 8 & lanes) * (WHOLE - weight) + (second >> 8 & lanes) * weight;
    return (low >> 8 & lanes) | (high & ~lanes);
}

static void mix_rows(const uint8_t *upper, const uint8_t *lower, uint16_t weight, size_t size, uint8_t *restrict out)
{
    for (size_t i = 0; i < size; i++)
        out[i] = (uint8_t)((uint16_t)(upper[i] * (uint16_t)(WHOLE - weight) + lower[i] * weight) >> 8);
}

static void stretch_row(const Job *job, const uint32_t *texels, int y, uint32_t *restrict out)
{
    for (int i = 0; i < job->columns.count; i++) {
        const Tap tap = job->columns.taps[i];
        uint32_t colour = mix(texels[tap.first], texels[tap.first + 1], tap.weight);
        const uint32_t clear = G_MAXUINT8 - (colour >> 24);
        if (clear) {
            const uint32_t grey = job->behind[((job->columns.from + i) ^ y) >> CHEQUER_SHIFT & 1];
            colour = (colour + 0x010101U * (grey * clear / G_MAXUINT8)) | 0xff000000U;
        }
        out[i] = colour;
    }
}

/* Dark lines on light texels, and light on dark. */
static void rule_row(const Job *job, bool is_line, uint32_t *out)
{
    for (int i = 0; i < job->columns.count; i++)
        if (is_line || job->columns.taps[i].starts_texel)
            out[i] = mix(out[i], out[i] & 0xc0c0c0U ? 0xff000000U : 0xffffffffU, job->grid_weight);
}

static void paint_rows(size_t first, size_t end, void *data)
{
    const Job *job = data;
    const size_t count = (size_t)job->columns.texel_count;
    g_autofree uint32_t *room = g_new(uint32_t, 3 * count);
    int held[2] = {-1, -1}; /* Even rows of the list go in the first part of the room, and odd ones in the second. */
    for (size_t i = first; i < end; i++) {
        const Tap tap = job->rows.taps[i];
        for (int row = tap.first; row <= tap.first + 1; row++) {
            if (held[row % 2] != row)
                gesso_texture_shade(job->shading, job->level, job->rows.texels[row], job->columns.texels, (int)count,
                                    room + row % 2 * count);
            held[row % 2] = row;
        }
        mix_rows((uint8_t *)(room + tap.first % 2 * count), (uint8_t *)(room + (tap.first + 1) % 2 * count), tap.weight,
                 sizeof *room * count, (uint8_t *)(room + 2 * count));
        const int y = job->rows.from + (int)i;
        uint32_t *out = job->frame.pixels + (size_t)y * job->frame.width + job->columns.from;
        stretch_row(job, room + 2 * count, y, out);
        if (job->grid_weight)
            rule_row(job, tap.starts_texel, out);
    }
}

static int choose_level(const GessoTextureSpread *spread, GessoTexturePlacement placement)
{
    const double texels = fmax(spread->width / placement.width, spread->height / placement.height);
    return (int)CLAMP(ceil(log2(texels / MOST_TEXELS_A_PIXEL)), 0, spread->level_count - 1);
}

static uint32_t weigh_grid(const GessoTextureSpread *spread, GessoTexturePlacement placement)
{
    const double pixels = fmin(placement.width / spread->width, placement.height / spread->height);
    return (uint32_t)(GRID_WEIGHT * CLAMP((pixels - GRID_FROM) / (GRID_FULL - GRID_FROM), 0, 1));
}

void gesso_texture_paint(GessoTextureFrame frame, GessoTexturePane pane, GessoTexturePlacement placement,
                         const GessoTextureLook *look)
{
    static const uint32_t greys[][2] = {
        [GESSO_BEHIND_CHECKERBOARD] = {0x8c, 0x66}, [GESSO_BEHIND_BLACK] = {0, 0}, [GESSO_BEHIND_WHITE] = {0xff, 0xff}};
    for (size_t y = 0; y < (size_t)frame.height; y++)
        for (int x = pane.from; x < pane.to; x++)
            frame.pixels[y * frame.width + x] = GESSO_SURROUND_COLOUR;
    const bool tiles = look->tiles && pane.spread->cell_count == 1;
    for (int i = 0; i < pane.spread->cell_count; i++) {
        const GessoTextureCell *cell = &pane.spread->cells[i];
        const GessoImage *level = cell->levels[choose_level(pane.spread, placement)];
        const Ruler across = {placement.left + cell->column * placement.width, placement.width, level->width, tiles};
        const Ruler down = {placement.top + cell->row * placement.height, placement.height, level->height, tiles};
        Job job = {
            .frame = frame,
            .shading = pane.shading,
            .level = level,
            .columns = make_axis(across, pane.from, pane.to),
            .rows = make_axis(down, 0, frame.height),
            .behind = {greys[look->behind][0], greys[look->behind][1]},
            .grid_weight = look->shows_grid ? weigh_grid(pane.spread, placement) : 0,
        };
        if (job.columns.count > 0)
            gesso_run_in_parallel((size_t)job.rows.count, ROWS_PER_TASK, paint_rows, &job);
        clear_axis(&job.columns);
        clear_axis(&job.rows);
    }
}
