#include "panels/model/session/playback.h"

#include <math.h>

#define REST_SECONDS 10 /* Of the timeline with no clip, for materials that move. */

void gesso_clip_playback_init(GessoClipPlayback *playback)
{
    *playback = (GessoClipPlayback){.now = {.clip = -1}, .looping = true, .speed = 1, .fade_seconds = 0.3};
}

void gesso_clip_playback_clear(GessoClipPlayback *playback)
{
    g_clear_pointer(&playback->clips, g_array_unref);
}

int gesso_clip_playback_count_clips(const GessoClipPlayback *playback)
{
    return playback->clips ? (int)playback->clips->len : 0;
}

static const GessoActorClip *get_clip(const GessoClipPlayback *playback, GessoClipPlace place)
{
    return place.clip < 0 || !playback->clips ? NULL : gesso_repertoire_get(playback->clips, place.clip);
}

const GessoActorClip *gesso_clip_playback_get_clip(const GessoClipPlayback *playback)
{
    return get_clip(playback, playback->now);
}

double gesso_clip_playback_get_length(const GessoClipPlayback *playback)
{
    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    if (playback->length > 0)
        return playback->length;
    return clip ? clip->clip.seconds : REST_SECONDS;
}

/* An actor's say about looping holds when its clip is chosen or when that say changes; else the user's does. */
static void follow_looping(GessoClipPlayback *playback, bool looped)
{
    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    const bool loops = !clip || clip->loops;
    if (loops != looped)
        playback->looping = loops;
}

static bool get_own_looping(const GessoClipPlayback *playback)
{
    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    return !clip || clip->loops;
}

void gesso_clip_playback_set_clips(GessoClipPlayback *playback, GArray *clips, bool keeps_place)
{
    const GessoActorClip *played = keeps_place ? gesso_clip_playback_get_clip(playback) : NULL;
    const bool rests = keeps_place && !played && gesso_clip_playback_count_clips(playback) > 0;
    const bool looped = get_own_looping(playback);
    const int namesake = played && clips ? gesso_repertoire_find(clips, played->clip.name) : -1;
    g_autoptr(GArray) old = playback->clips;
    playback->clips = clips ? g_array_ref(clips) : NULL;
    playback->fade_left = 0;
    const int count = gesso_clip_playback_count_clips(playback);
    if (namesake >= 0) {
        playback->now.clip = namesake;
        gesso_clip_playback_seek(playback, playback->now.time);
    } else if (!played || (int)old->len != count) { /* Else it was renamed. */
        playback->now = (GessoClipPlace){.clip = count > 0 && !rests ? 0 : -1};
        playback->length = 0;
    }
    follow_looping(playback, looped);
}

void gesso_clip_playback_choose(GessoClipPlayback *playback, int clip)
{
    if (clip == playback->now.clip || clip < -1 || clip >= gesso_clip_playback_count_clips(playback))
        return;
    const bool looped = get_own_looping(playback);
    if (playback->fade_left <= playback->fade_seconds / 2) /* Else the former clip still shows more. */
        playback->former = playback->now;
    playback->fade_left = playback->playing ? playback->fade_seconds : 0;
    playback->now = (GessoClipPlace){.clip = clip};
    playback->length = 0;
    follow_looping(playback, looped);
}

void gesso_clip_playback_set_playing(GessoClipPlayback *playback, bool playing)
{
    if (playing && !playback->playing && playback->now.time >= gesso_clip_playback_get_length(playback))
        playback->now.time = 0;
    playback->playing = playing;
}

void gesso_clip_playback_seek(GessoClipPlayback *playback, double time)
{
    playback->now.time = fmin(fmax(time, 0), gesso_clip_playback_get_length(playback));
    playback->fade_left = 0;
}

void gesso_clip_playback_step(GessoClipPlayback *playback, int steps)
{
    const double slack = 1e-4;
    const double now = playback->now.time / GESSO_CLIP_STEP;
    playback->playing = false;
    gesso_clip_playback_seek(playback,
                             ((steps > 0 ? floor(now + slack) : ceil(now - slack)) + steps) * GESSO_CLIP_STEP);
}

/* True if it has come to its end. */
static bool move_on(const GessoClipPlayback *playback, GessoClipPlace *place, double seconds, double length)
{
    const GessoActorClip *clip = get_clip(playback, *place);
    const double time = place->time + seconds * (clip ? clip->speed : 1);
    place->time = playback->looping && length > 0 ? fmod(time, length) : fmin(time, length);
    return !playback->looping && time >= length;
}

void gesso_clip_playback_advance(GessoClipPlayback *playback, double seconds)
{
    if (!playback->playing)
        return;
    const double played = seconds * playback->speed;
    const GessoActorClip *former = playback->fade_left > 0 ? get_clip(playback, playback->former) : NULL;
    if (former)
        move_on(playback, &playback->former, played, former->clip.seconds);
    playback->fade_left = fmax(playback->fade_left - played, 0);
    if (move_on(playback, &playback->now, played, gesso_clip_playback_get_length(playback)) && playback->fade_left == 0)
        playback->playing = false;
}

bool gesso_clip_playback_is_moving(const GessoClipPlayback *playback)
{
    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    return playback->playing && (playback->fade_left > 0 || (clip && clip->clip.seconds > 0));
}

static GessoClipMoment get_moment(const GessoClipPlayback *playback, GessoClipPlace place)
{
    const GessoActorClip *clip = get_clip(playback, place);
    return (GessoClipMoment){clip ? &clip->clip : NULL, place.time};
}

void gesso_clip_playback_pose(const GessoClipPlayback *playback, GessoPosture *posture)
{
    const GessoClipMoment now = get_moment(playback, playback->now);
    if (playback->fade_left > 0 && playback->fade_left <= playback->fade_seconds)
        gesso_posture_cross_fade(posture, get_moment(playback, playback->former), now,
                                 (float)(1 - playback->fade_left / playback->fade_seconds));
    else
        gesso_posture_sample(posture, now);
}
