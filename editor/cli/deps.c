#include "editor/cli/json.h"
#include "editor/cli/scope.h"
#include "resources/core/paths.h"
#include "runtime/project/index.h"
#include "runtime/terrain/files/tile-folders.h"

/* One of the two directions. */
typedef struct {
    const char *key, *heading;
    GPtrArray *(*list)(const GessoIndex *index, const char *path, bool through_others);
    bool names_others; /* The file names them, and they do not name it. */
} Direction;

static char *show(const char *path)
{
    g_autofree char *working = g_get_current_dir();
    const bool is_stock = gesso_path_is_shipped(path) && !gesso_path_below(path, working);
    return is_stock ? gesso_path_to_stored(path, "/") : gesso_path_for_display(path);
}

static GessoFileKind find_kind(const GessoIndex *index, const char *path)
{
    const GessoProjectFile *file = gesso_index_find(index, path);
    return file ? file->kind : gesso_file_find_kind(NULL, path);
}

static bool has_tiles(const GessoIndex *index, const char *path)
{
    g_autofree char *home = gesso_tiles_get_home(path);
    return find_kind(index, path) == GESSO_KIND_LEVEL && g_file_test(home, G_FILE_TEST_IS_DIR);
}

static void add_lines(GHashTable *lines, const GessoProjectFile *owner, const char *only_to)
{
    for (guint i = owner ? owner->references->len : 0; i-- > 0;) {
        const GessoReference *reference = &g_array_index(owner->references, GessoReference, i);
        if (!only_to || g_str_equal(reference->path, only_to))
            g_hash_table_insert(lines, only_to ? owner->path : reference->path, GINT_TO_POINTER(reference->line));
    }
}

/* From each file that is tied to `path` directly, to the line of the first reference between the two. */
static GHashTable *find_lines(const GessoIndex *index, const char *path, const Direction *direction)
{
    GHashTable *lines = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) direct = direction->list(index, path, false);
    if (direction->names_others)
        add_lines(lines, gesso_index_find(index, path), NULL);
    for (guint i = 0; !direction->names_others && i < direct->len; i++)
        add_lines(lines, gesso_index_find(index, direct->pdata[i]), path);
    return lines;
}

static void describe_tie(GessoRun *run, const GessoIndex *index, const char *path, GHashTable *lines)
{
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    const bool is_direct = g_hash_table_contains(lines, path);
    const int line = GPOINTER_TO_INT(g_hash_table_lookup(lines, path));
    g_autofree char *shown = show(path);
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "file", path);
    gesso_json_add_text(run->json, "kind", gesso_file_kind_get_name(find_kind(index, path)));
    gesso_json_add_boolean(run->json, "direct", is_direct);
    gesso_json_add_boolean(run->json, "exists", exists);
    if (line > 0)
        gesso_json_add_count(run->json, "line", (uint64_t)line);
    json_builder_end_object(run->json);
    g_string_append_printf(run->text, "  %s", shown);
    if (line > 0)
        g_string_append_printf(run->text, " (line %d)", line);
    g_string_append_printf(run->text, "%s%s\n", is_direct ? "" : " (through others)", exists ? "" : " (missing)");
}

/* A level uses its folder of tiles without naming it. */
static void describe_tiles(GessoRun *run, const GessoIndex *index, const char *path, bool is_direct)
{
    g_autofree char *home = gesso_tiles_get_home(path);
    g_autoptr(GHashTable) lines = g_hash_table_new(g_str_hash, g_str_equal);
    if (is_direct)
        g_hash_table_insert(lines, home, NULL);
    if (has_tiles(index, path))
        describe_tie(run, index, home, lines);
}

