/* Faults found in a user's files, each with its place. */
#pragma once

#include "resources/core/wire.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { GESSO_SEVERITY_WARNING, GESSO_SEVERITY_ERROR } GessoSeverity;

typedef struct {
    const char *file; /* Absolute, or NULL. */
    int line;         /* From 1; 0 where unknown. */
    int column;       /* In characters, from 1; 0 where unknown. */
} GessoPlace;

#define GESSO_IN_FILE(path) ((GessoPlace){.file = (path)})

typedef struct {
    GessoSeverity severity;
    GessoPlace place;
    const char *message; /* Plain UTF-8 text, never markup. */
} GessoDiagnostic;

typedef struct GessoDiagnostics GessoDiagnostics;

GessoDiagnostics *gesso_diagnostics_new(void);
void gesso_diagnostics_free(GessoDiagnostics *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoDiagnostics, gesso_diagnostics_free)

/* Every function below takes NULL as a list that stays empty. Strings are copied. An exact repeat is dropped. */
void gesso_diagnostics_error(GessoDiagnostics *problems, GessoPlace place, const char *format, ...) G_GNUC_PRINTF(3, 4);
void gesso_diagnostics_warning(GessoDiagnostics *problems, GessoPlace place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void gesso_diagnostics_add(GessoDiagnostics *problems, const GessoDiagnostic *diagnostic);
void gesso_diagnostics_append(GessoDiagnostics *problems, const GessoDiagnostics *more);

size_t gesso_diagnostics_count(const GessoDiagnostics *problems);
size_t gesso_diagnostics_count_errors(const GessoDiagnostics *problems);
const GessoDiagnostic *gesso_diagnostics_get(const GessoDiagnostics *problems, size_t index);
const GessoDiagnostic *gesso_diagnostics_get_first_error(const GessoDiagnostics *problems); /* NULL if none. */

/* "file:line:column: error: message", with the file relative to the working directory where it lies below it. */
char *gesso_diagnostic_format(const GessoDiagnostic *diagnostic);
char *gesso_diagnostics_format(const GessoDiagnostics *problems); /* One line each. */

void gesso_diagnostics_write(const GessoDiagnostics *problems, GByteArray *out);
void gesso_diagnostics_read(GessoDiagnostics *problems, GessoReader *in);
