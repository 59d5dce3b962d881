#include "resources/import/flatten.h"

#include "resources/formats/model-rest.h"
#include "resources/import/model.h"
#include "resources/import/readers.h"

#include <string.h>

typedef struct {
    const GessoModel *model;
    const mat4s *nodes;
    uint32_t *joint_of_node; /* Plus 1. Only joints that move something have a number. */
    uint32_t joint_count;
    GessoMesh *flat;
    size_t vertex_count, index_count; /* So far. */
} Flattening;

static float *get_values(const GessoMesh *mesh, GessoStream stream, size_t vertex)
{
    return mesh->streams[stream] ? mesh->streams[stream] + vertex * gesso_stream_get_width(stream) : NULL;
}

static void copy_vertex(const GessoMesh *mesh, size_t vertex, GessoMesh *flat, size_t place)
{
    static const float absent[GESSO_STREAM_COUNT][4] = {
        [GESSO_STREAM_COLOUR] = {1, 1, 1, 1}, [GESSO_STREAM_WEIGHTS] = {1}};
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        const float *given = get_values(mesh, stream, vertex);
        if (flat->streams[stream])
            memcpy(get_values(flat, stream, place), given ? given : absent[stream],
                   sizeof(float) * gesso_stream_get_width(stream));
    }
}

/* Whether the matrix is a mirror. Normals go by the cofactors, which keep them upright on a stretched surface. */
static bool move_vertex(GessoMesh *flat, size_t place, mat4s matrix)
{
    const GessoAxes axes = gesso_rest_matrix_get_axes(matrix);
    const GessoAxes cofactors = {glms_vec3_cross(axes.y, axes.z), glms_vec3_cross(axes.z, axes.x),
                                 glms_vec3_cross(axes.x, axes.y)};
    const float sign = glms_vec3_dot(cofactors.z, axes.z) < 0 ? -1 : 1;
    float *position = get_values(flat, GESSO_STREAM_POSITION, place);
    float *normal = get_values(flat, GESSO_STREAM_NORMAL, place);
    float *tangent = get_values(flat, GESSO_STREAM_TANGENT, place);
    gesso_vec3_store(gesso_rest_matrix_apply(matrix, gesso_vec3_load(position)), position);
    const vec3s up = gesso_vec3_unit(glms_vec3_scale(gesso_axes_apply(&cofactors, gesso_vec3_load(normal)), sign));
    if (glms_vec3_norm2(up) > 0)
        gesso_vec3_store(up, normal);
    if (tangent) {
        const vec3s along = gesso_vec3_unit_across(gesso_axes_apply(&axes, gesso_vec3_load(tangent)), up);
        gesso_vec3_store(along, tangent);
        tangent[3] *= glms_vec3_norm2(along) > 0 ? sign : 0;
    }
    return sign < 0;
}

static void renumber_joints(Flattening *work, const GessoSkin *skin, size_t place)
{
    float *joints = get_values(work->flat, GESSO_STREAM_JOINTS, place);
    const float *weights = get_values(work->flat, GESSO_STREAM_WEIGHTS, place);
    for (int slot = 0; slot < 4; slot++) {
        uint32_t *joint = &work->joint_of_node[skin->joints[(size_t)joints[slot]]];
        if (weights[slot] > 0 && *joint == 0)
            *joint = ++work->joint_count;
        joints[slot] = weights[slot] > 0 ? (float)(*joint - 1) : 0;
    }
}

static void add_part(Flattening *work, const GessoModelPart *part)
{
    const GessoMesh *mesh = gesso_model_get_chunk(work->model, part->chunk)->mesh;
    g_autofree bool *is_mirrored = g_new0(bool, mesh->vertex_count);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const size_t place = work->vertex_count + vertex;
        copy_vertex(mesh, vertex, work->flat, place);
        is_mirrored[vertex] =
            move_vertex(work->flat, place, gesso_model_place_vertex(work->model, work->nodes, part, vertex));
        if (part->skin >= 0)
            renumber_joints(work, gesso_model_get_skin(work->model, part->skin), place);
    }
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t *face = &mesh->indices[i - i % 3];
        const size_t corner = is_mirrored[face[0]] ? (3 - i % 3) % 3 : i % 3;
        work->flat->indices[work->index_count++] = (uint32_t)work->vertex_count + face[corner];
    }
    work->vertex_count += mesh->vertex_count;
}

static GessoMesh *make_room(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    GessoVertexFormat format = 0;
    uint64_t vertices = 0;
    uint64_t indices = 0;
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoMesh *mesh = gesso_model_get_chunk(model, gesso_model_get_part(model, i)->chunk)->mesh;
        format |= mesh->format;
        vertices += mesh->vertex_count;
        indices += mesh->index_count;
    }
    if (indices == 0) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this model has no triangles, only clips");
        return NULL;
    }
    if (!gesso_model_check_count(indices / 3, GESSO_MAX_MODEL_TRIANGLES, "triangles", path, problems) ||
        !gesso_model_check_count(vertices, (uint64_t)GESSO_MAX_MODEL_TRIANGLES * 3, "vertices", path, problems))
        return NULL;
    format = format & GESSO_HAS_UV ? format | GESSO_HAS_TANGENT : format & ~GESSO_HAS_TANGENT;
    return gesso_mesh_new(format, vertices, indices);
}

GessoMesh *gesso_model_flatten(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    GessoChunk whole = {.mesh = make_room(model, path, problems)};
    if (!whole.mesh)
        return NULL;
    g_autofree mat4s *nodes = gesso_model_place_nodes(model);
    g_autofree uint32_t *joint_of_node = g_new0(uint32_t, model->nodes->len);
    Flattening work = {.model = model, .nodes = nodes, .joint_of_node = joint_of_node, .flat = whole.mesh};
    for (guint i = 0; i < model->parts->len; i++)
        add_part(&work, gesso_model_get_part(model, i));
    if (whole.mesh->format & GESSO_HAS_TANGENT)
        gesso_chunk_make_tangents(&whole, GESSO_STREAM_UV);
    gesso_mesh_update_bounds(whole.mesh);
    return whole.mesh;
}
