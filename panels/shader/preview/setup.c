#include "panels/shader/preview/setup.h"

#include "materials/fillings.h"
#include "panels/widgets/actions.h"
#include "resources/core/paths.h"
#include "resources/formats/shapes.h"
#include "runtime/render/pass-view.h"

struct _GessoPreviewSetup {
    GObject parent;
    GessoAssets *assets;
    GActionMap *actions;
    char *shape;
    GessoMesh *mesh;
    bool mesh_is_quad, has_set_shape;
    char *mesh_file; /* NULL for a shape. */
    GessoAsset *model, *stock_model, *environment;
    GessoBackdrop backdrop;
    float background;
    const char *backdrop_name;
    double exposure;
    const GessoLightRig *rig; /* With a panorama, the studio's light is used. */
};

G_DEFINE_FINAL_TYPE(GessoPreviewSetup, gesso_preview_setup, G_TYPE_OBJECT)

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

/* Each is loaded once, and kept. */
static GessoEnvironment *get_environment(const GessoLightRig *rig)
{
    static GData *loaded;
    if (!g_datalist_get_data(&loaded, rig->name))
        g_datalist_set_data(&loaded, rig->name, gesso_light_rig_load_environment(rig, NULL));
    return g_datalist_get_data(&loaded, rig->name);
}

static void set_environment(GessoScene *scene, GessoEnvironment *environment)
{
    g_clear_pointer(&scene->environment, gesso_environment_unref);
    scene->environment = environment ? gesso_environment_ref(environment) : NULL;
}

GessoLight gesso_preview_get_rig_light(const GessoLightRig *rig, const GessoScene *scene)
{
    const bool has_light = rig->colour[0] + rig->colour[1] + rig->colour[2] > 0;
    const GessoMaterial *material = scene ? gesso_scene_find_subject_material(scene) : NULL;
    if (has_light || !material || gesso_material_reads_supply(material, GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE))
        return gesso_light_rig_get_light(rig);
    const GessoCamera camera = gesso_camera_framing(&(GessoBounds){.radius = 1});
    const GessoCameraAxes axes = gesso_camera_get_axes(&camera);
    return (GessoLight){{axes.back[0], axes.back[1], axes.back[2]}, {1, 1, 1}};
}

void gesso_preview_light_scene(GessoScene *scene, const GessoLightRig *rig)
{
    set_environment(scene, get_environment(rig));
    scene->light = gesso_preview_get_rig_light(rig, scene);
}

/* NULL for a shape that is not read from a file. */
static const GessoAsset *get_chosen_model(GessoPreviewSetup *setup)
{
    if (gesso_shape_is_model(setup->shape))
        return setup->stock_model;
    return g_str_equal(setup->shape, "model") ? setup->model : NULL;
}

static void take_mesh(GessoPreviewSetup *setup, GessoMesh *mesh, const char *file)
{
    g_clear_pointer(&setup->mesh, gesso_mesh_unref);
    setup->mesh = mesh;
    setup->mesh_is_quad = g_str_equal(setup->shape, "quad");
    g_free(setup->mesh_file);
    setup->mesh_file = g_strdup(file);
}

static void announce(GessoPreviewSetup *setup)
{
    const GessoAsset *model = get_chosen_model(setup);
    if (model && model->mesh)
        take_mesh(setup, gesso_mesh_ref(model->mesh), model->path);
    g_signal_emit(setup, changed_signal, 0);
    g_signal_emit(setup, problems_changed_signal, 0);
}

static void set_shape(GessoPreviewSetup *setup, const char *name)
{
    GessoMesh *mesh = gesso_shape_new(name);
    g_autofree char *file = gesso_shape_find_model(name);
    if (!mesh && !file && !(g_str_equal(name, "model") && setup->model))
        return;
    if (file && !setup->stock_model)
        setup->stock_model = gesso_assets_open(setup->assets, GESSO_ASSET_MESH, file);
    g_free(setup->shape);
    setup->shape = g_strdup(name);
    setup->has_set_shape = true;
    if (mesh)
        take_mesh(setup, mesh, NULL);
    gesso_action_show_state(setup->actions, "shape", g_variant_new_string(name));
    announce(setup);
}

