#include "editor/app/mirror.h"

struct GessoMirror {
    GHashTable *actions; /* By name. */
    GActionGroup *source;
};

static bool source_has(const GessoMirror *mirror, const char *name)
{
    return mirror->source && g_action_group_has_action(mirror->source, name);
}

static void on_activate(GAction *action, GVariant *parameter, GessoMirror *mirror)
{
    if (source_has(mirror, g_action_get_name(action)))
        g_action_group_activate_action(mirror->source, g_action_get_name(action), parameter);
}

static void on_change_state(GAction *action, GVariant *state, GessoMirror *mirror)
{
    if (source_has(mirror, g_action_get_name(action)))
        g_action_group_change_action_state(mirror->source, g_action_get_name(action), state);
}

static void reflect(GessoMirror *mirror, const char *name)
{
    GSimpleAction *action = g_hash_table_lookup(mirror->actions, name);
    if (!action)
        return;
    gboolean enabled = FALSE;
    g_autoptr(GVariant) state = NULL;
    if (source_has(mirror, name))
        g_action_group_query_action(mirror->source, name, &enabled, NULL, NULL, NULL, &state);
    g_simple_action_set_enabled(action, enabled);
    const GVariantType *type = g_action_get_state_type(G_ACTION(action));
    if (state && type && g_variant_is_of_type(state, type))
        g_simple_action_set_state(action, state);
}

static void add_command(GessoMirror *mirror, GActionMap *window, const GessoCommand *command)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    if (!g_action_parse_detailed_name(command->action, &name, &target, NULL) ||
        g_action_map_lookup_action(window, name))
        return;
    const GVariantType *type = target ? g_variant_get_type(target) : NULL;
    if (command->parameter_type)
        type = G_VARIANT_TYPE(command->parameter_type);
    g_autoptr(GVariant) state =
        command->initial_state ? g_variant_parse(NULL, command->initial_state, NULL, NULL, NULL) : NULL;
    GSimpleAction *action = state ? g_simple_action_new_stateful(name, type, state) : g_simple_action_new(name, type);
    g_simple_action_set_enabled(action, FALSE);
    g_signal_connect(action, "activate", G_CALLBACK(on_activate), mirror);
    g_signal_connect(action, "change-state", G_CALLBACK(on_change_state), mirror);
    g_action_map_add_action(window, G_ACTION(action));
    g_hash_table_insert(mirror->actions, g_steal_pointer(&name), action);
}

GessoMirror *gesso_mirror_new(GActionMap *window, GessoTools tools)
{
    GessoMirror *mirror = g_new0(GessoMirror, 1);
    mirror->actions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    for (; *tools; tools++)
        for (const GessoCommand *command = (*tools)->commands; command->action; command++)
            add_command(mirror, window, command);
    return mirror;
}

void gesso_mirror_free(GessoMirror *mirror)
{
    gesso_mirror_follow(mirror, NULL);
    g_hash_table_unref(mirror->actions);
    g_free(mirror);
}

void gesso_mirror_follow(GessoMirror *mirror, GessoPage *page)
{
    static const char *const changes[] = {"action-added", "action-enabled-changed", "action-state-changed"};
    if (mirror->source)
        g_signal_handlers_disconnect_by_data(mirror->source, mirror);
    GActionGroup *source = page ? G_ACTION_GROUP(gesso_page_get_actions(page)) : NULL;
    g_set_object(&mirror->source, source);
    for (size_t i = 0; page && i < G_N_ELEMENTS(changes); i++)
        g_signal_connect_swapped(mirror->source, changes[i], G_CALLBACK(reflect), mirror);
    GHashTableIter names;
    gpointer name = NULL;
    g_hash_table_iter_init(&names, mirror->actions);
    while (g_hash_table_iter_next(&names, &name, NULL))
        reflect(mirror, name);
}
