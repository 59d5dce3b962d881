#include "panels/charter/session/session-private.h"

/* Takes `ids`, which must not change afterwards. */
static GessoIdSet make_set(GessoIds *ids)
{
    const GessoIdSet set = {ids, g_hash_table_new(g_str_hash, g_str_equal)};
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(set.texts, gesso_ids_get(ids, i).text);
    return set;
}

static void clear_set(GessoIdSet *set)
{
    g_clear_pointer(&set->texts, g_hash_table_unref);
    g_clear_pointer(&set->ids, g_array_unref);
}

static bool are_equal(const GessoIds *a, const GessoIds *b)
{
    bool equal = a->len == b->len;
    for (guint i = 0; equal && i < a->len; i++)
        equal = gesso_node_id_equal(gesso_ids_get(a, i), gesso_ids_get(b, i));
    return equal;
}

void gesso_level_session_update_selection(GessoLevelSession *session)
{
    GessoLevel *level = gesso_level_session_get_level(session);
    if (level == session->selection_level)
        return;
    g_clear_pointer(&session->selection_level, gesso_level_unref);
    session->selection_level = gesso_level_ref(level);
    g_autoptr(GessoIds) present = gesso_ids_new();
    for (guint i = 0; i < session->chosen->len; i++)
        if (gesso_level_find(level, gesso_ids_get(session->chosen, i)))
            g_array_append_val(present, gesso_ids_get(session->chosen, i));
    if (session->selection.ids && are_equal(present, session->selection.ids))
        return;
    clear_set(&session->selection);
    session->selection = make_set(g_steal_pointer(&present));
    gesso_level_session_queue(session, GESSO_NEWS_SELECTION);
}

const GessoIds *gesso_level_session_get_selection(GessoLevelSession *session)
{
    gesso_level_session_update_selection(session);
    return session->selection.ids;
}

const GessoEntity *gesso_level_session_get_active(GessoLevelSession *session)
{
    const GessoIds *ids = gesso_level_session_get_selection(session);
    return ids->len > 0 ? gesso_level_find(session->selection_level, gesso_ids_get(ids, ids->len - 1)) : NULL;
}

bool gesso_level_session_is_selected(GessoLevelSession *session, GessoNodeId id)
{
    gesso_level_session_update_selection(session);
    return g_hash_table_contains(session->selection.texts, id.text);
}

void gesso_level_session_choose(GessoLevelSession *session, GessoIds *ids)
{
    g_autoptr(GessoIds) earlier = session->chosen;
    session->chosen = g_array_ref(ids);
    g_clear_pointer(&session->selection_level, gesso_level_unref);
}

void gesso_level_session_select(GessoLevelSession *session, const GessoIds *ids, GessoSelectMode mode)
{
    const GessoIds *before = gesso_level_session_get_selection(session);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GessoIds) added = gesso_ids_new();
    for (guint i = 0; ids && i < ids->len; i++) {
        const GessoNodeId *id = &gesso_ids_get(ids, i);
        const bool is_dropped = mode == GESSO_SELECT_REMOVE ||
                                (mode == GESSO_SELECT_TOGGLE && gesso_level_session_is_selected(session, *id));
        if (g_hash_table_add(named, (gpointer)id->text) && !is_dropped)
            g_array_append_val(added, *id);
    }
    g_autoptr(GessoIds) chosen = gesso_ids_new();
    for (guint i = 0; mode != GESSO_SELECT_ONLY && i < before->len; i++)
        if (!g_hash_table_contains(named, gesso_ids_get(before, i).text))
            g_array_append_val(chosen, gesso_ids_get(before, i));
    g_array_append_vals(chosen, added->data, added->len);
    gesso_level_session_choose(session, chosen);
    gesso_level_session_note_choice(session);
    gesso_level_session_update_selection(session);
}

void gesso_level_session_select_one(GessoLevelSession *session, GessoNodeId id, GessoSelectMode mode)
{
    g_autoptr(GessoIds) ids = gesso_ids_new_one(id);
    gesso_level_session_select(session, ids, mode);
}

void gesso_level_session_free_selection(GessoLevelSession *session)
{
    clear_set(&session->selection);
    g_clear_pointer(&session->selection_level, gesso_level_unref);
    g_clear_pointer(&session->history, gesso_selection_history_free);
    g_clear_pointer(&session->chosen, g_array_unref);
}
