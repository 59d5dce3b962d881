#include "runtime/level/tile-nodes.h"

#include "runtime/terrain/files/tile-format.h"

#define LAST_PLACE ((GESSO_TERRAIN_MOST_SAMPLES - 1) / GESSO_TILE_SIDE)

static bool read_place(const char **text, int *place)
{
    char *end = NULL;
    const gint64 number = g_ascii_strtoll(*text, &end, 10);
    if (end == *text || number < 0 || number > LAST_PLACE)
        return false;
    *place = (int)number;
    *text = end + strspn(end, " ,\t\n");
    return true;
}

static bool read_node(const GessoNode *node, GessoTileNode *tile, GessoDiagnostics *problems)
{
    const char *at = gesso_node_get(node, "at");
    const char *rest = at ? at : "";
    tile->node = node;
    if (!read_place(&rest, &tile->column) || !read_place(&rest, &tile->row) || *rest) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "a tile is not used: 'at' must be a column and a row from 0 to %d, not '%.80s'",
                                LAST_PLACE, at ? at : "");
        return false;
    }
    if (gesso_tile_name_parse(gesso_node_get(node, "content"), &tile->name))
        return true;
    gesso_diagnostics_error(problems, (GessoPlace){0},
                            "the tile at \"%d %d\" is not used: 'content' must be 32 hexadecimal digits", tile->column,
                            tile->row);
    return false;
}

int gesso_tile_nodes_compare(gconstpointer a, gconstpointer b)
{
    const GessoTileNode *first = a;
    const GessoTileNode *second = b;
    return first->row != second->row ? first->row - second->row : first->column - second->column;
}

static void drop_repeats(GArray *tiles, GessoDiagnostics *problems)
{
    GessoTileNode *all = (GessoTileNode *)(void *)tiles->data;
    guint kept = 0;
    for (guint i = 0; i < tiles->len; i++)
        if (kept == 0 || gesso_tile_nodes_compare(&all[kept - 1], &all[i]) != 0)
            all[kept++] = all[i];
        else if (!gesso_checksum_equal(all[kept - 1].name, all[i].name))
            gesso_diagnostics_warning(problems, (GessoPlace){0},
                                      "two tiles are at \"%d %d\", as after a merge, and only the first is used; "
                                      "delete the line of the one that you do not want",
                                      all[i].column, all[i].row);
    g_array_set_size(tiles, kept);
}

GArray *gesso_tile_nodes_list(const GessoNode *terrain, GessoDiagnostics *problems)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(GessoTileNode));
    for (guint i = 0; i < terrain->children->len; i++) {
        GessoTileNode tile;
        if (gesso_node_is(terrain->children->pdata[i], "tile") &&
            read_node(terrain->children->pdata[i], &tile, problems))
            g_array_append_val(tiles, tile);
    }
    g_array_sort(tiles, gesso_tile_nodes_compare); /* It is stable. */
    drop_repeats(tiles, problems);
    return tiles;
}
