#include "resources/formats/vertices.h"
#include "resources/import/chunk-vertices.h"
#include "resources/import/readers.h"

#define FLAT_COSINE 0.999999f

/* The faces about one point that are shaded as one. */
typedef struct {
    vec3s first, sum;
    uint32_t group;
    uint32_t next; /* The point's next fan, or 0. */
} Fan;

typedef struct {
    Fan *items; /* The first stands for none. */
    uint32_t count, room;
} Fans;

static bool takes_face(const Fan *fan, vec3s normal, uint32_t group)
{
    if (fan->group != group)
        return false;
    if (group == GESSO_SMOOTH_BY_CREASE)
        return glms_vec3_dot(fan->first, normal) > GESSO_CREASE_COSINE;
    return group != GESSO_SMOOTH_OFF || glms_vec3_dot(fan->first, normal) > FLAT_COSINE;
}

static uint32_t join_fan(Fans *fans, uint32_t *head, vec3s normal, float angle, uint32_t group)
{
    const int longest_search = 32; /* More fans than can lie a crease apart. */
    uint32_t index = *head;
    for (int step = 0; index && step < longest_search; step++) {
        Fan *fan = &fans->items[index];
        if (takes_face(fan, normal, group)) {
            fan->sum = gesso_vec3_add_scaled(fan->sum, normal, angle);
            return index;
        }
        index = fan->next;
    }
    if (fans->count == fans->room) {
        fans->room *= 2;
        fans->items = g_renew(Fan, fans->items, fans->room);
    }
    fans->items[fans->count] = (Fan){normal, glms_vec3_scale(normal, angle), group, *head};
    *head = fans->count++;
    return *head;
}

static bool has_normal(const GessoMesh *mesh, size_t vertex)
{
    const float *normals = mesh->streams[GESSO_STREAM_NORMAL];
    return normals && (normals[3 * vertex] != 0 || normals[3 * vertex + 1] != 0 || normals[3 * vertex + 2] != 0);
}

/* The fan of each corner; 0 where its vertex has a normal, or no face at its point has an area. */
static uint32_t *find_fans(const GessoMesh *mesh, const uint32_t *groups, Fans *fans)
{
    uint32_t point_count = 0;
    g_autofree uint32_t *points = gesso_mesh_group_points(mesh, &point_count);
    g_autofree uint32_t *heads = g_new0(uint32_t, point_count);
    uint32_t *keys = g_new0(uint32_t, mesh->index_count);
    bool has_slivers = false;
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        const GessoFace face = gesso_mesh_measure_face(mesh, triangle);
        const uint32_t group = groups ? groups[triangle] : GESSO_SMOOTH_BY_CREASE;
        has_slivers |= face.area == 0;
        for (size_t corner = 0; face.area > 0 && corner < 3; corner++) {
            const uint32_t vertex = mesh->indices[3 * triangle + corner];
            const uint32_t fan = join_fan(fans, &heads[points[vertex]], face.normal, face.angles[corner], group);
            keys[3 * triangle + corner] = has_normal(mesh, vertex) ? 0 : fan;
        }
    }
    for (size_t i = 0; has_slivers && i < mesh->index_count; i++) {
        if (keys[i] == 0 && !has_normal(mesh, mesh->indices[i]))
            keys[i] = heads[points[mesh->indices[i]]];
    }
    return keys;
}

void gesso_chunk_make_normals(GessoChunk *chunk, const uint32_t *groups)
{
    uint32_t first = 0;
    while (first < chunk->mesh->vertex_count && has_normal(chunk->mesh, first))
        first++;
    if (first == chunk->mesh->vertex_count && (chunk->mesh->format & GESSO_HAS_NORMAL))
        return;
    Fans fans = {.count = 1, .room = chunk->mesh->vertex_count + 2};
    fans.items = g_new0(Fan, fans.room);
    uint32_t *corner_fans = find_fans(chunk->mesh, groups, &fans);
    g_autofree uint32_t *vertex_fans = gesso_chunk_split_vertices(chunk, GESSO_HAS_NORMAL, corner_fans);
    const GessoMesh *mesh = chunk->mesh;
    for (size_t vertex = first; vertex < mesh->vertex_count; vertex++) {
        if (has_normal(mesh, vertex))
            continue;
        const vec3s normal = gesso_vec3_unit(fans.items[vertex_fans[vertex]].sum);
        gesso_vec3_store(glms_vec3_norm2(normal) > 0 ? normal : gesso_vec3(0, 1, 0),
                         mesh->streams[GESSO_STREAM_NORMAL] + 3 * vertex);
    }
    g_free(fans.items);
}
