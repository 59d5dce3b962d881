#include "resources/formats/model-facts.h"
#include "resources/formats/model-rest.h"

#include <string.h>

#define SMALLEST_METRES 0.005
#define LARGEST_METRES 250

enum { MAX_FINDINGS_OF_A_KIND = 20 };

/* Each gives the rest of a sentence that begins with the chunk's name, or NULL. */
typedef char *(*ChunkTest)(const GessoChunk *chunk, const GessoModelMaterial *material);

bool gesso_degenerates_matter(uint64_t count, uint64_t triangles)
{
    return count > 0 && (count * 100 >= triangles || count >= 100);
}

static char *find_degenerates(const GessoChunk *chunk, const GessoModelMaterial *material)
{
    const unsigned count = gesso_mesh_count_degenerate_triangles(chunk->mesh);
    const unsigned triangles = chunk->mesh->index_count / 3;
    if (!gesso_degenerates_matter(count, triangles))
        return NULL;
    return g_strdup_printf("has degenerate triangles (%u of %u); merge its vertices by distance", count, triangles);
}

static bool are_all_equal(const float *uvs, size_t vertex_count)
{
    for (size_t i = 2; i < vertex_count * 2; i++) {
        if (uvs[i] != uvs[i % 2])
            return false;
    }
    return true;
}

static char *find_missing_uvs(const GessoChunk *chunk, const GessoModelMaterial *material)
{
    for (int i = 0; i < GESSO_MAP_COUNT; i++) {
        const GessoModelMap *map = &material->maps[i];
        const float *uvs = chunk->mesh->streams[GESSO_STREAM_UV + map->uv_set];
        /* One point other than the corner picks a colour from a palette. */
        if (map->image >= 0 &&
            (!uvs || (uvs[0] == 0 && fmodf(uvs[1], 1) == 0 && are_all_equal(uvs, chunk->mesh->vertex_count))))
            return g_strdup_printf("has no %s, which the textures of \"%s\" need; unwrap it",
                                   map->uv_set == 0 ? "UVs" : "second UV set", material->name);
    }
    return NULL;
}

static vec3s get_corner(const GessoMesh *mesh, GessoStream stream, size_t corner)
{
    return gesso_vec3_load(&mesh->streams[stream][(size_t)mesh->indices[corner] * 3]);
}

static uint64_t mix(uint64_t hash, uint64_t more)
{
    hash = (hash ^ more) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static uint64_t hash_point(vec3s point)
{
    uint64_t hash = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float value = point.raw[axis] + 0.0f; /* No minus zero. */
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        hash = mix(hash, bits);
    }
    return hash;
}

/* A surface is closed if each edge is also walked the other way, and then the edges' hashes cancel. */
static char *find_inside_out(const GessoChunk *chunk, const GessoModelMaterial *material)
{
    const GessoMesh *mesh = chunk->mesh;
    uint64_t open_edges = 0;
    double volume = 0;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        vec3s points[3];
        uint64_t hashes[3];
        for (size_t i = 0; i < 3; i++) {
            points[i] = get_corner(mesh, GESSO_STREAM_POSITION, first + i);
            hashes[i] = hash_point(points[i]);
            points[i] =
                glms_vec3_divs(glms_vec3_sub(points[i], gesso_vec3_load(mesh->bounds.centre)), mesh->bounds.radius);
        }
        for (size_t i = 0; i < 3; i++)
            open_edges += mix(mix(0, hashes[i]), hashes[(i + 1) % 3]) - mix(mix(0, hashes[(i + 1) % 3]), hashes[i]);
        volume += glms_vec3_dot(glms_vec3_cross(points[0], points[1]), points[2]);
    }
    return open_edges == 0 && volume < -1e-4 ? g_strdup("is inside out; flip its faces") : NULL;
}

typedef struct {
    uint64_t key;
    uint32_t walks[2]; /* One way and the other. */
} Edge;

