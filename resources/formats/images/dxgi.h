/* Direct3D's numbers for pixel formats, by which .dds and .txb files name them. */
#pragma once

#include "resources/formats/image.h"

uint32_t gesso_pixel_format_to_dxgi(GessoPixelFormat format);
GessoPixelFormat gesso_pixel_format_from_dxgi(uint32_t number); /* GESSO_PIXEL_FORMAT_COUNT if it is none of ours. */
