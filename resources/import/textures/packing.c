#include "resources/import/textures/packing.h"

#include "resources/formats/texels.h"
#include "resources/import/textures/build.h"

#include <math.h>
#include <string.h>

const char *gesso_texture_name_channels(const GessoImage *image)
{
    static const char *const names[] = {"L---", "L--A", "RGB-", "RGBA"};
    const int channels = gesso_image_count_channels(image);
    const bool is_in_blocks = gesso_pixel_format_get_info(image->format)->block_side > 1;
    const bool is_pair = is_in_blocks || (strchr(image->stored_as, 'R') && strchr(image->stored_as, 'G'));
    return channels == 2 && is_pair ? "RG--" : names[channels - 1];
}

static bool keeps_channel(const GessoChannelSource *source, int channel)
{
    return !source->image && (source->take == GESSO_TAKE_SAME || (int)source->take == GESSO_TAKE_RED + channel);
}

bool gesso_packing_changes_nothing(const GessoChannelSource sources[4])
{
    for (int channel = 0; channel < 4; channel++)
        if (!keeps_channel(&sources[channel], channel) || sources[channel].inverts)
            return false;
    return true;
}

static bool holds_floats(GessoPixelFormat format)
{
    return gesso_pixel_format_get_info(format)->is_float;
}

static GessoPixelFormat get_plain_format(const GessoImage *image)
{
    const bool is_signed = !holds_floats(image->format) && gesso_pixel_format_is_signed(image->format);
    return is_signed ? GESSO_PIXELS_RGBA8 : gesso_pixel_format_get_unpacked(image->format);
}

/* Whole numbers never become floats, which would be taken for linear light. */
static GessoPixelFormat deepen(GessoPixelFormat format, const GessoImage *image)
{
    const GessoPixelFormat other = get_plain_format(image);
    if (other == format || other == GESSO_PIXELS_RGBA8)
        return format;
    return holds_floats(format) ? GESSO_PIXELS_RGBA32F : GESSO_PIXELS_RGBA16;
}

static GessoImage *new_result(const GessoImage *base, const GessoChannelSource sources[4])
{
    GessoImage shape = *base;
    shape.mips = 1;
    shape.format = get_plain_format(base);
    shape.channels =
        gesso_texture_name_channels(base)[3] == 'A' || !keeps_channel(&sources[3], 3) || sources[3].inverts ? 4 : 3;
    shape.stored_as[0] = '\0';
    for (int channel = 0; channel < 4; channel++) {
        const GessoChannelSource *source = &sources[channel];
        if (source->image)
            shape.format = deepen(shape.format, source->image);
        if (!keeps_channel(source, channel) || (source->inverts && channel != 1))
            shape.use = GESSO_USE_UNKNOWN;
    }
    return gesso_image_new_shaped(&shape);
}

static GessoTake resolve_take(const GessoChannelSource *source, const GessoImage *image, int channel)
{
    const int channels = gesso_image_count_channels(image);
    GessoTake take = source->take == GESSO_TAKE_SAME ? (GessoTake)(GESSO_TAKE_RED + channel) : source->take;
    if (source->take == GESSO_TAKE_SAME && channel == 3 && source->image && !gesso_texture_has_alpha(image))
        take = GESSO_TAKE_GREY;
    const bool is_colour = take <= GESSO_TAKE_BLUE || take == GESSO_TAKE_GREY;
    return channels == 1 && is_colour ? GESSO_TAKE_RED : take;
}

static float take_value(const float texel[4], GessoTake take)
{
    if (take == GESSO_TAKE_GREY)
        return 0.2126f * texel[0] + 0.7152f * texel[1] + 0.0722f * texel[2];
    return take <= GESSO_TAKE_ALPHA ? texel[take - GESSO_TAKE_RED] : (float)(take == GESSO_TAKE_WHITE);
}

/* The texels of the image that one of the result stands for: a box when it shrinks, and two to blend when it grows. */
typedef struct {
    float from, to;
} Span;

