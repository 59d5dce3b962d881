#include "editor/app/application.h"

#include "editor/app/dialogs.h"
#include "editor/app/environment.h"
#include "editor/app/options.h"
#include "editor/app/outside-moves.h"
#include "editor/app/screenshot.h"
#include "editor/app/window-private.h"
#include "panels/charter/project-page.h"
#include "panels/charter/script-page.h"
#include "panels/charter/tool.h"
#include "panels/compare/tool.h"
#include "panels/model/tool.h"
#include "panels/particles/tool.h"
#include "panels/shader/tool.h"
#include "panels/texture/tool.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/pending.h"
#include "resources/core/paths.h"
#include "runtime/project/diff/commit.h"

#include <glib-unix.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <signal.h>

#define APPLICATION_ID "org.gesso.Gesso"
#define STARTER_HINT "after-starter"

static const GessoTool *const tools[] = {&gesso_shader_tool, &gesso_particle_tool, &gesso_charter_tool,
                                         &gesso_model_tool,  &gesso_texture_tool,  &gesso_project_tool,
                                         &gesso_script_tool, &gesso_compare_tool,  NULL};

#define GESSO_TYPE_APPLICATION (gesso_application_get_type())
G_DECLARE_FINAL_TYPE(GessoApplication, gesso_application, GESSO, APPLICATION, AdwApplication)

struct _GessoApplication {
    AdwApplication parent;
    const GessoOptions *options;
    GessoServices services;
    char *state_folder;
    GessoOutsideMoves *outside_moves;
    GessoWindow *window; /* Weak. */
    int status;
};

G_DEFINE_FINAL_TYPE(GessoApplication, gesso_application, ADW_TYPE_APPLICATION)

static void print_problems(const GessoDiagnostics *problems)
{
    g_autofree char *text = gesso_diagnostics_format(problems);
    g_printerr("%s", text);
}

static void follow_move(const GessoRelocation *relocation, gpointer application)
{
    for (const GList *link = gtk_application_get_windows(application); link; link = link->next)
        if (GESSO_IS_WINDOW(link->data))
            gesso_window_follow_move(link->data, relocation);
}

/* A run that takes a screenshot keeps its state in a folder that goes with it. */
static void apply_quality(GessoPreferences *preferences, GParamSpec *spec, GessoRenderThread *thread)
{
    g_autofree char *name = NULL;
    g_object_get(preferences, "quality", &name, NULL);
    gesso_render_thread_set_quality(thread, name);
}

static void start_services(GessoApplication *self)
{
    const bool is_passing = self->options->screenshot;
    g_autofree char *preferences = g_build_filename(g_get_user_config_dir(), "gesso", "preferences.ini", NULL);
    g_autofree char *passing_name = g_strdup_printf("gesso-%08x%08x", g_random_int(), g_random_int());
    self->state_folder = is_passing ? g_build_filename(g_get_tmp_dir(), passing_name, NULL)
                                    : g_build_filename(g_get_user_state_dir(), "gesso", NULL);
    g_mkdir_with_parents(self->state_folder, 0700);
    self->services.render_thread = gesso_render_thread_new();
    self->services.preferences = gesso_preferences_new(is_passing ? NULL : preferences);
    g_signal_connect_object(self->services.preferences, "notify::quality", G_CALLBACK(apply_quality),
                            self->services.render_thread, 0);
    apply_quality(self->services.preferences, NULL, self->services.render_thread);
    self->services.store = gesso_store_new(self->state_folder);
    self->services.assets = gesso_assets_new(self->services.store);
    self->outside_moves = gesso_outside_moves_new(self->services.store, follow_move, self);
    for (GessoTools tool = tools; *tool; tool++)
        if ((*tool)->warm_up)
            (*tool)->warm_up(&self->services);
}

static void stop_services(GessoApplication *self)
{
    g_clear_pointer(&self->outside_moves, gesso_outside_moves_free);
    g_clear_object(&self->services.assets);
    g_clear_object(&self->services.store);
    g_clear_object(&self->services.preferences);
    g_clear_object(&self->services.render_thread);
    if (self->options->screenshot)
        gesso_scratch_remove(self->state_folder);
    g_clear_pointer(&self->state_folder, g_free);
}

