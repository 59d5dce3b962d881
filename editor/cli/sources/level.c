#include "editor/cli/sources/level.h"

#include "editor/cli/json.h"
#include "editor/cli/sources/level-edits.h"
#include "editor/cli/sources/level-effects.h"
#include "editor/cli/sources/level-post.h"
#include "editor/cli/sources/level-render.h"
#include "editor/cli/sources/level-texts.h"
#include "editor/cli/sources/model.h"
#include "editor/cli/sources/subject.h"
#include "editor/cli/sources/texture.h"
#include "resources/core/paths.h"
#include "resources/formats/environment-file.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/edits.h"
#include "runtime/level/editing/json.h"
#include "runtime/level/ground-checks.h"
#include "runtime/navigation/check.h"
#include "runtime/play/scripts/script.h"
#include "runtime/scenery/seas.h"

#include <string.h>

static bool is_found_as(const char *name)
{
    return gesso_path_has_suffix(name, GESSO_LEVEL_SUFFIX);
}

static char **list_templates(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const GessoLevelTemplate *template = gesso_level_templates; template->name; template ++)
        g_strv_builder_add(names, template->name);
    return g_strv_builder_end(names);
}

static char *make_text(const char *template_name, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root = gesso_level_template_read(template_name, path, problems);
    return root ? gesso_xml_format(root, GESSO_ENCODING_UTF8) : NULL;
}

GessoLevel *gesso_cli_read_level(const GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoPropertyDocument) document = gesso_tree_open(source, run->assignments, run->problems);
    if (!document)
        return NULL;
    return gesso_level_from_node(gesso_property_document_get_root(document), source->path, run->problems);
}

typedef struct {
    GHashTable *models; /* From a path to a model, or to NULL. */
    GessoFindings *findings;
} Importer;

static void release_model(gpointer model)
{
    if (model)
        gesso_model_unref(model);
}

static GessoModel *find_model(const char *path, const GessoEntity *asker, void *data)
{
    const Importer *importer = data;
    if (g_hash_table_contains(importer->models, path))
        return g_hash_table_lookup(importer->models, path);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoModel *model = gesso_file_exists(NULL, path) ? gesso_cli_import_model(path, problems) : NULL;
    if (!model)
        gesso_findings_adopt(importer->findings, asker, problems);
    g_hash_table_insert(importer->models, g_strdup(path), model);
    return model;
}

GessoGeometry *gesso_cli_make_geometry(GessoLevel *level, GessoFindings *findings)
{
    g_autoptr(GHashTable) models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_model);
    return gesso_geometry_new(level, find_model, &(Importer){models, findings}, NULL);
}

/* With what is wrong with its values, links and files. */
static GessoGeometry *load_with_findings(const GessoRun *run, const GessoSourceFile *source, GessoFindings *findings)
{
    g_autoptr(GessoLevel) level = gesso_cli_read_level(run, source);
    if (!level)
        return NULL;
    gesso_findings_append(findings, gesso_level_get_findings(level));
    gesso_level_read_ground_files(level, NULL);
    gesso_level_check_files(level, NULL, findings);
    return gesso_cli_make_geometry(level, findings);
}

GessoGeometry *gesso_cli_load_level(const GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    g_autoptr(GessoGeometry) geometry = load_with_findings(run, source, findings);
    if (geometry)
        gesso_level_report(gesso_geometry_get_level(geometry), findings, run->problems);
    return gesso_findings_count_errors(findings) == 0 ? g_steal_pointer(&geometry) : NULL;
}

const GessoEntity *gesso_cli_choose_terrain(const GessoLevel *level, const char *name, GessoDiagnostics *problems)
{
    const GessoEntity *const *all = gesso_level_list(level, GESSO_ENTITY_TERRAIN);
    const GessoEntity *chosen = name ? gesso_level_resolve(level, NULL, name) : all[0];
    if (chosen && chosen->kind == GESSO_ENTITY_TERRAIN && (name || !all[1]))
        return chosen;
    g_autoptr(GString) names = g_string_new(NULL);
    for (; *all; all++)
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "say with --terrain which one is meant: ",
                               *(*all)->name ? (*all)->name : (*all)->id.text);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_level_get_path(level)), "%s",
                            names->len > 0 ? names->str : "this level has no terrain, and so no heights to export");
    return NULL;
}

bool gesso_cli_check_terrain(const GessoLevel *level, const GessoEntity *terrain, GessoDiagnostics *problems)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_findings_append(findings, gesso_level_get_findings(level));
    gesso_level_read_ground_files(level, NULL);
    gesso_level_check_files(level, NULL, findings);
    for (guint i = findings->len; i-- > 0;)
        if (!gesso_node_id_equal(gesso_findings_get(findings, i)->entity, terrain->id))
            g_array_remove_index(findings, i);
    gesso_level_report(level, findings, problems);
    return gesso_findings_count_errors(findings) == 0;
}

static void check_environments(const GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *lighting = gesso_level_list(level, GESSO_ENTITY_LIGHTING); *lighting; lighting++) {
        const char *path = gesso_entity_get_text(*lighting, "environment");
        if (!*path || !gesso_file_exists(NULL, path))
            continue;
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        gesso_environment_unref(gesso_environment_load(path, gesso_cli_load_stored_image, problems));
        gesso_findings_adopt(findings, *lighting, problems);
    }
}

static void check_ground_textures(const GessoLevel *level, GessoFindings *findings)
{
    static const char *const properties[] = {"texture", "normal-map", "displacement"};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const GessoEntity *const *layer = gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER); *layer; layer++) {
        for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
            const char *path = gesso_entity_get_text(*layer, properties[i]);
            if (!*path || !gesso_file_exists(NULL, path) || !g_hash_table_add(seen, (gpointer)path))
                continue;
            g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
            g_autoptr(GessoImage) image = gesso_cli_load_texture(path, NULL, problems);
            if (!image)
                gesso_findings_adopt(findings, *layer, problems);
        }
    }
}

