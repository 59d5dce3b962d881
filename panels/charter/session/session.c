#include "panels/charter/session/session-private.h"

#include "runtime/level/terrains.h"

#define NEWS_PRIORITY (GDK_PRIORITY_REDRAW - 20) /* Before layout too. */

G_DEFINE_FINAL_TYPE(GessoLevelSession, gesso_level_session, G_TYPE_OBJECT)

static guint news_signals[GESSO_NEWS_COUNT];

const GessoServices *gesso_level_session_get_services(GessoLevelSession *session)
{
    return session->services;
}

GessoPage *gesso_level_session_get_page(GessoLevelSession *session)
{
    return session->page;
}

GActionMap *gesso_level_session_get_actions(GessoLevelSession *session)
{
    return G_ACTION_MAP(session->actions);
}

GessoLevelDraft *gesso_level_session_get_draft(GessoLevelSession *session)
{
    return session->draft;
}

GessoDocument *gesso_level_session_get_document(GessoLevelSession *session)
{
    return GESSO_DOCUMENT(gesso_level_draft_get_document(session->draft));
}

GessoLevel *gesso_level_session_get_level(GessoLevelSession *session)
{
    return gesso_level_draft_get_level(session->draft);
}

static void lay_sculpted(GessoLevelSession *session)
{
    const GessoEntity *entity =
        session->sculpted ? gesso_level_find(gesso_geometry_get_level(session->geometry), session->sculpted_id) : NULL;
    if (!entity || entity->kind != GESSO_ENTITY_TERRAIN)
        return;
    g_autoptr(GessoGeometry) plain = session->geometry;
    session->geometry = gesso_geometry_with_terrain(plain, entity, session->sculpted);
}

GessoGeometry *gesso_level_session_get_geometry(GessoLevelSession *session)
{
    GessoLevel *level = gesso_level_session_get_level(session);
    if (session->geometry && gesso_geometry_get_level(session->geometry) == level && !session->models_are_newer)
        return session->geometry;
    g_autoptr(GessoGeometry) earlier = session->geometry;
    session->models_are_newer = false;
    session->geometry = gesso_geometry_new(level, gesso_level_session_find_model, session, earlier);
    lay_sculpted(session);
    return session->geometry;
}

/* Sculpting */

void gesso_level_session_show_terrain(GessoLevelSession *session, GessoNodeId id, GessoTerrain *terrain)
{
    if (terrain == session->sculpted)
        return;
    gesso_level_session_get_geometry(session);
    g_clear_pointer(&session->sculpted, gesso_terrain_unref);
    session->sculpted = gesso_terrain_ref(terrain);
    session->sculpted_id = id;
    lay_sculpted(session);
    gesso_level_session_queue(session, GESSO_NEWS_GEOMETRY);
}

void gesso_level_session_end_sculpting(GessoLevelSession *session)
{
    if (!session->sculpted)
        return;
    g_clear_pointer(&session->sculpted, gesso_terrain_unref);
    session->models_are_newer = true;
    gesso_level_session_queue(session, GESSO_NEWS_GEOMETRY);
}

bool gesso_level_session_is_sculpting(GessoLevelSession *session)
{
    return session->sculpted != NULL;
}

/* News */

static void follow_level(GessoLevelSession *session)
{
    gesso_level_session_update_selection(session);
    gesso_level_session_set_findings(session, "level",
                                     gesso_level_get_findings(gesso_level_session_get_level(session)));
    gesso_level_session_queue(session, GESSO_NEWS_GEOMETRY);
    gesso_level_session_queue_file_check(session);
}

void gesso_level_session_flush(GessoLevelSession *session)
{
    g_autoptr(GessoLevelSession) held = g_object_ref(session);
    while (held->news && held->page) {
        const int news = g_bit_nth_lsf(held->news, -1);
        held->news &= ~(1U << news);
        if (news == GESSO_NEWS_LEVEL)
            follow_level(held);
        g_signal_emit(held, news_signals[news], 0);
    }
    g_clear_handle_id(&held->news_source, g_source_remove);
    gesso_return_free_memory_soon();
}

static gboolean on_news_due(gpointer data)
{
    GessoLevelSession *session = data;
    session->news_source = 0;
    gesso_level_session_flush(session);
    return G_SOURCE_REMOVE;
}

