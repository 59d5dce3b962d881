/* Adding, removing and grouping entities. */
#include "runtime/animation/matrices.h"
#include "runtime/level/editing/draft-private.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/level/geometry/transforms.h"
#include "runtime/terrain/terrain.h"

static const GessoEntity *find_own_group(const GessoLevel *level, GessoNodeId id)
{
    const GessoEntity *entity = gesso_level_find(level, id);
    return entity && entity->kind == GESSO_ENTITY_GROUP && !*entity->scope.text ? entity : NULL;
}

static bool fill_node(GessoLevelDraft *draft, GessoNode *node, const GessoSchema *schema, const char *const *values,
                      GessoDiagnostics *problems)
{
    for (; values && *values; values += 2) {
        const GessoProperty *property = gesso_schema_find(schema, values[0]);
        if (!property) {
            gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_level_draft_get_path(draft)),
                                    "<%s> has no property '%s'", schema->name, values[0]);
            return false;
        }
        g_autofree char *text = values[1] ? gesso_level_draft_store(draft, property, values[1], problems) : NULL;
        if (values[1] && !text)
            return false;
        if (text && *text)
            gesso_node_set(node, property->name, text);
    }
    return true;
}

static GessoNode *make_node(GessoLevelDraft *draft, const GessoEntityType *type, const char *const *values,
                            GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) node = gesso_node_new(type->schema.name);
    gesso_node_set(node, "name", type->schema.label);
    if (!fill_node(draft, node, &type->schema, values, problems))
        return NULL;
    g_autoptr(GessoNamer) namer = gesso_namer_new(gesso_level_draft_get_level(draft));
    gesso_node_set(node, "name", gesso_namer_take(namer, gesso_node_get(node, "name")));
    gesso_node_give_new_id(node);
    return g_steal_pointer(&node);
}

GessoNodeId gesso_level_edit_add(GessoLevelDraft *draft, GessoNodeId parent, const char *type,
                                 const char *const *values, GessoDiagnostics *problems)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    const GessoEntityType *found = gesso_entity_types_find(gesso_level_get_types(level), type);
    if (!found)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_level_get_path(level)),
                                "there is no type of entity '%.80s'", type);
    const bool is_ground = found && found->kind == GESSO_ENTITY_TERRAIN_LAYER;
    const GessoEntity *holder =
        is_ground ? gesso_level_find_layer_holder(level, parent, 1, problems) : find_own_group(level, parent);
    GessoNode *node = found && (holder || !is_ground) ? make_node(draft, found, values, problems) : NULL;
    if (!node)
        return (GessoNodeId){{0}};
    const GessoNodeId id = gesso_node_get_id(node);
    g_autofree char *label = g_strdup_printf("Add %s", found->schema.label);
    gesso_level_draft_begin(draft, label);
    const GessoNode *holding = gesso_level_draft_get_node(draft, holder);
    gesso_property_document_insert(gesso_level_draft_get_document(draft), holding,
                                   is_ground ? gesso_terrain_node_find_layer_end(holding) : -1, node);
    gesso_level_draft_end(draft, true);
    return id;
}

static void leave_lost_layers(GessoLevelDraft *draft, const GessoLevel *before)
{
    g_autoptr(GessoLevel) after = gesso_level_draft_reload(draft);
    for (size_t i = 0; i < gesso_level_count(after); i++) {
        const GessoEntity *entity = gesso_level_get(after, i);
        const char *layer = gesso_entity_get_text(entity, "layer");
        if (*layer && !gesso_level_follow(after, entity, "layer") &&
            gesso_level_resolve_as(before, NULL, layer, "layer", NULL))
            gesso_level_draft_write(draft, entity, gesso_schema_find(&entity->type->schema, "layer"), NULL);
    }
}

void gesso_level_edit_remove(GessoLevelDraft *draft, const GessoIds *ids)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) doomed = gesso_level_list_outermost(level, ids);
    bool has_layer = false;
    gesso_level_draft_begin(draft, "Delete");
    for (guint i = doomed->len; i > 0; i--) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(doomed, i - 1));
        has_layer = has_layer || entity->kind == GESSO_ENTITY_LAYER;
        gesso_property_document_remove(gesso_level_draft_get_document(draft),
                                       gesso_level_draft_get_node(draft, entity));
    }
    if (has_layer)
        leave_lost_layers(draft, level);
    gesso_level_draft_end(draft, true);
}

