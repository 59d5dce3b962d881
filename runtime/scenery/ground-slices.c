#include "runtime/scenery/ground-slices.h"

#include "resources/core/parallel.h"
#include "resources/formats/texels.h"
#include "runtime/terrain/noise.h"

#define SMALLEST_SIDE 4
#define LARGEST_SIDE 1024
#define MOST_TEXELS ((size_t)8 << 20) /* Of all looks, so that more than eight have half the largest side. */
#define ROWS_IN_JOB 64
#define RUN 32
#define HEIGHT_SPREAD 46.0 /* The standard deviation that heights are given, about a mean of 128. */

/* ---- Resampling */

/* RGBA8 or RGBA16, from its smallest mip that is large enough. NULL if memory is short. */
static GessoImage *make_plain(GessoImage *image, int side, GessoGroundMap map)
{
    int mip = 0;
    while (mip + 1 < image->mips && MIN(image->width, image->height) >> (mip + 1) >= side)
        mip++;
    const bool is_whole = mip == 0 && (image->format == GESSO_PIXELS_RGBA8 || image->format == GESSO_PIXELS_RGBA16);
    g_autoptr(GessoImage) part = is_whole ? gesso_image_ref(image) : gesso_image_extract(image, mip, 0);
    if (!part || is_whole)
        return g_steal_pointer(&part);
    if (gesso_pixel_format_is_signed(image->format))
        return gesso_image_map(part, GESSO_PIXELS_RGBA8, gesso_texel_remove_sign);
    if (map == GESSO_GROUND_COLOURS && gesso_pixel_format_get_info(image->format)->is_float)
        return gesso_image_map(part, GESSO_PIXELS_RGBA8, gesso_texel_encode_srgb);
    return gesso_image_convert(part, GESSO_PIXELS_RGBA8);
}

/* An old column's part in a new one. */
typedef struct {
    int column;
    float weight;
    bool is_last;
} Tap;

typedef struct {
    const GessoImage *source;
    const Tap *taps;
    int side;
    uint8_t *texels;
} Resampling;

/* What a new texel covers of the old ones. It is never less than one, so that what is enlarged is interpolated. */
typedef struct {
    float from, to;
} Span;

static Span find_span(int index, int side, int old_side)
{
    const float ratio = (float)old_side / (float)side;
    const float middle = ((float)index + 0.5F) * ratio + (float)old_side;
    return (Span){middle - MAX(ratio, 1) / 2, middle + MAX(ratio, 1) / 2};
}

static float weigh(Span span, int index)
{
    return (MIN(span.to, (float)index + 1) - MAX(span.from, (float)index)) / (span.to - span.from);
}

static GArray *list_taps(int side, int old_side)
{
    GArray *taps = g_array_new(FALSE, FALSE, sizeof(Tap));
    for (int x = 0; x < side; x++) {
        const Span span = find_span(x, side, old_side);
        for (int column = (int)span.from; (float)column < span.to; column++) {
            const Tap tap = {column % old_side, weigh(span, column), (float)column + 1 >= span.to};
            g_array_append_val(taps, tap);
        }
    }
    return taps;
}

/* In runs of a fixed length, which the compiler does at once. */
#define ADD_WEIGHTED(sums, numbers, count, weight)                                                                     \
    for (size_t run = 0; run + RUN <= (count); run += RUN)                                                             \
        for (size_t i = 0; i < RUN; i++)                                                                               \
            (sums)[run + i] += (weight) * (float)(numbers)[run + i];                                                   \
    for (size_t i = (count) / RUN * RUN; i < (count); i++)                                                             \
    (sums)[i] += (weight) * (float)(numbers)[i]

GESSO_WIDEST static void add_bytes(float *restrict sums, const uint8_t *restrict row, size_t count, float weight)
{
    ADD_WEIGHTED(sums, row, count, weight);
}

GESSO_WIDEST static void add_words(float *restrict sums, const uint16_t *restrict row, size_t count, float weight)
{
    ADD_WEIGHTED(sums, row, count, weight);
}

GESSO_WIDEST static void resample_row(const float *restrict sums, const Tap *tap, int side, uint8_t *restrict texels)
{
    typedef float Floats __attribute__((vector_size(16)));
    typedef int32_t Wholes __attribute__((vector_size(16)));
    for (int x = 0; x < side; x++) {
        Floats texel = {0.5F, 0.5F, 0.5F, 0.5F};
        do {
            Floats old;
            memcpy(&old, sums + (size_t)4 * tap->column, sizeof old);
            texel += tap->weight * old;
        } while (!tap++->is_last);
        const Wholes whole = __builtin_convertvector(texel, Wholes);
        for (int channel = 0; channel < 4; channel++)
            texels[4 * x + channel] = (uint8_t)MIN(whole[channel], 255);
    }
}

