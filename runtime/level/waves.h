/* The waves that a wind raises: a sum of Gerstner's, in which water goes round in circles.
 * data/effects/lib/ocean.fxh does the same sums. */
#pragma once

#include <stdint.h>

#define GESSO_WAVE_COUNT 20
#define GESSO_BEND_COUNT 4
#define GESSO_SURF_PERIOD 7.5 /* Seconds between the waves that run up a beach. */

typedef struct {
    double speed;   /* Metres a second. */
    double heading; /* Degrees from +Z towards +X. */
    double fetch;   /* Metres of open water that it has crossed. */
    double choppiness;
    uint32_t seed;
} GessoWind;

typedef struct {
    double way[2];    /* A unit vector in X and Z. */
    double number;    /* Radians a metre. */
    double frequency; /* Radians a second. */
    double phase;     /* At the origin, at time 0. */
    double amplitude; /* Metres. */
} GessoWave;

typedef struct {
    GessoWave each[GESSO_WAVE_COUNT];  /* The longest first. */
    GessoWave bends[GESSO_BEND_COUNT]; /* These stand still, and shift the others aside so that they never repeat. */
    double height;                     /* The significant one: the mean of the highest third, from trough to crest. */
    double length;                     /* Of those with the most energy. */
    double sway;                       /* Metres that water moves sideways for each that it rises. */
    double surf;                       /* The amplitude of what is left on a beach. */
    double shoal;                      /* The depth from which they begin to die down. */
} GessoWaves;

/* A small change of wind makes a small change to the surface, everywhere and at any time. */
GessoWaves gesso_waves_of_wind(const GessoWind *wind);

double gesso_wave_get_phase(const GessoWave *wave, double x, double z, double time);

/* How far the water that rests at (x, z) has moved, where the sea is `depth` metres deep. */
void gesso_waves_displace(const GessoWaves *waves, double x, double z, double depth, double time, double moved[3]);
