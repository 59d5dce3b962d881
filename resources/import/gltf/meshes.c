#include "resources/import/gltf/accessor.h"
#include "resources/import/model.h"
#include "resources/import/readers.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN, MAX_INFLUENCE_SETS = 8 };

/* One primitive. Several often share one list of vertices, so only those that it uses are picked. */
typedef struct {
    JsonObject *source, *attributes;
    uint32_t given_vertices;
    uint32_t *indices;
    uint32_t index_count;
    GessoPicks picks;
} Primitive;

static void expand(Primitive *primitive, uint32_t mode, uint32_t triangles)
{
    g_autofree uint32_t *run = primitive->indices;
    uint32_t *out = primitive->indices = g_new(uint32_t, (size_t)triangles * 3);
    for (uint32_t i = 0; i < triangles; i++) {
        const uint32_t a = mode == MODE_FAN ? run[0] : run[i + i % 2];
        const uint32_t b = mode == MODE_FAN ? run[i + 1] : run[i + 1 - i % 2];
        const uint32_t c = run[i + 2];
        if (a == b || b == c || a == c) /* These only stitch strips together. */
            continue;
        *out++ = a;
        *out++ = b;
        *out++ = c;
    }
    primitive->index_count = (uint32_t)(out - primitive->indices);
}

static void read_indices(GessoGltf *gltf, Primitive *primitive, uint32_t mode)
{
    const GessoAccessor given = gesso_accessor_open(gltf, primitive->source, "indices", 1, 1);
    const uint32_t count = given.width > 0 ? given.count : primitive->given_vertices;
    if (count < 3)
        return;
    const uint32_t triangles = mode == MODE_TRIANGLES ? count / 3 : count - 2;
    gltf->triangles += triangles;
    if (!gesso_gltf_check_count(gltf, gltf->triangles, GESSO_MAX_MODEL_TRIANGLES, "triangles"))
        return;
    primitive->indices = g_new0(uint32_t, count);
    primitive->index_count = triangles * 3;
    if (given.width > 0)
        gesso_accessor_read_indices(gltf, &given, primitive->indices);
    for (uint32_t i = 0; given.width == 0 && i < count; i++)
        primitive->indices[i] = i;
    if (mode != MODE_TRIANGLES)
        expand(primitive, mode, triangles);
}

/* Gives the list that `picks` points to. */
static uint32_t *pick_vertices(GessoGltf *gltf, Primitive *primitive)
{
    uint32_t *indices = primitive->indices;
    const size_t index_count = primitive->index_count;
    uint32_t first = G_MAXUINT32;
    uint32_t last = 0;
    for (size_t i = 0; i < index_count; i++) {
        first = MIN(first, indices[i]);
        last = MAX(last, indices[i]);
    }
    if (last >= primitive->given_vertices)
        gesso_gltf_fail(gltf, "a face names a vertex that is not there: number %u of %u", last,
                        primitive->given_vertices);
    const size_t range = (size_t)last - first + 1;
    if (!gesso_gltf_spend(gltf, range))
        return NULL;
    g_autofree uint32_t *ranks = g_new0(uint32_t, range);
    for (size_t i = 0; i < index_count; i++)
        ranks[indices[i] - first] = 1;
    g_autofree uint32_t *places = g_new(uint32_t, MIN(range, index_count));
    uint32_t count = 0;
    for (size_t i = 0; i < range; i++) {
        if (ranks[i]) {
            places[count] = first + (uint32_t)i;
            ranks[i] = count++;
        }
    }
    primitive->picks.count = count;
    if (count == last + 1)
        return NULL;
    for (size_t i = 0; i < index_count; i++)
        indices[i] = ranks[indices[i] - first];
    primitive->picks.places = places;
    return g_steal_pointer(&places);
}

