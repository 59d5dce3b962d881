/* Most tiles of a terrain can be walked all over. Such a tile is one square, with a lattice of heights for its detail,
 * and needs no Recast. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/shim/shim.h"

/* As gesso_recast_build_tile, but NULL if the field is not open, or too uneven for a lattice. */
void *gesso_nav_build_open_tile(const GessoNavField *field, int *size);
