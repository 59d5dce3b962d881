/* Undo brings back what was selected before a step, and redo what was selected when it was undone. */
#include "panels/charter/session/session-private.h"

#define MOST_STEPS 200

typedef struct {
    uint64_t order; /* The document's, for undoing or redoing the step. */
    GessoIds *ids;
} Memory;

struct GessoSelectionHistory {
    GArray *memories; /* The oldest first. */
    uint64_t undo_order, redo_order, newest_order;
    char *redo_label;
    GessoIds *before;   /* The selection, without what an unfinished edit has chosen. */
    GessoIds *restored; /* By the last undo or redo. */
    bool is_editing;
};

static void replace(GessoIds **place, GessoIds *ids)
{
    g_autoptr(GessoIds) earlier = *place;
    *place = g_array_ref(ids);
}

static void remember(GessoSelectionHistory *history, uint64_t order, GessoIds *ids)
{
    const Memory memory = {order, g_array_ref(ids)};
    if (history->memories->len == MOST_STEPS)
        g_array_remove_index(history->memories, 0);
    g_array_append_val(history->memories, memory);
}

static void travel(GessoLevelSession *session, uint64_t from, uint64_t to)
{
    GessoSelectionHistory *history = session->history;
    remember(history, to, session->chosen);
    for (guint i = 0; i < history->memories->len; i++) {
        if (g_array_index(history->memories, Memory, i).order == from) {
            gesso_level_session_choose(session, g_array_index(history->memories, Memory, i).ids);
            g_array_remove_index(history->memories, i);
            break;
        }
    }
    replace(&history->restored, session->chosen);
}

/* The last redo looks like a new edit. But the same edit of the same selection comes to the same. */
static bool was_redone(GessoLevelSession *session)
{
    GessoDocument *document = gesso_level_session_get_document(session);
    return gesso_document_get_redo_order(document) != 0 ||
           (session->chosen == session->history->restored &&
            g_strcmp0(session->history->redo_label, gesso_document_get_undo_label(document)) == 0);
}

static void on_state_changed(GessoLevelSession *session, GessoDocument *document)
{
    GessoSelectionHistory *history = session->history;
    const uint64_t undo_order = gesso_document_get_undo_order(document);
    const uint64_t redo_order = gesso_document_get_redo_order(document);
    if (undo_order == history->undo_order && redo_order == history->redo_order)
        return;
    if (redo_order > history->newest_order)
        travel(session, history->undo_order, redo_order);
    else if (undo_order > history->newest_order && was_redone(session))
        travel(session, history->redo_order, undo_order);
    else if (undo_order > history->newest_order)
        remember(history, undo_order, history->before);
    history->undo_order = undo_order;
    history->redo_order = redo_order;
    history->newest_order = MAX(history->newest_order, MAX(undo_order, redo_order));
    g_free(history->redo_label);
    history->redo_label = g_strdup(gesso_document_get_redo_label(document));
    history->is_editing = false;
    replace(&history->before, session->chosen);
}

static void on_changed(GessoLevelSession *session)
{
    session->history->is_editing = true;
}

void gesso_level_session_note_choice(GessoLevelSession *session)
{
    if (!session->history->is_editing || !(session->news & 1U << GESSO_NEWS_LEVEL))
        replace(&session->history->before, session->chosen);
}

static void clear_memory(gpointer memory)
{
    g_array_unref(((Memory *)memory)->ids);
}

void gesso_level_session_follow_history(GessoLevelSession *session)
{
    GessoDocument *document = gesso_level_session_get_document(session);
    session->history = g_new0(GessoSelectionHistory, 1);
    session->history->memories = g_array_new(FALSE, FALSE, sizeof(Memory));
    g_array_set_clear_func(session->history->memories, clear_memory);
    session->history->before = g_array_ref(session->chosen);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), session, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "state-changed", G_CALLBACK(on_state_changed), session, G_CONNECT_SWAPPED);
}

void gesso_selection_history_free(GessoSelectionHistory *history)
{
    g_array_unref(history->memories);
    g_array_unref(history->before);
    g_clear_pointer(&history->restored, g_array_unref);
    g_free(history->redo_label);
    g_free(history);
}
