/* The values between keys, as glTF 2.0 defines them. */
#pragma once

#include "resources/formats/model.h"

/* Writes the track's `width` numbers. Before its first key and after its last, it holds their values. */
void gesso_clip_track_sample(const GessoClipTrack *track, double time, float *value);

/* `mixed` may be `from` or `to`. A `share` of 0 is all `from`. Rotations turn evenly, the short way round. */
void gesso_numbers_mix(const float *from, const float *to, size_t count, double share, float *mixed);
void gesso_rotations_mix(const float from[4], const float to[4], double share, float mixed[4]);
