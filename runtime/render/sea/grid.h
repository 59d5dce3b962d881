/* Lays one mesh over the part of a sea that a view sees. Each of its rows is a level line across the picture. */
#pragma once

#include "runtime/render/sea/sea.h"
#include "runtime/render/view.h"

typedef struct {
    int columns, rows; /* Of cells. */
} GessoSeaGridSize;

GessoSeaGridSize gesso_sea_grid_choose_size(const GessoView *view);
GessoMesh *gesso_sea_grid_new_mesh(GessoSeaGridSize size);

/* The arrays are as data/effects/lib/ocean.fxh has them. */
typedef struct {
    double origin[3];
    double axes[4], rows[4], columns[4];
    bool is_seen; /* If not, `rows` and `columns` mean nothing. */
} GessoSeaGrid;

GessoSeaGrid gesso_sea_grid_lay(const GessoView *view, const GessoOcean *ocean, GessoSeaGridSize size);
