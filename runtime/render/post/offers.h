/* What lib/post.fxh is supplied with, in a level and in a preview alike. */
#pragma once

#include "runtime/render/renderer-private.h"

bool gesso_drawing_offer_to_post(const GessoDrawing *drawing, const GessoEffect *effect, float strength);
