#include "runtime/terrain/files/sheets.h"

#include <zstd.h>

void gesso_sheet_list_clear(GessoSheetList *list)
{
    g_clear_pointer(&list->names, g_array_unref);
}

static int count_samples(int count, int level)
{
    return ((count - 1 + (1 << level) - 1) >> level) + 1;
}

static size_t count_sheets(int samples)
{
    return (size_t)(samples + GESSO_SHEET_SIDE - 1) / GESSO_SHEET_SIDE;
}

GessoSampleArea gesso_sheet_list_get_level(const GessoSheetList *list, int level)
{
    return (GessoSampleArea){0, 0, count_samples(list->width, level), count_samples(list->depth, level)};
}

GessoSampleArea gesso_sheet_list_get_sheet(const GessoSheetList *list, int level, int column, int row)
{
    const GessoSampleArea whole = {column * GESSO_SHEET_SIDE, row * GESSO_SHEET_SIDE, GESSO_SHEET_SIDE,
                                   GESSO_SHEET_SIDE};
    return gesso_sample_area_intersect(whole, gesso_sheet_list_get_level(list, level));
}

size_t gesso_sheet_list_locate(const GessoSheetList *list, int level, int column, int row)
{
    size_t first = 0;
    for (int finer = 0; finer < level; finer++) {
        const GessoSampleArea area = gesso_sheet_list_get_level(list, finer);
        first += count_sheets(area.width) * count_sheets(area.depth);
    }
    return first + (size_t)row * count_sheets(gesso_sheet_list_get_level(list, level).width) + (size_t)column;
}

GBytes *gesso_sheet_list_encode(const GessoSheetList *list)
{
    GByteArray *out = g_byte_array_new();
    gesso_write_u32(out, GESSO_SHEET_LIST_VERSION);
    gesso_write_u32(out, (uint32_t)list->width);
    gesso_write_u32(out, (uint32_t)list->depth);
    gesso_write_u64(out, list->key);
    for (guint i = 0; i < list->names->len; i++)
        gesso_checksum_write(g_array_index(list->names, GessoChecksum, i), out);
    return g_byte_array_free_to_bytes(out);
}

static int read_side(GessoReader *in)
{
    const uint32_t side = gesso_read_u32(in);
    in->failed |= side < GESSO_TERRAIN_FEWEST_SAMPLES || side > GESSO_TERRAIN_MOST_SAMPLES;
    return in->failed ? GESSO_TERRAIN_FEWEST_SAMPLES : (int)side;
}

bool gesso_sheet_list_decode(GBytes *bytes, GessoSheetList *list, GessoDiagnostics *problems)
{
    GessoReader in = gesso_reader_of(bytes);
    const uint32_t version = gesso_read_u32(&in);
    if (version > GESSO_SHEET_LIST_VERSION) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "this height map is of version %u, which a newer Gesso has built; this one reads %d",
                                version, GESSO_SHEET_LIST_VERSION);
        return false;
    }
    list->width = read_side(&in);
    list->depth = read_side(&in);
    list->key = gesso_read_u64(&in);
    list->names = g_array_new(FALSE, FALSE, sizeof(GessoChecksum));
    for (size_t left = gesso_sheet_list_locate(list, GESSO_TERRAIN_LEVELS, 0, 0); left > 0 && !in.failed; left--) {
        const GessoChecksum name = gesso_checksum_read(&in);
        g_array_append_val(list->names, name);
    }
    if (version > 0 && !in.failed && in.left == 0)
        return true;
    gesso_diagnostics_error(problems, (GessoPlace){0}, "this height map's list of sheets is damaged; build it again");
    return false;
}

/* The sample that would lie in one plane with the three before it. */
static uint16_t guess(const uint16_t *sample, int x, int z, int width)
{
    const int left = x > 0 ? sample[-1] : 0;
    const int above = z > 0 ? sample[-width] : 0;
    return (uint16_t)(left + above - (x > 0 && z > 0 ? sample[-width - 1] : 0));
}

GBytes *gesso_sheet_predict(const uint16_t *samples, GessoSampleArea area)
{
    const size_t count = gesso_sample_area_count(area);
    uint8_t *planes = g_malloc(2 * count);
    size_t at = 0;
    for (int z = 0; z < area.depth; z++) {
        for (int x = 0; x < area.width; x++, at++) {
            const uint16_t miss = (uint16_t)(samples[at] - guess(samples + at, x, z, area.width));
            const uint16_t folded = (uint16_t)(miss & 0x8000 ? ~(miss << 1) : miss << 1);
            planes[at] = (uint8_t)folded;
            planes[count + at] = (uint8_t)(folded >> 8);
        }
    }
    return g_bytes_new_take(planes, 2 * count);
}

GBytes *gesso_sheet_unpack(GBytes *entry, GessoSampleArea area)
{
    const size_t count = gesso_sample_area_count(area);
    g_autofree uint8_t *planes = g_malloc(2 * count);
    if (ZSTD_decompress(planes, 2 * count, g_bytes_get_data(entry, NULL), g_bytes_get_size(entry)) != 2 * count)
        return NULL;
    uint16_t *samples = g_new0(uint16_t, count);
    size_t at = 0;
    for (int z = 0; z < area.depth; z++) {
        for (int x = 0; x < area.width; x++, at++) {
            const int folded = planes[at] | planes[count + at] << 8;
            const int miss = folded & 1 ? ~(folded >> 1) : folded >> 1;
            samples[at] = (uint16_t)(guess(samples + at, x, z, area.width) + miss);
        }
    }
    return g_bytes_new_take(samples, 2 * count);
}
