/* The shadows of point and spot lights. */
#pragma once

#include "runtime/render/renderer-private.h"

/* Brings the maps of the lamps in view up to date, offers them, and adds to the drawing's features. */
bool gesso_drawing_add_lamp_shadows(GessoDrawing *drawing);

/* After that, what GessoLampReaches takes for a lamp of the scene, or a copy of one: from 1, or 0 for no shadow. */
int gesso_drawing_get_shadow_slot(const GessoDrawing *drawing, const GessoLamp *lamp);
