/* The motion buffer, which post effects read. */
#pragma once

#include "runtime/render/renderer-private.h"

/* If an effect reads motion, offers gessoSceneMoves and, where that is 1, gessoSceneMotion. Call it once the target has
 * all its depth. */
bool gesso_drawing_add_motion(const GessoDrawing *drawing);

/* Nothing moves beneath a previewed effect, so it is told that the camera rushes forward. */
void gesso_drawing_offer_preview_motion(const GessoDrawing *drawing, const GessoEffect *effect);
