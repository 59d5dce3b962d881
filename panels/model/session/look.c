#include "panels/model/session/look.h"

#include "panels/widgets/actions.h"
#include "resources/core/paths.h"
#include "runtime/models/staging.h"
#include "runtime/render/light-rigs.h"
#include "runtime/render/tone-maps.h"

#include <math.h>

#define EXPOSURE_STEP 0.5

G_DEFINE_FINAL_TYPE(GessoModelLook, gesso_model_look, G_TYPE_OBJECT)

const GessoModelBackdrop gesso_model_backdrops[] = {
    {"studio", "Gradient", GESSO_BACKDROP_STUDIO, 0}, {"environment", "Environment", GESSO_BACKDROP_ENVIRONMENT, 0},
    {"black", "Black", GESSO_BACKDROP_FLAT, 0},       {"grey", "Grey", GESSO_BACKDROP_FLAT, 0.46F},
    {"white", "White", GESSO_BACKDROP_FLAT, 1},       {0},
};

static int find_backdrop(const char *name)
{
    for (int i = 0; gesso_model_backdrops[i].name; i++)
        if (g_str_equal(gesso_model_backdrops[i].name, name))
            return i;
    return -1;
}

static const struct {
    const char *action, *initial;
    glong field;
    int (*find)(const char *name); /* NULL for a switch. */
} settings[] = {
    {"model-view", "'lit'", G_STRUCT_OFFSET(GessoModelLook, view), gesso_model_view_find},
    {"light-rig", "'studio'", G_STRUCT_OFFSET(GessoModelLook, rig), gesso_light_rig_find},
    {"tone-map", "'standard'", G_STRUCT_OFFSET(GessoModelLook, tone_map), gesso_tone_map_find},
    {"backdrop", "'studio'", G_STRUCT_OFFSET(GessoModelLook, backdrop), find_backdrop},
    {"show-wireframe", "false", G_STRUCT_OFFSET(GessoModelLook, wireframe), NULL},
    {"show-shadow", "true", G_STRUCT_OFFSET(GessoModelLook, shadow), NULL},
    {"show-person", "false", G_STRUCT_OFFSET(GessoModelLook, figure), NULL},
    {"show-grid", "false", G_STRUCT_OFFSET(GessoModelLook, grid), NULL},
    {"show-skeleton", "false", G_STRUCT_OFFSET(GessoModelLook, skeleton), NULL},
    {"show-review", "true", G_STRUCT_OFFSET(GessoModelLook, review), NULL},
};

static void announce(GessoModelLook *look)
{
    g_signal_emit_by_name(look, "changed");
}

static void use_rig(GessoModelLook *look)
{
    g_clear_pointer(&look->panorama, gesso_asset_unref);
    g_clear_pointer(&look->rig_environment, gesso_environment_unref);
    look->rig_environment = gesso_light_rig_load_environment(&gesso_light_rigs[look->rig], NULL);
    gesso_action_show_state(look->actions, "light-rig", g_variant_new_string(gesso_light_rigs[look->rig].name));
    g_signal_emit_by_name(look, "rig-chosen");
}

static void on_setting(GSimpleAction *action, GVariant *state, GessoModelLook *look)
{
    size_t i = 0;
    while (!g_str_equal(settings[i].action, g_action_get_name(G_ACTION(action))))
        i++;
    const int found = settings[i].find ? settings[i].find(g_variant_get_string(state, NULL)) : 0;
    if (found < 0)
        return;
    if (settings[i].find)
        G_STRUCT_MEMBER(int, look, settings[i].field) = found;
    else
        G_STRUCT_MEMBER(bool, look, settings[i].field) = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    if (settings[i].find == gesso_light_rig_find)
        use_rig(look);
    announce(look);
}

static void use_panorama(GessoModelLook *look, const char *path)
{
    g_autoptr(GessoAsset) old = look->panorama;
    look->panorama = gesso_assets_open(look->assets, GESSO_ASSET_ENVIRONMENT, path);
    gesso_action_show_state(look->actions, "light-rig", g_variant_new_string(""));
}

static void on_use_environment(GSimpleAction *action, GVariant *file, gpointer look)
{
    g_autofree char *path = gesso_path_from_argument(g_variant_get_string(file, NULL));
    if (*g_variant_get_string(file, NULL))
        use_panorama(look, path);
    else
        use_rig(look);
    announce(look);
}

static void set_exposure(GessoModelLook *look, double stops)
{
    if (isfinite(stops))
        look->exposure = CLAMP(stops, -GESSO_MOST_EXPOSURE, GESSO_MOST_EXPOSURE);
    announce(look);
}

static void on_set_exposure(GSimpleAction *action, GVariant *stops, gpointer look)
{
    set_exposure(look, g_variant_get_double(stops));
}

static void on_step_exposure(GSimpleAction *action, GVariant *parameter, gpointer look)
{
    const bool rises = g_str_equal(g_action_get_name(G_ACTION(action)), "brighten");
    set_exposure(look, GESSO_MODEL_LOOK(look)->exposure + (rises ? EXPOSURE_STEP : -EXPOSURE_STEP));
}

