#include "tests/resources/formats/measure.h"

vec3s get_vector(const GessoMesh *mesh, GessoStream stream, size_t vertex)
{
    return gesso_vec3_load(mesh->streams[stream] + vertex * gesso_stream_get_width(stream));
}

static void assert_unit_frames(const GessoMesh *mesh)
{
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s normal = get_vector(mesh, GESSO_STREAM_NORMAL, i);
        g_assert_cmpfloat_with_epsilon(glms_vec3_norm(normal), 1, 1e-4);
        if (!mesh->streams[GESSO_STREAM_TANGENT])
            continue;
        const vec3s tangent = get_vector(mesh, GESSO_STREAM_TANGENT, i);
        g_assert_cmpfloat_with_epsilon(glms_vec3_norm(tangent), 1, 1e-4);
        g_assert_cmpfloat_with_epsilon(glms_vec3_dot(normal, tangent), 0, 1e-4);
        g_assert_cmpfloat(fabsf(mesh->streams[GESSO_STREAM_TANGENT][i * 4 + 3]), ==, 1);
    }
}

/* The derivatives of position by U and by V. False if the UVs have no area. */
static bool find_uv_axes(const GessoMesh *mesh, const uint32_t *corners, vec3s ab, vec3s ac, vec3s *by_u, vec3s *by_v)
{
    const float *uv = mesh->streams[GESSO_STREAM_UV];
    if (!uv)
        return false;
    const vec2s b = {{uv[corners[1] * 2] - uv[corners[0] * 2], uv[corners[1] * 2 + 1] - uv[corners[0] * 2 + 1]}};
    const vec2s c = {{uv[corners[2] * 2] - uv[corners[0] * 2], uv[corners[2] * 2 + 1] - uv[corners[0] * 2 + 1]}};
    const float determinant = b.x * c.y - c.x * b.y;
    if (fabsf(determinant) < 1e-10f)
        return false;
    *by_u = gesso_vec3_add_scaled(glms_vec3_scale(ab, c.y / determinant), ac, -b.y / determinant);
    *by_v = gesso_vec3_add_scaled(glms_vec3_scale(ac, b.x / determinant), ab, -c.x / determinant);
    return true;
}

static bool has_true_tangent(const GessoMesh *mesh, size_t vertex, vec3s by_u, vec3s by_v)
{
    const vec3s tangent = get_vector(mesh, GESSO_STREAM_TANGENT, vertex);
    const vec3s up = glms_vec3_scale(glms_vec3_cross(get_vector(mesh, GESSO_STREAM_NORMAL, vertex), tangent),
                                     mesh->streams[GESSO_STREAM_TANGENT][vertex * 4 + 3]);
    return glms_vec3_dot(tangent, gesso_vec3_unit(by_u)) > 0.5f && glms_vec3_dot(up, by_v) < 0;
}

Measures measure_mesh(const GessoMesh *mesh)
{
    assert_unit_frames(mesh);
    Measures sums = {0};
    double mapped = 0;
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count; corners += 3) {
        const vec3s a = get_vector(mesh, GESSO_STREAM_POSITION, corners[0]);
        const vec3s ab = glms_vec3_sub(get_vector(mesh, GESSO_STREAM_POSITION, corners[1]), a);
        const vec3s ac = glms_vec3_sub(get_vector(mesh, GESSO_STREAM_POSITION, corners[2]), a);
        const vec3s facing = glms_vec3_cross(ab, ac);
        const double area = glms_vec3_norm(facing) / 2;
        sums.area += area;
        sums.volume += glms_vec3_dot(a, facing) / 6;
        sums.outward_normals += glms_vec3_dot(facing, get_vector(mesh, GESSO_STREAM_NORMAL, corners[0])) > 0 ? area : 0;
        vec3s by_u;
        vec3s by_v;
        if (!find_uv_axes(mesh, corners, ab, ac, &by_u, &by_v))
            continue;
        mapped += area;
        sums.true_tangents += has_true_tangent(mesh, corners[0], by_u, by_v) ? area : 0;
        sums.square_texels += fabsf(log2f(glms_vec3_norm(by_u) / glms_vec3_norm(by_v))) <= 1 ? area : 0;
    }
    sums.outward_normals /= sums.area;
    sums.true_tangents = mapped > 0 ? sums.true_tangents / mapped : 1;
    sums.square_texels = mapped > 0 ? sums.square_texels / mapped : 1;
    return sums;
}
