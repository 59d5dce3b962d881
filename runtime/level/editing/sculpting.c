#include "runtime/level/editing/sculpting.h"

#include "runtime/level/editing/draft-private.h"
#include "runtime/level/editing/tile-reserve.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/terrains.h"
#include "runtime/level/tile-nodes.h"

#include <stdlib.h>

GessoTerrain *gesso_terrain_keep_tiles(const GessoTerrain *terrain, GessoDiagnostics *problems)
{
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(terrain, NULL);
    g_autofree GessoPlacedTile *kept = g_new(GessoPlacedTile, tiles->len);
    size_t count = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const GessoPlacedTile *placed = &g_array_index(tiles, GessoPlacedTile, i);
        GessoChecksum name;
        if (gesso_tile_get_name(placed->tile, &name))
            continue;
        g_autoptr(GessoTileContent) content = gesso_tile_load(placed->tile);
        kept[count++] = (GessoPlacedTile){placed->column, placed->row, gesso_tile_reserve_add(content, problems)};
    }
    GessoTerrain *stored = gesso_terrain_with_tiles(terrain, kept, count);
    while (count > 0)
        gesso_tile_unref(kept[--count].tile);
    return stored;
}

/* Before the first that follows it, or else at the end. */
static void insert_node(GessoPropertyDocument *document, const GessoNode *terrain, const GArray *nodes,
                        const GessoTileNode *wanted, const char *content)
{
    guint next = 0;
    while (next < nodes->len && gesso_tile_nodes_compare(&g_array_index(nodes, GessoTileNode, next), wanted) < 0)
        next++;
    const int index = next < nodes->len ? gesso_node_find_index(g_array_index(nodes, GessoTileNode, next).node) : -1;
    g_autofree char *at = g_strdup_printf("%d %d", wanted->column, wanted->row);
    GessoNode *node = gesso_node_new("tile");
    gesso_node_set(node, "at", at);
    gesso_node_set(node, "content", content);
    gesso_property_document_insert(document, terrain, index, node);
}

static void write_tiles(GessoPropertyDocument *document, const GessoNode *node, const GArray *nodes,
                        const GessoTerrain *terrain)
{
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(terrain, NULL);
    for (guint i = 0; i < tiles->len; i++) {
        const GessoPlacedTile *placed = &g_array_index(tiles, GessoPlacedTile, i);
        GessoTileNode wanted = {.column = placed->column, .row = placed->row};
        gesso_tile_get_name(placed->tile, &wanted.name);
        const GessoTileNode *present =
            nodes->len > 0 ? bsearch(&wanted, nodes->data, nodes->len, sizeof wanted, gesso_tile_nodes_compare) : NULL;
        if (present && gesso_checksum_equal(present->name, wanted.name))
            continue;
        g_autofree char *content = gesso_checksum_to_text(wanted.name);
        if (present)
            gesso_property_document_set(document, present->node, "content", content);
        else
            insert_node(document, node, nodes, &wanted, content);
    }
}

/* A node that was not in use stays. */
static void remove_emptied(GessoPropertyDocument *document, const GArray *nodes, const GessoTerrain *before,
                           const GessoTerrain *after)
{
    for (guint i = 0; i < nodes->len; i++) {
        const GessoTileNode *tile = &g_array_index(nodes, GessoTileNode, i);
        if (gesso_terrain_get_tile(before, tile->column, tile->row) &&
            !gesso_terrain_get_tile(after, tile->column, tile->row))
            gesso_property_document_remove(document, tile->node);
    }
}

static guint count_tile_nodes(const GessoNode *terrain)
{
    guint count = 0;
    for (guint i = 0; i < terrain->children->len; i++)
        count += gesso_node_is(terrain->children->pdata[i], "tile");
    return count;
}

/* On another grid, a node that is not in use would come to lie in the wrong place. */
static bool would_misplace(const GessoNode *node, const GessoTerrain *before, const GessoTerrain *after)
{
    const GessoTerrainGrid *old = gesso_terrain_get_grid(before);
    const GessoTerrainGrid *new = gesso_terrain_get_grid(after);
    if (old->width == new->width && old->depth == new->depth)
        return false;
    g_autoptr(GArray) used = gesso_terrain_list_changes(before, NULL);
    return used->len != count_tile_nodes(node);
}

static void write_grid(GessoPropertyDocument *document, const GessoNode *node, const GessoTerrain *terrain)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    g_autofree char *text = g_strdup_printf("%d %d", grid->width, grid->depth);
    gesso_property_document_set(document, node, "grid", count_tile_nodes(node) > 0 ? text : NULL);
}

bool gesso_level_edit_sculpt(GessoLevelDraft *draft, GessoNodeId id, const GessoTerrain *terrain, const char *label,
                             GessoDiagnostics *problems)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoEntity *entity = gesso_level_find(level, id);
    if (!entity || entity->kind != GESSO_ENTITY_TERRAIN || *entity->scope.text) {
        gesso_diagnostics_error(problems, gesso_level_get_place(level, id), "%s",
                                entity && *entity->scope.text ? "this terrain lies in a prefab; open that to change it"
                                                              : "that terrain is no longer in the level");
        return false;
    }
    const GessoNode *node = gesso_level_draft_get_node(draft, entity);
    if (would_misplace(node, gesso_entity_get_terrain(entity), terrain)) {
        gesso_diagnostics_error(problems, gesso_level_get_place(level, id),
                                "this terrain has <tile> lines that are not in use; mend or delete those first");
        return false;
    }
    g_autoptr(GessoTerrain) kept = gesso_terrain_keep_tiles(terrain, problems);
    GessoPropertyDocument *document = gesso_level_draft_get_document(draft);
    g_autoptr(GArray) nodes = gesso_tile_nodes_list(node, NULL);
    gesso_level_draft_begin(draft, label);
    write_tiles(document, node, nodes, kept);
    remove_emptied(document, nodes, gesso_entity_get_terrain(entity), kept);
    write_grid(document, node, kept);
    gesso_level_draft_end(draft, true);
    return true;
}

static guint discard_lost(GessoLevelDraft *draft, const GessoEntity *entity)
{
    const GessoTerrain *terrain = gesso_entity_get_terrain(entity);
    g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(terrain);
    if (lost->len == 0)
        return 0;
    for (guint i = 0; i < lost->len; i++)
        g_array_index(lost, GessoPlacedTile, i).tile = NULL;
    g_autoptr(GessoTerrain) without =
        gesso_terrain_with_tiles(terrain, (const GessoPlacedTile *)(void *)lost->data, lost->len);
    return gesso_level_edit_sculpt(draft, entity->id, without, "Discard Lost Tiles", NULL) ? lost->len : 0;
}

guint gesso_level_edit_discard_lost_tiles(GessoLevelDraft *draft)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    guint count = 0;
    gesso_level_draft_begin(draft, "Discard Lost Tiles");
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *entity; entity++)
        count += discard_lost(draft, *entity);
    gesso_level_draft_end(draft, true);
    return count;
}
