/* Cuts text into lexemes. It never fails: what is wrong comes back as a kind of its own. */
#pragma once

#include "resources/core/diagnostics.h"

typedef enum {
    LEXEME_END,
    LEXEME_LINE_END,
    LEXEME_NAME,
    LEXEME_NUMBER,
    LEXEME_STRING,
    LEXEME_SYMBOL,
    LEXEME_HEADER, /* The "file" or <file> of an #include, in which a backslash escapes nothing. */
    LEXEME_TAGS,   /* The bare tags in < GUI_SLIDER MIN[0] >, whole, so that no macro is expanded in them. */
    LEXEME_COMMENT,
    LEXEME_STRAY, /* A character that HLSL has no use for. */
    LEXEME_OPEN_STRING,
    LEXEME_OPEN_COMMENT,
} LexemeKind;

typedef struct {
    LexemeKind kind;
    const char *start, *end; /* In the text, line splices included. */
    GessoPlace place;
    bool space_before;
} Lexeme;

/* Plain data: a copy reads ahead without moving the original. */
typedef struct {
    const char *at;
    GessoPlace place; /* Of `at`. */
    const char *taken_to;
    const char *no_tags_before;
    Lexeme previous; /* The last that was neither a comment nor a line's end. */
    int on_line;     /* How many such have been read on this line. */
    bool in_directive;
    bool after_gap; /* A comment or a line's end came last. */
} Lexer;

Lexer lexer_start(const char *text, const char *file); /* Borrows both. */
Lexeme lexer_next(Lexer *lexer);

bool lexeme_is(const Lexeme *lexeme, const char *text);
const char *lexeme_spell(const Lexeme *lexeme, GString *buffer); /* Without line splices; borrowed from `buffer`. */

/* Whether `second` written straight after `first` would be read as something else. */
bool lexemes_would_join(const char *first, const char *second);

char *string_unquote(const char *literal, size_t length); /* What a string with its quotes stands for. */
