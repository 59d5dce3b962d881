/* The flags that say how a picture is taken. */
#pragma once

#include "resources/formats/flipbook.h"
#include "runtime/render/renderer.h"

typedef struct {
    int width, height; /* Of one frame. */
    int frames;
    GessoFlipbookGrid sheet;
    bool sequence; /* Numbered files, and no sheet. */
    bool has_time, has_frame_rate;
    double time, frame_rate, exposure, bloom;
    const char *mesh, *technique, *environment; /* As given, or NULL. */
    bool has_camera;
    double camera[6]; /* The eye, then what it looks at. */
    bool has_light;
    double to_light[3];
    GessoBackdrop backdrop;
    double background[3];
    bool raw, grid, overdraw;
} GessoRenderOptions;

extern const GOptionEntry gesso_render_option_entries[];

/* Reads what GOption collected for a picture named `output`. Returns what is wrong, or NULL. */
char *gesso_render_options_read(const char *output);
const GessoRenderOptions *gesso_render_options_get(void); /* What that read. */
