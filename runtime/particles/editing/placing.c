/* Adding, moving and removing nodes. */
#include "runtime/particles/editing/edits-private.h"

#include "resources/core/distribution.h"
#include "resources/core/text.h"
#include "resources/documents/hold.h"
#include "resources/xml/xml.h"
#include "runtime/particles/system.h"

static const char starter[] = "<emitter duration='2'>"
                              "<spawn rate='40'/>"
                              "<lifetime seconds='1 .. 1.5'/>"
                              "<velocity-cone speed='1 .. 2' angle='20'/>"
                              "<size value='0.2 .. 0.35'/>"
                              "<size-over-life scale='0: 0.5 cubic; 0.3: 1 cubic; 1: 0.6 cubic'/>"
                              "<colour-over-life colour='0: 1 1 1 0; 0.15: 1 1 1 1; 1: 1 1 1 0'/>"
                              "</emitter>";

GessoPlace gesso_particle_node_get_place(GessoPropertyDocument *document, const GessoNode *node)
{
    return (GessoPlace){.file = gesso_document_get_path(GESSO_DOCUMENT(document)), .line = node->line};
}

GessoIdNote gesso_id_note_take(const GessoNode *parent)
{
    GessoIdNote note = {g_ptr_array_sized_new(parent->children->len), gesso_node_list_child_ids(parent)};
    g_ptr_array_extend(note.nodes, parent->children, NULL, NULL);
    return note;
}

void gesso_id_note_restore(GessoIdNote *note, GessoPropertyDocument *document)
{
    /* Writing one id down can shift another, though never one that has been written. */
    for (bool settled = false; !settled;) {
        settled = true;
        for (guint i = 0; i < note->nodes->len; i++) {
            const GessoNode *node = note->nodes->pdata[i];
            if (!node || !*note->ids[i].text || gesso_node_id_equal(gesso_node_get_id(node), note->ids[i]))
                continue;
            gesso_property_document_set(document, node, "id", note->ids[i].text);
            settled = false;
        }
    }
    g_clear_pointer(&note->nodes, g_ptr_array_unref);
    g_clear_pointer(&note->ids, g_free);
}

static int find_index(const GessoNode *parent, const GessoNode *child)
{
    guint index = 0;
    return child && g_ptr_array_find(parent->children, child, &index) ? (int)index : -1;
}

static bool belongs_in_root(const char *type)
{
    return g_str_equal(type, "emitter") || g_str_equal(type, "parameter");
}

static guint count_alike(const GessoNode *parent, const char *type)
{
    guint count = 0;
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        count += belongs_in_root(type) ? gesso_node_is(child, type) : child->kind == GESSO_NODE_ELEMENT;
    }
    return count;
}

bool gesso_particle_node_can_hold(GessoPropertyDocument *document, const GessoNode *parent, const char *type,
                                  guint count, GessoDiagnostics *problems)
{
    const GessoPlace place = gesso_particle_node_get_place(document, parent);
    const bool in_root = belongs_in_root(type);
    const guint limit = in_root ? GESSO_MAX_EMITTERS : GESSO_MAX_MODULES;
    if (in_root ? parent->parent != NULL : !gesso_node_is(parent, "emitter")) {
        gesso_diagnostics_error(problems, place, "'%s' belongs in %s", type,
                                in_root ? "the system itself" : "an emitter");
        return false;
    }
    if (count_alike(parent, type) + count > limit) {
        gesso_diagnostics_error(problems, place, "%s has at most %u %ss", in_root ? "a system" : "an emitter", limit,
                                in_root ? type : "module");
        return false;
    }
    return true;
}

GessoNodeId gesso_particle_node_place(GessoPropertyDocument *document, const GessoNode *parent, const GessoNode *before,
                                      GessoNode *node)
{
    gesso_node_give_new_id(node);
    const GessoNodeId id = gesso_node_get_id(node);
    gesso_property_document_insert(document, parent, find_index(parent, before), node);
    return id;
}

