/* From a terrain's node to its ground. */
#include "runtime/level/terrains.h"

#include "resources/core/hash.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/level-private.h"
#include "runtime/level/tile-nodes.h"
#include "runtime/terrain/files/tile-folders.h"
#include "runtime/terrain/landscape.h"

#define LEAST_RISE 0.01F /* Metres. */

struct GessoGround {
    GessoTerrain *terrain;
    GessoRelief *map; /* At its own size. */
    char *tile_owner;
    uint64_t tile_signature;
    unsigned files_age;
};

static GessoLandscape read_landscape(const GessoEntity *entity, GessoDiagnostics *problems)
{
    GessoLandscape landscape = {
        .shape = (GessoLandscapeShape)gesso_entity_get_number(entity, "shape"),
        .seed = (uint32_t)gesso_entity_get_value(entity, "seed")->numbers[0],
        .resolution = (int)gesso_entity_get_number(entity, "resolution"),
        .size = gesso_entity_get_number(entity, "size"),
        .lowest = gesso_entity_get_number(entity, "lowest"),
        .highest = gesso_entity_get_number(entity, "highest"),
        .feature_size = gesso_entity_get_number(entity, "feature-size"),
        .roughness = gesso_entity_get_number(entity, "roughness"),
    };
    if (landscape.highest < landscape.lowest + LEAST_RISE) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "highest must be above lowest");
        landscape.highest = landscape.lowest + 1;
    }
    return landscape;
}

bool gesso_entity_get_height_map(const GessoEntity *entity, GessoHeightMap *map)
{
    const bool has_bits = gesso_entity_get_value(entity, "raw-bits")->is_given;
    *map = (GessoHeightMap){
        .path = gesso_entity_get_text(entity, "file"),
        .raw_width = (int)gesso_entity_get_number(entity, "raw-width"),
        .raw_bits = has_bits ? (int)g_ascii_strtoll(gesso_entity_get_text(entity, "raw-bits"), NULL, 10) : 0,
        .is_big_endian = gesso_entity_has_keyword(entity, "raw-byte-order", "big"),
    };
    return entity->kind == GESSO_ENTITY_TERRAIN && *map->path;
}

static GessoRelief *open_map(const GessoEntity *entity, const GessoGroundFiles *files, GessoDiagnostics *problems)
{
    GessoHeightMap map;
    if (!gesso_entity_get_height_map(entity, &map))
        return NULL;
    if (files->source.open_map)
        return files->source.open_map(&map, problems, files->source.data);
    /* A missing one is told of with the level's other missing files. */
    return files->is_sealed || !gesso_file_exists(NULL, map.path) ? NULL : gesso_height_map_open(&map, problems);
}

/* Tiles hold samples, so they lie in the right place only on the grid that they were made on. */
static GessoSampleArea choose_grid(const GessoEntity *entity, GessoSampleArea wanted, bool is_sculpted,
                                   GessoDiagnostics *problems)
{
    const GessoEntityValue *stated = gesso_entity_get_value(entity, "grid");
    const GessoSampleArea grid = {0, 0, (int)stated->numbers[0], (int)stated->numbers[1]};
    if (!is_sculpted || !stated->is_given)
        return wanted;
    const bool has_map = *gesso_entity_get_text(entity, "file");
    if ((grid.width != wanted.width || grid.depth != wanted.depth) && (!has_map || gesso_entity_get_map_relief(entity)))
        gesso_diagnostics_warning(problems, (GessoPlace){0},
                                  "it was sculpted on %d x %d samples and keeps those, though its %s has %d x %d; to "
                                  "change over, use Terrain > Resample Sculpting, or 'gesso-cli terrain --resample'",
                                  grid.width, grid.depth, has_map ? "height map" : "resolution", wanted.width,
                                  wanted.depth);
    return grid;
}

