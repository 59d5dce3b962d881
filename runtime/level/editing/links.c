/* Edits of links, and keeping them through other edits. */
#include "runtime/level/editing/draft-private.h"

#include <string.h>

static void write_link(GessoLevelDraft *draft, const GessoLevel *level, const GessoEntity *entity,
                       const GessoProperty *link, const GessoEntity *target)
{
    const char *own_name = gesso_entity_get_text(target, "name");
    const bool is_own_id = target->written_id && !*target->scope.text;
    const char *references[] = {own_name, target->name, is_own_id ? target->written_id : ""};
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        if (*references[i] && gesso_level_resolve_as(level, entity, references[i], link->refers_to, NULL) == target) {
            gesso_level_draft_write(draft, entity, link, references[i]);
            return;
        }
    }
    gesso_level_draft_pin(draft, target);
    gesso_level_draft_write(draft, entity, link, target->id.text);
}

void gesso_level_edit_link(GessoLevelDraft *draft, const GessoIds *ids, const char *property, GessoNodeId target)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoEntity *linked = gesso_level_find(level, target);
    gesso_level_draft_begin(draft, "Link");
    for (guint i = 0; linked && i < ids->len; i++) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(ids, i));
        const GessoProperty *link = entity ? gesso_schema_find(&entity->type->schema, property) : NULL;
        if (link && link->refers_to)
            write_link(draft, level, entity, link, linked);
    }
    gesso_level_draft_end(draft, true);
}

GHashTable *gesso_id_map_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void gesso_id_map_set(GHashTable *map, GessoNodeId from, GessoNodeId to)
{
    g_hash_table_insert(map, g_strdup(from.text), g_memdup2(&to, sizeof to));
}

static GessoNodeId map_id(const GessoLevel *level, const GessoEntity *entity, GHashTable *map)
{
    const GessoNodeId *mapped = map ? g_hash_table_lookup(map, entity->id.text) : NULL;
    if (mapped)
        return *mapped;
    const GessoEntity *prefab = map ? gesso_level_find(level, entity->scope) : NULL;
    const GessoNodeId outer = prefab ? map_id(level, prefab, map) : entity->scope;
    if (gesso_node_id_equal(outer, entity->scope))
        return entity->id;
    const char *target = gesso_entity_get_full(entity)->target;
    const char *slash = strrchr(target, '/');
    GessoNodeId in_file = {{0}};
    g_strlcpy(in_file.text, slash ? slash + 1 : target, sizeof in_file.text);
    return gesso_node_id_combine(outer, in_file);
}

static void relink_entity(GessoLevelDraft *draft, const GessoLevel *before, const GessoLevel *after,
                          const GessoEntity *old, const GessoEntity *entity, GHashTable *map)
{
    const GessoFullEntity *full = gesso_entity_get_full(old);
    for (uint16_t i = 0; i < full->link_count; i++) {
        const char *name = gesso_schema_get_nth(&old->type->schema, full->links[i])->name;
        const GessoProperty *link = gesso_schema_find(&entity->type->schema, name);
        const GessoEntity *old_target = gesso_level_follow(before, old, name);
        const GessoEntity *target = old_target ? gesso_level_find(after, map_id(before, old_target, map)) : NULL;
        if (link && target && gesso_level_follow(after, entity, name) != target)
            write_link(draft, after, entity, link, target);
    }
}

void gesso_level_relink(GessoLevelDraft *draft, const GessoLevel *before, GHashTable *map, GessoRelink which)
{
    g_autoptr(GessoLevel) after = gesso_level_draft_reload(draft);
    for (size_t i = 0; i < gesso_level_count(before); i++) {
        const GessoEntity *old = gesso_level_get(before, i);
        if (gesso_entity_get_full(old)->link_count == 0)
            continue;
        const GessoNodeId id = map_id(before, old, map);
        const GessoEntity *entity = gesso_level_find(after, id);
        if (entity && (which == GESSO_RELINK_ALL || !gesso_node_id_equal(id, old->id)))
            relink_entity(draft, before, after, old, entity, map);
    }
}
