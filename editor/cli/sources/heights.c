#include "editor/cli/sources/heights.h"

#include "editor/cli/json.h"
#include "editor/cli/progress.h"
#include "editor/cli/sources/level.h"
#include "resources/core/disk-facts.h"
#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/height-export.h"
#include "runtime/level/editing/map-import.h"
#include "runtime/level/terrains.h"
#include "runtime/terrain/files/map-rows.h"

#include <string.h>

static struct {
    char *terrain, *byte_order;
    int width, bits;
} flags;

const GOptionEntry gesso_height_options[] = {
    {"terrain", 0, 0, G_OPTION_ARG_FILENAME, &flags.terrain, "For a level's heights: which terrain, if it has several",
     "NAME"},
    {"raw-width", 0, 0, G_OPTION_ARG_INT, &flags.width, "Of a RAW height map that is no square: samples in a row", "N"},
    {"raw-bits", 0, 0, G_OPTION_ARG_INT, &flags.bits, "Of a RAW height map: 8, 16 (the default), or 32 for floats",
     "N"},
    {"raw-byte-order", 0, 0, G_OPTION_ARG_FILENAME, &flags.byte_order, "Of a RAW height map", "little|big"},
    {0},
};

char *gesso_height_flags_find_fault(const char *input, const char *output)
{
    if (flags.terrain && !gesso_path_takes_heights(output))
        return g_strdup("--terrain goes with an output that ends in .png, .raw or .r16");
    if ((flags.width || flags.bits || flags.byte_order) && !gesso_path_is_raw_map(input))
        return g_strdup("--raw-width, --raw-bits and --raw-byte-order go with an input that is a RAW height map");
    if (flags.width < 0 || flags.width > GESSO_TERRAIN_MOST_SAMPLES)
        return g_strdup_printf("--raw-width takes a number up to %d", GESSO_TERRAIN_MOST_SAMPLES);
    if (flags.bits != 0 && flags.bits != 8 && flags.bits != 16 && flags.bits != 32)
        return g_strdup("--raw-bits takes 8, 16 or 32");
    if (flags.byte_order && !g_str_equal(flags.byte_order, "little") && !g_str_equal(flags.byte_order, "big"))
        return g_strdup("--raw-byte-order takes little or big");
    return NULL;
}

static bool is_level(const char *path)
{
    return gesso_source_find_kind(path, NULL) == &gesso_source_level;
}

bool gesso_conversion_is_of_heights(const char *input, const char *output)
{
    return gesso_path_has_suffix(output, ".png") && (gesso_path_is_raw_map(input) || is_level(input));
}

static bool show_progress(int rows, int all, void *data)
{
    GessoProgress *progress = data;
    progress->total = (guint64)all;
    gesso_progress_show(progress, (guint64)rows);
    return true;
}

static void describe(GessoRun *run, const GessoTerrain *terrain, const char *output)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    gesso_json_add_text(run->json, "file", output);
    gesso_json_add_count(run->json, "width", (uint64_t)grid->width);
    gesso_json_add_count(run->json, "depth", (uint64_t)grid->depth);
}

static void export_level(GessoRun *run, const char *input, const GessoHeightExport *export)
{
    g_autoptr(GessoLevel) level = gesso_cli_read_level(run, &(GessoSourceFile){&gesso_source_level, input});
    const GessoEntity *entity = level ? gesso_cli_choose_terrain(level, flags.terrain, run->problems) : NULL;
    if (!entity || !gesso_cli_check_terrain(level, entity, run->problems) ||
        !gesso_entity_export_heights(entity, export, run->problems))
        return;
    const GessoTerrain *terrain = gesso_entity_get_terrain(entity);
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    g_autofree char *facts = gesso_terrain_describe_heights(terrain);
    g_string_append_printf(run->text, "%s\n", facts);
    describe(run, terrain, export->path);
    gesso_json_add_number(run->json, "spacing", grid->spacing);
    gesso_json_add_number(run->json, "lowest", grid->corner.y);
    gesso_json_add_number(run->json, "highest", grid->corner.y + grid->step * UINT16_MAX);
}

static GessoHeightMap describe_map(const char *path)
{
    return (GessoHeightMap){path, flags.width, flags.bits, g_strcmp0(flags.byte_order, "big") == 0};
}

static void pass_on(const GessoDiagnostics *found, const char *path, bool as_warnings, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(found, i);
        const GessoSeverity severity = as_warnings ? GESSO_SEVERITY_WARNING : problem->severity;
        gesso_diagnostics_add(problems, &(GessoDiagnostic){severity, GESSO_IN_FILE(path), problem->message});
    }
}

