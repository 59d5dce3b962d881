/* Mips made on the CPU, on all cores. Each texel is the mean of those that it covers, wholly or in part. */
#pragma once

#include "resources/formats/image.h"

int gesso_image_count_whole_chain(const GessoImage *image); /* Its mips, if they went down to one texel. */

/* The mip after `mip`, with all its planes, of an image that is not in blocks. Colours are averaged as light, and
 * those of a cut-out weighted by alpha; normals keep their length. NULL if memory is short. */
GessoImage *gesso_image_halve(const GessoImage *image, int mip, GessoImageUse use);

size_t gesso_image_measure_with_mips(const GessoImage *shape); /* The renderer makes them for an image with none. */