static GessoAccessor open_attribute(GessoGltf *gltf, const Primitive *primitive, JsonObject *attributes,
                                    const char *name, uint32_t width)
{
    const uint32_t narrowest = g_str_has_prefix(name, "COLOR") ? 3 : width;
    const GessoAccessor accessor = gesso_accessor_open(gltf, attributes, name, narrowest, width);
    if (accessor.width > 0 && accessor.count < primitive->given_vertices)
        gesso_gltf_fail(gltf, "it has %u of %s for %u vertices", accessor.count, name, primitive->given_vertices);
    if (accessor.width > 0)
        gesso_gltf_spend(gltf, (uint64_t)primitive->picks.count * width * sizeof(float));
    return gltf->failed ? (GessoAccessor){0} : accessor;
}

/* NULL where there is none, or it is all zero for want of data. */
static float *read_attribute(GessoGltf *gltf, const Primitive *primitive, JsonObject *attributes, const char *name,
                             uint32_t width)
{
    const GessoAccessor accessor = open_attribute(gltf, primitive, attributes, name, width);
    if (!accessor.values.data && accessor.sparse_count == 0)
        return NULL;
    float *values = g_new0(float, (size_t)primitive->picks.count *width);
    gesso_accessor_read(&accessor, primitive->picks, values, width);
    for (size_t i = 0; accessor.width < width && i < primitive->picks.count; i++)
        values[i * width + accessor.width] = 1; /* Alpha. */
    return values;
}

static void read_influences(GessoGltf *gltf, const Primitive *primitive, GessoMesh *mesh)
{
    const size_t slots = (size_t)mesh->vertex_count * 4;
    for (int set = 0; set < MAX_INFLUENCE_SETS; set++) {
        g_autofree char *joints_name = g_strdup_printf("JOINTS_%d", set);
        g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%d", set);
        g_autofree float *joints = read_attribute(gltf, primitive, primitive->attributes, joints_name, 4);
        g_autofree float *weights = read_attribute(gltf, primitive, primitive->attributes, weights_name, 4);
        if (!joints || !weights)
            return;
        if (set == 0) {
            mesh->format |= GESSO_HAS_SKIN;
            mesh->streams[GESSO_STREAM_JOINTS] = g_new0(float, slots);
            mesh->streams[GESSO_STREAM_WEIGHTS] = g_new0(float, slots);
        }
        bool all_kept = true;
        for (size_t i = 0; i < slots; i++)
            all_kept &= gesso_influences_add(&mesh->streams[GESSO_STREAM_JOINTS][i - i % 4],
                                             &mesh->streams[GESSO_STREAM_WEIGHTS][i - i % 4], joints[i], weights[i]);
        if (!all_kept)
            gesso_model_warn_of_influences(gltf->path, gltf->problems);
    }
}

/* Takes the primitive's indices. */
static GessoMesh *read_mesh(GessoGltf *gltf, Primitive *primitive)
{
    static const struct {
        const char *name;
        GessoVertexFormat flag;
    } streams[] = {
        [GESSO_STREAM_POSITION] = {"POSITION", 0},
        [GESSO_STREAM_NORMAL] = {"NORMAL", GESSO_HAS_NORMAL},
        [GESSO_STREAM_TANGENT] = {"TANGENT", GESSO_HAS_TANGENT},
        [GESSO_STREAM_UV] = {"TEXCOORD_0", GESSO_HAS_UV},
        [GESSO_STREAM_UV2] = {"TEXCOORD_1", GESSO_HAS_UV2},
        [GESSO_STREAM_COLOUR] = {"COLOR_0", GESSO_HAS_COLOUR},
    };
    GessoMesh *mesh = gesso_mesh_new(0, 0, 0);
    mesh->vertex_count = primitive->picks.count;
    mesh->index_count = primitive->index_count;
    mesh->indices = g_steal_pointer(&primitive->indices);
    for (GessoStream stream = 0; stream < G_N_ELEMENTS(streams); stream++) {
        mesh->streams[stream] = read_attribute(gltf, primitive, primitive->attributes, streams[stream].name,
                                               gesso_stream_get_width(stream));
        mesh->format |= mesh->streams[stream] ? streams[stream].flag : 0;
    }
    return mesh;
}

