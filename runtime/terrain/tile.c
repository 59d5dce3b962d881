#include "resources/core/hash.h"
#include "runtime/terrain/page-cache.h"
#include "runtime/terrain/tile-private.h"

#define SKETCH_SIDE ((size_t)GESSO_TILE_SIDE >> GESSO_SKETCH_LEVEL)

struct GessoTileShelf {
    GessoTileFetcher fetch;
    void *data;
    GDestroyNotify free_data;
};

struct GessoTile {
    uint64_t key;
    GessoTileContent *content; /* Of one that is not stored. */
    GessoChecksum name;
    GessoTileShelf *shelf;
    int is_lost; /* Atomic. */
};

GessoTileContent *gesso_tile_content_new(void)
{
    return g_atomic_rc_box_new0(GessoTileContent);
}

GessoTileContent *gesso_tile_content_ref(GessoTileContent *content)
{
    return g_atomic_rc_box_acquire(content);
}

static void clear_content(gpointer data)
{
    GessoTileContent *content = data;
    g_bytes_unref(content->lifts);
    for (size_t i = 0; i < content->paint_count; i++)
        g_bytes_unref(content->paints[i].weights);
}

void gesso_tile_content_unref(GessoTileContent *content)
{
    g_atomic_rc_box_release_full(content, clear_content);
}

GessoTileShelf *gesso_tile_shelf_new(GessoTileFetcher fetch, void *data, GDestroyNotify free_data)
{
    GessoTileShelf *shelf = g_atomic_rc_box_new(GessoTileShelf);
    *shelf = (GessoTileShelf){fetch, data, free_data};
    return shelf;
}

static void clear_shelf(gpointer data)
{
    const GessoTileShelf *shelf = data;
    if (shelf->free_data)
        shelf->free_data(shelf->data);
}

void gesso_tile_shelf_unref(GessoTileShelf *shelf)
{
    g_atomic_rc_box_release_full(shelf, clear_shelf);
}

GessoTile *gesso_tile_new(GessoTileContent *content)
{
    static gsize made;
    GessoTile *tile = g_atomic_rc_box_new0(GessoTile);
    tile->key = gesso_hash_text((uint64_t)g_atomic_pointer_add(&made, 1), "held tile");
    tile->content = gesso_tile_content_ref(content);
    return tile;
}

GessoTile *gesso_tile_new_stored(GessoChecksum name, GessoTileShelf *shelf)
{
    GessoTile *tile = g_atomic_rc_box_new0(GessoTile);
    tile->key = gesso_hash_number(name.low, name.high);
    tile->name = name;
    tile->shelf = shelf ? g_atomic_rc_box_acquire(shelf) : NULL;
    tile->is_lost = !shelf;
    return tile;
}

GessoTile *gesso_tile_ref(GessoTile *tile)
{
    return g_atomic_rc_box_acquire(tile);
}

static void clear_tile(gpointer data)
{
    GessoTile *tile = data;
    g_clear_pointer(&tile->content, gesso_tile_content_unref);
    g_clear_pointer(&tile->shelf, gesso_tile_shelf_unref);
}

void gesso_tile_unref(GessoTile *tile)
{
    g_atomic_rc_box_release_full(tile, clear_tile);
}

bool gesso_tile_get_name(const GessoTile *tile, GessoChecksum *name)
{
    *name = tile->name;
    return !tile->content;
}

/* What was made while it was lost must not be taken for it once it is found. */
uint64_t gesso_tile_get_key(const GessoTile *tile)
{
    return g_atomic_int_get(&tile->is_lost) ? ~tile->key : tile->key;
}

static GessoTileContent *find_cached(uint64_t key)
{
    g_autoptr(GBytes) page = gesso_page_cache_find(key);
    return page ? gesso_tile_content_ref((GessoTileContent *)g_bytes_get_data(page, NULL)) : NULL;
}

static void add_to_cache(uint64_t key, GessoTileContent *content)
{
    size_t cost = sizeof *content + (content->lifts ? g_bytes_get_size(content->lifts) : 0);
    for (size_t i = 0; i < content->paint_count; i++)
        cost += g_bytes_get_size(content->paints[i].weights);
    g_autoptr(GBytes) page = g_bytes_new_with_free_func(
        content, sizeof *content, (GDestroyNotify)gesso_tile_content_unref, gesso_tile_content_ref(content));
    gesso_page_cache_add(key, page, cost);
}

GessoTileContent *gesso_tile_load(const GessoTile *tile)
{
    if (tile->content)
        return gesso_tile_content_ref(tile->content);
    if (g_atomic_int_get(&tile->is_lost))
        return NULL;
    GessoTileContent *content = find_cached(tile->key);
    if (content)
        return content;
    content = tile->shelf->fetch(tile->name, tile->shelf->data);
    if (content)
        add_to_cache(tile->key, content);
    else
        g_atomic_int_set(&((GessoTile *)tile)->is_lost, true);
    return content;
}

bool gesso_tile_is_lost(const GessoTile *tile)
{
    return g_atomic_int_get(&tile->is_lost);
}

void gesso_tile_try_again(GessoTile *tile)
{
    g_autoptr(GessoTileContent) content = gesso_tile_load(tile);
    if (content)
        tile->key = gesso_hash_text(tile->key, "found again");
}

static GBytes *thin_out(GBytes *plane, size_t sample_size)
{
    const uint8_t *from = g_bytes_get_data(plane, NULL);
    uint8_t *to = g_malloc(SKETCH_SIDE * SKETCH_SIDE * sample_size);
    for (size_t z = 0; z < SKETCH_SIDE; z++)
        for (size_t x = 0; x < SKETCH_SIDE; x++)
            memcpy(to + (z * SKETCH_SIDE + x) * sample_size,
                   from + ((z * GESSO_TILE_SIDE + x) << GESSO_SKETCH_LEVEL) * sample_size, sample_size);
    return g_bytes_new_take(to, SKETCH_SIDE * SKETCH_SIDE * sample_size);
}

GessoTileContent *gesso_tile_load_sketch(const GessoTile *tile)
{
    const uint64_t key = gesso_hash_text(gesso_tile_get_key(tile), "sketch");
    GessoTileContent *sketch = find_cached(key);
    g_autoptr(GessoTileContent) content = sketch ? NULL : gesso_tile_load(tile);
    if (!content)
        return sketch;
    sketch = gesso_tile_content_new();
    sketch->lifts = content->lifts ? thin_out(content->lifts, sizeof(int32_t)) : NULL;
    sketch->paint_count = content->paint_count;
    for (size_t i = 0; i < content->paint_count; i++)
        sketch->paints[i] = (GessoTilePaint){content->paints[i].key, thin_out(content->paints[i].weights, 1)};
    add_to_cache(key, sketch);
    return sketch;
}
