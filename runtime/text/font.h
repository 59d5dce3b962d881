/* The shapes of letters. A font draws each letter on its sheet when that is first asked for. Any thread may use it.
 * Lengths are in ems: a text's size is one em. */
#pragma once

#include "resources/formats/image.h"

#define GESSO_MOST_FONT_BYTES ((size_t)64 << 20)
#define GESSO_LARGEST_FONT_PICTURE 4000 /* Pixels a side. */

/* Of a sheet of distances: how many texels an em has, and how far from an edge they reach. effects/lettering.fx has the
 * same numbers. Red runs from 0 at that distance outside to 1 inside; green does the same over a shorter way. */
#define GESSO_SHEET_EM 64
#define GESSO_SHEET_REACH 12
#define GESSO_SHEET_FINE_REACH 2

typedef struct GessoFont GessoFont;

GessoFont *gesso_font_new_default(void);

/* From a TrueType or OpenType file. NULL with an error. */
GessoFont *gesso_font_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems);
GessoFont *gesso_font_read(const char *path, GessoDiagnostics *problems);
bool gesso_path_is_font(const char *path); /* By its suffix. */

typedef struct {
    int columns, rows;
    const char *letters; /* Those of its cells, row by row. NULL or "": Unicode's from the space on, or all 256. */
} GessoFontGrid;

/* From a picture with a letter in each cell, whose height is an em. NULL with an error. */
GessoFont *gesso_font_new_of_grid(const GessoImage *picture, const GessoFontGrid *grid, const char *path,
                                  GessoDiagnostics *problems);

void gesso_font_unref(GessoFont *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoFont, gesso_font_unref)

/* The picture that holds letters. It only gains more, so what was laid out on it stays good. */
typedef struct GessoLetterSheet GessoLetterSheet;

GessoImage *gesso_letter_sheet_take_image(GessoLetterSheet *sheet); /* As it is now; a reference. */
/* For a font bitmap, whose sheet has premultiplied colours, how many texels an em has. 0 for a sheet of distances. */
int gesso_letter_sheet_get_bitmap_em(const GessoLetterSheet *sheet);
