/* Planning a move. */
#include "resources/core/paths.h"
#include "resources/import/settings.h"
#include "runtime/project/move-private.h"
#include "runtime/terrain/files/tile-folders.h"

#include <glib/gstdio.h>
#include <string.h>

static void clear_rewrite(gpointer data)
{
    GessoRewrite *rewrite = data;
    g_bytes_unref(rewrite->before);
    g_bytes_unref(rewrite->after);
}

GessoMove *gesso_move_new(GessoIndex *index)
{
    GessoMove *move = g_new(GessoMove, 1);
    *move = (GessoMove){
        .index = index,
        .strings = g_string_chunk_new(1024),
        .renames = g_array_new(FALSE, FALSE, sizeof(GessoRename)),
        .destinations = g_hash_table_new(g_str_hash, g_str_equal),
        .mends = g_array_new(FALSE, FALSE, sizeof(GessoMend)),
        .rewrites = g_array_new(FALSE, FALSE, sizeof(GessoRewrite)),
        .made_folders = g_ptr_array_new_with_free_func(g_free),
        .spare_folders = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(move->rewrites, clear_rewrite);
    return move;
}

void gesso_move_free(GessoMove *move)
{
    if (!move)
        return;
    g_ptr_array_unref(move->spare_folders);
    g_ptr_array_unref(move->made_folders);
    g_array_unref(move->rewrites);
    g_array_unref(move->mends);
    g_hash_table_unref(move->destinations);
    g_array_unref(move->renames);
    g_string_chunk_free(move->strings);
    gesso_index_free(move->index);
    g_free(move);
}

const GessoRename *gesso_move_get_renames(const GessoMove *move, size_t *count)
{
    *count = move->renames->len;
    return (const GessoRename *)move->renames->data;
}

const GessoMend *gesso_move_get_mends(const GessoMove *move, size_t *count)
{
    *count = move->mends->len;
    return (const GessoMend *)move->mends->data;
}

/* Where `path`, or the nearest folder above it that moves, goes; and in `rest` what follows that in `path`. */
static const char *find_destination(const GessoMove *move, const char *path, const char **rest)
{
    g_autofree char *start = g_strdup(path);
    for (char *end = start + strlen(start); end && end > start; end = strrchr(start, '/')) {
        *end = '\0';
        const char *to = g_hash_table_lookup(move->destinations, start);
        *rest = path + (end - start);
        if (to)
            return to;
    }
    return NULL;
}

char *gesso_move_map_path(const GessoMove *move, const char *path)
{
    const char *rest = NULL;
    const char *to = find_destination(move, path, &rest);
    if (to || !g_str_has_suffix(path, GESSO_TUNING_SUFFIX))
        return to ? g_strconcat(to, rest, NULL) : g_strdup(path);
    /* An effect's tuning has a document even where it has no file. */
    g_autofree char *effect = g_strndup(path, strlen(path) - strlen(GESSO_TUNING_SUFFIX));
    to = g_hash_table_lookup(move->destinations, effect);
    return g_strconcat(to ? to : effect, GESSO_TUNING_SUFFIX, NULL);
}

GBytes *gesso_move_get_mended_bytes(const GessoMove *move, const char *old_path)
{
    for (guint i = 0; i < move->rewrites->len; i++)
        if (g_str_equal(g_array_index(move->rewrites, GessoRewrite, i).path, old_path))
            return g_array_index(move->rewrites, GessoRewrite, i).after;
    return NULL;
}

bool gesso_move_does_harm(const GessoMove *move)
{
    return move->does_harm;
}

bool gesso_move_touches(const GessoMove *move, const char *path)
{
    const char *rest = NULL;
    return find_destination(move, path, &rest);
}

void gesso_move_add_one_rename(GessoMove *move, const char *from, const char *to)
{
    const GessoRename rename = {g_string_chunk_insert(move->strings, from), g_string_chunk_insert(move->strings, to)};
    if (g_hash_table_contains(move->destinations, from))
        return;
    g_array_append_val(move->renames, rename);
    g_hash_table_insert(move->destinations, (gpointer)rename.from, (gpointer)rename.to);
}

/* What follows a file's name in those of the files that belong to it. */
static const char *const companions[] = {GESSO_IMPORT_SUFFIX, GESSO_TUNING_SUFFIX};

static bool is_companion(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(companions); i++)
        if (g_str_has_suffix(path, companions[i]))
            return true;
    return g_str_has_suffix(path, GESSO_TILE_FOLDER_SUFFIX);
}

