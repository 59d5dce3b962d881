/* Export Nav-Mesh: that of the agent that is shown, once it has caught up with the level. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "runtime/navigation/file.h"

typedef struct {
    GessoNavView view;
    char *path;
    GessoDiagnostics *problems;
} Job;

static void *prepare(gpointer owner)
{
    GessoNavigator *self = owner;
    if (!self->export_path || !gesso_nav_bakery_is_current(self->bakery))
        return NULL;
    Job job = {.path = g_steal_pointer(&self->export_path), .problems = gesso_diagnostics_new()};
    gesso_navigator_hold_view(self, &job.view);
    return g_memdup2(&job, sizeof job);
}

static void save(void *data)
{
    Job *job = data;
    if (job->view.mesh)
        gesso_nav_mesh_save(job->view.mesh, job->path, job->problems);
    else
        gesso_diagnostics_error(job->problems, (GessoPlace){0}, "there is no nav-mesh to export; the problems say why");
}

static void finish(gpointer owner, void *data)
{
    GessoNavigator *self = owner;
    const Job *job = data;
    g_autofree char *name = g_filename_display_basename(job->path), *agent = gesso_entity_describe(job->view.agent);
    if (gesso_diagnostics_count_errors(job->problems))
        gesso_level_session_announce_error(self->session, job->problems);
    else
        gesso_level_session_announce(self->session, "Exported %s, for %s", name, agent);
}

static void free_job(void *data)
{
    Job *job = data;
    gesso_nav_meshes_unref(job->view.meshes);
    gesso_diagnostics_free(job->problems);
    g_free(job->path);
    g_free(job);
}

const GessoErrandKind gesso_errand_export = {"nav-export", prepare, save, finish, free_job};

static void export_to(GtkWidget *page, const char *path, gpointer data)
{
    GessoNavigator *self = data;
    if (!path || !self->session)
        return;
    g_free(self->export_path);
    self->export_path = g_strdup(path);
    gesso_navigator_run(self, GESSO_ERRAND_EXPORT);
}

static void on_export(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const GessoEntity *agent = gesso_navigator_find_agent(self, level);
    const bool is_first = agent == gesso_level_find_agent(level, NULL);
    g_autofree char *suffix = g_strconcat(is_first ? "" : "-", is_first ? "" : agent->name, GESSO_NAV_SUFFIX, NULL);
    g_autofree char *suggestion =
        gesso_suggest_path_beside(gesso_level_get_path(level), g_strdelimit(suffix, "/", '-'));
    const GessoFileQuestion question = {"Export Nav-Mesh", true, suggestion, "Nav-meshes",
                                        (const char *const[]){"nav", NULL}};
    gesso_ask_for_file(GTK_WIDGET(gesso_level_session_get_page(self->session)), &question, export_to, self);
}

static void on_export_to(GSimpleAction *action, GVariant *argument, gpointer data)
{
    g_autofree char *path = gesso_path_from_argument(g_variant_get_string(argument, NULL));
    export_to(NULL, path, data);
}

void gesso_navigator_add_export_actions(GessoNavigator *self)
{
    static const GActionEntry actions[] = {
        {.name = "export-nav-mesh", .activate = on_export},
        {.name = "export-nav-mesh-to", .activate = on_export_to, .parameter_type = "s"},
    };
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
}
