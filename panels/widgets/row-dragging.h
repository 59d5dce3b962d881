/* Reordering the rows of a list box by dragging. */
#pragma once

#include <gtk/gtk.h>

/* `value` holds the dragged GtkListBoxRow, which may be of any list. Returns whether it was taken. */
typedef gboolean (*GessoRowDropped)(GtkListBoxRow *row, const GValue *value);

/* `icon` is a widget in the row, whose picture follows the pointer. */
void gesso_row_allow_dragging(GtkWidget *row, GtkWidget *icon, GessoRowDropped dropped);
