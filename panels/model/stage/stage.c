#include "panels/model/stage/stage-private.h"

#include "panels/model/stage/joints.h"
#include "panels/model/stage/review-card.h"
#include "panels/model/stage/sharpness.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/filter-controls.h"
#include "panels/widgets/session/session.h"
#include "panels/widgets/statistics-card.h"
#include "runtime/render/light-rigs.h"
#include "runtime/render/missing-inputs.h"

#include <string.h>

#define FLASH_MILLISECONDS 700
#define LONGEST_ADVANCE 0.5 /* Seconds. A stall does not skip more of a clip. */

G_DEFINE_FINAL_TYPE(GessoModelStage, gesso_model_stage, GTK_TYPE_BOX)

/* Words over the picture */

bool gesso_model_stage_is_loading(GessoModelStage *stage)
{
    return gesso_model_subject_is_loading(stage->subject) || gesso_model_look_is_loading(stage->look) ||
           stage->composer.awaits_effect;
}

static void show_legend(GessoModelStage *self)
{
    const GessoModelView *view = &gesso_model_views[self->look->view];
    const guint unseen = gesso_model_choice_count_unseen(&self->subject->choice);
    g_autoptr(GString) text = g_string_new(NULL);
    if (self->look->view > 0)
        g_string_append_printf(text, "%s%s%s", view->label, view->key ? ": " : "", view->key ? view->key : "");
    if (view->is_channel && self->subject->wardrobe.dressed_chunks > 0)
        g_string_append(text, "\nStriped chunks have a Gesso material, which does not tell its channels");
    if (unseen > 0)
        g_string_append_printf(text, "%s%u of %u parts hidden (Shift+H shows all)", text->len > 0 ? "\n" : "", unseen,
                               self->subject->model->parts->len);
    gesso_set_label_text(self->legend, text->str);
    gtk_widget_set_visible(self->legend, text->len > 0 && self->subject->model);
}

static void show_failure(GessoModelStage *self)
{
    GessoModelSubject *subject = self->subject;
    const char *reason = gesso_model_subject_get_failure(subject);
    const char *file = subject->asset ? subject->asset->path : subject->path;
    g_autofree char *name = g_filename_display_basename(file);
    g_autofree char *text =
        g_strdup_printf("“%s” cannot be shown: %s.\nIt appears here once it is mended.", name, reason ? reason : "");
    gesso_set_label_text(self->failure, text);
    gtk_widget_set_visible(self->failure, reason && !subject->model);
    gesso_status_badge_set_notice(self->badge, reason && subject->model ? "Out of date: the file cannot be read" : NULL,
                                  "error");
}

static void show_work(GessoModelStage *self)
{
    const char *doing = self->subject->model ? "Loading textures…" : "Loading…";
    if (self->composer.awaits_effect || gesso_actor_session_is_busy(self->subject->actor))
        doing = "Compiling…";
    gesso_status_badge_set_work(self->badge, gesso_model_stage_is_loading(self) ? doing : NULL, false);
}

/* Scenes */

GessoLens gesso_model_stage_get_lens(GessoModelStage *stage)
{
    const GessoCamera camera = gesso_viewport_get_camera(stage->viewport);
    return gesso_viewport_get_lens(stage->viewport, &camera);
}

static void want_images(GessoModelStage *self)
{
    GessoModelSubject *subject = self->subject;
    const GessoPosture *posture = self->composer.posture;
    if (!posture || posture->model != subject->model || !gesso_model_images_are_streamed(subject->images))
        return;
    if (self->spans_serial != subject->model->serial) {
        g_free(self->uv_spans);
        self->uv_spans = gesso_model_measure_uv_spans(subject->model);
        self->spans_serial = subject->model->serial;
    }
    g_autofree bool *unseen = gesso_model_choice_list_unseen(&subject->choice);
    const GessoModelSight sight = {posture, subject->world, unseen, self->uv_spans, gesso_model_stage_get_lens(self)};
    g_autofree int *sides = gesso_model_sight_rate_images(&sight);
    for (guint i = 0; self->was_flat && i < subject->model->images->len; i++)
        sides[i] = GESSO_MAX_IMAGE_SIDE;
    gesso_model_images_want(subject->images, sides);
}

