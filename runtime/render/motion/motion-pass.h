/* The motion buffer, which post effects read. */
#pragma once

#include "runtime/render/renderer-private.h"

/* Offers gessoSceneMotion and gessoSceneMoves, if an effect reads them and something moves. Call it once the target has
 * all its depth. */
bool gesso_drawing_add_motion(const GessoDrawing *drawing);
