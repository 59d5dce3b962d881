/* A document's tree is sent once, and then its edits. From then until it closes, the builder's text of it, which is
 * always older, is passed over. Nothing is queued for a game that falls behind: it gets the difference when it is back.
 */
#include "runtime/link/editing/feeder.h"

#include "resources/core/paths.h"
#include "resources/core/serial.h"
#include "resources/documents/folder-watch.h"
#include "resources/worker/live-build.h"
#include "runtime/link/editing/awaited.h"
#include "runtime/link/editing/ownership.h"
#include "runtime/link/editing/tree-diff.h"
#include "runtime/link/tree-wire.h"
#include "runtime/project/index.h"

enum {
    MOST_AHEAD = 32,        /* Commits that the game has not applied. */
    MOST_UNSENT = 64 << 20, /* Bytes, past which the builder is not asked for more. */
    DRAG_QUIET_MS = 150,    /* An edit of a tree seldom needs the builder, which would slow the drag. */
    MOST_FOLDERS_BY_LONE_FILE = 64,
    TIMED_COMMITS = 2 * MOST_AHEAD,
    ENTRY_HEAD_ROOM = 4 * GESSO_LONGEST_ENTRY_NAME,
};

typedef struct {
    uint64_t serial;
    char path[];
} Parcel;

struct GessoFeeder {
    GessoFeederOptions options;
    char *project, *root;
    GessoFeederStatus status;
    gint64 times[TIMED_COMMITS]; /* When each of the last was sent, by its serial. */
    GQueue parcels;              /* The assets that have been sent, and are yet to be applied. */
    GHashTable *held;            /* From the key of each entry that the game has to its GessoChecksum. */
    GHashTable *trees;           /* From a document's path to the tree that the game has of it. */
    GHashTable *edited;          /* The paths of the documents that may differ from that. */
    GHashTable *names;           /* Of all the assets that the game has, or had. */
    GessoAwaited *awaited;
    uint64_t snapshot;   /* The serial of the commit that ended it. */
    bool is_renaming;    /* Nothing is committed until a build has brought the files under their new names, */
    bool builds_renamed; /* which the one that runs does. */
    guint edit_source;
    GessoFolderWatch *watch;
    GessoWorker *builder;
    GCancellable *building; /* NULL unless it is. */
    guint build_source;
    bool needs_build, must_list;
};

static void tell(const GessoFeeder *feeder)
{
    feeder->options.changed(feeder->options.data);
}

static bool is_far_ahead(const GessoFeeder *feeder)
{
    return feeder->status.sent - feeder->status.applied >= MOST_AHEAD;
}

static void commit(GessoFeeder *feeder)
{
    if (feeder->is_renaming)
        return;
    GByteArray *out = gesso_link_begin(GESSO_LINK_COMMIT);
    gesso_write_u64(out, ++feeder->status.sent);
    gesso_connection_send(feeder->options.connection, gesso_link_end(out));
    feeder->times[feeder->status.sent % TIMED_COMMITS] = g_get_monotonic_time();
}

/* `message` is taken, and is about the asset at `path`. */
static void send_parcel(GessoFeeder *feeder, const char *path, GBytes *message)
{
    const size_t size = strlen(path) + 1;
    Parcel *parcel = g_malloc(sizeof *parcel + size);
    parcel->serial = feeder->status.sent + 1;
    memcpy(parcel->path, path, size);
    g_queue_push_tail(&feeder->parcels, parcel);
    gesso_connection_send(feeder->options.connection, message);
}

static void note_held(GessoFeeder *feeder, const GessoEntryKey *key, GessoChecksum checksum)
{
    g_hash_table_insert(feeder->held, gesso_entry_key_copy(key), g_memdup2(&checksum, sizeof checksum));
    if (!g_hash_table_contains(feeder->names, key->name))
        g_hash_table_add(feeder->names, g_strdup(key->name));
}

static void queue_build(GessoFeeder *feeder, guint delay);

/* ---- Documents */

static GessoPropertyDocument *find_document(const GessoFeeder *feeder, const char *path)
{
    GessoDocument *document = gesso_store_find(feeder->options.store, path);
    return GESSO_IS_PROPERTY_DOCUMENT(document) ? GESSO_PROPERTY_DOCUMENT(document) : NULL;
}

/* An effect counts as held: until a variant of it comes, the game goes on with the material that it has. */
static bool is_held(const GessoFeeder *feeder, const char *file)
{
    g_autofree char *name = gesso_asset_name_of(file, feeder->root);
    for (GessoEntryKind kind = 0; name && kind < GESSO_ENTRY_KIND_COUNT; kind++)
        if (g_hash_table_contains(feeder->held, &(GessoEntryKey){kind, name, ""}))
            return true;
    return !name || gesso_path_has_suffix(name, ".fx");
}