static GessoRelief *make_relief(const GessoEntity *entity, GessoLandscape landscape, bool is_sculpted,
                                GessoDiagnostics *problems)
{
    GessoRelief *map = gesso_entity_get_map_relief(entity);
    const GessoSampleArea square = {0, 0, landscape.resolution, landscape.resolution};
    const GessoSampleArea grid = choose_grid(entity, map ? gesso_relief_get_area(map) : square, is_sculpted, problems);
    if (map)
        return gesso_relief_new_resampled(map, grid.width, grid.depth);
    if (*gesso_entity_get_text(entity, "file"))
        landscape.shape = GESSO_LANDSCAPE_FLAT;
    landscape.resolution = MAX(grid.width, grid.depth);
    g_autoptr(GessoRelief) generated = gesso_relief_new_landscape(&landscape);
    return gesso_relief_new_resampled(generated, grid.width, grid.depth);
}

typedef struct {
    const GessoTerrain *earlier; /* May be NULL. */
    GessoTileShelf *shelf;       /* Likewise. */
    GessoTileFinder *finder;     /* NULL unless the shelf is on disk. */
} Opening;

static GessoTile *open_tile(const Opening *opening, const GessoTileNode *node)
{
    GessoTile *earlier = opening->earlier ? gesso_terrain_get_tile(opening->earlier, node->column, node->row) : NULL;
    GessoChecksum name;
    const bool is_same = earlier && gesso_tile_get_name(earlier, &name) && gesso_checksum_equal(name, node->name);
    if (is_same && !gesso_tile_is_lost(earlier))
        return gesso_tile_ref(earlier);
    const bool may_exist = !opening->finder || gesso_tile_finder_locate(opening->finder, node->name);
    GessoTile *tile = gesso_tile_new_stored(node->name, may_exist ? opening->shelf : NULL);
    if (is_same)
        gesso_tile_try_again(tile);
    return tile;
}

static GessoTileShelf *open_shelf(const GessoEntityOrigin *origin)
{
    const GessoGroundSource *source = &origin->files.source;
    if (source->open_shelf)
        return source->open_shelf(origin->file, source->data);
    return origin->files.is_sealed ? NULL : gesso_tile_shelf_new_on_disk(origin->file);
}

static GessoTerrain *lay_tiles(const GessoTerrain *bare, const GArray *nodes, const GessoEntityOrigin *origin,
                               GessoDiagnostics *problems)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(bare);
    const bool is_on_disk = !origin->files.source.open_shelf && !origin->files.is_sealed;
    g_autoptr(GessoTileShelf) shelf = open_shelf(origin);
    g_autoptr(GessoTileFinder) finder = is_on_disk ? gesso_tile_finder_new(origin->file) : NULL;
    const Opening opening = {origin->earlier ? gesso_entity_get_terrain(origin->earlier) : NULL, shelf, finder};
    g_autofree GessoPlacedTile *tiles = g_new(GessoPlacedTile, nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        const GessoTileNode *node = &g_array_index(nodes, GessoTileNode, i);
        tiles[i] = (GessoPlacedTile){node->column, node->row, open_tile(&opening, node)};
        if (node->column * GESSO_TILE_SIDE >= grid->width || node->row * GESSO_TILE_SIDE >= grid->depth)
            gesso_diagnostics_warning(problems, (GessoPlace){0},
                                      "the tile at \"%d %d\" is not used, as it lies outside the %d x %d samples",
                                      node->column, node->row, grid->width, grid->depth);
    }
    GessoTerrain *terrain = gesso_terrain_with_tiles(bare, tiles, nodes->len);
    for (guint i = 0; i < nodes->len; i++)
        gesso_tile_unref(tiles[i].tile);
    return terrain;
}

static GessoTerrain *make_bare(const GessoEntity *entity, bool is_sculpted, GessoDiagnostics *problems)
{
    const GessoLandscape landscape = read_landscape(entity, problems);
    g_autoptr(GessoRelief) relief = make_relief(entity, landscape, is_sculpted, problems);
    const vec3s middle = glms_vec3_add(entity->position, (vec3s){{0, landscape.lowest, 0}});
    return gesso_terrain_new(relief, middle, landscape.size, landscape.highest - landscape.lowest);
}

