#include "materials/post-kind.h"

static bool declares(const GessoEffect *effect, const char *name)
{
    const int index = gesso_effect_find_variable(effect, name);
    return index >= 0 && effect->variables[index].supply.kind == GESSO_SUPPLY_FRAME;
}

bool gesso_effect_includes_post(const GessoEffect *effect)
{
    return declares(effect, GESSO_POST_STRENGTH) && gesso_effect_find_variable(effect, GESSO_POST_COLOUR) >= 0 &&
           gesso_effect_find_variable(effect, GESSO_POST_DEPTH) >= 0;
}

GessoPostKind gesso_effect_get_post_kind(const GessoEffect *effect)
{
    if (declares(effect, "gessoPostIsToneMap"))
        return GESSO_POST_TONE_MAP;
    return effect->linear ? GESSO_POST_LINEAR : GESSO_POST_SHOWN;
}
