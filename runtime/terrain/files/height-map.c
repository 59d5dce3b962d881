#include "runtime/terrain/files/height-map.h"

#include "resources/core/hash.h"
#include "resources/core/paths.h"
#include "resources/core/priority.h"
#include "runtime/terrain/files/pyramid-cache.h"
#include "runtime/terrain/files/pyramid.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* One state of one file. Reliefs of it share this, so that it is converted once. */
typedef struct {
    uint64_t key;
    GessoHeightMap map; /* It owns the path. */
    GessoMapFacts facts;
    int reliefs;                       /* Atomic, and changed under the table's lock. */
    int has_thread, is_finished, rows; /* Atomic. */
    GMutex converting;
    int descriptor; /* Of its pyramid, or -1. It is set before it is finished. */
    char *failure;  /* Atomic, and set once. */
} MapFile;

static GMutex table_lock;
static GHashTable *open_files; /* From a key to a MapFile that has reliefs. */

char *gesso_height_map_format_options(const GessoHeightMap *map)
{
    if (map->raw_width == 0 && map->raw_bits == 0 && !map->is_big_endian)
        return g_strdup("");
    return g_strdup_printf("%d-%d-%s", map->raw_width, map->raw_bits, map->is_big_endian ? "big" : "little");
}

GessoHeightMap gesso_height_map_parse_options(const char *path, const char *options)
{
    g_auto(GStrv) words = g_strsplit(options ? options : "", "-", 3);
    if (g_strv_length(words) < 3)
        return (GessoHeightMap){.path = path};
    return (GessoHeightMap){path, (int)g_ascii_strtoll(words[0], NULL, 10), (int)g_ascii_strtoll(words[1], NULL, 10),
                            g_str_equal(words[2], "big")};
}

static uint64_t make_key(const GessoHeightMap *map, const GStatBuf *status)
{
    g_autofree char *options = gesso_height_map_format_options(map);
    uint64_t key = gesso_hash_text(gesso_hash_text(0, map->path), options);
    key = gesso_hash_number(gesso_hash_number(key, (uint64_t)status->st_size), status->st_ino);
    return gesso_hash_number(gesso_hash_number(key, (uint64_t)status->st_mtim.tv_sec),
                             (uint64_t)status->st_mtim.tv_nsec);
}

/* `key` becomes that of the file as it is after it was read. */
static bool read_file(GessoMapReading *reading, uint64_t *key, GessoDiagnostics *reasons)
{
    GStatBuf status;
    const bool exists = g_stat(reading->map->path, &status) == 0;
    reading->file = exists && S_ISREG(status.st_mode) ? fopen(reading->map->path, "rbe") : NULL;
    if (!reading->file) {
        gesso_diagnostics_error(reasons, (GessoPlace){0}, "cannot be read: %s",
                                exists && !S_ISREG(status.st_mode) ? "it is not a plain file" : g_strerror(errno));
        return false;
    }
    reading->size = (uint64_t)status.st_size;
    const bool good = gesso_map_read_rows(reading, reasons);
    fstat(fileno(reading->file), &status);
    *key = make_key(reading->map, &status);
    fclose(reading->file);
    return good;
}

static void report(const char *path, GessoSeverity severity, const char *reason, GessoDiagnostics *problems)
{
    g_autofree char *name = gesso_path_for_display(path);
    g_autofree char *message = g_strdup_printf("the height map '%s' %s", name, reason);
    gesso_diagnostics_add(problems, &(GessoDiagnostic){severity, {0}, message});
}

typedef struct {
    MapFile *file;
    GessoMapReading reading;
    GessoPyramidWriter *writer;
    int fault; /* The system's error, if the pyramid could not be written. */
} Conversion;

static bool take_row(const GessoMapRow *row, void *data)
{
    Conversion *conversion = data;
    MapFile *file = conversion->file;
    const GessoMapFacts *facts = &conversion->reading.facts;
    if (g_atomic_int_get(&file->reliefs) == 0 || facts->width != file->facts.width ||
        facts->depth != file->facts.depth || facts->is_interlaced != file->facts.is_interlaced)
        return false;
    g_atomic_int_inc(&file->rows);
    conversion->fault = gesso_pyramid_writer_add(conversion->writer, row) ? 0 : errno;
    return conversion->fault == 0;
}

