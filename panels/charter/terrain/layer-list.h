/* A terrain's layers, the topmost first, above the properties of the chosen one. Choosing selects nothing in the level.
 * It scrolls by itself, so let it expand.
 *
 * Signals:
 *   chosen ()  the user chose or added a layer
 */
#pragma once

#include "panels/charter/session/session.h"

#define GESSO_TYPE_GROUND_LIST (gesso_ground_list_get_type())
G_DECLARE_FINAL_TYPE(GessoGroundList, gesso_ground_list, GESSO, GROUND_LIST, GtkBox)

/* Beneath the list are three pages: `brushes`, and the chosen layer's rule and look. */
GtkWidget *gesso_ground_list_new(GessoLevelSession *session, GtkWidget *brushes);
void gesso_ground_list_show_brushes(GessoGroundList *list);
void gesso_ground_list_set_terrain(GessoGroundList *list, GessoNodeId terrain); /* May be empty. */
GessoNodeId gesso_ground_list_get_chosen(GessoGroundList *list);                /* Empty while it has no layers. */
void gesso_ground_list_choose(GessoGroundList *list, GessoNodeId layer);        /* Emits nothing. */
