#include "viewport/painter.h"

#include "runtime/render/land/lands.h"
#include "runtime/render/land/streaming.h"
#include "runtime/render/missing-inputs.h"
#include "runtime/render/motion/motion.h"
#include "runtime/render/motion/trail.h"
#include "runtime/render/picture-statistics.h"
#include "runtime/render/readout.h"
#include "runtime/render/view.h"
#include "viewport/text-layer.h"
#include "viewport/tiers.h"

#include <math.h>

/* Orders this close together are one movement, and are not refined in between. */
#define MOVEMENT_GAP (300 * G_TIME_SPAN_MILLISECOND)
#define HELD_GAP (700 * G_TIME_SPAN_MILLISECOND)

#define LAND_WAIT (30 * G_TIME_SPAN_MILLISECOND) /* Between pictures, while a terrain's pages come. */
#define LAND_PATIENCE                                                                                                  \
    (8 * G_TIME_SPAN_SECOND) /* Views may be taking each other's pages, so the picture then waits.                     \
                              */

#define PROBE_SIDE 32
#define PROBE_TRIES 3
#define QUICK_PROBE 0.006 /* Seconds. */
#define HOPELESS_PROBE 0.04
#define SMALLEST_DRAFT 16.0 /* Pixels along the shorter side. */
#define LEAST_LEVEL_SCALE 0.25
#define ANTIALIASED_BUDGET 0.012 /* A moving picture gets all its samples if they take no longer. */

typedef enum { STAGE_DONE, STAGE_FIRST, STAGE_BLURRED, STAGE_FULL, STAGE_SAMPLES } Stage;

struct GessoViewPainter {
    GessoRenderer *renderer;
    GessoPicture *picture;
    GessoTextLayer text_layer;
    GessoOrder *order;
    Stage stage;
    gint64 due;
    GessoTiers tiers;
    GessoPacing *pacing; /* Of the highest of those, which is the order's own. */
    GessoTrail trail;    /* Of the camera. */
    double scene_time;   /* Of the last order, */
    gint64 ticked;       /* and when that last changed. */
    uint64_t probed;     /* The subject whose cost `pacing` knows. */
    bool moving;
    bool aliased;   /* This movement has had a picture without all its samples. */
    bool begun;     /* The picture is of this order, at full size. */
    int draws;      /* Of the sample in hand, */
    double seconds; /* and how long they took. */
};

void gesso_order_free(GessoOrder *order)
{
    g_clear_pointer(&order->scene, gesso_scene_unref);
    g_free(order);
}

void gesso_frame_free(GessoFrame *frame)
{
    g_clear_pointer(&frame->scene, gesso_scene_unref);
    g_clear_pointer(&frame->pixels, g_bytes_unref);
    g_clear_pointer(&frame->screen_text, g_bytes_unref);
    g_clear_pointer(&frame->image, gesso_image_unref);
    g_clear_pointer(&frame->readout, gesso_readout_unref);
    g_clear_pointer(&frame->statistics, gesso_statistics_unref);
    g_clear_pointer(&frame->warnings, gesso_diagnostics_free);
    g_free(frame->failure);
    g_free(frame);
}

GessoViewPainter *gesso_view_painter_new(GessoRenderer *renderer)
{
    GessoViewPainter *painter = g_new0(GessoViewPainter, 1);
    painter->renderer = renderer;
    painter->pacing = &painter->tiers.pacing[GESSO_QUALITY_HIGH];
    return painter;
}

void gesso_view_painter_free(GessoViewPainter *painter)
{
    g_clear_pointer(&painter->order, gesso_order_free);
    gesso_picture_free(painter->picture);
    gesso_text_layer_release(&painter->text_layer);
    g_free(painter);
}

static gint64 get_rest_time(const GessoOrder *order)
{
    return order->time + (order->held ? HELD_GAP : MOVEMENT_GAP);
}

static void replace_scene(GessoOrder *order, GessoScene *scene)
{
    gesso_scene_unref(order->scene);
    order->scene = scene;
}

static bool shows_motion(const GessoOrder *order)
{
    return order->scene && !order->exact && gesso_scene_reads_motion(order->scene);
}

static void follow_camera(GessoViewPainter *self, GessoOrder *order)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(&order->scene->camera);
    float view[16];
    gesso_view_matrix_set(view, order->scene->camera.eye, &axes);
    if (order->scene->time != self->scene_time)
        self->ticked = order->time;
    self->scene_time = order->scene->time;
    const bool is_paused = order->time - self->ticked > MOVEMENT_GAP;
    replace_scene(order, is_paused ? gesso_scene_copy_at_rest(order->scene) : gesso_scene_copy(order->scene));
    gesso_trail_follow_camera(&self->trail, (double)order->time / G_TIME_SPAN_SECOND, view, order->scene);
}

