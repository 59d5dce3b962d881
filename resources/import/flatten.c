#include "resources/import/flatten.h"

#include "resources/formats/vector.h"
#include "resources/import/model.h"

#include <assimp/mesh.h>
#include <assimp/metadata.h>
#include <string.h>

typedef struct {
    GessoAxes axes;
    vec3s origin;
} Transform;

typedef struct {
    const struct aiNode *node;
    Transform transform; /* To the world. */
} Placed;

typedef struct {
    unsigned bones[4]; /* Of the part, the heaviest first. */
    float weights[4];
} Influences;

/* One mesh of the scene as one node shows it. */
typedef struct {
    const struct aiMesh *mesh;
    Transform transform;
    Transform *bone_transforms;
    float *bone_joints;
    Influences *influences; /* For each vertex; NULL without a skin. */
} Part;

typedef struct {
    const struct aiScene *scene;
    GArray *nodes;            /* Placed. */
    GHashTable *node_of_name; /* Into `nodes`. */
    GHashTable *joint_of_name;
    GessoMesh *corners;
    size_t filled;
} Flattening;

static vec3s from_vector(struct aiVector3D vector)
{
    return gesso_vec3(vector.x, vector.y, vector.z);
}

static vec3s transform_point(const Transform *transform, vec3s point)
{
    return glms_vec3_add(transform->origin, gesso_axes_apply(&transform->axes, point));
}

static Transform combine(const Transform *parent, const struct aiMatrix4x4 *m)
{
    return (Transform){{gesso_axes_apply(&parent->axes, gesso_vec3(m->a1, m->b1, m->c1)),
                        gesso_axes_apply(&parent->axes, gesso_vec3(m->a2, m->b2, m->c2)),
                        gesso_axes_apply(&parent->axes, gesso_vec3(m->a3, m->b3, m->c3))},
                       transform_point(parent, gesso_vec3(m->a4, m->b4, m->c4))};
}

static bool is_mirrored(const GessoAxes *axes)
{
    return glms_vec3_dot(glms_vec3_cross(axes->x, axes->y), axes->z) < 0;
}

/* By the cofactors, which keep a normal at right angles to a stretched surface. */
static vec3s transform_normal(const GessoAxes *axes, vec3s normal)
{
    const GessoAxes cofactors = {glms_vec3_cross(axes->y, axes->z), glms_vec3_cross(axes->z, axes->x),
                                 glms_vec3_cross(axes->x, axes->y)};
    return gesso_vec3_unit(glms_vec3_scale(gesso_axes_apply(&cofactors, normal), is_mirrored(axes) ? -1 : 1));
}

static double read_metadata(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (!g_str_equal(data->mKeys[i].data, key))
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

/* Assimp leaves an FBX in its own unit and with its own axis up, and only reports them. */
static Transform find_file_transform(const struct aiScene *scene)
{
    const double centimetres = read_metadata(scene, "UnitScaleFactor", 100);
    const float unit = centimetres > 0 ? (float)(centimetres / 100) : 1;
    if (read_metadata(scene, "UpAxis", 1) == 2)
        return (Transform){.axes = {gesso_vec3(unit, 0, 0), gesso_vec3(0, 0, -unit), gesso_vec3(0, unit, 0)}};
    return (Transform){.axes = {gesso_vec3(unit, 0, 0), gesso_vec3(0, unit, 0), gesso_vec3(0, 0, unit)}};
}

static GArray *place_nodes(const struct aiScene *scene)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(Placed));
    const Transform file = find_file_transform(scene);
    const Placed root = {scene->mRootNode, combine(&file, &scene->mRootNode->mTransformation)};
    g_array_append_val(nodes, root);
    for (guint i = 0; i < nodes->len; i++) {
        const Placed parent = g_array_index(nodes, Placed, i);
        for (unsigned k = 0; k < parent.node->mNumChildren; k++) {
            const struct aiNode *node = parent.node->mChildren[k];
            const Placed child = {node, combine(&parent.transform, &node->mTransformation)};
            g_array_append_val(nodes, child);
        }
    }
    return nodes;
}

static GessoVertexFormat get_format(const struct aiMesh *mesh)
{
    return GESSO_HAS_NORMAL | (mesh->mTextureCoords[0] ? GESSO_HAS_UV | GESSO_HAS_TANGENT : 0) |
           (mesh->mTextureCoords[1] ? GESSO_HAS_UV2 : 0) | (mesh->mColors[0] ? GESSO_HAS_COLOUR : 0) |
           (mesh->mNumBones > 0 ? GESSO_HAS_SKIN : 0);
}

