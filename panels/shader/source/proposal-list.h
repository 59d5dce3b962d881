/* The list that completion shows: a few rows of proposals, and help on the chosen one. It is an ordinary widget to lay
 * over the text, not a pop-up window, so it never holds the keyboard and appears in the frame of the key press.
 *
 * Signals:
 *   accepted ()  a row was clicked, and is now the chosen one
 */
#pragma once

#include "panels/shader/source/language/proposals.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_PROPOSAL_LIST (gesso_proposal_list_get_type())
G_DECLARE_FINAL_TYPE(GessoProposalList, gesso_proposal_list, GESSO, PROPOSAL_LIST, GtkBox)

#define GESSO_PROPOSAL_ROWS 8

/* Borrows `proposals`, which has some, and chooses the first. NULL hides the list. */
void gesso_proposal_list_show(GessoProposalList *list, const GessoProposals *proposals, bool firm);

/* Moves the choice and makes it firm. Single steps go round the ends. */
void gesso_proposal_list_move(GessoProposalList *list, int steps);

const GessoProposal *gesso_proposal_list_get_chosen(GessoProposalList *list);

/* A firm choice is filled in, and Enter takes it. Any other is outlined, and only Tab does. */
bool gesso_proposal_list_is_firm(GessoProposalList *list);
