/* The commands of an editor of tracks, as actions named "curve.NAME", keys, buttons and menu items. */
#pragma once

#include "panels/widgets/curves/edits.h"

#include <gtk/gtk.h>

typedef enum { GESSO_NEEDS_TRACK, GESSO_NEEDS_CURVE, GESSO_NEEDS_KEY } GessoCurveNeed;

typedef struct {
    const char *name, *label;
    const char *keys; /* Split by spaces; the first is shown. May be NULL. */
    const char *icon; /* May be NULL. */
    GessoCurveNeed need;
    bool edits; /* It runs in an edit, which has its label. */
    void (*run)(GtkWidget *editor, GessoTracks *tracks, int argument);
    int argument;
    bool (*is_on)(GtkWidget *editor, GessoTracks *tracks, int argument); /* Of a switch; otherwise NULL. */
} GessoCurveCommand;

/* `own` ends with a NULL name. Every editor also has linear, constant, cubic, copy, paste, first and last. A click
 * anywhere in the editor gives `home` the focus, if that was outside. */
void gesso_curve_commands_install(GtkWidget *editor, GtkWidget *home, GessoTracks *tracks,
                                  const GessoCurveCommand *own);

GtkWidget *gesso_curve_commands_make_button(GtkWidget *editor, const char *name);
void gesso_curve_commands_append(GtkWidget *editor, GMenu *menu, const char *names); /* A section; split by spaces. */

/* For the editors' own tables. */
void gesso_run_add_key(GtkWidget *editor, GessoTracks *tracks, int argument);
void gesso_run_delete_keys(GtkWidget *editor, GessoTracks *tracks, int argument);
void gesso_run_flip_time(GtkWidget *editor, GessoTracks *tracks, int argument);
