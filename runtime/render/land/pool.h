/* The pages that are on the GPU, as slots of two textures that all terrains and views of a renderer share. */
#pragma once

#include "runtime/gpu/target.h"
#include "runtime/render/land/page.h"

typedef struct {
    uint64_t name, key;              /* Of its page. */
    uint64_t version;                /* Of the land that it was last found right for. */
    uint64_t shape_hash, paint_hash; /* Of what the textures hold. */
    uint64_t last_use;
    bool is_painted;
    int x, y; /* Its first texel. */
    GessoHeightRange ranges[GESSO_PAGE_BLOCKS][GESSO_PAGE_BLOCKS];
} GessoPageSlot;

typedef struct {
    GessoTarget shapes, paints;
    int paint_parts;
    GessoPageSlot *slots;
    int slot_count;
    GHashTable *by_name;
    uint64_t uses;
    uint64_t uploads; /* Of a page's shape or paint, so far. */
} GessoPagePool;      /* Starts as all zero. */

/* Makes room for these lands, and gives the page cache the rest of their memory. */
bool gesso_page_pool_prepare(GessoPagePool *pool, const GessoLands *lands, GessoDiagnostics *problems);
void gesso_page_pool_release(GessoPagePool *pool);
size_t gesso_page_pool_measure(const GessoPagePool *pool); /* Bytes. */

int gesso_land_count_slots(const GessoLand *land); /* That its memory pays for, however much is painted. */

/* Whether some version of it is there. If so, it counts as used. */
bool gesso_page_pool_holds(GessoPagePool *pool, const GessoLand *land, GessoPagePlace place);
/* Makes it now if it is missing or has been edited. */
GessoPageSlot *gesso_page_pool_get(GessoPagePool *pool, const GessoLand *land, GessoPagePlace place);
void gesso_page_pool_offer(GessoPagePool *pool, const GessoLandPage *page); /* Taken unless it is there already. */

void gesso_page_pool_ready_paint(GessoPagePool *pool, GessoPageSlot *slot); /* So that an unpainted one reads zeros. */