static bool check_type(GessoPlace place, const char *type, GessoDiagnostics *problems)
{
    if (belongs_in_root(type) || gesso_modules_find(type))
        return true;
    g_autoptr(GPtrArray) types = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const GessoSchema *const *schema = gesso_particle_schemas_get(); *schema; schema++)
        if (*schema != &gesso_particles_schema)
            g_ptr_array_add(types, (gpointer)(*schema)->name);
    const char *meant = gesso_text_find_similar(type, (const char *const *)types->pdata);
    g_autofree char *help =
        meant ? g_strdup_printf("did you mean '%s'?", meant) : g_strdup("`gesso-cli schema` lists them");
    gesso_diagnostics_error(problems, place, "there is no module '%s'; %s", type, help);
    return false;
}

static const GessoNode *find_first_emitter(const GessoNode *root)
{
    for (guint i = 0; i < root->children->len; i++)
        if (gesso_node_is(root->children->pdata[i], "emitter"))
            return root->children->pdata[i];
    return NULL;
}

static void begin_step(GessoPropertyDocument *document, const char *verb, const GessoNode *node)
{
    g_autofree char *name = gesso_particle_node_describe(node);
    g_autofree char *label = g_strconcat(verb, " ", name, NULL);
    gesso_document_begin(GESSO_DOCUMENT(document), label);
}

static void give_name(GessoNode *node, const GessoNode *parent, const char *wish)
{
    g_auto(GStrv) taken = gesso_children_list_names(parent, node->type);
    g_autofree char *name = gesso_name_make_unique(wish, (const char *const *)taken);
    gesso_node_set(node, "name", name);
}

/* Takes `node`. */
static GessoNodeId add_node(GessoPropertyDocument *document, const GessoNode *parent, const GessoNode *before,
                            GessoNode *node, GessoDiagnostics *problems)
{
    if (!gesso_particle_node_can_hold(document, parent, node->type, 1, problems)) {
        gesso_node_free(node);
        return (GessoNodeId){{0}};
    }
    if (!before && gesso_node_is(node, "parameter"))
        before = find_first_emitter(parent);
    begin_step(document, "Add", node);
    const GessoNodeId id = gesso_particle_node_place(document, parent, before, node);
    gesso_document_commit(GESSO_DOCUMENT(document));
    return id;
}

GessoNodeId gesso_particle_edit_add(GessoPropertyDocument *document, const GessoNode *parent, const GessoNode *before,
                                    const char *type, GessoDiagnostics *problems)
{
    if (!check_type(gesso_particle_node_get_place(document, parent), type, problems))
        return (GessoNodeId){{0}};
    GessoNode *node = gesso_node_new(type);
    if (belongs_in_root(type))
        give_name(node, parent, g_str_equal(type, "emitter") ? "Emitter" : "Parameter");
    return add_node(document, parent, before, node, problems);
}

GessoNodeId gesso_particle_edit_add_starter(GessoPropertyDocument *document, const GessoNode *before,
                                            GessoDiagnostics *problems)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    g_autoptr(GessoNode) model = gesso_xml_parse(starter, NULL, NULL);
    GessoNode *emitter = gesso_node_new("emitter");
    give_name(emitter, root, "Emitter");
    gesso_node_set(emitter, "duration", gesso_node_get(model, "duration"));
    while (model->children->len > 0) {
        GessoNode *module = gesso_node_steal(model, 0);
        module->line = 0;
        gesso_node_insert(emitter, -1, module);
    }
    return add_node(document, root, before, emitter, problems);
}

char *gesso_particle_edit_add_parameter(GessoPropertyDocument *document, const char *wish, const char *value)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    GessoNode *parameter = gesso_node_new("parameter");
    give_name(parameter, root, wish && gesso_parameter_name_is_valid(wish) ? wish : "Parameter");
    gesso_node_set(parameter, "value", value);
    g_autofree char *name = g_strdup(gesso_node_get(parameter, "name"));
    return *add_node(document, root, NULL, parameter, NULL).text ? g_steal_pointer(&name) : NULL;
}

