/* The library allocates what a header asks for, so the header is checked first. */
#include "resources/core/parallel.h"
#include "resources/formats/images/bytes.h"
#include "resources/formats/images/openexr.h"
#include "resources/formats/images/reader.h"

#include <string.h>

enum { FLAGS = 5, DEEP = 0x08, MANY_PARTS = 0x10, FIRST_ATTRIBUTE = 8, MOST_CHANNEL_BYTES = 1 << 14 };
enum { ROWS_PER_TASK = 256, MOST_TEXELS_PER_BYTE = 1 << 13 };

typedef struct {
    GessoExr exr;
    GessoImage *image;
    gint result;
} Reading;

static int64_t measure_span(const uint8_t *first, const uint8_t *last)
{
    return (int64_t)(int32_t)gesso_get_le32(last) - (int32_t)gesso_get_le32(first) + 1;
}

static const char *take_name(const GessoImageFile *file, size_t *at)
{
    const char *name = (const char *)file->data + *at;
    if (*at >= file->size || !memchr(name, '\0', file->size - *at))
        return NULL;
    *at += strlen(name) + 1;
    return name;
}

static bool check_attribute(const GessoImageFile *file, const char *name, const uint8_t *value, size_t size,
                            GessoImage *shape)
{
    if (g_str_equal(name, "dataWindow") && size == 16) {
        GessoImage later = {0};
        return gesso_image_file_set_sides(file, shape->width ? &later : shape, measure_span(value, value + 8),
                                          measure_span(value + 4, value + 12));
    }
    const bool has_odd_tiles =
        g_str_equal(name, "tiles") &&
        (size != 9 || MAX(gesso_get_le32(value), gesso_get_le32(value + 4)) > GESSO_MAX_IMAGE_SIDE / 4);
    if (has_odd_tiles || g_str_equal(name, "dataWindow") ||
        (g_str_equal(name, "channels") && size > MOST_CHANNEL_BYTES))
        return gesso_image_file_is_damaged(file);
    return true;
}

/* Of one part. `shape` keeps the sides of the first. */
static bool check_header(const GessoImageFile *file, size_t *at, GessoImage *shape)
{
    int windows = 0;
    for (const char *name = take_name(file, at); name; name = take_name(file, at)) {
        if (!name[0])
            return windows == 1 || gesso_image_file_is_damaged(file);
        if (!take_name(file, at) || !gesso_image_file_holds(file, *at, 4))
            break;
        const size_t size = gesso_get_le32(file->data + *at);
        if (!gesso_image_file_holds(file, *at + 4, size))
            break;
        if (!check_attribute(file, name, file->data + *at + 4, size, shape))
            return false;
        windows += g_str_equal(name, "dataWindow");
        *at += 4 + size;
    }
    return gesso_image_file_is_cut_off(file);
}

static bool check_headers(const GessoImageFile *file, GessoImage *shape)
{
    size_t at = FIRST_ATTRIBUTE;
    do {
        if (!check_header(file, &at, shape))
            return false;
    } while (file->data[FLAGS] & MANY_PARTS && at < file->size && file->data[at] != 0);
    if (file->data[FLAGS] & DEEP)
        return gesso_image_file_refuse(file, "has deep pixels, which are not supported; flatten it");
    return (size_t)shape->width * shape->height <= MOST_TEXELS_PER_BYTE * file->size ||
           gesso_image_file_is_cut_off(file);
}

static void spread_grey(GessoImage *image, size_t first, size_t end)
{
    const size_t stride = image->size / image->height;
    const size_t sample_size = stride / image->width / 4;
    for (uint8_t *texel = image->pixels + first * stride; texel < image->pixels + end * stride;
         texel += 4 * sample_size) {
        memcpy(texel + sample_size, texel, sample_size);
        memcpy(texel + 2 * sample_size, texel, sample_size);
    }
}

static void read_rows(size_t first, size_t end, void *data)
{
    Reading *reading = data;
    if (g_atomic_int_get(&reading->result) != GESSO_EXR_READ)
        return;
    const GessoExrResult result = gesso_openexr_read_rows(&reading->exr, (int)first, (int)end, reading->image->pixels);
    if (result != GESSO_EXR_READ)
        g_atomic_int_set(&reading->result, result);
    else if (reading->exr.channels < 3)
        spread_grey(reading->image, first, end);
}

GessoImage *gesso_read_exr(const GessoImageFile *file)
{
    GessoImage shape = {0};
    if (!check_headers(file, &shape))
        return NULL;
    Reading reading = {.exr = {.data = file->data, .size = file->size}};
    reading.result = gesso_openexr_describe(&reading.exr);
    if (reading.result == GESSO_EXR_READ) {
        shape.format = reading.exr.has_floats ? GESSO_PIXELS_RGBA32F : GESSO_PIXELS_RGBA16F;
        gesso_image_shape_name_channels(&shape, reading.exr.channels, reading.exr.has_floats ? 32 : 16);
        reading.image = gesso_image_file_allocate(file, &shape);
        if (!reading.image)
            return NULL;
        gesso_run_in_parallel((size_t)shape.height, ROWS_PER_TASK, read_rows, &reading);
    }
    if (reading.result == GESSO_EXR_READ)
        return reading.image;
    gesso_image_unref(reading.image);
    return reading.result == GESSO_EXR_CUT_OFF ? gesso_image_file_is_cut_off(file) : gesso_image_file_is_damaged(file);
}
