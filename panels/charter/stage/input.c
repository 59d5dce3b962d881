/* Hands the pointer and the keys of a pane to whatever they are for. */
#include "panels/charter/stage/stage-private.h"
#include "panels/widgets/pending.h"

/* In pixels. */
#define CLICK_SLACK 4.0F
#define SCROLL_NOTCH 20.0

#define PINCH_NOTCHES 4.0F /* For a doubling. */

static void move_held(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    stage->mode->move(pointer, stage->press.pane != NULL, stage->mode_data);
}

static void end_held(GessoLevelStage *stage, bool keep)
{
    if (stage->mode)
        stage->mode->let_go(keep, stage->mode_data);
}

static const GessoStageDrag modes_drag = {move_held, end_held, NULL};

void gesso_level_stage_hold(GessoLevelStage *stage)
{
    stage->drag = &modes_drag;
    gesso_stage_update_dragging(stage);
}

void gesso_level_stage_let_go(GessoLevelStage *stage)
{
    if (stage->drag == &modes_drag)
        gesso_stage_let_go(stage, true);
}

void gesso_stage_update_dragging(GessoLevelStage *stage)
{
    const bool is_dragging = stage->handling.grasp || stage->drag == &modes_drag ||
                             stage->steering.kind != GESSO_STEER_NONE || stage->steering.tick;
    for (int side = 0; side < GESSO_VIEW_COUNT; side++)
        gesso_viewport_set_dragging(stage->panes[side]->viewport, is_dragging);
}

void gesso_stage_let_go(GessoLevelStage *stage, bool keep)
{
    const GessoStageDrag *drag = g_steal_pointer(&stage->drag);
    stage->press.is_spent = true;
    if (!drag)
        return;
    drag->end(stage, keep);
    stage->aim = (GessoStageAim){0};
    gesso_stage_set_readout(stage, NULL);
    gesso_stage_update_dragging(stage);
    gesso_stage_repaint(stage);
}

/* The pointer */

static bool is_same_aim(const GessoStageAim *a, const GessoStageAim *b)
{
    return a->kind == b->kind && a->gift == b->gift && a->pin == b->pin && gesso_knob_is_same(&a->knob, &b->knob) &&
           a->grip.part == b->grip.part && a->grip.axis == b->grip.axis && gesso_node_id_equal(a->entity, b->entity);
}

static void aim_at(GessoStagePane *pane, const GessoStagePointer *pointer)
{
    GessoLevelStage *stage = pane->stage;
    GessoStageAim aim = {0};
    if (!gesso_stage_aim_at_pin(stage, pointer, &aim) && !gesso_stage_aim_at_handle(stage, pointer, &aim) &&
        (!stage->mode || stage->mode == &gesso_wiring_mode))
        aim.entity = gesso_stage_pick(pane, pointer->place, false);
    if (!is_same_aim(&aim, &stage->aim))
        gesso_stage_repaint(stage);
    stage->aim = aim;
}

static bool is_double_click(GessoStagePane *pane, graphene_point_t place, guint32 time)
{
    const GessoStagePress *before = &pane->stage->press;
    int milliseconds = 0;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(pane)), "gtk-double-click-time", &milliseconds, NULL);
    return !before->is_double && !before->has_moved && time - before->time < (guint32)milliseconds &&
           graphene_point_distance(&place, &before->place, NULL, NULL) < CLICK_SLACK;
}

static void press_primary(GessoStagePane *pane, graphene_point_t place, GdkModifierType held, guint32 time)
{
    GessoLevelStage *stage = pane->stage;
    const GessoStagePointer pointer = gesso_stage_pane_point(pane, place, held);
    aim_at(pane, &pointer);
    stage->press =
        (GessoStagePress){pane, pointer.lens, place, held, time, is_double_click(pane, place, time), false, false};
    if (stage->aim.kind != GESSO_AIM_NONE)
        return;
    if (gesso_stage_steer_press(pane, GDK_BUTTON_PRIMARY, place, held) && !stage->is_taken)
        stage->press.is_spent = true;
    else if (stage->mode && stage->mode->press)
        stage->mode->press(&pointer, stage->mode_data);
}

