/* The merged picture of a Photoshop document. */
#include "resources/formats/images/bytes.h"
#include "resources/formats/images/reader.h"
#include "resources/formats/texels.h"

#include <string.h>

enum { HEADER_SIZE = 26, PALETTE_SIZE = 768, MOST_CHANNELS = 56, MOST_BYTES_PER_BYTE = 64 };
enum { MODE_GREY = 1, MODE_PALETTE = 2, MODE_RGB = 3 };
enum { SECTION_PALETTE, SECTION_RESOURCES, SECTION_LAYERS, SECTIONS };

typedef struct {
    const uint8_t *data;
    size_t size;
} Span;

typedef struct {
    GessoImage shape;
    int mode, stored_channels, colours;
    size_t sample_size;
    Span sections[SECTIONS];
    const uint8_t *row_sizes; /* Where rows are packed; else NULL. */
    Span rows;
} Psd;

static bool take(Span *from, size_t size, Span *taken)
{
    if (size > from->size)
        return false;
    *taken = (Span){from->data, size};
    *from = (Span){from->data + size, from->size - size};
    return true;
}

static bool take_sized(Span *from, Span *taken)
{
    return take(from, 4, taken) && take(from, gesso_get_be32(taken->data), taken);
}

static bool read_header(const GessoImageFile *file, Psd *psd)
{
    const uint8_t *header = file->data;
    if (file->size < HEADER_SIZE)
        return gesso_image_file_is_cut_off(file);
    const int bits = (int)gesso_get_be16(header + 22);
    psd->stored_channels = (int)gesso_get_be16(header + 12);
    psd->mode = (int)gesso_get_be16(header + 24);
    psd->colours = psd->mode == MODE_RGB ? 3 : 1;
    psd->sample_size = (size_t)bits / 8;
    const bool has_depth = bits == 8 || (psd->mode != MODE_PALETTE && (bits == 16 || bits == 32));
    if (gesso_get_be16(header + 4) != 1 || psd->mode < MODE_GREY || psd->mode > MODE_RGB || !has_depth ||
        psd->stored_channels < psd->colours || psd->stored_channels > MOST_CHANNELS)
        return gesso_image_file_is_damaged(file);
    psd->shape.format = bits == 8 ? GESSO_PIXELS_RGBA8 : bits == 16 ? GESSO_PIXELS_RGBA16 : GESSO_PIXELS_RGBA32F;
    const int colours = psd->mode == MODE_GREY ? 1 : 3;
    gesso_image_shape_name_channels(&psd->shape, colours + (psd->stored_channels > psd->colours), bits);
    return gesso_image_file_set_sides(file, &psd->shape, gesso_get_be32(header + 18), gesso_get_be32(header + 14));
}

static bool find_rows(const GessoImageFile *file, Psd *psd)
{
    Span rest = {file->data + HEADER_SIZE, file->size - HEADER_SIZE};
    Span field;
    for (int section = 0; section < SECTIONS; section++) {
        if (!take_sized(&rest, &psd->sections[section]))
            return gesso_image_file_is_cut_off(file);
    }
    if (!take(&rest, 2, &field))
        return gesso_image_file_is_cut_off(file);
    const uint32_t compression = gesso_get_be16(field.data);
    if (compression > 1 || (psd->mode == MODE_PALETTE && psd->sections[SECTION_PALETTE].size < PALETTE_SIZE))
        return gesso_image_file_is_damaged(file);
    const size_t rows = (size_t)psd->stored_channels * psd->shape.height;
    if (!take(&rest, compression ? 2 * rows : 0, &field) ||
        rows * psd->shape.width * psd->sample_size > rest.size * (compression ? MOST_BYTES_PER_BYTE : 1))
        return gesso_image_file_is_cut_off(file);
    psd->row_sizes = compression ? field.data : NULL;
    psd->rows = rest;
    return true;
}

/* A negative count of layers says that the first extra channel is the picture's transparency, and not a saved mask. */
static bool has_transparency(Span section)
{
    Span layers = {0};
    Span field;
    if (take_sized(&section, &layers) && layers.size == 0 && take_sized(&section, &field)) {
        /* With more than eight bits, the layers are in a named block. */
        Span block;
        while (layers.size == 0 && take(&section, 8, &field) && take_sized(&section, &block)) {
            if (memcmp(field.data + 4, "Lr", 2) == 0)
                layers = block;
            take(&section, -block.size % 4, &field);
        }
    }
    return layers.size >= 2 && layers.size <= G_MAXINT && layers.data[0] >= 0x80;
}

