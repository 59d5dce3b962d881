#include "runtime/render/land/page.h"

#include "resources/core/hash.h"
#include "runtime/render/shadows/casters.h"

#define SIDE GESSO_PAGE_SIDE
#define RIM 3 /* Texels, from one to those that tell how hollow it is. */
#define READ_SIDE (SIDE + 2 * RIM)
#define BLOCK (GESSO_PAGE_CELLS / GESSO_PAGE_BLOCKS)
#define LEVEL_GROUND 32768

uint64_t gesso_land_name_page(const GessoLand *land, GessoPagePlace place)
{
    return gesso_hash_number(land->source,
                             (uint64_t)place.level << 48 | (uint64_t)place.column << 24 | (uint64_t)place.row);
}

uint64_t gesso_land_key_page(const GessoLand *land, GessoPagePlace place)
{
    const int step = 1 << place.level;
    const GessoSampleArea area = {(place.column * GESSO_PAGE_CELLS - RIM) * step,
                                  (place.row * GESSO_PAGE_CELLS - RIM) * step, (READ_SIDE - 1) * step + 1,
                                  (READ_SIDE - 1) * step + 1};
    return gesso_hash_words(gesso_terrain_get_key(land->terrain, area), land->paints, sizeof land->paints);
}

int gesso_land_count_paint_parts(const GessoLand *land)
{
    int layers = GESSO_TERRAIN_MOST_LAYERS;
    while (layers > 0 && land->paints[layers - 1] == 0)
        layers--;
    return layers > 8 ? GESSO_MOST_PAINT_PARTS : (layers + 3) / 4;
}

/* The two samples that give a texel's slope along one axis. At the map's edges they are nearer together. */
typedef struct {
    int before, after; /* Among those that were read. */
    float scale;
} Span;

static void find_spans(int level, int first, int count, Span spans[SIDE])
{
    for (int i = 0; i < SIDE; i++) {
        const int length =
            gesso_sample_locate(first + i + 1, level, count) - gesso_sample_locate(first + i - 1, level, count);
        spans[i] = length == 0 && i > 0 ? spans[i - 1]
                                        : (Span){i + RIM - 1, i + RIM + 1, (float)(1 << level) / (float)MAX(length, 1)};
    }
}

static uint16_t encode_slope(int rise, float scale)
{
    const float stored = (float)rise * scale + (LEVEL_GROUND + 0.5f);
    return (uint16_t)CLAMP(stored, 0, UINT16_MAX);
}

static void measure_blocks(GessoLandPage *page)
{
    for (int block = 0; block < GESSO_PAGE_BLOCKS * GESSO_PAGE_BLOCKS; block++) {
        const int column = block % GESSO_PAGE_BLOCKS;
        const int row = block / GESSO_PAGE_BLOCKS;
        GessoHeightRange range = {UINT16_MAX, 0};
        for (int z = row * BLOCK; z <= (row + 1) * BLOCK; z++) {
            for (int x = column * BLOCK; x <= (column + 1) * BLOCK; x++) {
                range.least = MIN(range.least, page->shape[z * SIDE + x][0]);
                range.most = MAX(range.most, page->shape[z * SIDE + x][0]);
            }
        }
        page->ranges[row][column] = range;
    }
}

static void read_shape(GessoLandPage *page, const GessoTerrain *terrain, int level, GessoSampleArea area)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    uint16_t heights[READ_SIDE][READ_SIDE];
    gesso_terrain_read_heights(terrain, level, (GessoSampleArea){area.x - RIM, area.z - RIM, READ_SIDE, READ_SIDE},
                               &heights[0][0]);
    Span across[SIDE];
    Span along[SIDE];
    find_spans(level, area.x, grid->width, across);
    find_spans(level, area.z, grid->depth, along);
    for (int z = 0; z < SIDE; z++) {
        const uint16_t *line = heights[z + RIM];
        const uint16_t *before = heights[along[z].before] + RIM;
        const uint16_t *after = heights[along[z].after] + RIM;
        for (int x = 0; x < SIDE; x++) {
            uint16_t *texel = page->shape[z * SIDE + x];
            const int around = line[x] + line[x + 2 * RIM] + heights[z][x + RIM] + heights[z + 2 * RIM][x + RIM];
            texel[0] = line[x + RIM];
            texel[1] = encode_slope(line[across[x].after] - line[across[x].before], across[x].scale);
            texel[2] = encode_slope(after[x] - before[x], along[z].scale);
            texel[3] = encode_slope(around - 4 * texel[0], 1.0f / RIM);
        }
    }
    page->shape_hash = gesso_hash_words(1, page->shape, sizeof page->shape);
    measure_blocks(page);
}

static void read_paint(GessoLandPage *page, const GessoLand *land, int level, GessoSampleArea area)
{
    const size_t parts = (size_t)gesso_land_count_paint_parts(land);
    const size_t size = parts * sizeof *page->paint;
    g_autofree uint8_t *weights = g_malloc0(size + sizeof(uint64_t));
    if (!gesso_terrain_read_paint(land->terrain, level, area, land->paints, 4 * parts, weights))
        return;
    page->paint_parts = (int)parts;
    page->paint = g_malloc(size);
    for (size_t part = 0; part < parts; part++)
        for (size_t i = 0; i < (size_t)GESSO_PAGE_TEXELS; i++)
            memcpy(page->paint[part][i], &weights[4 * (i * parts + part)], 4);
    page->paint_hash = gesso_hash_words(parts, weights, size + sizeof(uint64_t)) | 1;
}

GessoLandPage *gesso_land_page_new(const GessoLand *land, GessoPagePlace place)
{
    GessoLandPage *page = g_new0(GessoLandPage, 1);
    const GessoSampleArea area = {place.column * GESSO_PAGE_CELLS, place.row * GESSO_PAGE_CELLS, SIDE, SIDE};
    page->name = gesso_land_name_page(land, place);
    page->key = gesso_land_key_page(land, place);
    read_shape(page, land->terrain, place.level, area);
    read_paint(page, land, place.level, area);
    return page;
}

void gesso_land_page_free(GessoLandPage *page)
{
    g_free(page->paint);
    g_free(page);
}