void gesso_level_session_queue(GessoLevelSession *session, GessoLevelNews news)
{
    session->news |= 1U << news;
    if (!session->news_source && session->page)
        session->news_source = g_idle_add_full(NEWS_PRIORITY, on_news_due, session, NULL);
}

static void on_document_changed(GessoLevelSession *session)
{
    gesso_level_session_queue(session, GESSO_NEWS_LEVEL);
}

void gesso_level_session_announce(GessoLevelSession *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (session->page)
        gesso_page_announce(session->page, message, NULL);
}

void gesso_level_session_announce_error(GessoLevelSession *session, const GessoDiagnostics *problems)
{
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    if (error && session->page)
        gesso_page_announce_refusal(session->page, error->message);
}

/* Findings */

static GessoPartFindings *find_part(GessoLevelSession *session, const char *name)
{
    for (guint i = 0; i < session->parts->len; i++)
        if (g_str_equal(g_array_index(session->parts, GessoPartFindings, i).part, name))
            return &g_array_index(session->parts, GessoPartFindings, i);
    const GessoPartFindings added = {name, gesso_findings_new()};
    g_array_append_val(session->parts, added);
    return &g_array_index(session->parts, GessoPartFindings, session->parts->len - 1);
}

static bool findings_are_equal(const GessoFindings *old, const GessoFindings *new)
{
    bool are_equal = old->len == (new ? new->len : 0);
    for (guint i = 0; are_equal && i < old->len; i++) {
        const GessoFinding *a = gesso_findings_get(old, i);
        const GessoFinding *b = gesso_findings_get(new, i);
        are_equal = a->severity == b->severity && gesso_node_id_equal(a->entity, b->entity) && a->line == b->line &&
                    g_str_equal(a->message, b->message) && g_strcmp0(a->file, b->file) == 0;
    }
    return are_equal;
}

void gesso_level_session_set_findings(GessoLevelSession *session, const char *part, const GessoFindings *findings)
{
    GessoFindings *kept = find_part(session, part)->findings;
    if (findings_are_equal(kept, findings))
        return;
    g_array_set_size(kept, 0);
    if (findings)
        gesso_findings_append(kept, findings);
    g_clear_pointer(&session->findings, g_array_unref);
    gesso_level_session_queue(session, GESSO_NEWS_FINDINGS);
}

const GessoFindings *gesso_level_session_get_findings(GessoLevelSession *session)
{
    if (session->findings)
        return session->findings;
    session->findings = gesso_findings_new();
    for (guint i = 0; i < session->parts->len; i++)
        gesso_findings_append(session->findings, g_array_index(session->parts, GessoPartFindings, i).findings);
    return session->findings;
}

void gesso_level_session_note_tested(GessoLevelSession *session, GessoLevel *level)
{
    g_autoptr(GessoLevel) earlier = session->tested;
    session->tested = gesso_level_ref(level);
    if (level != earlier)
        gesso_level_session_queue(session, GESSO_NEWS_FINDINGS);
}

bool gesso_level_session_was_tested(GessoLevelSession *session, const GessoEntity *entity)
{
    return session->tested && gesso_level_find(session->tested, entity->id) == entity;
}

/* Playing */

bool gesso_level_session_is_playing(GessoLevelSession *session)
{
    return session->is_playing;
}

void gesso_level_session_set_playing(GessoLevelSession *session, bool playing)
{
    if (session->is_playing == playing)
        return;
    session->is_playing = playing;
    g_signal_emit_by_name(session, "playing-changed");
}

/* What parts hand to the page */

void gesso_level_session_offer_panel(GessoLevelSession *session, const char *id, GtkWidget *content)
{
    g_hash_table_insert(session->panels, g_strdup(id), g_object_ref_sink(content));
    if (session->page)
        gesso_page_documents_changed(session->page);
}

GtkWidget *gesso_level_session_get_panel(GessoLevelSession *session, const char *id)
{
    return g_hash_table_lookup(session->panels, id);
}

void gesso_level_session_add_document(GessoLevelSession *session, GessoDocument *document)
{
    if (!session->page || g_ptr_array_find(session->documents, document, NULL))
        return;
    g_ptr_array_add(session->documents, g_object_ref(document));
    gesso_page_documents_changed(session->page);
}

