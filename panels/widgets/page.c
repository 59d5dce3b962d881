#include "panels/widgets/page.h"

#include "panels/widgets/page-actions.h"

typedef struct {
    GSimpleActionGroup *actions;
} GessoPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(GessoPage, gesso_page, ADW_TYPE_BIN)

enum { DOCUMENTS_CHANGED, PROBLEMS_CHANGED, OPEN_REQUESTED, PAGE_REQUESTED, ANNOUNCED, WORK_SOUGHT, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

/* The actions point to the page's widgets, and a docked panel that has them may outlive the page. */
static void dispose(GObject *object)
{
    G_OBJECT_CLASS(gesso_page_parent_class)->dispose(object);
    GSimpleActionGroup *actions = gesso_page_get_actions(GESSO_PAGE(object));
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(actions));
    for (char **name = names; *name; name++)
        g_action_map_remove_action(G_ACTION_MAP(actions), *name);
}

static void finalize(GObject *object)
{
    g_object_unref(gesso_page_get_actions(GESSO_PAGE(object)));
    G_OBJECT_CLASS(gesso_page_parent_class)->finalize(object);
}

static void gesso_page_class_init(GessoPageClass *class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    const GSignalFlags last = G_SIGNAL_RUN_LAST;
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    signals[DOCUMENTS_CHANGED] = g_signal_new("documents-changed", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[PROBLEMS_CHANGED] = g_signal_new("problems-changed", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[OPEN_REQUESTED] =
        g_signal_new("open-requested", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[PAGE_REQUESTED] = g_signal_new("page-requested", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, type);
    signals[WORK_SOUGHT] =
        g_signal_new("work-sought", type, last, 0, NULL, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
    signals[ANNOUNCED] =
        g_signal_new("announced", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void gesso_page_init(GessoPage *page)
{
    GessoPagePrivate *private = gesso_page_get_instance_private(page);
    private->actions = gesso_page_actions_new(GTK_WIDGET(page));
    gtk_widget_insert_action_group(GTK_WIDGET(page), "page", G_ACTION_GROUP(private->actions));
}

GPtrArray *gesso_page_list_documents(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->list_documents ? class->list_documents(page) : g_ptr_array_new_with_free_func(g_object_unref);
}

bool gesso_page_save_document(GessoPage *page, GessoDocument *document, GessoDiagnostics *problems)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->save_document ? class->save_document(page, document, problems)
                                : gesso_document_save(document, problems);
}

char *gesso_page_describe_document(GessoPage *page, GessoDocument *document)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->describe_document ? class->describe_document(page, document)
                                    : g_strdup(gesso_document_get_name(document));
}

const char *gesso_page_get_path(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->get_path ? class->get_path(page) : NULL;
}

const char *gesso_page_get_title(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->get_title ? class->get_title(page) : NULL;
}

const char *gesso_page_get_origin(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->get_origin ? class->get_origin(page) : NULL;
}

const char *gesso_page_get_icon_name(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->get_icon_name ? class->get_icon_name(page) : "text-x-generic-symbolic";
}

GtkWidget *gesso_page_get_panel(GessoPage *page, const char *panel)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    GtkWidget *content = class->get_panel ? class->get_panel(page, panel) : NULL;
    /* A panel is docked outside its page, so it does not inherit the page's actions. */
    if (content)
        gtk_widget_insert_action_group(content, "page", G_ACTION_GROUP(gesso_page_get_actions(page)));
    return content;
}

const GessoDiagnostics *gesso_page_get_problems(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->get_problems ? class->get_problems(page) : NULL;
}

bool gesso_page_show_place(GessoPage *page, GessoPlace place)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->show_place && class->show_place(page, place);
}

bool gesso_page_show_problem(GessoPage *page, const GessoDiagnostic *problem)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->show_problem ? class->show_problem(page, problem) : gesso_page_show_place(page, problem->place);
}

bool gesso_page_take_file(GessoPage *page, const char *path)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->take_file && class->take_file(page, path);
}

GVariant *gesso_page_save_view(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return class->save_view ? class->save_view(page) : g_variant_new("a{sv}", NULL);
}

void gesso_page_restore_view(GessoPage *page, GVariant *view)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    if (class->restore_view)
        class->restore_view(page, view);
}

bool gesso_page_is_settled(GessoPage *page)
{
    const GessoPageClass *class = GESSO_PAGE_GET_CLASS(page);
    return !class->is_settled || class->is_settled(page);
}

GSimpleActionGroup *gesso_page_get_actions(GessoPage *page)
{
    const GessoPagePrivate *private = gesso_page_get_instance_private(page);
    return private->actions;
}

void gesso_page_documents_changed(GessoPage *page)
{
    g_signal_emit(page, signals[DOCUMENTS_CHANGED], 0);
}

void gesso_page_problems_changed(GessoPage *page)
{
    g_signal_emit(page, signals[PROBLEMS_CHANGED], 0);
}

void gesso_page_request_open(GessoPage *page, GessoPlace place)
{
    g_signal_emit(page, signals[OPEN_REQUESTED], 0, &place);
}

bool gesso_page_go_to_work_on(GessoPage *page, const char *path)
{
    gboolean is_found = FALSE;
    g_signal_emit(page, signals[WORK_SOUGHT], 0, path, &is_found);
    return is_found;
}

void gesso_page_request_page(GessoPage *page, GessoPage *other)
{
    g_autoptr(GessoPage) held = g_object_ref_sink(other);
    g_signal_emit(page, signals[PAGE_REQUESTED], 0, held);
}

void gesso_page_announce(GessoPage *page, const char *message, const char *path)
{
    g_signal_emit(page, signals[ANNOUNCED], 0, message, path);
}

void gesso_page_announce_refusal(GessoPage *page, const char *reason)
{
    g_autofree char *sentence = g_strdup(reason);
    *sentence = g_ascii_toupper(*sentence);
    gesso_page_announce(page, sentence, NULL);
}
