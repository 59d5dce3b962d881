/* From new heights or paint in an area to the tiles that hold them. */
#include "runtime/terrain/terrain-private.h"

#include <stdlib.h>
#include <string.h>

typedef struct Writing Writing;
struct Writing {
    const GessoTerrain *terrain;
    GessoSampleArea given; /* What `heights` or `weights` cover. */
    const uint16_t *heights;
    const uint32_t *keys;
    size_t key_count;
    const uint8_t *weights;
    void (*write)(const Writing *writing, GessoSampleArea part, GessoTileContent *content);
    GArray *tiles; /* GessoPlacedTile */
};

static size_t find_in_tile(int x, int z)
{
    return (size_t)(z % GESSO_TILE_SIDE) * GESSO_TILE_SIDE + (size_t)(x % GESSO_TILE_SIDE);
}

static void *copy_plane(GBytes *plane, size_t size)
{
    return plane ? g_memdup2(g_bytes_get_data(plane, NULL), size) : g_malloc0(size);
}

/* Takes `samples`. A plane that comes out the same keeps its bytes, and one of zeros has none. */
static void replace_plane(GBytes **plane, uint8_t *samples, size_t size)
{
    if (*plane && memcmp(samples, g_bytes_get_data(*plane, NULL), size) == 0) {
        g_free(samples);
        return;
    }
    g_clear_pointer(plane, g_bytes_unref);
    if (samples[0] == 0 && memcmp(samples, samples + 1, size - 1) == 0)
        g_free(samples);
    else
        *plane = g_bytes_new_take(samples, size);
}

/* A lift that already gives the height stays, even if it reaches past the top or the bottom. */
static void write_lifts(const Writing *writing, GessoSampleArea part, GessoTileContent *content)
{
    const size_t size = sizeof(int32_t) * GESSO_TILE_SAMPLES;
    g_autofree uint16_t *beneath = g_new(uint16_t, gesso_sample_area_count(part));
    gesso_relief_read(writing->terrain->relief, 0, part, beneath);
    int32_t *lifts = copy_plane(content->lifts, size);
    for (int z = part.z; z < part.z + part.depth; z++) {
        const uint16_t *wanted = writing->heights + gesso_sample_area_index(writing->given, part.x, z);
        const uint16_t *relief = beneath + gesso_sample_area_index(part, part.x, z);
        int32_t *line = lifts + find_in_tile(part.x, z);
        for (int x = 0; x < part.width; x++)
            if (CLAMP(relief[x] + line[x], 0, UINT16_MAX) != wanted[x])
                line[x] = wanted[x] - relief[x];
    }
    replace_plane(&content->lifts, (uint8_t *)lifts, size);
}

/* `place` is among the given keys, or -1 to take the paint off. */
static void write_paint(const Writing *writing, GessoSampleArea part, int place, GBytes **plane)
{
    uint8_t *weights = copy_plane(*plane, GESSO_TILE_SAMPLES);
    for (int z = part.z; z < part.z + part.depth; z++) {
        const size_t first = gesso_sample_area_index(writing->given, part.x, z);
        uint8_t *line = weights + find_in_tile(part.x, z);
        for (size_t x = 0; x < (size_t)part.width; x++)
            line[x] = place < 0 ? 0 : writing->weights[(first + x) * writing->key_count + (size_t)place];
    }
    replace_plane(plane, weights, GESSO_TILE_SAMPLES);
}

static int find_key(const Writing *writing, uint32_t key)
{
    for (size_t i = 0; i < writing->key_count; i++)
        if (writing->keys[i] == key)
            return (int)i;
    return -1;
}

static bool has_paint(const GessoTileContent *content, uint32_t key)
{
    for (size_t i = 0; i < content->paint_count; i++)
        if (content->paints[i].key == key)
            return true;
    return false;
}

static int compare_paints(const void *a, const void *b)
{
    const uint32_t first = ((const GessoTilePaint *)a)->key;
    const uint32_t second = ((const GessoTilePaint *)b)->key;
    return (first > second) - (first < second);
}

