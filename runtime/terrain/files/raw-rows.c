/* RAW files: samples row by row, and nothing else. */
#include "resources/core/amounts.h"
#include "resources/core/paths.h"
#include "runtime/terrain/files/map-rows.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int gesso_raw_map_get_bits(const GessoHeightMap *map)
{
    if (map->raw_bits == 8 || map->raw_bits == 16 || map->raw_bits == 32)
        return map->raw_bits;
    if (gesso_path_has_suffix(map->path, ".r8"))
        return 8;
    return gesso_path_has_suffix(map->path, ".r32") ? 32 : 16;
}

/* 0 if that many bytes are no square. */
static uint64_t find_side(uint64_t size, int bits)
{
    const uint64_t sample_size = (uint64_t)bits / 8;
    const uint64_t side = (uint64_t)llround(sqrt((double)size / (double)sample_size));
    return side * side * sample_size == size ? side : 0;
}

/* The squarest first. */
static void list_oblongs(uint64_t count, GPtrArray *fits)
{
    enum { MOST = 3, LONGEST = 8 };
    guint listed = 0;
    for (uint64_t width = (uint64_t)sqrt((double)count) + 1; width <= GESSO_TERRAIN_MOST_SAMPLES; width++) {
        const uint64_t depth = count / width;
        if (depth * width == count && depth * LONGEST >= width && listed++ < MOST)
            g_ptr_array_add(fits,
                            g_strdup_printf("%" PRIu64 " x %" PRIu64 " (raw-width=\"%" PRIu64 "\", or \"%" PRIu64 "\")",
                                            width, depth, width, depth));
    }
}

/* The other ways to read that many bytes. */
static GPtrArray *list_fits(uint64_t size, int bits)
{
    GPtrArray *fits = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (int other = 8; other <= 32; other *= 2) {
        const uint64_t side = find_side(size, other);
        if (side >= GESSO_TERRAIN_FEWEST_SAMPLES && side <= GESSO_TERRAIN_MOST_SAMPLES)
            g_ptr_array_add(fits, g_strdup_printf("%" PRIu64 " x %" PRIu64 " at %d bits (raw-bits=\"%d\")", side, side,
                                                  other, other));
    }
    if (size % ((uint64_t)bits / 8) == 0)
        list_oblongs(size / ((uint64_t)bits / 8), fits);
    return fits;
}

bool gesso_raw_map_could_fit(const GessoHeightMap *map)
{
    GStatBuf status;
    if (g_stat(map->path, &status) != 0)
        return false;
    g_autoptr(GPtrArray) fits = list_fits((uint64_t)status.st_size, gesso_raw_map_get_bits(map));
    return fits->len > 0;
}

static void explain_size(uint64_t size, int bits, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) fits = list_fits(size, bits);
    g_autofree char *bytes = gesso_format_count(size);
    g_autofree char *list = g_strjoinv(", or ", (char **)fits->pdata);
    gesso_diagnostics_error(
        problems, (GessoPlace){0}, "has an unclear size: %s bytes are no square of %d-bit samples. %s%s", bytes, bits,
        *list ? "It is cut off, or has " : "It is cut off, or has a header, or needs raw-width", list);
}

static bool find_facts(GessoMapReading *reading, GessoDiagnostics *problems)
{
    const int bits = gesso_raw_map_get_bits(reading->map);
    const uint64_t stated = (uint64_t)MAX(reading->map->raw_width, 0);
    const uint64_t width = stated > 0 ? stated : find_side(reading->size, bits);
    const uint64_t row_size = width * (uint64_t)bits / 8;
    if (width == 0) {
        explain_size(reading->size, bits, problems);
        return false;
    }
    if (reading->size % row_size != 0) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "ends within row %" PRIu64 " if rows have %" PRIu64
                                " samples of %d bits: it is cut off, or raw-width or raw-bits is wrong",
                                reading->size / row_size + 1, width, bits);
        return false;
    }
    if (!gesso_map_check_size(width, reading->size / row_size, problems))
        return false;
    reading->facts = (GessoMapFacts){(int)width, (int)(reading->size / row_size), bits, false, GESSO_MAP_PLAUSIBLE};
    return true;
}

static float read_float(const uint8_t *bytes, bool is_big_endian)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    word = is_big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

static uint16_t scale_float(const uint8_t *bytes, bool is_big_endian)
{
    const float value = read_float(bytes, is_big_endian);
    return value > 0 ? (uint16_t)lround(MIN(value, 1.0) * UINT16_MAX) : 0;
}

