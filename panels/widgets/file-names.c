#include "panels/widgets/file-names.h"

#include "materials/recipe.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-kinds.h"
#include "runtime/level/types.h"
#include "runtime/models/actor.h"
#include "runtime/particles/catalogue.h"

#include <string.h>

char *gesso_get_stem(const char *path)
{
    static const char *const long_suffixes[] = {GESSO_MATERIAL_SUFFIX, GESSO_PARTICLES_SUFFIX, GESSO_ACTOR_SUFFIX,
                                                GESSO_LEVEL_SUFFIX};
    char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    for (size_t i = 0; i < G_N_ELEMENTS(long_suffixes); i++)
        if (gesso_path_has_suffix(stem, long_suffixes[i]))
            dot = stem + strlen(stem) - strlen(long_suffixes[i]);
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

char *gesso_suggest_path_beside(const char *source, const char *suffix)
{
    const bool has_place = gesso_file_exists(NULL, source) && !gesso_path_is_shipped(source);
    g_autofree char *folder = has_place ? g_path_get_dirname(source) : g_get_current_dir();
    g_autofree char *stem = gesso_get_stem(source);
    return g_strconcat(folder, G_DIR_SEPARATOR_S, stem, suffix, NULL);
}

char *gesso_find_free_path(const char *neighbour, const char *stem, const char *suffix)
{
    g_autofree char *folder = g_path_get_dirname(neighbour);
    char *path = g_strdup_printf("%s/%s%s", folder, stem, suffix);
    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s/%s-%d%s", folder, stem, number, suffix);
    }
    return path;
}

char *gesso_make_numbered_untitled_path(GessoStore *store, const char *name)
{
    static GHashTable *counts;
    if (!counts)
        counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name)) + 1;
    g_hash_table_insert(counts, g_strdup(name), GINT_TO_POINTER(count));
    g_autofree char *stem = gesso_get_stem(name);
    g_autofree char *numbered = g_strdup_printf("%s-%d%s", stem, count, name + strlen(stem));
    return gesso_store_make_untitled_path(store, count == 1 ? name : numbered);
}

bool gesso_file_has_root(GessoStore *store, const char *path, const char *root)
{
    GessoDocument *document = gesso_store_find(store, path);
    if (!document && (gesso_path_is_image(path) || gesso_path_is_model(path)))
        return false;
    g_autofree char *text =
        document ? gesso_document_to_text(document) : gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL);
    g_autofree char *pattern = g_strdup_printf("(?>\\s+|<!--.*?-->|<[?!].*?>)*+<%s[\\s/>]", root);
    return text && g_regex_match_simple(pattern, text, G_REGEX_DOTALL | G_REGEX_ANCHORED, 0);
}

bool gesso_document_has_no_place(GessoDocument *document)
{
    return gesso_document_is_untitled(document) || gesso_path_is_shipped(gesso_document_get_path(document));
}