/* The faults of the material itself are told where that is checked. */
static void check_ocean(const GessoRun *run, const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    const char *path = ocean ? gesso_entity_get_text(ocean, "material") : "";
    const GessoSourceKind *kind = *path ? gesso_source_find_kind(path, NULL) : NULL;
    if (kind != &gesso_source_effect && kind != &gesso_source_material)
        return;
    g_autoptr(GessoDiagnostics) ignored = gesso_diagnostics_new();
    const GessoRun own = {.defines = run->defines, .include_folders = run->include_folders, .problems = ignored};
    g_autoptr(GessoSubject) subject =
        gesso_subject_load(&own, &(GessoSourceFile){kind, path}, NULL, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL);
    gesso_ocean_check_material(ocean, subject ? subject->material : NULL, findings);
}

static void check(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    g_autoptr(GessoGeometry) geometry = load_with_findings(run, source, findings);
    if (!geometry)
        return;
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    gesso_nav_check_level(geometry, NULL, findings);
    gesso_scripts_check(level, NULL, findings);
    check_environments(level, findings);
    check_ground_textures(level, findings);
    gesso_level_warn_of_stray_tiles(level, findings);
    check_ocean(run, level, findings);
    gesso_cli_check_post(run, level, findings);
    gesso_cli_check_texts(run, level, findings);
    gesso_level_report(level, findings, run->problems);
    gesso_level_warn_of_effect_scripts(level, run->problems);
}

/* For a command that can go on in spite of them. */
static void warn_of_findings(const GessoLevel *level, bool of_files_too, GessoDiagnostics *problems)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_findings_append(findings, gesso_level_get_findings(level));
    if (of_files_too)
        gesso_level_check_files(level, NULL, findings);
    gesso_findings_soften(findings);
    gesso_level_report(level, findings, problems);
}

static void describe_entity(GessoRun *run, const GessoEntity *entity)
{
    g_string_append_printf(run->text, "  %s  %-15s %s\n", entity->id.text, entity->type->schema.name, entity->name);
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "id",
                        entity->written_id && !*entity->scope.text ? entity->written_id : entity->id.text);
    gesso_json_add_text(run->json, "type", entity->type->schema.name);
    gesso_json_add_text(run->json, "name", entity->name);
    const double position[3] = {entity->position.x, entity->position.y, entity->position.z};
    if (gesso_entity_type_is_placed(entity->type))
        gesso_json_add_numbers(run->json, "position", position, 3);
    json_builder_end_object(run->json);
}

static void describe(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoLevel) level = gesso_cli_read_level(run, source);
    if (!level)
        return;
    warn_of_findings(level, true, run->problems);
    gesso_run_add_fact(run, "kind", source->kind->name);
    gesso_json_begin_array(run->json, "entities");
    g_string_append(run->text, "entities:\n");
    for (size_t i = 0; i < gesso_level_count(level); i++)
        describe_entity(run, gesso_level_get(level, i));
    json_builder_end_array(run->json);
}

static void render(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoLevel) level = gesso_cli_read_level(run, source);
    if (!level)
        return;
    warn_of_findings(level, false, run->problems);
    gesso_level_read_ground_files(level, NULL);
    gesso_level_render(run, level);
}

void gesso_run_convert_level(GessoRun *run, const char *input, const char *output)
{
    const GessoSourceKind *kind = gesso_source_find_kind(input, run->problems);
    if (kind && kind != &gesso_source_level)
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(input), "this is %s, and only a level becomes .json",
                                kind->phrase);
    if (kind != &gesso_source_level)
        return;
    g_autoptr(GessoLevel) level = gesso_cli_read_level(run, &(GessoSourceFile){kind, input});
    if (!level)
        return;
    g_autoptr(GessoFindings) missing = gesso_findings_new();
    gesso_level_check_files(level, NULL, missing);
    gesso_findings_soften(missing);
    gesso_level_report(level, missing, run->problems);
    gesso_level_report(level, gesso_level_get_findings(level), run->problems);
    g_autofree char *json = gesso_level_to_json(level, output);
    if (gesso_diagnostics_count_errors(run->problems) == 0 &&
        gesso_file_write(output, json, strlen(json), run->problems))
        gesso_json_add_text(run->json, "file", output);
}

static void describe_type(GessoRun *run, const GessoSchema *schema)
{
    for (int kind = 0; kind < GESSO_ENTITY_CUSTOM; kind++)
        if (schema == &gesso_entity_type_of_kind((GessoEntityKind)kind)->schema)
            gesso_json_add_text(run->json, "family", gesso_entity_type_of_kind((GessoEntityKind)kind)->family);
}

const GessoSourceKind gesso_source_level = {
    .name = "level",
    .phrase = "a level",
    .root = "level",
    .is_found_as = is_found_as,
    .list_templates = list_templates,
    .make_text = make_text,
    .tree = &gesso_level_rules,
    .describe_type = describe_type,
    .abilities =
        {
            [GESSO_CAN_CHECK] = check,
            [GESSO_CAN_DESCRIBE] = describe,
            [GESSO_CAN_SET] = gesso_tree_set,
            [GESSO_CAN_ADD] = gesso_tree_add,
            [GESSO_CAN_REMOVE] = gesso_tree_remove,
            [GESSO_CAN_RENDER] = render,
            [GESSO_CAN_PLAY] = gesso_level_source_play,
        },
};
