#include "runtime/level/editing/terrain-layers.h"

#include "runtime/level/editing/draft-private.h"
#include "runtime/level/hidden-types.h"
#include "runtime/level/ocean.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/level/terrains.h"

#include <string.h>

#define MOST_PAINT 1000000000
#define LEAST_SPAN 20.0F /* Metres from foot to summit, which flat ground is taken to have. */
#define SNOW_BLEND 0.1F  /* Of that span. */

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

/* An end that is 0 stays open. Heights are shares of the way from the shore, or the lowest ground, to the summit. */
typedef struct {
    const char *ground;
    float slope_from, slope_to, height_from, height_to, cover;
} Habitat;

static const Habitat habitats[] = {
    {"snow", .slope_to = 50, .height_from = 0.55F},
    {"sand", .height_to = 0.03F},
    {"mud", .slope_to = 10, .height_to = 0.15F, .cover = 0.4F},
    {"dirt", .slope_from = 25, .slope_to = 35},
    {"gravel", .slope_from = 25, .slope_to = 35},
    {"rock", .slope_from = 35},
    {"cliff", .slope_from = 45},
    {NULL, .slope_to = 25, .cover = 0.3F},
};

static void set_unless_zero(GessoLevelDraft *draft, const GessoEntity *layer, const char *property, float given,
                            float number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%g", round(10.0 * number) / 10);
    if (given != 0)
        gesso_level_edit_assign(draft, "Start Rule", &(GessoAssignment){layer->id, property, text}, 1, NULL);
}

static bool states_limits(const GessoEntity *layer)
{
    static const char *const limits[] = {"slope-from", "slope-to", "height-from", "height-to", "cover"};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        if (gesso_entity_get_value(layer, limits[i])->is_given)
            return true;
    return false;
}

void gesso_level_edit_start_rule(GessoLevelDraft *draft, GessoNodeId id)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoEntity *layer = gesso_level_find(level, id);
    const GessoEntity *terrain =
        layer && layer->kind == GESSO_ENTITY_TERRAIN_LAYER ? gesso_level_find(level, layer->parent) : NULL;
    if (!terrain || !gesso_entity_get_terrain(terrain) || !gesso_entity_get_flag(layer, "rule") || states_limits(layer))
        return;
    const Habitat *habitat = habitats;
    while (habitat->ground &&
           (*gesso_entity_get_text(layer, "texture") || !gesso_entity_has_keyword(layer, "ground", habitat->ground)))
        habitat++;
    const GessoBounds box = gesso_terrain_estimate_bounds(gesso_entity_get_terrain(terrain));
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    const float sea = ocean ? gesso_entity_get_number(ocean, "level") : -INFINITY;
    const float shore = sea < box.max[1] ? fmaxf(sea, box.min[1]) : box.min[1];
    const float foot = shore - terrain->position.y;
    const float span = fmaxf(box.max[1] - shore, LEAST_SPAN);
    gesso_level_draft_begin(draft, "Start Rule");
    set_unless_zero(draft, layer, "slope-from", habitat->slope_from, habitat->slope_from);
    set_unless_zero(draft, layer, "slope-to", habitat->slope_to, habitat->slope_to);
    set_unless_zero(draft, layer, "height-from", habitat->height_from, roundf(foot + span * habitat->height_from));
    set_unless_zero(draft, layer, "height-to", habitat->height_to, roundf(foot + span * habitat->height_to));
    if (!gesso_entity_get_value(layer, "height-blend")->is_given)
        set_unless_zero(draft, layer, "height-blend", habitat->height_from, ceilf(SNOW_BLEND * span));
    set_unless_zero(draft, layer, "cover", habitat->cover, habitat->cover);
    gesso_level_draft_end(draft, true);
}

void gesso_level_edit_lift_starts(GessoLevelDraft *draft, const GessoTerrain *ground)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    for (const GessoEntity *const *start = gesso_level_list(level, GESSO_ENTITY_START); *start; start++) {
        g_autoptr(GessoIds) ids = gesso_ids_new_one((*start)->id);
        float world[16];
        memcpy(world, (*start)->world, sizeof world);
        if (gesso_terrain_find_height(ground, world[12], world[14], &world[13], NULL) &&
            world[13] > (*start)->position.y && !*(*start)->scope.text &&
            !gesso_level_is_locked(level, gesso_level_find_index(level, (*start)->id)))
            gesso_level_edit_place(draft, ids, world);
    }
}
