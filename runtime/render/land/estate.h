/* All that a renderer keeps for terrains, and the step of a frame that turns them into items. */
#pragma once

#include "runtime/render/renderer-private.h"

void gesso_renderer_release_land(GessoRenderer *renderer);

/* Points the drawing at a view whose scene also has an item for each ring that it sees, and offers the terrains'
 * shadows. That view lasts until the workspace's next sample. It does nothing where there are no terrains. */
bool gesso_drawing_add_lands(GessoDrawing *drawing);
