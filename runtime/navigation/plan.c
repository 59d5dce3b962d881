#include "runtime/navigation/plan.h"

#include "runtime/navigation/arenas.h"
#include "runtime/navigation/relief.h"

#include <string.h>

#define WIDEST_LEVEL 8000.0 /* Metres. */
enum { SMALLEST_TILE = 64, LARGEST_TILE = 256, MOST_TILES = GESSO_NAV_MOST_PLOTS, MOST_CELLS_UP = 7900 };

typedef struct {
    vec3s min, max;
} Box;

static const Box nothing = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};

static Box box_of(const float min[3], const float max[3])
{
    return (Box){{{min[0], min[1], min[2]}}, {{max[0], max[1], max[2]}}};
}

static Box unite(Box a, Box b)
{
    return (Box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static bool is_empty(Box box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

/* The space in which solids count. */
static Box find_limits(GessoNavPlan *plan)
{
    Box limits = nothing;
    for (guint i = 0; i < plan->zones->len; i++) {
        const GessoVolume *volume = &g_array_index(plan->zones, GessoNavZone, i).volume;
        if (volume->entity->kind == GESSO_ENTITY_NAV_BOUNDS)
            limits = unite(limits, box_of(volume->bounds.min, volume->bounds.max));
    }
    plan->has_bounds = !is_empty(limits);
    if (!plan->has_bounds)
        return (Box){nothing.max, nothing.min};
    limits.min.y -= 4 * plan->recipe.cell_height;
    limits.max.y += plan->recipe.height + plan->recipe.climb + 4 * plan->recipe.cell_height;
    return limits;
}

/* Empty if it plays no part. */
static Box measure_solid(const GessoSolid *solid, Box limits)
{
    const Box box = box_of(solid->min, solid->max);
    const Box within = {glms_vec3_maxv(box.min, limits.min), glms_vec3_minv(box.max, limits.max)};
    return gesso_solid_is_fixed(solid, NULL) && !is_empty(within) ? within : nothing;
}

/* ---- Limits */

/* The one that reaches furthest from the middle of them all. */
static const GessoEntity *find_outlier(const GessoNavPlan *plan, Box limits, int axis)
{
    size_t count = 0, counted = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(plan->geometry, &count);
    double sum = 0, furthest = -1;
    for (size_t i = 0; i < count; i++) {
        const Box box = measure_solid(&solids[i], limits);
        if (is_empty(box))
            continue;
        sum += ((double)box.min.raw[axis] + box.max.raw[axis]) / 2;
        counted++;
    }
    /* The origin counts as one of them, to tell which of two has strayed. */
    const double middle = sum / (double)(counted + 1);
    const GessoEntity *outlier = NULL;
    for (size_t i = 0; i < count; i++) {
        const Box box = measure_solid(&solids[i], limits);
        const double reach = MAX(middle - box.min.raw[axis], box.max.raw[axis] - middle);
        if (!is_empty(box) && reach > furthest) {
            furthest = reach;
            outlier = solids[i].entity;
        }
    }
    return outlier;
}

static bool lay_grid(GessoNavPlan *plan, Box box)
{
    if (box.max.x - box.min.x > WIDEST_LEVEL || box.max.z - box.min.z > WIDEST_LEVEL)
        return false;
    for (int cells = SMALLEST_TILE; cells <= LARGEST_TILE; cells *= 2) {
        const double width = cells * (double)plan->recipe.cell_size;
        const double x = floor(box.min.x / width), z = floor(box.min.z / width);
        const double across = floor(box.max.x / width) - x + 1, deep = floor(box.max.z / width) - z + 1;
        if (across * deep <= MOST_TILES && (cells >= 4 * plan->recipe.border_cells || cells == LARGEST_TILE)) {
            plan->grid = (GessoNavGrid){(int)x, (int)z, (int)across, (int)deep, .tile_cells = cells};
            plan->grid.count = (int)(across * deep);
            plan->grid.plots = g_new0(GessoNavPlot, plan->grid.count);
            for (int i = 0; i < plan->grid.count; i++)
                plan->grid.plots[i] = (GessoNavPlot){.x = (int)x + i % (int)across, .z = (int)z + i / (int)across};
            return true;
        }
    }
    return false;
}

static float find_furthest(const GessoNavRecipe *recipe)
{
    return MIN(recipe->cell_size, 10 * recipe->cell_height) * (1 << 21);
}

static bool fit_grid(GessoNavPlan *plan, Box box, Box limits, GessoFindings *findings)
{
    const GessoNavRecipe *recipe = &plan->recipe;
    const vec3s size = glms_vec3_sub(box.max, box.min);
    const vec3s reach = glms_vec3_maxv(glms_vec3_negate(box.min), box.max);
    const float furthest = find_furthest(recipe);
    const char *agent = gesso_nav_name_agent(plan->agent);
    if (size.y > MOST_CELLS_UP * recipe->cell_height)
        gesso_findings_error(findings, find_outlier(plan, limits, 1),
                             "it makes the level %s m tall, and the nav-mesh of %s can span %s m. Move or shrink it, "
                             "add nav-bounds, or give a larger cell height",
                             GESSO_FIGURE(size.y), agent, GESSO_FIGURE(MOST_CELLS_UP * recipe->cell_height));
    else if (MAX(size.x, size.z) <= WIDEST_LEVEL && glms_vec3_max(reach) > furthest)
        gesso_findings_error(findings, find_outlier(plan, limits, reach.x > reach.z ? 0 : 2),
                             "it lies %s m from the origin, too far for the cell size of %s, which is true to %s m",
                             GESSO_FIGURE(glms_vec3_max(reach)), agent, GESSO_FIGURE(furthest));
    else if (!lay_grid(plan, box))
        gesso_findings_error(
            findings, find_outlier(plan, limits, size.x > size.z ? 0 : 2),
            "it makes the level %s by %s m, too large for the nav-mesh of %s, which can be %s m square "
            "with a cell size of %s m. Move or shrink it, or add nav-bounds round the part that is played",
            GESSO_FIGURE(size.x), GESSO_FIGURE(size.z), agent,
            GESSO_FIGURE(floor(MIN(WIDEST_LEVEL, (sqrt(MOST_TILES) - 1) * LARGEST_TILE * recipe->cell_size))),
            GESSO_FINE_FIGURE(recipe->cell_size));
    else
        return true;
    return false;
}

/* ---- On a terrain, where only the squares that matter get plots */

/* Of GessoBounds: its bounds, its arenas or the whole, as far as `whole` reaches as seen from above. */
static GArray *list_baked_boxes(const GessoNavPlan *plan, Box whole, bool keeps_to_arenas)
{
    GArray *boxes =
        keeps_to_arenas ? gesso_nav_list_arenas(plan->geometry) : g_array_new(false, false, sizeof(GessoBounds));
    for (guint i = 0; i < plan->zones->len; i++) {
        const GessoVolume *volume = &g_array_index(plan->zones, GessoNavZone, i).volume;
        if (volume->entity->kind == GESSO_ENTITY_NAV_BOUNDS)
            g_array_append_val(boxes, volume->bounds);
    }
    if (!keeps_to_arenas && !plan->has_bounds)
        g_array_append_vals(boxes, (GessoBounds[]){gesso_bounds_of_box(whole.min.raw, whole.max.raw)}, 1);
    const float furthest = find_furthest(&plan->recipe);
    for (guint i = boxes->len; i > 0; i--) {
        GessoBounds *box = &g_array_index(boxes, GessoBounds, i - 1);
        for (int axis = 0; axis < 3; axis += 2) {
            box->min[axis] = fmaxf(box->min[axis], fmaxf(whole.min.raw[axis], -furthest));
            box->max[axis] = fminf(box->max[axis], fminf(whole.max.raw[axis], furthest));
        }
        if (box->min[0] > box->max[0] || box->min[2] > box->max[2])
            g_array_remove_index_fast(boxes, i - 1);
    }
    return boxes;
}

/* Nobody has asked for an arena, so those may not take the time that large tiles would. */
static bool fit_grid_to_terrain(GessoNavPlan *plan, Box whole, GessoFindings *findings)
{
    const bool keeps_to_arenas = gesso_nav_keeps_to_arenas(plan->geometry, plan->agent);
    g_autoptr(GArray) boxes = list_baked_boxes(plan, whole, keeps_to_arenas);
    int cells = SMALLEST_TILE;
    while (cells < 4 * plan->recipe.border_cells && cells < LARGEST_TILE)
        cells *= 2;
    const int largest = keeps_to_arenas ? cells : LARGEST_TILE;
    for (; cells <= largest; cells *= 2) {
        plan->grid.tile_cells = cells;
        if (gesso_nav_grid_cover(&plan->grid, boxes, cells * (double)plan->recipe.cell_size))
            return true;
    }
    const GessoNavFigure side = gesso_nav_figure(floor((sqrt(MOST_TILES) - 1) * largest * plan->recipe.cell_size), 1);
    if (plan->has_bounds)
        gesso_findings_error(findings, g_array_index(plan->zones, GessoNavZone, 0).volume.entity,
                             "the bounds hold too much ground for the nav-mesh of %s, which can cover as much as %s m "
                             "square. Shrink them to the parts that are played, or give a larger cell size",
                             gesso_nav_name_agent(plan->agent), side.text);
    else
        gesso_findings_error(findings, plan->agent,
                             "what is played spreads over more ground than %s m square, which is too much to bake "
                             "without bounds. Add nav-bounds round each part that is played",
                             side.text);
    return false;
}

static bool check_plot_heights(const GessoNavPlan *plan, GessoFindings *findings)
{
    const float most = MOST_CELLS_UP * plan->recipe.cell_height;
    for (const GessoNavPlot *plot = plan->grid.plots; plot < plan->grid.plots + plan->grid.count; plot++) {
        if (plot->high - plot->low <= most)
            continue;
        const GessoBounds box = gesso_nav_plan_measure_plot(plan, plot);
        gesso_findings_error(findings, plan->agent,
                             "the level is %s m tall about x = %s, z = %s, and its nav-mesh can span %s m in one "
                             "place. Add nav-bounds, or give a larger cell height",
                             GESSO_FIGURE(plot->high - plot->low), GESSO_ROUGH_FIGURE(box.centre[0]),
                             GESSO_ROUGH_FIGURE(box.centre[2]), GESSO_FIGURE(most));
        return false;
    }
    return true;
}

/* ---- Costs */

static uint16_t get_flags(const GessoNavZone *zone)
{
    return GESSO_NAV_WALK_FLAG | gesso_tile_encode_cost(gesso_entity_get_number(zone->volume.entity, "cost"));
}

/* Each cost is an area of Detour's. Where areas overlap the highest number holds, so they rise with the cost. */
static bool number_areas(GessoNavPlan *plan, GessoFindings *findings)
{
    plan->flags[GESSO_SPAN_GROUND] = GESSO_NAV_WALK_FLAG;
    for (int area = GESSO_NAV_FIRST_COSTLY_AREA;; area++) {
        const GessoNavZone *cheapest = NULL;
        for (guint i = 0; i < plan->zones->len; i++) {
            GessoNavZone *zone = &g_array_index(plan->zones, GessoNavZone, i);
            if (zone->volume.entity->kind != GESSO_ENTITY_NAV_AREA || zone->area)
                continue;
            if (get_flags(zone) == plan->flags[area - 1])
                zone->area = (uint8_t)(area - 1);
            else if (!cheapest || get_flags(zone) < get_flags(cheapest))
                cheapest = zone;
        }
        if (!cheapest)
            return true;
        if (area == GESSO_SPAN_GROUND) {
            gesso_findings_error(findings, cheapest->volume.entity, "a nav-mesh can have only %d different costs",
                                 GESSO_SPAN_GROUND - GESSO_NAV_FIRST_COSTLY_AREA);
            return false;
        }
        plan->flags[area] = get_flags(cheapest);
    }
}

/* ---- Keys */

static uint64_t mix(uint64_t key, uint64_t word)
{
    key = (key ^ word) * 0x9e3779b97f4a7c15U;
    return (key ^ (key >> 29)) + 1;
}

static uint64_t mix_words(uint64_t key, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)data + at, sizeof word);
        key = mix(key, word);
    }
    return key;
}

