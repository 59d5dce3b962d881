#include "panels/model/model-page.h"

#include "panels/model/files.h"
#include "panels/model/lists/lists.h"
#include "panels/model/loading/lookahead.h"
#include "panels/model/stage/stage.h"
#include "panels/model/toolbar.h"
#include "panels/widgets/folder-stepper.h"
#include "resources/core/paths.h"
#include "resources/formats/model-kinds.h"
#include "resources/xml/xml.h"

#define LOOKAHEAD_BYTES ((size_t)512 << 20)

enum { PROPERTIES, CHUNKS, TEXTURES, NODES, FOLDER, PANEL_COUNT };

static const char *const panel_ids[PANEL_COUNT] = {"properties", "chunks", "textures", "nodes", "folder"};

struct _GessoModelPage {
    GessoPage parent;
    GessoModelSubject *subject;
    GessoModelLook *look;
    GessoModelStage *stage;
    GessoFolderStepper *stepper;
    GessoLookahead *lookahead;
    GtkWidget *panels[PANEL_COUNT];
    GessoDiagnostics *problems;
    char *place;   /* In the folder. */
    int direction; /* Of the last step. */
};

G_DEFINE_FINAL_TYPE(GessoModelPage, gesso_model_page, GESSO_TYPE_PAGE)

bool gesso_model_page_can_show(const char *path)
{
    return gesso_path_is_model(path) || gesso_path_is_actor(path);
}

static GessoDocument *get_document(GessoPage *base)
{
    return gesso_actor_session_get_document(GESSO_MODEL_PAGE(base)->subject->actor);
}

/* Stepping */

static char *find_model_of(const char *path)
{
    if (!path || !gesso_path_is_actor(path))
        return g_strdup(path);
    g_autofree char *text = gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GessoNode) root = text ? gesso_xml_parse(text, path, NULL) : NULL;
    const char *model = root ? gesso_node_get(root, "model") : NULL;
    return model ? gesso_path_resolve(model, path) : NULL;
}

/* The file on show comes first, so that it is still there after a step away and back. */
static void look_ahead(GessoModelPage *page)
{
    const int offsets[] = {page->direction, -page->direction, 2 * page->direction, 3 * page->direction};
    if (!gtk_widget_get_mapped(GTK_WIDGET(page)))
        return;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (page->subject->asset)
        g_strv_builder_add(builder, page->subject->asset->path);
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        g_autofree char *model = find_model_of(gesso_folder_stepper_get_neighbour(page->stepper, offsets[i]));
        if (model)
            g_strv_builder_add(builder, model);
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    gesso_lookahead_set_paths(page->lookahead, (const char *const *)paths);
}

static void pace_lookahead(GessoModelPage *page)
{
    gesso_lookahead_set_paused(page->lookahead, gesso_model_subject_is_loading(page->subject));
}

static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gesso_model_page_parent_class)->map(widget);
    look_ahead(GESSO_MODEL_PAGE(widget));
    pace_lookahead(GESSO_MODEL_PAGE(widget));
}

/* A tab in the background holds no model but its own. */
static void unmap(GtkWidget *widget)
{
    GessoModelPage *page = GESSO_MODEL_PAGE(widget);
    GTK_WIDGET_CLASS(gesso_model_page_parent_class)->unmap(widget);
    if (page->lookahead)
        gesso_lookahead_set_paths(page->lookahead, (const char *const[]){NULL});
}

static void on_chosen(GessoModelPage *page, const char *path)
{
    GessoDocument *document = get_document(GESSO_PAGE(page));
    if (document && gesso_document_is_modified(document)) {
        gesso_page_request_open(GESSO_PAGE(page), GESSO_IN_FILE(path));
        return;
    }
    const bool goes_back = g_strcmp0(path, gesso_folder_stepper_get_neighbour(page->stepper, -1)) == 0;
    page->direction = goes_back ? -1 : 1;
    gesso_model_subject_open(page->subject, path);
}

/* An actor that is saved under a new name has another place in the folder. */
static void follow_place(GessoModelPage *page)
{
    GessoDocument *document = get_document(GESSO_PAGE(page));
    const bool has_file = document && !gesso_document_is_untitled(document);
    if (g_strcmp0(page->place, has_file ? gesso_document_get_path(document) : page->subject->path) == 0)
        return;
    g_free(page->place);
    page->place = g_strdup(has_file ? gesso_document_get_path(document) : page->subject->path);
    gesso_folder_stepper_set_path(page->stepper, page->place);
}

