/* Pixels on the GPU to draw into. Row 0 is the top. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    int width, height;
    int stored_width, stored_height; /* Of its textures, which may be a little larger. */
    GessoPixelFormat format;
    unsigned framebuffer, colour, depth; /* GL names; `depth` holds the stencil too, and may be 0. */
    unsigned depth_format;               /* Where it is not ours to choose, GL's name for it; else 0. */
    int samples;                         /* 0 unless it is multisampled. */
    int later_colours;                   /* How many more it draws into at once. */
    int draw_buffers;                    /* Of a game's framebuffer. Only the first is drawn in. */
} GessoTarget;                           /* All zero: none. */

typedef struct {
    int x, y, width, height;
} GessoArea;

/* Gives it this shape, and keeps its pixels if it has that shape already. */
bool gesso_target_prepare(GessoTarget *target, int width, int height, GessoPixelFormat format, bool with_depth,
                          GessoDiagnostics *problems);
/* Likewise, with depth alone, as floats. */
bool gesso_target_prepare_depth(GessoTarget *target, int width, int height, GessoDiagnostics *problems);
/* Likewise, with depth alone, of the format and samples that `model` has, so that it can take a copy of that. */
bool gesso_target_prepare_depth_like(GessoTarget *target, int width, int height, const GessoTarget *model,
                                     GessoDiagnostics *problems);
void gesso_target_release(GessoTarget *target);

void gesso_target_clear_colour(GessoTarget *target, const float colour[4]);
void gesso_target_clear_depth(GessoTarget *target);                            /* Depth to 1, stencil to 0. */
void gesso_target_copy_colour(GessoTarget *target, const GessoTarget *source); /* Of the same size and format. */
void gesso_target_copy_depth(GessoTarget *target, const GessoTarget *source);  /* Of the same size. */
void gesso_target_read(const GessoTarget *target, uint8_t *rgba);              /* Waits for the drawing to end. */
void gesso_target_read_floats(const GessoTarget *target, float *rgba);
void gesso_target_write_floats(GessoTarget *target, const float *rgba);

/* For targets of depth alone. */
void gesso_target_clear_depth_in(GessoTarget *target, GessoArea area);
void gesso_target_copy_depth_in(GessoTarget *target, const GessoTarget *source, GessoArea area);
