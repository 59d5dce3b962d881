#include "resources/import/textures/build.h"

#include "resources/formats/mips.h"
#include "resources/formats/texels.h"

#include <math.h>
#include <string.h>

enum { SAMPLES_A_SIDE = 64 };

static const char *const normal_words[] = {"n",      "nm",      "nor",       "nrm", "norm",
                                           "normal", "normals", "normalmap", "ddn", NULL};
static const char *const data_words[] = {"ao",         "arm",    "bump",      "disp",      "displacement", "gloss",
                                         "glossiness", "height", "heightmap", "mask",      "metallic",     "metalness",
                                         "occlusion",  "orm",    "rma",       "roughness", "smoothness",   NULL};

/* Shares of the texels that were looked at. */
typedef struct {
    float normal_like, signed_normal_like, upright, negative, clear, partly_clear;
} Survey;

/* "rockNormal_2k.png" gives "rock", "normal" and "k". */
static char **split_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path ? path : "");
    const char *dot = strrchr(name, '.');
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *at = name; *at && at != dot; at++) {
        if (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(words, ' ');
        g_string_append_c(words, g_ascii_isalpha(*at) ? g_ascii_tolower(*at) : ' ');
    }
    return g_strsplit(words->str, " ", -1);
}

/* Only the last word that tells anything counts: "mask_albedo" is a colour. */
static GessoImageUse guess_from_name(const char *path)
{
    static const char *const colour_words[] = {"albedo", "basecolor", "color",    "colour",
                                               "diff",   "diffuse",   "emissive", NULL};
    g_auto(GStrv) words = split_name(path);
    for (guint i = g_strv_length(words); i-- > 0;) {
        if (g_strv_contains(normal_words, words[i]) && (i > 0 || strlen(words[i]) > 2))
            return GESSO_USE_NORMAL;
        if (g_strv_contains(data_words, words[i]))
            return GESSO_USE_DATA;
        if (g_strv_contains(colour_words, words[i]))
            return GESSO_USE_COLOUR;
    }
    return GESSO_USE_UNKNOWN;
}

static Survey take_survey(const GessoImage *image)
{
    const int across = MIN(image->width, SAMPLES_A_SIDE);
    const int down = MIN(image->height, SAMPLES_A_SIDE);
    const float share = 1.0f / (float)(across * down);
    Survey survey = {0};
    for (int i = 0; i < across * down; i++) {
        /* Shifted a little in each row and column, so that a regular pattern is not always hit in one place. */
        const int x =
            (i % across * image->width + i / across * 37 % across * (image->width - across) / across) / across;
        const int y = (i / across * image->height + i % across * 37 % down * (image->height - down) / down) / down;
        float texel[4];
        gesso_image_read_texels(image, (GessoImageArea){0, 0, x, y, 1, 1}, texel);
        const float length = 2 * hypotf(hypotf(texel[0] - 0.5f, texel[1] - 0.5f), texel[2] - 0.5f);
        survey.normal_like += fabsf(length - 1) < 0.04f && texel[2] >= 0.5f ? share : 0;
        survey.signed_normal_like += fabsf(hypotf(hypotf(texel[0], texel[1]), texel[2]) - 1) < 0.04f ? share : 0;
        survey.upright += texel[2] > 0.8f ? share : 0;
        survey.negative += MIN(texel[0], texel[1]) < -0.01f ? share : 0;
        survey.clear += texel[3] < 0.05f ? share : 0;
        survey.partly_clear += texel[3] >= 0.05f && texel[3] < 0.95f ? share : 0;
    }
    return survey;
}

bool gesso_texture_holds_signed_normals(const GessoImage *image)
{
    if (!gesso_pixel_format_get_info(image->format)->is_float)
        return false;
    const Survey survey = take_survey(image);
    return survey.signed_normal_like > 0.9f && survey.negative > 0;
}

void gesso_texel_remove_normal_signs(float texel[4])
{
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = 0.5f + 0.5f * texel[channel];
}

static GessoImageUse guess_use(const GessoImage *image, const char *path)
{
    const bool has_two_channels = image->format == GESSO_PIXELS_BC5 || image->format == GESSO_PIXELS_BC5_SIGNED;
    const GessoImageUse known = image->use != GESSO_USE_UNKNOWN ? image->use : guess_from_name(path);
    if (known != GESSO_USE_UNKNOWN && known != GESSO_USE_COLOUR)
        return known;
    if (has_two_channels || gesso_texture_holds_signed_normals(image))
        return GESSO_USE_NORMAL;
    if (image->format == GESSO_PIXELS_BC4 || image->format == GESSO_PIXELS_BC4_SIGNED)
        return GESSO_USE_DATA;
    const Survey survey = take_survey(image);
    if (known == GESSO_USE_UNKNOWN && survey.normal_like > 0.9f && survey.upright > 0.5f)
        return GESSO_USE_NORMAL;
    const float solid = 1 - survey.clear - survey.partly_clear;
    const bool has_hard_edges = survey.partly_clear < 0.25f * MIN(survey.clear, solid);
    return has_hard_edges && image->use == GESSO_USE_UNKNOWN ? GESSO_USE_CUTOUT : GESSO_USE_COLOUR;
}

static void find_alpha(GessoImageArea band, float *room, void *data)
{
    const GessoImage *image = ((void **)data)[0];
    gint *found = ((void **)data)[1];
    if (g_atomic_int_get(found))
        return;
    gesso_image_read_texels(image, band, room);
    bool has_alpha = false;
    for (int i = 0; i < band.width * band.height; i++)
        has_alpha |= room[4 * i + 3] < 1;
    if (has_alpha)
        g_atomic_int_set(found, true);
}

bool gesso_texture_has_alpha(const GessoImage *image)
{
    gint found = false;
    if (gesso_image_count_channels(image) % 2 == 0)
        gesso_image_for_each_band(image, 0, find_alpha, (const void *[]){image, &found});
    return found;
}

static GessoPixelFormat choose_format(const GessoImage *image, GessoImageUse use)
{
    const GessoPixelFormatInfo *info = gesso_pixel_format_get_info(image->format);
    const bool is_whole = image->mips >= gesso_image_count_whole_chain(image);
    if (info->block_side > 1 && (is_whole || gesso_texture_can_be_made_in(image->format)))
        return image->format;
    if (use == GESSO_USE_NORMAL)
        return gesso_texture_has_alpha(image) ? GESSO_PIXELS_RGBA8 : GESSO_PIXELS_BC5;
    if (info->is_float || gesso_pixel_format_is_signed(image->format))
        return GESSO_PIXELS_RGBA16F;
    if (image->format == GESSO_PIXELS_RGBA16 && use == GESSO_USE_DATA)
        return GESSO_PIXELS_RGBA16;
    return gesso_texture_has_alpha(image) ? GESSO_PIXELS_BC3 : GESSO_PIXELS_BC1;
}

GessoTextureRecipe gesso_texture_suggest_recipe(const GessoImage *image, const char *path, GessoImageUse use)
{
    if (use == GESSO_USE_UNKNOWN)
        use = guess_use(image, path);
    return (GessoTextureRecipe){.use = use, .format = choose_format(image, use)};
}
