/* The values that data/effects/lib/ocean.fxh reads. */
#pragma once

#include "runtime/render/renderer-private.h"
#include "runtime/render/sea/grid.h"
#include "runtime/render/sea/murk.h"

bool gesso_drawing_offer_sea(const GessoDrawing *drawing, const GessoSeaGrid *grid, GessoSeaSide side);
void gesso_drawing_offer_splash(const GessoDrawing *drawing, const GessoSeaGrid *grid, const GessoSplash *splash);
