#include "tests/runtime/navigation/peer.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

static constexpr float CELL_SIZE = 0.3F, CELL_HEIGHT = 0.2F;
static constexpr int HEIGHT = 10, CLIMB = 4, RADIUS = 2, CORNERS = 6, MOST_POLYGONS = 4096;

static void find_ground(rcContext *context, const float *corners, int triangles, rcCompactHeightfield &ground)
{
    std::vector<int> indices(3 * size_t(triangles));
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(triangles);
    float min[3], max[3];
    int width = 0, depth = 0;
    rcCalcBounds(corners, 3 * triangles, min, max);
    rcCalcGridSize(min, max, CELL_SIZE, &width, &depth);
    rcHeightfield solid;
    rcCreateHeightfield(context, solid, width, depth, min, max, CELL_SIZE, CELL_HEIGHT);
    rcMarkWalkableTriangles(context, 45, corners, 3 * triangles, indices.data(), triangles, areas.data());
    rcRasterizeTriangles(context, corners, 3 * triangles, indices.data(), areas.data(), triangles, solid, CLIMB);
    rcFilterLowHangingWalkableObstacles(context, CLIMB, solid);
    rcFilterLedgeSpans(context, HEIGHT, CLIMB, solid);
    rcFilterWalkableLowHeightSpans(context, HEIGHT, solid);
    rcBuildCompactHeightfield(context, HEIGHT, CLIMB, solid, ground);
    rcErodeWalkableArea(context, RADIUS, ground);
}

static PeerFacts measure(const dtNavMesh &mesh)
{
    const dtMeshTile *tile = mesh.getTile(0);
    PeerFacts facts = {tile->header->polyCount, 0};
    for (int i = 0; i < facts.polygons; i++) {
        const unsigned short *corners = tile->polys[i].verts;
        for (int k = 2; k < tile->polys[i].vertCount; k++)
            facts.area += std::fabs(dtTriArea2D(&tile->verts[3 * corners[0]], &tile->verts[3 * corners[k - 1]],
                                                &tile->verts[3 * corners[k]])) /
                          2;
    }
    return facts;
}

PeerFacts peer_bake_solo(const float *corners, int triangles)
{
    rcContext context(false);
    rcCompactHeightfield ground;
    rcContourSet contours;
    rcPolyMesh polygons;
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    find_ground(&context, corners, triangles, ground);
    rcBuildDistanceField(&context, ground);
    rcBuildRegions(&context, ground, 0, 8 * 8, 20 * 20);
    rcBuildContours(&context, ground, 1.3F, int(12 / CELL_SIZE), contours);
    rcBuildPolyMesh(&context, contours, CORNERS, polygons);
    rcBuildPolyMeshDetail(&context, polygons, ground, 6 * CELL_SIZE, CELL_HEIGHT, *detail);
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = polygons.flags;
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = CORNERS;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = CELL_SIZE;
    params.ch = CELL_HEIGHT;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    dtNavMesh mesh;
    const bool is_made = dtCreateNavMeshData(&params, &data, &size);
    rcFreePolyMeshDetail(detail);
    return is_made && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)) ? measure(mesh) : PeerFacts{};
}

double peer_measure_path(void *detour_mesh, const float from[3], const float to[3])
{
    dtNavMeshQuery query;
    query.init(static_cast<dtNavMesh *>(detour_mesh), 65535);
    const dtQueryFilter filter;
    const float reach[] = {2, 2, 2};
    float start[3], end[3];
    dtPolyRef first = 0, last = 0;
    query.findNearestPoly(from, reach, &filter, &first, start);
    query.findNearestPoly(to, reach, &filter, &last, end);
    std::vector<dtPolyRef> corridor(MOST_POLYGONS);
    std::vector<float> corners(3 * MOST_POLYGONS);
    int count = 0, corner_count = 0;
    query.findPath(first, last, start, end, &filter, corridor.data(), &count, MOST_POLYGONS);
    if (count == 0 || corridor[count - 1] != last)
        return -1;
    query.findStraightPath(start, end, corridor.data(), count, corners.data(), nullptr, nullptr, &corner_count,
                           MOST_POLYGONS);
    double length = 0;
    for (int i = 1; i < corner_count; i++)
        length += dtVdist(&corners[3 * i - 3], &corners[3 * i]);
    return length;
}

double peer_measure_path_in_file(const void *data, size_t size, const float from[3], const float to[3])
{
    struct {
        int magic, version, tiles;
        dtNavMeshParams params;
    } set;
    struct {
        dtTileRef reference;
        int size;
    } record;
    const char *next = static_cast<const char *>(data), *end = next + size;
    std::memcpy(&set, next, sizeof set);
    next += sizeof set;
    dtNavMesh mesh;
    if (set.magic != ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T') || set.version != 1 ||
        dtStatusFailed(mesh.init(&set.params)))
        return NAN;
    for (int i = 0; i < set.tiles; i++, next += sizeof record + record.size) {
        std::memcpy(&record, next, sizeof record);
        auto *tile = static_cast<unsigned char *>(dtAlloc(record.size, DT_ALLOC_PERM));
        std::memcpy(tile, next + sizeof record, record.size);
        if (!record.reference ||
            dtStatusFailed(mesh.addTile(tile, record.size, DT_TILE_FREE_DATA, record.reference, nullptr)))
            return NAN;
    }
    return next == end ? peer_measure_path(&mesh, from, to) : NAN;
}