void gesso_preview_setup_suggest_shape(GessoPreviewSetup *setup, const char *shape)
{
    if (shape && !setup->has_set_shape)
        set_shape(setup, shape);
}

static void set_backdrop(GessoPreviewSetup *setup, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(backdrops); i++) {
        if (!g_str_equal(backdrops[i].name, name))
            continue;
        setup->backdrop = backdrops[i].backdrop;
        setup->background = backdrops[i].grey;
        setup->backdrop_name = backdrops[i].name;
        gesso_action_show_state(setup->actions, "backdrop", g_variant_new_string(name));
        g_signal_emit(setup, changed_signal, 0);
    }
}

static void open_asset(GessoPreviewSetup *setup, GessoAsset **held, GessoAssetKind kind, const char *file)
{
    g_autoptr(GessoAsset) old = *held;
    g_autofree char *path = gesso_path_from_argument(file);
    *held = file[0] ? gesso_assets_open(setup->assets, kind, path) : NULL;
}

static void on_shape(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoPreviewSetup *setup = data;
    const char *name = g_variant_get_string(state, NULL);
    if (g_str_equal(name, "model") && !setup->model)
        g_action_group_activate_action(G_ACTION_GROUP(setup->actions), "choose-model", NULL);
    set_shape(setup, name);
}

static void on_backdrop(GSimpleAction *action, GVariant *state, gpointer setup)
{
    set_backdrop(setup, g_variant_get_string(state, NULL));
}

static void on_use_model(GSimpleAction *action, GVariant *path, gpointer data)
{
    GessoPreviewSetup *setup = data;
    open_asset(setup, &setup->model, GESSO_ASSET_MESH, g_variant_get_string(path, NULL));
    set_shape(setup, setup->model ? "model" : "ball");
}

static void set_lighting(GessoPreviewSetup *setup, const GessoLightRig *rig, const char *panorama)
{
    open_asset(setup, &setup->environment, GESSO_ASSET_ENVIRONMENT, panorama);
    setup->rig = rig;
    gesso_action_show_state(setup->actions, "light-rig", g_variant_new_string(setup->environment ? "" : rig->name));
    announce(setup);
}

static void on_light_rig(GSimpleAction *action, GVariant *name, gpointer setup)
{
    const int index = gesso_light_rig_find(g_variant_get_string(name, NULL));
    if (index < 0)
        return;
    g_signal_emit_by_name(setup, "rig-chosen", &gesso_light_rigs[index]);
    set_lighting(setup, &gesso_light_rigs[index], "");
}

static void on_use_environment(GSimpleAction *action, GVariant *path, gpointer setup)
{
    set_lighting(setup, gesso_light_rigs, g_variant_get_string(path, NULL));
}

static bool has_path(const GessoAsset *asset, const char *path)
{
    return asset && g_str_equal(asset->path, path);
}

static void on_asset_changed(GessoPreviewSetup *setup, const char *path)
{
    if (has_path(setup->model, path) || has_path(setup->stock_model, path) || has_path(setup->environment, path))
        announce(setup);
}

GessoMesh *gesso_preview_setup_get_mesh(GessoPreviewSetup *setup)
{
    if (!setup->mesh)
        setup->mesh = gesso_shape_new("ball");
    return setup->mesh;
}

const char *gesso_preview_setup_get_model(GessoPreviewSetup *setup)
{
    return setup->model ? setup->model->path : NULL;
}

const char *gesso_preview_setup_get_shown_model(GessoPreviewSetup *setup)
{
    return setup->mesh_file;
}

bool gesso_preview_setup_is_loading(GessoPreviewSetup *setup)
{
    const GessoAsset *model = get_chosen_model(setup);
    return (model && model->loading) || (setup->environment && setup->environment->loading);
}

static void add_failure(const GessoAsset *asset, GessoDiagnostics *problems)
{
    if (asset && asset->failure)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(asset->path), "%s", asset->failure);
}

void gesso_preview_setup_add_problems(GessoPreviewSetup *setup, GessoDiagnostics *problems)
{
    add_failure(get_chosen_model(setup), problems);
    add_failure(setup->environment, problems);
}

double gesso_preview_setup_get_exposure(GessoPreviewSetup *setup)
{
    return setup->exposure;
}

void gesso_preview_setup_set_exposure(GessoPreviewSetup *setup, double stops)
{
    setup->exposure = stops;
    g_signal_emit(setup, changed_signal, 0);
}

