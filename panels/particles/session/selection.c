#include "panels/particles/session/selection.h"

#include "panels/particles/session/node-sheet.h"

struct _GessoParticleSelection {
    GObject parent;
    GessoPropertyDocument *document;
    GArray *selected;   /* GessoNodeId, in the order in which they were selected. */
    GArray *soloed;     /* GessoNodeId. */
    GHashTable *sheets; /* By id. */
};

G_DEFINE_FINAL_TYPE(GessoParticleSelection, gesso_particle_selection, G_TYPE_OBJECT)

static int find_id(const GArray *ids, GessoNodeId id)
{
    for (guint i = 0; i < ids->len; i++)
        if (gesso_node_id_equal(g_array_index(ids, GessoNodeId, i), id))
            return (int)i;
    return -1;
}

static void toggle_id(GArray *ids, GessoNodeId id)
{
    const int index = find_id(ids, id);
    if (index >= 0)
        g_array_remove_index(ids, (guint)index);
    else
        g_array_append_val(ids, id);
}

static void on_refused(GessoParticleSelection *selection, const char *reason)
{
    g_signal_emit_by_name(selection, "refused", reason);
}

GessoSheet *gesso_particle_selection_get_sheet(GessoParticleSelection *selection, GessoNodeId id)
{
    GessoNodeSheet *sheet = g_hash_table_lookup(selection->sheets, id.text);
    if (!sheet) {
        sheet = gesso_node_sheet_new(selection->document, id);
        g_signal_connect_object(sheet, "refused", G_CALLBACK(on_refused), selection, G_CONNECT_SWAPPED);
        g_hash_table_insert(selection->sheets, g_strdup(id.text), sheet);
    }
    return GESSO_SHEET(sheet);
}

const GessoNode *gesso_particle_selection_find(GessoParticleSelection *selection, GessoNodeId id)
{
    GessoNodeSheet *sheet = g_hash_table_lookup(selection->sheets, id.text);
    if (sheet)
        return gesso_node_sheet_get_node(sheet);
    return gesso_node_find_by_id(gesso_property_document_get_root(selection->document), id);
}

GessoPropertyDocument *gesso_particle_selection_get_document(GessoParticleSelection *selection)
{
    return selection->document;
}

const GessoNode *gesso_particle_selection_get_active(GessoParticleSelection *selection)
{
    for (guint i = selection->selected->len; i > 0; i--) {
        const GessoNode *node =
            gesso_particle_selection_find(selection, g_array_index(selection->selected, GessoNodeId, i - 1));
        if (node)
            return node;
    }
    return gesso_property_document_get_root(selection->document);
}

static void collect_selected(GessoParticleSelection *selection, const GessoNode *parent, GPtrArray *nodes)
{
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(parent);
    for (guint i = 0; i < parent->children->len && nodes->len < selection->selected->len; i++) {
        GessoNode *child = parent->children->pdata[i];
        if (gesso_particle_selection_has(selection, ids[i]))
            g_ptr_array_add(nodes, child);
        if (!parent->parent)
            collect_selected(selection, child, nodes);
    }
}

GPtrArray *gesso_particle_selection_list(GessoParticleSelection *selection)
{
    GPtrArray *nodes = g_ptr_array_new();
    collect_selected(selection, gesso_property_document_get_root(selection->document), nodes);
    return nodes;
}

bool gesso_particle_selection_has(GessoParticleSelection *selection, GessoNodeId id)
{
    return find_id(selection->selected, id) >= 0;
}

static bool is_selectable(GessoParticleSelection *selection, GessoNodeId id)
{
    const GessoNode *node = gesso_particle_selection_find(selection, id);
    return node && node->parent;
}

void gesso_particle_selection_set(GessoParticleSelection *selection, const GessoNodeId *ids, size_t count)
{
    g_autoptr(GArray) old = selection->selected;
    selection->selected = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    for (size_t i = 0; i < count; i++)
        if (!gesso_particle_selection_has(selection, ids[i]) && is_selectable(selection, ids[i]))
            g_array_append_val(selection->selected, ids[i]);
    bool same = old->len == selection->selected->len;
    for (guint i = 0; same && i < old->len; i++)
        same = find_id(selection->selected, g_array_index(old, GessoNodeId, i)) == (int)i;
    if (!same)
        g_signal_emit_by_name(selection, "changed");
}

void gesso_particle_selection_toggle(GessoParticleSelection *selection, GessoNodeId id)
{
    if (!is_selectable(selection, id))
        return;
    toggle_id(selection->selected, id);
    g_signal_emit_by_name(selection, "changed");
}

bool gesso_particle_selection_is_solo(GessoParticleSelection *selection, GessoNodeId emitter)
{
    return find_id(selection->soloed, emitter) >= 0;
}

bool gesso_particle_selection_is_shown(GessoParticleSelection *selection, GessoNodeId emitter)
{
    return selection->soloed->len == 0 || gesso_particle_selection_is_solo(selection, emitter);
}

void gesso_particle_selection_set_solo(GessoParticleSelection *selection, GessoNodeId emitter, bool solo)
{
    if (solo == gesso_particle_selection_is_solo(selection, emitter) || !is_selectable(selection, emitter))
        return;
    toggle_id(selection->soloed, emitter);
    g_signal_emit_by_name(selection, "solo-changed");
}

static bool forget_the_gone(GessoParticleSelection *selection, GArray *ids)
{
    const guint before = ids->len;
    for (guint i = before; i > 0; i--)
        if (!is_selectable(selection, g_array_index(ids, GessoNodeId, i - 1)))
            g_array_remove_index(ids, i - 1);
    return ids->len < before;
}

static void on_document_changed(GessoParticleSelection *selection)
{
    g_autoptr(GessoParticleSelection) held = g_object_ref(selection);
    const bool deselected = forget_the_gone(held, selection->selected);
    const bool unsoloed = forget_the_gone(held, selection->soloed);
    if (deselected)
        g_signal_emit_by_name(selection, "changed");
    if (unsoloed)
        g_signal_emit_by_name(selection, "solo-changed");
    /* A list of its own, as whoever listens to one sheet may ask for another. */
    g_autoptr(GList) sheets = g_hash_table_get_values(selection->sheets);
    for (const GList *sheet = sheets; sheet; sheet = sheet->next)
        gesso_node_sheet_announce(sheet->data);
}

static void finalize(GObject *object)
{
    GessoParticleSelection *selection = GESSO_PARTICLE_SELECTION(object);
    g_hash_table_unref(selection->sheets);
    g_array_unref(selection->selected);
    g_array_unref(selection->soloed);
    g_object_unref(selection->document);
    G_OBJECT_CLASS(gesso_particle_selection_parent_class)->finalize(object);
}

static void gesso_particle_selection_class_init(GessoParticleSelectionClass *class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("solo-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gesso_particle_selection_init(GessoParticleSelection *selection)
{
    selection->selected = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    selection->soloed = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    selection->sheets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

GessoParticleSelection *gesso_particle_selection_new(GessoPropertyDocument *document)
{
    g_return_val_if_fail(GESSO_IS_PROPERTY_DOCUMENT(document), NULL);
    GessoParticleSelection *selection = g_object_new(GESSO_TYPE_PARTICLE_SELECTION, NULL);
    selection->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), selection, G_CONNECT_SWAPPED);
    return selection;
}
