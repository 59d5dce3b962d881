#include "panels/particles/particle-page.h"

#include "panels/particles/editor.h"
#include "panels/particles/emitter-material.h"
#include "panels/particles/import.h"
#include "panels/widgets/controls.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-kinds.h"
#include "resources/xml/xml.h"

struct _GessoParticlePage {
    GessoPage parent;
    const GessoServices *services;
    GessoDocument *document; /* A text while the file is not well-formed; NULL until an import succeeds. */
    GessoParticleEditor *editor;
    GtkStack *stack;
    AdwBin *notice;
    guint reload_source;
    char *origin;     /* The file that was imported, or NULL. */
    char *first_name; /* Of the file that the page was opened for. */
    GCancellable *importing;
    GessoDiagnostics *own_problems; /* Of the import, or of the text. */
    GessoDiagnostics *problems;
};

G_DEFINE_FINAL_TYPE(GessoParticlePage, gesso_particle_page, GESSO_TYPE_PAGE)

/* NULL also while the document is of a newer version, or is no particle system. */
static GessoParticleEditor *get_usable_editor(GessoPage *base)
{
    GessoParticleEditor *editor = GESSO_PARTICLE_PAGE(base)->editor;
    return editor && gesso_particle_player_get_system(gesso_particle_editor_get_player(editor)) ? editor : NULL;
}

static char *describe_failure(GessoParticlePage *page)
{
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(page->problems);
    const char *reason = error ? error->message : "it cannot be read";
    g_autofree char *line = error && error->place.line > 0 ? g_strdup_printf(" (line %d)", error->place.line) : NULL;
    if (!page->document)
        return g_strdup_printf("Could not %s “%s”%s: %s.", page->origin ? "import" : "open", page->first_name,
                               line ? line : "", reason);
    return g_strdup_printf("“%s” cannot be edited here%s: %s.\n\nThe file is untouched. It opens in this tab as soon "
                           "as it is mended.",
                           gesso_document_get_name(page->document), line ? line : "", reason);
}

static GtkWidget *new_notice(GessoParticlePage *page)
{
    if (page->importing) {
        g_autofree char *doing = g_strdup_printf("Importing “%s”…", page->first_name);
        return gesso_empty_state_new("gesso-particles-symbolic", doing, NULL, NULL);
    }
    g_autofree char *failure = describe_failure(page);
    if (!page->document)
        return gesso_empty_state_new("gesso-error-symbolic", failure, NULL, NULL);
    g_autoptr(GVariant) path = g_variant_ref_sink(g_variant_new_bytestring(gesso_document_get_path(page->document)));
    g_autofree char *action = g_action_print_detailed_name("win.launch-file", path);
    return gesso_empty_state_new("gesso-error-symbolic", failure, "Open in Another Program", action);
}

static void update(GessoParticlePage *page)
{
    gesso_diagnostics_free(page->problems);
    page->problems = gesso_diagnostics_new();
    if (page->editor)
        gesso_diagnostics_append(page->problems,
                                 gesso_particle_player_get_problems(gesso_particle_editor_get_player(page->editor)));
    gesso_diagnostics_append(page->problems, page->own_problems);
    GtkWidget *editor = GTK_WIDGET(get_usable_editor(GESSO_PAGE(page)));
    GtkWidget *shown = editor ? editor : GTK_WIDGET(page->notice);
    adw_bin_set_child(page->notice, editor ? NULL : new_notice(page));
    if (shown != gtk_stack_get_visible_child(page->stack)) {
        gtk_stack_set_visible_child(page->stack, shown);
        gesso_page_documents_changed(GESSO_PAGE(page));
    }
    gesso_page_problems_changed(GESSO_PAGE(page));
}

static void part_twins(GessoParticlePage *page)
{
    if (get_usable_editor(GESSO_PAGE(page)))
        gesso_particle_edit_part_twins(GESSO_PROPERTY_DOCUMENT(page->document));
}

/* A document of a newer version gets no editor, whose commands would change what they do not understand. */
static bool is_editable(GessoPropertyDocument *document, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autoptr(GessoParticleSystem) system =
        gesso_particle_system_new(gesso_property_document_get_root(document),
                                  gesso_document_get_path(GESSO_DOCUMENT(document)), NULL, NULL, found);
    if (!system)
        gesso_diagnostics_append(problems, found);
    return system;
}

static void edit(GessoParticlePage *page, GessoPropertyDocument *document)
{
    g_set_object(&page->document, GESSO_DOCUMENT(document));
    if (!is_editable(document, page->own_problems))
        return;
    page->editor = GESSO_PARTICLE_EDITOR(gesso_particle_editor_new(GESSO_PAGE(page), page->services, document));
    gtk_stack_add_child(page->stack, GTK_WIDGET(page->editor));
    g_signal_connect_object(gesso_particle_editor_get_player(page->editor), "problems-changed", G_CALLBACK(update),
                            page, G_CONNECT_SWAPPED);
    part_twins(page);
}