/* In a full tile, the paint of a layer that has been removed gives way. */
static void add_empty_paint(const Writing *writing, GessoTileContent *content, uint32_t key)
{
    size_t place = content->paint_count;
    if (place < GESSO_TILE_MOST_PAINTS) {
        content->paint_count++;
    } else {
        for (place = 0; find_key(writing, content->paints[place].key) >= 0;)
            place++;
        g_bytes_unref(content->paints[place].weights);
    }
    content->paints[place] = (GessoTilePaint){key, NULL};
}

static void write_paints(const Writing *writing, GessoSampleArea part, GessoTileContent *content)
{
    for (size_t i = 0; i < writing->key_count; i++)
        if (writing->keys[i] != 0 && !has_paint(content, writing->keys[i]))
            add_empty_paint(writing, content, writing->keys[i]);
    size_t kept = 0;
    for (size_t i = 0; i < content->paint_count; i++) {
        GessoTilePaint paint = content->paints[i];
        write_paint(writing, part, find_key(writing, paint.key), &paint.weights);
        if (paint.weights)
            content->paints[kept++] = paint;
    }
    content->paint_count = kept;
    qsort(content->paints, kept, sizeof *content->paints, compare_paints);
}

static GessoTileContent *copy_content(const GessoTileContent *content)
{
    GessoTileContent *copy = gesso_tile_content_new();
    *copy = *content;
    if (copy->lifts)
        g_bytes_ref(copy->lifts);
    for (size_t i = 0; i < copy->paint_count; i++)
        g_bytes_ref(copy->paints[i].weights);
    return copy;
}

static bool has_same_planes(const GessoTileContent *a, const GessoTileContent *b)
{
    bool is_same = a->lifts == b->lifts && a->paint_count == b->paint_count;
    for (size_t i = 0; is_same && i < a->paint_count; i++)
        is_same = a->paints[i].weights == b->paints[i].weights;
    return is_same;
}

static void write_piece(const GessoPiece *piece, void *data)
{
    const Writing *writing = data;
    const GessoTile *tile = gesso_terrain_get_tile(writing->terrain, piece->column, piece->row);
    g_autoptr(GessoTileContent) before = tile ? gesso_tile_load(tile) : gesso_tile_content_new();
    if (!before)
        return;
    const GessoSampleArea part = {piece->column * GESSO_TILE_SIDE + piece->xs[0],
                                  piece->row * GESSO_TILE_SIDE + piece->zs[0], piece->width, piece->depth};
    g_autoptr(GessoTileContent) after = copy_content(before);
    writing->write(writing, part, after);
    if (has_same_planes(before, after))
        return;
    const bool is_empty = !after->lifts && after->paint_count == 0;
    const GessoPlacedTile placed = {piece->column, piece->row, is_empty ? NULL : gesso_tile_new(after)};
    g_array_append_val(writing->tiles, placed);
}

static void clear_placed(gpointer data)
{
    g_clear_pointer(&((GessoPlacedTile *)data)->tile, gesso_tile_unref);
}

static GessoTerrain *write_area(Writing writing)
{
    const GessoTerrain *terrain = writing.terrain;
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(GessoPlacedTile));
    g_array_set_clear_func(tiles, clear_placed);
    writing.tiles = tiles;
    const GessoSampleArea within = gesso_sample_area_intersect(writing.given, gesso_relief_get_area(terrain->relief));
    gesso_squares_split(gesso_terrain_get_squares(terrain, 0), within, write_piece, &writing);
    return gesso_terrain_with_tiles(terrain, (const GessoPlacedTile *)(void *)tiles->data, tiles->len);
}

GessoTerrain *gesso_terrain_with_heights(const GessoTerrain *terrain, GessoSampleArea area, const uint16_t *heights)
{
    return write_area((Writing){terrain, area, .heights = heights, .write = write_lifts});
}

GessoTerrain *gesso_terrain_with_paint(const GessoTerrain *terrain, GessoSampleArea area, const uint32_t *keys,
                                       size_t count, const uint8_t *weights)
{
    g_return_val_if_fail(count <= GESSO_TERRAIN_MOST_LAYERS, NULL);
    return write_area(
        (Writing){terrain, area, .keys = keys, .key_count = count, .weights = weights, .write = write_paints});
}
