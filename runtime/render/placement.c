#include "runtime/render/placement.h"

#include <string.h>

typedef struct {
    const float *matrices;
    size_t count;
} Bones;

static Bones get_bones(const GessoDrawItem *item)
{
    size_t size = 0;
    const bool is_skinned = item->bones && item->mesh->streams[GESSO_STREAM_JOINTS];
    const float *matrices = is_skinned ? g_bytes_get_data(item->bones, &size) : NULL;
    return (Bones){matrices, size / sizeof item->world};
}

static const float *get_bone(Bones bones, float joint)
{
    return bones.matrices + 16 * MIN((size_t)joint, bones.count - 1);
}

static void add_moved(const float point[3], const float matrix[16], float weight, float sum[3])
{
    for (int axis = 0; axis < 3; axis++)
        sum[axis] += weight * (point[0] * matrix[axis] + point[1] * matrix[4 + axis] + point[2] * matrix[8 + axis] +
                               matrix[12 + axis]);
}

void gesso_item_place_vertices(const GessoDrawItem *item, uint32_t first, uint32_t count, float *places)
{
    const Bones bones = get_bones(item);
    float *const *streams = item->mesh->streams;
    for (size_t i = first; i < (size_t)first + count; i++, places += 3) {
        const float *point = streams[GESSO_STREAM_POSITION] + 3 * i;
        float skinned[3] = {0};
        for (size_t at = 4 * i; bones.count > 0 && at < 4 * i + 4; at++)
            add_moved(point, get_bone(bones, streams[GESSO_STREAM_JOINTS][at]), streams[GESSO_STREAM_WEIGHTS][at],
                      skinned);
        float place[3] = {0};
        add_moved(bones.count > 0 ? skinned : point, item->world, 1, place);
        memcpy(places, place, sizeof place);
    }
}

static bool mirrors(const float matrix[16])
{
    double determinant = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        determinant +=
            matrix[axis] * ((double)matrix[4 + next] * matrix[8 + last] - (double)matrix[4 + last] * matrix[8 + next]);
    }
    return determinant < 0;
}

bool gesso_item_is_mirrored(const GessoDrawItem *item)
{
    const Bones bones = get_bones(item);
    if (bones.count == 0 || item->mesh->vertex_count == 0)
        return mirrors(item->world);
    const float *weights = item->mesh->streams[GESSO_STREAM_WEIGHTS];
    int lead = 0;
    for (int i = 1; i < 4; i++)
        lead = weights[i] > weights[lead] ? i : lead;
    return mirrors(item->world) != mirrors(get_bone(bones, item->mesh->streams[GESSO_STREAM_JOINTS][lead]));
}