/* A machine with no graphics device need not wait for the context to tell. */
static bool draws_in_software(GessoRenderThread *thread)
{
    static const char *const devices[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg"};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
        if (g_file_test(devices[i], G_FILE_TEST_EXISTS))
            return gesso_render_thread_is_software(thread) || gesso_render_thread_get_failure(thread);
    return true;
}

/* On software GL, cairo draws the window several times as fast, and GDK then has no need to load a driver. */
static void configure_gtk(GessoApplication *self)
{
    if (!g_application_get_dbus_connection(G_APPLICATION(self)) && !g_getenv("AT_SPI_BUS_ADDRESS"))
        gesso_environment_switch_on(GESSO_SWITCH_NO_ACCESSIBILITY_BUS);
    pango_cairo_font_map_get_default(); /* Starts to read the fonts while the GL context is made. */
    if (!g_getenv("GSK_RENDERER") && draws_in_software(self->services.render_thread))
        gesso_environment_switch_on(GESSO_SWITCH_CAIRO_RENDERER);
    if (g_strcmp0(g_getenv("GSK_RENDERER"), "cairo") == 0)
        gesso_environment_switch_on(GESSO_SWITCH_NO_GL);
}

/* Ends the process with its documents still open, so that the next run recovers them. */
static gboolean on_terminated(gpointer data)
{
    GessoApplication *self = data;
    if (self->window) {
        gesso_hand_in_edits(GTK_WIDGET(self->window));
        gesso_window_store_session(self->window);
    }
    gesso_store_flush(self->services.store);
    if (self->options->screenshot)
        gesso_scratch_remove(self->state_folder);
    _exit(self->options->screenshot ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* One that the caller ignores, as nohup does, stays ignored. */
static void watch_signals(GessoApplication *self)
{
    static const int endings[] = {SIGTERM, SIGINT, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction inherited;
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            g_unix_signal_add(endings[i], on_terminated, self);
    }
}

static void on_new(GSimpleAction *action, GVariant *starter, gpointer data)
{
    GessoApplication *self = data;
    if (self->window && gesso_window_start(self->window, g_variant_get_string(starter, NULL), NULL))
        gtk_window_present(GTK_WINDOW(self->window));
}

static void open_paths(GessoApplication *self, const char *const *paths, bool follow_starter)
{
    if (!self->window)
        return;
    if (follow_starter)
        gesso_window_offer_paths(self->window, paths, NULL);
    else
        gesso_window_open_paths(self->window, paths, NULL);
    gtk_window_present(GTK_WINDOW(self->window));
}

static void on_open(GSimpleAction *action, GVariant *path, gpointer data)
{
    g_autofree char *absolute = gesso_path_from_argument(g_variant_get_string(path, NULL));
    open_paths(data, (const char *[]){absolute, NULL}, false);
}

static void on_quit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoApplication *self = data;
    if (self->window)
        gtk_window_close(GTK_WINDOW(self->window));
}

static void startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {.name = "new", .activate = on_new, .parameter_type = "s"},
        {.name = "open", .activate = on_open, .parameter_type = "s"},
        {.name = "quit", .activate = on_quit},
    };
    GessoApplication *self = GESSO_APPLICATION(application);
    start_services(self);
    configure_gtk(self);
    if (!gtk_init_check()) {
        g_printerr("gesso: error: there is no display to open a window on. Check DISPLAY or WAYLAND_DISPLAY, or use "
                   "gesso-cli, which needs none.\n");
        stop_services(self);
        _exit(EXIT_FAILURE);
    }
    G_APPLICATION_CLASS(gesso_application_parent_class)->startup(application);
    gesso_follow_theme(self->services.preferences);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gesso_action_add_for_property(G_ACTION_MAP(self), self->services.preferences, "quality");
    watch_signals(self);
}