static uint64_t make_zone_key(const GessoNavPlan *plan, const GessoNavZone *zone)
{
    const GessoVolume *volume = &zone->volume;
    const uint32_t kinds[] = {volume->entity->kind, volume->shape, zone->area, plan->flags[zone->area]};
    const Box box = {volume->min, volume->max};
    uint64_t key = mix_words(0, kinds, sizeof kinds);
    key = mix_words(key, volume->entity->world, sizeof volume->entity->world);
    key = mix_words(key, volume->entity->points, volume->entity->point_count * sizeof(vec3s));
    return mix_words(key, &box, sizeof box);
}

static void stamp_plot(GessoNavPlot *plot, float low, float high, uint64_t key)
{
    plot->low = plot->key ? MIN(plot->low, low) : low;
    plot->high = plot->key ? MAX(plot->high, high) : high;
    plot->key = mix(plot->key, key) | 1;
}

/* Then it does not matter to the plot just where the bounds end. */
static bool holds_plot(const GessoNavPlan *plan, const GessoNavZone *zone, const GessoNavPlot *plot)
{
    if (!plan->has_terrain || zone->volume.entity->kind != GESSO_ENTITY_NAV_BOUNDS)
        return false;
    const GessoBounds box = gesso_nav_plan_measure_plot(plan, plot);
    const float slack = plan->recipe.cell_height;
    for (int i = 0; i < 8; i++)
        if (!gesso_volume_holds(
                &zone->volume, (vec3s){{i & 1 ? box.max[0] : box.min[0], i & 2 ? plot->high + slack : plot->low - slack,
                                        i & 4 ? box.max[2] : box.min[2]}}))
            return false;
    return true;
}

