/* Pixels in memory. Row 0 is the top. An image does not change once it is shared, so any thread may read it. */
#pragma once

#include "resources/core/diagnostics.h"

#define GESSO_MAX_IMAGE_SIDE 16384
#define GESSO_MAX_HALF 65504.0f

typedef enum { GESSO_PIXELS_RGBA8, GESSO_PIXELS_RGBA16F } GessoPixelFormat;

typedef struct {
    int width, height;
    int faces; /* 1, or 6 for a cube in the order +X -X +Y -Y +Z -Z. */
    int mips;  /* As stored; the renderer makes the rest of the chain for an image with 1. */
    GessoPixelFormat format;
    uint8_t *pixels; /* Mip by mip, and within a mip face by face. Alpha is not premultiplied. */
    size_t size;
    uint64_t serial; /* Unique in this process; caches know an image by it. */
} GessoImage;

GessoImage *gesso_image_new(int width, int height, int faces, int mips, GessoPixelFormat format); /* All zero. */
GessoImage *gesso_image_ref(GessoImage *image);
void gesso_image_unref(GessoImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoImage, gesso_image_unref)

uint8_t *gesso_image_get_pixels(const GessoImage *image, int mip, int face);

uint16_t gesso_half_from_float(float value); /* The nearest; at most GESSO_MAX_HALF in size. */
float gesso_half_to_float(uint16_t half);
float gesso_srgb_decode(float encoded);
float gesso_srgb_encode(float linear);

/* An RGBA8 picture of the first face that fits a square of `side` pixels. HDR values are encoded as sRGB. */
GessoImage *gesso_image_new_thumbnail(const GessoImage *image, int side);

void gesso_image_write(const GessoImage *image, GByteArray *out);
GessoImage *gesso_image_read(GessoReader *in); /* NULL on failure. */
