/* The targets that one sample is drawn in, and the rules of colour before and after its items: the backdrop, bloom
 * and the tone map. */
#pragma once

#include "runtime/render/bloom.h"

/* All that a drawn backdrop depends on. It has no padding, and is compared as bytes. */
typedef struct {
    uint64_t environment; /* The serial of its image, or 0 for the studio gradient. */
    double extent[2];
    double in_linear_light, gain, dither, blur_level;
    double right[3], up[3], ahead[3];
} GessoBackdropSettings;

typedef struct {
    GessoTarget drawn;    /* Where the items go. */
    GessoTarget resolved; /* A linear picture, in eight bits. */
    GessoTarget backdrop; /* Kept between samples and between pictures. */
    GessoTarget opaque;   /* The depth that soft particles fade into. */
    GessoBackdropSettings backdrop_settings;
    GessoBloom bloom;
} GessoCanvas; /* Starts as all zero. */

void gesso_canvas_release(GessoCanvas *canvas);

bool gesso_scene_is_tone_mapped(const GessoScene *scene);
float gesso_scene_get_gain(const GessoScene *scene); /* The exposure as a factor, where it applies. */

/* Whether the items are to be drawn as a layer, with the backdrop added afterwards. */
bool gesso_scene_is_layered(const GessoScene *scene);

float gesso_scene_get_linear_background(const GessoScene *scene, int channel);
bool gesso_scene_would_map_background(const GessoScene *scene); /* It is flat, and the tone map would change it. */

/* The studio's gradient or the environment, over any target. `where` may also give a cut and states. */
bool gesso_backdrop_draw(GessoRenderer *renderer, const GessoView *view, GessoDraw where, GessoDiagnostics *problems);

/* Leaves `drawn` with the backdrop, and with empty depth and stencil. */
bool gesso_canvas_begin(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view,
                        GessoDiagnostics *problems);

/* The sample as it is shown. Over a transparent backdrop, unless it is raw, it is still a layer.
 * A picture's bloom is that of its `first` sample. */
bool gesso_canvas_finish(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view, bool first, uint8_t *rgba,
                         GessoDiagnostics *problems);
