#include "editor/cli/sources/texture.h"

#include "editor/cli/json.h"
#include "editor/cli/sources/subject.h"
#include "resources/formats/image-file.h"
#include "resources/formats/texels.h"

#include <math.h>

const char *const gesso_texture_role_names[] = {
    [GESSO_USE_UNKNOWN] = "",      [GESSO_USE_COLOUR] = "colour", [GESSO_USE_DATA] = "data",
    [GESSO_USE_NORMAL] = "normal", [GESSO_USE_CUTOUT] = "cutout", NULL,
};

static void add_count(GessoRun *run, const char *key, size_t count)
{
    gesso_json_add_count(run->json, key, count);
    g_string_append_printf(run->text, "%s: %zu\n", key, count);
}

void gesso_run_describe_texture(GessoRun *run, const GessoImage *image)
{
    add_count(run, "width", image->width);
    add_count(run, "height", image->height);
    gesso_run_add_fact(run, "format", gesso_image_get_format_name(image));
    add_count(run, "channels", gesso_image_count_channels(image));
    add_count(run, "mips", image->mips);
    add_count(run, "faces", image->faces);
    add_count(run, "layers", image->layers);
    add_count(run, "depth", image->depth);
    add_count(run, "bytes", image->size);
    if (image->use != GESSO_USE_UNKNOWN)
        gesso_run_add_fact(run, "role", gesso_texture_role_names[image->use]);
}

static void describe(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoImage) image = gesso_cli_load_image(source->path, run->problems);
    if (!image)
        return;
    gesso_run_add_fact(run, "kind", source->kind->name);
    gesso_run_describe_texture(run, image);
}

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

static void check(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoImage) image = gesso_cli_load_image(source->path, run->problems);
    if (!image)
        return;
    const GessoPixelFormatInfo *format = gesso_pixel_format_get_info(image->format);
    if (format->is_float && format->block_side == 1)
        check_numbers(image, GESSO_IN_FILE(source->path), run->problems);
    if (image->width % format->block_side != 0 || image->height % format->block_side != 0)
        gesso_diagnostics_warning(
            run->problems, GESSO_IN_FILE(source->path),
            "this %s texture is %d by %d, but Direct3D takes blocks only with sides that are multiples of 4",
            format->name, image->width, image->height);
}

static bool claims(const char *path)
{
    return gesso_path_is_image(path) || gesso_file_begins_as_image(path);
}

const GessoSourceKind gesso_source_texture = {
    .name = "texture",
    .phrase = "an image",
    .claims_name = claims,
    .is_found_as = gesso_path_is_image,
    .abilities =
        {
            [GESSO_CAN_CHECK] = check,
            [GESSO_CAN_DESCRIBE] = describe,
            [GESSO_CAN_RENDER] = gesso_texture_source_render,
        },
};
