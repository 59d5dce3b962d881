#include "resources/core/parallel.h"
#include "runtime/navigation/field.h"
#include "runtime/navigation/open-ground.h"
#include "runtime/navigation/probe.h"
#include "runtime/navigation/why.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_THREADS = 64, MOST_JUMPS = 10000 };

typedef struct {
    const GessoNavPlan *plan;
    const GessoNavOptions *options;
    GArray *waiting; /* Of int: plots. */
    atomic_uint next, done;
    atomic_bool is_given_up;
    atomic_int failed_plot; /* From 1. */
} Work;

/* ---- Tiles */

static void *build_tile(const GessoNavPlan *plan, const GessoNavField *field, int *size)
{
    if (field->is_flat)
        return gesso_recast_build_flat_tile(field, size);
    void *open = plan->has_terrain ? gesso_nav_build_open_tile(field, size) : NULL;
    return open ? open : gesso_recast_build_tile(field, size);
}

static void *work_on_tiles(void *data)
{
    Work *work = data;
    g_autoptr(GessoNavRasteriser) rasteriser = gesso_nav_rasteriser_new(work->plan);
    for (guint i = work->next++; i < work->waiting->len && !work->is_given_up; i = work->next++) {
        const int plot = g_array_index(work->waiting, int, i);
        const GessoNavField *field = gesso_nav_rasteriser_run(rasteriser, plot);
        GessoNavPlot *made = &work->plan->grid.plots[plot];
        made->has_lost_floor = gesso_nav_field_find_lost_floor(field, &made->lost_floor);
        int size = 0;
        void *tile = build_tile(work->plan, field, &size);
        if (tile)
            made->bytes = g_bytes_new_with_free_func(tile, (size_t)size, free, tile);
        else if (size < 0)
            work->failed_plot = plot + 1;
        const float done = (float)++work->done / (float)work->waiting->len;
        if (work->options->progress && !work->options->progress(done, work->options->data))
            work->is_given_up = true;
    }
    return NULL;
}

static void work_as_item(void *data, int item)
{
    work_on_tiles(data);
}

static void run_work(Work *work)
{
    const guint asked = work->options->threads > 0 ? (guint)work->options->threads : g_get_num_processors();
    const guint count = MIN(MIN(asked, MOST_THREADS), work->waiting->len);
    if (gesso_jobs_run_lent(work_as_item, work, (int)count, (int)count))
        return;
    GThread *threads[MOST_THREADS] = {0};
    for (guint i = 1; i < count; i++)
        threads[i] = g_thread_try_new("nav-bake", work_on_tiles, work, NULL);
    if (count > 0)
        work_on_tiles(work);
    for (guint i = 1; i < count; i++)
        if (threads[i])
            g_thread_join(threads[i]);
}

/* Returns the plots that are left to bake. */
static GArray *take_unchanged(const GessoNavGrid *grid, const GessoNavMesh *earlier)
{
    GArray *waiting = g_array_new(false, false, sizeof(int));
    for (int i = 0; i < grid->count; i++) {
        GessoNavPlot *plot = &grid->plots[i];
        const GessoNavPlot *was = earlier ? gesso_nav_grid_find(&earlier->grid, plot->x, plot->z) : NULL;
        if (was && was->key == plot->key) {
            plot->bytes = was->bytes ? g_bytes_ref(was->bytes) : NULL;
            plot->has_lost_floor = was->has_lost_floor;
            plot->lost_floor = was->lost_floor;
        } else if (plot->key) {
            g_array_append_val(waiting, i);
        }
    }
    return waiting;
}

/* ---- Jumps */

static GessoTileLayout get_layout(const GessoNavPlan *plan)
{
    const float width = (float)plan->grid.tile_cells * plan->recipe.cell_size;
    return (GessoTileLayout){.tile_width = width, .tile_depth = width};
}

