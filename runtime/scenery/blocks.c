#include "runtime/scenery/blocks.h"

#include "runtime/animation/matrices.h"

#define LARGE_SPHERE 3.0f /* Metres across; a larger one has twice the rings. */
#define SPHERE_RINGS 12
#define COARSE_RINGS 4
#define STEEP 0.5f /* A face whose normal rises less than this is a wall. */

/* Seen from outside. Corners are in halves of the size, anticlockwise. */
typedef struct {
    float right[3], down[3];
    uint32_t count;
    float corners[4][3];
} Face;

static const Face box_faces[] = {
    {{1, 0, 0}, {0, 0, 1}, 4, {{-1, 1, -1}, {-1, 1, 1}, {1, 1, 1}, {1, 1, -1}}},
    {{1, 0, 0}, {0, 0, -1}, 4, {{-1, -1, 1}, {-1, -1, -1}, {1, -1, -1}, {1, -1, 1}}},
    {{1, 0, 0}, {0, -1, 0}, 4, {{-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}}},
    {{-1, 0, 0}, {0, -1, 0}, 4, {{1, 1, -1}, {1, -1, -1}, {-1, -1, -1}, {-1, 1, -1}}},
    {{0, 0, -1}, {0, -1, 0}, 4, {{1, 1, 1}, {1, -1, 1}, {1, -1, -1}, {1, 1, -1}}},
    {{0, 0, 1}, {0, -1, 0}, 4, {{-1, 1, -1}, {-1, -1, -1}, {-1, -1, 1}, {-1, 1, 1}}},
    {.count = 0},
};

/* The slope is measured in plan, so that its grid goes on from the floor's. */
static const Face ramp_faces[] = {
    {{-1, 0, 0}, {0, 0, -1}, 4, {{1, 1, 1}, {1, -1, -1}, {-1, -1, -1}, {-1, 1, 1}}},
    {{1, 0, 0}, {0, 0, -1}, 4, {{-1, -1, 1}, {-1, -1, -1}, {1, -1, -1}, {1, -1, 1}}},
    {{1, 0, 0}, {0, -1, 0}, 4, {{-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}}},
    {{0, 0, -1}, {0, -1, 0}, 3, {{1, 1, 1}, {1, -1, 1}, {1, -1, -1}}},
    {{0, 0, 1}, {0, -1, 0}, 3, {{-1, -1, -1}, {-1, -1, 1}, {-1, 1, 1}}},
    {.count = 0},
};

typedef struct {
    vec3s position, normal, tangent;
    vec2s metres, across;
    bool is_wall;
} Vertex;

GessoBlockShape gesso_block_shape_of(const GessoEntity *entity)
{
    const bool is_round = entity->kind == GESSO_ENTITY_SPHERE;
    const float across = is_round ? 2 * gesso_entity_get_number(entity, "radius") : 0;
    return (GessoBlockShape){
        .kind = entity->kind,
        .size = is_round ? gesso_vec3(across, across, across) : gesso_entity_get_vector(entity, "size"),
        .colour = gesso_entity_get_vector(entity, "colour"),
        .world = entity->world,
    };
}

static void put(GessoMesh *mesh, GessoStream stream, size_t index, const float *numbers, size_t count)
{
    if (mesh->streams[stream])
        memcpy(mesh->streams[stream] + count * index, numbers, count * sizeof *numbers);
}

static void put_vertex(GessoMesh *mesh, size_t index, const Vertex *vertex, vec3s colour)
{
    const vec3s tangent = vertex->tangent;
    put(mesh, GESSO_STREAM_POSITION, index, vertex->position.raw, 3);
    put(mesh, GESSO_STREAM_NORMAL, index, vertex->normal.raw, 3);
    put(mesh, GESSO_STREAM_TANGENT, index, (const float[]){tangent.x, tangent.y, tangent.z, 1}, 4);
    put(mesh, GESSO_STREAM_UV, index, vertex->metres.raw, 2);
    put(mesh, GESSO_STREAM_UV2, index, vertex->across.raw, 2);
    put(mesh, GESSO_STREAM_COLOUR, index, (const float[]){colour.x, colour.y, colour.z, vertex->is_wall}, 4);
}

