#include "editor/app/window-private.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "panels/widgets/pending.h"
#include "resources/core/paths.h"

#define MAX_LISTED 10

typedef enum { THEN_NOTHING, THEN_CLOSE_TABS, THEN_CLOSE_WINDOW } Sequel;

/* Saves tabs one after another, pausing where one needs a name. It ends at the first failure or cancelled question. */
typedef struct {
    GessoWindow *window;
    GPtrArray *tabs;
    GPtrArray *keepers; /* Tabs that stay open: a document that one of them holds is left as it is. */
    guint next;
    Sequel sequel;
} Job;

static Job *job_new(GessoWindow *window, Sequel sequel)
{
    Job *job = g_new(Job, 1);
    *job = (Job){
        .window = window,
        .tabs = g_ptr_array_new_with_free_func(g_object_unref),
        .keepers = sequel == THEN_NOTHING ? g_ptr_array_new() : gesso_tab_grid_list(window->grid),
        .sequel = sequel,
    };
    return job;
}

static void job_free(Job *job)
{
    g_ptr_array_unref(job->tabs);
    g_ptr_array_unref(job->keepers);
    g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static guint count_holders(GPtrArray *tabs, GessoDocument *document)
{
    guint count = 0;
    for (guint i = 0; i < tabs->len; i++)
        count += gesso_tab_holds(tabs->pdata[i], document);
    return count;
}

static bool is_wanted(const Job *job, GessoDocument *document)
{
    return gesso_document_is_modified(document) && count_holders(job->keepers, document) == 0;
}

/* The other documents of an untitled one can only be saved beside it, and so can a shipped one's shipped ones. */
static bool waits_for_first(GessoDocument *document, GessoDocument *first)
{
    return gesso_document_is_untitled(first) ||
           (gesso_document_has_no_place(first) && gesso_path_is_shipped(gesso_document_get_path(document)));
}

static bool needs_name(const Job *job, GessoTab *tab)
{
    GPtrArray *documents = gesso_tab_get_documents(tab);
    for (guint i = 0; i < documents->len; i++)
        if (is_wanted(job, documents->pdata[i]))
            return waits_for_first(documents->pdata[i], documents->pdata[0]);
    return false;
}

/* First the tabs whose document other tabs use, as its new name changes theirs. Then those that need no name, so that
 * they are saved even if the user cancels a question. */
static int rank_tab(const Job *job, GessoTab *tab)
{
    if (!needs_name(job, tab))
        return 1;
    g_autoptr(GPtrArray) all = gesso_tab_grid_list(job->window->grid);
    return count_holders(all, gesso_tab_get_first_document(tab)) > 1 ? 0 : 2;
}

static int compare_tabs(gconstpointer a, gconstpointer b, gpointer job)
{
    return rank_tab(job, *(GessoTab *const *)a) - rank_tab(job, *(GessoTab *const *)b);
}

static void add_tabs(Job *job, GPtrArray *tabs)
{
    for (guint i = 0; i < tabs->len; i++) {
        g_ptr_array_add(job->tabs, g_object_ref(tabs->pdata[i]));
        g_ptr_array_remove(job->keepers, tabs->pdata[i]);
    }
    g_ptr_array_sort_with_data(job->tabs, compare_tabs, job);
}

static bool report_failure(Job *job, GessoTab *tab, GessoDocument *document, const GessoDiagnostics *problems)
{
    g_autofree char *name = gesso_page_describe_document(gesso_tab_get_page(tab), document);
    g_autofree char *heading = g_strdup_printf("Could not save %s", name);
    gesso_tab_show_failure(tab, heading, problems);
    gesso_tab_grid_activate(job->window->grid, PANEL_WIDGET(tab));
    return false;
}

/* `path` is a new place for the first document, or NULL. */
static bool save_tab(Job *job, GessoTab *tab, const char *path)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GPtrArray) documents = g_ptr_array_ref(gesso_tab_get_documents(tab));
    gesso_tab_clear_failure(tab);
    if (path && !gesso_document_save_as(documents->pdata[0], path, problems))
        return report_failure(job, tab, documents->pdata[0], problems);
    for (guint i = 0; i < documents->len; i++) {
        GessoDocument *document = documents->pdata[i];
        if (is_wanted(job, document) && !gesso_page_save_document(gesso_tab_get_page(tab), document, problems))
            return report_failure(job, tab, document, problems);
    }
    return true;
}

static void finish(Job *job)
{
    if (job->sequel == THEN_CLOSE_WINDOW) {
        gesso_window_store_session(job->window);
        gtk_window_destroy(GTK_WINDOW(job->window));
    }
    for (guint i = 0; job->sequel == THEN_CLOSE_TABS && i < job->tabs->len; i++)
        gesso_window_remove_tab(job->window, job->tabs->pdata[i]);
}

static void proceed(Job *job);

static void on_name_chosen(GtkWidget *window, const char *path, gpointer data)
{
    g_autoptr(Job) job = data;
    GessoTab *tab = job->tabs->pdata[job->next++];
    if (path && gesso_tab_get_first_document(tab) && save_tab(job, tab, path))
        proceed(g_steal_pointer(&job));
}

