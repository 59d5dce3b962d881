#include "panels/charter/play/playing.h"

#include "panels/charter/navigation/bakery.h"
#include "panels/charter/play/event-log.h"
#include "panels/charter/play/player.h"
#include "panels/charter/play/script-panel.h"
#include "panels/charter/play/scripts.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "runtime/play/look-edits.h"
#include "runtime/play/moment.h"

#define TICK_MS 10
#define PICTURE_PATIENCE (G_USEC_PER_SEC / 4)
#define LOG_INTERVAL (G_USEC_PER_SEC / 10) /* A flood is fed less often, as each new row takes a while to make. */

#define GESSO_TYPE_PLAYING (gesso_playing_get_type())
G_DECLARE_FINAL_TYPE(GessoPlaying, gesso_playing, GESSO, PLAYING, GObject)

typedef enum { FROM_START, FROM_CAMERA, WITH_NO_PLAYER } Beginning;

struct _GessoPlaying {
    GObject parent;
    GessoLevelSession *session;
    GessoLevelStage *stage;
    GActionMap *actions;
    GessoEventLog *log;
    GtkWidget *play_button, *stop_button;
    GessoLevelPlayer player;
    GtkEventController *window_keys; /* While the stage is in sight. */
    bool has_raised_log;
    bool is_edited; /* The level that has the edit is yet to come. */

    /* While it plays. There is no runner until the level's models have loaded. */
    Beginning beginning;
    GessoGeometry *geometry;
    GessoRunner *runner;
    GessoPlayFrame *frame;
    GessoLevelMoment *moment;
    bool is_frame_shown;
    gint64 offered; /* When the stage got the picture that it is drawing, or 0. */
    gint64 log_due;
    guint tick_source;
};

G_DEFINE_FINAL_TYPE(GessoPlaying, gesso_playing, G_TYPE_OBJECT)

static bool is_paused(GessoPlaying *self)
{
    return gesso_action_is_on(self->actions, "pause-level");
}

static void show_status(GessoPlaying *self)
{
    const bool is_playing = gesso_level_session_is_playing(self->session);
    if (!self->frame) {
        gesso_event_log_set_status(self->log, is_playing ? "Getting ready…" : "Stopped");
        return;
    }
    const guint count = self->frame->actors->len;
    const char *state = !is_playing ? "Stopped at" : is_paused(self) ? "Paused at" : "Playing";
    g_autofree char *status = g_strdup_printf("%s %.*f s · %u %s", state, is_playing && !is_paused(self) ? 0 : 2,
                                              self->frame->time, count, count == 1 ? "actor" : "actors");
    gesso_event_log_set_status(self->log, status);
}

static void show_hint(GessoPlaying *self)
{
    if (self->player.is_looking && !is_paused(self)) {
        gesso_level_player_tell_keys(&self->player);
    } else if (self->player.is_looking || !gesso_level_stage_get_mode(self->stage)) {
        const char *other_view = self->player.is_looking ? " · F4 is the editor" : " · F4 is the player";
        g_autofree char *hint = g_strconcat(is_paused(self) ? "Paused · F6 goes on · F7 steps" : "Playing · F6 pauses",
                                            self->player.runner ? other_view : "", " · Esc stops", NULL);
        gesso_level_stage_set_hint(self->stage, hint);
    }
}

static void show_states(GessoPlaying *self)
{
    const bool is_playing = gesso_level_session_is_playing(self->session);
    gesso_action_enable(self->actions, "pause-level", is_playing);
    gesso_action_enable(self->actions, "stop-level", is_playing);
    gesso_action_enable(self->actions, "player-view", self->player.runner);
    gesso_action_show_state(self->actions, "player-view", g_variant_new_boolean(self->player.is_looking));
    gtk_widget_set_visible(self->play_button, !is_playing);
    gtk_widget_set_visible(self->stop_button, is_playing);
    if (is_playing)
        show_hint(self);
    self->is_frame_shown = false;
}

static void feed_log(GessoPlaying *self)
{
    g_autoptr(GArray) notes = gesso_runner_take_notes(self->runner);
    gesso_event_log_add(self->log, notes);
    self->log_due = g_get_monotonic_time() + MIN(1 + notes->len / 10, 15) * LOG_INTERVAL;
    for (guint i = 0; i < notes->len; i++) {
        const GessoFinding *finding = &g_array_index(notes, GessoRunNote, i).finding;
        if (finding->file)
            gesso_level_scripts_note_failure(gesso_level_scripts_of(self->session), finding);
    }
    show_status(self);
}

