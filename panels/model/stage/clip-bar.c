#include "panels/model/stage/clip-bar.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/timeline/timeline.h"

#include <math.h>

struct _GessoClipBar {
    AdwBin parent;
    GessoClipPlayback *playback;
    GActionMap *actions;
    GessoTimeline *timeline;
    GtkDropDown *chooser;
    GessoNumberField *fade;
    GArray *listed; /* The clips in the chooser, after the rest pose. */
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(GessoClipBar, gesso_clip_bar, ADW_TYPE_BIN)

static const GessoProperty fade_property = {
    .name = "cross-fade", .limits = {0, 60}, .slider = {0, 2}, .step = 0.05, .unit = "s"};

static void list_clips(GessoClipBar *bar)
{
    GArray *clips = bar->playback->clips;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "Rest Pose");
    for (guint i = 0; clips && i < clips->len; i++)
        g_strv_builder_add(builder, gesso_repertoire_get(clips, i)->clip.name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)names);
    gtk_drop_down_set_model(bar->chooser, G_LIST_MODEL(list));
    g_clear_pointer(&bar->listed, g_array_unref);
    bar->listed = clips ? g_array_ref(clips) : NULL;
}

void gesso_clip_bar_show_time(GessoClipBar *bar)
{
    gesso_timeline_set_time(bar->timeline, bar->playback->now.time);
}

void gesso_clip_bar_show(GessoClipBar *bar)
{
    const GessoClipPlayback *playback = bar->playback;
    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    const bool has_clips = gesso_clip_playback_count_clips(playback) > 0;
    bar->is_showing = true;
    if (playback->clips != bar->listed)
        list_clips(bar);
    gtk_drop_down_set_selected(bar->chooser, (guint)(playback->now.clip + 1));
    bar->is_showing = false;
    gtk_widget_set_visible(GTK_WIDGET(bar->chooser), has_clips);
    gtk_widget_set_visible(GTK_WIDGET(bar->fade), has_clips);
    gesso_number_field_set_value(bar->fade, playback->fade_seconds);
    gesso_action_enable(bar->actions, "next-clip", has_clips);
    gesso_action_enable(bar->actions, "previous-clip", has_clips);
    gesso_action_enable(bar->actions, "rest-pose", clip);
    gesso_action_show_state(bar->actions, "play-clip", g_variant_new_string(clip ? clip->clip.name : ""));
    const GessoTimelineState state = {
        .playing = playback->playing,
        .looping = playback->looping,
        .speed = playback->speed,
        .length = gesso_clip_playback_get_length(playback),
        .step = GESSO_CLIP_STEP,
        .length_is_set = playback->length > 0,
    };
    gesso_timeline_set_state(bar->timeline, &state);
    gesso_clip_bar_show_time(bar);
}

static void announce(GessoClipBar *bar)
{
    gesso_clip_bar_show(bar);
    g_signal_emit_by_name(bar, "changed");
}

static void choose(GessoClipBar *bar, int clip)
{
    gesso_clip_playback_choose(bar->playback, clip);
    announce(bar);
}

static void play(GessoClipBar *bar, int clip)
{
    gesso_clip_playback_choose(bar->playback, clip);
    gesso_clip_playback_set_playing(bar->playback, bar->playback->playing || clip >= 0);
    announce(bar);
}

static void on_timeline_changed(GessoClipBar *bar, const GessoTimelineState *wanted)
{
    bar->playback->looping = wanted->looping;
    bar->playback->speed = wanted->speed;
    bar->playback->length = wanted->length;
    gesso_clip_playback_set_playing(bar->playback, wanted->playing);
    announce(bar);
}

static void on_sought(GessoClipBar *bar, double time)
{
    gesso_clip_playback_seek(bar->playback, time);
    announce(bar);
}

static void on_stepped(GessoClipBar *bar, int steps)
{
    gesso_clip_playback_step(bar->playback, steps);
    announce(bar);
}

static void on_selected(GessoClipBar *bar)
{
    if (bar->is_showing)
        return;
    play(bar, (int)gtk_drop_down_get_selected(bar->chooser) - 1);
    gtk_widget_grab_focus(
        gtk_widget_get_parent(GTK_WIDGET(bar))); /* So that Space pauses, and does not open the list. */
}

static void set_fade(GessoClipBar *bar, double seconds)
{
    if (isfinite(seconds))
        bar->playback->fade_seconds = CLAMP(seconds, 0, fade_property.limits.max);
    bar->playback->fade_left = 0;
    announce(bar);
}

static void on_fade_edited(GessoClipBar *bar)
{
    set_fade(bar, gesso_number_field_get_value(bar->fade));
}

static void on_set_fade(GSimpleAction *action, GVariant *seconds, gpointer bar)
{
    set_fade(bar, g_variant_get_double(seconds));
}

static void on_step_clip(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoClipBar *bar = data;
    const int count = gesso_clip_playback_count_clips(bar->playback);
    const int now = bar->playback->now.clip;
    const bool goes_on = g_str_equal(g_action_get_name(G_ACTION(action)), "next-clip");
    play(bar, goes_on ? (now + 1) % count : (MAX(now, 0) + count - 1) % count);
}

static void on_rest_pose(GSimpleAction *action, GVariant *parameter, gpointer bar)
{
    choose(bar, -1);
}

static void choose_by_name(GessoClipBar *bar, const char *name)
{
    const int clip = bar->playback->clips ? gesso_repertoire_find(bar->playback->clips, name) : -1;
    if (clip >= 0 || !*name)
        choose(bar, clip);
}

