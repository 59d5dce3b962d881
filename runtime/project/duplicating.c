/* A copy is a move that leaves the original, and all that names it, alone. It is made under a hidden name, and gets its
 * own when it is whole. */
#include "resources/core/paths.h"
#include "runtime/level/editing/tile-saving.h"
#include "runtime/project/move-private.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    GessoMove *move;
    GPtrArray *made; /* Files and folders, each after its folder. */
    GessoDiagnostics *problems;
} Copying;

static bool refuse(const Copying *copying, const char *path, const char *reason)
{
    gesso_diagnostics_error(copying->problems, GESSO_IN_FILE(path), "cannot copy this: %s", reason);
    return false;
}

static bool copy_file(Copying *copying, const char *from, const char *to)
{
    GessoMove *move = copying->move;
    const GessoProjectFile *file = gesso_index_find(move->index, from);
    const guint count = move->rewrites->len;
    if (file && file->references->len > 0 && !gesso_move_mend_file(move, file, copying->problems))
        return false;
    if (move->rewrites->len > count) {
        const int fault = gesso_disk_create(to, g_array_index(move->rewrites, GessoRewrite, count).after, NULL);
        return !fault || refuse(copying, from, g_strerror(fault));
    }
    g_autoptr(GFile) source = g_file_new_for_path(from);
    g_autoptr(GFile) target = g_file_new_for_path(to);
    g_autoptr(GError) error = NULL;
    const GFileCopyFlags flags = G_FILE_COPY_TARGET_DEFAULT_PERMS | G_FILE_COPY_NOFOLLOW_SYMLINKS;
    return g_file_copy(source, target, flags, NULL, NULL, NULL, &error) || refuse(copying, from, error->message);
}

static bool copy(Copying *copying, const char *from, const char *to)
{
    g_ptr_array_add(copying->made, g_strdup(to));
    if (gesso_disk_look_at(from) != GESSO_FOUND_FOLDER)
        return copy_file(copying, from, to);
    g_autoptr(GHashTable) names = gesso_disk_list(from);
    if (!names || g_mkdir(to, 0777) != 0)
        return refuse(copying, from, g_strerror(errno));
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);) {
        g_autofree char *child = g_build_filename(from, name, NULL);
        g_autofree char *new_child = g_build_filename(to, name, NULL);
        if (!copy(copying, child, new_child))
            return false;
    }
    return true;
}

/* Import settings go first, so that the asset is never there without them. */
static bool copy_whole(Copying *copying, const GessoRename *rename)
{
    g_autofree char *folder = g_path_get_dirname(rename->to);
    g_autofree char *hidden = g_strdup_printf("%s/.gesso-copy-%08x", folder, g_random_int());
    int fault = gesso_disk_make_parents(rename->to, copying->made);
    if (!fault && !copy(copying, rename->from, hidden))
        return false;
    if (!fault)
        fault = gesso_disk_rename(hidden, rename->to);
    if (!fault)
        g_ptr_array_add(copying->made, g_strdup(rename->to));
    return !fault || refuse(copying, rename->from, g_strerror(fault));
}

bool gesso_file_duplicate(const char *from, const char *to, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    Copying copying = {.made = made, .problems = problems};
    if (gesso_disk_look_at(from) == GESSO_FOUND_NOTHING)
        return refuse(&copying, from, "it does not exist");
    if (gesso_path_below(to, from))
        return refuse(&copying, from, "the copy would lie within it");
    g_autoptr(GessoMove) move = gesso_move_new(gesso_index_scan_one(from));
    copying.move = move;
    gesso_move_add_rename(move, from, to);
    bool good = true;
    for (guint i = move->renames->len; good && i-- > 0;) {
        const GessoRename *rename = &g_array_index(move->renames, GessoRename, i);
        g_autofree char *shown = gesso_path_for_display(rename->to);
        g_autofree char *taken = g_strdup_printf("'%s' exists already; choose another name", shown);
        good = gesso_disk_has(rename->to) ? refuse(&copying, rename->from, taken) : copy_whole(&copying, rename);
    }
    if (good && gesso_file_find_kind(NULL, to) == GESSO_KIND_LEVEL)
        good = gesso_tiles_follow_file(from, to, problems);
    for (guint i = made->len; !good && i-- > 0;)
        g_remove(made->pdata[i]);
    return good;
}
