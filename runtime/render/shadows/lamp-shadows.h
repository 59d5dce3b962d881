/* The shadows of point and spot lights. */
#pragma once

#include "runtime/render/renderer-private.h"

/* What GessoLampReaches takes for a lamp of the scene, or a copy of one: from 1, or 0 if it has no shadow. */
int gesso_drawing_get_shadow_slot(const GessoDrawing *drawing, const GessoLamp *lamp);
