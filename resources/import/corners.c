#include "resources/import/corners.h"

#include "resources/formats/vector.h"

#include <string.h>

#define CREASE_COSINE 0.64f /* Faces more than 50 degrees apart meet at a sharp edge. */

enum { ALL_STREAMS = (1 << GESSO_STREAM_COUNT) - 1 };

static float *get_values(const GessoMesh *mesh, GessoStream stream, size_t vertex)
{
    return mesh->streams[stream] + vertex * gesso_stream_get_width(stream);
}

static vec3s get_vector(const GessoMesh *mesh, GessoStream stream, size_t vertex)
{
    return gesso_vec3_load(get_values(mesh, stream, vertex));
}

/* The streams by which corners are compared. */
typedef struct {
    const float *values[GESSO_STREAM_COUNT];
    size_t widths[GESSO_STREAM_COUNT];
    int count;
} Key;

static guint64 hash_corner(const Key *key, size_t corner)
{
    guint64 hash = 0;
    for (int stream = 0; stream < key->count; stream++) {
        for (size_t i = 0; i < key->widths[stream]; i++) {
            const float value = key->values[stream][corner * key->widths[stream] + i] + 0.0f; /* No minus zero. */
            uint32_t bits = 0;
            memcpy(&bits, &value, sizeof bits);
            hash = (hash ^ bits) * 0x9e3779b97f4a7c15u;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

static bool are_equal(const Key *key, size_t a, size_t b)
{
    for (int stream = 0; stream < key->count; stream++) {
        const size_t width = key->widths[stream];
        for (size_t i = 0; i < width; i++) {
            if (key->values[stream][a * width + i] != key->values[stream][b * width + i])
                return false;
        }
    }
    return true;
}

/* For each corner, the number of its group: the corners that are equal in `streams`, a set of bits. */
static uint32_t *group_corners(const GessoMesh *corners, unsigned streams, uint32_t *group_count)
{
    Key key = {0};
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        if ((streams & 1u << stream) && corners->streams[stream]) {
            key.values[key.count] = corners->streams[stream];
            key.widths[key.count++] = gesso_stream_get_width(stream);
        }
    }
    const size_t mask = ((size_t)1 << g_bit_storage(corners->vertex_count + corners->vertex_count / 2)) - 1;
    g_autofree uint32_t *slots = g_new0(uint32_t, mask + 1); /* A corner plus 1, or 0. */
    uint32_t *groups = g_new0(uint32_t, corners->vertex_count);
    *group_count = 0;
    for (uint32_t corner = 0; corner < corners->vertex_count; corner++) {
        size_t slot = hash_corner(&key, corner) & mask;
        while (slots[slot] && !are_equal(&key, slots[slot] - 1, corner))
            slot = (slot + 1) & mask;
        groups[corner] = slots[slot] ? groups[slots[slot] - 1] : (*group_count)++;
        slots[slot] = corner + 1;
    }
    return groups;
}

static size_t step_corner(size_t corner, size_t steps)
{
    return corner - corner % 3 + (corner + steps) % 3;
}

static vec3s get_edge(const GessoMesh *corners, size_t corner, size_t steps)
{
    return glms_vec3_sub(get_vector(corners, GESSO_STREAM_POSITION, step_corner(corner, steps)),
                         get_vector(corners, GESSO_STREAM_POSITION, corner));
}

/* The face's normal times the corner's angle, so that how a surface is cut into triangles does not tilt a sum. */
static vec3s weigh_corner(const GessoMesh *corners, size_t corner)
{
    const vec3s ahead = gesso_vec3_unit(get_edge(corners, corner, 1));
    const vec3s behind = gesso_vec3_unit(get_edge(corners, corner, 2));
    const vec3s across = glms_vec3_cross(ahead, behind);
    return glms_vec3_scale(gesso_vec3_unit(across), atan2f(glms_vec3_norm(across), glms_vec3_dot(ahead, behind)));
}

/* The faces about one point that are shaded as one. */
typedef struct {
    vec3s first, sum;
    uint32_t next; /* The point's next fan, or 0. */
} Fan;

/* Fan 0 stands for none. A point has few fans however many faces meet there, since they must lie a crease apart. */
static uint32_t join_fan(GArray *fans, uint32_t *head, vec3s weighted)
{
    const vec3s normal = gesso_vec3_unit(weighted);
    for (uint32_t index = *head; index != 0;) {
        Fan *fan = &g_array_index(fans, Fan, index);
        if (glms_vec3_dot(fan->first, normal) > CREASE_COSINE) {
            fan->sum = glms_vec3_add(fan->sum, weighted);
            return index;
        }
        index = fan->next;
    }
    const Fan fan = {normal, weighted, *head};
    *head = fans->len;
    g_array_append_val(fans, fan);
    return *head;
}

static bool lacks_normal(const GessoMesh *corners, size_t corner)
{
    return glms_vec3_norm2(get_vector(corners, GESSO_STREAM_NORMAL, corner)) == 0;
}

void gesso_corners_fill_normals(GessoMesh *corners)
{
    size_t first = 0;
    while (first < corners->vertex_count && !lacks_normal(corners, first))
        first++;
    if (first == corners->vertex_count)
        return;
    uint32_t point_count = 0;
    g_autofree uint32_t *points = group_corners(corners, 1 << GESSO_STREAM_POSITION, &point_count);
    g_autofree uint32_t *heads = g_new0(uint32_t, point_count);
    g_autofree uint32_t *fan_of = g_new0(uint32_t, corners->vertex_count);
    g_autoptr(GArray) fans = g_array_new(FALSE, FALSE, sizeof(Fan));
    const Fan without_area = {.sum = gesso_vec3(0, 1, 0)};
    g_array_append_val(fans, without_area);
    for (size_t corner = 0; corner < corners->vertex_count; corner++) {
        const vec3s weighted = weigh_corner(corners, corner);
        if (glms_vec3_norm2(weighted) > 0)
            fan_of[corner] = join_fan(fans, &heads[points[corner]], weighted);
    }
    for (size_t corner = first; corner < corners->vertex_count; corner++) {
        if (lacks_normal(corners, corner))
            gesso_vec3_store(gesso_vec3_unit(g_array_index(fans, Fan, fan_of[corner]).sum),
                             get_values(corners, GESSO_STREAM_NORMAL, corner));
    }
}

/* The way that U grows on the corner's face, at right angles to its normal and weighted by its angle. */
static vec3s weigh_tangent(const GessoMesh *corners, size_t corner, float *sign)
{
    const float *here = get_values(corners, GESSO_STREAM_UV, corner);
    const float *ahead = get_values(corners, GESSO_STREAM_UV, step_corner(corner, 1));
    const float *behind = get_values(corners, GESSO_STREAM_UV, step_corner(corner, 2));
    const float area = (ahead[0] - here[0]) * (behind[1] - here[1]) - (behind[0] - here[0]) * (ahead[1] - here[1]);
    const vec3s normal = get_vector(corners, GESSO_STREAM_NORMAL, corner);
    const vec3s face = weigh_corner(corners, corner);
    /* With V downwards, a triangle that is anticlockwise from outside has a negative area unless it is mirrored. */
    *sign = (area > 0) == (glms_vec3_dot(face, normal) >= 0) ? -1 : 1;
    const vec3s along = glms_vec3_sub(glms_vec3_scale(get_edge(corners, corner, 1), behind[1] - here[1]),
                                      glms_vec3_scale(get_edge(corners, corner, 2), ahead[1] - here[1]));
    return glms_vec3_scale(gesso_vec3_unit_across(along, normal), glm_signf(area) * glms_vec3_norm(face));
}

void gesso_corners_fill_tangents(GessoMesh *corners)
{
    uint32_t group_count = 0;
    const unsigned streams = 1 << GESSO_STREAM_POSITION | 1 << GESSO_STREAM_NORMAL | 1 << GESSO_STREAM_UV;
    g_autofree uint32_t *groups = group_corners(corners, streams, &group_count);
    g_autofree vec3s *sums = g_new0(vec3s, 2 * (size_t)group_count); /* Plain and mirrored. */
    g_autofree float *signs = g_new0(float, corners->vertex_count);
    for (size_t corner = 0; corner < corners->vertex_count; corner++) {
        const vec3s weighted = weigh_tangent(corners, corner, &signs[corner]);
        vec3s *sum = &sums[2 * groups[corner] + (signs[corner] < 0)];
        *sum = glms_vec3_add(*sum, weighted);
    }
    for (size_t corner = 0; corner < corners->vertex_count; corner++) {
        float *out = get_values(corners, GESSO_STREAM_TANGENT, corner);
        if (out[3] != 0)
            continue;
        const vec3s normal = get_vector(corners, GESSO_STREAM_NORMAL, corner);
        const vec3s tangent = gesso_vec3_unit_across(sums[2 * groups[corner] + (signs[corner] < 0)], normal);
        gesso_vec3_store(glms_vec3_norm2(tangent) > 0 ? tangent : gesso_axes_facing(normal).x, out);
        out[3] = signs[corner];
    }
}

GessoMesh *gesso_corners_weld(const GessoMesh *corners)
{
    uint32_t vertex_count = 0;
    g_autofree uint32_t *vertices = group_corners(corners, ALL_STREAMS, &vertex_count);
    GessoMesh *mesh = gesso_mesh_new(corners->format, vertex_count, corners->vertex_count);
    memcpy(mesh->indices, vertices, sizeof(uint32_t) * mesh->index_count);
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        const size_t size = sizeof(float) * gesso_stream_get_width(stream);
        for (size_t corner = 0; corners->streams[stream] && corner < corners->vertex_count; corner++)
            memcpy(get_values(mesh, stream, vertices[corner]), get_values(corners, stream, corner), size);
    }
    gesso_mesh_update_bounds(mesh);
    return mesh;
}
