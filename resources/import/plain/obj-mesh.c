#include "resources/import/plain/obj-mesh.h"

#include "resources/import/readers.h"

enum { NEXT = GESSO_OBJ_LIST_COUNT, VERTEX_SIZE };

typedef struct {
    GessoObjMesher *mesher;
    GessoIndexList vertices; /* For each, its number in each list, and the next one with its position as in `heads`. */
    GessoIndexList indices;
    GessoIndexList outline; /* The positions of one polygon. */
} Builder;

static inline uint32_t find_vertex(Builder *builder, const uint32_t corner[GESSO_OBJ_LIST_COUNT])
{
    /* The tip of a flat-shaded cone can have thousands of vertices, and a repeat among them does no harm. */
    const int longest_search = 32;
    uint32_t *head = &builder->mesher->heads[corner[GESSO_OBJ_POSITION]];
    uint32_t found = *head;
    for (int step = 0; found && step < longest_search; step++) {
        const uint32_t *vertex = builder->vertices.items + VERTEX_SIZE * (size_t)(found - 1);
        if (vertex[GESSO_OBJ_UV] == corner[GESSO_OBJ_UV] && vertex[GESSO_OBJ_NORMAL] == corner[GESSO_OBJ_NORMAL])
            return found - 1;
        found = vertex[NEXT];
    }
    uint32_t *vertex = gesso_index_list_add(&builder->vertices, VERTEX_SIZE);
    memcpy(vertex, corner, sizeof(uint32_t) * GESSO_OBJ_LIST_COUNT);
    vertex[NEXT] = *head;
    *head = (uint32_t)(builder->vertices.count / VERTEX_SIZE);
    return *head - 1;
}

static void add_face(Builder *builder, const uint32_t *corners, uint32_t count)
{
    const size_t index_count = 3 * ((size_t)count - 2);
    uint32_t *indices = gesso_index_list_add(&builder->indices, index_count);
    const uint32_t *order = NULL;
    if (count > 3) {
        builder->outline.count = 0;
        uint32_t *outline = gesso_index_list_add(&builder->outline, count);
        for (size_t i = 0; i < count; i++)
            outline[i] = corners[GESSO_OBJ_LIST_COUNT * i];
        GessoObjMesher *mesher = builder->mesher;
        order = gesso_polygon_cut(&mesher->cutter, mesher->obj->lists[GESSO_OBJ_POSITION], outline, count);
    }
    for (size_t i = 0; i < index_count; i++)
        indices[i] = find_vertex(builder, corners + GESSO_OBJ_LIST_COUNT * (order ? order[i] : i));
}

static void fill_vertex(GessoMesh *mesh, size_t index, const GessoObjText *obj, const uint32_t *vertex)
{
    const size_t position = vertex[GESSO_OBJ_POSITION];
    memcpy(mesh->streams[GESSO_STREAM_POSITION] + 3 * index, obj->lists[GESSO_OBJ_POSITION] + 3 * position,
           3 * sizeof(float));
    if (mesh->format & GESSO_HAS_NORMAL)
        memcpy(mesh->streams[GESSO_STREAM_NORMAL] + 3 * index,
               obj->lists[GESSO_OBJ_NORMAL] + 3 * (size_t)vertex[GESSO_OBJ_NORMAL], 3 * sizeof(float));
    if (mesh->format & GESSO_HAS_UV) {
        const float *uv = obj->lists[GESSO_OBJ_UV] + 2 * (size_t)vertex[GESSO_OBJ_UV];
        mesh->streams[GESSO_STREAM_UV][2 * index] = uv[0];
        mesh->streams[GESSO_STREAM_UV][2 * index + 1] = 1 - uv[1];
    }
    if (mesh->format & GESSO_HAS_COLOUR) {
        static const float white[4] = {1, 1, 1, 1};
        const float *colour = obj->colours + 4 * position;
        memcpy(mesh->streams[GESSO_STREAM_COLOUR] + 4 * index, colour[3] > 0 ? colour : white, sizeof white);
    }
}

static GessoMesh *make_mesh(Builder *builder)
{
    const GessoObjText *obj = builder->mesher->obj;
    const uint32_t *end = builder->vertices.items + builder->vertices.count;
    GessoVertexFormat format = 0;
    for (const uint32_t *vertex = builder->vertices.items; vertex < end; vertex += VERTEX_SIZE) {
        format |= (vertex[GESSO_OBJ_UV] ? GESSO_HAS_UV : 0) | (vertex[GESSO_OBJ_NORMAL] ? GESSO_HAS_NORMAL : 0);
        if (obj->has_colours && obj->colours[4 * (size_t)vertex[GESSO_OBJ_POSITION] + 3] > 0)
            format |= GESSO_HAS_COLOUR;
        builder->mesher->heads[vertex[GESSO_OBJ_POSITION]] = 0;
    }
    GessoMesh *mesh = gesso_mesh_new(format, (uint32_t)(builder->vertices.count / VERTEX_SIZE), 0);
    size_t index = 0;
    for (const uint32_t *vertex = builder->vertices.items; vertex < end; vertex += VERTEX_SIZE)
        fill_vertex(mesh, index++, obj, vertex);
    gesso_mesh_take_indices(mesh, &builder->indices);
    gesso_mesh_tidy_colours(mesh);
    return mesh;
}

void gesso_obj_make_mesh(GessoObjMesher *mesher, const GArray *runs, GessoChunk *chunk)
{
    if (!mesher->heads)
        mesher->heads = g_new0(uint32_t, mesher->obj->counts[GESSO_OBJ_POSITION] + 1);
    bool has_groups = false;
    for (guint i = 0; i < runs->len; i++)
        has_groups |= g_array_index(runs, GessoObjRun, i).smoothing != GESSO_SMOOTH_BY_CREASE;
    Builder builder = {.mesher = mesher};
    GessoIndexList groups = {0};
    for (guint i = 0; i < runs->len; i++) {
        const GessoObjRun *run = &g_array_index(runs, GessoObjRun, i);
        for (const uint32_t *face = run->start; face < run->end; face += 1 + GESSO_OBJ_LIST_COUNT * (size_t)*face)
            add_face(&builder, face + 1, *face);
        while (has_groups && groups.count < builder.indices.count / 3)
            *gesso_index_list_add(&groups, 1) = run->smoothing;
    }
    chunk->mesh = make_mesh(&builder);
    g_free(builder.vertices.items);
    g_free(builder.outline.items);
    if (has_groups)
        gesso_chunk_make_normals(chunk, groups.items);
    g_free(groups.items);
}

void gesso_obj_mesher_finish(GessoObjMesher *mesher, const char *path, GessoDiagnostics *problems)
{
    gesso_polygon_cutter_finish(&mesher->cutter, path, problems);
    g_clear_pointer(&mesher->heads, g_free);
}
