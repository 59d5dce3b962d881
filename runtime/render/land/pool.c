#include "runtime/render/land/pool.h"

#include "runtime/gpu/sheets.h"
#include "runtime/terrain/page-cache.h"

#include <math.h>

#define SHAPE_BYTES ((size_t)8 * GESSO_PAGE_TEXELS)
#define PAINT_BYTES ((size_t)4 * GESSO_PAGE_TEXELS)
#define MOST_SLOT_BYTES (SHAPE_BYTES + GESSO_MOST_PAINT_PARTS * PAINT_BYTES)
#define MOST_SLOTS (63 * 63) /* Their paint is then within 8,192 texels a side. */
#define FEWEST_SLOTS 9
#define CLEAR_PAINT 2 /* In place of a hash, which is odd. */

static int count_pages(const GessoTerrainGrid *grid)
{
    int count = 0;
    for (int side = GESSO_PAGE_CELLS;; side *= 2) {
        const int pages = ((grid->width - 2) / side + 1) * ((grid->depth - 2) / side + 1);
        count += pages;
        if (pages == 1)
            return count;
    }
}

int gesso_land_count_slots(const GessoLand *land)
{
    return (int)MIN(land->memory / 2 / MOST_SLOT_BYTES, MOST_SLOTS);
}

void gesso_page_pool_release(GessoPagePool *pool)
{
    gesso_target_release(&pool->shapes);
    gesso_target_release(&pool->paints);
    g_clear_pointer(&pool->by_name, g_hash_table_unref);
    g_free(pool->slots);
    *pool = (GessoPagePool){.uploads = pool->uploads};
}

size_t gesso_page_pool_measure(const GessoPagePool *pool)
{
    return (size_t)pool->slot_count * (SHAPE_BYTES + (size_t)pool->paint_parts * PAINT_BYTES);
}

/* Rounded up to a rectangle. */
static int round_slots(int count, int *columns)
{
    count = CLAMP(count, FEWEST_SLOTS, MOST_SLOTS);
    *columns = (int)ceil(sqrt(count));
    return (count + *columns - 1) / *columns * *columns;
}

static bool make_slots(GessoPagePool *pool, int wanted, GessoDiagnostics *problems)
{
    int columns = 0;
    const int count = round_slots(wanted, &columns);
    gesso_page_pool_release(pool);
    if (!gesso_sheet_texture_make(&pool->shapes, columns * GESSO_PAGE_SIDE, count / columns * GESSO_PAGE_SIDE,
                                  GESSO_SHEET_RGBA16, problems))
        return false;
    pool->slot_count = count;
    pool->slots = g_new0(GessoPageSlot, count);
    pool->by_name = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int i = 0; i < count; i++)
        pool->slots[i] = (GessoPageSlot){.x = i % columns * GESSO_PAGE_SIDE, .y = i / columns * GESSO_PAGE_SIDE};
    return true;
}

/* The pages stay, as if they had been edited, so that no coarser ground shows. */
static bool make_paints(GessoPagePool *pool, int parts, GessoDiagnostics *problems)
{
    for (GessoPageSlot *slot = pool->slots; slot < pool->slots + pool->slot_count; slot++)
        slot->key = slot->version = slot->paint_hash = 0;
    const bool is_made =
        gesso_sheet_texture_make(&pool->paints, pool->shapes.width * (parts > 1 ? 2 : 1),
                                 pool->shapes.height * (parts > 2 ? 2 : 1), GESSO_SHEET_RGBA8, problems);
    pool->paint_parts = is_made ? parts : 0;
    return is_made;
}

bool gesso_page_pool_prepare(GessoPagePool *pool, const GessoLands *lands, GessoDiagnostics *problems)
{
    int wanted = 0;
    int allowed = 0;
    int parts = 0;
    size_t memory = 0;
    for (const GessoLand *land = lands->each; land < lands->each + lands->count; land++) {
        wanted += MIN(count_pages(gesso_terrain_get_grid(land->terrain)), gesso_land_count_slots(land));
        allowed += gesso_land_count_slots(land);
        parts = MAX(parts, gesso_land_count_paint_parts(land));
        memory += land->memory;
    }
    int columns = 0;
    const bool fits = pool->slot_count >= MIN(wanted, MOST_SLOTS) && pool->slot_count <= round_slots(allowed, &columns);
    if ((!fits && !make_slots(pool, wanted, problems)) ||
        (parts > pool->paint_parts && !make_paints(pool, parts, problems)))
        return false;
    const size_t taken = (size_t)pool->slot_count * MOST_SLOT_BYTES;
    gesso_page_cache_set_budget(memory - CLAMP(taken, memory / 2, memory / 4 * 3));
    return true;
}

