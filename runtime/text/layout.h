/* Where the letters of a text go. Lengths are in ems, right and down from the top left of its box. */
#pragma once

#include "runtime/text/font.h"

#define GESSO_MOST_LETTERS 16384 /* Characters of one text; the rest is left out. */

typedef enum { GESSO_LINES_LEFT, GESSO_LINES_CENTRE, GESSO_LINES_RIGHT } GessoLineAlignment;

/* All zero: as the font has it. */
typedef struct {
    GessoLineAlignment alignment;
    float wrap;         /* A longer line is broken, at a space if it has one. 0 for never. */
    float spacing;      /* More room between letters. */
    float line_spacing; /* More between lines. */
    float weight;       /* What is added to each side of a stroke, and so needs room. A font bitmap takes none. */
    bool is_in_cells;   /* All letters have the same pitch, and those that are too wide are narrowed. */
} GessoLayoutOptions;

typedef struct {
    float pen[2];       /* On the baseline. */
    float corner[2];    /* Of its picture, from the pen. */
    float size[2];      /* Likewise. */
    uint16_t texels[4]; /* X, Y, width and height on the sheet. */
    uint32_t character; /* Which of the text it is, from 0. */
    float colour[4];    /* sRGB and alpha. */
} GessoLetter;

/* It does not change once it is shared. */
typedef struct {
    GessoLetterSheet *sheet;
    float size[2];  /* Of its box, which its longest line fills. */
    float pitch[2]; /* Of cells and of lines. */
    float ascent;   /* Down to the first baseline. */
    int line_count;
    size_t character_count; /* With spaces and line ends. */
    size_t count;           /* Of those that show. */
    GessoLetter letters[];
} GessoTextLayout;

/* `text` is UTF-8, and nothing in it but line ends and tabs has a meaning. The letters are white. */
GessoTextLayout *gesso_text_layout_new(GessoFont *font, const char *text, const GessoLayoutOptions *options);
GessoTextLayout *gesso_text_layout_ref(GessoTextLayout *layout);
void gesso_text_layout_unref(GessoTextLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTextLayout, gesso_text_layout_unref)

/* From the first letter that shows to the last. */
void gesso_text_layout_blend(GessoTextLayout *layout, const float first[4], const float last[4]);
void gesso_text_layout_paint(GessoTextLayout *layout, size_t character, size_t count, const float colour[4]);
