/* Macros, by the rules of C. */
#pragma once

#include "materials/syntax/job.h"
#include "materials/syntax/lexer.h"

/* A token as the preprocessor sees it. */
typedef struct {
    const char *text; /* Interned. */
    const char *comment;
    GessoPlace place;
    LexemeKind kind;
    short parameter; /* In a macro's body: which parameter this names, from 1. */
    bool space_before;
    bool spent;       /* Never expanded: it named a macro that was being expanded, or is a stock include's. */
    bool is_selected; /* It lay in the request's watch before it took a macro's place. */
} Piece;

typedef struct {
    const Piece *at;
    size_t count;
} Pieces;

typedef struct {
    const char *name;
    GessoPlace place;
    Pieces body;
    int parameter_count;
    bool function_like, variadic;
    bool requested; /* It comes from the request, and not from the text. */
    bool expanding;
} Macro;

typedef struct {
    Job *job;
    GHashTable *table; /* From an interned name to its Macro. */
    size_t work;       /* Tokens copied so far. */
    int depth;
} Macros;

/* A stream of pieces in which macros are replaced. */
typedef struct {
    Macros *macros;
    GArray *frames;
    Piece (*pull)(void *source); /* More input, or NULL. */
    void *source;
    bool in_condition; /* `defined` is an operator. */
} Expansion;

Pieces pieces_of(const GArray *array);
Pieces pieces_after(Pieces pieces, size_t skipped);
bool piece_is(const Piece *piece, const char *text);
char *pieces_spell(Pieces pieces); /* With one space wherever the text had any. */

/* Reads what follows "#define". The result belongs to the job and is not in the table. NULL on failure. */
Macro *macro_parse(Job *job, Pieces line, GessoPlace place);
bool macro_equal(const Macro *first, const Macro *second);
bool macros_has(const Macros *macros, const char *name);

Expansion expansion_start(Macros *macros, Piece (*pull)(void *source), void *source);
Piece expansion_next(Expansion *expansion); /* LEXEME_END at the end, and on failure. */
void expansion_clear(Expansion *expansion);

GArray *macros_expand(Macros *macros, Pieces pieces, bool in_condition); /* Of Piece. */
