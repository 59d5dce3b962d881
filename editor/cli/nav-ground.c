#include "editor/cli/nav-ground.h"

#include "editor/cli/flags.h"
#include "editor/cli/progress.h"
#include "editor/cli/sources/level.h"
#include "editor/cli/sources/model.h"
#include "resources/core/numbers.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"

enum { MOST_THREADS = 64 };

static struct {
    const char *flag, *property;
    const char *for_model; /* RecastDemo's. */
    char *given;
} measures[] = {
    {"cell-size", "cell-size", "0.3", NULL}, {"cell-height", "cell-height", "0.2", NULL},
    {"agent-radius", "radius", "0.6", NULL}, {"agent-height", "height", "2", NULL},
    {"agent-climb", "climb", "0.9", NULL},   {"agent-slope", "slope", "45", NULL},
};

static char *given_agent, *given_threads;
static int threads;

#define TEXT 0, 0, G_OPTION_ARG_FILENAME

const GOptionEntry gesso_nav_ground_options[] = {
    {"agent", TEXT, &given_agent, "One of the level's agents (default: its first)", "NAME"},
    {"cell-size", TEXT, &measures[0].given, "Width of a cell (default: the agent's; for a model, 0.3)", "M"},
    {"cell-height", TEXT, &measures[1].given, "Height of a cell (likewise; 0.2)", "M"},
    {"agent-radius", TEXT, &measures[2].given, "How far it keeps from walls (likewise; 0.6)", "M"},
    {"agent-height", TEXT, &measures[3].given, "The headroom that it needs (likewise; 2)", "M"},
    {"agent-climb", TEXT, &measures[4].given, "The highest step that it takes (likewise; 0.9)", "M"},
    {"agent-slope", TEXT, &measures[5].given, "The steepest ground that it walks on (likewise; 45)", "DEGREES"},
    {"threads", TEXT, &given_threads, "How many to bake with (default: one for each core)", "N"},
    {0},
};

char *gesso_nav_ground_read_options(void)
{
    const GessoSchema *schema = &gesso_entity_type_of_kind(GESSO_ENTITY_AGENT)->schema;
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        const GessoRange limits = gesso_schema_find(schema, measures[i].property)->limits;
        double number = 0;
        if (gesso_flag_read_number(measures[i].given, &number, limits))
            continue;
        g_autofree char *least = gesso_numbers_format(&limits.min, 1), *most = gesso_numbers_format(&limits.max, 1);
        return g_strdup_printf("--%s takes a number from %s to %s", measures[i].flag, least, most);
    }
    if (!gesso_flag_read_whole(given_threads, &threads, MOST_THREADS))
        return g_strdup_printf("--threads takes a whole number from 1 to %d", MOST_THREADS);
    return NULL;
}

static GessoModel *give_model(const char *path, const GessoEntity *asker, void *model)
{
    return model;
}

static GessoNode *make_level_of_model(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    GessoNode *root = gesso_node_new("level"), *agent = gesso_node_new("agent"), *model = gesso_node_new("model");
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++)
        gesso_node_set(agent, measures[i].property, measures[i].for_model);
    gesso_node_set(model, "name", name);
    gesso_node_set(model, "file", name);
    gesso_node_insert(root, -1, agent);
    gesso_node_insert(root, -1, model);
    return root;
}

static const GessoEntity *choose_agent(const GessoLevel *level, GessoDiagnostics *problems)
{
    const GessoEntity *agent =
        given_agent ? gesso_level_resolve(level, NULL, given_agent) : gesso_level_find_agent(level, NULL);
    if (agent && agent->kind == GESSO_ENTITY_AGENT)
        return agent;
    g_autoptr(GString) names = g_string_new(NULL);
    for (const GessoEntity *const *each = gesso_level_list(level, GESSO_ENTITY_AGENT); *each; each++)
        if (*(*each)->name)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "; it has ", (*each)->name);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_level_get_path(level)), "it has no agent '%s'%s", given_agent,
                            names->str);
    return NULL;
}

/* Returns whether there were any. */
static bool apply_flags(GessoNode *root, const GessoEntity *agent, const char *path, GessoDiagnostics *problems)
{
    GessoNode *node = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        if (!measures[i].given)
            continue;
        if (*agent->scope.text) {
            gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "--%s cannot change an agent that is in a prefab",
                                    measures[i].flag);
            return false;
        }
        node = node ? node : (GessoNode *)gesso_node_find_by_id(root, agent->id);
        if (!node) {
            node = gesso_node_new("agent");
            gesso_node_insert(root, -1, node);
        }
        gesso_node_set(node, measures[i].property, measures[i].given);
    }
    return node != NULL;
}

static GessoLevel *load_level(const char *path, bool is_model, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root =
        is_model ? make_level_of_model(path) : gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    g_autoptr(GessoLevel) level = root ? gesso_level_from_node(root, path, problems) : NULL;
    const GessoEntity *agent = level ? choose_agent(level, problems) : NULL;
    if (!agent)
        return NULL;
    return apply_flags(root, agent, path, problems) ? gesso_level_from_node(root, path, problems)
                                                    : g_steal_pointer(&level);
}

static GessoGeometry *make_geometry(GessoLevel *level, bool is_model, GessoDiagnostics *problems)
{
    if (is_model) {
        g_autoptr(GessoDiagnostics) of_model = gesso_diagnostics_new();
        g_autoptr(GessoModel) model = gesso_cli_import_model(gesso_level_get_path(level), of_model);
        if (!model)
            gesso_diagnostics_append(problems, of_model);
        return gesso_geometry_new(level, give_model, model, NULL);
    }
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_findings_append(findings, gesso_level_get_findings(level));
    gesso_level_check_files(level, NULL, findings);
    GessoGeometry *geometry = gesso_cli_make_geometry(level, findings);
    gesso_level_report(level, findings, problems);
    return geometry;
}

bool gesso_nav_ground_load(GessoNavGround *ground, GessoRun *run)
{
    g_autofree char *path = gesso_path_from_argument(run->operands[0]);
    const GessoSourceKind *kind = gesso_source_find_kind(path, run->problems);
    const bool is_model = kind == &gesso_source_model;
    if (!is_model && kind != &gesso_source_level) {
        if (kind)
            gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path), "this is not a level or a model");
        return false;
    }
    g_autoptr(GessoLevel) level = load_level(path, is_model, run->problems);
    if (!level)
        return false;
    ground->geometry = make_geometry(level, is_model, run->problems);
    ground->agent = choose_agent(level, run->problems);
    return gesso_diagnostics_count_errors(run->problems) == 0;
}

void gesso_nav_ground_clear(GessoNavGround *ground)
{
    g_clear_pointer(&ground->geometry, gesso_geometry_unref);
}

static bool show_progress(float done, void *progress)
{
    static GMutex lock;
    g_mutex_lock(&lock);
    gesso_progress_show(progress, (guint64)(done * 99));
    g_mutex_unlock(&lock);
    return true;
}

GessoNavMesh *gesso_nav_ground_bake(const GessoNavGround *ground, GessoFindings *findings)
{
    GessoProgress progress = gesso_progress_begin("Baking:", 100);
    const GessoNavOptions options = {threads, show_progress, &progress};
    GessoNavMesh *mesh = gesso_nav_bake(ground->geometry, ground->agent, NULL, &options, findings);
    gesso_progress_end(&progress);
    return mesh;
}
