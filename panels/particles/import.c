#include "panels/particles/import.h"

#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/particles/editing/edits.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#define KEPT_SECONDS ((gint64)30 * 24 * 3600) /* For which an editor that was killed still finds its textures. */
#define MAX_TEXTURE_BYTES ((size_t)256 << 20)

typedef struct {
    char *source, *converted;
} Job;

static char *get_imports_folder(GessoStore *store)
{
    return g_build_filename(gesso_store_get_state_folder(store), "imports", NULL);
}

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries))) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

static void remove_old_imports(const char *imports)
{
    g_autoptr(GDir) entries = g_dir_open(imports, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries))) {
        g_autofree char *folder = g_build_filename(imports, name, NULL);
        GStatBuf facts;
        if (g_stat(folder, &facts) == 0 && g_get_real_time() / G_USEC_PER_SEC - facts.st_mtime > KEPT_SECONDS)
            remove_folder(folder);
    }
}

static void free_job(gpointer data)
{
    Job *job = data;
    g_autofree char *folder = g_path_get_dirname(job->converted);
    g_unlink(job->converted);
    g_rmdir(folder); /* Unless it holds a texture. */
    g_free(job->source);
    g_free(job->converted);
    g_free(job);
}

static void on_converted(GObject *child, GAsyncResult *result, gpointer data)
{
    g_autoptr(GTask) task = data;
    GError *error = NULL;
    GBytes *output = NULL;
    if (g_subprocess_communicate_finish(G_SUBPROCESS(child), result, &output, NULL, &error)) {
        g_task_return_pointer(task, output, (GDestroyNotify)g_bytes_unref);
    } else {
        g_subprocess_force_exit(G_SUBPROCESS(child));
        g_task_return_error(task, error);
    }
}

void gesso_particle_import_async(GessoStore *store, const char *path, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer data)
{
    g_autofree char *imports = get_imports_folder(store);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *stem = gesso_get_stem(path);
    remove_old_imports(imports);
    Job *job = g_new(Job, 1);
    *job = (Job){g_strdup(path), g_strdup_printf("%s/%s/%s" GESSO_PARTICLES_SUFFIX, imports, unique, stem)};
    GTask *task = g_task_new(store, cancellable, callback, data);
    g_task_set_task_data(task, job, free_job);

    GError *error = NULL;
    g_autofree char *program = gesso_path_of_program("gesso-cli");
    g_autoptr(GSubprocess) child = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                                    &error, program, "convert", path, job->converted, "--json", NULL);
    if (child) {
        g_subprocess_communicate_async(child, NULL, cancellable, on_converted, task);
    } else {
        g_task_return_error(task, error);
        g_object_unref(task);
    }
}

static void add_diagnostic(JsonNode *node, const char *source, GessoDiagnostics *problems)
{
    JsonObject *object = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
    if (!object)
        return;
    const bool is_error = g_str_equal(json_object_get_string_member_with_default(object, "severity", ""), "error");
    const GessoDiagnostic problem = {
        .severity = is_error ? GESSO_SEVERITY_ERROR : GESSO_SEVERITY_WARNING,
        .place = {source, (int)json_object_get_int_member_with_default(object, "line", 0), 0},
        .message = json_object_get_string_member_with_default(object, "message", ""),
    };
    gesso_diagnostics_add(problems, &problem);
}

static void read_diagnostics(GBytes *output, const char *source, GessoDiagnostics *problems)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(output, &size);
    g_autoptr(JsonParser) parser = json_parser_new();
    const bool parsed = size > 0 && json_parser_load_from_data(parser, text, (gssize)size, NULL);
    JsonNode *root = parsed ? json_parser_get_root(parser) : NULL;
    JsonNode *list =
        root && JSON_NODE_HOLDS_OBJECT(root) ? json_object_get_member(json_node_get_object(root), "diagnostics") : NULL;
    JsonArray *each = list && JSON_NODE_HOLDS_ARRAY(list) ? json_node_get_array(list) : NULL;
    for (guint i = 0; each && i < json_array_get_length(each); i++)
        add_diagnostic(json_array_get_element(each, i), source, problems);
}

static GessoPropertyDocument *adopt(GessoStore *store, const Job *job, GessoDiagnostics *problems)
{
    GessoNode *root = gesso_xml_read(NULL, job->converted, (GessoPlace){0}, NULL);
    if (!root) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(job->source), "converting it gave no particle system");
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(job->converted);
    g_autofree char *path = gesso_make_numbered_untitled_path(store, name);
    gesso_node_rebase(root, gesso_particle_schemas_get(), job->converted, path);
    GessoPropertyDocument *document = gesso_property_document_new_untitled(path, gesso_particle_schemas_get(), root);
    gesso_store_add(store, GESSO_DOCUMENT(document));
    return document;
}

bool gesso_particle_import_finish(GAsyncResult *result, GessoPropertyDocument **document, GessoDiagnostics *problems)
{
    GTask *task = G_TASK(result);
    const Job *job = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) output = g_task_propagate_pointer(task, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return false;
    if (error)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(job->source), "%s", error->message);
    else
        read_diagnostics(output, job->source, problems);
    const bool failed = gesso_diagnostics_count_errors(problems) > 0;
    *document = failed ? NULL : adopt(g_task_get_source_object(task), job, problems);
    return true;
}

/* Named after the document. A file of that name with the same content is taken to be an earlier copy. */
static char *copy_beside(const char *texture, const char *document, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(texture, MAX_TEXTURE_BYTES, (GessoPlace){0}, problems);
    if (!bytes)
        return NULL;
    const char *dot = strrchr(strrchr(texture, G_DIR_SEPARATOR), '.');
    g_autofree char *stem = gesso_get_stem(document);
    g_autofree char *path = gesso_suggest_path_beside(document, dot ? dot : "");
    g_autoptr(GBytes) there = gesso_file_read(path, MAX_TEXTURE_BYTES, (GessoPlace){0}, NULL);
    if (there && g_bytes_equal(there, bytes))
        return g_steal_pointer(&path);
    g_autofree char *free_path = gesso_find_free_path(document, stem, dot ? dot : "");
    const bool written = gesso_file_write(free_path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), problems);
    return written ? g_steal_pointer(&free_path) : NULL;
}

bool gesso_particle_import_move_textures(GessoStore *store, GessoPropertyDocument *document, GessoDiagnostics *problems)
{
    g_autofree char *imports = get_imports_folder(store);
    bool moved = true;
    gesso_document_begin(GESSO_DOCUMENT(document), "Keep the Texture Beside the File");
    for (guint i = 0; moved && i < gesso_property_document_get_root(document)->children->len; i++) {
        const GessoNode *node = gesso_property_document_get_root(document)->children->pdata[i];
        g_autofree char *texture =
            gesso_node_is(node, "emitter") ? gesso_particle_node_get_value(document, node, "texture") : NULL;
        if (!texture || !g_str_has_prefix(texture, imports) || !gesso_file_exists(NULL, texture))
            continue;
        g_autofree char *copy = copy_beside(texture, gesso_document_get_path(GESSO_DOCUMENT(document)), problems);
        moved = copy && gesso_particle_edit_set(document, node, "texture", copy, problems);
    }
    gesso_document_commit(GESSO_DOCUMENT(document));
    return moved;
}
