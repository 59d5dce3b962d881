/* Makes labels from what levels and games say of a text, and keeps the fonts that they share. For one thread. */
#pragma once

#include "runtime/render/lettering/lettering.h"
#include "runtime/scenery/supplier.h"

/* All is borrowed. A path that is NULL or "" is none. */
typedef struct {
    const char *text;
    const char *font, *texture;
    GessoFontGrid grid; /* Where `font` is a picture. */
    GessoLayoutOptions layout;
    GessoTextLabel label; /* But for its layout and texture. */
} GessoWording;

typedef struct GessoTypeCase GessoTypeCase;

GessoTypeCase *gesso_type_case_new(GessoScenerySupplier supplier);
void gesso_type_case_free(GessoTypeCase *type_case);
void gesso_type_case_forget_art(GessoTypeCase *type_case);

/* A label for gesso_label_clear, whose letters are white and not shared yet. The default font stands in for one that
 * cannot be had. `problems`, which may be NULL, gains what is wrong with a font bitmap; the supplier tells the rest. */
GessoTextLabel gesso_type_case_set(GessoTypeCase *type_case, const GessoWording *wording, GessoDiagnostics *problems);