/* Stops counting past the limit. */
static size_t count_triangles(const Flattening *work, GessoVertexFormat *format)
{
    size_t total = 0;
    for (guint i = 0; i < work->nodes->len; i++) {
        const struct aiNode *node = g_array_index(work->nodes, Placed, i).node;
        for (unsigned k = 0; k < node->mNumMeshes && total <= GESSO_MAX_MODEL_TRIANGLES; k++) {
            const struct aiMesh *mesh = work->scene->mMeshes[node->mMeshes[k]];
            const size_t before = total;
            for (unsigned face = 0; face < mesh->mNumFaces; face++)
                total += mesh->mFaces[face].mNumIndices == 3;
            *format |= total > before ? get_format(mesh) : 0;
        }
    }
    return total;
}

static void add_influence(Influences *influences, unsigned bone, float weight)
{
    for (int slot = 3; slot >= 0 && weight > influences->weights[slot]; slot--) {
        if (slot < 3) {
            influences->bones[slot + 1] = influences->bones[slot];
            influences->weights[slot + 1] = influences->weights[slot];
        }
        influences->bones[slot] = bone;
        influences->weights[slot] = weight;
    }
}

static guint find_joint(Flattening *work, const char *name)
{
    gpointer joint = GUINT_TO_POINTER(g_hash_table_size(work->joint_of_name));
    if (!g_hash_table_lookup_extended(work->joint_of_name, name, NULL, &joint))
        g_hash_table_insert(work->joint_of_name, (gpointer)name, joint);
    return GPOINTER_TO_UINT(joint);
}

static void read_skin(Flattening *work, Part *part)
{
    const struct aiMesh *mesh = part->mesh;
    part->bone_transforms = g_new(Transform, mesh->mNumBones);
    part->bone_joints = g_new(float, mesh->mNumBones);
    part->influences = g_new0(Influences, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const Placed *joint = g_hash_table_lookup(work->node_of_name, bone->mName.data);
        part->bone_transforms[i] = joint ? combine(&joint->transform, &bone->mOffsetMatrix) : part->transform;
        part->bone_joints[i] = (float)find_joint(work, bone->mName.data);
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            const struct aiVertexWeight weight = bone->mWeights[k];
            if (weight.mVertexId < mesh->mNumVertices && isfinite(weight.mWeight))
                add_influence(&part->influences[weight.mVertexId], i, weight.mWeight);
        }
    }
}

/* Also gives the joints and weights. A vertex that no bone moves follows its node, and is bound to joint 0. */
static Transform find_vertex_transform(const Part *part, unsigned vertex, float joints[4], float weights[4])
{
    weights[0] = 1;
    if (!part->influences || part->influences[vertex].weights[0] == 0)
        return part->transform;
    const Influences *influences = &part->influences[vertex];
    const float *given = influences->weights;
    Transform blend = {0};
    for (int slot = 0; slot < 4 && given[slot] > 0; slot++) {
        const Transform *bone = &part->bone_transforms[influences->bones[slot]];
        const float weight = given[slot] / (given[0] + given[1] + given[2] + given[3]);
        blend.axes.x = gesso_vec3_add_scaled(blend.axes.x, bone->axes.x, weight);
        blend.axes.y = gesso_vec3_add_scaled(blend.axes.y, bone->axes.y, weight);
        blend.axes.z = gesso_vec3_add_scaled(blend.axes.z, bone->axes.z, weight);
        blend.origin = gesso_vec3_add_scaled(blend.origin, bone->origin, weight);
        joints[slot] = part->bone_joints[influences->bones[slot]];
        weights[slot] = weight;
    }
    return blend;
}

/* Assimp's bitangent points up the picture, as ours does. */
static void read_tangent(const struct aiMesh *mesh, unsigned vertex, const GessoAxes *axes, vec3s normal, float out[4])
{
    if (!mesh->mTangents || !mesh->mBitangents)
        return;
    const vec3s tangent = gesso_vec3_unit_across(gesso_axes_apply(axes, from_vector(mesh->mTangents[vertex])), normal);
    const vec3s up = gesso_vec3_unit(gesso_axes_apply(axes, from_vector(mesh->mBitangents[vertex])));
    gesso_vec3_store(tangent, out);
    out[3] = glm_signf(glms_vec3_dot(glms_vec3_cross(normal, tangent), up));
}

static float or_zero(float value)
{
    return isfinite(value) ? value : 0;
}

typedef struct {
    float values[GESSO_STREAM_COUNT][4];
    bool mirrored;
} Corner;

