/* The stage's actions, and the settings behind them, which are kept between runs. */
#include "panels/widgets/actions.h"
#include "panels/charter/stage/stage-private.h"
#include "panels/widgets/number-field.h"
#include "resources/core/numbers.h"
#include "runtime/level/opening-view.h"
#include "viewport/picture.h"

#include <string.h>

const GessoProperty gesso_stage_numbers[GESSO_STAGE_NUMBER_COUNT] = {
    {"grid-step", .initial = "0.25", .limits = {0.001, 1000}, .unit = "m", .label = "Grid step"},
    {"angle-step", .initial = "15", .limits = {0.1, 180}, .unit = "°", .label = "Angle step"},
    {"scale-step", .initial = "0.1", .limits = {0.001, 1}, .label = "Scale step"},
    {"fly-speed", .initial = "8", .limits = {0.1, 2000}, .unit = "m/s", .label = "Flying speed"},
};

static const struct {
    const char *name;
    bool is_on;
} switches[GESSO_STAGE_SWITCH_COUNT] = {
    {"local-axes", false},      {"snap-grid", true},    {"snap-angle", true},    {"snap-surface", true},
    {"tilt-to-surface", false}, {"four-views", false},  {"show-overlays", true}, {"show-grid", true},
    {"show-icons", true},       {"show-names", true},   {"show-links", true},    {"show-outlines", true},
    {"show-facing", true},      {"show-ranges", false}, {"show-shadows", true},  {"show-particles", true},
    {"animate", false},         {"show-post", true},    {"show-sky", true},      {"show-haze", true},
};

static const char *const gizmo_names[] = {"select", "move", "rotate", "scale", NULL};
static const char *const side_names[] = {"perspective", "top", "front", "side", NULL};

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return -1;
}

static char *format_camera(const GessoCamera *camera)
{
    const double numbers[] = {camera->eye[0],    camera->eye[1],    camera->eye[2],
                              camera->target[0], camera->target[1], camera->target[2]};
    return gesso_numbers_format(numbers, G_N_ELEMENTS(numbers));
}

/* A side view keeps its direction, and takes only the target and the distance. */
static void read_camera(GessoStagePane *pane, const char *text)
{
    const GessoOpeningView view = gesso_opening_view_parse(text, NULL);
    if (!view.is_given)
        return;
    vec3s ends[] = {gesso_vector_from(view.eye), gesso_vector_from(view.target)};
    const float distance = glms_vec3_distance(ends[0], ends[1]);
    if (pane->camera.is_orthographic)
        ends[0] =
            glms_vec3_muladds(gesso_vector_from(gesso_rig_new(pane->side).eye),
                              distance / glms_vec3_norm(gesso_vector_from(gesso_rig_new(pane->side).eye)), ends[1]);
    memcpy(pane->camera.eye, ends[0].raw, sizeof pane->camera.eye);
    memcpy(pane->camera.target, ends[1].raw, sizeof pane->camera.target);
    gesso_stage_pane_note_moved(pane);
}

void gesso_stage_show_states(GessoLevelStage *stage)
{
    static const char *const titles[] = {"Perspective", "Top", "Front", "Side"};
    GActionMap *actions = stage->actions;
    const GessoStagePane *pane = gesso_stage_get_pane(stage);
    gesso_statistics_card_follow(stage->statistics, pane->viewport,
                                 stage->switches[GESSO_SWITCH_FOUR_VIEWS] ? titles[pane->side] : NULL);
    for (int i = 0; i < GESSO_STAGE_SWITCH_COUNT; i++)
        gesso_action_show_state(actions, switches[i].name, g_variant_new_boolean(stage->switches[i]));
    gesso_action_show_state(actions, "gizmo", g_variant_new_string(stage->mode ? "" : gizmo_names[stage->gizmo_kind]));
    gesso_action_show_state(actions, "view-side", g_variant_new_string(side_names[stage->active]));
    gesso_action_show_state(actions, "wire", g_variant_new_boolean(stage->mode == &gesso_wiring_mode));
    gesso_action_show_state(actions, "fly", g_variant_new_boolean(stage->mode == &gesso_flying_mode));
    gesso_action_show_state(actions, "set-camera",
                            g_variant_new_take_string(format_camera(&stage->panes[stage->active]->camera)));
}

