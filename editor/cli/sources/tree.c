#include "editor/cli/sources/tree.h"

#include "editor/cli/json.h"
#include "resources/core/node-path.h"
#include "resources/core/paths.h"

#include <string.h>

typedef struct {
    const GessoTreeRules *rules;
    const char *file;
    GessoPropertyDocument *document;
    GessoDiagnostics *problems;
} Editor;

static const GessoNode *get_root(const Editor *editor)
{
    return gesso_property_document_get_root(editor->document);
}

static const GessoSchema *const *get_schemas(const Editor *editor)
{
    return gesso_property_document_get_schemas(editor->document);
}

static const GessoNode *find_node(const Editor *editor, const char *path, GessoDiagnostics *problems)
{
    return gesso_node_path_find(get_root(editor), path, editor->file, problems);
}

/* `path` begins at `start`. One that ends at a node, such as a parameter, means that node's `value`. */
static const GessoNode *find_property(const Editor *editor, const GessoNode *start, const char *path,
                                      const GessoProperty **property, GessoDiagnostics *problems)
{
    const GessoSchema *const *schemas = get_schemas(editor);
    g_autofree char *to_value = g_strconcat(path, "/value", NULL);
    const GessoNode *named = gesso_node_path_find(start, path, editor->file, NULL);
    const bool is_parameter = named && g_strcmp0(gesso_node_get(named, "name"), path) == 0;
    const GessoNode *node = NULL;
    if (!is_parameter)
        node = gesso_node_path_find_property(start, path, schemas, property, editor->file, NULL);
    if (!node && named)
        node = gesso_node_path_find_property(start, to_value, schemas, property, editor->file, NULL);
    if (node)
        return node;
    if (!named && !strchr(path, '/') && !start->parent)
        return gesso_node_path_find(start, path, editor->file, problems);
    return gesso_node_path_find_property(start, named ? to_value : path, schemas, property, editor->file, problems);
}

bool gesso_tree_set_attribute(GessoPropertyDocument *document, const GessoNode *node, const GessoProperty *property,
                              const char *value, GessoDiagnostics *problems)
{
    const char *path = gesso_document_get_path(GESSO_DOCUMENT(document));
    g_autofree char *stored = NULL;
    if (value && property->type == GESSO_VALUE_PATH)
        stored = gesso_path_to_stored(value, path);
    else if (value)
        stored = gesso_property_normalise(property, value, GESSO_IN_FILE(path), problems);
    if (value && !stored)
        return false;
    gesso_property_document_set(document, node, property->name, stored);
    return true;
}

static bool assign(const Editor *editor, const GessoNode *start, const char *assignment)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    bool good = false;
    if (editor->rules->assign_specially &&
        editor->rules->assign_specially(editor->document, start, parts[0], parts[1], &good, editor->problems))
        return good;
    const GessoProperty *property = NULL;
    const GessoNode *node = find_property(editor, start, parts[0], &property, editor->problems);
    if (!node)
        return false;
    const bool is_file = property->type == GESSO_VALUE_PATH;
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *file = is_file && parts[1][0] ? gesso_path_resolve_in_folder(parts[1], folder) : NULL;
    return editor->rules->set(editor->document, node, property, is_file ? file : parts[1], editor->problems);
}

static bool assign_all(const Editor *editor, const GessoNode *start, char **assignments)
{
    bool good = true;
    for (char **each = assignments; each && *each; each++)
        good = assign(editor, start, *each) && good;
    const Editor quiet = {editor->rules, editor->file, editor->document, NULL};
    for (char **each = assignments; good && editor->rules->is_made_again && each && *each; each++)
        if (editor->rules->is_made_again(*each))
            assign(&quiet, start, *each);
    return good;
}

bool gesso_tree_assign(const GessoTreeRules *rules, GessoPropertyDocument *document, char **assignments,
                       GessoDiagnostics *problems)
{
    const Editor editor = {rules, gesso_document_get_path(GESSO_DOCUMENT(document)), document, problems};
    return assign_all(&editor, get_root(&editor), assignments);
}

