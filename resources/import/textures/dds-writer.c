#include "resources/import/textures/dds-writer.h"

#include "resources/formats/images/dds.h"
#include "resources/formats/images/dxgi.h"

#include <string.h>

enum {
    USUAL_FLAGS = 0x1007,
    HAS_PITCH = 0x8,
    HAS_MIPS = 0x20000,
    HAS_LINEAR_SIZE = 0x80000,
    HAS_DEPTH = 0x800000,
    CAPS_COMPLEX = 0x8,
    CAPS_TEXTURE = 0x1000,
    CAPS_MIPS = 0x400000,
};

static const uint32_t old_codes[GESSO_PIXEL_FORMAT_COUNT] = {
    [GESSO_PIXELS_RGBA16] = 36,
    [GESSO_PIXELS_RGBA16F] = 113,
    [GESSO_PIXELS_RGBA32F] = 116,
    [GESSO_PIXELS_BC1] = GESSO_FOUR_CC('D', 'X', 'T', '1'),
    [GESSO_PIXELS_BC2] = GESSO_FOUR_CC('D', 'X', 'T', '3'),
    [GESSO_PIXELS_BC3] = GESSO_FOUR_CC('D', 'X', 'T', '5'),
    [GESSO_PIXELS_BC4] = GESSO_FOUR_CC('A', 'T', 'I', '1'),
    [GESSO_PIXELS_BC5] = GESSO_FOUR_CC('A', 'T', 'I', '2'),
};

static GessoDdsHeader describe_shape(const GessoImage *image)
{
    const GessoPixelFormatInfo *info = gesso_pixel_format_get_info(image->format);
    const bool in_blocks = info->block_side > 1;
    const bool is_complex = image->mips > 1 || gesso_image_count_planes(image, 0) > 1;
    return (GessoDdsHeader){
        .magic = GESSO_FOUR_CC('D', 'D', 'S', ' '),
        .size = GESSO_DDS_OLD_HEADER_SIZE - 4,
        .flags =
            USUAL_FLAGS | HAS_MIPS | (in_blocks ? HAS_LINEAR_SIZE : HAS_PITCH) | (image->depth > 1 ? HAS_DEPTH : 0),
        .height = (uint32_t)image->height,
        .width = (uint32_t)image->width,
        .pitch =
            in_blocks ? (uint32_t)gesso_image_get_plane_size(image, 0) : (uint32_t)(image->width * info->block_bytes),
        .depth = image->depth > 1 ? (uint32_t)image->depth : 0,
        .mips = (uint32_t)image->mips,
        .format_size = 32,
        .caps = CAPS_TEXTURE | (is_complex ? CAPS_COMPLEX : 0) | (image->mips > 1 ? CAPS_MIPS : 0),
        .caps2 =
            (image->faces > 1 ? GESSO_DDS_CUBE | GESSO_DDS_ALL_FACES : 0) | (image->depth > 1 ? GESSO_DDS_VOLUME : 0),
        .dxgi = gesso_pixel_format_to_dxgi(image->format),
        .dimension = image->depth > 1 ? GESSO_DDS_3D : GESSO_DDS_2D,
        .misc_flags = image->faces > 1 ? GESSO_DDS_MISC_CUBE : 0,
        .layers = (uint32_t)image->layers,
    };
}

/* Returns the size of the header. */
static size_t describe_format(const GessoImage *image, GessoDdsHeader *header)
{
    if (image->format == GESSO_PIXELS_RGBA8 && image->layers == 1) {
        header->format_flags = GESSO_DDS_RGB | GESSO_DDS_HAS_ALPHA;
        header->bits = 32;
        for (int channel = 0; channel < 4; channel++)
            header->masks[channel] = 0xffU << 8 * channel;
        return GESSO_DDS_OLD_HEADER_SIZE;
    }
    const bool is_old = old_codes[image->format] && image->layers == 1;
    header->format_flags = GESSO_DDS_FOUR_CC;
    header->four_cc = is_old ? old_codes[image->format] : GESSO_FOUR_CC('D', 'X', '1', '0');
    return is_old ? GESSO_DDS_OLD_HEADER_SIZE : sizeof *header;
}

GBytes *gesso_dds_encode(const GessoImage *image)
{
    GessoDdsHeader header = describe_shape(image);
    const size_t header_size = describe_format(image, &header);
    uint8_t *file = g_malloc(header_size + image->size);
    memcpy(file, &header, header_size);
    uint8_t *out = file + header_size;
    for (int chain = 0; chain < image->layers * image->faces; chain++) {
        for (int mip = 0; mip < image->mips; mip++) {
            const size_t size = gesso_image_get_plane_size(image, mip) * MAX(image->depth >> mip, 1);
            memcpy(out, gesso_image_get_pixels(image, mip, chain), size);
            out += size;
        }
    }
    return g_bytes_new_take(file, header_size + image->size);
}
