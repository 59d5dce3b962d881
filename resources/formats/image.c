#include "resources/formats/image.h"

#include "resources/core/serial.h"

#include <math.h>
#include <string.h>

enum { MOST_MIPS = 15 };

static size_t get_pixel_size(GessoPixelFormat format)
{
    return format == GESSO_PIXELS_RGBA8 ? 4 : 8;
}

static size_t get_face_size(const GessoImage *image, int mip)
{
    return (size_t)MAX(image->width >> mip, 1) * MAX(image->height >> mip, 1) * get_pixel_size(image->format);
}

static size_t get_mip_offset(const GessoImage *image, int mip)
{
    size_t offset = 0;
    for (int level = 0; level < mip; level++)
        offset += get_face_size(image, level) * image->faces;
    return offset;
}

GessoImage *gesso_image_new(int width, int height, int faces, int mips, GessoPixelFormat format)
{
    GessoImage *image = g_atomic_rc_box_new(GessoImage);
    *image = (GessoImage){.width = width, .height = height, .faces = faces, .mips = mips, .format = format};
    image->size = get_mip_offset(image, mips);
    image->pixels = g_malloc0(image->size);
    image->serial = gesso_next_serial();
    return image;
}

GessoImage *gesso_image_ref(GessoImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear_image(gpointer image)
{
    g_free(((GessoImage *)image)->pixels);
}

void gesso_image_unref(GessoImage *image)
{
    if (image)
        g_atomic_rc_box_release_full(image, clear_image);
}

uint8_t *gesso_image_get_pixels(const GessoImage *image, int mip, int face)
{
    return image->pixels + get_mip_offset(image, mip) + get_face_size(image, mip) * face;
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

static void read_pixel(const GessoImage *image, int x, int y, float pixel[4])
{
    const size_t first = ((size_t)y * image->width + x) * 4;
    for (int channel = 0; channel < 4; channel++) {
        if (image->format == GESSO_PIXELS_RGBA8)
            pixel[channel] = image->pixels[first + channel] / 255.0f;
        else
            pixel[channel] = gesso_half_to_float(((const uint16_t *)image->pixels)[first + channel]);
    }
}

/* Weighted by alpha, so that the colour hidden in clear pixels does not bleed into the edges. */
static void average_box(const GessoImage *image, int left, int top, int right, int bottom, float mean[4])
{
    const float least_weight = 1e-4f;
    double sum[4] = {0};
    double weights = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            float pixel[4];
            read_pixel(image, x, y, pixel);
            const float weight = MAX(pixel[3], least_weight);
            for (int channel = 0; channel < 3; channel++)
                sum[channel] += pixel[channel] * weight;
            sum[3] += pixel[3];
            weights += weight;
        }
    }
    for (int channel = 0; channel < 3; channel++)
        mean[channel] = (float)(sum[channel] / weights);
    mean[3] = (float)(sum[3] / ((right - left) * (bottom - top)));
}

GessoImage *gesso_image_new_thumbnail(const GessoImage *image, int side)
{
    const int longest = MAX(MAX(image->width, image->height), side);
    const int width = MAX((image->width * side + longest / 2) / longest, 1);
    const int height = MAX((image->height * side + longest / 2) / longest, 1);
    GessoImage *thumbnail = gesso_image_new(width, height, 1, 1, GESSO_PIXELS_RGBA8);
    uint8_t *out = thumbnail->pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float mean[4];
            average_box(image, x * image->width / width, y * image->height / height, (x + 1) * image->width / width,
                        (y + 1) * image->height / height, mean);
            for (int channel = 0; channel < 4; channel++) {
                const float value = fminf(fmaxf(mean[channel], 0), 1);
                const bool linear = image->format == GESSO_PIXELS_RGBA16F && channel < 3;
                *out++ = (uint8_t)lrintf(255 * (linear ? gesso_srgb_encode(value) : value));
            }
        }
    }
    return thumbnail;
}

void gesso_image_write(const GessoImage *image, GByteArray *out)
{
    gesso_write_u32(out, image->width);
    gesso_write_u32(out, image->height);
    gesso_write_u32(out, image->faces);
    gesso_write_u32(out, image->mips);
    gesso_write_u32(out, image->format);
    gesso_write_raw(out, image->pixels, image->size);
}

static bool is_possible(const GessoImage *shape)
{
    return shape->width >= 1 && shape->width <= GESSO_MAX_IMAGE_SIDE && shape->height >= 1 &&
           shape->height <= GESSO_MAX_IMAGE_SIDE && (shape->faces == 1 || shape->faces == 6) && shape->mips >= 1 &&
           shape->mips <= MOST_MIPS && shape->format <= GESSO_PIXELS_RGBA16F;
}

GessoImage *gesso_image_read(GessoReader *in)
{
    GessoImage shape = {0};
    shape.width = (int)gesso_read_u32(in);
    shape.height = (int)gesso_read_u32(in);
    shape.faces = (int)gesso_read_u32(in);
    shape.mips = (int)gesso_read_u32(in);
    shape.format = gesso_read_u32(in);
    if (in->failed || !is_possible(&shape) || get_mip_offset(&shape, shape.mips) > in->left) {
        in->failed = true;
        return NULL;
    }
    GessoImage *image = gesso_image_new(shape.width, shape.height, shape.faces, shape.mips, shape.format);
    gesso_read_raw(in, image->pixels, image->size);
    return image;
}