/* The longest that a tool knows, so that "a.material.xml" keeps both of its parts. */
static const char *find_suffix(const char *name, GStrv suffixes)
{
    const char *found = NULL;
    for (char **suffix = suffixes; *suffix; suffix++)
        if (gesso_path_has_suffix(name, *suffix) && (!found || strlen(*suffix) > strlen(found)))
            found = *suffix;
    return found;
}

static void ask_for_name(Job *job)
{
    GessoTab *tab = job->tabs->pdata[job->next];
    GessoDocument *first = gesso_tab_get_first_document(tab);
    gesso_tab_grid_activate(job->window->grid, PANEL_WIDGET(tab));
    g_autofree char *folder = gesso_window_suggest_folder(job->window);
    g_autofree char *offer = g_build_filename(folder, gesso_document_get_name(first), NULL);
    g_auto(GStrv) known = gesso_tools_list_suffixes(job->window->tools);
    const char *const suffixes[] = {find_suffix(gesso_document_get_name(first), known), NULL};
    const GessoFileQuestion question = {
        .title = "Save As",
        .saving = true,
        .suggestion = gesso_document_has_no_place(first) ? offer : gesso_document_get_path(first),
        .suffixes = suffixes[0] ? suffixes : NULL,
    };
    gesso_ask_for_file(GTK_WIDGET(job->window), &question, on_name_chosen, job);
}

/* Takes the job. */
static void proceed(Job *job)
{
    g_autoptr(Job) owned = job;
    for (; job->next < job->tabs->len; job->next++) {
        GessoTab *tab = job->tabs->pdata[job->next];
        if (needs_name(job, tab)) {
            ask_for_name(g_steal_pointer(&owned));
            return;
        }
        if (!save_tab(job, tab, NULL))
            return;
    }
    finish(job);
}

void gesso_window_save(GessoWindow *window, GessoTab *tab)
{
    Job *job = job_new(window, THEN_NOTHING);
    g_ptr_array_add(job->tabs, g_object_ref(tab));
    if (gesso_document_has_no_place(gesso_tab_get_first_document(tab)))
        ask_for_name(job);
    else
        proceed(job);
}

void gesso_window_save_as(GessoWindow *window, GessoTab *tab, const char *path)
{
    Job *job = job_new(window, THEN_NOTHING);
    g_ptr_array_add(job->tabs, g_object_ref(tab));
    if (path)
        on_name_chosen(GTK_WIDGET(window), path, job);
    else
        ask_for_name(job);
}

void gesso_window_save_all(GessoWindow *window)
{
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(window->grid);
    Job *job = job_new(window, THEN_NOTHING);
    add_tabs(job, tabs);
    proceed(job);
}

/* A line for each document that would be lost. Empty if there is none. */
static char *list_wanted(const Job *job)
{
    GString *lines = g_string_new(NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->tabs->len; i++) {
        GPtrArray *documents = gesso_tab_get_documents(job->tabs->pdata[i]);
        for (guint j = 0; j < documents->len; j++) {
            GessoDocument *document = documents->pdata[j];
            if (!is_wanted(job, document) || !g_hash_table_add(listed, document) ||
                g_hash_table_size(listed) > MAX_LISTED)
                continue;
            g_autofree char *name = gesso_page_describe_document(gesso_tab_get_page(job->tabs->pdata[i]), document);
            g_string_append_printf(lines, "\n%s", name);
        }
    }
    if (g_hash_table_size(listed) > MAX_LISTED)
        g_string_append_printf(lines, "\nand %u more", g_hash_table_size(listed) - MAX_LISTED);
    return g_string_free(lines, FALSE);
}

static void on_answer(GtkWidget *dialog, const char *answer, gpointer data)
{
    g_autoptr(Job) job = g_object_steal_data(G_OBJECT(dialog), "job");
    if (!job)
        return;
    g_clear_weak_pointer(&job->window->question);
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL); /* It may outlive the window. */
    if (g_str_equal(answer, "save"))
        proceed(g_steal_pointer(&job));
    else if (g_str_equal(answer, "discard"))
        finish(job);
}

static void ask_before_closing(Job *job, const char *at_risk)
{
    g_autofree char *body = g_strconcat("Changes that are not saved will be lost:\n", at_risk, NULL);
    GtkWidget *widget = adw_message_dialog_new(GTK_WINDOW(job->window), "Save Changes?", body);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "discard", "_Discard", "save", "_Save", NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_object_set_data_full(G_OBJECT(dialog), "job", job, (GDestroyNotify)job_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), NULL);
    g_set_weak_pointer(&job->window->question, GTK_WINDOW(dialog));
    gtk_window_present(GTK_WINDOW(dialog));
}

static void close_with(GessoWindow *self, GPtrArray *tabs, Sequel sequel)
{
    if (self->question) {
        gtk_window_present(self->question);
        return;
    }
    gesso_hand_in_edits(GTK_WIDGET(self));
    Job *job = job_new(self, sequel);
    add_tabs(job, tabs);
    g_autofree char *at_risk = list_wanted(job);
    if (*at_risk)
        ask_before_closing(job, at_risk);
    else
        proceed(job);
}

void gesso_window_close_tabs(GessoWindow *window, GPtrArray *tabs)
{
    close_with(window, tabs, THEN_CLOSE_TABS);
}

void gesso_window_close(GessoWindow *window)
{
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(window->grid);
    close_with(window, tabs, THEN_CLOSE_WINDOW);
}