/* Returns why not, or NULL. */
static char *write_pyramid(MapFile *file, uint64_t size, int *descriptor)
{
    *descriptor = gesso_pyramid_cache_begin(size);
    Conversion conversion = {.file = file, .fault = *descriptor < 0 ? errno : 0};
    g_autoptr(GessoPyramidWriter) writer = gesso_pyramid_writer_new(*descriptor, file->facts);
    conversion.writer = writer;
    conversion.reading = (GessoMapReading){.map = &file->map, .take = take_row, .data = &conversion};
    g_autoptr(GessoDiagnostics) reasons = gesso_diagnostics_new();
    uint64_t key = 0;
    const bool is_read = conversion.fault == 0 && read_file(&conversion.reading, &key, reasons);
    if (is_read && !gesso_pyramid_writer_finish(writer))
        conversion.fault = errno;
    if (conversion.fault != 0)
        return g_strdup_printf("cannot be prepared in the cache folder, where it needs %d MiB: %s",
                               (int)(size >> 20) + 1, g_strerror(conversion.fault));
    if (gesso_diagnostics_count(reasons) > 0)
        return g_strdup(gesso_diagnostics_get(reasons, 0)->message);
    return is_read && key == file->key ? NULL : g_strdup("changed while it was read");
}

/* With the lock held. Returns the descriptor of a new pyramid; or -1, and the file has failed. */
static int convert(MapFile *file)
{
    const uint64_t size = gesso_pyramid_measure(file->facts.width, file->facts.depth);
    int descriptor = -1;
    char *failure = write_pyramid(file, size, &descriptor);
    if (!failure) {
        gesso_pyramid_cache_keep(descriptor, file->key, size);
        return descriptor;
    }
    g_atomic_pointer_set(&file->failure, failure);
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

static void finish(MapFile *file)
{
    if (g_atomic_int_get(&file->is_finished))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->converting);
    if (g_atomic_int_get(&file->is_finished))
        return;
    file->descriptor = convert(file);
    g_atomic_int_set(&file->is_finished, true);
}

static void clear_file(gpointer data)
{
    MapFile *file = data;
    if (file->descriptor >= 0)
        close(file->descriptor);
    g_mutex_clear(&file->converting);
    g_free((char *)file->map.path);
    g_free(file->failure);
}

static void unref_file(MapFile *file)
{
    g_atomic_rc_box_release_full(file, clear_file);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapFile, unref_file)

static gpointer finish_apart(gpointer file)
{
    gesso_yield_to_window();
    finish(file);
    unref_file(file);
    return NULL;
}

static bool is_ready(void *data)
{
    MapFile *file = data;
    if (g_atomic_int_get(&file->is_finished))
        return true;
    if (g_atomic_int_compare_and_exchange(&file->has_thread, false, true))
        g_thread_unref(g_thread_new("height map", finish_apart, g_atomic_rc_box_acquire(file)));
    return false;
}

static bool read_page(const MapFile *file, int level, int column, int row, uint16_t *samples)
{
    return gesso_pyramid_read_page(file->descriptor, file->facts.width, file->facts.depth, level, column, row, samples);
}

/* The descriptor keeps its number, as other threads are reading from it. */
static bool mend_page(MapFile *file, int level, int column, int row, uint16_t *samples)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->converting);
    if (read_page(file, level, column, row, samples))
        return true;
    const int fresh = file->failure ? -1 : convert(file);
    if (fresh < 0)
        return false;
    dup3(fresh, file->descriptor, O_CLOEXEC);
    close(fresh);
    if (read_page(file, level, column, row, samples))
        return true;
    g_atomic_pointer_set(&file->failure,
                         g_strdup("cannot be read back from the cache folder, whose disk may be failing"));
    return false;
}

static bool make_page(int level, int column, int row, uint16_t *samples, void *data)
{
    MapFile *file = data;
    finish(file);
    return level < GESSO_TERRAIN_LEVELS &&
           (read_page(file, level, column, row, samples) || mend_page(file, level, column, row, samples));
}