/* A tint would spoil the colours of a material that is being tuned, so there it only flashes. */
static bool highlights(GessoModelStage *self)
{
    GessoModelSubject *subject = self->subject;
    g_autoptr(GArray) chunks = gesso_model_choice_list_chunks(&subject->choice);
    for (guint i = 0; i < chunks->len && !self->flash_source; i++)
        if (gesso_actor_session_get_material_name(subject->actor, g_array_index(chunks, int, i)))
            return false;
    return !subject->choice.isolates;
}

static void mark_node(GessoModelStage *self)
{
    const GessoModelSubject *subject = self->subject;
    const GessoPosture *posture = self->composer.posture;
    const GessoLens lens = gesso_model_stage_get_lens(self);
    const bool has_mark = posture && posture->model == subject->model && subject->choice.node >= 0 &&
                          !subject->choice.is_by_part && !self->was_flat;
    g_autoptr(GessoDiagram) mark =
        has_mark ? gesso_mark_node(posture, subject->world, &lens, subject->choice.node) : NULL;
    gesso_viewport_set_overlay(self->viewport, mark);
}

static bool has_moving_material(const GessoScene *scene)
{
    const GessoMaterial *last = NULL;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoMaterial *material = g_array_index(scene->items, GessoDrawItem, i).material;
        if (material != last && gesso_material_reads_time(material))
            return true;
        last = material;
    }
    return false;
}

static bool is_moving(GessoModelStage *self)
{
    return gesso_clip_playback_is_moving(&self->playback) || (self->playback.playing && self->has_moving_material);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GessoModelStage *self = GESSO_MODEL_STAGE(widget);
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (self->awaits_picture || self->stage_source || self->must_frame)
        return G_SOURCE_CONTINUE;
    if (self->last_tick > 0)
        gesso_clip_playback_advance(&self->playback,
                                    MIN((double)(now - self->last_tick) / G_USEC_PER_SEC, LONGEST_ADVANCE));
    self->last_tick = now;
    if (!self->playback.playing)
        gesso_clip_bar_show(self->clip_bar);
    gesso_model_stage_queue(self);
    return G_SOURCE_CONTINUE;
}

static void follow_motion(GessoModelStage *self)
{
    const bool moves = is_moving(self);
    gtk_widget_set_visible(GTK_WIDGET(self->clip_bar),
                           gesso_clip_playback_count_clips(&self->playback) > 0 || self->has_moving_material);
    g_object_set(self->viewport, "playing", (gboolean)moves, NULL);
    if (moves == (self->tick != 0))
        return;
    self->last_tick = 0;
    if (self->tick)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
    self->tick = moves ? gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL) : 0;
}

static GessoCamera fit_camera(GessoCamera camera, float aspect, gpointer data)
{
    GessoModelStage *self = data;
    return gesso_composer_fit(&self->composer, &self->playback, !self->frames_all, camera, aspect);
}

void gesso_model_stage_frame_all(GessoModelStage *stage)
{
    stage->frames_all = true;
    gesso_viewport_frame(stage->viewport);
    stage->frames_all = false;
    if (gesso_model_choice_has_picked(&stage->subject->choice))
        gesso_viewport_keep_camera(stage->viewport);
}

static void take_restored_view(GessoModelStage *self)
{
    g_autoptr(GVariant) saved = g_steal_pointer(&self->restored);
    g_auto(GVariantDict) view = G_VARIANT_DICT_INIT(saved);
    self->must_frame = !g_variant_dict_contains(&view, "camera");
    gesso_viewport_restore_view(self->viewport, &view);
    gesso_clip_bar_restore(self->clip_bar, &view);
}

