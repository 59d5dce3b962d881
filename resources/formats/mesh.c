#include "resources/formats/mesh.h"

#include "resources/core/serial.h"

#include <math.h>

static const struct {
    int width;
    GessoVertexFormat flag;
} streams[GESSO_STREAM_COUNT] = {
    [GESSO_STREAM_POSITION] = {3, 0},
    [GESSO_STREAM_NORMAL] = {3, GESSO_HAS_NORMAL},
    [GESSO_STREAM_TANGENT] = {4, GESSO_HAS_TANGENT},
    [GESSO_STREAM_UV] = {2, GESSO_HAS_UV},
    [GESSO_STREAM_UV2] = {2, GESSO_HAS_UV2},
    [GESSO_STREAM_COLOUR] = {4, GESSO_HAS_COLOUR},
    [GESSO_STREAM_JOINTS] = {4, GESSO_HAS_SKIN},
    [GESSO_STREAM_WEIGHTS] = {4, GESSO_HAS_SKIN},
};

int gesso_stream_get_width(GessoStream stream)
{
    return streams[stream].width;
}

bool gesso_format_has_stream(GessoVertexFormat format, GessoStream stream)
{
    return (format & streams[stream].flag) == streams[stream].flag;
}

static size_t get_stream_size(GessoVertexFormat format, uint32_t vertex_count, GessoStream stream)
{
    return gesso_format_has_stream(format, stream) ? sizeof(float) * streams[stream].width * vertex_count : 0;
}

GessoMesh *gesso_mesh_new(GessoVertexFormat format, uint32_t vertex_count, uint32_t index_count)
{
    GessoMesh *mesh = g_atomic_rc_box_new(GessoMesh);
    *mesh = (GessoMesh){.format = format, .vertex_count = vertex_count, .index_count = index_count};
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        mesh->streams[stream] = g_malloc0(get_stream_size(format, vertex_count, stream));
    mesh->indices = g_new0(uint32_t, index_count);
    mesh->serial = gesso_next_serial();
    return mesh;
}

GessoMesh *gesso_mesh_ref(GessoMesh *mesh)
{
    return g_atomic_rc_box_acquire(mesh);
}

static void clear_mesh(gpointer data)
{
    GessoMesh *mesh = data;
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        g_free(mesh->streams[stream]);
    g_free(mesh->indices);
}

void gesso_mesh_unref(GessoMesh *mesh)
{
    if (mesh)
        g_atomic_rc_box_release_full(mesh, clear_mesh);
}

GessoBounds gesso_bounds_of_box(const float min[3], const float max[3])
{
    GessoBounds bounds = {0};
    for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] = min[axis];
        bounds.max[axis] = max[axis];
        bounds.centre[axis] = min[axis] / 2 + max[axis] / 2;
        bounds.radius = hypotf(bounds.radius, max[axis] / 2 - min[axis] / 2);
    }
    return bounds;
}

void gesso_mesh_update_bounds(GessoMesh *mesh)
{
    const float *positions = mesh->streams[GESSO_STREAM_POSITION];
    GessoBounds bounds = {0};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float value = positions[i * 3 + axis];
            bounds.min[axis] = i == 0 ? value : MIN(bounds.min[axis], value);
            bounds.max[axis] = i == 0 ? value : MAX(bounds.max[axis], value);
        }
    }
    for (int axis = 0; axis < 3; axis++)
        bounds.centre[axis] = bounds.min[axis] / 2 + bounds.max[axis] / 2;
    double furthest = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double offset = (double)positions[i * 3 + axis] - bounds.centre[axis];
            squared += offset * offset;
        }
        furthest = MAX(furthest, squared);
    }
    bounds.radius = (float)sqrt(furthest);
    mesh->bounds = bounds;
}

void gesso_mesh_write(const GessoMesh *mesh, GByteArray *out)
{
    gesso_write_u32(out, mesh->format);
    gesso_write_u32(out, mesh->vertex_count);
    gesso_write_u32(out, mesh->index_count);
    gesso_write_raw(out, &mesh->bounds, sizeof mesh->bounds);
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        gesso_write_raw(out, mesh->streams[stream], get_stream_size(mesh->format, mesh->vertex_count, stream));
    gesso_write_raw(out, mesh->indices, sizeof(uint32_t) * mesh->index_count);
}

static bool has_valid_indices(const GessoMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            return false;
    }
    return mesh->index_count % 3 == 0;
}

GessoMesh *gesso_mesh_read(GessoReader *in)
{
    const GessoVertexFormat format = gesso_read_u32(in);
    const uint32_t vertex_count = gesso_read_count(in);
    const uint32_t index_count = gesso_read_count(in);
    size_t size = sizeof(GessoBounds) + sizeof(uint32_t) * index_count;
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        size += get_stream_size(format, vertex_count, stream);
    if (in->failed || size > in->left) {
        in->failed = true;
        return NULL;
    }
    g_autoptr(GessoMesh) mesh = gesso_mesh_new(format, vertex_count, index_count);
    gesso_read_raw(in, &mesh->bounds, sizeof mesh->bounds);
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        gesso_read_raw(in, mesh->streams[stream], get_stream_size(format, vertex_count, stream));
    gesso_read_raw(in, mesh->indices, sizeof(uint32_t) * index_count);
    in->failed = !has_valid_indices(mesh);
    return in->failed ? NULL : g_steal_pointer(&mesh);
}
