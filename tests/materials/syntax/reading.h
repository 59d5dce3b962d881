/* Parsing a text as the file a.fx of the running test case. */
#pragma once

#include "materials/syntax/syntax.h"
#include "tests/support/support.h"

#define DEFINES(...) ((const char *const[]){__VA_ARGS__, NULL})

GessoSyntax *read_text(const char *text, const char *const *defines, GessoDiagnostics *problems);
GessoSyntax *read_cleanly(const char *text, const char *const *defines); /* With no problem of any kind. */
GessoSyntax *read_with_warning(const char *text, const char *warning);   /* With just that one. */
void assert_refused(const char *text, const char *error);

const GessoVariable *get_variable(const GessoSyntax *syntax, const char *name);
char *list_parameters(const GessoSyntax *syntax);

/* The tokens that are not dropped, split by single spaces. */
char *spell_span(const GessoSyntax *syntax, GessoSpan span);
char *spell_code(const GessoSyntax *syntax);
void assert_code(const char *text, const char *const *defines, const char *expected);