static void offer_picture(GessoPlaying *self)
{
    GessoLevelMoment *before = self->moment;
    const bool shows_player = self->player.runner && !self->player.is_looking;
    self->moment = gesso_moment_new(self->frame, gesso_geometry_get_level(self->geometry),
                                    shows_player ? &self->player.heading : NULL);
    gesso_level_stage_set_moment(self->stage, self->moment);
    gesso_moment_free(before);
    self->player.eye = self->frame->player_eye;
    gesso_level_player_show(&self->player);
    self->is_frame_shown = true;
    self->offered = g_get_monotonic_time();
    gesso_level_session_set_busy(self->session, "play", false);
}

/* One picture at a time, so that a slow renderer is never behind the keys. */
static void catch_up(GessoPlaying *self)
{
    GessoPlayFrame *frame = gesso_runner_take_frame(self->runner);
    if (frame) {
        gesso_play_frame_free(self->frame);
        self->frame = frame;
        self->is_frame_shown = false;
    }
    const gint64 now = g_get_monotonic_time();
    if (self->frame && (!self->is_frame_shown || self->player.has_turned) && now - self->offered > PICTURE_PATIENCE)
        offer_picture(self);
    if (now >= self->log_due)
        feed_log(self);
}

static void on_picture_shown(GessoPlaying *self)
{
    self->offered = 0;
    if (self->runner)
        catch_up(self);
}

static void apply_pause(GessoPlaying *self)
{
    if (!self->runner)
        return;
    const bool stands_still = is_paused(self) || !gtk_widget_get_mapped(GTK_WIDGET(self->stage));
    gesso_runner_set_paused(self->runner, stands_still);
    gesso_level_stage_set_animated(self->stage, !stands_still);
}

static void start_runner(GessoPlaying *self)
{
    const bool has_player = self->beginning != WITH_NO_PLAYER;
    const vec3s feet =
        has_player ? gesso_level_player_place(&self->player, self->beginning == FROM_CAMERA) : (vec3s){0};
    self->geometry = gesso_geometry_ref(gesso_level_session_get_geometry(self->session));
    self->runner = gesso_runner_start(self->geometry, gesso_nav_bakery_get_meshes(gesso_nav_bakery_of(self->session)),
                                      gesso_level_scripts_new_overlay(gesso_level_scripts_of(self->session)),
                                      has_player ? &feet : NULL, is_paused(self));
    self->player.runner = has_player ? self->runner : NULL;
    if (has_player)
        gesso_level_player_take_view(&self->player, gesso_action_is_on(self->actions, "player-overlays"));
    gesso_level_stage_focus(self->stage);
    apply_pause(self);
    show_states(self);
}

static gboolean on_tick(gpointer data)
{
    GessoPlaying *self = data;
    if (!self->runner && !gesso_level_session_is_loading(self->session))
        start_runner(self);
    if (self->runner) {
        gesso_level_player_read_keys(&self->player);
        catch_up(self);
    }
    return G_SOURCE_CONTINUE;
}

static void end_run(GessoPlaying *self)
{
    g_clear_handle_id(&self->tick_source, g_source_remove);
    if (self->runner && gesso_level_session_get_page(self->session))
        feed_log(self);
    else
        show_status(self);
    self->player.runner = NULL;
    g_clear_pointer(&self->runner, gesso_runner_stop);
    gesso_level_player_leave_view(&self->player);
    gesso_level_stage_set_moment(self->stage, NULL);
    gesso_level_stage_set_animated(self->stage, false);
    if (!gesso_level_stage_get_mode(self->stage))
        gesso_level_stage_set_hint(self->stage, NULL);
    g_clear_pointer(&self->moment, gesso_moment_free);
    g_clear_pointer(&self->frame, gesso_play_frame_free);
    g_clear_pointer(&self->geometry, gesso_geometry_unref);
    gesso_action_show_state(self->actions, "pause-level", g_variant_new_boolean(FALSE));
    gesso_level_session_set_busy(self->session, "play", false);
}

static void on_playing_changed(GessoPlaying *self)
{
    if (!gesso_level_session_is_playing(self->session))
        end_run(self);
    show_states(self);
}

