#include "panels/texture/analysis/statistics.h"

#include "resources/formats/texels.h"

#include <math.h>

#define LINEAR_PART 0.03 /* Of a compressed scale. */
#define BULK 0.995       /* The share of texels that an automatic range holds at least. */
#define SUN 16           /* How many times brighter than the bulk. */

static void read_row(const GessoTextureSpread *spread, int cell, int y, float *texels)
{
    gesso_image_read_texels(spread->cells[cell].levels[0], (GessoImageArea){0, 0, 0, y, spread->width, 1}, texels);
}

static double to_scale(const GessoTextureStatistics *statistics, double value)
{
    return statistics->is_compressed ? asinh(value / LINEAR_PART) : value;
}

double gesso_texture_histogram_place(const GessoTextureStatistics *statistics, double value)
{
    const double low = to_scale(statistics, statistics->low);
    return (to_scale(statistics, value) - low) / (to_scale(statistics, statistics->high) - low);
}

double gesso_texture_histogram_value(const GessoTextureStatistics *statistics, double place)
{
    const double low = to_scale(statistics, statistics->low);
    const double scaled = low + (to_scale(statistics, statistics->high) - low) * place;
    return statistics->is_compressed ? LINEAR_PART * sinh(scaled) : scaled;
}

static void note_fault(GessoTextureStatistics *statistics, const float texel[4], double across, double down)
{
    const bool has_nan = isnan(texel[0]) || isnan(texel[1]) || isnan(texel[2]) || isnan(texel[3]);
    statistics->nans += has_nan;
    statistics->infinities += !has_nan;
    if (statistics->noted_count < GESSO_MAX_NOTED_FAULTS) {
        statistics->noted[statistics->noted_count][0] = across;
        statistics->noted[statistics->noted_count++][1] = down;
    }
}

static void add_extremes(GessoTextureStatistics *statistics, const GessoTextureSpread *spread, int cell, int y,
                         const float *row)
{
    for (int x = 0; x < spread->width; x++, row += 4) {
        bool is_finite = true;
        for (int channel = 0; channel < 4; channel++) {
            if (!isfinite(row[channel])) {
                is_finite = false;
                continue;
            }
            statistics->least[channel] = MIN(statistics->least[channel], row[channel]);
            statistics->most[channel] = MAX(statistics->most[channel], row[channel]);
            statistics->mean[channel] += row[channel];
        }
        if (!is_finite)
            note_fault(statistics, row, spread->cells[cell].column + (x + 0.5) / spread->width,
                       spread->cells[cell].row + (y + 0.5) / spread->height);
    }
}

static void add_to_bins(GessoTextureStatistics *statistics, const float *row, int width)
{
    const double low = to_scale(statistics, statistics->low);
    const double factor = GESSO_HISTOGRAM_BINS / (to_scale(statistics, statistics->high) - low);
    for (int i = 0; i < 4 * width; i++) {
        const double bin = (to_scale(statistics, row[i]) - low) * factor;
        if (isfinite(row[i]))
            statistics->bins[i % 4][(int)CLAMP(bin, 0, GESSO_HISTOGRAM_BINS - 1)]++;
    }
}

static void choose_ends(GessoTextureStatistics *statistics)
{
    const float least = MIN(MIN(statistics->least[0], statistics->least[1]), statistics->least[2]);
    for (int channel = 0; channel < 4; channel++) {
        statistics->low = MIN(statistics->low, statistics->least[channel]);
        statistics->high = MAX(statistics->high, statistics->most[channel]);
    }
    if (least > 1 && least < statistics->high)
        statistics->low = least;
    statistics->is_compressed = statistics->high > 1;
}

static void measure_any(GessoTextureStatistics *statistics, const GessoTextureSpread *spread, GCancellable *cancellable)
{
    g_autofree float *row = g_new(float, (size_t)4 * spread->width);
    const int rows = spread->cell_count * spread->height;
    for (int i = 0; i < rows && !g_cancellable_is_cancelled(cancellable); i++) {
        read_row(spread, i / spread->height, i % spread->height, row);
        add_extremes(statistics, spread, i / spread->height, i % spread->height, row);
    }
    choose_ends(statistics);
    for (int i = 0; i < rows && !g_cancellable_is_cancelled(cancellable); i++) {
        read_row(spread, i / spread->height, i % spread->height, row);
        add_to_bins(statistics, row, spread->width);
    }
}

/* Each level has a bin, and so the bins tell all else. */
static void measure_bytes(GessoTextureStatistics *statistics, const GessoTextureSpread *spread)
{
    for (int cell = 0; cell < spread->cell_count; cell++) {
        const uint8_t *texel = spread->cells[cell].levels[0]->pixels;
        for (const uint8_t *end = texel + spread->cells[cell].levels[0]->size; texel < end; texel += 4)
            for (int channel = 0; channel < 4; channel++)
                statistics->bins[channel][texel[channel]]++;
    }
    for (int channel = 0; channel < 4; channel++)
        for (int level = 0; level <= G_MAXUINT8; level++) {
            const float value = (float)level / G_MAXUINT8;
            if (statistics->bins[channel][level] == 0)
                continue;
            statistics->least[channel] = MIN(statistics->least[channel], value);
            statistics->most[channel] = value;
            statistics->mean[channel] += value * (double)statistics->bins[channel][level];
        }
}