static GessoRelief *read_map(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    const GessoHeightMap map = describe_map(path);
    g_autoptr(GessoRelief) relief = gesso_height_map_open(&map, found);
    const bool good = relief && gesso_height_map_wait(relief, found);
    pass_on(found, path, false, problems);
    return good ? g_steal_pointer(&relief) : NULL;
}

static void export_map(GessoRun *run, const char *input, const GessoHeightExport *export)
{
    if (gesso_paths_lead_to_same(input, export->path)) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(input),
                                "the output would replace its source; choose another name");
        return;
    }
    g_autoptr(GessoRelief) relief = read_map(input, run->problems);
    g_autoptr(GessoTerrain) terrain = relief ? gesso_terrain_new(relief, (vec3s){{0}}, 1, 1) : NULL;
    if (terrain && gesso_terrain_export_heights(terrain, export, run->problems))
        describe(run, terrain, export->path);
}

static void make_level(GessoRun *run, const char *input, const char *output)
{
    if (g_file_test(output, G_FILE_TEST_EXISTS)) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(output),
                                "this exists already; choose another name, or 'set' the file of its terrain");
        return;
    }
    g_autoptr(GessoRelief) relief = read_map(input, run->problems);
    if (!relief)
        return;
    const GessoHeightMap map = describe_map(input);
    g_auto(GStrv) values = gesso_height_map_suggest_terrain(&map);
    g_autofree char *stored = gesso_path_to_stored(input, output);
    g_autoptr(GessoNode) root = gesso_node_new("level");
    GessoNode *terrain = gesso_node_new("terrain");
    gesso_node_set(root, "version", G_STRINGIFY(GESSO_LEVEL_VERSION));
    gesso_node_insert(root, -1, terrain);
    gesso_node_set(terrain, "name", "Terrain");
    for (char **value = values; *value; value += 2)
        gesso_node_set(terrain, value[0], g_str_equal(value[0], "file") ? stored : value[1]);
    g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
    if (gesso_file_write(output, text, strlen(text), run->problems))
        gesso_json_add_text(run->json, "file", output);
}

void gesso_run_convert_heights(GessoRun *run, const char *input, const char *output)
{
    GessoProgress progress = gesso_progress_begin("Writing row", 1);
    const GessoHeightExport export = {output, show_progress, &progress};
    if (gesso_path_has_suffix(output, GESSO_LEVEL_SUFFIX))
        make_level(run, input, output);
    else if (!gesso_path_is_raw_map(input) && is_level(input))
        export_level(run, input, &export);
    else
        export_map(run, input, &export);
    gesso_progress_end(&progress);
}

/* A RAW file as a kind of source */

/* One that could fit has no fault of its own: the terrain that uses it states its width and bits. */
static GessoRelief *open_alone(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    const GessoHeightMap map = {.path = path};
    GessoRelief *relief = gesso_height_map_open(&map, found);
    pass_on(found, path, !relief && gesso_raw_map_could_fit(&map), problems);
    return relief;
}

static void check_raw(GessoRun *run, const GessoSourceFile *source)
{
    G_GNUC_UNUSED g_autoptr(GessoRelief) relief = open_alone(source->path, run->problems);
}

static void describe_raw(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoRelief) relief = open_alone(source->path, run->problems);
    const int bits = gesso_raw_map_get_bits(&(GessoHeightMap){.path = source->path});
    gesso_run_add_fact(run, "kind", source->kind->name);
    if (!relief)
        return;
    const GessoSampleArea area = gesso_relief_get_area(relief);
    g_string_append_printf(run->text, "size: %d x %d\nbits: %d\n", area.width, area.depth, bits);
    gesso_json_add_count(run->json, "width", (uint64_t)area.width);
    gesso_json_add_count(run->json, "depth", (uint64_t)area.depth);
    gesso_json_add_count(run->json, "bits", (uint64_t)bits);
}

const GessoSourceKind gesso_source_height_map = {
    .name = "height-map",
    .phrase = "a RAW height map",
    .becomes = &gesso_source_level,
    .advice = "make a level of it with 'gesso-cli convert'",
    .claims_name = gesso_path_is_raw_map,
    .abilities = {[GESSO_CAN_CHECK] = check_raw, [GESSO_CAN_DESCRIBE] = describe_raw},
};
