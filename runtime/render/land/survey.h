/* Draws terrains in the two steps of level/terrain-survey.fxh, where their effects and the target allow it. */
#pragma once

#include "runtime/render/queue.h"

/* As gesso_drawing_add_turn with GESSO_TURN_OPAQUE. */
bool gesso_drawing_add_opaque_turn(const GessoDrawing *drawing, const GessoQueue *queue);
