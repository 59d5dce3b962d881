#include "runtime/terrain/files/map-rows.h"

#include "resources/core/paths.h"
#include "resources/formats/signatures.h"

#include <inttypes.h>
#include <string.h>

bool gesso_path_is_raw_map(const char *path)
{
    return gesso_path_has_suffix(path, ".raw") || gesso_path_has_suffix(path, ".r16") ||
           gesso_path_has_suffix(path, ".r8") || gesso_path_has_suffix(path, ".r32");
}

bool gesso_file_is_height_map(const char *path)
{
    enum { BITS = 24, COLOUR_TYPE, HEAD, HAS_COLOUR = 2 }; /* In a PNG. */
    if (gesso_path_is_raw_map(path))
        return true;
    g_autoptr(GBytes) start = gesso_file_read_start(path, HEAD);
    const uint8_t *head = start && g_bytes_get_size(start) == HEAD ? g_bytes_get_data(start, NULL) : NULL;
    return head && memcmp(head, "\x89PNG", 4) == 0 && head[BITS] == 16 && !(head[COLOUR_TYPE] & HAS_COLOUR);
}

bool gesso_map_check_size(uint64_t width, uint64_t depth, GessoDiagnostics *problems)
{
    const bool fits =
        MIN(width, depth) >= GESSO_TERRAIN_FEWEST_SAMPLES && MAX(width, depth) <= GESSO_TERRAIN_MOST_SAMPLES;
    if (!fits)
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "has %" PRIu64 " x %" PRIu64 " samples, and a side must have from %d to %d", width,
                                depth, GESSO_TERRAIN_FEWEST_SAMPLES, GESSO_TERRAIN_MOST_SAMPLES);
    return fits;
}

bool gesso_map_read_rows(GessoMapReading *reading, GessoDiagnostics *problems)
{
    char head[32] = "";
    const size_t length = fread(head, 1, sizeof head - 1, reading->file);
    rewind(reading->file);
    if (g_str_has_prefix(head, "\x89PNG\r\n\x1a\n"))
        return gesso_map_read_png_rows(reading, problems);
    const char *fault = NULL;
    if (length == 0)
        fault = "is empty";
    else if (g_str_has_prefix(head, "version https://git-lfs"))
        fault = "is only a Git LFS pointer; run 'git lfs pull'";
    else if (!gesso_path_is_raw_map(reading->map->path))
        fault = "is no PNG, and not named as a RAW file (.raw, .r16, .r8 or .r32); export it as a 16-bit PNG";
    if (fault)
        gesso_diagnostics_error(problems, (GessoPlace){0}, "%s", fault);
    return !fault && gesso_map_read_raw_rows(reading, problems);
}
