#include "resources/formats/images/dds.h"

#include "resources/formats/images/layout.h"
#include "resources/formats/images/reader.h"

#include <string.h>

typedef struct {
    uint32_t number;
    const char *layout;
    uint32_t twin, srgb; /* The same bits without a type or as whole numbers, and as sRGB; or 0. */
} Format;

/* clang-format off */
static const Format dxgi_formats[] = {
    {2, "R32G32B32A32 float", 1, 0}, {6, "R32G32B32 float", 5, 0}, {10, "R16G16B16A16 float", 9, 0},
    {11, "R16G16B16A16", 12, 0}, {13, "R16G16B16A16 signed", 0, 0}, {16, "R32G32 float", 15, 0},
    {24, "R10G10B10A2", 23, 0}, {26, "R11G11B10 float", 0, 0}, {28, "R8G8B8A8", 27, 29}, {30, "R8G8B8A8", 0, 0},
    {31, "R8G8B8A8 signed", 0, 0}, {34, "R16G16 float", 33, 0}, {35, "R16G16", 36, 0}, {37, "R16G16 signed", 0, 0},
    {41, "R32 float", 39, 0}, {40, "R32 float", 0, 0}, {49, "R8G8", 48, 0}, {51, "R8G8 signed", 0, 0},
    {54, "R16 float", 53, 0}, {56, "R16", 55, 0}, {57, "R16", 0, 0}, {58, "R16 signed", 0, 0}, {61, "R8", 60, 0},
    {62, "R8", 0, 0}, {63, "R8 signed", 0, 0}, {65, "A8", 0, 0}, {67, "R9G9B9X5 exponent", 0, 0},
    {71, "BC1", 70, 72}, {74, "BC2", 73, 75}, {77, "BC3", 76, 78}, {80, "BC4", 79, 0}, {81, "BC4 signed", 0, 0},
    {83, "BC5", 82, 0}, {84, "BC5 signed", 0, 0}, {85, "B5G6R5", 0, 0}, {86, "B5G5R5A1", 0, 0},
    {87, "B8G8R8A8", 90, 91}, {88, "B8G8R8X8", 92, 93}, {95, "BC6H", 94, 0}, {96, "BC6H signed", 0, 0},
    {98, "BC7", 97, 99}, {115, "B4G4R4A4", 0, 0},
};

static const struct {
    char code[5];
    const char *layout;
} old_formats[] = {
    {"DXT1", "BC1"}, {"DXT2", "BC2"}, {"DXT3", "BC2"}, {"DXT4", "BC3"}, {"DXT5", "BC3"},
    {"ATI1", "BC4"}, {"BC4U", "BC4"}, {"BC4S", "BC4 signed"}, {"ATI2", "BC5"}, {"BC5U", "BC5"}, {"BC5S", "BC5 signed"},
    {{36}, "R16G16B16A16"}, {{110}, "R16G16B16A16 signed"}, {{111}, "R16 float"}, {{112}, "R16G16 float"},
    {{113}, "R16G16B16A16 float"}, {{114}, "R32 float"}, {{115}, "R32G32 float"}, {{116}, "R32G32B32A32 float"},
};
/* clang-format on */

typedef struct {
    GessoDdsHeader header;
    bool is_extended, is_srgb;
    GessoLayout layout;
    GessoImage shape;
} Dds;

static bool find_dxgi_layout(const GessoImageFile *file, Dds *dds)
{
    const uint32_t number = dds->header.dxgi;
    for (const Format *format = dxgi_formats; number && format < dxgi_formats + G_N_ELEMENTS(dxgi_formats); format++) {
        if (number == format->number || number == format->twin || number == format->srgb) {
            dds->layout = gesso_layout_parse(format->layout);
            dds->is_srgb = number == format->srgb;
            return true;
        }
    }
    return gesso_image_file_refuse(file, "has DXGI format %u, which is not supported; %s", number, file->advice);
}

static bool find_coded_layout(const GessoImageFile *file, Dds *dds)
{
    char code[5] = {0};
    memcpy(code, &dds->header.four_cc, 4);
    for (size_t i = 0; i < G_N_ELEMENTS(old_formats); i++) {
        if (memcmp(code, old_formats[i].code, 4) == 0) {
            dds->layout = gesso_layout_parse(old_formats[i].layout);
            return true;
        }
    }
    g_strcanon(code, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '?');
    return gesso_image_file_refuse(file, "has the format '%s', which is not supported; %s", code, file->advice);
}

