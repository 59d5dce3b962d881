#include "resources/import/assimp/scene.h"
#include "resources/import/chunk-vertices.h"
#include "resources/import/model.h"
#include "resources/import/readers.h"

#include <string.h>

enum { NOT_READ = -2 };

static vec3s from_vector(struct aiVector3D vector)
{
    return gesso_vec3(vector.x, vector.y, vector.z);
}

static GessoVertexFormat get_format(const struct aiMesh *mesh)
{
    return (mesh->mNormals ? GESSO_HAS_NORMAL : 0) |
           (mesh->mNormals && mesh->mTangents && mesh->mBitangents ? GESSO_HAS_TANGENT : 0) |
           (mesh->mTextureCoords[0] ? GESSO_HAS_UV : 0) | (mesh->mTextureCoords[1] ? GESSO_HAS_UV2 : 0) |
           (mesh->mColors[0] ? GESSO_HAS_COLOUR : 0) | (mesh->mNumBones > 0 ? GESSO_HAS_SKIN : 0);
}

/* Assimp's bitangent points up the picture, as ours does. */
static void read_tangents(const struct aiMesh *source, float *out)
{
    for (size_t i = 0; i < source->mNumVertices; i++) {
        const vec3s tangent = from_vector(source->mTangents[i]);
        const vec3s up = glms_vec3_cross(from_vector(source->mNormals[i]), tangent);
        gesso_vec3_store(tangent, &out[i * 4]);
        out[i * 4 + 3] = glms_vec3_dot(up, from_vector(source->mBitangents[i])) < 0 ? -1 : 1;
    }
}

static void read_weights(GessoAssimpScene *work, const struct aiMesh *source, GessoMesh *mesh)
{
    bool all_kept = true;
    for (unsigned i = 0; i < source->mNumBones; i++) {
        for (unsigned k = 0; k < source->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight weight = source->mBones[i]->mWeights[k];
            const size_t first = (size_t)weight.mVertexId * 4;
            if (weight.mVertexId < source->mNumVertices)
                all_kept &= gesso_influences_add(&mesh->streams[GESSO_STREAM_JOINTS][first],
                                                 &mesh->streams[GESSO_STREAM_WEIGHTS][first], (float)i, weight.mWeight);
        }
    }
    if (!all_kept)
        gesso_model_warn_of_influences(work->path, work->problems);
}

static void read_vertices(const struct aiMesh *source, GessoMesh *mesh)
{
    const size_t count = source->mNumVertices;
    memcpy(mesh->streams[GESSO_STREAM_POSITION], source->mVertices, sizeof *source->mVertices * count);
    if (mesh->format & GESSO_HAS_NORMAL)
        memcpy(mesh->streams[GESSO_STREAM_NORMAL], source->mNormals, sizeof *source->mNormals * count);
    if (mesh->format & GESSO_HAS_TANGENT)
        read_tangents(source, mesh->streams[GESSO_STREAM_TANGENT]);
    if (mesh->format & GESSO_HAS_COLOUR)
        memcpy(mesh->streams[GESSO_STREAM_COLOUR], source->mColors[0], sizeof *source->mColors[0] * count);
    for (int set = 0; set < 2; set++) {
        for (size_t i = 0; source->mTextureCoords[set] && i < count; i++) {
            mesh->streams[GESSO_STREAM_UV + set][i * 2] = source->mTextureCoords[set][i].x;
            mesh->streams[GESSO_STREAM_UV + set][i * 2 + 1] = 1 - source->mTextureCoords[set][i].y;
        }
    }
}

/* NULL if it has no triangles. */
static GessoMesh *read_mesh(const struct aiMesh *source)
{
    uint32_t count = 0;
    for (unsigned i = 0; i < source->mNumFaces; i++)
        count += source->mFaces[i].mNumIndices == 3 ? 3 : 0;
    if (count == 0 || !source->mVertices)
        return NULL;
    GessoMesh *mesh = gesso_mesh_new(get_format(source), source->mNumVertices, count);
    uint32_t *out = mesh->indices;
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        if (source->mFaces[i].mNumIndices == 3) {
            memcpy(out, source->mFaces[i].mIndices, sizeof *out * 3);
            out += 3;
        }
    }
    read_vertices(source, mesh);
    return mesh;
}

/* Assimp keeps a target as whole vertices. */
static float *subtract(const struct aiVector3D *moved, const struct aiVector3D *base, size_t count)
{
    if (!moved || !base)
        return NULL;
    float *offsets = g_new(float, count * 3);
    for (size_t i = 0; i < count; i++)
        gesso_vec3_store(glms_vec3_sub(from_vector(moved[i]), from_vector(base[i])), &offsets[i * 3]);
    return offsets;
}

/* Assimp joins the names of an FBX channel and of its shape, which are mostly the same. */
static char *name_target(const char *name)
{
    const size_t half = strlen(name) / 2;
    const bool is_doubled = name[half] == '.' && strncmp(name, name + half + 1, half) == 0;
    return g_strdup(is_doubled ? name + half + 1 : name);
}

