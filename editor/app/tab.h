/* A page in the grid: its title, its documents taken as one, and the bars that tell of trouble with their files.
 *
 * Signals:
 *   changed ()  a document or its state changed, or the list of them did
 */
#pragma once

#include "panels/widgets/page.h"

#include <libpanel.h>

#define GESSO_TYPE_TAB (gesso_tab_get_type())
G_DECLARE_FINAL_TYPE(GessoTab, gesso_tab, GESSO, TAB, PanelWidget)

/* `starter` is the id that the page was started from, or NULL. */
GessoTab *gesso_tab_new(GessoPage *page, const char *starter);

/* Lets go of the page and its documents at once, whoever still holds the tab. */
void gesso_tab_release(GessoTab *tab);

GessoPage *gesso_tab_get_page(GessoTab *tab); /* NULL once released. */
const char *gesso_tab_get_starter(GessoTab *tab);
GPtrArray *gesso_tab_get_documents(GessoTab *tab);
GessoDocument *gesso_tab_get_first_document(GessoTab *tab); /* NULL if it has none. */
const char *gesso_tab_get_path(GessoTab *tab);              /* The file that names it, or NULL. */
bool gesso_tab_is_untitled(GessoTab *tab);                  /* That path is of an untitled document. */
bool gesso_tab_holds(GessoTab *tab, GessoDocument *document);
bool gesso_tab_is_modified(GessoTab *tab);

/* The document that undo, or redo, would act on. NULL if there is nothing to do. */
GessoDocument *gesso_tab_choose_undo(GessoTab *tab);
GessoDocument *gesso_tab_choose_redo(GessoTab *tab);

bool gesso_tab_can_revert(GessoTab *tab);
bool gesso_tab_revert(GessoTab *tab); /* Shows its own failure. */

/* Shows the first error of `problems` above the page, after `heading`, until it is cleared or dismissed. */
void gesso_tab_show_failure(GessoTab *tab, const char *heading, const GessoDiagnostics *problems);
void gesso_tab_clear_failure(GessoTab *tab);
