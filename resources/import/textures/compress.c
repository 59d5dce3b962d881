#include "resources/import/textures/compress.h"

#include "resources/formats/blocks/blocks.h"
#include "resources/formats/images/bytes.h"
#include "resources/formats/texels.h"
#include "resources/import/textures/build.h"
#include "resources/import/textures/channel-block.h"

#include <stb_dxt.h>
#include <string.h>

enum { SIDE = 4, TEXELS = 16, LEAST_SOLID_ALPHA = 128, CLEAR_INDEX = 3 };

typedef void (*Encoder)(const uint8_t texels[TEXELS][4], uint8_t *block);

typedef struct {
    const GessoImage *source;
    int source_mip;
    GessoImage *texture;
    Encoder encode;
} Compression;

static void encode_bc1(const uint8_t texels[TEXELS][4], uint8_t *block)
{
    /* stb_dxt has exact tables for a block of one colour, but finds such a block only if its alpha is even too. */
    uint8_t opaque[TEXELS][4];
    memcpy(opaque, texels, sizeof opaque);
    for (int i = 0; i < TEXELS; i++)
        opaque[i][3] = 255;
    stb_compress_dxt_block(block, opaque[0], 0, STB_DXT_HIGHQUAL);
}

static uint32_t find_nearest(const uint8_t texel[4], uint8_t palette[4][4])
{
    uint32_t nearest = 0;
    int least = G_MAXINT;
    for (uint32_t index = 0; index < CLEAR_INDEX; index++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++)
            distance += (texel[channel] - palette[index][channel]) * (texel[channel] - palette[index][channel]);
        nearest = distance < least ? index : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

/* stb_dxt finds the end points for the solid texels. In the other order, they mean three colours and clear. */
static void encode_bc1_cutout(const uint8_t texels[TEXELS][4], uint8_t *block)
{
    uint8_t solid[TEXELS][4] = {0};
    int count = 0;
    for (int i = 0; i < TEXELS; i++) {
        if (texels[i][3] >= LEAST_SOLID_ALPHA)
            memcpy(solid[count++], texels[i], 4);
    }
    for (int i = count; count > 0 && i < TEXELS; i++)
        memcpy(solid[i], solid[i - count], 4);
    encode_bc1((const uint8_t(*)[4])solid, block);
    if (count == TEXELS)
        return;
    gesso_put_le32(block, gesso_get_le16(block + 2) | gesso_get_le16(block) << 16);
    uint8_t palette[4][4];
    gesso_get_bc1_palette(block, palette);
    uint32_t indices = 0;
    for (int i = 0; i < TEXELS; i++)
        indices |= (texels[i][3] >= LEAST_SOLID_ALPHA ? find_nearest(texels[i], palette) : CLEAR_INDEX) << 2 * i;
    gesso_put_le32(block + 4, indices);
}

static void encode_channel(const uint8_t texels[TEXELS][4], int channel, uint8_t *block)
{
    uint8_t levels[TEXELS];
    for (int i = 0; i < TEXELS; i++)
        levels[i] = texels[i][channel];
    gesso_encode_channel_block(levels, block);
}

static void encode_bc3(const uint8_t texels[TEXELS][4], uint8_t *block)
{
    encode_channel(texels, 3, block);
    encode_bc1(texels, block + 8);
}

static void encode_bc4(const uint8_t texels[TEXELS][4], uint8_t *block)
{
    encode_channel(texels, 0, block);
}

static void encode_bc5(const uint8_t texels[TEXELS][4], uint8_t *block)
{
    encode_channel(texels, 0, block);
    encode_channel(texels, 1, block + 8);
}

static const Encoder encoders[GESSO_PIXEL_FORMAT_COUNT] = {
    [GESSO_PIXELS_BC1] = encode_bc1,
    [GESSO_PIXELS_BC3] = encode_bc3,
    [GESSO_PIXELS_BC4] = encode_bc4,
    [GESSO_PIXELS_BC5] = encode_bc5,
};

bool gesso_texture_can_be_made_in(GessoPixelFormat format)
{
    return encoders[format] || gesso_pixel_format_get_unpacked(format) == format;
}

static void compress_band(GessoImageArea band, float *room, void *data)
{
    const Compression *compression = data;
    const size_t stride = (size_t)4 * band.width;
    const size_t block_size = (size_t)gesso_pixel_format_get_info(compression->texture->format)->block_bytes;
    const size_t across = (size_t)(band.width + SIDE - 1) / SIDE;
    const uint8_t *rows =
        gesso_image_get_pixels(compression->source, compression->source_mip, band.plane) + band.y * stride;
    uint8_t *block =
        gesso_image_get_pixels(compression->texture, band.mip, band.plane) + band.y / SIDE * across * block_size;
    for (int left = 0; left < band.width; left += SIDE, block += block_size) {
        uint8_t texels[TEXELS][4];
        const int columns = MIN(band.width - left, SIDE);
        for (int y = 0; y < SIDE; y++) {
            const uint8_t *row = rows + (y < band.height ? y : y % band.height) * stride + (size_t)4 * left;
            for (int x = 0; x < SIDE; x++)
                memcpy(texels[SIDE * y + x], row + 4 * (x < columns ? x : x % columns), 4);
        }
        compression->encode((const uint8_t(*)[4])texels, block);
    }
}

void gesso_texture_compress_mip(const GessoImage *source, int source_mip, GessoImage *texture, int mip)
{
    const bool has_holes = texture->format == GESSO_PIXELS_BC1 && texture->use == GESSO_USE_CUTOUT;
    Compression compression = {source, source_mip, texture, has_holes ? encode_bc1_cutout : encoders[texture->format]};
    gesso_image_for_each_band(texture, mip, compress_band, &compression);
}
