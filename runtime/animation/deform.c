#include "runtime/animation/deform.h"

#include "runtime/animation/matrices.h"

const GessoExtent gesso_empty_extent = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bool is_empty(const GessoExtent *extent)
{
    return extent->min[0] > extent->max[0] || extent->min[1] > extent->max[1] || extent->min[2] > extent->max[2];
}

void gesso_extent_add(GessoExtent *extent, const float point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        extent->min[axis] = MIN(point[axis], extent->min[axis]);
        extent->max[axis] = MAX(point[axis], extent->max[axis]);
    }
}

void gesso_extent_add_moved(GessoExtent *extent, const GessoExtent *other, const float matrix[16])
{
    for (int i = 0; i < 8 && !is_empty(other); i++) {
        float corner[3];
        for (int axis = 0; axis < 3; axis++)
            corner[axis] = i >> axis & 1 ? other->max[axis] : other->min[axis];
        const vec3s moved = gesso_matrix_apply(matrix, corner, 1);
        gesso_extent_add(extent, moved.raw);
    }
}

GessoBounds gesso_extent_get_bounds(const GessoExtent *extent)
{
    if (is_empty(extent))
        return (GessoBounds){0};
    GessoExtent finite = *extent;
    for (int axis = 0; axis < 3; axis++) {
        finite.min[axis] = CLAMP(finite.min[axis], -FLT_MAX, FLT_MAX);
        finite.max[axis] = CLAMP(finite.max[axis], -FLT_MAX, FLT_MAX);
    }
    return gesso_bounds_of_box(finite.min, finite.max);
}

static const GessoChunk *get_chunk_of(const GessoModel *model, int part)
{
    return gesso_model_get_chunk(model, gesso_model_get_part(model, part)->chunk);
}

const GessoSkin *gesso_part_find_skin(const GessoModel *model, int part)
{
    const int skin = gesso_model_get_part(model, part)->skin;
    if (skin < 0 || !(get_chunk_of(model, part)->mesh->format & GESSO_HAS_SKIN))
        return NULL;
    return gesso_model_get_skin(model, skin)->count > 0 ? gesso_model_get_skin(model, skin) : NULL;
}

GessoMorph gesso_posture_get_morph(const GessoPosture *posture, int part)
{
    const GArray *targets = get_chunk_of(posture->model, part)->targets;
    const int index = gesso_model_get_part(posture->model, part)->node;
    if (!targets || index < 0)
        return (GessoMorph){0};
    const GessoModelNode *node = gesso_model_get_node(posture->model, index);
    const size_t count = MIN(targets->len, node->weight_count);
    for (size_t i = 0; i < count; i++)
        if (posture->weights[node->first_weight + i] != 0)
            return (GessoMorph){(void *)targets->data, &posture->weights[node->first_weight], count};
    return (GessoMorph){0};
}

void gesso_posture_get_bone(const GessoPosture *posture, const GessoSkin *skin, uint32_t joint, float matrix[16])
{
    gesso_matrix_chain(&skin->inverse_binds[16 * (size_t)joint], posture->matrices[skin->joints[joint]], matrix);
}

static void add_offsets(float *vectors, size_t count, const float *offsets, const uint32_t *sources, float weight)
{
    if (!vectors || !offsets || weight == 0)
        return;
    for (size_t i = 0; i < count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            vectors[3 * i + axis] += weight * offsets[3 * (sources ? sources[i] : i) + axis];
}

static GessoMesh *copy_morphed(const GessoMesh *mesh, GessoMorph morph, const uint32_t *sources)
{
    const size_t count = mesh->vertex_count;
    GessoMesh *copy = gesso_mesh_new(mesh->format, mesh->vertex_count, mesh->index_count);
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        if (copy->streams[stream])
            memcpy(copy->streams[stream], mesh->streams[stream],
                   sizeof(float) * gesso_stream_get_width(stream) * count);
    if (copy->indices)
        memcpy(copy->indices, mesh->indices, sizeof(uint32_t) * mesh->index_count);
    for (size_t i = 0; i < morph.count; i++) {
        const GessoMorphTarget *target = &morph.targets[i];
        add_offsets(copy->streams[GESSO_STREAM_POSITION], count, target->positions, sources, morph.weights[i]);
        add_offsets(copy->streams[GESSO_STREAM_NORMAL], count, target->normals, sources, morph.weights[i]);
    }
    return copy;
}

static void finish_mesh(GessoMesh *mesh)
{
    float *normals = mesh->streams[GESSO_STREAM_NORMAL];
    float *tangents = mesh->streams[GESSO_STREAM_TANGENT];
    for (size_t i = 0; normals && i < mesh->vertex_count; i++) {
        const vec3s normal = gesso_vec3_unit(gesso_vec3_load(&normals[3 * i]));
        gesso_vec3_store(normal, &normals[3 * i]);
        if (tangents)
            gesso_vec3_store(gesso_vec3_unit_across(gesso_vec3_load(&tangents[4 * i]), normal), &tangents[4 * i]);
    }
    gesso_mesh_update_bounds(mesh);
}

GessoMesh *gesso_mesh_morph(const GessoMesh *mesh, GessoMorph morph, const uint32_t *sources)
{
    GessoMesh *morphed = copy_morphed(mesh, morph, sources);
    finish_mesh(morphed);
    return morphed;
}

static void move_vector(const float matrix[16], GessoMesh *mesh, GessoStream stream, size_t vertex)
{
    if (!mesh->streams[stream])
        return;
    float *vector = &mesh->streams[stream][vertex * gesso_stream_get_width(stream)];
    gesso_vec3_store(gesso_matrix_apply(matrix, vector, stream == GESSO_STREAM_POSITION), vector);
}

static void skin_mesh(GessoMesh *mesh, const GessoPosture *posture, const GessoSkin *skin)
{
    g_autofree float *bones = g_new(float, 16 * (size_t)skin->count);
    for (uint32_t joint = 0; joint < skin->count; joint++)
        gesso_posture_get_bone(posture, skin, joint, &bones[16 * (size_t)joint]);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float blend[16] = {0};
        for (size_t slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
            const float weight = mesh->streams[GESSO_STREAM_WEIGHTS][slot];
            const size_t joint = MIN((size_t)mesh->streams[GESSO_STREAM_JOINTS][slot], skin->count - 1);
            for (size_t i = 0; i < 16 && weight != 0; i++)
                blend[i] += weight * bones[16 * joint + i];
        }
        move_vector(blend, mesh, GESSO_STREAM_POSITION, vertex);
        move_vector(blend, mesh, GESSO_STREAM_NORMAL, vertex);
        move_vector(blend, mesh, GESSO_STREAM_TANGENT, vertex);
    }
}

