#include "resources/formats/model-rest.h"

#include <cglm/struct/quat.h>
#include <string.h>

mat4s gesso_rest_matrix_load(const float values[16])
{
    mat4s matrix;
    memcpy(&matrix, values, sizeof matrix);
    return matrix;
}

mat4s gesso_rest_matrix_compose(const GessoLocalTransform *transform)
{
    const float *q = transform->rotation;
    mat4s matrix = glms_quat_mat4(glms_quat_init(q[0], q[1], q[2], q[3]));
    for (int axis = 0; axis < 3; axis++) {
        matrix.col[axis] = glms_vec4_scale(matrix.col[axis], transform->scale[axis]);
        matrix.raw[3][axis] = transform->translation[axis];
    }
    return matrix;
}

GessoAxes gesso_rest_matrix_get_axes(mat4s matrix)
{
    return (GessoAxes){gesso_vec3_load(matrix.raw[0]), gesso_vec3_load(matrix.raw[1]), gesso_vec3_load(matrix.raw[2])};
}

/* A flattened axis has no direction of its own, so the others give it one. */
static void complete_axes(vec3s axes[3])
{
    for (int i = 0; i < 3; i++) {
        vec3s *next = &axes[(i + 1) % 3];
        vec3s *last = &axes[(i + 2) % 3];
        if (glms_vec3_norm2(axes[i]) == 0)
            continue;
        if (glms_vec3_norm2(*next) == 0 && glms_vec3_norm2(*last) == 0)
            *next = gesso_axes_facing(axes[i]).x;
        if (glms_vec3_norm2(*last) == 0)
            *last = glms_vec3_cross(axes[i], *next);
    }
}

GessoLocalTransform gesso_rest_matrix_split(mat4s matrix)
{
    GessoLocalTransform transform = gesso_no_local_transform;
    vec3s axes[3];
    for (int axis = 0; axis < 3; axis++) {
        const vec3s column = gesso_vec3_load(matrix.raw[axis]);
        axes[axis] = gesso_vec3_unit(column);
        transform.scale[axis] = glms_vec3_dot(column, axes[axis]);
        transform.translation[axis] = matrix.raw[3][axis];
    }
    complete_axes(axes);
    if (glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0) {
        axes[0] = glms_vec3_negate(axes[0]);
        transform.scale[0] = -transform.scale[0];
    }
    mat4s turn = glms_mat4_identity();
    for (int axis = 0; axis < 3; axis++)
        gesso_vec3_store(axes[axis], turn.raw[axis]);
    const versors rotation = glms_quat_normalize(glms_mat4_quat(turn));
    memcpy(transform.rotation, rotation.raw, sizeof transform.rotation);
    return transform;
}

vec3s gesso_rest_matrix_apply(mat4s matrix, vec3s point)
{
    const GessoAxes axes = gesso_rest_matrix_get_axes(matrix);
    return glms_vec3_add(gesso_vec3_load(matrix.raw[3]), gesso_axes_apply(&axes, point));
}

mat4s *gesso_model_place_nodes(const GessoModel *model)
{
    mat4s *matrices = g_new(mat4s, model->nodes->len + 1);
    for (guint i = 0; i < model->nodes->len; i++) {
        const GessoModelNode *node = gesso_model_get_node(model, i);
        const mat4s local = gesso_rest_matrix_compose(&node->rest);
        matrices[i] = node->parent < 0 ? local : glms_mat4_mul(matrices[node->parent], local);
    }
    return matrices;
}

mat4s gesso_model_place_vertex(const GessoModel *model, const mat4s *nodes, const GessoModelPart *part, uint32_t vertex)
{
    if (part->skin < 0)
        return nodes[part->node];
    const GessoSkin *skin = gesso_model_get_skin(model, part->skin);
    const GessoMesh *mesh = gesso_model_get_chunk(model, part->chunk)->mesh;
    mat4s blend = glms_mat4_zero();
    for (size_t slot = (size_t)vertex * 4; slot < (size_t)vertex * 4 + 4; slot++) {
        const float weight = mesh->streams[GESSO_STREAM_WEIGHTS][slot];
        const size_t joint = (size_t)mesh->streams[GESSO_STREAM_JOINTS][slot];
        if (weight == 0)
            continue;
        const mat4s bone =
            glms_mat4_mul(nodes[skin->joints[joint]], gesso_rest_matrix_load(&skin->inverse_binds[joint * 16]));
        for (int column = 0; column < 4; column++)
            glm_vec4_muladds((float *)bone.raw[column], weight, blend.raw[column]);
    }
    return blend;
}