static void on_document_changed(GessoPlaying *self)
{
    self->is_edited = true;
}

/* Frames point to bodies and spawners, which a look's edit leaves as they are, and `geometry` keeps alive. */
static void on_level_changed(GessoPlaying *self)
{
    const bool follows = self->is_edited && self->runner;
    self->is_edited = false;
    if (!follows)
        return;
    if (gesso_levels_differ_only_in_look(gesso_geometry_get_level(self->geometry),
                                         gesso_level_session_get_level(self->session)))
        gesso_runner_follow_look(self->runner, gesso_level_session_get_geometry(self->session));
    else
        gesso_level_session_set_playing(self->session, false);
}

/* During a run, it starts again. */
static void begin(GessoPlaying *self, Beginning beginning, bool pauses)
{
    gesso_level_session_set_playing(self->session, false);
    gesso_level_session_flush(self->session);
    gesso_level_stage_set_mode(self->stage, NULL, NULL);
    gesso_level_scripts_note_failure(gesso_level_scripts_of(self->session), NULL);
    gesso_event_log_begin(self->log);
    if (!self->has_raised_log)
        gesso_raise_level_panel(self->session, "panel-events");
    self->has_raised_log = true;
    self->beginning = beginning;
    self->offered = self->log_due = 0;
    gesso_action_show_state(self->actions, "pause-level", g_variant_new_boolean(pauses));
    gesso_level_session_set_playing(self->session, true);
    gesso_level_session_set_busy(self->session, "play", true);
    self->tick_source = g_timeout_add_full(G_PRIORITY_DEFAULT, TICK_MS, on_tick, self, NULL);
    show_status(self);
    on_tick(self);
}

static void play_level(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    begin(self, FROM_START, false);
}

static void play_from_camera(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    begin(self, FROM_CAMERA, false);
}

static void watch_level(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    begin(self, WITH_NO_PLAYER, false);
}

static void stop_level(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gesso_level_session_set_playing(GESSO_PLAYING(self)->session, false);
}

static void set_paused(GSimpleAction *action, GVariant *state, gpointer self)
{
    g_simple_action_set_state(action, state);
    apply_pause(self);
    show_states(self);
}

static void step_level(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoPlaying *self = data;
    if (!gesso_level_session_is_playing(self->session))
        begin(self, WITH_NO_PLAYER, true);
    else if (!is_paused(self))
        g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "pause-level", g_variant_new_boolean(TRUE));
    else if (self->runner)
        gesso_runner_step(self->runner);
}

static void set_player_view(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoPlaying *self = data;
    if (g_variant_get_boolean(state) && self->player.runner)
        gesso_level_player_take_view(&self->player, gesso_action_is_on(self->actions, "player-overlays"));
    else
        gesso_level_player_leave_view(&self->player);
    show_states(self);
}

static void set_player_overlays(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoPlaying *self = data;
    g_simple_action_set_state(action, state);
    if (self->player.is_looking)
        gesso_level_player_take_view(&self->player, g_variant_get_boolean(state));
    show_states(self);
}

static const GActionEntry entries[] = {
    {.name = "play-level", .activate = play_level},
    {.name = "play-from-camera", .activate = play_from_camera},
    {.name = "watch-level", .activate = watch_level},
    {.name = "stop-level", .activate = stop_level},
    {.name = "step-level", .activate = step_level},
    {.name = "pause-level", .state = "false", .change_state = set_paused},
    {.name = "player-view", .state = "false", .change_state = set_player_view},
    {.name = "player-overlays", .state = "false", .change_state = set_player_overlays},
};

static void on_script_checked(GessoPlaying *self, const char *path, const char *text)
{
    if (self->runner && text)
        gesso_runner_reload_script(self->runner, path, text);
    else if (self->runner)
        gesso_runner_refuse_script(self->runner, path);
}

/* An Escape that nothing else wants stops the run, whichever panel has the focus. */
static gboolean on_window_key(GessoPlaying *self, guint key)
{
    const bool stops = key == GDK_KEY_Escape && gesso_level_session_is_playing(self->session);
    if (stops)
        gesso_level_session_set_playing(self->session, false);
    return stops;
}

