/* What the parts of the renderer share. */
#pragma once

#include "materials/features.h"
#include "runtime/gpu/lru.h"
#include "runtime/render/level-values.h"
#include "runtime/render/renderer.h"
#include "runtime/render/screen-effects.h"
#include "runtime/render/stand-ins.h"
#include "runtime/render/view.h"
#include "runtime/render/workspace.h"

struct GessoRenderer {
    GessoDevice *device;
    GessoStandIns stand_ins;
    GessoScreenEffects screen_effects;
    GessoMesh *quads;              /* Of batches.h. */
    GessoEffect *lettering_effect; /* From its first use. */
    GessoShadowMaps shadow_maps;
    GessoEffect *motion_effect; /* From its first use. */
    GessoLru *filled;           /* GessoImage, of procedural.h. */
    struct GessoEstate *estate; /* Of land/estate.h; from the first terrain. */
    bool streams_land;
    bool is_hosted; /* It draws over a game's picture. */
};

GessoRenderer *gesso_renderer_new_for_host(GessoHostState *host, GessoDiagnostics *problems); /* As a device is. */
void gesso_renderer_trim(GessoRenderer *renderer);                                            /* Likewise. */

/* Some rows of one sample, being drawn. All is borrowed. */
typedef struct {
    GessoRenderer *renderer;
    const GessoView *view;
    GessoDraw where; /* Gives the target, the cut, the least alpha and features that all draws have. */
    /* A layer is drawn over (0, 0, 0, 1), and its alpha then tells how much of what lies beneath shows through. */
    bool as_layer;
    GessoDiagnostics *problems;
    const GessoLevelValues *level;  /* NULL unless a level is being lit. */
    bool has_depth;                 /* The target has some before anything is drawn. */
    const GessoDrawArgument *given; /* For each variable of an item, what a script puts in its place; or NULL. */
    float gain;                     /* The exposure as a factor, where the target holds light; else 0. */
    struct GessoTap *tap;           /* Of tap.h, while a readout is taken. */
    GessoWorkspace *workspace;      /* May be NULL. */
    const GessoBounds *instances;   /* Around all of them, while an item stands for several. */
    GessoTarget *shown;             /* Unless NULL, shown colours from post effects go here and not to the target. */
    bool is_hazed;                  /* The opaque things have their haze, so what follows needs its own. */
    const GessoBounds *veiled;      /* Around what is being drawn then; NULL if it is to have none. */
} GessoDrawing;

/* Of a technique with a script, only its surface, and a warning. NULL with an error. */
const GessoTechnique *gesso_drawing_get_technique(const GessoDrawing *drawing, const GessoMaterial *material);

/* All of a draw but its pass and states. `texture`, unless NULL, takes the place of the first colour texture.
 * `memory` gains what the result is made of. */
GessoDraw gesso_drawing_prepare(const GessoDrawing *drawing, const GessoDrawItem *item, const GessoImage *texture,
                                GPtrArray *memory);

/* Changes `states` as a layer needs. */
bool gesso_drawing_add_pass(const GessoDrawing *drawing, GessoDraw draw, const GessoPass *pass, GessoPassStates states);

/* For the overdraw view: `placing`, with a pixel stage and states that add 1 to each pixel that it covers. */
GessoPass gesso_drawing_get_counting_pass(const GessoDrawing *drawing, const GessoPass *placing);
