#include "tests/editor/app/note-tool.h"

#include "panels/widgets/controls.h"
#include "resources/core/paths.h"

G_DEFINE_FINAL_TYPE(NotePage, note_page, GESSO_TYPE_PAGE)

static GPtrArray *list_documents(GessoPage *page)
{
    return g_ptr_array_copy(NOTE_PAGE(page)->documents, (GCopyFunc)(GCallback)g_object_ref, NULL);
}

static GtkWidget *get_panel(GessoPage *page, const char *panel)
{
    return g_str_equal(panel, "properties") ? NOTE_PAGE(page)->properties : NULL;
}

static const GessoDiagnostics *get_problems(GessoPage *page)
{
    return NOTE_PAGE(page)->problems;
}

static bool show_place(GessoPage *page, GessoPlace place)
{
    NotePage *self = NOTE_PAGE(page);
    if (g_strcmp0(place.file, gesso_document_get_path(self->documents->pdata[0])) != 0)
        return false;
    self->line = place.line;
    return true;
}

static bool take_file(GessoPage *page, const char *path)
{
    if (!gesso_path_has_suffix(path, ".obj"))
        return false;
    g_free(NOTE_PAGE(page)->taken_file);
    NOTE_PAGE(page)->taken_file = g_strdup(path);
    return true;
}

static GVariant *save_view(GessoPage *page)
{
    return g_variant_new_parsed("{'line': <%i>}", NOTE_PAGE(page)->line);
}

static void restore_view(GessoPage *page, GVariant *view)
{
    g_variant_lookup(view, "line", "i", &NOTE_PAGE(page)->line);
}

static void on_ping(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    NOTE_PAGE(page)->pings++;
}

static void finalize(GObject *object)
{
    NotePage *self = NOTE_PAGE(object);
    g_ptr_array_unref(self->documents);
    gesso_diagnostics_free(self->problems);
    g_object_unref(self->properties);
    g_free(self->taken_file);
    G_OBJECT_CLASS(note_page_parent_class)->finalize(object);
}

static void note_page_class_init(NotePageClass *class)
{
    GessoPageClass *page_class = GESSO_PAGE_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    page_class->list_documents = list_documents;
    page_class->get_panel = get_panel;
    page_class->get_problems = get_problems;
    page_class->show_place = show_place;
    page_class->take_file = take_file;
    page_class->save_view = save_view;
    page_class->restore_view = restore_view;
}

static void note_page_init(NotePage *self)
{
    static const GActionEntry actions[] = {
        {.name = "ping", .activate = on_ping},
        {.name = "zoom", .parameter_type = "s", .state = "'near'"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(gesso_page_get_actions(GESSO_PAGE(self))), actions,
                                    G_N_ELEMENTS(actions), self);
    self->documents = g_ptr_array_new_with_free_func(g_object_unref);
    self->problems = gesso_diagnostics_new();
    self->properties = g_object_ref_sink(gesso_empty_state_new("gesso-effect-symbolic", "", "Ring", "page.ping"));
    self->entry = gtk_entry_new();
    adw_bin_set_child(ADW_BIN(self), self->entry);
}

static bool opens(const GessoServices *services, const char *path)
{
    return gesso_path_has_suffix(path, ".note");
}

static GessoPage *open_note(const GessoServices *services, const char *path, GessoPage *opener,
                            GessoDiagnostics *problems)
{
    GessoTextDocument *document = gesso_store_open_text(services->store, path, problems);
    if (!document)
        return NULL;
    NotePage *page = g_object_new(NOTE_TYPE_PAGE, NULL);
    g_ptr_array_add(page->documents, document);
    const char *text = gesso_text_document_get_text(document);
    if (g_str_has_prefix(text, "with ")) {
        g_autofree char *name = g_strndup(text + 5, strcspn(text + 5, "\n"));
        g_autofree char *other = gesso_path_resolve(name, path);
        g_ptr_array_add(page->documents, gesso_store_open_text(services->store, other, problems));
    }
    return GESSO_PAGE(page);
}

static GessoPage *start(const GessoServices *services, const char *starter, GessoDiagnostics *problems)
{
    g_autofree char *path = gesso_store_make_untitled_path(services->store, "Untitled.note");
    g_autoptr(GessoTextDocument) document = gesso_text_document_new_untitled(path, starter);
    gesso_store_add(services->store, GESSO_DOCUMENT(document));
    return open_note(services, path, NULL, problems);
}

static const GessoCommand commands[] = {
    {"ping", "Ping", "Notes", 0, "F5", NULL, NULL},
    {"zoom::near", "Near", "Notes/Zoom", 1, NULL, "s", "'near'"},
    {"zoom::far", "Far", "Notes/Zoom", 1, "f", "s", "'near'"},
    {"sign", "Sign Café Note", "File", 0, NULL, NULL, NULL},
    {0},
};

static const GessoStarter starters[] = {
    {"blank", "Blank", "An empty note", NULL, false},
    {"poem", "Poem", "A note to learn from", NULL, true},
    {0},
};

static const GessoStarter *list_starters(void)
{
    return starters;
}

static const GessoToolPanel panels[] = {{"properties", "Material", "None"}, {"assembly", "Assembly", "None"}, {0}};

const GessoTool note_tool = {
    .id = "notes",
    .name = "Notes",
    .suffixes = (const char *const[]){"note", NULL},
    .commands = commands,
    .panels = panels,
    .get_page_type = note_page_get_type,
    .list_starters = list_starters,
    .opens = opens,
    .open = open_note,
    .start = start,
};