static void scale_row(const GessoMapReading *reading, const uint8_t *bytes, uint16_t *samples)
{
    const size_t width = (size_t)reading->facts.width;
    const size_t high = reading->map->is_big_endian ? 0 : 1;
    for (size_t x = 0; reading->facts.bits == 8 && x < width; x++)
        samples[x] = (uint16_t)(bytes[x] * 257);
    for (size_t x = 0; reading->facts.bits == 16 && x < width; x++)
        samples[x] = (uint16_t)(bytes[2 * x + high] << 8 | bytes[2 * x + 1 - high]);
    for (size_t x = 0; reading->facts.bits == 32 && x < width; x++)
        samples[x] = scale_float(bytes + 4 * x, reading->map->is_big_endian);
}

/* What a few stretches of a file look like. */
typedef struct {
    double roughness[2]; /* As stated, and in the other byte order. */
    size_t count, out_of_range;
    bool low_byte_varies; /* If not, they are bytes that were widened, and seem smoother when swapped. */
} Probe;

static void probe_words(const uint8_t *bytes, size_t count, bool is_big_endian, Probe *probe)
{
    const size_t high = is_big_endian ? 0 : 1;
    for (const uint8_t *at = bytes + 2; at < bytes + 2 * count; at += 2) {
        const int high_step = at[high] - (at - 2)[high];
        const int low_step = at[1 - high] - (at - 2)[1 - high];
        probe->roughness[0] += abs(256 * high_step + low_step);
        probe->roughness[1] += abs(256 * low_step + high_step);
        probe->low_byte_varies |= low_step != 0;
    }
}

/* Swapped floats have any exponent. */
static bool is_absurd(float value)
{
    return value != 0 && !(fabsf(value) > 1e-12F && fabsf(value) < 1e6F);
}

static void probe_floats(const uint8_t *bytes, size_t count, bool is_big_endian, Probe *probe)
{
    for (const uint8_t *at = bytes; at < bytes + 4 * count; at += 4) {
        const float value = read_float(at, is_big_endian);
        probe->roughness[0] += is_absurd(value);
        probe->roughness[1] += is_absurd(read_float(at, !is_big_endian));
        probe->out_of_range += value < -0.05F || value > 1.05F;
    }
    probe->count += count;
    probe->low_byte_varies = true;
}

static GessoMapDoubt find_doubt(const GessoMapReading *reading)
{
    enum { ROWS = 16, STRETCH = 512, FAR_ROUGHER = 8, FEW = 100 };
    const GessoMapFacts *facts = &reading->facts;
    const size_t count = (size_t)MIN(facts->width, STRETCH);
    const size_t sample_size = (size_t)facts->bits / 8;
    uint8_t bytes[4 * STRETCH];
    Probe probe = {0};
    for (int i = 0; facts->bits > 8 && i < ROWS; i++) {
        const size_t z = (size_t)((2 * i + 1) * facts->depth / (2 * ROWS));
        const size_t first = z * (size_t)facts->width + ((size_t)facts->width - count) / 2;
        if (fseeko(reading->file, (off_t)(first * sample_size), SEEK_SET) == 0 &&
            fread(bytes, sample_size, count, reading->file) == count)
            (facts->bits == 16 ? probe_words : probe_floats)(bytes, count, reading->map->is_big_endian, &probe);
    }
    if (probe.low_byte_varies && probe.roughness[0] > FAR_ROUGHER * probe.roughness[1])
        return GESSO_MAP_SWAPPED;
    return probe.out_of_range * FEW > probe.count ? GESSO_MAP_OUT_OF_RANGE : GESSO_MAP_PLAUSIBLE;
}

bool gesso_map_read_raw_rows(GessoMapReading *reading, GessoDiagnostics *problems)
{
    if (!find_facts(reading, problems))
        return false;
    if (!reading->take)
        reading->facts.doubt = find_doubt(reading);
    const GessoMapFacts facts = reading->facts;
    const size_t row_size = (size_t)facts.width * (size_t)facts.bits / 8;
    g_autofree uint8_t *bytes = g_malloc(row_size);
    g_autofree uint16_t *samples = g_new(uint16_t, (size_t)facts.width);
    for (int z = 0; reading->take && z < facts.depth; z++) {
        if (fread(bytes, row_size, 1, reading->file) != 1) {
            gesso_diagnostics_error(problems, (GessoPlace){0}, "cannot be read past row %d of %d", z, facts.depth);
            return false;
        }
        scale_row(reading, bytes, samples);
        if (!reading->take(&(GessoMapRow){z, 0, 1, facts.width, samples}, reading->data))
            return false;
    }
    return true;
}
