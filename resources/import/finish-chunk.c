#include "resources/core/numbers.h"
#include "resources/formats/vertices.h"
#include "resources/import/finish.h"
#include "resources/import/model.h"
#include "resources/import/readers.h"

static bool are_within(const float *values, size_t count, float limit)
{
    int outside = 0;
    for (size_t i = 0; i < count; i++)
        outside |= !(fabsf(values[i]) <= limit);
    return !outside;
}

size_t gesso_floats_make_finite(float *values, size_t count, float otherwise)
{
    if (!values || are_within(values, count, G_MAXFLOAT))
        return 0;
    size_t mended = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            values[i] = otherwise;
            mended++;
        }
    }
    return mended;
}

/* Gives the number that have no direction, which are left as zero. */
static uint32_t normalise(float *vectors, uint32_t count, size_t width)
{
    const float tolerance = 1e-4f;
    uint32_t without_direction = 0;
    for (float *v = vectors; v < vectors + count * width; v += width) {
        if (fabsf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] - 1) < tolerance)
            continue;
        const vec3s unit = gesso_vec3_unit(gesso_vec3_load(v));
        gesso_vec3_store(unit, v);
        without_direction += glms_vec3_norm2(unit) == 0;
    }
    return without_direction;
}

static bool is_zero(const float *vector)
{
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

static void drop_stream(GessoMesh *mesh, GessoStream stream, GessoVertexFlag flag)
{
    mesh->format &= ~(GessoVertexFormat)flag;
    g_free(g_steal_pointer(&mesh->streams[stream]));
}

/* In a very large chunk, facets are too small to see, and giving each its own vertices would triple the memory. */
static void make_normals(GessoChunk *chunk, bool is_faceted)
{
    const uint32_t most_flat_triangles = 200000;
    const uint32_t triangles = chunk->mesh->index_count / 3;
    G_STATIC_ASSERT(GESSO_SMOOTH_OFF == 0);
    g_autofree uint32_t *groups = is_faceted && triangles <= most_flat_triangles ? g_new0(uint32_t, triangles) : NULL;
    gesso_chunk_make_normals(chunk, groups);
}

static void finish_normals(GessoChunk *chunk, bool is_faceted, const char *path, GessoDiagnostics *problems)
{
    GessoMesh *mesh = chunk->mesh;
    float *normals = mesh->streams[GESSO_STREAM_NORMAL];
    const uint32_t lacking = normals ? normalise(normals, mesh->vertex_count, 3) : mesh->vertex_count;
    chunk->has_own_normals = lacking < mesh->vertex_count;
    if (!chunk->has_own_normals) {
        drop_stream(mesh, GESSO_STREAM_NORMAL, GESSO_HAS_NORMAL);
        drop_stream(mesh, GESSO_STREAM_TANGENT, GESSO_HAS_TANGENT);
    }
    if (lacking > 0)
        make_normals(chunk, is_faceted && !chunk->has_own_normals);
    if (lacking > 0 && chunk->has_own_normals)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "chunk \"%s\" has vertices whose normal has no direction (%u); recalculate them",
                                  chunk->name, lacking);
}

/* Gives the number that have no direction, which are left with a w of 0. */
static uint32_t normalise_tangents(GessoMesh *mesh)
{
    float *tangents = mesh->streams[GESSO_STREAM_TANGENT];
    const uint32_t lacking = tangents ? normalise(tangents, mesh->vertex_count, 4) : mesh->vertex_count;
    for (size_t i = 0; tangents && i < mesh->vertex_count; i++) {
        float *tangent = &tangents[i * 4];
        const float sign = tangent[3] < 0 ? -1 : 1;
        tangent[3] = is_zero(tangent) ? 0 : sign;
    }
    return lacking;
}

static void finish_tangents(const GessoModel *model, GessoChunk *chunk)
{
    const uint32_t lacking = normalise_tangents(chunk->mesh);
    const bool has_uv = chunk->mesh->format & GESSO_HAS_UV;
    const GessoModelMap *map =
        chunk->material >= 0 ? &gesso_model_get_material(model, chunk->material)->maps[GESSO_MAP_NORMAL] : NULL;
    const bool has_map = map && map->image >= 0;
    const bool uses_second_set = has_map && map->uv_set == 1 && chunk->mesh->format & GESSO_HAS_UV2;
    chunk->has_own_tangents = lacking == 0 || (has_uv && lacking < chunk->mesh->vertex_count);
    if (!chunk->has_own_tangents)
        drop_stream(chunk->mesh, GESSO_STREAM_TANGENT, GESSO_HAS_TANGENT);
    if (lacking > 0 && has_uv && (has_map || chunk->has_own_tangents))
        gesso_chunk_make_tangents(chunk, uses_second_set ? GESSO_STREAM_UV2 : GESSO_STREAM_UV);
}

