/* HLSL text cut into pieces as it stands, unlike the compiler's view of it: nothing is expanded, comments are kept and
 * any text is accepted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    GESSO_LEXEME_NONE, /* Past either end of a list. */
    GESSO_LEXEME_WORD,
    GESSO_LEXEME_NUMBER,
    GESSO_LEXEME_STRING,
    GESSO_LEXEME_COMMENT,
    GESSO_LEXEME_SIGN, /* Any other single byte. */
} GessoLexemeKind;

typedef struct {
    GessoLexemeKind kind;
    const char *start, *end;
    const char *directive; /* The "#" that begins the preprocessor line it is in, or NULL. */
    bool first_on_line;
    bool unclosed; /* A string or comment that text at its end would join. */
} GessoLexeme;

GArray *gesso_lexemes_scan(const char *text); /* Of GessoLexeme, which point into `text`. */

/* Any index will do: outside the list lies a lexeme of kind NONE. */
const GessoLexeme *gesso_lexemes_get(const GArray *lexemes, int index);
int gesso_lexemes_find_before(const GArray *lexemes, const char *place); /* The last to start before it, or -1. */

/* The index of the bracket that pairs with the round or square one at `index`, in the same statement; or -1. */
int gesso_lexemes_find_partner(const GArray *lexemes, int index);

/* The first of the comments on the lines just above the lexeme at `index`; `index` if there are none. */
int gesso_lexemes_find_heading(const GArray *lexemes, int index);

bool gesso_lexeme_is(const GessoLexeme *lexeme, const char *text);
bool gesso_lexeme_is_in(const GessoLexeme *lexeme, const char *words); /* Each of `words` ends in a space. */
char *gesso_lexeme_copy(const GessoLexeme *lexeme);

bool gesso_is_word_byte(char byte);
