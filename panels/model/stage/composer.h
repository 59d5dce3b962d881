/* Makes the scenes of one tab, and finds the cameras that frame them. */
#pragma once

#include "panels/model/session/look.h"
#include "panels/model/session/playback.h"
#include "panels/model/session/subject.h"
#include "panels/widgets/session/effect-shelf.h"
#include "runtime/models/staging.h"

/* It borrows the first three, which the caller sets; the rest start as zero. */
typedef struct {
    GessoModelSubject *subject;
    GessoModelLook *look;
    GessoEffectShelf *shelf;
    GessoStaging *staging;
    GessoPosture *posture; /* Of the latest scene; NULL if it had no model. */
    bool awaits_effect;    /* The latest scene lacks something that will come. */
    GessoDiagnostics *problems;
} GessoComposer;

void gesso_composer_clear(GessoComposer *composer);

GessoScene *gesso_composer_new_scene(GessoComposer *composer, const GessoClipPlayback *playback,
                                     const float to_light[3], bool highlights);

/* Holds what is picked, if `prefers_picked` and there is any, or else all that is seen; through the whole clip. */
GessoCamera gesso_composer_fit(GessoComposer *composer, const GessoClipPlayback *playback, bool prefers_picked,
                               GessoCamera camera, float aspect);

void gesso_composer_prepare(GessoComposer *composer, GessoModel *model); /* Orders the effects that it would need. */
