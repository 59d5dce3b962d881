#include "resources/pack/index.h"

#include <string.h>
#include <zstd.h>

#define KEPT_PAGES 8

typedef struct {
    const GessoPackPage *page;
    GBytes *bytes;
} KeptPage;

struct GessoPack {
    char *path;
    GessoPackIndex index;
    GHashTable *held; /* From a page to its stored bytes, which are none if they could not be read. May be NULL. */
    GMutex lock;      /* Of the two below. */
    GessoByteSource source;
    KeptPage kept[KEPT_PAGES]; /* Pages that small entries share, the last used first. */
};

GessoPack *gesso_pack_open_source(GessoByteSource source, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoPack) pack = g_new0(GessoPack, 1);
    pack->path = g_strdup(path);
    pack->source = source;
    g_mutex_init(&pack->lock);
    gesso_pack_index_init(&pack->index);
    return gesso_pack_index_read(&pack->index, &source, path, problems) ? g_steal_pointer(&pack) : NULL;
}

void gesso_pack_free(GessoPack *pack)
{
    if (!pack)
        return;
    if (pack->source.close)
        pack->source.close(pack->source.data);
    for (int i = 0; i < KEPT_PAGES; i++)
        g_bytes_unref(pack->kept[i].bytes);
    g_clear_pointer(&pack->held, g_hash_table_unref);
    gesso_pack_index_clear(&pack->index);
    g_mutex_clear(&pack->lock);
    g_free(pack->path);
    g_free(pack);
}

const char *gesso_pack_get_path(const GessoPack *pack)
{
    return pack->path;
}

size_t gesso_pack_count(const GessoPack *pack)
{
    return pack->index.entries->len;
}

size_t gesso_pack_count_pages(const GessoPack *pack)
{
    return pack->index.pages->len;
}

const GessoPackEntry *gesso_pack_get(const GessoPack *pack, size_t index)
{
    return &g_array_index(pack->index.entries, GessoPackEntry, index);
}

const GessoPackPage *gesso_pack_get_page(const GessoPack *pack, size_t index)
{
    return &g_array_index(pack->index.pages, GessoPackPage, index);
}

static int compare_key_to_entry(const void *key, const void *entry)
{
    return gesso_entry_key_compare(key, &((const GessoPackEntry *)entry)->key);
}

const GessoPackEntry *gesso_pack_find(const GessoPack *pack, const GessoEntryKey *key)
{
    const GArray *entries = pack->index.entries;
    return entries->len ? bsearch(key, entries->data, entries->len, sizeof(GessoPackEntry), compare_key_to_entry)
                        : NULL;
}

static int compare_start_to_page(const void *start, const void *element)
{
    const uint64_t at = *(const uint64_t *)start;
    const GessoPackPage *page = element;
    return at < page->start ? -1 : at - page->start >= page->size;
}

/* The part of an entry that lies in one page. */
typedef struct {
    const GessoPackPage *page;
    size_t offset, size;
} Piece;

static Piece find_piece(const GessoPack *pack, const GessoPackEntry *entry, uint64_t done)
{
    const GArray *pages = pack->index.pages;
    const uint64_t start = entry->start + done;
    const GessoPackPage *page = bsearch(&start, pages->data, pages->len, sizeof *page, compare_start_to_page);
    const size_t offset = start - page->start;
    return (Piece){page, offset, MIN(page->size - offset, entry->size - done)};
}

static void report_page(const GessoPack *pack, const GessoPackPage *page, const char *fault, GessoDiagnostics *problems)
{
    gesso_diagnostics_error(problems, GESSO_IN_FILE(pack->path),
                            "this pack is damaged: page %td of %zu %s; copy or build it again",
                            page - gesso_pack_get_page(pack, 0) + 1, gesso_pack_count_pages(pack), fault);
}

/* Empty if it cannot be read. */
static GBytes *fetch_page(GessoPack *pack, const GessoPackPage *page)
{
    GBytes *held = pack->held ? g_hash_table_lookup(pack->held, page) : NULL;
    if (held)
        return g_bytes_ref(held);
    g_autofree void *stored = g_malloc(page->stored_size);
    g_mutex_lock(&pack->lock);
    const bool is_read = pack->source.read(page->offset, stored, page->stored_size, pack->source.data);
    g_mutex_unlock(&pack->lock);
    return is_read ? g_bytes_new_take(g_steal_pointer(&stored), page->stored_size) : g_bytes_new(NULL, 0);
}

GBytes *gesso_pack_read_stored_page(GessoPack *pack, const GessoPackPage *page, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) stored = fetch_page(pack, page);
    const bool is_read = g_bytes_get_size(stored) == page->stored_size;
    if (is_read && gesso_checksum_equal(gesso_checksum_of_bytes(stored), page->checksum))
        return g_steal_pointer(&stored);
    report_page(pack, page, is_read ? "fails its checksum" : "cannot be read", problems);
    return NULL;
}

