/* Carrying out a move so that nothing is lost.
 *
 * A journal in the project's folder lists what is to be done. Each mended file is then written beside its original,
 * under a hidden name. When all are on the disk the journal is renamed, and from there on only renames remain. So a
 * move that was killed is forgotten if its journal has the first name, and completed if it has the second. */
#include "resources/core/checksum.h"
#include "resources/core/paths.h"
#include "resources/import/model.h"
#include "runtime/level/editing/tile-saving.h"
#include "runtime/project/move-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define PLANNED_JOURNAL ".gesso-move-planned"
#define JOURNAL_HEAD "gesso-move 1"

/* One rename, or one mend. Paths are absolute. */
typedef struct {
    char *from, *to; /* Of a mend: where the file is before the renames, and after them. */
    char *checksum;  /* Of the file that a mend replaces; NULL for a rename. */
} Task;

static void clear_task(gpointer data)
{
    Task *task = data;
    g_free(task->from);
    g_free(task->to);
    g_free(task->checksum);
}

static GArray *new_tasks(void)
{
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    g_array_set_clear_func(tasks, clear_task);
    return tasks;
}

/* Renames first, and then a mend for each rewrite. */
static GArray *list_tasks(const GessoMove *move)
{
    GArray *tasks = new_tasks();
    for (guint i = 0; i < move->renames->len; i++) {
        const GessoRename *rename = &g_array_index(move->renames, GessoRename, i);
        g_array_append_vals(tasks, &(Task){g_strdup(rename->from), g_strdup(rename->to), NULL}, 1);
    }
    for (guint i = 0; i < move->rewrites->len; i++) {
        const GessoRewrite *rewrite = &g_array_index(move->rewrites, GessoRewrite, i);
        const Task task = {g_strdup(rewrite->path), gesso_move_map_path(move, rewrite->path),
                           gesso_checksum_to_text(gesso_checksum_of_bytes(rewrite->before))};
        g_array_append_val(tasks, task);
    }
    return tasks;
}

/* The hidden name, in the folder of `beside`, that task `number` uses. */
static char *name_stand_by(const char *beside, guint number)
{
    return g_strdup_printf("%.*s/.gesso-move-%u", (int)(strrchr(beside, '/') - beside), beside, number);
}

/* It stays where it was written, unless that folder has moved. */
static char *find_stand_by(const Task *task, guint number)
{
    g_autofree char *written = name_stand_by(task->from, number);
    return gesso_disk_has(written) ? g_steal_pointer(&written) : name_stand_by(task->to, number);
}

static GBytes *format_journal(const GArray *tasks, const char *folder)
{
    GString *text = g_string_new(JOURNAL_HEAD "\n");
    for (guint i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        g_autofree char *from = g_uri_escape_string(gesso_path_within(task->from, folder), "/", FALSE);
        g_autofree char *to = g_uri_escape_string(gesso_path_within(task->to, folder), "/", FALSE);
        if (task->checksum)
            g_string_append_printf(text, "mend %s %s %s\n", from, to, task->checksum);
        else
            g_string_append_printf(text, "rename %s %s\n", from, to);
    }
    return g_string_free_to_bytes(text);
}

/* A journal may have come with a project from anywhere, so it has no say outside the folder, by links either. */
static bool really_lies_in(const char *path, const char *real_folder)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real = realpath(parent, NULL);
    return real ? gesso_path_within(real, real_folder) != NULL
                : !gesso_disk_has(parent) && really_lies_in(parent, real_folder);
}

static bool is_inside(const char *path, const char *folder)
{
    g_autofree char *real_folder = realpath(folder, NULL);
    return real_folder && really_lies_in(path, real_folder);
}

static char *read_path(const char *word, const char *folder)
{
    g_autofree char *name = g_uri_unescape_string(word, NULL);
    g_autofree char *path = name ? g_canonicalize_filename(name, folder) : NULL;
    return path && gesso_path_below(path, folder) ? g_steal_pointer(&path) : NULL;
}

static GArray *read_journal(const char *path, const char *folder, GessoDiagnostics *problems)
{
    g_autofree char *text = gesso_file_read_text(NULL, path, (GessoPlace){0}, problems);
    g_auto(GStrv) lines = text ? g_strsplit(text, "\n", -1) : NULL;
    if (!lines)
        return NULL;
    if (g_strcmp0(lines[0], JOURNAL_HEAD) != 0) {
        gesso_diagnostics_error(
            problems, GESSO_IN_FILE(path),
            "this record of a move begins with '%.40s', and this Gesso reads '" JOURNAL_HEAD "'; update Gesso", text);
        return NULL;
    }
    g_autoptr(GArray) tasks = new_tasks();
    for (int i = 1; lines[i] && *lines[i]; i++) {
        g_auto(GStrv) words = g_strsplit(lines[i], " ", 4);
        const bool is_whole = g_strv_length(words) == (g_str_equal(words[0], "mend") ? 4 : 3);
        const Task task =
            is_whole ? (Task){read_path(words[1], folder), read_path(words[2], folder), g_strdup(words[3])} : (Task){0};
        g_array_append_val(tasks, task);
        if (!task.from || !task.to) {
            gesso_diagnostics_error(problems, (GessoPlace){path, i + 1, 0},
                                    "this record of a move is damaged, or leads out of the project; remove it");
            return NULL;
        }
    }
    return g_steal_pointer(&tasks);
}