static void walk_edge(Edge *edges, size_t mask, uint64_t from, uint64_t to)
{
    const uint64_t key = mix(mix(0, MIN(from, to)), MAX(from, to)) | 1;
    size_t slot = key >> 1 & mask;
    while (edges[slot].key && edges[slot].key != key)
        slot = (slot + 1) & mask;
    edges[slot].key = key;
    edges[slot].walks[from < to]++;
}

/* Two faces that share an edge walk it opposite ways. A very large chunk is spared, as that would slow its loading. */
static char *find_reversed_faces(const GessoChunk *chunk, const GessoModelMaterial *material)
{
    const GessoMesh *mesh = chunk->mesh;
    const uint32_t most_triangles = 200000;
    if (material->is_two_sided || mesh->index_count / 3 > most_triangles)
        return NULL;
    const size_t mask = ((size_t)1 << g_bit_storage(mesh->index_count + mesh->index_count / 2)) - 1;
    g_autofree Edge *edges = g_new0(Edge, mask + 1);
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        uint64_t points[3];
        for (size_t i = 0; i < 3; i++)
            points[i] = hash_point(get_corner(mesh, GESSO_STREAM_POSITION, first + i));
        const bool is_whole = points[0] != points[1] && points[1] != points[2] && points[2] != points[0];
        for (size_t i = 0; is_whole && i < 3; i++)
            walk_edge(edges, mask, points[i], points[(i + 1) % 3]);
    }
    unsigned clashes = 0;
    for (size_t slot = 0; slot <= mask; slot++)
        clashes += edges[slot].walks[0] + edges[slot].walks[1] == 2 && edges[slot].walks[0] != 1;
    return clashes ? g_strdup_printf("has reversed or doubled faces (at %u edges); recalculate its normals", clashes)
                   : NULL;
}

static char *find_backward_normals(const GessoChunk *chunk, const GessoModelMaterial *material)
{
    const GessoMesh *mesh = chunk->mesh;
    unsigned backward = 0;
    for (size_t first = 0; chunk->has_own_normals && first < mesh->index_count; first += 3) {
        const vec3s start = get_corner(mesh, GESSO_STREAM_POSITION, first);
        const vec3s face =
            gesso_vec3_unit(glms_vec3_cross(glms_vec3_sub(get_corner(mesh, GESSO_STREAM_POSITION, first + 1), start),
                                            glms_vec3_sub(get_corner(mesh, GESSO_STREAM_POSITION, first + 2), start)));
        float agreement = 0;
        for (size_t i = 0; i < 3; i++)
            agreement += glms_vec3_dot(face, get_corner(mesh, GESSO_STREAM_NORMAL, first + i)) / 3;
        backward += agreement < -0.5f;
    }
    if (backward * 20 < mesh->index_count / 3)
        return NULL;
    return g_strdup_printf("has normals that point behind their faces (%u of %u triangles); recalculate them", backward,
                           mesh->index_count / 3);
}

/* A small one may be meant to look faceted, and costs little. */
static char *find_split_vertices(const GessoChunk *chunk, const GessoModelMaterial *material)
{
    const unsigned triangles = chunk->mesh->index_count / 3;
    const double rate = (double)chunk->mesh->vertex_count / triangles;
    if (triangles < 1000 || rate < 2.8 || !chunk->has_own_normals)
        return NULL;
    return g_strdup_printf("shares almost no vertex (%.1f per triangle, where under 1 is usual); weld and smooth it",
                           rate);
}

static void review_chunks(const GessoModel *model, ChunkTest test, const char *path, GessoDiagnostics *problems)
{
    const GessoModelMaterial plain = gesso_model_material_get_plain();
    unsigned found = 0;
    for (guint i = 0; i < model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(model, i);
        if (chunk->mesh->index_count == 0)
            continue;
        g_autofree char *finding =
            test(chunk, chunk->material >= 0 ? gesso_model_get_material(model, chunk->material) : &plain);
        if (finding && ++found <= MAX_FINDINGS_OF_A_KIND)
            gesso_diagnostics_warning(problems, GESSO_IN_FILE(path), "chunk \"%s\" %s", chunk->name, finding);
    }
    if (found > MAX_FINDINGS_OF_A_KIND) {
        const GessoDiagnostic *last = gesso_diagnostics_get(problems, gesso_diagnostics_count(problems) - 1);
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path), "%u more chunks have the same fault as this: %s",
                                  found - MAX_FINDINGS_OF_A_KIND, last->message);
    }
}

