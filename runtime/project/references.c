/* From mentions to files, found as the loader of each format finds them. */
#include "runtime/project/references.h"

#include "materials/include-places.h"
#include "resources/core/paths.h"
#include "resources/import/image-search.h"
#include "runtime/project/mentions.h"

#include <string.h>

static void clear_reference(gpointer data)
{
    GessoReference *reference = data;
    g_free(reference->stored);
    g_free(reference->path);
    g_free(reference->found_by);
}

GArray *gesso_references_new(void)
{
    GArray *references = g_array_new(FALSE, FALSE, sizeof(GessoReference));
    g_array_set_clear_func(references, clear_reference);
    return references;
}

static char *resolve(const GessoSurroundings *around, const char *stored, const char *owner)
{
    g_autofree char *folder = g_path_get_dirname(owner);
    return gesso_finder_resolve(around->finder, stored, folder);
}

/* Takes `path`, and gives it back only if a file is there. */
static char *keep_if_file(const GessoSurroundings *around, char *path)
{
    if (gesso_finder_look_at(around->finder, path) != GESSO_FOUND_FILE &&
        !(around->overlay && gesso_file_exists(around->overlay, path)))
        g_clear_pointer(&path, g_free);
    return path;
}

static char *find_beside(const GessoSurroundings *around, const char *stored, const char *owner)
{
    const char *name = stored + strlen(stored);
    while (name > stored && !strchr("/\\", name[-1]))
        name--;
    return keep_if_file(around, resolve(around, name, owner));
}

static char *find_library(const GessoSurroundings *around, const char *stored, const char *owner)
{
    char *found = find_beside(around, stored, owner);
    const char *dot = strrchr(owner, '.');
    if (found || !dot)
        return found;
    g_autofree char *namesake = g_strdup_printf("%.*s.mtl", (int)(dot - owner), owner);
    return find_beside(around, namesake, owner);
}

/* The search lists many folders, so it is the last resort. A tail of the name that has folders would come first in it.
 */
static char *find_image(const GessoSurroundings *around, const char *stored, const char *owner)
{
    g_autofree char *forward = g_strdelimit(g_strdup(stored), "\\", '/');
    for (const char *slash = strchr(forward, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *tail = slash + strspn(slash, "/");
        g_autofree char *above = g_strconcat("../", tail, NULL);
        char *found = tail[0] == '.' ? NULL : keep_if_file(around, resolve(around, tail, owner));
        if (!found && tail[0] != '.' && strchr(tail, '/'))
            found = keep_if_file(around, resolve(around, above, owner));
        if (found)
            return found;
    }
    if (around->knows_stem && !around->knows_stem(stored, around->data))
        return NULL;
    g_autoptr(GessoModel) model = gesso_model_new();
    const GessoModelImage image = {.name = g_strdup(stored)};
    g_array_append_val(model->images, image);
    gesso_model_find_images(model, owner);
    return g_strdup(gesso_model_get_image(model, 0)->path);
}

static char *find_include(const GessoSurroundings *around, const char *stored, const char *owner)
{
    g_autofree char *stock = gesso_path_in_stock("effects");
    char *found = keep_if_file(around, gesso_finder_resolve(around->finder, stored, stock));
    g_auto(GStrv) names = found ? NULL : gesso_include_list_last_resorts(stored, owner);
    for (char **name = names; !found && *name; name++) {
        found = keep_if_file(around, resolve(around, *name, owner));
        if (g_strcmp0(found, owner) == 0)
            g_clear_pointer(&found, g_free);
    }
    return found;
}

static char *search(const GessoMention *mention, const char *owner, const GessoSurroundings *around)
{
    if (mention->naming == GESSO_NAMES_LIBRARY)
        return find_library(around, mention->stored, owner);
    if (mention->naming == GESSO_NAMES_IMAGE)
        return find_image(around, mention->stored, owner);
    return mention->naming == GESSO_NAMES_INCLUDE ? find_include(around, mention->stored, owner) : NULL;
}

/* Takes `path`. */
static void add_reference(GArray *references, const GessoMention *mention, char *path, const char *found_by,
                          bool exists)
{
    const GessoReference reference = {
        .stored = g_strdup(mention->stored),
        .path = path,
        .found_by = g_strdup(found_by),
        .line = mention->line,
        .exists = exists,
        .is_include = mention->naming == GESSO_NAMES_INCLUDE,
        .is_link = mention->naming == GESSO_NAMES_LINK,
        .is_height_map = mention->naming == GESSO_NAMES_HEIGHT_MAP,
        .is_fixed = mention->spelt == GESSO_SPELT_IN_BINARY,
    };
    g_array_append_val(references, reference);
}

/* As Direct3D's compiler does, ours looks beside every file on the way to the includer. */
static bool add_inherited(const GessoMention *mention, const char *owner, const GessoSurroundings *around,
                          GArray *references)
{
    if (mention->naming != GESSO_NAMES_INCLUDE || !around->list_includers ||
        !around->knows_stem(mention->stored, around->data))
        return false;
    const guint before = references->len;
    g_autoptr(GPtrArray) includers = around->list_includers(owner, around->data);
    for (guint i = 0; i < includers->len; i++) {
        char *path = keep_if_file(around, resolve(around, mention->stored, includers->pdata[i]));
        if (path)
            add_reference(references, mention, path, includers->pdata[i], true);
    }
    return references->len > before;
}

void gesso_mention_resolve(const GessoMention *mention, const char *owner, const GessoSurroundings *around,
                           GArray *references)
{
    g_autofree char *meant = resolve(around, mention->stored, owner);
    const bool takes_folder = mention->naming == GESSO_NAMES_LINK;
    char *found = takes_folder && gesso_finder_look_at(around->finder, meant) != GESSO_FOUND_NOTHING
                      ? g_strdup(meant)
                      : keep_if_file(around, g_strdup(meant));
    if (!found && add_inherited(mention, owner, around, references))
        return;
    if (!found)
        found = search(mention, owner, around);
    add_reference(references, mention, found ? found : g_steal_pointer(&meant), NULL, found != NULL);
}

GArray *gesso_file_list_references(const GessoOverlay *overlay, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoFinder) finder = gesso_finder_new();
    const GessoSurroundings around = {.finder = finder, .overlay = overlay};
    g_auto(GessoReading) reading = {.path = path, .kind = gesso_file_find_kind(overlay, path)};
    gesso_reading_load(&reading, &around, problems);
    GArray *references = gesso_references_new();
    for (guint i = 0; i < reading.mentions->len; i++)
        gesso_mention_resolve(&g_array_index(reading.mentions, GessoMention, i), path, &around, references);
    return references;
}

