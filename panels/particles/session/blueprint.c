#include "panels/particles/session/blueprint.h"

#include "resources/xml/xml.h"

typedef struct {
    GessoBlueprint *blueprint;
    GessoAssets *assets;
} Finder;

static void add_elements(GPtrArray *elements, GessoNode *node)
{
    if (node->kind != GESSO_NODE_ELEMENT)
        return;
    g_ptr_array_add(elements, node);
    /* Whatever lies inside a module means nothing to a system. */
    const bool is_module = node->parent && node->parent->parent;
    for (guint i = 0; !is_module && i < node->children->len; i++)
        add_elements(elements, node->children->pdata[i]);
}

static GPtrArray *list_elements(GessoNode *root)
{
    GPtrArray *elements = g_ptr_array_new();
    if (root)
        add_elements(elements, root);
    return elements;
}

static GessoMesh *find_mesh(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *data)
{
    const Finder *finder = data;
    GessoAsset *asset = g_hash_table_lookup(finder->blueprint->models, path);
    if (!asset) {
        asset = gesso_assets_open(finder->assets, GESSO_ASSET_MESH, path);
        g_hash_table_insert(finder->blueprint->models, asset->path, asset);
    }
    g_autofree char *name = g_filename_display_basename(path);
    if (asset->failure)
        gesso_diagnostics_error(problems, asker, "the model '%s' cannot be read: %s", name, asset->failure);
    else if (!asset->mesh)
        finder->blueprint->is_loading = true;
    return asset->mesh ? gesso_mesh_ref(asset->mesh) : NULL;
}

static void number_all(GessoNode *node, int number)
{
    node->line = number;
    for (guint i = 0; node->children && i < node->children->len; i++)
        number_all(node->children->pdata[i], number);
}

GessoBlueprint *gesso_blueprint_new(GessoPropertyDocument *document, GessoAssets *assets)
{
    GessoBlueprint *blueprint = g_new0(GessoBlueprint, 1);
    blueprint->problems = gesso_diagnostics_new();
    blueprint->models = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)gesso_asset_unref);
    blueprint->root = gesso_node_copy(gesso_property_document_get_root(document));
    blueprint->elements = list_elements(blueprint->root);
    for (guint i = 0; i < blueprint->elements->len; i++)
        number_all(blueprint->elements->pdata[i], (int)i + 1);
    Finder finder = {blueprint, assets};
    blueprint->system = gesso_particle_system_new(blueprint->root, gesso_document_get_path(GESSO_DOCUMENT(document)),
                                                  find_mesh, &finder, blueprint->problems);
    return blueprint;
}

void gesso_blueprint_free(GessoBlueprint *blueprint)
{
    g_clear_pointer(&blueprint->system, gesso_particle_system_unref);
    gesso_diagnostics_free(blueprint->problems);
    g_hash_table_unref(blueprint->models);
    g_ptr_array_unref(blueprint->elements);
    gesso_node_free(blueprint->root);
    g_free(blueprint);
}

static GessoNode *parse_as_saved(GessoPropertyDocument *document)
{
    g_autofree char *text = gesso_document_to_text(GESSO_DOCUMENT(document));
    return gesso_xml_parse(text, NULL, NULL);
}

void gesso_blueprint_locate(const GessoBlueprint *blueprint, GessoPropertyDocument *document,
                            const GessoDiagnostics *found, GessoDiagnostics *problems, GArray *nodes)
{
    const char *path = gesso_document_get_path(GESSO_DOCUMENT(document));
    g_autoptr(GessoNode) saved = gesso_diagnostics_count(found) > 0 ? parse_as_saved(document) : NULL;
    g_autoptr(GPtrArray) elements = list_elements(saved);
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        GessoDiagnostic problem = *gesso_diagnostics_get(found, i);
        GessoNodeId id = {0};
        const guint index = (guint)problem.place.line - 1;
        if (g_strcmp0(problem.place.file, path) == 0 && index < blueprint->elements->len) {
            id = gesso_node_get_id(blueprint->elements->pdata[index]);
            problem.place.line = index < elements->len ? ((const GessoNode *)elements->pdata[index])->line : 0;
        }
        gesso_diagnostics_add(problems, &problem);
        if (gesso_diagnostics_count(problems) > nodes->len)
            g_array_append_val(nodes, id);
    }
}

GessoNodeId gesso_particle_document_find_line(GessoPropertyDocument *document, int line)
{
    g_autoptr(GessoNode) saved = parse_as_saved(document);
    g_autoptr(GPtrArray) elements = list_elements(saved);
    for (guint i = elements->len; i-- > 0;)
        if (((const GessoNode *)elements->pdata[i])->line <= line)
            return gesso_node_get_id(elements->pdata[i]);
    return (GessoNodeId){0};
}