static void remove_stand_bys(const GArray *tasks)
{
    for (guint i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        g_autofree char *stand_by = task->checksum ? find_stand_by(task, i) : NULL;
        if (stand_by)
            g_unlink(stand_by);
    }
}

static bool differs_only_in_case(const char *from, const char *to)
{
    g_autofree char *a = gesso_path_fold(from);
    g_autofree char *b = gesso_path_fold(to);
    return g_str_equal(a, b);
}

/* A disk that ignores letter case sees the new name as taken, so such a rename goes by way of another. */
static int rename_entry(const char *from, const char *to, guint number, GPtrArray *made_folders)
{
    int fault = gesso_disk_make_parents(to, made_folders);
    if (!fault)
        fault = gesso_disk_rename(from, to);
    if (fault != EEXIST || !differs_only_in_case(from, to))
        return fault;
    g_autofree char *stand_by = name_stand_by(from, number);
    fault = gesso_disk_rename(from, stand_by);
    if (!fault && (fault = gesso_disk_rename(stand_by, to)))
        gesso_disk_rename(stand_by, from);
    return fault;
}

static bool has_checksum(const char *path, const char *checksum)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MAX_MODEL_FILE_BYTES, (GessoPlace){0}, NULL);
    g_autofree char *found = bytes ? gesso_checksum_to_text(gesso_checksum_of_bytes(bytes)) : NULL;
    return g_strcmp0(found, checksum) == 0;
}

static int finish_task(const Task *task, guint number, const char *folder, GessoDiagnostics *problems)
{
    if (!is_inside(task->from, folder) || !is_inside(task->to, folder))
        return EXDEV;
    g_autofree char *stand_by = find_stand_by(task, number);
    const bool stands_by = gesso_disk_has(stand_by);
    if (!task->checksum) {
        g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
        const bool is_done = gesso_disk_has(task->to) && !stands_by;
        return is_done ? 0 : rename_entry(stands_by ? stand_by : task->from, task->to, number, made);
    }
    if (!stands_by)
        return 0;
    if (has_checksum(task->to, task->checksum))
        return g_rename(stand_by, task->to) == 0 ? 0 : errno;
    gesso_diagnostics_warning(problems, GESSO_IN_FILE(task->to),
                              "this file changed after a move was interrupted, so its references are not mended");
    g_unlink(stand_by);
    return 0;
}

static bool finish(const char *folder, GessoDiagnostics *problems)
{
    g_autofree char *planned = g_build_filename(folder, PLANNED_JOURNAL, NULL);
    g_autofree char *journal = g_build_filename(folder, GESSO_MOVE_JOURNAL, NULL);
    g_autoptr(GArray) abandoned = gesso_disk_has(planned) ? read_journal(planned, folder, NULL) : NULL;
    if (abandoned)
        remove_stand_bys(abandoned);
    g_unlink(planned);
    if (!gesso_disk_has(journal))
        return true;
    g_autoptr(GArray) tasks = read_journal(journal, folder, problems);
    for (guint i = 0; tasks && i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        const int fault = finish_task(task, i, folder, problems);
        g_autofree char *to = gesso_path_for_display(task->to);
        if (fault) {
            gesso_diagnostics_error(problems, (GessoPlace){journal, (int)i + 2, 0},
                                    "an interrupted move cannot be completed at '%s': %s; put that right, or remove "
                                    "this file to leave things as they are",
                                    to, g_strerror(fault));
            return false;
        }
        if (!task->checksum)
            gesso_diagnostics_warning(problems, GESSO_IN_FILE(task->to),
                                      "a move to here was interrupted, and is now completed");
    }
    return tasks && g_unlink(journal) == 0;
}

/* Waits for any other move in the folder. The system lets go when a process dies. */
static int lock(const char *folder)
{
    const int descriptor = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return descriptor;
}

bool gesso_move_finish_interrupted(const char *folder, GessoDiagnostics *problems)
{
    const int locked = lock(folder);
    const bool finished = finish(folder, problems);
    if (locked >= 0)
        close(locked);
    return finished;
}

static bool refuse(const char *path, const char *doing, int fault, GessoDiagnostics *problems)
{
    gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "cannot %s: %s; nothing was moved", doing,
                            g_strerror(fault));
    return false;
}

static const GessoRewrite *get_rewrite(const GessoMove *move, guint task)
{
    return &g_array_index(move->rewrites, GessoRewrite, task - move->renames->len);
}