static Corner read_corner(const Part *part, unsigned vertex)
{
    const struct aiMesh *mesh = part->mesh;
    Corner corner = {0};
    const Transform transform =
        find_vertex_transform(part, vertex, corner.values[GESSO_STREAM_JOINTS], corner.values[GESSO_STREAM_WEIGHTS]);
    corner.mirrored = is_mirrored(&transform.axes);
    gesso_vec3_store(transform_point(&transform, from_vector(mesh->mVertices[vertex])),
                     corner.values[GESSO_STREAM_POSITION]);
    if (mesh->mNormals) {
        const vec3s normal = transform_normal(&transform.axes, from_vector(mesh->mNormals[vertex]));
        gesso_vec3_store(normal, corner.values[GESSO_STREAM_NORMAL]);
        read_tangent(mesh, vertex, &transform.axes, normal, corner.values[GESSO_STREAM_TANGENT]);
    }
    for (int set = 0; set < 2; set++) {
        if (!mesh->mTextureCoords[set])
            continue;
        corner.values[GESSO_STREAM_UV + set][0] = or_zero(mesh->mTextureCoords[set][vertex].x);
        corner.values[GESSO_STREAM_UV + set][1] = or_zero(1 - mesh->mTextureCoords[set][vertex].y);
    }
    const struct aiColor4D colour = mesh->mColors[0] ? mesh->mColors[0][vertex] : (struct aiColor4D){1, 1, 1, 1};
    const float channels[4] = {or_zero(colour.r), or_zero(colour.g), or_zero(colour.b), or_zero(colour.a)};
    memcpy(corner.values[GESSO_STREAM_COLOUR], channels, sizeof channels);
    return corner;
}

static void add_corner(Flattening *work, const Corner *corner)
{
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        const size_t width = gesso_stream_get_width(stream);
        if (work->corners->streams[stream])
            memcpy(work->corners->streams[stream] + work->filled * width, corner->values[stream],
                   sizeof(float) * width);
    }
    work->filled++;
}

static void add_part(Flattening *work, const struct aiMesh *mesh, const Transform *transform)
{
    Part part = {.mesh = mesh, .transform = *transform};
    if (mesh->mNumBones > 0)
        read_skin(work, &part);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        const Corner corners[3] = {read_corner(&part, face->mIndices[0]), read_corner(&part, face->mIndices[1]),
                                   read_corner(&part, face->mIndices[2])};
        add_corner(work, &corners[0]);
        add_corner(work, &corners[corners[0].mirrored ? 2 : 1]);
        add_corner(work, &corners[corners[0].mirrored ? 1 : 2]);
    }
    g_free(part.bone_transforms);
    g_free(part.bone_joints);
    g_free(part.influences);
}

static void add_parts(Flattening *work)
{
    /* Assimp knows a joint only by its name, which artists often give to the part that it moves as well. */
    for (guint i = 0; i < work->nodes->len; i++) {
        Placed *placed = &g_array_index(work->nodes, Placed, i);
        const Placed *namesake = g_hash_table_lookup(work->node_of_name, placed->node->mName.data);
        if (!namesake || namesake->node->mNumMeshes > 0)
            g_hash_table_insert(work->node_of_name, (gpointer)placed->node->mName.data, placed);
    }
    for (guint i = 0; i < work->nodes->len; i++) {
        const Placed *placed = &g_array_index(work->nodes, Placed, i);
        for (unsigned k = 0; k < placed->node->mNumMeshes; k++)
            add_part(work, work->scene->mMeshes[placed->node->mMeshes[k]], &placed->transform);
    }
}

static bool has_usable_positions(const GessoMesh *mesh)
{
    for (size_t i = 0; i < (size_t)mesh->vertex_count * 3; i++) {
        if (!(fabsf(mesh->streams[GESSO_STREAM_POSITION][i]) <= GESSO_MAX_MODEL_REACH))
            return false;
    }
    return true;
}

GessoMesh *gesso_scene_flatten(const struct aiScene *scene, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GArray) nodes = place_nodes(scene);
    g_autoptr(GHashTable) node_of_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) joint_of_name = g_hash_table_new(g_str_hash, g_str_equal);
    Flattening work = {.scene = scene, .nodes = nodes, .node_of_name = node_of_name, .joint_of_name = joint_of_name};
    GessoVertexFormat format = 0;
    const size_t triangles = count_triangles(&work, &format);
    if (triangles == 0) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this model has no triangles; export it with its faces, not only points or lines");
        return NULL;
    }
    if (triangles > GESSO_MAX_MODEL_TRIANGLES) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this model is past the limit of %d triangles; export a lighter one",
                                GESSO_MAX_MODEL_TRIANGLES);
        return NULL;
    }
    g_autoptr(GessoMesh) corners = gesso_mesh_new(format, triangles * 3, 0);
    work.corners = corners;
    add_parts(&work);
    if (!has_usable_positions(corners)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "a vertex of this model lies at a place that is not a number, or too far away to draw; "
                                "mend or remove it and export the model again");
        return NULL;
    }
    return g_steal_pointer(&corners);
}
