#include "panels/widgets/timeline/timeline.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"

#include <math.h>

#define LONGEST 3600.0
#define SHORTEST 0.01
#define READABLE_SECONDS 0.08 /* While it plays, the time's figures change no oftener than this. */

struct _GessoTimeline {
    GtkBox parent;
    GActionMap *actions;
    GessoTimelineState state;
    GessoRuler *ruler;
    GtkWidget *play;
    GessoNumberField *time_field, *length_field, *speed_field;
    double time;
    GtkEventController *space_key; /* On the window, while it is mapped. */
};

G_DEFINE_FINAL_TYPE(GessoTimeline, gesso_timeline, GTK_TYPE_BOX)

static guint changed_signal;
static guint sought_signal;
static guint stepped_signal;

static const GessoProperty time_property = {.name = "time", .limits = {0, LONGEST}, .unit = "s"};
static const GessoProperty length_property = {.name = "length", .limits = {0, LONGEST}, .step = 0.1, .unit = "s"};
static const GessoProperty speed_property = {
    .name = "speed", .limits = {0.01, 16}, .slider = {0.05, 2}, .step = 0.05, .unit = "×"};

GessoRuler *gesso_timeline_get_ruler(GessoTimeline *timeline)
{
    return timeline->ruler;
}

void gesso_timeline_add_control(GessoTimeline *timeline, GtkWidget *control)
{
    GtkWidget *time = GTK_WIDGET(timeline->time_field);
    gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(time)), control, gtk_widget_get_prev_sibling(time));
}

void gesso_timeline_set_time(GessoTimeline *timeline, double time)
{
    const GessoTimelineState *state = &timeline->state;
    const double change = fabs(time - gesso_number_field_get_value(timeline->time_field));
    timeline->time = time;
    gesso_ruler_set_time(timeline->ruler, time);
    if (!state->playing)
        gesso_number_field_set_value(timeline->time_field, round(time * 1e4) / 1e4);
    else if (change >= READABLE_SECONDS * state->speed)
        gesso_number_field_set_value(timeline->time_field, round(time * 100) / 100);
}

void gesso_timeline_set_state(GessoTimeline *timeline, const GessoTimelineState *state)
{
    const char *icon = state->playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
    timeline->state = *state;
    if (!g_str_equal(icon, gtk_button_get_icon_name(GTK_BUTTON(timeline->play))))
        gtk_button_set_icon_name(GTK_BUTTON(timeline->play), icon);
    gesso_action_show_state(timeline->actions, "play", g_variant_new_boolean(state->playing));
    gesso_action_show_state(timeline->actions, "loop", g_variant_new_boolean(state->looping));
    gesso_ruler_set_length(timeline->ruler, fmax(state->length, SHORTEST), state->step);
    gesso_number_field_set_value(timeline->length_field, round(state->length * 100) / 100);
    gesso_number_field_set_value(timeline->speed_field, state->speed);
    gesso_set_css_class(GTK_WIDGET(timeline->length_field), "automatic", !state->length_is_set);
    gesso_timeline_set_time(timeline, timeline->time);
}

/* What the user asks for */

static GessoTimelineState get_wish(GessoTimeline *timeline)
{
    GessoTimelineState wish = timeline->state;
    if (!wish.length_is_set)
        wish.length = 0;
    return wish;
}

static void ask_to_play(GessoTimeline *timeline, bool playing)
{
    GessoTimelineState wish = get_wish(timeline);
    wish.playing = playing;
    if (playing != timeline->state.playing)
        g_signal_emit(timeline, changed_signal, 0, &wish);
}

static void ask_for_speed(GessoTimeline *timeline, double speed)
{
    GessoTimelineState wish = get_wish(timeline);
    wish.speed = CLAMP(speed, speed_property.limits.min, speed_property.limits.max);
    g_signal_emit(timeline, changed_signal, 0, &wish);
}