/* Whether a terrain in that part of the document names a tile that is on its way. */
static bool awaits_tiles(const GessoFeeder *feeder, const GessoNode *node, const char *path, const char *name)
{
    bool must_wait = false;
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        const char *content = gesso_node_is(child, "tile") ? gesso_node_get(child, "content") : NULL;
        if (content && gesso_node_is(node, "terrain")) {
            const bool has_it = g_hash_table_contains(feeder->held, &(GessoEntryKey){GESSO_ENTRY_TILE, name, content});
            must_wait |= gesso_awaited_ask(feeder->awaited, path, content, has_it);
        }
        must_wait |= awaits_tiles(feeder, child, path, name);
    }
    return must_wait;
}

/* NULL while it names a file that is on its way. Only project.xml bears on which attributes are paths; an overlay of
 * all would write every edited document out. */
static GessoNode *copy_as_built(const GessoFeeder *feeder, GessoPropertyDocument *document, const char *path)
{
    g_autoptr(GessoOverlay) overlay = gesso_overlay_new();
    g_autofree char *settings_path = g_build_filename(feeder->root, "project.xml", NULL);
    GessoDocument *settings = gesso_store_find(feeder->options.store, settings_path);
    g_autofree char *text = settings ? gesso_document_to_text(settings) : NULL;
    if (text)
        gesso_overlay_set(overlay, settings_path, text);
    g_autoptr(GessoNode) root = gesso_node_copy(gesso_property_document_get_root(document));
    g_autoptr(GPtrArray) files = gesso_tree_resolve_paths(overlay, root, path);
    g_autofree char *name = gesso_asset_name_of(path, feeder->root);
    bool must_wait = awaits_tiles(feeder, root, path, name);
    for (guint i = 0; i < files->len; i++)
        must_wait |= gesso_awaited_ask(feeder->awaited, path, files->pdata[i], is_held(feeder, files->pdata[i]));
    return must_wait ? NULL : g_steal_pointer(&root);
}

/* What the game has no text of is the builder's to bring, if a game needs it at all. */
static bool send_document(GessoFeeder *feeder, const char *path)
{
    GessoPropertyDocument *document = find_document(feeder, path);
    g_autofree char *name = gesso_asset_name_of(path, feeder->root);
    const GessoEntryKey key = {GESSO_ENTRY_TEXT, name, ""};
    if (!document || !name || !g_hash_table_contains(feeder->held, &key))
        return false;
    const GessoNode *old = g_hash_table_lookup(feeder->trees, path);
    GessoNode *new = copy_as_built(feeder, document, path);
    if (!new) {
        queue_build(feeder, 0);
        return false;
    }
    const bool is_whole = !old || !gesso_node_is(old, new->type);
    GByteArray *out = gesso_link_begin(is_whole ? GESSO_LINK_TREE : GESSO_LINK_EDITS);
    gesso_write_string(out, name);
    if (is_whole)
        gesso_link_write_node(out, new);
    const bool differs = is_whole || gesso_link_write_edits(out, old, new) > 0;
    g_autoptr(GBytes) message = gesso_link_end(out);
    if (differs)
        send_parcel(feeder, path, g_steal_pointer(&message));
    g_hash_table_insert(feeder->trees, g_strdup(path), new);
    note_held(feeder, &key, (GessoChecksum){0});
    return differs;
}

/* A switch that is clicked does not wait as a drag does. */
static bool may_need_variant(const GessoFeeder *feeder, const char *path)
{
    GessoPropertyDocument *document = find_document(feeder, path);
    return document && !gesso_document_is_in_transaction(GESSO_DOCUMENT(document)) &&
           !gesso_node_is(gesso_property_document_get_root(document), "level");
}

/* One that has closed may be opened again before the builder takes it back, and then differs from the game's tree. */
static gboolean is_dealt_with(gpointer path, gpointer unused, gpointer data)
{
    const GessoFeeder *feeder = data;
    return find_document(feeder, path) || !g_hash_table_contains(feeder->trees, path);
}

/* Returns whether it sent any. */
static bool send_edits(GessoFeeder *feeder)
{
    bool any = false;
    g_autoptr(GList) paths = g_hash_table_get_keys(feeder->edited);
    for (const GList *path = paths; path; path = path->next) {
        any |= send_document(feeder, path->data);
        if (may_need_variant(feeder, path->data))
            queue_build(feeder, 0);
    }
    g_hash_table_foreach_remove(feeder->edited, is_dealt_with, feeder);
    return any;
}

