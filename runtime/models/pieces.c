#include "runtime/models/pieces.h"

#include <stdlib.h>
#include <string.h>

#define ABSENT UINT32_MAX

/* Gives new numbers, from 0, to some of a range of old ones. */
typedef struct {
    uint32_t *new_of_old;
    GArray *old_of_new;
} Numbering;

static Numbering begin_numbering(uint32_t count)
{
    const Numbering numbering = {g_new(uint32_t, count), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++)
        numbering.new_of_old[i] = ABSENT;
    return numbering;
}

static uint32_t renumber(Numbering *numbering, uint32_t old)
{
    if (numbering->new_of_old[old] == ABSENT) {
        numbering->new_of_old[old] = numbering->old_of_new->len;
        g_array_append_val(numbering->old_of_new, old);
    }
    return numbering->new_of_old[old];
}

/* Hands over the old numbers, and starts again. */
static uint32_t *take_numbers(Numbering *numbering)
{
    for (guint i = 0; i < numbering->old_of_new->len; i++)
        numbering->new_of_old[g_array_index(numbering->old_of_new, uint32_t, i)] = ABSENT;
    return g_array_steal(numbering->old_of_new, NULL);
}

static void end_numbering(Numbering *numbering)
{
    g_free(numbering->new_of_old);
    g_array_unref(numbering->old_of_new);
}

typedef struct {
    const GessoMesh *mesh;
    Numbering joints, vertices;
    GArray *indices; /* Of the piece that is being gathered. */
    GArray *pieces;
} Cutter;

/* The distinct joints that move a triangle. */
static uint32_t list_joints(const GessoMesh *mesh, size_t triangle, uint32_t joints[GESSO_JOINTS_OF_TRIANGLE])
{
    uint32_t count = 0;
    for (size_t i = 0; i < GESSO_JOINTS_OF_TRIANGLE; i++) {
        const size_t slot = 4 * (size_t)mesh->indices[3 * triangle + i / 4] + i % 4;
        if (mesh->streams[GESSO_STREAM_WEIGHTS][slot] == 0)
            continue;
        joints[count] = (uint32_t)mesh->streams[GESSO_STREAM_JOINTS][slot];
        uint32_t first = 0;
        while (joints[first] != joints[count])
            first++;
        count += first == count;
    }
    return count;
}

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Each is a triangle in its low half. They go by their last joint, since a limb's joints stand together in a skin. */
static uint64_t *sort_triangles(const GessoMesh *mesh)
{
    const size_t count = mesh->index_count / 3;
    uint64_t *keys = g_new(uint64_t, count);
    for (size_t triangle = 0; triangle < count; triangle++) {
        uint32_t joints[GESSO_JOINTS_OF_TRIANGLE];
        uint64_t last = 0;
        for (uint32_t i = list_joints(mesh, triangle, joints); i-- > 0;)
            last = MAX(last, joints[i]);
        keys[triangle] = last << 32 | triangle;
    }
    if (count > 0)
        qsort(keys, count, sizeof *keys, compare_keys);
    return keys;
}

static void finish_piece(Cutter *cutter)
{
    const GessoMesh *whole = cutter->mesh;
    if (cutter->indices->len == 0)
        return;
    GessoMesh *mesh = gesso_mesh_new(whole->format, cutter->vertices.old_of_new->len, cutter->indices->len);
    GessoMeshPiece piece = {mesh, take_numbers(&cutter->vertices), NULL, cutter->joints.old_of_new->len};
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        const size_t width = gesso_stream_get_width(stream);
        for (size_t i = 0; mesh->streams[stream] && i < mesh->vertex_count; i++)
            memcpy(&mesh->streams[stream][width * i], &whole->streams[stream][width * piece.sources[i]],
                   sizeof(float) * width);
    }
    float *joints = mesh->streams[GESSO_STREAM_JOINTS];
    for (size_t slot = 0; slot < 4 * (size_t)mesh->vertex_count; slot++) {
        const bool counts = mesh->streams[GESSO_STREAM_WEIGHTS][slot] != 0;
        joints[slot] = counts ? (float)cutter->joints.new_of_old[(uint32_t)joints[slot]] : 0;
    }
    memcpy(mesh->indices, cutter->indices->data, sizeof(uint32_t) * mesh->index_count);
    gesso_mesh_update_bounds(mesh);
    piece.joints = take_numbers(&cutter->joints);
    g_array_append_val(cutter->pieces, piece);
    g_array_set_size(cutter->indices, 0);
}

static bool add_triangle(Cutter *cutter, size_t triangle, uint32_t room)
{
    uint32_t joints[GESSO_JOINTS_OF_TRIANGLE];
    const uint32_t count = list_joints(cutter->mesh, triangle, joints);
    if (count > room)
        return false;
    uint32_t needed = cutter->joints.old_of_new->len;
    for (uint32_t i = 0; i < count; i++)
        needed += cutter->joints.new_of_old[joints[i]] == ABSENT;
    if (needed > room)
        finish_piece(cutter);
    for (uint32_t i = 0; i < count; i++)
        renumber(&cutter->joints, joints[i]);
    for (size_t corner = 0; corner < 3; corner++) {
        const uint32_t index = renumber(&cutter->vertices, cutter->mesh->indices[3 * triangle + corner]);
        g_array_append_val(cutter->indices, index);
    }
    return true;
}

static bool cut(const GessoMesh *mesh, uint32_t joint_count, uint32_t room, GArray *pieces)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint64_t *order = sort_triangles(mesh);
    Cutter cutter = {mesh, begin_numbering(joint_count), begin_numbering(mesh->vertex_count), indices, pieces};
    bool fits = true;
    for (size_t i = 0; fits && i < mesh->index_count / 3; i++)
        fits = add_triangle(&cutter, (uint32_t)order[i], room);
    finish_piece(&cutter);
    end_numbering(&cutter.joints);
    end_numbering(&cutter.vertices);
    return fits;
}

static void clear_piece(gpointer data)
{
    GessoMeshPiece *piece = data;
    gesso_mesh_unref(piece->mesh);
    g_free(piece->sources);
    g_free(piece->joints);
}

GArray *gesso_mesh_cut_by_joints(GessoMesh *mesh, uint32_t room)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(GessoMeshPiece));
    g_array_set_clear_func(pieces, clear_piece);
    uint32_t joint_count = 1;
    for (size_t slot = 0; slot < 4 * (size_t)mesh->vertex_count; slot++)
        joint_count = MAX(joint_count, (uint32_t)mesh->streams[GESSO_STREAM_JOINTS][slot] + 1);
    if (joint_count > room)
        return cut(mesh, joint_count, room, pieces) ? g_steal_pointer(&pieces) : NULL;

    const GessoMeshPiece whole = {gesso_mesh_ref(mesh), NULL, g_new(uint32_t, joint_count), joint_count};
    for (uint32_t i = 0; i < joint_count; i++)
        whole.joints[i] = i;
    g_array_append_val(pieces, whole);
    return g_steal_pointer(&pieces);
}
