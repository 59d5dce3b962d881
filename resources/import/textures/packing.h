/* Makes one image out of the channels of several. Any thread. */
#pragma once

#include "resources/formats/image.h"

typedef enum {
    GESSO_TAKE_SAME, /* The channel that it fills; for alpha from another image that is opaque, its grey. */
    GESSO_TAKE_RED,
    GESSO_TAKE_GREEN,
    GESSO_TAKE_BLUE,
    GESSO_TAKE_ALPHA,
    GESSO_TAKE_GREY,
    GESSO_TAKE_BLACK,
    GESSO_TAKE_WHITE,
} GessoTake;

typedef struct {
    GessoImage *image; /* NULL: the base. */
    GessoTake take;
    bool inverts;
} GessoChannelSource;

/* A letter for each of the four channels: "RGBA", or "L--A" for grey with alpha. */
const char *gesso_texture_name_channels(const GessoImage *image);

bool gesso_packing_changes_nothing(const GessoChannelSource sources[4]);

/* The top mip of every plane of `base`, with 16 bits or more if any image has. Images of another size are stretched to
 * fit. A normal map of two channels gets its blue back. NULL if memory is short. */
GessoImage *gesso_texture_pack(const GessoImage *base, const GessoChannelSource sources[4]);
