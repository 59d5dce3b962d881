/* Making and unpacking prefabs. */
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/copies.h"
#include "runtime/level/editing/tile-saving.h"
#include "runtime/level/ground-source.h"

#include <string.h>

static bool write_prefab(GessoLevelDraft *draft, const GessoIds *members, vec3s pivot, const char *path,
                         GessoDiagnostics *problems)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    if (g_str_equal(path, gesso_level_get_path(level)) || g_strv_contains(gesso_level_list_sources(level), path)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this level needs that file; choose another name");
        return false;
    }
    float frame[16];
    gesso_placing_compose(&(GessoPlacing){.position = pivot, .scale = {{1, 1, 1}}}, frame);
    g_autoptr(GessoNode) root = gesso_level_extract(draft, members, frame, NULL, false);
    gesso_node_rebase(root, gesso_entity_types_get_schemas(gesso_level_get_types(level)), gesso_level_get_path(level),
                      path);
    g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
    return gesso_tiles_bring_home(root, gesso_level_get_path(level), path, problems) &&
           gesso_file_write(path, text, strlen(text), problems);
}

/* "tower.level.xml" is "Tower". */
static char *name_after(const char *path)
{
    char *name = g_filename_display_basename(path);
    if (gesso_path_has_suffix(name, GESSO_LEVEL_SUFFIX))
        name[strlen(name) - strlen(GESSO_LEVEL_SUFFIX)] = '\0';
    name[0] = g_ascii_toupper(name[0]);
    return name;
}

static void map_into_prefab(GHashTable *map, const GessoLevel *level, const GessoIds *members, GessoNodeId prefab)
{
    for (guint i = 0; i < members->len; i++) {
        const size_t first = (size_t)gesso_level_find_index(level, gesso_ids_get(members, i));
        const size_t end = gesso_level_find_end(level, first);
        for (size_t k = first; k < end; k++) {
            const GessoEntity *entity = gesso_level_get(level, k);
            if (!*entity->scope.text)
                gesso_id_map_set(map, entity->id, gesso_node_id_combine(prefab, entity->id));
        }
    }
}

GessoNodeId gesso_level_edit_make_prefab(GessoLevelDraft *draft, const GessoIds *ids, const char *path,
                                         GessoDiagnostics *problems)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) members = gesso_level_list_outermost(level, ids);
    for (guint i = members->len; i > 0; i--) {
        const GessoEntityKind kind = gesso_level_find(level, gesso_ids_get(members, i - 1))->kind;
        if (gesso_kind_is_of_whole_level(kind) || kind == GESSO_ENTITY_TERRAIN_LAYER)
            g_array_remove_index(members, i - 1);
    }
    vec3s pivot;
    const bool has_place = gesso_level_find_pivot(level, members, &pivot);
    if (!has_place)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "a prefab needs an entity that has a place");
    if (!has_place || !write_prefab(draft, members, pivot, path, problems))
        return (GessoNodeId){{0}};
    gesso_level_draft_forget_prefab(draft, path);
    g_autofree char *name = name_after(path);
    g_autofree char *position = gesso_vector_format_rounded(pivot);
    const char *values[] = {"name", name, "file", path, "position", position, NULL};
    gesso_level_draft_begin(draft, "Make Prefab");
    gesso_level_edit_remove(draft, members);
    const GessoNodeId id = gesso_level_edit_add(draft, (GessoNodeId){{0}}, "prefab", values, problems);
    g_autoptr(GHashTable) map = gesso_id_map_new();
    map_into_prefab(map, level, members, id);
    gesso_level_relink(draft, level, map, GESSO_RELINK_ALL);
    gesso_level_draft_end(draft, *id.text != '\0');
    return id;
}

