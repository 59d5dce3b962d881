#include "resources/formats/images/bytes.h"
#include "resources/formats/images/ktx.h"

#include <zstd.h>

/* Places in the header. */
enum { FORMAT = 12, WIDTH = 20, HEIGHT = 24, DEPTH = 28, LAYERS = 32, FACES = 36, MIPS = 40, PACKING = 44, NOTES = 56 };
enum { HEADER_SIZE = 80, MIP_ENTRY_SIZE = 24, PACKED_BY_ZSTD = 2, MOST_INFLATION = 1 << 15 };

/* clang-format off */
static const GessoKtxFormat formats[] = {
    {2, 0, "A4B4G4R4"}, {4, 0, "B5G6R5"}, {6, 0, "A1B5G5R5"}, {8, 0, "B5G5R5A1"}, {9, 15, "R8"}, {10, 0, "R8 signed"},
    {16, 22, "R8G8"}, {17, 0, "R8G8 signed"}, {23, 29, "R8G8B8"}, {30, 36, "B8G8R8"}, {37, 43, "R8G8B8A8"},
    {38, 0, "R8G8B8A8 signed"}, {44, 50, "B8G8R8A8"}, {58, 0, "B10G10R10A2"}, {64, 0, "R10G10B10A2"}, {70, 0, "R16"},
    {76, 0, "R16 float"}, {77, 0, "R16G16"}, {83, 0, "R16G16 float"}, {84, 0, "R16G16B16"}, {90, 0, "R16G16B16 float"},
    {91, 0, "R16G16B16A16"}, {97, 0, "R16G16B16A16 float"}, {100, 0, "R32 float"}, {103, 0, "R32G32 float"},
    {106, 0, "R32G32B32 float"}, {109, 0, "R32G32B32A32 float"}, {122, 0, "R11G11B10 float"},
    {123, 0, "R9G9B9X5 exponent"}, {131, 132, "BC1"}, {133, 134, "BC1"}, {135, 136, "BC2"}, {137, 138, "BC3"},
    {139, 0, "BC4"}, {140, 0, "BC4 signed"}, {141, 0, "BC5"}, {142, 0, "BC5 signed"}, {143, 0, "BC6H"},
    {144, 0, "BC6H signed"}, {145, 146, "BC7"},
};
/* clang-format on */

typedef struct {
    uint64_t offset, stored_size;
    size_t size;
} Mip;

static uint32_t get_word(const GessoImageFile *file, size_t place)
{
    return gesso_get_le32(file->data + place);
}

static bool read_header(const GessoImageFile *file, GessoLayout *layout, GessoImage *shape)
{
    if (file->size < HEADER_SIZE)
        return gesso_image_file_is_cut_off(file);
    const uint32_t format = get_word(file, FORMAT);
    if (format == 0)
        return gesso_image_file_refuse(file, "is in Basis Universal, which is not supported; %s", file->advice);
    if (!gesso_ktx_find_format(formats, G_N_ELEMENTS(formats), format, layout, shape))
        return gesso_image_file_refuse(file, "has Vulkan format %u, which is not supported; %s", format, file->advice);
    const uint32_t packing = get_word(file, PACKING);
    const uint32_t faces = get_word(file, FACES);
    if ((packing != 0 && packing != PACKED_BY_ZSTD) || (faces != 1 && faces != 6))
        return gesso_image_file_is_damaged(file);
    shape->faces = (int)faces;
    return gesso_image_file_set_sides(file, shape, get_word(file, WIDTH), MAX(get_word(file, HEIGHT), 1)) &&
           gesso_image_file_set_counts(file, shape, get_word(file, DEPTH), get_word(file, LAYERS),
                                       get_word(file, MIPS));
}

static Mip find_mip(const GessoImageFile *file, const GessoLayout *layout, const GessoImage *shape, int mip)
{
    const uint8_t *entry = file->data + HEADER_SIZE + (size_t)MIP_ENTRY_SIZE * mip;
    return (Mip){gesso_get_le64(entry), gesso_get_le64(entry + 8),
                 gesso_layout_measure(layout, shape, mip, 1) * gesso_image_count_planes(shape, mip)};
}

static bool check_mips(const GessoImageFile *file, const GessoLayout *layout, const GessoImage *shape)
{
    if (!gesso_image_file_holds(file, HEADER_SIZE, (size_t)MIP_ENTRY_SIZE * shape->mips) ||
        !gesso_image_file_holds(file, get_word(file, NOTES), get_word(file, NOTES + 4)))
        return gesso_image_file_is_cut_off(file);
    const bool is_packed = get_word(file, PACKING);
    for (int index = 0; index < shape->mips; index++) {
        const Mip mip = find_mip(file, layout, shape, index);
        if (!gesso_image_file_holds(file, mip.offset, mip.stored_size))
            return gesso_image_file_is_cut_off(file);
        const uint64_t told = is_packed ? ZSTD_getFrameContentSize(file->data + mip.offset, mip.stored_size) : mip.size;
        if ((told != mip.size && told != ZSTD_CONTENTSIZE_UNKNOWN) ||
            mip.size > mip.stored_size * (is_packed ? MOST_INFLATION : 1))
            return gesso_image_file_is_damaged(file);
    }
    return true;
}

static bool read_mip(const GessoImageFile *file, const GessoLayout *layout, GessoImage *image, int index)
{
    const Mip mip = find_mip(file, layout, image, index);
    const uint8_t *stored = file->data + mip.offset;
    g_autofree uint8_t *unpacked = NULL;
    if (get_word(file, PACKING)) {
        unpacked = g_try_malloc(mip.size);
        if (!unpacked)
            return gesso_image_file_is_too_much(file);
        if (ZSTD_decompress(unpacked, mip.size, stored, mip.stored_size) != mip.size)
            return gesso_image_file_is_damaged(file);
    }
    gesso_layout_unpack(layout, unpacked ? unpacked : stored, 1, image, index, 0,
                        gesso_image_count_planes(image, index));
    return true;
}

GessoImage *gesso_read_ktx2(const GessoImageFile *file)
{
    GessoLayout layout = {0};
    GessoImage shape = {0};
    if (!read_header(file, &layout, &shape) || !check_mips(file, &layout, &shape))
        return NULL;
    g_autoptr(GessoImage) image = gesso_image_file_allocate(file, &shape);
    if (!image)
        return NULL;
    for (int mip = 0; mip < image->mips; mip++) {
        if (!read_mip(file, &layout, image, mip))
            return NULL;
    }
    return gesso_ktx_orient(file, g_steal_pointer(&image), file->data + get_word(file, NOTES),
                            get_word(file, NOTES + 4));
}
