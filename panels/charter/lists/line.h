/* One line of a list of entities. It draws all its parts itself, so that a list can change without any restyling. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define GESSO_LINE_HEIGHT 22

typedef enum { GESSO_FOLD_NONE, GESSO_FOLD_CLOSED, GESSO_FOLD_OPEN } GessoLineFold;
typedef enum { GESSO_MARK_NONE, GESSO_MARK_PASSED, GESSO_MARK_WARNING, GESSO_MARK_ERROR } GessoLineMark;

typedef enum {
    GESSO_SWITCH_ABSENT,
    GESSO_SWITCH_OFF,
    GESSO_SWITCH_INHERITED, /* It is on because of a layer or a group. */
    GESSO_SWITCH_ON,
} GessoLineSwitch;

typedef enum { GESSO_LANDS_NOWHERE, GESSO_LANDS_BEFORE, GESSO_LANDS_INSIDE, GESSO_LANDS_AFTER } GessoLanding;

typedef struct {
    char *text, *note; /* Owned. The note may be NULL. */
    const char *icon;  /* Interned, as an entity type names it. */
    float colour[3];
    int depth;
    GessoLineFold fold;
    GessoLineMark mark;
    GessoLineSwitch hidden, locked;
    bool is_faint, is_selected;
    bool shows_switches; /* Also those that are off, while the pointer is elsewhere. */
    /* The list fills in the rest. */
    bool is_hovered, has_cursor;
    GessoLanding landing;
} GessoLineContent;

typedef enum { GESSO_PART_TEXT, GESSO_PART_FOLD, GESSO_PART_HIDDEN, GESSO_PART_LOCKED } GessoLinePart;

#define GESSO_TYPE_LINE (gesso_line_get_type())
G_DECLARE_FINAL_TYPE(GessoLine, gesso_line, GESSO, LINE, GtkWidget)

void gesso_line_show(GessoLine *line, GessoLineContent content); /* Takes its strings, and redraws if it differs. */
void gesso_line_set_in_use(GessoLine *line, bool is_in_use);     /* One that is not can be neither seen nor read. */

GessoLinePart gesso_line_find_part(const GessoLineContent *content, double x, int width);
int gesso_line_get_text_start(const GessoLineContent *content);

/* In the middle of a line's height. Its colour is made darker where text is dark. */
void gesso_snapshot_type_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *icon, const float colour[3], int x,
                              float opacity);
