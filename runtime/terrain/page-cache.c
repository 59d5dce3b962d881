#include "runtime/terrain/page-cache.h"

typedef struct {
    uint64_t key;
    GBytes *page;
    size_t cost;
    GList link;
} Entry;

enum { ENTRY_COST = 160 }; /* What keeping a page takes, beside the page. */

static GMutex lock;
static GHashTable *entries;
static GQueue by_age; /* The oldest first. */
static size_t used;
static size_t budget = GESSO_PAGE_CACHE_BUDGET;

static Entry *find_entry(uint64_t key)
{
    return entries ? g_hash_table_lookup(entries, &key) : NULL;
}

static void shrink_to(size_t bytes)
{
    while (used > bytes) {
        Entry *oldest = g_queue_pop_head_link(&by_age)->data;
        g_hash_table_remove(entries, &oldest->key);
        used -= oldest->cost;
        g_bytes_unref(oldest->page);
        g_free(oldest);
    }
}

GBytes *gesso_page_cache_find(uint64_t key)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Entry *entry = find_entry(key);
    if (!entry)
        return NULL;
    g_queue_unlink(&by_age, &entry->link);
    g_queue_push_tail_link(&by_age, &entry->link);
    return g_bytes_ref(entry->page);
}

void gesso_page_cache_add(uint64_t key, GBytes *page, size_t cost)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (find_entry(key))
        return;
    if (!entries)
        entries = g_hash_table_new(g_int64_hash, g_int64_equal);
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){key, g_bytes_ref(page), cost + ENTRY_COST, {.data = entry}};
    g_hash_table_insert(entries, &entry->key, entry);
    g_queue_push_tail_link(&by_age, &entry->link);
    used += entry->cost;
    shrink_to(budget);
}

void gesso_page_cache_set_budget(size_t bytes)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    budget = bytes;
    shrink_to(budget);
}

size_t gesso_page_cache_get_budget(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return budget;
}

size_t gesso_page_cache_measure(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return used;
}

void gesso_page_cache_empty(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    shrink_to(0);
}