static void put_face(GessoMesh *mesh, uint32_t first, const Face *face, const GessoBlockShape *shape)
{
    vec3s places[4];
    for (uint32_t i = 0; i < face->count; i++)
        places[i] = glms_vec3_scale(glms_vec3_mul(gesso_vec3_load(face->corners[i]), shape->size), 0.5f);
    const vec3s normal =
        gesso_vec3_unit(glms_vec3_cross(glms_vec3_sub(places[1], places[0]), glms_vec3_sub(places[2], places[0])));
    const vec3s right = gesso_vec3_unit(gesso_matrix_apply(shape->world, face->right, 0));
    const vec3s down = gesso_vec3_unit(gesso_matrix_apply(shape->world, face->down, 0));
    for (uint32_t i = 0; i < face->count; i++) {
        const vec3s corner = gesso_vec3_load(face->corners[i]);
        const vec3s in_world = gesso_matrix_apply(shape->world, places[i].raw, 1);
        const Vertex vertex = {
            .position = places[i],
            .normal = normal,
            .tangent = gesso_vec3_load(face->right),
            .metres = {{glms_vec3_dot(in_world, right), glms_vec3_dot(in_world, down)}},
            .across = {{glms_vec3_dot(corner, gesso_vec3_load(face->right)),
                        glms_vec3_dot(corner, gesso_vec3_load(face->down))}},
            .is_wall = down.y < -STEEP,
        };
        put_vertex(mesh, first + i, &vertex, shape->colour);
    }
}

static GessoMesh *new_faceted(const Face *faces, const GessoBlockShape *shape, GessoVertexFormat format)
{
    uint32_t vertices = 0;
    uint32_t indices = 0;
    for (const Face *face = faces; face->count > 0; face++) {
        vertices += face->count;
        indices += 3 * (face->count - 2);
    }
    GessoMesh *mesh = gesso_mesh_new(format, vertices, indices);
    uint32_t *index = mesh->indices;
    uint32_t first = 0;
    for (const Face *face = faces; face->count > 0; face++) {
        put_face(mesh, first, face, shape);
        for (uint32_t corner = 2; corner < face->count; corner++) {
            *index++ = first;
            *index++ = first + corner - 1;
            *index++ = first + corner;
        }
        first += face->count;
    }
    return mesh;
}

/* Its grid has an even number of cells of about a metre round it, and no fewer than show that a ball rolls. */
static GessoMesh *new_sphere(const GessoBlockShape *shape, GessoVertexFormat format)
{
    const uint32_t fine = shape->size.x > LARGE_SPHERE ? 2 * SPHERE_RINGS : SPHERE_RINGS;
    const uint32_t rings = shape->is_coarse ? COARSE_RINGS : fine;
    const uint32_t stride = 2 * rings + 1;
    const float cells = fmaxf(roundf(GLM_PIf * shape->size.x / 2), 2);
    GessoMesh *mesh = gesso_mesh_new(format, (rings + 1) * stride, 12 * rings * rings);
    uint32_t *index = mesh->indices;
    for (uint32_t at = 0; at < mesh->vertex_count; at++) {
        const uint32_t ring = at / stride;
        const float u = (float)(at % stride) / (float)rings;
        const float v = (float)ring / (float)rings;
        const vec3s normal = gesso_direction(180 * u, 90 - 180 * v);
        const Vertex vertex = {.position = glms_vec3_scale(normal, shape->size.x / 2),
                               .normal = normal,
                               .tangent = gesso_direction(180 * u + 90, 0),
                               .metres = {{cells * u, cells * v}}};
        put_vertex(mesh, at, &vertex, shape->colour);
        if (ring == 0 || at % stride == 0)
            continue;
        const uint32_t corners[] = {at - stride - 1, at - 1, at, at - stride - 1, at, at - stride};
        memcpy(index, corners, sizeof corners);
        index += G_N_ELEMENTS(corners);
    }
    return mesh;
}

GessoMesh *gesso_block_mesh_new(const GessoBlockShape *shape, GessoVertexFormat format)
{
    GessoMesh *mesh = shape->kind == GESSO_ENTITY_SPHERE
                          ? new_sphere(shape, format)
                          : new_faceted(shape->kind == GESSO_ENTITY_RAMP ? ramp_faces : box_faces, shape, format);
    gesso_mesh_update_bounds(mesh);
    return mesh;
}
