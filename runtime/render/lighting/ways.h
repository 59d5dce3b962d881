/* The three ways by which a level's lamps reach its opaque items. */
#pragma once

#include "runtime/render/queue.h"

/* Draws the opaque turn, by the scene's way. An item whose effect cannot have lamps added afterwards reads the cells'
 * lists under every way, as all that blends does. */
bool gesso_drawing_add_opaque_items(const GessoDrawing *drawing, const GessoQueue *queue);
