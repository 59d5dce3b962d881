/* Carrying sculpting and paint over to another grid. */
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/tile-reserve.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/level-private.h"
#include "runtime/level/terrains.h"

#define SIDE GESSO_TILE_SIDE
#define MOST_ALONG ((GESSO_TERRAIN_MOST_SAMPLES - 1) / SIDE + 1)
#define PARTS 256 /* Of the way from one sample to the next. Whole numbers keep full paint full. */

typedef struct {
    const GessoTerrain *old;
    GessoSampleArea from, to;
    GessoTileContent *loaded[2][MOST_ALONG]; /* Of an even and an odd row of old tiles. */
    int loaded_rows[2];
    bool met_loss;
    /* The tile that is being made, in PARTS * PARTS of a unit. */
    int64_t *lifts;
    uint32_t keys[GESSO_TILE_MOST_PAINTS];
    uint32_t *weights[GESSO_TILE_MOST_PAINTS];
    size_t paint_count;
} Resampler;

static void unload_row(Resampler *self, int parity)
{
    for (int column = 0; column < MOST_ALONG; column++)
        g_clear_pointer(&self->loaded[parity][column], gesso_tile_content_unref);
}

static const GessoTileContent *load(Resampler *self, int column, int row)
{
    const GessoTile *tile = gesso_terrain_get_tile(self->old, column, row);
    if (self->loaded_rows[row % 2] != row)
        unload_row(self, row % 2);
    self->loaded_rows[row % 2] = row;
    GessoTileContent **content = &self->loaded[row % 2][column];
    if (tile && !*content)
        *content = gesso_tile_load(tile);
    self->met_loss |= tile && !*content;
    return *content;
}

/* NULL if the tile has no room for another paint. */
static uint32_t *find_weights(Resampler *self, uint32_t key)
{
    size_t place = 0;
    while (place < self->paint_count && self->keys[place] < key)
        place++;
    if (place < self->paint_count && self->keys[place] == key)
        return self->weights[place];
    if (self->paint_count == GESSO_TILE_MOST_PAINTS)
        return NULL;
    for (size_t i = self->paint_count++; i > place; i--) {
        self->keys[i] = self->keys[i - 1];
        self->weights[i] = self->weights[i - 1];
    }
    self->keys[place] = key;
    return self->weights[place] = g_new0(uint32_t, GESSO_TILE_SAMPLES);
}

static void add_share(Resampler *self, size_t to, int x, int z, int share)
{
    const GessoTileContent *content = share > 0 ? load(self, x / SIDE, z / SIDE) : NULL;
    const size_t from = (size_t)(z % SIDE) * SIDE + (size_t)(x % SIDE);
    if (content && content->lifts)
        self->lifts[to] += (int64_t)share * ((const int32_t *)g_bytes_get_data(content->lifts, NULL))[from];
    for (size_t i = 0; content && i < content->paint_count; i++) {
        const uint8_t weight = ((const uint8_t *)g_bytes_get_data(content->paints[i].weights, NULL))[from];
        uint32_t *weights = weight > 0 ? find_weights(self, content->paints[i].key) : NULL;
        if (weights)
            weights[to] += (uint32_t)share * weight;
    }
}

/* Where a new sample lies among the old, in PARTS of one. */
static int locate(int index, int count, int old_count)
{
    return (int)((int64_t)MIN(index, count - 1) * (old_count - 1) * PARTS / (count - 1));
}

static void add_sample(Resampler *self, int x, int z)
{
    const int old_x = locate(x, self->to.width, self->from.width);
    const int old_z = locate(z, self->to.depth, self->from.depth);
    const int across[2] = {PARTS - old_x % PARTS, old_x % PARTS};
    const int along[2] = {PARTS - old_z % PARTS, old_z % PARTS};
    for (int k = 0; k < 2; k++)
        for (int i = 0; i < 2; i++)
            add_share(self, (size_t)(z % SIDE) * SIDE + (size_t)(x % SIDE), old_x / PARTS + i, old_z / PARTS + k,
                      across[i] * along[k]);
}

