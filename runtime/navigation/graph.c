/* Which polygons of a mesh lead to which, and the islands that they form. */
#include "runtime/navigation/mesh-private.h"
#include "runtime/navigation/shim/shim.h"

#include <stdlib.h>

/* ---- Portals */

static void add_jump_portals(GArray *portals, uint32_t jump, const GessoNavSpot *from, const GessoNavSpot *to)
{
    const GessoNavPortal both[] = {{from->point, from->point, from->polygon, jump},
                                   {to->point, to->point, jump, to->polygon}};
    g_array_append_vals(portals, both, G_N_ELEMENTS(both));
}

static void join_jump(GessoNavMesh *mesh, const GessoNavTile *tile, const GessoTileJump *record, GArray *portals)
{
    const uint32_t jump = tile->first_polygon + record->polygon;
    const bool is_two_way = record->is_two_way & 1;
    GessoNavSpot ends[2];
    for (int i = 0; i < 2; i++) {
        const vec3s near = {{record->ends[i][0], record->ends[i][1], record->ends[i][2]}};
        const float across = CLAMP(record->radius, 0.05F, GESSO_NAV_SNAP);
        if (!gesso_nav_mesh_find_spot(mesh, near, across, MAX(tile->parts.header.climb, 0.05F), &ends[i]))
            mesh->polygons[jump].island = GESSO_NAV_NO_ISLAND;
    }
    if (mesh->polygons[jump].island == GESSO_NAV_NO_ISLAND)
        return;
    for (int i = 0; i < 2; i++)
        gesso_detour_join(mesh->detour, gesso_nav_mesh_get_reference(mesh, jump), i,
                          gesso_nav_mesh_get_reference(mesh, ends[i].polygon), i == 0 || is_two_way);
    add_jump_portals(portals, jump, &ends[0], &ends[1]);
    if (is_two_way)
        add_jump_portals(portals, jump, &ends[1], &ends[0]);
    const GessoNavJump joined = {ends[0].point, ends[1].point, is_two_way};
    g_array_append_val(mesh->jumps, joined);
}

/* Between tiles an edge may meet several polygons. Detour rounds their shares to a 255th, which would bend paths. */
static void narrow_portal(const GessoNavMesh *mesh, GessoNavPortal *portal, int side)
{
    const GessoNavTile *tile = &mesh->tiles[mesh->polygons[portal->to].tile];
    const GessoTilePolygon *other = &tile->parts.polygons[portal->to - tile->first_polygon];
    const vec3s left = portal->left, right = portal->right;
    float first = 1, last = 0;
    for (int i = 0; i < other->corners; i++) {
        if (other->neighbours[i] != (GESSO_TILE_BORDER | ((side + 4) & 7)))
            continue;
        for (int end = 0; end < 2; end++) {
            const vec3s corner = tile->parts.vertices[other->vertices[(i + end) % other->corners]];
            const float share = gesso_nav_find_share_nearest(left, right, corner);
            first = MIN(first, share);
            last = MAX(last, share);
        }
    }
    if (first > 0)
        portal->left = glms_vec3_lerp(left, right, first);
    if (last < 1)
        portal->right = glms_vec3_lerp(left, right, last);
}

/* Detour numbers tiles in the order in which it gets them. */
static uint32_t find_polygon(const GessoNavMesh *mesh, uint32_t reference)
{
    const int polygon_bits = __builtin_ctz((unsigned)mesh->layout.most_polygons);
    const GessoNavTile *tile = &mesh->tiles[(reference >> polygon_bits) & (uint32_t)(mesh->layout.most_tiles - 1)];
    return tile->first_polygon + reference - tile->reference;
}

static void add_ground_portals(GessoNavMesh *mesh, uint32_t from)
{
    const GessoNavTile *tile = &mesh->tiles[mesh->polygons[from].tile];
    const GessoTilePolygon *polygon = &tile->parts.polygons[from - tile->first_polygon];
    for (uint32_t i = polygon->first_link; i != GESSO_TILE_NO_LINK; i = tile->parts.links[i].next) {
        const GessoTileLink *link = &tile->parts.links[i];
        const uint32_t to = find_polygon(mesh, link->reference);
        if (mesh->polygons[to].is_jump || mesh->polygons[to].island == GESSO_NAV_NO_ISLAND)
            continue;
        GessoNavPortal portal = {tile->parts.vertices[polygon->vertices[link->edge]],
                                 tile->parts.vertices[polygon->vertices[(link->edge + 1) % polygon->corners]], from,
                                 to};
        if (polygon->neighbours[link->edge] & GESSO_TILE_BORDER)
            narrow_portal(mesh, &portal, link->side);
        g_array_append_val(mesh->portals, portal);
    }
}

static int compare_portals(const void *a, const void *b)
{
    const uint32_t first = ((const GessoNavPortal *)a)->from, second = ((const GessoNavPortal *)b)->from;
    return first < second ? -1 : first > second;
}