/* Just the tiles about the ends of the links, so that those can be put on the ground. */
static GessoNavMesh *assemble_landings(const GessoNavPlan *plan, const GPtrArray *links)
{
    const GessoNavGrid *grid = &plan->grid;
    const GessoTileLayout layout = get_layout(plan);
    const int reach = (int)ceilf((plan->recipe.radius + 1) / layout.tile_width);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    for (guint i = 0; i < 2 * links->len; i++) {
        const vec3s end = glms_vec3_clamp(gesso_nav_link_get_end(links->pdata[i / 2], (int)i % 2), -1e7F, 1e7F);
        for (int z = -reach; z <= reach; z++)
            for (int x = -reach; x <= reach; x++) {
                const GessoNavPlot *plot = gesso_nav_grid_find(grid, (int)floorf(end.x / layout.tile_width) + x,
                                                               (int)floorf(end.z / layout.tile_depth) + z);
                if (plot && plot->bytes && g_hash_table_add(seen, plot->bytes))
                    g_ptr_array_add(tiles, plot->bytes);
            }
    }
    const char *fault = NULL;
    return gesso_nav_mesh_assemble(layout, tiles, &fault);
}

typedef struct {
    GArray *starting; /* Of GessoNavJump. */
    size_t landings;
} TileJumps;

static void free_tile_jumps(void *data)
{
    g_array_unref(((TileJumps *)data)->starting);
    g_free(data);
}

static TileJumps *get_tile_jumps(GHashTable *jumps, const GessoNavMesh *mesh, const GessoNavSpot *spot)
{
    GBytes *tile = mesh->tiles[mesh->polygons[spot->polygon].tile].bytes;
    TileJumps *found = g_hash_table_lookup(jumps, tile);
    if (!found) {
        found = g_new0(TileJumps, 1);
        found->starting = g_array_new(false, false, sizeof(GessoNavJump));
        g_hash_table_insert(jumps, tile, found);
    }
    return found;
}

/* From the bytes of a tile to its TileJumps. A link with an end off the mesh is left out; the check tells of it. */
static GHashTable *place_jumps(const GessoNavPlan *plan, const GPtrArray *links)
{
    GHashTable *jumps = g_hash_table_new_full(NULL, NULL, NULL, free_tile_jumps);
    g_autoptr(GessoNavMesh) mesh = links->len ? assemble_landings(plan, links) : NULL;
    for (guint i = 0; mesh && i < links->len; i++) {
        GessoNavSpot from, to;
        if (!gesso_nav_link_find_spot(links->pdata[i], 0, mesh, &plan->recipe, &from) ||
            !gesso_nav_link_find_spot(links->pdata[i], 1, mesh, &plan->recipe, &to))
            continue;
        const GessoNavJump jump = {from.point, to.point, gesso_entity_get_flag(links->pdata[i], "two-way")};
        g_array_append_val(get_tile_jumps(jumps, mesh, &from)->starting, jump);
        get_tile_jumps(jumps, mesh, &to)->landings++;
    }
    return jumps;
}

/* ---- The mesh */

static GessoNavMesh *assemble(const GessoNavPlan *plan, GessoFindings *findings)
{
    const GPtrArray *links = plan->links;
    if (links->len > MOST_JUMPS) {
        gesso_findings_error(findings, links->pdata[MOST_JUMPS], "a nav-mesh can have only %d links", MOST_JUMPS);
        return NULL;
    }
    g_autoptr(GHashTable) jumps = place_jumps(plan, links);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int i = 0; i < plan->grid.count; i++) {
        GBytes *bytes = plan->grid.plots[i].bytes;
        const TileJumps *own = bytes ? g_hash_table_lookup(jumps, bytes) : NULL;
        if (own)
            g_ptr_array_add(tiles, gesso_tile_add_jumps(bytes, (GessoNavJump *)own->starting->data, own->starting->len,
                                                        own->landings));
        else if (bytes)
            g_ptr_array_add(tiles, g_bytes_ref(bytes));
    }
    const char *fault = NULL;
    g_autoptr(GessoNavMesh) mesh = gesso_nav_mesh_assemble(get_layout(plan), tiles, &fault);
    if (!mesh) {
        gesso_findings_error(findings, plan->agent,
                             "its nav-mesh cannot be made: %s. Give a larger cell size, or add nav-bounds", fault);
        return NULL;
    }
    /* Recast leaves any speck that touches the side of its tile, as it cannot see what lies beyond. */
    gesso_nav_mesh_drop_specks(mesh, GESSO_SMALLEST_ISLAND_CELLS * pow(plan->recipe.cell_size, 2));
    if (mesh->facts.islands > 0)
        return g_steal_pointer(&mesh);
    g_autofree char *why = gesso_nav_explain_emptiness(plan->geometry, plan->agent);
    gesso_findings_error(findings, plan->agent, "its nav-mesh is empty. %s", why);
    return NULL;
}

