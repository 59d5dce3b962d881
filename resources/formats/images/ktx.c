#include "resources/formats/images/ktx.h"

#include "resources/formats/images/bytes.h"
#include "resources/formats/texels.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0x04030201, ROW_ALIGNMENT = 4, IDENTIFIER_SIZE = 12 };
enum {
    ORDER,
    TYPE,
    TYPE_SIZE,
    FORMAT,
    INTERNAL_FORMAT,
    BASE_FORMAT,
    WIDTH,
    HEIGHT,
    DEPTH,
    LAYERS,
    FACES,
    MIPS,
    NOTES,
    WORDS
};
enum { HEADER_SIZE = IDENTIFIER_SIZE + 4 * WORDS, FIRST_SRGB = 0x8c40, LAST_SRGB = 0x8c47 };

/* clang-format off */
static const GessoKtxFormat block_formats[] = {
    {0x83f0, 0x8c4c, "BC1"}, {0x83f1, 0x8c4d, "BC1"}, {0x83f2, 0x8c4e, "BC2"}, {0x83f3, 0x8c4f, "BC3"},
    {0x8dbb, 0, "BC4"}, {0x8dbc, 0, "BC4 signed"}, {0x8dbd, 0, "BC5"}, {0x8dbe, 0, "BC5 signed"},
    {0x8e8f, 0, "BC6H"}, {0x8e8e, 0, "BC6H signed"}, {0x8e8c, 0x8e8d, "BC7"},
};

static const struct {
    uint32_t number;
    const char *letters;
} orders[] = {
    {0x1903, "R"}, {0x8227, "RG"}, {0x1907, "RGB"}, {0x1908, "RGBA"}, {0x80e0, "BGR"}, {0x80e1, "BGRA"},
    {0x1906, "A"}, {0x1909, "L"}, {0x190a, "LA"}, {0x8c40, "RGB"}, {0x8c42, "RGBA"},
};

static const struct {
    uint32_t number;
    uint8_t widths[4]; /* From the lowest bit up. */
    bool is_reversed;  /* The first channel has the highest bits. */
    const char *numbers;
} types[] = {
    {0x1401, {8, 8, 8, 8}, false, ""}, {0x1400, {8, 8, 8, 8}, false, " signed"},
    {0x1403, {16, 16, 16, 16}, false, ""}, {0x1402, {16, 16, 16, 16}, false, " signed"},
    {0x140b, {16, 16, 16, 16}, false, " float"}, {0x8d61, {16, 16, 16, 16}, false, " float"},
    {0x1406, {32, 32, 32, 32}, false, " float"}, {0x8367, {8, 8, 8, 8}, false, ""}, {0x8035, {8, 8, 8, 8}, true, ""},
    {0x8363, {5, 6, 5}, true, ""}, {0x8364, {5, 6, 5}, false, ""}, {0x8033, {4, 4, 4, 4}, true, ""},
    {0x8365, {4, 4, 4, 4}, false, ""}, {0x8034, {1, 5, 5, 5}, true, ""}, {0x8366, {5, 5, 5, 1}, false, ""},
    {0x8368, {10, 10, 10, 2}, false, ""}, {0x8c3b, {11, 11, 10}, false, " float"},
    {0x8c3e, {9, 9, 9}, false, "X5 exponent"},
};
/* clang-format on */

typedef struct {
    bool is_swapped;
    uint32_t words[WORDS];
    GessoLayout layout;
    GessoImage shape;
} Ktx;

bool gesso_ktx_find_format(const GessoKtxFormat *formats, size_t count, uint32_t number, GessoLayout *layout,
                           GessoImage *shape)
{
    for (size_t i = 0; number != 0 && i < count; i++) {
        if (number == formats[i].number || number == formats[i].srgb) {
            *layout = gesso_layout_parse(formats[i].layout);
            gesso_layout_describe(layout, number == formats[i].srgb, shape);
            return true;
        }
    }
    return false;
}

static void flip_rows(GessoImage *image, int mip, int plane)
{
    const size_t height = (size_t)MAX(image->height >> mip, 1);
    const size_t stride = gesso_image_get_plane_size(image, mip) / height;
    uint8_t *rows = gesso_image_get_pixels(image, mip, plane);
    g_autofree uint8_t *kept = g_malloc(stride);
    for (size_t top = 0, bottom = height - 1; top < bottom; top++, bottom--) {
        memcpy(kept, rows + top * stride, stride);
        memcpy(rows + top * stride, rows + bottom * stride, stride);
        memcpy(rows + bottom * stride, kept, stride);
    }
}

/* "S=r,T=u" in the first version, and "ru" in the second. */
static bool runs_upwards(const uint8_t *notes, size_t size)
{
    static const char key[] = "KTXorientation";
    for (size_t at = 0; at + sizeof key < size; at += 4) {
        if (g_ascii_strncasecmp((const char *)notes + at, key, sizeof key) == 0) {
            g_autofree char *value = g_strndup((const char *)notes + at + sizeof key, MIN(size - at - sizeof key, 16));
            return strchr(value, 'u') != NULL;
        }
    }
    return false;
}

