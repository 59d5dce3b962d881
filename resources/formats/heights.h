/* Height maps of eight bits, whose steps light shows as terraces. */
#pragma once

#include "resources/formats/image.h"

/* A flat image of eight bits, and at most 4096 x 4096 texels. */
bool gesso_image_has_terraces(const GessoImage *image);

/* The top mip in 16 bits. Red is smoothed as far as it can be while it stays about as near to the stored levels as
 * rounding would leave it, so edges and detail are kept. NULL if memory is short. */
GessoImage *gesso_image_smooth_terraces(const GessoImage *image);
