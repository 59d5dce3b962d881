/* How much of a cut-out passes an alpha test at one half. Plain means thin out leaves and wires in the distance. */
#pragma once

#include "resources/formats/image.h"

double gesso_cutout_measure(const GessoImage *image, int plane); /* The share of mip 0 that passes. */

/* Scales the alpha of mip 0 so that the share is as near to `coverage` as it can be. */
void gesso_cutout_restore(GessoImage *image, int plane, double coverage);
