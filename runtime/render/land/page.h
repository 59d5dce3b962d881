/* One square of a terrain at one level, in the form that level/land.fxh reads. Any thread may make one. */
#pragma once

#include "runtime/render/land/lands.h"

#define GESSO_PAGE_CELLS 64
#define GESSO_PAGE_SIDE (GESSO_PAGE_CELLS + 1) /* Texels. Neighbours both have those of their border. */
#define GESSO_PAGE_TEXELS (GESSO_PAGE_SIDE * GESSO_PAGE_SIDE)
#define GESSO_PAGE_BLOCKS 8 /* Along a side: the squares whose least and greatest heights it knows. */
#define GESSO_MOST_PAINT_PARTS (GESSO_TERRAIN_MOST_LAYERS / 4)

typedef struct {
    int level, column, row;
} GessoPagePlace;

typedef struct {
    uint16_t least, most;
} GessoHeightRange;

typedef struct {
    uint64_t name, key; /* As below. */
    uint64_t shape_hash, paint_hash;
    GessoHeightRange ranges[GESSO_PAGE_BLOCKS][GESSO_PAGE_BLOCKS];
    /* The height; then 32768 plus its rise over a texel, along X, along Z, and summed over all four ways. */
    uint16_t shape[GESSO_PAGE_TEXELS][4];
    int paint_parts;                        /* 0 if nothing is painted on it. */
    uint8_t (*paint)[GESSO_PAGE_TEXELS][4]; /* For each part, the weights of four layers. */
} GessoLandPage;

GessoLandPage *gesso_land_page_new(const GessoLand *land, GessoPagePlace place);
void gesso_land_page_free(GessoLandPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLandPage, gesso_land_page_free)

uint64_t gesso_land_name_page(const GessoLand *land, GessoPagePlace place); /* Sculpting and painting keep this, */
uint64_t gesso_land_key_page(const GessoLand *land, GessoPagePlace place);  /* and change this. */

int gesso_land_count_paint_parts(const GessoLand *land); /* 0, 1, 2 or 4. */
