#include "panels/model/stage/sharpness.h"

#include "resources/formats/image.h"
#include "runtime/animation/deform.h"
#include "runtime/animation/matrices.h"

#define MARGIN 2 /* UVs are uneven, and an average would leave some of the surface blurred. */

static float measure_uv_span(const GessoMesh *mesh)
{
    const float *uvs = mesh->streams[GESSO_STREAM_UV];
    double area = 0;
    double uv_area = 0;
    for (size_t i = 0; uvs && i + 2 < mesh->index_count; i += 3) {
        vec3s points[3];
        vec3s flat[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t vertex = mesh->indices[i + corner];
            points[corner] = gesso_vec3_load(mesh->streams[GESSO_STREAM_POSITION] + 3 * vertex);
            flat[corner] = gesso_vec3(uvs[2 * vertex], uvs[2 * vertex + 1], 0);
        }
        area +=
            glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(points[1], points[0]), glms_vec3_sub(points[2], points[0])));
        uv_area += glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(flat[1], flat[0]), glms_vec3_sub(flat[2], flat[0])));
    }
    return uv_area > 0 ? (float)sqrt(area / uv_area) : 0;
}

float *gesso_model_measure_uv_spans(const GessoModel *model)
{
    float *spans = g_new0(float, model->chunks->len + 1);
    for (guint i = 0; i < model->chunks->len; i++)
        spans[i] = measure_uv_span(gesso_model_get_chunk(model, i)->mesh);
    return spans;
}

static bool is_in_view(const GessoLens *lens, vec3s offset, float radius)
{
    const float depth = -glms_vec3_dot(offset, lens->back);
    const float across[] = {glms_vec3_dot(offset, lens->right), glms_vec3_dot(offset, lens->up)};
    const float slopes[] = {lens->size.width / 2 / lens->focal, lens->size.height / 2 / lens->focal};
    for (int axis = 0; axis < 2; axis++)
        if (fabsf(across[axis]) - slopes[axis] * depth > radius * hypotf(1, slopes[axis]))
            return false;
    return true;
}

/* Pixels for one unit of its mesh, where it is nearest; 0 out of view. A skinned part goes by its first bone, and is
 * taken to be in view. */
static float measure_part(const GessoModelSight *sight, int part, const GessoMesh *mesh)
{
    const GessoSkin *skin = gesso_part_find_skin(sight->posture->model, part);
    float matrix[16];
    gesso_posture_place_part(sight->posture, part, sight->world, matrix);
    if (skin && skin->count > 0) {
        gesso_posture_get_bone(sight->posture, skin, 0, matrix);
        gesso_matrix_chain(matrix, sight->world, matrix);
    }
    float scale = 0;
    for (size_t axis = 0; axis < 3; axis++)
        scale = fmaxf(scale, glms_vec3_norm(gesso_vec3_load(matrix + 4 * axis)));
    const vec3s offset = glms_vec3_sub(gesso_matrix_apply(matrix, mesh->bounds.centre, 1), sight->lens.eye);
    const float radius = scale * mesh->bounds.radius;
    if (!skin && !is_in_view(&sight->lens, offset, radius))
        return 0;
    return scale * sight->lens.focal / fmaxf(glms_vec3_norm(offset) - radius, radius / 100);
}

static int rate_map(const GessoModelMap *map, float pixels_for_uv)
{
    const float *t = map->transform;
    const float side = MARGIN * pixels_for_uv / sqrtf(fabsf(t[0] * t[4] - t[1] * t[3]));
    const bool is_known = map->uv_set == 0 && side > 0 && side < GESSO_MAX_IMAGE_SIDE;
    return is_known ? 1 << g_bit_storage((gulong)side) : GESSO_MAX_IMAGE_SIDE;
}

int *gesso_model_sight_rate_images(const GessoModelSight *sight)
{
    const GessoModel *model = sight->posture->model;
    int *sides = g_new0(int, model->images->len + 1);
    for (int part = 0; part < (int)model->parts->len; part++) {
        const int index = gesso_model_get_part(model, part)->chunk;
        const GessoChunk *chunk = gesso_model_get_chunk(model, index);
        const float pixels = sight->unseen[part] || chunk->material < 0 ? 0 : measure_part(sight, part, chunk->mesh);
        for (int kind = 0; pixels > 0 && kind < GESSO_MAP_COUNT; kind++) {
            const GessoModelMap *map = &gesso_model_get_material(model, chunk->material)->maps[kind];
            if (map->image >= 0)
                sides[map->image] = MAX(sides[map->image], rate_map(map, pixels * sight->uv_spans[index]));
        }
    }
    return sides;
}
