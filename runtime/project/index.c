/* Scanning, and keeping up with changes. */
#include "resources/core/disk-facts.h"
#include "resources/core/lookup.h"
#include "resources/core/paths.h"
#include "runtime/level/types.h"
#include "runtime/project/index-private.h"
#include "runtime/terrain/files/tile-folders.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* One scan or update. */
typedef struct {
    GessoIndex *index;
    GessoSurroundings around;
    GCancellable *cancellable;
    GessoDiagnostics *problems;
    GHashTable *stale; /* The set of GessoIndexed whose mentions are to be resolved. */
    bool touches_effects, touches_project;
} Pass;

static bool knows_stem(const char *name, const void *data)
{
    const GessoIndex *index = data;
    g_autofree char *stem = gesso_lookup_make_stem(name);
    return index->is_partial || g_hash_table_contains(index->stems, stem);
}

static bool is_effect(GessoFileKind kind)
{
    return kind == GESSO_KIND_EFFECT || kind == GESSO_KIND_INCLUDE;
}

static GPtrArray *list_includers(const char *path, const void *index)
{
    g_autoptr(GPtrArray) users = gesso_index_list_users(index, path, true);
    GPtrArray *includers = g_ptr_array_new();
    for (guint i = 0; i < users->len; i++)
        if (is_effect(gesso_index_find(index, users->pdata[i])->kind))
            g_ptr_array_add(includers, users->pdata[i]);
    return includers;
}

GessoSurroundings gesso_index_get_surroundings(const GessoIndex *index, const GessoOverlay *overlay)
{
    return (GessoSurroundings){index->finder, overlay, knows_stem, list_includers, index};
}

/* `sets` leads from a string to a set. */
static void set_member(GHashTable *sets, const char *key, GessoIndexed *indexed, bool is_member)
{
    GHashTable *set = g_hash_table_lookup(sets, key);
    if (is_member && !set) {
        set = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(sets, g_strdup(key), set);
    }
    if (is_member)
        g_hash_table_add(set, indexed);
    else if (set && g_hash_table_remove(set, indexed) && g_hash_table_size(set) == 0)
        g_hash_table_remove(sets, key);
}

static void set_as_user(GessoIndex *index, GessoIndexed *indexed, bool is_member)
{
    const GArray *references = indexed->file.references;
    for (guint i = 0; i < references->len; i++)
        set_member(index->users, g_array_index(references, GessoReference, i).path, indexed, is_member);
}

static void set_as_asker(GessoIndex *index, GessoIndexed *indexed, bool is_member)
{
    for (guint i = 0; indexed->mentions && i < indexed->mentions->len; i++) {
        const GessoMention *mention = &g_array_index(indexed->mentions, GessoMention, i);
        g_autofree char *stem = gesso_lookup_make_stem(mention->stored);
        g_autofree char *own =
            mention->naming == GESSO_NAMES_LIBRARY ? gesso_lookup_make_stem(indexed->file.path) : NULL;
        set_member(index->askers, stem, indexed, is_member);
        if (own)
            set_member(index->askers, own, indexed, is_member);
    }
}

static void add_to_set(gpointer member, gpointer value, gpointer set)
{
    g_hash_table_add(set, member);
}

/* Something came to `path` or left it, and `change` is how many more files there are. */
static void note_name(Pass *pass, const char *path, int change)
{
    g_autofree char *stem = gesso_lookup_make_stem(path);
    GHashTable *askers = g_hash_table_lookup(pass->index->askers, stem);
    if (askers)
        g_hash_table_foreach(askers, add_to_set, pass->stale);
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(pass->index->stems, stem)) + change;
    if (count > 0)
        g_hash_table_insert(pass->index->stems, g_steal_pointer(&stem), GINT_TO_POINTER(count));
    else
        g_hash_table_remove(pass->index->stems, stem);
}

static void note_kind(Pass *pass, GessoFileKind kind)
{
    pass->touches_effects |= is_effect(kind);
    pass->touches_project |= kind == GESSO_KIND_PROJECT;
}

static void read_mentions(Pass *pass, GessoIndexed *indexed)
{
    g_auto(GessoReading) reading = {.path = indexed->file.path, .kind = indexed->file.kind};
    indexed->is_unread = !gesso_reading_load(&reading, &pass->around, NULL);
    set_as_asker(pass->index, indexed, false);
    g_clear_pointer(&indexed->mentions, g_array_unref);
    indexed->mentions = g_steal_pointer(&reading.mentions);
    set_as_asker(pass->index, indexed, true);
}