/* From each node that has no id written to its entity. */
static GHashTable *list_unpinned(GessoLevelDraft *draft, const GessoLevel *level)
{
    GHashTable *unpinned = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (!entity->written_id && !*entity->scope.text)
            g_hash_table_insert(unpinned, (gpointer)gesso_level_draft_get_node(draft, entity), (gpointer)entity);
    }
    return unpinned;
}

/* An id that is not written follows from a rank among like siblings, which changes when one of them leaves. */
static void restore_ids(GessoLevelDraft *draft, GHashTable *unpinned)
{
    g_autoptr(GessoLevel) level = gesso_level_draft_reload(draft);
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        const GessoNode *node = gesso_level_draft_get_node(draft, entity);
        const GessoEntity *old = g_hash_table_lookup(unpinned, node);
        if (old && !gesso_node_id_equal(old->id, entity->id))
            gesso_property_document_set(gesso_level_draft_get_document(draft), node, "id", old->id.text);
    }
}

static bool can_hold(const GessoNode *parent, const GessoEntity *entity, const GessoNode *node)
{
    if (entity->kind != GESSO_ENTITY_TERRAIN_LAYER)
        return !gesso_node_is(parent, "terrain") && !(parent->parent && gesso_kind_is_of_whole_level(entity->kind));
    size_t count = 0;
    for (guint i = 0; i < parent->children->len; i++)
        count += gesso_node_is(parent->children->pdata[i], "terrain-layer");
    return gesso_node_is(parent, "terrain") && (node->parent == parent || count < GESSO_TERRAIN_MOST_LAYERS);
}

/* `frame` is the matrix of `parent`. `before` may be NULL. */
static void move_into(GessoLevelDraft *draft, const GessoLevel *level, const GessoIds *ids, const GessoNode *parent,
                      const float *frame, const GessoNode *before)
{
    g_autoptr(GHashTable) unpinned = list_unpinned(draft, level);
    for (guint i = 0; i < ids->len; i++) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(ids, i));
        const GessoNode *node = gesso_level_draft_get_node(draft, entity);
        if (gesso_node_is_within(parent, node) || node == before || !can_hold(parent, entity, node))
            continue;
        int index = before ? gesso_node_find_index(before) : -1;
        if (!before && entity->kind == GESSO_ENTITY_TERRAIN_LAYER)
            index = gesso_terrain_node_find_layer_end(parent);
        if (node->parent != parent && gesso_terrain_node_has_paint(parent, gesso_node_get(node, "paint")))
            gesso_property_document_set(gesso_level_draft_get_document(draft), node, "paint", NULL);
        if (node->parent == parent && gesso_node_find_index(node) < index)
            index--;
        gesso_level_draft_pin(draft, entity);
        if (node->parent != parent)
            gesso_level_keep_place(draft, entity, frame);
        gesso_property_document_move(gesso_level_draft_get_document(draft), node, parent, index);
    }
    restore_ids(draft, unpinned);
}

void gesso_level_edit_reparent(GessoLevelDraft *draft, const GessoIds *ids, GessoNodeId parent, GessoNodeId before)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoEntity *group = gesso_level_find(level, parent);
    const bool is_terrain = group && group->kind == GESSO_ENTITY_TERRAIN && !*group->scope.text;
    if (*parent.text && !is_terrain && !find_own_group(level, parent))
        return;
    g_autoptr(GessoIds) moving = gesso_level_list_outermost(level, ids);
    const GessoNode *holder = gesso_level_draft_get_node(draft, group);
    const GessoNode *next = gesso_level_draft_find_node(draft, before);
    gesso_level_draft_begin(draft, "Arrange");
    move_into(draft, level, moving, holder, group ? group->world : NULL, next && next->parent == holder ? next : NULL);
    gesso_level_draft_end(draft, true);
}

