#include "resources/formats/shape-builder.h"

#include <string.h>

GessoShapeBuilder gesso_shape_begin(void)
{
    return (GessoShapeBuilder){
        .vertices = g_array_new(FALSE, FALSE, sizeof(GessoShapeVertex)),
        .indices = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .axes = gesso_axes_facing(gesso_vec3(0, 0, 1)),
    };
}

GessoMesh *gesso_shape_finish(GessoShapeBuilder *shape)
{
    GessoMesh *mesh = gesso_mesh_new(GESSO_SHAPE_FORMAT, shape->vertices->len, shape->indices->len);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const GessoShapeVertex *vertex = &g_array_index(shape->vertices, GessoShapeVertex, i);
        gesso_vec3_store(vertex->position, mesh->streams[GESSO_STREAM_POSITION] + i * 3);
        gesso_vec3_store(vertex->normal, mesh->streams[GESSO_STREAM_NORMAL] + i * 3);
        gesso_vec3_store(vertex->tangent, mesh->streams[GESSO_STREAM_TANGENT] + i * 4);
        mesh->streams[GESSO_STREAM_TANGENT][i * 4 + 3] = 1;
        memcpy(mesh->streams[GESSO_STREAM_UV] + i * 2, vertex->uv.raw, sizeof vertex->uv.raw);
    }
    memcpy(mesh->indices, shape->indices->data, sizeof(uint32_t) * mesh->index_count);
    gesso_mesh_update_bounds(mesh);
    g_array_unref(shape->vertices);
    g_array_unref(shape->indices);
    return mesh;
}

void gesso_shape_add_vertex(GessoShapeBuilder *shape, GessoShapeVertex vertex)
{
    vertex.position = glms_vec3_add(shape->origin, gesso_axes_apply(&shape->axes, vertex.position));
    vertex.normal = gesso_axes_apply(&shape->axes, vertex.normal);
    vertex.tangent = gesso_axes_apply(&shape->axes, vertex.tangent);
    g_array_append_val(shape->vertices, vertex);
}

/* Leaves out the triangles that have no area, at a pole. */
static void add_triangle(GessoShapeBuilder *shape, uint32_t a, uint32_t b, uint32_t c)
{
    const GessoShapeVertex *vertices = (const GessoShapeVertex *)shape->vertices->data;
    const uint32_t corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        if (glms_vec3_distance(vertices[corners[i]].position, vertices[corners[(i + 1) % 3]].position) < 1e-5f)
            return;
    }
    g_array_append_vals(shape->indices, corners, 3);
}

void gesso_shape_join_grid(GessoShapeBuilder *shape, int columns, int rows)
{
    const uint32_t stride = columns + 1;
    const uint32_t first = shape->vertices->len - stride * (rows + 1);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const uint32_t corner = first + row * stride + column;
            add_triangle(shape, corner, corner + stride, corner + 1);
            add_triangle(shape, corner + 1, corner + stride, corner + stride + 1);
        }
    }
}

/* Exact at right angles and equal a whole turn apart, so that seams and poles have no cracks. */
static vec2s get_sine_and_cosine(double degrees)
{
    const double angle = degrees * G_PI / 180;
    const double grain = 0x1p24;
    return (vec2s){{(float)(round(sin(angle) * grain) / grain), (float)(round(cos(angle) * grain) / grain)}};
}

void gesso_outline_add_arc(GessoOutline *outline, float x, float y, float radius, float from, float to, int steps)
{
    g_assert(outline->count + steps < GESSO_OUTLINE_CAPACITY);
    for (int step = 0; step <= steps; step++) {
        const vec2s normal = get_sine_and_cosine(from + (double)(to - from) * step / MAX(steps, 1));
        outline->points[outline->count] = (vec2s){{x + radius * normal.x, y + radius * normal.y}};
        outline->normals[outline->count++] = normal;
    }
}

static GessoShapeVertex turn_point(vec2s point, vec2s normal, double degrees)
{
    const vec2s out = get_sine_and_cosine(degrees);
    return (GessoShapeVertex){
        .position = gesso_vec3(point.x * out.x, point.y, point.x * out.y),
        .normal = gesso_vec3(normal.x * out.x, normal.y, normal.x * out.y),
        .tangent = gesso_vec3(out.y, 0, -out.x),
    };
}

void gesso_shape_add_turned(GessoShapeBuilder *shape, const GessoOutline *outline, int columns, int repeats,
                            float last_v)
{
    const int rows = outline->count - 1;
    const int each = columns / repeats;
    float lengths[GESSO_OUTLINE_CAPACITY] = {0};
    for (int row = 1; row <= rows; row++)
        lengths[row] = lengths[row - 1] + glms_vec2_distance(outline->points[row - 1], outline->points[row]);
    for (int repeat = 0; repeat < repeats; repeat++) {
        for (int row = 0; row <= rows; row++) {
            for (int column = 0; column <= each; column++) {
                const double degrees = 360 * (repeat * each + column - each / 2.0) / columns;
                GessoShapeVertex vertex = turn_point(outline->points[row], outline->normals[row], degrees);
                vertex.uv = (vec2s){{(float)column / each, lengths[row] / lengths[rows] * last_v}};
                gesso_shape_add_vertex(shape, vertex);
            }
        }
        gesso_shape_join_grid(shape, each, rows);
    }
}

void gesso_shape_add_disc(GessoShapeBuilder *shape, float radius, float y, float facing, int columns, float span)
{
    const int rings = 3;
    for (int ring = 0; ring <= rings; ring++) {
        const float share = (float)(facing > 0 ? ring : rings - ring) / rings;
        for (int column = 0; column <= columns; column++) {
            GessoShapeVertex vertex =
                turn_point((vec2s){{radius * share, y}}, (vec2s){{0, facing}}, 360.0 * column / columns);
            vertex.tangent = gesso_vec3(1, 0, 0);
            vertex.uv = (vec2s){{0.5f + vertex.position.x / span, 0.5f + facing * vertex.position.z / span}};
            gesso_shape_add_vertex(shape, vertex);
        }
    }
    gesso_shape_join_grid(shape, columns, rings);
}
