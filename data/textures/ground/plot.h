/* A square of ground that repeats, on which things are laid one over another. Lengths and heights are in its spots, of
 * which four make a texel. */
#pragma once

#include "data/textures/pattern.h"

#include <glib.h>

enum { PLOT_SIDE = 2 * TEXTURE_SIDE, PLOT_SPOTS = PLOT_SIDE * PLOT_SIDE };

typedef struct {
    vec3s colour; /* Linear. */
    float height;
} Spot;

typedef struct {
    Spot *spots;
    GRand *lots;
    float shade; /* How much hollows are darkened, for each spot of their depth. */
} Plot;

static inline int locate(int x, int y)
{
    return (y & (PLOT_SIDE - 1)) * PLOT_SIDE + (x & (PLOT_SIDE - 1));
}

float draw(Plot *plot, float from, float to);
vec3s draw_colour(Plot *plot, const unsigned *palette, int count, float spread); /* Between two neighbours of it. */
vec3s blend_hex(unsigned from, unsigned to, float share);

/* A number for each spot, with a mean of 0 and a standard deviation of 1. Its octaves have from `fewest` to `most`
 * cells along a side, which are powers of two. */
float *make_noise(Plot *plot, int fewest, int most, float gain);
float read_noise(const float *noise, float x, float y);

/* A blade, leaf, twig or stone. It shows where it is higher than what lies there. */
typedef struct {
    vec2s middle;
    float heading, length, width; /* Radians; and from its middle to its end and side. */
    float bend;                   /* How far its ends curve aside. */
    float taper;                  /* From 0, for an ellipse, to 1 for pointed ends. */
    float corners;                /* From 0, for a smooth outline, to 1. */
    float height, rise, bulge;    /* At its edge; from its middle to its tip; and from its edge to its middle. */
    vec3s root, tip;
    const float *grain; /* Noise that mottles it, or NULL. */
} Piece;

Piece draw_place(Plot *plot); /* Anywhere, and lying any way. */
void lay_piece(Plot *plot, const Piece *piece);
void lay_stones(Plot *plot, int count, float smallest, float largest, const unsigned palette[4], float sunk);
void lay_soil(Plot *plot, unsigned dark, unsigned light, float relief);

void make_cliff(Plot *plot);
void make_dirt(Plot *plot);
void make_dry_grass(Plot *plot);
void make_forest_floor(Plot *plot);
void make_grass(Plot *plot);
void make_gravel(Plot *plot);
void make_mud(Plot *plot);
void make_rock(Plot *plot);
void make_sand(Plot *plot);
void make_snow(Plot *plot);