static void tell_of_lost_floors(const GessoNavPlan *plan, const GessoNavGrid *grid, GessoFindings *findings)
{
    const vec3s *lowest = NULL;
    for (int i = 0; i < grid->count; i++)
        if (grid->plots[i].has_lost_floor && (!lowest || grid->plots[i].lost_floor.y < lowest->y))
            lowest = &grid->plots[i].lost_floor;
    if (!lowest)
        return;
    const float slack = 2 * plan->recipe.cell_height;
    const GessoNavProbe probe = {plan->geometry, plan->recipe, NULL, NULL};
    const GessoEntity *floor = gesso_nav_probe_stand(&probe, *lowest, slack, slack).entity;
    gesso_findings_warning(findings, floor ? floor : plan->agent,
                           "the floor at %s, %s, %s and those above it get no nav-mesh for %s, which can have only %d "
                           "floors above one another",
                           GESSO_ROUGH_FIGURE(lowest->x), GESSO_ROUGH_FIGURE(lowest->y), GESSO_ROUGH_FIGURE(lowest->z),
                           gesso_nav_name_agent(plan->agent), GESSO_NAV_MOST_FLOORS);
}

GessoNavMesh *gesso_nav_bake(const GessoGeometry *geometry, const GessoEntity *agent, const GessoNavMesh *earlier,
                             const GessoNavOptions *options, GessoFindings *findings)
{
    static const GessoNavOptions defaults = {0};
    options = options ? options : &defaults;
    g_auto(GessoNavPlan) plan = {0};
    if (!gesso_nav_plan_make(&plan, geometry, agent, findings))
        return NULL;
    if (earlier && plan.key && earlier->key == plan.key) {
        tell_of_lost_floors(&plan, &earlier->grid, findings);
        return gesso_nav_mesh_ref(earlier);
    }
    g_autoptr(GArray) waiting = take_unchanged(&plan.grid, earlier);
    Work work = {.plan = &plan, .options = options, .waiting = waiting};
    run_work(&work);
    if (work.is_given_up)
        return NULL;
    if (work.failed_plot) {
        const int x = plan.grid.plots[work.failed_plot - 1].x;
        const int z = plan.grid.plots[work.failed_plot - 1].z;
        const double width = get_layout(&plan).tile_width;
        gesso_findings_error(findings, agent, "the ground about x = %s, z = %s is too intricate to bake",
                             GESSO_FIGURE((x + 0.5) * width), GESSO_FIGURE((z + 0.5) * width));
        return NULL;
    }
    GessoNavMesh *mesh = assemble(&plan, findings);
    if (!mesh)
        return NULL;
    tell_of_lost_floors(&plan, &plan.grid, findings);
    mesh->facts.baked_tiles = waiting->len;
    mesh->facts.cell_size = plan.recipe.cell_size;
    mesh->key = plan.key;
    mesh->grid = plan.grid;
    plan.grid = (GessoNavGrid){0};
    return mesh;
}

bool gesso_nav_can_bake(const GessoGeometry *geometry, const GessoEntity *agent, GessoFindings *findings)
{
    g_auto(GessoNavPlan) plan = {0};
    return gesso_nav_plan_make(&plan, geometry, agent, findings);
}
