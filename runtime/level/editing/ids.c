/* Lists of entities. */
#include "runtime/level/editing/draft-private.h"

GessoIds *gesso_ids_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
}

GessoIds *gesso_ids_new_one(GessoNodeId id)
{
    return g_array_append_vals(gesso_ids_new(), &id, 1);
}

static int compare_indices(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

GessoIds *gesso_level_list_outermost(const GessoLevel *level, const GessoIds *ids)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < ids->len; i++) {
        const int index = gesso_level_find_index(level, gesso_ids_get(ids, i));
        if (index >= 0 && !*gesso_level_get(level, (size_t)index)->scope.text)
            g_array_append_val(indices, index);
    }
    g_array_sort(indices, compare_indices);
    GessoIds *outermost = gesso_ids_new();
    size_t covered = 0;
    for (guint i = 0; i < indices->len; i++) {
        const size_t index = (size_t)g_array_index(indices, int, i);
        if (index < covered)
            continue;
        g_array_append_vals(outermost, &gesso_level_get(level, index)->id, 1);
        covered = gesso_level_find_end(level, index);
    }
    return outermost;
}
