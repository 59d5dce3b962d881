#include "runtime/level/editing/terrain-layers.h"

#include "runtime/level/editing/draft-private.h"
#include "runtime/level/hidden-types.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/level/terrains.h"

#define MOST_PAINT 1000000000

static const GessoEntity *find_terrain(const GessoLevel *level, GessoNodeId near)
{
    const GessoEntity *entity = gesso_level_find(level, near);
    if (entity && entity->kind == GESSO_ENTITY_TERRAIN_LAYER)
        entity = gesso_level_find(level, entity->parent);
    if (entity && entity->kind == GESSO_ENTITY_TERRAIN)
        return entity;
    const GessoEntity *const *terrains = gesso_level_list(level, GESSO_ENTITY_TERRAIN);
    return terrains[0] && !terrains[1] ? terrains[0] : NULL;
}

const GessoEntity *gesso_level_find_layer_holder(const GessoLevel *level, GessoNodeId near, size_t count,
                                                 GessoDiagnostics *problems)
{
    const GessoPlace place = GESSO_IN_FILE(gesso_level_get_path(level));
    const GessoEntity *terrain = find_terrain(level, near);
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    if (!terrain)
        gesso_diagnostics_error(problems, place, "a terrain layer belongs to a terrain; %s one first",
                                gesso_level_list(level, GESSO_ENTITY_TERRAIN)[0] ? "select" : "place");
    else if (*terrain->scope.text)
        gesso_diagnostics_error(problems, place, "that terrain lies in a prefab; open the prefab to add layers");
    else if (gesso_level_list_terrain_layers(level, terrain, layers) + count > GESSO_TERRAIN_MOST_LAYERS)
        gesso_diagnostics_error(problems, place, "a terrain blends at most %d layers; remove one first",
                                GESSO_TERRAIN_MOST_LAYERS);
    else
        return terrain;
    return NULL;
}

bool gesso_level_can_duplicate_layers(const GessoLevel *level, const GessoIds *ids, GessoDiagnostics *problems)
{
    g_autoptr(GessoIds) outermost = gesso_level_list_outermost(level, ids);
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        size_t count = 0;
        for (guint i = 0; i < outermost->len; i++) {
            const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(outermost, i));
            count += entity->kind == GESSO_ENTITY_TERRAIN_LAYER && gesso_node_id_equal(entity->parent, (*terrain)->id);
        }
        if (count > 0 && !gesso_level_find_layer_holder(level, (*terrain)->id, count, problems))
            return false;
    }
    return true;
}

int gesso_terrain_node_find_layer_end(const GessoNode *terrain)
{
    guint end = terrain->children->len;
    while (end > 0 && !gesso_node_is(terrain->children->pdata[end - 1], "terrain-layer"))
        end--;
    return (int)end;
}

bool gesso_terrain_node_has_paint(const GessoNode *terrain, const char *paint)
{
    for (guint i = 0; paint && i < terrain->children->len; i++) {
        const GessoNode *child = terrain->children->pdata[i];
        if (gesso_node_is(child, "terrain-layer") && g_strcmp0(gesso_node_get(child, "paint"), paint) == 0)
            return true;
    }
    return false;
}

void gesso_level_edit_add_stock_layers(GessoLevelDraft *draft, GessoNodeId terrain)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoEntity *entity = gesso_level_find(level, terrain);
    const GessoNode *node = gesso_level_draft_find_node(draft, terrain);
    if (!node || entity->kind != GESSO_ENTITY_TERRAIN || gesso_terrain_node_find_layer_end(node) > 0 ||
        !gesso_level_check_stock_type(level, GESSO_ENTITY_TERRAIN_LAYER, NULL))
        return;
    g_autoptr(GPtrArray) layers = gesso_terrain_make_stock_layers(gesso_entity_get_text(entity, "shape"),
                                                                  gesso_entity_get_number(entity, "highest"));
    g_autoptr(GessoNamer) namer = gesso_namer_new(level);
    gesso_level_draft_begin(draft, "Add Stock Layers");
    for (guint i = 0; i < layers->len; i++) {
        GessoNode *layer = gesso_node_copy(layers->pdata[i]);
        gesso_node_set(layer, "name", gesso_namer_take(namer, gesso_node_get(layer, "name")));
        /* The same in each branch of a repository that adds them. */
        GessoNodeId rank = {{0}};
        g_snprintf(rank.text, sizeof rank.text, "%u", i);
        const GessoNodeId id = gesso_node_id_combine(terrain, rank);
        gesso_node_set(layer, "id", (gesso_level_find(level, id) ? gesso_node_id_new() : id).text);
        gesso_property_document_insert(gesso_level_draft_get_document(draft), node, (int)i, layer);
    }
    gesso_level_draft_end(draft, true);
}

/* With those that only tiles still have, of layers that were removed. */
static GHashTable *list_paints(const GessoLevel *level, const GessoEntity *holder)
{
    GHashTable *paints = g_hash_table_new(NULL, NULL);
    if (!holder || holder->kind != GESSO_ENTITY_TERRAIN)
        return paints;
    for (const GessoEntity *const *layer = gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER); *layer; layer++)
        if (gesso_node_id_equal((*layer)->parent, holder->id))
            g_hash_table_add(paints, GUINT_TO_POINTER((uint32_t)gesso_entity_get_value(*layer, "paint")->numbers[0]));
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(gesso_entity_get_terrain(holder), NULL);
    for (guint i = 0; i < tiles->len; i++) {
        g_autoptr(GessoTileContent) content = gesso_tile_load(g_array_index(tiles, GessoPlacedTile, i).tile);
        for (size_t k = 0; content && k < content->paint_count; k++)
            g_hash_table_add(paints, GUINT_TO_POINTER(content->paints[k].key));
    }
    return paints;
}

/* It follows from the id, so that two branches of a repository that first paint one layer agree, and merge. */
static uint32_t choose_paint(const GessoLevel *level, const GessoEntity *layer)
{
    g_autoptr(GHashTable) taken = list_paints(level, gesso_level_find(level, layer->parent));
    uint32_t paint = (uint32_t)(gesso_node_id_to_seed(layer->id) % MOST_PAINT) + 1;
    while (g_hash_table_contains(taken, GUINT_TO_POINTER(paint)))
        paint = paint % MOST_PAINT + 1;
    return paint;
}

uint32_t gesso_level_edit_claim_paint(GessoLevelDraft *draft, GessoNodeId layer)
{
    const GessoEntity *entity = gesso_level_find(gesso_level_draft_get_level(draft), layer);
    if (!entity || entity->kind != GESSO_ENTITY_TERRAIN_LAYER)
        return 0;
    const uint32_t known = (uint32_t)gesso_entity_get_value(entity, "paint")->numbers[0];
    if (known != 0)
        return known;
    const uint32_t paint = choose_paint(gesso_level_draft_get_level(draft), entity);
    g_autofree char *text = g_strdup_printf("%u", paint);
    return gesso_level_edit_assign(draft, "Paint", &(GessoAssignment){layer, "paint", text}, 1, NULL) ? paint : 0;
}
