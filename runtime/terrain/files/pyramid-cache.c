#include "runtime/terrain/files/pyramid-cache.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#define SUFFIX ".pages-2"
#define MOST_IN_MEMORY ((uint64_t)4 << 20) /* Bytes: a map of 1025 x 1025. */

typedef struct {
    char *path;
    uint64_t size;
    time_t used;
} Entry;

static char *get_folder(void)
{
    return g_build_filename(g_get_user_cache_dir(), "gesso", "height-maps", NULL);
}

static char *get_path(uint64_t key)
{
    g_autofree char *folder = get_folder();
    return g_strdup_printf("%s/%016" PRIx64 SUFFIX, folder, key);
}

int gesso_pyramid_cache_open(uint64_t key, uint64_t size)
{
    g_autofree char *path = get_path(key);
    GStatBuf status;
    if (g_stat(path, &status) != 0 || (uint64_t)status.st_size != size)
        return -1;
    g_utime(path, NULL);
    return g_open(path, O_RDONLY | O_CLOEXEC, 0);
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    const time_t first = ((const Entry *)a)->used;
    const time_t second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

void gesso_pyramid_cache_trim(uint64_t bytes)
{
    g_autofree char *folder = get_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_stat(path, &status) == 0)
            g_array_append_vals(entries, &(Entry){g_steal_pointer(&path), (uint64_t)status.st_size, status.st_mtime},
                                1);
    }
    g_array_sort(entries, compare_newest_first);
    uint64_t total = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        total += entry->size;
        if (total > bytes)
            g_unlink(entry->path);
        g_free(entry->path);
    }
}

/* Having no name, it cannot be left behind half written. */
static int make_nameless(const char *folder)
{
    int descriptor = g_open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        return descriptor;
    g_autofree char *path = g_build_filename(folder, "gesso-pages-XXXXXX", NULL);
    descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        g_unlink(path);
    return descriptor;
}

int gesso_pyramid_cache_begin(uint64_t size)
{
    if (size <= MOST_IN_MEMORY)
        return memfd_create("height map", MFD_CLOEXEC);
    g_autofree char *folder = get_folder();
    g_mkdir_with_parents(folder, 0700);
    gesso_pyramid_cache_trim(GESSO_PYRAMID_CACHE_BUDGET - size);
    const int descriptor = make_nameless(folder);
    return descriptor >= 0 ? descriptor : make_nameless(g_get_tmp_dir());
}

void gesso_pyramid_cache_keep(int descriptor, uint64_t key, uint64_t size)
{
    if (size <= MOST_IN_MEMORY || fdatasync(descriptor) != 0)
        return;
    g_autofree char *nameless = g_strdup_printf("/proc/self/fd/%d", descriptor);
    g_autofree char *path = get_path(key);
    g_unlink(path);
    if (linkat(AT_FDCWD, nameless, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
        g_debug("a height map's pages are not kept, and will be made again");
}