static void add_tile_folder(GessoMove *move, const char *from, const char *to)
{
    g_autofree char *home = gesso_tiles_get_home(from);
    g_autofree char *new_home = gesso_tiles_get_home(to);
    if (gesso_disk_has(home) && !g_str_equal(home, new_home) && gesso_file_find_kind(NULL, from) == GESSO_KIND_LEVEL)
        gesso_move_add_one_rename(move, home, new_home);
}

void gesso_move_add_rename(GessoMove *move, const char *from, const char *to)
{
    gesso_move_add_one_rename(move, from, to);
    for (size_t i = 0; i < G_N_ELEMENTS(companions) && gesso_file_exists(NULL, from); i++) {
        g_autofree char *companion = g_strconcat(from, companions[i], NULL);
        g_autofree char *moved = g_strconcat(to, companions[i], NULL);
        if (gesso_disk_has(companion))
            gesso_move_add_one_rename(move, companion, moved);
    }
    add_tile_folder(move, from, to);
}

/* On a disk that ignores letter case, a file is already at the name that differs only in that. */
static bool is_taken(const GessoMove *move, const GessoRename *rename)
{
    g_autofree char *from = gesso_path_fold(rename->from);
    g_autofree char *to = gesso_path_fold(rename->to);
    if (!g_str_equal(from, to))
        return gesso_disk_has(rename->to);
    g_autofree char *folder = g_path_get_dirname(rename->to);
    g_autoptr(GHashTable) names = gesso_disk_list(folder);
    return names && g_hash_table_contains(names, strrchr(rename->to, '/') + 1);
}

/* `taken` is the set of the destinations so far. */
static const char *find_obstacle(const GessoMove *move, const GessoRename *rename, GHashTable *taken)
{
    const char *folder = move->index->folder;
    g_autofree char *parent = g_path_get_dirname(rename->from);
    if (!gesso_disk_has(rename->from))
        return "it does not exist";
    if (g_str_equal(rename->from, rename->to))
        return "it is there already";
    if (!gesso_path_within(parent, folder))
        return "it is not within the project's folder";
    if (!gesso_path_within(rename->to, folder))
        return "that lies outside the project's folder";
    if (gesso_move_touches(move, parent))
        return "its folder moves too";
    if (gesso_move_touches(move, rename->to))
        return "that lies within what is moved";
    if (is_taken(move, rename) || !g_hash_table_add(taken, (gpointer)rename->to))
        return "that exists already; choose another name";
    g_autofree char *link = g_file_read_link(rename->from, NULL);
    g_autofree char *new_parent = g_path_get_dirname(rename->to);
    if (link && !g_path_is_absolute(link) && !g_str_equal(parent, new_parent))
        return "it is a relative link, which would lead nowhere from another folder";
    return NULL;
}

static void warn_of_new_name(const GessoMove *move, const GessoRename *rename, GessoDiagnostics *problems)
{
    const GessoPlace place = GESSO_IN_FILE(rename->from);
    const GessoProjectFile *file = gesso_index_find(move->index, rename->from);
    g_autofree char *loose = gesso_finder_resolve(move->index->finder, rename->to, "/");
    g_autofree char *twin = gesso_path_for_display(loose);
    g_autofree char *settings = gesso_import_path_of(rename->to);
    g_autofree char *own_settings = gesso_import_path_of(rename->from);
    const char *ending = strrchr(rename->from, '.');
    if (!g_str_equal(loose, rename->from) && gesso_disk_has(loose))
        gesso_diagnostics_warning(problems, place, "its new name differs from '%s' only in letter case", twin);
    if (file && file->kind == GESSO_KIND_PROJECT)
        gesso_diagnostics_warning(problems, place, "its types and budgets hold only in and below its own folder");
    else if (file && file->kind != GESSO_KIND_OTHER && ending && !gesso_path_has_suffix(rename->to, ending))
        gesso_diagnostics_warning(problems, place, "its new name does not end in '%s', so it may not be recognised",
                                  ending);
    if (file && gesso_disk_has(settings) && !gesso_disk_has(own_settings))
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(settings), "these settings will apply to the moved file");
}

