/* Draws a scene's ocean, by the passes of its material. data/effects/level/ocean.fx has the stock ones. */
#pragma once

#include "runtime/render/queue.h"

/* After all that is opaque. It first draws the blended items and particles that lie beyond the surface, so that they
 * are seen through it. `opaque` is as gesso_drawing_add_particles takes it. Under water, the drawing then
 * `is_hazed`. */
bool gesso_drawing_add_sea(GessoDrawing *drawing, const GessoQueue *queue, GessoTarget *opaque);
