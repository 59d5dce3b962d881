#include "resources/formats/vertices.h"

#include <string.h>

typedef struct {
    const GessoVertexColumn *columns;
    size_t count;
} Key;

static guint64 hash_vertex(Key key, size_t vertex)
{
    guint64 hash = 0;
    for (const GessoVertexColumn *column = key.columns; column < key.columns + key.count; column++) {
        for (size_t i = 0; column->values && i < column->width; i++) {
            const float value = column->values[vertex * column->width + i] + 0.0f; /* No minus zero. */
            uint32_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            hash = (hash ^ bits) * 0x9e3779b97f4a7c15u;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

static bool are_equal(Key key, size_t a, size_t b)
{
    for (const GessoVertexColumn *column = key.columns; column < key.columns + key.count; column++) {
        const float *values = column->values;
        for (size_t i = 0; values && i < column->width; i++) {
            const float first = values[a * column->width + i];
            const float second = values[b * column->width + i];
            if (first != second && !(isnan(first) && isnan(second)))
                return false;
        }
    }
    return true;
}

uint32_t *gesso_vertices_group(const GessoVertexColumn *columns, size_t column_count, uint32_t vertex_count,
                               uint32_t *group_count)
{
    const Key key = {columns, column_count};
    const size_t mask = ((size_t)1 << g_bit_storage((size_t)vertex_count + vertex_count / 2)) - 1;
    g_autofree uint32_t *slots = g_new0(uint32_t, mask + 1); /* A vertex plus 1, or 0. */
    uint32_t *groups = g_new(uint32_t, vertex_count);
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        groups[vertex] = (uint32_t)(hash_vertex(key, vertex) & mask);
    const uint32_t ahead = 16;
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        if (vertex_count - vertex > ahead)
            __builtin_prefetch(&slots[groups[vertex + ahead]]);
        size_t slot = groups[vertex];
        while (slots[slot] && !are_equal(key, slots[slot] - 1, vertex))
            slot = (slot + 1) & mask;
        groups[vertex] = slots[slot] ? groups[slots[slot] - 1] : count++;
        slots[slot] = vertex + 1;
    }
    *group_count = count;
    return groups;
}

uint32_t *gesso_mesh_group_points(const GessoMesh *mesh, uint32_t *point_count)
{
    const GessoVertexColumn positions = {mesh->streams[GESSO_STREAM_POSITION], 3};
    return gesso_vertices_group(&positions, 1, mesh->vertex_count, point_count);
}

/* atan2 for a positive `rise`, to 0.00002 radians and several times as fast: Abramowitz and Stegun, 4.4.49. */
static float get_angle(double rise, double run)
{
    const double level = fabs(run);
    const double x = MIN(rise, level) / MAX(rise, level);
    const double xx = x * x;
    const double low = x * (0.9998660 + xx * (-0.3302995 + xx * (0.1801410 + xx * (-0.0851330 + xx * 0.0208351))));
    const double acute = rise > level ? G_PI_2 - low : low;
    return (float)(run < 0 ? G_PI - acute : acute);
}

GessoFace gesso_mesh_measure_face(const GessoMesh *mesh, size_t triangle)
{
    const float *positions = mesh->streams[GESSO_STREAM_POSITION];
    const float *a = positions + 3 * (size_t)mesh->indices[3 * triangle];
    const float *b = positions + 3 * (size_t)mesh->indices[3 * triangle + 1];
    const float *c = positions + 3 * (size_t)mesh->indices[3 * triangle + 2];
    const double u[3] = {(double)b[0] - a[0], (double)b[1] - a[1], (double)b[2] - a[2]};
    const double v[3] = {(double)c[0] - a[0], (double)c[1] - a[1], (double)c[2] - a[2]};
    const double x = u[1] * v[2] - u[2] * v[1];
    const double y = u[2] * v[0] - u[0] * v[2];
    const double z = u[0] * v[1] - u[1] * v[0];
    const double length = sqrt(x * x + y * y + z * z);
    if (length == 0 || !isfinite(length))
        return (GessoFace){0};
    const double uv = u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    const double uu = u[0] * u[0] + u[1] * u[1] + u[2] * u[2];
    const double vv = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
    const double scale = 1 / length;
    return (GessoFace){
        .normal = gesso_vec3((float)(x * scale), (float)(y * scale), (float)(z * scale)),
        .angles = {get_angle(length, uv), get_angle(length, uu - uv), get_angle(length, vv - uv)},
        .area = length / 2,
    };
}

/* Each vertex joins the first at its point that faces its way. Those that lead lie a crease apart, so they are few. */
static void join_seams(const GessoMesh *mesh, vec3s *sums)
{
    uint32_t point_count = 0;
    g_autofree uint32_t *points = gesso_mesh_group_points(mesh, &point_count);
    g_autofree uint32_t *heads = g_new0(uint32_t, point_count); /* A vertex plus 1, or 0; as are the next two. */
    g_autofree uint32_t *next = g_new0(uint32_t, mesh->vertex_count);
    g_autofree uint32_t *leaders = g_new0(uint32_t, mesh->vertex_count);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const vec3s normal = gesso_vec3_unit(sums[vertex]);
        if (glms_vec3_norm2(normal) == 0)
            continue;
        uint32_t leader = heads[points[vertex]];
        while (leader && glms_vec3_dot(gesso_vec3_unit(sums[leader - 1]), normal) <= GESSO_CREASE_COSINE)
            leader = next[leader - 1];
        leaders[vertex] = leader;
        if (!leader) {
            next[vertex] = heads[points[vertex]];
            heads[points[vertex]] = vertex + 1;
        }
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (leaders[vertex])
            sums[leaders[vertex] - 1] = glms_vec3_add(sums[leaders[vertex] - 1], sums[vertex]);
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (leaders[vertex])
            sums[vertex] = sums[leaders[vertex] - 1];
    }
}

float *gesso_mesh_rebuild_normals(const GessoMesh *mesh, GessoNormalRule rule)
{
    G_STATIC_ASSERT(sizeof(vec3s) == 3 * sizeof(float));
    vec3s *sums = g_new0(vec3s, mesh->vertex_count);
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        const GessoFace face = gesso_mesh_measure_face(mesh, triangle);
        for (int corner = 0; corner < 3; corner++) {
            vec3s *sum = &sums[mesh->indices[3 * triangle + corner]];
            const float weight = rule == GESSO_NORMALS_BY_AREA ? (float)MIN(face.area, FLT_MAX) : face.angles[corner];
            *sum = gesso_vec3_add_scaled(*sum, face.normal, weight);
        }
    }
    if (rule == GESSO_NORMALS_BY_ANGLE_OVER_SEAMS)
        join_seams(mesh, sums);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const vec3s normal = gesso_vec3_unit(sums[vertex]);
        sums[vertex] = glms_vec3_norm2(normal) > 0 ? normal : gesso_vec3(0, 1, 0);
    }
    return (float *)sums;
}

