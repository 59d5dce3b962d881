#include "resources/import/chunk-vertices.h"

#include "resources/formats/vertices.h"

#include <string.h>

static void pick_values(float *out, const float *values, size_t width, const uint32_t *sources, uint32_t count)
{
    for (size_t vertex = 0; vertex < count; vertex++) {
        for (size_t i = 0; i < width; i++)
            out[vertex * width + i] = values[sources[vertex] * width + i];
    }
}

static float *pick_offsets(const float *offsets, const uint32_t *sources, uint32_t count)
{
    if (!offsets)
        return NULL;
    float *out = g_new(float, 3 * (size_t)count);
    pick_values(out, offsets, 3, sources, count);
    return out;
}

static GArray *pick_targets(const GArray *targets, const uint32_t *sources, uint32_t count)
{
    GArray *out = gesso_morph_targets_new();
    for (guint i = 0; i < targets->len; i++) {
        const GessoMorphTarget *old = &g_array_index(targets, GessoMorphTarget, i);
        const GessoMorphTarget target = {g_strdup(old->name), pick_offsets(old->positions, sources, count),
                                         pick_offsets(old->normals, sources, count)};
        g_array_append_val(out, target);
    }
    return out;
}

void gesso_chunk_pick_vertices(GessoChunk *chunk, GessoVertexFormat format, const uint32_t *sources,
                               uint32_t vertex_count, uint32_t *indices)
{
    g_autoptr(GessoMesh) old = chunk->mesh;
    GessoMesh *mesh = gesso_mesh_new(format, vertex_count, 0);
    mesh->indices = indices;
    mesh->index_count = old->index_count;
    mesh->bounds = old->bounds;
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        if (mesh->streams[stream] && old->streams[stream])
            pick_values(mesh->streams[stream], old->streams[stream], gesso_stream_get_width(stream), sources,
                        vertex_count);
    }
    chunk->mesh = mesh;
    g_autoptr(GArray) targets = chunk->targets;
    chunk->targets = targets ? pick_targets(targets, sources, vertex_count) : NULL;
}

void gesso_chunk_weld(GessoChunk *chunk)
{
    const GessoMesh *mesh = chunk->mesh;
    const size_t target_count = chunk->targets ? chunk->targets->len : 0;
    g_autofree GessoVertexColumn *columns = g_new(GessoVertexColumn, GESSO_STREAM_COUNT + 2 * target_count);
    size_t column_count = 0;
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        columns[column_count++] = (GessoVertexColumn){mesh->streams[stream], gesso_stream_get_width(stream)};
    for (size_t i = 0; i < target_count; i++) {
        const GessoMorphTarget *target = &g_array_index(chunk->targets, GessoMorphTarget, i);
        columns[column_count++] = (GessoVertexColumn){target->positions, 3};
        columns[column_count++] = (GessoVertexColumn){target->normals, 3};
    }
    uint32_t count = 0;
    g_autofree uint32_t *groups = gesso_vertices_group(columns, column_count, mesh->vertex_count, &count);
    g_autofree uint32_t *sources = g_new0(uint32_t, count);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        sources[groups[vertex]] = vertex;
    uint32_t *indices = g_new(uint32_t, mesh->index_count);
    for (uint32_t i = 0; i < mesh->index_count; i++)
        indices[i] = groups[mesh->indices[i]];
    gesso_chunk_pick_vertices(chunk, mesh->format, sources, count, indices);
}

/* Each array has room for a vertex at every corner, but memory that is never touched costs nothing. */
typedef struct {
    uint32_t *sources, *keys;
    uint32_t *next; /* The vertex's newest copy, and from there the older ones; or 0. */
    uint32_t count;
} Copies;

static uint32_t find_copy(Copies *copies, uint32_t vertex, uint32_t key)
{
    /* The tip of a flat-shaded cone can have thousands of copies, and a repeat among them does no harm. */
    const int longest_search = 32;
    uint32_t copy = copies->next[vertex];
    for (int step = 0; copy && step < longest_search; step++) {
        if (copies->keys[copy] == key)
            return copy;
        copy = copies->next[copy];
    }
    copy = copies->count++;
    copies->sources[copy] = vertex;
    copies->keys[copy] = key;
    copies->next[copy] = copies->next[vertex];
    copies->next[vertex] = copy;
    return copy;
}

uint32_t *gesso_chunk_split_vertices(GessoChunk *chunk, GessoVertexFormat format, uint32_t *keys)
{
    const GessoMesh *mesh = chunk->mesh;
    const size_t room = (size_t)mesh->vertex_count + mesh->index_count;
    g_autofree uint32_t *sources = g_new(uint32_t, room);
    g_autofree uint32_t *next = g_new0(uint32_t, room);
    g_autofree bool *is_used = g_new0(bool, mesh->vertex_count);
    Copies copies = {sources, g_new0(uint32_t, room), next, mesh->vertex_count};
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        sources[vertex] = vertex;
    uint32_t *indices = keys;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t vertex = mesh->indices[i];
        if (!is_used[vertex])
            copies.keys[vertex] = keys[i];
        is_used[vertex] = true;
        indices[i] = copies.keys[vertex] == keys[i] ? vertex : find_copy(&copies, vertex, keys[i]);
    }
    gesso_chunk_pick_vertices(chunk, mesh->format | format, sources, copies.count, indices);
    return copies.keys;
}
