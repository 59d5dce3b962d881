/* Text in a world: a game's display, labels that face the camera, and signs. gesso_painter_draw draws it, and it needs
 * no pack or level. A world of nothing but texts on the screen is drawn straight over what the framebuffer holds. */
#pragma once

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t index, generation;
} GessoTextId; /* All zero: none. Any other has a generation above 0. */

typedef enum {
    GESSO_TEXT_ON_SCREEN, /* Over the finished picture, in exact colours. Later ones cover earlier ones. */
    GESSO_TEXT_IN_WORLD,  /* In the XY plane of its pose. It reads from either side. */
    GESSO_TEXT_FACING,    /* At its pose's position, and turned to the camera. */
} GessoTextPlace;

typedef enum { GESSO_TEXT_LEFT, GESSO_TEXT_CENTRE, GESSO_TEXT_RIGHT } GessoTextAlignment;

typedef enum {
    GESSO_ANCHOR_TOP_LEFT,
    GESSO_ANCHOR_TOP,
    GESSO_ANCHOR_TOP_RIGHT,
    GESSO_ANCHOR_LEFT,
    GESSO_ANCHOR_CENTRE,
    GESSO_ANCHOR_RIGHT,
    GESSO_ANCHOR_BOTTOM_LEFT,
    GESSO_ANCHOR_BOTTOM,
    GESSO_ANCHOR_BOTTOM_RIGHT,
} GessoTextAnchor;

typedef enum {
    GESSO_TEXT_FREE,
    GESSO_TEXT_ON_PIXELS, /* On the screen, its size and each letter's place are whole pixels. */
    GESSO_TEXT_IN_CELLS,  /* All letters have one pitch. On the screen, that is whole pixels, and `offset` whole cells.
                           */
} GessoTextSnap;

/* Colours are 0xRRGGBBAA, as the screen shows them. Lengths are in ems unless it says otherwise. All is copied. */
typedef struct {
    size_t size;      /* sizeof this struct. New fields go last; zero means the default. */
    const char *text; /* UTF-8, up to 16,384 characters. It is never parsed: only line ends and tabs have a meaning. */
    const uint32_t
        *letter_colours; /* For its first characters, counting spaces and line ends. The rest have `colour`. */
    size_t letter_colour_count;

    /* The name of a TrueType or OpenType file in a pack, or of a picture with a letter in each cell. The default font
     * stands in for none; and, with a fault in the log, for one that cannot be used. */
    const char *font;
    const char *font_letters;    /* Of those cells, row by row. By default from the space on; with 256 cells, from 0. */
    int font_columns, font_rows; /* By default 16 and 6. */
    const char *texture;         /* The name of one that is stretched behind it. */

    GessoTextPlace place;
    float em; /* Its size: pixels on the screen, by default 20; else metres, by default 0.5. */
    /* The point of the text that stands at its pose; or, on the screen, at that same point of the viewport. */
    GessoTextAnchor anchor;
    float offset[2];   /* On the screen, in pixels: inwards from an edge; from the middle, right and down. */
    float screen_side; /* With this, pixels are those of a viewport whose shorter side has so many, and it scales. */
    GessoPose pose;
    float angle; /* Degrees anticlockwise about its anchor, on the screen or when facing. */

    GessoTextAlignment alignment; /* Of its lines to each other. */
    GessoTextSnap snap;
    float wrap;                  /* A longer line is broken between words. By default none is. */
    float spacing, line_spacing; /* More room between letters, and between lines. */
    float weight;                /* What is added to each side of a stroke: 0.02 is bold. */

    uint32_t colour;         /* By default white. */
    float outline;           /* With the weight, at most 0.15. */
    uint32_t outline_colour; /* By default black. */
    float shadow[2];         /* Right and down; at most 1. */
    uint32_t shadow_colour;  /* By default black, and a little clear. */
    uint32_t background;     /* By default there is none, or the texture as it is. */
    float padding, rounding; /* Of the background. Above and below, where lines have room, the padding is half. */
    float fade;              /* Of all of it: from 0 to 1, where it is gone. */
    float glow;              /* In the world, its letters have 1 + this times their light, for bloom. */
    bool is_on_top;          /* In the world, nothing hides it, and post effects leave it alone. */
} GessoTextOptions;

/* None if an option is out of range, or the world has 65,536 texts. */
GESSO_API GessoTextId gesso_text_create(GessoWorld *world, const GessoTextOptions *options);
GESSO_API void gesso_text_destroy(GessoWorld *world, GessoTextId id);

/* Gives it these options in place of all that it had. It is cheap enough for every frame. After a failure it is as it
 * was. */
GESSO_API bool gesso_text_change(GessoWorld *world, GessoTextId id, const GessoTextOptions *options);

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    float width,
        height;     /* In the unit of `em`, with the padding of a background, and before it is snapped or turned. */
    float baseline; /* Of its first line, from its top. */
    int line_count;
} GessoTextMeasures;

/* Of a text with those options, which need not exist. It needs no GL. */
GESSO_API bool gesso_text_measure(GessoWorld *world, const GessoTextOptions *options, GessoTextMeasures *measures);

#ifdef __cplusplus
}
#endif
