/* Turns an effect and its includes into one run of tokens. */
#pragma once

#include "materials/syntax/hints.h"
#include "materials/syntax/macros.h"

/* A #define that a toggle or a choice drives. */
typedef struct {
    const char *name;
    GessoPlace place;
    Hints hints;
    double initial;  /* The text's own value. */
    size_t position; /* How many tokens come before it. */
} Switch;

/* Fills the job's tokens, sets whether its effect is linear, and adds to `switches`. False if the job failed. */
bool preprocess(Job *job, GArray *switches);

/* The rest is shared by the preprocessor's own files. */

typedef struct {
    const char *path;
    Lexer lexer;
    guint outer_branches; /* How many were open when this file began. */
    bool is_library;      /* The effect's macros leave its names alone. */
} Source;

/* An #if that is not yet closed. */
typedef struct {
    GessoPlace place;
    const char *directive;
    const char *guard;   /* The name, where this is "#ifndef NAME" in live text. */
    const char *missing; /* A name that it tests and that is not defined, or NULL. */
    bool live;           /* The text at hand is kept. */
    bool settled;        /* No later #elif or #else can be live. */
    bool had_else;
} Branch;

typedef struct {
    Job *job;
    Macros macros;
    GArray *sources;  /* Source; the innermost is last. */
    GArray *branches; /* Branch; the same. */
    GArray *line;     /* Piece: the line at hand. */
    guint next;       /* In `line`. */
    GString *spelling;
    size_t size; /* Of the result so far, in tokens. */

    GHashTable *texts; /* From an interned path to what it holds. */
    GHashTable *once;  /* Interned paths that had "#pragma once". */
    size_t includes, bytes;

    GArray *switches;
    GHashTable *switch_names;
    GHashTable *requested; /* From an interned name to the Macro that the request gave. */
} Preprocessor;

Source *preprocessor_get_source(const Preprocessor *preprocessor);
bool preprocessor_is_live(const Preprocessor *preprocessor);
void preprocessor_emit(Preprocessor *preprocessor, GessoToken token);

/* directives.c */
void directive_run(Preprocessor *preprocessor, Pieces line);

/* includes.c */
void include_open_effect(Preprocessor *preprocessor);
void include_run(Preprocessor *preprocessor, Pieces operands, GessoPlace place);

/* library.c. `name` is interned. */
bool library_has_file(const char *path);
bool library_lets_replace(const Macros *macros, const char *name);
void library_avoid_types(Job *job); /* Renames its locals that are named as a type above them is. */

/* defines.c. `line` is what follows "#define". */
void define_from_request(Preprocessor *preprocessor);
void define_run(Preprocessor *preprocessor, Pieces line, GessoPlace place);
void define_skip(Preprocessor *preprocessor, Pieces line, GessoPlace place);
void define_check_existence_test(Preprocessor *preprocessor, const Piece *name);