static bool has_old_tile_under(const Resampler *self, GessoSampleArea area)
{
    const int first_x = locate(area.x, self->to.width, self->from.width) / PARTS;
    const int last_x = locate(area.x + area.width - 1, self->to.width, self->from.width) / PARTS + 1;
    const int first_z = locate(area.z, self->to.depth, self->from.depth) / PARTS;
    const int last_z = locate(area.z + area.depth - 1, self->to.depth, self->from.depth) / PARTS + 1;
    for (int row = first_z / SIDE; row <= last_z / SIDE; row++)
        for (int column = first_x / SIDE; column <= last_x / SIDE; column++)
            if (gesso_terrain_get_tile(self->old, column, row))
                return true;
    return false;
}

static GessoTileContent *take_content(Resampler *self)
{
    GessoTileContent *content = gesso_tile_content_new();
    g_autofree int32_t *lifts = g_new(int32_t, GESSO_TILE_SAMPLES);
    bool has_lifts = false;
    for (size_t at = 0; at < GESSO_TILE_SAMPLES; at++) {
        lifts[at] = (int32_t)lround((double)self->lifts[at] / (PARTS * PARTS));
        has_lifts |= lifts[at] != 0;
        self->lifts[at] = 0;
    }
    if (has_lifts)
        content->lifts = g_bytes_new_take(g_steal_pointer(&lifts), sizeof(int32_t) * GESSO_TILE_SAMPLES);
    for (; content->paint_count < self->paint_count; content->paint_count++) {
        g_autofree uint32_t *sums = self->weights[content->paint_count];
        uint8_t *weights = g_malloc(GESSO_TILE_SAMPLES);
        for (size_t at = 0; at < GESSO_TILE_SAMPLES; at++)
            weights[at] = (uint8_t)(sums[at] / (PARTS * PARTS));
        content->paints[content->paint_count] =
            (GessoTilePaint){self->keys[content->paint_count], g_bytes_new_take(weights, GESSO_TILE_SAMPLES)};
    }
    self->paint_count = 0;
    return content;
}

/* Each is stored as it is made, so that a large map needs little memory. */
static GessoTile *make_tile(Resampler *self, int column, int row, GessoDiagnostics *problems)
{
    const GessoSampleArea area =
        gesso_sample_area_intersect((GessoSampleArea){column * SIDE, row * SIDE, SIDE, SIDE}, self->to);
    if (!has_old_tile_under(self, area))
        return NULL;
    for (int z = area.z; z < area.z + area.depth; z++)
        for (int x = area.x; x < area.x + area.width; x++)
            add_sample(self, x, z);
    g_autoptr(GessoTileContent) content = take_content(self);
    return content->lifts || content->paint_count > 0 ? gesso_tile_reserve_add(content, problems) : NULL;
}

static GessoSampleArea get_area(const GessoTerrain *terrain)
{
    return gesso_relief_get_area(gesso_terrain_get_relief(terrain));
}

GessoTerrain *gesso_entity_resample_terrain(const GessoEntity *entity, GessoDiagnostics *problems)
{
    if (!gesso_ground_check_whole(entity, problems))
        return NULL;
    g_autoptr(GessoTerrain) terrain = gesso_ground_make_unsculpted(entity);
    g_autofree int64_t *lifts = g_new0(int64_t, GESSO_TILE_SAMPLES);
    const GessoTerrain *old = gesso_entity_get_terrain(entity);
    Resampler self = {.old = old, .from = get_area(old), .to = get_area(terrain), .lifts = lifts};
    for (int row = 0; row * SIDE < self.to.depth; row++)
        for (int column = 0; column * SIDE < self.to.width; column++) {
            g_autoptr(GessoTile) tile = make_tile(&self, column, row, problems);
            g_autoptr(GessoTerrain) before = terrain;
            terrain = gesso_terrain_with_tiles(before, &(GessoPlacedTile){column, row, tile}, 1);
        }
    unload_row(&self, 0);
    unload_row(&self, 1);
    return self.met_loss && !gesso_ground_check_whole(entity, problems) ? NULL : g_steal_pointer(&terrain);
}

bool gesso_entity_needs_resampling(const GessoEntity *entity)
{
    if (*entity->scope.text || (*gesso_entity_get_text(entity, "file") && !gesso_entity_get_map_relief(entity)))
        return false;
    g_autoptr(GessoTerrain) unsculpted = gesso_ground_make_unsculpted(entity);
    const GessoSampleArea wanted = get_area(unsculpted);
    const GessoSampleArea present = get_area(gesso_entity_get_terrain(entity));
    return wanted.width != present.width || wanted.depth != present.depth;
}
