#include "runtime/gpu/texture-formats.h"

#include "resources/formats/heights.h"
#include "resources/formats/texels.h"

#include <string.h>

#define S3TC (1U << GESSO_PIXELS_BC1 | 1U << GESSO_PIXELS_BC2 | 1U << GESSO_PIXELS_BC3)
#define RGTC                                                                                                           \
    (1U << GESSO_PIXELS_BC4 | 1U << GESSO_PIXELS_BC4_SIGNED | 1U << GESSO_PIXELS_BC5 | 1U << GESSO_PIXELS_BC5_SIGNED)
#define BPTC (1U << GESSO_PIXELS_BC6H | 1U << GESSO_PIXELS_BC6H_SIGNED | 1U << GESSO_PIXELS_BC7)

static const struct {
    GLenum plain, srgb, type;
} formats[GESSO_PIXEL_FORMAT_COUNT] = {
    [GESSO_PIXELS_RGBA8] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_UNSIGNED_BYTE},
    [GESSO_PIXELS_RGBA16F] = {GL_RGBA16F, GL_RGBA16F, GL_HALF_FLOAT},
    [GESSO_PIXELS_RGBA16] = {GL_RGBA16, 0, GL_UNSIGNED_SHORT},
    [GESSO_PIXELS_RGBA32F] = {GL_RGBA32F, GL_RGBA32F, GL_FLOAT},
    [GESSO_PIXELS_BC1] = {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, 0},
    [GESSO_PIXELS_BC2] = {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, 0},
    [GESSO_PIXELS_BC3] = {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 0},
    [GESSO_PIXELS_BC4] = {GL_COMPRESSED_RED_RGTC1, 0, 0},
    [GESSO_PIXELS_BC4_SIGNED] = {GL_COMPRESSED_SIGNED_RED_RGTC1, GL_COMPRESSED_SIGNED_RED_RGTC1, 0},
    [GESSO_PIXELS_BC5] = {GL_COMPRESSED_RG_RGTC2, 0, 0},
    [GESSO_PIXELS_BC5_SIGNED] = {GL_COMPRESSED_SIGNED_RG_RGTC2, GL_COMPRESSED_SIGNED_RG_RGTC2, 0},
    [GESSO_PIXELS_BC6H] = {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 0},
    [GESSO_PIXELS_BC6H_SIGNED] = {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 0},
    [GESSO_PIXELS_BC7] = {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 0},
};

uint32_t gesso_query_block_formats(void)
{
    /* A software driver decodes a block again for every sample, and compiles each shader anew for each format. */
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (!renderer || strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe"))
        return 0;
    const bool has_s3tc =
        epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc") && epoxy_has_gl_extension("GL_EXT_texture_sRGB");
    const bool has_bptc = epoxy_gl_version() >= 42 || epoxy_has_gl_extension("GL_ARB_texture_compression_bptc");
    return RGTC | (has_s3tc ? S3TC : 0) | (has_bptc ? BPTC : 0);
}

static void spread_red(float texel[4])
{
    texel[1] = texel[2] = texel[0];
}

GessoImage *gesso_image_prepare_upload(const GessoImage *image, GessoTexels texels, uint32_t block_formats)
{
    GessoImage *source = (GessoImage *)image; /* Only its count of references changes. */
    const GessoPixelFormat unpacked = gesso_pixel_format_get_unpacked(image->format);
    const int channels = gesso_image_count_channels(image);
    if (texels == GESSO_TEXELS_DEPTH)
        return gesso_image_convert(source, GESSO_PIXELS_RGBA32F);
    if (texels == GESSO_TEXELS_HEIGHTS && gesso_image_has_terraces(image))
        return gesso_image_smooth_terraces(image);
    if (texels == GESSO_TEXELS_INT || texels == GESSO_TEXELS_UINT)
        return gesso_image_convert(source, unpacked == GESSO_PIXELS_RGBA32F ? GESSO_PIXELS_RGBA16F : unpacked);
    if (texels == GESSO_TEXELS_NORMAL && channels == 2 && gesso_pixel_format_get_info(unpacked)->is_float)
        return gesso_image_map(source, GESSO_PIXELS_RGBA8, gesso_texel_complete_signed_normal);
    if (texels == GESSO_TEXELS_NORMAL && channels == 2)
        return gesso_image_map(source, unpacked, gesso_texel_complete_normal);
    if (texels == GESSO_TEXELS_SRGB && !formats[image->format].srgb)
        return gesso_image_map(source, GESSO_PIXELS_RGBA8, channels == 1 ? spread_red : NULL);
    return gesso_image_convert(source, block_formats & 1U << image->format ? image->format : unpacked);
}

GessoTextureFormat gesso_get_texture_format(GessoPixelFormat prepared, GessoTexels texels)
{
    const bool has_bytes = prepared == GESSO_PIXELS_RGBA8;
    if (texels == GESSO_TEXELS_DEPTH)
        return (GessoTextureFormat){GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    if (texels == GESSO_TEXELS_INT)
        return (GessoTextureFormat){has_bytes ? GL_RGBA8I : GL_RGBA16I, GL_RGBA_INTEGER,
                                    has_bytes ? GL_BYTE : GL_SHORT};
    if (texels == GESSO_TEXELS_UINT)
        return (GessoTextureFormat){has_bytes ? GL_RGBA8UI : GL_RGBA16UI, GL_RGBA_INTEGER,
                                    has_bytes ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT};
    const GLenum type = formats[prepared].type;
    return (GessoTextureFormat){texels == GESSO_TEXELS_SRGB ? formats[prepared].srgb : formats[prepared].plain,
                                type ? GL_RGBA : 0, type};
}
