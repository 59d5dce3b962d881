/* Works widgets as a user would, through their event controllers. */
#pragma once

#include "tests/support/support.h"

#include <adwaita.h>

void test_init_widgets(int *argc, char ***argv);
GtkWindow *test_show(GtkWidget *content, int width, int height); /* Returns once it is laid out. */
void test_settle(GtkWindow *window);                             /* Waits for the next frame. */

/* Visible descendants, in order. */
GPtrArray *test_find_all(gpointer root, GType type);
gpointer test_find(gpointer root, GType type, guint index); /* Fails if there is none. */
guint test_count(gpointer root, GType type);
GtkWidget *test_find_label(gpointer root, const char *text); /* NULL if there is none. */
void test_click(gpointer root, const char *label);           /* The button that shows that text. */
void test_choose(gpointer menu, const char *label);          /* Likewise, the item of a menu. */

/* Gives a key to the focus and then to its ancestors, until one takes it. */
bool test_hold_key(GtkWindow *window, guint key, GdkModifierType modifiers);
bool test_press_key(GtkWindow *window, guint key, GdkModifierType modifiers);
void test_set_typed(GtkWindow *window, const char *text); /* Replaces the text that has the focus. */
void test_enter(GtkWindow *window, const char *text);     /* Likewise, and presses Enter. */

/* `stage` is "drag-begin", with a point, or "drag-update" or "drag-end", with an offset from it. */
void test_drag(gpointer widget, const char *stage, double x, double y);
GtkEventController *test_find_controller(gpointer widget, GType type); /* An active one, or NULL. */
char *test_read_clipboard(gpointer widget);
bool test_drop_file(gpointer widget, const char *path, double x, double y); /* Whether it was taken. */
