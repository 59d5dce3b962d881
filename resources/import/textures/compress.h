#pragma once

#include "resources/formats/image.h"

/* Fills a mip of `texture` from a mip of the same size in an RGBA8 image, on all cores. In a BC1 cut-out, texels of
 * less than half alpha are clear. */
void gesso_texture_compress_mip(const GessoImage *source, int source_mip, GessoImage *texture, int mip);
