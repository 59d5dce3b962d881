#include "editor/cli/json.h"
#include "editor/cli/sources/level.h"
#include "editor/cli/sources/tree.h"
#include "resources/core/paths.h"
#include "runtime/level/editing/map-import.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/tile-saving.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/terrains.h"

static gboolean discards_lost;
static gboolean resamples;
static char *imported, *sculpting, *terrain_name;

static char *find_usage_fault(const GessoRun *run)
{
    if ((sculpting || terrain_name) && !imported)
        return g_strdup("--sculpting and --terrain go with --import");
    if (sculpting && !g_str_equal(sculpting, "keep") && !g_str_equal(sculpting, "clear"))
        return g_strdup("--sculpting takes keep or clear");
    return NULL;
}

static bool import(GessoRun *run, GessoLevelDraft *draft)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autofree char *path = gesso_path_from_argument(imported);
    const bool is_new = !gesso_level_list(level, GESSO_ENTITY_TERRAIN)[0];
    const GessoEntity *entity = is_new ? NULL : gesso_cli_choose_terrain(level, terrain_name, run->problems);
    if (!is_new && !entity)
        return false;
    const bool clears =
        entity && (sculpting ? g_str_equal(sculpting, "clear") : gesso_entity_is_source_of_map(entity, path));
    g_autoptr(GessoTerrain) cleared =
        clears ? gesso_terrain_without_sculpting(gesso_entity_get_terrain(entity), run->problems) : NULL;
    const GessoNodeId id =
        gesso_level_edit_import_map(draft, entity ? entity->id : (GessoNodeId){{0}}, path, cleared, run->problems);
    gesso_run_add_fact(run, "sculpting", cleared ? "cleared" : "kept");
    const GessoLevel *after = gesso_level_draft_get_level(draft);
    return *id.text && gesso_cli_check_terrain(after, gesso_level_find(after, id), run->problems);
}

static void discard_lost(GessoRun *run, GessoLevelDraft *draft)
{
    const guint count = gesso_level_edit_discard_lost_tiles(draft);
    gesso_json_add_count(run->json, "discarded", count);
    g_string_append_printf(run->text, "discarded %u lost %s\n", count, count == 1 ? "tile" : "tiles");
}

static bool resample(GessoRun *run, GessoLevelDraft *draft)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    guint count = 0;
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *entity; entity++) {
        if (!gesso_entity_needs_resampling(*entity))
            continue;
        g_autoptr(GessoTerrain) terrain = gesso_entity_resample_terrain(*entity, run->problems);
        if (!terrain || !gesso_level_edit_sculpt(draft, (*entity)->id, terrain, "Resample Sculpting", run->problems))
            return false;
        count++;
    }
    gesso_json_add_count(run->json, "resampled", count);
    g_string_append_printf(run->text, "resampled %u %s\n", count, count == 1 ? "terrain" : "terrains");
    return true;
}

static void describe_terrain(GessoRun *run, const GessoEntity *entity)
{
    const GessoTerrain *terrain = gesso_entity_get_terrain(entity);
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(terrain, NULL);
    g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(terrain);
    g_autofree char *subject = gesso_entity_describe(entity);
    g_string_append_printf(run->text, "%s: %d x %d samples; tiles: %u, lost: %u\n", subject, grid->width, grid->depth,
                           tiles->len, lost->len);
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "name", entity->name);
    gesso_json_add_count(run->json, "width", (uint64_t)grid->width);
    gesso_json_add_count(run->json, "depth", (uint64_t)grid->depth);
    gesso_json_add_count(run->json, "tiles", tiles->len);
    gesso_json_add_count(run->json, "lost", lost->len);
    json_builder_end_object(run->json);
}

static void describe(GessoRun *run, const GessoLevel *level)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_json_begin_array(run->json, "terrains");
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *entity; entity++) {
        describe_terrain(run, *entity);
        gesso_ground_check_files(*entity, findings);
    }
    json_builder_end_array(run->json);
    gesso_findings_soften(findings);
    gesso_level_report(level, findings, run->problems);
}

static bool save(GessoPropertyDocument *document, const char *path, GessoDiagnostics *problems)
{
    if (gesso_document_is_modified(GESSO_DOCUMENT(document)))
        return gesso_document_save(GESSO_DOCUMENT(document), problems);
    if (!gesso_tiles_bring_home(gesso_property_document_get_root(document), path, path, problems))
        return false;
    gesso_tiles_sweep(path);
    return true;
}

static void run_terrain(GessoRun *run)
{
    g_autofree char *path = gesso_path_from_argument(run->operands[0]);
    const GessoSourceKind *kind = gesso_source_find_kind(path, run->problems);
    if (kind && kind != &gesso_source_level)
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path), "this is %s, and only a level has terrains",
                                kind->phrase);
    g_autoptr(GessoPropertyDocument) document =
        kind == &gesso_source_level ? gesso_tree_open(&(GessoSourceFile){kind, path}, NULL, run->problems) : NULL;
    g_autoptr(GessoLevelDraft) draft = document ? gesso_level_draft_new(document, run->problems) : NULL;
    if (!draft)
        return;
    gesso_level_read_ground_files(gesso_level_draft_get_level(draft), NULL);
    if (discards_lost)
        discard_lost(run, draft);
    if ((imported && !import(run, draft)) || (resamples && !resample(run, draft)) ||
        !save(document, path, run->problems))
        g_string_truncate(run->text, 0);
    else
        describe(run, gesso_level_draft_get_level(draft));
}

static const GOptionEntry options[] = {
    {"import", 0, 0, G_OPTION_ARG_FILENAME, &imported, "Give the terrain this height map", "FILE"},
    {"sculpting", 0, 0, G_OPTION_ARG_FILENAME, &sculpting,
     "With --import. By default it is cleared only if the map looks like this terrain's export", "keep|clear"},
    {"terrain", 0, 0, G_OPTION_ARG_FILENAME, &terrain_name, "With --import: which terrain, if the level has several",
     "NAME"},
    {"discard-lost", 0, 0, G_OPTION_ARG_NONE, &discards_lost, "Give up the tiles whose files are missing or damaged",
     NULL},
    {"resample", 0, 0, G_OPTION_ARG_NONE, &resamples,
     "Carry sculpting and paint over to a new resolution, or to a height map of another size", NULL},
    {0},
};

const GessoCliCommand gesso_command_terrain = {
    .name = "terrain",
    .usage = "LEVEL",
    .summary = "Gather a level's tiles into its own folder, discard lost ones, resample them, or import a height map",
    .example = "terrain island.level.xml --resample",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .find_usage_fault = find_usage_fault,
    .run = run_terrain,
};