static void apply_switches(GessoLevelStage *stage)
{
    gesso_level_scenery_set_switch(stage->scenery, GESSO_SCENERY_SHADOWS, stage->switches[GESSO_SWITCH_SHADOWS]);
    gesso_level_scenery_set_switch(stage->scenery, GESSO_SCENERY_PARTICLES, stage->switches[GESSO_SWITCH_PARTICLES]);
    gesso_level_scenery_set_switch(stage->scenery, GESSO_SCENERY_POST, stage->switches[GESSO_SWITCH_POST]);
    gesso_level_scenery_set_switch(stage->scenery, GESSO_SCENERY_SKY, stage->switches[GESSO_SWITCH_SKY]);
    gesso_level_scenery_set_switch(stage->scenery, GESSO_SCENERY_HAZE, stage->switches[GESSO_SWITCH_HAZE]);
    gesso_level_scenery_set_switch(stage->scenery, GESSO_SCENERY_LIVE, stage->switches[GESSO_SWITCH_ANIMATE]);
    gesso_stage_arrange(stage);
    gesso_level_stage_redraw(stage);
}

void gesso_stage_set_number(GessoLevelStage *stage, GessoStageNumber which, double value)
{
    const GessoRange limits = gesso_stage_numbers[which].limits;
    if (!isfinite(value))
        return;
    stage->numbers[which] = CLAMP(value, limits.min, limits.max);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(stage->fields[which]), stage->numbers[which]);
    if (which == GESSO_GRID_STEP) {
        gesso_stage_repaint(stage);
        gesso_level_stage_redraw(stage);
    }
}

static void on_switch(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoLevelStage *stage = data;
    for (int i = 0; i < GESSO_STAGE_SWITCH_COUNT; i++)
        if (g_str_equal(switches[i].name, g_action_get_name(G_ACTION(action))))
            stage->switches[i] = g_variant_get_boolean(state);
    apply_switches(stage);
}

static void on_number(GSimpleAction *action, GVariant *value, gpointer stage)
{
    for (int i = 0; i < GESSO_STAGE_NUMBER_COUNT; i++)
        if (g_str_equal(gesso_stage_numbers[i].name, g_action_get_name(G_ACTION(action)) + strlen("set-")))
            gesso_stage_set_number(stage, i, g_variant_get_double(value));
}

static void on_gizmo(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoLevelStage *stage = data;
    const int kind = find_name(gizmo_names, g_variant_get_string(state, NULL));
    if (kind < 0 || (stage->mode && stage->mode->stays))
        return;
    stage->gizmo_kind = kind;
    stage->aim = (GessoStageAim){0};
    gesso_level_stage_set_mode(stage, NULL, NULL);
    gesso_stage_show_states(stage);
    gesso_stage_repaint(stage);
}

static void on_side(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoLevelStage *stage = data;
    const int side = find_name(side_names, g_variant_get_string(state, NULL));
    if (side < 0)
        return;
    stage->active = side;
    stage->switches[GESSO_SWITCH_FOUR_VIEWS] = false;
    if (stage->mode == &gesso_flying_mode)
        gesso_level_stage_set_mode(stage, NULL, NULL);
    gesso_stage_arrange(stage);
}

static void on_camera(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoLevelStage *stage = data;
    read_camera(stage->panes[stage->active], g_variant_get_string(state, NULL));
}

static void on_wire(GSimpleAction *action, GVariant *state, gpointer stage)
{
    gesso_level_stage_set_mode(stage, g_variant_get_boolean(state) ? &gesso_wiring_mode : NULL, stage);
}

