#include "panels/texture/analysis/spread.h"

#include "resources/formats/mips.h"
#include "resources/formats/texels.h"
#include "resources/import/textures/build.h"

#include <math.h>
#include <string.h>

const char *const gesso_cube_face_names[GESSO_CUBE_FACES] = {"+X", "−X", "+Y", "−Y", "+Z", "−Z"};
static const int cross[GESSO_CUBE_FACES][2] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};

static bool holds_floats(const GessoImage *image)
{
    return gesso_pixel_format_get_info(image->format)->is_float;
}

static bool holds_signs(const GessoImage *image)
{
    return !holds_floats(image) && gesso_pixel_format_is_signed(image->format);
}

static bool holds_colour(const GessoImage *image)
{
    return image->use != GESSO_USE_DATA && image->use != GESSO_USE_NORMAL;
}

static GessoImage *make_picture(GessoImage *image, int mip, int plane, const GessoImage *rival)
{
    const bool is_all = image->mips == 1 && gesso_image_count_planes(image, 0) == 1;
    g_autoptr(GessoImage) part = is_all ? gesso_image_ref(image) : gesso_image_extract(image, mip, plane);
    if (!part)
        return NULL;
    if (gesso_texture_holds_signed_normals(image))
        return gesso_image_map(part, GESSO_PIXELS_RGBA32F, gesso_texel_remove_normal_signs);
    if (holds_signs(image))
        return gesso_image_map(part, GESSO_PIXELS_RGBA8, gesso_texel_remove_sign);
    if (rival && holds_colour(image) && holds_floats(image) != holds_floats(rival))
        return holds_floats(rival) ? gesso_image_map(part, GESSO_PIXELS_RGBA16F, gesso_texel_decode_srgb)
                                   : gesso_image_map(part, GESSO_PIXELS_RGBA16, gesso_texel_encode_srgb);
    if (rival && image->format == GESSO_PIXELS_BC5 && image->use == GESSO_USE_NORMAL &&
        gesso_image_count_channels(rival) > 2)
        return gesso_image_map(part, GESSO_PIXELS_RGBA8, gesso_texel_complete_normal);
    return gesso_image_convert(part, gesso_pixel_format_get_unpacked(image->format));
}

static int find_plane(const GessoImage *image, int mip, GessoTexturePart part, int face)
{
    if (image->depth > 1)
        return CLAMP(part.slice >> mip, 0, gesso_image_count_planes(image, mip) - 1);
    return CLAMP(part.layer, 0, image->layers - 1) * image->faces + CLAMP(face, 0, image->faces - 1);
}

static bool make_levels(GessoTextureSpread *spread, GessoTextureCell *cell, const GessoImage *rival)
{
    cell->levels[0] = make_picture(spread->image, spread->mip, cell->plane, rival);
    for (int level = 1; level < spread->level_count && cell->levels[level - 1]; level++)
        cell->levels[level] = gesso_image_halve(cell->levels[level - 1], 0, GESSO_USE_DATA);
    return cell->levels[spread->level_count - 1];
}

GessoTextureSpread *gesso_texture_spread_new(GessoImage *image, GessoTexturePart part, const GessoImage *rival)
{
    const bool unfolds = part.face < 0 && image->faces == GESSO_CUBE_FACES;
    const int mip = CLAMP(part.mip, 0, image->mips - 1);
    g_autoptr(GessoTextureSpread) spread = g_atomic_rc_box_new(GessoTextureSpread);
    *spread = (GessoTextureSpread){
        .image = gesso_image_ref(image),
        .mip = mip,
        .width = MAX(image->width >> mip, 1),
        .height = MAX(image->height >> mip, 1),
        .columns = unfolds ? 4 : 1,
        .rows = unfolds ? 3 : 1,
        .channels = gesso_image_count_channels(image),
        .is_linear = holds_floats(rival ? rival : image) && !gesso_texture_holds_signed_normals(rival ? rival : image),
        .is_signed = holds_signs(image) || gesso_texture_holds_signed_normals(image),
    };
    spread->cell_count = unfolds ? GESSO_CUBE_FACES : 1;
    spread->level_count = (int)g_bit_storage((gulong)MAX(spread->width, spread->height));
    for (int i = 0; i < spread->cell_count; i++) {
        GessoTextureCell *cell = &spread->cells[i];
        cell->plane = find_plane(image, mip, part, unfolds ? i : part.face);
        cell->column = unfolds ? cross[i][0] : 0;
        cell->row = unfolds ? cross[i][1] : 0;
        if (!make_levels(spread, cell, rival))
            return NULL;
    }
    return g_steal_pointer(&spread);
}

typedef struct {
    const GessoTextureSpread *first, *second;
    GessoImage *result;
} Subtraction;

