#include "resources/formats/mips.h"

#include "resources/formats/texels.h"

#include <math.h>
#include <string.h>

enum {
    LIGHT_STEPS = 16383,    /* Enough to tell the darkest levels of sRGB apart. */
    CURVE_STEPS = 16 * 255, /* Every eight-bit level is one of them. */
    PIECE = 256,            /* Texels of a new row that are made at a time. */
};

typedef struct {
    uint16_t to_light[256];
    uint8_t from_light[LIGHT_STEPS + 1];
    float curve[CURVE_STEPS + 2];
} SrgbTables;

typedef struct {
    const GessoImage *from;
    int mip;
    int width, height, depth; /* Of that mip. */
    GessoImage *to;
    GessoImageUse use;
    const SrgbTables *srgb; /* NULL where the numbers are linear. */
} Halving;

/* The texels along one axis that a smaller one covers. */
typedef struct {
    int first, count;
    float weights[3];
} Span;

static const SrgbTables *get_srgb_tables(void)
{
    static SrgbTables tables;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        int step = 0;
        for (int level = 0; level < 256; level++) {
            tables.to_light[level] = (uint16_t)lrintf(LIGHT_STEPS * gesso_srgb_decode(level / 255.0f));
            const int last = (int)(LIGHT_STEPS * gesso_srgb_decode((level + 0.5f) / 255));
            for (; step <= MIN(last, LIGHT_STEPS); step++)
                tables.from_light[step] = (uint8_t)level;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(tables.curve); i++)
            tables.curve[i] = gesso_srgb_decode((float)i / CURVE_STEPS);
        g_once_init_leave(&ready, 1);
    }
    return &tables;
}

int gesso_image_count_whole_chain(const GessoImage *image)
{
    return (int)g_bit_storage((gulong)MAX(MAX(image->width, image->height), image->depth));
}

size_t gesso_image_measure_with_mips(const GessoImage *shape)
{
    GessoImage whole = *shape;
    if (whole.mips == 1)
        whole.mips = gesso_image_count_whole_chain(shape);
    return gesso_image_shape_measure(&whole);
}

/* A tie goes to the even number, so that a long chain does not drift. */
static uint8_t divide_by_four(unsigned sum)
{
    return (uint8_t)((sum + 1 + (sum >> 2 & 1)) >> 2);
}

static void average_numbers(const uint8_t *restrict upper, const uint8_t *restrict lower, size_t count,
                            uint8_t *restrict out)
{
    for (size_t x = 0; x < count; x++) {
        for (size_t channel = 0; channel < 4; channel++) {
            const size_t i = 8 * x + channel;
            out[4 * x + channel] = divide_by_four(upper[i] + upper[i + 4] + lower[i] + lower[i + 4]);
        }
    }
}

static void average_light(const SrgbTables *srgb, const uint8_t *restrict upper, const uint8_t *restrict lower,
                          size_t count, uint8_t *restrict out)
{
    const uint16_t *light = srgb->to_light;
    for (size_t x = 0; x < count; x++, upper += 8, lower += 8, out += 4) {
        for (int i = 0; i < 3; i++) {
            const int sum = light[upper[i]] + light[upper[i + 4]] + light[lower[i]] + light[lower[i + 4]];
            out[i] = srgb->from_light[(sum + 2) >> 2];
        }
        out[3] = divide_by_four(upper[3] + upper[7] + lower[3] + lower[7]);
    }
}

/* The usual case: eight bits, even sides and plain means. */
static void halve_bytes(GessoImageArea band, float *room, void *data)
{
    const Halving *halving = data;
    const size_t stride = (size_t)4 * halving->width;
    const uint8_t *upper = gesso_image_get_pixels(halving->from, halving->mip, band.plane) + 2 * stride * band.y;
    uint8_t *out = gesso_image_get_pixels(halving->to, 0, band.plane) + stride / 2 * band.y;
    for (int y = 0; y < band.height; y++, upper += 2 * stride, out += stride / 2) {
        if (halving->srgb)
            average_light(halving->srgb, upper, upper + stride, (size_t)band.width, out);
        else
            average_numbers(upper, upper + stride, (size_t)band.width, out);
    }
}

static Span get_span(int index, int side)
{
    if (side == 1)
        return (Span){0, 1, {1}};
    if (side % 2 == 0)
        return (Span){2 * index, 2, {0.5f, 0.5f}};
    const int half = side / 2;
    const float share = 1.0f / side;
    return (Span){2 * index, 3, {(half - index) * share, half * share, (index + 1) * share}};
}

/* Never 0, so that a wholly clear area keeps its colour. */
static float get_colour_weight(float alpha)
{
    return MAX(alpha, 0) + 1e-4f;
}

