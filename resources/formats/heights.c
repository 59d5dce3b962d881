#include "resources/formats/heights.h"

#include "resources/formats/texels.h"

#include <string.h>

enum { MOST_TEXELS = 4096 * 4096, WIDEST_SPACING = 8, MARGIN = 3 * WIDEST_SPACING };

/* Mean squares, in levels. Rounding alone leaves 1/12; a blur that strays much further has met real detail. */
#define TRUSTED_ERROR 0.16f
#define REFUSED_ERROR 0.3f

typedef struct {
    float middle, near, far; /* Weights at 0, 1 and 3 spacings. */
} Kernel;

static const Kernel keeps_curves = {16 / 32.0f, 9 / 32.0f, -1 / 32.0f}; /* It leaves any cubic as it is. */
static const Kernel plain_mean = {0.5f, 0.25f, 0};

typedef struct {
    int width, height;
    size_t count;
    float *stored, *smooth, *blurred, *errors, *spare;
    float *row; /* With a margin at each end. */
} Planes;

bool gesso_image_has_terraces(const GessoImage *image)
{
    return gesso_pixel_format_get_unpacked(image->format) == GESSO_PIXELS_RGBA8 &&
           gesso_image_count_planes(image, 0) == 1 && image->width * image->height <= MOST_TEXELS;
}

static int wrap(int index, int count)
{
    return (index % count + count) % count;
}

static void mix_rows(const float *const rows[5], Kernel kernel, int count, float *restrict out)
{
    for (int x = 0; x < count; x++)
        out[x] = kernel.middle * rows[2][x] + kernel.near * (rows[1][x] + rows[3][x]) +
                 kernel.far * (rows[0][x] + rows[4][x]);
}

/* `to` may be `from`. Maps repeat, so each edge meets the opposite one. */
static void blur(const Planes *planes, const float *from, Kernel kernel, int spacing, float *to)
{
    static const int taps[] = {-3, -1, 0, 1, 3};
    const int width = planes->width;
    const float *rows[5];
    float *row = planes->row + MARGIN;
    for (int y = 0; y < planes->height; y++) {
        memcpy(row, from + (size_t)y * width, width * sizeof *row);
        for (int i = 0; i < MARGIN; i++) {
            row[-1 - i] = row[wrap(-1 - i, width)];
            row[width + i] = row[i % width];
        }
        for (int i = 0; i < 5; i++)
            rows[i] = row + (ptrdiff_t)taps[i] * spacing;
        mix_rows(rows, kernel, width, planes->spare + (size_t)y * width);
    }
    for (int y = 0; y < planes->height; y++) {
        for (int i = 0; i < 5; i++)
            rows[i] = planes->spare + (size_t)wrap(y + taps[i] * spacing, planes->height) * width;
        mix_rows(rows, kernel, width, to + (size_t)y * width);
    }
}

static void smooth_where_trusted(const Planes *planes, int spacing)
{
    blur(planes, planes->smooth, keeps_curves, spacing, planes->blurred);
    for (size_t i = 0; i < planes->count; i++)
        planes->errors[i] = (planes->blurred[i] - planes->stored[i]) * (planes->blurred[i] - planes->stored[i]);
    blur(planes, planes->errors, plain_mean, 1, planes->errors);
    for (size_t i = 0; i < planes->count; i++) {
        const float trust = (REFUSED_ERROR - planes->errors[i]) / (REFUSED_ERROR - TRUSTED_ERROR);
        planes->smooth[i] += CLAMP(trust, 0, 1) * (planes->blurred[i] - planes->smooth[i]);
    }
}

GessoImage *gesso_image_smooth_terraces(const GessoImage *image)
{
    g_autoptr(GessoImage) top = gesso_image_extract(image, 0, 0);
    GessoImage *wide = top ? gesso_image_convert(top, GESSO_PIXELS_RGBA16) : NULL;
    const size_t count = (size_t)image->width * image->height;
    g_autofree float *room = g_try_new0(float, 5 * count + image->width + (size_t)2 * MARGIN);
    if (!wide || !room)
        return wide;
    const Planes planes = {image->width,     image->height,    count,           room, room + count, room + 2 * count,
                           room + 3 * count, room + 4 * count, room + 5 * count};
    uint16_t *texels = (uint16_t *)wide->pixels;
    for (size_t i = 0; i < count; i++)
        planes.stored[i] = planes.smooth[i] = texels[4 * i] / 257.0f;
    /* Wider and wider; then the finest again, for the seams between what was trusted and what was not. */
    static const int spacings[] = {1, 2, 4, WIDEST_SPACING, 2, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(spacings); i++)
        smooth_where_trusted(&planes, spacings[i]);
    for (size_t i = 0; i < count; i++)
        texels[4 * i] = (uint16_t)(CLAMP(planes.smooth[i], 0, 255) * 257 + 0.5f);
    return wide;
}
