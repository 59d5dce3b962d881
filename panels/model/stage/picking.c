#include "panels/model/stage/picking.h"

#include "runtime/animation/matrices.h"

/* The vertices as the picture has them: across and down from the place that is asked about, times their depth; and that
 * depth. The ray is then the third axis. */
static vec3s *align_vertices(const GessoMesh *mesh, const float matrix[16], const GessoLens *lens, vec2s slope)
{
    vec3s *aligned = g_new(vec3s, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s point = gesso_matrix_apply(matrix, mesh->streams[GESSO_STREAM_POSITION] + 3 * i, 1);
        const vec3s offset = glms_vec3_sub(point, lens->eye);
        const float depth = -glms_vec3_dot(offset, lens->back);
        aligned[i] = gesso_vec3(glms_vec3_dot(offset, lens->right) - slope.x * depth,
                                -glms_vec3_dot(offset, lens->up) - slope.y * depth, depth);
    }
    return aligned;
}

static float cross(vec3s a, vec3s b)
{
    return a.x * b.y - a.y * b.x;
}

static float find_depth(const GessoMesh *mesh, const vec3s *aligned)
{
    float nearest = INFINITY;
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        const vec3s a = aligned[mesh->indices[i]];
        const vec3s b = aligned[mesh->indices[i + 1]];
        const vec3s c = aligned[mesh->indices[i + 2]];
        const vec3s shares = gesso_vec3(cross(b, c), cross(c, a), cross(a, b));
        const float sum = shares.x + shares.y + shares.z;
        if (sum == 0 || (glms_vec3_min(shares) < 0 && glms_vec3_max(shares) > 0))
            continue;
        const float depth = (shares.x * a.z + shares.y * b.z + shares.z * c.z) / sum;
        if (depth > 0 && depth < nearest)
            nearest = depth;
    }
    return nearest;
}

int gesso_pick_part(const GessoPosture *posture, const float world[16], const bool *unseen, const GessoLens *lens,
                    graphene_point_t place)
{
    const vec2s slope = {
        {(place.x - lens->size.width / 2) / lens->focal, (place.y - lens->size.height / 2) / lens->focal}};
    float nearest = INFINITY;
    int found = -1;
    for (int part = 0; part < (int)posture->model->parts->len; part++) {
        if (unseen[part])
            continue;
        float matrix[16];
        gesso_posture_place_part(posture, part, world, matrix);
        g_autoptr(GessoMesh) mesh = gesso_posture_deform(posture, part);
        g_autofree vec3s *aligned = align_vertices(mesh, matrix, lens, slope);
        const float depth = find_depth(mesh, aligned);
        if (depth < nearest) {
            nearest = depth;
            found = part;
        }
    }
    return found;
}
