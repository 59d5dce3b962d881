/* Tells how something moves from where it is seen in one frame after another. */
#pragma once

#include "runtime/render/scene.h"

typedef struct {
    double time;          /* Seconds. */
    float place[16];      /* From the thing to the world. */
    float speed, turning; /* On its way here: metres and radians a second. */
    bool is_set;
} GessoTrailMark;

typedef struct {
    GessoTrailMark latest, before;
} GessoTrail; /* All zero at first. */

/* It is at `place` now. Gives where it was GESSO_MOTION_SECONDS ago, which is the same place, and false, if it stands
 * still, is new, or has jumped: a move far faster than the one before it is a cut. A second call at one time replaces
 * the first. */
bool gesso_trail_follow(GessoTrail *trail, double time, const float place[16], float earlier[16]);

/* Likewise for a camera with that view matrix, whose motion `scene` is given. */
void gesso_trail_follow_camera(GessoTrail *trail, double time, const float view[16], GessoScene *scene);

#define GESSO_MOST_TRAILS 4

/* For a game that may draw a few views of each frame, always in the same order. All zero at first. */
typedef struct {
    GessoTrail each[GESSO_MOST_TRAILS];
    int count; /* Of the views drawn at the latest time. */
} GessoCameraTrails;

void gesso_camera_trails_follow(GessoCameraTrails *trails, const float view[16], GessoScene *scene); /* At its time. */
