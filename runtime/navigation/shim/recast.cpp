#include "runtime/navigation/shim/shim.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <memory>
#include <vector>

namespace
{

/* As RecastDemo has them. */
constexpr int MERGED_REGION_CELLS = 20 * 20;
constexpr float LONGEST_EDGE = 12, EDGE_ERROR_CELLS = 1.3F, DETAIL_SPACING_CELLS = 6, DETAIL_ERROR_CELLS = 1;

void measure(const GessoNavField &field, int border, float min[3], float max[3])
{
    const double size = field.recipe.cell_size;
    min[0] = float((field.x * field.tile_cells - border) * size);
    min[1] = float(field.floor * double(field.recipe.cell_height));
    min[2] = float((field.z * field.tile_cells - border) * size);
    max[0] = float(((field.x + 1) * field.tile_cells + border) * size);
    max[2] = float(((field.z + 1) * field.tile_cells + border) * size);
    int top = 0;
    for (uint32_t i = 1; i < field.span_count; i++)
        top = rcMax(top, int(field.spans[i].top));
    max[1] = min[1] + float(top + 1) * field.recipe.cell_height;
}

bool find_ground(rcContext *context, const GessoNavField &field, rcCompactHeightfield &ground)
{
    const GessoNavRecipe &recipe = field.recipe;
    float min[3], max[3];
    measure(field, recipe.border_cells, min, max);
    rcHeightfield solid;
    if (!rcCreateHeightfield(context, solid, field.side, field.side, min, max, recipe.cell_size, recipe.cell_height))
        return false;
    std::unique_ptr<rcSpan[]> spans(new rcSpan[field.span_count]);
    for (uint32_t i = 1; i < field.span_count; i++) {
        const GessoNavSpan &span = field.spans[i];
        spans[i] = {span.bottom, span.top, span.area, span.next ? &spans[span.next] : nullptr};
    }
    for (int i = 0; i < field.side * field.side; i++)
        solid.spans[i] = field.columns[i] ? &spans[field.columns[i]] : nullptr;
    rcFilterLedgeSpans(context, recipe.height_cells, recipe.climb_cells, solid);
    return rcBuildCompactHeightfield(context, recipe.height_cells, recipe.climb_cells, solid, ground) &&
           rcErodeWalkableArea(context, recipe.radius_cells, ground);
}

/* Where nothing slopes or steps, polygons need no detail. */
bool is_level(const rcCompactHeightfield &ground)
{
    for (int cell = 0; cell < ground.width * ground.height; cell++) {
        const rcCompactCell &column = ground.cells[cell];
        for (int i = column.index; i < column.index + column.count; i++) {
            const rcCompactSpan &span = ground.spans[i];
            const int left = rcGetCon(span, 0), back = rcGetCon(span, 3);
            if (left != RC_NOT_CONNECTED && ground.spans[ground.cells[cell - 1].index + left].y != span.y)
                return false;
            if (back != RC_NOT_CONNECTED && ground.spans[ground.cells[cell - ground.width].index + back].y != span.y)
                return false;
        }
    }
    return true;
}

/* Recast's monotone partition overruns its table where a row has more runs of ground, on all storeys, than cells. */
bool has_few_runs(const rcCompactHeightfield &ground)
{
    for (int row = 0; row < ground.height; row++) {
        int runs = 0;
        for (int cell = row * ground.width; cell < (row + 1) * ground.width; cell++) {
            const rcCompactCell &column = ground.cells[cell];
            for (int i = column.index; i < column.index + column.count; i++) {
                const int left = rcGetCon(ground.spans[i], 0);
                const bool goes_on =
                    left != RC_NOT_CONNECTED && ground.areas[ground.cells[cell - 1].index + left] == ground.areas[i];
                runs += ground.areas[i] != RC_NULL_AREA && !goes_on;
            }
        }
        if (runs >= ground.width - 1)
            return false;
    }
    return true;
}

/* A watershed takes as long as all the rest. Its rounder regions only matter where heights must be followed. */
bool find_regions(rcContext *context, const GessoNavField &field, rcCompactHeightfield &ground, bool is_simple)
{
    const int border = field.recipe.border_cells;
    if (is_simple && has_few_runs(ground))
        return rcBuildRegionsMonotone(context, ground, border, GESSO_SMALLEST_ISLAND_CELLS, MERGED_REGION_CELLS);
    return rcBuildDistanceField(context, ground) &&
           rcBuildRegions(context, ground, border, GESSO_SMALLEST_ISLAND_CELLS, MERGED_REGION_CELLS);
}

bool find_polygons(rcContext *context, const GessoNavField &field, rcCompactHeightfield &ground, rcPolyMesh &polygons)
{
    const GessoNavRecipe &recipe = field.recipe;
    rcContourSet contours;
    return rcBuildContours(context, ground, EDGE_ERROR_CELLS, int(LONGEST_EDGE / recipe.cell_size), contours) &&
           (contours.nconts == 0 || rcBuildPolyMesh(context, contours, GESSO_TILE_CORNERS, polygons));
}

void *pack(const GessoNavField &field, dtNavMeshCreateParams &tile, int *size)
{
    std::vector<unsigned short> flags(tile.polyCount);
    std::vector<unsigned char> areas(tile.polyCount);
    for (int i = 0; i < tile.polyCount; i++) {
        flags[i] = field.flags[tile.polyAreas[i]];
        areas[i] = tile.polyAreas[i] == GESSO_SPAN_GROUND ? 0 : tile.polyAreas[i];
    }
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.nvp = GESSO_TILE_CORNERS;
    tile.userId = GESSO_TILE_MAKER | GESSO_TILE_MAKER_VERSION;
    tile.tileX = field.x;
    tile.tileY = field.z;
    measure(field, 0, tile.bmin, tile.bmax);
    tile.walkableHeight = field.recipe.height;
    tile.walkableRadius = field.recipe.radius;
    tile.walkableClimb = rcMax(field.recipe.climb, field.recipe.cell_height);
    tile.cs = field.recipe.cell_size;
    tile.ch = field.recipe.cell_height;
    tile.buildBvTree = true;
    unsigned char *data = nullptr;
    if (!dtCreateNavMeshData(&tile, &data, size))
        *size = -1;
    return data;
}

} // namespace

