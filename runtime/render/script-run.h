/* Carries out the script of an effect that is shown by itself. */
#pragma once

#include "runtime/render/renderer-private.h"

/* The material whose script draws a scene: the one that all of its subject wears, outside a level. Else NULL. */
const GessoMaterial *gesso_scene_find_scripted(const GessoScene *scene);
bool gesso_scene_is_flat_script(const GessoScene *scene); /* It has a script, which draws nothing through a camera. */

/* Lives as long as a picture does, and so through many frames. */
typedef struct GessoScriptRun GessoScriptRun;

GessoScriptRun *gesso_script_run_new(void);
void gesso_script_run_free(GessoScriptRun *run);

void gesso_script_run_begin(GessoScriptRun *run); /* The next draw is of another picture. */

/* In place of gesso_drawing_add_scene. Rows stand for shares of the work here, so they must come in order, and only
 * the last leaves a picture. */
bool gesso_script_run_draw(GessoScriptRun *run, const GessoDrawing *drawing);

/* What ScriptExternal gives in a post stack. Both are made targets, of the picture's size. */
typedef struct {
    GessoTarget *colour, *depth;
    int coarseness; /* Targets that are a fraction of the picture are this many times smaller again. */
} GessoScriptScene;

/* Covers the drawing's target with a material that has no post fault, whether or not it has a script. */
bool gesso_script_run_cover(GessoScriptRun *run, const GessoDrawing *drawing, const GessoMaterial *material,
                            const GessoScriptScene *scene);

/* The target of that variable after a draw; or NULL. */
const GessoTarget *gesso_script_run_get_target(GessoScriptRun *run, int variable);
