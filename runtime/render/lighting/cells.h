/* Which lamps reach each cell of a view: a slice, in depth, of a tile of its picture. level/lamps.fxh reads this. */
#pragma once

#include "runtime/gpu/target.h"
#include "runtime/render/view.h"

#define GESSO_MOST_LAMPS_IN_CELL 128

typedef struct {
    GessoLamp lamp;
    float rows[3][4]; /* A GessoLampEntry that leads nowhere. */
    GessoArea area;   /* The tiles that it touches, in pixels. */
    bool has_slot;    /* Among the shadows. */
} GessoSeenLamp;

typedef struct {
    double cells[4], depth[4]; /* gessoLampCells and gessoLampDepth. */
    double last_shadowed;      /* gessoLampShadowed. */
    float (*rows)[4];          /* gessoLampLists. */
    size_t row_count;
    size_t crowded_out; /* So many lamps found a cell full. */
} GessoLampCells;

/* `lamps` holds GessoSeenLamp, the most important first, and those with shadows before all others. It loses those that
 * touch no cell, and those that find one full; the rest are given their areas. */
GessoLampCells *gesso_lamp_cells_new(const GessoView *view, GArray *lamps);
void gesso_lamp_cells_free(GessoLampCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLampCells, gesso_lamp_cells_free)