static void free_indexed(gpointer data)
{
    GessoIndexed *indexed = data;
    g_clear_pointer(&indexed->mentions, g_array_unref);
    g_array_unref(indexed->file.references);
    g_free(indexed->file.path);
    g_free(indexed);
}

static void forget_mentions(Pass *pass, GessoIndexed *indexed)
{
    set_as_asker(pass->index, indexed, false);
    g_clear_pointer(&indexed->mentions, g_array_unref);
    g_hash_table_add(pass->stale, indexed);
}

/* It is read later, when all names are known. */
static void take_file(Pass *pass, const char *path, bool even_if_same)
{
    GessoIndex *index = pass->index;
    GStatBuf status = {0};
    g_stat(path, &status);
    const int64_t modified = status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec;
    GessoIndexed *indexed = g_hash_table_lookup(index->files, path);
    if (indexed && !even_if_same && indexed->file.size == (uint64_t)status.st_size &&
        indexed->file.modified == modified)
        return;
    if (!indexed) {
        indexed = g_new0(GessoIndexed, 1);
        indexed->file.path = g_strdup(path);
        const char *name = gesso_path_within(indexed->file.path, index->folder);
        indexed->file.name = name ? name : indexed->file.path;
        indexed->file.references = gesso_references_new();
        g_hash_table_insert(index->files, indexed->file.path, indexed);
        note_name(pass, path, 1);
    }
    const GessoFileKind kind = gesso_file_find_kind(pass->around.overlay, path);
    if (kind != GESSO_KIND_OTHER || indexed->file.kind != GESSO_KIND_INCLUDE)
        indexed->file.kind = kind;
    indexed->file.size = (uint64_t)status.st_size;
    indexed->file.modified = modified;
    note_kind(pass, indexed->file.kind);
    forget_mentions(pass, indexed);
}

static void drop(Pass *pass, const char *path)
{
    GessoIndex *index = pass->index;
    GessoIndexed *indexed = g_hash_table_lookup(index->files, path);
    if (indexed) {
        set_as_user(index, indexed, false);
        set_as_asker(index, indexed, false);
        g_hash_table_remove(pass->stale, indexed);
        g_hash_table_remove(index->seekers, indexed);
        note_kind(pass, indexed->file.kind);
    }
    note_name(pass, path, indexed ? -1 : 0);
    g_hash_table_remove(index->files, path);
    if (!g_hash_table_remove(index->folders, path))
        return;
    GHashTableIter names;
    g_hash_table_iter_init(&names, gesso_finder_get_names(index->finder, path));
    for (gpointer name; g_hash_table_iter_next(&names, &name, NULL);) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        drop(pass, child);
    }
    gesso_finder_remember(index->finder, path, NULL);
}

static bool holds_build(const char *folder, GHashTable *names)
{
    if (g_hash_table_contains(names, GESSO_CACHE_TAG))
        return true;
    GHashTableIter each;
    gpointer name = NULL;
    gpointer found = NULL;
    bool has_pack = false;
    for (g_hash_table_iter_init(&each, names); g_hash_table_iter_next(&each, &name, NULL);)
        has_pack |= gesso_path_has_suffix(name, ".pak");
    for (g_hash_table_iter_init(&each, names); has_pack && g_hash_table_iter_next(&each, &name, &found);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool is_folder = GPOINTER_TO_INT(found) == GESSO_FOUND_FOLDER;
        if (*(char *)name != '.' &&
            (is_folder ? !gesso_folder_is_cache(path) : gesso_file_find_kind(NULL, path) != GESSO_KIND_OTHER))
            return false;
    }
    return has_pack;
}

static gboolean is_no_tile(gpointer name, gpointer found, gpointer data)
{
    return *(const char *)name != '.' && !gesso_is_tile_file_name(name);
}

/* A terrain's tiles are a part of their level, and no assets. */
static bool is_passed_over(const char *folder, GHashTable *names)
{
    return (gesso_path_has_suffix(folder, GESSO_TILE_FOLDER_SUFFIX) && !g_hash_table_find(names, is_no_tile, NULL)) ||
           holds_build(folder, names);
}

static void drop_vanished(Pass *pass, const char *folder, GHashTable *names)
{
    GHashTable *before = gesso_finder_get_names(pass->index->finder, folder);
    if (!before)
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, before);
    for (gpointer name, found; g_hash_table_iter_next(&each, &name, &found);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_hash_table_lookup(names, name) != found)
            drop(pass, path);
    }
}