static gboolean on_edits_due(gpointer data)
{
    GessoFeeder *feeder = data;
    feeder->edit_source = 0;
    if (is_far_ahead(feeder))
        return G_SOURCE_REMOVE;
    if (send_edits(feeder))
        commit(feeder);
    tell(feeder);
    return G_SOURCE_REMOVE;
}

/* After all the edits of one event, and before the window draws. */
static void queue_edits(GessoFeeder *feeder)
{
    if (!feeder->edit_source && g_hash_table_size(feeder->edited) > 0)
        feeder->edit_source = g_idle_add_full(G_PRIORITY_HIGH, on_edits_due, feeder, NULL);
}

/* ---- The builder */

static bool send_change(GessoFeeder *feeder, const GessoLiveChange *change)
{
    g_autofree char *path = gesso_asset_path_of(change->key.name, feeder->root);
    if (!path || (change->key.kind == GESSO_ENTRY_TEXT && g_hash_table_contains(feeder->trees, path)))
        return false;
    if (change->size > GESSO_LARGEST_LINK_MESSAGE - ENTRY_HEAD_ROOM) {
        gesso_diagnostics_error(feeder->status.problems, GESSO_IN_FILE(path),
                                "built, this is over the live link's limit of 1 GiB; build and start the game again");
        return false;
    }
    if (change->data)
        note_held(feeder, &change->key, change->checksum);
    else
        g_hash_table_remove(feeder->held, &change->key);
    if (!change->data && feeder->options.has_other_packs && !feeder->status.has_caught_up)
        return false;
    GByteArray *out = gesso_link_begin(change->data ? GESSO_LINK_ENTRY : GESSO_LINK_REMOVAL);
    gesso_entry_key_write(&change->key, out);
    if (change->data)
        gesso_write_block(out, change->data, change->size);
    send_parcel(feeder, path, gesso_link_end(out));
    return true;
}

/* A build has been sent to its end. Returns whether there is more to commit for that. */
static bool conclude_build(GessoFeeder *feeder)
{
    gesso_awaited_end_build(feeder->awaited, feeder->edited);
    bool any = send_edits(feeder);
    if (feeder->is_renaming && feeder->builds_renamed) {
        feeder->is_renaming = false;
        any = true;
    }
    if (feeder->status.has_caught_up)
        return any;
    gesso_connection_send(feeder->options.connection, gesso_link_end(gesso_link_begin(GESSO_LINK_CAUGHT_UP)));
    feeder->status.has_caught_up = true;
    feeder->snapshot = feeder->status.sent + 1;
    return true;
}

static void on_built(GObject *worker, GAsyncResult *result, gpointer data)
{
    GessoReader in;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!gesso_worker_call_finish(result, &in, problems))
        return;
    GessoFeeder *feeder = data;
    g_clear_object(&feeder->building);
    gesso_diagnostics_free(feeder->status.problems);
    feeder->status.problems = g_steal_pointer(&problems);
    feeder->status.build = gesso_next_serial();
    g_auto(GessoLiveReply) reply = gesso_live_reply_read(&in);
    bool any = false;
    for (guint i = 0; i < reply.changes->len; i++)
        any |= send_change(feeder, &g_array_index(reply.changes, GessoLiveChange, i));
    if (!reply.wants_held && !reply.has_more)
        any |= conclude_build(feeder);
    if (any)
        commit(feeder);
    feeder->must_list |= reply.wants_held;
    if (reply.wants_held || reply.has_more || (feeder->needs_build && !feeder->build_source))
        queue_build(feeder, 0);
    tell(feeder);
}

static gboolean is_closed(gpointer path, gpointer tree, gpointer feeder)
{
    return !find_document(feeder, path);
}

static GPtrArray *list_held(const GessoFeeder *feeder)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter walk;
    gpointer key = NULL;
    gpointer checksum = NULL;
    g_hash_table_iter_init(&walk, feeder->held);
    while (g_hash_table_iter_next(&walk, &key, &checksum)) {
        const GessoPackEntry entry = {.key = *(GessoEntryKey *)key, .checksum = *(GessoChecksum *)checksum};
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    return entries;
}

