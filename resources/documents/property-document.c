#include "resources/documents/property-document.h"

#include "resources/core/ancestry.h"
#include "resources/core/paths.h"
#include "resources/documents/document-private.h"
#include "resources/documents/tree-edit.h"

struct _GessoPropertyDocument {
    GessoDocument parent_instance;
    const GessoSchema *const *schemas;
    const GessoBelongings *belongings; /* Static, or NULL. */
};

G_DEFINE_FINAL_TYPE(GessoPropertyDocument, gesso_property_document, GESSO_TYPE_DOCUMENT)

/* Adds each GessoAttribute in and under `node` that names a file. */
static void list_paths(const GessoNode *node, const GessoSchema *const *schemas, GPtrArray *paths)
{
    const GessoSchema *schema = gesso_schemas_find(schemas, node->type);
    for (guint i = 0; i < node->attributes->len; i++) {
        GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        const GessoProperty *property = gesso_schema_find(schema, attribute->name);
        if (property && property->type == GESSO_VALUE_PATH && *attribute->value)
            g_ptr_array_add(paths, attribute);
    }
    for (guint i = 0; i < node->children->len; i++)
        list_paths(node->children->pdata[i], schemas, paths);
}

/* As on Linux or on Windows, where it may have been typed. */
static bool is_relative(const char *stored)
{
    const bool has_drive = g_ascii_isalpha(stored[0]) && stored[1] == ':' && (stored[2] == '\\' || stored[2] == '/');
    return !has_drive && *stored != '/' && *stored != '\\' && !g_str_has_prefix(stored, GESSO_STOCK_PREFIX);
}

void gesso_node_rebase(GessoNode *root, const GessoSchema *const *schemas, const char *old_path, const char *new_path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    list_paths(root, schemas, paths);
    for (guint i = 0; i < paths->len; i++) {
        GessoAttribute *attribute = paths->pdata[i];
        if (!is_relative(attribute->value))
            continue;
        g_autofree char *file = gesso_path_resolve(attribute->value, old_path);
        g_free(attribute->value);
        attribute->value = gesso_path_to_stored(file, new_path);
    }
}

static void rebase(GessoDocument *document, gpointer content, const char *old_path, const char *new_path)
{
    GessoTree *tree = content;
    gesso_tree_forget_text(tree);
    gesso_node_rebase(tree->root, GESSO_PROPERTY_DOCUMENT(document)->schemas, old_path, new_path);
}

static bool refers_to(GessoPropertyDocument *document, const char *file)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    list_paths(gesso_property_document_get_root(document), document->schemas, paths);
    for (guint i = 0; i < paths->len; i++) {
        const GessoAttribute *attribute = paths->pdata[i];
        g_autofree char *named =
            gesso_path_resolve(attribute->value, gesso_document_get_path(GESSO_DOCUMENT(document)));
        if (g_str_equal(named, file))
            return true;
    }
    return false;
}

static bool may_save(GessoDocument *document, const char *path, GessoDiagnostics *problems)
{
    GessoPropertyDocument *self = GESSO_PROPERTY_DOCUMENT(document);
    const char *own_path = gesso_document_get_path(document);
    if (!g_str_equal(path, own_path) && refers_to(self, path)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "%s needs this file, so cannot replace it; choose another name",
                                gesso_document_get_name(document));
        return false;
    }
    g_autoptr(GessoNode) rebased = gesso_node_copy(gesso_property_document_get_root(self));
    gesso_node_rebase(rebased, self->schemas, own_path, path);
    return gesso_xml_check(rebased, path, problems) &&
           (!self->belongings || self->belongings->before_saving(rebased, own_path, path, problems));
}

static void copy_lines(GessoNode *node, const GessoNode *written)
{
    node->line = written->line;
    for (guint i = 0; node->children->len == written->children->len && i < node->children->len; i++)
        copy_lines(node->children->pdata[i], written->children->pdata[i]);
}

/* Nodes are numbered anew, so that diagnostics name the lines of the file as it now is. */
static void finish_saving(GessoDocument *document)
{
    const GessoBelongings *belongings = GESSO_PROPERTY_DOCUMENT(document)->belongings;
    if (belongings)
        belongings->after_saving(gesso_document_get_path(document));
    GessoTree *tree = gesso_document_get_content(document);
    g_autoptr(GessoNode) written = gesso_xml_parse(gesso_tree_get_text(tree)->str, NULL, NULL);
    if (written)
        copy_lines(tree->root, written);
}

