/* libdeflate inflates a whole image at once, in less than half the time that zlib takes for libpng. */
#include "resources/formats/images/bytes.h"
#include "resources/formats/images/png.h"
#include "resources/formats/images/reader.h"

#include <libdeflate.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12, HEADER_SIZE = 13, MOST_INFLATION = 1032 };
enum { HAS_PALETTE = 1, HAS_COLOUR = 2, HAS_ALPHA = 4 }; /* In the colour type. */

typedef struct {
    GessoImage shape;
    int bits, type, samples;
    bool is_interlaced;
    uint8_t palette[256][4];
    bool has_palette, has_clear;
    uint32_t clear[3]; /* The one colour that stands for clear. */
    GByteArray *packed;
} Png;

/* Some of the texels, at even distances. */
typedef struct {
    int x, y, across, down;
} Pass;

static const Pass passes[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                              {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

static bool read_header(const GessoImageFile *file, Png *png)
{
    static const int samples[] = {1, 0, 3, 1, 2, 0, 4};
    const uint8_t *header = file->data + SIGNATURE_SIZE + 8;
    if (file->size < SIGNATURE_SIZE + CHUNK_FRAME + HEADER_SIZE)
        return gesso_image_file_is_cut_off(file);
    if (memcmp(header - 8, "\0\0\0\rIHDR", 8) != 0)
        return gesso_image_file_is_damaged(file);
    if (!gesso_image_file_set_sides(file, &png->shape, gesso_get_be32(header), gesso_get_be32(header + 4)))
        return false;
    png->bits = header[8];
    png->type = header[9];
    png->samples = png->type < (int)G_N_ELEMENTS(samples) ? samples[png->type] : 0;
    png->is_interlaced = header[12];
    const int fewest_bits = png->samples == 1 ? 1 : 8;
    const int most_bits = png->type & HAS_PALETTE ? 8 : 16;
    if (png->samples == 0 || png->bits < fewest_bits || png->bits > most_bits || (png->bits & (png->bits - 1)) != 0 ||
        header[10] != 0 || header[11] != 0 || header[12] > 1)
        return gesso_image_file_is_damaged(file);
    png->shape.format = png->bits == 16 ? GESSO_PIXELS_RGBA16 : GESSO_PIXELS_RGBA8;
    for (int i = 0; i < 256; i++)
        png->palette[i][3] = 255;
    return true;
}

static void read_transparency(Png *png, const uint8_t *data, size_t size)
{
    if (png->type & HAS_PALETTE) {
        for (size_t i = 0; i < MIN(size, 256); i++)
            png->palette[i][3] = data[i];
        png->has_clear = true;
    } else if (!(png->type & HAS_ALPHA) && size == 2 * (size_t)png->samples) {
        for (size_t i = 0; i < 3; i++)
            png->clear[i] = gesso_get_be16(data + (png->type & HAS_COLOUR ? 2 * i : 0));
        png->has_clear = true;
    }
}

static void read_chunk(Png *png, const uint8_t *name, size_t size)
{
    const uint8_t *data = name + 4;
    if (memcmp(name, "IDAT", 4) == 0) {
        g_byte_array_append(png->packed, data, (guint)size);
    } else if (memcmp(name, "tRNS", 4) == 0) {
        read_transparency(png, data, size);
    } else if (memcmp(name, "PLTE", 4) == 0) {
        for (size_t i = 0; i < MIN(size / 3, 256); i++)
            memcpy(png->palette[i], data + 3 * i, 3);
        png->has_palette = true;
    }
}

static bool read_chunks(const GessoImageFile *file, Png *png)
{
    for (size_t at = SIGNATURE_SIZE; gesso_image_file_holds(file, at, CHUNK_FRAME);) {
        const size_t size = gesso_get_be32(file->data + at);
        const uint8_t *name = file->data + at + 4;
        if (!gesso_image_file_holds(file, at + CHUNK_FRAME, size))
            break;
        if (memcmp(name, "IEND", 4) == 0)
            return png->has_palette || !(png->type & HAS_PALETTE) || gesso_image_file_is_damaged(file);
        /* The texels have a checksum of their own, and a damaged note does no harm. */
        const bool is_checked = g_ascii_isupper(name[0]) && memcmp(name, "IDAT", 4) != 0;
        if (is_checked && libdeflate_crc32(0, name, size + 4) != gesso_get_be32(name + 4 + size))
            return gesso_image_file_is_damaged(file);
        read_chunk(png, name, size);
        at += CHUNK_FRAME + size;
    }
    return gesso_image_file_is_cut_off(file);
}

static size_t count_steps(int side, int first, int step)
{
    return (size_t)(side - first + step - 1) / step;
}

static size_t get_row_size(const Png *png, const Pass *pass)
{
    return (count_steps(png->shape.width, pass->x, pass->across) * png->samples * png->bits + 7) / 8;
}

static size_t count_rows(const Png *png, const Pass *pass)
{
    return get_row_size(png, pass) > 0 ? count_steps(png->shape.height, pass->y, pass->down) : 0;
}

static uint32_t get_sample(const uint8_t *row, size_t index, int bits)
{
    if (bits >= 8)
        return bits == 16 ? gesso_get_be16(row + 2 * index) : row[index];
    return row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1U << bits) - 1);
}