static void release_primary(GessoLevelStage *stage, graphene_point_t place, GdkModifierType held)
{
    const GessoStagePress press = stage->press;
    if (!stage->drag && !press.is_spent && !press.has_moved && (!stage->mode || stage->is_taken)) {
        const GessoStagePointer pointer = gesso_stage_pane_point(press.pane, place, held);
        gesso_level_scenery_touch_water(stage->scenery, pointer.from, pointer.direction);
    }
    if (stage->drag) {
        gesso_stage_let_go(stage, true);
    } else if (press.is_spent || stage->aim.kind == GESSO_AIM_PIN) {
        gesso_stage_repaint(stage);
    } else if (!stage->mode) {
        gesso_stage_click(stage);
    } else if (stage->mode->release) {
        const GessoStagePointer pointer = gesso_stage_pane_point(press.pane, place, held);
        stage->mode->release(&pointer, press.has_moved, stage->mode_data);
    }
    stage->press.pane = NULL;
}

static void begin_drag(GessoLevelStage *stage)
{
    const GessoEntity *sole = gesso_stage_get_sole(stage);
    if (stage->aim.kind == GESSO_AIM_PIN)
        gesso_stage_drag_pin(stage);
    else if (stage->aim.kind == GESSO_AIM_KNOB && sole)
        gesso_stage_drag_knob(stage);
    else if (stage->aim.kind == GESSO_AIM_PLUG && sole)
        gesso_stage_drag_wire(stage, sole->id);
    else if (stage->aim.kind == GESSO_AIM_GIZMO)
        gesso_stage_drag_gizmo(stage);
    else if (stage->mode == &gesso_wiring_mode)
        gesso_stage_drag_wire(stage, stage->aim.entity);
    else if (!stage->mode && !gesso_stage_drag_screen_text(stage))
        gesso_stage_drag_box(stage);
    stage->aim.entity = (GessoNodeId){0};
    gesso_stage_update_dragging(stage);
}

static void ask_for_menu(GessoStagePane *pane, graphene_point_t place)
{
    graphene_point_t at;
    if (gtk_widget_compute_point(GTK_WIDGET(pane), GTK_WIDGET(pane->stage), &place, &at))
        g_signal_emit_by_name(pane->stage, "menu-wanted", (double)at.x, (double)at.y);
}

static void click_secondary(GessoStagePane *pane, graphene_point_t place)
{
    GessoLevelStage *stage = pane->stage;
    if (stage->mode || stage->is_taken)
        return;
    const GessoNodeId picked = gesso_stage_pick(pane, place, false);
    if (picked.text[0] && !gesso_level_session_is_selected(stage->session, picked))
        gesso_level_session_select_one(stage->session, picked, GESSO_SELECT_ONLY);
    gesso_level_session_flush(stage->session);
    ask_for_menu(pane, place);
}

static void note_place(GessoStagePane *pane, graphene_point_t place)
{
    pane->stage->pointed_pane = pane;
    pane->stage->pointed = place;
}

static void on_press(GessoStagePane *pane, GdkEvent *event, graphene_point_t place)
{
    GessoLevelStage *stage = pane->stage;
    const guint button = gdk_button_event_get_button(event);
    gesso_level_stage_let_go(stage);
    if (stage->drag) {
        gesso_stage_let_go(stage, false);
        return;
    }
    gtk_widget_grab_focus(GTK_WIDGET(pane));
    gesso_level_session_flush(stage->session);
    gesso_stage_set_readout(stage, NULL);
    if (button == GDK_BUTTON_PRIMARY)
        press_primary(pane, place, gdk_event_get_modifier_state(event), gdk_event_get_time(event));
    else
        gesso_stage_steer_press(pane, button, place, gdk_event_get_modifier_state(event));
}

