#include "runtime/project/ledger.h"

#include "resources/import/settings.h"
#include "runtime/project/index-private.h"

#include <glib/gstdio.h>

typedef struct {
    char *stamp;
    GessoCosts costs;
} Entry;

struct GessoLedger {
    GHashTable *entries; /* By path. */
};

static void free_entry(gpointer data)
{
    Entry *entry = data;
    g_free(entry->stamp);
    g_free(entry);
}

GessoLedger *gesso_ledger_new(void)
{
    GessoLedger *ledger = g_new(GessoLedger, 1);
    ledger->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    return ledger;
}

void gesso_ledger_free(GessoLedger *ledger)
{
    g_hash_table_unref(ledger->entries);
    g_free(ledger);
}

/* The same for as long as the file and its import settings are. */
static char *make_stamp(const char *path)
{
    g_autofree char *settings = gesso_import_path_of(path);
    const char *const paths[] = {path, settings};
    GString *stamp = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        GStatBuf status;
        if (g_stat(paths[i], &status) == 0)
            g_string_append_printf(stamp, "%jd %jd.%ld;", (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                                   status.st_ctim.tv_nsec);
    }
    return g_string_free(stamp, FALSE);
}

static bool is_only_height_map(const GessoIndex *index, const char *path)
{
    g_autoptr(GPtrArray) users = gesso_index_list_users(index, path, false);
    for (guint i = 0; i < users->len; i++) {
        const GArray *references = gesso_index_find(index, users->pdata[i])->references;
        for (guint k = 0; k < references->len; k++) {
            const GessoReference *reference = &g_array_index(references, GessoReference, k);
            if (!reference->is_height_map && g_str_equal(reference->path, path))
                return false;
        }
    }
    return users->len > 0;
}

static bool has_budget(const GessoIndex *index, const GessoProjectFile *file)
{
    static const bool is_played[GESSO_KIND_COUNT] = {
        [GESSO_KIND_EFFECT] = true, [GESSO_KIND_MATERIAL] = true, [GESSO_KIND_PARTICLES] = true,
        [GESSO_KIND_ACTOR] = true,  [GESSO_KIND_LEVEL] = true,    [GESSO_KIND_IMAGE] = true,
        [GESSO_KIND_MODEL] = true,
    };
    return is_played[file->kind] && !(file->kind == GESSO_KIND_IMAGE && is_only_height_map(index, file->path));
}

/* `path` and all that is loaded with it, but for those in `seen`, which gains them. */
static GPtrArray *list_loaded(const GessoIndex *index, char *path, GHashTable *seen)
{
    GPtrArray *loaded = g_ptr_array_new();
    if (g_hash_table_add(seen, path))
        g_ptr_array_add(loaded, path);
    for (guint i = 0; i < loaded->len; i++) {
        const GessoProjectFile *file = gesso_index_find(index, loaded->pdata[i]);
        for (guint k = 0; file && k < file->references->len; k++) {
            const GessoReference *reference = &g_array_index(file->references, GessoReference, k);
            if (reference->exists && !reference->is_link && !reference->is_height_map &&
                g_hash_table_add(seen, reference->path))
                g_ptr_array_add(loaded, reference->path);
        }
    }
    return loaded;
}

static void want(GessoLedger *ledger, const char *path, GPtrArray *unmeasured)
{
    g_autofree char *stamp = make_stamp(path);
    const Entry *known = g_hash_table_lookup(ledger->entries, path);
    if (known && g_str_equal(known->stamp, stamp))
        return;
    Entry *entry = g_new0(Entry, 1);
    entry->stamp = g_steal_pointer(&stamp);
    g_hash_table_insert(ledger->entries, g_strdup(path), entry);
    g_ptr_array_add(unmeasured, g_strdup(path));
}

static void want_textures(GessoLedger *ledger, const GessoIndex *index, const GPtrArray *paths, GPtrArray *unmeasured)
{
    for (guint i = 0; i < paths->len; i++) {
        const GessoProjectFile *file = gesso_index_find(index, paths->pdata[i]);
        const GessoFileKind kind = file ? file->kind : gesso_file_find_kind(NULL, paths->pdata[i]);
        if (kind == GESSO_KIND_IMAGE || kind == GESSO_KIND_MODEL)
            want(ledger, paths->pdata[i], unmeasured);
    }
}

GPtrArray *gesso_ledger_list_unmeasured(GessoLedger *ledger, const GessoIndex *index, const GessoBudgets *budgets,
                                        const char *within)
{
    GPtrArray *unmeasured = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) files = gesso_index_list_files_within(index, within);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < files->len; i++) {
        const GessoProjectFile *file = files->pdata[i];
        const GessoCosts limits =
            has_budget(index, file) ? gesso_budgets_get_limits(budgets, file->path) : (GessoCosts){0};
        if ((file->kind == GESSO_KIND_MODEL && (limits.triangles || limits.texture_side)) ||
            (file->kind == GESSO_KIND_IMAGE && limits.texture_side) ||
            (file->kind == GESSO_KIND_PARTICLES && limits.particles))
            want(ledger, file->path, unmeasured);
        g_autoptr(GPtrArray) loaded = limits.texture_bytes ? list_loaded(index, file->path, seen) : NULL;
        if (loaded)
            want_textures(ledger, index, loaded, unmeasured);
    }
    return unmeasured;
}

void gesso_ledger_enter(GessoLedger *ledger, const char *path, GessoCosts costs)
{
    Entry *entry = g_hash_table_lookup(ledger->entries, path);
    if (entry)
        entry->costs = costs;
}

static GessoCosts find_costs(const GessoLedger *ledger, const char *path)
{
    const Entry *entry = g_hash_table_lookup(ledger->entries, path);
    return entry ? entry->costs : (GessoCosts){0};
}

static uint64_t sum_textures(const GessoLedger *ledger, const GessoIndex *index, char *path)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) loaded = list_loaded(index, path, seen);
    uint64_t bytes = 0;
    for (guint i = 0; i < loaded->len; i++)
        bytes += find_costs(ledger, loaded->pdata[i]).texture_bytes;
    return bytes;
}

void gesso_ledger_check(const GessoLedger *ledger, const GessoIndex *index, const GessoBudgets *budgets,
                        const char *within, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) files = gesso_index_list_files_within(index, within);
    for (guint i = 0; i < files->len; i++) {
        const GessoProjectFile *file = files->pdata[i];
        if (!has_budget(index, file))
            continue;
        GessoCosts costs = find_costs(ledger, file->path);
        if (gesso_budgets_get_limits(budgets, file->path).texture_bytes)
            costs.texture_bytes = sum_textures(ledger, index, file->path);
        gesso_budgets_check(budgets, file->path, costs, problems);
    }
}