static void ask_for_length(GessoTimeline *timeline, double length)
{
    GessoTimelineState wish = get_wish(timeline);
    wish.length_is_set = length > 0;
    wish.length = length > 0 ? CLAMP(length, SHORTEST, LONGEST) : 0;
    g_signal_emit(timeline, changed_signal, 0, &wish);
}

static void seek(GessoTimeline *timeline, double time)
{
    g_signal_emit(timeline, sought_signal, 0, CLAMP(time, 0, LONGEST));
}

static void scrub(GessoTimeline *timeline, double time)
{
    ask_to_play(timeline, false);
    seek(timeline, time);
}

static void step(GessoTimeline *timeline, int steps)
{
    g_signal_emit(timeline, stepped_signal, 0, steps);
}

static void pause_playing(GessoTimeline *timeline)
{
    ask_to_play(timeline, false);
}

static void on_field_edited(GessoTimeline *timeline, GessoNumberField *field)
{
    const double value = gesso_number_field_get_value(field);
    if (field == timeline->time_field)
        scrub(timeline, value);
    else if (field == timeline->length_field)
        ask_for_length(timeline, value);
    else
        ask_for_speed(timeline, value);
}

static void on_play(GSimpleAction *action, GVariant *state, gpointer timeline)
{
    ask_to_play(timeline, g_variant_get_boolean(state));
}

static void on_loop(GSimpleAction *action, GVariant *state, gpointer timeline)
{
    GessoTimelineState wish = get_wish(timeline);
    wish.looping = g_variant_get_boolean(state);
    g_signal_emit(timeline, changed_signal, 0, &wish);
}

static void on_rewind(GSimpleAction *action, GVariant *parameter, gpointer timeline)
{
    seek(timeline, 0);
}

static void on_step_back(GSimpleAction *action, GVariant *parameter, gpointer timeline)
{
    step(timeline, -1);
}

static void on_step_on(GSimpleAction *action, GVariant *parameter, gpointer timeline)
{
    step(timeline, 1);
}

static void on_set_time(GSimpleAction *action, GVariant *seconds, gpointer timeline)
{
    if (isfinite(g_variant_get_double(seconds)))
        seek(timeline, g_variant_get_double(seconds));
}

static void on_set_speed(GSimpleAction *action, GVariant *speed, gpointer timeline)
{
    if (isfinite(g_variant_get_double(speed)))
        ask_for_speed(timeline, g_variant_get_double(speed));
}

static void on_set_length(GSimpleAction *action, GVariant *seconds, gpointer timeline)
{
    ask_for_length(timeline, g_variant_get_double(seconds));
}

/* Space. The window would press a focused button with it after this, so such a widget keeps it. With two pages side by
 * side, the window's own action knows which is meant. */

static gboolean on_window_key(GessoTimeline *timeline, guint key, guint code, GdkModifierType held)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(timeline));
    GtkWidget *focus = gtk_root_get_focus(root);
    const bool is_wanted = focus && gtk_widget_class_get_activate_signal(GTK_WIDGET_GET_CLASS(focus)) != 0;
    if (key != GDK_KEY_space || held & gtk_accelerator_get_default_mod_mask() || is_wanted)
        return GDK_EVENT_PROPAGATE;
    if (!gtk_widget_activate_action(GTK_WIDGET(root), "win.play", NULL))
        ask_to_play(timeline, !timeline->state.playing);
    return GDK_EVENT_STOP;
}

static void map(GtkWidget *widget)
{
    GessoTimeline *timeline = GESSO_TIMELINE(widget);
    GTK_WIDGET_CLASS(gesso_timeline_parent_class)->map(widget);
    timeline->space_key = gtk_event_controller_key_new();
    g_signal_connect_swapped(timeline->space_key, "key-pressed", G_CALLBACK(on_window_key), timeline);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(widget)), timeline->space_key);
}

static void unmap(GtkWidget *widget)
{
    GtkEventController *space_key = g_steal_pointer(&GESSO_TIMELINE(widget)->space_key);
    gtk_widget_remove_controller(gtk_event_controller_get_widget(space_key), space_key);
    GTK_WIDGET_CLASS(gesso_timeline_parent_class)->unmap(widget);
}

