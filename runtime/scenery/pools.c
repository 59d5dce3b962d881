#include "runtime/scenery/pools.h"

#include "resources/core/paths.h"
#include "resources/formats/vector.h"
#include "runtime/render/ripples/field.h"

#define MEMORY_STEPS ((gint64)GESSO_SPLASH_MEMORY * GESSO_RIPPLE_STEPS_A_SECOND)
#define RAIN_LEAD_STEPS ((gint64)4 * GESSO_RIPPLE_STEPS_A_SECOND) /* It has been raining before anyone looks. */
#define DROP_RADIUS 0.16F
#define DROP_SPEED 3.0F
#define SHORE_CELLS 256  /* Of a terrain, along a pool. */
#define WALL_REACH 0.01F /* Metres above and below the surface, in which triangles are sought. */

typedef struct {
    GessoEntity *entity;
    GessoWaterSurface surface;
    GessoRippleField *field; /* NULL until something strikes it. */
    GessoGeometry *walled;   /* What the field has the walls of. */
    GessoMesh *mesh;
    gint64 step; /* The next. */
    bool is_seen;
} Pool;

struct GessoPools {
    GHashTable *pools; /* By the text of their entities' ids. */
    GArray *touches;   /* GessoSplash */
    gint64 step;       /* Of the last scene. */
    bool was_playing, is_rippling;
    int count;
    GessoGeometry *geometry;
    const GessoLevelMoment *moment;
};

static void free_pool(gpointer data)
{
    Pool *pool = data;
    gesso_entity_unref(pool->entity);
    gesso_ripple_field_free(pool->field);
    g_clear_pointer(&pool->walled, gesso_geometry_unref);
    gesso_mesh_unref(pool->mesh);
    g_free(pool);
}

GessoPools *gesso_pools_new(void)
{
    GessoPools *pools = g_new0(GessoPools, 1);
    pools->pools = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_pool);
    pools->touches = g_array_new(FALSE, FALSE, sizeof(GessoSplash));
    return pools;
}

void gesso_pools_free(GessoPools *pools)
{
    g_hash_table_unref(pools->pools);
    g_array_unref(pools->touches);
    g_free(pools);
}

void gesso_pools_splash(GessoPools *pools, GessoSplash splash)
{
    g_array_append_val(pools->touches, splash);
}

static gint64 to_step(double time)
{
    return (gint64)floor(time * GESSO_RIPPLE_STEPS_A_SECOND + 1e-4);
}

void gesso_pools_begin(GessoPools *pools, GessoGeometry *geometry, const GessoLevelMoment *moment)
{
    const gint64 step = to_step(moment->time + moment->water_lead);
    if (step < pools->step || moment->is_playing != pools->was_playing)
        g_hash_table_remove_all(pools->pools);
    pools->step = step;
    pools->was_playing = moment->is_playing;
    pools->is_rippling = false;
    pools->count = 0;
    pools->geometry = geometry;
    pools->moment = moment;
}

/* ---- Walls */

static void add_waterline(const vec3s corners[3], const GessoSolid *solid, void *data)
{
    const Pool *pool = data;
    float ends[2][2];
    int count = 0;
    for (int i = 0; i < 3 && count < 2; i++) {
        const vec3s from = gesso_water_surface_locate(&pool->surface, corners[i]);
        const vec3s to = gesso_water_surface_locate(&pool->surface, corners[(i + 1) % 3]);
        if ((from.y > 0) == (to.y > 0))
            continue;
        const vec3s crossing = glms_vec3_lerp(from, to, from.y / (from.y - to.y));
        ends[count][0] = crossing.x;
        ends[count++][1] = crossing.z;
    }
    if (count == 2)
        gesso_ripple_field_add_wall(pool->field, ends[0], ends[1]);
}

static void find_walls(Pool *pool, GessoGeometry *geometry)
{
    if (pool->walled == geometry)
        return;
    g_clear_pointer(&pool->walled, gesso_geometry_unref);
    pool->walled = gesso_geometry_ref(geometry);
    const GessoWaterSurface *surface = &pool->surface;
    const vec3s across = glms_vec3_scale(glms_vec3_abs(surface->axes[0]), surface->size.x / 2);
    const vec3s along = glms_vec3_scale(glms_vec3_abs(surface->axes[2]), surface->size.z / 2);
    const vec3s reach = glms_vec3_adds(glms_vec3_add(across, along), WALL_REACH);
    gesso_ripple_field_clear_walls(pool->field);
    gesso_geometry_visit_coarse_triangles(geometry, glms_vec3_sub(surface->middle, reach).raw,
                                          glms_vec3_add(surface->middle, reach).raw, SHORE_CELLS, add_waterline, pool);
}

/* ---- Stepping */

static void strike(const GessoPools *pools, Pool *pool, const float place[2], float radius, float speed)
{
    if (!pool->field)
        pool->field = gesso_ripple_field_new(&(GessoRippleSettings){{pool->surface.size.x, pool->surface.size.z},
                                                                    gesso_entity_get_number(pool->entity, "speed"),
                                                                    gesso_entity_get_number(pool->entity, "fade")});
    find_walls(pool, pools->geometry);
    gesso_ripple_field_strike(pool->field, place, radius, speed);
}

