#include "resources/formats/images/layout.h"

#include "resources/core/parallel.h"
#include "resources/formats/texels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TEXELS_PER_TASK = 1 << 16, EXPONENT_SHIFT = 27, EXPONENT_BIAS = 15 + 9 };

static const char letters[] = "RGBA";

/* "BGRA8" where the fields are of one width, or else "BGR565". */
static void write_name(GessoLayout *layout, const char *text)
{
    static const char *const endings[] = {"", " signed", "F", " shared exponent"};
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) widths = g_string_new(NULL);
    int width = 0;
    bool is_even = true;
    for (char *at = (char *)text; g_ascii_isupper(*at);) {
        const char letter = *at;
        const int own = (int)strtol(at + 1, &at, 10);
        if (letter == 'X')
            continue;
        g_string_append_c(name, letter);
        g_string_append_printf(widths, "%d", own);
        is_even = is_even && (width == 0 || width == own);
        width = own;
    }
    if (is_even)
        g_string_printf(widths, "%d", width);
    g_snprintf(layout->name, sizeof layout->name, "%s%s%s", name->str, widths->str, endings[layout->numbers]);
}

static GessoPixelFormat choose_format(const GessoLayout *layout)
{
    const int widest = MAX(MAX(layout->widths[0], layout->widths[1]), MAX(layout->widths[2], layout->widths[3]));
    if (widest > 16 || (layout->numbers == GESSO_NUMBERS_SIGNED && widest > 10))
        return GESSO_PIXELS_RGBA32F;
    if (layout->numbers != GESSO_NUMBERS_UNSIGNED)
        return GESSO_PIXELS_RGBA16F;
    return widest > 8 ? GESSO_PIXELS_RGBA16 : GESSO_PIXELS_RGBA8;
}

static GessoLayout parse_fields(const char *text, GessoNumbers numbers)
{
    GessoLayout layout = {.numbers = numbers};
    int shift = 0;
    for (char *at = (char *)text; g_ascii_isupper(*at);) {
        const char letter = *at;
        const int width = (int)strtol(at + 1, &at, 10);
        for (int channel = 0; channel < 4; channel++) {
            if (letter == letters[channel] || (letter == 'L' && channel < 3)) {
                layout.shifts[channel] = shift;
                layout.widths[channel] = width;
            }
        }
        layout.channels += letter != 'X';
        shift += width;
    }
    if (layout.widths[3] > 0 && layout.channels % 2 == 1)
        layout.channels = 4;
    layout.unit_size = (size_t)shift / 8;
    layout.format = choose_format(&layout);
    write_name(&layout, text);
    layout.is_copied = g_str_equal(layout.name, gesso_pixel_format_get_info(layout.format)->name);
    return layout;
}

GessoLayout gesso_layout_parse(const char *text)
{
    for (GessoPixelFormat format = 0; format < GESSO_PIXEL_FORMAT_COUNT; format++) {
        const GessoPixelFormatInfo *info = gesso_pixel_format_get_info(format);
        if (g_str_equal(text, info->name)) {
            GessoLayout layout = {.format = format, .unit_size = (size_t)info->block_bytes, .is_copied = true};
            g_strlcpy(layout.name, text, sizeof layout.name);
            return layout;
        }
    }
    if (g_str_has_suffix(text, " exponent"))
        return parse_fields(text, GESSO_NUMBERS_SHARED_EXPONENT);
    if (g_str_has_suffix(text, " float"))
        return parse_fields(text, GESSO_NUMBERS_FLOAT);
    return parse_fields(text, g_str_has_suffix(text, " signed") ? GESSO_NUMBERS_SIGNED : GESSO_NUMBERS_UNSIGNED);
}

static char find_letter(const uint32_t masks[4], uint32_t bit)
{
    if (masks[0] & masks[1] & masks[2] & 1U << bit)
        return 'L';
    for (int channel = 0; channel < 4; channel++) {
        if (masks[channel] & 1U << bit)
            return letters[channel];
    }
    return 'X';
}

bool gesso_layout_from_masks(GessoLayout *layout, uint32_t bits, const uint32_t masks[4], GessoNumbers numbers)
{
    if (bits == 0 || bits > 32 || bits % 8 != 0)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t first = 0, end = 0; first < bits; first = end) {
        const char letter = find_letter(masks, first);
        while (end < bits && find_letter(masks, end) == letter)
            end++;
        if (letter != 'X' && strchr(text->str, letter))
            return false;
        g_string_append_printf(text, "%c%u", letter, end - first);
    }
    *layout = parse_fields(text->str, numbers);
    return layout->channels > 0 && layout->channels <= 4;
}

void gesso_layout_describe(const GessoLayout *layout, bool is_srgb, GessoImage *shape)
{
    shape->format = layout->format;
    shape->channels = layout->channels;
    shape->use = is_srgb ? GESSO_USE_COLOUR : GESSO_USE_UNKNOWN;
    g_snprintf(shape->stored_as, sizeof shape->stored_as, "%s%s", layout->name, is_srgb ? " sRGB" : "");
}

