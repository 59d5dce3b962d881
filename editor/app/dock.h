/* The grid of tabs, with panels docked along its four edges.
 *
 * Signals:
 *   changed ()  a panel moved, or it or an edge was shown or hidden
 */
#pragma once

#include "editor/app/tab-grid.h"

#define GESSO_EDGE_COUNT 4 /* Every PanelArea but the centre. */

#define GESSO_TYPE_DOCK (gesso_dock_get_type())
G_DECLARE_FINAL_TYPE(GessoDock, gesso_dock, GESSO, DOCK, AdwBin)

GessoTabGrid *gesso_dock_get_grid(GessoDock *dock);

const char *gesso_edge_get_name(PanelArea edge); /* "left", "right", "top" or "bottom". */
bool gesso_edge_from_name(const char *name, PanelArea *edge);

/* Adopts a panel, which has an id. It appears, along `home`, on the next reset or restore. When it is raised
 * along the top or the bottom, that edge grows to `height` pixels if the window has room. */
void gesso_dock_add_panel(GessoDock *dock, PanelWidget *panel, PanelArea home, int height);
void gesso_dock_reset(GessoDock *dock);

/* A panel that is not offered is no part of the layout, from the next reset or restore on. All are at first. One
 * that `leads` comes to the front, with the room that it needs, where the layout does not say otherwise. */
void gesso_dock_offer_panel(GessoDock *dock, const char *id, bool offered, bool leads);
bool gesso_dock_is_panel_offered(GessoDock *dock, const char *id);

/* A panel is in view when it is at the front of its frame, along an edge that is shown. An id that is not offered is
 * ignored. */
bool gesso_dock_is_panel_in_view(GessoDock *dock, const char *id);
bool gesso_dock_is_panel_at_side(GessoDock *dock, const char *id); /* Along the left or the right. */
void gesso_dock_show_panel(GessoDock *dock, const char *id);
void gesso_dock_hide_panel(GessoDock *dock, const char *id);
void gesso_dock_move_panel(GessoDock *dock, const char *id, PanelArea edge);
void gesso_dock_split_panel(GessoDock *dock, const char *id); /* Gives it a frame of its own, along its edge. */

bool gesso_dock_edge_has_panels(GessoDock *dock, PanelArea edge); /* Hidden ones count. */
bool gesso_dock_is_edge_shown(GessoDock *dock, PanelArea edge);
void gesso_dock_set_edge_shown(GessoDock *dock, PanelArea edge, bool shown);

/* Puts all edges out of sight for a while, without changing the layout. */
void gesso_dock_set_bare(GessoDock *dock, bool bare);
bool gesso_dock_is_bare(GessoDock *dock);

/* While a panel is dragged, every edge offers a place for it. */
void gesso_dock_begin_drag(GessoDock *dock, PanelWidget *panel);
void gesso_dock_end_drag(GessoDock *dock);

/* By name, each edge: whether it is shown, its size, its frames, and the ids of its hidden panels. */
#define GESSO_DOCK_TYPE "a{s(bia" GESSO_FRAME_TYPE "as)}"
GVariant *gesso_dock_save(GessoDock *dock);                          /* Floating. */
void gesso_dock_set_first_layout(GessoDock *dock, GVariant *layout); /* What a reset restores. It is sunk. */
void gesso_dock_restore(GessoDock *dock, GVariant *stored); /* A panel that it does not name goes to its home. */