GessoScene *gesso_preview_setup_new_scene(GessoPreviewSetup *setup, GessoMaterial *material)
{
    GessoEnvironment *chosen = setup->environment ? setup->environment->environment : NULL;
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add(scene, gesso_preview_setup_get_mesh(setup), material);
    gesso_preview_light_scene(scene, setup->rig);
    if (chosen)
        set_environment(scene, chosen);
    scene->fill_picture = setup->mesh_is_quad;
    scene->exposure = (float)setup->exposure;
    scene->backdrop = setup->backdrop;
    for (int i = 0; i < 3; i++)
        scene->background[i] = setup->background;
    return scene;
}

void gesso_preview_setup_save(GessoPreviewSetup *setup, GVariantDict *view)
{
    g_variant_dict_insert(view, "shape", "s", setup->shape);
    g_variant_dict_insert(view, "backdrop", "s", setup->backdrop_name);
    g_variant_dict_insert(view, "exposure", "d", setup->exposure);
    g_variant_dict_insert(view, "light-rig", "s", setup->rig->name);
    if (setup->model)
        g_variant_dict_insert(view, "model", "^ay", setup->model->path);
    if (setup->environment)
        g_variant_dict_insert(view, "environment", "^ay", setup->environment->path);
}

void gesso_preview_setup_restore(GessoPreviewSetup *setup, GVariantDict *view)
{
    const char *text = NULL;
    g_variant_dict_lookup(view, "exposure", "d", &setup->exposure);
    if (g_variant_dict_lookup(view, "model", "^&ay", &text))
        open_asset(setup, &setup->model, GESSO_ASSET_MESH, text);
    if (g_variant_dict_lookup(view, "environment", "^&ay", &text))
        set_lighting(setup, gesso_light_rigs, text);
    else if (g_variant_dict_lookup(view, "light-rig", "&s", &text) && gesso_light_rig_find(text) > 0)
        set_lighting(setup, &gesso_light_rigs[gesso_light_rig_find(text)], "");
    if (g_variant_dict_lookup(view, "backdrop", "&s", &text))
        set_backdrop(setup, text);
    if (g_variant_dict_lookup(view, "shape", "&s", &text))
        set_shape(setup, text);
}

static void finalize(GObject *object)
{
    GessoPreviewSetup *setup = GESSO_PREVIEW_SETUP(object);
    g_clear_pointer(&setup->mesh, gesso_mesh_unref);
    g_clear_pointer(&setup->model, gesso_asset_unref);
    g_clear_pointer(&setup->stock_model, gesso_asset_unref);
    g_clear_pointer(&setup->environment, gesso_asset_unref);
    g_free(setup->mesh_file);
    g_free(setup->shape);
    G_OBJECT_CLASS(gesso_preview_setup_parent_class)->finalize(object);
}

static void gesso_preview_setup_class_init(GessoPreviewSetupClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_PREVIEW_SETUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    problems_changed_signal = g_signal_new("problems-changed", GESSO_TYPE_PREVIEW_SETUP, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("rig-chosen", GESSO_TYPE_PREVIEW_SETUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void gesso_preview_setup_init(GessoPreviewSetup *setup)
{
    setup->shape = g_strdup("ball");
    setup->backdrop_name = backdrops[0].name;
    setup->rig = gesso_light_rigs;
}

GessoPreviewSetup *gesso_preview_setup_new(GessoAssets *assets, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "shape", .parameter_type = "s", .state = "'ball'", .change_state = on_shape},
        {.name = "backdrop", .parameter_type = "s", .state = "'studio'", .change_state = on_backdrop},
        {.name = "light-rig", .parameter_type = "s", .state = "'studio'", .change_state = on_light_rig},
        {.name = "use-model", .parameter_type = "s", .activate = on_use_model},
        {.name = "use-environment", .parameter_type = "s", .activate = on_use_environment},
    };
    GessoPreviewSetup *setup = g_object_new(GESSO_TYPE_PREVIEW_SETUP, NULL);
    setup->assets = assets;
    setup->actions = actions;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), setup);
    g_signal_connect_object(assets, "changed", G_CALLBACK(on_asset_changed), setup, G_CONNECT_SWAPPED);
    return setup;
}
