#include "panels/charter/inspector/references.h"

char *gesso_reference_label(const GessoLevel *level, const GessoEntity *target)
{
    if (*target->name && gesso_level_resolve(level, NULL, target->name) == target)
        return g_strdup(target->name);
    g_autofree char *description = gesso_entity_describe(target);
    const bool is_told_apart = !*target->name && gesso_entity_type_is_placed(target->type);
    return is_told_apart ? g_steal_pointer(&description) : g_strdup_printf("%s (%.6s)", description, target->id.text);
}

static bool is_landmark(const GessoEntity *entity)
{
    return entity->kind == GESSO_ENTITY_MARKER || entity->kind == GESSO_ENTITY_START ||
           entity->kind == GESSO_ENTITY_REGION || entity->kind == GESSO_ENTITY_SPAWNER ||
           entity->kind == GESSO_ENTITY_CUSTOM;
}

static bool suits(const GessoProperty *property, const GessoEntity *target)
{
    if (property->refers_to && !g_str_equal(property->refers_to, "place"))
        return g_str_equal(property->refers_to, target->type->schema.name);
    return gesso_entity_type_is_placed(target->type) && (*target->name || is_landmark(target));
}

GPtrArray *gesso_reference_list_targets(const GessoLevel *level, const GessoEntity *asker,
                                        const GessoProperty *property)
{
    GPtrArray *targets = g_ptr_array_new();
    GPtrArray *others = g_ptr_array_new();
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *target = gesso_level_get(level, i);
        if (target != asker && suits(property, target))
            g_ptr_array_add(is_landmark(target) ? targets : others, (gpointer)target);
    }
    g_ptr_array_extend_and_steal(targets, others);
    return targets;
}

const GessoEntity *gesso_reference_find_target(const GessoLevel *level, const GessoEntity *asker,
                                               const GessoProperty *property, const char *label)
{
    g_autoptr(GPtrArray) targets = gesso_reference_list_targets(level, asker, property);
    for (guint i = 0; i < targets->len; i++) {
        g_autofree char *own = gesso_reference_label(level, targets->pdata[i]);
        if (g_str_equal(own, label))
            return targets->pdata[i];
    }
    return NULL;
}