static bool is_in_sight(const GessoIndex *index, const char *path)
{
    return gesso_index_find(index, path) || g_hash_table_contains(index->folders, path);
}

/* Why a scan would pass over what came to `path`; or NULL. */
static const char *find_cover(const GessoIndex *index, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_hash_table_contains(index->folders, path) || !gesso_path_within(parent, index->folder))
        return NULL;
    if (strrchr(path, '/')[1] == '.')
        return "a name that begins with a dot is hidden";
    const char *cover = find_cover(index, parent);
    const GessoFound found = gesso_disk_look_at(parent);
    if (cover || found == GESSO_FOUND_NOTHING || is_in_sight(index, parent))
        return cover;
    return found == GESSO_FOUND_LINKED_FOLDER ? "that folder is a link" : "that is the folder of a build";
}

static void warn_of_cover(GessoMove *move, const GessoRename *rename, GessoDiagnostics *problems)
{
    const bool matters = is_in_sight(move->index, rename->from) && !is_companion(rename->from);
    const char *cover = matters ? find_cover(move->index, rename->to) : NULL;
    if (!cover)
        return;
    g_autofree char *to = gesso_path_for_display(rename->to);
    gesso_diagnostics_warning(problems, GESSO_IN_FILE(rename->from), "the project will not see this at '%s': %s", to,
                              cover);
    move->does_harm = true;
}

/* What comes from where a scan does not look has references too. */
static void take_in_unseen(GessoMove *move, const char *path)
{
    if (is_in_sight(move->index, path) || gesso_disk_look_at(path) == GESSO_FOUND_LINKED_FOLDER)
        return;
    g_autoptr(GessoIndex) unseen = gesso_index_scan_one(path);
    g_autoptr(GPtrArray) files = gesso_index_list_files(unseen);
    for (guint i = 0; i < files->len; i++)
        gesso_index_take_in(move->index, ((const GessoProjectFile *)files->pdata[i])->path);
}

static bool check_renames(GessoMove *move, GessoDiagnostics *problems)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < move->renames->len; i++) {
        const GessoRename *rename = &g_array_index(move->renames, GessoRename, i);
        const char *obstacle = find_obstacle(move, rename, taken);
        if (obstacle) {
            g_autofree char *to = gesso_path_for_display(rename->to);
            gesso_diagnostics_error(problems, GESSO_IN_FILE(rename->from), "cannot move this to '%s': %s", to,
                                    obstacle);
            return false;
        }
        warn_of_new_name(move, rename, problems);
        warn_of_cover(move, rename, problems);
    }
    return true;
}

static bool is_concerned(const GessoMove *move, const GessoProjectFile *file)
{
    if (!gesso_path_within(file->path, move->index->folder))
        return false;
    for (guint i = 0; i < file->references->len; i++) {
        const GessoReference *reference = &g_array_index(file->references, GessoReference, i);
        if (gesso_move_touches(move, reference->path) ||
            (reference->found_by && gesso_move_touches(move, reference->found_by)))
            return true;
    }
    return file->references->len > 0 && gesso_move_touches(move, file->path);
}

/* Version control marks a file so until it is checked out. All are named, so that one round is enough. */
static bool check_writable(const GessoMove *move, GessoDiagnostics *problems)
{
    bool good = true;
    for (guint i = 0; i < move->rewrites->len; i++) {
        const char *path = g_array_index(move->rewrites, GessoRewrite, i).path;
        GStatBuf status;
        if (g_stat(path, &status) == 0 && (status.st_mode & 0222) == 0) {
            gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                    "this file is read-only, and the move must mend it; make it writable first");
            good = false;
        }
    }
    return good;
}

