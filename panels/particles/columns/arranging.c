#include "panels/particles/columns/arranging.h"

#include "resources/core/paths.h"
#include "resources/documents/hold.h"
#include "resources/formats/extensions.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-kinds.h"

static const GessoNode *find(GessoPropertyDocument *document, GessoNodeId id)
{
    return gesso_node_find_by_id(gesso_property_document_get_root(document), id);
}

static void begin_step(GessoPropertyDocument *document, const char *label)
{
    gesso_document_hold(GESSO_DOCUMENT(document));
    gesso_document_begin(GESSO_DOCUMENT(document), label);
}

static void end_step(GessoPropertyDocument *document, bool keep)
{
    if (keep)
        gesso_document_commit(GESSO_DOCUMENT(document));
    else
        gesso_document_cancel(GESSO_DOCUMENT(document));
    gesso_document_release(GESSO_DOCUMENT(document));
}

bool gesso_node_is_switched_on(const GessoNode *node)
{
    const char *text = gesso_node_get(node, "enabled");
    double on = 1;
    if (text)
        gesso_property_parse(gesso_schema_find(&gesso_module_base_schema, "enabled"), text, &on, (GessoPlace){0}, NULL);
    return on != 0;
}

/* The next that has a card. */
static const GessoNode *find_next_peer(const GessoNode *node)
{
    const GPtrArray *siblings = node->parent->children;
    guint index = 0;
    g_ptr_array_find((GPtrArray *)siblings, node, &index);
    while (++index < siblings->len) {
        const GessoNode *next = siblings->pdata[index];
        if (node->parent->parent ? next->kind == GESSO_NODE_ELEMENT : gesso_node_is(next, "emitter"))
            return next;
    }
    return NULL;
}

static bool holds(const GArray *ids, const GessoNode *node)
{
    const GessoNodeId id = gesso_node_get_id(node);
    for (guint i = 0; i < ids->len; i++)
        if (gesso_node_id_equal(g_array_index(ids, GessoNodeId, i), id))
            return true;
    return false;
}

/* From the last to the first, so that what is in place already stays untouched. */
static bool move_all(GessoPropertyDocument *document, const GArray *ids, GessoNodeId parent, GessoNodeId before,
                     GessoDiagnostics *problems)
{
    const GessoNode *next = find(document, before);
    while (next && holds(ids, next))
        next = find_next_peer(next);
    before = next ? gesso_node_get_id(next) : (GessoNodeId){0};
    for (guint i = ids->len; i > 0; i--) {
        const GessoNode *node = find(document, g_array_index(ids, GessoNodeId, i - 1));
        const GessoNode *home = find(document, parent);
        if (!node || !home)
            continue;
        const bool in_place = node->parent == home && find_next_peer(node) == find(document, before);
        if (!in_place && !gesso_particle_edit_move(document, node, home, find(document, before), problems))
            return false;
        before = g_array_index(ids, GessoNodeId, i - 1);
    }
    return true;
}

static GArray *copy_into(GessoPropertyDocument *document, const GArray *ids, GessoNodeId parent,
                         GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (guint i = 0; i < ids->len; i++) {
        const GessoNode *node = find(document, g_array_index(ids, GessoNodeId, i));
        if (node)
            g_ptr_array_add(nodes, (gpointer)node);
    }
    g_autofree char *text = gesso_particle_edit_copy(document, nodes);
    return gesso_particle_edit_paste(document, text, find(document, parent), problems);
}

GArray *gesso_nodes_place(GessoPropertyDocument *document, const GArray *ids, GessoNodeId parent, GessoNodeId before,
                          bool copy, GessoDiagnostics *problems)
{
    begin_step(document, copy ? "Duplicate" : "Move");
    g_autoptr(GArray) placed = copy ? copy_into(document, ids, parent, problems) : g_array_copy((GArray *)ids);
    const bool done = placed && move_all(document, placed, parent, before, problems);
    end_step(document, done);
    return done ? g_steal_pointer(&placed) : NULL;
}

void gesso_nodes_remove(GessoPropertyDocument *document, const GArray *ids, const char *label)
{
    begin_step(document, label);
    for (guint i = 0; i < ids->len; i++) {
        const GessoNode *node = find(document, g_array_index(ids, GessoNodeId, i));
        if (node)
            gesso_particle_edit_remove(document, node);
    }
    end_step(document, true);
}

void gesso_nodes_toggle(GessoPropertyDocument *document, const GArray *ids)
{
    bool any_on = false;
    for (guint i = 0; i < ids->len; i++) {
        const GessoNode *node = find(document, g_array_index(ids, GessoNodeId, i));
        any_on |= node && gesso_node_is_switched_on(node);
    }
    begin_step(document, any_on ? "Disable" : "Enable");
    for (guint i = 0; i < ids->len; i++) {
        const GessoNode *node = find(document, g_array_index(ids, GessoNodeId, i));
        if (node)
            gesso_particle_edit_set(document, node, "enabled", any_on ? "false" : NULL, NULL);
    }
    end_step(document, true);
}

