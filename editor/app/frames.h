/* What the docked panels and the grid of tabs both need of libpanel's frames and of the rows that they stand in. */
#pragma once

#include <libpanel.h>
#include <stdbool.h>

/* A frame as it is stored: its size, the index of its front widget, and a description of each widget. */
#define GESSO_FRAME_TYPE "(iuav)"

/* A floating description, or NULL to leave the widget out. */
typedef GVariant *(*GessoDescribeWidget)(PanelWidget *widget, gpointer data);
/* A widget that is in no frame, or NULL to skip the description. */
typedef PanelWidget *(*GessoReviveWidget)(GVariant *description, gpointer data);

GtkWidget *gesso_find_descendant(GtkWidget *widget, GType type); /* The first, or NULL. */

/* A drag takes the button's release with it, and the gestures that saw the press would then miss the next one. This
 * resets those of `widget` and below it, up to the contents of frames. */
void gesso_reset_gestures(GtkWidget *widget);

/* GTK 4.8 disables the actions that a widget provides when the nearest provider above it changes, as it would on a
 * move to another frame. This makes `widget` that provider for all that it holds. */
void gesso_anchor_actions(PanelWidget *widget);

PanelFrame *gesso_frame_of(PanelWidget *widget); /* NULL if it is in none. */
AdwTabView *gesso_frame_get_view(PanelFrame *frame);
void gesso_frame_discard(PanelFrame *frame);

GVariant *gesso_frame_save(PanelFrame *frame, GessoDescribeWidget describe, gpointer data); /* Floating. */
void gesso_frame_restore(PanelFrame *frame, GVariant *stored, GessoReviveWidget revive, gpointer data);

/* A "pane" is a frame or a column of frames. Sizes are pixels along its row; 0 is an even share. */
PanelPaned *gesso_pane_get_row(GtkWidget *pane);
int gesso_pane_get_size(GtkWidget *pane);
void gesso_pane_set_size(GtkWidget *pane, int size);

/* Shares the row out evenly if it has gained or lost panes since their sizes were set. */
void gesso_row_settle(PanelPaned *row);
