#include "runtime/gpu/meshes.h"

#include "materials/vertex-sources.h"
#include "resources/formats/adjacency.h"
#include "resources/formats/patches.h"
#include "resources/formats/vertices.h"
#include "runtime/gpu/lru.h"

#include <cglm/vec3.h>
#include <epoxy/gl.h>
#include <stdlib.h>

#define KEPT_MESHES 16
#define KEPT_BYTES ((size_t)128 << 20)

typedef struct {
    GLuint buffer;
    GLsizei count;
} Indices;

/* Each buffer is filled when a draw first needs it. */
typedef struct {
    GLuint streams[GESSO_NO_STREAM];
    GLuint triangles, adjacent_triangles, edges;
    GLsizei edge_index_count;
    Indices lists[GESSO_MOST_PATCH_POINTS + 1]; /* Adjacent lines, then patches by their size. */
    GessoMesh *bezier_patches;
} Buffers;

struct GessoMeshes {
    GessoLru *cache;
    GLuint vertex_array;
};

static void free_buffers(gpointer data)
{
    Buffers *buffers = data;
    glDeleteBuffers(GESSO_NO_STREAM, buffers->streams);
    glDeleteBuffers(1, &buffers->triangles);
    glDeleteBuffers(1, &buffers->adjacent_triangles);
    glDeleteBuffers(1, &buffers->edges);
    for (size_t i = 0; i < G_N_ELEMENTS(buffers->lists); i++)
        if (buffers->lists[i].buffer)
            glDeleteBuffers(1, &buffers->lists[i].buffer);
    g_clear_pointer(&buffers->bezier_patches, gesso_mesh_unref);
    g_free(buffers);
}

GessoMeshes *gesso_meshes_new(size_t room)
{
    GessoMeshes *meshes = g_new(GessoMeshes, 1);
    meshes->cache = gesso_lru_new(room * KEPT_MESHES, KEPT_BYTES, free_buffers);
    glGenVertexArrays(1, &meshes->vertex_array);
    return meshes;
}

void gesso_meshes_free(GessoMeshes *meshes)
{
    glDeleteVertexArrays(1, &meshes->vertex_array);
    gesso_lru_free(meshes->cache);
    g_free(meshes);
}

void gesso_meshes_shed(GessoMeshes *meshes)
{
    gesso_lru_shed(meshes->cache);
}

void gesso_meshes_trim(GessoMeshes *meshes)
{
    gesso_lru_trim(meshes->cache);
}

static size_t get_stream_size(const GessoMesh *mesh, GessoStream stream)
{
    return mesh->streams[stream] ? sizeof(float) * gesso_stream_get_width(stream) * mesh->vertex_count : 0;
}

static Buffers *get_buffers(GessoMeshes *meshes, const GessoMesh *mesh)
{
    Buffers *buffers = gesso_lru_find(meshes->cache, &mesh->serial, sizeof mesh->serial);
    if (buffers)
        return buffers;

    size_t bytes = sizeof(uint32_t) * mesh->index_count;
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        bytes += get_stream_size(mesh, stream);
    buffers = g_new0(Buffers, 1);
    gesso_lru_add(meshes->cache, &mesh->serial, sizeof mesh->serial, buffers, bytes);
    return buffers;
}

static GLuint upload(const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

static GLuint upload_binormals(const GessoMesh *mesh, float *tangents)
{
    float *normals = mesh->streams[GESSO_STREAM_NORMAL];
    if (!normals || !tangents)
        return 0;

    g_autofree vec3 *binormals = g_new(vec3, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        glm_vec3_cross(&normals[3 * i], &tangents[4 * i], binormals[i]);
        glm_vec3_scale(binormals[i], tangents[4 * i + 3], binormals[i]);
    }
    return upload(binormals, sizeof(vec3) * mesh->vertex_count);
}

/* Meshes are anticlockwise from outside, and Direct3D's front is clockwise. The first corner stays first, because
 * `nointerpolation` takes its value from there. */
static GLuint upload_triangles(const GessoMesh *mesh)
{
    g_autofree uint32_t *indices = g_memdup2(mesh->indices, sizeof(uint32_t) * mesh->index_count);
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        indices[i + 1] = mesh->indices[i + 2];
        indices[i + 2] = mesh->indices[i + 1];
    }
    return upload(indices, sizeof(uint32_t) * mesh->index_count);
}

