/* A game fades the level's post effects. */
#include "runtime/world/level/level-private.h"

static const GessoEntity *need_post(GessoWorld *world, GessoWorldLevel *level, GessoEntityId id)
{
    const GessoEntity *entity = gesso_world_level_need_entity(level, id);
    if (!entity || entity->kind == GESSO_ENTITY_POST)
        return entity;
    gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "<%s> is no post effect", entity->type->schema.name);
    return NULL;
}

bool gesso_level_fade_post(GessoWorld *world, GessoEntityId id, float amount, float seconds)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    const GessoEntity *post = need_post(world, level, id);
    if (!post)
        return false;
    if (!(amount >= 0 && amount <= 1) || !isfinite(seconds))
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "a fade needs an amount from 0 to 1, and finite seconds");
    if (!level->play)
        return gesso_world_fail(world, GESSO_ERROR_STATE, "the level is stopped, so nothing fades");
    gesso_play_fade(level->play, post, amount, seconds);
    gesso_world_level_capture(level);
    return true;
}

bool gesso_level_get_post_amount(GessoWorld *world, GessoEntityId id, float *amount)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    const GessoEntity *post = need_post(world, level, id);
    if (!post)
        return false;
    if (!amount)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "there is nowhere to put the amount");
    const GessoPlayFrame *frame = gesso_world_level_show(level);
    const GessoFade *fades = frame ? (const GessoFade *)(gconstpointer)frame->fades->data : NULL;
    *amount = gesso_post_find_fade(post, fades, frame ? frame->fades->len : 0).share;
    return true;
}
