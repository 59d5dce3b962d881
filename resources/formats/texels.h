/* Reads images of any pixel format. Channels that a format lacks are as a GPU gives them: 0, and 1 for alpha. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    int mip, plane;
    int x, y, width, height; /* Within that mip. */
} GessoImageArea;

/* Four numbers a texel, row by row, as stored: nothing is decoded from sRGB, and signed formats run from -1 to 1. */
void gesso_image_read_texels(const GessoImage *image, GessoImageArea area, float *texels);

/* The same mips and planes as RGBA8, or as RGBA16F where that would lose much. Of a plain image, a reference. */
GessoImage *gesso_image_make_plain(GessoImage *image);

GessoImage *gesso_image_extract(const GessoImage *image, int mip, int plane); /* In the same format. */

const char *gesso_image_get_format_name(const GessoImage *image); /* As its file has it. */
