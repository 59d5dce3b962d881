/* The ways in which DDS and KTX files lay out texels. */
#pragma once

#include "resources/formats/image.h"

typedef enum {
    GESSO_NUMBERS_UNSIGNED, /* From 0 to 1. */
    GESSO_NUMBERS_SIGNED,   /* From -1 to 1. */
    GESSO_NUMBERS_FLOAT,
    GESSO_NUMBERS_SHARED_EXPONENT,
} GessoNumbers;

typedef struct {
    GessoPixelFormat format; /* That it is read into. */
    size_t unit_size;        /* Of a texel or a block, in the file. */
    bool is_copied;          /* The file's bytes are that format's. */
    GessoNumbers numbers;
    int shifts[4], widths[4]; /* In bits; a missing channel has no width. */
    int channels;
    char name[24];
} GessoLayout;

/* `text` is the name of a block format, or fields from the lowest bit up and how to read them: "B5G6R5", "R16G16
 * float", "R8G8 signed", "R9G9B9X5 exponent". L is grey and X unused. */
GessoLayout gesso_layout_parse(const char *text);

/* False if the masks, of red, green, blue and alpha, make no sense. Equal masks of the colours mean grey. */
bool gesso_layout_from_masks(GessoLayout *layout, uint32_t bits, const uint32_t masks[4], GessoNumbers numbers);

void gesso_layout_describe(const GessoLayout *layout, bool is_srgb, GessoImage *shape); /* All but its size. */

/* Of one plane in the file, whose rows are padded to a multiple of `alignment`. */
size_t gesso_layout_measure(const GessoLayout *layout, const GessoImage *shape, int mip, size_t alignment);

/* Fills `count` planes from `first` on. */
void gesso_layout_unpack(const GessoLayout *layout, const uint8_t *stored, size_t alignment, GessoImage *image, int mip,
                         int first, int count);
