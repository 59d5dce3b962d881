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

size_t gesso_level_find_end(const GessoLevel *level, size_t index)
{
    size_t end = index + 1;
    while (end < gesso_level_count(level) && gesso_level_get_row(level, end)->parent >= (int)index)
        end++;
    return end;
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

bool gesso_entity_is_of_whole_level(const GessoEntity *entity)
{
    return entity->kind == GESSO_ENTITY_AGENT || entity->kind == GESSO_ENTITY_SUN || entity->kind == GESSO_ENTITY_LAYER;
}

int gesso_node_find_index(const GessoNode *node)
{
    guint index = 0;
    g_ptr_array_find(node->parent->children, node, &index);
    return (int)index;
}
