/* What stands in for a game while a system is tried out: a path for it to move on, a ground, and a camera. */
#pragma once

#include "runtime/particles/simulation.h"

typedef enum {
    GESSO_MOTION_STILL,
    GESSO_MOTION_CIRCLE,
    GESSO_MOTION_LINE, /* To and fro along X. */
    GESSO_MOTION_EIGHT,
    GESSO_MOTION_COUNT,
} GessoMotion;

typedef struct {
    GessoMotion motion;
    float radius;   /* Metres. */
    float speed;    /* Metres a second; on average, where it varies. */
    bool ground;    /* The world that particles collide with is the plane y = 0. */
    float distance; /* From the viewer, for LODs. */
} GessoRehearsal;

extern const GessoRehearsal gesso_default_rehearsal;
extern const char *const gesso_motion_names[]; /* "still", "circle", "line", "eight", NULL. */

GessoPose gesso_rehearsal_get_pose(const GessoRehearsal *rehearsal, double time);
double gesso_rehearsal_get_period(const GessoRehearsal *rehearsal); /* Seconds for one round; 0 when still. */

/* `rehearsal` must outlive the simulation and its copies. The hooks in `options`, which may be NULL, are ignored. */
GessoSimulation *gesso_rehearsal_start(const GessoRehearsal *rehearsal, GessoParticleSystem *system,
                                       const GessoSimulationOptions *options);

/* What a camera should hold to show the system from `from` to `to` seconds: all but stray particles. It simulates
 * that time. The unit sphere if nothing shows. */
GessoBounds gesso_rehearsal_measure(const GessoRehearsal *rehearsal, GessoParticleSystem *system,
                                    const GessoSimulationOptions *options, double from, double to);