static void list_paths(const GessoNode *node, const GessoSchema *const *schemas, GArray *paths)
{
    for (guint i = 0; node->kind == GESSO_NODE_ELEMENT && i < node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        const GessoNaming naming = gesso_attribute_find_naming(schemas, node, attribute->name);
        const GessoTreePath path = {node, attribute->name, attribute->value, naming == GESSO_NAMES_LINK};
        if (*attribute->value && naming != GESSO_NAMES_NOTHING)
            g_array_append_val(paths, path);
    }
    for (guint i = 0; i < node->children->len; i++)
        list_paths(node->children->pdata[i], schemas, paths);
}

static GArray *list_tree_paths(const GessoSurroundings *around, const GessoNode *root, const char *path)
{
    GArray *paths = g_array_new(FALSE, FALSE, sizeof(GessoTreePath));
    const GessoSchema *const *schemas =
        gesso_finder_get_schemas(around->finder, around->overlay, gesso_root_find_kind(root->type), path);
    if (schemas)
        list_paths(root, schemas, paths);
    return paths;
}

GArray *gesso_tree_list_paths(const GessoOverlay *overlay, const GessoNode *root, const char *path)
{
    g_autoptr(GessoFinder) finder = gesso_finder_new();
    return list_tree_paths(&(GessoSurroundings){.finder = finder, .overlay = overlay}, root, path);
}

GPtrArray *gesso_tree_resolve_paths(const GessoOverlay *overlay, GessoNode *root, const char *path)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GessoFinder) finder = gesso_finder_new();
    const GessoSurroundings around = {.finder = finder, .overlay = overlay};
    g_autoptr(GArray) paths = list_tree_paths(&around, root, path);
    /* A level names a few files many times, and the live link asks at each step of a drag. */
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < paths->len; i++) {
        const GessoTreePath *found = &g_array_index(paths, GessoTreePath, i);
        char *exact = g_hash_table_lookup(known, found->stored);
        if (!exact) {
            char *file = resolve(&around, found->stored, path);
            g_ptr_array_add(files, file);
            /* A folder that holds the file would get a name that differs with the checkout. */
            exact = gesso_path_below(path, file) ? g_strdup(found->stored) : gesso_path_to_stored(file, path);
            g_hash_table_insert(known, g_strdup(found->stored), exact);
        }
        if (!g_str_equal(exact, found->stored))
            gesso_node_set((GessoNode *)found->node, found->attribute, exact);
    }
    return files;
}

void gesso_tree_make_paths_exact(const GessoOverlay *overlay, GessoNode *root, const char *path)
{
    g_ptr_array_unref(gesso_tree_resolve_paths(overlay, root, path));
}
