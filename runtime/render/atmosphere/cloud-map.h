/* The pattern that level/heavens.fx makes clouds of. */
#pragma once

#include "resources/formats/image.h"

/* It repeats. Red is a thickness round a half, and green and blue are its slopes along U and V, likewise. */
GessoImage *gesso_cloud_map_new(void);