/* NULL, which resets, if the parameter's value does not suit the property. */
static char *write_constant(const GessoNode *parameter, const GessoProperty *property)
{
    const char *value = gesso_node_get(parameter, "value");
    const int copies = gesso_parameter_count_numbers(parameter) == 1 ? gesso_property_get_count(property) : 1;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < copies; i++)
        g_string_append_printf(text, "%s ", value ? value : "0");
    return gesso_property_normalise(property, text->str, (GessoPlace){0}, NULL);
}

static void spell_out_parameter(GessoPropertyDocument *document, const GessoNode *parameter)
{
    const char *name = gesso_node_get(parameter, "name");
    if (gesso_node_find_referent(parameter->parent, "parameter", name) != parameter)
        return;
    g_autoptr(GArray) uses = gesso_uses_list(parameter->parent);
    for (guint i = 0; i < uses->len; i++) {
        const GessoUse *use = &g_array_index(uses, GessoUse, i);
        if (!gesso_use_is_of_parameter(use, name))
            continue;
        g_autofree char *constant = write_constant(parameter, use->property);
        gesso_property_document_set(document, use->node, use->property->name, constant);
    }
}

void gesso_particle_edit_remove(GessoPropertyDocument *document, const GessoNode *node)
{
    g_return_if_fail(node->parent);
    begin_step(document, "Delete", node);
    gesso_document_hold(GESSO_DOCUMENT(document));
    GessoIdNote note = gesso_id_note_take(node->parent);
    note.nodes->pdata[find_index(node->parent, node)] = NULL;
    if (gesso_node_is(node, "parameter"))
        spell_out_parameter(document, node);
    gesso_property_document_remove(document, node);
    gesso_id_note_restore(&note, document);
    gesso_document_release(GESSO_DOCUMENT(document));
    gesso_document_commit(GESSO_DOCUMENT(document));
}

bool gesso_particle_edit_move(GessoPropertyDocument *document, const GessoNode *node, const GessoNode *parent,
                              const GessoNode *before, GessoDiagnostics *problems)
{
    g_return_val_if_fail(node->parent && node->type, false);
    const bool stays = node->parent == parent;
    if (!stays && !gesso_particle_node_can_hold(document, parent, node->type, 1, problems))
        return false;
    int index = find_index(parent, before);
    if (stays && index > find_index(parent, node))
        index--;
    begin_step(document, "Move", node);
    gesso_document_hold(GESSO_DOCUMENT(document));
    GessoIdNote left = gesso_id_note_take(node->parent);
    GessoIdNote joined = gesso_id_note_take(parent);
    if (!stays && !gesso_node_get(node, "id"))
        gesso_property_document_set(document, node, "id", gesso_node_get_id(node).text);
    gesso_property_document_move(document, node, parent, index);
    gesso_id_note_restore(&left, document);
    gesso_id_note_restore(&joined, document);
    gesso_document_release(GESSO_DOCUMENT(document));
    gesso_document_commit(GESSO_DOCUMENT(document));
    return true;
}

static void part_children(GessoPropertyDocument *document, const GessoNode *parent, GHashTable *seen)
{
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(parent);
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        if (child->kind != GESSO_NODE_ELEMENT)
            continue;
        if (!g_hash_table_add(seen, g_strdup(ids[i].text)))
            gesso_property_document_set(document, child, "id", gesso_node_id_new().text);
        if (child->children->len > 0)
            part_children(document, child, seen);
    }
}

void gesso_particle_edit_part_twins(GessoPropertyDocument *document)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gesso_document_begin(GESSO_DOCUMENT(document), "Give Copies Their Own Ids");
    part_children(document, gesso_property_document_get_root(document), seen);
    gesso_document_commit(GESSO_DOCUMENT(document));
}