static void forget_own_problems(GessoParticlePage *page)
{
    gesso_diagnostics_free(page->own_problems);
    page->own_problems = gesso_diagnostics_new();
}

static bool load(GessoParticlePage *page, const char *path, GessoDiagnostics *problems)
{
    GessoStore *store = page->services->store;
    forget_own_problems(page);
    g_autoptr(GessoPropertyDocument) document =
        gesso_store_open_properties(store, path, gesso_particle_schemas_get(), page->own_problems);
    if (document)
        edit(page, document);
    else
        page->document = GESSO_DOCUMENT(gesso_store_open_text(store, path, problems));
    update(page);
    gesso_page_documents_changed(GESSO_PAGE(page));
    return page->document;
}

/* A file can be open as only one kind of document, so the present one has to go first. */
static void reopen_if_mended(GessoParticlePage *page)
{
    g_autofree char *path = g_strdup(gesso_document_get_path(page->document));
    g_autofree char *text = gesso_document_to_text(page->document);
    forget_own_problems(page);
    g_autoptr(GessoNode) root = gesso_xml_parse(text, path, page->own_problems);
    if (!root || gesso_document_is_modified(page->document)) {
        update(page);
        return;
    }
    g_clear_object(&page->document);
    gesso_page_documents_changed(GESSO_PAGE(page));
    load(page, path, NULL);
}

static void on_reloaded(gpointer data)
{
    GessoParticlePage *page = data;
    page->reload_source = 0;
    if (page->editor)
        part_twins(page);
    else
        reopen_if_mended(page);
}

static void on_file_changed(GessoParticlePage *page, const char *path, gboolean edited)
{
    if (!edited && page->document && !page->reload_source && g_str_equal(path, gesso_document_get_path(page->document)))
        page->reload_source = g_idle_add_once(on_reloaded, page);
}

/* Brings the files that waited for the system to have a place. */
static bool gather_files(GessoParticlePage *page, GessoDiagnostics *problems)
{
    GessoPropertyDocument *document = GESSO_PROPERTY_DOCUMENT(page->document);
    return gesso_particle_import_move_textures(page->services->store, document, problems) &&
           gesso_particle_document_keep_materials(page->services->store, document, problems);
}

static bool save_document(GessoPage *base, GessoDocument *document, GessoDiagnostics *problems)
{
    GessoParticlePage *page = GESSO_PARTICLE_PAGE(base);
    if (document == page->document && get_usable_editor(base) && !gather_files(page, problems))
        return false;
    return gesso_document_save(document, problems);
}

/* If this changes the document, the window saves it once more. */
static void on_document_moved(GessoParticlePage *page, GessoDocument *document)
{
    if (document != page->document || !get_usable_editor(GESSO_PAGE(page)))
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (gather_files(page, problems))
        return;
    g_autofree char *message = g_strconcat("Could not save its textures and materials beside the file: ",
                                           gesso_diagnostics_get_first_error(problems)->message, NULL);
    gesso_page_announce(GESSO_PAGE(page), message, NULL);
}

static void announce_import(GessoParticlePage *page)
{
    const size_t warnings = gesso_diagnostics_count(page->own_problems);
    g_autofree char *message = g_strdup_printf(
        warnings > 0 ? "Imported %s. Problems lists what did not carry over." : "Imported %s", page->first_name);
    gesso_page_announce(GESSO_PAGE(page), message, NULL);
}

static void on_imported(GObject *store, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoPropertyDocument) document = NULL;
    if (!gesso_particle_import_finish(result, &document, problems))
        return;
    GessoParticlePage *page = data;
    g_clear_object(&page->importing);
    page->own_problems = g_steal_pointer(&problems);
    if (document) {
        edit(page, document);
        announce_import(page);
    }
    update(page);
}

static GPtrArray *list_documents(GessoPage *base)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);
    if (GESSO_PARTICLE_PAGE(base)->document)
        g_ptr_array_add(documents, g_object_ref(GESSO_PARTICLE_PAGE(base)->document));
    GessoParticleEditor *editor = GESSO_PARTICLE_PAGE(base)->editor;
    const GPtrArray *materials = editor ? gesso_particle_editor_get_materials(editor) : NULL;
    for (guint i = 0; materials && i < materials->len; i++)
        g_ptr_array_add(documents, g_object_ref(materials->pdata[i]));
    return documents;
}

static const char *get_title(GessoPage *base)
{
    return GESSO_PARTICLE_PAGE(base)->first_name;
}

static const char *get_origin(GessoPage *base)
{
    return GESSO_PARTICLE_PAGE(base)->origin;
}

static const char *get_icon_name(GessoPage *base)
{
    const bool is_well = get_usable_editor(base) || GESSO_PARTICLE_PAGE(base)->importing;
    return is_well ? "gesso-particles-symbolic" : "gesso-error-symbolic";
}

static GtkWidget *get_panel(GessoPage *base, const char *panel)
{
    GessoParticleEditor *editor = get_usable_editor(base);
    return editor ? gesso_particle_editor_get_panel(editor, panel) : NULL;
}