static size_t get_stride(const GessoLayout *layout, const GessoImage *shape, int mip, size_t alignment)
{
    const int side = gesso_pixel_format_get_info(layout->format)->block_side;
    const size_t size = layout->unit_size * ((MAX(shape->width >> mip, 1) + side - 1) / side);
    return (size + alignment - 1) / alignment * alignment;
}

size_t gesso_layout_measure(const GessoLayout *layout, const GessoImage *shape, int mip, size_t alignment)
{
    const int side = gesso_pixel_format_get_info(layout->format)->block_side;
    return get_stride(layout, shape, mip, alignment) * ((MAX(shape->height >> mip, 1) + side - 1) / side);
}

static uint32_t get_field(const uint8_t *texel, int shift, int width)
{
    uint64_t bits = 0;
    for (int byte = (shift + width - 1) / 8; byte >= shift / 8; byte--)
        bits = bits << 8 | texel[byte];
    return (uint32_t)(bits >> shift % 8 & (((uint64_t)1 << width) - 1));
}

static float decode_float(uint32_t field, int width)
{
    if (width < 32) /* The narrower ones are halves with no sign and fewer digits. */
        return gesso_half_to_float((uint16_t)(width == 16 ? field : field << (15 - width)));
    float value = 0;
    memcpy(&value, &field, sizeof value);
    return value;
}

static float decode_channel(const GessoLayout *layout, const uint8_t *texel, int channel)
{
    const int width = layout->widths[channel];
    if (width == 0)
        return channel == 3 ? 1 : 0;
    const uint32_t field = get_field(texel, layout->shifts[channel], width);
    const int64_t half_range = (int64_t)1 << (width - 1);
    if (layout->numbers == GESSO_NUMBERS_UNSIGNED)
        return (float)field / (float)(2 * half_range - 1);
    if (layout->numbers == GESSO_NUMBERS_SIGNED)
        return MAX((float)((field ^ half_range) - half_range) / (float)MAX(half_range - 1, 1), -1);
    if (layout->numbers == GESSO_NUMBERS_FLOAT)
        return decode_float(field, width);
    return ldexpf((float)field, (int)get_field(texel, EXPONENT_SHIFT, 5) - EXPONENT_BIAS);
}

static bool has_whole_bytes(const GessoLayout *layout)
{
    for (int channel = 0; channel < 4; channel++) {
        if (layout->widths[channel] % 8 != 0 || layout->shifts[channel] % 8 != 0)
            return false;
    }
    return layout->format == GESSO_PIXELS_RGBA8;
}

static void shuffle_bytes(const GessoLayout *layout, const uint8_t *restrict row, size_t count, uint8_t *restrict out)
{
    for (size_t channel = 0; channel < 4; channel++) {
        const uint8_t *in = row + layout->shifts[channel] / 8;
        const uint8_t missing = channel == 3 ? 255 : 0;
        for (size_t x = 0; x < count; x++)
            out[4 * x + channel] = layout->widths[channel] ? in[x * layout->unit_size] : missing;
    }
}

typedef struct {
    const GessoLayout *layout;
    const uint8_t *stored;
    size_t stride;
    GessoImage *image;
    GessoImageArea whole; /* Of the first plane. */
} Unpacking;

static void unpack_rows(size_t first, size_t end, void *data)
{
    const Unpacking *unpacking = data;
    const GessoLayout *layout = unpacking->layout;
    const GessoImageArea whole = unpacking->whole;
    const size_t width = (size_t)whole.width;
    g_autofree float *texels = g_new(float, 4 * width);
    for (size_t y = first; y < end; y++) {
        const uint8_t *row = unpacking->stored + y * unpacking->stride;
        if (has_whole_bytes(layout)) {
            shuffle_bytes(layout, row, width,
                          gesso_image_get_pixels(unpacking->image, whole.mip, whole.plane) + 4 * width * y);
            continue;
        }
        for (size_t i = 0; i < 4 * width; i++)
            texels[i] = decode_channel(layout, row + i / 4 * layout->unit_size, (int)(i % 4));
        const GessoImageArea area = {
            whole.mip, whole.plane + (int)(y / whole.height), 0, (int)(y % whole.height), whole.width, 1};
        gesso_image_write_texels(unpacking->image, area, texels);
    }
}

void gesso_layout_unpack(const GessoLayout *layout, const uint8_t *stored, size_t alignment, GessoImage *image, int mip,
                         int first, int count)
{
    if (layout->is_copied) {
        memcpy(gesso_image_get_pixels(image, mip, first), stored, gesso_image_get_plane_size(image, mip) * count);
        return;
    }
    const GessoImageArea whole = {mip, first, 0, 0, MAX(image->width >> mip, 1), MAX(image->height >> mip, 1)};
    Unpacking unpacking = {layout, stored, get_stride(layout, image, mip, alignment), image, whole};
    gesso_run_in_parallel((size_t)whole.height * count, (size_t)(TEXELS_PER_TASK / whole.width), unpack_rows,
                          &unpacking);
}
