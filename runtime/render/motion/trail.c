#include "runtime/render/motion/trail.h"

#include "runtime/render/motion/inverse.h"
#include "runtime/render/motion/motion.h"

#define LONGEST_GAP 0.5    /* Seconds between two frames of one movement. */
#define SHARPEST_TURN 1.0f /* Radians from one frame to the next. */

/* From one frame to the next, a speed may grow by this factor and then by these sums. */
#define GROWTH 3.0f
#define SUDDEN_SPEED 15.0f
#define SUDDEN_TURNING 4.0f

/* That of the axis that turned furthest. */
static float measure_turn(const float from[16], const float to[16])
{
    float chord = 0;
    for (int row = 0; row < 12; row += 4)
        chord = fmaxf(chord, glms_vec3_distance(gesso_vec3_unit(gesso_vec3_load(from + row)),
                                                gesso_vec3_unit(gesso_vec3_load(to + row))));
    return 2 * asinf(fminf(chord / 2, 1));
}

/* Sets the speeds of the latest mark. False if it does not follow from the one before. */
static bool measure_step(GessoTrail *trail)
{
    GessoTrailMark *latest = &trail->latest;
    const GessoTrailMark *before = &trail->before;
    const float seconds = (float)(latest->time - before->time);
    if (!before->is_set || !(seconds > 0) || seconds > LONGEST_GAP)
        return false;
    const float turn = measure_turn(before->place, latest->place);
    latest->speed =
        glms_vec3_distance(gesso_vec3_load(before->place + 12), gesso_vec3_load(latest->place + 12)) / seconds;
    latest->turning = turn / seconds;
    return turn < SHARPEST_TURN && latest->speed <= GROWTH * before->speed + SUDDEN_SPEED &&
           latest->turning <= GROWTH * before->turning + SUDDEN_TURNING;
}

bool gesso_trail_follow(GessoTrail *trail, double time, const float place[16], float earlier[16])
{
    if (time != trail->latest.time)
        trail->before = trail->latest;
    trail->latest = (GessoTrailMark){.time = time, .is_set = true};
    memcpy(trail->latest.place, place, sizeof trail->latest.place);
    memcpy(earlier, place, sizeof trail->latest.place);
    if (!measure_step(trail) || gesso_matrices_are_equal(place, trail->before.place))
        return false;
    const float share = (float)(GESSO_MOTION_SECONDS / (time - trail->before.time));
    for (int i = 0; i < 16; i++)
        earlier[i] += share * (trail->before.place[i] - place[i]);
    return true;
}

void gesso_trail_follow_camera(GessoTrail *trail, double time, const float view[16], GessoScene *scene)
{
    float place[16];
    float earlier[16];
    gesso_matrix_undo(view, place);
    if (!gesso_trail_follow(trail, time, place, earlier))
        return;
    gesso_matrix_undo(earlier, earlier);
    gesso_scene_set_earlier_view(scene, view, earlier);
}

void gesso_camera_trails_follow(GessoCameraTrails *trails, const float view[16], GessoScene *scene)
{
    if (scene->time != trails->each[0].latest.time)
        trails->count = 0;
    if (trails->count < GESSO_MOST_TRAILS)
        gesso_trail_follow_camera(&trails->each[trails->count++], scene->time, view, scene);
}
