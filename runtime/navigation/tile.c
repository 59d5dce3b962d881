#include "runtime/navigation/tile.h"

#include <math.h>
#include <string.h>

enum { COST_SHIFT = 5, COST_STEPS = 128, MOST_RECORDS = 1 << 22, LINKS_OF_A_JUMP = 4, WITHIN_TILE = 255 };
#define FURTHEST 1e7F

static const void *take(const char **next, int32_t count, size_t size)
{
    const char *start = *next;
    *next += (size_t)count * size;
    return start;
}

static size_t measure(const GessoTileHeader *header, size_t link_size)
{
    return sizeof *header + sizeof(vec3s) * ((size_t)header->vertices + (size_t)header->detail_vertices) +
           sizeof(GessoTilePolygon) * (size_t)header->polygons + link_size * (size_t)header->links +
           sizeof(GessoTileDetail) * (size_t)header->details +
           sizeof(GessoTileTriangle) * (size_t)header->detail_triangles +
           sizeof(GessoTileNode) * (size_t)header->nodes + sizeof(GessoTileJump) * (size_t)header->jumps;
}

bool gesso_tile_open(const void *data, size_t size, size_t link_size, GessoTileParts *tile)
{
    const GessoTileHeader *header = &tile->header;
    if (size < sizeof *header)
        return false;
    memcpy(&tile->header, data, sizeof *header);
    const int32_t counts[] = {header->polygons,        header->vertices,         header->links, header->details,
                              header->detail_vertices, header->detail_triangles, header->nodes, header->jumps};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i] < 0 || counts[i] > MOST_RECORDS)
            return false;
    if (measure(header, link_size) != size)
        return false;
    const char *next = (const char *)data + sizeof *header;
    tile->vertices = take(&next, header->vertices, sizeof(vec3s));
    tile->polygons = take(&next, header->polygons, sizeof(GessoTilePolygon));
    tile->links = take(&next, header->links, link_size);
    tile->details = take(&next, header->details, sizeof(GessoTileDetail));
    tile->detail_vertices = take(&next, header->detail_vertices, sizeof(vec3s));
    tile->detail_triangles = take(&next, header->detail_triangles, sizeof(GessoTileTriangle));
    tile->nodes = take(&next, header->nodes, sizeof(GessoTileNode));
    tile->jumps = take(&next, header->jumps, sizeof(GessoTileJump));
    return true;
}

static void put(char **next, const void *records, int32_t count, size_t size)
{
    if (records)
        memcpy(*next, records, (size_t)count * size);
    *next += (size_t)count * size;
}

GBytes *gesso_tile_pack(const GessoTileParts *tile)
{
    const GessoTileHeader *header = &tile->header;
    const size_t size = measure(header, sizeof(GessoTileLink));
    char *data = g_malloc0(size), *next = data;
    put(&next, header, 1, sizeof *header);
    put(&next, tile->vertices, header->vertices, sizeof(vec3s));
    put(&next, tile->polygons, header->polygons, sizeof(GessoTilePolygon));
    put(&next, NULL, header->links, sizeof(GessoTileLink));
    put(&next, tile->details, header->details, sizeof(GessoTileDetail));
    put(&next, tile->detail_vertices, header->detail_vertices, sizeof(vec3s));
    put(&next, tile->detail_triangles, header->detail_triangles, sizeof(GessoTileTriangle));
    put(&next, tile->nodes, header->nodes, sizeof(GessoTileNode));
    put(&next, tile->jumps, header->jumps, sizeof(GessoTileJump));
    return g_bytes_new_take(data, size);
}

/* ---- Checks */

static bool are_near(const void *floats, size_t count)
{
    const float *numbers = floats;
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(numbers[i]) <= FURTHEST))
            return false;
    return true;
}

static bool has_sound_header(const GessoTileHeader *header)
{
    const float measures[] = {header->height, header->radius, header->climb, header->node_scale};
    return header->details > 0 && header->links > 0 && header->first_jump == header->details &&
           header->polygons == header->details + header->jumps && header->vertices <= UINT16_MAX &&
           llabs(header->x) < 1 << 24 && llabs(header->z) < 1 << 24 && header->layer >= 0 &&
           are_near(measures, G_N_ELEMENTS(measures)) && are_near(header->min, 3) && are_near(header->max, 3);
}

static bool is_sound_polygon(const GessoTileParts *tile, int32_t index)
{
    const GessoTilePolygon *polygon = &tile->polygons[index];
    const bool is_jump = index >= tile->header.first_jump;
    if ((polygon->area & ~GESSO_TILE_AREA_MASK) != (is_jump ? GESSO_TILE_JUMP : 0))
        return false;
    if (is_jump ? polygon->corners != 2 : polygon->corners < 3 || polygon->corners > GESSO_TILE_CORNERS)
        return false;
    for (int i = 0; i < polygon->corners; i++) {
        const int neighbour = polygon->neighbours[i];
        const bool is_border = (neighbour & ~6) == GESSO_TILE_BORDER;
        const int most = is_jump ? 0 : MIN(tile->header.first_jump, GESSO_TILE_BORDER - 1);
        if (polygon->vertices[i] >= tile->header.vertices || (is_border ? is_jump : neighbour > most))
            return false;
    }
    return true;
}

/* Detour follows a null pointer where a polygon's detail has no outer edge. */
static bool is_sound_detail(const GessoTileParts *tile, int32_t index)
{
    const GessoTileDetail *detail = &tile->details[index];
    if ((int64_t)detail->first_vertex + detail->vertices > tile->header.detail_vertices ||
        (int64_t)detail->first_triangle + detail->triangles > tile->header.detail_triangles)
        return false;
    int outer_edges = 0;
    for (uint32_t i = 0; i < detail->triangles; i++) {
        const GessoTileTriangle *triangle = &tile->detail_triangles[detail->first_triangle + i];
        outer_edges |= triangle->outer_edges & 0x15;
        for (int corner = 0; corner < 3; corner++)
            if (triangle->vertices[corner] >= tile->polygons[index].corners + detail->vertices)
                return false;
    }
    return outer_edges != 0;
}