static void on_play_clip(GSimpleAction *action, GVariant *name, gpointer bar)
{
    choose_by_name(bar, g_variant_get_string(name, NULL));
}

void gesso_clip_bar_save(GessoClipBar *bar, GVariantDict *view)
{
    const GessoClipPlayback *playback = bar->playback;
    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    if (gesso_clip_playback_count_clips(playback) > 0)
        g_variant_dict_insert(view, "clip", "s", clip ? clip->clip.name : "");
    g_variant_dict_insert(view, "loop", "b", (gboolean)playback->looping);
    g_variant_dict_insert(view, "speed", "d", playback->speed);
    g_variant_dict_insert(view, "cross-fade", "d", playback->fade_seconds);
    if (!playback->playing)
        g_variant_dict_insert(view, "paused-at", "d", playback->now.time);
}

/* Through the actions, which keep each number within its limits. */
static void restore_number(GessoClipBar *bar, GVariantDict *view, const char *key, const char *action)
{
    g_autoptr(GVariant) number = g_variant_dict_lookup_value(view, key, G_VARIANT_TYPE_DOUBLE);
    if (number)
        g_action_activate(g_action_map_lookup_action(bar->actions, action), number);
}

void gesso_clip_bar_restore(GessoClipBar *bar, GVariantDict *view)
{
    const char *name = NULL;
    gboolean loops = TRUE;
    if (g_variant_dict_lookup(view, "clip", "&s", &name))
        choose_by_name(bar, name);
    if (g_variant_dict_lookup(view, "loop", "b", &loops))
        bar->playback->looping = loops;
    bar->playback->playing = g_variant_dict_contains(view, "speed") && !g_variant_dict_contains(view, "paused-at");
    announce(bar);
    restore_number(bar, view, "speed", "set-speed");
    restore_number(bar, view, "cross-fade", "set-cross-fade");
    restore_number(bar, view, "paused-at", "set-time");
}

static void on_setup_name(GtkListItemFactory *factory, GtkListItem *item, gpointer least_width)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "max-width-chars", 28, "width-chars", GPOINTER_TO_INT(least_width), NULL);
    GtkExpression *entry = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");
    gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, entry, "string"), label, "label", item);
    gtk_list_item_set_child(item, label);
}

static void add_controls(GessoClipBar *bar)
{
    g_autoptr(GtkListItemFactory) names = gtk_signal_list_item_factory_new();
    g_autoptr(GtkListItemFactory) rows = gtk_signal_list_item_factory_new();
    g_signal_connect(names, "setup", G_CALLBACK(on_setup_name), GINT_TO_POINTER(-1));
    g_signal_connect(rows, "setup", G_CALLBACK(on_setup_name), GINT_TO_POINTER(24));
    bar->chooser = g_object_new(GTK_TYPE_DROP_DOWN, "factory", names, "list-factory", rows, "tooltip-text",
                                "Clip (C for the next)", "focus-on-click", FALSE, NULL);
    gesso_set_accessible_name(GTK_WIDGET(bar->chooser), "Clip");
    bar->fade = GESSO_NUMBER_FIELD(gesso_number_field_new(&fade_property, "Cross-fade"));
    gesso_number_field_set_caption(bar->fade, "Fade");
    g_object_set(bar->fade, "valign", GTK_ALIGN_CENTER, "tooltip-text", "How long one clip fades into the next", NULL);
    gesso_timeline_add_control(bar->timeline, GTK_WIDGET(bar->chooser));
    gesso_timeline_add_control(bar->timeline, GTK_WIDGET(bar->fade));
    g_signal_connect_object(bar->chooser, "notify::selected", G_CALLBACK(on_selected), bar, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(bar->fade, "edited", G_CALLBACK(on_fade_edited), bar);
}

static void dispose(GObject *object)
{
    GessoClipBar *bar = GESSO_CLIP_BAR(object);
    bar->is_showing = true;
    g_clear_pointer(&bar->listed, g_array_unref);
    G_OBJECT_CLASS(gesso_clip_bar_parent_class)->dispose(object);
}

static void gesso_clip_bar_class_init(GessoClipBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_clip_bar_init(GessoClipBar *bar)
{
}

GtkWidget *gesso_clip_bar_new(GessoClipPlayback *playback, GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {.name = "next-clip", .activate = on_step_clip},
        {.name = "previous-clip", .activate = on_step_clip},
        {.name = "rest-pose", .activate = on_rest_pose},
        {.name = "play-clip", .parameter_type = "s", .state = "''", .change_state = on_play_clip},
        {.name = "set-cross-fade", .parameter_type = "d", .activate = on_set_fade},
    };
    GessoClipBar *bar = g_object_new(GESSO_TYPE_CLIP_BAR, NULL);
    bar->playback = playback;
    bar->actions = actions;
    bar->timeline = GESSO_TIMELINE(gesso_timeline_new(actions));
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), bar);
    add_controls(bar);
    adw_bin_set_child(ADW_BIN(bar), GTK_WIDGET(bar->timeline));
    g_signal_connect_swapped(bar->timeline, "changed", G_CALLBACK(on_timeline_changed), bar);
    g_signal_connect_swapped(bar->timeline, "sought", G_CALLBACK(on_sought), bar);
    g_signal_connect_swapped(bar->timeline, "stepped", G_CALLBACK(on_stepped), bar);
    gesso_clip_bar_show(bar);
    return GTK_WIDGET(bar);
}
