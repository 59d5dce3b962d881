#include "resources/import/image-search.h"

#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-kinds.h"

#include <string.h>

enum { MAX_ENTRIES = 20000, MAX_FOLDERS = 200, TEXTURE_FOLDER_DEPTH = 2, MAX_NAME_BYTES = 1024 };

/* The files near a model. The first to be entered under a key is the nearest. */
typedef struct {
    GHashTable *by_name, *by_stem; /* Loose key to path. Only images are entered by their stem. */
    int entries_left, folders_left;
} Index;

static char *make_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(g_strdelimit(valid, " ", '_'), -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static char *make_stem_key(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    return make_key(stem);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, so that the result does not depend on the folder's order. */
static GPtrArray *list_folder(Index *index, const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = index->folders_left-- > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    const char *name = NULL;
    while (entries && index->entries_left-- > 0 && (name = g_dir_read_name(entries))) {
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static void enter(GHashTable *table, char *key, const char *path)
{
    if (g_hash_table_contains(table, key))
        g_free(key);
    else
        g_hash_table_insert(table, key, g_strdup(path));
}

static void enter_images(Index *index, const char *folder, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!gesso_path_is_image(name))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        enter(index->by_name, make_key(name), path);
        enter(index->by_stem, make_stem_key(name), path);
    }
}

static bool is_named_for_textures(const char *name)
{
    static const char *const whole[] = {"tex", "art", "img", "mat", "mats", NULL};
    static const char *const parts[] = {"textur", "maps", "images", "materials"};
    g_autofree char *key = make_key(name);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (strstr(key, parts[i]))
            return true;
    }
    return g_strv_contains(whole, key);
}

static void enter_tree(Index *index, const char *folder, int depth)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;
    g_autoptr(GPtrArray) names = list_folder(index, folder);
    enter_images(index, folder, names);
    for (guint i = 0; depth > 0 && i < names->len; i++) {
        g_autofree char *child = g_build_filename(folder, names->pdata[i], NULL);
        if (!gesso_path_is_image(child))
            enter_tree(index, child, depth - 1);
    }
}

/* A folder with the model's own name is entered first, since other models' folders hold files of the same names. */
static void enter_texture_folders(Index *index, const char *folder, const GPtrArray *names, const char *model_name)
{
    for (guint i = 0; i < names->len; i++) {
        if (!is_named_for_textures(names->pdata[i]))
            continue;
        g_autofree char *child = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *own = gesso_path_resolve_in_folder(model_name, child);
        enter_tree(index, own, 0);
        enter_tree(index, child, TEXTURE_FOLDER_DEPTH);
    }
}

/* A folder that holds a model holds that model's textures, not ours. */
static void enter_other_folders(Index *index, const char *folder, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *child = g_build_filename(folder, names->pdata[i], NULL);
        if (gesso_path_is_image(child) || gesso_path_has_suffix(child, ".fbm") ||
            !g_file_test(child, G_FILE_TEST_IS_DIR))
            continue;
        g_autoptr(GPtrArray) inside = list_folder(index, child);
        bool has_model = false;
        for (guint k = 0; k < inside->len; k++)
            has_model |= gesso_path_is_model(inside->pdata[k]);
        if (!has_model)
            enter_images(index, child, inside);
    }
}

static Index make_index(const char *path)
{
    Index index = {.by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   .by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   .entries_left = MAX_ENTRIES,
                   .folders_left = MAX_FOLDERS};
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *model_name = g_path_get_basename(path);
    if (strrchr(model_name, '.'))
        *strrchr(model_name, '.') = '\0';
    g_autoptr(GPtrArray) beside = list_folder(&index, folder);
    enter_images(&index, folder, beside);
    g_autofree char *media_name = g_strconcat(model_name, ".fbm", NULL); /* Where FBX tools unpack textures. */
    g_autofree char *media = gesso_path_resolve_in_folder(media_name, folder);
    enter_tree(&index, media, 0);
    enter_texture_folders(&index, folder, beside, model_name);
    g_autoptr(GPtrArray) above = list_folder(&index, parent);
    enter_texture_folders(&index, parent, above, model_name);
    enter_other_folders(&index, folder, beside);
    return index;
}

static char *keep_if_file(char *path)
{
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&path, g_free);
    return path;
}

/* "C:/art/maps/a.png" may be "maps/a.png" from the model's folder, or from the one above. */
static char *find_by_tail(const char *forward, const char *path)
{
    char *found = NULL;
    for (const char *slash = strchr(forward, '/'); slash && !found; slash = strchr(slash + 1, '/')) {
        const char *tail = slash + strspn(slash, "/");
        if (!strchr(tail, '/') || tail[0] == '.')
            continue;
        g_autofree char *above = g_strconcat("../", tail, NULL);
        found = keep_if_file(gesso_path_resolve(tail, path));
        if (!found)
            found = keep_if_file(gesso_path_resolve(above, path));
    }
    return found;
}

static char *find_image(Index *index, const char *name, const char *path)
{
    char *found = keep_if_file(gesso_path_resolve(name, path));
    g_autofree char *forward = g_strdelimit(g_strdup(name), "\\", '/');
    if (!found)
        found = find_by_tail(forward, path);
    if (found)
        return found;
    if (!index->by_name)
        *index = make_index(path);
    g_autofree char *base = g_path_get_basename(forward);
    g_autofree char *key = make_key(base);
    g_autofree char *stem = make_stem_key(base);
    const char *same = g_hash_table_lookup(index->by_name, key);
    return keep_if_file(g_strdup(same ? same : g_hash_table_lookup(index->by_stem, stem)));
}

void gesso_model_find_images(GessoModel *model, const char *path)
{
    Index index = {0};
    for (guint i = 0; i < model->images->len; i++) {
        GessoModelImage *image = gesso_model_get_image(model, i);
        if (!image->path && !image->embedded && strlen(image->name) <= MAX_NAME_BYTES)
            image->path = find_image(&index, image->name, path);
    }
    g_clear_pointer(&index.by_name, g_hash_table_unref);
    g_clear_pointer(&index.by_stem, g_hash_table_unref);
}