static void find_portals(GessoNavMesh *mesh)
{
    g_autoptr(GArray) of_jumps = g_array_new(false, false, sizeof(GessoNavPortal));
    for (uint32_t i = 0; i < mesh->facts.tiles; i++)
        for (int32_t k = 0; k < mesh->tiles[i].parts.header.jumps; k++)
            join_jump(mesh, &mesh->tiles[i], &mesh->tiles[i].parts.jumps[k], of_jumps);
    g_array_sort(of_jumps, compare_portals);
    for (uint32_t i = 0, next = 0; i < mesh->polygon_count; i++) {
        GessoNavPolygon *polygon = &mesh->polygons[i];
        polygon->first_portal = mesh->portals->len;
        if (!polygon->is_jump && polygon->island != GESSO_NAV_NO_ISLAND)
            add_ground_portals(mesh, i);
        for (; next < of_jumps->len && g_array_index(of_jumps, GessoNavPortal, next).from == i; next++)
            g_array_append_val(mesh->portals, g_array_index(of_jumps, GessoNavPortal, next));
        polygon->portal_count = mesh->portals->len - polygon->first_portal;
    }
}

/* ---- Islands */

typedef struct {
    double area;
    uint32_t root;
} Island;

static uint32_t find_root(uint32_t *parents, uint32_t polygon)
{
    while (parents[polygon] != polygon) {
        parents[polygon] = parents[parents[polygon]];
        polygon = parents[polygon];
    }
    return polygon;
}

static double measure_polygon(const GessoNavMesh *mesh, uint32_t index)
{
    const GessoNavTile *tile = &mesh->tiles[mesh->polygons[index].tile];
    const GessoTilePolygon *polygon = &tile->parts.polygons[index - tile->first_polygon];
    const vec3s *vertices = tile->parts.vertices;
    double twice = 0;
    for (int i = 2; i < polygon->corners; i++)
        twice += gesso_nav_measure_turn(vertices[polygon->vertices[0]], vertices[polygon->vertices[i - 1]],
                                        vertices[polygon->vertices[i]]);
    return fabs(twice) / 2;
}

static int compare_islands(const void *a, const void *b)
{
    const double first = ((const Island *)a)->area, second = ((const Island *)b)->area;
    return first > second ? -1 : first < second;
}

static void find_islands(GessoNavMesh *mesh)
{
    g_autofree uint32_t *parents = g_new(uint32_t, mesh->polygon_count);
    g_autofree uint32_t *numbers = g_new(uint32_t, mesh->polygon_count); /* Of each root. */
    g_autoptr(GArray) islands = g_array_new(false, false, sizeof(Island));
    for (uint32_t i = 0; i < mesh->polygon_count; i++)
        parents[i] = i;
    for (guint i = 0; i < mesh->portals->len; i++) {
        const GessoNavPortal *portal = gesso_nav_mesh_get_portal(mesh, i);
        const uint32_t a = find_root(parents, portal->from), b = find_root(parents, portal->to);
        parents[MAX(a, b)] = MIN(a, b);
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        if (mesh->polygons[i].island == GESSO_NAV_NO_ISLAND)
            continue;
        const uint32_t root = find_root(parents, i);
        if (root == i) {
            numbers[i] = islands->len;
            g_array_append_vals(islands, &(Island){0, root}, 1);
        }
        const double area = measure_polygon(mesh, i);
        g_array_index(islands, Island, numbers[root]).area += area;
        mesh->facts.walkable_area += area;
    }
    g_array_sort(islands, compare_islands);
    for (guint i = 0; i < islands->len; i++) {
        numbers[g_array_index(islands, Island, i).root] = i;
        g_array_append_val(mesh->island_areas, g_array_index(islands, Island, i).area);
    }
    for (uint32_t i = 0; i < mesh->polygon_count; i++)
        if (mesh->polygons[i].island != GESSO_NAV_NO_ISLAND)
            mesh->polygons[i].island = numbers[find_root(parents, i)];
    mesh->facts.islands = islands->len;
}

void gesso_nav_mesh_connect(GessoNavMesh *mesh)
{
    mesh->portals = g_array_sized_new(false, false, sizeof(GessoNavPortal), 4 * mesh->polygon_count);
    mesh->jumps = g_array_new(false, false, sizeof(GessoNavJump));
    mesh->island_areas = g_array_new(false, false, sizeof(double));
    find_portals(mesh);
    find_islands(mesh);
    mesh->facts.links = mesh->jumps->len;
}

void gesso_nav_mesh_drop_specks(GessoNavMesh *mesh, double area)
{
    const double *areas = (double *)mesh->island_areas->data;
    uint32_t kept = mesh->facts.islands;
    while (kept > 0 && areas[kept - 1] < area)
        kept--;
    for (uint32_t i = 0; i < mesh->polygon_count; i++)
        if (mesh->polygons[i].is_jump && mesh->polygons[i].island != GESSO_NAV_NO_ISLAND)
            kept = MAX(kept, mesh->polygons[i].island + 1);
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        GessoNavPolygon *polygon = &mesh->polygons[i];
        GessoNavTile *tile = &mesh->tiles[polygon->tile];
        if (polygon->island < kept)
            continue;
        polygon->island = GESSO_NAV_NO_ISLAND;
        ((GessoTilePolygon *)tile->parts.polygons)[i - tile->first_polygon].flags = 0;
        tile->bytes = gesso_tile_switch_off(tile->bytes, i - tile->first_polygon);
    }
    while (mesh->facts.islands > kept)
        mesh->facts.walkable_area -= areas[--mesh->facts.islands];
}