static void review_material(const GessoModelMaterial *material, const char *path, GessoDiagnostics *problems)
{
    const float alpha = material->colour[3];
    const float *glow = material->emissive;
    const int normal_map = material->maps[GESSO_MAP_NORMAL].image;
    const char *finding = NULL;
    if (material->alpha_mode == GESSO_ALPHA_BLEND
            ? alpha == 0
            : material->alpha_mode == GESSO_ALPHA_MASK && alpha < material->alpha_cutoff)
        finding = "cannot be seen, as its alpha is too low";
    else if (normal_map >= 0 && normal_map == material->maps[GESSO_MAP_COLOUR].image)
        finding = "has the same texture for its colour and its normals";
    else if (material->maps[GESSO_MAP_EMISSIVE].image >= 0 && glow[0] + glow[1] + glow[2] == 0)
        finding = "has an emissive map that does not show, as its emissive colour is black";
    if (finding)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path), "material \"%s\" %s", material->name, finding);
}

/* By the corners of each chunk's box, with a skinned chunk moved as its first vertex is. */
static void measure_roughly(const GessoModel *model, vec3s *min, vec3s *max)
{
    g_autofree mat4s *nodes = gesso_model_place_nodes(model);
    *min = gesso_vec3(INFINITY, INFINITY, INFINITY);
    *max = glms_vec3_negate(*min);
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoModelPart *part = gesso_model_get_part(model, i);
        const GessoMesh *mesh = gesso_model_get_chunk(model, part->chunk)->mesh;
        for (int corner = 0; mesh->vertex_count > 0 && corner < 8; corner++) {
            vec3s point;
            for (int axis = 0; axis < 3; axis++)
                point.raw[axis] = corner >> axis & 1 ? mesh->bounds.max[axis] : mesh->bounds.min[axis];
            point = gesso_rest_matrix_apply(gesso_model_place_vertex(model, nodes, part, 0), point);
            *min = glms_vec3_minv(*min, point);
            *max = glms_vec3_maxv(*max, point);
        }
    }
}

static void review_placing(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    vec3s min;
    vec3s max;
    measure_roughly(model, &min, &max);
    const double size = glms_vec3_max(glms_vec3_sub(max, min));
    const double gap = glms_vec3_norm(glms_vec3_minv(glms_vec3_maxv(glms_vec3_zero(), min), max));
    if (size < SMALLEST_METRES || size > LARGEST_METRES)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this model is about %.*g m across; check the unit and scale that it was exported in",
                                  size < 1 ? 2 : 9, size < 1 ? size : round(size));
    if (gap > 2 && gap > 3 * size)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this model stands %.0f m from its origin; move it there before exporting", gap);
}

void gesso_model_review_images(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    for (guint i = 0; i < model->images->len; i++) {
        const GessoModelImage *image = gesso_model_get_image(model, i);
        if (!image->path && !image->embedded)
            gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                      "the texture '%s' is missing; put it beside the model or in a 'textures' folder",
                                      image->name);
    }
}

void gesso_model_review(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    static const ChunkTest tests[] = {find_missing_uvs,      find_inside_out,  find_reversed_faces,
                                      find_backward_normals, find_degenerates, find_split_vertices};
    if (!problems)
        return;
    gesso_model_review_images(model, path, problems);
    if (model->parts->len > 0)
        review_placing(model, path, problems);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        review_chunks(model, tests[i], path, problems);
    for (guint i = 0; i < model->materials->len; i++)
        review_material(gesso_model_get_material(model, i), path, problems);
}
