/* What reading and writing PNG share. */
#pragma once

#include "resources/formats/image.h"

#include <stdlib.h>

typedef enum { GESSO_PNG_NONE, GESSO_PNG_SUB, GESSO_PNG_UP, GESSO_PNG_AVERAGE, GESSO_PNG_PAETH } GessoPngFilter;

/* Paeth's guess at a byte. */
static inline int gesso_png_predict(int left, int above, int corner)
{
    const int from_left = abs(above - corner);
    const int from_above = abs(left - corner);
    const int from_corner = abs(left + above - 2 * corner);
    const int other = from_above <= from_corner ? above : corner;
    return from_left <= MIN(from_above, from_corner) ? left : other;
}

enum { GESSO_PNG_ROW_MARGIN = 8 };

/* Restores a row of `size` bytes whose texels are `step` apart. All three rows have the margin after them. False for an
 * unknown filter. */
bool gesso_png_unfilter(GessoPngFilter filter, const uint8_t *restrict in, const uint8_t *restrict above, size_t size,
                        size_t step, uint8_t *restrict out);

/* The first plane of an RGBA8 or RGBA16 image. It keeps `channels` of it: 1 for red as grey, 3 or 4. NULL if memory is
 * short. */
GBytes *gesso_png_encode(const GessoImage *image, int channels);