static const GessoDiagnostics *get_problems(GessoPage *base)
{
    return GESSO_PARTICLE_PAGE(base)->problems;
}

/* No tab shows the lines of an image, a model or the file that was imported; the message says it all. */
static bool show_place(GessoPage *base, GessoPlace place)
{
    GessoParticlePage *page = GESSO_PARTICLE_PAGE(base);
    const bool is_own = page->document && g_strcmp0(place.file, gesso_document_get_path(page->document)) == 0;
    if (is_own && get_usable_editor(base))
        gesso_particle_editor_show_line(page->editor, place.line);
    return is_own || !place.file || gesso_path_is_foreign_particles(place.file) || gesso_path_is_image(place.file) ||
           gesso_path_is_model(place.file);
}

static bool take_file(GessoPage *base, const char *path)
{
    GessoParticleEditor *editor = get_usable_editor(base);
    return editor && gesso_particle_editor_take_file(editor, path);
}

static GVariant *save_view(GessoPage *base)
{
    g_auto(GVariantDict) view = G_VARIANT_DICT_INIT(NULL);
    if (get_usable_editor(base))
        gesso_particle_editor_save_view(get_usable_editor(base), &view);
    return g_variant_dict_end(&view);
}

static void restore_view(GessoPage *base, GVariant *saved)
{
    g_auto(GVariantDict) view = G_VARIANT_DICT_INIT(saved);
    if (get_usable_editor(base))
        gesso_particle_editor_restore_view(get_usable_editor(base), &view);
}

static bool is_settled(GessoPage *base)
{
    GessoParticleEditor *editor = get_usable_editor(base);
    return editor ? gesso_particle_editor_is_settled(editor) : !GESSO_PARTICLE_PAGE(base)->importing;
}

static gboolean grab_focus(GtkWidget *widget)
{
    GessoParticleEditor *editor = get_usable_editor(GESSO_PAGE(widget));
    return editor && gtk_widget_grab_focus(GTK_WIDGET(editor));
}

static void dispose(GObject *object)
{
    GessoParticlePage *page = GESSO_PARTICLE_PAGE(object);
    g_cancellable_cancel(page->importing);
    g_clear_object(&page->importing);
    g_clear_handle_id(&page->reload_source, g_source_remove);
    page->editor = NULL;
    G_OBJECT_CLASS(gesso_particle_page_parent_class)->dispose(object);
    g_clear_object(&page->document);
    g_clear_pointer(&page->origin, g_free);
    g_clear_pointer(&page->first_name, g_free);
    g_clear_pointer(&page->own_problems, gesso_diagnostics_free);
    g_clear_pointer(&page->problems, gesso_diagnostics_free);
}

static void gesso_particle_page_class_init(GessoParticlePageClass *type)
{
    GessoPageClass *page = GESSO_PAGE_CLASS(type);
    G_OBJECT_CLASS(type)->dispose = dispose;
    GTK_WIDGET_CLASS(type)->grab_focus = grab_focus;
    page->list_documents = list_documents;
    page->save_document = save_document;
    page->get_title = get_title;
    page->get_origin = get_origin;
    page->get_icon_name = get_icon_name;
    page->get_panel = get_panel;
    page->get_problems = get_problems;
    page->show_place = show_place;
    page->take_file = take_file;
    page->save_view = save_view;
    page->restore_view = restore_view;
    page->is_settled = is_settled;
}

static void gesso_particle_page_init(GessoParticlePage *page)
{
    page->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    page->notice = ADW_BIN(adw_bin_new());
    gtk_stack_add_child(page->stack, GTK_WIDGET(page->notice));
    adw_bin_set_child(ADW_BIN(page), GTK_WIDGET(page->stack));
}

static GessoParticlePage *new_page(const GessoServices *services)
{
    GessoParticlePage *page = g_object_new(GESSO_TYPE_PARTICLE_PAGE, NULL);
    page->services = services;
    g_signal_connect_object(services->store, "file-changed", G_CALLBACK(on_file_changed), page, G_CONNECT_SWAPPED);
    g_signal_connect_object(services->store, "document-moved", G_CALLBACK(on_document_moved), page, G_CONNECT_SWAPPED);
    return page;
}

GessoPage *gesso_particle_page_open(const GessoServices *services, const char *path, GessoDiagnostics *problems)
{
    GessoParticlePage *page = new_page(services);
    page->first_name = g_filename_display_basename(path);
    if (load(page, path, problems))
        return GESSO_PAGE(page);
    g_object_unref(g_object_ref_sink(page));
    return NULL;
}

GessoPage *gesso_particle_page_import(const GessoServices *services, const char *path)
{
    GessoParticlePage *page = new_page(services);
    page->origin = g_strdup(path);
    page->first_name = g_filename_display_basename(path);
    page->importing = g_cancellable_new();
    gesso_particle_import_async(services->store, path, page->importing, on_imported, page);
    update(page);
    return GESSO_PAGE(page);
}
