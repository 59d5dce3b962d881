/* Images on the GPU, in whatever form a shader reads them. */
#pragma once

#include "materials/effect.h"
#include "resources/formats/image.h"

typedef enum {
    GESSO_TEXELS_PLAIN,
    GESSO_TEXELS_SRGB,    /* Colours other than floats are decoded when read. */
    GESSO_TEXELS_NORMAL,  /* An image of two channels gets its blue, and runs from 0 to 1. */
    GESSO_TEXELS_DEPTH,   /* The red channel, for a comparison. */
    GESSO_TEXELS_HEIGHTS, /* Eight bits become sixteen, without their terraces. */
    GESSO_TEXELS_INT,
    GESSO_TEXELS_UINT,
} GessoTexels;

typedef struct GessoTextures GessoTextures;

GessoTextures *gesso_textures_new(size_t room); /* A factor of how many are kept. */
void gesso_textures_free(GessoTextures *textures);
void gesso_textures_trim(GessoTextures *textures);
void gesso_textures_shed(GessoTextures *textures);

/* Binds `image` to the active unit. It has six faces for a cube. A shape with fewer planes than the image gets the
 * first, and a 1D texture or a buffer its top row. */
void gesso_textures_bind(GessoTextures *textures, const GessoImage *image, GessoTextureShape shape, GessoTexels texels);
