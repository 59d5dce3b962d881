#include "panels/widgets/actions.h"

void gesso_action_enable(GActionMap *actions, const char *name, bool enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)), enabled);
}

void gesso_action_show_state(GActionMap *actions, const char *name, GVariant *state)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)), state);
}

bool gesso_action_is_on(GActionMap *actions, const char *name)
{
    g_autoptr(GVariant) state = g_action_get_state(g_action_map_lookup_action(actions, name));
    return g_variant_get_boolean(state);
}
