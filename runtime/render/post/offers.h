/* What lib/post.fxh is supplied with, in a level and in a preview alike. */
#pragma once

#include "runtime/render/renderer-private.h"

#define GESSO_POST_COARSENESS "gessoPostCoarseness"

bool gesso_drawing_offer_to_post(const GessoDrawing *drawing, const GessoEffect *effect, float strength,
                                 int coarseness);

/* What text in the world covers, if the scene has some and its stack asks. */
bool gesso_drawing_offer_signs(const GessoDrawing *drawing);