static bool unpack_row(Span packed, uint8_t *out, size_t size)
{
    Span code;
    Span bytes;
    while (size > 0 && take(&packed, 1, &code)) {
        const bool repeats = code.data[0] > 128;
        const size_t count = repeats ? 257 - code.data[0] : code.data[0] + 1;
        if (code.data[0] == 128)
            continue;
        if (count > size || !take(&packed, repeats ? 1 : count, &bytes))
            return false;
        if (repeats)
            memset(out, bytes.data[0], count);
        else
            memcpy(out, bytes.data, count);
        out += count;
        size -= count;
    }
    return size == 0;
}

static void place_row(const Psd *psd, const uint8_t *row, int channel, void *texels)
{
    const uint8_t *palette = psd->sections[SECTION_PALETTE].data + 256 * (size_t)channel;
    for (size_t x = 0; x < (size_t)psd->shape.width; x++) {
        if (psd->sample_size == 1)
            ((uint8_t *)texels)[4 * x + channel] = psd->mode == MODE_PALETTE && channel < 3 ? palette[row[x]] : row[x];
        else if (psd->sample_size == 2)
            ((uint16_t *)texels)[4 * x + channel] = (uint16_t)gesso_get_be16(row + 2 * x);
        else
            ((uint32_t *)texels)[4 * x + channel] = gesso_get_be32(row + 4 * x);
    }
}

static bool read_channel(const GessoImageFile *file, Psd *psd, int stored, GessoImage *image)
{
    const size_t row_size = psd->sample_size * image->width;
    g_autofree uint8_t *unpacked = g_malloc(row_size);
    const int first = stored < psd->colours ? stored : 3;
    const int last = first == 0 && psd->colours == 1 ? 2 : first;
    for (size_t y = 0; y < (size_t)image->height; y++) {
        const size_t index = (size_t)stored * image->height + y;
        Span row;
        if (!take(&psd->rows, psd->row_sizes ? gesso_get_be16(psd->row_sizes + 2 * index) : row_size, &row))
            return gesso_image_file_is_cut_off(file);
        if (psd->row_sizes && !unpack_row(row, unpacked, row_size))
            return gesso_image_file_is_damaged(file);
        for (int channel = first; channel <= last; channel++)
            place_row(psd, psd->row_sizes ? unpacked : row.data, channel, image->pixels + 4 * row_size * y);
    }
    return true;
}

static void make_opaque(GessoImage *image, size_t sample_size)
{
    static const float one = 1;
    static const uint16_t most = G_MAXUINT16;
    const void *opaque = sample_size == sizeof one ? (const void *)&one : &most;
    for (size_t at = 3 * sample_size; at < image->size; at += 4 * sample_size)
        memcpy(image->pixels + at, opaque, sample_size);
}

/* Photoshop merges the layers over white. */
static void remove_white(float texel[4])
{
    for (int channel = 0; texel[3] > 0 && texel[3] < 1 && channel < 3; channel++)
        texel[channel] = (texel[channel] - (1 - texel[3])) / texel[3];
}

GessoImage *gesso_read_psd(const GessoImageFile *file)
{
    Psd psd = {0};
    if (!read_header(file, &psd) || !find_rows(file, &psd))
        return NULL;
    g_autoptr(GessoImage) image = gesso_image_file_allocate(file, &psd.shape);
    if (!image)
        return NULL;
    const bool has_alpha = psd.stored_channels > psd.colours;
    for (int channel = 0; channel < psd.colours + has_alpha; channel++) {
        if (!read_channel(file, &psd, channel, image))
            return NULL;
    }
    if (!has_alpha)
        make_opaque(image, psd.sample_size);
    if (!has_alpha || psd.sample_size == 4 || !has_transparency(psd.sections[SECTION_LAYERS]))
        return g_steal_pointer(&image);
    GessoImage *clean = gesso_image_map(image, image->format, remove_white);
    if (!clean)
        return gesso_image_file_is_too_much(file);
    memcpy(clean->stored_as, image->stored_as, sizeof clean->stored_as);
    return clean;
}