/* The widget */

static GessoNumberField *add_field(GessoTimeline *timeline, GtkBox *bar, const GessoProperty *property,
                                   const char *name, const char *tip)
{
    GtkWidget *field = gesso_number_field_new(property, name);
    gtk_widget_set_valign(field, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(field, tip);
    g_signal_connect_swapped(field, "edited", G_CALLBACK(on_field_edited), timeline);
    gtk_box_append(bar, field);
    return GESSO_NUMBER_FIELD(field);
}

static GtkWidget *new_bar(GessoTimeline *timeline)
{
    GtkBox *bar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-toolbar");
    timeline->play = gesso_icon_button_new("media-playback-start-symbolic", "Play or Pause", "page.play");
    gtk_box_append(bar, gesso_icon_button_new("media-skip-backward-symbolic", "Rewind", "page.rewind"));
    gtk_box_append(bar, gesso_icon_button_new("gesso-step-back-symbolic", "Step Back", "page.step-back"));
    gtk_box_append(bar, timeline->play);
    gtk_box_append(bar, gesso_icon_button_new("gesso-step-on-symbolic", "Step On", "page.step-on"));
    gtk_box_append(bar, gesso_icon_toggle_new("gesso-loop-symbolic", "Loop", "page.loop"));
    timeline->speed_field = add_field(timeline, bar, &speed_property, "Playback speed", "Playback speed");
    timeline->time_field = add_field(timeline, bar, &time_property, "Time", "Time");
    g_object_set(timeline->time_field, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    gtk_box_append(bar, gtk_label_new("of"));
    timeline->length_field = add_field(timeline, bar, &length_property, "Timeline length",
                                       "Length of the timeline. Type 0 to have it fit by itself");
    return GTK_WIDGET(bar);
}

static void gesso_timeline_class_init(GessoTimelineClass *class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    GTK_WIDGET_CLASS(class)->map = map;
    GTK_WIDGET_CLASS(class)->unmap = unmap;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "timeline");
    changed_signal =
        g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    sought_signal = g_signal_new("sought", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
    stepped_signal = g_signal_new("stepped", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void gesso_timeline_init(GessoTimeline *timeline)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(timeline), GTK_ORIENTATION_VERTICAL);
    gtk_widget_set_hexpand(GTK_WIDGET(timeline), FALSE);
    timeline->ruler = GESSO_RULER(gesso_ruler_new());
    gtk_box_append(GTK_BOX(timeline), GTK_WIDGET(timeline->ruler));
    gtk_box_append(GTK_BOX(timeline), new_bar(timeline));
    g_signal_connect_swapped(timeline->ruler, "sought", G_CALLBACK(scrub), timeline);
    g_signal_connect_swapped(timeline->ruler, "stepped", G_CALLBACK(step), timeline);
    g_signal_connect_swapped(timeline->time_field, "drag-begun", G_CALLBACK(pause_playing), timeline);
}

GtkWidget *gesso_timeline_new(GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "play", .state = "false", .change_state = on_play},
        {.name = "loop", .state = "false", .change_state = on_loop},
        {.name = "rewind", .activate = on_rewind},
        {.name = "step-back", .activate = on_step_back},
        {.name = "step-on", .activate = on_step_on},
        {.name = "set-time", .parameter_type = "d", .activate = on_set_time},
        {.name = "set-speed", .parameter_type = "d", .activate = on_set_speed},
        {.name = "set-length", .parameter_type = "d", .activate = on_set_length},
    };
    GessoTimeline *timeline = g_object_new(GESSO_TYPE_TIMELINE, NULL);
    timeline->actions = actions;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), timeline);
    gesso_timeline_set_state(timeline, &(GessoTimelineState){.speed = 1, .length = 1, .step = 1.0 / 60});
    return GTK_WIDGET(timeline);
}