GessoMesh *gesso_posture_deform(const GessoPosture *posture, int part)
{
    GessoMesh *rest = get_chunk_of(posture->model, part)->mesh;
    const GessoSkin *skin = gesso_part_find_skin(posture->model, part);
    const GessoMorph morph = gesso_posture_get_morph(posture, part);
    if (!skin && morph.count == 0)
        return gesso_mesh_ref(rest);
    GessoMesh *mesh = copy_morphed(rest, morph, NULL);
    if (skin)
        skin_mesh(mesh, posture, skin);
    finish_mesh(mesh);
    return mesh;
}

/* Then the corners of a box tell as much as all the vertices in it. */
static bool keeps_axes(const float matrix[16])
{
    for (int column = 0; column < 3; column++)
        if ((matrix[column] != 0) + (matrix[4 + column] != 0) + (matrix[8 + column] != 0) > 1)
            return false;
    return true;
}

static void add_mesh(GessoExtent *extent, const GessoMesh *mesh, const float matrix[16])
{
    if (mesh->vertex_count > 0 && keeps_axes(matrix)) {
        GessoExtent box = gesso_empty_extent;
        gesso_extent_add(&box, mesh->bounds.min);
        gesso_extent_add(&box, mesh->bounds.max);
        gesso_extent_add_moved(extent, &box, matrix);
        return;
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s moved = gesso_matrix_apply(matrix, &mesh->streams[GESSO_STREAM_POSITION][3 * i], 1);
        gesso_extent_add(extent, moved.raw);
    }
}

/* No direction grows by more than this: Gershgorin's bound, which is exact without shear. */
static float find_stretch(const float matrix[16])
{
    float most = 0;
    for (size_t row = 0; row < 3; row++) {
        float sum = 0;
        for (size_t other = 0; other < 3; other++)
            sum += fabsf(glms_vec3_dot(gesso_vec3_load(&matrix[4 * row]), gesso_vec3_load(&matrix[4 * other])));
        most = fmaxf(most, sum);
    }
    return sqrtf(most);
}

typedef struct {
    vec3s centre;
    float radius;
} Ball;

GessoBounds gesso_posture_measure(const GessoPosture *posture, const float world[16])
{
    const int count = (int)posture->model->parts->len;
    g_autofree Ball *balls = g_new(Ball, count);
    GessoExtent extent = gesso_empty_extent;
    for (int part = 0; part < count; part++) {
        g_autoptr(GessoMesh) mesh = gesso_posture_deform(posture, part);
        float matrix[16];
        gesso_posture_place_part(posture, part, world, matrix);
        add_mesh(&extent, mesh, matrix);
        balls[part].centre = gesso_matrix_apply(matrix, mesh->bounds.centre, 1);
        balls[part].radius = mesh->bounds.radius * find_stretch(matrix);
    }
    GessoBounds bounds = gesso_extent_get_bounds(&extent);
    float reach = 0;
    for (int part = 0; part < count; part++)
        reach = fmaxf(reach, glm_vec3_distance(bounds.centre, balls[part].centre.raw) + balls[part].radius);
    bounds.radius = fminf(bounds.radius, reach);
    return bounds;
}
