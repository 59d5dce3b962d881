#include "panels/shader/preview/staging.h"

#include "panels/widgets/actions.h"
#include "resources/core/paths.h"
#include "resources/formats/shapes.h"

struct _GessoStaging {
    GObject parent;
    GessoAssets *assets;
    GActionMap *actions;
    char *shape;
    GessoMesh *mesh;
    bool mesh_is_quad;
    char *mesh_file; /* NULL for a shape. */
    GessoAsset *model, *environment;
    GessoBackdrop backdrop;
    float background;
    const char *backdrop_name;
    double exposure;
};

G_DEFINE_FINAL_TYPE(GessoStaging, gesso_staging, G_TYPE_OBJECT)

static guint changed_signal;
static guint problems_changed_signal;

static const struct {
    const char *name;
    GessoBackdrop backdrop;
    float grey;
} backdrops[] = {
    {"studio", GESSO_BACKDROP_STUDIO, 0}, {"environment", GESSO_BACKDROP_ENVIRONMENT, 0},
    {"black", GESSO_BACKDROP_FLAT, 0},    {"grey", GESSO_BACKDROP_FLAT, 0.46F},
    {"white", GESSO_BACKDROP_FLAT, 1},
};

static GessoEnvironment *get_studio(void)
{
    static GessoEnvironment *studio;
    if (!studio)
        studio = gesso_environment_load_studio(NULL);
    return studio;
}

static bool shows_model(GessoStaging *staging)
{
    return staging->model && g_str_equal(staging->shape, "model");
}

static void take_mesh(GessoStaging *staging, GessoMesh *mesh, const char *file)
{
    g_clear_pointer(&staging->mesh, gesso_mesh_unref);
    staging->mesh = mesh;
    staging->mesh_is_quad = g_str_equal(staging->shape, "quad");
    g_free(staging->mesh_file);
    staging->mesh_file = g_strdup(file);
}

static void announce(GessoStaging *staging)
{
    if (shows_model(staging) && staging->model->mesh)
        take_mesh(staging, gesso_mesh_ref(staging->model->mesh), staging->model->path);
    g_signal_emit(staging, changed_signal, 0);
    g_signal_emit(staging, problems_changed_signal, 0);
}

static void set_shape(GessoStaging *staging, const char *name)
{
    GessoMesh *mesh = gesso_shape_new(name);
    if (!mesh && !(g_str_equal(name, "model") && staging->model))
        return;
    g_free(staging->shape);
    staging->shape = g_strdup(name);
    if (mesh)
        take_mesh(staging, mesh, NULL);
    gesso_action_show_state(staging->actions, "shape", g_variant_new_string(name));
    announce(staging);
}

static void set_backdrop(GessoStaging *staging, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(backdrops); i++) {
        if (!g_str_equal(backdrops[i].name, name))
            continue;
        staging->backdrop = backdrops[i].backdrop;
        staging->background = backdrops[i].grey;
        staging->backdrop_name = backdrops[i].name;
        gesso_action_show_state(staging->actions, "backdrop", g_variant_new_string(name));
        g_signal_emit(staging, changed_signal, 0);
    }
}

static void open_asset(GessoStaging *staging, GessoAsset **held, GessoAssetKind kind, const char *file)
{
    g_autoptr(GessoAsset) old = *held;
    g_autofree char *path = gesso_path_from_argument(file);
    *held = file[0] ? gesso_assets_open(staging->assets, kind, path) : NULL;
}

static void on_shape(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoStaging *staging = data;
    const char *name = g_variant_get_string(state, NULL);
    if (g_str_equal(name, "model") && !staging->model)
        g_action_group_activate_action(G_ACTION_GROUP(staging->actions), "choose-model", NULL);
    set_shape(staging, name);
}

static void on_backdrop(GSimpleAction *action, GVariant *state, gpointer staging)
{
    set_backdrop(staging, g_variant_get_string(state, NULL));
}

static void on_use_model(GSimpleAction *action, GVariant *path, gpointer data)
{
    GessoStaging *staging = data;
    open_asset(staging, &staging->model, GESSO_ASSET_MESH, g_variant_get_string(path, NULL));
    set_shape(staging, staging->model ? "model" : "ball");
}

static void on_use_environment(GSimpleAction *action, GVariant *path, gpointer data)
{
    GessoStaging *staging = data;
    open_asset(staging, &staging->environment, GESSO_ASSET_ENVIRONMENT, g_variant_get_string(path, NULL));
    announce(staging);
}

static bool has_path(const GessoAsset *asset, const char *path)
{
    return asset && g_str_equal(asset->path, path);
}

static void on_asset_changed(GessoStaging *staging, const char *path)
{
    if (has_path(staging->model, path) || has_path(staging->environment, path))
        announce(staging);
}

