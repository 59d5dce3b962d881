#include "resources/import/textures/build.h"

#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/formats/images/png.h"
#include "resources/formats/texels.h"
#include "resources/formats/txb.h"
#include "resources/import/textures/dds-writer.h"

static GBytes *encode_png(GessoImage *image)
{
    const bool is_alone = image->mips == 1 && gesso_image_count_planes(image, 0) == 1;
    g_autoptr(GessoImage) plane = is_alone ? gesso_image_ref(image) : gesso_image_extract(image, 0, 0);
    const bool is_signed = gesso_pixel_format_is_signed(image->format);
    const bool is_deep = !is_signed && gesso_pixel_format_get_unpacked(image->format) != GESSO_PIXELS_RGBA8;
    const GessoPixelFormat format = is_deep ? GESSO_PIXELS_RGBA16 : GESSO_PIXELS_RGBA8;
    g_autoptr(GessoImage) plain =
        plane ? gesso_image_map(plane, format, is_signed ? gesso_texel_remove_sign : NULL) : NULL;
    if (!plain)
        return NULL;
    const int channels = gesso_texture_has_alpha(plain) ? 4 : 3;
    return gesso_png_encode(plain, gesso_image_count_channels(image) == 1 ? 1 : channels);
}

bool gesso_texture_save(GessoImage *image, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) file = NULL;
    const char *failure = "there is not enough memory to write this texture";
    if (gesso_path_has_suffix(path, GESSO_TXB_SUFFIX))
        file = gesso_txb_encode(image);
    else if (gesso_path_has_suffix(path, ".dds"))
        file = gesso_dds_encode(image);
    else if (gesso_path_has_suffix(path, ".png"))
        file = encode_png(image);
    else
        failure = "a texture is saved as .txb, .dds or .png; end the name with one of these";
    if (!file) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", failure);
        return false;
    }
    return gesso_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), problems);
}
