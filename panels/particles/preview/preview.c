#include "panels/particles/preview/preview.h"

#include "panels/particles/preview/figures.h"
#include "panels/particles/preview/markings.h"
#include "panels/particles/preview/schedule.h"
#include "panels/particles/preview/toolbar.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/filter-controls.h"
#include "panels/widgets/statistics-card.h"
#include "panels/widgets/status-badge.h"
#include "panels/widgets/timeline/timeline.h"

#include <math.h>

#define TELLING_SHARE 0.25 /* Of the timeline: a playing system has begun to show what it is. */
#define TELLING_SECONDS 1.0
#define DEFAULT_STEP (1.0 / 60)

struct _GessoParticlePreview {
    AdwBin parent;
    GActionGroup *actions;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
    GessoParticleScenery *scenery;
    GessoMarkings *markings;
    GessoViewport *viewport;
    GessoTimeline *timeline;
    GessoFigures *figures;
    GessoStatusBadge *badge;
    GessoCamera home;
    bool has_scene, is_flat, was_restored;
    bool frames_next_focus;
    bool picture_is_final, draw_failed;
};

G_DEFINE_FINAL_TYPE(GessoParticlePreview, gesso_particle_preview, ADW_TYPE_BIN)

/* From the player to the screen */

static void show_notice(GessoParticlePreview *self)
{
    const bool has_errors = gesso_diagnostics_get_first_error(gesso_particle_player_get_problems(self->player));
    const bool is_stale = self->has_scene && !gesso_particle_player_get_system(self->player);
    const char *notice = is_stale ? "Out of date: see Problems" : "Has errors: see Problems";
    gesso_status_badge_set_notice(self->badge, has_errors ? notice : NULL, "error");
}

static void show_work(GessoParticlePreview *self)
{
    const char *doing = self->has_scene ? "Catching up…" : "Preparing…";
    gesso_status_badge_set_work(self->badge, gesso_particle_player_is_busy(self->player) ? doing : NULL, false);
}

static void tell_eye(GessoParticlePreview *self)
{
    gesso_particle_scenery_set_eye(self->scenery, gesso_viewport_get_camera(self->viewport).eye);
}

static void show_scene(GessoParticlePreview *self)
{
    const GessoScene *scene = gesso_particle_player_get_scene(self->player);
    g_autoptr(GessoScene) dressed = scene ? gesso_particle_scenery_dress(self->scenery, scene) : NULL;
    self->picture_is_final = false;
    gesso_viewport_set_scene(self->viewport, dressed);
}

/* The camera stays where it is through edits, but not when the system is to be seen in another way or takes another
 * path. */
static void follow_focus(GessoParticlePreview *self, const GessoScene *scene)
{
    GessoParticleSystem *system = gesso_particle_player_get_system(self->player);
    const bool is_flat = system ? gesso_particle_system_is_flat(system) : self->is_flat;
    const GessoBounds focus = gesso_scene_get_bounds(scene);
    const GessoCamera home = gesso_camera_framing_particles(&focus, is_flat);
    const bool has_moved = !glms_vec3_eqv(gesso_vector_from(home.eye), gesso_vector_from(self->home.eye));
    const bool turns = self->has_scene && is_flat != self->is_flat;
    self->home = home;
    self->is_flat = is_flat;
    gesso_viewport_set_home(self->viewport, home);
    if (turns)
        gesso_viewport_reset_view(self->viewport);
    else if (has_moved && self->frames_next_focus)
        gesso_viewport_frame(self->viewport);
    self->frames_next_focus &= !has_moved;
}

static void on_scene_changed(GessoParticlePreview *self)
{
    const GessoScene *scene = gesso_particle_player_get_scene(self->player);
    const bool is_first = scene && !self->has_scene;
    if (scene)
        follow_focus(self, scene);
    self->has_scene = scene;
    if (is_first && self->is_flat && !self->was_restored)
        g_action_group_change_action_state(self->actions, "show-grid", g_variant_new_boolean(FALSE));
    show_scene(self);
    if (is_first)
        tell_eye(self);
    show_work(self);
}

static void show_time(GessoParticlePreview *self)
{
    gesso_timeline_set_time(self->timeline, gesso_particle_player_get_time(self->player));
}

/* The playhead moves with the picture, so that one painting of the window serves both. */
static void on_picture_shown(GessoParticlePreview *self, gboolean finished)
{
    self->picture_is_final = finished;
    self->draw_failed = false;
    show_time(self);
    gesso_figures_note_picture(self->figures);
    gesso_particle_player_note_shown(self->player);
}

static void on_draw_failed(GessoParticlePreview *self)
{
    self->draw_failed = true;
}

static void show_bars(GessoParticlePreview *self)
{
    gesso_schedule_show(gesso_timeline_get_ruler(self->timeline), gesso_particle_selection_get_active(self->selection),
                        gesso_particle_player_get_length(self->player));
}