static void gather_problems(GessoModelPage *page)
{
    g_autofree char *before = gesso_diagnostics_format(page->problems);
    gesso_diagnostics_free(page->problems);
    page->problems = gesso_diagnostics_new();
    gesso_diagnostics_append(page->problems, page->subject->problems);
    gesso_model_look_add_problems(page->look, page->problems);
    gesso_model_stage_add_problems(page->stage, page->problems);
    g_autofree char *after = gesso_diagnostics_format(page->problems);
    if (!g_str_equal(before, after))
        gesso_page_problems_changed(GESSO_PAGE(page));
}

static void on_subject_changed(GessoModelPage *page)
{
    pace_lookahead(page);
    follow_place(page);
    gather_problems(page);
}

static void on_opened(GessoModelPage *page)
{
    g_autoptr(GtkWidget) former = g_steal_pointer(&page->panels[PROPERTIES]);
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(page));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (former && focus && gtk_widget_is_ancestor(focus, former))
        gtk_widget_grab_focus(GTK_WIDGET(page));
    if (!page->subject->refusal)
        page->panels[PROPERTIES] = g_object_ref_sink(gesso_actor_panel_new(page->subject->actor));
    gesso_page_documents_changed(GESSO_PAGE(page));
}

/* For the window */

static GPtrArray *list_documents(GessoPage *base)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);
    if (get_document(base))
        g_ptr_array_add(documents, g_object_ref(get_document(base)));
    return documents;
}

static const char *get_path(GessoPage *base)
{
    return get_document(base) ? NULL : GESSO_MODEL_PAGE(base)->subject->path;
}

static const char *get_origin(GessoPage *base)
{
    const GessoModelSubject *subject = GESSO_MODEL_PAGE(base)->subject;
    const bool is_untitled = get_document(base) && gesso_document_is_untitled(get_document(base));
    const char *path = is_untitled && subject->asset ? subject->asset->path : subject->path;
    return gesso_path_is_shipped(path) ? NULL : path;
}

static const char *get_icon_name(GessoPage *base)
{
    return get_document(base) ? "gesso-person-symbolic" : "gesso-model-symbolic";
}

static GtkWidget *get_panel(GessoPage *base, const char *panel)
{
    for (size_t i = 0; i < PANEL_COUNT; i++)
        if (g_str_equal(panel_ids[i], panel))
            return GESSO_MODEL_PAGE(base)->panels[i];
    return NULL;
}

static const GessoDiagnostics *get_problems(GessoPage *base)
{
    return GESSO_MODEL_PAGE(base)->problems;
}

/* No tab shows the lines of a model or an actor; the message says it all. */
static bool show_place(GessoPage *base, GessoPlace place)
{
    return !place.file || gesso_model_page_can_show(place.file) || gesso_path_has_suffix(place.file, ".mtl");
}

static bool take_file(GessoPage *base, const char *path)
{
    GessoModelPage *page = GESSO_MODEL_PAGE(base);
    const bool is_panorama = gesso_path_has_suffix(path, ".hdr") || gesso_path_has_suffix(path, ".exr");
    if (is_panorama && g_utf8_validate(path, -1, NULL)) {
        g_action_group_activate_action(G_ACTION_GROUP(gesso_page_get_actions(base)), "use-environment",
                                       g_variant_new_string(path));
        return true;
    }
    return gesso_actor_session_take_file(page->subject->actor, path);
}

static GVariant *save_view(GessoPage *base)
{
    g_auto(GVariantDict) view = G_VARIANT_DICT_INIT(NULL);
    gesso_model_stage_save_view(GESSO_MODEL_PAGE(base)->stage, &view);
    gesso_model_look_save(GESSO_MODEL_PAGE(base)->look, &view);
    return g_variant_dict_end(&view);
}

static void restore_view(GessoPage *base, GVariant *saved)
{
    g_auto(GVariantDict) view = G_VARIANT_DICT_INIT(saved);
    gesso_model_look_restore(GESSO_MODEL_PAGE(base)->look, &view);
    gesso_model_stage_restore_view(GESSO_MODEL_PAGE(base)->stage, saved);
}