GessoPropertyDocument *gesso_tree_open(const GessoSourceFile *source, char **assignments, GessoDiagnostics *problems)
{
    const GessoTreeRules *rules = source->kind->tree;
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_open(source->path, rules->get_schemas(), problems);
    if (document && rules->prepare)
        rules->prepare(document);
    return document && gesso_tree_assign(rules, document, assignments, problems) ? g_steal_pointer(&document) : NULL;
}

void gesso_tree_save(GessoPropertyDocument *document, const GessoDiagnostics *left, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < gesso_diagnostics_count(left); i++) {
        GessoDiagnostic problem = *gesso_diagnostics_get(left, i);
        problem.severity = GESSO_SEVERITY_WARNING;
        gesso_diagnostics_add(problems, &problem);
    }
    if (gesso_document_is_modified(GESSO_DOCUMENT(document)))
        gesso_document_save(GESSO_DOCUMENT(document), problems);
}

static size_t count_errors_at(const GessoDiagnostics *problems, GessoPlace place)
{
    size_t count = 0;
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        count += problem->severity == GESSO_SEVERITY_ERROR && problem->place.line == place.line &&
                 g_strcmp0(problem->place.file, place.file) == 0;
    }
    return count;
}

/* By line, which a node keeps through edits, and not by wording, which changes with a name. */
static bool report_added_errors(const GessoDiagnostics *before, const GessoDiagnostics *after,
                                GessoDiagnostics *problems)
{
    bool any = false;
    for (size_t i = 0; i < gesso_diagnostics_count(after); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(after, i);
        if (problem->severity != GESSO_SEVERITY_ERROR ||
            count_errors_at(after, problem->place) <= count_errors_at(before, problem->place))
            continue;
        gesso_diagnostics_error(problems, problem->place, "after this edit, %s", problem->message);
        any = true;
    }
    return any;
}

static bool check_version(const Editor *editor)
{
    const char *version = gesso_node_get(get_root(editor), "version");
    const bool is_newer = version && g_ascii_strtod(version, NULL) > editor->rules->version;
    if (is_newer)
        gesso_diagnostics_error(editor->problems, (GessoPlace){editor->file, get_root(editor)->line, 0},
                                "this file has version %s, and this Gesso reads up to version %d; update Gesso",
                                version, editor->rules->version);
    return !is_newer;
}

static void edit(GessoRun *run, const GessoSourceFile *source, bool (*change)(const Editor *editor, GessoRun *run))
{
    g_autoptr(GessoPropertyDocument) document = gesso_tree_open(source, NULL, run->problems);
    const Editor editor = {source->kind->tree, source->path, document, run->problems};
    if (!document || !check_version(&editor))
        return;
    g_autoptr(GessoDiagnostics) before = gesso_diagnostics_new();
    editor.rules->validate(run, document, before);
    if (!change(&editor, run))
        return;
    g_autoptr(GessoDiagnostics) after = gesso_diagnostics_new();
    editor.rules->validate(run, document, after);
    if (!report_added_errors(before, after, run->problems))
        gesso_tree_save(document, after, run->problems);
}

static bool set_values(const Editor *editor, GessoRun *run)
{
    return assign_all(editor, get_root(editor), run->operands + 1);
}

void gesso_tree_set(GessoRun *run, const GessoSourceFile *source)
{
    edit(run, source, set_values);
}

static char *join_steps(char **words, guint count)
{
    GString *path = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(path, "%s%s", i > 0 ? "/" : "", words[i]);
    return g_string_free(path, FALSE);
}

static bool is_type(const Editor *editor, const char *word)
{
    return gesso_schemas_find(get_schemas(editor), word);
}