static void resample_rows(size_t first, size_t end, void *data)
{
    const Resampling *job = data;
    const GessoImage *source = job->source;
    const size_t count = (size_t)4 * source->width;
    g_autofree float *sums = g_new(float, count);
    for (size_t y = first; y < end; y++) {
        const Span rows = find_span((int)y, job->side, source->height);
        memset(sums, 0, count * sizeof *sums);
        for (int row = (int)rows.from; (float)row < rows.to; row++) {
            const size_t start = count * (size_t)(row % source->height);
            if (source->format == GESSO_PIXELS_RGBA16)
                add_words(sums, (const uint16_t *)(const void *)source->pixels + start, count, weigh(rows, row) / 257);
            else
                add_bytes(sums, source->pixels + start, count, weigh(rows, row));
        }
        resample_row(sums, job->taps, job->side, job->texels + 4 * y * job->side);
    }
}

/* False, with nothing written, if there is no such map. */
static bool resample(const GessoGroundLook *look, GessoGroundMap map, int side, uint8_t *texels)
{
    g_autoptr(GessoImage) source = look->maps[map] ? make_plain(look->maps[map], side, map) : NULL;
    if (!source)
        return false;
    g_autoptr(GArray) taps = list_taps(side, source->width);
    Resampling job = {source, &g_array_index(taps, Tap, 0), side, texels};
    if (source->width == side && source->height == side && source->format == GESSO_PIXELS_RGBA8)
        memcpy(texels, source->pixels, (size_t)4 * side * side);
    else
        gesso_run_in_parallel((size_t)side, ROWS_IN_JOB, resample_rows, &job);
    return true;
}

/* ---- Slices */

/* All looks get the same mean and spread, so that none is favoured. */
static void store_heights(const uint8_t *heights, size_t count, uint8_t *colours)
{
    uint64_t sum = 0;
    uint64_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += heights[4 * i];
        squares += (uint64_t)heights[4 * i] * heights[4 * i];
    }
    const double mean = (double)sum / (double)count;
    const double scale = HEIGHT_SPREAD / sqrt((double)squares / (double)count - mean * mean + 16);
    uint8_t table[256];
    for (int i = 0; i < 256; i++)
        table[i] = (uint8_t)CLAMP(128.5 + scale * (i - mean), 0, 255);
    for (size_t i = 0; i < count; i++)
        colours[4 * i + 3] = table[heights[4 * i]];
}

static void fill_slices(const GessoGroundLook *look, int side, uint8_t *colours)
{
    const size_t count = (size_t)side * side;
    uint8_t *normals = colours + 4 * count;
    if (!resample(look, GESSO_GROUND_COLOURS, side, colours))
        memset(colours, 255, 4 * count);
    const bool has_heights = resample(look, GESSO_GROUND_HEIGHTS, side, normals);
    store_heights(has_heights ? normals : colours + 1, count, colours);
    if (!resample(look, GESSO_GROUND_NORMALS, side, normals))
        memset(normals, 128, 4 * count);
}

static int choose_side(const GessoGroundLook *const *looks, size_t count)
{
    int largest = 0;
    for (size_t i = 0; i < count; i++)
        for (int map = 0; map < GESSO_GROUND_MAP_COUNT; map++)
            if (looks[i]->maps[map])
                largest = MAX(largest, MAX(looks[i]->maps[map]->width, looks[i]->maps[map]->height));
    int side = SMALLEST_SIDE;
    while (side < MIN(largest, LARGEST_SIDE) && count * 4 * side * side <= MOST_TEXELS)
        side *= 2;
    return side;
}

/* Its count, if it has none such. */
static size_t find_look(const GessoGroundSlices *slices, const uint64_t serials[GESSO_GROUND_MAP_COUNT])
{
    size_t index = 0;
    while (index < slices->count && memcmp(slices->serials[index], serials, sizeof slices->serials[index]) != 0)
        index++;
    return index;
}

void gesso_ground_slices_update(GessoGroundSlices *slices, const GessoGroundLook *looks, size_t count, int *firsts)
{
    GessoGroundSlices next = {0};
    const GessoGroundLook *distinct[GESSO_TERRAIN_MOST_LAYERS];
    for (size_t i = 0; i < count; i++) {
        uint64_t serials[GESSO_GROUND_MAP_COUNT];
        for (int map = 0; map < GESSO_GROUND_MAP_COUNT; map++)
            serials[map] = looks[i].maps[map] ? looks[i].maps[map]->serial : 0;
        const size_t index = find_look(&next, serials);
        memcpy(next.serials[index], serials, sizeof serials);
        distinct[index] = &looks[i];
        next.count = MAX(next.count, index + 1);
        firsts[i] = 2 * (int)index;
    }
    if (slices->image && next.count == slices->count && memcmp(next.serials, slices->serials, sizeof next.serials) == 0)
        return;
    const int side = choose_side(distinct, next.count);
    next.image = gesso_image_new_shaped(&(GessoImage){.width = side, .height = side, .layers = 2 * (int)next.count});
    for (size_t i = 0; next.image && i < next.count; i++) {
        uint8_t *pixels = gesso_image_get_pixels(next.image, 0, 2 * (int)i);
        const size_t earlier = find_look(slices, next.serials[i]);
        if (slices->image && slices->image->width == side && earlier < slices->count)
            memcpy(pixels, gesso_image_get_pixels(slices->image, 0, 2 * (int)earlier), (size_t)8 * side * side);
        else
            fill_slices(distinct[i], side, pixels);
    }
    gesso_image_unref(slices->image);
    *slices = next;
}