static void finish_weights(GessoChunk *chunk, const char *path, GessoDiagnostics *problems)
{
    uint32_t unweighted = 0;
    for (size_t i = 0; i < chunk->mesh->vertex_count; i++) {
        float *weights = &chunk->mesh->streams[GESSO_STREAM_WEIGHTS][i * 4];
        double sum = 0;
        for (int slot = 0; slot < 4; slot++) {
            weights[slot] = MAX(weights[slot], 0);
            sum += weights[slot];
        }
        unweighted += sum == 0;
        for (int slot = 0; slot < 4; slot++)
            weights[slot] = sum > 0 ? (float)(weights[slot] / sum) : (float)(slot == 0);
    }
    if (unweighted > 0)
        gesso_diagnostics_warning(
            problems, GESSO_IN_FILE(path),
            "chunk \"%s\" has vertices with no bone weight (%u), which follow its first bone; paint them", chunk->name,
            unweighted);
}

/* Most are whole bytes, which `table` remembers. */
static float decode_channel(float encoded, float table[256])
{
    const float scaled = CLAMP(encoded, 0, 1) * 255;
    const int byte = (int)(scaled + 0.5f);
    if (fabsf(scaled - (float)byte) > 0.001f)
        return (float)gesso_srgb_to_linear(scaled / 255.0);
    if (table[byte] == 0 && byte > 0)
        table[byte] = (float)gesso_srgb_to_linear(byte / 255.0);
    return table[byte];
}

static void decode_colours(GessoMesh *mesh)
{
    float *colours = mesh->streams[GESSO_STREAM_COLOUR];
    float table[256] = {0};
    for (size_t i = 0; colours && i < 4 * (size_t)mesh->vertex_count; i++)
        colours[i] = i % 4 < 3 ? decode_channel(colours[i], table) : colours[i];
}

/* Normals that were made from the faces follow those faces. */
static void make_target_normals(const GessoChunk *chunk, GessoMorphTarget *target, const float *rest)
{
    const size_t count = 3 * (size_t)chunk->mesh->vertex_count;
    g_autofree float *positions = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = chunk->mesh->streams[GESSO_STREAM_POSITION][i] + target->positions[i];
    GessoMesh morphed = *chunk->mesh;
    morphed.streams[GESSO_STREAM_POSITION] = positions;
    target->normals = gesso_mesh_rebuild_normals(&morphed, GESSO_NORMALS_BY_ANGLE);
    for (size_t i = 0; i < count; i++)
        target->normals[i] -= rest[i];
}

static void finish_targets(GessoChunk *chunk)
{
    if (!chunk->targets || chunk->has_own_normals)
        return;
    g_autofree float *rest = gesso_mesh_rebuild_normals(chunk->mesh, GESSO_NORMALS_BY_ANGLE);
    for (guint i = 0; i < chunk->targets->len; i++) {
        GessoMorphTarget *target = &g_array_index(chunk->targets, GessoMorphTarget, i);
        if (target->positions && !target->normals)
            make_target_normals(chunk, target, rest);
    }
}

static size_t mend_numbers(GessoChunk *chunk)
{
    const size_t vertices = chunk->mesh->vertex_count;
    size_t mended = 0;
    for (GessoStream stream = GESSO_STREAM_TANGENT; stream < GESSO_STREAM_COUNT; stream++)
        mended += gesso_floats_make_finite(chunk->mesh->streams[stream], vertices * gesso_stream_get_width(stream), 0);
    for (guint i = 0; chunk->targets && i < chunk->targets->len; i++) {
        GessoMorphTarget *target = &g_array_index(chunk->targets, GessoMorphTarget, i);
        mended += gesso_floats_make_finite(target->positions, vertices * 3, 0);
        mended += gesso_floats_make_finite(target->normals, vertices * 3, 0);
    }
    return mended;
}

bool gesso_model_finish_chunk(const GessoModel *model, GessoChunk *chunk, GessoFormatHabits habits, const char *path,
                              GessoDiagnostics *problems)
{
    if (!are_within(chunk->mesh->streams[GESSO_STREAM_POSITION], (size_t)chunk->mesh->vertex_count * 3,
                    GESSO_MAX_MODEL_REACH)) {
        gesso_diagnostics_error(
            problems, GESSO_IN_FILE(path),
            "a vertex of chunk \"%s\" lies at a place that is not a number, or too far away to draw; "
            "mend or remove it and export the model again",
            chunk->name);
        return false;
    }
    if (mend_numbers(chunk) > 0)
        gesso_diagnostics_warning(
            problems, GESSO_IN_FILE(path),
            "chunk \"%s\" has UVs or other vertex values that are not numbers, which are taken as 0", chunk->name);
    if (chunk->mesh->format & GESSO_HAS_SKIN)
        finish_weights(chunk, path, problems);
    if (habits.has_srgb_colours)
        decode_colours(chunk->mesh);
    finish_normals(chunk, habits.is_faceted, path, problems);
    finish_targets(chunk);
    finish_tangents(model, chunk);
    gesso_mesh_update_bounds(chunk->mesh);
    return true;
}