static const GessoEntity *find_shared_parent(const GessoLevel *level, const GessoIds *ids)
{
    const GessoNodeId parent = gesso_level_find(level, gesso_ids_get(ids, 0))->parent;
    for (guint i = 1; i < ids->len; i++)
        if (!gesso_node_id_equal(gesso_level_find(level, gesso_ids_get(ids, i))->parent, parent))
            return NULL;
    return gesso_level_find(level, parent);
}

GessoNodeId gesso_level_edit_group(GessoLevelDraft *draft, const GessoIds *ids)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) members = gesso_level_list_outermost(level, ids);
    GessoPlacing placing = {.scale = {{1, 1, 1}}};
    if (!gesso_level_find_pivot(level, members, &placing.position))
        return (GessoNodeId){{0}};
    const GessoEntity *parent = find_shared_parent(level, members);
    float matrix[16];
    if (parent && gesso_matrix_invert(parent->world, matrix))
        placing.position = gesso_matrix_apply(matrix, placing.position.raw, 1);
    gesso_placing_compose(&placing, matrix);
    if (parent)
        gesso_matrix_chain(matrix, parent->world, matrix);
    g_autofree char *position = gesso_vector_format_rounded(placing.position);
    GessoNode *node = make_node(draft, gesso_entity_type_of_kind(GESSO_ENTITY_GROUP),
                                (const char *[]){"position", position, NULL}, NULL);
    if (!node)
        return (GessoNodeId){{0}};
    const GessoNodeId id = gesso_node_get_id(node);
    const GessoNode *holder = gesso_level_draft_get_node(draft, parent);
    const GessoNode *first = gesso_level_draft_find_node(draft, gesso_ids_get(members, 0));
    const int index = first->parent == holder ? gesso_node_find_index(first) : (int)holder->children->len;
    gesso_level_draft_begin(draft, "Group");
    gesso_property_document_insert(gesso_level_draft_get_document(draft), holder, index, node);
    move_into(draft, level, members, holder->children->pdata[index], matrix, NULL);
    gesso_level_draft_end(draft, true);
    return id;
}

/* What is no entity, such as a comment, comes out too. */
static void dissolve(GessoLevelDraft *draft, const GessoLevel *level, size_t index, GessoIds *freed)
{
    GessoPropertyDocument *document = gesso_level_draft_get_document(draft);
    const GessoEntity *group = gesso_level_get(level, index);
    const GessoEntity *parent = gesso_level_find(level, group->parent);
    const size_t end = gesso_level_find_end(level, index);
    for (size_t i = index + 1; i < end; i = gesso_level_find_end(level, i)) {
        const GessoEntity *member = gesso_level_get(level, i);
        const GessoProperty *layer = gesso_schema_find(&member->type->schema, "layer");
        gesso_level_draft_pin(draft, member);
        gesso_level_keep_place(draft, member, parent ? parent->world : NULL);
        if (layer && !*gesso_entity_get_text(member, "layer"))
            gesso_level_draft_write(draft, member, layer, gesso_entity_get_text(group, "layer"));
        g_array_append_vals(freed, &member->id, 1);
    }
    const GessoNode *node = gesso_level_draft_get_node(draft, group);
    int place = gesso_node_find_index(node);
    while (node->children->len > 0)
        gesso_property_document_move(document, node->children->pdata[0], node->parent, place++);
    gesso_property_document_remove(document, node);
}

GessoIds *gesso_level_edit_ungroup(GessoLevelDraft *draft, const GessoIds *ids)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) outermost = gesso_level_list_outermost(level, ids);
    GessoIds *freed = gesso_ids_new();
    g_autoptr(GHashTable) unpinned = list_unpinned(draft, level);
    gesso_level_draft_begin(draft, "Ungroup");
    for (guint i = 0; i < outermost->len; i++)
        if (find_own_group(level, gesso_ids_get(outermost, i)))
            dissolve(draft, level, (size_t)gesso_level_find_index(level, gesso_ids_get(outermost, i)), freed);
    restore_ids(draft, unpinned);
    gesso_level_draft_end(draft, true);
    return freed;
}