static void set_scene(GessoModelStage *self)
{
    gesso_viewport_get_light(self->viewport, self->staged_light);
    g_autoptr(GessoScene) scene =
        gesso_composer_new_scene(&self->composer, &self->playback, self->staged_light, highlights(self));
    /* Better the last picture for a moment than one with holes in it. */
    if (self->composer.awaits_effect && gesso_viewport_get_shown(self->viewport) && !self->must_frame)
        return;
    if (self->composer.awaits_effect || !self->subject->model) {
        gesso_scene_unref(scene);
        scene = gesso_model_look_new_scene(self->look);
    }
    gesso_scene_warn_of_missing_inputs(scene, self->composer.problems);
    self->has_moving_material = has_moving_material(scene);
    self->awaits_picture = true;
    self->picture_is_final = false;
    gesso_viewport_set_scene(self->viewport, scene);
}

static gboolean stage_now(gpointer data)
{
    GessoModelStage *self = data;
    if (self->restored && self->subject->model && !gesso_actor_session_is_busy(self->subject->actor))
        take_restored_view(self);
    self->stage_source = 0;
    const bool had_problems = gesso_diagnostics_count(self->composer.problems) > 0;
    const bool awaited_effect = self->composer.awaits_effect;
    set_scene(self);
    if (self->must_frame && self->subject->model && !self->composer.awaits_effect) {
        self->must_frame = false;
        gesso_model_stage_frame_all(self);
    }
    want_images(self);
    follow_motion(self);
    show_work(self);
    if (had_problems || gesso_diagnostics_count(self->composer.problems) > 0 || awaited_effect)
        g_signal_emit_by_name(self, "changed");
    return G_SOURCE_REMOVE;
}

/* Changes made in one turn of the main loop become one scene. */
void gesso_model_stage_queue(GessoModelStage *stage)
{
    if (!stage->stage_source)
        stage->stage_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, stage_now, stage, NULL);
}

/* What the stage follows */

static void set_draw_failure(GessoModelStage *self, const char *message)
{
    self->awaits_picture = false;
    if (g_strcmp0(message, self->draw_failure) == 0)
        return;
    g_free(self->draw_failure);
    self->draw_failure = g_strdup(message);
    g_signal_emit_by_name(self, "changed");
}

/* The mark and the playhead move with the picture. */
static void on_picture_shown(GessoModelStage *self, gboolean finished)
{
    self->picture_is_final = finished;
    set_draw_failure(self, NULL);
    mark_node(self);
    gesso_clip_bar_show_time(self->clip_bar);
    want_images(self);
    show_work(self);
}

static bool differ(const float *a, const float *b, size_t count)
{
    return memcmp((const char *)a, (const char *)b, count * sizeof *a) != 0;
}

static void on_view_changed(GessoModelStage *self)
{
    float to_light[3];
    gesso_viewport_get_light(self->viewport, to_light);
    self->picture_is_final = false;
    if (self->look->shadow && differ(to_light, self->staged_light, 3))
        gesso_model_stage_queue(self);
}

static void on_playback_changed(GessoModelStage *self)
{
    gesso_actor_session_select_clip(self->subject->actor, self->playback.now.clip);
    gesso_model_stage_queue(self);
}

static void on_clip_chosen(GessoModelStage *self, int clip)
{
    gesso_clip_playback_choose(&self->playback, clip);
    gesso_clip_bar_show(self->clip_bar);
    on_playback_changed(self);
}

static void on_subject_changed(GessoModelStage *self)
{
    GessoModelSubject *subject = self->subject;
    const bool is_other = subject->visit != self->visit;
    GArray *clips = gesso_actor_session_get_clips(subject->actor);
    self->must_frame |= is_other || differ(self->world, subject->world, G_N_ELEMENTS(self->world));
    self->visit = subject->visit;
    memcpy(self->world, subject->world, sizeof self->world);
    if (clips != self->playback.clips) {
        gesso_clip_playback_set_clips(&self->playback, clips, !is_other);
        gesso_clip_bar_show(self->clip_bar);
    }
    gtk_widget_set_visible(self->card, self->look->review && subject->model);
    show_failure(self);
    show_legend(self);
    on_playback_changed(self);
}

static void on_opened(GessoModelStage *self)
{
    g_clear_pointer(&self->restored, g_variant_unref);
    g_signal_connect_object(self->subject->actor, "clip-chosen", G_CALLBACK(on_clip_chosen), self, G_CONNECT_SWAPPED);
}