/* A closed document goes back to the builder only here, so that no build from before its last edit can answer. */
static gboolean on_build_due(gpointer data)
{
    GessoFeeder *feeder = data;
    feeder->build_source = 0;
    if (feeder->building || is_far_ahead(feeder) ||
        gesso_connection_count_unsent(feeder->options.connection) > MOST_UNSENT)
        return G_SOURCE_REMOVE;
    feeder->must_list |= g_hash_table_foreach_remove(feeder->trees, is_closed, feeder) > 0;
    queue_edits(feeder);
    g_autoptr(GPtrArray) held = feeder->must_list ? list_held(feeder) : NULL;
    g_autoptr(GessoOverlay) unsaved = gesso_store_new_overlay(feeder->options.store);
    feeder->needs_build = false;
    feeder->must_list = false;
    feeder->builds_renamed = true;
    gesso_awaited_begin_build(feeder->awaited);
    feeder->building = g_cancellable_new();
    gesso_worker_call_async(feeder->builder, gesso_live_build_request_new(feeder->project, unsaved, held),
                            &gesso_activity_live_build, feeder->project, feeder->building, on_built, feeder);
    tell(feeder);
    return G_SOURCE_REMOVE;
}

static void queue_build(GessoFeeder *feeder, guint delay)
{
    feeder->needs_build = true;
    g_clear_handle_id(&feeder->build_source, g_source_remove);
    feeder->build_source = g_timeout_add_full(G_PRIORITY_HIGH, delay, on_build_due, feeder, NULL);
}

/* ---- What sets them off */

static void on_file_changed(GessoFeeder *feeder, const char *path, gboolean is_edited)
{
    const bool is_tree = find_document(feeder, path);
    if (is_tree || g_hash_table_contains(feeder->trees, path))
        g_hash_table_add(feeder->edited, g_strdup(path));
    queue_edits(feeder);
    queue_build(feeder, is_tree && is_edited ? DRAG_QUIET_MS : 0);
}

/* A stored path may now lead to another file. */
static void on_folder_changed(const char *const *paths, gpointer data)
{
    GessoFeeder *feeder = data;
    g_autoptr(GList) sent = g_hash_table_get_keys(feeder->trees);
    for (const GList *path = sent; path; path = path->next)
        g_hash_table_add(feeder->edited, g_strdup(path->data));
    queue_edits(feeder);
    queue_build(feeder, 0);
}

/* A lone file is built by its name, so a game of it cannot follow. */
static void send_renaming(GessoFeeder *feeder, const char *from, const char *to)
{
    g_autofree char *old_name = gesso_asset_name_of(from, feeder->root);
    g_autofree char *new_name = gesso_asset_name_of(to, feeder->root);
    if (!old_name || !new_name || g_str_equal(from, to) || !g_str_equal(feeder->root, feeder->project))
        return;
    GByteArray *out = gesso_link_begin(GESSO_LINK_RENAMING);
    gesso_write_string(out, old_name);
    gesso_write_string(out, new_name);
    send_parcel(feeder, from, gesso_link_end(out));
    feeder->is_renaming = true;
    feeder->builds_renamed = false;
    queue_build(feeder, 0);
}

static void on_document_moved(GessoFeeder *feeder, GessoDocument *document, const char *old_path)
{
    send_renaming(feeder, old_path, gesso_document_get_path(document));
}

/* The builder may have seen them go already. */
static void on_relocated(GessoFeeder *feeder, const GessoRelocation *relocation)
{
    g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(feeder->names, NULL);
    g_auto(GStrv) names = g_strdupv(keys);
    for (char **name = names; *name; name++) {
        g_autofree char *from = gesso_asset_path_of(*name, feeder->root);
        g_autofree char *to = from ? gesso_relocation_locate(relocation, from) : NULL;
        char *new_name = to && !g_str_equal(from, to) ? gesso_asset_name_of(to, feeder->root) : NULL;
        if (!new_name)
            continue;
        send_renaming(feeder, from, to);
        g_hash_table_remove(feeder->names, *name);
        g_hash_table_add(feeder->names, new_name);
    }
}

void gesso_feeder_take_census(GessoFeeder *feeder, GessoReader *in)
{
    g_clear_pointer(&feeder->status.in_use, g_hash_table_unref);
    feeder->status.in_use = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t left = gesso_read_count(in); left > 0 && !in->failed; left--) {
        const char *name = gesso_read_string(in);
        if (name)
            g_hash_table_add(feeder->status.in_use, g_strdup(name));
    }
    tell(feeder);
}

