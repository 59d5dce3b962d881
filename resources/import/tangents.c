#include "resources/formats/vertices.h"
#include "resources/import/chunk-vertices.h"
#include "resources/import/readers.h"

static vec3s get_vector(const GessoMesh *mesh, GessoStream stream, size_t vertex)
{
    return gesso_vec3_load(mesh->streams[stream] + 3 * vertex);
}

static bool has_tangent(const GessoMesh *mesh, size_t vertex)
{
    const float *tangents = mesh->streams[GESSO_STREAM_TANGENT];
    return tangents && tangents[4 * vertex + 3] != 0;
}

/* Each group of vertices has two sums, plain and mirrored. Returns that of each corner, or 0 where it has a tangent. */
static uint32_t *sum_tangents(const GessoMesh *mesh, const uint32_t *groups, vec3s *sums)
{
    uint32_t *keys = g_new0(uint32_t, mesh->index_count);
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        const uint32_t *vertices = mesh->indices + 3 * triangle;
        const GessoFace face = gesso_mesh_measure_face(mesh, triangle);
        float area = 0;
        const vec3s along = gesso_mesh_find_u_direction(mesh, vertices, &area);
        for (size_t corner = 0; corner < 3; corner++) {
            const vec3s normal = get_vector(mesh, GESSO_STREAM_NORMAL, vertices[corner]);
            /* With V downwards, a triangle that is anticlockwise from outside has a negative area unless mirrored. */
            const bool is_mirrored = (area > 0) == (glms_vec3_dot(face.normal, normal) >= 0);
            const uint32_t key = 2 * groups[vertices[corner]] + is_mirrored;
            sums[key] = gesso_vec3_add_scaled(sums[key], gesso_vec3_unit_across(along, normal), face.angles[corner]);
            keys[3 * triangle + corner] = has_tangent(mesh, vertices[corner]) ? 0 : key;
        }
    }
    return keys;
}

void gesso_chunk_make_tangents(GessoChunk *chunk, GessoStream uvs)
{
    GessoMesh view = *chunk->mesh;
    view.streams[GESSO_STREAM_UV] = view.streams[uvs];
    const GessoMesh *mesh = &view;
    const GessoVertexColumn columns[] = {{mesh->streams[GESSO_STREAM_POSITION], 3},
                                         {mesh->streams[GESSO_STREAM_NORMAL], 3},
                                         {mesh->streams[GESSO_STREAM_UV], 2}};
    uint32_t group_count = 0;
    g_autofree uint32_t *groups =
        gesso_vertices_group(columns, G_N_ELEMENTS(columns), mesh->vertex_count, &group_count);
    g_autofree vec3s *sums = g_new0(vec3s, 2 * (size_t)group_count);
    g_autofree uint32_t *keys = gesso_chunk_split_vertices(chunk, GESSO_HAS_TANGENT, sum_tangents(mesh, groups, sums));
    mesh = chunk->mesh;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (has_tangent(mesh, vertex))
            continue;
        float *out = mesh->streams[GESSO_STREAM_TANGENT] + 4 * vertex;
        const vec3s normal = get_vector(mesh, GESSO_STREAM_NORMAL, vertex);
        const vec3s tangent = gesso_vec3_unit_across(sums[keys[vertex]], normal);
        gesso_vec3_store(glms_vec3_norm2(tangent) > 0 ? tangent : gesso_axes_facing(normal).x, out);
        out[3] = keys[vertex] % 2 ? -1 : 1;
    }
}
