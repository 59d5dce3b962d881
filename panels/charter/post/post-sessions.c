#include "panels/charter/post/post-sessions.h"

#include "runtime/render/post/stack.h"

#define PART "post sessions"

typedef struct {
    GessoPostSessions *owner;
    GessoNodeId id;
    GessoSession *session;
    char *text, *file; /* Of the look that the session was given. */
    bool is_tried;
    double trial;  /* From 0 to 1: how far it had come */
    gint64 ticked; /* at this time. */
} Post;

struct _GessoPostSessions {
    GObject parent;
    GessoLevelSession *level_session; /* It owns this. */
    GHashTable *by_id;                /* Of Post. */
    bool is_updating;
};

G_DEFINE_FINAL_TYPE(GessoPostSessions, gesso_post_sessions, G_TYPE_OBJECT)

static guint changed_signal;

static void free_post(gpointer data)
{
    Post *post = data;
    g_signal_handlers_disconnect_by_data(post->session, post->owner);
    gesso_session_set_holder_finder(post->session, NULL, NULL);
    g_object_unref(post->session);
    g_free(post->text);
    g_free(post->file);
    g_free(post);
}

static void on_session_changed(GessoPostSessions *posts)
{
    if (!posts->is_updating)
        g_signal_emit(posts, changed_signal, 0);
}

static const GessoNode *find_holder(gpointer data)
{
    const Post *post = data;
    return gesso_level_draft_find_node(gesso_level_session_get_draft(post->owner->level_session), post->id);
}

static Post *add_post(GessoPostSessions *posts, GessoNodeId id)
{
    Post *post = g_new0(Post, 1);
    post->owner = posts;
    post->id = id;
    post->session = gesso_session_new(gesso_level_session_get_services(posts->level_session));
    gesso_session_set_vertex_format(post->session, GESSO_POST_FORMAT);
    gesso_session_set_holder_finder(post->session, find_holder, post);
    gesso_effect_build_set_wanted(gesso_session_get_build(post->session), true);
    g_signal_connect_swapped(post->session, "changed", G_CALLBACK(on_session_changed), posts);
    g_hash_table_insert(posts->by_id, post->id.text, post);
    return post;
}

/* The values of one in a prefab are not this level's to edit, and their paths start from the prefab's file. */
static GessoPropertyDocument *ref_document(GessoPostSessions *posts, const GessoEntity *entity)
{
    if (!*entity->scope.text)
        return g_object_ref(GESSO_PROPERTY_DOCUMENT(gesso_level_session_get_document(posts->level_session)));
    return gesso_property_document_new_untitled(gesso_post_get_look(entity)->file, gesso_level_get_stock_schemas(),
                                                gesso_node_new("level"));
}

GessoSession *gesso_post_sessions_find(GessoPostSessions *posts, const GessoEntity *entity)
{
    const GessoPostLook *look = gesso_post_get_look(entity);
    if (!look->wearer)
        return NULL;
    Post *post = g_hash_table_lookup(posts->by_id, entity->id.text);
    if (post && g_str_equal(post->text, look->text) && g_str_equal(post->file, look->file))
        return post->session;
    post = post ? post : add_post(posts, entity->id);
    g_free(post->text);
    g_free(post->file);
    post->text = g_strdup(look->text);
    post->file = g_strdup(look->file);
    g_autoptr(GessoPropertyDocument) document = ref_document(posts, entity);
    posts->is_updating = true;
    gesso_session_set_wearer(post->session, document, look->wearer);
    posts->is_updating = false;
    return post->session;
}

GessoMaterial *gesso_post_sessions_find_material(GessoPostSessions *posts, const GessoEntity *post)
{
    GessoSession *session = gesso_post_sessions_find(posts, post);
    return session && !gesso_session_is_broken(session) ? gesso_session_get_drawable(session) : NULL;
}

static GessoLevel *get_level(GessoPostSessions *posts)
{
    return gesso_level_session_get_level(posts->level_session);
}

static gboolean is_gone(gpointer id, gpointer post, gpointer level)
{
    const GessoEntity *entity = gesso_level_find(level, ((Post *)post)->id);
    return !entity || entity->kind != GESSO_ENTITY_POST || !gesso_post_get_look(entity)->wearer;
}

