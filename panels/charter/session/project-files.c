#include "panels/charter/session/project-files.h"

#include "resources/core/paths.h"
#include "resources/formats/model-kinds.h"

#include <string.h>

#define KEY "project-files"
#define MOST_ENTRIES 20000 /* So that a level in a home folder is still quick. */

struct _GessoProjectFiles {
    GObject parent;
    GessoLevelSession *session;
    char **paths;
    GCancellable *search;
};

G_DEFINE_FINAL_TYPE(GessoProjectFiles, gesso_project_files, G_TYPE_OBJECT)

bool gesso_path_fits(const char *path, const char *const *suffixes)
{
    for (; suffixes && *suffixes; suffixes++)
        if (gesso_path_has_suffix(path, *suffixes) && strlen(path) > strlen(*suffixes) &&
            path[strlen(path) - strlen(*suffixes) - 1] == '.')
            return true;
    return false;
}

/* Any picture may be a font bitmap, but few are. */
static bool is_font(const char *path)
{
    if (!gesso_path_fits(path, (const char *const[]){"png", "tga", "bmp", "dds", NULL}))
        return gesso_path_fits(path, (const char *const[]){"ttf", "otf", "ttc", NULL});
    g_autofree char *name = g_ascii_strdown(strrchr(path, '/'), -1);
    return strstr(name, "font") != NULL;
}

/* A .bin is a glTF's buffer, or is built from another file that is listed. */
static bool is_of_use(const char *path)
{
    static const char *const suffixes[] = {"actor.xml", "particles.xml", "level.xml", "material.xml",
                                           "fx",        "lua",           NULL};
    return gesso_path_fits(path, suffixes) || is_font(path) ||
           (!gesso_path_has_suffix(path, ".bin") && gesso_path_is_model(path));
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    const char *left = *(char *const *)a;
    const char *right = *(char *const *)b;
    const int order = g_ascii_strcasecmp(strrchr(left, '/'), strrchr(right, '/'));
    return order != 0 ? order : strcmp(left, right);
}

/* They lie among the examples, and are whole levels to start from rather than parts of one. */
static bool is_template(const char *path)
{
    bool found = false;
    for (const GessoLevelTemplate *row = gesso_level_templates; row->name && !found; row++) {
        g_autofree char *example = gesso_path_in_examples(row->example);
        g_autofree char *canonical = g_canonicalize_filename(example, NULL);
        found = g_str_equal(path, canonical);
    }
    return found;
}

/* The nearest files first. */
static GPtrArray *search_folder(const char *top, const char *unwanted, GCancellable *cancellable)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    guint visited = 0;
    for (guint i = 0; i < folders->len && !g_cancellable_is_cancelled(cancellable); i++) {
        g_autoptr(GDir) entries = g_dir_open(folders->pdata[i], 0, NULL);
        const char *name = NULL;
        while (entries && visited++ < MOST_ENTRIES && (name = g_dir_read_name(entries))) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            if (*name == '.' || g_str_equal(path, unwanted) ||
                (g_str_has_suffix(name, GESSO_LEVEL_SUFFIX) && is_template(path)))
                continue;
            if (is_of_use(path))
                g_ptr_array_add(found, g_steal_pointer(&path));
            else if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&path));
        }
    }
    g_ptr_array_sort(found, compare_names);
    return found;
}

static void search(GTask *task, gpointer source, gpointer level, GCancellable *cancellable)
{
    g_autofree char *project = gesso_project_find(NULL, level);
    g_autofree char *folder = g_path_get_dirname(project ? project : level);
    g_autofree char *stock = gesso_path_in_stock("particles");
    GPtrArray *paths = search_folder(folder, level, cancellable);
    g_ptr_array_extend_and_steal(paths, search_folder(stock, level, cancellable));
    g_ptr_array_add(paths, NULL);
    g_task_return_pointer(task, g_ptr_array_free(paths, FALSE), (GDestroyNotify)g_strfreev);
}

static void on_searched(GObject *source, GAsyncResult *result, gpointer data)
{
    g_auto(GStrv) paths = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!paths)
        return;
    GessoProjectFiles *files = data;
    g_clear_object(&files->search);
    gesso_level_session_set_busy(files->session, KEY, false);
    if (g_strv_equal((const char *const *)paths, gesso_project_files_list(files)))
        return;
    g_strfreev(files->paths);
    files->paths = g_steal_pointer(&paths);
    g_signal_emit_by_name(files, "changed");
}

void gesso_project_files_refresh(GessoProjectFiles *files)
{
    g_cancellable_cancel(files->search);
    g_clear_object(&files->search);
    files->search = g_cancellable_new();
    gesso_level_session_set_busy(files->session, KEY, true);
    const char *level = gesso_document_get_path(gesso_level_session_get_document(files->session));
    g_autoptr(GTask) task = g_task_new(NULL, files->search, on_searched, files);
    g_task_set_task_data(task, g_strdup(level), g_free);
    g_task_run_in_thread(task, search);
}

const char *const *gesso_project_files_list(GessoProjectFiles *files)
{
    return (const char *const *)files->paths;
}

static void finalize(GObject *object)
{
    GessoProjectFiles *files = GESSO_PROJECT_FILES(object);
    g_cancellable_cancel(files->search);
    g_clear_object(&files->search);
    g_strfreev(files->paths);
    G_OBJECT_CLASS(gesso_project_files_parent_class)->finalize(object);
}

static void gesso_project_files_class_init(GessoProjectFilesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("changed", GESSO_TYPE_PROJECT_FILES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_project_files_init(GessoProjectFiles *files)
{
    files->paths = g_new0(char *, 1);
}

GessoProjectFiles *gesso_project_files_of(GessoLevelSession *session)
{
    GessoProjectFiles *files = g_object_get_data(G_OBJECT(session), KEY);
    if (files)
        return files;
    files = g_object_new(GESSO_TYPE_PROJECT_FILES, NULL);
    files->session = session;
    g_object_set_data_full(G_OBJECT(session), KEY, files, g_object_unref);
    g_signal_connect_object(gesso_level_session_get_services(session)->store, "document-moved",
                            G_CALLBACK(gesso_project_files_refresh), files, G_CONNECT_SWAPPED);
    gesso_project_files_refresh(files);
    return files;
}