static GArray *read_targets(const struct aiMesh *source)
{
    GArray *targets = source->mNumAnimMeshes > 0 ? gesso_morph_targets_new() : NULL;
    for (unsigned i = 0; i < source->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = source->mAnimMeshes[i];
        GessoMorphTarget target = {.name = name_target(shape->mName.data)};
        if (shape->mNumVertices == source->mNumVertices) {
            target.positions = subtract(shape->mVertices, source->mVertices, source->mNumVertices);
            target.normals = subtract(shape->mNormals, source->mNormals, source->mNumVertices);
        }
        g_array_append_val(targets, target);
    }
    return targets;
}

/* A bone that the scene lacks leaves its vertices with the mesh's node. */
static int add_skin(GessoAssimpScene *work, const struct aiMesh *source, int node)
{
    const GessoSkin skin = {source->mNumBones, g_new(int, source->mNumBones),
                            g_new(float, (size_t)source->mNumBones * 16)};
    const int holder = gesso_assimp_get_source(work, node)->holder;
    const mat4s offset = gesso_rest_matrix_compose(holder == node ? &gesso_no_local_transform
                                                                  : &gesso_model_get_node(work->model, holder)->rest);
    for (size_t i = 0; i < skin.count; i++) {
        const int joint = gesso_assimp_find_node(work, source->mBones[i]->mName.data);
        const mat4s given = gesso_assimp_convert_matrix(&source->mBones[i]->mOffsetMatrix);
        const mat4s bind = joint < 0 ? offset : glms_mat4_mul(given, offset);
        skin.joints[i] = joint < 0 ? node : joint;
        memcpy(&skin.inverse_binds[i * 16], &bind, sizeof bind);
    }
    g_array_append_val(work->model->skins, skin);
    return (int)work->model->skins->len - 1;
}

/* Its chunk is -1 if the mesh has no triangles. */
static GessoModelPart add_chunk(GessoAssimpScene *work, const struct aiMesh *source, int node, int *materials)
{
    GessoChunk chunk = {.mesh = read_mesh(source), .material = -1};
    if (!chunk.mesh)
        return (GessoModelPart){.chunk = -1};
    chunk.name = g_strdup(work->is_gltf ? source->mName.data : gesso_model_get_node(work->model, node)->name);
    chunk.targets = read_targets(source);
    read_weights(work, source, chunk.mesh);
    gesso_chunk_weld(&chunk);
    if (source->mMaterialIndex < work->scene->mNumMaterials) {
        int *material = &materials[source->mMaterialIndex];
        if (*material == NOT_READ)
            *material = gesso_assimp_add_material(work, work->scene->mMaterials[source->mMaterialIndex]);
        chunk.material = *material;
    }
    g_array_append_val(work->model->chunks, chunk);
    return (GessoModelPart){.chunk = (int)work->model->chunks->len - 1,
                            .skin = source->mNumBones > 0 ? add_skin(work, source, node) : -1};
}

/* A node has a weight for each target of its chunk with the most. */
static void share_weights(GessoModel *model, int index, guint first_part)
{
    GessoModelNode *node = gesso_model_get_node(model, index);
    node->first_weight = model->weights->len;
    for (guint i = first_part; i < model->parts->len; i++) {
        const GArray *targets = gesso_model_get_chunk(model, gesso_model_get_part(model, i)->chunk)->targets;
        node->weight_count = MAX(node->weight_count, targets ? targets->len : 0);
    }
    g_array_set_size(model->weights, model->weights->len + node->weight_count);
}

bool gesso_assimp_read_meshes(GessoAssimpScene *work)
{
    const struct aiScene *scene = work->scene;
    g_autofree GessoModelPart *parts = g_new0(GessoModelPart, scene->mNumMeshes + 1);
    g_autofree int *materials = g_new0(int, scene->mNumMaterials + 1);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        parts[i].chunk = NOT_READ;
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        materials[i] = NOT_READ;
    for (guint node = 0; node < work->sources->len; node++) {
        const struct aiNode *source = gesso_assimp_get_source(work, node)->node;
        const int holder = gesso_assimp_get_source(work, node)->holder;
        const guint first_part = work->model->parts->len;
        for (unsigned k = 0; k < source->mNumMeshes && source->mMeshes[k] < scene->mNumMeshes; k++) {
            GessoModelPart *part = &parts[source->mMeshes[k]];
            if (part->chunk == NOT_READ)
                *part = add_chunk(work, scene->mMeshes[source->mMeshes[k]], (int)node, materials);
            part->node = holder;
            if (part->chunk >= 0)
                g_array_append_vals(work->model->parts, part, 1);
        }
        share_weights(work->model, holder, first_part);
        if (!gesso_model_check_count(work->model->parts->len, GESSO_MAX_MODEL_NODES, "instances", work->path,
                                     work->problems))
            return false;
    }
    return true;
}
