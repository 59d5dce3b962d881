#include "runtime/terrain/relief.h"

#include "resources/core/hash.h"
#include "runtime/terrain/page-cache.h"
#include "runtime/terrain/pieces.h"

#define PAGE GESSO_RELIEF_PAGE
#define PAGE_BYTES (sizeof(uint16_t) * PAGE * PAGE)

struct GessoRelief {
    GessoReliefSource source;
};

GessoRelief *gesso_relief_new(GessoReliefSource source)
{
    GessoRelief *relief = g_atomic_rc_box_new(GessoRelief);
    relief->source = source;
    return relief;
}

GessoRelief *gesso_relief_ref(GessoRelief *relief)
{
    return g_atomic_rc_box_acquire(relief);
}

static void clear_relief(gpointer data)
{
    const GessoRelief *relief = data;
    if (relief->source.free_data)
        relief->source.free_data(relief->source.data);
}

void gesso_relief_unref(GessoRelief *relief)
{
    g_atomic_rc_box_release_full(relief, clear_relief);
}

uint64_t gesso_relief_get_key(const GessoRelief *relief)
{
    return relief->source.key;
}

GessoSampleArea gesso_relief_get_area(const GessoRelief *relief)
{
    return (GessoSampleArea){0, 0, relief->source.width, relief->source.depth};
}

bool gesso_relief_is_ready(const GessoRelief *relief)
{
    return !relief->source.is_ready || relief->source.is_ready(relief->source.data);
}

static GBytes *get_page(const GessoRelief *relief, int level, int column, int row)
{
    const uint64_t place = (uint64_t)level << 48 | (uint64_t)column << 24 | (uint64_t)row;
    const uint64_t key = gesso_hash_number(relief->source.key, place);
    GBytes *page = gesso_page_cache_find(key);
    if (page)
        return page;
    uint16_t *samples = g_malloc0(PAGE_BYTES);
    const bool is_made = relief->source.make_page(level, column, row, samples, relief->source.data);
    if (!is_made)
        memset(samples, 0, PAGE_BYTES);
    page = g_bytes_new_take(samples, PAGE_BYTES);
    if (is_made)
        gesso_page_cache_add(key, page, PAGE_BYTES);
    return page;
}

typedef struct {
    const GessoRelief *relief;
    int level;
    uint16_t *samples;
} Reading;

static void read_piece(const GessoPiece *piece, void *data)
{
    const Reading *reading = data;
    g_autoptr(GBytes) page = get_page(reading->relief, reading->level, piece->column, piece->row);
    const uint16_t *stored = g_bytes_get_data(page, NULL);
    for (int z = 0; z < piece->depth; z++) {
        const uint16_t *from = stored + (size_t)piece->zs[z] * PAGE;
        uint16_t *to = reading->samples + piece->first + (size_t)z * piece->stride;
        for (int x = 0; x < piece->width; x++)
            to[x] = from[piece->xs[x]];
    }
}

/* The first sample of that level that lies on the far edge. */
static int find_last(int count, int level)
{
    return (count - 1 + (1 << level) - 1) >> level;
}

void gesso_relief_read(const GessoRelief *relief, int level, GessoSampleArea area, uint16_t *samples)
{
    const GessoSquares pages = {.last_x = find_last(relief->source.width, level),
                                .last_z = find_last(relief->source.depth, level),
                                .side = PAGE};
    gesso_squares_split(pages, area, read_piece, &(Reading){relief, level, samples});
}
