#include "resources/formats/image.h"

#include "resources/formats/texels.h"

#include <math.h>

enum { MOST_ROWS = 8 }; /* That are read for a row of the thumbnail. */

/* Weighted by alpha, so that the colour hidden in clear texels does not bleed into the edges. */
typedef struct {
    float colour[3], alpha, weight;
    int count;
} Sum;

static void add_texel(Sum *sum, const float texel[4])
{
    const float least_weight = 1e-4f;
    const float alpha = texel[3] > 0 ? MIN(texel[3], 1) : 0;
    const float weight = MAX(alpha, least_weight);
    for (int channel = 0; channel < 3; channel++)
        sum->colour[channel] += isnan(texel[channel]) ? 0 : texel[channel] * weight;
    sum->alpha += alpha;
    sum->weight += weight;
    sum->count++;
}

static void show_mean(const GessoImage *image, const Sum *sum, float out[4])
{
    for (int channel = 0; channel < 3; channel++)
        out[channel] = sum->colour[channel] / sum->weight;
    out[3] = sum->alpha / sum->count;
    if (gesso_pixel_format_is_signed(image->format))
        gesso_texel_remove_sign(out);
    else if (gesso_pixel_format_get_info(image->format)->is_float)
        gesso_texel_encode_srgb(out);
    if (gesso_image_count_channels(image) == 1)
        out[1] = out[2] = out[0];
    if (image->format == GESSO_PIXELS_BC5 || image->format == GESSO_PIXELS_BC5_SIGNED)
        gesso_texel_complete_normal(out);
}

static void make_row(const GessoImage *image, int mip, GessoImage *thumbnail, int y)
{
    const int width = MAX(image->width >> mip, 1);
    const int height = MAX(image->height >> mip, 1);
    const int top = y * height / thumbnail->height;
    const int rows = (y + 1) * height / thumbnail->height - top;
    const int step = (rows - 1) / MOST_ROWS | 1; /* Odd, to see both colours of fine stripes. */
    g_autofree float *texels = g_new(float, (size_t)4 * width);
    g_autofree Sum *sums = g_new0(Sum, thumbnail->width);
    for (int row = top; row < top + rows; row += step) {
        gesso_image_read_texels(image, (GessoImageArea){mip, 0, 0, row, width, 1}, texels);
        for (int x = 0; x < thumbnail->width; x++) {
            for (int column = x * width / thumbnail->width; column < (x + 1) * width / thumbnail->width; column++)
                add_texel(&sums[x], texels + 4 * column);
        }
    }
    for (int x = 0; x < thumbnail->width; x++)
        show_mean(image, &sums[x], texels + 4 * x);
    gesso_image_write_texels(thumbnail, (GessoImageArea){0, 0, 0, y, thumbnail->width, 1}, texels);
}

GessoImage *gesso_image_new_thumbnail(const GessoImage *image, int side)
{
    const int longest = MAX(MAX(image->width, image->height), side);
    const int width = MAX((image->width * side + longest / 2) / longest, 1);
    const int height = MAX((image->height * side + longest / 2) / longest, 1);
    int mip = 0;
    while (mip + 1 < image->mips && image->width >> (mip + 2) >= width && image->height >> (mip + 2) >= height)
        mip++;
    GessoImage *thumbnail = gesso_image_new(width, height, 1, 1, GESSO_PIXELS_RGBA8);
    for (int y = 0; y < height; y++)
        make_row(image, mip, thumbnail, y);
    return thumbnail;
}
