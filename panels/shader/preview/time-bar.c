#include "panels/shader/preview/time-bar.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"

#include <math.h>

struct _GessoTimeBar {
    GtkBox parent;
    GActionMap *actions;
    GtkWidget *play, *field;
    double time;
    double end; /* Of the slider. */
    bool playing, in_use;
    guint tick;
    gint64 last_frame; /* 0 before the first tick. */
};

G_DEFINE_FINAL_TYPE(GessoTimeBar, gesso_time_bar, GTK_TYPE_BOX)

static guint changed_signal;

static const GessoProperty time_property = {
    .name = "time", .limits = {0, 1e6}, .slider = {0, 20}, .widget = GESSO_WIDGET_SLIDER, .unit = "s"};

/* Doubles `end` until the time is on the slider. */
static void fit_slider(GessoTimeBar *bar, double end)
{
    while (end < bar->time)
        end = MIN(2 * end, time_property.limits.max);
    if (end != bar->end)
        gesso_number_field_set_slider(GESSO_NUMBER_FIELD(bar->field), (GessoRange){0, end});
    bar->end = end;
}

static void set_time(GessoTimeBar *bar, double time)
{
    bar->time = CLAMP(time, time_property.limits.min, time_property.limits.max);
    fit_slider(bar, bar->end);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(bar->field), round(bar->time * 100) / 100);
    g_signal_emit(bar, changed_signal, 0);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GessoTimeBar *bar = GESSO_TIME_BAR(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (bar->last_frame != 0)
        set_time(bar, bar->time + (double)(now - bar->last_frame) / G_USEC_PER_SEC);
    bar->last_frame = now;
    return G_SOURCE_CONTINUE;
}

static void update(GessoTimeBar *bar)
{
    GtkWidget *widget = GTK_WIDGET(bar);
    const bool running = gesso_time_bar_is_running(bar);
    const bool ticks = running && gtk_widget_get_mapped(widget);
    if (ticks && !bar->tick) {
        bar->last_frame = 0;
        bar->tick = gtk_widget_add_tick_callback(widget, on_tick, NULL, NULL);
    } else if (!ticks && bar->tick) {
        gtk_widget_remove_tick_callback(widget, bar->tick);
        bar->tick = 0;
    }
    gtk_button_set_icon_name(GTK_BUTTON(bar->play),
                             running ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
}

static void set_playing(GessoTimeBar *bar, bool playing)
{
    bar->playing = playing;
    gesso_action_show_state(bar->actions, "play", g_variant_new_boolean(playing));
    update(bar);
}

static void on_play(GSimpleAction *action, GVariant *state, gpointer bar)
{
    set_playing(bar, g_variant_get_boolean(state));
}

static void on_rewind(GSimpleAction *action, GVariant *parameter, gpointer bar)
{
    set_time(bar, 0);
    fit_slider(bar, time_property.slider.max);
}

static void on_set_time(GSimpleAction *action, GVariant *seconds, gpointer bar)
{
    if (isfinite(g_variant_get_double(seconds)))
        set_time(bar, g_variant_get_double(seconds));
}

static void pause_clock(GessoTimeBar *bar)
{
    set_playing(bar, false);
}

static void on_scrubbed(GessoTimeBar *bar)
{
    pause_clock(bar);
    bar->time = gesso_number_field_get_value(GESSO_NUMBER_FIELD(bar->field));
    fit_slider(bar, bar->end);
    g_signal_emit(bar, changed_signal, 0);
}

void gesso_time_bar_pause_at(GessoTimeBar *bar, double time)
{
    pause_clock(bar);
    set_time(bar, time);
}

double gesso_time_bar_get_time(GessoTimeBar *bar)
{
    return bar->time;
}

bool gesso_time_bar_is_running(GessoTimeBar *bar)
{
    return bar->playing && bar->in_use;
}

static void show_use(GessoTimeBar *bar)
{
    gtk_widget_set_sensitive(bar->field, bar->in_use);
    gesso_action_enable(bar->actions, "play", bar->in_use);
    gesso_action_enable(bar->actions, "rewind", bar->in_use);
    gtk_widget_set_tooltip_text(
        GTK_WIDGET(bar), bar->in_use ? NULL : "The clock runs when a shader reads a float with the semantic Time");
    update(bar);
}

void gesso_time_bar_set_in_use(GessoTimeBar *bar, bool in_use)
{
    if (bar->in_use == in_use)
        return;
    bar->in_use = in_use;
    show_use(bar);
}

static void gesso_time_bar_class_init(GessoTimeBarClass *type)
{
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_TIME_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_time_bar_init(GessoTimeBar *bar)
{
    GtkBox *box = GTK_BOX(bar);
    bar->playing = true;
    bar->end = time_property.slider.max;
    bar->play = gesso_icon_button_new("media-playback-start-symbolic", "Play or Pause", "page.play");
    bar->field = gesso_number_field_new(&time_property, "Time");
    gtk_widget_set_hexpand(bar->field, TRUE);
    gtk_widget_set_valign(bar->field, GTK_ALIGN_CENTER);
    gtk_box_set_spacing(box, 2);
    gtk_box_append(box, gesso_icon_button_new("media-skip-backward-symbolic", "Rewind", "page.rewind"));
    gtk_box_append(box, bar->play);
    gtk_box_append(box, bar->field);
    g_signal_connect_swapped(bar->field, "drag-begun", G_CALLBACK(pause_clock), bar);
    g_signal_connect_swapped(bar->field, "edited", G_CALLBACK(on_scrubbed), bar);
    g_signal_connect_after(bar, "map", G_CALLBACK(update), NULL);
    g_signal_connect_after(bar, "unmap", G_CALLBACK(update), NULL);
}

GtkWidget *gesso_time_bar_new(GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "play", .state = "true", .change_state = on_play},
        {.name = "rewind", .activate = on_rewind},
        {.name = "set-time", .parameter_type = "d", .activate = on_set_time},
    };
    GessoTimeBar *bar = g_object_new(GESSO_TYPE_TIME_BAR, NULL);
    bar->actions = actions;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), bar);
    show_use(bar);
    return GTK_WIDGET(bar);
}
