/* Seconds from left to right, with a playhead to drag, over rows of bars. Moving the playhead lays nothing out.
 *
 * Signals:
 *   sought (double time)  the user moved the playhead
 *   stepped (int steps)   by a key
 */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    GESSO_BAR_SPAN,
    GESSO_BAR_FAINT,  /* What lingers after a span, or may happen at any time. */
    GESSO_BAR_MOMENT, /* A mark at `start`. */
} GessoBarKind;

typedef struct {
    GessoBarKind kind;
    double start, end; /* Seconds. */
    guint row;
    bool selected;
} GessoBar;

#define GESSO_TYPE_RULER (gesso_ruler_get_type())
G_DECLARE_FINAL_TYPE(GessoRuler, gesso_ruler, GESSO, RULER, GtkWidget)

GtkWidget *gesso_ruler_new(void);
void gesso_ruler_set_length(GessoRuler *ruler, double length, double step); /* Seconds; a drag lands on steps. */
void gesso_ruler_set_time(GessoRuler *ruler, double time);

/* Refs `bars` (GessoBar) and copies `rows`, the rows' names, which end with NULL. Later bars lie over earlier ones. */
void gesso_ruler_set_bars(GessoRuler *ruler, GArray *bars, const char *const *rows);
