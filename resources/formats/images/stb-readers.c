/* The formats that stb_image reads: TGA, BMP and Radiance HDR. */
#include "resources/formats/image-file.h"
#include "resources/formats/images/bmp-runs.h"
#include "resources/formats/texels.h"

#include <stb_image.h>
#include <string.h>

/* That each format's compression can reach. */
enum { TGA_TEXELS_PER_BYTE = 64, BMP_TEXELS_PER_BYTE = 8, HDR_TEXELS_PER_BYTE = 16 };

enum { TGA_TYPE = 2, TGA_BITS = 16, TGA_DESCRIPTOR = 17, TGA_ALPHA_BITS = 0x0f, TGA_RIGHT_TO_LEFT = 0x10 };

typedef struct {
    const GessoImageFile *file;
    size_t position;
    const char *read_ahead; /* The decoder's own buffer, which it need not get full. */
    bool cut_off;
} Stream;

/* Past the end, stb_image reads zeros and carries on: it then takes most formats as whole and never finishes an HDR
 * file. Ones end every one of its loops. */
static int read_bytes(void *user, char *out, int wanted)
{
    Stream *stream = user;
    if (!stream->read_ahead)
        stream->read_ahead = out;
    const int found = (int)MIN((size_t)wanted, stream->file->size - stream->position);
    memcpy(out, stream->file->data + stream->position, found);
    stream->position += found;
    if (found == wanted || (found > 0 && out == stream->read_ahead))
        return found;
    stream->cut_off = true;
    memset(out + found, 1, wanted - found);
    return wanted;
}

static void skip_bytes(void *user, int count)
{
    Stream *stream = user;
    stream->position += MIN((size_t)MAX(count, 0), stream->file->size - stream->position);
}

static int is_at_end(void *user)
{
    const Stream *stream = user;
    return stream->position == stream->file->size;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};

static bool read_sides(const GessoImageFile *file, GessoImage *shape)
{
    const size_t longest_header = 128;
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(file->data, (int)file->size, &width, &height, NULL) || width == 0 || height == 0)
        return file->size < longest_header ? gesso_image_file_is_cut_off(file) : gesso_image_file_is_damaged(file);
    /* A BMP with its top row first has a negative height. */
    return gesso_image_file_set_sides(file, shape, width, ABS((int64_t)height));
}

static bool is_long_enough(const GessoImageFile *file, const GessoImage *shape, size_t texels_per_byte)
{
    return (size_t)shape->width * shape->height <= texels_per_byte * file->size || gesso_image_file_is_cut_off(file);
}

/* Four bytes or floats a texel, for stbi_image_free. */
static void *decode(const GessoImageFile *file, GessoImage *shape, bool as_floats)
{
    Stream stream = {.file = file};
    int width = 0;
    int height = 0;
    void *values = NULL;
    if (as_floats)
        values = stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &shape->channels, 4);
    else
        values = stbi_load_from_callbacks(&callbacks, &stream, &width, &height, &shape->channels, 4);
    if (values && !stream.cut_off && width == shape->width && height == shape->height)
        return values;
    stbi_image_free(values);
    return stream.cut_off ? gesso_image_file_is_cut_off(file) : gesso_image_file_is_damaged(file);
}

static GessoImage *read_plain(const GessoImageFile *file, size_t texels_per_byte)
{
    GessoImage shape = {0};
    if (!read_sides(file, &shape) || !is_long_enough(file, &shape, texels_per_byte))
        return NULL;
    uint8_t *values = decode(file, &shape, false);
    GessoImage *image = values ? gesso_image_file_allocate(file, &shape) : NULL;
    if (image) {
        memcpy(image->pixels, values, image->size);
        gesso_image_shape_name_channels(image, shape.channels, 8);
    }
    stbi_image_free(values);
    return image;
}

GessoImage *gesso_read_bmp(const GessoImageFile *file)
{
    return gesso_bmp_has_runs(file) ? gesso_read_bmp_runs(file) : read_plain(file, BMP_TEXELS_PER_BYTE);
}

static void mirror_rows(GessoImage *image)
{
    for (size_t y = 0; y < (size_t)image->height; y++) {
        uint32_t *row = (uint32_t *)image->pixels + y * image->width;
        for (int left = 0, right = image->width - 1; left < right; left++, right--) {
            const uint32_t kept = row[left];
            row[left] = row[right];
            row[right] = kept;
        }
    }
}

static void fill_unused_alpha(GessoImage *image)
{
    for (size_t i = 3; i < image->size; i += 4) {
        if (image->pixels[i] != 0)
            return;
    }
    for (size_t i = 3; i < image->size; i += 4)
        image->pixels[i] = 255;
}

GessoImage *gesso_read_tga(const GessoImageFile *file)
{
    GessoImage *image = read_plain(file, TGA_TEXELS_PER_BYTE);
    if (!image)
        return NULL;
    /* The parts of the header that stb_image passes over. */
    if (file->data[TGA_DESCRIPTOR] & TGA_RIGHT_TO_LEFT)
        mirror_rows(image);
    if ((file->data[TGA_DESCRIPTOR] & TGA_ALPHA_BITS) == 0)
        fill_unused_alpha(image);
    if ((file->data[TGA_TYPE] & 3) == 1)
        g_snprintf(image->stored_as, sizeof image->stored_as, "Palette%d", file->data[TGA_BITS]);
    else if (image->channels == 3 && file->data[TGA_BITS] <= 16)
        g_strlcpy(image->stored_as, "RGB5", sizeof image->stored_as);
    return image;
}

static bool fits_halves(const float *values, size_t count)
{
    const float least = 0x1p-17f; /* Below it, a half has fewer than the file's eight bits. */
    for (const float *texel = values; texel < values + 4 * count; texel += 4) {
        const float most = MAX(MAX(texel[0], texel[1]), texel[2]);
        if (most > GESSO_MAX_HALF || (most > 0 && most < least))
            return false;
    }
    return true;
}

GessoImage *gesso_read_hdr(const GessoImageFile *file)
{
    GessoImage shape = {.stored_as = "RGBE8"};
    if (!read_sides(file, &shape))
        return NULL;
    const size_t count = (size_t)shape.width * shape.height;
    if (count > (size_t)GESSO_MAX_HDR_PIXELS)
        return gesso_image_file_refuse(file, "is %d by %d pixels, past the limit of %d megapixels; scale it down",
                                       shape.width, shape.height, GESSO_MAX_HDR_PIXELS >> 20);
    float *values = is_long_enough(file, &shape, HDR_TEXELS_PER_BYTE) ? decode(file, &shape, true) : NULL;
    if (!values)
        return NULL;
    shape.format = fits_halves(values, count) ? GESSO_PIXELS_RGBA16F : GESSO_PIXELS_RGBA32F;
    GessoImage *image = gesso_image_file_allocate(file, &shape);
    if (image)
        gesso_image_write_texels(image, (GessoImageArea){.width = shape.width, .height = shape.height}, values);
    stbi_image_free(values);
    return image;
}