static void on_step_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoModelLook *look = data;
    int count = 1;
    while (gesso_model_views[count].name)
        count++;
    const int step = g_str_equal(g_action_get_name(G_ACTION(action)), "next-model-view") ? 1 : count - 1;
    g_action_change_state(g_action_map_lookup_action(look->actions, "model-view"),
                          g_variant_new_string(gesso_model_views[(look->view + step) % count].name));
}

static void on_next_rig(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoModelLook *look = data;
    look->rig = gesso_light_rigs[look->rig + 1].name ? look->rig + 1 : 0;
    use_rig(look);
    announce(look);
}

static void on_asset_changed(GessoModelLook *look, const char *path)
{
    if (look->panorama && g_str_equal(look->panorama->path, path))
        announce(look);
}

GessoScene *gesso_model_look_new_scene(GessoModelLook *look)
{
    GessoEnvironment *panorama = look->panorama ? look->panorama->environment : NULL;
    GessoEnvironment *environment = panorama ? panorama : look->rig_environment;
    GessoScene *scene = gesso_scene_new();
    scene->environment = environment ? gesso_environment_ref(environment) : NULL;
    scene->light = gesso_light_rig_get_light(&gesso_light_rigs[panorama ? 0 : look->rig]);
    scene->exposure = (float)look->exposure;
    scene->tone_map = look->tone_map;
    scene->backdrop = gesso_model_backdrops[look->backdrop].backdrop;
    scene->grid = look->grid && !gesso_model_views[look->view].is_flat;
    for (int i = 0; i < 3; i++)
        scene->background[i] = gesso_model_backdrops[look->backdrop].grey;
    return scene;
}

bool gesso_model_look_is_loading(GessoModelLook *look)
{
    return look->panorama && look->panorama->loading;
}

void gesso_model_look_add_problems(GessoModelLook *look, GessoDiagnostics *problems)
{
    if (look->panorama)
        gesso_diagnostics_append(problems, look->panorama->problems);
}

void gesso_model_look_save(GessoModelLook *look, GVariantDict *view)
{
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(GVariant) state = g_action_get_state(g_action_map_lookup_action(look->actions, settings[i].action));
        g_variant_dict_insert_value(view, settings[i].action, state);
    }
    g_variant_dict_insert(view, "exposure", "d", look->exposure);
    if (look->panorama)
        g_variant_dict_insert(view, "environment", "^ay", look->panorama->path);
}

void gesso_model_look_restore(GessoModelLook *look, GVariantDict *view)
{
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        GAction *action = g_action_map_lookup_action(look->actions, settings[i].action);
        g_autoptr(GVariant) state =
            g_variant_dict_lookup_value(view, settings[i].action, g_action_get_state_type(action));
        if (state)
            g_action_change_state(action, state);
    }
    const char *path = NULL;
    double stops = 0;
    if (g_variant_dict_lookup(view, "environment", "^&ay", &path))
        use_panorama(look, path);
    g_variant_dict_lookup(view, "exposure", "d", &stops);
    set_exposure(look, stops);
}

static void finalize(GObject *object)
{
    GessoModelLook *look = GESSO_MODEL_LOOK(object);
    g_clear_pointer(&look->panorama, gesso_asset_unref);
    g_clear_pointer(&look->rig_environment, gesso_environment_unref);
    G_OBJECT_CLASS(gesso_model_look_parent_class)->finalize(object);
}

static void gesso_model_look_class_init(GessoModelLookClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("rig-chosen", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_model_look_init(GessoModelLook *look)
{
}

GessoModelLook *gesso_model_look_new(GessoAssets *assets, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "use-environment", .parameter_type = "s", .activate = on_use_environment},
        {.name = "set-exposure", .parameter_type = "d", .activate = on_set_exposure},
        {.name = "brighten", .activate = on_step_exposure},
        {.name = "darken", .activate = on_step_exposure},
        {.name = "next-model-view", .activate = on_step_view},
        {.name = "previous-model-view", .activate = on_step_view},
        {.name = "next-light-rig", .activate = on_next_rig},
    };
    GessoModelLook *look = g_object_new(GESSO_TYPE_MODEL_LOOK, NULL);
    look->assets = assets;
    look->actions = actions;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), look);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(GVariant) state = g_variant_parse(NULL, settings[i].initial, NULL, NULL, NULL);
        g_autoptr(GSimpleAction) action =
            g_simple_action_new_stateful(settings[i].action, settings[i].find ? G_VARIANT_TYPE_STRING : NULL, state);
        g_signal_connect_object(action, "change-state", G_CALLBACK(on_setting), look, 0);
        g_action_map_add_action(actions, G_ACTION(action));
        on_setting(action, state, look);
    }
    g_signal_connect_object(assets, "changed", G_CALLBACK(on_asset_changed), look, G_CONNECT_SWAPPED);
    return look;
}