static const GessoDocumentKind kind = {
    .name = "properties",
    .decode = gesso_xml_decode,
    .encode = gesso_xml_encode,
    .parse = gesso_tree_parse,
    .copy = gesso_tree_copy,
    .free = gesso_tree_free,
    .get_text = gesso_tree_get_text,
    .get_digest = gesso_tree_get_digest,
    .rebase = rebase,
    .apply = gesso_tree_apply,
    .free_edit = gesso_tree_edit_free,
    .list_edits = gesso_tree_list_edits,
    .covers = gesso_tree_edits_cover,
    .may_save = may_save,
    .saved = finish_saving,
};

static void gesso_property_document_class_init(GessoPropertyDocumentClass *class)
{
    GESSO_DOCUMENT_CLASS(class)->kind = &kind;
}

static void gesso_property_document_init(GessoPropertyDocument *document)
{
}

GessoPropertyDocument *gesso_property_document_open(const char *path, const GessoSchema *const *schemas,
                                                    GessoDiagnostics *problems)
{
    GessoPropertyDocument *document =
        GESSO_PROPERTY_DOCUMENT(gesso_document_open(GESSO_TYPE_PROPERTY_DOCUMENT, path, problems));
    if (document)
        document->schemas = schemas;
    return document;
}

GessoPropertyDocument *gesso_property_document_new_untitled(const char *path, const GessoSchema *const *schemas,
                                                            GessoNode *root)
{
    GessoPropertyDocument *document = GESSO_PROPERTY_DOCUMENT(
        gesso_document_new_untitled(GESSO_TYPE_PROPERTY_DOCUMENT, path, gesso_tree_new(root, NULL)));
    document->schemas = schemas;
    return document;
}

void gesso_property_document_set_schemas(GessoPropertyDocument *document, const GessoSchema *const *schemas)
{
    document->schemas = schemas;
}

void gesso_property_document_set_belongings(GessoPropertyDocument *document, const GessoBelongings *belongings)
{
    document->belongings = belongings;
}

const GessoSchema *const *gesso_property_document_get_schemas(GessoPropertyDocument *document)
{
    return document->schemas;
}

const GessoNode *gesso_property_document_get_root(GessoPropertyDocument *document)
{
    const GessoTree *tree = gesso_document_get_content(GESSO_DOCUMENT(document));
    return tree->root;
}

static bool has_element(GessoPropertyDocument *document, const GessoNode *node)
{
    return gesso_node_is_within(node, gesso_property_document_get_root(document)) && node->kind == GESSO_NODE_ELEMENT;
}

void gesso_property_document_set(GessoPropertyDocument *document, const GessoNode *node, const char *attribute,
                                 const char *value)
{
    g_return_if_fail(has_element(document, node));
    if (g_strcmp0(gesso_node_get(node, attribute), value) != 0)
        gesso_document_edit(GESSO_DOCUMENT(document), gesso_tree_edit_new_set(node, attribute, value));
}

void gesso_property_document_insert(GessoPropertyDocument *document, const GessoNode *parent, int index,
                                    GessoNode *child)
{
    g_return_if_fail(has_element(document, parent) && index <= (int)parent->children->len && !child->parent);
    const guint position = index < 0 ? parent->children->len : (guint)index;
    gesso_document_edit(GESSO_DOCUMENT(document), gesso_tree_edit_new_insert(parent, position, child));
}

void gesso_property_document_remove(GessoPropertyDocument *document, const GessoNode *node)
{
    g_return_if_fail(has_element(document, node->parent));
    gesso_document_edit(GESSO_DOCUMENT(document), gesso_tree_edit_new_remove(node));
}

void gesso_property_document_move(GessoPropertyDocument *document, const GessoNode *node, const GessoNode *parent,
                                  int index)
{
    g_return_if_fail(has_element(document, node->parent) && has_element(document, parent) &&
                     !gesso_node_is_within(parent, node));
    const guint last = parent->children->len - (node->parent == parent ? 1 : 0);
    const guint position = index < 0 ? last : MIN((guint)index, last);
    if (node->parent != parent || parent->children->pdata[position] != node)
        gesso_document_edit(GESSO_DOCUMENT(document), gesso_tree_edit_new_move(node, parent, position));
}
