#include "editor/cli/json.h"
#include "editor/cli/sources/level.h"
#include "editor/cli/sources/tree.h"
#include "resources/core/paths.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/tile-saving.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/terrains.h"

static gboolean discards_lost;
static gboolean resamples;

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
    if ((resamples && !resample(run, draft)) || !save(document, path, run->problems))
        g_string_truncate(run->text, 0);
    else
        describe(run, gesso_level_draft_get_level(draft));
}

static const GOptionEntry options[] = {
    {"discard-lost", 0, 0, G_OPTION_ARG_NONE, &discards_lost, "Give up the tiles whose files are missing or damaged",
     NULL},
    {"resample", 0, 0, G_OPTION_ARG_NONE, &resamples,
     "Carry sculpting and paint over to a new resolution, or to a height map of another size", NULL},
    {0},
};

const GessoCliCommand gesso_command_terrain = {
    .name = "terrain",
    .usage = "LEVEL",
    .summary = "Gather a level's sculpted tiles into its own folder, discard lost ones, or resample them",
    .example = "terrain island.level.xml --resample",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .run = run_terrain,
};
