#include "resources/formats/texels.h"

#include "resources/core/parallel.h"
#include "resources/formats/blocks/blocks.h"

#include <math.h>
#include <string.h>

enum { SIDE = 4, TEXELS_PER_TASK = 1 << 16 };

static const struct {
    void (*decode)(const uint8_t *block, void *texels);
    GessoPixelFormat unpacked;
    int channels;
} codings[GESSO_PIXEL_FORMAT_COUNT] = {
    [GESSO_PIXELS_RGBA8] = {NULL, GESSO_PIXELS_RGBA8, 4},
    [GESSO_PIXELS_RGBA16F] = {NULL, GESSO_PIXELS_RGBA16F, 4},
    [GESSO_PIXELS_RGBA16] = {NULL, GESSO_PIXELS_RGBA16, 4},
    [GESSO_PIXELS_RGBA32F] = {NULL, GESSO_PIXELS_RGBA32F, 4},
    [GESSO_PIXELS_BC1] = {gesso_decode_bc1, GESSO_PIXELS_RGBA8, 4},
    [GESSO_PIXELS_BC2] = {gesso_decode_bc2, GESSO_PIXELS_RGBA8, 4},
    [GESSO_PIXELS_BC3] = {gesso_decode_bc3, GESSO_PIXELS_RGBA8, 4},
    [GESSO_PIXELS_BC4] = {gesso_decode_bc4, GESSO_PIXELS_RGBA8, 1},
    [GESSO_PIXELS_BC4_SIGNED] = {gesso_decode_bc4_signed, GESSO_PIXELS_RGBA16F, 1},
    [GESSO_PIXELS_BC5] = {gesso_decode_bc5, GESSO_PIXELS_RGBA8, 2},
    [GESSO_PIXELS_BC5_SIGNED] = {gesso_decode_bc5_signed, GESSO_PIXELS_RGBA16F, 2},
    [GESSO_PIXELS_BC6H] = {gesso_decode_bc6h, GESSO_PIXELS_RGBA16F, 3},
    [GESSO_PIXELS_BC6H_SIGNED] = {gesso_decode_bc6h_signed, GESSO_PIXELS_RGBA16F, 3},
    [GESSO_PIXELS_BC7] = {gesso_decode_bc7, GESSO_PIXELS_RGBA8, 4},
};

GessoPixelFormat gesso_pixel_format_get_unpacked(GessoPixelFormat format)
{
    return codings[format].unpacked;
}

bool gesso_pixel_format_is_signed(GessoPixelFormat format)
{
    return format == GESSO_PIXELS_BC4_SIGNED || format == GESSO_PIXELS_BC5_SIGNED;
}

int gesso_image_count_channels(const GessoImage *image)
{
    return image->channels > 0 ? image->channels : codings[image->format].channels;
}

const char *gesso_image_get_format_name(const GessoImage *image)
{
    return image->stored_as[0] ? image->stored_as : gesso_pixel_format_get_info(image->format)->name;
}

static size_t get_unit_size(GessoPixelFormat format)
{
    return (size_t)gesso_pixel_format_get_info(format)->block_bytes;
}

static const float *get_halves(void)
{
    static float values[1 << 16];
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (size_t half = 0; half < G_N_ELEMENTS(values); half++)
            values[half] = gesso_half_to_float((uint16_t)half);
        g_once_init_leave(&ready, 1);
    }
    return values;
}

static void load_texels(const void *restrict stored, GessoPixelFormat format, size_t count, float *restrict out)
{
    const uint8_t *bytes = stored;
    const uint16_t *words = stored;
    if (format == GESSO_PIXELS_RGBA8) {
        for (size_t i = 0; i < 4 * count; i++)
            out[i] = bytes[i] / 255.0f;
    } else if (format == GESSO_PIXELS_RGBA16) {
        for (size_t i = 0; i < 4 * count; i++)
            out[i] = words[i] / 65535.0f;
    } else if (format == GESSO_PIXELS_RGBA16F) {
        const float *halves = get_halves();
        for (size_t i = 0; i < 4 * count; i++)
            out[i] = halves[words[i]];
    } else {
        memcpy(out, stored, 4 * count * sizeof *out);
    }
}

static float clamp_to_unit(float value)
{
    const float positive = value > 0 ? value : 0; /* NaN too. */
    return positive < 1 ? positive : 1;
}

