/* What the kinds of font, their sheets and the layout share. */
#pragma once

#include "runtime/text/font.h"

#define GESSO_MISSING_LETTER 0xffff /* No character: it stands for all that a font lacks. */

typedef struct {
    float advance;
    float left, top;     /* Of its picture, right of the pen and below the baseline. */
    uint16_t texels[4];  /* X, Y, width and height on the sheet. All zero for a space. */
    float ink_left, ink; /* Where what shows of it begins, and how wide that is. */
} GessoGlyph;

/* A letter as distances to its edge, in texels, positive within. */
typedef struct {
    GessoGlyph glyph; /* But for its X and Y. */
    float *distances; /* Owned; NULL for a space. */
} GessoDrawnLetter;

typedef struct {
    bool (*draw)(void *source, gunichar letter, GessoDrawnLetter *drawn); /* False if it lacks it. May be NULL. */
    float (*kern)(void *source, gunichar first, gunichar second);         /* May be NULL. */
    GDestroyNotify free;                                                  /* May be NULL. */
} GessoFontKind;

struct GessoFont {
    const GessoFontKind *kind;
    void *source;
    float ascent, descent, line; /* All positive. `line` is from one baseline to the next. */
    float cell;                  /* The usual pitch of its letters in cells. */
    GMutex lock;                 /* Of what follows, and of `source`. */
    GessoLetterSheet *sheet;
    GHashTable *kerning;
};

GessoFont *gesso_font_new(const GessoFontKind *kind, void *source, GessoLetterSheet *sheet); /* Takes both. */

/* With the lock held. NULL if the sheet is full. A letter that the font lacks gives a box. */
const GessoGlyph *gesso_font_find_glyph(GessoFont *font, gunichar letter);
float gesso_font_kern(GessoFont *font, gunichar first, gunichar second);
void gesso_font_turn_sheet(GessoFont *font); /* To an empty one. Layouts keep theirs. */

GessoLetterSheet *gesso_letter_sheet_new(void);                             /* For distances. */
GessoLetterSheet *gesso_letter_sheet_new_bitmap(GessoImage *image, int em); /* Takes it. */
GessoLetterSheet *gesso_letter_sheet_ref(GessoLetterSheet *sheet);
void gesso_letter_sheet_unref(GessoLetterSheet *sheet);

/* With the font's lock held. */
const GessoGlyph *gesso_letter_sheet_find(const GessoLetterSheet *sheet, gunichar letter);
const GessoGlyph *gesso_letter_sheet_add(GessoLetterSheet *sheet, gunichar letter,
                                         const GessoDrawnLetter *drawn); /* NULL if it is full. */

/* An image for a sheet. It has a second mip, which is empty, so that no more are made for it. */
GessoImage *gesso_letter_sheet_new_image(int width, int height);

bool gesso_default_font_draw(void *source, gunichar letter, GessoDrawnLetter *drawn);