/* Every plot that sees the box, within its border, takes the key: of `zone`, or else of `solid`, which is from 1. */
static void stamp(GessoNavPlan *plan, Box box, uint64_t key, int solid, const GessoNavZone *zone)
{
    const GessoNavGrid *grid = &plan->grid;
    const double width = grid->tile_cells * (double)plan->recipe.cell_size;
    const double border = (plan->recipe.border_cells + 1) * (double)plan->recipe.cell_size;
    const int first_x = (int)CLAMP(floor((box.min.x - border) / width), grid->x, grid->x + grid->width);
    const int first_z = (int)CLAMP(floor((box.min.z - border) / width), grid->z, grid->z + grid->depth);
    const int last_x = (int)CLAMP(floor((box.max.x + border) / width), grid->x - 1, grid->x + grid->width - 1);
    const int last_z = (int)CLAMP(floor((box.max.z + border) / width), grid->z - 1, grid->z + grid->depth - 1);
    for (int z = first_z; z <= last_z; z++) {
        const int end = gesso_nav_grid_find_from(grid, last_x + 1, z);
        for (int i = gesso_nav_grid_find_from(grid, first_x, z); i < end; i++) {
            GessoNavPlot *plot = &grid->plots[i];
            plot->lone_solid = plot->key ? 0 : solid;
            const bool is_held = zone && holds_plot(plan, zone, plot);
            plot->is_within_bounds |= is_held;
            if (!zone)
                stamp_plot(plot, box.min.y, box.max.y, key);
            else if (plot->key)
                plot->key = mix(plot->key, is_held ? 0 : key) | 1;
        }
    }
}

