/* A scrolling list of any length, with widgets only for the lines in sight. Its owner keeps the content and the
 * selection; the list keeps a cursor, and turns the pointer and the keys into calls. */
#pragma once

#include "panels/charter/lists/line.h"

typedef struct {
    void (*describe)(int index, GessoLineContent *content, gpointer data);
    char *(*explain)(int index, gpointer data);                     /* Its tooltip. */
    void (*choose)(int index, GdkModifierType held, gpointer data); /* -1 for the space below the lines. */
    void (*activate)(int index, gpointer data);                     /* A double click, or Enter. */
    void (*flip)(int index, GessoLinePart part, gpointer data);     /* A fold or a switch. */
    void (*rename)(const char *text, gpointer data);
    void (*show_menu)(GtkWidget *list, double x, double y, gpointer data);
    /* Dragging the selected lines; both may be NULL. Whether they can land so on that line, and their landing. */
    bool (*takes)(int index, GessoLanding landing, gpointer data);
    void (*drop)(int index, GessoLanding landing, gpointer data);
} GessoLineSource;

#define GESSO_TYPE_LINE_LIST (gesso_line_list_get_type())
G_DECLARE_FINAL_TYPE(GessoLineList, gesso_line_list, GESSO, LINE_LIST, GtkWidget)

/* For a scrolled window. `source` is static, and `name` is the list's accessible name. */
GessoLineList *gesso_line_list_new(const GessoLineSource *source, gpointer data, const char *name);

void gesso_line_list_refresh(GessoLineList *list, int count); /* Asks again for the lines in sight. */
int gesso_line_list_get_cursor(GessoLineList *list);          /* -1 for none. */
void gesso_line_list_set_cursor(GessoLineList *list, int index);
void gesso_line_list_reveal(GessoLineList *list, int index); /* Scrolls to it. */
void gesso_line_list_begin_renaming(GessoLineList *list, int index, const char *text);
