/* Softens the steps in the edges of a picture that has one sample, in the manner of FXAA. */
#pragma once

#include <stdint.h>

void gesso_smooth_edges(uint8_t *premultiplied_rgba, int width, int height);