static void on_flash_over(gpointer data)
{
    GESSO_MODEL_STAGE(data)->flash_source = 0;
    if (!highlights(data))
        gesso_model_stage_queue(data);
}

/* A change of size must not frame what has been picked since. */
static void on_choice_changed(GessoModelStage *self)
{
    if (gesso_model_choice_has_picked(&self->subject->choice))
        gesso_viewport_keep_camera(self->viewport);
    g_clear_handle_id(&self->flash_source, g_source_remove);
    if (!highlights(self))
        self->flash_source = g_timeout_add_once(FLASH_MILLISECONDS, on_flash_over, self);
    show_legend(self);
    gesso_model_stage_queue(self);
}

/* A flat view is seen from the front, and the camera of the others waits for their return. */
static void on_look_changed(GessoModelStage *self)
{
    const bool is_flat = gesso_model_views[self->look->view].is_flat;
    if (is_flat && !self->was_flat) {
        self->solid_camera = gesso_viewport_get_camera(self->viewport);
        self->solid_visit = self->must_frame ? 0 : self->visit;
        self->must_frame = true;
    } else if (!is_flat && self->was_flat) {
        gesso_viewport_set_camera(self->viewport, self->solid_camera);
        self->must_frame = self->solid_visit != self->visit;
    }
    self->must_frame |= self->look->figure != self->had_figure;
    self->was_flat = is_flat;
    self->had_figure = self->look->figure;
    gtk_widget_set_visible(self->card, self->look->review && self->subject->model);
    show_legend(self);
    gesso_model_stage_queue(self);
}

static void on_rig_chosen(GessoModelStage *self)
{
    gesso_viewport_set_light(self->viewport, gesso_light_rig_get_light(&gesso_light_rigs[self->look->rig]).to_light);
}

static void on_effects_changed(GessoModelStage *self)
{
    if (self->composer.awaits_effect || gesso_diagnostics_count(self->composer.problems) > 0)
        gesso_model_stage_queue(self);
}

/* For the page */

GessoViewport *gesso_model_stage_get_viewport(GessoModelStage *stage)
{
    return stage->viewport;
}

void gesso_model_stage_prepare(GessoModelStage *stage, GessoModel *model)
{
    gesso_composer_prepare(&stage->composer, model);
}

void gesso_model_stage_add_problems(GessoModelStage *stage, GessoDiagnostics *problems)
{
    gesso_diagnostics_append(problems, stage->composer.problems);
    if (stage->draw_failure)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(stage->subject->path), "%s", stage->draw_failure);
}

bool gesso_model_stage_is_settled(GessoModelStage *stage)
{
    if (gesso_model_stage_is_loading(stage) || stage->flash_source)
        return false;
    if (!gtk_widget_get_mapped(GTK_WIDGET(stage)) || stage->draw_failure)
        return true;
    if (stage->tick)
        return stage->last_tick > 0 && !stage->must_frame;
    return !stage->stage_source && stage->picture_is_final && gesso_viewport_is_settled(stage->viewport);
}

void gesso_model_stage_save_view(GessoModelStage *stage, GVariantDict *view)
{
    if (stage->restored) {
        GVariantIter each;
        const char *key = NULL;
        GVariant *value = NULL;
        g_variant_iter_init(&each, stage->restored);
        while (g_variant_iter_loop(&each, "{&sv}", &key, &value))
            g_variant_dict_insert_value(view, key, value);
        return;
    }
    gesso_clip_bar_save(stage->clip_bar, view);
    gesso_viewport_save_view(stage->viewport, view);
    if (stage->must_frame)
        g_variant_dict_remove(view, "camera");
}

void gesso_model_stage_restore_view(GessoModelStage *stage, GVariant *view)
{
    g_clear_pointer(&stage->restored, g_variant_unref);
    stage->restored = g_variant_ref(view);
    gesso_model_stage_queue(stage);
}

/* The widget */

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(GESSO_MODEL_STAGE(widget)->viewport));
}