GessoImage *gesso_ktx_orient(const GessoImageFile *file, GessoImage *image, const uint8_t *notes, size_t size)
{
    if (image->faces > 1 || !runs_upwards(notes, size))
        return image;
    g_autoptr(GessoImage) stored = image;
    GessoImage *flipped = gesso_image_convert(stored, gesso_pixel_format_get_unpacked(stored->format));
    if (!flipped)
        return gesso_image_file_is_too_much(file);
    memmove(flipped->stored_as, stored->stored_as, sizeof flipped->stored_as);
    for (int mip = 0; mip < flipped->mips; mip++) {
        for (int plane = 0; plane < gesso_image_count_planes(flipped, mip); plane++)
            flip_rows(flipped, mip, plane);
    }
    return flipped;
}

static bool find_plain_format(Ktx *ktx)
{
    size_t order = 0;
    size_t type = 0;
    while (order < G_N_ELEMENTS(orders) && orders[order].number != ktx->words[FORMAT])
        order++;
    while (type < G_N_ELEMENTS(types) && types[type].number != ktx->words[TYPE])
        type++;
    if (order == G_N_ELEMENTS(orders) || type == G_N_ELEMENTS(types))
        return false;
    const char *letters = orders[order].letters;
    const uint8_t *widths = types[type].widths;
    const size_t count = strlen(letters);
    const bool is_packed = widths[0] % 8 != 0;
    if (is_packed && count != (widths[3] ? 4U : 3U))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%c%d", letters[types[type].is_reversed ? count - 1 - i : i], widths[i]);
    g_string_append(text, types[type].numbers);
    ktx->layout = gesso_layout_parse(text->str);
    const uint32_t internal = ktx->words[INTERNAL_FORMAT];
    gesso_layout_describe(&ktx->layout, internal >= FIRST_SRGB && internal <= LAST_SRGB, &ktx->shape);
    return true;
}

static bool read_header(const GessoImageFile *file, Ktx *ktx)
{
    if (file->size < HEADER_SIZE)
        return gesso_image_file_is_cut_off(file);
    const uint8_t *header = file->data + IDENTIFIER_SIZE;
    ktx->is_swapped = gesso_get_be32(header) == BYTE_ORDER_MARK;
    uint32_t *words = ktx->words;
    for (size_t i = 0; i < WORDS; i++)
        words[i] = ktx->is_swapped ? gesso_get_be32(header + 4 * i) : gesso_get_le32(header + 4 * i);
    if (words[ORDER] != BYTE_ORDER_MARK || (words[FACES] > 1 && words[FACES] != 6))
        return gesso_image_file_is_damaged(file);
    if (!gesso_ktx_find_format(block_formats, G_N_ELEMENTS(block_formats), words[INTERNAL_FORMAT], &ktx->layout,
                               &ktx->shape) &&
        !find_plain_format(ktx))
        return gesso_image_file_refuse(file, "has OpenGL format 0x%X, which is not supported; %s",
                                       words[INTERNAL_FORMAT], file->advice);
    ktx->shape.faces = (int)words[FACES];
    return gesso_image_file_set_sides(file, &ktx->shape, words[WIDTH], MAX(words[HEIGHT], 1)) &&
           gesso_image_file_set_counts(file, &ktx->shape, words[DEPTH], words[LAYERS], words[MIPS]);
}

static size_t measure_mip(const Ktx *ktx, int mip, size_t alignment)
{
    return gesso_layout_measure(&ktx->layout, &ktx->shape, mip, alignment) * gesso_image_count_planes(&ktx->shape, mip);
}

/* Each mip follows its size, which writers count in different ways. */
static size_t measure_all(const Ktx *ktx, size_t alignment)
{
    size_t size = 0;
    for (int mip = 0; mip < ktx->shape.mips; mip++)
        size = (size + 3) / 4 * 4 + 4 + measure_mip(ktx, mip, alignment);
    return size;
}

static void unpack_mip(const Ktx *ktx, const uint8_t *stored, size_t alignment, GessoImage *image, int mip)
{
    const size_t word = ktx->words[TYPE_SIZE];
    const size_t size = measure_mip(ktx, mip, alignment);
    g_autofree uint8_t *swapped = ktx->is_swapped && (word == 2 || word == 4) ? g_malloc0(size) : NULL;
    for (size_t i = 0; swapped && i < size / word * word; i++)
        swapped[i] = stored[i ^ (word - 1)];
    gesso_layout_unpack(&ktx->layout, swapped ? swapped : stored, alignment, image, mip, 0,
                        gesso_image_count_planes(image, mip));
}

GessoImage *gesso_read_ktx(const GessoImageFile *file)
{
    Ktx ktx = {0};
    if (!read_header(file, &ktx))
        return NULL;
    const uint64_t start = (uint64_t)HEADER_SIZE + ktx.words[NOTES];
    /* Some writers leave out the padding of rows, which the length of the file gives away. */
    const size_t unpadded = (measure_all(&ktx, 1) + 3) / 4 * 4;
    const bool lacks_padding = start + unpadded == file->size && unpadded < measure_all(&ktx, ROW_ALIGNMENT);
    const size_t alignment = lacks_padding ? 1 : ROW_ALIGNMENT;
    if (!gesso_image_file_holds(file, start, measure_all(&ktx, alignment)))
        return gesso_image_file_is_cut_off(file);
    GessoImage *image = gesso_image_file_allocate(file, &ktx.shape);
    if (!image)
        return NULL;
    size_t at = 0;
    for (int mip = 0; mip < image->mips; mip++) {
        unpack_mip(&ktx, file->data + start + at + 4, alignment, image, mip);
        at += 4 + (measure_mip(&ktx, mip, alignment) + 3) / 4 * 4;
    }
    return gesso_ktx_orient(file, image, file->data + HEADER_SIZE, ktx.words[NOTES]);
}
