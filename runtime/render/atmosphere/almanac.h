/* Where the sun, the moon and the stars stand. */
#pragma once

#include "resources/formats/vector.h"

typedef struct {
    float hour;     /* The sun is highest at 12. */
    float latitude; /* Degrees. */
    float season;   /* From midwinter at -1 to midsummer at 1, on either side of the equator. */
    float north;    /* Degrees from +Z towards +X. */
} GessoDate;

typedef struct {
    vec3s to_sun, to_moon;
    GessoAxes stars; /* They turn with the sky, about their Y. */
} GessoAlmanac;

/* The moon is always full, and keeps high enough to be up all night. */
GessoAlmanac gesso_almanac_of(GessoDate date);
