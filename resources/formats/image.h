/* Pixels in memory. Row 0 is the top. An image does not change once it is shared, so any thread may read it. */
#pragma once

#include "resources/core/diagnostics.h"

#define GESSO_MAX_IMAGE_SIDE 16384
#define GESSO_MAX_HALF 65504.0f

#define GESSO_MAX_IMAGE_PLANES 2048

/* The first two are the plain ones, which everything takes. texels.h reads the rest. */
typedef enum {
    GESSO_PIXELS_RGBA8,
    GESSO_PIXELS_RGBA16F,
    GESSO_PIXELS_RGBA16,
    GESSO_PIXELS_RGBA32F,
    GESSO_PIXELS_BC1,
    GESSO_PIXELS_BC2,
    GESSO_PIXELS_BC3,
    GESSO_PIXELS_BC4,
    GESSO_PIXELS_BC4_SIGNED,
    GESSO_PIXELS_BC5,
    GESSO_PIXELS_BC5_SIGNED,
    GESSO_PIXELS_BC6H,
    GESSO_PIXELS_BC6H_SIGNED,
    GESSO_PIXELS_BC7,
    GESSO_PIXEL_FORMAT_COUNT,
} GessoPixelFormat;

typedef struct {
    const char *name; /* "BC1" */
    int block_side;   /* 4, or 1 where each texel stands alone. */
    int block_bytes;
    bool is_float; /* Its values are linear, and may pass 1. */
} GessoPixelFormatInfo;

const GessoPixelFormatInfo *gesso_pixel_format_get_info(GessoPixelFormat format);

/* What an image is for, which decides how its mips are made. */
typedef enum {
    GESSO_USE_UNKNOWN,
    GESSO_USE_COLOUR,
    GESSO_USE_DATA,
    GESSO_USE_NORMAL,
    GESSO_USE_CUTOUT,
} GessoImageUse;

typedef struct {
    int width, height;
    int faces; /* 1, or 6 for a cube in the order +X -X +Y -Y +Z -Z. */
    int mips;  /* As stored; the renderer makes the rest of the chain for an image with 1. */
    GessoPixelFormat format;
    int layers;         /* Of an array; else 1. */
    int depth;          /* Of a volume, halving with each mip; else 1. */
    GessoImageUse use;  /* Where its file says. */
    int channels;       /* That its file has, from 1 to 4; 0 where unknown. */
    char stored_as[32]; /* The file's own format, such as "BGR555"; empty where `format` says it. */
    /* Mip by mip, and within a mip plane by plane: the slices of a volume, or the faces of each layer. Alpha is not
     * premultiplied. */
    uint8_t *pixels;
    size_t size;
    uint64_t serial; /* Unique in this process; caches know an image by it. */
} GessoImage;

GessoImage *gesso_image_new(int width, int height, int faces, int mips, GessoPixelFormat format); /* All zero. */

/* `shape` is an image of which only the fields before `pixels` count; 0 faces, mips, layers or depth mean 1. */
size_t gesso_image_shape_measure(const GessoImage *shape); /* Its bytes, or 0 if no image can have that shape. */
GessoImage *
gesso_image_new_shaped(const GessoImage *shape); /* All zero. NULL if it is impossible, or memory is short. */

GessoImage *gesso_image_ref(GessoImage *image);
void gesso_image_unref(GessoImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoImage, gesso_image_unref)

int gesso_image_count_planes(const GessoImage *image, int mip);
size_t gesso_image_get_plane_size(const GessoImage *image, int mip); /* Bytes. */
uint8_t *gesso_image_get_pixels(const GessoImage *image, int mip, int plane);

int gesso_image_count_alive(void); /* In this process, for tests of leaks. */

uint16_t gesso_half_from_float(float value); /* The nearest; at most GESSO_MAX_HALF in size. */
float gesso_half_to_float(uint16_t half);
float gesso_srgb_decode(float encoded);
float gesso_srgb_encode(float linear);

/* An RGBA8 picture of the first face that fits a square of `side` pixels. HDR values are encoded as sRGB. */
GessoImage *gesso_image_new_thumbnail(const GessoImage *image, int side);

void gesso_image_write(const GessoImage *image, GByteArray *out);
GessoImage *gesso_image_read(GessoReader *in); /* NULL on failure. */
