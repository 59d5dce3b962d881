/* What level/atmosphere.fxh and level/heavens.fx read of a scene's atmosphere. */
#pragma once

#include "runtime/render/renderer-private.h"

/* If the scene has an atmosphere, offers it as the view sees it and adds to the drawing's features. */
bool gesso_drawing_offer_atmosphere(GessoDrawing *drawing);

/* As GessoHazeTo: a colour at `place` is seen as colour * haze[3] + haze. After the call above. */
void gesso_drawing_find_haze(const GessoDrawing *drawing, const float place[3], float haze[4]);
