#include "resources/formats/images/dxgi.h"

static const uint8_t numbers[GESSO_PIXEL_FORMAT_COUNT] = {
    [GESSO_PIXELS_RGBA8] = 28,       [GESSO_PIXELS_RGBA16F] = 10,    [GESSO_PIXELS_RGBA16] = 11,
    [GESSO_PIXELS_RGBA32F] = 2,      [GESSO_PIXELS_BC1] = 71,        [GESSO_PIXELS_BC2] = 74,
    [GESSO_PIXELS_BC3] = 77,         [GESSO_PIXELS_BC4] = 80,        [GESSO_PIXELS_BC4_SIGNED] = 81,
    [GESSO_PIXELS_BC5] = 83,         [GESSO_PIXELS_BC5_SIGNED] = 84, [GESSO_PIXELS_BC6H] = 95,
    [GESSO_PIXELS_BC6H_SIGNED] = 96, [GESSO_PIXELS_BC7] = 98,
};

uint32_t gesso_pixel_format_to_dxgi(GessoPixelFormat format)
{
    return numbers[format];
}

GessoPixelFormat gesso_pixel_format_from_dxgi(uint32_t number)
{
    GessoPixelFormat format = 0;
    while (format < GESSO_PIXEL_FORMAT_COUNT && numbers[format] != number)
        format++;
    return format;
}
