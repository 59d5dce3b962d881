/* The flags that say how a picture is taken. */
#pragma once

#include "editor/cli/pass-options.h"
#include "resources/formats/flipbook.h"
#include "runtime/render/filters.h"
#include "runtime/render/renderer.h"

typedef struct {
    int width, height; /* Of one frame. */
    int frames;
    GessoFlipbookGrid sheet;
    bool sequence; /* Numbered files, and no sheet. */
    bool has_size, has_time, has_frame_rate;
    double time, frame_rate, exposure, bloom;
    const char *mesh, *technique, *environment; /* As given, or NULL. */
    bool as_opened; /* Where those are not given, an effect gets the shape and technique that suit it. */
    bool has_camera;
    bool is_orthographic;
    const GessoCamera *whole_camera; /* Of another picture, lens and all; or NULL. It comes before `camera`. */
    double camera[6];                /* The eye, then what it looks at. */
    bool has_light;
    double to_light[3];
    GessoBackdrop backdrop;
    double background[3];
    bool raw, grid;
    bool is_thumbnail; /* All stand on one dark ground: a level has no sky, and an image a dim chequer. */
    int view, rig;     /* In gesso_model_views and gesso_light_rigs. */
    GessoToneMap tone_map;
    GessoQuality quality;
    bool prints_statistics;
    GessoFilters filters;
    GessoPassOptions passes;
    int samples; /* 0 fits them to the load. */

    const char *clip, *fade_to, *bone, *isolate; /* As given, or NULL. */
    double fade;
    bool wireframe, shadow, figure, skeleton;
    bool needs_model; /* One of those is given, or a view that only a model has. */
} GessoRenderOptions;

extern const GOptionEntry gesso_render_option_entries[];

/* Reads what GOption collected for a picture named `output`. Returns what is wrong, or NULL. */
char *gesso_render_options_read(const char *output);
const GessoRenderOptions *gesso_render_options_get(void); /* What that read. */
void gesso_render_options_set(const GessoRenderOptions *options);
