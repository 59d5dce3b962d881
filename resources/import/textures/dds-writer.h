#pragma once

#include "resources/formats/image.h"

/* With the header of Direct3D 9 where that can describe the image, since more programs read it. */
GBytes *gesso_dds_encode(const GessoImage *image);
