/* Paints a texture into pixels on all cores. The work follows the size of the view, and not that of the texture. */
#pragma once

#include "panels/texture/picture/camera.h"
#include "panels/texture/picture/shading.h"

#define GESSO_SURROUND_COLOUR 0xff1c1c1eU

typedef struct {
    uint32_t *pixels; /* Opaque 0xAARRGGBB, with no gap between rows. */
    int width, height;
} GessoTextureFrame;

/* One texture, in a range of the frame's columns. */
typedef struct {
    const GessoTextureSpread *spread;
    const GessoTextureShading *shading;
    int from, to;
} GessoTexturePane;

void gesso_texture_paint(GessoTextureFrame frame, GessoTexturePane pane, GessoTexturePlacement placement,
                         const GessoTextureLook *look);