static void describe_direction(GessoRun *run, const GessoIndex *index, const char *path, const Direction *direction)
{
    g_autoptr(GPtrArray) all = direction->list(index, path, true);
    g_autoptr(GHashTable) lines = find_lines(index, path, direction);
    const bool uses_tiles = direction->names_others && has_tiles(index, path);
    g_string_append_printf(run->text, "%s:%s\n", direction->heading, all->len > 0 || uses_tiles ? "" : " nothing");
    gesso_json_begin_array(run->json, direction->key);
    if (uses_tiles)
        describe_tiles(run, index, path, true);
    for (int is_direct = 1; is_direct >= 0; is_direct--)
        for (guint i = 0; i < all->len; i++)
            if (g_hash_table_contains(lines, all->pdata[i]) == is_direct)
                describe_tie(run, index, all->pdata[i], lines);
    for (guint i = 0; direction->names_others && i < all->len; i++)
        describe_tiles(run, index, all->pdata[i], false);
    json_builder_end_array(run->json);
}

static void describe_file(GessoRun *run, GessoIndex *index, const char *path)
{
    static const Direction directions[] = {{"uses", "uses", gesso_index_list_uses, true},
                                           {"used_by", "used by", gesso_index_list_users, false}};
    g_autoptr(GPtrArray) users = gesso_index_list_users(index, path, false);
    const bool is_wanted = users->len > 0 && !g_file_test(path, G_FILE_TEST_EXISTS);
    if (is_wanted)
        gesso_diagnostics_warning(run->problems, GESSO_IN_FILE(path), "this file does not exist");
    else if (!gesso_file_exists(NULL, path))
        g_bytes_unref(gesso_file_read(path, 0, (GessoPlace){0}, run->problems));
    else
        g_array_unref(gesso_file_list_references(NULL, path, run->problems));
    if (gesso_diagnostics_count_errors(run->problems) > 0)
        return;
    gesso_index_take_in(index, path);
    gesso_json_add_text(run->json, "file", path);
    gesso_json_add_text(run->json, "kind", gesso_file_kind_get_name(find_kind(index, path)));
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++)
        describe_direction(run, index, path, &directions[i]);
}

static void describe_folder(GessoRun *run, const GessoIndex *index, const char *folder)
{
    g_autoptr(GPtrArray) unused = gesso_index_list_unused(index);
    g_autoptr(GString) lines = g_string_new(NULL);
    gesso_json_begin_array(run->json, "unused");
    for (guint i = 0; i < unused->len; i++) {
        const GessoProjectFile *file = unused->pdata[i];
        if (!gesso_path_below(file->path, folder))
            continue;
        g_autofree char *shown = show(file->path);
        g_string_append_printf(lines, "  %s\n", shown);
        json_builder_begin_object(run->json);
        gesso_json_add_text(run->json, "file", file->path);
        gesso_json_add_text(run->json, "kind", gesso_file_kind_get_name(file->kind));
        gesso_json_add_count(run->json, "bytes", file->size);
        json_builder_end_object(run->json);
    }
    json_builder_end_array(run->json);
    g_string_append_printf(run->text, "unused:%s\n%s", lines->len > 0 ? "" : " nothing", lines->str);
}

static void run_deps(GessoRun *run)
{
    g_autofree char *path = gesso_scope_find_operand(run->operands[0]);
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *working = gesso_path_from_argument(".");
    const bool is_stock = g_str_has_prefix(run->operands[0], GESSO_STOCK_PREFIX);
    g_autofree char *scope = gesso_scope_find(is_stock ? working : folder, run->problems);
    if (!scope)
        return;
    g_autoptr(GessoDiagnostics) unlisted = gesso_diagnostics_new();
    g_autoptr(GessoIndex) index = gesso_index_scan(scope, NULL, NULL, unlisted);
    for (size_t i = 0; i < gesso_diagnostics_count(unlisted); i++)
        gesso_diagnostics_warning(run->problems, gesso_diagnostics_get(unlisted, i)->place, "%s",
                                  gesso_diagnostics_get(unlisted, i)->message);
    gesso_json_add_text(run->json, "project", scope);
    if (is_folder)
        describe_folder(run, index, path);
    else
        describe_file(run, index, path);
}

const GessoCliCommand gesso_command_deps = {
    .name = "deps",
    .usage = "FILE|FOLDER",
    .summary = "List what a file uses and what uses it; or the assets in a folder that nothing uses",
    .example = "deps textures/brick.png",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = gesso_scope_options,
    .run = run_deps,
};
