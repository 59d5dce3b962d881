/* Mips made on the CPU. llvmpipe's own take a fifth of a second in every process, for shaders that it never caches. */
#pragma once

#include "resources/formats/image.h"

/* `pixels` at half the size, rounded down but at least 1; each texel is the mean of those that it covers. With `srgb`,
 * eight-bit colours are averaged as light. The caller frees the result. */
uint8_t *gesso_mip_new_next(const uint8_t *pixels, int width, int height, GessoPixelFormat format, bool srgb);