static void on_release(GessoStagePane *pane, guint button, graphene_point_t place, GdkModifierType held)
{
    GessoLevelStage *stage = pane->stage;
    const bool steered = stage->steering.kind != GESSO_STEER_NONE && stage->steering.button == button;
    if (steered && gesso_stage_steer_release(stage) && button == GDK_BUTTON_SECONDARY)
        click_secondary(pane, place);
    if (button == GDK_BUTTON_PRIMARY && stage->press.pane)
        release_primary(stage, place, held);
}

static void on_move(GessoStagePane *pane, graphene_point_t place, GdkModifierType held)
{
    GessoLevelStage *stage = pane->stage;
    GessoStagePress *press = &stage->press;
    /* A release goes astray if a dialogue opens during a drag. */
    for (guint button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_SECONDARY; button++)
        if (!(held & GDK_BUTTON1_MASK << (button - 1)))
            on_release(pane, button, place, held);
    const bool begins =
        press->pane && !press->has_moved && graphene_point_distance(&place, &press->place, NULL, NULL) >= CLICK_SLACK;
    press->has_moved |= begins;
    if (stage->steering.kind != GESSO_STEER_NONE) {
        gesso_stage_steer_move(stage, place);
        return;
    }
    if (begins && !press->is_spent)
        begin_drag(stage);
    const GessoStagePointer pointer = gesso_stage_pane_point(pane, place, held);
    if (stage->drag) {
        stage->drag->move(stage, &pointer);
        /* Motion comes at the start of a frame, which would else be painted before the signals and again after them. */
        gesso_level_session_flush(stage->session);
        gesso_stage_repaint(stage);
        return;
    }
    gesso_stage_set_readout(stage, NULL);
    if (!press->pane)
        aim_at(pane, &pointer);
    if (stage->mode && stage->mode->move && !(press->pane && stage->aim.kind != GESSO_AIM_NONE))
        stage->mode->move(&pointer, press->pane && !press->is_spent, stage->mode_data);
}

static bool find_place(GessoStagePane *pane, GdkEvent *event, graphene_point_t *place)
{
    GtkNative *native = gtk_widget_get_native(GTK_WIDGET(pane));
    double at[2];
    double border[2];
    if (gdk_event_get_surface(event) != gtk_native_get_surface(native) || !gdk_event_get_position(event, at, at + 1))
        return false;
    gtk_native_get_surface_transform(native, border, border + 1);
    return gtk_widget_compute_point(GTK_WIDGET(native), GTK_WIDGET(pane),
                                    &GRAPHENE_POINT_INIT((float)(at[0] - border[0]), (float)(at[1] - border[1])),
                                    place);
}

/* GTK's gestures give up when a second button goes down, and a player throws while looking round. */
static gboolean on_event(GtkEventControllerLegacy *controller, GdkEvent *event, GessoStagePane *pane)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    graphene_point_t place;
    if (!pane->stage || (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE && type != GDK_MOTION_NOTIFY) ||
        !find_place(pane, event, &place))
        return GDK_EVENT_PROPAGATE;
    note_place(pane, place);
    if (type == GDK_BUTTON_PRESS)
        on_press(pane, event, place);
    else if (type == GDK_BUTTON_RELEASE)
        on_release(pane, gdk_button_event_get_button(event), place, gdk_event_get_modifier_state(event));
    else
        on_move(pane, place, gdk_event_get_modifier_state(event));
    return type != GDK_MOTION_NOTIFY;
}

static void on_leave(GessoStagePane *pane)
{
    GessoLevelStage *stage = pane->stage;
    if (!stage || stage->press.pane || stage->pointed_pane != pane)
        return;
    stage->pointed_pane = NULL;
    stage->aim = (GessoStageAim){0};
    stage->placing.has_pointed = false;
    gesso_stage_set_readout(stage, NULL);
    gesso_stage_repaint(stage);
}