/* By the very samples under the plot, so paint changes nothing, and a stroke only the plots that it touches. */
static void stamp_ground(const GessoNavPlan *plan, GessoNavPlot *plot, const GessoSolid *ground, uint64_t key)
{
    g_auto(GessoNavRelief) relief = gesso_nav_relief_read(plan, plot, ground);
    if (!relief.samples)
        return;
    float low, high;
    gesso_nav_relief_measure(&relief, &low, &high);
    if (high < plan->min.y || (!plot->key && high < plan->wade_line))
        return;
    key = mix_words(mix_words(key, &relief.grid, sizeof relief.grid), &relief.area, sizeof relief.area);
    stamp_plot(plot, low, high,
               mix_words(key, relief.samples, sizeof(uint16_t) * gesso_sample_area_count(relief.area)));
    plot->lone_solid = 0;
}

static void stamp_outdoors(GessoNavPlan *plan, uint64_t common)
{
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(plan->geometry, &count);
    for (GessoNavPlot *plot = plan->grid.plots; plot < plan->grid.plots + plan->grid.count; plot++) {
        for (size_t i = 0; i < count; i++)
            stamp_ground(plan, plot, &grounds[i], common);
        if (plot->key && plan->has_terrain)
            plot->key = mix_words(plot->key, &plot->low, sizeof plot->low) | 1;
        if (plot->key && plot->low < plan->wade_line + plan->recipe.cell_height) {
            plot->key = mix_words(plot->key, &plan->wade_line, sizeof plan->wade_line) | 1;
            plot->lone_solid = 0;
        }
    }
}

static void stamp_plots(GessoNavPlan *plan, Box limits)
{
    const int settings[] = {plan->grid.tile_cells, plan->has_bounds};
    uint64_t common = mix_words(0, &plan->recipe, sizeof plan->recipe);
    common = mix_words(common, settings, sizeof settings);
    if (!plan->has_terrain)
        common = mix_words(common, &limits.min.y, sizeof(float));
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(plan->geometry, &count);
    for (size_t i = 0; i < count; i++) {
        const GessoSolid *solid = &solids[i];
        const Box box = measure_solid(solid, limits);
        if (is_empty(box))
            continue;
        const uint64_t shape = gesso_nav_is_filled(solid) ? ~(uint64_t)solid->entity->kind
                                                          : gesso_geometry_get_mesh_key(plan->geometry, i);
        stamp(plan, box, mix_words(mix(common, shape), solid->world, sizeof solid->world), (int)i + 1, NULL);
    }
    stamp_outdoors(plan, common);
    for (guint i = 0; i < plan->zones->len; i++) {
        const GessoNavZone *zone = &g_array_index(plan->zones, GessoNavZone, i);
        stamp(plan, box_of(zone->volume.bounds.min, zone->volume.bounds.max), make_zone_key(plan, zone), 0, zone);
    }
}

