#include "editor/app/window-private.h"

#include "panels/widgets/controls.h"
#include "resources/core/paths.h"

#define MAX_LISTED 10

typedef enum { THEN_NOTHING, THEN_CLOSE_TABS, THEN_CLOSE_WINDOW } Sequel;

/* Saves tabs one after another, pausing where one needs a name. It ends at the first failure or cancelled question. */
typedef struct {
    GessoWindow *window;
    GPtrArray *tabs;
    GPtrArray *wanted; /* The documents to save. */
    guint next;
    Sequel sequel;
} Job;

static Job *job_new(GessoWindow *window, Sequel sequel)
{
    Job *job = g_new(Job, 1);
    *job = (Job){
        .window = window,
        .tabs = g_ptr_array_new_with_free_func(g_object_unref),
        .wanted = g_ptr_array_new_with_free_func(g_object_unref),
        .sequel = sequel,
    };
    return job;
}

static void job_free(Job *job)
{
    g_ptr_array_unref(job->tabs);
    g_ptr_array_unref(job->wanted);
    g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static bool is_wanted(const Job *job, GessoDocument *document)
{
    return g_ptr_array_find(job->wanted, document, NULL);
}

static void want(Job *job, GessoDocument *document)
{
    if (!is_wanted(job, document))
        g_ptr_array_add(job->wanted, g_object_ref(document));
}

static bool is_held_by_any(GPtrArray *tabs, GessoDocument *document)
{
    for (guint i = 0; tabs && i < tabs->len; i++)
        if (gesso_tab_holds(tabs->pdata[i], document))
            return true;
    return false;
}

/* Adds the tab, and wants those of its modified documents that none of `keepers` (may be NULL) holds. */
static void add_tab(Job *job, GessoTab *tab, GPtrArray *keepers)
{
    g_ptr_array_add(job->tabs, g_object_ref(tab));
    GPtrArray *documents = gesso_tab_get_documents(tab);
    for (guint i = 0; i < documents->len; i++)
        if (gesso_document_is_modified(documents->pdata[i]) && !is_held_by_any(keepers, documents->pdata[i]))
            want(job, documents->pdata[i]);
}

static bool needs_name(GessoDocument *document)
{
    return gesso_document_is_untitled(document) || gesso_path_is_shipped(gesso_document_get_path(document));
}

static bool has_work(const Job *job, GessoTab *tab)
{
    for (guint i = 0; i < job->wanted->len; i++)
        if (gesso_tab_holds(tab, job->wanted->pdata[i]))
            return true;
    return false;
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
        if (is_wanted(job, document) && gesso_document_is_modified(document) &&
            !gesso_page_save_document(gesso_tab_get_page(tab), document, problems))
            return report_failure(job, tab, document, problems);
        g_ptr_array_remove(job->wanted, document);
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
        .suggestion = needs_name(first) ? offer : gesso_document_get_path(first),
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
        if (!has_work(job, tab))
            continue;
        if (needs_name(gesso_tab_get_first_document(tab))) {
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
    add_tab(job, tab, NULL);
    if (needs_name(gesso_tab_get_first_document(tab)))
        ask_for_name(job);
    else
        proceed(job);
}

void gesso_window_save_as(GessoWindow *window, GessoTab *tab, const char *path)
{
    Job *job = job_new(window, THEN_NOTHING);
    add_tab(job, tab, NULL);
    if (path)
        on_name_chosen(GTK_WIDGET(window), path, job);
    else
        ask_for_name(job);
}

static int compare_by_need_of_name(gconstpointer a, gconstpointer b)
{
    GessoDocument *left = gesso_tab_get_first_document(*(GessoTab *const *)a);
    GessoDocument *right = gesso_tab_get_first_document(*(GessoTab *const *)b);
    return (left && needs_name(left)) - (right && needs_name(right));
}

void gesso_window_save_all(GessoWindow *window)
{
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(window->grid);
    /* What can be saved without a question is, even if the user then cancels one. */
    g_ptr_array_sort(tabs, compare_by_need_of_name);
    Job *job = job_new(window, THEN_NOTHING);
    for (guint i = 0; i < tabs->len; i++)
        add_tab(job, tabs->pdata[i], NULL);
    proceed(job);
}

static char *describe_wanted(const Job *job, guint index)
{
    GessoDocument *document = job->wanted->pdata[index];
    guint holder = 0;
    while (!gesso_tab_holds(job->tabs->pdata[holder], document))
        holder++;
    return gesso_page_describe_document(gesso_tab_get_page(job->tabs->pdata[holder]), document);
}

static char *list_wanted(const Job *job)
{
    GString *text = g_string_new("Changes that are not saved will be lost:\n");
    for (guint i = 0; i < MIN(job->wanted->len, MAX_LISTED); i++) {
        g_autofree char *name = describe_wanted(job, i);
        g_string_append_printf(text, "\n%s", name);
    }
    if (job->wanted->len > MAX_LISTED)
        g_string_append_printf(text, "\nand %u more", job->wanted->len - MAX_LISTED);
    return g_string_free(text, FALSE);
}

static void on_answer(GtkWidget *dialog, const char *answer, gpointer data)
{
    g_autoptr(Job) job = g_object_steal_data(G_OBJECT(dialog), "job");
    if (!job)
        return;
    g_clear_weak_pointer(&job->window->question);
    if (g_str_equal(answer, "save"))
        proceed(g_steal_pointer(&job));
    else if (g_str_equal(answer, "discard"))
        finish(job);
}

static void ask_before_closing(Job *job)
{
    g_autofree char *body = list_wanted(job);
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
    g_autoptr(GPtrArray) keepers = gesso_tab_grid_list(self->grid);
    for (guint i = 0; i < tabs->len; i++)
        g_ptr_array_remove(keepers, tabs->pdata[i]);
    Job *job = job_new(self, sequel);
    for (guint i = 0; i < tabs->len; i++)
        add_tab(job, tabs->pdata[i], keepers);
    if (job->wanted->len > 0)
        ask_before_closing(job);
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