static void dispose(GObject *object)
{
    GessoModelStage *self = GESSO_MODEL_STAGE(object);
    if (self->composer.shelf)
        g_signal_handlers_disconnect_by_data(self->composer.shelf, self);
    G_OBJECT_CLASS(gesso_model_stage_parent_class)->dispose(object);
    g_clear_handle_id(&self->stage_source, g_source_remove);
    g_clear_handle_id(&self->flash_source, g_source_remove);
    gesso_composer_clear(&self->composer);
    gesso_clip_playback_clear(&self->playback);
    g_clear_object(&self->composer.shelf);
    g_clear_pointer(&self->restored, g_variant_unref);
    g_clear_pointer(&self->uv_spans, g_free);
    g_clear_pointer(&self->draw_failure, g_free);
}

static void gesso_model_stage_class_init(GessoModelStageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_model_stage_init(GessoModelStage *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gesso_clip_playback_init(&self->playback);
}

static GtkWidget *new_caption(GtkAlign across, GtkAlign down)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "halign", across, "valign", down, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "max-width-chars", 90, "justify", GTK_JUSTIFY_CENTER, "can-target", FALSE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(label, "gesso-badge");
    return label;
}

static void add_widgets(GessoModelStage *self)
{
    self->viewport = GESSO_VIEWPORT(gesso_viewport_new(self->subject->services->render_thread));
    self->clip_bar = GESSO_CLIP_BAR(gesso_clip_bar_new(&self->playback, self->look->actions));
    self->badge = GESSO_STATUS_BADGE(gesso_status_badge_new());
    self->card = gesso_review_card_new(self->subject);
    self->legend = new_caption(GTK_ALIGN_CENTER, GTK_ALIGN_END);
    self->failure = new_caption(GTK_ALIGN_CENTER, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(self->failure, "error");
    gtk_widget_set_halign(GTK_WIDGET(self->badge), GTK_ALIGN_END);
    gtk_widget_set_visible(GTK_WIDGET(self->clip_bar), FALSE);
    g_object_set(self->viewport, "show-light", FALSE, NULL);
    GtkOverlay *picture =
        g_object_new(GTK_TYPE_OVERLAY, "child", self->viewport, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_overlay_add_overlay(picture, self->card);
    gtk_overlay_add_overlay(picture, self->legend);
    gtk_overlay_add_overlay(picture, self->failure);
    gtk_overlay_add_overlay(picture, GTK_WIDGET(self->badge));
    gesso_offer_filters_in(picture, self->viewport, self->look->actions);
    gtk_box_append(GTK_BOX(self), gesso_offer_statistics(GTK_WIDGET(picture), self->viewport, self->look->actions));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->clip_bar));
}

static void listen(GessoModelStage *self, gpointer source, const char *signal, GCallback handler)
{
    g_signal_connect_object(source, signal, handler, self, G_CONNECT_SWAPPED);
}

GtkWidget *gesso_model_stage_new(GessoModelSubject *subject, GessoModelLook *look)
{
    GessoModelStage *self = g_object_new(GESSO_TYPE_MODEL_STAGE, NULL);
    self->subject = subject;
    self->look = look;
    self->composer =
        (GessoComposer){.subject = subject, .look = look, .shelf = gesso_effect_shelf_open(subject->services)};
    add_widgets(self);
    gesso_viewport_set_fit(self->viewport, fit_camera, self);
    gesso_model_stage_add_input(self);
    listen(self, subject, "opened", G_CALLBACK(on_opened));
    listen(self, subject, "changed", G_CALLBACK(on_subject_changed));
    listen(self, subject, "choice-changed", G_CALLBACK(on_choice_changed));
    listen(self, look, "changed", G_CALLBACK(on_look_changed));
    listen(self, look, "rig-chosen", G_CALLBACK(on_rig_chosen));
    listen(self, self->composer.shelf, "changed", G_CALLBACK(on_effects_changed));
    listen(self, self->clip_bar, "changed", G_CALLBACK(on_playback_changed));
    listen(self, self->viewport, "picture-shown", G_CALLBACK(on_picture_shown));
    listen(self, self->viewport, "draw-failed", G_CALLBACK(set_draw_failure));
    listen(self, self->viewport, "view-changed", G_CALLBACK(on_view_changed));
    on_rig_chosen(self);
    return GTK_WIDGET(self);
}
