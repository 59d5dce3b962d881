#include "resources/formats/texels.h"
#include "resources/import/textures/build.h"

#include <math.h>

static void check_numbers(const GessoImage *image, GessoPlace place, GessoDiagnostics *problems)
{
    g_autofree float *row = g_new(float, (size_t)4 * image->width);
    size_t count = 0;
    int first[2] = {0};
    for (int line = 0; line < image->height * gesso_image_count_planes(image, 0); line++) {
        const GessoImageArea area = {0, line / image->height, 0, line % image->height, image->width, 1};
        gesso_image_read_texels(image, area, row);
        for (int x = 0; x < image->width; x++) {
            const float *texel = row + 4 * x;
            const bool is_finite = isfinite(texel[0]) && isfinite(texel[1]) && isfinite(texel[2]) && isfinite(texel[3]);
            if (!is_finite && count++ == 0) {
                first[0] = x;
                first[1] = area.y;
            }
        }
    }
    if (count > 0)
        gesso_diagnostics_warning(
            problems, place,
            "%zu %s NaN or infinite, the first at %d, %d; filtering spreads such values, so paint them out", count,
            count == 1 ? "texel is" : "texels are", first[0], first[1]);
}

void gesso_texture_review(const GessoImage *image, const char *path, GessoDiagnostics *problems)
{
    const GessoPixelFormatInfo *format = gesso_pixel_format_get_info(image->format);
    if (format->is_float && format->block_side == 1)
        check_numbers(image, GESSO_IN_FILE(path), problems);
    if (image->width % format->block_side != 0 || image->height % format->block_side != 0)
        gesso_diagnostics_warning(
            problems, GESSO_IN_FILE(path),
            "this %s texture is %d by %d, but Direct3D takes blocks only with sides that are multiples of 4",
            format->name, image->width, image->height);
}
