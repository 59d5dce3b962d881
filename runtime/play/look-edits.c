#include "runtime/play/look-edits.h"

static bool is_only_seen(GessoEntityKind kind)
{
    return kind == GESSO_ENTITY_SUN || kind == GESSO_ENTITY_LIGHTING || kind == GESSO_ENTITY_LIGHT ||
           kind == GESSO_ENTITY_POST || kind == GESSO_ENTITY_TEXT || kind == GESSO_ENTITY_SKY ||
           kind == GESSO_ENTITY_OCEAN || kind == GESSO_ENTITY_TERRAIN_LAYER;
}

/* The next that is more than seen, or NULL. */
static const GessoEntity *take_next(const GessoLevel *level, size_t *index)
{
    while (*index < gesso_level_count(level)) {
        const GessoEntity *entity = gesso_level_get(level, (*index)++);
        if (!is_only_seen(entity->kind))
            return entity;
    }
    return NULL;
}

bool gesso_levels_differ_only_in_look(const GessoLevel *before, const GessoLevel *after)
{
    size_t in_before = 0;
    size_t in_after = 0;
    for (;;) {
        const GessoEntity *entity = take_next(before, &in_before);
        if (entity != take_next(after, &in_after))
            return false;
        if (!entity)
            return true;
    }
}
