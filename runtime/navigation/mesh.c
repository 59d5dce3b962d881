#include "resources/core/serial.h"
#include "runtime/navigation/mesh-private.h"
#include "runtime/navigation/shim/shim.h"

#include <string.h>

static void clear_mesh(void *data)
{
    GessoNavMesh *mesh = data;
    gesso_detour_free(mesh->detour);
    for (uint32_t i = 0; i < mesh->facts.tiles; i++)
        g_bytes_unref(mesh->tiles[i].bytes);
    g_free(mesh->tiles);
    g_free(mesh->polygons);
    g_free(mesh->linked_tiles);
    g_clear_pointer(&mesh->portals, g_array_unref);
    g_clear_pointer(&mesh->jumps, g_array_unref);
    g_clear_pointer(&mesh->island_areas, g_array_unref);
    gesso_nav_grid_clear(&mesh->grid);
}

GessoNavMesh *gesso_nav_mesh_ref(const GessoNavMesh *mesh)
{
    return g_atomic_rc_box_acquire((GessoNavMesh *)mesh);
}

void gesso_nav_mesh_unref(GessoNavMesh *mesh)
{
    g_atomic_rc_box_release_full(mesh, clear_mesh);
}

/* ---- Assembling */

static int compare_places(const GessoTileHeader *header, int x, int z)
{
    if (header->z != z)
        return header->z < z ? -1 : 1;
    return header->x < x ? -1 : header->x > x;
}

static int compare_tiles(const void *a, const void *b)
{
    const GessoTileHeader *other = g_bytes_get_data(*(GBytes *const *)b, NULL);
    return compare_places(g_bytes_get_data(*(GBytes *const *)a, NULL), other->x, other->z);
}

static int count_bits(uint32_t values)
{
    return values <= 2 ? 1 : (int)g_bit_storage(values - 1);
}

static bool add_tile(GessoNavMesh *mesh, GBytes *bytes, char *copy, uint32_t first_polygon)
{
    const uint32_t index = mesh->facts.tiles++;
    GessoNavTile *tile = &mesh->tiles[index];
    const size_t size = g_bytes_get_size(bytes);
    tile->bytes = g_bytes_ref(bytes);
    tile->first_polygon = first_polygon;
    memcpy(copy, g_bytes_get_data(bytes, NULL), size);
    if (!gesso_tile_open(copy, size, sizeof(GessoTileLink), &tile->parts))
        return false;
    for (uint32_t i = 0; i < (uint32_t)tile->parts.header.polygons; i++) {
        const GessoTilePolygon *record = &tile->parts.polygons[i];
        GessoNavPolygon *polygon = &mesh->polygons[first_polygon + i];
        *polygon = (GessoNavPolygon){
            .tile = index,
            .island = record->flags ? 0 : GESSO_NAV_NO_ISLAND,
            .cost = gesso_tile_get_cost(&tile->parts, i),
            .is_jump = (record->area & GESSO_TILE_JUMP) != 0,
        };
        mesh->costs[record->area & GESSO_TILE_AREA_MASK] = polygon->cost;
    }
    mesh->facts.polygons += (uint32_t)tile->parts.header.first_jump;
    tile->reference = gesso_detour_add_tile(mesh->detour, copy, size);
    return tile->reference != 0;
}

GessoNavMesh *gesso_nav_mesh_assemble(GessoTileLayout layout, GPtrArray *tiles, const char **fault)
{
    g_autoptr(GessoNavMesh) mesh = g_atomic_rc_box_new0(GessoNavMesh);
    g_ptr_array_sort(tiles, compare_tiles);
    size_t size = 0;
    uint32_t most_polygons = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const GessoTileHeader *header = g_bytes_get_data(tiles->pdata[i], NULL);
        size += g_bytes_get_size(tiles->pdata[i]);
        mesh->polygon_count += (uint32_t)header->polygons;
        most_polygons = MAX(most_polygons, (uint32_t)header->polygons);
    }
    const int tile_bits = count_bits(tiles->len);
    *fault = "it has more tiles, and more polygons in one tile, than Detour can number";
    if (tile_bits + count_bits(most_polygons) > GESSO_TILE_REFERENCE_BITS)
        return NULL;
    layout.most_tiles = 1 << tile_bits;
    layout.most_polygons = 1 << (GESSO_TILE_REFERENCE_BITS - tile_bits);
    mesh->layout = layout;
    mesh->detour = gesso_detour_new(&layout);
    if (!mesh->detour)
        return NULL;
    mesh->facts.serial = gesso_next_serial();
    mesh->tiles = g_new(GessoNavTile, tiles->len);
    mesh->polygons = g_new(GessoNavPolygon, mesh->polygon_count);
    mesh->linked_tiles = g_malloc(size);
    for (int i = 0; i < GESSO_NAV_AREAS; i++)
        mesh->costs[i] = 1;
    *fault = "two of its tiles lie in one place";
    char *copy = mesh->linked_tiles;
    for (uint32_t i = 0, first_polygon = 0; i < tiles->len; i++) {
        if (!add_tile(mesh, tiles->pdata[i], copy, first_polygon))
            return NULL;
        copy += g_bytes_get_size(tiles->pdata[i]);
        first_polygon += (uint32_t)mesh->tiles[i].parts.header.polygons;
    }
    gesso_nav_mesh_connect(mesh);
    return g_steal_pointer(&mesh);
}

