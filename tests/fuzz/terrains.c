/* Any bytes give an error; or a tile that is written back as it reads, or rows that lie within their height map. */
#include "runtime/terrain/files/map-rows.h"
#include "runtime/terrain/files/tile-format.h"
#include "tests/fuzz/target.h"

#include <zstd.h>

static void try_record(GBytes *record)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoTileContent) content = gesso_tile_record_parse(record, problems);
    g_assert_true(!content == (gesso_diagnostics_count_errors(problems) > 0));
    g_autoptr(GBytes) written = content ? gesso_tile_record_format(content) : NULL;
    g_assert_true(!written || g_bytes_get_size(written) == g_bytes_get_size(record));
}

/* No change survives the checksum, so the record is also tried without it. */
static void try_tile(GBytes *file)
{
    enum { ROOM = 1 << 19 };
    g_autoptr(GBytes) unpacked = gesso_tile_file_unpack(file, (GessoChecksum){0}, NULL);
    g_assert_null(unpacked);
    g_autofree void *room = g_malloc(ROOM);
    const size_t size = ZSTD_decompress(room, ROOM, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autoptr(GBytes) record = ZSTD_isError(size) ? g_bytes_ref(file) : g_bytes_new_static(room, size);
    try_record(record);
}

static bool take_row(const GessoMapRow *row, void *data)
{
    const GessoMapFacts *facts = data;
    g_assert_cmpint(row->z, <, facts->depth);
    g_assert_cmpint(row->first_x + (row->count - 1) * row->step_x, <, facts->width);
    return row->z < 64;
}

static void try_map(const uint8_t *data, size_t size)
{
    const GessoHeightMap map = {"a.raw", data[0] & 7, data[0] & 56, data[0] & 64};
    GessoMapReading reading = {fmemopen((void *)data, size, "rb"), size, &map, take_row, .data = &reading.facts};
    gesso_map_read_rows(&reading, NULL);
    fclose(reading.file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    try_tile(bytes);
    if (size > 0)
        try_map(data, size);
    return 0;
}
