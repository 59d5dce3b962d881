/* The targets of one scripted technique, and what they hold from one frame to the next. */
#pragma once

#include "runtime/gpu/device.h"
#include "runtime/render/scene.h"
#include "runtime/render/script-plan.h"

typedef struct GessoScriptTargets GessoScriptTargets;

GessoScriptTargets *gesso_script_targets_new(const GessoMaterial *material);
void gesso_script_targets_free(GessoScriptTargets *targets);
bool gesso_script_targets_suit(const GessoScriptTargets *targets, const GessoMaterial *material);

/* Before a picture. A later time or a stroke of the pointer makes it the next frame, an earlier time starts again, and
 * anything else draws the same frame anew. Returns whether it is a first frame. */
bool gesso_script_targets_begin_frame(GessoScriptTargets *targets, const GessoScene *scene,
                                      const GessoMaterial *material);

/* Until the next call for that variable, `target` is read in its place. Nothing may draw into it. */
void gesso_script_targets_borrow(GessoScriptTargets *targets, int variable, GessoTarget *target);

/* Those whose ratio to the picture is below 1 become this many times smaller again. */
void gesso_script_targets_coarsen(GessoScriptTargets *targets, int coarseness);

/* Before each sample: sizes them to suit `picture`, and gives them what they held when the frame began. */
bool gesso_script_targets_rewind(GessoScriptTargets *targets, GessoTarget *picture, GessoDiagnostics *problems);
/* After a whole sample: keeps what the next frame will start from. */
bool gesso_script_targets_keep(GessoScriptTargets *targets, GessoDiagnostics *problems);

GessoTarget *gesso_script_targets_get(GessoScriptTargets *targets, int variable); /* Or GESSO_THE_PICTURE; or NULL. */

/* What an act draws into, until the next call. `colour`, unless NULL, takes the place of all its colour targets.
 * NULL with an error. */
GessoTarget *gesso_script_targets_bind(GessoScriptTargets *targets, const GessoScriptAct *act,
                                       const GessoTarget *colour, GessoDiagnostics *problems);

/* Points `arguments` at the targets that an act reads. One that it also draws into is read as it was before; that
 * copy, and mips, are made only if this is the act's `first` part. */
bool gesso_script_targets_lend(GessoScriptTargets *targets, const GessoScriptAct *act, bool first,
                               GessoDrawArgument *arguments, GessoDiagnostics *problems);