/* "Sparks drag" and "Sparks/drag" are the usual spellings; "drag Sparks" and "emitter Smoke" are understood. */
static const GessoNode *add_node(const Editor *editor, char **words, guint count)
{
    g_autofree char *path = join_steps(words, count);
    char *slash = strrchr(path, '/');
    const char *type = slash ? slash + 1 : path;
    const char *parent_path = slash ? path : "";
    if (slash)
        *slash = '\0';
    g_autofree char *naming = NULL;
    if (!is_type(editor, type) && is_type(editor, parent_path) && count == 2) {
        const GessoNode *named = find_node(editor, type, NULL);
        const bool is_parent = named && !gesso_node_is(named, words[0]);
        naming = is_parent ? NULL : g_strconcat("name=", words[1], NULL);
        parent_path = is_parent ? words[1] : "";
        type = words[0];
    }
    const GessoNode *parent = find_node(editor, parent_path, editor->problems);
    const GessoNode *node = parent ? editor->rules->add(editor->document, parent, type, editor->problems) : NULL;
    return node && (!naming || assign(editor, node, naming)) ? node : NULL;
}

static bool add_with_values(const Editor *editor, GessoRun *run)
{
    char **words = run->operands + 1;
    guint count = 0;
    while (words[count] && !strchr(words[count], '='))
        count++;
    const GessoNode *node = add_node(editor, words, count);
    if (!node || !assign_all(editor, node, words + count))
        return false;
    if (editor->rules->finish_adding)
        editor->rules->finish_adding(editor->document, node);
    g_autofree char *path = gesso_node_path_of(node);
    gesso_json_add_text(run->json, "path", path);
    return true;
}

void gesso_tree_add(GessoRun *run, const GessoSourceFile *source)
{
    edit(run, source, add_with_values);
}

/* A value is reset at once. A node only joins `doomed`, so that every path means what it did in the file. */
static bool take_out(const Editor *editor, const char *path, GPtrArray *doomed)
{
    const GessoNode *node = find_node(editor, path, NULL);
    if (!node && editor->rules->find_specially)
        node = editor->rules->find_specially(editor->document, path);
    if (node == get_root(editor)) {
        gesso_diagnostics_error(editor->problems, GESSO_IN_FILE(editor->file),
                                "'%s' is the whole file; name a node in it", path);
        return false;
    }
    if (node) {
        if (!g_ptr_array_find(doomed, node, NULL))
            g_ptr_array_add(doomed, (gpointer)node);
        return true;
    }
    const GessoProperty *property = NULL;
    node = gesso_node_path_find_property(get_root(editor), path, get_schemas(editor), &property, NULL, NULL);
    if (node)
        return editor->rules->set(editor->document, node, property, NULL, editor->problems);
    if (editor->rules->reset_specially && editor->rules->reset_specially(editor->document, path))
        return true;
    return find_node(editor, path, editor->problems);
}

static int compare_deepest_first(gconstpointer first, gconstpointer second)
{
    const GessoNode *a = *(const GessoNode *const *)first;
    const GessoNode *b = *(const GessoNode *const *)second;
    while (a && b) {
        a = a->parent;
        b = b->parent;
    }
    return (b != NULL) - (a != NULL);
}

static bool remove_all(const Editor *editor, GessoRun *run)
{
    char **paths = run->operands + 1;
    g_autoptr(GPtrArray) doomed = g_ptr_array_new();
    /* "Sparks drag", as `add` spells it, must not cost the whole of Sparks. */
    g_autofree char *joined = join_steps(paths, g_strv_length(paths));
    char *one_path[] = {joined, NULL};
    if (paths[1] && !strchr(paths[1], '/') && !find_node(editor, paths[1], NULL) &&
        !(editor->rules->find_specially && editor->rules->find_specially(editor->document, paths[1])))
        paths = one_path;
    bool good = true;
    for (char **path = paths; *path; path++)
        good = take_out(editor, *path, doomed) && good;
    g_ptr_array_sort(doomed, compare_deepest_first);
    for (guint i = 0; good && i < doomed->len; i++)
        editor->rules->remove(editor->document, doomed->pdata[i]);
    return good;
}

void gesso_tree_remove(GessoRun *run, const GessoSourceFile *source)
{
    edit(run, source, remove_all);
}
