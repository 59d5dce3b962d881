/* The lamps that light one sample of a level. */
#pragma once

#include "runtime/render/lighting/cells.h"
#include "runtime/render/renderer-private.h"

#define GESSO_MOST_LAMPS_IN_VIEW 1024

/* Offers the cells' lists, and adds the features that read them to the drawing's. Warns of lamps that are left out.
 * Returns the others, as GessoSeenLamp, the nearest first. The light of each particle system is one. */
GArray *gesso_drawing_offer_lamps(GessoDrawing *drawing);
