/* Images on the GPU, in whatever form a shader reads them. */
#pragma once

#include "materials/effect.h"
#include "resources/formats/image.h"

typedef enum {
    GESSO_TEXELS_PLAIN,
    GESSO_TEXELS_SRGB,  /* Eight-bit colours are decoded when read. */
    GESSO_TEXELS_DEPTH, /* The red channel, for a comparison. */
    GESSO_TEXELS_INT,
    GESSO_TEXELS_UINT,
} GessoTexels;

typedef struct GessoTextures GessoTextures;

GessoTextures *gesso_textures_new(void);
void gesso_textures_free(GessoTextures *textures);
void gesso_textures_trim(GessoTextures *textures);

/* Binds `image` to the active unit. It has six faces for a cube, and one otherwise: an array or a volume gets it as
 * its only layer, and a 1D texture or a buffer its top row. A multisampled texture is white whatever the image. */
void gesso_textures_bind(GessoTextures *textures, const GessoImage *image, GessoTextureShape shape, GessoTexels texels);