static GArray *read_targets(GessoGltf *gltf, const Primitive *primitive, JsonObject *mesh)
{
    JsonArray *sources = gesso_gltf_get_array(primitive->source, "targets");
    JsonArray *names = gesso_gltf_get_array(gesso_gltf_get_object(mesh, "extras"), "targetNames");
    GArray *targets = gesso_gltf_count(sources) > 0 ? gesso_morph_targets_new() : NULL;
    for (int i = 0; i < gesso_gltf_count(sources) && !gltf->failed; i++) {
        JsonObject *source = gesso_gltf_get_object_at(sources, i);
        const GessoMorphTarget target = {.name = gesso_gltf_copy_name(gesso_gltf_get_text_at(names, i)),
                                         .positions = read_attribute(gltf, primitive, source, "POSITION", 3),
                                         .normals = read_attribute(gltf, primitive, source, "NORMAL", 3)};
        g_array_append_val(targets, target);
    }
    return targets;
}

static bool has_triangles(GessoGltf *gltf, uint32_t mode)
{
    if (mode > MODE_FAN)
        gesso_gltf_fail(gltf, "its mode %u is unknown", mode);
    else if (mode < MODE_TRIANGLES)
        gesso_diagnostics_warning(gltf->problems, GESSO_IN_FILE(gltf->path),
                                  "this model has points or lines, which are left out");
    return mode >= MODE_TRIANGLES && !gltf->failed;
}

static void add_primitive(GessoGltf *gltf, JsonObject *mesh, JsonObject *source, bool is_skinned)
{
    const bool has_mode = source && json_object_has_member(source, "mode");
    const uint32_t mode = has_mode ? gesso_gltf_get_size(gltf, source, "mode") : MODE_TRIANGLES;
    Primitive primitive = {.source = source, .attributes = gesso_gltf_get_object(source, "attributes")};
    const GessoAccessor positions = gesso_accessor_open(gltf, primitive.attributes, "POSITION", 3, 3);
    if (positions.count == 0 || !has_triangles(gltf, mode))
        return;
    if (!positions.values.data && positions.sparse_count < positions.count / 2 + 1)
        gesso_gltf_fail(gltf, "its positions have no data");
    primitive.given_vertices = positions.count;
    read_indices(gltf, &primitive, mode);
    g_autofree uint32_t *places = primitive.index_count > 0 ? pick_vertices(gltf, &primitive) : NULL;
    if (primitive.index_count > 0 && !gltf->failed) {
        GessoChunk chunk = {.name = gesso_gltf_copy_name(gesso_gltf_get_text(mesh, "name")),
                            .mesh = read_mesh(gltf, &primitive),
                            .targets = read_targets(gltf, &primitive, mesh)};
        if (is_skinned)
            read_influences(gltf, &primitive, chunk.mesh);
        chunk.material = gesso_gltf_add_material(gltf, gesso_gltf_get_index(gltf, source, "material", "materials"));
        g_array_append_val(gltf->model->chunks, chunk);
    }
    g_free(primitive.indices);
}

void gesso_gltf_add_mesh(GessoGltf *gltf, int index, bool is_skinned)
{
    JsonArray *primitives = gesso_gltf_get_array(gesso_gltf_get_item(gltf, "meshes", index), "primitives");
    for (int i = 0; i < gesso_gltf_count(primitives) && !gltf->failed; i++) {
        add_primitive(gltf, gesso_gltf_visit(gltf, "meshes", index), gesso_gltf_get_object_at(primitives, i),
                      is_skinned);
        gesso_gltf_check_count(gltf, gltf->model->chunks->len, GESSO_MAX_MODEL_NODES, "chunks");
    }
}