/* A conversion that no relief waits for stops. */
static void drop_relief(gpointer data)
{
    g_autoptr(MapFile) file = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&table_lock);
    if (g_atomic_int_dec_and_test(&file->reliefs))
        g_hash_table_remove(open_files, &file->key);
}

static MapFile *add_relief(uint64_t key, const GessoMapReading *reading)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&table_lock);
    if (!open_files)
        open_files = g_hash_table_new(g_int64_hash, g_int64_equal);
    MapFile *file = g_hash_table_lookup(open_files, &key);
    if (file) {
        g_atomic_int_inc(&file->reliefs);
        return g_atomic_rc_box_acquire(file);
    }
    file = g_atomic_rc_box_new(MapFile);
    *file = (MapFile){.key = key, .map = *reading->map, .facts = reading->facts, .reliefs = 1};
    file->map.path = g_strdup(reading->map->path);
    g_mutex_init(&file->converting);
    file->descriptor = gesso_pyramid_cache_open(key, gesso_pyramid_measure(file->facts.width, file->facts.depth));
    file->is_finished = file->descriptor >= 0;
    g_hash_table_insert(open_files, &file->key, file);
    return file;
}

static void warn_of_doubt(const GessoHeightMap *map, GessoMapDoubt doubt, GessoDiagnostics *problems)
{
    if (doubt == GESSO_MAP_OUT_OF_RANGE)
        report(map->path, GESSO_SEVERITY_WARNING,
               "has floats outside 0 to 1, perhaps metres, where the ground comes out flat; export it normalised",
               problems);
    if (doubt != GESSO_MAP_SWAPPED)
        return;
    g_autofree char *reason = g_strdup_printf("is far smoother in the other byte order; try raw-byte-order=\"%s\"",
                                              map->is_big_endian ? "little" : "big");
    report(map->path, GESSO_SEVERITY_WARNING, reason, problems);
}

GessoRelief *gesso_height_map_open(const GessoHeightMap *map, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) reasons = gesso_diagnostics_new();
    GessoMapReading reading = {.map = map};
    uint64_t key = 0;
    if (!read_file(&reading, &key, reasons)) {
        const char *reason = gesso_diagnostics_count(reasons) > 0 ? gesso_diagnostics_get(reasons, 0)->message : "";
        report(map->path, GESSO_SEVERITY_ERROR, *reason ? reason : "cannot be read", problems);
        return NULL;
    }
    if (reading.facts.bits < 16)
        report(map->path, GESSO_SEVERITY_WARNING,
               "has at most 256 heights, so slopes will show steps; export it with 16 bits and not 8, or smooth it",
               problems);
    warn_of_doubt(map, reading.facts.doubt, problems);
    return gesso_relief_new((GessoReliefSource){key, reading.facts.width, reading.facts.depth, make_page, is_ready,
                                                drop_relief, add_relief(key, &reading)});
}

static MapFile *find_file(const GessoRelief *relief)
{
    const uint64_t key = gesso_relief_get_key(relief);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&table_lock);
    return open_files ? g_hash_table_lookup(open_files, &key) : NULL;
}

bool gesso_height_map_check(const GessoRelief *relief, GessoDiagnostics *problems)
{
    const MapFile *file = find_file(relief);
    if (!file || !g_atomic_pointer_get(&file->failure))
        return true;
    report(file->map.path, GESSO_SEVERITY_ERROR, file->failure, problems);
    return false;
}

bool gesso_height_map_wait(const GessoRelief *relief, GessoDiagnostics *problems)
{
    MapFile *file = find_file(relief);
    if (file)
        finish(file);
    return gesso_height_map_check(relief, problems);
}

float gesso_height_map_get_progress(const GessoRelief *relief)
{
    const MapFile *file = find_file(relief);
    if (!file || g_atomic_int_get(&file->is_finished))
        return 1;
    const float rows = (float)file->facts.depth * (file->facts.is_interlaced ? 1.875F : 1);
    return MIN((float)g_atomic_int_get(&file->rows) / rows, 0.99F);
}