GessoNodeId gesso_emitter_add_module(GessoPropertyDocument *document, const GessoNode *emitter, const char *type,
                                     GessoDiagnostics *problems)
{
    const GessoModuleInfo *added = gesso_modules_find(type);
    guint index = emitter->children->len;
    for (guint i = index; added && i > 0; i--) {
        const GessoNode *child = emitter->children->pdata[i - 1];
        const GessoModuleInfo *module = child->kind == GESSO_NODE_ELEMENT ? gesso_modules_find(child->type) : NULL;
        if (child->kind == GESSO_NODE_ELEMENT && (!module || module->family <= added->family))
            break;
        index = i - 1;
    }
    const GessoNode *before = index < emitter->children->len ? emitter->children->pdata[index] : NULL;
    return gesso_particle_edit_add(document, emitter, before, type, problems);
}

static const GessoNode *find_module(const GessoNode *emitter, const char *type)
{
    for (guint i = 0; i < emitter->children->len; i++)
        if (gesso_node_is(emitter->children->pdata[i], type))
            return emitter->children->pdata[i];
    return NULL;
}

/* Up to 16 each way; larger numbers in a name are pixels. */
static char **read_grid(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_auto(GStrv) parts = g_regex_split_simple("[-_ ]([1-9]|1[0-6])x([1-9]|1[0-6])\\.[^.]+$", name, 0, 0);
    return g_strv_length(parts) >= 3 ? g_strdupv((char *[]){parts[1], parts[2], NULL}) : NULL;
}

static void suit_flipbook(GessoPropertyDocument *document, GessoNodeId emitter, const char *texture)
{
    g_auto(GStrv) grid = read_grid(texture);
    const GessoNode *present = find_module(find(document, emitter), "flipbook");
    if (!grid && present && gesso_path_is_shipped(texture))
        gesso_particle_edit_set(document, present, "enabled", "false", NULL);
    if (!grid)
        return;
    const GessoNodeId flipbook = present
                                     ? gesso_node_get_id(present)
                                     : gesso_emitter_add_module(document, find(document, emitter), "flipbook", NULL);
    const char *const settings[][2] = {{"columns", grid[0]}, {"rows", grid[1]}, {"enabled", NULL}};
    for (size_t i = 0; *flipbook.text && i < G_N_ELEMENTS(settings); i++)
        gesso_particle_edit_set(document, find(document, flipbook), settings[i][0], settings[i][1], NULL);
}

static GessoNodeId find_mesh_module(GessoPropertyDocument *document, const GessoNode *node, const GessoNode *emitter,
                                    GessoDiagnostics *problems)
{
    if (gesso_schema_find(gesso_particle_node_get_schema(node), "file"))
        return gesso_node_get_id(node);
    const GessoNode *mesh = find_module(emitter, "mesh");
    return mesh ? gesso_node_get_id(mesh) : gesso_emitter_add_module(document, emitter, "mesh", problems);
}

bool gesso_emitter_set_texture(GessoPropertyDocument *document, const GessoNode *emitter, const char *path,
                               GessoDiagnostics *problems)
{
    const GessoNodeId id = gesso_node_get_id(emitter);
    begin_step(document, "Choose Texture");
    const bool done = gesso_particle_edit_set(document, emitter, "texture", path, problems);
    if (done)
        suit_flipbook(document, id, path);
    end_step(document, done);
    return done;
}

static const char *find_property_for(const char *path)
{
    if (gesso_path_has_any_extension(path, gesso_image_get_extensions()))
        return "texture";
    if (gesso_path_has_suffix(path, ".material.xml") || gesso_path_has_suffix(path, ".fx"))
        return "material";
    return gesso_path_is_model(path) ? "file" : NULL;
}

bool gesso_emitter_takes_file(const char *path)
{
    return find_property_for(path) != NULL;
}

GessoNodeId gesso_emitter_use_file(GessoPropertyDocument *document, const GessoNode *node, const char *path,
                                   GessoDiagnostics *problems)
{
    const GessoNode *emitter = gesso_node_is(node, "emitter") ? node : node->parent;
    const char *property = find_property_for(path);
    if (!property) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "an emitter takes an image, a material or a model");
        return (GessoNodeId){0};
    }
    begin_step(document, "Use File");
    const GessoNodeId id = g_str_equal(property, "file") ? find_mesh_module(document, node, emitter, problems)
                                                         : gesso_node_get_id(emitter);
    const bool done = *id.text && gesso_particle_edit_set(document, find(document, id), property, path, problems);
    if (done && g_str_equal(property, "texture"))
        suit_flipbook(document, id, path);
    end_step(document, done);
    return done ? id : (GessoNodeId){0};
}