static GessoPageSlot *use(GessoPagePool *pool, uint64_t name)
{
    GessoPageSlot *slot = g_hash_table_lookup(pool->by_name, &name);
    if (slot)
        slot->last_use = ++pool->uses;
    return slot;
}

bool gesso_page_pool_holds(GessoPagePool *pool, const GessoLand *land, GessoPagePlace place)
{
    return use(pool, gesso_land_name_page(land, place)) != NULL;
}

static GessoPageSlot *take_oldest(GessoPagePool *pool, uint64_t name)
{
    GessoPageSlot *oldest = pool->slots;
    for (GessoPageSlot *slot = pool->slots; slot < pool->slots + pool->slot_count; slot++)
        oldest = slot->last_use < oldest->last_use ? slot : oldest;
    if (oldest->last_use > 0)
        g_hash_table_remove(pool->by_name, &oldest->name);
    oldest->name = name;
    oldest->version = 0;
    oldest->last_use = ++pool->uses;
    g_hash_table_insert(pool->by_name, &oldest->name, oldest);
    return oldest;
}

static void write_paint(GessoPagePool *pool, const GessoPageSlot *slot, int part, const void *texels)
{
    const GessoArea area = {slot->x + part % 2 * pool->shapes.width, slot->y + part / 2 * pool->shapes.height,
                            GESSO_PAGE_SIDE, GESSO_PAGE_SIDE};
    gesso_sheet_texture_write(&pool->paints, GESSO_SHEET_RGBA8, area, texels);
}

/* A key stands for whole tiles, so most pages with a new one are as they were. */
static void fill(GessoPagePool *pool, GessoPageSlot *slot, const GessoLandPage *page)
{
    slot->key = page->key;
    slot->is_painted = page->paint_parts > 0;
    memcpy(slot->ranges, page->ranges, sizeof slot->ranges);
    if (slot->shape_hash != page->shape_hash) {
        gesso_sheet_texture_write(&pool->shapes, GESSO_SHEET_RGBA16,
                                  (GessoArea){slot->x, slot->y, GESSO_PAGE_SIDE, GESSO_PAGE_SIDE}, page->shape);
        slot->shape_hash = page->shape_hash;
        pool->uploads++;
    }
    if (slot->is_painted && slot->paint_hash != page->paint_hash) {
        for (int part = 0; part < page->paint_parts; part++)
            write_paint(pool, slot, part, page->paint[part]);
        slot->paint_hash = page->paint_hash;
        pool->uploads++;
    }
}

GessoPageSlot *gesso_page_pool_get(GessoPagePool *pool, const GessoLand *land, GessoPagePlace place)
{
    const uint64_t name = gesso_land_name_page(land, place);
    GessoPageSlot *slot = use(pool, name);
    if (!slot || (slot->version != land->version && slot->key != gesso_land_key_page(land, place))) {
        g_autoptr(GessoLandPage) page = gesso_land_page_new(land, place);
        slot = slot ? slot : take_oldest(pool, name);
        fill(pool, slot, page);
    }
    slot->version = land->version;
    return slot;
}

void gesso_page_pool_offer(GessoPagePool *pool, const GessoLandPage *page)
{
    if (page->paint_parts <= pool->paint_parts && !use(pool, page->name))
        fill(pool, take_oldest(pool, page->name), page);
}

void gesso_page_pool_ready_paint(GessoPagePool *pool, GessoPageSlot *slot)
{
    static const uint8_t zeros[PAINT_BYTES];
    if (slot->is_painted || slot->paint_hash == CLEAR_PAINT)
        return;
    for (int part = 0; part < pool->paint_parts; part++)
        write_paint(pool, slot, part, zeros);
    slot->paint_hash = CLEAR_PAINT;
}