GPtrArray *gesso_level_session_list_documents(GessoLevelSession *session)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < session->documents->len; i++)
        g_ptr_array_add(documents, g_object_ref(session->documents->pdata[i]));
    return documents;
}

void gesso_level_session_set_busy(GessoLevelSession *session, const char *part, bool busy)
{
    if (busy)
        g_hash_table_add(session->busy_parts, (gpointer)part);
    else
        g_hash_table_remove(session->busy_parts, part);
    gesso_return_free_memory_soon();
}

bool gesso_level_session_is_busy(GessoLevelSession *session)
{
    return session->news || session->check_source || g_hash_table_size(session->busy_parts) > 0 ||
           gesso_level_session_is_loading(session);
}

/* The page runs this when its tab closes, as the parts and the session hold one another. */
static void dispose(GObject *object)
{
    GessoLevelSession *session = GESSO_LEVEL_SESSION(object);
    session->page = NULL;
    gesso_level_session_set_playing(session, false);
    g_clear_handle_id(&session->news_source, g_source_remove);
    gesso_level_session_release_files(session);
    g_hash_table_remove_all(session->panels);
    g_ptr_array_set_size(session->documents, 0);
    gesso_return_free_memory_soon();
    G_OBJECT_CLASS(gesso_level_session_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GessoLevelSession *session = GESSO_LEVEL_SESSION(object);
    gesso_level_session_free_selection(session);
    g_clear_pointer(&session->findings, g_array_unref);
    g_clear_pointer(&session->tested, gesso_level_unref);
    g_clear_pointer(&session->geometry, gesso_geometry_unref);
    g_clear_pointer(&session->sculpted, gesso_terrain_unref);
    g_array_unref(session->parts);
    g_hash_table_unref(session->models);
    g_hash_table_unref(session->busy_parts);
    g_hash_table_unref(session->panels);
    g_ptr_array_unref(session->documents);
    gesso_level_draft_free(session->draft);
    g_object_unref(session->actions);
    G_OBJECT_CLASS(gesso_level_session_parent_class)->finalize(object);
}

static void gesso_level_session_class_init(GessoLevelSessionClass *class)
{
    static const char *const news[GESSO_NEWS_COUNT] = {"level-changed", "geometry-changed", "selection-changed",
                                                       "findings-changed"};
    const GType type = G_TYPE_FROM_CLASS(class);
    const GSignalFlags last = G_SIGNAL_RUN_LAST;
    gesso_geometry_never_wait_on_this_thread();
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (int i = 0; i < GESSO_NEWS_COUNT; i++)
        news_signals[i] = g_signal_new(news[i], type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("playing-changed", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("file-changed", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("entity-added", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("view-saving", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("view-restored", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("place-sought", type, last, 0, g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1,
                 G_TYPE_POINTER);
}

static void clear_part(gpointer part)
{
    g_array_unref(((GessoPartFindings *)part)->findings);
}

static void gesso_level_session_init(GessoLevelSession *session)
{
    session->documents = g_ptr_array_new_with_free_func(g_object_unref);
    session->panels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    session->busy_parts = g_hash_table_new(g_str_hash, g_str_equal);
    session->models = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gesso_asset_unref);
    session->chosen = gesso_ids_new();
    session->parts = g_array_new(FALSE, FALSE, sizeof(GessoPartFindings));
    g_array_set_clear_func(session->parts, clear_part);
}

GessoLevelSession *gesso_level_session_new(const GessoServices *services, GessoPage *page,
                                           GessoPropertyDocument *document, GessoDiagnostics *problems)
{
    GessoLevelDraft *draft = gesso_level_draft_new(document, problems);
    if (!draft)
        return NULL;
    GessoLevelSession *session = g_object_new(GESSO_TYPE_LEVEL_SESSION, NULL);
    session->services = services;
    session->page = page;
    session->actions = g_object_ref(gesso_page_get_actions(page));
    session->draft = draft;
    g_ptr_array_add(session->documents, g_object_ref(document));
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), session, G_CONNECT_SWAPPED);
    gesso_level_session_follow_history(session);
    gesso_level_session_follow_files(session);
    gesso_level_session_queue(session, GESSO_NEWS_LEVEL);
    return session;
}
