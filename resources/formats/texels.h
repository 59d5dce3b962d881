/* Reads images of any pixel format. Channels that a format lacks are as a GPU gives them: 0, and 1 for alpha. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    int mip, plane;
    int x, y, width, height; /* Within that mip. */
} GessoImageArea;

/* Four numbers a texel, row by row, as stored: nothing is decoded from sRGB, and signed formats run from -1 to 1. */
void gesso_image_read_texels(const GessoImage *image, GessoImageArea area, float *texels);

/* The reverse, for an image that is not shared yet and not in blocks. Whole numbers are rounded and clamped. */
void gesso_image_write_texels(GessoImage *image, GessoImageArea area, const float *texels);

/* The same numbers in a format that is not in blocks; a reference if it is the image's own. NULL if memory is short. */
GessoImage *gesso_image_convert(GessoImage *image, GessoPixelFormat format);

/* The same, with each texel changed on the way. `change` runs on several threads. */
typedef void (*GessoTexelFunc)(float texel[4]);
GessoImage *gesso_image_map(GessoImage *image, GessoPixelFormat format, GessoTexelFunc change);
void gesso_texel_encode_srgb(float texel[4]);
void gesso_texel_decode_srgb(float texel[4]);
void gesso_texel_remove_sign(float texel[4]);            /* Red and green, from -1 to 1, then run from 0 to 1. */
void gesso_texel_complete_normal(float texel[4]);        /* Blue from red and green, all from 0 to 1. */
void gesso_texel_complete_signed_normal(float texel[4]); /* Both, in that order. */

/* Calls `work` on all cores for each band of four rows in every plane of a mip. `room` holds a band as floats. */
typedef void (*GessoBandFunc)(GessoImageArea band, float *room, void *data);
void gesso_image_for_each_band(const GessoImage *image, int mip, GessoBandFunc work, void *data);

/* The same mips and planes as RGBA8, or as RGBA16F where that would lose much. Of a plain image, a reference.
 * Floats and signed blocks give RGBA16F. */
GessoImage *gesso_image_make_plain(GessoImage *image);

GessoImage *gesso_image_extract(const GessoImage *image, int mip, int plane); /* In the same format. */

const char *gesso_image_get_format_name(const GessoImage *image);          /* As its file has it. */
int gesso_image_count_channels(const GessoImage *image);                   /* That its file or its format has. */
bool gesso_pixel_format_is_signed(GessoPixelFormat format);                /* Its values run from -1 to 1. */
GessoPixelFormat gesso_pixel_format_get_unpacked(GessoPixelFormat format); /* What blocks decode to; else itself. */

/* By a few of its texels. A bump map that does holds heights, and not normals. */
bool gesso_image_looks_grey(const GessoImage *image);