static void warn_of_unread(const GessoMove *move, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) files = gesso_index_list_files(move->index);
    for (guint i = 0; i < files->len; i++) {
        const GessoIndexed *indexed = files->pdata[i];
        if (indexed->is_unread)
            gesso_diagnostics_warning(problems, GESSO_IN_FILE(indexed->file.path),
                                      "this file cannot be read, so any reference in it is not mended");
    }
}

GessoMove *gesso_move_plan(const char *folder, const GessoRename *renames, size_t count, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) unlisted = gesso_diagnostics_new();
    g_autoptr(GessoMove) move = gesso_move_new(gesso_index_scan(folder, NULL, NULL, unlisted));
    for (size_t i = 0; i < gesso_diagnostics_count(unlisted); i++) {
        const GessoDiagnostic *fault = gesso_diagnostics_get(unlisted, i);
        gesso_diagnostics_warning(problems, fault->place, "%s; any reference in it is not mended", fault->message);
    }
    for (size_t i = 0; i < count; i++)
        gesso_move_add_rename(move, renames[i].from, renames[i].to);
    if (!check_renames(move, problems))
        return NULL;
    for (size_t i = 0; i < count; i++)
        take_in_unseen(move, renames[i].from);
    warn_of_unread(move, problems);
    g_autoptr(GPtrArray) files = gesso_index_list_files(move->index);
    bool good = true;
    for (guint i = 0; i < files->len; i++)
        if (is_concerned(move, files->pdata[i]))
            good &= gesso_move_mend_file(move, files->pdata[i], problems);
    return check_writable(move, problems) && good ? g_steal_pointer(&move) : NULL;
}

/* Also of a file that the return would leave alone, as what the move wrote there holds in both places. */
static void restore_bytes(GessoMove *move, const GessoMove *applied)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal); /* Among the rewrites, from 1. */
    for (guint i = 0; i < move->rewrites->len; i++)
        g_hash_table_insert(places, g_array_index(move->rewrites, GessoRewrite, i).path, GUINT_TO_POINTER(i + 1));
    for (guint i = 0; i < applied->rewrites->len; i++) {
        const GessoRewrite *first = &g_array_index(applied->rewrites, GessoRewrite, i);
        g_autofree char *path = gesso_move_map_path(applied, first->path);
        g_autoptr(GBytes) now = gesso_file_read(path, g_bytes_get_size(first->after), (GessoPlace){0}, NULL);
        if (!now || !g_bytes_equal(now, first->after))
            continue;
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, path));
        const GessoRewrite rewrite = {g_string_chunk_insert(move->strings, path), g_steal_pointer(&now),
                                      g_bytes_ref(first->before)};
        if (place == 0) {
            g_array_append_val(move->rewrites, rewrite);
            continue;
        }
        clear_rewrite(&g_array_index(move->rewrites, GessoRewrite, place - 1));
        g_array_index(move->rewrites, GessoRewrite, place - 1) = rewrite;
    }
}

GessoMove *gesso_move_plan_return(const GessoMove *applied, GessoDiagnostics *problems)
{
    g_autofree GessoRename *renames = g_new(GessoRename, applied->renames->len + 1);
    size_t count = 0;
    for (guint i = 0; i < applied->renames->len; i++) {
        const GessoRename *rename = &g_array_index(applied->renames, GessoRename, i);
        if (gesso_disk_has(rename->to) || !is_companion(rename->to))
            renames[count++] = (GessoRename){rename->to, rename->from};
    }
    GessoMove *move = gesso_move_plan(applied->index->folder, renames, count, problems);
    if (!move)
        return NULL;
    restore_bytes(move, applied);
    for (guint i = 0; i < applied->made_folders->len; i++)
        g_ptr_array_add(move->spare_folders, g_strdup(applied->made_folders->pdata[i]));
    return move;
}