void gesso_view_painter_start(GessoViewPainter *painter, GessoOrder *order)
{
    const GessoOrder *before = painter->order;
    const bool follows = before && before->scene && order->time < get_rest_time(before);
    const bool ends_drag = before && before->held && !order->held;
    painter->moving = order->held || (follows && !ends_drag);
    painter->aliased &= painter->moving;

    if (shows_motion(order))
        follow_camera(painter, order);
    g_clear_pointer(&painter->order, gesso_order_free);
    painter->order = order;
    painter->stage = order->scene ? STAGE_FIRST : STAGE_DONE;
    painter->due = order->time;
    painter->begun = false;
    if (!order->scene || !order->scene->lettering)
        gesso_text_layer_release(&painter->text_layer);
    if (!order->scene)
        g_clear_pointer(&painter->picture, gesso_picture_free);
    else if (!painter->picture)
        painter->picture = gesso_picture_new(painter->renderer);
}

gint64 gesso_view_painter_get_due(const GessoViewPainter *painter)
{
    return painter->stage == STAGE_DONE ? G_MAXINT64 : painter->due;
}

static double get_seconds_since(gint64 began)
{
    return (double)(g_get_monotonic_time() - began) / G_TIME_SPAN_SECOND;
}

static double count_pixels(const GessoOrder *order)
{
    return (double)order->width * order->height;
}

