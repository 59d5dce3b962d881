#include "materials/wearer.h"

#include "resources/core/paths.h"

GessoNode *gesso_wearer_to_material(const GessoNode *wearer, const char *path, const GessoOverlay *overlay,
                                    GPtrArray *files, GessoDiagnostics *problems)
{
    const char *stored = gesso_node_get(wearer, "material");
    g_autofree char *file = stored && *stored ? gesso_path_resolve(stored, path) : NULL;
    if (!file || !gesso_file_exists(overlay, file)) {
        gesso_diagnostics_error(problems, (GessoPlace){path, wearer->line, 0},
                                "cannot find the material '%s'; its path starts from this file's folder",
                                stored ? stored : "");
        if (file && files)
            g_ptr_array_add(files, g_steal_pointer(&file));
        return NULL;
    }
    GessoNode *root = gesso_node_new("material");
    root->line = wearer->line;
    gesso_node_set(root, gesso_path_has_suffix(file, ".xml") ? "parent" : "effect", stored);
    gesso_node_set(root, "technique", gesso_node_get(wearer, "technique"));
    for (guint i = 0; i < wearer->children->len; i++)
        gesso_node_insert(root, -1, gesso_node_copy(wearer->children->pdata[i]));
    return root;
}
