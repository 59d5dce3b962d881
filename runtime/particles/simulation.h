/* One running instance of a particle system. It needs no GL. Use it on one thread at a time.
 *
 * It moves in the system's fixed step and is interpolated between steps, so the same seed and inputs give the same
 * particles at any frame rate, with any number of threads, and with or without AVX2. Once its particles have reached
 * their greatest number it allocates nothing. */
#pragma once

#include "runtime/include/gesso/world.h"
#include "runtime/particles/frame.h"
#include "runtime/particles/system.h"

#define GESSO_LONGEST_ADVANCE 0.25 /* Seconds. */

/* Where the system is at a time of its own clock. It is asked at every step, in place of the pose that was set. */
typedef GessoPose (*GessoPoseHook)(double time, void *data);

typedef struct {
    bool has_seed; /* Without, the file's. */
    uint64_t seed;
    int threads;   /* 0: as many as there are cores. A small system uses one whatever this says. */
    bool portable; /* Use no AVX2. So does GESSO_PORTABLE=1 in the environment. */
    bool timed;    /* Measure what each emitter costs. */
    GessoTraceHook trace;
    GessoPoseHook pose;
    void *data; /* For both hooks. */
} GessoSimulationOptions;

typedef struct GessoSimulation GessoSimulation;

GessoSimulation *gesso_simulation_new(GessoParticleSystem *system, const GessoSimulationOptions *options);
GessoSimulation *gesso_simulation_copy(const GessoSimulation *simulation); /* It goes on exactly as the original. */
void gesso_simulation_free(GessoSimulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoSimulation, gesso_simulation_free)

/* ---- Inputs. Those given before the first step hold for the warm-up too. */

/* It gets there evenly during the next advance; a teleport gets there at once, and leaves no trail. */
void gesso_simulation_move(GessoSimulation *simulation, GessoPose pose);
void gesso_simulation_teleport(GessoSimulation *simulation, GessoPose pose);
/* False if there is no such parameter, a number is not finite, or `count` is not the parameter's. */
bool gesso_simulation_set_parameter(GessoSimulation *simulation, const char *name, const float *value, int count);
void gesso_simulation_set_distance(GessoSimulation *simulation, float metres); /* From the viewer, for LODs. */
void gesso_simulation_stop(GessoSimulation *simulation); /* It spawns no more but on events, and so dies out. */

/* ---- Time */

/* For a game's frame. What is beyond GESSO_LONGEST_ADVANCE is dropped, so a hitch costs no more than that. */
void gesso_simulation_advance(GessoSimulation *simulation, double seconds);
/* Exactly, however long it takes. A time that is before the last step's start does nothing. */
void gesso_simulation_run_to(GessoSimulation *simulation, double time);
double gesso_simulation_get_time(const GessoSimulation *simulation);
bool gesso_simulation_is_finished(const GessoSimulation *simulation); /* Nothing lives, and nothing will. */

/* ---- Outputs */

typedef struct {
    float eye[3];      /* For sorting and camera offsets. */
    const bool *shown; /* One for each emitter, or NULL for all. */
} GessoParticleView;

/* Writes the vertex buffer for the present time. The frame is the simulation's, and is good until the next call. */
const GessoParticleFrame *gesso_simulation_draw(GessoSimulation *simulation, const GessoParticleView *view);

typedef struct {
    const char *name; /* The system's own text. */
    uint32_t emitter;
    double time;
    float position[3], velocity[3]; /* In world space. */
    float normal[3];                /* Of a collision, else zero. */
} GessoSimulationEvent;

#define GESSO_MAX_KEPT_EVENTS 4096

/* Those of the last advance or run, in a fixed order; the first GESSO_MAX_KEPT_EVENTS of them. */
const GessoSimulationEvent *gesso_simulation_get_events(const GessoSimulation *simulation, size_t *count);
/* All since time 0, of the system's event with that index. */
uint64_t gesso_simulation_count_events(const GessoSimulation *simulation, size_t event);

typedef struct {
    uint64_t alive, spawned;
    double seconds; /* What a step and a draw lately cost, if the simulation is timed. */
} GessoEmitterCounts;

GessoEmitterCounts gesso_simulation_count(const GessoSimulation *simulation, size_t emitter); /* Cheap. */

typedef struct {
    uint64_t alive, spawned;
    double centroid[3], min[3], max[3]; /* Of positions in the world, if any particle is alive. */
    uint64_t checksum;
} GessoParticleSurvey;

/* Of one emitter, or of all for -1, at the present time. It reads every particle. */
GessoParticleSurvey gesso_simulation_survey(GessoSimulation *simulation, int emitter);

/* A warning for each emitter that has met GESSO_MAX_PARTICLES or another limit that its file does not state. */
void gesso_simulation_report(const GessoSimulation *simulation, GessoDiagnostics *problems);
size_t gesso_simulation_measure_memory(const GessoSimulation *simulation); /* Bytes, the vertex buffer included. */