static void store_texels(const float *restrict values, GessoPixelFormat format, size_t count, void *restrict stored)
{
    const uint16_t half_infinity = 0x7c00;
    uint8_t *bytes = stored;
    uint16_t *words = stored;
    if (format == GESSO_PIXELS_RGBA8) {
        for (size_t i = 0; i < 4 * count; i++)
            bytes[i] = (uint8_t)((uint32_t)(clamp_to_unit(values[i]) * 510 + 1) / 2);
    } else if (format == GESSO_PIXELS_RGBA16) {
        for (size_t i = 0; i < 4 * count; i++)
            words[i] = (uint16_t)((uint32_t)(clamp_to_unit(values[i]) * 131070 + 1) / 2);
    } else if (format == GESSO_PIXELS_RGBA16F) {
        for (size_t i = 0; i < 4 * count; i++)
            words[i] = isinf(values[i]) ? half_infinity | (values[i] < 0) << 15 : gesso_half_from_float(values[i]);
    } else {
        memcpy(stored, values, 4 * count * sizeof *values);
    }
}

/* The first texel of an area, in an image that is not in blocks. */
static uint8_t *locate(const GessoImage *image, GessoImageArea area, size_t *stride)
{
    const size_t texel_size = get_unit_size(image->format);
    *stride = texel_size * MAX(image->width >> area.mip, 1);
    return gesso_image_get_pixels(image, area.mip, area.plane) + area.y * *stride + area.x * texel_size;
}

/* Writes the area's rows one after another: as floats, or in the format that the blocks decode to. */
static void decode_area(const GessoImage *image, GessoImageArea area, bool as_floats, uint8_t *out)
{
    const GessoPixelFormat unpacked = codings[image->format].unpacked;
    const size_t block_size = get_unit_size(image->format);
    const size_t texel_size = get_unit_size(unpacked);
    const size_t out_size = as_floats ? 4 * sizeof(float) : texel_size;
    const size_t across = (size_t)(MAX(image->width >> area.mip, 1) + SIDE - 1) / SIDE;
    const uint8_t *blocks = gesso_image_get_pixels(image, area.mip, area.plane);
    for (int top = area.y / SIDE * SIDE; top < area.y + area.height; top += SIDE) {
        for (int left = area.x / SIDE * SIDE; left < area.x + area.width; left += SIDE) {
            uint16_t texels[4 * SIDE * SIDE];
            codings[image->format].decode(blocks + (top / SIDE * across + left / SIDE) * block_size, texels);
            const int x = MAX(left, area.x);
            const size_t count = (size_t)(MIN(left + SIDE, area.x + area.width) - x);
            for (int y = MAX(top, area.y); y < MIN(top + SIDE, area.y + area.height); y++) {
                const uint8_t *from = (uint8_t *)texels + ((y - top) * SIDE + x - left) * texel_size;
                void *to = out + ((size_t)(y - area.y) * area.width + x - area.x) * out_size;
                if (as_floats)
                    load_texels(from, unpacked, count, to);
                else if (count * texel_size == 16)
                    memcpy(to, from, 16); /* A constant size needs no call. */
                else
                    memcpy(to, from, count * texel_size);
            }
        }
    }
}

void gesso_image_read_texels(const GessoImage *image, GessoImageArea area, float *texels)
{
    if (codings[image->format].decode) {
        decode_area(image, area, true, (uint8_t *)texels);
        return;
    }
    size_t stride = 0;
    const uint8_t *first = locate(image, area, &stride);
    for (size_t y = 0; y < (size_t)area.height; y++)
        load_texels(first + y * stride, image->format, (size_t)area.width, texels + 4 * y * area.width);
}

void gesso_image_write_texels(GessoImage *image, GessoImageArea area, const float *texels)
{
    g_return_if_fail(!codings[image->format].decode);
    size_t stride = 0;
    uint8_t *first = locate(image, area, &stride);
    for (size_t y = 0; y < (size_t)area.height; y++)
        store_texels(texels + 4 * y * area.width, image->format, (size_t)area.width, first + y * stride);
}

typedef struct {
    int mip;
    GessoBandFunc work;
    void *data;
    int width, height;
    size_t bands_per_plane;
} Banding;

static void run_bands(size_t first, size_t end, void *data)
{
    const Banding *banding = data;
    g_autofree float *room = g_new(float, (size_t)4 * SIDE * banding->width);
    for (size_t band = first; band < end; band++) {
        const int top = (int)(band % banding->bands_per_plane) * SIDE;
        const int plane = (int)(band / banding->bands_per_plane);
        const GessoImageArea area = {banding->mip, plane, 0, top, banding->width, MIN(SIDE, banding->height - top)};
        banding->work(area, room, banding->data);
    }
}

