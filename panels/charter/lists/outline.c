#include "panels/charter/lists/outline.h"

#include "panels/charter/lists/search.h"

#include <stdlib.h>

GessoEntityTree *gesso_entity_tree_new(void)
{
    GessoEntityTree *outline = g_new0(GessoEntityTree, 1);
    outline->rows = g_array_new(FALSE, FALSE, sizeof(GessoTreeRow));
    outline->open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    outline->words = gesso_search_new("");
    return outline;
}

void gesso_entity_tree_free(GessoEntityTree *outline)
{
    g_clear_pointer(&outline->level, gesso_level_unref);
    g_array_unref(outline->rows);
    g_hash_table_unref(outline->open);
    g_strfreev(outline->words);
    g_free(outline);
}

void gesso_entity_tree_set_open(GessoEntityTree *outline, GessoNodeId id, bool open)
{
    if (open)
        g_hash_table_add(outline->open, g_strdup(id.text));
    else
        g_hash_table_remove(outline->open, id.text);
}

bool gesso_entity_tree_open_up_to(GessoEntityTree *outline, const GessoEntity *entity)
{
    bool was_folded = false;
    while ((entity = gesso_level_find(outline->level, entity->parent)))
        was_folded |= g_hash_table_add(outline->open, g_strdup(entity->id.text));
    return was_folded;
}

void gesso_entity_tree_set_search(GessoEntityTree *outline, const char *text)
{
    g_strfreev(outline->words);
    outline->words = gesso_search_new(text);
}

/* `path` holds the rows from the top down to the last entity. Of those, the first `listed` are among the rows. */
static void add_entity(GessoEntityTree *outline, GArray *path, guint *listed, guint index)
{
    const GessoEntity *entity = gesso_level_get(outline->level, index);
    GessoTreeRow *above = &g_array_index(path, GessoTreeRow, 0);
    guint depth = *entity->parent.text ? path->len : 0;
    while (depth > 0 &&
           !gesso_node_id_equal(gesso_level_get(outline->level, above[depth - 1].index)->id, entity->parent))
        depth--;
    *listed = MIN(*listed, depth);
    const bool is_searching = outline->words[0];
    const bool is_in_sight = depth == 0 || (*listed == depth && above[depth - 1].is_open);
    const bool holds = entity->kind == GESSO_ENTITY_GROUP || entity->kind == GESSO_ENTITY_PREFAB ||
                       entity->kind == GESSO_ENTITY_TERRAIN;
    const GessoTreeRow row = {
        .index = index,
        .depth = (int)depth,
        .has_children = holds && index + 1 < gesso_level_count(outline->level) &&
                        gesso_node_id_equal(gesso_level_get(outline->level, index + 1)->parent, entity->id),
        .is_open = holds && (is_searching || g_hash_table_contains(outline->open, entity->id.text)),
        .is_found = !is_searching || gesso_search_finds_entity(outline->words, entity),
    };
    g_array_set_size(path, depth + 1);
    g_array_index(path, GessoTreeRow, depth) = row;
    if (!row.is_found || !(is_searching || is_in_sight))
        return;
    g_array_append_vals(outline->rows, &g_array_index(path, GessoTreeRow, *listed), path->len - *listed);
    *listed = path->len;
}

void gesso_entity_tree_build(GessoEntityTree *outline, GessoLevel *level)
{
    g_autoptr(GessoLevel) earlier = outline->level;
    outline->level = gesso_level_ref(level);
    g_array_set_size(outline->rows, 0);
    g_autoptr(GArray) path = g_array_sized_new(FALSE, FALSE, sizeof(GessoTreeRow), 16);
    guint listed = 0;
    const guint count = (guint)gesso_level_count(level);
    for (guint i = 0; i < count; i++)
        if (gesso_level_get(level, i)->kind != GESSO_ENTITY_LAYER)
            add_entity(outline, path, &listed, i);
}

const GessoEntity *gesso_entity_tree_get_entity(const GessoEntityTree *outline, int row)
{
    return gesso_level_get(outline->level, gesso_entity_tree_get_row(outline, row)->index);
}

static int compare_rows(const void *a, const void *b)
{
    const guint left = ((const GessoTreeRow *)a)->index;
    const guint right = ((const GessoTreeRow *)b)->index;
    return (left > right) - (left < right);
}

int gesso_entity_tree_find_row(const GessoEntityTree *outline, GessoNodeId id)
{
    const int index = gesso_level_find_index(outline->level, id);
    if (index < 0 || outline->rows->len == 0)
        return -1;
    const GessoTreeRow sought = {.index = (guint)index};
    const GessoTreeRow *row = bsearch(&sought, outline->rows->data, outline->rows->len, sizeof sought, compare_rows);
    return row ? (int)(row - gesso_entity_tree_get_row(outline, 0)) : -1;
}
