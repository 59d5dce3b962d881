#include "runtime/library/depot.h"

#define MOST_RETIRED 256

typedef struct {
    GessoPackEntry entry; /* Its key is the one that it is listed by. */
    GessoPack *pack;
    GBytes *bytes;
    GPtrArray *names; /* Of the assets that have it. With none, it is retired. */
} Item;

struct GessoDepot {
    GRWLock lock;           /* Of the next two. */
    GHashTable *items;      /* By a key with no name. */
    GQueue retired;         /* The oldest first. */
    GMutex complaint_lock;  /* Of the rest. */
    GHashTable *failed;     /* A set of keys. */
    GHashTable *complaints; /* From a key to GessoDiagnostics; NULL for none. */
};

static void free_item(gpointer data)
{
    Item *item = data;
    g_bytes_unref(item->bytes);
    g_ptr_array_unref(item->names);
    g_free(item);
}

static GHashTable *new_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(gesso_entry_key_hash, gesso_entry_key_equal, g_free, free_value);
}

GessoDepot *gesso_depot_new(void)
{
    GessoDepot *depot = g_atomic_rc_box_new0(GessoDepot);
    g_rw_lock_init(&depot->lock);
    g_mutex_init(&depot->complaint_lock);
    depot->items = new_table(free_item);
    depot->failed = new_table(NULL);
    return depot;
}

GessoDepot *gesso_depot_ref(GessoDepot *depot)
{
    return g_atomic_rc_box_acquire(depot);
}

static void clear_depot(gpointer data)
{
    GessoDepot *depot = data;
    g_queue_clear(&depot->retired);
    g_hash_table_unref(depot->items);
    g_hash_table_unref(depot->failed);
    g_clear_pointer(&depot->complaints, g_hash_table_unref);
    g_mutex_clear(&depot->complaint_lock);
    g_rw_lock_clear(&depot->lock);
}

void gesso_depot_unref(GessoDepot *depot)
{
    g_atomic_rc_box_release_full(depot, clear_depot);
}

static Item *find_item(const GessoDepot *depot, const GessoEntryKey *key)
{
    return g_hash_table_lookup(depot->items, &(GessoEntryKey){key->kind, "", key->variant});
}

void gesso_depot_add(GessoDepot *depot, const GessoPackEntry *entry, GessoPack *pack, GBytes *bytes)
{
    G_GNUC_UNUSED g_autoptr(GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new(&depot->lock);
    Item *item = find_item(depot, &entry->key);
    if (!item) {
        GessoEntryKey *key = gesso_entry_key_copy(&(GessoEntryKey){entry->key.kind, "", entry->key.variant});
        item = g_new(Item, 1);
        *item = (Item){.entry.key = *key, .names = g_ptr_array_new_with_free_func(g_free)};
        g_hash_table_insert(depot->items, key, item);
    } else if (item->names->len == 0) {
        g_queue_remove(&depot->retired, item);
    }
    if (!g_ptr_array_find_with_equal_func(item->names, entry->key.name, g_str_equal, NULL))
        g_ptr_array_add(item->names, g_strdup(entry->key.name));
    item->entry = (GessoPackEntry){item->entry.key, entry->size, entry->checksum, entry->start};
    item->pack = pack;
    g_bytes_unref(item->bytes);
    item->bytes = bytes ? g_bytes_ref(bytes) : NULL;
}

void gesso_depot_retire(GessoDepot *depot, const GessoEntryKey *key)
{
    G_GNUC_UNUSED g_autoptr(GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new(&depot->lock);
    Item *item = find_item(depot, key);
    guint index = 0;
    if (!item || !g_ptr_array_find_with_equal_func(item->names, key->name, g_str_equal, &index))
        return;
    g_ptr_array_remove_index_fast(item->names, index);
    if (item->names->len == 0)
        g_queue_push_tail(&depot->retired, item);
    if (depot->retired.length > MOST_RETIRED)
        g_hash_table_remove(depot->items, &((Item *)g_queue_pop_head(&depot->retired))->entry.key);
}

void gesso_depot_forget_pack(GessoDepot *depot, const GessoPack *pack)
{
    G_GNUC_UNUSED g_autoptr(GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new(&depot->lock);
    GHashTableIter each;
    Item *item = NULL;
    for (g_hash_table_iter_init(&each, depot->items); g_hash_table_iter_next(&each, NULL, (gpointer *)&item);) {
        if (item->pack != pack)
            continue;
        g_queue_remove(&depot->retired, item);
        g_hash_table_iter_remove(&each);
    }
}

void gesso_depot_close(GessoDepot *depot)
{
    G_GNUC_UNUSED g_autoptr(GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new(&depot->lock);
    g_queue_clear(&depot->retired);
    g_hash_table_remove_all(depot->items);
}

void gesso_depot_take_complaints(GessoDepot *depot, GessoDepotComplaint hear, void *data)
{
    g_mutex_lock(&depot->complaint_lock);
    g_autoptr(GHashTable) complaints = g_steal_pointer(&depot->complaints);
    g_mutex_unlock(&depot->complaint_lock);
    if (!complaints)
        return;
    GHashTableIter each;
    gpointer key = NULL;
    gpointer found = NULL;
    for (g_hash_table_iter_init(&each, complaints); g_hash_table_iter_next(&each, &key, &found);)
        hear(key, found, data);
}

bool gesso_depot_forgive(GessoDepot *depot)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&depot->complaint_lock);
    const bool has_failed = g_hash_table_size(depot->failed) > 0;
    g_hash_table_remove_all(depot->failed);
    return has_failed;
}

/* Takes `found`. */
static void complain(GessoDepot *depot, const GessoEntryKey *key, GessoDiagnostics *found)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&depot->complaint_lock);
    if (!g_hash_table_add(depot->failed, gesso_entry_key_copy(key))) {
        gesso_diagnostics_free(found);
        return;
    }
    if (!depot->complaints)
        depot->complaints = new_table((GDestroyNotify)gesso_diagnostics_free);
    g_hash_table_insert(depot->complaints, gesso_entry_key_copy(key), found);
}

static GBytes *read_item(GessoDepot *depot, const GessoEntryKey *key, GessoDiagnostics *problems)
{
    G_GNUC_UNUSED g_autoptr(GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new(&depot->lock);
    const Item *item = find_item(depot, key);
    if (!item) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "its %s %s is not in the build",
                                gesso_entry_kind_get_name(key->kind), key->variant);
        return NULL;
    }
    GessoPackEntry entry = item->entry;
    entry.key = *key;
    return item->pack ? gesso_pack_read(item->pack, &entry, problems) : g_bytes_ref(item->bytes);
}

void *gesso_depot_fetch(GessoDepot *depot, const GessoEntryKey *key, GessoDepotDecoder decode, void *data)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autoptr(GBytes) bytes = read_item(depot, key, found);
    void *value = bytes ? decode(bytes, found, data) : NULL;
    if (!value)
        complain(depot, key, g_steal_pointer(&found));
    return value;
}