void gesso_image_for_each_band(const GessoImage *image, int mip, GessoBandFunc work, void *data)
{
    const int height = MAX(image->height >> mip, 1);
    Banding banding = {mip, work, data, MAX(image->width >> mip, 1), height, (size_t)(height + SIDE - 1) / SIDE};
    gesso_run_in_parallel(banding.bands_per_plane * gesso_image_count_planes(image, mip),
                          TEXELS_PER_TASK / (SIDE * banding.width), run_bands, &banding);
}

typedef struct {
    const GessoImage *from;
    GessoImage *to;
    GessoTexelFunc change;
} Conversion;

static void convert_band(GessoImageArea band, float *room, void *data)
{
    const Conversion *conversion = data;
    if (!conversion->change && codings[conversion->from->format].unpacked == conversion->to->format) {
        size_t stride = 0;
        decode_area(conversion->from, band, false, locate(conversion->to, band, &stride));
        return;
    }
    gesso_image_read_texels(conversion->from, band, room);
    for (int i = 0; conversion->change && i < band.width * band.height; i++)
        conversion->change(room + 4 * i);
    gesso_image_write_texels(conversion->to, band, room);
}

GessoImage *gesso_image_map(GessoImage *image, GessoPixelFormat format, GessoTexelFunc change)
{
    if (image->format == format && !change)
        return gesso_image_ref(image);
    g_return_val_if_fail(!codings[format].decode, NULL);
    GessoImage shape = *image;
    shape.format = format;
    shape.channels = gesso_image_count_channels(image);
    shape.stored_as[0] = '\0';
    Conversion conversion = {image, gesso_image_new_shaped(&shape), change};
    for (int mip = 0; conversion.to && mip < image->mips; mip++)
        gesso_image_for_each_band(image, mip, convert_band, &conversion);
    return conversion.to;
}

GessoImage *gesso_image_convert(GessoImage *image, GessoPixelFormat format)
{
    return gesso_image_map(image, format, NULL);
}

GessoImage *gesso_image_make_plain(GessoImage *image)
{
    const bool has_floats = gesso_pixel_format_get_info(codings[image->format].unpacked)->is_float;
    return gesso_image_convert(image, has_floats ? GESSO_PIXELS_RGBA16F : GESSO_PIXELS_RGBA8);
}

GessoImage *gesso_image_extract(const GessoImage *image, int mip, int plane)
{
    GessoImage shape = *image;
    shape.width = MAX(image->width >> mip, 1);
    shape.height = MAX(image->height >> mip, 1);
    shape.faces = shape.mips = shape.layers = shape.depth = 1;
    GessoImage *part = gesso_image_new_shaped(&shape);
    if (part)
        memcpy(part->pixels, gesso_image_get_pixels(image, mip, plane), part->size);
    return part;
}

void gesso_texel_encode_srgb(float texel[4])
{
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = gesso_srgb_encode(clamp_to_unit(texel[channel]));
}

void gesso_texel_decode_srgb(float texel[4])
{
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = gesso_srgb_decode(texel[channel]);
}

void gesso_texel_remove_sign(float texel[4])
{
    for (int channel = 0; channel < 2; channel++)
        texel[channel] = texel[channel] / 2 + 0.5f;
}

void gesso_texel_complete_normal(float texel[4])
{
    const float x = 2 * texel[0] - 1;
    const float y = 2 * texel[1] - 1;
    texel[2] = sqrtf(clamp_to_unit(1 - x * x - y * y)) / 2 + 0.5f;
}

void gesso_texel_complete_signed_normal(float texel[4])
{
    gesso_texel_remove_sign(texel);
    gesso_texel_complete_normal(texel);
}

bool gesso_image_looks_grey(const GessoImage *image)
{
    const int samples = 7;
    const float tolerance = 0.06f; /* For JPEG and for blocks. */
    for (int i = 0; i < samples && gesso_image_count_channels(image) > 1; i++) {
        float texel[4] = {0};
        const GessoImageArea area = {0, 0, image->width * i / samples, image->height * (i * 3 % samples) / samples,
                                     1, 1};
        gesso_image_read_texels(image, area, texel);
        if (fabsf(texel[0] - texel[1]) > tolerance || fabsf(texel[2] - texel[1]) > tolerance)
            return false;
    }
    return true;
}
