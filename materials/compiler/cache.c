#include "materials/compiler/cache.h"

#include <glib/gstdio.h>
#include <string.h>

/* The folder has a subfolder for each first digit of a key, each with its share of the limit, so keeping within it
 * never lists more than a few files. */
enum { SHARDS = 16, DIGEST_BYTES = 16 };
#define SUFFIX ".stage"

typedef struct {
    char *key;
    GBytes *value;
} Entry;

struct GessoCache {
    char *folder;
    size_t memory_limit, disk_limit;
    size_t memory;
    GQueue entries;      /* The last used is at the head. */
    GHashTable *links;   /* A key to its link in `entries`. */
    size_t disk[SHARDS]; /* A subfolder's size when last listed, plus what this process has added; 0 before that. */
};

static void free_entry(gpointer data)
{
    Entry *entry = data;
    g_free(entry->key);
    g_bytes_unref(entry->value);
    g_free(entry);
}

GessoCache *gesso_cache_new(const char *folder, size_t memory_limit, size_t disk_limit)
{
    GessoCache *cache = g_new0(GessoCache, 1);
    cache->folder = g_strdup(folder);
    cache->memory_limit = memory_limit;
    cache->disk_limit = disk_limit;
    cache->links = g_hash_table_new(g_str_hash, g_str_equal);
    return cache;
}

void gesso_cache_free(GessoCache *cache)
{
    g_hash_table_unref(cache->links);
    g_queue_clear_full(&cache->entries, free_entry);
    g_free(cache->folder);
    g_free(cache);
}

static void remember(GessoCache *cache, const char *key, GBytes *value)
{
    if (g_hash_table_contains(cache->links, key))
        return;
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){g_strdup(key), g_bytes_ref(value)};
    g_queue_push_head(&cache->entries, entry);
    g_hash_table_insert(cache->links, entry->key, cache->entries.head);
    cache->memory += g_bytes_get_size(value);
    while (cache->memory > cache->memory_limit) {
        Entry *oldest = g_queue_pop_tail(&cache->entries);
        cache->memory -= g_bytes_get_size(oldest->value);
        g_hash_table_remove(cache->links, oldest->key);
        free_entry(oldest);
    }
}

static char *get_path(const GessoCache *cache, const char *key)
{
    return g_strdup_printf("%s/%c/%s" SUFFIX, cache->folder, key[0], key);
}

/* A file begins with this, which tells a damaged one. */
static void make_digest(const char *key, const void *data, size_t size, guint8 digest[DIGEST_BYTES])
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, (const guchar *)key, -1);
    g_checksum_update(checksum, data, (gssize)size);
    gsize length = DIGEST_BYTES;
    g_checksum_get_digest(checksum, digest, &length);
}

static GBytes *load(const GessoCache *cache, const char *key)
{
    g_autofree char *path = get_path(cache, key);
    g_autofree char *data = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &data, &size, NULL) || size < DIGEST_BYTES)
        return NULL;
    guint8 digest[DIGEST_BYTES];
    make_digest(key, data + DIGEST_BYTES, size - DIGEST_BYTES, digest);
    if (memcmp(digest, data, DIGEST_BYTES) != 0)
        return NULL;
    g_utime(path, NULL); /* The oldest files go first. */
    return g_bytes_new(data + DIGEST_BYTES, size - DIGEST_BYTES);
}

typedef struct {
    char *path;
    size_t size;
    gint64 used;
} File;

static int compare_newest_first(gconstpointer first, gconstpointer second)
{
    const File *a = first;
    const File *b = second;
    return (a->used < b->used) - (a->used > b->used);
}

/* Removes the files that were used longest ago until the rest fit in `limit`, and returns their size. */
static size_t trim(const char *folder, size_t limit)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(File));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (strstr(name, SUFFIX) && g_stat(path, &status) == 0) {
            const File file = {g_steal_pointer(&path), (size_t)status.st_size, status.st_mtime};
            g_array_append_val(files, file);
        }
    }
    g_array_sort(files, compare_newest_first);
    size_t kept = 0;
    for (guint i = 0; i < files->len; i++) {
        const File *file = &g_array_index(files, File, i);
        if (kept + file->size <= limit)
            kept += file->size;
        else
            g_remove(file->path);
        g_free(file->path);
    }
    return kept;
}

static void store(GessoCache *cache, const char *key, GBytes *value)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(value, &size);
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_set_size(file, DIGEST_BYTES);
    make_digest(key, data, size, file->data);
    g_byte_array_append(file, data, size);

    g_autofree char *path = get_path(cache, key);
    g_autofree char *folder = g_path_get_dirname(path);
    size_t *used = &cache->disk[g_ascii_xdigit_value(key[0])];
    const size_t limit = cache->disk_limit / SHARDS;
    if (file->len > limit / 4 || g_mkdir_with_parents(folder, 0700) != 0)
        return;
    if (*used == 0 || *used + file->len > limit)
        *used = trim(folder, limit / 4 * 3);
    /* These flags write beside the file and rename, and sync only when replacing a damaged one. */
    if (g_file_set_contents_full(path, (const char *)file->data, file->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, NULL))
        *used += file->len;
}

GBytes *gesso_cache_find(GessoCache *cache, const char *key)
{
    GList *link = g_hash_table_lookup(cache->links, key);
    if (link) {
        g_queue_unlink(&cache->entries, link);
        g_queue_push_head_link(&cache->entries, link);
        return g_bytes_ref(((Entry *)link->data)->value);
    }
    GBytes *value = cache->folder ? load(cache, key) : NULL;
    if (value)
        remember(cache, key, value);
    return value;
}

void gesso_cache_add(GessoCache *cache, const char *key, GBytes *value, bool to_disk)
{
    remember(cache, key, value);
    if (to_disk && cache->folder)
        store(cache, key, value);
}
