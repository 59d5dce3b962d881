#include "panels/particles/editor.h"

#include "panels/particles/columns/columns.h"
#include "panels/particles/curve-tracks.h"
#include "panels/particles/emitter-material.h"
#include "panels/particles/export/exports.h"
#include "panels/particles/properties-panel.h"
#include "panels/particles/session/blueprint.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/split-view.h"

struct _GessoParticleEditor {
    AdwBin parent;
    GessoPage *page;
    GessoStore *store;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
    GessoParticlePreview *preview;
    GtkWidget *columns;
    GtkWidget *properties, *curves; /* Owned. */
    GessoCurveTracks *tracks;
    GessoParticleExports *exports;
    size_t next_problem;
};

G_DEFINE_FINAL_TYPE(GessoParticleEditor, gesso_particle_editor, ADW_TYPE_BIN)

static GActionMap *get_actions(GessoParticleEditor *editor)
{
    return G_ACTION_MAP(gesso_page_get_actions(editor->page));
}

GessoParticlePlayer *gesso_particle_editor_get_player(GessoParticleEditor *editor)
{
    return editor->player;
}

GPtrArray *gesso_particle_editor_get_materials(GessoParticleEditor *editor)
{
    return gesso_particle_properties_get_materials(GESSO_PARTICLE_PROPERTIES(editor->properties));
}

GtkWidget *gesso_particle_editor_get_panel(GessoParticleEditor *editor, const char *panel)
{
    return g_str_equal(panel, "curves") ? editor->curves : editor->properties;
}

bool gesso_particle_editor_take_file(GessoParticleEditor *editor, const char *path)
{
    return gesso_give_emitter_file(editor->page, editor->selection, path);
}

bool gesso_particle_editor_is_settled(GessoParticleEditor *editor)
{
    return !gtk_widget_get_mapped(GTK_WIDGET(editor)) || gesso_particle_preview_is_settled(editor->preview);
}

static void show_panel(GessoParticleEditor *editor, const char *action)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(editor));
    if (G_IS_ACTION_GROUP(window))
        g_action_group_change_action_state(G_ACTION_GROUP(window), action, g_variant_new_boolean(TRUE));
}

static void select_node(GessoParticleEditor *editor, GessoNodeId id)
{
    const GessoNode *node = gesso_particle_selection_find(editor->selection, id);
    if (node)
        gesso_particle_selection_set(editor->selection, &id, node->parent ? 1 : 0);
}

void gesso_particle_editor_show_line(GessoParticleEditor *editor, int line)
{
    const GessoDiagnostics *problems = gesso_particle_player_get_problems(editor->player);
    GessoNodeId id = {0};
    for (size_t i = 0; i < gesso_diagnostics_count(problems) && !*id.text; i++)
        if (gesso_diagnostics_get(problems, i)->place.line == line)
            id = gesso_particle_player_get_problem_node(editor->player, i);
    GessoPropertyDocument *document = gesso_particle_selection_get_document(editor->selection);
    select_node(editor, *id.text ? id : gesso_particle_document_find_line(document, line));
}

static void on_next_problem(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoParticleEditor *editor = data;
    const GessoDiagnostics *problems = gesso_particle_player_get_problems(editor->player);
    const size_t index = editor->next_problem++ % gesso_diagnostics_count(problems);
    gesso_page_announce_refusal(editor->page, gesso_diagnostics_get(problems, index)->message);
    select_node(editor, gesso_particle_player_get_problem_node(editor->player, index));
}

static void on_problems_changed(GessoParticleEditor *editor)
{
    editor->next_problem = 0;
    gesso_action_enable(get_actions(editor), "next-problem",
                        gesso_diagnostics_count(gesso_particle_player_get_problems(editor->player)) > 0);
}

static void on_edit_material(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoParticleEditor *editor = data;
    gesso_edit_emitter_material(editor->page, editor->store, editor->selection, editor->player);
}