/* To numbers of which a mean makes sense. */
static void prepare_texels(const Halving *halving, float *texels, int count)
{
    for (int i = 0; halving->srgb && i < 4 * count; i += 4) {
        for (int channel = i; channel < i + 3; channel++) {
            const float place = texels[channel] * CURVE_STEPS;
            const float *curve = halving->srgb->curve + (int)place;
            texels[channel] = curve[0] + (curve[1] - curve[0]) * (place - (int)place);
        }
    }
    for (int i = 0; halving->use == GESSO_USE_CUTOUT && i < 4 * count; i += 4) {
        for (int channel = i; channel < i + 3; channel++)
            texels[channel] *= get_colour_weight(texels[i + 3]);
    }
}

static void renormalise(float texel[4])
{
    float normal[3] = {texel[0] - 0.5f, texel[1] - 0.5f, texel[2] - 0.5f};
    float length = sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    if (length < 0.005f) {
        memcpy(normal, (float[]){0, 0, 1}, sizeof normal);
        length = 1;
    }
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = 0.5f + 0.5f * normal[channel] / length;
}

static void finish_texel(const Halving *halving, float texel[4])
{
    for (int channel = 0; halving->use == GESSO_USE_CUTOUT && channel < 3; channel++)
        texel[channel] /= get_colour_weight(texel[3]);
    if (halving->use == GESSO_USE_NORMAL)
        renormalise(texel);
    if (halving->srgb && halving->to->format == GESSO_PIXELS_RGBA8) {
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = halving->srgb->from_light[(int)(MIN(texel[channel], 1) * LIGHT_STEPS)] / 255.0f;
    } else if (halving->srgb) {
        gesso_texel_encode_srgb(texel);
    }
}

/* `piece` is part of one row of the new mip. */
static void make_piece(const Halving *halving, GessoImageArea piece, float *out)
{
    const Span slices = halving->depth > 1 ? get_span(piece.plane, halving->depth) : (Span){piece.plane, 1, {1}};
    const Span rows = get_span(piece.y, halving->height);
    const int left = 2 * piece.x;
    const int count = MIN(2 * piece.width + 1, halving->width - left);
    float sums[4 * (2 * PIECE + 1)] = {0};
    for (int i = 0; i < slices.count * rows.count; i++) {
        float row[G_N_ELEMENTS(sums)];
        const int slice = i / rows.count;
        const int y = i % rows.count;
        const GessoImageArea area = {halving->mip, slices.first + slice, left, rows.first + y, count, 1};
        gesso_image_read_texels(halving->from, area, row);
        prepare_texels(halving, row, count);
        const float weight = slices.weights[slice] * rows.weights[y];
        for (int k = 0; k < 4 * count; k++)
            sums[k] += weight * row[k];
    }
    for (int x = 0; x < piece.width; x++, out += 4) {
        const Span columns = get_span(piece.x + x, halving->width);
        float mean[4] = {0};
        for (int i = 0; i < columns.count; i++) {
            for (int channel = 0; channel < 4; channel++)
                mean[channel] += columns.weights[i] * sums[4 * (2 * x + i) + channel];
        }
        finish_texel(halving, mean);
        memcpy(out, mean, sizeof mean);
    }
}

static void halve_floats(GessoImageArea band, float *room, void *data)
{
    const Halving *halving = data;
    for (int y = 0; y < band.height; y++) {
        for (int x = 0; x < band.width; x += PIECE) {
            const GessoImageArea piece = {0, band.plane, x, band.y + y, MIN(PIECE, band.width - x), 1};
            make_piece(halving, piece, room + 4 * ((size_t)y * band.width + x));
        }
    }
    gesso_image_write_texels(halving->to, band, room);
}

GessoImage *gesso_image_halve(const GessoImage *image, int mip, GessoImageUse use)
{
    GessoImage shape = *image;
    shape.width = MAX(image->width >> (mip + 1), 1);
    shape.height = MAX(image->height >> (mip + 1), 1);
    shape.depth = MAX(image->depth >> (mip + 1), 1);
    shape.mips = 1;
    const bool is_colour = use == GESSO_USE_COLOUR || use == GESSO_USE_CUTOUT;
    Halving halving = {
        .from = image,
        .mip = mip,
        .width = MAX(image->width >> mip, 1),
        .height = MAX(image->height >> mip, 1),
        .depth = MAX(image->depth >> mip, 1),
        .to = gesso_image_new_shaped(&shape),
        .use = use,
        .srgb = is_colour && !gesso_pixel_format_get_info(image->format)->is_float ? get_srgb_tables() : NULL,
    };
    const bool is_even = halving.width % 2 == 0 && halving.height % 2 == 0 && halving.depth == 1;
    const bool is_usual = image->format == GESSO_PIXELS_RGBA8 && use != GESSO_USE_NORMAL && use != GESSO_USE_CUTOUT;
    if (halving.to)
        gesso_image_for_each_band(halving.to, 0, is_even && is_usual ? halve_bytes : halve_floats, &halving);
    return halving.to;
}
