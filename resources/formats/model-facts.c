#include "resources/formats/model-facts.h"

#include "resources/formats/vector.h"

static bool is_degenerate(const GessoMesh *mesh, const uint32_t corners[3])
{
    const float *positions = mesh->streams[GESSO_STREAM_POSITION];
    const float *a = &positions[(size_t)corners[0] * 3];
    const float *b = &positions[(size_t)corners[1] * 3];
    const float *c = &positions[(size_t)corners[2] * 3];
    const double ab[3] = {(double)b[0] - a[0], (double)b[1] - a[1], (double)b[2] - a[2]};
    const double ac[3] = {(double)c[0] - a[0], (double)c[1] - a[1], (double)c[2] - a[2]};
    return ab[1] * ac[2] == ab[2] * ac[1] && ab[2] * ac[0] == ab[0] * ac[2] && ab[0] * ac[1] == ab[1] * ac[0];
}

uint64_t gesso_mesh_count_degenerate_triangles(const GessoMesh *mesh)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3)
        count += is_degenerate(mesh, &mesh->indices[i]);
    return count;
}

static uint64_t count_bytes(const GessoChunk *chunk)
{
    uint64_t floats = 0;
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++)
        floats += chunk->mesh->streams[stream] ? gesso_stream_get_width(stream) : 0;
    for (guint i = 0; chunk->targets && i < chunk->targets->len; i++) {
        const GessoMorphTarget *target = &g_array_index(chunk->targets, GessoMorphTarget, i);
        floats += (target->positions ? 3 : 0) + (target->normals ? 3 : 0);
    }
    return floats * sizeof(float) * chunk->mesh->vertex_count + sizeof(uint32_t) * chunk->mesh->index_count;
}

static GessoChunkFacts measure_chunk(const GessoChunk *chunk)
{
    return (GessoChunkFacts){.vertices = chunk->mesh->vertex_count,
                             .triangles = chunk->mesh->index_count / 3,
                             .degenerate_triangles = gesso_mesh_count_degenerate_triangles(chunk->mesh),
                             .bytes = count_bytes(chunk)};
}

GessoChunkFacts gesso_chunk_get_facts(const GessoModel *model, int chunk)
{
    GessoChunkFacts facts = measure_chunk(gesso_model_get_chunk(model, chunk));
    for (guint i = 0; i < model->parts->len; i++)
        facts.instances += gesso_model_get_part(model, i)->chunk == chunk;
    return facts;
}

GessoChunkFacts *gesso_model_list_chunk_facts(const GessoModel *model)
{
    GessoChunkFacts *facts = g_new0(GessoChunkFacts, model->chunks->len + 1);
    for (guint i = 0; i < model->chunks->len; i++)
        facts[i] = measure_chunk(gesso_model_get_chunk(model, i));
    for (guint i = 0; i < model->parts->len; i++)
        facts[gesso_model_get_part(model, i)->chunk].instances++;
    return facts;
}

uint32_t gesso_model_count_bones(const GessoModel *model)
{
    g_autofree bool *is_bone = g_new0(bool, model->nodes->len + 1);
    uint32_t count = 0;
    for (guint i = 0; i < model->skins->len; i++) {
        const GessoSkin *skin = gesso_model_get_skin(model, i);
        for (uint32_t joint = 0; joint < skin->count; joint++) {
            count += !is_bone[skin->joints[joint]];
            is_bone[skin->joints[joint]] = true;
        }
    }
    return count;
}