static void on_level_changed(GessoPostSessions *posts)
{
    g_hash_table_foreach_remove(posts->by_id, is_gone, get_level(posts));
}

static gboolean is_busy(gpointer id, gpointer post, gpointer unused)
{
    return gesso_session_is_busy(((Post *)post)->session);
}

bool gesso_post_sessions_are_busy(GessoPostSessions *posts)
{
    return g_hash_table_find(posts->by_id, is_busy, NULL) != NULL;
}

/* That a file is missing is among the level's own findings. */
void gesso_post_sessions_add_findings(GessoPostSessions *posts, GessoFindings *findings)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(get_level(posts));
    const GessoEntity *const *entities = gesso_level_list(level, GESSO_ENTITY_POST);
    for (int i = 0; i < GESSO_MOST_POST_EFFECTS && entities[i]; i++) {
        GessoSession *session = gesso_post_sessions_find(posts, entities[i]);
        if (session && gesso_diagnostics_count(gesso_session_get_problems(session)) > 0 &&
            gesso_file_exists(NULL, gesso_entity_get_text(entities[i], "effect")))
            gesso_findings_adopt(findings, entities[i], gesso_session_get_problems(session));
    }
}

/* ---- Trials */

void gesso_post_sessions_set_tried(GessoPostSessions *posts, GessoNodeId id, bool is_tried)
{
    const GessoEntity *entity = gesso_level_find(get_level(posts), id);
    const bool has_effect = entity && entity->kind == GESSO_ENTITY_POST && gesso_post_sessions_find(posts, entity);
    Post *post = has_effect ? g_hash_table_lookup(posts->by_id, id.text) : NULL;
    if (!post || post->is_tried == is_tried)
        return;
    post->is_tried = is_tried;
    post->ticked = g_get_monotonic_time();
    g_signal_emit(posts, changed_signal, 0);
}

bool gesso_post_sessions_is_tried(GessoPostSessions *posts, GessoNodeId id)
{
    const Post *post = g_hash_table_lookup(posts->by_id, id.text);
    return post && post->is_tried;
}

static void tick(Post *post, const GessoEntity *entity)
{
    const gint64 now = g_get_monotonic_time();
    const double whole = gesso_entity_get_number(entity, post->is_tried ? "fade-in" : "fade-out");
    const double stride = whole > 0 ? (double)(now - post->ticked) / G_TIME_SPAN_SECOND / whole : 1;
    post->trial = post->is_tried ? MIN(post->trial + stride, 1) : MAX(post->trial - stride, 0);
    post->ticked = now;
}

GArray *gesso_post_sessions_list_trials(GessoPostSessions *posts, bool *are_fading)
{
    GArray *fades = g_array_new(FALSE, FALSE, sizeof(GessoFade));
    *are_fading = false;
    for (const GessoEntity *const *entity = gesso_level_list(get_level(posts), GESSO_ENTITY_POST); *entity; entity++) {
        Post *post = g_hash_table_lookup(posts->by_id, (*entity)->id.text);
        if (!post || !gesso_post_is_waiting(*entity))
            continue;
        tick(post, *entity);
        *are_fading |= post->trial != post->is_tried;
        if (post->trial > 0)
            g_array_append_vals(fades, &(GessoFade){post->id, (float)post->trial, true}, 1);
    }
    return fades;
}

static void finalize(GObject *object)
{
    g_hash_table_unref(GESSO_POST_SESSIONS(object)->by_id);
    G_OBJECT_CLASS(gesso_post_sessions_parent_class)->finalize(object);
}

static void gesso_post_sessions_class_init(GessoPostSessionsClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_POST_SESSIONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_post_sessions_init(GessoPostSessions *posts)
{
    posts->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_post);
}

GessoPostSessions *gesso_post_sessions_of(GessoLevelSession *session)
{
    GessoPostSessions *posts = g_object_get_data(G_OBJECT(session), PART);
    if (posts)
        return posts;
    posts = g_object_new(GESSO_TYPE_POST_SESSIONS, NULL);
    posts->level_session = session;
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), posts, G_CONNECT_SWAPPED);
    g_object_set_data_full(G_OBJECT(session), PART, posts, g_object_unref);
    return posts;
}