static Span find_span(int index, int result_side, int image_side)
{
    const float scale = (float)image_side / (float)result_side;
    const float middle = ((float)index + 0.5f) * scale;
    const float reach = fmaxf(scale, 1) / 2;
    return (Span){fmaxf(middle - reach, 0), fminf(middle + reach, (float)image_side)};
}

static float weigh(Span span, int texel)
{
    return (fminf(span.to, (float)texel + 1) - fmaxf(span.from, (float)texel)) / (span.to - span.from);
}

typedef struct {
    GessoImage *result;
    const GessoImage *base;
    const GessoChannelSource *sources;
    GessoTake takes[4];
    float sums[4]; /* Of a value and its inverse. */
} Packing;

static void read_values(const GessoImage *image, int plane, int y, GessoTake take, float *texels)
{
    const bool is_signed = !holds_floats(image->format) && gesso_pixel_format_is_signed(image->format);
    const bool lacks_z = gesso_texture_name_channels(image)[1] == 'G' && gesso_image_count_channels(image) == 2 &&
                         image->use != GESSO_USE_DATA && !holds_floats(image->format);
    gesso_image_read_texels(image, (GessoImageArea){0, plane, 0, y, image->width, 1}, texels);
    for (size_t x = 0; x < (size_t)image->width; x++) {
        if (is_signed)
            gesso_texel_remove_sign(&texels[4 * x]);
        if (lacks_z)
            gesso_texel_complete_normal(&texels[4 * x]);
        texels[x] = take_value(&texels[4 * x], take);
    }
}

static void add_stretched(const float *values, int count, float weight, float *row, int width)
{
    for (int x = 0; x < width; x++, row += 4) {
        if (count == width) {
            *row += weight * values[x];
            continue;
        }
        const Span span = find_span(x, width, count);
        for (int at = (int)span.from; (float)at < span.to; at++)
            *row += weight * weigh(span, at) * values[at];
    }
}

static void fill_channel(const Packing *packing, GessoImageArea band, int channel, float *room)
{
    const GessoChannelSource *source = &packing->sources[channel];
    const GessoImage *image = source->image ? source->image : packing->base;
    const int plane = MIN(band.plane, gesso_image_count_planes(image, 0) - 1);
    g_autofree float *values = g_new(float, (size_t)4 * image->width);
    for (int y = 0; y < band.height; y++) {
        float *row = room + (size_t)4 * y * band.width + channel;
        const Span span = find_span(band.y + y, packing->result->height, image->height);
        for (int at = (int)span.from; (float)at < span.to; at++) {
            read_values(image, plane, at, packing->takes[channel], values);
            add_stretched(values, image->width, weigh(span, at), row, band.width);
        }
        for (size_t x = 0; source->inverts && x < (size_t)band.width; x++)
            row[4 * x] = packing->sums[channel] - row[4 * x];
    }
}

static void fill_band(GessoImageArea band, float *room, void *data)
{
    const Packing *packing = data;
    memset(room, 0, sizeof(float) * 4 * band.width * band.height);
    for (int channel = 0; channel < 4; channel++)
        fill_channel(packing, band, channel, room);
    gesso_image_write_texels(packing->result, band, room);
}

GessoImage *gesso_texture_pack(const GessoImage *base, const GessoChannelSource sources[4])
{
    Packing packing = {.result = new_result(base, sources), .base = base, .sources = sources};
    for (int channel = 0; channel < 4; channel++) {
        const GessoImage *image = sources[channel].image ? sources[channel].image : base;
        packing.takes[channel] = resolve_take(&sources[channel], image, channel);
        packing.sums[channel] =
            packing.takes[channel] <= GESSO_TAKE_BLUE && gesso_texture_holds_signed_normals(image) ? 0 : 1;
    }
    if (packing.result)
        gesso_image_for_each_band(packing.result, 0, fill_band, &packing);
    return packing.result;
}