/* In the same reversed order, each corner followed by the neighbour across the edge that starts there. */
static GLuint upload_adjacent_triangles(const GessoMesh *mesh)
{
    const size_t corners = mesh->index_count - mesh->index_count % 3;
    g_autofree uint32_t *neighbours = gesso_mesh_find_neighbours(mesh);
    g_autofree uint32_t *indices = g_new(uint32_t, 2 * corners);
    for (size_t i = 0; i < corners; i++) {
        const size_t first = i - i % 3;
        indices[2 * i] = mesh->indices[first + (3 - i % 3) % 3];
        indices[2 * i + 1] = neighbours[first + 2 - i % 3];
    }
    return upload(indices, sizeof(uint32_t) * 2 * corners);
}

typedef struct {
    uint32_t low, high;
} Edge;

static int compare_edges(const void *first, const void *second)
{
    const Edge *a = first;
    const Edge *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

static void upload_edges(Buffers *buffers, const GessoMesh *mesh)
{
    const size_t corners = mesh->index_count - mesh->index_count % 3;
    g_autofree Edge *edges = g_new(Edge, corners);
    for (size_t i = 0; i < corners; i++) {
        const uint32_t from = mesh->indices[i];
        const uint32_t to = mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
        edges[i] = (Edge){MIN(from, to), MAX(from, to)};
    }
    qsort(edges, corners, sizeof(Edge), compare_edges);

    size_t count = 0;
    for (size_t i = 0; i < corners; i++)
        if (count == 0 || compare_edges(&edges[i], &edges[count - 1]) != 0)
            edges[count++] = edges[i];
    buffers->edges = upload(edges, sizeof(Edge) * count);
    buffers->edge_index_count = (GLsizei)(2 * count);
}

static GLuint get_stream(Buffers *buffers, const GessoMesh *mesh, int stream)
{
    if (stream == GESSO_NO_STREAM)
        return 0;
    if (!buffers->streams[stream] && stream == GESSO_STREAM_BINORMAL)
        buffers->streams[stream] = upload_binormals(mesh, mesh->streams[GESSO_STREAM_TANGENT]);
    else if (!buffers->streams[stream] && mesh->streams[stream])
        buffers->streams[stream] = upload(mesh->streams[stream], get_stream_size(mesh, stream));
    return buffers->streams[stream];
}

/* For an effect that reads tangents even though it was compiled for a mesh with none. */
static void guess_tangents(Buffers *buffers, const GessoMesh *mesh)
{
    const GessoVertexFormat known = mesh->format & (GESSO_HAS_NORMAL | GESSO_HAS_TANGENT | GESSO_HAS_UV);
    if (buffers->streams[GESSO_STREAM_TANGENT] || known != (GESSO_HAS_NORMAL | GESSO_HAS_UV))
        return;
    g_autofree float *tangents = gesso_mesh_guess_tangents(mesh);
    buffers->streams[GESSO_STREAM_TANGENT] = upload(tangents, 4 * sizeof(float) * mesh->vertex_count);
    buffers->streams[GESSO_STREAM_BINORMAL] = upload_binormals(mesh, tangents);
}

static void bind_input(Buffers *buffers, const GessoMesh *mesh, GessoVertexFormat format, const GessoVertexInput *input)
{
    const GessoVertexSource *source = gesso_vertex_source_find(input->semantic);
    if (!(format & GESSO_HAS_TANGENT) &&
        (source->stream == GESSO_STREAM_TANGENT || source->stream == GESSO_STREAM_BINORMAL))
        guess_tangents(buffers, mesh);
    const GLuint buffer = get_stream(buffers, mesh, source->stream);
    if (!buffer) {
        glVertexAttrib4fv(input->location, source->absent);
        return;
    }
    const int width = source->stream == GESSO_STREAM_BINORMAL ? 3 : gesso_stream_get_width(source->stream);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(input->location, width, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(input->location);
}

static bool bind_placement(const GessoCopies *copies, const GessoVertexInput *input)
{
    const int row = copies->placements ? gesso_vertex_source_find_placement(input->semantic) : -1;
    if (row < 0)
        return false;
    const size_t offset = sizeof(vec4) * (GESSO_PLACEMENT_ROWS * copies->first + (size_t)row);
    glBindBuffer(GL_ARRAY_BUFFER, copies->placements);
    glVertexAttribPointer(input->location, 4, GL_FLOAT, GL_FALSE, GESSO_PLACEMENT_ROWS * sizeof(vec4),
                          GSIZE_TO_POINTER(offset));
    glVertexAttribDivisor(input->location, 1);
    glEnableVertexAttribArray(input->location);
    return true;
}

/* Patches of so many points, or with 0 adjacent lines. */
static void draw_list(Buffers *buffers, const GessoMesh *mesh, int points, GLsizei copies)
{
    Indices *indices = &buffers->lists[points];
    if (!indices->buffer) {
        g_autoptr(GArray) list =
            points > 0 ? gesso_mesh_list_patches(mesh, points) : gesso_mesh_list_adjacent_lines(mesh);
        *indices = (Indices){upload(list->data, sizeof(uint32_t) * list->len), (GLsizei)list->len};
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices->buffer);
    glDrawElementsInstanced(points > 0 ? GL_PATCHES : GL_LINES_ADJACENCY, indices->count, GL_UNSIGNED_INT, NULL,
                            copies);
}

static void draw_primitives(Buffers *buffers, const GessoMesh *mesh, const GessoPass *pass, GLsizei copies)
{
    const GessoPrimitive primitive = pass->primitive;
    if (primitive == GESSO_PRIMITIVE_PATCHES)
        glPatchParameteri(GL_PATCH_VERTICES, pass->patch_points);
    if (pass->patch_points == GESSO_BEZIER_POINTS) {
        glDrawArraysInstanced(GL_PATCHES, 0, (GLsizei)mesh->vertex_count, copies);
    } else if (primitive == GESSO_PRIMITIVE_PATCHES || primitive == GESSO_PRIMITIVE_ADJACENT_LINES) {
        draw_list(buffers, mesh, pass->patch_points, copies);
    } else if (primitive == GESSO_PRIMITIVE_POINTS) {
        glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)mesh->vertex_count, copies);
    } else if (primitive == GESSO_PRIMITIVE_LINES) {
        if (!buffers->edges)
            upload_edges(buffers, mesh);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->edges);
        glDrawElementsInstanced(GL_LINES, buffers->edge_index_count, GL_UNSIGNED_INT, NULL, copies);
    } else if (primitive == GESSO_PRIMITIVE_ADJACENT_TRIANGLES) {
        if (!buffers->adjacent_triangles)
            buffers->adjacent_triangles = upload_adjacent_triangles(mesh);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->adjacent_triangles);
        glDrawElementsInstanced(GL_TRIANGLES_ADJACENCY, (GLsizei)(mesh->index_count / 3 * 6), GL_UNSIGNED_INT, NULL,
                                copies);
    } else {
        if (!buffers->triangles)
            buffers->triangles = upload_triangles(mesh);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->triangles);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL, copies);
    }
}

