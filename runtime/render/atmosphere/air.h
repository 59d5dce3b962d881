/* How the Earth's air scatters and absorbs light, as true to life. Heights are metres above the sea, a `rise` is the
 * sine of an angle above the horizontal, and colours are for light of 650, 550 and 450 nm.
 *
 * Scattering by molecules (Rayleigh) and by droplets (Mie) is summed along each ray, as in Sean O'Neil's "Accurate
 * Atmospheric Scattering" (GPU Gems 2). Ozone, which keeps the twilight blue, and light that is scattered more than
 * once follow Sébastien Hillaire's "A Scalable and Production Ready Sky and Atmosphere Rendering Technique". */
#pragma once

#include "resources/formats/vector.h"

#define GESSO_EARTH_RADIUS 6371000.0
#define GESSO_MOLECULES_HEIGHT 8000.0f /* Over which their density falls to 1/e. */
#define GESSO_DROPLETS_HEIGHT 1200.0f
#define GESSO_DROPLETS_SCATTER 2e-5f /* In a metre at the sea, for a haziness of 1. */
#define GESSO_AIR_STEPS 32

extern const vec3s gesso_molecules_scatter; /* In a metre at the sea. */
extern const vec3s gesso_ozone_absorbs;     /* In a metre at 25 km, where it is thickest. */

/* It does not change, so any thread may read it. */
typedef struct GessoAir GessoAir;

GessoAir *gesso_air_new(float haziness); /* It takes a few milliseconds. */
GessoAir *gesso_air_ref(GessoAir *air);
void gesso_air_unref(GessoAir *air);

/* The share of the sun's light that gets there. It is 0 where the Earth is in the way. */
vec3s gesso_air_get_sunlight(const GessoAir *air, float height, float sun_rise);

float gesso_air_get_horizon(float height); /* Its rise, which is never above 0. */

/* The places along a ray, until it meets the ground or leaves the air. */
typedef struct {
    float start_radius;
    int count;
    struct {
        float distance, radius;
        float row, horizon;        /* Of its height, in the air's tables. */
        vec3s molecules, droplets; /* What each scatters there, less what is lost on the way back. */
    } steps[GESSO_AIR_STEPS];
    vec3s clearness; /* The share of light that gets along all of it. */
} GessoAirPath;

void gesso_air_trace(const GessoAir *air, float height, float rise, int steps, GessoAirPath *path);

/* Radiance along a path, under a sun whose irradiance is 1. */
typedef struct {
    vec3s once, again; /* Of light that is scattered once, and more often. */
} GessoAirLight;

/* `cosine` is between the ray and the way to the sun. */
GessoAirLight gesso_air_gather(const GessoAir *air, const GessoAirPath *path, float sun_rise, float cosine);