void gesso_model_page_look_like(GessoModelPage *page, GessoModelPage *other)
{
    g_auto(GVariantDict) view = G_VARIANT_DICT_INIT(NULL);
    gesso_model_look_save(other->look, &view);
    gesso_model_look_restore(page->look, &view);
    gesso_viewport_save_view(gesso_model_stage_get_viewport(other->stage), &view);
    gesso_viewport_restore_view(gesso_model_stage_get_viewport(page->stage), &view);
}

static bool is_settled(GessoPage *base)
{
    return gesso_model_stage_is_settled(GESSO_MODEL_PAGE(base)->stage);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(GESSO_MODEL_PAGE(widget)->stage));
}

static void dispose(GObject *object)
{
    GessoModelPage *page = GESSO_MODEL_PAGE(object);
    g_clear_object(&page->lookahead);
    for (size_t i = 0; i < PANEL_COUNT; i++)
        g_clear_object(&page->panels[i]);
    G_OBJECT_CLASS(gesso_model_page_parent_class)->dispose(object);
    g_clear_object(&page->subject);
    g_clear_object(&page->look);
    g_clear_pointer(&page->problems, gesso_diagnostics_free);
    g_clear_pointer(&page->place, g_free);
}

static void gesso_model_page_class_init(GessoModelPageClass *type)
{
    GessoPageClass *page = GESSO_PAGE_CLASS(type);
    G_OBJECT_CLASS(type)->dispose = dispose;
    GTK_WIDGET_CLASS(type)->grab_focus = grab_focus;
    GTK_WIDGET_CLASS(type)->map = map;
    GTK_WIDGET_CLASS(type)->unmap = unmap;
    page->list_documents = list_documents;
    page->get_path = get_path;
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

static void gesso_model_page_init(GessoModelPage *page)
{
    page->direction = 1;
}

static void listen(gpointer source, const char *signal, GCallback handler, gpointer listener)
{
    g_signal_connect_object(source, signal, handler, listener, G_CONNECT_SWAPPED);
}

GessoPage *gesso_model_page_new(const GessoServices *services, const char *path)
{
    GessoModelPage *page = g_object_new(GESSO_TYPE_MODEL_PAGE, NULL);
    GessoPage *base = GESSO_PAGE(page);
    page->subject = gesso_model_subject_new(services, base);
    page->look = gesso_model_look_new(services->assets, G_ACTION_MAP(gesso_page_get_actions(base)));
    page->stage = GESSO_MODEL_STAGE(gesso_model_stage_new(page->subject, page->look));
    page->stepper = GESSO_FOLDER_STEPPER(gesso_folder_stepper_new(base, gesso_model_page_can_show));
    page->lookahead = gesso_lookahead_new(services->assets, LOOKAHEAD_BYTES);
    page->panels[CHUNKS] = g_object_ref_sink(gesso_chunk_list_new(page->subject));
    page->panels[TEXTURES] = g_object_ref_sink(gesso_image_list_new(page->subject));
    page->panels[NODES] = g_object_ref_sink(gesso_node_list_new(page->subject));
    page->panels[FOLDER] = g_object_ref_sink(gesso_model_folder_list_new(page->subject, page->stepper));
    gesso_model_file_actions_add(page->subject, gesso_model_stage_get_viewport(page->stage));

    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(column, gesso_model_toolbar_new(page->look, GTK_WIDGET(page->stepper)));
    gtk_box_append(column, GTK_WIDGET(page->stage));
    adw_bin_set_child(ADW_BIN(page), GTK_WIDGET(column));
    listen(page->subject, "opened", G_CALLBACK(on_opened), page);
    listen(page->subject, "changed", G_CALLBACK(on_subject_changed), page);
    listen(page->look, "changed", G_CALLBACK(gather_problems), page);
    listen(page->stage, "changed", G_CALLBACK(gather_problems), page);
    listen(page->stepper, "chosen", G_CALLBACK(on_chosen), page);
    listen(page->stepper, "changed", G_CALLBACK(look_ahead), page);
    listen(page->lookahead, "model-loaded", G_CALLBACK(gesso_model_stage_prepare), page->stage);
    gesso_model_subject_open(page->subject, path);
    return base;
}