static size_t count_values(const GessoTextureStatistics *statistics, int channel)
{
    size_t count = 0;
    for (int bin = 0; bin < GESSO_HISTOGRAM_BINS; bin++)
        count += statistics->bins[channel][bin];
    return count;
}

GessoTextureStatistics *gesso_texture_measure(const GessoTextureSpread *spread, GCancellable *cancellable)
{
    g_autofree GessoTextureStatistics *statistics = g_new0(GessoTextureStatistics, 1);
    statistics->high = 1;
    for (int channel = 0; channel < 4; channel++) {
        statistics->least[channel] = INFINITY;
        statistics->most[channel] = -INFINITY;
    }
    if (spread->cells[0].levels[0]->format == GESSO_PIXELS_RGBA8)
        measure_bytes(statistics, spread);
    else
        measure_any(statistics, spread, cancellable);
    for (int channel = 0; channel < 4; channel++)
        statistics->mean[channel] /= (double)count_values(statistics, channel);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&statistics);
}

static double find_end_of_bulk(const GessoTextureStatistics *statistics, int channel)
{
    double wanted = BULK * (double)count_values(statistics, channel);
    int bin = 0;
    for (; bin < GESSO_HISTOGRAM_BINS - 1 && wanted > (double)statistics->bins[channel][bin]; bin++)
        wanted -= (double)statistics->bins[channel][bin];
    return gesso_texture_histogram_value(statistics, (bin + 1.0) / GESSO_HISTOGRAM_BINS);
}

void gesso_texture_choose_range(const GessoTextureStatistics *statistics, int first, int count, double range[2])
{
    double bulk = -INFINITY;
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (int channel = first; channel < first + count; channel++) {
        range[0] = fmin(range[0], statistics->least[channel]);
        range[1] = fmax(range[1], statistics->most[channel]);
        bulk = fmax(bulk, find_end_of_bulk(statistics, channel));
    }
    if (statistics->is_compressed && bulk > fmax(range[0], 0) && range[1] > SUN * bulk)
        range[1] = bulk;
    if (!(range[0] < range[1])) {
        range[0] = 0;
        range[1] = fmax(range[1], 1);
    }
}

bool gesso_texture_spreads_match(const GessoTextureSpread *first, const GessoTextureSpread *second)
{
    return first->width == second->width && first->height == second->height && first->cell_count == second->cell_count;
}

typedef struct {
    int channels;
    bool skips_clear;
    double squares[2], counts[2]; /* Of colour and of alpha. */
    double peak, worst;
    bool has_alpha;
} Errors;

static void add_error(Errors *errors, int kind, double difference)
{
    if (!isfinite(difference))
        return;
    errors->squares[kind] += difference * difference;
    errors->counts[kind]++;
    errors->worst = MAX(errors->worst, fabs(difference));
}

static void add_errors(Errors *errors, const float *first, const float *second, int width)
{
    for (int x = 0; x < width; x++, first += 4, second += 4) {
        for (int channel = 0; channel < errors->channels && !(errors->skips_clear && second[3] == 0); channel++) {
            add_error(errors, 0, (double)first[channel] - second[channel]);
            if (first[channel] > errors->peak && isfinite(first[channel]))
                errors->peak = first[channel];
        }
        add_error(errors, 1, (double)first[3] - second[3]);
        errors->has_alpha |= first[3] != 1 || second[3] != 1;
    }
}

static double to_decibels(const Errors *errors, int kind, double peak)
{
    return errors->squares[kind] > 0 ? 10 * log10(peak * peak * errors->counts[kind] / errors->squares[kind])
                                     : INFINITY;
}

GessoTextureLikeness *gesso_texture_compare(const GessoTextureSpread *first, const GessoTextureSpread *second,
                                            GCancellable *cancellable)
{
    Errors errors = {
        .channels = gesso_texture_count_common_channels(first, second),
        .skips_clear = second->image->use == GESSO_USE_CUTOUT,
        .peak = 1,
    };
    g_autofree float *first_row = g_new(float, (size_t)4 * first->width);
    g_autofree float *second_row = g_new(float, (size_t)4 * first->width);
    for (int i = 0; i < first->cell_count * first->height; i++) {
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        read_row(first, i / first->height, i % first->height, first_row);
        read_row(second, i / first->height, i % first->height, second_row);
        add_errors(&errors, first_row, second_row, first->width);
    }
    const GessoTextureLikeness likeness = {
        .channels = errors.channels,
        .colour = to_decibels(&errors, 0, errors.peak),
        .alpha = errors.has_alpha ? to_decibels(&errors, 1, 1) : NAN,
        .worst = errors.worst,
    };
    return g_memdup2(&likeness, sizeof likeness);
}
