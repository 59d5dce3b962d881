/* The ground and the grid. */
#pragma once

#include "runtime/render/renderer-private.h"

/* Whichever the scene has. Seen from above, the ground leaves its depth. */
bool gesso_drawing_add_ground(const GessoDrawing *drawing);