static void list_links(GessoNavPlan *plan)
{
    const GessoLevel *level = gesso_geometry_get_level(plan->geometry);
    plan->links = g_ptr_array_new();
    for (const GessoEntity *const *link = gesso_level_list(level, GESSO_ENTITY_NAV_LINK); *link; link++)
        if (gesso_nav_concerns(level, *link, plan->agent))
            g_ptr_array_add(plan->links, (void *)*link);
}

static uint64_t make_key(const GessoNavPlan *plan)
{
    const GessoNavGrid *grid = &plan->grid;
    uint64_t key = mix_words(0, (int[]){grid->x, grid->z, grid->width}, 3 * sizeof(int));
    for (const GessoNavPlot *plot = grid->plots; plot < grid->plots + grid->count; plot++)
        key = mix(mix(key, (uint64_t)plot->z << 32 | (uint32_t)plot->x), plot->key);
    for (guint i = 0; i < plan->links->len; i++) {
        const GessoEntity *link = plan->links->pdata[i];
        const vec3s ends[] = {gesso_nav_link_get_end(link, 0), gesso_nav_link_get_end(link, 1)};
        key = mix(mix_words(key, ends, sizeof ends), gesso_entity_get_flag(link, "two-way"));
    }
    return key | 1;
}

bool gesso_nav_plan_make(GessoNavPlan *plan, const GessoGeometry *geometry, const GessoEntity *agent,
                         GessoFindings *findings)
{
    *plan = (GessoNavPlan){geometry, agent, .recipe = gesso_nav_recipe_of(agent)};
    plan->zones = gesso_nav_list_zones(gesso_geometry_get_level(geometry), agent, &plan->recipe);
    plan->has_terrain = gesso_nav_has_terrain(geometry);
    plan->wade_line = gesso_nav_find_wade_line(gesso_geometry_get_level(geometry), agent);
    list_links(plan);
    if (!gesso_nav_recipe_check(&plan->recipe, agent, findings) || !number_areas(plan, findings))
        return false;
    const Box limits = find_limits(plan);
    plan->min = limits.min;
    plan->max = limits.max;
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(geometry, &count);
    Box box = nothing;
    for (size_t i = 0; i < count; i++) {
        const Box own = box_of(solids[i].min, solids[i].max);
        if (gesso_solid_is_fixed(&solids[i], NULL) && !(glms_vec3_isvalid(own.min) && glms_vec3_isvalid(own.max))) {
            gesso_findings_error(findings, solids[i].entity, "it has a vertex that is not a number");
            return false;
        }
        box = unite(box, measure_solid(&solids[i], limits));
    }
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    for (size_t i = 0; i < count; i++)
        box = unite(box, measure_solid(&grounds[i], limits));
    if (is_empty(box))
        return true;
    if (plan->has_terrain ? !fit_grid_to_terrain(plan, box, findings) : !fit_grid(plan, box, limits, findings))
        return false;
    if (plan->grid.count == 0)
        return true;
    stamp_plots(plan, limits);
    plan->key = make_key(plan);
    return !plan->has_terrain || check_plot_heights(plan, findings);
}

GessoBounds gesso_nav_plan_measure_plot(const GessoNavPlan *plan, const GessoNavPlot *plot)
{
    const int cells = plan->grid.tile_cells, border = plan->recipe.border_cells;
    const double size = plan->recipe.cell_size;
    const float min[3] = {(float)((plot->x * cells - border) * size), 0, (float)((plot->z * cells - border) * size)};
    const float side = (float)((cells + 2 * border) * size);
    return gesso_bounds_of_box(min, (float[]){min[0] + side, 0, min[2] + side});
}

bool gesso_nav_plan_takes(const GessoNavPlan *plan, const GessoSolid *solid)
{
    return !plan->has_bounds || !is_empty(measure_solid(solid, (Box){plan->min, plan->max}));
}

void gesso_nav_plan_clear(GessoNavPlan *plan)
{
    g_clear_pointer(&plan->zones, g_array_unref);
    g_clear_pointer(&plan->links, g_ptr_array_unref);
    gesso_nav_grid_clear(&plan->grid);
}