static bool write_stand_bys(const GessoMove *move, const GArray *tasks, GessoDiagnostics *problems)
{
    for (guint i = move->renames->len; i < tasks->len; i++) {
        const char *path = g_array_index(tasks, Task, i).from;
        g_autofree char *stand_by = name_stand_by(path, i);
        g_unlink(stand_by);
        const int fault = gesso_disk_create(stand_by, get_rewrite(move, i)->after, path);
        if (fault)
            return refuse(path, "write this file", fault, problems);
    }
    for (guint i = move->renames->len; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        g_autofree char *stand_by = name_stand_by(task->from, i);
        const int fault = gesso_disk_flush(stand_by);
        if (fault)
            return refuse(task->from, "write this file", fault, problems);
        if (!has_checksum(task->from, task->checksum)) {
            gesso_diagnostics_error(problems, GESSO_IN_FILE(task->from),
                                    "this file changed while the move was planned; nothing was moved, so try again");
            return false;
        }
    }
    return true;
}

/* Takes back the first `count` tasks. */
static void take_back(GessoMove *move, const GArray *tasks, guint count, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    for (guint i = count; i-- > 0;) {
        const Task *task = &g_array_index(tasks, Task, i);
        GBytes *before = task->checksum ? get_rewrite(move, i)->before : NULL;
        const int fault = before ? 0 : rename_entry(task->to, task->from, i, made);
        if (before)
            gesso_file_write(task->to, g_bytes_get_data(before, NULL), g_bytes_get_size(before), problems);
        if (fault)
            gesso_diagnostics_error(problems, GESSO_IN_FILE(task->to), "cannot move this back: %s", g_strerror(fault));
    }
    gesso_disk_remove_empty(move->made_folders);
    g_ptr_array_set_size(move->made_folders, 0);
}

static bool run_tasks(GessoMove *move, const GArray *tasks, GessoDiagnostics *problems)
{
    for (guint i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        g_autofree char *stand_by = task->checksum ? find_stand_by(task, i) : NULL;
        int fault = stand_by ? 0 : rename_entry(task->from, task->to, i, move->made_folders);
        if (stand_by && g_rename(stand_by, task->to) != 0)
            fault = errno;
        if (fault) {
            refuse(task->from, stand_by ? "write this file" : "move this", fault, problems);
            take_back(move, tasks, i, problems);
            return false;
        }
    }
    return true;
}

static bool apply(GessoMove *move, int folder_descriptor, GessoDiagnostics *problems)
{
    const char *folder = move->index->folder;
    g_autofree char *planned = g_build_filename(folder, PLANNED_JOURNAL, NULL);
    g_autofree char *journal = g_build_filename(folder, GESSO_MOVE_JOURNAL, NULL);
    g_autoptr(GArray) tasks = list_tasks(move);
    g_autoptr(GBytes) record = format_journal(tasks, folder);
    int fault = gesso_disk_create(planned, record, NULL);
    if (fault)
        return refuse(folder, "keep a record of the move in this folder", fault, problems);
    bool good = write_stand_bys(move, tasks, problems);
    fault = good ? gesso_disk_flush(planned) : 0;
    if (good && !fault)
        fault = gesso_disk_rename(planned, journal);
    if (fault)
        good = refuse(folder, "keep a record of the move in this folder", fault, problems);
    fsync(folder_descriptor);
    good = good && run_tasks(move, tasks, problems);
    if (!good) {
        g_rename(journal, planned);
        remove_stand_bys(tasks);
    }
    g_unlink(good ? journal : planned);
    return good;
}

/* Levels of one folder may have been finding their tiles in one another's folders. */
static bool part_tiles(const GessoMove *move, GessoDiagnostics *problems)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool good = true;
    for (guint i = 0; good && i < move->renames->len; i++) {
        const char *from = g_array_index(move->renames, GessoRename, i).from;
        g_autofree char *folder = g_path_get_dirname(from);
        if (gesso_file_find_kind(NULL, from) == GESSO_KIND_LEVEL && g_hash_table_add(folders, g_strdup(folder)))
            good = gesso_tiles_bring_all_home(folder, problems);
    }
    return good;
}

/* One that had no folder of its own when the move was planned has left that behind. */
static void fetch_tiles(const GessoMove *move, GessoDiagnostics *problems)
{
    for (guint i = 0; i < move->renames->len; i++) {
        const GessoRename *rename = &g_array_index(move->renames, GessoRename, i);
        if (gesso_file_find_kind(NULL, rename->to) == GESSO_KIND_LEVEL &&
            gesso_tiles_follow_file(rename->from, rename->to, problems))
            gesso_tiles_leave_home(rename->from, rename->to);
    }
}

bool gesso_move_apply(GessoMove *move, GessoDiagnostics *problems)
{
    const int locked = lock(move->index->folder);
    if (locked < 0)
        return refuse(move->index->folder, "open this folder", errno, problems);
    g_autofree char *journal = g_build_filename(move->index->folder, GESSO_MOVE_JOURNAL, NULL);
    const bool was_interrupted = gesso_disk_has(journal);
    const bool is_ready = finish(move->index->folder, problems) && !was_interrupted;
    if (!is_ready)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(move->index->folder),
                                "an earlier move was not complete when this one was planned; try again");
    const bool good = is_ready && part_tiles(move, problems) && apply(move, locked, problems);
    if (good) {
        fetch_tiles(move, problems);
        gesso_disk_remove_empty(move->spare_folders);
    }
    close(locked);
    return good;
}
