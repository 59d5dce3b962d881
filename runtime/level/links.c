/* References between entities. */
#include "resources/core/text.h"
#include "runtime/level/level-private.h"

#include <string.h>

enum {
    MOST_NAMESAKES = 64,  /* A name that more share is ambiguous, whatever their types. */
    MOST_COMPARED = 5000, /* Names that one level's dead links are compared with, to suggest what was meant. */
};

char *gesso_level_make_key(GessoNodeId scope, const char *reference)
{
    return g_strconcat(scope.text, "\x1f", reference, NULL);
}

static bool suits(const GessoEntity *entity, const char *refers_to)
{
    if (!refers_to)
        return true;
    if (g_str_equal(refers_to, "place"))
        return gesso_entity_type_is_placed(entity->type);
    return g_str_equal(entity->type->schema.name, refers_to);
}

typedef struct {
    const GessoLevel *level;
    const char *refers_to;
    const GessoEntity *found;
    bool is_ambiguous;
} Search;

static bool search_ids(Search *search, const GessoKeyTable *table, const char *key)
{
    const int index = gesso_key_table_find(table, key);
    const GessoEntity *entity = index < 0 ? NULL : gesso_level_get(search->level, (size_t)index);
    if (entity && suits(entity, search->refers_to))
        search->found = entity;
    return search->found != NULL;
}

static bool search_names(Search *search, const GessoKeyTable *table, const char *key)
{
    int index = gesso_key_table_find(table, key);
    for (int seen = 0; index >= 0 && !search->is_ambiguous; seen++) {
        const GessoLevelRow *row = gesso_level_get_row(search->level, index);
        const bool is_match = suits(row->entity, search->refers_to);
        search->is_ambiguous = (is_match && search->found) || seen == MOST_NAMESAKES;
        if (is_match)
            search->found = row->entity;
        index = table == &search->level->by_name ? row->next_namesake : row->next_full_namesake;
    }
    return search->found || search->is_ambiguous;
}

static bool search_prefab(Search *search, const GessoEntity *prefab, const char *reference)
{
    const GessoLevel *level = search->level;
    g_autofree char *key = gesso_level_make_key(prefab->id, reference);
    if (search_ids(search, &level->by_written_id, key) || search_names(search, &level->by_name, key))
        return true;
    g_autofree char *full_name = g_strconcat(*prefab->name ? prefab->name : prefab->id.text, "/", reference, NULL);
    return strchr(reference, '/') && search_names(search, &level->by_full_name, full_name);
}

const GessoEntity *gesso_level_resolve_as(const GessoLevel *level, const GessoEntity *asker, const char *reference,
                                          const char *refers_to, bool *is_ambiguous)
{
    Search search = {.level = level, .refers_to = refers_to};
    const GessoEntity *prefab = asker && *asker->scope.text ? gesso_level_find(level, asker->scope) : NULL;
    while (prefab && !search_prefab(&search, prefab, reference))
        prefab = gesso_level_find(level, prefab->scope);
    if (!prefab && !search_ids(&search, &level->by_written_id, reference) &&
        !search_ids(&search, &level->by_id, reference) && !search_names(&search, &level->by_name, reference))
        search_names(&search, &level->by_full_name, reference);
    if (is_ambiguous)
        *is_ambiguous = search.is_ambiguous;
    return search.is_ambiguous ? NULL : search.found;
}

const GessoEntity *gesso_level_resolve(const GessoLevel *level, const GessoEntity *asker, const char *reference)
{
    return reference && *reference ? gesso_level_resolve_as(level, asker, reference, NULL, NULL) : NULL;
}

const GessoEntity *gesso_level_follow(const GessoLevel *level, const GessoEntity *entity, const char *property)
{
    const GessoFullEntity *full = gesso_entity_get_full(entity);
    for (uint16_t i = 0; i < full->link_count; i++) {
        const GessoProperty *link = gesso_schema_get_nth(&entity->type->schema, full->links[i]);
        if (g_str_equal(link->name, property))
            return gesso_level_resolve_as(level, entity, entity->values[full->links[i]].text, link->refers_to, NULL);
    }
    return NULL;
}

bool gesso_level_has_name(const GessoLevel *level, const char *name)
{
    return gesso_key_table_find(&level->by_name, name) >= 0 || gesso_key_table_find(&level->by_full_name, name) >= 0;
}

static char *suggest(const GessoLevel *level, const char *reference, const char *refers_to)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (*entity->name && suits(entity, refers_to))
            g_ptr_array_add(names, entity->name);
    }
    g_ptr_array_add(names, NULL);
    const char *meant = gesso_text_find_similar(reference, (const char *const *)names->pdata);
    return meant ? g_strdup_printf("; did you mean \"%s\"?", meant) : NULL;
}

static char *explain(const GessoLevel *level, const GessoEntity *entity, const GessoProperty *link,
                     const char *reference, bool is_ambiguous)
{
    if (is_ambiguous)
        return g_strdup("is the name of several entities; rename one");
    const GessoEntity *other = gesso_level_resolve(level, entity, reference);
    if (other)
        return g_strdup_printf("is of type %s, and must be %s%s", other->type->schema.name,
                               g_str_equal(link->refers_to, "place") ? "something with a " : "of type ",
                               link->refers_to);
    const bool is_affordable = level->findings->len * gesso_level_count(level) < MOST_COMPARED;
    g_autofree char *hint = is_affordable ? suggest(level, reference, link->refers_to) : NULL;
    return g_strconcat("is not in the level", hint, NULL);
}

static void check_link(GessoLevel *level, const GessoEntity *entity, size_t index)
{
    const GessoProperty *link = gesso_schema_get_nth(&entity->type->schema, index);
    const char *reference = entity->values[index].text;
    const bool is_layer = g_str_equal(link->name, "layer");
    bool is_ambiguous = false;
    if (gesso_level_resolve_as(level, entity, reference, link->refers_to, &is_ambiguous) ||
        (is_layer && *entity->scope.text))
        return;
    g_autofree char *fault = explain(level, entity, link, reference, is_ambiguous);
    if (is_layer)
        gesso_findings_warning(level->findings, entity, "its layer \"%.80s\" %s", reference, fault);
    else
        gesso_findings_error(level->findings, entity, "its %s \"%.80s\" %s", link->name, reference, fault);
}

void gesso_level_check_links(GessoLevel *level)
{
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoFullEntity *full = gesso_entity_get_full(gesso_level_get(level, i));
        for (uint16_t k = 0; k < full->link_count; k++)
            check_link(level, &full->entity, full->links[k]);
    }
}