GessoTerrain *gesso_ground_make_unsculpted(const GessoEntity *terrain)
{
    return make_bare(terrain, false, NULL);
}

static uint64_t sign_tiles(const GessoNode *terrain)
{
    uint64_t hash = 0;
    for (guint i = 0; i < terrain->children->len; i++) {
        const GessoNode *child = terrain->children->pdata[i];
        if (gesso_node_is(child, "tile"))
            hash =
                gesso_hash_text(gesso_hash_text(hash, gesso_node_get(child, "at")), gesso_node_get(child, "content"));
    }
    return hash;
}

static void warn_of_turning(const GessoEntity *entity, GessoDiagnostics *problems)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (fabsf(entity->world[4 * row + column] - (row == column ? 1.0F : 0.0F)) > 1e-4F) {
                gesso_diagnostics_warning(problems, (GessoPlace){0},
                                          "a terrain is never turned or scaled, by itself or by what holds it, so it "
                                          "follows only the position; set size, lowest and highest instead");
                return;
            }
}

void gesso_ground_read(GessoFullEntity *terrain, const GessoEntityOrigin *origin, GessoDiagnostics *problems)
{
    const GessoEntity *entity = &terrain->entity;
    GessoGround *ground = terrain->ground = g_new0(GessoGround, 1);
    ground->map = open_map(entity, &origin->files, problems);
    ground->tile_owner = g_strdup(origin->file);
    ground->tile_signature = sign_tiles(origin->node);
    ground->files_age = origin->files.age;
    g_autoptr(GArray) nodes = gesso_tile_nodes_list(origin->node, problems);
    g_autoptr(GessoTerrain) bare = make_bare(entity, nodes->len > 0, problems);
    ground->terrain = nodes->len > 0 ? lay_tiles(bare, nodes, origin, problems) : g_steal_pointer(&bare);
    warn_of_turning(entity, problems);
}

void gesso_ground_free(GessoGround *ground)
{
    g_clear_pointer(&ground->map, gesso_relief_unref);
    gesso_terrain_unref(ground->terrain);
    g_free(ground->tile_owner);
    g_free(ground);
}

static bool has_lost_tile(const GessoTerrain *terrain)
{
    g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(terrain);
    return lost->len > 0;
}

/* Tiles are no part of the entity's signature, or each stroke would make its layers anew. */
bool gesso_ground_is_current(const GessoEntity *entity, const GessoEntityOrigin *origin)
{
    const GessoGround *ground = gesso_entity_get_full(entity)->ground;
    if (!ground)
        return true;
    if (ground->tile_signature != sign_tiles(origin->node))
        return false;
    return ground->files_age == origin->files.age ||
           (!*gesso_entity_get_text(entity, "file") && !has_lost_tile(ground->terrain));
}

GessoTerrain *gesso_entity_get_terrain(const GessoEntity *entity)
{
    const GessoGround *ground = gesso_entity_get_full(entity)->ground;
    return ground ? ground->terrain : NULL;
}

GessoRelief *gesso_entity_get_map_relief(const GessoEntity *entity)
{
    const GessoGround *ground = gesso_entity_get_full(entity)->ground;
    return ground ? ground->map : NULL;
}

const char *gesso_entity_get_tile_owner(const GessoEntity *entity)
{
    const GessoGround *ground = gesso_entity_get_full(entity)->ground;
    return ground ? ground->tile_owner : NULL;
}

size_t gesso_level_list_terrain_layers(const GessoLevel *level, const GessoEntity *terrain,
                                       const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS])
{
    size_t count = 0;
    for (const GessoEntity *const *layer = gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER); *layer; layer++)
        if (count < GESSO_TERRAIN_MOST_LAYERS && gesso_node_id_equal((*layer)->parent, terrain->id))
            layers[count++] = *layer;
    return count;
}
