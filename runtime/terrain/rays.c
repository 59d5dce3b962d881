/* A ray is followed from block to block, and through the cells of those that it may touch. Over each triangle its
 * height above the ground changes evenly, so it meets the ground where that changes sign, and slips through no edge. */
#include "runtime/terrain/blocks.h"
#include "runtime/terrain/surface.h"

#define HAIR 1e-6 /* Of a sample's value. */

/* In samples and their values, for each metre along it. */
typedef struct {
    const GessoTerrain *terrain;
    double from[3], way[3];
    double distance;
    GessoFacet facet; /* That it met. */
} Ray;

typedef struct {
    double start, end;
} Span;

/* Steps through the squares of `side` samples within `squares` that a span of a ray passes over. */
typedef struct {
    const Ray *ray;
    int side;
    GessoSampleArea squares;
    double end;
    int x, z;
    Span span;
} Walk;

static double get_at(const Ray *ray, int axis, double distance)
{
    return ray->from[axis] + ray->way[axis] * distance;
}

static double find_exit(const Walk *walk, int axis, int square)
{
    const double way = walk->ray->way[axis];
    return way == 0 ? INFINITY : ((double)(square + (way > 0)) * walk->side - walk->ray->from[axis]) / way;
}

static void enter(Walk *walk, double start)
{
    const double exit = MIN(find_exit(walk, 0, walk->x), find_exit(walk, 2, walk->z));
    walk->span = (Span){start, CLAMP(exit, start, walk->end)};
}

static Walk begin_walk(const Ray *ray, Span span, int side, GessoSampleArea squares)
{
    Walk walk = {ray, side, squares, .end = span.end};
    walk.x = CLAMP((int)(get_at(ray, 0, span.start) / side), squares.x, squares.x + squares.width - 1);
    walk.z = CLAMP((int)(get_at(ray, 2, span.start) / side), squares.z, squares.z + squares.depth - 1);
    enter(&walk, span.start);
    return walk;
}

static bool step(Walk *walk)
{
    if (walk->span.end >= walk->end)
        return false;
    if (find_exit(walk, 0, walk->x) < find_exit(walk, 2, walk->z))
        walk->x += walk->ray->way[0] > 0 ? 1 : -1;
    else
        walk->z += walk->ray->way[2] > 0 ? 1 : -1;
    enter(walk, walk->span.end);
    const GessoSampleArea square = {walk->x, walk->z, 1, 1};
    return !gesso_sample_area_is_empty(gesso_sample_area_intersect(square, walk->squares));
}

static double measure_clearance(const Ray *ray, const Walk *cell, GessoFacet facet, double distance)
{
    return get_at(ray, 1, distance) - facet.base - facet.across * (get_at(ray, 0, distance) - cell->x) -
           facet.along * (get_at(ray, 2, distance) - cell->z);
}

/* Positive over a cell's first triangle. */
static double find_side(const Ray *ray, const Walk *cell, double distance)
{
    return get_at(ray, 0, distance) - cell->x - (get_at(ray, 2, distance) - cell->z);
}

static bool meet_triangle(Ray *ray, const GessoHeightBlock *block, const Walk *cell, Span span)
{
    const bool is_first = find_side(ray, cell, (span.start + span.end) / 2) >= 0;
    const GessoFacet facet = gesso_height_block_get_facet(block, cell->x, cell->z, is_first);
    const double before = measure_clearance(ray, cell, facet, span.start);
    const double after = measure_clearance(ray, cell, facet, span.end);
    if (MIN(before, after) > HAIR || MAX(before, after) < -HAIR)
        return false;
    const double share = before == after ? 0 : CLAMP(before / (before - after), 0, 1);
    ray->distance = span.start + (span.end - span.start) * share;
    ray->facet = facet;
    return true;
}

static bool meet_cell(Ray *ray, const GessoHeightBlock *block, const Walk *cell)
{
    const Span span = cell->span;
    const double before = find_side(ray, cell, span.start);
    const double after = find_side(ray, cell, span.end);
    if (before * after >= 0)
        return meet_triangle(ray, block, cell, span);
    const double crossing = span.start + (span.end - span.start) * before / (before - after);
    return meet_triangle(ray, block, cell, (Span){span.start, crossing}) ||
           meet_triangle(ray, block, cell, (Span){crossing, span.end});
}

/* To where the ray lies between `least` and `most` on that axis. False if that leaves nothing. */
static bool narrow(const Ray *ray, int axis, double least, double most, Span *span)
{
    if (ray->way[axis] == 0)
        return ray->from[axis] >= least && ray->from[axis] <= most;
    const double first = (least - ray->from[axis]) / ray->way[axis];
    const double second = (most - ray->from[axis]) / ray->way[axis];
    span->start = MAX(span->start, MIN(first, second));
    span->end = MIN(span->end, MAX(first, second));
    return span->start <= span->end;
}

static bool meet_block(Ray *ray, const Walk *blocks)
{
    enum { SIDE = GESSO_BLOCK_CELLS };
    g_autoptr(GBytes) bytes = gesso_terrain_get_block(ray->terrain, blocks->x, blocks->z);
    const GessoHeightBlock *block = g_bytes_get_data(bytes, NULL);
    Span span = blocks->span;
    if (!narrow(ray, 1, block->least - 1, block->most + 1, &span))
        return false;
    Walk cells = begin_walk(ray, span, 1, (GessoSampleArea){blocks->x * SIDE, blocks->z * SIDE, SIDE, SIDE});
    while (!meet_cell(ray, block, &cells))
        if (!step(&cells))
            return false;
    return true;
}

static bool meet_ground(Ray *ray, double reach)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(ray->terrain);
    Span span = {0, reach};
    if (!narrow(ray, 0, 0, grid->width - 1, &span) || !narrow(ray, 2, 0, grid->depth - 1, &span) ||
        !narrow(ray, 1, -1, UINT16_MAX + 1, &span))
        return false;
    const GessoSampleArea all = {0, 0, (grid->width - 2) / GESSO_BLOCK_CELLS + 1,
                                 (grid->depth - 2) / GESSO_BLOCK_CELLS + 1};
    Walk blocks = begin_walk(ray, span, GESSO_BLOCK_CELLS, all);
    while (!meet_block(ray, &blocks))
        if (!step(&blocks))
            return false;
    return true;
}

bool gesso_terrain_cast_ray(const GessoTerrain *terrain, vec3s from, vec3s direction, float reach, GessoTerrainHit *hit)
{
    if (!glms_vec3_isvalid(from) || !isnormal(glms_vec3_norm2(direction)) || !(reach >= 0))
        return false;
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    Ray ray = {.terrain = terrain};
    for (int axis = 0; axis < 3; axis++) {
        const double unit = axis == 1 ? grid->step : grid->spacing;
        ray.from[axis] = ((double)from.raw[axis] - grid->corner.raw[axis]) / unit;
        ray.way[axis] = direction.raw[axis] / unit;
    }
    if (!meet_ground(&ray, reach))
        return false;
    const vec3s normal = gesso_facet_get_normal(ray.facet, grid);
    hit->distance = (float)ray.distance;
    hit->normal = glms_vec3_dot(normal, direction) > 0 ? glms_vec3_negate(normal) : normal;
    for (int axis = 0; axis < 3; axis++)
        hit->point.raw[axis] = (float)(from.raw[axis] + direction.raw[axis] * ray.distance);
    return true;
}
