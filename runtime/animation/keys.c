#include "runtime/animation/keys.h"

#include <math.h>
#include <string.h>

#define NEARLY_ALIKE 0.999999 /* The cosine above which an arc is as good as a line. */

static double dot(const float first[4], const float second[4])
{
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += (double)first[i] * second[i];
    return sum;
}

static void normalise(float rotation[4])
{
    const double length = sqrt(dot(rotation, rotation));
    for (int i = 0; i < 4; i++)
        rotation[i] = isnormal(length) ? (float)(rotation[i] / length) : gesso_no_local_transform.rotation[i];
}

void gesso_numbers_mix(const float *from, const float *to, size_t count, double share, float *mixed)
{
    for (size_t i = 0; i < count; i++)
        mixed[i] = (float)((1 - share) * from[i] + share * to[i]);
}

void gesso_rotations_mix(const float from[4], const float to[4], double share, float mixed[4])
{
    const double cosine = dot(from, to);
    double of_from = 1 - share;
    double of_to = share;
    if (fabs(cosine) < NEARLY_ALIKE) {
        const double angle = acos(fabs(cosine));
        of_from = sin(angle * of_from);
        of_to = sin(angle * of_to);
    }
    if (cosine < 0)
        of_to = -of_to;
    for (int i = 0; i < 4; i++)
        mixed[i] = (float)(of_from * from[i] + of_to * to[i]);
    normalise(mixed);
}

/* The last key that is not after `time`, or else the first. */
static size_t find_key(const GessoClipTrack *track, float time)
{
    size_t low = 0;
    size_t high = track->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (track->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static const float *get_value(const GessoClipTrack *track, size_t key)
{
    return &track->values[(track->kind == GESSO_KEYS_CUBIC ? 3 * key + 1 : key) * track->width];
}

/* A Hermite spline. The slopes are per second. */
static void follow_curve(const GessoClipTrack *track, size_t key, double t, float *value)
{
    const double seconds = (double)track->times[key + 1] - track->times[key];
    const float *from = get_value(track, key);
    const float *to = get_value(track, key + 1);
    const float *slope_out = from + track->width;
    const float *slope_in = to - track->width;
    const double of_to = t * t * (3 - 2 * t);
    for (uint32_t i = 0; i < track->width; i++) {
        const double bend = seconds * t * (1 - t) * ((1 - t) * slope_out[i] - t * slope_in[i]);
        value[i] = (float)((1 - of_to) * from[i] + of_to * to[i] + bend);
    }
}

void gesso_clip_track_sample(const GessoClipTrack *track, double time, float *value)
{
    /* Keys are floats, so 0.1 must reach the step at 0.1f, which is a little later. */
    const size_t key = find_key(track, (float)time);
    const bool turns = track->path == GESSO_PATH_ROTATION;
    if (track->kind == GESSO_KEYS_STEP || key + 1 == track->key_count || !((float)time > track->times[key])) {
        memcpy(value, get_value(track, key), sizeof(float) * track->width);
    } else {
        const double share = (time - track->times[key]) / ((double)track->times[key + 1] - track->times[key]);
        if (track->kind == GESSO_KEYS_CUBIC)
            follow_curve(track, key, share, value);
        else if (turns)
            gesso_rotations_mix(get_value(track, key), get_value(track, key + 1), share, value);
        else
            gesso_numbers_mix(get_value(track, key), get_value(track, key + 1), track->width, share, value);
    }
    if (turns)
        normalise(value);
}
