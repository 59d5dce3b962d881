/* Reliefs that are flat, held in memory, or another at a new resolution. */
#include "resources/core/checksum.h"
#include "resources/core/hash.h"
#include "runtime/terrain/relief.h"

#include <math.h>

#define PAGE GESSO_RELIEF_PAGE

static GessoReliefSource describe(const char *kind, uint64_t key, int width, int depth)
{
    key = gesso_hash_number(gesso_hash_text(key, kind), (uint64_t)width << 32 | (uint64_t)depth);
    return (GessoReliefSource){.key = key, .width = width, .depth = depth};
}

static bool make_flat_page(int level, int column, int row, uint16_t *samples, void *data)
{
    for (int i = 0; i < PAGE * PAGE; i++)
        samples[i] = *(const uint16_t *)data;
    return true;
}

GessoRelief *gesso_relief_new_flat(int width, int depth, uint16_t height)
{
    GessoReliefSource source = describe("flat", height, width, depth);
    source.make_page = make_flat_page;
    source.free_data = g_free;
    source.data = g_memdup2(&height, sizeof height);
    return gesso_relief_new(source);
}

typedef struct {
    int width, depth;
    uint16_t samples[];
} Held;

static bool make_held_page(int level, int column, int row, uint16_t *samples, void *data)
{
    const Held *held = data;
    for (int z = 0; z < PAGE; z++) {
        const size_t line = (size_t)gesso_sample_locate(row * PAGE + z, level, held->depth) * (size_t)held->width;
        for (int x = 0; x < PAGE; x++)
            *samples++ = held->samples[line + (size_t)gesso_sample_locate(column * PAGE + x, level, held->width)];
    }
    return true;
}

GessoRelief *gesso_relief_new_of_samples(int width, int depth, const uint16_t *samples)
{
    const size_t size = sizeof *samples * (size_t)width * (size_t)depth;
    Held *held = g_malloc(sizeof *held + size);
    held->width = width;
    held->depth = depth;
    memcpy(held->samples, samples, size);
    GessoReliefSource source = describe("held", gesso_checksum_of(samples, size).low, width, depth);
    source.make_page = make_held_page;
    source.free_data = g_free;
    source.data = held;
    return gesso_relief_new(source);
}

typedef struct {
    GessoRelief *original;
    int width, depth;
} Resampled;

/* Where a sample falls among the original's: between `first` and the next. */
typedef struct {
    int first;
    double share;
} Between;

static Between find_between(int index, int level, int count, int original_count)
{
    const double place = (double)gesso_sample_locate(index, level, count) * (original_count - 1) / (count - 1);
    return (Between){(int)place, place - (int)place};
}

/* Every level reads the original's finest, or a coarse sample would not be one of the fine ones. */
static bool make_resampled_page(int level, int column, int row, uint16_t *samples, void *data)
{
    const Resampled *self = data;
    const GessoSampleArea whole = gesso_relief_get_area(self->original);
    Between xs[PAGE];
    for (int x = 0; x < PAGE; x++)
        xs[x] = find_between(column * PAGE + x, level, self->width, whole.width);
    const int span = xs[PAGE - 1].first - xs[0].first + 2;
    g_autofree uint16_t *lines = g_new(uint16_t, 2 * (size_t)span);
    for (int z = 0; z < PAGE; z++) {
        const Between along = find_between(row * PAGE + z, level, self->depth, whole.depth);
        gesso_relief_read(self->original, 0, (GessoSampleArea){xs[0].first, along.first, span, 2}, lines);
        for (int x = 0; x < PAGE; x++) {
            const uint16_t *near = lines + (xs[x].first - xs[0].first);
            const double first = near[0] + (near[1] - near[0]) * xs[x].share;
            const double second = near[span] + (near[span + 1] - near[span]) * xs[x].share;
            *samples++ = (uint16_t)lround(first + (second - first) * along.share);
        }
    }
    return true;
}

static bool is_original_ready(void *data)
{
    return gesso_relief_is_ready(((const Resampled *)data)->original);
}

static void free_resampled(gpointer data)
{
    gesso_relief_unref(((Resampled *)data)->original);
    g_free(data);
}

GessoRelief *gesso_relief_new_resampled(GessoRelief *relief, int width, int depth)
{
    const GessoSampleArea whole = gesso_relief_get_area(relief);
    if (whole.width == width && whole.depth == depth)
        return gesso_relief_ref(relief);
    const Resampled self = {gesso_relief_ref(relief), width, depth};
    GessoReliefSource source = describe("resampled", gesso_relief_get_key(relief), width, depth);
    source.make_page = make_resampled_page;
    source.is_ready = is_original_ready;
    source.free_data = free_resampled;
    source.data = g_memdup2(&self, sizeof self);
    return gesso_relief_new(source);
}
