/* The form in which an image goes to the driver. */
#pragma once

#include "runtime/gpu/textures.h"

#include <epoxy/gl.h>

typedef struct {
    GLenum stored;
    GLenum channels, type; /* 0 for blocks. */
} GessoTextureFormat;

/* A bit for each GessoPixelFormat whose blocks the current context should be given as they are. */
uint32_t gesso_query_block_formats(void);

/* `image`, or a copy in another pixel format or with other values, as `texels` needs. NULL if memory is short. */
GessoImage *gesso_image_prepare_upload(const GessoImage *image, GessoTexels texels, uint32_t block_formats);

GessoTextureFormat gesso_get_texture_format(GessoPixelFormat prepared, GessoTexels texels);