void gesso_pack_hold_streamed(GessoPack *pack)
{
    pack->held = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < gesso_pack_count(pack); i++) {
        const GessoPackEntry *entry = gesso_pack_get(pack, i);
        for (uint64_t done = 0; gesso_entry_kind_is_streamed(entry->key.kind) && done < entry->size;) {
            const Piece piece = find_piece(pack, entry, done);
            g_hash_table_insert(pack->held, (gpointer)piece.page, fetch_page(pack, piece.page));
            done += piece.size;
        }
    }
}

static bool unpack(GessoPack *pack, const GessoPackPage *page, void *buffer, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) stored = gesso_pack_read_stored_page(pack, page, problems);
    if (!stored)
        return false;
    if (ZSTD_decompress(buffer, page->size, g_bytes_get_data(stored, NULL), page->stored_size) == page->size)
        return true;
    report_page(pack, page, "does not unpack", problems);
    return false;
}

/* Makes it the last used. With NULL for `bytes`, only if it is kept already. */
static GBytes *keep(GessoPack *pack, const GessoPackPage *page, GBytes *bytes)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pack->lock);
    size_t at = 0;
    while (at < KEPT_PAGES - 1 && pack->kept[at].page != page)
        at++;
    if (pack->kept[at].page != page && !bytes)
        return NULL;
    const KeptPage used = {page, g_bytes_ref(bytes ? bytes : pack->kept[at].bytes)};
    g_bytes_unref(pack->kept[at].bytes);
    memmove(pack->kept + 1, pack->kept, at * sizeof used);
    pack->kept[0] = used;
    return g_bytes_ref(used.bytes);
}

static GBytes *read_shared_page(GessoPack *pack, const GessoPackPage *page, GessoDiagnostics *problems)
{
    GBytes *kept = keep(pack, page, NULL);
    if (kept)
        return kept;
    void *buffer = g_malloc(page->size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(buffer, page->size);
    return unpack(pack, page, buffer, problems) ? keep(pack, page, bytes) : NULL;
}

static bool read_piece(GessoPack *pack, Piece piece, uint8_t *buffer, GessoDiagnostics *problems)
{
    if (piece.size == piece.page->size)
        return unpack(pack, piece.page, buffer, problems);
    g_autoptr(GBytes) page = read_shared_page(pack, piece.page, problems);
    if (page)
        memcpy(buffer, (const uint8_t *)g_bytes_get_data(page, NULL) + piece.offset, piece.size);
    return page;
}

GBytes *gesso_pack_read(GessoPack *pack, const GessoPackEntry *entry, GessoDiagnostics *problems)
{
    g_autofree uint8_t *buffer = g_try_malloc(entry->size + 1);
    if (!buffer) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(pack->path), "there is not enough memory for '%s'",
                                entry->key.name);
        return NULL;
    }
    for (uint64_t done = 0; done < entry->size;) {
        const Piece piece = find_piece(pack, entry, done);
        if (!read_piece(pack, piece, buffer + done, problems))
            return NULL;
        done += piece.size;
    }
    if (gesso_checksum_equal(gesso_checksum_of(buffer, entry->size), entry->checksum))
        return g_bytes_new_take(g_steal_pointer(&buffer), entry->size);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(pack->path),
                            "this pack is damaged: '%s' fails its checksum; build it again", entry->key.name);
    return NULL;
}

static int compare_places(gconstpointer first, gconstpointer second)
{
    const GessoPackEntry *a = first;
    const GessoPackEntry *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->size > b->size) - (a->size < b->size);
}

/* In the order of the pages, so that each is unpacked once. */
bool gesso_pack_verify(GessoPack *pack, GessoDiagnostics *problems)
{
    g_autoptr(GArray) entries = g_array_copy(pack->index.entries);
    g_array_sort(entries, compare_places);
    for (guint i = 0; i < entries->len; i++) {
        const GessoPackEntry *entry = &g_array_index(entries, GessoPackEntry, i);
        if (i > 0 && compare_places(entry - 1, entry) == 0 && gesso_checksum_equal(entry[-1].checksum, entry->checksum))
            continue;
        g_autoptr(GBytes) bytes = gesso_pack_read(pack, entry, problems);
        if (!bytes)
            return false;
    }
    return true;
}

uint64_t gesso_pack_measure(const GessoPack *pack, const GessoPackEntry *entry)
{
    uint64_t stored = 0;
    for (uint64_t done = 0; done < entry->size;) {
        const Piece piece = find_piece(pack, entry, done);
        stored += ((uint64_t)piece.page->stored_size * piece.size + piece.page->size - 1) / piece.page->size;
        done += piece.size;
    }
    return stored;
}
