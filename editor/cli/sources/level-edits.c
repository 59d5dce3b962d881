#include "editor/cli/sources/level-edits.h"

#include "editor/cli/sources/level-post.h"
#include "materials/recipe.h"
#include "resources/core/node-path.h"
#include "resources/core/paths.h"
#include "resources/core/text.h"
#include "runtime/level/editing/terrain-layers.h"

#include <string.h>

static void learn_types(GessoPropertyDocument *document)
{
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, NULL);
    if (draft)
        gesso_level_draft_get_level(draft);
}

static void validate(const GessoRun *run, GessoPropertyDocument *document, GessoDiagnostics *problems)
{
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, problems);
    if (!draft)
        return;
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    g_autoptr(GessoFindings) missing = gesso_findings_new();
    gesso_level_check_files(level, NULL, missing);
    gesso_findings_soften(missing);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    gesso_level_report(level, missing, problems);
}

static bool is_of_material(const GessoSchema *schema)
{
    return gesso_schemas_find(gesso_material_schemas, schema->name) == schema;
}

static void refuse_type(GessoPropertyDocument *document, const char *type, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const GessoSchema *const *schema = gesso_property_document_get_schemas(document); *schema; schema++)
        if (*schema != &gesso_level_schema && !is_of_material(*schema))
            g_ptr_array_add(names, (gpointer)(*schema)->name);
    const char *meant = gesso_text_find_similar(type, (const char *const *)names->pdata);
    g_autofree char *all = g_strjoinv(", ", (char **)names->pdata);
    g_autofree char *help = meant ? g_strdup_printf("did you mean '%s'?", meant) : g_strdup_printf("they are %s", all);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_document_get_path(GESSO_DOCUMENT(document))),
                            "there is no type of entity '%s'; %s", type, help);
}

/* The entity of that node, alone; or an empty list. */
static GessoIds *list_entity_of(GessoLevelDraft *draft, const GessoNode *node)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    for (size_t i = 0; i < gesso_level_count(level); i++)
        if (gesso_level_draft_find_node(draft, gesso_level_get(level, i)->id) == node)
            return gesso_ids_new_one(gesso_level_get(level, i)->id);
    return gesso_ids_new();
}

/* With no terrain named, it goes to the only one. */
static const GessoNode *add_terrain_layer(GessoPropertyDocument *document, const GessoNode *parent,
                                          GessoDiagnostics *problems)
{
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, problems);
    if (!draft)
        return NULL;
    g_autoptr(GessoIds) ids = list_entity_of(draft, parent);
    const GessoNodeId near = ids->len > 0 ? gesso_ids_get(ids, 0) : (GessoNodeId){{0}};
    const GessoEntity *terrain = gesso_level_find_layer_holder(gesso_level_draft_get_level(draft), near, 1, problems);
    if (!terrain)
        return NULL;
    const GessoNode *holder = gesso_level_draft_find_node(draft, terrain->id);
    const int index = gesso_terrain_node_find_layer_end(holder);
    gesso_property_document_insert(document, holder, index, gesso_node_new("terrain-layer"));
    return holder->children->pdata[index];
}

/* With no id, so that a script gives the same bytes each time. */
static const GessoNode *add_node(GessoPropertyDocument *document, const GessoNode *parent, const char *type,
                                 GessoDiagnostics *problems)
{
    const GessoSchema *schema = gesso_schemas_find(gesso_property_document_get_schemas(document), type);
    if (!schema || schema == &gesso_level_schema) {
        refuse_type(document, type, problems);
        return NULL;
    }
    if (schema == &gesso_entity_type_of_kind(GESSO_ENTITY_TERRAIN_LAYER)->schema)
        return add_terrain_layer(document, parent, problems);
    const char *own_holder = schema == &gesso_override_schema ? "prefab" : is_of_material(schema) ? "post" : NULL;
    if (own_holder ? !gesso_node_is(parent, own_holder) : parent->parent && !gesso_node_is(parent, "group")) {
        gesso_diagnostics_error(
            problems, (GessoPlace){gesso_document_get_path(GESSO_DOCUMENT(document)), parent->line, 0},
            "a <%s> cannot hold a <%s>; only a %s can", parent->type, type, own_holder ? own_holder : "group");
        return NULL;
    }
    gesso_property_document_insert(document, parent, -1, gesso_node_new(type));
    return parent->children->pdata[parent->children->len - 1];
}

static bool set_value(GessoPropertyDocument *document, const GessoNode *node, const GessoProperty *property,
                      const char *value, GessoDiagnostics *problems)
{
    const bool renames = g_str_equal(property->name, "name") && node->line > 0;
    const bool changes_map = gesso_node_is(node, "terrain") && g_str_equal(property->name, "file") && node->line > 0;
    g_autoptr(GessoLevelDraft) draft = renames || changes_map ? gesso_level_draft_new(document, NULL) : NULL;
    g_autoptr(GessoIds) ids = draft ? list_entity_of(draft, node) : gesso_ids_new();
    if (ids->len > 0)
        return gesso_level_edit_set(draft, ids, property->name, value, problems);
    return gesso_tree_set_attribute(document, node, property, value, problems);
}

