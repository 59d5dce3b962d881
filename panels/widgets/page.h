/* The content of one tab. The window owns saving, undo, closing and conflicts, and does them on the page's documents.
 *
 * Signals, which a page emits through the functions at the end:
 *   documents-changed ()
 *   problems-changed ()
 *   open-requested (const GessoPlace *place)  open that file in a tab, at that line if there is one
 *   page-requested (GessoPage *page)          show this new page in a tab
 *   work-sought (const char *path)            go to a tab with unsaved changes to that file; returns whether one has
 *   announced (const char *message, const char *path)  a passing note; `path`, if not NULL, is a file to offer to open
 */
#pragma once

#include "panels/widgets/preferences.h"
#include "resources/worker/assets.h"
#include "viewport/render-thread.h"

#include <adwaita.h>

/* What all pages share. It outlives them. */
typedef struct {
    GessoStore *store;
    GessoAssets *assets;
    GessoRenderThread *render_thread;
    GessoPreferences *preferences;
} GessoServices;

#define GESSO_TYPE_PAGE (gesso_page_get_type())
G_DECLARE_DERIVABLE_TYPE(GessoPage, gesso_page, GESSO, PAGE, AdwBin)

struct _GessoPageClass {
    AdwBinClass parent_class;

    /* References to every document that it edits. The first names the tab and is what Save As moves. */
    GPtrArray *(*list_documents)(GessoPage *page);
    /* Saves one of them that is not untitled, or that the page itself has a place for. By default, gesso_document_save.
     */
    bool (*save_document)(GessoPage *page, GessoDocument *document, GessoDiagnostics *problems);
    /* What to call one of them in a question. By default, its name. */
    char *(*describe_document)(GessoPage *page, GessoDocument *document);
    /* The file that a viewer shows. Unless NULL it comes before the first document as what names the tab, is reopened
     * by the next run and leads to this tab when opened again. After a change, call gesso_page_documents_changed. */
    const char *(*get_path)(GessoPage *page);
    /* Of its tab, while it has neither a path nor a document. */
    const char *(*get_title)(GessoPage *page);
    /* The file that an untitled document was made from, beside which it is offered to be saved. */
    const char *(*get_origin)(GessoPage *page);
    const char *(*get_icon_name)(GessoPage *page);
    /* Its content for a docked panel that its tool names, which it owns; or NULL. */
    GtkWidget *(*get_panel)(GessoPage *page, const char *panel);
    const GessoDiagnostics *(*get_problems)(GessoPage *page);
    /* Goes to that line, if it is in a file that the page shows. */
    bool (*show_place)(GessoPage *page, GessoPlace place);
    /* Goes to the cause of one of its problems. By default, show_place. */
    bool (*show_problem)(GessoPage *page, const GessoDiagnostic *problem);
    /* Uses a file that is dropped on it, such as a model to preview on; else the file opens in a tab. */
    bool (*take_file)(GessoPage *page, const char *path);
    /* Its view, as an a{sv} dictionary that is kept between runs. */
    GVariant *(*save_view)(GessoPage *page);
    void (*restore_view)(GessoPage *page, GVariant *view);
    /* It has drawn what it has to show, or knows that it cannot. */
    bool (*is_settled)(GessoPage *page);
};

GPtrArray *gesso_page_list_documents(GessoPage *page);
bool gesso_page_save_document(GessoPage *page, GessoDocument *document, GessoDiagnostics *problems);
char *gesso_page_describe_document(GessoPage *page, GessoDocument *document);
const char *gesso_page_get_path(GessoPage *page);   /* May be NULL. */
const char *gesso_page_get_title(GessoPage *page);  /* Likewise. */
const char *gesso_page_get_origin(GessoPage *page); /* Likewise. */
const char *gesso_page_get_icon_name(GessoPage *page);
GtkWidget *gesso_page_get_panel(GessoPage *page, const char *panel);
const GessoDiagnostics *gesso_page_get_problems(GessoPage *page);
bool gesso_page_show_place(GessoPage *page, GessoPlace place);
bool gesso_page_show_problem(GessoPage *page, const GessoDiagnostic *problem);
bool gesso_page_take_file(GessoPage *page, const char *path);
GVariant *gesso_page_save_view(GessoPage *page); /* Floating. */
void gesso_page_restore_view(GessoPage *page, GVariant *view);
bool gesso_page_is_settled(GessoPage *page);

/* Its actions, which the window mirrors as "win.NAME", with their state, while it is the active page. Widgets inside
 * the page and its panels reach them as "page.NAME". */
GSimpleActionGroup *gesso_page_get_actions(GessoPage *page);

void gesso_page_documents_changed(GessoPage *page);
void gesso_page_problems_changed(GessoPage *page);
void gesso_page_request_open(GessoPage *page, GessoPlace place);
bool gesso_page_go_to_work_on(GessoPage *page, const char *path);
void gesso_page_request_page(GessoPage *page, GessoPage *other);
void gesso_page_announce(GessoPage *page, const char *message, const char *path);
void gesso_page_announce_refusal(GessoPage *page, const char *reason); /* The message of a diagnostic, as a sentence. */