static void on_stage_mapped(GessoPlaying *self)
{
    self->window_keys = gtk_event_controller_key_new();
    g_signal_connect_object(self->window_keys, "key-pressed", G_CALLBACK(on_window_key), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self->stage))), self->window_keys);
    apply_pause(self);
}

static void on_stage_unmapped(GessoPlaying *self)
{
    GtkEventController *keys = g_steal_pointer(&self->window_keys);
    if (keys)
        gtk_widget_remove_controller(gtk_event_controller_get_widget(keys), keys);
    apply_pause(self);
}

/* Before the stage forgets the key, so that the shortest tap still jumps. */
static void on_key_released(GessoPlaying *self)
{
    gesso_level_player_read_keys(&self->player);
}

static void show_choices(GtkWidget *button)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) views = g_menu_new();
    g_menu_append(menu, "Play from the Start", "win.play-level");
    g_menu_append(menu, "Play from the Camera", "win.play-from-camera");
    g_menu_append(menu, "Watch with No Player", "win.watch-level");
    g_menu_append(views, "Look Through the Player's Eyes", "win.player-view");
    g_menu_append(views, "Show Overlays to the Player", "win.player-overlays");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(views));
    gesso_show_menu(button, G_MENU_MODEL(menu), 0, gtk_widget_get_height(button));
}

static void add_controls(GessoPlaying *self)
{
    self->play_button = gesso_icon_button_new("media-playback-start-symbolic", "Play", "page.play-level");
    self->stop_button = gesso_icon_button_new("media-playback-stop-symbolic", "Stop", "page.stop-level");
    gtk_widget_add_css_class(self->play_button, "success");
    gtk_widget_add_css_class(self->stop_button, "error");
    GtkWidget *more = gesso_icon_button_new("pan-down-symbolic", "Ways to play", NULL);
    g_signal_connect(more, "clicked", G_CALLBACK(show_choices), NULL);
    GtkWidget *const controls[] = {
        self->play_button,
        self->stop_button,
        gesso_icon_toggle_new("media-playback-pause-symbolic", "Pause", "page.pause-level"),
        gesso_icon_button_new("gesso-step-on-symbolic", "Step once", "page.step-level"),
        more,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++) {
        gtk_widget_set_focus_on_click(controls[i], FALSE);
        gesso_level_stage_add_control(self->stage, GESSO_SLOT_PLAY, controls[i]);
    }
}

void gesso_level_playing_add(GessoLevelSession *session, GessoLevelStage *stage)
{
    GessoPlaying *self = g_object_new(GESSO_TYPE_PLAYING, NULL);
    g_object_set_data_full(G_OBJECT(session), "gesso-playing", self, g_object_unref);
    self->session = session;
    self->stage = stage;
    self->player = (GessoLevelPlayer){.session = session, .stage = stage};
    self->actions = gesso_level_session_get_actions(session);
    self->log = GESSO_EVENT_LOG(gesso_event_log_new(session));
    gesso_level_session_offer_panel(session, "events", GTK_WIDGET(self->log));
    gesso_level_session_offer_panel(session, "script", gesso_script_panel_new(session));
    g_action_map_add_action_entries(self->actions, entries, G_N_ELEMENTS(entries), self);
    add_controls(self);

    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "key-released", G_CALLBACK(on_key_released), self, swapped);
    gtk_widget_add_controller(GTK_WIDGET(stage), keys);
    g_signal_connect_object(gesso_level_session_get_document(session), "changed", G_CALLBACK(on_document_changed), self,
                            swapped);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), self, swapped);
    g_signal_connect_object(session, "playing-changed", G_CALLBACK(on_playing_changed), self, swapped);
    g_signal_connect_object(gesso_level_scripts_of(session), "checked", G_CALLBACK(on_script_checked), self, swapped);
    g_signal_connect_object(stage, "picture-shown", G_CALLBACK(on_picture_shown), self, swapped);
    g_signal_connect_object(stage, "mode-changed", G_CALLBACK(show_states), self, swapped);
    g_signal_connect_object(stage, "map", G_CALLBACK(on_stage_mapped), self, swapped | G_CONNECT_AFTER);
    g_signal_connect_object(stage, "unmap", G_CALLBACK(on_stage_unmapped), self, swapped | G_CONNECT_AFTER);
    show_states(self);
}

static void gesso_playing_class_init(GessoPlayingClass *class)
{
}

static void gesso_playing_init(GessoPlaying *self)
{
}
