#pragma once

#include "panels/model/stage/clip-bar.h"
#include "panels/model/stage/composer.h"
#include "panels/model/stage/stage.h"
#include "panels/widgets/status-badge.h"

struct _GessoModelStage {
    GtkBox parent;
    GessoModelSubject *subject;
    GessoModelLook *look;
    GessoComposer composer;
    GessoClipPlayback playback;
    GessoViewport *viewport;
    GessoClipBar *clip_bar;
    GessoStatusBadge *badge;
    GtkWidget *card, *legend, *failure;

    guint stage_source, tick, flash_source;
    gint64 last_tick;
    bool awaits_picture, picture_is_final;
    bool has_moving_material;
    float staged_light[3];
    float *uv_spans; /* Of the model with this serial. */
    uint64_t spans_serial;
    char *draw_failure;

    /* What was last followed. */
    guint visit;
    float world[16];
    bool was_flat, had_figure;

    bool must_frame, frames_all;
    GessoCamera solid_camera; /* Of before a flat view, if `solid_visit` is the subject's. */
    guint solid_visit;
    GVariant *restored; /* A view that waits for the model. */
    graphene_point_t pressed;
};

void gesso_model_stage_queue(GessoModelStage *stage); /* Another scene. */
void gesso_model_stage_frame_all(GessoModelStage *stage);
void gesso_model_stage_add_input(GessoModelStage *stage); /* Clicks and actions. */
GessoLens gesso_model_stage_get_lens(GessoModelStage *stage);
