/* Ambient occlusion in screen space, which GessoOcclusion of level/ambient.fxh reads. */
#pragma once

#include "runtime/render/queue.h"

/* If the level asks for it: works it out from the queue's opaque items, offers it, and adds GESSO_FEATURE_OCCLUSION to
 * the drawing. Take that feature away before drawing what blends. */
bool gesso_drawing_add_occlusion(GessoDrawing *drawing, const GessoQueue *queue);