static void on_fly(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoLevelStage *stage = data;
    if (stage->is_taken)
        return;
    stage->active = GESSO_VIEW_PERSPECTIVE;
    gesso_level_stage_set_mode(stage, g_variant_get_boolean(state) ? &gesso_flying_mode : NULL, stage);
    g_auto(GStrv) keys = g_new0(char *, GESSO_MOVE_COUNT + 1);
    for (int key = 0; key < GESSO_MOVE_COUNT; key++)
        keys[key] = gesso_level_stage_name_key(stage, key);
    g_autofree char *hint = g_strdup_printf(
        "%s %s %s %s: fly  ·  %s %s: down, up  ·  %s: faster  ·  Drag: look  ·  Wheel: speed  ·  Esc: land",
        keys[GESSO_MOVE_FORWARD], keys[GESSO_MOVE_LEFT], keys[GESSO_MOVE_BACK], keys[GESSO_MOVE_RIGHT],
        keys[GESSO_MOVE_DOWN], keys[GESSO_MOVE_UP], keys[GESSO_MOVE_FAST]);
    if (stage->mode)
        gesso_level_stage_set_hint(stage, hint);
}

static void on_draw(GSimpleAction *action, GVariant *target, gpointer data)
{
    const char *type = g_variant_get_string(target, NULL);
    const bool is_polygon = find_name((const char *const[]){"region", "nav-area", "nav-blocker", NULL}, type) >= 0;
    gesso_level_stage_begin_placing(data, (const char *const[]){type, is_polygon ? "shape" : NULL, "polygon", NULL});
}

/* A mode may have its own use for these keys, wherever the focus is. */
static void change_grid(GessoLevelStage *stage, double factor)
{
    const guint key = factor < 1 ? GDK_KEY_bracketleft : GDK_KEY_bracketright;
    if (stage->mode && stage->mode->key && stage->mode->key(key, 0, stage->mode_data))
        return;
    gesso_stage_set_number(stage, GESSO_GRID_STEP, factor * stage->numbers[GESSO_GRID_STEP]);
    gesso_stage_set_readout(stage, g_strdup_printf("Grid step %g m", stage->numbers[GESSO_GRID_STEP]));
}

static void refine_grid(GessoLevelStage *stage)
{
    change_grid(stage, 0.5);
}

static void coarsen_grid(GessoLevelStage *stage)
{
    change_grid(stage, 2);
}

static void edit_steps(GessoLevelStage *stage)
{
    gtk_menu_button_popup(GTK_MENU_BUTTON(stage->steps_button));
}

static void edit_keys(GessoLevelStage *stage)
{
    gtk_menu_button_popup(GTK_MENU_BUTTON(stage->keys_button));
}

static void choose_next(GessoLevelStage *stage)
{
    gesso_stage_choose_next(stage, 1);
}

static void choose_previous(GessoLevelStage *stage)
{
    gesso_stage_choose_next(stage, -1);
}

static void add_point(GessoLevelStage *stage)
{
    if (!gesso_stage_add_point(stage))
        gesso_level_session_announce(stage->session, "Click a corner of a polygon or a point of a route first.");
}

static void remove_point(GessoLevelStage *stage)
{
    if (!gesso_stage_remove_point(stage))
        gesso_level_session_announce(stage->session, "Click a corner of a polygon or a point of a route first.");
}

static const struct {
    const char *name;
    void (*run)(GessoLevelStage *stage);
} commands[] = {
    {"finer-grid", refine_grid},
    {"coarser-grid", coarsen_grid},
    {"edit-steps", edit_steps},
    {"edit-keys", edit_keys},
    {"drop-to-floor", gesso_stage_drop_to_floor},
    {"align-to-grid", gesso_stage_align_to_grid},
    {"next-knob", choose_next},
    {"previous-knob", choose_previous},
    {"add-point", add_point},
    {"remove-point", remove_point},
    {"frame", gesso_stage_frame_selection},
    {"frame-all", gesso_stage_frame_level},
    {"opening-view", gesso_stage_go_to_opening_view},
    {"keep-opening-view", gesso_stage_keep_opening_view},
};

static void on_command(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoLevelStage *stage = data;
    gesso_level_session_flush(stage->session);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i].name, g_action_get_name(G_ACTION(action))))
            commands[i].run(stage);
}

static void add_action(GessoLevelStage *stage, GActionEntry entry)
{
    g_action_map_add_action_entries(stage->actions, &entry, 1, stage);
}

