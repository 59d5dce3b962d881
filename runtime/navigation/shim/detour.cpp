#include "runtime/navigation/shim/shim.h"

#include <recastnavigation/DetourNavMesh.h>

#include <cstring>

static_assert(sizeof(GessoTileLayout) == sizeof(dtNavMeshParams) && sizeof(GessoTileHeader) == sizeof(dtMeshHeader) &&
                  sizeof(GessoTilePolygon) == sizeof(dtPoly) && sizeof(GessoTileLink) == sizeof(dtLink) &&
                  sizeof(GessoTileDetail) == sizeof(dtPolyDetail) && sizeof(GessoTileNode) == sizeof(dtBVNode) &&
                  sizeof(GessoTileJump) == sizeof(dtOffMeshConnection) && GESSO_TILE_VERSION == DT_NAVMESH_VERSION,
              "tile-format.h does not describe this Detour");

dtNavMesh *gesso_detour_new(const GessoTileLayout *layout)
{
    dtNavMeshParams params;
    std::memcpy(&params, layout, sizeof params);
    dtNavMesh *mesh = dtAllocNavMesh();
    if (mesh && dtStatusSucceed(mesh->init(&params)))
        return mesh;
    dtFreeNavMesh(mesh);
    return nullptr;
}

void gesso_detour_free(dtNavMesh *mesh)
{
    dtFreeNavMesh(mesh);
}

uint32_t gesso_detour_add_tile(dtNavMesh *mesh, void *tile, size_t size)
{
    dtTileRef reference = 0;
    return dtStatusSucceed(mesh->addTile(static_cast<unsigned char *>(tile), int(size), 0, 0, &reference)) ? reference
                                                                                                           : 0;
}

/* A jump's links are told apart by their edge, and those of the ground by where they lead. */
static void add_link(dtNavMesh *mesh, dtPolyRef from, dtPolyRef to, unsigned char edge)
{
    const dtMeshTile *found_tile = nullptr;
    const dtPoly *found_polygon = nullptr;
    mesh->getTileAndPolyByRefUnsafe(from, &found_tile, &found_polygon);
    auto *tile = const_cast<dtMeshTile *>(found_tile);
    auto *polygon = const_cast<dtPoly *>(found_polygon);
    const bool is_jump = polygon->getType() == DT_POLYTYPE_OFFMESH_CONNECTION;
    for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next)
        if (is_jump ? tile->links[i].edge == edge : tile->links[i].ref == to) {
            tile->links[i].ref = to;
            return;
        }
    const unsigned index = tile->linksFreeList;
    if (index == DT_NULL_LINK)
        return;
    tile->linksFreeList = tile->links[index].next;
    tile->links[index] = {to, polygon->firstLink, edge, 0xff, 0, 0};
    polygon->firstLink = index;
}

void gesso_detour_join(dtNavMesh *mesh, uint32_t jump, int end, uint32_t ground, bool can_enter)
{
    add_link(mesh, jump, ground, end);
    if (can_enter)
        add_link(mesh, ground, jump, 0xff);
}