static graphene_point_t get_middle(GessoStagePane *pane)
{
    const graphene_size_t size = gesso_stage_pane_get_next_lens(pane).size;
    return GRAPHENE_POINT_INIT(size.width / 2, size.height / 2);
}

bool gesso_level_stage_find_pointer(GessoLevelStage *stage, GessoLens *lens, graphene_point_t *place)
{
    const bool is_there = stage->pointed_pane && stage->steering.kind == GESSO_STEER_NONE;
    GessoStagePane *pane = is_there ? stage->pointed_pane : gesso_stage_get_pane(stage);
    *lens = gesso_stage_pane_get_lens(pane);
    *place = is_there ? stage->pointed : get_middle(pane);
    return is_there;
}

static void zoom(GessoStagePane *pane, float notches)
{
    GessoLevelStage *stage = pane->stage;
    if (stage && !stage->drag)
        gesso_stage_steer_zoom(pane, stage->pointed_pane == pane ? stage->pointed : get_middle(pane), notches);
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double across, double down, GessoStagePane *pane)
{
    const bool is_smooth = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    zoom(pane, (float)(is_smooth ? -down / SCROLL_NOTCH : -down));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(GessoStagePane *pane)
{
    pane->stage->steering.pinched = 1;
}

static void on_pinch(GessoStagePane *pane, double scale)
{
    if (scale <= 0)
        return;
    zoom(pane, PINCH_NOTCHES * log2f((float)scale / pane->stage->steering.pinched));
    pane->stage->steering.pinched = (float)scale;
}

/* The keys */

static const struct {
    guint key;
    vec3s way;
} arrows[] = {
    {GDK_KEY_Left, {{-1, 0, 0}}}, {GDK_KEY_Right, {{1, 0, 0}}},      {GDK_KEY_Down, {{0, -1, 0}}},
    {GDK_KEY_Up, {{0, 1, 0}}},    {GDK_KEY_Page_Down, {{0, 0, -1}}}, {GDK_KEY_Page_Up, {{0, 0, 1}}},
};

static const struct {
    guint key;
    const char *action, *target;
} own_keys[] = {
    {GDK_KEY_Home, "frame-all", NULL},   {GDK_KEY_KP_5, "view-side", "perspective"},
    {GDK_KEY_KP_7, "view-side", "top"},  {GDK_KEY_KP_1, "view-side", "front"},
    {GDK_KEY_KP_3, "view-side", "side"},
};

static bool escape(GessoLevelStage *stage)
{
    GessoKnob knob;
    if (stage->mode && !stage->mode->stays)
        gesso_level_stage_set_mode(stage, NULL, NULL);
    else if (stage->mode || gesso_level_session_is_playing(stage->session))
        return false;
    else if (gesso_stage_find_chosen(stage, &knob))
        gesso_stage_choose(stage, NULL);
    else
        return gesso_stage_step_out(stage);
    return true;
}

static bool take_arrow(GessoStagePane *pane, guint key, GdkModifierType held)
{
    GessoLevelStage *stage = pane->stage;
    for (size_t i = 0; i < G_N_ELEMENTS(arrows); i++) {
        if (arrows[i].key != key)
            continue;
        if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
            !gesso_stage_nudge(pane, arrows[i].way, held, stage->nudging_key == key))
            gesso_stage_steer_by_arrow(pane, arrows[i].way, held & GDK_CONTROL_MASK);
        else
            stage->nudging_key = key;
        return true;
    }
    return false;
}