void *gesso_recast_build_tile(const GessoNavField *field, int *size)
{
    const GessoNavRecipe &recipe = field->recipe;
    rcContext context(false);
    rcCompactHeightfield ground;
    rcPolyMesh polygons;
    *size = -1;
    if (!find_ground(&context, *field, ground))
        return nullptr;
    const bool is_simple = is_level(ground);
    if (!find_regions(&context, *field, ground, is_simple) || !find_polygons(&context, *field, ground, polygons))
        return nullptr;
    if (polygons.npolys == 0) {
        *size = 0;
        return nullptr;
    }
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    if (is_simple)
        return pack(*field, tile, size);

    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail *)> detail(rcAllocPolyMeshDetail(),
                                                                           rcFreePolyMeshDetail);
    if (!detail || !rcBuildPolyMeshDetail(&context, polygons, ground, DETAIL_SPACING_CELLS * recipe.cell_size,
                                          DETAIL_ERROR_CELLS * recipe.cell_height, *detail))
        return nullptr;
    for (int i = 0; i < detail->nverts; i++)
        detail->verts[3 * i + 1] -= recipe.cell_height; /* Recast lifts them above the polygons' own corners. */
    tile.detailMeshes = detail->meshes;
    tile.detailVerts = detail->verts;
    tile.detailVertsCount = detail->nverts;
    tile.detailTris = detail->tris;
    tile.detailTriCount = detail->ntris;
    return pack(*field, tile, size);
}

void *gesso_recast_build_square_tile(const GessoNavField *field, const GessoNavSquare *square, int *size)
{
    const unsigned short far = field->tile_cells, none = RC_MESH_NULL_IDX, border = GESSO_TILE_BORDER;
    const uint16_t *tops = square->heights;
    const unsigned short vertices[] = {0, tops[0], 0, 0, tops[1], far, far, tops[2], far, far, tops[3], 0};
    const unsigned short polygon[] = {0, 1, 2, 3, none, none, border, border | 1, border | 2, border | 3, none, none};
    const unsigned detail[] = {0, unsigned(square->point_count), 0, unsigned(square->triangle_count)};
    dtNavMeshCreateParams tile = {};
    tile.verts = vertices;
    tile.vertCount = 4;
    tile.polys = polygon;
    tile.polyAreas = &square->area;
    tile.polyCount = 1;
    tile.detailMeshes = square->points ? detail : nullptr;
    tile.detailVerts = square->points;
    tile.detailVertsCount = square->point_count;
    tile.detailTris = reinterpret_cast<const unsigned char *>(square->triangles);
    tile.detailTriCount = square->triangle_count;
    return pack(*field, tile, size);
}

void *gesso_recast_build_flat_tile(const GessoNavField *field, int *size)
{
    const GessoNavSpan &span = field->spans[field->columns[0]];
    const GessoNavSquare square = {{span.top, span.top, span.top, span.top}, span.area, nullptr, nullptr, 0, 0};
    return gesso_recast_build_square_tile(field, &square, size);
}
