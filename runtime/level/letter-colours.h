/* The colours of single letters of a text, as a level has them: "1-5 #ffcc00; 7 #ffffff80; 9- #ff0000". Letters count
 * from 1, with spaces and line ends. A colour with no letters is for all, and later ones cover earlier ones. */
#pragma once

#include "runtime/level/entity.h"

#define GESSO_LONGEST_TEXT 16384 /* Characters. */

typedef struct {
    size_t first, count; /* From 0. */
    float colour[4];     /* sRGB and alpha. */
} GessoLetterColour;

GArray *gesso_letter_colours_parse(const char *text); /* NULL if it is anything else. */

/* `text` with `added` over it, in the fewest entries, for so many letters. A negative alpha takes their colour away. */
char *gesso_letter_colours_add(const char *text, const GessoLetterColour *added, size_t letter_count);

/* The same colours on the same letters, once some have been removed and added at `at`. Those that are added within a
 * stretch of one colour take that. */
char *gesso_letter_colours_splice(const char *text, size_t letter_count, size_t at, size_t removed, size_t added);

void gesso_text_entity_check(const GessoEntity *entity, GessoDiagnostics *problems);