const GessoNavFacts *gesso_nav_mesh_get_facts(const GessoNavMesh *mesh)
{
    return &mesh->facts;
}

struct dtNavMesh *gesso_nav_mesh_get_detour(const GessoNavMesh *mesh)
{
    return mesh->detour;
}

const float *gesso_nav_mesh_get_costs(const GessoNavMesh *mesh)
{
    return mesh->costs;
}

uint32_t gesso_nav_mesh_get_reference(const GessoNavMesh *mesh, uint32_t polygon)
{
    const GessoNavTile *tile = &mesh->tiles[mesh->polygons[polygon].tile];
    return tile->reference + polygon - tile->first_polygon;
}

/* ---- Places */

float gesso_nav_find_share_nearest(vec3s from, vec3s to, vec3s near)
{
    const float x = to.x - from.x, z = to.z - from.z;
    const float along = (near.x - from.x) * x + (near.z - from.z) * z, whole = x * x + z * z;
    return whole > 0 ? CLAMP(along / whole, 0, 1) : 0;
}

static vec3s find_nearest_in_triangle(const vec3s corners[3], vec3s near)
{
    double weights[3], whole = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] = gesso_nav_measure_turn(corners[(i + 1) % 3], corners[(i + 2) % 3], near);
        whole += weights[i];
        height += weights[i] * corners[i].y;
    }
    if (fabs(whole) > 1e-9 && weights[0] * whole >= 0 && weights[1] * whole >= 0 && weights[2] * whole >= 0)
        return (vec3s){{near.x, (float)(height / whole), near.z}};
    vec3s best = corners[0];
    for (int i = 0; i < 3; i++) {
        const vec3s from = corners[i], to = corners[(i + 1) % 3];
        const vec3s point = glms_vec3_lerp(from, to, gesso_nav_find_share_nearest(from, to, near));
        if (gesso_nav_measure_across(point, near) < gesso_nav_measure_across(best, near))
            best = point;
    }
    return best;
}

vec3s gesso_nav_mesh_find_nearest_in(const GessoNavMesh *mesh, uint32_t polygon, vec3s near)
{
    const GessoNavTile *tile = &mesh->tiles[mesh->polygons[polygon].tile];
    const uint32_t index = polygon - tile->first_polygon;
    vec3s best = {0};
    for (uint32_t i = 0; i < tile->parts.details[index].triangles; i++) {
        vec3s corners[3];
        gesso_tile_get_triangle(&tile->parts, index, i, corners);
        const vec3s point = find_nearest_in_triangle(corners, near);
        if (i == 0 || gesso_nav_measure_across(point, near) < gesso_nav_measure_across(best, near))
            best = point;
    }
    return best;
}

typedef struct {
    vec3s near;
    float across, up;
    GessoNavSpotFilter filter;
    void *data;
    float distance; /* Of the best so far. */
    GessoNavSpot spot;
} Search;

static bool may_be_near(const GessoTileParts *tile, const GessoTilePolygon *polygon, const Search *search)
{
    vec3s min = tile->vertices[polygon->vertices[0]], max = min;
    for (int i = 1; i < polygon->corners; i++) {
        min = glms_vec3_minv(min, tile->vertices[polygon->vertices[i]]);
        max = glms_vec3_maxv(max, tile->vertices[polygon->vertices[i]]);
    }
    const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(search->near, min), max);
    return gesso_nav_measure_across(nearest, search->near) <= MIN(search->across, search->distance);
}

static void search_tile(const GessoNavMesh *mesh, const GessoNavTile *tile, Search *search)
{
    for (uint32_t i = 0; i < (uint32_t)tile->parts.header.first_jump; i++) {
        const uint32_t polygon = tile->first_polygon + i, island = mesh->polygons[polygon].island;
        if (island == GESSO_NAV_NO_ISLAND || !may_be_near(&tile->parts, &tile->parts.polygons[i], search))
            continue;
        const vec3s point = gesso_nav_mesh_find_nearest_in(mesh, polygon, search->near);
        const float distance = glms_vec3_distance(point, search->near);
        const GessoNavSpot spot = {point, polygon, island};
        if (distance < search->distance && fabsf(point.y - search->near.y) <= search->up &&
            gesso_nav_measure_across(point, search->near) <= search->across &&
            (!search->filter || search->filter(&spot, search->data))) {
            search->distance = distance;
            search->spot = spot;
        }
    }
}