static bool take_plain_key(GessoStagePane *pane, guint key, GdkModifierType held)
{
    GessoLevelStage *stage = pane->stage;
    for (size_t i = 0; i < G_N_ELEMENTS(own_keys); i++) {
        if (own_keys[i].key == key) {
            g_action_group_activate_action(G_ACTION_GROUP(stage->actions), own_keys[i].action,
                                           own_keys[i].target ? g_variant_new_string(own_keys[i].target) : NULL);
            return true;
        }
    }
    if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        zoom(pane, 1);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        zoom(pane, -1);
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && held & GDK_SHIFT_MASK))
        ask_for_menu(pane, get_middle(pane));
    else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
        return gesso_stage_remove_point(stage);
    else if (key == GDK_KEY_Insert)
        return gesso_stage_add_point(stage);
    else
        return key == GDK_KEY_Escape && escape(stage);
    return true;
}

static gboolean on_key_pressed(GtkEventControllerKey *controller, guint key, guint code, GdkModifierType held,
                               GessoStagePane *pane)
{
    GessoLevelStage *stage = pane->stage;
    stage->keyboard_layout = gtk_event_controller_key_get_group(controller);
    if (stage->drag) {
        if (key == GDK_KEY_Escape)
            gesso_stage_let_go(stage, false);
        else if (stage->drag == &modes_drag && stage->mode->key)
            stage->mode->key(key, held, stage->mode_data);
        return GDK_EVENT_STOP;
    }
    gesso_level_session_flush(stage->session);
    if (gesso_stage_steer_hold(stage, code, true))
        return GDK_EVENT_STOP;
    if (stage->mode && stage->mode->key && (key != GDK_KEY_Escape || stage->mode->stays) &&
        stage->mode->key(key, held, stage->mode_data))
        return GDK_EVENT_STOP;
    return take_arrow(pane, key, held) ||
           (!(held & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) && take_plain_key(pane, key, held));
}

static void on_key_released(GessoStagePane *pane, guint key, guint code, GdkModifierType held)
{
    GessoLevelStage *stage = pane->stage;
    stage->nudging_key = 0;
    gesso_stage_steer_hold(stage, code, false);
    if (stage->mode && stage->mode->key_up)
        stage->mode->key_up(key, held, stage->mode_data);
}

static void on_focus_entered(GessoStagePane *pane)
{
    GessoLevelStage *stage = pane->stage;
    if (!stage || stage->is_taken || !stage->switches[GESSO_SWITCH_FOUR_VIEWS] || stage->active == pane->side)
        return;
    stage->active = pane->side;
    gesso_stage_show_states(stage);
    gesso_stage_repaint(stage);
}

static void on_focus_left(GessoStagePane *pane)
{
    if (!pane->stage)
        return;
    gesso_stage_let_go(pane->stage, true);
    gesso_stage_steer_stop(pane->stage);
    pane->stage->nudging_key = 0;
}

/* A command in the middle of a drag must not become part of its undo step. */
static void hand_in(GtkWidget *widget)
{
    GessoLevelStage *stage = GESSO_STAGE_PANE(widget)->stage;
    if (stage && stage->drag)
        gesso_stage_let_go(stage, true);
}

static gpointer add_controller(GessoStagePane *pane, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(pane), controller);
    return controller;
}

void gesso_stage_pane_add_input(GessoStagePane *pane)
{
    g_signal_connect(add_controller(pane, gtk_event_controller_legacy_new()), "event", G_CALLBACK(on_event), pane);
    g_signal_connect_swapped(add_controller(pane, gtk_event_controller_motion_new()), "leave", G_CALLBACK(on_leave),
                             pane);
    g_signal_connect(add_controller(pane, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)),
                     "scroll", G_CALLBACK(on_scroll), pane);

    GtkGesture *pinch = add_controller(pane, gtk_gesture_zoom_new());
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), pane);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), pane);

    GtkEventController *keys = add_controller(pane, gtk_event_controller_key_new());
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), pane);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), pane);

    GtkEventController *focus = add_controller(pane, gtk_event_controller_focus_new());
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(on_focus_entered), pane);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), pane);
    g_signal_connect(pane, "unmap", G_CALLBACK(on_focus_left), NULL);
    gesso_set_hand_in(GTK_WIDGET(pane), hand_in);
}
