/* The part of a texture that is on show: one plane of one mip, or the six faces of a cube unfolded into a cross.
 * It does not change, so any thread may read it. */
#pragma once

#include "resources/formats/image.h"
#include "resources/import/textures/packing.h"

#define GESSO_CUBE_FACES 6
#define GESSO_MAX_TEXTURE_LEVELS 15

extern const char *const gesso_cube_face_names[GESSO_CUBE_FACES];

typedef struct {
    int mip, layer;
    int slice; /* Counted in the top mip. */
    int face;  /* -1: all, unfolded. */
} GessoTexturePart;

typedef struct {
    int plane;
    int column, row;
    /* That plane with no blocks and no sign; then ever smaller copies of it, down to one texel, for distant views. */
    GessoImage *levels[GESSO_MAX_TEXTURE_LEVELS];
} GessoTextureCell;

typedef struct {
    GessoImage *image;
    int mip;
    int width, height; /* Of a cell, in texels. */
    int columns, rows;
    int channels;
    bool is_linear; /* The pictures hold linear light. */
    bool is_signed; /* Their colours from 0 to 1 stand for -1 to 1. */
    int cell_count, level_count;
    GessoTextureCell cells[GESSO_CUBE_FACES];
} GessoTextureSpread;

/* Of the nearest part that `image` has. With `rival`, an image that it is compared with, its pictures are encoded as
 * that one's are. NULL if memory is short. */
GessoTextureSpread *gesso_texture_spread_new(GessoImage *image, GessoTexturePart part, const GessoImage *rival);
GessoTextureSpread *gesso_texture_spread_ref(GessoTextureSpread *spread);
void gesso_texture_spread_unref(GessoTextureSpread *spread);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTextureSpread, gesso_texture_spread_unref)

/* How far apart their values are, at the size of the first. NULL if memory is short. */
GessoTextureSpread *gesso_texture_spread_new_difference(const GessoTextureSpread *first,
                                                        const GessoTextureSpread *second);

/* Of red, green and blue, how many can be compared. Blocks of one or two channels drop the rest on purpose. */
int gesso_texture_count_common_channels(const GessoTextureSpread *first, const GessoTextureSpread *second);

typedef struct {
    int x, y;
    float values[4]; /* As stored. */
} GessoTexel;

/* The texel at a point that is measured in cells. False outside them. */
bool gesso_texture_spread_probe(const GessoTextureSpread *spread, double across, double down, GessoTexel *texel);

/* One channel in the format's own terms: 0 to 255, 0 to 65535, or a real number. */
void gesso_texture_format_value(const GessoImage *image, float value, char text[G_ASCII_DTOSTR_BUF_SIZE]);
