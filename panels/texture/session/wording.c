#include "panels/texture/session/wording.h"

#include "resources/formats/mips.h"
#include "resources/formats/texels.h"

#include <math.h>
#include <string.h>

char *gesso_texture_describe_shape(const GessoImage *image)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d × %d", image->width, image->height);
    if (image->depth > 1)
        g_string_append_printf(text, " × %d", image->depth);
    if (image->faces > 1)
        g_string_append(text, " cube");
    if (image->layers > 1)
        g_string_append_printf(text, " · %d layers", image->layers);
    g_string_append_printf(text, " · %s", gesso_image_get_format_name(image));
    if (image->mips > 1)
        g_string_append_printf(text, " · %d mips", image->mips);
    return g_string_free(text, FALSE);
}

char *gesso_texture_describe_part(const GessoTextureSpread *spread)
{
    const GessoImage *image = spread->image;
    const int plane = spread->cells[0].plane;
    g_autoptr(GString) text = g_string_new(NULL);
    if (image->depth > 1)
        g_string_append_printf(text, " · Slice %d%s", plane, spread->mip > 0 ? " of this mip" : "");
    if (image->layers > 1)
        g_string_append_printf(text, " · Layer %d", plane / image->faces);
    if (image->faces > spread->cell_count)
        g_string_append_printf(text, " · Face %s", gesso_cube_face_names[plane % image->faces]);
    if (image->mips > 1)
        g_string_append_printf(text, " · Mip %d: %d × %d", spread->mip, spread->width, spread->height);
    return text->len > 0 ? g_strdup(text->str + strlen(" · ")) : NULL;
}

char *gesso_texture_describe_memory(const GessoImage *image)
{
    return g_format_size_full(gesso_image_measure_with_mips(image), G_FORMAT_SIZE_IEC_UNITS);
}

char *gesso_texture_describe_texel(const GessoImage *image, const GessoTexel *texel)
{
    const char *letters = gesso_texture_name_channels(image);
    GString *text = g_string_new(NULL);
    for (int channel = 0; channel < 4; channel++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        gesso_texture_format_value(image, texel->values[channel], number);
        if (letters[channel] != '-')
            g_string_append_printf(text, "%s%c %s", text->len ? "  " : "", letters[channel], number);
    }
    return g_string_free(text, FALSE);
}

char *gesso_texture_describe_faults(const GessoTextureStatistics *statistics)
{
    const size_t nans = statistics->nans;
    const size_t infinities = statistics->infinities;
    if (nans && infinities)
        return g_strdup_printf("%zu texel%s NaN and %zu infinity", nans, nans == 1 ? " holds" : "s hold", infinities);
    if (nans || infinities)
        return g_strdup_printf("%zu texel%s %s", nans + infinities, nans + infinities == 1 ? " holds" : "s hold",
                               nans ? "NaN" : "infinity");
    return NULL;
}

static void append_decibels(GString *text, const char *name, double decibels)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (isinf(decibels))
        g_string_append_printf(text, "%s same · ", name);
    else if (!isnan(decibels))
        g_string_append_printf(text, "%s %s dB · ", name, g_ascii_formatd(number, sizeof number, "%.2f", decibels));
}

static void append_likeness(GString *text, const GessoImage *image, const GessoTextureLikeness *likeness)
{
    char worst[G_ASCII_DTOSTR_BUF_SIZE];
    if (likeness->worst == 0) {
        g_string_append(text, "Identical · ");
        return;
    }
    append_decibels(text, isinf(likeness->colour) ? "Colour" : "PSNR", likeness->colour);
    append_decibels(text, "alpha", likeness->alpha);
    gesso_texture_format_value(image, (float)likeness->worst, worst);
    g_string_append_printf(text, "worst %s · ", worst);
}

char *gesso_texture_describe_comparison(const GessoTextureFindings *findings)
{
    GessoTextureSpread *const *spreads = findings->spreads;
    if (!spreads[0] || !spreads[1])
        return NULL;
    GString *text = g_string_new(NULL);
    if (spreads[0]->mip > 0)
        g_string_printf(text, "Mip %d · ", spreads[0]->mip);
    if (findings->likeness)
        append_likeness(text, findings->first, findings->likeness);
    else if (!gesso_texture_spreads_match(spreads[0], spreads[1]))
        g_string_append_printf(text, "No PSNR: B is %d × %d%s · ", spreads[1]->width, spreads[1]->height,
                               spreads[1]->cell_count > 1 ? ", a cube" : "");
    g_autofree char *first = gesso_texture_describe_memory(findings->first);
    g_autofree char *second = gesso_texture_describe_memory(findings->second);
    g_string_append_printf(text, "%s → %s", first, second);
    return g_string_free(text, FALSE);
}