static void take_folder(Pass *pass, const char *folder)
{
    GessoIndex *index = pass->index;
    g_autoptr(GHashTable) names = gesso_disk_list(folder);
    if (!names)
        gesso_diagnostics_error(pass->problems, GESSO_IN_FILE(folder), "cannot list this folder: %s",
                                g_strerror(errno));
    if (!names || (!g_str_equal(folder, index->folder) && is_passed_over(folder, names))) {
        drop(pass, folder);
        return;
    }
    drop_vanished(pass, folder, names);
    gesso_finder_remember(index->finder, folder, g_hash_table_ref(names));
    if (g_hash_table_add(index->folders, g_strdup(folder)))
        note_name(pass, folder, 0);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (gpointer name, found; g_hash_table_iter_next(&each, &name, &found);) {
        if (*(char *)name == '.' || g_cancellable_is_cancelled(pass->cancellable))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (GPOINTER_TO_INT(found) == GESSO_FOUND_FOLDER)
            take_folder(pass, path);
        else if (GPOINTER_TO_INT(found) == GESSO_FOUND_FILE)
            take_file(pass, path, false);
    }
}

/* An effect may include a file of any name. */
static void adopt_includes(Pass *pass, GessoIndexed *indexed)
{
    g_hash_table_remove(pass->index->seekers, indexed);
    for (guint i = 0; i < indexed->file.references->len; i++) {
        const GessoReference *reference = &g_array_index(indexed->file.references, GessoReference, i);
        if (!reference->is_include)
            continue;
        GessoIndexed *included = g_hash_table_lookup(pass->index->files, reference->path);
        if (!included || reference->found_by)
            g_hash_table_add(pass->index->seekers, indexed);
        if (included && included->file.kind == GESSO_KIND_OTHER) {
            included->file.kind = GESSO_KIND_INCLUDE;
            forget_mentions(pass, included);
        }
    }
}

/* Returns whether it names more files or fewer. */
static bool resolve(Pass *pass, GessoIndexed *indexed)
{
    if (!indexed->mentions)
        read_mentions(pass, indexed);
    GArray *references = gesso_references_new();
    for (guint i = 0; i < indexed->mentions->len; i++)
        gesso_mention_resolve(&g_array_index(indexed->mentions, GessoMention, i), indexed->file.path, &pass->around,
                              references);
    g_autoptr(GArray) before = indexed->file.references;
    bool differs = before->len != references->len;
    for (guint i = 0; !differs && i < before->len; i++)
        differs = !g_str_equal(g_array_index(before, GessoReference, i).path,
                               g_array_index(references, GessoReference, i).path);
    set_as_user(pass->index, indexed, false);
    indexed->file.references = references;
    set_as_user(pass->index, indexed, true);
    adopt_includes(pass, indexed);
    return differs;
}

static bool resolve_stale(Pass *pass)
{
    bool differs = false;
    while (g_hash_table_size(pass->stale) > 0 && !g_cancellable_is_cancelled(pass->cancellable)) {
        g_autofree gpointer *stale = g_hash_table_get_keys_as_array(pass->stale, NULL);
        g_hash_table_remove_all(pass->stale);
        for (gpointer *each = stale; *each && !g_cancellable_is_cancelled(pass->cancellable); each++)
            differs |= resolve(pass, *each);
    }
    return differs;
}

static void forget_level(gpointer path, gpointer data, gpointer pass)
{
    GessoIndexed *indexed = data;
    if (indexed->file.kind == GESSO_KIND_LEVEL)
        forget_mentions(pass, indexed);
}

static Pass begin_pass(GessoIndex *index, const GessoOverlay *overlay)
{
    return (Pass){
        .index = index, .around = gesso_index_get_surroundings(index, overlay), .stale = g_hash_table_new(NULL, NULL)};
}

/* Where an include is found may follow from who includes its file, and that from where other includes are found. */
static void finish_pass(Pass *pass)
{
    enum { MOST_ROUNDS = 8 };
    if (pass->touches_project) {
        gesso_finder_forget_schemas(pass->index->finder);
        g_hash_table_foreach(pass->index->files, forget_level, pass);
    }
    resolve_stale(pass);
    bool differs = pass->touches_effects;
    for (int round = 0; differs && round < MOST_ROUNDS; round++) {
        GHashTableIter seekers;
        g_hash_table_iter_init(&seekers, pass->index->seekers);
        for (GessoIndexed *seeker; g_hash_table_iter_next(&seekers, (gpointer *)&seeker, NULL);)
            if (seeker->file.kind == GESSO_KIND_INCLUDE)
                g_hash_table_add(pass->stale, seeker);
        differs = resolve_stale(pass);
    }
    g_hash_table_unref(pass->stale);
}