void gesso_meshes_draw(GessoMeshes *meshes, const GessoMesh *mesh, const GessoPass *pass, GessoVertexFormat format,
                       GessoCopies copies)
{
    if (mesh->index_count < 3 && pass->primitive != GESSO_PRIMITIVE_POINTS)
        return;

    const GessoStage *stage = &pass->stages[GESSO_STAGE_VERTEX];
    Buffers *buffers = get_buffers(meshes, mesh);
    if (pass->patch_points == GESSO_BEZIER_POINTS) {
        if (!buffers->bezier_patches)
            buffers->bezier_patches = gesso_mesh_make_bezier_patches(mesh);
        mesh = buffers->bezier_patches;
        buffers = get_buffers(meshes, mesh);
    }
    glBindVertexArray(meshes->vertex_array);
    for (size_t i = 0; i < stage->input_count; i++)
        if (!bind_placement(&copies, &stage->inputs[i]))
            bind_input(buffers, mesh, format, &stage->inputs[i]);
    draw_primitives(buffers, mesh, pass, copies.count);
    for (size_t i = 0; i < stage->input_count; i++) {
        glDisableVertexAttribArray(stage->inputs[i].location);
        if (copies.placements)
            glVertexAttribDivisor(stage->inputs[i].location, 0);
    }
}
