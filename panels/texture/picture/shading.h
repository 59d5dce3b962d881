/* Turns texels into the colours that show them. Once made, any thread may use it. */
#pragma once

#include "panels/texture/session/look.h"

#define GESSO_NAN_COLOUR 0xffff00ffU
#define GESSO_INFINITY_COLOUR 0xff00ffffU

typedef struct GessoTextureShading GessoTextureShading;

GessoTextureShading *gesso_texture_shading_new(const GessoTextureLook *look,
                                               const GessoTextureSpread *spread); /* g_free */

/* The texels at `columns` in row `y` of one of the spread's levels, as premultiplied 0xAARRGGBB. */
void gesso_texture_shade(const GessoTextureShading *shading, const GessoImage *level, int y, const int *columns,
                         int count, uint32_t *colours);