static void on_state_changed(GessoParticlePreview *self)
{
    const GessoPlayback playback = gesso_particle_player_get_playback(self->player);
    GessoParticleSystem *system = gesso_particle_player_get_system(self->player);
    const GessoTimelineState state = {
        .playing = playback.playing,
        .looping = playback.looping,
        .speed = playback.speed,
        .length = gesso_particle_player_get_length(self->player),
        .step = system ? gesso_particle_system_get_step(system) : DEFAULT_STEP,
        .length_is_set = playback.length > 0,
    };
    gesso_timeline_set_state(self->timeline, &state);
    g_object_set(self->viewport, "playing", (gboolean)playback.playing, NULL);
    show_time(self);
    show_bars(self);
    show_notice(self);
    show_work(self);
}

/* From the user to the player */

static void on_timeline_changed(GessoParticlePreview *self, const GessoTimelineState *wanted)
{
    GessoPlayback playback = gesso_particle_player_get_playback(self->player);
    playback.playing = wanted->playing;
    playback.looping = wanted->looping;
    playback.speed = wanted->speed;
    playback.length = wanted->length;
    gesso_particle_player_set_playback(self->player, &playback);
}

static void on_sought(GessoParticlePreview *self, double time)
{
    gesso_particle_player_seek(self->player, time);
    show_time(self);
    show_work(self);
}

static void on_stepped(GessoParticlePreview *self, int steps)
{
    gesso_particle_player_step(self->player, steps);
}

static void on_motion_changed(GessoParticlePreview *self)
{
    self->frames_next_focus = true;
}

static void on_document_changed(GessoParticlePreview *self)
{
    self->frames_next_focus = false;
}

static void on_frame(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gesso_viewport_frame(GESSO_PARTICLE_PREVIEW(self)->viewport);
}

static void on_reset_view(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gesso_viewport_reset_view(GESSO_PARTICLE_PREVIEW(self)->viewport);
}

static void on_look_from(GSimpleAction *action, GVariant *side, gpointer data)
{
    static const char *const sides[] = {"side", "top", "front"};
    GessoParticlePreview *self = data;
    for (int axis = 0; axis < 3 && self->has_scene; axis++)
        if (g_str_equal(sides[axis], g_variant_get_string(side, NULL)))
            gesso_viewport_look_from(self->viewport, gesso_world_space.axes[axis].raw);
}

static void on_next_handle(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoParticlePreview *self = data;
    g_action_group_change_action_state(self->actions, "show-handles", g_variant_new_boolean(TRUE));
    if (!gesso_viewport_choose_handle(self->viewport, 1))
        gtk_widget_error_bell(GTK_WIDGET(self));
}

static void add_actions(GessoParticlePreview *self, const GessoServices *services)
{
    static const GActionEntry entries[] = {
        {.name = "frame", .activate = on_frame},
        {.name = "reset-view", .activate = on_reset_view},
        {.name = "look-from", .parameter_type = "s", .activate = on_look_from},
        {.name = "next-handle", .activate = on_next_handle},
    };
    GActionMap *actions = G_ACTION_MAP(self->actions);
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
    gesso_action_add_for_property(actions, services->preferences, "antialias");
    gesso_action_add_for_property(actions, self->viewport, "show-light");
    g_object_bind_property(services->preferences, "antialias", self->viewport, "antialias", G_BINDING_SYNC_CREATE);
}

/* For the page */

GessoScene *gesso_particle_preview_copy_scene(GessoParticlePreview *preview)
{
    return gesso_viewport_copy_scene(preview->viewport);
}

GessoViewport *gesso_particle_preview_get_viewport(GessoParticlePreview *preview)
{
    return preview->viewport;
}

bool gesso_particle_preview_is_settled(GessoParticlePreview *preview)
{
    const GessoScene *shown = gesso_viewport_get_shown(preview->viewport);
    const double telling = fmin(TELLING_SECONDS, TELLING_SHARE * gesso_particle_player_get_length(preview->player));
    if (!gtk_widget_get_mapped(GTK_WIDGET(preview)))
        return true;
    if (gesso_particle_player_is_busy(preview->player))
        return false;
    if (!preview->has_scene || preview->draw_failed)
        return true;
    if (gesso_particle_player_get_playback(preview->player).playing)
        return shown && shown->time >= telling;
    return preview->picture_is_final;
}

void gesso_particle_preview_save_view(GessoParticlePreview *preview, GVariantDict *view)
{
    const GessoPlayback playback = gesso_particle_player_get_playback(preview->player);
    gesso_particle_scenery_save(preview->scenery, view);
    gesso_viewport_save_view(preview->viewport, view);
    g_variant_dict_insert(view, "loop", "b", (gboolean)playback.looping);
    g_variant_dict_insert(view, "speed", "d", playback.speed);
    g_variant_dict_insert(view, "length", "d", playback.length);
    if (!playback.playing)
        g_variant_dict_insert(view, "paused-at", "d", gesso_particle_player_get_time(preview->player));
}

/* Through the timeline's actions, which keep each number within its limits. */
static void restore_number(GessoParticlePreview *self, GVariantDict *view, const char *key, const char *action)
{
    g_autoptr(GVariant) number = g_variant_dict_lookup_value(view, key, G_VARIANT_TYPE_DOUBLE);
    if (number)
        g_action_activate(g_action_map_lookup_action(G_ACTION_MAP(self->actions), action), number);
}