GessoIndex *gesso_index_new(const char *folder)
{
    GessoIndex *index = g_new(GessoIndex, 1);
    *index = (GessoIndex){
        .folder = g_canonicalize_filename(folder, NULL),
        .finder = gesso_finder_new(),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_indexed),
        .folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .users = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        .askers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        .stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .seekers = g_hash_table_new(NULL, NULL),
    };
    return index;
}

GessoIndex *gesso_index_scan_one(const char *path)
{
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = g_path_get_dirname(path);
    GessoIndex *index = gesso_index_new(is_folder ? path : folder);
    index->is_partial = true;
    Pass pass = begin_pass(index, NULL);
    g_autofree char *tuning = g_strconcat(path, GESSO_TUNING_SUFFIX, NULL);
    if (is_folder)
        take_folder(&pass, path);
    else
        take_file(&pass, path, true);
    if (!is_folder && gesso_file_exists(NULL, tuning))
        take_file(&pass, tuning, true);
    finish_pass(&pass);
    return index;
}

GessoIndex *gesso_index_scan(const char *folder, const GessoOverlay *overlay, GCancellable *cancellable,
                             GessoDiagnostics *problems)
{
    g_autoptr(GessoIndex) index = gesso_index_new(folder);
    Pass pass = begin_pass(index, overlay);
    pass.cancellable = cancellable;
    pass.problems = problems;
    take_folder(&pass, index->folder);
    finish_pass(&pass);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&index);
}

void gesso_index_free(GessoIndex *index)
{
    if (!index)
        return;
    GHashTable *tables[] = {index->files, index->folders, index->users, index->askers, index->stems, index->seekers};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    gesso_finder_free(index->finder);
    g_free(index->folder);
    g_free(index);
}

static void update(Pass *pass, const char *path)
{
    GessoIndex *index = pass->index;
    const char *name = gesso_path_within(path, index->folder);
    if (name && !*name) {
        take_folder(pass, path);
        return;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    const GessoFound found = gesso_disk_look_at(path);
    const bool may_mark_build = gesso_path_has_suffix(path, ".pak") || g_str_has_suffix(path, "/" GESSO_CACHE_TAG);
    const bool is_listed = g_hash_table_contains(index->folders, parent);
    if (!is_listed || found != gesso_finder_look_at(index->finder, path))
        drop(pass, path);
    gesso_finder_note(index->finder, path, found);
    if (!name || strrchr(path, '/')[1] == '.')
        return;
    const bool may_be_tile = gesso_path_has_suffix(parent, GESSO_TILE_FOLDER_SUFFIX);
    if (!is_listed || ((may_mark_build || may_be_tile) && !g_str_equal(parent, index->folder)))
        update(pass, parent);
    else if (found == GESSO_FOUND_FOLDER)
        take_folder(pass, path);
    else if (found == GESSO_FOUND_FILE)
        take_file(pass, path, true);
}

void gesso_index_update(GessoIndex *index, const GessoOverlay *overlay, const char *path)
{
    g_autofree char *own = g_strdup(path); /* The caller's may be that of a file which is about to go. */
    Pass pass = begin_pass(index, overlay);
    update(&pass, own);
    finish_pass(&pass);
}

void gesso_index_take_in(GessoIndex *index, const char *path)
{
    for (bool grew = true; grew;) {
        g_autoptr(GPtrArray) needed = gesso_index_list_uses(index, path, true);
        g_ptr_array_add(needed, (gpointer)path);
        Pass pass = begin_pass(index, NULL);
        for (guint i = 0; i < needed->len; i++)
            if (!gesso_index_find(index, needed->pdata[i]) && gesso_file_exists(NULL, needed->pdata[i]))
                take_file(&pass, needed->pdata[i], true);
        grew = g_hash_table_size(pass.stale) > 0;
        finish_pass(&pass);
    }
}

char *gesso_project_find_folder(const char *path)
{
    g_autofree char *inside =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_build_filename(path, GESSO_PROJECT_FILE, NULL) : g_strdup(path);
    g_autofree char *file = gesso_project_find(NULL, inside);
    return file ? g_path_get_dirname(file) : NULL;
}