static bool find_masked_layout(const GessoImageFile *file, Dds *dds)
{
    const uint32_t flags = dds->header.format_flags;
    uint32_t *masks = dds->header.masks;
    if (!(flags & (GESSO_DDS_HAS_ALPHA | GESSO_DDS_ONLY_ALPHA | GESSO_DDS_SIGNED)))
        masks[3] = 0;
    if (flags & GESSO_DDS_LUMINANCE) {
        /* Pillow writes the masks of grey as if its texels had 32 bits. */
        if (dds->header.bits <= 16 && (masks[0] > G_MAXUINT16 || masks[3] > G_MAXUINT16)) {
            masks[0] = 0xff;
            masks[3] = masks[3] ? 0xff00 : 0;
        }
        masks[1] = masks[2] = masks[0];
    }
    const GessoNumbers numbers = flags & GESSO_DDS_SIGNED ? GESSO_NUMBERS_SIGNED : GESSO_NUMBERS_UNSIGNED;
    return (!(flags & GESSO_DDS_PALETTE) && gesso_layout_from_masks(&dds->layout, dds->header.bits, masks, numbers)) ||
           gesso_image_file_is_damaged(file);
}

static bool find_layout(const GessoImageFile *file, Dds *dds)
{
    if (dds->is_extended)
        return find_dxgi_layout(file, dds);
    return dds->header.format_flags & GESSO_DDS_FOUR_CC ? find_coded_layout(file, dds) : find_masked_layout(file, dds);
}

static bool find_shape(const GessoImageFile *file, Dds *dds)
{
    const GessoDdsHeader *header = &dds->header;
    const bool is_cube = dds->is_extended ? header->misc_flags & GESSO_DDS_MISC_CUBE : header->caps2 & GESSO_DDS_CUBE;
    const bool has_depth = header->caps2 & GESSO_DDS_VOLUME || (header->flags & GESSO_DDS_HAS_DEPTH && !is_cube);
    const bool is_volume = dds->is_extended ? header->dimension == GESSO_DDS_3D : has_depth;
    if (is_cube && !dds->is_extended && (header->caps2 & GESSO_DDS_ALL_FACES) != GESSO_DDS_ALL_FACES)
        return gesso_image_file_refuse(file, "is a cube that lacks some faces; export it with all six");
    gesso_layout_describe(&dds->layout, dds->is_srgb, &dds->shape);
    dds->shape.faces = is_cube ? 6 : 1;
    if (header->format_flags & GESSO_DDS_NORMAL_MAP)
        dds->shape.use = GESSO_USE_NORMAL;
    return gesso_image_file_set_sides(file, &dds->shape, header->width, header->height) &&
           gesso_image_file_set_counts(file, &dds->shape, is_volume ? header->depth : 1,
                                       dds->is_extended ? header->layers : 1, header->mips);
}

static size_t measure_mip(const Dds *dds, int mip)
{
    const int small = MIN(mip, dds->shape.mips - 1);
    return gesso_layout_measure(&dds->layout, &dds->shape, small, 1) * MAX(dds->shape.depth >> small, 1);
}

GessoImage *gesso_read_dds(const GessoImageFile *file)
{
    Dds dds = {0};
    memcpy(&dds.header, file->data, MIN(file->size, sizeof dds.header));
    dds.is_extended =
        dds.header.format_flags & GESSO_DDS_FOUR_CC && dds.header.four_cc == GESSO_FOUR_CC('D', 'X', '1', '0');
    const size_t start = dds.is_extended ? sizeof dds.header : GESSO_DDS_OLD_HEADER_SIZE;
    if (file->size < start)
        return gesso_image_file_is_cut_off(file);
    if (!find_layout(file, &dds) || !find_shape(file, &dds))
        return NULL;
    const int chains = dds.shape.layers * dds.shape.faces;
    size_t chain_size = 0;
    for (int mip = 0; mip < MAX((int)dds.header.mips, 1); mip++)
        chain_size += measure_mip(&dds, mip);
    if (!gesso_image_file_holds(file, start, chain_size * chains))
        return gesso_image_file_is_cut_off(file);
    GessoImage *image = gesso_image_file_allocate(file, &dds.shape);
    for (int chain = 0; image && chain < chains; chain++) {
        const uint8_t *stored = file->data + start + chain * chain_size;
        for (int mip = 0; mip < image->mips; stored += measure_mip(&dds, mip++))
            gesso_layout_unpack(&dds.layout, stored, 1, image, mip, chain, MAX(image->depth >> mip, 1));
    }
    return image;
}
