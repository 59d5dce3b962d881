#include "runtime/render/atmosphere/cloud-map.h"

#include <math.h>

enum { SIDE = 256, FEWEST_CELLS = 4, MOST_CELLS = 64, SMOOTH_CELLS = 8, SLOPE_REACH = 2 };

#define FADING 0.56f /* From each octave to the next. */
#define SLOPE_GAIN 3.5f

static float hash(int x, int y, int cells, int part)
{
    uint32_t bits = (uint32_t)(x & (cells - 1)) * 0x8DA6B343U + (uint32_t)(y & (cells - 1)) * 0xD8163841U +
                    (uint32_t)(4 * cells + part) * 0xCB1AB31FU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (float)(bits >> 8) / (1 << 24);
}

/* Each cell has a round puff at a random place in it. Large ones add up to banks. Of small ones the highest counts,
 * which leaves creases between them, as in Worley's noise. */
static void add_puff(float *octave, int cells, int column, int row)
{
    const float step = (float)SIDE / (float)cells;
    const float x = ((float)column + hash(column, row, cells, 0)) * step;
    const float y = ((float)row + hash(column, row, cells, 1)) * step;
    const float height = hash(column, row, cells, 2);
    const bool is_bank = cells <= SMOOTH_CELLS;
    const float reach = (is_bank ? 1.2f : 1.0f) * step;
    for (int v = (int)ceilf(y - reach); (float)v < y + reach; v++) {
        for (int u = (int)ceilf(x - reach); (float)u < x + reach; u++) {
            const float squared = ((float)u - x) * ((float)u - x) + ((float)v - y) * ((float)v - y);
            const float dome = MAX(1 - squared / (reach * reach), 0);
            float *texel = &octave[(v & (SIDE - 1)) * SIDE + (u & (SIDE - 1))];
            *texel = is_bank ? *texel + dome * dome * (height - 0.5f) : MAX(*texel, dome * (0.6f + 0.6f * height));
        }
    }
}

static void add_octave(float *thickness, int cells, float weight)
{
    g_autofree float *octave = g_new0(float, (size_t)SIDE *SIDE);
    for (int i = 0; i < cells * cells; i++)
        add_puff(octave, cells, i % cells, i / cells);
    float sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += octave[i];
    for (int i = 0; i < SIDE * SIDE; i++)
        thickness[i] += weight * (octave[i] - sum / (SIDE * SIDE));
}

static float read_wrapped(const float *thickness, int u, int v)
{
    return thickness[(v & (SIDE - 1)) * SIDE + (u & (SIDE - 1))];
}

static uint8_t encode(float value)
{
    return (uint8_t)CLAMP(128 + 255 * value, 0, 255);
}

GessoImage *gesso_cloud_map_new(void)
{
    g_autofree float *thickness = g_new0(float, (size_t)SIDE *SIDE);
    float weight = 0.36f;
    for (int cells = FEWEST_CELLS; cells <= MOST_CELLS; cells *= 2) {
        add_octave(thickness, cells, weight);
        weight *= cells <= SMOOTH_CELLS ? 1 : FADING;
    }
    GessoImage *map = gesso_image_new(SIDE, SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    uint8_t *texel = map->pixels;
    for (int v = 0; v < SIDE; v++) {
        for (int u = 0; u < SIDE; u++) {
            *texel++ = encode(read_wrapped(thickness, u, v));
            *texel++ =
                encode(SLOPE_GAIN / SLOPE_REACH *
                       (read_wrapped(thickness, u + SLOPE_REACH, v) - read_wrapped(thickness, u - SLOPE_REACH, v)));
            *texel++ =
                encode(SLOPE_GAIN / SLOPE_REACH *
                       (read_wrapped(thickness, u, v + SLOPE_REACH) - read_wrapped(thickness, u, v - SLOPE_REACH)));
            *texel++ = 255;
        }
    }
    return map;
}