/* Another height map resets these. */
static bool is_of_raw_layout(const char *assignment)
{
    return g_regex_match_simple("^[^=]*/raw-(width|bits|byte-order)=", assignment, G_REGEX_RAW, 0);
}

static void remove_node(GessoPropertyDocument *document, const GessoNode *node)
{
    g_autoptr(GessoLevelDraft) draft = gesso_node_is(node, "layer") ? gesso_level_draft_new(document, NULL) : NULL;
    g_autoptr(GessoIds) ids = draft ? list_entity_of(draft, node) : gesso_ids_new();
    if (ids->len > 0)
        gesso_level_edit_remove(draft, ids);
    else
        gesso_property_document_remove(document, node);
}

/* "Bloom/Threshold": a parameter of a post effect, which the file need not state yet. */
static bool assign_to_post(GessoPropertyDocument *document, const GessoNode *start, const char *path, const char *value,
                           bool *good, GessoDiagnostics *problems)
{
    const char *slash = start->parent ? NULL : strchr(path, '/');
    if (!slash && !gesso_node_is(start, "post"))
        return false;
    const char *parameter = slash ? slash + 1 : path;
    g_autofree char *reference = g_strndup(path, slash ? (gsize)(slash - path) : 0);
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, NULL);
    if (!draft)
        return false;
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    const GessoNode *node = gesso_node_path_find(start, reference, NULL, NULL);
    g_autoptr(GessoIds) ids = node && gesso_node_is(node, "post") ? list_entity_of(draft, node) : gesso_ids_new();
    const GessoEntity *post =
        ids->len > 0 ? gesso_level_find(level, gesso_ids_get(ids, 0)) : gesso_level_resolve(level, NULL, reference);
    node = post && post->kind == GESSO_ENTITY_POST ? gesso_level_draft_find_node(draft, post->id) : NULL;
    if (!node || gesso_schema_find(&post->type->schema, parameter) || g_str_has_suffix(parameter, "/value"))
        return false;
    *good = gesso_cli_set_post_value(document, node, post, parameter, value, problems);
    return true;
}

/* An entity by its name or id alone, wherever it lies: in a group, or as "Tower/Torch" in a prefab. */
static bool assign_by_reference(GessoPropertyDocument *document, const GessoNode *start, const char *path,
                                const char *value, bool *good, GessoDiagnostics *problems)
{
    if (value && assign_to_post(document, start, path, value, good, problems))
        return true;
    const char *slash = strrchr(path, '/');
    g_autofree char *reference = g_strndup(path, slash ? (gsize)(slash - path) : 0);
    if (!slash || start->parent || gesso_node_path_find(start, reference, NULL, NULL))
        return false;
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, NULL);
    const GessoEntity *entity = draft ? gesso_level_resolve(gesso_level_draft_get_level(draft), NULL, reference) : NULL;
    if (!entity)
        return false;
    const GessoProperty *property = gesso_schema_find(&entity->type->schema, slash + 1);
    if (!property) {
        gesso_diagnostics_error(problems, gesso_level_get_place(gesso_level_draft_get_level(draft), entity->id),
                                "%s has no property '%s'", reference, slash + 1);
        return true;
    }
    g_autofree char *folder = g_get_current_dir();
    const bool is_file = property->type == GESSO_VALUE_PATH && value && *value;
    g_autofree char *file = is_file ? gesso_path_resolve_in_folder(value, folder) : NULL;
    g_autoptr(GessoIds) ids = gesso_ids_new_one(entity->id);
    *good = gesso_level_edit_set(draft, ids, property->name, file ? file : value, problems);
    return true;
}

static const GessoNode *find_by_reference(GessoPropertyDocument *document, const char *path)
{
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, NULL);
    const GessoEntity *entity = draft ? gesso_level_resolve(gesso_level_draft_get_level(draft), NULL, path) : NULL;
    return entity ? gesso_level_draft_find_node(draft, entity->id) : NULL;
}

static bool reset_by_reference(GessoPropertyDocument *document, const char *path)
{
    bool good = false;
    assign_by_reference(document, gesso_property_document_get_root(document), path, NULL, &good, NULL);
    return good;
}

const GessoTreeRules gesso_level_rules = {
    .get_schemas = gesso_level_get_stock_schemas,
    .version = GESSO_LEVEL_VERSION,
    .prepare = learn_types,
    .validate = validate,
    .add = add_node,
    .set = set_value,
    .remove = remove_node,
    .assign_specially = assign_by_reference,
    .is_made_again = is_of_raw_layout,
    .find_specially = find_by_reference,
    .reset_specially = reset_by_reference,
};
