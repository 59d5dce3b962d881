#include "panels/widgets/session/effect-build.h"

#include "materials/requests/requests.h"
#include "panels/widgets/session/watch-list.h"

struct _GessoEffectBuild {
    GObject parent;
    const GessoServices *services;
    char *path;
    char **defines;
    GessoVertexFormat format;
    bool paused, wanted;
    bool text_changed, demanded; /* Since the last compile began. A demand holds while paused too. */
    guint typing_timer;
    GCancellable *compiling;
    GessoWatchList files;
    GessoEffect *effect;
    GessoDiagnostics *problems;
};

G_DEFINE_FINAL_TYPE(GessoEffectBuild, gesso_effect_build, G_TYPE_OBJECT)

static guint changed_signal;

GessoWorker *gesso_get_effect_worker(void)
{
    static GessoWorker *worker;
    if (!worker)
        worker = gesso_worker_new(true);
    return worker;
}

/* After a crash there is no list, but the files that led to it must stay watched. */
static void watch_files(GessoEffectBuild *build, GessoReader *reply)
{
    g_auto(GStrv) files = gesso_read_strings(reply);
    if (files)
        gesso_watch_list_set(&build->files, (const char *const *)files);
}

static void on_compiled(GObject *worker, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoReader reply;
    if (!gesso_worker_call_finish(result, &reply, problems))
        return;
    GessoEffectBuild *build = data;
    g_clear_object(&build->compiling);
    watch_files(build, &reply);
    GessoEffect *effect = gesso_effect_read(&reply);
    if (effect) {
        g_clear_pointer(&build->effect, gesso_effect_unref);
        build->effect = effect;
    }
    gesso_diagnostics_free(build->problems);
    build->problems = g_steal_pointer(&problems);
    g_signal_emit(build, changed_signal, 0);
}

static void cancel(GessoEffectBuild *build)
{
    g_clear_handle_id(&build->typing_timer, g_source_remove);
    g_cancellable_cancel(build->compiling);
    g_clear_object(&build->compiling);
}

static void compile_if_due(GessoEffectBuild *build)
{
    const bool due = build->demanded || (build->text_changed && !build->paused && !build->typing_timer);
    if (!due || !build->wanted || !build->path)
        return;
    cancel(build);
    build->text_changed = false;
    build->demanded = false;
    build->compiling = g_cancellable_new();
    g_autoptr(GessoOverlay) overlay = gesso_store_new_overlay(build->services->store);
    const GessoCompileRequest variant = {.path = build->path,
                                         .overlay = overlay,
                                         .defines = (const char *const *)build->defines,
                                         .format = build->format};
    GByteArray *request = gesso_request_new(GESSO_JOB_COMPILE);
    gesso_compile_job_write(&variant, request);
    gesso_worker_call_async(gesso_get_effect_worker(), request, &gesso_activity_compile, build->path, build->compiling,
                            on_compiled, build);
}

static void update(GessoEffectBuild *build)
{
    compile_if_due(build);
    g_signal_emit(build, changed_signal, 0);
}

static void on_typing_paused(gpointer data)
{
    GessoEffectBuild *build = data;
    build->typing_timer = 0;
    update(build);
}

static void on_file_changed(GessoEffectBuild *build, const char *path, gboolean edited)
{
    if (g_strcmp0(path, build->path) != 0 && !gesso_watch_list_has(&build->files, path))
        return;
    const GessoBuildState before = gesso_effect_build_get_state(build);
    int delay = 0;
    if (edited)
        g_object_get(build->services->preferences, "compile-delay", &delay, NULL);
    build->text_changed = true;
    g_clear_handle_id(&build->typing_timer, g_source_remove);
    build->typing_timer = g_timeout_add_once((guint)delay, on_typing_paused, build);
    if (gesso_effect_build_get_state(build) != before)
        g_signal_emit(build, changed_signal, 0);
}

void gesso_effect_build_set_variant(GessoEffectBuild *build, const char *path, const char *const *defines,
                                    GessoVertexFormat format)
{
    const bool same_path = g_strcmp0(path, build->path) == 0;
    if (same_path && format == build->format && g_strv_equal(defines, (const char *const *)build->defines))
        return;
    if (!same_path) {
        g_free(build->path);
        build->path = g_strdup(path);
        gesso_watch_list_set(&build->files, (const char *const[]){path, NULL});
    }
    g_strfreev(build->defines);
    build->defines = g_strdupv((char **)defines);
    build->format = format;
    build->demanded = true;
    compile_if_due(build);
}

void gesso_effect_build_inherit(GessoEffectBuild *build, GessoEffectBuild *other)
{
    if (!build->effect && other->effect)
        build->effect = gesso_effect_ref(other->effect);
    g_signal_emit(build, changed_signal, 0);
}

void gesso_effect_build_set_paused(GessoEffectBuild *build, bool paused)
{
    build->paused = paused;
    update(build);
}

void gesso_effect_build_set_wanted(GessoEffectBuild *build, bool wanted)
{
    build->wanted = wanted;
    update(build);
}

void gesso_effect_build_compile_now(GessoEffectBuild *build)
{
    build->demanded = true;
    update(build);
}

GessoEffect *gesso_effect_build_get_effect(GessoEffectBuild *build)
{
    return build->effect;
}

const GessoDiagnostics *gesso_effect_build_get_problems(GessoEffectBuild *build)
{
    return build->problems;
}

const char *const *gesso_effect_build_get_files(GessoEffectBuild *build)
{
    return (const char *const *)build->files.paths;
}

GessoBuildState gesso_effect_build_get_state(GessoEffectBuild *build)
{
    if (build->compiling)
        return GESSO_BUILD_COMPILING;
    if (!build->path || (!build->text_changed && !build->demanded))
        return GESSO_BUILD_CURRENT;
    return build->paused && !build->demanded ? GESSO_BUILD_PAUSED : GESSO_BUILD_WAITING;
}

static void finalize(GObject *object)
{
    GessoEffectBuild *build = GESSO_EFFECT_BUILD(object);
    cancel(build);
    gesso_watch_list_set(&build->files, NULL);
    g_clear_pointer(&build->effect, gesso_effect_unref);
    gesso_diagnostics_free(build->problems);
    g_strfreev(build->defines);
    g_free(build->path);
    G_OBJECT_CLASS(gesso_effect_build_parent_class)->finalize(object);
}

static void gesso_effect_build_class_init(GessoEffectBuildClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_EFFECT_BUILD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_effect_build_init(GessoEffectBuild *build)
{
}

GessoEffectBuild *gesso_effect_build_new(const GessoServices *services)
{
    GessoEffectBuild *build = g_object_new(GESSO_TYPE_EFFECT_BUILD, NULL);
    build->services = services;
    build->files.store = services->store;
    g_signal_connect_object(services->store, "file-changed", G_CALLBACK(on_file_changed), build, G_CONNECT_SWAPPED);
    return build;
}
