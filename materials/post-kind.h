/* What an effect says of itself through lib/post.fxh. */
#pragma once

#include "materials/effect.h"

#define GESSO_POST_STRENGTH "gessoPostStrength"
#define GESSO_POST_COLOUR "gessoSceneColour"
#define GESSO_POST_DEPTH "gessoSceneDepth"

typedef enum {
    GESSO_POST_SHOWN,    /* It takes and gives colours as they are shown. */
    GESSO_POST_LINEAR,   /* It takes and gives linear light. */
    GESSO_POST_TONE_MAP, /* From the one to the other. */
} GessoPostKind;

bool gesso_effect_includes_post(const GessoEffect *effect);
GessoPostKind gesso_effect_get_post_kind(const GessoEffect *effect); /* Any effect has one. */
