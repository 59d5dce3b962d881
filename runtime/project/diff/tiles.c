/* A terrain's tiles are told of together. */
#include "runtime/level/tile-nodes.h"
#include "runtime/project/diff/outline.h"

#define MOST_NAMED 6

bool gesso_diff_is_terrain(const GessoDiffItem *item)
{
    return item->outline->version.style == GESSO_TREE_LEVEL && gesso_node_is(item->node, "terrain") &&
           gesso_schema_find(item->schema, "grid");
}

static void name_place(GString *places, const GessoTileNode *tile, guint index)
{
    if (index < MOST_NAMED)
        g_string_append_printf(places, "%s%d %d", index > 0 ? ", " : "", tile->column, tile->row);
    else if (index == MOST_NAMED)
        g_string_append(places, " and more");
}

/* Past the last, one that comes after all. */
static GessoTileNode get_tile(const GArray *tiles, guint index)
{
    return index < tiles->len ? g_array_index(tiles, GessoTileNode, index) : (GessoTileNode){.row = G_MAXINT};
}

void gesso_diff_tiles(GPtrArray *changes, const GessoDiffItem *terrain)
{
    g_autoptr(GArray) before = gesso_tile_nodes_list(terrain->partner->node, NULL);
    g_autoptr(GArray) after = gesso_tile_nodes_list(terrain->node, NULL);
    g_autoptr(GString) places = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0, k = 0; i < before->len || k < after->len;) {
        const GessoTileNode old = get_tile(before, i);
        const GessoTileNode new = get_tile(after, k);
        const int order = gesso_tile_nodes_compare(&old, &new);
        if (order != 0 || !gesso_checksum_equal(old.name, new.name))
            name_place(places, order < 0 ? &old : &new, count++);
        i += order <= 0;
        k += order >= 0;
    }
    g_autofree char *subject = gesso_diff_item_get_subject(terrain);
    if (count > 0)
        gesso_changes_add(changes, GESSO_CHANGE_CHANGED, subject, terrain->node->line,
                          "sculpting or paint changed in %u %s, at %s", count, count == 1 ? "tile" : "tiles",
                          places->str);
}
