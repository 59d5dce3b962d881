#include "resources/formats/adjacency.h"

#include <math.h>
#include <string.h>

/* Positions are compared on a grid this fine across the mesh, as the two sides of a seam may be rounded apart. */
#define GRID_STEPS (1 << 19)

typedef struct {
    int64_t from, to;
} Edge;

static int64_t find_cell(const GessoMesh *mesh, uint32_t vertex)
{
    const float *position = &mesh->streams[GESSO_STREAM_POSITION][3 * (size_t)vertex];
    const double scale = mesh->bounds.radius > 0 ? GRID_STEPS / (double)mesh->bounds.radius : 0;
    int64_t cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell * 4 * GRID_STEPS + llround((position[axis] - mesh->bounds.centre[axis]) * scale);
    return cell;
}

static guint hash_edge(gconstpointer data)
{
    const Edge *edge = data;
    return (guint)((((uint64_t)edge->from * 31 + (uint64_t)edge->to) * 0x9E3779B97F4A7C15U) >> 32);
}

static gboolean edges_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Edge)) == 0;
}

static uint32_t get_corner(const GessoMesh *mesh, size_t index, size_t ahead)
{
    return mesh->indices[index - index % 3 + (index + ahead) % 3];
}

uint32_t *gesso_mesh_find_neighbours(const GessoMesh *mesh)
{
    const size_t count = mesh->index_count - mesh->index_count % 3;
    g_autofree Edge *edges = g_new(Edge, count);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_edge, edges_equal);
    for (size_t i = 0; i < count; i++) {
        edges[i] = (Edge){find_cell(mesh, get_corner(mesh, i, 0)), find_cell(mesh, get_corner(mesh, i, 1))};
        g_hash_table_add(known, &edges[i]);
    }
    uint32_t *neighbours = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const Edge *across = g_hash_table_lookup(known, &(Edge){edges[i].to, edges[i].from});
        neighbours[i] = get_corner(mesh, across ? (size_t)(across - edges) : i, 2);
    }
    return neighbours;
}
