/* The flags that say how a picture is taken. */
#pragma once

#include "runtime/render/renderer.h"

typedef struct {
    int width, height; /* Of one frame. */
    int frames, columns, rows;
    double time, frame_rate, exposure;
    const char *mesh, *technique, *environment; /* As given, or NULL. */
    bool has_camera;
    double camera[6]; /* The eye, then what it looks at. */
    bool has_light;
    double to_light[3];
    GessoBackdrop backdrop;
    double background[3];
    bool raw;
} GessoRenderOptions;

extern const GOptionEntry gesso_render_option_entries[];

/* Reads what GOption collected. Returns what is wrong, or NULL. */
char *gesso_render_options_read(GessoRenderOptions *options);