static uint32_t find_first_tile_from(const GessoNavMesh *mesh, int x, int z)
{
    uint32_t low = 0, high = mesh->facts.tiles;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (compare_places(&mesh->tiles[middle].parts.header, x, z) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int locate(double metres, float origin, float width)
{
    const double furthest = 1 << 28;
    return (int)fmax(-furthest, fmin(floor((metres - origin) / width), furthest));
}

bool gesso_nav_mesh_find_spot(const GessoNavMesh *mesh, vec3s near, float across, float up, GessoNavSpot *spot)
{
    return gesso_nav_mesh_find_fit_spot(mesh, near, across, up, NULL, NULL, spot);
}

bool gesso_nav_mesh_find_fit_spot(const GessoNavMesh *mesh, vec3s near, float across, float up,
                                  GessoNavSpotFilter filter, void *data, GessoNavSpot *spot)
{
    const GessoTileLayout *layout = &mesh->layout;
    const double reach = across + 0.01;
    const int first_x = locate(near.x - reach, layout->origin[0], layout->tile_width);
    const int last_x = locate(near.x + reach, layout->origin[0], layout->tile_width);
    const int last_z = locate(near.z + reach, layout->origin[2], layout->tile_depth);
    Search search = {near, across, up, filter, data, .distance = INFINITY};
    uint32_t i = find_first_tile_from(mesh, first_x, locate(near.z - reach, layout->origin[2], layout->tile_depth));
    while (i < mesh->facts.tiles && mesh->tiles[i].parts.header.z <= last_z) {
        const GessoTileHeader *header = &mesh->tiles[i].parts.header;
        if (header->x < first_x || header->x > last_x)
            i = find_first_tile_from(mesh, first_x, header->z + (header->x > last_x));
        else
            search_tile(mesh, &mesh->tiles[i++], &search);
    }
    *spot = search.spot;
    return isfinite(search.distance);
}

/* ---- Lists */

GArray *gesso_nav_mesh_list_triangles(const GessoNavMesh *mesh)
{
    GArray *triangles = g_array_new(false, false, sizeof(GessoNavTriangle));
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        const GessoNavPolygon *polygon = &mesh->polygons[i];
        const GessoNavTile *tile = &mesh->tiles[polygon->tile];
        if (polygon->is_jump || polygon->island == GESSO_NAV_NO_ISLAND)
            continue;
        for (uint32_t k = 0; k < tile->parts.details[i - tile->first_polygon].triangles; k++) {
            GessoNavTriangle triangle = {.island = polygon->island, .cost = polygon->cost};
            gesso_tile_get_triangle(&tile->parts, i - tile->first_polygon, k, triangle.corners);
            g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

static bool leads_on(const GessoTileParts *tile, const GessoTilePolygon *polygon, int edge)
{
    for (uint32_t i = polygon->first_link; i != GESSO_TILE_NO_LINK; i = tile->links[i].next)
        if (tile->links[i].edge == edge)
            return true;
    return false;
}

GArray *gesso_nav_mesh_list_edges(const GessoNavMesh *mesh)
{
    GArray *edges = g_array_new(false, false, sizeof(GessoNavEdge));
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        const GessoNavTile *tile = &mesh->tiles[mesh->polygons[i].tile];
        const GessoTilePolygon *polygon = &tile->parts.polygons[i - tile->first_polygon];
        if (mesh->polygons[i].is_jump || mesh->polygons[i].island == GESSO_NAV_NO_ISLAND)
            continue;
        for (int k = 0; k < polygon->corners; k++) {
            if (leads_on(&tile->parts, polygon, k))
                continue;
            const vec3s from = tile->parts.vertices[polygon->vertices[k]];
            const vec3s to = tile->parts.vertices[polygon->vertices[(k + 1) % polygon->corners]];
            const vec3s outward = glms_vec3_normalize((vec3s){{from.z - to.z, 0, to.x - from.x}});
            const GessoNavEdge edge = {from, to, outward, mesh->polygons[i].island};
            g_array_append_val(edges, edge);
        }
    }
    return edges;
}

GArray *gesso_nav_mesh_list_jumps(const GessoNavMesh *mesh)
{
    return g_array_copy(mesh->jumps);
}