static void on_curve_requested(GessoParticleEditor *editor, GessoSheet *sheet, const char *property)
{
    gesso_curve_tracks_pin(editor->tracks, sheet, property);
    show_panel(editor, "panel-curves");
}

static void on_curves_requested(GessoParticleEditor *editor, GessoSheet *sheet)
{
    if (gesso_curve_tracks_pin_all(editor->tracks, sheet) > 0)
        show_panel(editor, "panel-curves");
    else
        gesso_page_announce(editor->page, "It has no curves. Make a property a curve in the Properties panel.", NULL);
}

static GVariant *describe_nodes(const GPtrArray *nodes, GessoParticleSelection *selection,
                                bool (*is_wanted)(GessoParticleSelection *, GessoNodeId))
{
    GVariantBuilder ids = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    for (guint i = 0; i < MIN(nodes->len, 4 * GESSO_MAX_EMITTERS); i++) {
        const GessoNode *node = nodes->pdata[i];
        const GessoNodeId id = node->kind == GESSO_NODE_ELEMENT ? gesso_node_get_id(node) : (GessoNodeId){0};
        if (*id.text && is_wanted(selection, id))
            g_variant_builder_add(&ids, "s", id.text);
    }
    return g_variant_builder_end(&ids);
}

void gesso_particle_editor_save_view(GessoParticleEditor *editor, GVariantDict *view)
{
    GessoParticleSelection *selection = editor->selection;
    const GessoNode *root = gesso_property_document_get_root(gesso_particle_selection_get_document(selection));
    g_autoptr(GPtrArray) selected = gesso_particle_selection_list(selection);
    g_autoptr(GVariant) layout = g_action_group_get_action_state(G_ACTION_GROUP(get_actions(editor)), "layout");
    g_variant_dict_insert_value(view, "layout", layout);
    g_variant_dict_insert_value(view, "selected", describe_nodes(selected, selection, gesso_particle_selection_has));
    g_variant_dict_insert_value(view, "solo",
                                describe_nodes(root->children, selection, gesso_particle_selection_is_solo));
    gesso_curve_tracks_save(editor->tracks, view);
    gesso_particle_exports_save(editor->exports, view);
    gesso_particle_preview_save_view(editor->preview, view);
}

/* Those that are still in the document. */
static GArray *read_nodes(GessoParticleEditor *editor, GVariantDict *view, const char *key)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    g_autofree const char **texts = NULL;
    g_variant_dict_lookup(view, key, "^a&s", &texts);
    for (const char **text = texts; text && *text; text++) {
        GessoNodeId id = {0};
        g_strlcpy(id.text, *text, sizeof id.text);
        if (gesso_particle_selection_find(editor->selection, id))
            g_array_append_val(ids, id);
    }
    return ids;
}

void gesso_particle_editor_restore_view(GessoParticleEditor *editor, GVariantDict *view)
{
    g_autoptr(GVariant) layout = g_variant_dict_lookup_value(view, "layout", G_VARIANT_TYPE_STRING);
    g_autoptr(GArray) selected = read_nodes(editor, view, "selected");
    g_autoptr(GArray) solo = read_nodes(editor, view, "solo");
    if (layout)
        g_action_group_change_action_state(G_ACTION_GROUP(get_actions(editor)), "layout", layout);
    gesso_particle_selection_set(editor->selection, &g_array_index(selected, GessoNodeId, 0), selected->len);
    for (guint i = 0; i < solo->len; i++)
        gesso_particle_selection_set_solo(editor->selection, g_array_index(solo, GessoNodeId, i), true);
    gesso_curve_tracks_restore(editor->tracks, view);
    gesso_particle_exports_restore(editor->exports, view);
    gesso_particle_preview_restore_view(editor->preview, view);
}

static void on_mapping_changed(GessoParticleEditor *editor)
{
    if (editor->player)
        gesso_particle_player_set_wanted(editor->player, gtk_widget_get_mapped(GTK_WIDGET(editor)));
}

