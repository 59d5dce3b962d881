#include "resources/import/plain/common.h"

#include "resources/core/numbers.h"

#include <math.h>

G_STATIC_ASSERT(GESSO_MAX_MODEL_TRIANGLES == 5000000); /* As GESSO_FAULT_TOO_LARGE says. */

void gesso_index_list_grow(GessoIndexList *list, size_t more)
{
    list->room = MAX(2 * list->room, list->count + more);
    list->items = g_renew(uint32_t, list->items, list->room);
}

void gesso_mesh_take_indices(GessoMesh *mesh, GessoIndexList *list)
{
    mesh->indices = g_renew(uint32_t, list->items, list->count);
    mesh->index_count = (uint32_t)list->count;
    *list = (GessoIndexList){0};
}

int gesso_model_add_root(GessoModel *model, const char *name)
{
    const GessoModelNode node = {.name = g_strdup(name), .parent = -1, .rest = gesso_no_local_transform};
    g_array_append_val(model->nodes, node);
    return (int)model->nodes->len - 1;
}

GessoChunk *gesso_model_add_part(GessoModel *model, int node, GessoChunk chunk)
{
    const GessoModelPart part = {.chunk = (int)model->chunks->len, .node = node, .skin = -1};
    g_array_append_val(model->parts, part);
    g_array_append_val(model->chunks, chunk);
    return gesso_model_get_chunk(model, part.chunk);
}

void gesso_mesh_tidy_colours(GessoMesh *mesh)
{
    float *colours = mesh->streams[GESSO_STREAM_COLOUR];
    const size_t count = colours ? 4 * (size_t)mesh->vertex_count : 0;
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        colours[i] = isfinite(colours[i]) ? colours[i] : 0;
        largest = i % 4 < 3 ? MAX(largest, colours[i]) : largest;
    }
    const float scale = largest > 2 ? 1 / 255.0f : 1;
    for (size_t i = 0; i < count; i++)
        colours[i] = CLAMP(colours[i] * (i % 4 < 3 ? scale : 1), 0, 1);
}
