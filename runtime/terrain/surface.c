#include "runtime/terrain/surface.h"

#include "runtime/terrain/blocks.h"

static GessoBounds bound_values(const GessoTerrainGrid *grid, uint16_t least, uint16_t most)
{
    const vec3s corner = grid->corner;
    const float min[3] = {corner.x, corner.y + grid->step * (float)least, corner.z};
    const float max[3] = {corner.x + grid->spacing * (float)(grid->width - 1), corner.y + grid->step * (float)most,
                          corner.z + grid->spacing * (float)(grid->depth - 1)};
    return gesso_bounds_of_box(min, max);
}

GessoBounds gesso_terrain_get_room(const GessoTerrain *terrain)
{
    return bound_values(gesso_terrain_get_grid(terrain), 0, UINT16_MAX);
}

GessoBounds gesso_terrain_estimate_bounds(const GessoTerrain *terrain)
{
    enum { SIDE = GESSO_RELIEF_PAGE };
    if (!gesso_relief_is_ready(gesso_terrain_get_relief(terrain)))
        return gesso_terrain_get_room(terrain);
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    int level = 0;
    while (SIDE << level < MAX(grid->width, grid->depth) - 1)
        level++;
    uint16_t heights[SIDE * SIDE];
    gesso_terrain_read_heights(terrain, level, (GessoSampleArea){0, 0, SIDE, SIDE}, heights);
    uint16_t least = UINT16_MAX;
    uint16_t most = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        least = MIN(least, heights[i]);
        most = MAX(most, heights[i]);
    }
    return bound_values(grid, least, most);
}

static double to_samples(const GessoTerrainGrid *grid, int axis, float place)
{
    return ((double)place - grid->corner.raw[axis]) / grid->spacing;
}

static int find_cell(double sample, int count)
{
    return (int)CLAMP(sample, 0, count - 2);
}

/* A hair is allowed, for what floats round away at the far edges. */
static bool touches(double from, double to, int count)
{
    const double hair = 1e-3;
    return from <= to && to >= -hair && from <= count - 1 + hair;
}

GessoSampleArea gesso_terrain_find_area(const GessoTerrain *terrain, const float min[3], const float max[3])
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const double xs[2] = {to_samples(grid, 0, min[0]), to_samples(grid, 0, max[0])};
    const double zs[2] = {to_samples(grid, 2, min[2]), to_samples(grid, 2, max[2])};
    if (!touches(xs[0], xs[1], grid->width) || !touches(zs[0], zs[1], grid->depth))
        return (GessoSampleArea){0};
    const int x = find_cell(xs[0], grid->width);
    const int z = find_cell(zs[0], grid->depth);
    return (GessoSampleArea){x, z, find_cell(xs[1], grid->width) - x + 2, find_cell(zs[1], grid->depth) - z + 2};
}

bool gesso_terrain_find_height(const GessoTerrain *terrain, float x, float z, float *height, vec3s *normal)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const float place[3] = {x, 0, z};
    const GessoSampleArea cell = gesso_terrain_find_area(terrain, place, place);
    if (gesso_sample_area_is_empty(cell))
        return false;
    const double across = to_samples(grid, 0, x) - cell.x;
    const double along = to_samples(grid, 2, z) - cell.z;
    g_autoptr(GBytes) block = gesso_terrain_get_block(terrain, cell.x / GESSO_BLOCK_CELLS, cell.z / GESSO_BLOCK_CELLS);
    const GessoFacet facet =
        gesso_height_block_get_facet(g_bytes_get_data(block, NULL), cell.x, cell.z, across >= along);
    *height = (float)(grid->corner.y + grid->step * (facet.base + facet.across * across + facet.along * along));
    if (normal)
        *normal = gesso_facet_get_normal(facet, grid);
    return true;
}

typedef struct {
    const GessoTerrainGrid *grid;
    float bottom, top;
    void (*visit)(const vec3s corners[3], void *data);
    void *data;
} Visit;

static vec3s get_corner(const GessoTerrainGrid *grid, int x, int z, uint16_t value)
{
    return (vec3s){{(float)(grid->corner.x + (double)grid->spacing * x),
                    (float)(grid->corner.y + (double)grid->step * value),
                    (float)(grid->corner.z + (double)grid->spacing * z)}};
}

static void visit_triangle(const Visit *visit, vec3s a, vec3s b, vec3s c)
{
    if (MAX(a.y, MAX(b.y, c.y)) >= visit->bottom && MIN(a.y, MIN(b.y, c.y)) <= visit->top)
        visit->visit((const vec3s[]){a, b, c}, visit->data);
}

static void visit_cells(const Visit *visit, const GessoHeightBlock *block, GessoSampleArea cells)
{
    const GessoTerrainGrid *grid = visit->grid;
    if (get_corner(grid, 0, 0, block->most).y < visit->bottom || get_corner(grid, 0, 0, block->least).y > visit->top)
        return;
    for (int z = cells.z; z < cells.z + cells.depth; z++) {
        const uint16_t *near = block->heights[z % GESSO_BLOCK_CELLS];
        const uint16_t *far = block->heights[z % GESSO_BLOCK_CELLS + 1];
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            const int place = x % GESSO_BLOCK_CELLS;
            const vec3s first = get_corner(grid, x, z, near[place]);
            const vec3s last = get_corner(grid, x + 1, z + 1, far[place + 1]);
            visit_triangle(visit, first, last, get_corner(grid, x + 1, z, near[place + 1]));
            visit_triangle(visit, first, get_corner(grid, x, z + 1, far[place]), last);
        }
    }
}

void gesso_terrain_visit_triangles(const GessoTerrain *terrain, const float min[3], const float max[3],
                                   void (*visit)(const vec3s corners[3], void *data), void *data)
{
    enum { SIDE = GESSO_BLOCK_CELLS };
    const GessoSampleArea area = gesso_terrain_find_area(terrain, min, max);
    if (gesso_sample_area_is_empty(area))
        return;
    const GessoSampleArea cells = {area.x, area.z, area.width - 1, area.depth - 1};
    const Visit job = {gesso_terrain_get_grid(terrain), min[1], max[1], visit, data};
    for (int row = cells.z / SIDE; row * SIDE < cells.z + cells.depth; row++) {
        for (int column = cells.x / SIDE; column * SIDE < cells.x + cells.width; column++) {
            g_autoptr(GBytes) block = gesso_terrain_get_block(terrain, column, row);
            const GessoSampleArea own = {column * SIDE, row * SIDE, SIDE, SIDE};
            visit_cells(&job, g_bytes_get_data(block, NULL), gesso_sample_area_intersect(cells, own));
        }
    }
}
