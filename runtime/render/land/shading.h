/* Keeps a view's two shades up to date, one of all terrains and a finer one round the eye, and offers them to
 * level/shadows.fxh. */
#pragma once

#include "runtime/render/land/porter.h"
#include "runtime/render/land/rings.h"
#include "runtime/render/renderer-private.h"

/* `rings` has one for each land. With a `porter`, shades that take long are made there, and `is_late` is set while
 * earlier ones show. */
bool gesso_drawing_offer_shade(GessoDrawing *drawing, const GessoLands *lands, const GessoRings *rings,
                               GessoPorter *porter, bool *is_late);
