/* Which level of detail a terrain has where. It depends only on the distance from the eye as seen from above, or on the
 * eye's clearance where that is greater; so no shape of the ground can put two levels that are far apart side by side.
 *
 * A patch of level L has 8 x 8 cells, each of 2^L samples a side. It reads the page that is two levels finer, or one
 * of level 0. Lengths are in samples. */
#pragma once

#include "runtime/render/land/pool.h"
#include "runtime/render/view.h"

#define GESSO_PATCH_CELLS 8
#define GESSO_PAGE_LEAD 2 /* Levels. */

typedef struct {
    float eye[2], clearance;
    int top;                                /* The level at which one page has the whole map. It reaches without end. */
    float cells;                            /* How many of its own each level reaches, unless pages are late. */
    float shortfalls[GESSO_TERRAIN_LEVELS]; /* How much less each reaches, because they are. */
} GessoRings;

GessoRings gesso_rings_of(const GessoLand *land, const GessoView *view);

float gesso_rings_get_reach(const GessoRings *rings, int level);
float gesso_rings_measure(const GessoRings *rings, int x, int z, int side);    /* How far away that square is. */
void gesso_rings_describe(const GessoRings *rings, int level, double ring[4]); /* As gessoLandRing. */

/* Draws the rings in to the pages that the pool has, and adds a GessoPageWish for each that they would need or soon
 * may. Pages are wanted all round, so that turning shows no coarse ground. */
void gesso_rings_fit(GessoRings *rings, GessoPagePool *pool, const GessoLands *lands, size_t land, GArray *wishes);

/* Lets them grow only so far from `earlier` as they may in that time. False if they are at their full size. */
bool gesso_rings_hold_back(GessoRings *rings, const GessoRings *earlier, float seconds);
