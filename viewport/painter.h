/* Turns the orders of one viewport into pictures, a short step at a time: a first picture, rough if need be, then the
 * full resolution, then the other samples. It lives on the render thread. */
#pragma once

#include "runtime/render/filters.h"
#include "runtime/render/renderer.h"

typedef struct {
    GessoScene *scene; /* Owned. NULL: draw nothing, and give up the memory. */
    int width, height;
    GessoFilters filters; /* Which the scene is prepared for. An exact order has none. */
    bool antialias;
    bool picks_quality; /* Moving pictures may have a lower one than the scene. */
    bool held;          /* A drag is going on, so a pause is unlikely to be the end. */
    bool playing;       /* It is one frame of many, which should all be as sharp as each other. */
    bool exact;         /* Deliver only the finished picture, as an image. */
    bool draft;         /* Of an exact one: a single sample will do. */
    guint ticket;       /* Comes back in each frame. */
    gint64 time;        /* When it was given, by the monotonic clock. */
} GessoOrder;

typedef struct {
    guint ticket;
    int width, height;
    GessoScene *scene;                  /* Owned. What it shows; NULL after a failure. */
    GBytes *pixels;                     /* As gesso_picture_read_for_screen gives them. */
    GBytes *screen_text;                /* Likewise, or NULL: what goes over those of a rough picture, */
    int text_width, text_height;        /* at the size that was ordered. */
    struct GessoReadout *readout;       /* Owned. With the pixels, if the scene has an inspection. */
    struct GessoStatistics *statistics; /* Owned. Likewise, if it keeps them. */
    GessoDiagnostics *warnings;         /* Owned. Of what the picture is drawn without; NULL after a failure. */
    GessoImage *image;                  /* In their place, for an exact order. */
    char *failure;                      /* In place of either. */
    bool full;                          /* At the size that was ordered. */
    bool finished;                      /* The last frame of its order. */
} GessoFrame;

void gesso_order_free(GessoOrder *order);
void gesso_frame_free(GessoFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoFrame, gesso_frame_free)

typedef struct GessoViewPainter GessoViewPainter;

GessoViewPainter *gesso_view_painter_new(GessoRenderer *renderer);
void gesso_view_painter_free(GessoViewPainter *painter);

/* Takes `order`, and drops the one before. */
void gesso_view_painter_start(GessoViewPainter *painter, GessoOrder *order);

/* When the next step should be taken, by the monotonic clock; G_MAXINT64 if there is none. */
gint64 gesso_view_painter_get_due(const GessoViewPainter *painter);
GessoFrame *gesso_view_painter_step(GessoViewPainter *painter); /* NULL if there is nothing new to show. */