static void expand_texel(const Png *png, const uint8_t *row, size_t x, void *out)
{
    const size_t first = x * png->samples;
    if (png->type & HAS_PALETTE) {
        memcpy(out, png->palette[get_sample(row, first, png->bits)], 4);
        return;
    }
    const uint32_t most = (1U << png->bits) - 1;
    uint32_t texel[4];
    for (size_t channel = 0; channel < 3; channel++)
        texel[channel] = get_sample(row, first + (png->type & HAS_COLOUR ? channel : 0), png->bits);
    if (png->type & HAS_ALPHA)
        texel[3] = get_sample(row, first + png->samples - 1, png->bits);
    else
        texel[3] = png->has_clear && memcmp(texel, png->clear, sizeof png->clear) == 0 ? 0 : most;
    for (int channel = 0; channel < 4; channel++) {
        if (png->bits == 16)
            ((uint16_t *)out)[channel] = (uint16_t)texel[channel];
        else
            ((uint8_t *)out)[channel] = (uint8_t)(png->bits == 8 ? texel[channel] : texel[channel] * (255 / most));
    }
}

static void expand_row(const Png *png, const Pass *pass, const uint8_t *restrict row, uint8_t *restrict out)
{
    const size_t count = count_steps(png->shape.width, pass->x, pass->across);
    const size_t texel_size = png->bits == 16 ? 8 : 4;
    const bool is_usual = png->bits == 8 && pass->across == 1 && !png->has_clear;
    if (is_usual && png->samples == 4) {
        memcpy(out, row, 4 * count);
    } else if (is_usual && png->samples == 3) {
        for (size_t x = 0; x < count; x++) {
            memcpy(out + 4 * x, row + 3 * x, 4);
            out[4 * x + 3] = 255;
        }
    } else if (is_usual && png->type == 0) {
        for (size_t x = 0; x < count; x++)
            ((uint32_t *)out)[x] = GUINT32_TO_LE(row[x] * 0x010101U | 0xff000000U);
    } else {
        for (size_t x = 0; x < count; x++)
            expand_texel(png, row, x, out + (pass->x + x * pass->across) * texel_size);
    }
}

/* Returns the end of the pass's rows, or NULL. */
static const uint8_t *decode_pass(const Png *png, const Pass *pass, const uint8_t *in, GessoImage *image)
{
    const size_t size = get_row_size(png, pass);
    const size_t step = (size_t)MAX(png->samples * png->bits / 8, 1);
    g_autofree uint8_t *room = g_malloc0(2 * (size + GESSO_PNG_ROW_MARGIN));
    uint8_t *rows[2] = {room, room + size + GESSO_PNG_ROW_MARGIN};
    for (size_t y = 0; y < count_rows(png, pass); y++, in += 1 + size) {
        if (!gesso_png_unfilter(in[0], in + 1, rows[(y + 1) % 2], size, step, rows[y % 2]))
            return NULL;
        expand_row(png, pass, rows[y % 2], image->pixels + (pass->y + y * pass->down) * (image->size / image->height));
    }
    return in;
}

static bool inflate_rows(const Png *png, uint8_t *out, size_t size, size_t room)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    size_t found = 0;
    const bool is_done = inflater && libdeflate_zlib_decompress(inflater, png->packed->data, png->packed->len, out,
                                                                room, &found) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return is_done && found >= size;
}

static GessoImage *decode(const GessoImageFile *file, const Png *png)
{
    const size_t spare = 1 << 16; /* Some programs write a little more than the rows. */
    const Pass *first = passes + png->is_interlaced;
    const Pass *end = passes + (png->is_interlaced ? G_N_ELEMENTS(passes) : 1);
    size_t size = 0;
    for (const Pass *pass = first; pass < end; pass++)
        size += count_rows(png, pass) * (1 + get_row_size(png, pass));
    if (size > (size_t)MOST_INFLATION * png->packed->len)
        return gesso_image_file_is_cut_off(file);
    g_autofree uint8_t *rows = g_try_malloc(size + spare);
    if (!rows)
        return gesso_image_file_is_too_much(file);
    if (!inflate_rows(png, rows, size, size + spare))
        return gesso_image_file_is_damaged(file);
    g_autoptr(GessoImage) image = gesso_image_file_allocate(file, &png->shape);
    const uint8_t *in = rows;
    for (const Pass *pass = first; image && in && pass < end; pass++)
        in = decode_pass(png, pass, in, image);
    return in ? g_steal_pointer(&image) : gesso_image_file_is_damaged(file);
}

GessoImage *gesso_read_png(const GessoImageFile *file)
{
    g_autoptr(GByteArray) packed = g_byte_array_sized_new((guint)file->size);
    Png png = {.packed = packed};
    if (!read_header(file, &png) || !read_chunks(file, &png))
        return NULL;
    const bool has_alpha = png.type & HAS_ALPHA || png.has_clear;
    gesso_image_shape_name_channels(&png.shape, (png.type & HAS_COLOUR ? 3 : 1) + has_alpha, png.bits);
    if (png.type & HAS_PALETTE)
        g_snprintf(png.shape.stored_as, sizeof png.shape.stored_as, "Palette%d", png.bits);
    return decode(file, &png);
}
