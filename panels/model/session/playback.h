/* Which clip plays, and where in it. It knows no clock: time that has passed is an argument. */
#pragma once

#include "runtime/animation/posture.h"
#include "runtime/models/repertoire.h"

#define GESSO_CLIP_STEP (1.0 / 30) /* Seconds. */

typedef struct {
    int clip; /* -1 is the rest pose. */
    double time;
} GessoClipPlace;

typedef struct {
    GArray *clips; /* GessoActorClip. Owned; may be NULL. */
    GessoClipPlace now, former;
    double fade_left; /* Seconds for which `former` still shows. */
    bool playing, looping;
    double speed, fade_seconds;
    double length; /* Seconds; 0 follows the clip. */
} GessoClipPlayback;

void gesso_clip_playback_init(GessoClipPlayback *playback);
void gesso_clip_playback_clear(GessoClipPlayback *playback);

/* With `keeps_place` it stays in the clip of the same name; else it starts the first. */
void gesso_clip_playback_set_clips(GessoClipPlayback *playback, GArray *clips, bool keeps_place);
int gesso_clip_playback_count_clips(const GessoClipPlayback *playback);
const GessoActorClip *gesso_clip_playback_get_clip(const GessoClipPlayback *playback); /* NULL at rest. */
double gesso_clip_playback_get_length(const GessoClipPlayback *playback);

void gesso_clip_playback_choose(GessoClipPlayback *playback, int clip); /* While it plays, with a cross-fade. */
void gesso_clip_playback_set_playing(GessoClipPlayback *playback, bool playing);
void gesso_clip_playback_seek(GessoClipPlayback *playback, double time);
void gesso_clip_playback_step(GessoClipPlayback *playback, int steps); /* Pauses, on a whole step. */
void gesso_clip_playback_advance(GessoClipPlayback *playback, double seconds);

bool gesso_clip_playback_is_moving(const GessoClipPlayback *playback);
void gesso_clip_playback_pose(const GessoClipPlayback *playback, GessoPosture *posture);