static void subtract_band(GessoImageArea band, float *room, void *data)
{
    const Subtraction *subtraction = data;
    const GessoImage *first = subtraction->first->cells[band.plane].levels[0];
    const GessoImage *second = subtraction->second->cells[band.plane % subtraction->second->cell_count].levels[0];
    const int channels = gesso_texture_count_common_channels(subtraction->first, subtraction->second);
    g_autofree float *others = g_new(float, (size_t)4 * second->width);
    gesso_image_read_texels(first, (GessoImageArea){0, 0, 0, band.y, band.width, band.height}, room);
    float *texel = room;
    for (int y = band.y; y < band.y + band.height; y++) {
        const int other_y = (2 * y + 1) * second->height / (2 * first->height);
        gesso_image_read_texels(second, (GessoImageArea){0, 0, 0, other_y, second->width, 1}, others);
        for (int x = 0; x < band.width; x++, texel += 4) {
            const float *other = others + 4 * ((2 * x + 1) * second->width / (2 * first->width));
            for (int channel = 0; channel < 4; channel++)
                texel[channel] = channel < channels || channel == 3 ? fabsf(texel[channel] - other[channel]) : 0;
        }
    }
    gesso_image_write_texels(subtraction->result, band, room);
}

GessoTextureSpread *gesso_texture_spread_new_difference(const GessoTextureSpread *first,
                                                        const GessoTextureSpread *second)
{
    const GessoPixelFormat format = first->cells[0].levels[0]->format;
    const GessoImage shape = {
        .width = first->width,
        .height = first->height,
        .faces = first->cell_count,
        .format = format == second->cells[0].levels[0]->format ? format : GESSO_PIXELS_RGBA16F,
        .channels = gesso_texture_count_common_channels(first, second) == 1 ? 1 : 4,
    };
    g_autoptr(GessoImage) result = gesso_image_new_shaped(&shape);
    if (!result)
        return NULL;
    gesso_image_for_each_band(result, 0, subtract_band, &(Subtraction){first, second, result});
    GessoTextureSpread *spread = gesso_texture_spread_new(result, (GessoTexturePart){.face = -1}, NULL);
    if (spread)
        spread->is_linear = false;
    return spread;
}

GessoTextureSpread *gesso_texture_spread_ref(GessoTextureSpread *spread)
{
    return g_atomic_rc_box_acquire(spread);
}

static void clear_spread(gpointer data)
{
    GessoTextureSpread *spread = data;
    for (int i = 0; i < spread->cell_count; i++)
        for (int level = 0; level < spread->level_count; level++)
            gesso_image_unref(spread->cells[i].levels[level]);
    gesso_image_unref(spread->image);
}

void gesso_texture_spread_unref(GessoTextureSpread *spread)
{
    g_atomic_rc_box_release_full(spread, clear_spread);
}

static const GessoTextureCell *find_cell(const GessoTextureSpread *spread, int column, int row)
{
    for (int i = 0; i < spread->cell_count; i++)
        if (spread->cells[i].column == column && spread->cells[i].row == row)
            return &spread->cells[i];
    return NULL;
}

static int count_comparable(const GessoTextureSpread *spread)
{
    return gesso_pixel_format_get_info(spread->image->format)->block_side > 1 ? MIN(spread->channels, 3) : 3;
}

int gesso_texture_count_common_channels(const GessoTextureSpread *first, const GessoTextureSpread *second)
{
    return first->channels == 1 && second->channels == 1 ? 1 : MIN(count_comparable(first), count_comparable(second));
}

bool gesso_texture_spread_probe(const GessoTextureSpread *spread, double across, double down, GessoTexel *texel)
{
    const bool is_inside = across >= 0 && across < spread->columns && down >= 0 && down < spread->rows;
    const GessoTextureCell *cell = is_inside ? find_cell(spread, (int)across, (int)down) : NULL;
    if (!cell)
        return false;
    texel->x = MIN((int)((across - cell->column) * spread->width), spread->width - 1);
    texel->y = MIN((int)((down - cell->row) * spread->height), spread->height - 1);
    gesso_image_read_texels(spread->image, (GessoImageArea){spread->mip, cell->plane, texel->x, texel->y, 1, 1},
                            texel->values);
    return true;
}

void gesso_texture_format_value(const GessoImage *image, float value, char text[G_ASCII_DTOSTR_BUF_SIZE])
{
    const float most = image->format == GESSO_PIXELS_RGBA16 ? G_MAXUINT16 : G_MAXUINT8;
    if (isnan(value))
        g_strlcpy(text, "NaN", G_ASCII_DTOSTR_BUF_SIZE);
    else if (isinf(value))
        g_strlcpy(text, value > 0 ? "+Inf" : "-Inf", G_ASCII_DTOSTR_BUF_SIZE);
    else if (holds_floats(image) || holds_signs(image))
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, image->format == GESSO_PIXELS_RGBA32F ? "%.6g" : "%.4g", value);
    else
        g_snprintf(text, G_ASCII_DTOSTR_BUF_SIZE, "%ld", lroundf(value * most));
}