void gesso_particle_preview_restore_view(GessoParticlePreview *preview, GVariantDict *view)
{
    gboolean loops = TRUE;
    preview->was_restored = g_variant_dict_contains(view, "show-grid");
    gesso_particle_scenery_restore(preview->scenery, view);
    gesso_viewport_restore_view(preview->viewport, view);
    if (preview->has_scene)
        tell_eye(preview);
    if (g_variant_dict_lookup(view, "loop", "b", &loops))
        g_action_group_change_action_state(preview->actions, "loop", g_variant_new_boolean(loops));
    if (g_variant_dict_contains(view, "paused-at"))
        g_action_group_change_action_state(preview->actions, "play", g_variant_new_boolean(FALSE));
    restore_number(preview, view, "speed", "set-speed");
    restore_number(preview, view, "length", "set-length");
    restore_number(preview, view, "paused-at", "set-time");
}

/* The widget */

static void dispose(GObject *object)
{
    GessoParticlePreview *self = GESSO_PARTICLE_PREVIEW(object);
    G_OBJECT_CLASS(gesso_particle_preview_parent_class)->dispose(object);
    g_clear_object(&self->markings);
    g_clear_object(&self->scenery);
}

static void gesso_particle_preview_class_init(GessoParticlePreviewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void gesso_particle_preview_init(GessoParticlePreview *self)
{
}

static GtkWidget *new_content(GessoParticlePreview *self)
{
    GtkOverlay *picture = GTK_OVERLAY(gtk_overlay_new());
    gtk_overlay_set_child(picture, GTK_WIDGET(self->viewport));
    gtk_overlay_add_overlay(picture, GTK_WIDGET(self->figures));
    gtk_overlay_add_overlay(picture, GTK_WIDGET(self->badge));
    gesso_offer_filters_in(picture, self->viewport, G_ACTION_MAP(self->actions));
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(content, gesso_particle_scenery_toolbar_new(self->scenery));
    gtk_box_append(content, gesso_offer_statistics(GTK_WIDGET(picture), self->viewport, G_ACTION_MAP(self->actions)));
    gtk_box_append(content, GTK_WIDGET(self->timeline));
    return GTK_WIDGET(content);
}

static void listen(GessoParticlePreview *self, gpointer source, const char *signal, GCallback handler)
{
    g_signal_connect_object(source, signal, handler, self, G_CONNECT_SWAPPED);
}

static void connect_signals(GessoParticlePreview *self)
{
    listen(self, self->player, "scene-changed", G_CALLBACK(on_scene_changed));
    listen(self, self->player, "state-changed", G_CALLBACK(on_state_changed));
    listen(self, self->player, "problems-changed", G_CALLBACK(show_notice));
    listen(self, self->selection, "changed", G_CALLBACK(show_bars));
    listen(self, gesso_particle_selection_get_document(self->selection), "changed", G_CALLBACK(on_document_changed));
    listen(self, self->scenery, "changed", G_CALLBACK(show_scene));
    listen(self, self->scenery, "motion-changed", G_CALLBACK(on_motion_changed));
    listen(self, self->viewport, "picture-shown", G_CALLBACK(on_picture_shown));
    listen(self, self->viewport, "draw-failed", G_CALLBACK(on_draw_failed));
    listen(self, self->viewport, "view-changed", G_CALLBACK(tell_eye));
    listen(self, self->timeline, "changed", G_CALLBACK(on_timeline_changed));
    listen(self, self->timeline, "sought", G_CALLBACK(on_sought));
    listen(self, self->timeline, "stepped", G_CALLBACK(on_stepped));
}

GtkWidget *gesso_particle_preview_new(GessoPage *page, const GessoServices *services, GessoParticleSelection *selection,
                                      GessoParticlePlayer *player)
{
    GessoParticlePreview *self = g_object_new(GESSO_TYPE_PARTICLE_PREVIEW, NULL);
    self->actions = G_ACTION_GROUP(gesso_page_get_actions(page));
    self->selection = selection;
    self->player = player;
    self->scenery = gesso_particle_scenery_new(G_ACTION_MAP(self->actions), selection, player);
    self->viewport = GESSO_VIEWPORT(gesso_viewport_new(services->render_thread));
    self->markings = gesso_markings_new(self->viewport, self->scenery, selection);
    self->timeline = GESSO_TIMELINE(gesso_timeline_new(G_ACTION_MAP(self->actions)));
    self->figures = GESSO_FIGURES(gesso_figures_new(self->scenery, selection, player));
    self->badge = GESSO_STATUS_BADGE(gesso_status_badge_new());
    g_object_set(self->viewport, "show-light", FALSE, NULL);
    add_actions(self, services);
    adw_bin_set_child(ADW_BIN(self), new_content(self));
    connect_signals(self);
    on_state_changed(self);
    on_scene_changed(self);
    return GTK_WIDGET(self);
}
