#include "resources/import/built/optimise.h"

#include "resources/import/chunk-vertices.h"

#include <meshoptimizer.h>

static void order_triangles(GessoMesh *mesh)
{
    const float tolerated_cache_misses = 1.05f;
    meshopt_optimizeVertexCache(mesh->indices, mesh->indices, mesh->index_count, mesh->vertex_count);
    meshopt_optimizeOverdraw(mesh->indices, mesh->indices, mesh->index_count, mesh->streams[GESSO_STREAM_POSITION],
                             mesh->vertex_count, 3 * sizeof(float), tolerated_cache_misses);
}

/* Drops those that no triangle uses. */
static void order_vertices(GessoChunk *chunk)
{
    const GessoMesh *mesh = chunk->mesh;
    g_autofree uint32_t *places = g_new(uint32_t, mesh->vertex_count);
    const size_t count = meshopt_optimizeVertexFetchRemap(places, mesh->indices, mesh->index_count, mesh->vertex_count);
    g_autofree uint32_t *sources = g_new(uint32_t, count);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (places[vertex] < count)
            sources[places[vertex]] = vertex;
    }
    uint32_t *indices = g_new(uint32_t, mesh->index_count);
    meshopt_remapIndexBuffer(indices, mesh->indices, mesh->index_count, places);
    gesso_chunk_pick_vertices(chunk, mesh->format, sources, (uint32_t)count, indices);
}

GessoChunk gesso_chunk_copy_optimised(const GessoChunk *chunk, bool keeps_triangle_order)
{
    GessoChunk copy = *chunk;
    copy.name = g_strdup(chunk->name);
    copy.mesh = gesso_mesh_ref(chunk->mesh);
    copy.targets = chunk->targets ? g_array_ref(chunk->targets) : NULL;
    gesso_chunk_weld(&copy);
    if (!keeps_triangle_order)
        order_triangles(copy.mesh);
    order_vertices(&copy);
    gesso_mesh_update_bounds(copy.mesh);
    return copy;
}

static double measure_rule(const GessoMesh *mesh, GessoNormalRule rule)
{
    g_autofree float *rebuilt = gesso_mesh_rebuild_normals(mesh, rule);
    float longest = 0; /* A chord, which unlike a cosine is exact for small angles. */
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i += 3) {
        const vec3s own = gesso_vec3_unit(gesso_vec3_load(mesh->streams[GESSO_STREAM_NORMAL] + i));
        longest = fmaxf(longest, glms_vec3_distance2(own, gesso_vec3_load(rebuilt + i)));
    }
    return 2 * asin(fmin(sqrt(longest) / 2, 1)) * 180 / G_PI;
}

GessoNormalRule gesso_mesh_find_normal_rule(const GessoMesh *mesh, double *degrees)
{
    const double unseen = 0.1; /* The later rules take longer to load, so they must be better by this. */
    GessoNormalRule best = GESSO_NORMALS_BY_ANGLE;
    *degrees = measure_rule(mesh, best);
    for (GessoNormalRule rule = best + 1; rule < GESSO_NORMALS_RULE_COUNT && unseen < *degrees; rule++) {
        const double error = measure_rule(mesh, rule);
        if (error < *degrees - unseen) {
            best = rule;
            *degrees = error;
        }
    }
    return best;
}
