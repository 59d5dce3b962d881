/* From a file to its mentions. */
#include "materials/syntax/rebase.h"
#include "resources/core/paths.h"
#include "resources/import/model.h"
#include "resources/xml/xml.h"
#include "runtime/project/mentions.h"

#include <string.h>

enum { LONGEST_NAME = 4096 };

static void clear_mention(gpointer data)
{
    g_free(((GessoMention *)data)->stored);
}

static void begin(GessoReading *reading)
{
    if (reading->kind == GESSO_KIND_OTHER && g_str_has_suffix(reading->path, GESSO_TUNING_SUFFIX))
        reading->kind = GESSO_KIND_MATERIAL;
    if (reading->mentions)
        return;
    reading->mentions = g_array_new(FALSE, FALSE, sizeof(GessoMention));
    g_array_set_clear_func(reading->mentions, clear_mention);
}

void gesso_reading_clear(GessoReading *reading)
{
    g_clear_pointer(&reading->bytes, g_bytes_unref);
    g_clear_pointer(&reading->text, g_free);
    g_clear_pointer(&reading->mentions, g_array_unref);
}

void gesso_reading_add(GessoReading *reading, char *stored, const char *start, const char *end, GessoSpelt spelt,
                       GessoNaming naming)
{
    if (!stored || !*stored || strlen(stored) > LONGEST_NAME) {
        g_free(stored);
        return;
    }
    GessoMention mention = {.stored = stored, .spelt = spelt, .naming = naming};
    if (start) {
        const GArray *mentions = reading->mentions;
        const GessoMention last =
            mentions->len > 0 ? g_array_index(mentions, GessoMention, mentions->len - 1) : (GessoMention){.line = 1};
        mention.start = (size_t)(start - reading->text);
        mention.end = (size_t)(end - reading->text);
        mention.line = last.line;
        for (size_t i = last.start; i < mention.start; i++)
            mention.line += reading->text[i] == '\n';
    }
    g_array_append_val(reading->mentions, mention);
}

static void scan_effect(GessoReading *reading)
{
    g_autoptr(GArray) paths = gesso_effect_text_list_paths(reading->text);
    for (guint i = 0; i < paths->len; i++) {
        GessoEffectPath *found = &g_array_index(paths, GessoEffectPath, i);
        gesso_reading_add(reading, g_steal_pointer(&found->stored), reading->text + found->start,
                          reading->text + found->end, found->in_string ? GESSO_SPELT_IN_STRING : GESSO_SPELT_PLAINLY,
                          found->is_include ? GESSO_NAMES_INCLUDE : GESSO_NAMES_FILE);
    }
}

static void scan(GessoReading *reading, const GessoSurroundings *around)
{
    const GessoSchema *const *schemas =
        gesso_finder_get_schemas(around->finder, around->overlay, reading->kind, reading->path);
    if (schemas)
        gesso_reading_scan_source(reading, schemas);
    else if (reading->kind == GESSO_KIND_EFFECT || reading->kind == GESSO_KIND_INCLUDE)
        scan_effect(reading);
    else if (reading->kind == GESSO_KIND_MODEL || reading->kind == GESSO_KIND_MODEL_MATERIALS)
        gesso_reading_scan_model_text(reading);
}

void gesso_reading_scan(GessoReading *reading, const GessoSurroundings *around, const char *text)
{
    begin(reading);
    reading->text = g_strdup(text);
    scan(reading, around);
}

static size_t find_end_of_last_line_with(const char *data, size_t size, const char *word)
{
    const char *end = data;
    for (const char *found; (found = memmem(end, size - (size_t)(end - data), word, strlen(word)));) {
        end = found;
        while (end < data + size && *end != '\n' && *end != '\r')
            end++;
    }
    return (size_t)(end - data);
}

/* Millions of vertices need no decoding, and those of a PLY may not be text at all. */
static size_t measure_head(const GessoReading *reading, GBytes *bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const bool is_wide = size >= 4 && memchr(data, 0, 4);
    if (size == 0 || is_wide)
        return size;
    if (gesso_path_has_suffix(reading->path, ".obj"))
        return MAX(find_end_of_last_line_with(data, size, "tllib"), find_end_of_last_line_with(data, size, "TLLIB"));
    if (!gesso_path_has_suffix(reading->path, ".ply"))
        return size;
    const char *end = memmem(data, size, "end_header", strlen("end_header"));
    return end ? (size_t)(end - data) : 0;
}

bool gesso_reading_decode(GessoReading *reading, const GessoSurroundings *around, GBytes *bytes,
                          GessoDiagnostics *problems)
{
    begin(reading);
    reading->bytes = g_bytes_ref(bytes);
    g_autoptr(GBytes) head = g_bytes_new_from_bytes(bytes, 0, measure_head(reading, bytes));
    reading->text = gesso_file_kind_is_xml(reading->kind)
                        ? gesso_xml_decode(head, reading->path, &reading->style, problems)
                        : gesso_text_decode(head, reading->path, &reading->style, problems);
    if (reading->text)
        scan(reading, around);
    return reading->text;
}

static bool may_name_files(GessoFileKind kind)
{
    return kind != GESSO_KIND_OTHER && kind != GESSO_KIND_IMAGE && kind != GESSO_KIND_SCRIPT &&
           kind != GESSO_KIND_IMPORT_SETTINGS && kind != GESSO_KIND_FONT;
}

bool gesso_reading_load(GessoReading *reading, const GessoSurroundings *around, GessoDiagnostics *problems)
{
    begin(reading);
    const bool is_model = reading->kind == GESSO_KIND_MODEL;
    if (!may_name_files(reading->kind) || (is_model && gesso_reading_scan_binary_model(reading)))
        return true;
    if (around->overlay && !is_model) {
        reading->text = gesso_file_read_text(around->overlay, reading->path, (GessoPlace){0}, problems);
        if (reading->text)
            scan(reading, around);
        return reading->text;
    }
    const size_t limit = is_model ? GESSO_MAX_MODEL_FILE_BYTES : GESSO_MAX_TEXT_BYTES;
    g_autoptr(GBytes) bytes = gesso_file_read(reading->path, limit, (GessoPlace){0}, problems);
    return bytes && gesso_reading_decode(reading, around, bytes, problems);
}
