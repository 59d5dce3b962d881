#include "runtime/gpu/mips.h"

#include <math.h>

#define STEPS 16383 /* Of linear light, enough to tell the darkest levels of sRGB apart. */

/* Between eight-bit levels and steps. */
typedef struct {
    uint16_t decode[256];
    uint8_t encode[STEPS + 1];
} Coding;

/* The texels that a smaller one covers, wholly or in part. */
typedef struct {
    int first, end;
} Span;

static double decode(double level, bool srgb)
{
    const double shown = level / 255;
    if (!srgb)
        return STEPS * shown;
    return STEPS * (shown <= 0.04045 ? shown / 12.92 : pow((shown + 0.055) / 1.055, 2.4));
}

static const Coding *get_coding(bool srgb)
{
    static Coding codings[2];
    static gsize ready[2];
    Coding *coding = &codings[srgb];
    if (g_once_init_enter(&ready[srgb])) {
        int step = 0;
        for (int level = 0; level < 256; level++) {
            coding->decode[level] = (uint16_t)lround(decode(level, srgb));
            for (const double end = fmin(decode(level + 0.5, srgb), STEPS); step <= end; step++)
                coding->encode[step] = (uint8_t)level;
        }
        g_once_init_leave(&ready[srgb], 1);
    }
    return coding;
}

static Span get_span(int index, int side)
{
    return (Span){2 * index, MIN(2 * index + 2 + side % 2, side)};
}

static void average_bytes(const uint8_t *pixels, size_t width, Span across, Span down, const Coding *colour,
                          const Coding *alpha, uint8_t mean[4])
{
    unsigned sums[4] = {0};
    for (int y = down.first; y < down.end; y++) {
        for (int x = across.first; x < across.end; x++) {
            const uint8_t *texel = pixels + 4 * (y * width + x);
            sums[0] += colour->decode[texel[0]];
            sums[1] += colour->decode[texel[1]];
            sums[2] += colour->decode[texel[2]];
            sums[3] += alpha->decode[texel[3]];
        }
    }
    const float share = 1.0f / (float)((across.end - across.first) * (down.end - down.first));
    for (int channel = 0; channel < 4; channel++)
        mean[channel] = (channel < 3 ? colour : alpha)->encode[(int)(share * (float)sums[channel])];
}

static void average_halves(const uint16_t *pixels, size_t width, Span across, Span down, uint16_t mean[4])
{
    const float share = 1.0f / (float)((across.end - across.first) * (down.end - down.first));
    for (int channel = 0; channel < 4; channel++) {
        float sum = 0;
        for (int y = down.first; y < down.end; y++)
            for (int x = across.first; x < across.end; x++)
                sum += gesso_half_to_float(pixels[4 * (y * width + x) + channel]);
        mean[channel] = gesso_half_from_float(share * sum);
    }
}

uint8_t *gesso_mip_new_next(const uint8_t *pixels, int width, int height, GessoPixelFormat format, bool srgb)
{
    const int next_width = MAX(width / 2, 1);
    const int next_height = MAX(height / 2, 1);
    const size_t texel_size = format == GESSO_PIXELS_RGBA8 ? 4 : 8;
    const Coding *colour = get_coding(srgb);
    const Coding *alpha = get_coding(false);
    uint8_t *next = g_malloc(texel_size * next_width * next_height);
    uint8_t *mean = next;
    for (int y = 0; y < next_height; y++) {
        for (int x = 0; x < next_width; x++, mean += texel_size) {
            if (format == GESSO_PIXELS_RGBA8)
                average_bytes(pixels, width, get_span(x, width), get_span(y, height), colour, alpha, mean);
            else
                average_halves((const void *)pixels, width, get_span(x, width), get_span(y, height), (void *)mean);
        }
    }
    return next;
}
