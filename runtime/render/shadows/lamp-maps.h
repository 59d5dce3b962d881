/* The shadow maps of lamps, as cells of one texture that all pictures share. A cell holds the six faces of a cube, or
 * one larger map for a spot. A face is drawn again only when its lamp or what stands in it has changed. */
#pragma once

#include "runtime/gpu/target.h"

#define GESSO_MOST_SHADOWED_LAMPS 16 /* In view. level/shadows.fxh has it too. */

/* All of a lamp that bears on its shadows, but its range. It has no padding, and is compared as bytes. */
typedef struct {
    float position[3];
    float back[3]; /* A unit vector, against the way that a spot shines. */
    float zoom;    /* What makes a spot's cone fill one face; 0 where it takes a whole cube. */
} GessoLampOutlook;

typedef struct {
    GessoLampOutlook outlook;
    uint64_t faces[6]; /* Hashes of the items that are drawn in each; 0 if it is yet to be drawn. */
    uint64_t last_use;
} GessoLampCell;

typedef struct {
    GessoTarget atlas;
    GessoLampCell cells[GESSO_MOST_SHADOWED_LAMPS];
    int columns, capacity;
    uint64_t uses;
    gint64 used_at;      /* By the monotonic clock. */
    uint64_t face_draws; /* How often one was drawn. */
} GessoLampMaps;         /* Starts as all zero. */