static gboolean grab_focus(GtkWidget *widget)
{
    GessoParticleEditor *editor = GESSO_PARTICLE_EDITOR(widget);
    if (!gtk_widget_get_visible(GTK_WIDGET(editor->preview)))
        return gtk_widget_grab_focus(editor->columns);
    return gtk_widget_grab_focus(GTK_WIDGET(gesso_particle_preview_get_viewport(editor->preview)));
}

static void dispose(GObject *object)
{
    GessoParticleEditor *editor = GESSO_PARTICLE_EDITOR(object);
    g_clear_pointer(&editor->exports, gesso_particle_exports_free);
    g_clear_object(&editor->tracks);
    g_clear_object(&editor->properties);
    g_clear_object(&editor->curves);
    G_OBJECT_CLASS(gesso_particle_editor_parent_class)->dispose(object);
    g_clear_object(&editor->player);
    g_clear_object(&editor->selection);
}

static void gesso_particle_editor_class_init(GessoParticleEditorClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
    GTK_WIDGET_CLASS(type)->grab_focus = grab_focus;
}

static void gesso_particle_editor_init(GessoParticleEditor *editor)
{
    g_signal_connect_after(editor, "map", G_CALLBACK(on_mapping_changed), NULL);
    g_signal_connect_after(editor, "unmap", G_CALLBACK(on_mapping_changed), NULL);
}

static void make_parts(GessoParticleEditor *editor, const GessoServices *services)
{
    GessoPage *page = editor->page;
    GessoParticleSelection *selection = editor->selection;
    editor->preview = GESSO_PARTICLE_PREVIEW(gesso_particle_preview_new(page, services, selection, editor->player));
    editor->columns = gesso_emitter_columns_new(page, services, selection, editor->player);
    editor->properties = g_object_ref_sink(gesso_particle_properties_new(page, services, selection));
    editor->curves = g_object_ref_sink(gesso_curve_editor_new());
    editor->tracks = gesso_curve_tracks_new(GESSO_CURVE_EDITOR(editor->curves), selection, editor->player);
    editor->exports = gesso_particle_exports_new(&(GessoFilmSet){page, services, editor->player, editor->preview},
                                                 GESSO_DOCUMENT(gesso_particle_selection_get_document(selection)));
}

static void connect_parts(GessoParticleEditor *editor)
{
    static const GActionEntry entries[] = {
        {.name = "next-problem", .activate = on_next_problem},
        {.name = "edit-material", .activate = on_edit_material},
    };
    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    g_action_map_add_action_entries(get_actions(editor), entries, G_N_ELEMENTS(entries), editor);
    g_signal_connect_object(editor->properties, "curve-requested", G_CALLBACK(on_curve_requested), editor, swapped);
    g_signal_connect_object(editor->columns, "curves-requested", G_CALLBACK(on_curves_requested), editor, swapped);
    g_signal_connect_object(editor->player, "problems-changed", G_CALLBACK(on_problems_changed), editor, swapped);
    on_problems_changed(editor);
}

GtkWidget *gesso_particle_editor_new(GessoPage *page, const GessoServices *services, GessoPropertyDocument *document)
{
    static const GessoSplit split = {
        .editor_name = "emitters", .preference = "particle-preview-share", .usable_width = 220};
    GessoParticleEditor *editor = g_object_new(GESSO_TYPE_PARTICLE_EDITOR, NULL);
    editor->page = page;
    editor->store = services->store;
    editor->selection = gesso_particle_selection_new(document);
    editor->player = gesso_particle_player_new(services, editor->selection);
    make_parts(editor, services);
    connect_parts(editor);
    adw_bin_set_child(ADW_BIN(editor), gesso_split_view_new(&split, GTK_WIDGET(editor->preview), editor->columns,
                                                            services->preferences, get_actions(editor)));
    return GTK_WIDGET(editor);
}