/* Motion blur is skipped while all stands still, so its shaders would first be compiled in the middle of a move. */
static GessoScene *ref_for_trial(const GessoOrder *order)
{
    if (!shows_motion(order))
        return gesso_scene_ref(order->scene);
    GessoScene *scene = gesso_scene_copy(order->scene);
    gesso_scene_set_earlier_view(scene, (const float[16]){[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                 (const float[16]){[0] = 1, [5] = 1, [10] = 1, [12] = 0.01f, [15] = 1});
    return scene;
}

/* A failure is left for the real picture to report. */
static double time_small_picture(GessoViewPainter *self, int side)
{
    g_autoptr(GessoScene) scene = ref_for_trial(self->order);
    const gint64 began = g_get_monotonic_time();
    GessoImage *image = gesso_renderer_draw(self->renderer, scene, side, side, 1, NULL);
    g_clear_pointer(&image, gesso_image_unref);
    return get_seconds_since(began);
}

/* A draw cannot be interrupted, so new shaders are tried small first. That also keeps the driver's compiler and the
 * uploads out of the times that set the resolution. False if the trial suggests a loop that never ends. */
static bool probe(GessoViewPainter *self)
{
    double seconds = INFINITY;
    for (int i = 0; i < PROBE_TRIES && seconds > QUICK_PROBE; i++)
        seconds = fmin(seconds, time_small_picture(self, PROBE_SIDE));
    const double fixed = seconds > QUICK_PROBE ? fmin(seconds, time_small_picture(self, 1)) : seconds;
    const bool pixels_are_slow = seconds > 4 * fixed;
    gesso_pacing_restart(self->pacing, fixed, seconds / (PROBE_SIDE * PROBE_SIDE), pixels_are_slow);
    if (!self->order->scene->outdoors) /* A level is much the same after an edit. */
        gesso_tiers_forget(&self->tiers);
    return !pixels_are_slow || seconds < HOPELESS_PROBE;
}

static GessoFrame *new_failed_frame(GessoViewPainter *self, const GessoDiagnostics *problems)
{
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    GessoFrame *frame = g_new0(GessoFrame, 1);
    frame->ticket = self->order->ticket;
    frame->failure = g_strdup(error->message);
    frame->finished = true;
    self->stage = STAGE_DONE;
    return frame;
}

static GBytes *read_filtered(GessoViewPainter *self, int width, int height)
{
    gsize size = 0;
    uint32_t *words = g_bytes_unref_to_data(gesso_picture_read_for_screen(self->picture), &size);
    gesso_filter_screen(&self->order->filters, self->order->scene, words, width, height);
    return g_bytes_new_take(words, size);
}

static GessoFrame *new_frame(GessoViewPainter *self, int width, int height, const GessoDiagnostics *problems)
{
    const GessoOrder *order = self->order;
    GessoFrame *frame = g_new(GessoFrame, 1);
    *frame = (GessoFrame){
        .ticket = order->ticket,
        .width = width,
        .height = height,
        .scene = gesso_scene_ref(order->scene),
        .pixels = order->exact ? NULL : read_filtered(self, width, height),
        .image = order->exact ? gesso_picture_read(self->picture) : NULL,
        .full = self->begun,
        .finished = self->stage == STAGE_DONE,
        .warnings = gesso_diagnostics_new(),
    };
    gesso_diagnostics_append(frame->warnings, problems);
    gesso_scene_warn_of_missing_inputs(order->scene, frame->warnings);
    GessoReadout *readout = gesso_picture_get_readout(self->picture);
    frame->readout = readout ? gesso_readout_ref(readout) : NULL;
    GessoStatistics *statistics = gesso_picture_get_statistics(self->picture);
    frame->statistics = statistics ? gesso_statistics_ref(statistics) : NULL;
    return frame;
}

static GessoScene *ref_for_rough(GessoScene *scene, GessoQuality quality, bool omits_screen_text)
{
    if (quality == GESSO_QUALITY_HIGH && !omits_screen_text)
        return gesso_scene_ref(scene);
    GessoScene *copy = gesso_scene_copy(scene);
    if (quality != GESSO_QUALITY_HIGH)
        copy->quality = quality;
    if (omits_screen_text)
        gesso_scene_remove_screen_texts(copy);
    return copy;
}

static GessoFrame *draw_rough(GessoViewPainter *self, double scale, GessoQuality quality)
{
    const GessoOrder *order = self->order;
    GBytes *text = NULL;
    if (scale < 1 && !gesso_filters_are_on(&order->filters))
        text = gesso_text_layer_draw(&self->text_layer, self->renderer, order->scene, order->width, order->height);
    g_autoptr(GessoScene) scene = ref_for_rough(order->scene, quality, text != NULL);
    const int width = (int)ceil(scale * order->width);
    const int height = (int)ceil(scale * order->height);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const gint64 began = g_get_monotonic_time();
    gesso_picture_begin(self->picture, scene, width, height);
    if (!gesso_picture_add_sample(self->picture, problems))
        return new_failed_frame(self, problems);

    gesso_pacing_measure(&self->tiers.pacing[quality], (double)width * height, 1, get_seconds_since(began));
    self->aliased = true;
    self->due = self->moving ? get_rest_time(order) : g_get_monotonic_time();
    GessoFrame *frame = new_frame(self, width, height, problems);
    frame->screen_text = text ? g_bytes_ref(text) : NULL;
    frame->text_width = order->width;
    frame->text_height = order->height;
    return frame;
}

static int count_wanted_samples(const GessoViewPainter *self)
{
    const GessoOrder *order = self->order;
    const bool stalls = gesso_pacing_expect(self->pacing, count_pixels(order)) >= GESSO_STALL_SECONDS;
    return (order->exact && !order->draft) || (order->antialias && !stalls) ? gesso_scene_count_samples(order->scene)
                                                                            : 1;
}

/* Some rows of the next sample at full size. */
static bool draw_part(GessoViewPainter *self, int rows, GessoDiagnostics *problems)
{
    const GessoOrder *order = self->order;
    if (!self->begun) {
        gesso_picture_begin(self->picture, order->scene, order->width, order->height);
        self->begun = true;
        self->draws = 0;
        self->seconds = 0;
    }

    const int samples = gesso_picture_count_samples(self->picture);
    const gint64 began = g_get_monotonic_time();
    if (!gesso_picture_add_rows(self->picture, rows, problems))
        return false;
    self->draws++;
    self->seconds += get_seconds_since(began);
    self->due = g_get_monotonic_time();
    if (gesso_picture_count_samples(self->picture) > samples) {
        gesso_pacing_measure(self->pacing, count_pixels(order), self->draws, self->seconds);
        self->draws = 0;
        self->seconds = 0;
    }
    return true;
}

static GessoFrame *draw_full(GessoViewPainter *self, int rows)
{
    const GessoOrder *order = self->order;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!draw_part(self, rows, problems))
        return new_failed_frame(self, problems);

    const int samples = gesso_picture_count_samples(self->picture);
    if (samples >= count_wanted_samples(self)) {
        self->stage = STAGE_DONE;
        return new_frame(self, order->width, order->height, problems);
    }
    if (samples == 0 || self->stage == STAGE_SAMPLES || order->exact)
        return NULL;

    self->stage = STAGE_SAMPLES;
    self->aliased = true;
    if (self->moving)
        self->due = get_rest_time(order);
    return new_frame(self, order->width, order->height, problems);
}

static bool can_antialias_at_once(const GessoViewPainter *self)
{
    const double expected = gesso_pacing_expect(self->pacing, count_pixels(self->order));
    return !self->aliased && self->pacing->per_pixel > 0 && GESSO_FULL_SAMPLES * expected < ANTIALIASED_BUDGET;
}

static GessoFrame *draw_all_samples(GessoViewPainter *self)
{
    GessoFrame *frame = NULL;
    self->stage = STAGE_SAMPLES;
    while (!frame)
        frame = draw_full(self, self->order->height);
    return frame;
}

static GessoQuality choose_quality(GessoViewPainter *self)
{
    if (self->order->picks_quality && self->moving)
        return gesso_tiers_choose(&self->tiers, count_pixels(self->order));
    gesso_tiers_end_movement(&self->tiers);
    return GESSO_QUALITY_HIGH;
}

static double choose_scale(GessoViewPainter *self, GessoQuality quality)
{
    const GessoOrder *order = self->order;
    GessoPacing *pacing = &self->tiers.pacing[quality];
    if (order->playing)
        return gesso_pacing_choose_playing_scale(pacing, count_pixels(order), (double)order->time / G_TIME_SPAN_SECOND);
    return gesso_pacing_choose_scale(pacing, count_pixels(order), self->moving);
}

/* What moves in a level costs time that its trial did not show. That is taken for the cost of pixels, so each draft
 * would ask for a smaller one. */
static double choose_least_scale(const GessoViewPainter *self)
{
    const GessoOrder *order = self->order;
    const bool is_lively = order->scene->outdoors && (order->playing || self->moving);
    return fmax(SMALLEST_DRAFT / MIN(order->width, order->height), is_lively ? LEAST_LEVEL_SCALE : 0);
}

/* Ends with a picture, so that one comes however fast the orders do. */
static GessoFrame *draw_first(GessoViewPainter *self)
{
    const GessoOrder *order = self->order;
    const uint64_t subject = gesso_scene_identify_subject(order->scene);
    const bool ends = subject == self->probed || probe(self);
    self->probed = subject;
    self->stage = STAGE_FULL;
    /* A shader that may never end does not replace the last good picture with a blur. */
    if (order->exact || !ends)
        return NULL;

    const double least = choose_least_scale(self);
    const GessoQuality quality = choose_quality(self);
    const double scale = fmax(choose_scale(self, quality), least);
    if (scale < 1 || quality != GESSO_QUALITY_HIGH)
        return draw_rough(self, fmin(scale, 1), quality);
    return can_antialias_at_once(self) ? draw_all_samples(self) : draw_full(self, order->height);
}

/* A picture with motion is a frame of a film. If no other follows, it gives way to a sharp one. */
static GessoFrame *draw_first_and_wait(GessoViewPainter *self)
{
    GessoFrame *frame = draw_first(self);
    if (!(frame && frame->failure) && shows_motion(self->order) && gesso_scene_moves(self->order->scene)) {
        if (frame)
            frame->finished = false;
        self->stage = STAGE_BLURRED;
        self->due = g_get_monotonic_time() + (frame ? MOVEMENT_GAP : 0);
    }
    return frame;
}

/* While a terrain's pages come, first pictures follow one another. */
static GessoFrame *draw_first_with_land(GessoViewPainter *self)
{
    const GessoOrder *order = self->order;
    gesso_renderer_stream_land(self->renderer, !order->exact);
    GessoFrame *frame = draw_first_and_wait(self);
    gesso_renderer_stream_land(self->renderer, false);
    if (!frame || frame->failure || !gesso_renderer_is_land_late(self->renderer))
        return frame;
    const gint64 now = g_get_monotonic_time();
    const bool is_reading = gesso_lands_are_being_read(order->scene->lands);
    frame->finished = false;
    self->begun = false;
    self->stage = is_reading || now < order->time + LAND_PATIENCE ? STAGE_FIRST : STAGE_FULL;
    self->due = now + (is_reading ? MOVEMENT_GAP : LAND_WAIT);
    return frame;
}

static void come_to_rest(GessoViewPainter *self)
{
    replace_scene(self->order, gesso_scene_copy_at_rest(self->order->scene));
    self->stage = STAGE_FULL;
    self->begun = false;
}

GessoFrame *gesso_view_painter_step(GessoViewPainter *painter)
{
    const GessoOrder *order = painter->order;
    if (painter->stage == STAGE_DONE)
        return NULL;
    if (painter->stage == STAGE_FIRST)
        return draw_first_with_land(painter);
    if (painter->stage == STAGE_BLURRED)
        come_to_rest(painter);
    return draw_full(painter, gesso_pacing_choose_rows(painter->pacing, order->width, order->height));
}