vec3s gesso_mesh_find_u_direction(const GessoMesh *mesh, const uint32_t vertices[3], float *area)
{
    const float *positions = mesh->streams[GESSO_STREAM_POSITION];
    const float *a = mesh->streams[GESSO_STREAM_UV] + 2 * (size_t)vertices[0];
    const float *b = mesh->streams[GESSO_STREAM_UV] + 2 * (size_t)vertices[1];
    const float *c = mesh->streams[GESSO_STREAM_UV] + 2 * (size_t)vertices[2];
    const vec3s start = gesso_vec3_load(positions + 3 * (size_t)vertices[0]);
    const vec3s ahead = glms_vec3_sub(gesso_vec3_load(positions + 3 * (size_t)vertices[1]), start);
    const vec3s behind = glms_vec3_sub(gesso_vec3_load(positions + 3 * (size_t)vertices[2]), start);
    *area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    const vec3s along = glms_vec3_sub(glms_vec3_scale(ahead, c[1] - a[1]), glms_vec3_scale(behind, b[1] - a[1]));
    return glms_vec3_scale(along, glm_signf(*area));
}

float *gesso_mesh_guess_tangents(const GessoMesh *mesh)
{
    float *tangents = g_new0(float, 4 * (size_t)mesh->vertex_count);
    for (size_t first = 0; first + 2 < mesh->index_count; first += 3) {
        float area = 0;
        const vec3s along = gesso_vec3_unit(gesso_mesh_find_u_direction(mesh, mesh->indices + first, &area));
        for (size_t corner = first; corner < first + 3; corner++) {
            float *sum = tangents + 4 * (size_t)mesh->indices[corner];
            gesso_vec3_store(glms_vec3_add(gesso_vec3_load(sum), along), sum);
            sum[3] += area;
        }
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float *out = tangents + 4 * vertex;
        const vec3s normal = gesso_vec3_load(mesh->streams[GESSO_STREAM_NORMAL] + 3 * vertex);
        const vec3s tangent = gesso_vec3_unit_across(gesso_vec3_load(out), normal);
        gesso_vec3_store(glms_vec3_norm2(tangent) > 0 ? tangent : gesso_axes_facing(normal).x, out);
        out[3] = out[3] > 0 ? -1 : 1;
    }
    return tangents;
}
