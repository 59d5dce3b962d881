#include "panels/shader/session/tuning.h"

#include "materials/recipe.h"

#include <string.h>

static char *get_folder(GessoStore *store)
{
    return g_build_filename(gesso_store_get_state_folder(store), "tuning", NULL);
}

char *gesso_tuning_get_path(GessoStore *store, const char *effect)
{
    g_autofree char *folder = get_folder(store);
    return g_build_filename(folder, effect, "values" GESSO_MATERIAL_SUFFIX, NULL);
}

char *gesso_tuning_find_effect(GessoStore *store, const char *path)
{
    g_autofree char *folder = get_folder(store);
    const size_t length = strlen(folder);
    const bool inside = strncmp(path, folder, length) == 0 && G_IS_DIR_SEPARATOR(path[length]);
    return inside ? g_path_get_dirname(path + length) : NULL;
}

GessoPropertyDocument *gesso_tuning_open(GessoStore *store, const char *effect)
{
    g_autofree char *path = gesso_tuning_get_path(store, effect);
    GessoPropertyDocument *tuning = gesso_store_open_properties(store, path, gesso_material_schemas, NULL);
    if (tuning)
        return tuning;
    GessoNode *root = gesso_node_new("material");
    gesso_node_set(root, "version", G_STRINGIFY(GESSO_MATERIAL_VERSION));
    tuning = gesso_property_document_new_untitled(path, gesso_material_schemas, root);
    gesso_store_add(store, GESSO_DOCUMENT(tuning));
    return tuning;
}

bool gesso_tuning_save(GessoStore *store, GessoPropertyDocument *tuning, const char *effect, GessoDiagnostics *problems)
{
    g_autofree char *path = gesso_tuning_get_path(store, effect);
    return gesso_document_save_as(GESSO_DOCUMENT(tuning), path, problems);
}