bool gesso_feeder_acknowledge(GessoFeeder *feeder, GessoLinkType type, uint64_t serial)
{
    GessoFeederStatus *status = &feeder->status;
    if (serial > status->sent)
        return false;
    if (type == GESSO_LINK_SHOWN) {
        status->shown = serial;
        if (status->has_caught_up && serial > feeder->snapshot)
            status->delay = (double)(g_get_monotonic_time() - feeder->times[serial % TIMED_COMMITS]) / G_USEC_PER_SEC;
        return true;
    }
    status->applied = serial;
    while (feeder->parcels.head && ((const Parcel *)feeder->parcels.head->data)->serial <= serial) {
        g_autofree Parcel *parcel = g_queue_pop_head(&feeder->parcels);
        feeder->options.renewed(parcel->path, feeder->options.data);
    }
    queue_edits(feeder);
    if (feeder->needs_build && !feeder->build_source)
        queue_build(feeder, 0);
    return true;
}

GessoFeederStatus gesso_feeder_get_status(const GessoFeeder *feeder)
{
    GessoFeederStatus status = feeder->status;
    status.is_busy = feeder->building || feeder->needs_build || g_hash_table_size(feeder->edited) > 0 ||
                     status.applied < status.sent;
    status.is_behind = is_far_ahead(feeder);
    return status;
}

static bool read_inventory(GessoFeeder *feeder, GBytes *inventory)
{
    GessoReader in = gesso_reader_of(inventory);
    for (uint32_t left = gesso_read_count(&in); left > 0 && !in.failed; left--) {
        const GessoEntryKey key = gesso_entry_key_read(&in);
        const GessoChecksum checksum = gesso_checksum_read(&in);
        if (key.kind < GESSO_ENTRY_KIND_COUNT && gesso_asset_name_is_safe(key.name))
            note_held(feeder, &key, checksum);
    }
    return !in.failed;
}

static void send_snapshot(GessoFeeder *feeder)
{
    g_autoptr(GPtrArray) documents = gesso_store_list(feeder->options.store);
    for (guint i = 0; i < documents->len; i++)
        if (gesso_document_is_modified(documents->pdata[i]))
            g_hash_table_add(feeder->edited, g_strdup(gesso_document_get_path(documents->pdata[i])));
    queue_edits(feeder);
    feeder->must_list = true;
    queue_build(feeder, 0);
}

GessoFeeder *gesso_feeder_new(const GessoFeederOptions *options, GBytes *inventory)
{
    GessoFeeder *feeder = g_new(GessoFeeder, 1);
    *feeder = (GessoFeeder){
        .options = *options,
        .project = g_strdup(options->project),
        .root = gesso_link_get_root(options->project),
        .status.problems = gesso_diagnostics_new(),
        .held = g_hash_table_new_full(gesso_entry_key_hash, gesso_entry_key_equal, g_free, g_free),
        .trees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gesso_node_free),
        .edited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .awaited = gesso_awaited_new(),
        .builder = gesso_worker_new(false),
    };
    if (!read_inventory(feeder, inventory)) {
        gesso_feeder_free(feeder);
        return NULL;
    }
    g_signal_connect_swapped(options->store, "file-changed", G_CALLBACK(on_file_changed), feeder);
    g_signal_connect_swapped(options->store, "document-moved", G_CALLBACK(on_document_moved), feeder);
    g_signal_connect_swapped(options->store, "relocated", G_CALLBACK(on_relocated), feeder);
    const guint most_folders = g_str_equal(feeder->root, feeder->project) ? G_MAXUINT : MOST_FOLDERS_BY_LONE_FILE;
    feeder->watch = gesso_folder_watch_new(feeder->root, most_folders, on_folder_changed, feeder);
    send_snapshot(feeder);
    return feeder;
}

void gesso_feeder_free(GessoFeeder *feeder)
{
    g_signal_handlers_disconnect_by_data(feeder->options.store, feeder);
    g_clear_handle_id(&feeder->edit_source, g_source_remove);
    g_clear_handle_id(&feeder->build_source, g_source_remove);
    g_clear_pointer(&feeder->watch, gesso_folder_watch_free);
    g_cancellable_cancel(feeder->building);
    g_clear_object(&feeder->building);
    g_object_unref(feeder->builder);
    g_queue_clear_full(&feeder->parcels, g_free);
    g_hash_table_unref(feeder->held);
    g_hash_table_unref(feeder->trees);
    g_hash_table_unref(feeder->edited);
    g_hash_table_unref(feeder->names);
    gesso_awaited_free(feeder->awaited);
    g_clear_pointer(&feeder->status.in_use, g_hash_table_unref);
    gesso_diagnostics_free(feeder->status.problems);
    g_free(feeder->project);
    g_free(feeder->root);
    g_free(feeder);
}