void gesso_stage_add_actions(GessoLevelStage *stage)
{
    add_action(stage, (GActionEntry){"gizmo", .parameter_type = "s", .state = "''", .change_state = on_gizmo});
    add_action(stage, (GActionEntry){"view-side", .parameter_type = "s", .state = "''", .change_state = on_side});
    add_action(stage, (GActionEntry){"set-camera", .parameter_type = "s", .state = "''", .change_state = on_camera});
    add_action(stage, (GActionEntry){"wire", .state = "false", .change_state = on_wire});
    add_action(stage, (GActionEntry){"fly", .state = "false", .change_state = on_fly});
    add_action(stage, (GActionEntry){"draw", on_draw, .parameter_type = "s"});
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        add_action(stage, (GActionEntry){commands[i].name, .activate = on_command});
    for (int i = 0; i < GESSO_STAGE_SWITCH_COUNT; i++) {
        stage->switches[i] = switches[i].is_on;
        add_action(stage, (GActionEntry){switches[i].name, .state = "false", .change_state = on_switch});
    }
    for (int i = 0; i < GESSO_STAGE_NUMBER_COUNT; i++) {
        g_autofree char *name = g_strconcat("set-", gesso_stage_numbers[i].name, NULL);
        add_action(stage, (GActionEntry){name, on_number, .parameter_type = "d"});
        gesso_stage_set_number(stage, i, g_ascii_strtod(gesso_stage_numbers[i].initial, NULL));
    }
}

void gesso_stage_remove_actions(GessoLevelStage *stage)
{
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(stage->actions));
    for (char **name = names; *name; name++)
        g_signal_handlers_disconnect_by_data(g_action_map_lookup_action(stage->actions, *name), stage);
}

/* Between runs */

void gesso_level_stage_save_view(GessoLevelStage *stage, GVariantDict *view)
{
    for (int i = 0; i < GESSO_STAGE_SWITCH_COUNT; i++)
        g_variant_dict_insert(view, switches[i].name, "b", (gboolean)stage->switches[i]);
    for (int i = 0; i < GESSO_STAGE_NUMBER_COUNT; i++)
        g_variant_dict_insert(view, gesso_stage_numbers[i].name, "d", stage->numbers[i]);
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        g_autofree char *key = g_strconcat(side_names[side], "-camera", NULL);
        if (stage->panes[side]->is_framed)
            g_variant_dict_insert_value(view, key,
                                        g_variant_new_take_string(format_camera(&stage->panes[side]->camera)));
    }
    g_variant_dict_insert(view, "gizmo", "s", gizmo_names[stage->gizmo_kind]);
    g_variant_dict_insert(view, "view-side", "s", side_names[stage->active]);
    gesso_viewport_save_filters(stage->panes[GESSO_VIEW_PERSPECTIVE]->viewport, view);
}

void gesso_level_stage_restore_view(GessoLevelStage *stage, GVariantDict *view)
{
    gboolean is_on = FALSE;
    double number = 0;
    const char *text = NULL;
    for (int i = 0; i < GESSO_STAGE_SWITCH_COUNT; i++)
        if (g_variant_dict_lookup(view, switches[i].name, "b", &is_on))
            stage->switches[i] = is_on;
    for (int i = 0; i < GESSO_STAGE_NUMBER_COUNT; i++)
        if (g_variant_dict_lookup(view, gesso_stage_numbers[i].name, "d", &number))
            gesso_stage_set_number(stage, i, number);
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        g_autofree char *key = g_strconcat(side_names[side], "-camera", NULL);
        if (g_variant_dict_lookup(view, key, "&s", &text))
            read_camera(stage->panes[side], text);
    }
    if (g_variant_dict_lookup(view, "gizmo", "&s", &text) && find_name(gizmo_names, text) >= 0)
        stage->gizmo_kind = find_name(gizmo_names, text);
    if (g_variant_dict_lookup(view, "view-side", "&s", &text) && find_name(side_names, text) >= 0)
        stage->active = find_name(side_names, text);
    gesso_viewport_restore_filters(stage->panes[GESSO_VIEW_PERSPECTIVE]->viewport, view);
    apply_switches(stage);
}
