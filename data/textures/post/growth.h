/* Things that grow in from the edges of the screen, one branch at a time. A branch stops where it meets another. */
#pragma once

#include "resources/formats/image.h"

enum { GROWTH_RANKS = 3 }; /* Stems, their branches, and the twigs of those. */

/* Lengths are in texels and angles in radians. */
typedef struct {
    float length[2]; /* The least and the most. */
    float radius;
    float speed;   /* Texels a tick, at most 1. */
    float curl;    /* The most that it turns in a texel, always the same way. */
    float coil;    /* How far it winds up at its end. */
    float wander;  /* How much it turns this way and that. */
    float spacing; /* Between its branches; 0 for none. */
    float angle;   /* Of those. */
    float splits;  /* The chance that one is of its own rank. */
    float gap;     /* That it keeps from others; 0 to cross them. */
} GrowthRank;

typedef struct {
    int stems;
    int ticks;      /* Until all is grown. */
    bool is_paired; /* Branches leave on both sides at once, as on a feather. */
    float tilt;     /* Of each branch as a whole, by the way that it points, so that some catch the light. */
    GrowthRank ranks[GROWTH_RANKS];
} Species;

/* Red and green are the slope, right and down, about a half. Blue is the thickness: 1 along the middle of a stem. Alpha
 * is when the growth gets there, from 0 to 1. */
GessoImage *grow(const Species *species);
