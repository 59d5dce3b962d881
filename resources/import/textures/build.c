#include "resources/import/textures/build.h"

#include "resources/formats/mips.h"
#include "resources/formats/texels.h"
#include "resources/import/textures/compress.h"
#include "resources/import/textures/coverage.h"

#include <string.h>

/* What keeps the meaning of a texel as it goes to another format. */
static GessoTexelFunc choose_change(const GessoImage *source, GessoTextureRecipe recipe)
{
    const bool from_floats = gesso_pixel_format_get_info(source->format)->is_float;
    const bool to_floats = gesso_pixel_format_get_info(recipe.format)->is_float;
    if (source->format == GESSO_PIXELS_BC5_SIGNED && recipe.use == GESSO_USE_NORMAL)
        return gesso_texel_complete_signed_normal;
    if (source->format == GESSO_PIXELS_BC5 && recipe.use == GESSO_USE_NORMAL)
        return gesso_texel_complete_normal;
    if (gesso_pixel_format_is_signed(source->format))
        return to_floats ? NULL : gesso_texel_remove_sign;
    if (from_floats == to_floats || (recipe.use != GESSO_USE_COLOUR && recipe.use != GESSO_USE_CUTOUT))
        return NULL;
    return from_floats ? gesso_texel_encode_srgb : gesso_texel_decode_srgb;
}

static void store_mip(const GessoImage *source, int source_mip, GessoImage *texture, int mip)
{
    if (source->format == texture->format)
        memcpy(gesso_image_get_pixels(texture, mip, 0), gesso_image_get_pixels(source, source_mip, 0),
               gesso_image_get_plane_size(texture, mip) * gesso_image_count_planes(texture, mip));
    else
        gesso_texture_compress_mip(source, source_mip, texture, mip);
}

static double *measure_coverages(const GessoImage *image)
{
    const int planes = gesso_image_count_planes(image, 0);
    double *coverages = g_new(double, planes);
    for (int plane = 0; plane < planes; plane++)
        coverages[plane] = gesso_cutout_measure(image, plane);
    return coverages;
}

/* Makes the mips from `first` on. Each is halved before its alpha is scaled, so that the errors do not add up. */
static bool make_mips(const GessoImage *plain, GessoImage *texture, int first)
{
    g_autofree double *coverages = texture->use == GESSO_USE_CUTOUT ? measure_coverages(plain) : NULL;
    g_autoptr(GessoImage) level = gesso_image_halve(plain, first - 1, texture->use);
    for (int mip = first; level && mip < texture->mips; mip++) {
        GessoImage *next = gesso_image_halve(level, 0, texture->use);
        for (int plane = 0; coverages && plane < gesso_image_count_planes(level, 0); plane++)
            gesso_cutout_restore(level, plane, coverages[texture->depth > 1 ? plane << mip : plane]);
        store_mip(level, 0, texture, mip);
        gesso_image_unref(level);
        level = next;
    }
    return level != NULL;
}

static bool fill(GessoImage *source, GessoTextureRecipe recipe, GessoImage *texture)
{
    const int kept = recipe.remake_mips ? 1 : MIN(source->mips, texture->mips);
    const bool is_copied = source->format == texture->format;
    for (int mip = 0; is_copied && mip < kept; mip++)
        store_mip(source, mip, texture, mip);
    if (is_copied && kept == texture->mips)
        return true;
    const GessoPixelFormat unpacked = gesso_pixel_format_get_unpacked(recipe.format);
    g_autoptr(GessoImage) plain = gesso_image_map(source, unpacked, choose_change(source, recipe));
    if (!plain)
        return false;
    for (int mip = 0; !is_copied && mip < kept; mip++)
        store_mip(plain, mip, texture, mip);
    return kept == texture->mips || make_mips(plain, texture, kept);
}

static int count_channels(const GessoImage *source, GessoTextureRecipe recipe)
{
    if (recipe.format == source->format)
        return source->channels;
    if (recipe.format == GESSO_PIXELS_BC1 && recipe.use != GESSO_USE_CUTOUT)
        return 3;
    return 0;
}

GessoImage *gesso_texture_build(GessoImage *source, GessoTextureRecipe recipe, const char *path,
                                GessoDiagnostics *problems)
{
    const GessoImage shape = {
        .width = source->width,
        .height = source->height,
        .faces = source->faces,
        .mips = recipe.top_mip_only ? 1 : gesso_image_count_whole_chain(source),
        .format = recipe.format,
        .layers = source->layers,
        .depth = source->depth,
        .use = recipe.use,
        .channels = count_channels(source, recipe),
    };
    const bool is_copied = recipe.format == source->format && (recipe.remake_mips ? 1 : source->mips) >= shape.mips;
    if (!gesso_texture_can_be_made_in(recipe.format) && !is_copied) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s cannot be made; choose BC1, BC3, BC4, BC5 or RGBA",
                                gesso_pixel_format_get_info(recipe.format)->name);
        return NULL;
    }
    g_autoptr(GessoImage) texture = gesso_image_new_shaped(&shape);
    const bool has_signs = recipe.use == GESSO_USE_NORMAL && !is_copied && gesso_texture_holds_signed_normals(source);
    g_autoptr(GessoImage) unsigned_source =
        has_signs ? gesso_image_map(source, GESSO_PIXELS_RGBA16, gesso_texel_remove_normal_signs)
                  : gesso_image_ref(source);
    if (!texture || !unsigned_source || !fill(unsigned_source, recipe, texture)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is not enough memory to build this texture");
        return NULL;
    }
    return g_steal_pointer(&texture);
}