static void feel(const GessoPools *pools, Pool *pool, const GessoSplash *splash)
{
    const vec3s located = gesso_water_surface_locate(&pool->surface, splash->position);
    if (gesso_water_surface_feels(&pool->surface, splash))
        strike(pools, pool, (const float[]){located.x, located.z}, splash->radius, splash->speed);
}

/* From 0 to 1, by SplitMix64. */
static float draw_lot(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (float)((bits ^ bits >> 31) >> 40) / (1 << 24);
}

/* A step has its own drops, whenever the pool was first seen. */
static void let_rain_fall(const GessoPools *pools, Pool *pool, float rain)
{
    uint64_t state = (uint64_t)pool->step * 0xD1B54A32D192ED03U;
    for (int drops = (int)(rain / GESSO_RIPPLE_STEPS_A_SECOND + draw_lot(&state)); drops > 0; drops--) {
        const float x = (draw_lot(&state) - 0.5F) * pool->surface.size.x;
        const float z = (draw_lot(&state) - 0.5F) * pool->surface.size.z;
        strike(pools, pool, (const float[]){x, z}, DROP_RADIUS, DROP_SPEED * (0.3F + draw_lot(&state)));
    }
}

/* After a long gap it goes on from a few seconds ago, as what was earlier has died away. */
static void catch_up(const GessoPools *pools, Pool *pool)
{
    const GessoLevelMoment *moment = pools->moment;
    const float rain = gesso_entity_get_number(pool->entity, "rain");
    if (pool->step < pools->step - MEMORY_STEPS) {
        g_clear_pointer(&pool->field, gesso_ripple_field_free);
        g_clear_pointer(&pool->walled, gesso_geometry_unref);
        pool->step = pools->step - (moment->splash_count > 0 ? MEMORY_STEPS : RAIN_LEAD_STEPS);
    }
    if (pool->field && !gesso_ripple_field_is_calm(pool->field))
        find_walls(pool, pools->geometry);
    for (guint i = 0; i < pools->touches->len; i++)
        feel(pools, pool, &g_array_index(pools->touches, GessoSplash, i));
    for (size_t next = 0; pool->step < pools->step; pool->step++) {
        for (; next < moment->splash_count && to_step(moment->splashes[next].time) <= pool->step; next++)
            if (to_step(moment->splashes[next].time) == pool->step)
                feel(pools, pool, &moment->splashes[next]);
        let_rain_fall(pools, pool, rain);
        if (pool->field)
            gesso_ripple_field_step(pool->field);
    }
}

/* ---- Scenes */

static Pool *get_pool(GessoPools *pools, const GessoEntity *water)
{
    Pool *pool = g_hash_table_lookup(pools->pools, water->id.text);
    if (pool && pool->entity == water)
        return pool;
    pool = g_new0(Pool, 1);
    pool->entity = gesso_entity_ref(water);
    pool->surface = gesso_water_get_surface(water);
    pool->step = G_MININT64;
    const GessoBlockShape box = {GESSO_ENTITY_BOX, gesso_entity_get_vector(water, "size"), .world = water->world};
    pool->mesh = gesso_block_mesh_new(&box, GESSO_SHAPE_FORMAT);
    g_hash_table_replace(pools->pools, pool->entity->id.text, pool);
    return pool;
}

static GessoMaterial *find_material(GessoOutfitter *outfitter, const GessoEntity *water)
{
    GessoMaterial *own = gesso_outfitter_find_own_material(outfitter, water);
    g_autofree char *stock = gesso_path_in_stock(GESSO_STOCK_WATER);
    return own ? own : gesso_outfitter_find_material(outfitter, stock);
}

void gesso_pools_add(GessoPools *pools, GessoScene *scene, GessoOutfitter *outfitter, const GessoEntity *water)
{
    Pool *pool = get_pool(pools, water);
    pool->is_seen = true;
    if (pools->count++ < GESSO_MOST_POOLS)
        catch_up(pools, pool);
    GessoDrawItem item = {.mesh = pool->mesh, .material = find_material(outfitter, water)};
    if (!item.material)
        return;
    item.keeps_shape = gesso_material_keeps_shape(item.material);
    memcpy(item.world, water->world, sizeof item.world);
    gesso_scene_add_item(scene, &item);

    GessoRippleMap *map = pool->field ? gesso_ripple_field_get_map(pool->field) : NULL;
    GessoRipplePlace place;
    gesso_vec3_store(pool->surface.middle, place.middle);
    gesso_vec3_store(pool->surface.axes[0], place.axes[0]);
    gesso_vec3_store(pool->surface.axes[2], place.axes[1]);
    if (map)
        gesso_scene_add_ripples(scene, pool->mesh, map, &place);
    pools->is_rippling |= map || gesso_entity_get_number(water, "rain") > 0;
}

static gboolean is_gone(gpointer id, gpointer data, gpointer unused)
{
    Pool *pool = data;
    const bool was_seen = pool->is_seen;
    pool->is_seen = false;
    return !was_seen;
}

bool gesso_pools_end(GessoPools *pools)
{
    g_hash_table_foreach_remove(pools->pools, is_gone, NULL);
    g_array_set_size(pools->touches, 0);
    return pools->is_rippling;
}