static void on_screenshot_saved(GessoWindow *window, const GessoDiagnostics *problems, gpointer data)
{
    GessoApplication *self = data;
    print_problems(problems);
    self->status = gesso_diagnostics_count_errors(problems) > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    g_application_quit(G_APPLICATION(self));
}

static void open_window(GessoApplication *self)
{
    const GessoOptions *options = self->options;
    g_set_weak_pointer(&self->window, gesso_window_new(GTK_APPLICATION(self), &self->services, tools,
                                                       options->screenshot ? NULL : self->state_folder));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoArguments arguments = {(const char *const *)options->paths, options->starter};
    const bool opened = gesso_window_begin(self->window, arguments, problems);
    print_problems(problems);
    if (options->screenshot && !opened) {
        self->status = EXIT_FAILURE;
        gtk_window_destroy(GTK_WINDOW(self->window));
    } else if (options->screenshot) {
        gesso_save_screenshot(self->window, options->screenshot, on_screenshot_saved, self);
    }
}

static void activate(GApplication *application)
{
    GessoApplication *self = GESSO_APPLICATION(application);
    if (!self->window)
        open_window(self);
    if (self->window)
        gtk_window_present(GTK_WINDOW(self->window));
}

/* Another `gesso` has passed on its arguments. */
static void open_files(GApplication *application, GFile **files, int count, const char *hint)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (int i = 0; i < count; i++)
        if (g_file_peek_path(files[i]))
            g_strv_builder_add(builder, g_file_peek_path(files[i]));
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    open_paths(GESSO_APPLICATION(application), (const char *const *)paths, g_str_equal(hint, STARTER_HINT));
}

static void shut_down(GApplication *application)
{
    GessoApplication *self = GESSO_APPLICATION(application);
    if (self->window)
        gtk_window_destroy(GTK_WINDOW(self->window));
    g_clear_weak_pointer(&self->window);
    G_APPLICATION_CLASS(gesso_application_parent_class)->shutdown(application);
    stop_services(self);
}

static void gesso_application_class_init(GessoApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    application_class->startup = startup;
    application_class->activate = activate;
    application_class->open = open_files;
    application_class->shutdown = shut_down;
}

static void gesso_application_init(GessoApplication *self)
{
}

static void pass_to_running_editor(GApplication *application, const GessoOptions *options)
{
    if (options->starter)
        g_action_group_activate_action(G_ACTION_GROUP(application), "new", g_variant_new_string(options->starter));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
    for (char **path = options->paths; path && *path; path++)
        g_ptr_array_add(files, g_file_new_for_path(*path));
    if (files->len > 0)
        g_application_open(application, (GFile **)files->pdata, (int)files->len, options->starter ? STARTER_HINT : "");
}

int gesso_application_run(int argc, char **argv)
{
    /* None of these is safe once the bus and the renderer have their threads. */
    setlocale(LC_ALL, "");
    gtk_disable_setlocale();
    gesso_environment_prepare();
    signal(SIGPIPE, SIG_IGN);

    g_set_prgname("gesso");
    g_set_application_name("Gesso");
    g_auto(GessoOptions) options = {0};
    int status = EXIT_SUCCESS;
    if (!gesso_options_parse(&options, argv, tools, &status))
        return status;

    const GApplicationFlags flags = G_APPLICATION_HANDLES_OPEN | (options.screenshot ? G_APPLICATION_NON_UNIQUE : 0);
    g_autoptr(GessoApplication) self =
        g_object_new(GESSO_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags", flags, NULL);
    self->options = &options;
    g_application_set_default(G_APPLICATION(self));
    g_autoptr(GError) error = NULL;
    if (!g_application_register(G_APPLICATION(self), NULL, &error)) {
        g_printerr("gesso: error: %s\n", error->message);
        return EXIT_FAILURE;
    }
    if (g_application_get_is_remote(G_APPLICATION(self)))
        pass_to_running_editor(G_APPLICATION(self), &options);
    status = g_application_run(G_APPLICATION(self), MIN(argc, 1), argv);
    return status != EXIT_SUCCESS ? status : self->status;
}

GessoTools gesso_application_get_tools(void)
{
    return tools;
}