const char *gesso_tile_find_fault(const GessoTileParts *tile)
{
    const GessoTileHeader *header = &tile->header;
    if (!has_sound_header(header))
        return "its header makes no sense";
    if (!are_near(tile->vertices, 3 * (size_t)header->vertices) ||
        !are_near(tile->detail_vertices, 3 * (size_t)header->detail_vertices))
        return "a vertex is not a number, or is absurdly far away";
    for (int32_t i = 0; i < header->polygons; i++)
        if (!is_sound_polygon(tile, i) || (i < header->details && !is_sound_detail(tile, i)))
            return "a polygon refers to what is not there";
    for (int32_t i = 0; i < header->nodes; i++)
        if (tile->nodes[i].index >= header->first_jump || tile->nodes[i].index < i - header->nodes)
            return "its search tree refers to what is not there";
    for (int32_t i = 0; i < header->jumps; i++) {
        const GessoTileJump *jump = &tile->jumps[i];
        if (jump->polygon != header->first_jump + i || !are_near(jump->ends, 6) || !are_near(&jump->radius, 1))
            return "a link makes no sense";
    }
    return NULL;
}

/* ---- Jumps */

static uint8_t find_side(const GessoTileHeader *header, vec3s point)
{
    static const uint8_t sides[3][3] = {{5, 6, 7}, {4, WITHIN_TILE, 0}, {3, 2, 1}};
    const int x = 1 + (point.x >= header->max[0]) - (point.x < header->min[0]);
    const int z = 1 + (point.z >= header->max[2]) - (point.z < header->min[2]);
    return sides[z][x];
}

GBytes *gesso_tile_add_jumps(GBytes *bytes, const GessoNavJump *jumps, size_t count, size_t landings)
{
    GessoTileParts tile;
    if (!gesso_tile_open(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), sizeof(GessoTileLink), &tile))
        g_assert_not_reached();
    GessoTileHeader *header = &tile.header;
    g_autofree vec3s *vertices = g_new(vec3s, (size_t)header->vertices + 2 * count);
    g_autofree GessoTilePolygon *polygons = g_new(GessoTilePolygon, (size_t)header->polygons + count);
    g_autofree GessoTileJump *records = g_new0(GessoTileJump, count);
    memcpy(vertices, tile.vertices, (size_t)header->vertices * sizeof *vertices);
    memcpy(polygons, tile.polygons, (size_t)header->polygons * sizeof *polygons);
    for (size_t i = 0; i < count; i++) {
        records[i] = (GessoTileJump){.radius = header->radius,
                                     .polygon = (uint16_t)header->polygons,
                                     .is_two_way = jumps[i].is_two_way,
                                     .side = find_side(header, jumps[i].to)};
        memcpy(records[i].ends[0], jumps[i].from.raw, sizeof(vec3s));
        memcpy(records[i].ends[1], jumps[i].to.raw, sizeof(vec3s));
        polygons[header->polygons++] = (GessoTilePolygon){
            .vertices = {(uint16_t)header->vertices, (uint16_t)(header->vertices + 1)},
            .flags = GESSO_NAV_JUMP_FLAG,
            .corners = 2,
            .area = GESSO_TILE_JUMP | GESSO_NAV_JUMP_AREA,
        };
        vertices[header->vertices++] = jumps[i].from;
        vertices[header->vertices++] = jumps[i].to;
    }
    header->jumps = (int32_t)count;
    header->links += (int32_t)(LINKS_OF_A_JUMP * (count + landings));
    tile.vertices = vertices;
    tile.polygons = polygons;
    tile.jumps = records;
    return gesso_tile_pack(&tile);
}

/* ---- Polygons */

GBytes *gesso_tile_switch_off(GBytes *bytes, uint32_t polygon)
{
    size_t size = 0;
    void *data = g_bytes_unref_to_data(bytes, &size);
    GessoTileParts tile;
    if (gesso_tile_open(data, size, sizeof(GessoTileLink), &tile))
        ((GessoTilePolygon *)tile.polygons)[polygon].flags = 0;
    return g_bytes_new_take(data, size);
}

void gesso_tile_get_triangle(const GessoTileParts *tile, uint32_t polygon, uint32_t index, vec3s corners[3])
{
    const GessoTilePolygon *outline = &tile->polygons[polygon];
    const GessoTileDetail *detail = &tile->details[polygon];
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = tile->detail_triangles[detail->first_triangle + index].vertices[i];
        corners[i] = vertex < outline->corners
                         ? tile->vertices[outline->vertices[vertex]]
                         : tile->detail_vertices[detail->first_vertex + vertex - outline->corners];
    }
}

uint16_t gesso_tile_encode_cost(float cost)
{
    int exponent = 0;
    const float fraction = 2 * frexpf(CLAMP(cost, 1, 1 << 15), &exponent) - 1;
    return (uint16_t)(((exponent - 1) * COST_STEPS + lroundf(fraction * COST_STEPS)) << COST_SHIFT);
}

float gesso_tile_get_cost(const GessoTileParts *tile, uint32_t polygon)
{
    const int code = tile->polygons[polygon].flags >> COST_SHIFT;
    if (code == 0 || tile->header.user != (GESSO_TILE_MAKER | GESSO_TILE_MAKER_VERSION))
        return 1;
    return ldexpf(1 + (float)(code % COST_STEPS) / COST_STEPS, code / COST_STEPS);
}
