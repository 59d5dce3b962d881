#include "resources/formats/blocks/blocks.h"

#include "resources/formats/image.h"
#include "resources/formats/images/bytes.h"

#include <string.h>

enum { TEXELS = 16, HALF_ONE = 0x3c00 };

static void expand_565(uint32_t packed, uint8_t colour[4])
{
    const uint32_t red = packed >> 11;
    const uint32_t green = packed >> 5 & 63;
    const uint32_t blue = packed & 31;
    colour[0] = (uint8_t)(red << 3 | red >> 2);
    colour[1] = (uint8_t)(green << 2 | green >> 4);
    colour[2] = (uint8_t)(blue << 3 | blue >> 2);
    colour[3] = 255;
}

static void make_palette(const uint8_t *block, bool may_be_clear, uint8_t palette[4][4])
{
    const uint32_t first = gesso_get_le16(block);
    const uint32_t second = gesso_get_le16(block + 2);
    const bool has_clear = may_be_clear && first <= second;
    expand_565(first, palette[0]);
    expand_565(second, palette[1]);
    for (int channel = 0; channel < 4; channel++) {
        const int a = palette[0][channel];
        const int b = palette[1][channel];
        palette[2][channel] = (uint8_t)(has_clear ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][channel] = (uint8_t)(has_clear ? 0 : (a + 2 * b) / 3);
    }
}

void gesso_get_bc1_palette(const uint8_t *block, uint8_t palette[4][4])
{
    make_palette(block, true, palette);
}

static void decode_colours(const uint8_t *block, bool may_be_clear, uint8_t *texels)
{
    uint8_t palette[4][4];
    make_palette(block, may_be_clear, palette);
    uint32_t indices = gesso_get_le32(block + 4);
    for (int i = 0; i < TEXELS; i++, indices >>= 2)
        memcpy(texels + 4 * i, palette[indices & 3], 4);
}

static void decode_channel(const uint8_t *block, uint8_t *channel)
{
    const int a = block[0];
    const int b = block[1];
    uint8_t levels[8] = {block[0], block[1], [6] = 0, [7] = 255};
    for (int i = 1; a > b && i < 7; i++)
        levels[i + 1] = (uint8_t)(((7 - i) * a + i * b + 3) / 7);
    for (int i = 1; a <= b && i < 5; i++)
        levels[i + 1] = (uint8_t)(((5 - i) * a + i * b + 2) / 5);
    uint64_t indices = gesso_get_le64(block) >> 16;
    for (int i = 0; i < TEXELS; i++, indices >>= 3)
        channel[4 * i] = levels[indices & 7];
}

static void decode_signed_channel(const uint8_t *block, uint16_t *channel)
{
    const float a = MAX((int8_t)block[0], -127) / 127.0f;
    const float b = MAX((int8_t)block[1], -127) / 127.0f;
    const int steps = (int8_t)block[0] > (int8_t)block[1] ? 7 : 5;
    float levels[8] = {a, b, [6] = -1, [7] = 1};
    for (int i = 1; i < steps; i++)
        levels[i + 1] = ((steps - i) * a + i * b) / steps;
    uint64_t indices = gesso_get_le64(block) >> 16;
    for (int i = 0; i < TEXELS; i++, indices >>= 3)
        channel[4 * i] = gesso_half_from_float(levels[indices & 7]);
}

void gesso_decode_bc1(const uint8_t *block, void *texels)
{
    decode_colours(block, true, texels);
}

void gesso_decode_bc2(const uint8_t *block, void *texels)
{
    decode_colours(block + 8, false, texels);
    uint64_t alphas = gesso_get_le64(block);
    for (int i = 0; i < TEXELS; i++, alphas >>= 4)
        ((uint8_t *)texels)[4 * i + 3] = (uint8_t)((alphas & 15) * 17);
}

void gesso_decode_bc3(const uint8_t *block, void *texels)
{
    decode_colours(block + 8, false, texels);
    decode_channel(block, (uint8_t *)texels + 3);
}

void gesso_decode_bc4(const uint8_t *block, void *texels)
{
    for (int i = 0; i < TEXELS; i++)
        memcpy((uint8_t *)texels + 4 * i, (uint8_t[]){0, 0, 0, 255}, 4);
    decode_channel(block, texels);
}

void gesso_decode_bc5(const uint8_t *block, void *texels)
{
    gesso_decode_bc4(block, texels);
    decode_channel(block + 8, (uint8_t *)texels + 1);
}

void gesso_decode_bc4_signed(const uint8_t *block, void *texels)
{
    for (int i = 0; i < TEXELS; i++)
        memcpy((uint16_t *)texels + 4 * i, (uint16_t[]){0, 0, 0, HALF_ONE}, 8);
    decode_signed_channel(block, texels);
}

void gesso_decode_bc5_signed(const uint8_t *block, void *texels)
{
    gesso_decode_bc4_signed(block, texels);
    decode_signed_channel(block + 8, (uint16_t *)texels + 1);
}
