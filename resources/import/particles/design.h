/* The settings of a .pex or a .plist, by the keys of a .plist in any letter case: <gravity x=""> is "gravityx". */
#pragma once

#include "resources/core/diagnostics.h"

#define GESSO_MAX_DESIGN_BYTES ((size_t)32 << 20)
#define GESSO_MAX_DESIGN_KEYS 1000

typedef struct {
    const char *path;
    bool is_pex;
    GPtrArray *settings;
    GessoDiagnostics *problems; /* Borrowed, as `path` is. Every function below reports here. */
} GessoDesign;

GessoDesign *gesso_design_read(const char *path, GessoDiagnostics *problems); /* NULL with an error. */
void gesso_design_free(GessoDesign *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoDesign, gesso_design_free)

/* Each marks the key as understood. A missing number is 0; a bad one is an error, and 0 too. */
bool gesso_design_has(GessoDesign *design, const char *key);
const char *gesso_design_get_text(GessoDesign *design, const char *key); /* NULL if it is missing or empty. */
double gesso_design_get_number(GessoDesign *design, const char *key);

/* At the key's line, and beginning with its name as the file spells it. */
void gesso_design_report(GessoDesign *design, GessoSeverity severity, const char *key, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void gesso_design_report_unread_keys(GessoDesign *design);

/* ---- For the readers of each format, which return false with an error. */

/* `spelling` is how messages name it. NULL `text` stands for a list or a table. */
bool gesso_design_add(GessoDesign *design, const char *key, const char *spelling, const char *text, int line);
bool gesso_design_read_xml(GessoDesign *design, GBytes *bytes);
bool gesso_design_read_binary_plist(GessoDesign *design, GBytes *bytes);
