#include "materials/editing/templates.h"

#include "resources/core/files.h"
#include "resources/core/paths.h"

char *gesso_find_effect_template(const char *name)
{
    static const char *const folders[] = {"surfaces/", "particles/", "post/", ""};
    for (size_t i = 0;; i++) {
        g_autofree char *file = g_strdup_printf("effects/%s%s.fx", folders[i], name);
        g_autofree char *path = gesso_path_in_stock(file);
        if (i + 1 == G_N_ELEMENTS(folders) || gesso_file_exists(NULL, path))
            return g_steal_pointer(&path);
    }
}