/* From its values, in which its overrides are made. A prefab gives a group. */
static GessoNode *spell_out(const GessoEntity *entity, const char *path)
{
    const bool is_prefab = entity->kind == GESSO_ENTITY_PREFAB;
    const GessoSchema *schema =
        is_prefab ? &gesso_entity_type_of_kind(GESSO_ENTITY_GROUP)->schema : &entity->type->schema;
    GessoNode *node = gesso_node_new(schema->name);
    for (size_t i = 0; i < gesso_schema_count_all(schema); i++) {
        const GessoProperty *property = gesso_schema_get_nth(schema, i);
        const GessoEntityValue *value = &entity->values[i];
        g_autofree char *text = NULL;
        if (!value->is_given)
            continue;
        if (gesso_property_is_numeric(property))
            text = gesso_property_format(property, value->numbers);
        else if (property->type == GESSO_VALUE_PATH && *value->text)
            text = gesso_path_to_stored(value->text, path);
        gesso_node_set(node, property->name, text ? text : value->text);
    }
    return node;
}

static void copy_tiles(GessoLevelDraft *draft, const GessoEntity *terrain, GessoNode *node)
{
    const GessoNode *original = gesso_level_draft_get_node(draft, terrain);
    for (guint i = 0; i < original->children->len; i++)
        if (gesso_node_is(original->children->pdata[i], "tile"))
            gesso_node_insert(node, -1, gesso_node_copy(original->children->pdata[i]));
    gesso_tiles_copy_to_reserve(node, gesso_entity_get_tile_owner(terrain));
}

static GessoNode *make_group_of(GessoLevelDraft *draft, const GessoLevel *level, size_t first, GessoNamer *namer,
                                GHashTable *map)
{
    const size_t end = gesso_level_find_end(level, first);
    g_autofree GessoNode **nodes = g_new(GessoNode *, end - first);
    nodes[0] = spell_out(gesso_level_get(level, first), gesso_level_get_path(level));
    gesso_node_set(nodes[0], "id", gesso_level_get(level, first)->id.text);
    for (size_t i = first + 1; i < end; i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        GessoNode *node = spell_out(entity, gesso_level_get_path(level));
        if (*entity->name)
            gesso_node_set(node, "name", gesso_namer_take(namer, gesso_entity_get_text(entity, "name")));
        if (!gesso_level_follow(level, entity, "layer"))
            gesso_node_set(node, "layer", NULL);
        gesso_node_give_new_id(node);
        gesso_id_map_set(map, entity->id, gesso_node_get_id(node));
        gesso_node_insert(nodes[(size_t)gesso_level_get_row(level, i)->parent - first], -1, node);
        nodes[i - first] = node;
    }
    for (size_t i = first + 1; i < end; i++)
        if (gesso_level_get(level, i)->kind == GESSO_ENTITY_TERRAIN)
            copy_tiles(draft, gesso_level_get(level, i), nodes[i - first]);
    return nodes[0];
}

GessoIds *gesso_level_edit_unpack(GessoLevelDraft *draft, const GessoIds *ids)
{
    GessoPropertyDocument *document = gesso_level_draft_get_document(draft);
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) outermost = gesso_level_list_outermost(level, ids);
    g_autoptr(GessoNamer) namer = gesso_namer_new(level);
    g_autoptr(GHashTable) map = gesso_id_map_new();
    GessoIds *groups = gesso_ids_new();
    gesso_level_draft_begin(draft, "Unpack Prefab");
    for (guint i = 0; i < outermost->len; i++) {
        const size_t index = (size_t)gesso_level_find_index(level, gesso_ids_get(outermost, i));
        const GessoEntity *entity = gesso_level_get(level, index);
        if (entity->kind != GESSO_ENTITY_PREFAB || gesso_level_find_end(level, index) == index + 1)
            continue;
        const GessoNode *node = gesso_level_draft_get_node(draft, entity);
        gesso_property_document_insert(document, node->parent, gesso_node_find_index(node),
                                       make_group_of(draft, level, index, namer, map));
        gesso_property_document_remove(document, node);
        g_array_append_vals(groups, &entity->id, 1);
    }
    gesso_level_relink(draft, level, map, GESSO_RELINK_ALL);
    gesso_level_draft_end(draft, true);
    return groups;
}