GessoMesh *gesso_staging_get_mesh(GessoStaging *staging)
{
    if (!staging->mesh)
        staging->mesh = gesso_shape_new("ball");
    return staging->mesh;
}

const char *gesso_staging_get_model(GessoStaging *staging)
{
    return staging->model ? staging->model->path : NULL;
}

const char *gesso_staging_get_shown_model(GessoStaging *staging)
{
    return staging->mesh_file;
}

bool gesso_staging_is_loading(GessoStaging *staging)
{
    return (shows_model(staging) && staging->model->loading) || (staging->environment && staging->environment->loading);
}

static void add_failure(const GessoAsset *asset, GessoDiagnostics *problems)
{
    if (asset && asset->failure)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(asset->path), "%s", asset->failure);
}

void gesso_staging_add_problems(GessoStaging *staging, GessoDiagnostics *problems)
{
    if (shows_model(staging))
        add_failure(staging->model, problems);
    add_failure(staging->environment, problems);
}

double gesso_staging_get_exposure(GessoStaging *staging)
{
    return staging->exposure;
}

void gesso_staging_set_exposure(GessoStaging *staging, double stops)
{
    staging->exposure = stops;
    g_signal_emit(staging, changed_signal, 0);
}

GessoScene *gesso_staging_new_scene(GessoStaging *staging, GessoMaterial *material)
{
    GessoEnvironment *chosen = staging->environment ? staging->environment->environment : NULL;
    GessoEnvironment *environment = chosen ? chosen : get_studio();
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add(scene, gesso_staging_get_mesh(staging), material);
    scene->environment = environment ? gesso_environment_ref(environment) : NULL;
    scene->fill_picture = staging->mesh_is_quad;
    scene->exposure = (float)staging->exposure;
    scene->backdrop = staging->backdrop;
    for (int i = 0; i < 3; i++)
        scene->background[i] = staging->background;
    return scene;
}

void gesso_staging_save(GessoStaging *staging, GVariantDict *view)
{
    g_variant_dict_insert(view, "shape", "s", staging->shape);
    g_variant_dict_insert(view, "backdrop", "s", staging->backdrop_name);
    g_variant_dict_insert(view, "exposure", "d", staging->exposure);
    if (staging->model)
        g_variant_dict_insert(view, "model", "^ay", staging->model->path);
    if (staging->environment)
        g_variant_dict_insert(view, "environment", "^ay", staging->environment->path);
}

void gesso_staging_restore(GessoStaging *staging, GVariantDict *view)
{
    const char *text = NULL;
    g_variant_dict_lookup(view, "exposure", "d", &staging->exposure);
    if (g_variant_dict_lookup(view, "model", "^&ay", &text))
        open_asset(staging, &staging->model, GESSO_ASSET_MESH, text);
    if (g_variant_dict_lookup(view, "environment", "^&ay", &text))
        open_asset(staging, &staging->environment, GESSO_ASSET_ENVIRONMENT, text);
    if (g_variant_dict_lookup(view, "backdrop", "&s", &text))
        set_backdrop(staging, text);
    if (g_variant_dict_lookup(view, "shape", "&s", &text))
        set_shape(staging, text);
}

static void finalize(GObject *object)
{
    GessoStaging *staging = GESSO_STAGING(object);
    g_clear_pointer(&staging->mesh, gesso_mesh_unref);
    g_clear_pointer(&staging->model, gesso_asset_unref);
    g_clear_pointer(&staging->environment, gesso_asset_unref);
    g_free(staging->mesh_file);
    g_free(staging->shape);
    G_OBJECT_CLASS(gesso_staging_parent_class)->finalize(object);
}

static void gesso_staging_class_init(GessoStagingClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_STAGING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    problems_changed_signal =
        g_signal_new("problems-changed", GESSO_TYPE_STAGING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_staging_init(GessoStaging *staging)
{
    staging->shape = g_strdup("ball");
    staging->backdrop_name = backdrops[0].name;
}

GessoStaging *gesso_staging_new(GessoAssets *assets, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "shape", .parameter_type = "s", .state = "'ball'", .change_state = on_shape},
        {.name = "backdrop", .parameter_type = "s", .state = "'studio'", .change_state = on_backdrop},
        {.name = "use-model", .parameter_type = "s", .activate = on_use_model},
        {.name = "use-environment", .parameter_type = "s", .activate = on_use_environment},
    };
    GessoStaging *staging = g_object_new(GESSO_TYPE_STAGING, NULL);
    staging->assets = assets;
    staging->actions = actions;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), staging);
    g_signal_connect_object(assets, "changed", G_CALLBACK(on_asset_changed), staging, G_CONNECT_SWAPPED);
    return staging;
}
