/* The HLSL of one stage. Each of the user's tokens has a line to itself and no place is written, so a line number
 * leads back to one token, and equal code makes equal text wherever it stands in its files. */
#pragma once

#include "materials/compiler/code.h"
#include "materials/compiler/index.h"

#define GESSO_NO_TOKEN SIZE_MAX

typedef struct {
    const GessoSyntaxIndex *index;
    GString *text;
    GArray *origins;     /* For each line, the size_t index of its token, or GESSO_NO_TOKEN. */
    uint32_t remedies;   /* The GessoRemedy flags to apply. */
    const char *stream;  /* A geometry stage's stream, such as "TriangleStream<V>"; else NULL. */
    bool is_direct3d9;   /* Its shader model is below 4. */
    bool lacks_slopes;   /* It is no pixel stage. */
    uint64_t helpers;    /* What it needs of the prelude. */
    GString *functions;  /* More of the prelude. */
    GHashTable *globals; /* As typing.h has them. */
} GessoSource;

GessoSource *gesso_source_new(const GessoSyntaxIndex *index); /* Borrows `index`. */
GessoSource *gesso_source_copy(const GessoSource *source);    /* They share `globals`. */
void gesso_source_free(GessoSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoSource, gesso_source_free)

void gesso_source_add_line(GessoSource *source, size_t token, const char *text);
void gesso_source_generate(GessoSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3); /* One line. */

/* Adds the user's tokens, changed where glslang would differ from Direct3D. */
void gesso_source_add_declaration(GessoSource *source, const GessoDeclaration *declaration);
void gesso_source_add_tokens(GessoSource *source, GessoSpan span);

/* The name by which to call the prelude's version of `function`, or NULL if it has none. */
const char *gesso_source_use_helper(GessoSource *source, const char *function);
void gesso_source_use_function(GessoSource *source, const char *text); /* Puts one line in the prelude, once. */
void gesso_source_add_prelude(GessoSource *source);                    /* Comes last, and goes in front. */

size_t gesso_source_get_token(const GessoSource *source, uint32_t line); /* Lines count from 1. */
