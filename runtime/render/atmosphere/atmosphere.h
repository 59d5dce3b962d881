/* A level's `sky` at one moment: all its light, as it is to be shown. It does not change, so any thread may read it. */
#pragma once

#include "runtime/render/atmosphere/air.h"
#include "runtime/render/atmosphere/almanac.h"
#include "runtime/render/scene.h"

/* As the entity has them. It has no padding, and is compared as bytes. */
typedef struct {
    GessoDate date;
    float clouds, haziness, distance_haze, mist, mist_height, moonlight;
    vec3s ground;
} GessoWeather;

/* For molecules, droplets and mist: the optical depth of a metre at a height of 0, for green, as haze has it. */
vec3s gesso_weather_get_thickness(const GessoWeather *weather);

enum { GESSO_SKY_COLUMNS = 41, GESSO_SKY_HORIZON = 32, GESSO_SKY_ROWS = 2 * GESSO_SKY_HORIZON + 1 };

/* As level/atmosphere.fxh reads it. A column goes by the sine of half the turn from the sun, and a row by the root of
 * the rise. Above the horizon it holds the sky, and below it the colour that things fade to. */
typedef struct {
    float texels[GESSO_SKY_ROWS][GESSO_SKY_COLUMNS][4];
} GessoSkyTable;

typedef struct GessoAtmosphere {
    uint64_t serial;
    GessoWeather weather;
    GessoAir *air;
    GessoAlmanac almanac;
    vec2s sunward;    /* The way to the sun, laid flat: X and Z. */
    float gain;       /* By which the eye has adapted to the sky. */
    float night;      /* From 0 by day to 1. */
    float overcast;   /* Likewise, for how much the clouds are one grey sheet. */
    GessoLight light; /* The sun's, or by night the moon's. */
    vec3s sun_disc, moon_disc;
    vec3s cloud_light, cloud_shade; /* What the key light adds to a cloud, and what one shows without it. */
    vec3s plain;                    /* The ground below the horizon, before haze. */
    GessoSkyTable table;            /* From the sea. */
    GessoEnvironment *environment;
    GessoImage *cloud_map;
} GessoAtmosphere;

/* It shares what it can with `earlier`, which may be NULL; if nothing differs, it is that one. */
GessoAtmosphere *gesso_atmosphere_new(const GessoWeather *weather, GessoAtmosphere *earlier);
GessoAtmosphere *gesso_atmosphere_ref(GessoAtmosphere *atmosphere);
void gesso_atmosphere_unref(GessoAtmosphere *atmosphere);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoAtmosphere, gesso_atmosphere_unref)

void gesso_atmosphere_fill_table(const GessoAtmosphere *atmosphere, float height, GessoSkyTable *table);
vec3s gesso_atmosphere_look(const GessoAtmosphere *atmosphere, const GessoSkyTable *table, vec3s ray);
