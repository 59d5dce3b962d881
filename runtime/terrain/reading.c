/* A terrain's samples: those of its relief, with its tiles laid over them. */
#include "runtime/terrain/terrain-private.h"
#include "runtime/terrain/tile-private.h"

#include <string.h>

typedef struct {
    const GessoTerrain *terrain;
    int level;
    uint16_t *heights;
    const uint32_t *keys;
    size_t key_count;
    uint8_t *weights;
    bool has_paint;
} Reading;

/* `shift` becomes the level of the samples that it holds. Those on a far edge may be of no coarser one. */
static GessoTileContent *load(const Reading *reading, const GessoPiece *piece, int *shift)
{
    const GessoTile *tile = gesso_terrain_get_tile(reading->terrain, piece->column, piece->row);
    const int last = piece->xs[piece->width - 1] | piece->zs[piece->depth - 1];
    const bool is_coarse = reading->level >= GESSO_SKETCH_LEVEL && last % (1 << GESSO_SKETCH_LEVEL) == 0;
    *shift = is_coarse ? GESSO_SKETCH_LEVEL : 0;
    if (!tile)
        return NULL;
    return is_coarse ? gesso_tile_load_sketch(tile) : gesso_tile_load(tile);
}

static size_t find_line(const GessoPiece *piece, int z, int shift)
{
    return (size_t)(piece->zs[z] >> shift) * (size_t)(GESSO_TILE_SIDE >> shift);
}

static void add_lifts(const GessoPiece *piece, void *data)
{
    const Reading *reading = data;
    int shift = 0;
    g_autoptr(GessoTileContent) content = load(reading, piece, &shift);
    const int32_t *lifts = content && content->lifts ? g_bytes_get_data(content->lifts, NULL) : NULL;
    for (int z = 0; lifts && z < piece->depth; z++) {
        const int32_t *from = lifts + find_line(piece, z, shift);
        uint16_t *to = reading->heights + piece->first + (size_t)z * piece->stride;
        for (int x = 0; x < piece->width; x++)
            to[x] = (uint16_t)CLAMP(to[x] + from[piece->xs[x] >> shift], 0, UINT16_MAX);
    }
}

void gesso_terrain_read_heights(const GessoTerrain *terrain, int level, GessoSampleArea area, uint16_t *heights)
{
    gesso_relief_read(terrain->relief, level, area, heights);
    gesso_squares_split(gesso_terrain_get_squares(terrain, level), area, add_lifts,
                        &(Reading){terrain, level, .heights = heights});
}

static void copy_paint(Reading *reading, const GessoPiece *piece, int shift, GBytes *paint, size_t place)
{
    const uint8_t *weights = g_bytes_get_data(paint, NULL);
    uint8_t any = 0;
    for (int z = 0; z < piece->depth; z++) {
        const uint8_t *from = weights + find_line(piece, z, shift);
        uint8_t *to = reading->weights + (piece->first + (size_t)z * piece->stride) * reading->key_count + place;
        for (int x = 0; x < piece->width; x++, to += reading->key_count) {
            *to = from[piece->xs[x] >> shift];
            any |= *to;
        }
    }
    reading->has_paint |= any != 0;
}

/* Of layers that have the same key, the first has the paint. */
static void copy_paints(const GessoPiece *piece, void *data)
{
    Reading *reading = data;
    int shift = 0;
    g_autoptr(GessoTileContent) content = load(reading, piece, &shift);
    for (size_t i = 0; content && i < content->paint_count; i++) {
        size_t place = 0;
        while (place < reading->key_count && reading->keys[place] != content->paints[i].key)
            place++;
        if (place < reading->key_count)
            copy_paint(reading, piece, shift, content->paints[i].weights, place);
    }
}

bool gesso_terrain_read_paint(const GessoTerrain *terrain, int level, GessoSampleArea area, const uint32_t *keys,
                              size_t count, uint8_t *weights)
{
    if (count == 0 || gesso_sample_area_is_empty(area))
        return false;
    memset(weights, 0, gesso_sample_area_count(area) * count);
    Reading reading = {terrain, level, .keys = keys, .key_count = count, .weights = weights};
    gesso_squares_split(gesso_terrain_get_squares(terrain, level), area, copy_paints, &reading);
    return reading.has_paint;
}
