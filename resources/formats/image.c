#include "resources/formats/image.h"

#include "resources/core/serial.h"

#include <math.h>
#include <string.h>

enum { MOST_MIPS = 15 };

static const GessoPixelFormatInfo format_infos[GESSO_PIXEL_FORMAT_COUNT] = {
    [GESSO_PIXELS_RGBA8] = {"RGBA8", 1, 4, false},
    [GESSO_PIXELS_RGBA16F] = {"RGBA16F", 1, 8, true},
    [GESSO_PIXELS_RGBA16] = {"RGBA16", 1, 8, false},
    [GESSO_PIXELS_RGBA32F] = {"RGBA32F", 1, 16, true},
    [GESSO_PIXELS_BC1] = {"BC1", 4, 8, false},
    [GESSO_PIXELS_BC2] = {"BC2", 4, 16, false},
    [GESSO_PIXELS_BC3] = {"BC3", 4, 16, false},
    [GESSO_PIXELS_BC4] = {"BC4", 4, 8, false},
    [GESSO_PIXELS_BC4_SIGNED] = {"BC4 signed", 4, 8, false},
    [GESSO_PIXELS_BC5] = {"BC5", 4, 16, false},
    [GESSO_PIXELS_BC5_SIGNED] = {"BC5 signed", 4, 16, false},
    [GESSO_PIXELS_BC6H] = {"BC6H", 4, 16, true},
    [GESSO_PIXELS_BC6H_SIGNED] = {"BC6H signed", 4, 16, true},
    [GESSO_PIXELS_BC7] = {"BC7", 4, 16, false},
};

static gint images_alive;

const GessoPixelFormatInfo *gesso_pixel_format_get_info(GessoPixelFormat format)
{
    return &format_infos[format];
}

int gesso_image_count_planes(const GessoImage *image, int mip)
{
    return MAX(image->layers, 1) * MAX(image->faces, 1) * MAX(image->depth >> mip, 1);
}

size_t gesso_image_get_plane_size(const GessoImage *image, int mip)
{
    const GessoPixelFormatInfo *info = &format_infos[image->format];
    const size_t across = (size_t)(MAX(image->width >> mip, 1) - 1) / info->block_side + 1;
    const size_t down = (size_t)(MAX(image->height >> mip, 1) - 1) / info->block_side + 1;
    return across * down * info->block_bytes;
}

static size_t get_mip_offset(const GessoImage *image, int mip)
{
    size_t offset = 0;
    for (int level = 0; level < mip; level++)
        offset += gesso_image_get_plane_size(image, level) * gesso_image_count_planes(image, level);
    return offset;
}

static bool is_within(int value, int least, int most)
{
    return value >= least && value <= most;
}

size_t gesso_image_shape_measure(const GessoImage *shape)
{
    const bool has_sides =
        is_within(shape->width, 1, GESSO_MAX_IMAGE_SIDE) && is_within(shape->height, 1, GESSO_MAX_IMAGE_SIDE);
    const bool has_planes =
        (is_within(shape->faces, 0, 1) || shape->faces == 6) && is_within(shape->layers, 0, GESSO_MAX_IMAGE_PLANES) &&
        is_within(shape->depth, 0, shape->layers > 1 || shape->faces > 1 ? 1 : GESSO_MAX_IMAGE_PLANES);
    if (!has_sides || !has_planes || !is_within(shape->mips, 0, MOST_MIPS) || shape->format >= GESSO_PIXEL_FORMAT_COUNT)
        return 0;
    return get_mip_offset(shape, MAX(shape->mips, 1));
}

/* Takes `pixels`. */
static GessoImage *new_image(const GessoImage *shape, uint8_t *pixels, size_t size)
{
    GessoImage *image = g_atomic_rc_box_new(GessoImage);
    *image = *shape;
    image->faces = MAX(shape->faces, 1);
    image->mips = MAX(shape->mips, 1);
    image->layers = MAX(shape->layers, 1);
    image->depth = MAX(shape->depth, 1);
    image->pixels = pixels;
    image->size = size;
    image->serial = gesso_next_serial();
    g_atomic_int_inc(&images_alive);
    return image;
}

GessoImage *gesso_image_new(int width, int height, int faces, int mips, GessoPixelFormat format)
{
    const GessoImage shape = {.width = width, .height = height, .faces = faces, .mips = mips, .format = format};
    const size_t size = get_mip_offset(&shape, mips);
    return new_image(&shape, g_malloc0(size), size);
}

GessoImage *gesso_image_new_shaped(const GessoImage *shape)
{
    const size_t size = gesso_image_shape_measure(shape);
    uint8_t *pixels = g_try_malloc0(size);
    return pixels ? new_image(shape, pixels, size) : NULL;
}

GessoImage *gesso_image_ref(GessoImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear_image(gpointer image)
{
    g_free(((GessoImage *)image)->pixels);
    g_atomic_int_add(&images_alive, -1);
}

void gesso_image_unref(GessoImage *image)
{
    if (image)
        g_atomic_rc_box_release_full(image, clear_image);
}

int gesso_image_count_alive(void)
{
    return g_atomic_int_get(&images_alive);
}

uint8_t *gesso_image_get_pixels(const GessoImage *image, int mip, int plane)
{
    return image->pixels + get_mip_offset(image, mip) + gesso_image_get_plane_size(image, mip) * plane;
}

typedef union {
    float value;
    uint32_t bits;
} FloatBits;

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_SMALLEST_NORMAL = 0x0400,
    EXTRA_MANTISSA_BITS = 13,
    EXTRA_EXPONENT_BIAS = (127 - 15) << 23,
};

uint16_t gesso_half_from_float(float value)
{
    if (isnan(value))
        return HALF_NAN;
    const uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    const FloatBits size = {.value = MIN(fabsf(value), GESSO_MAX_HALF)};
    if (size.value < 0x1p-14f)
        return (uint16_t)(sign | (uint32_t)lrintf(size.value * 0x1p24f));
    const uint32_t odd = (size.bits >> EXTRA_MANTISSA_BITS) & 1;
    const uint32_t rounded = size.bits + (1 << (EXTRA_MANTISSA_BITS - 1)) - 1 + odd;
    return (uint16_t)(sign | ((rounded - EXTRA_EXPONENT_BIAS) >> EXTRA_MANTISSA_BITS));
}

float gesso_half_to_float(uint16_t half)
{
    const uint32_t size = half & ~HALF_SIGN;
    FloatBits result = {.bits = (size << EXTRA_MANTISSA_BITS) + EXTRA_EXPONENT_BIAS};
    if (size < HALF_SMALLEST_NORMAL)
        result.value = (float)size * 0x1p-24f;
    else if (size >= HALF_INFINITY)
        result.value = size == HALF_INFINITY ? INFINITY : NAN;
    return half & HALF_SIGN ? -result.value : result.value;
}

float gesso_srgb_decode(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float gesso_srgb_encode(float linear)
{
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

void gesso_image_write(const GessoImage *image, GByteArray *out)
{
    gesso_write_raw(out, image, offsetof(GessoImage, pixels));
    gesso_write_raw(out, image->pixels, image->size);
}

GessoImage *gesso_image_read(GessoReader *in)
{
    GessoImage shape = {0};
    gesso_read_raw(in, &shape, offsetof(GessoImage, pixels));
    shape.stored_as[sizeof shape.stored_as - 1] = '\0';
    GessoImage *image = gesso_image_shape_measure(&shape) <= in->left ? gesso_image_new_shaped(&shape) : NULL;
    if (image)
        gesso_read_raw(in, image->pixels, image->size);
    else
        in->failed = true;
    return image;
}
