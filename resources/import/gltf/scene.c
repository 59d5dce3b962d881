#include "resources/formats/model-rest.h"
#include "resources/import/gltf/accessor.h"
#include "resources/import/model.h"

#include <string.h>

/* The chunks that a mesh became. */
typedef struct {
    bool is_read;
    guint first, count;
    uint32_t target_count;
    float highest_joint;
} Mesh;

typedef struct {
    GessoGltf *gltf;
    int *parents;      /* In the file; -1 for a root. */
    GArray *sources;   /* int: the file's nodes, in the order of the model's. */
    int *skins;        /* The model's index of each of the file's. */
    Mesh (*meshes)[2]; /* Without and with a skin. */
} Scene;

static JsonArray *get_children(GessoGltf *gltf, int node)
{
    return gesso_gltf_get_array(gesso_gltf_visit(gltf, "nodes", node), "children");
}

static void find_parents(GessoGltf *gltf, int *parents, int count)
{
    for (int node = 0; node < count && !gltf->failed; node++) {
        JsonArray *children = get_children(gltf, node);
        for (int i = 0; i < gesso_gltf_count(children); i++) {
            const int child = gesso_gltf_get_index_at(gltf, children, i, "nodes");
            if (child >= 0 && parents[child] >= 0)
                gesso_gltf_fail(gltf, "its child nodes[%d] has another parent, so the nodes are not a tree", child);
            else if (child >= 0)
                parents[child] = node;
        }
    }
}

/* Each climb marks its way, and stops at any mark. Its own means a cycle. */
static void refuse_cycles(GessoGltf *gltf, const int *parents, int count)
{
    g_autofree int *marks = gesso_gltf_new_indices(count);
    for (int start = 0; start < count; start++) {
        int node = start;
        for (; node >= 0 && marks[node] < 0; node = parents[node])
            marks[node] = start;
        if (node >= 0 && marks[node] == start) {
            gesso_gltf_visit(gltf, "nodes", node);
            gesso_gltf_fail(gltf, "it is its own ancestor, so the nodes form a cycle");
        }
    }
}

static GessoLocalTransform read_transform(JsonObject *source)
{
    GessoLocalTransform transform = gesso_no_local_transform;
    float matrix[16] = {0};
    if (gesso_gltf_get_floats(source, "matrix", matrix, 16))
        transform = gesso_rest_matrix_split(gesso_rest_matrix_load(matrix));
    gesso_gltf_get_floats(source, "translation", transform.translation, 3);
    gesso_gltf_get_floats(source, "rotation", transform.rotation, 4);
    gesso_gltf_get_floats(source, "scale", transform.scale, 3);
    return transform;
}

static void add_tree(Scene *scene, int root)
{
    GessoGltf *gltf = scene->gltf;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(waiting, root);
    while (waiting->len > 0) {
        const int index = g_array_index(waiting, int, waiting->len - 1);
        g_array_set_size(waiting, waiting->len - 1);
        if (index < 0 || gltf->nodes[index] >= 0)
            continue;
        JsonObject *source = gesso_gltf_get_item(gltf, "nodes", index);
        const GessoModelNode node = {.name = gesso_gltf_copy_name(gesso_gltf_get_text(source, "name")),
                                     .parent = index == root ? -1 : gltf->nodes[scene->parents[index]],
                                     .rest = read_transform(source)};
        gltf->nodes[index] = (int)gltf->model->nodes->len;
        g_array_append_val(gltf->model->nodes, node);
        g_array_append_val(scene->sources, index);
        JsonArray *children = gesso_gltf_get_array(source, "children");
        for (int i = gesso_gltf_count(children) - 1; i >= 0; i--) {
            const int child = gesso_gltf_get_index_at(gltf, children, i, "nodes");
            g_array_append_val(waiting, child);
        }
    }
}

static void add_default_scene(Scene *scene, int node_count)
{
    GessoGltf *gltf = scene->gltf;
    gltf->subject = NULL;
    const int chosen = gesso_gltf_get_index(gltf, gltf->root, "scene", "scenes");
    JsonArray *roots = gesso_gltf_get_array(gesso_gltf_visit(gltf, "scenes", MAX(chosen, 0)), "nodes");
    for (int i = 0; i < gesso_gltf_count(roots); i++)
        add_tree(scene, gesso_gltf_get_index_at(gltf, roots, i, "nodes"));
    for (int node = 0; !roots && node < node_count; node++) {
        if (scene->parents[node] < 0)
            add_tree(scene, node);
    }
}

/* Some exporters leave a skeleton out of the scene. */
static int find_joint(Scene *scene, int node)
{
    if (node < 0)
        return 0;
    int top = node;
    while (scene->gltf->nodes[node] < 0 && scene->parents[top] >= 0)
        top = scene->parents[top];
    add_tree(scene, top);
    return scene->gltf->nodes[node];
}

static int add_skin(Scene *scene, int index)
{
    GessoGltf *gltf = scene->gltf;
    if (index < 0 || scene->skins[index] >= 0)
        return index < 0 ? -1 : scene->skins[index];
    JsonObject *source = gesso_gltf_visit(gltf, "skins", index);
    JsonArray *joints = gesso_gltf_get_array(source, "joints");
    const uint32_t count = gesso_gltf_count(joints);
    const GessoAccessor binds = gesso_accessor_open(gltf, source, "inverseBindMatrices", 16, 16);
    if (count == 0 || (binds.width > 0 && binds.count < count))
        gesso_gltf_fail(gltf, "it has no joints, or too few inverseBindMatrices");
    if (!gesso_gltf_spend(gltf, (uint64_t)count * sizeof(mat4s)))
        return -1;
    const GessoSkin skin = {count, g_new(int, count), g_new0(float, (size_t)count * 16)};
    gesso_accessor_read(&binds, (GessoPicks){.count = count}, skin.inverse_binds, 16);
    for (size_t i = 0; i < count; i++) {
        skin.joints[i] = find_joint(scene, gesso_gltf_get_index_at(gltf, joints, (int)i, "nodes"));
        for (size_t k = 0; binds.width == 0 && k < 4; k++)
            skin.inverse_binds[i * 16 + k * 5] = 1;
    }
    g_array_append_val(gltf->model->skins, skin);
    scene->skins[index] = (int)gltf->model->skins->len - 1;
    return scene->skins[index];
}

static float find_highest_joint(const GessoMesh *mesh)
{
    const float *joints = mesh->streams[GESSO_STREAM_JOINTS];
    float highest = 0;
    for (size_t i = 0; joints && i < (size_t)mesh->vertex_count * 4; i++)
        highest = joints[i] >= 0 && joints[i] == floorf(joints[i]) ? MAX(highest, joints[i]) : INFINITY;
    return highest;
}

static const Mesh *find_mesh(Scene *scene, int index, bool is_skinned)
{
    GessoModel *model = scene->gltf->model;
    Mesh *mesh = &scene->meshes[index][is_skinned];
    if (mesh->is_read)
        return mesh;
    *mesh = (Mesh){.is_read = true, .first = model->chunks->len};
    gesso_gltf_add_mesh(scene->gltf, index, is_skinned);
    mesh->count = model->chunks->len - mesh->first;
    for (guint i = mesh->first; i < model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(model, i);
        mesh->target_count = MAX(mesh->target_count, chunk->targets ? chunk->targets->len : 0);
        mesh->highest_joint = fmaxf(mesh->highest_joint, find_highest_joint(chunk->mesh));
    }
    return mesh;
}

static void add_parts(GessoGltf *gltf, const Mesh *mesh, int node, int skin)
{
    GessoModel *model = gltf->model;
    if (!gesso_gltf_check_count(gltf, model->parts->len + mesh->count, GESSO_MAX_MODEL_NODES, "instances"))
        return;
    for (guint i = mesh->first; i < mesh->first + mesh->count; i++) {
        const bool has_joints = gesso_model_get_chunk(model, i)->mesh->format & GESSO_HAS_SKIN;
        const GessoModelPart part = {(int)i, node, has_joints ? skin : -1};
        g_array_append_val(model->parts, part);
    }
}

/* Each instance becomes a child node, with the weights of its parent. */
static void add_instances(GessoGltf *gltf, const Mesh *mesh, int parent, JsonObject *attributes)
{
    const GessoAccessor given[3] = {gesso_accessor_open(gltf, attributes, "TRANSLATION", 3, 3),
                                    gesso_accessor_open(gltf, attributes, "ROTATION", 4, 4),
                                    gesso_accessor_open(gltf, attributes, "SCALE", 3, 3)};
    const uint32_t count = MAX(given[0].count, MAX(given[1].count, given[2].count));
    gesso_gltf_check_count(gltf, (uint64_t)gltf->model->nodes->len + count, GESSO_MAX_MODEL_NODES, "instances");
    g_autofree float *translations = gesso_accessor_read_all(gltf, &given[0]);
    g_autofree float *rotations = gesso_accessor_read_all(gltf, &given[1]);
    g_autofree float *scales = gesso_accessor_read_all(gltf, &given[2]);
    for (size_t i = 0; i < count && !gltf->failed; i++) {
        GessoModelNode node = *gesso_model_get_node(gltf->model, parent);
        node.name = g_strdup_printf("Instance %zu", i + 1);
        node.parent = parent;
        node.rest = gesso_no_local_transform;
        if (translations && i < given[0].count)
            memcpy(node.rest.translation, &translations[i * 3], sizeof node.rest.translation);
        if (rotations && i < given[1].count)
            memcpy(node.rest.rotation, &rotations[i * 4], sizeof node.rest.rotation);
        if (scales && i < given[2].count)
            memcpy(node.rest.scale, &scales[i * 3], sizeof node.rest.scale);
        g_array_append_val(gltf->model->nodes, node);
        add_parts(gltf, mesh, (int)gltf->model->nodes->len - 1, -1);
    }
}

static void add_weights(GessoGltf *gltf, int index, uint32_t count, JsonObject *source, JsonObject *mesh)
{
    GArray *weights = gltf->model->weights;
    if (count == 0 || !gesso_gltf_spend(gltf, count * sizeof(float)))
        return;
    GessoModelNode *node = gesso_model_get_node(gltf->model, index);
    node->first_weight = weights->len;
    node->weight_count = count;
    g_array_set_size(weights, weights->len + count);
    float *values = &g_array_index(weights, float, node->first_weight);
    if (!gesso_gltf_get_floats(source, "weights", values, (int)count))
        gesso_gltf_get_floats(mesh, "weights", values, (int)count);
}

static void place_mesh(Scene *scene, int source_index)
{
    GessoGltf *gltf = scene->gltf;
    JsonObject *source = gesso_gltf_visit(gltf, "nodes", source_index);
    JsonObject *instances =
        gesso_gltf_get_object(gesso_gltf_get_extension(source, "EXT_mesh_gpu_instancing"), "attributes");
    const int index = gesso_gltf_get_index(gltf, source, "mesh", "meshes");
    if (index < 0)
        return;
    const int skin = instances ? -1 : add_skin(scene, gesso_gltf_get_index(gltf, source, "skin", "skins"));
    const Mesh *mesh = find_mesh(scene, index, skin >= 0);
    const int node = gltf->nodes[source_index];
    gesso_gltf_visit(gltf, "nodes", source_index);
    if (skin >= 0 && mesh->highest_joint >= (float)gesso_model_get_skin(gltf->model, skin)->count)
        gesso_gltf_fail(gltf, "its mesh names a joint that its skin lacks");
    add_weights(gltf, node, mesh->target_count, source, gesso_gltf_get_item(gltf, "meshes", index));
    if (instances)
        add_instances(gltf, mesh, node, instances);
    else
        add_parts(gltf, mesh, node, skin);
}

/* A file without nodes is a library of meshes. */
static void add_loose_meshes(Scene *scene)
{
    GessoGltf *gltf = scene->gltf;
    const GessoModelNode node = {.parent = -1, .rest = gesso_no_local_transform};
    g_array_append_val(gltf->model->nodes, node);
    for (int i = 0; i < gesso_gltf_count_items(gltf, "meshes") && !gltf->failed; i++)
        add_parts(gltf, find_mesh(scene, i, false), 0, -1);
}

/* A skin with no mesh still tells which nodes are bones. */
static void add_idle_skins(Scene *scene)
{
    GessoGltf *gltf = scene->gltf;
    for (int i = 0; i < gesso_gltf_count_items(gltf, "skins") && !gltf->failed; i++) {
        JsonArray *joints = gesso_gltf_get_array(gesso_gltf_visit(gltf, "skins", i), "joints");
        const int first = gesso_gltf_get_index_at(gltf, joints, 0, "nodes");
        if (first >= 0 && gltf->nodes[first] >= 0)
            add_skin(scene, i);
    }
}

void gesso_gltf_read_scene(GessoGltf *gltf)
{
    const int count = gesso_gltf_count_items(gltf, "nodes");
    if (!gesso_gltf_check_count(gltf, count, GESSO_MAX_MODEL_NODES, "nodes"))
        return;
    g_autofree int *parents = gesso_gltf_new_indices(count);
    find_parents(gltf, parents, count);
    refuse_cycles(gltf, parents, count);
    if (gltf->failed)
        return;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *skins = gesso_gltf_new_indices(gesso_gltf_count_items(gltf, "skins"));
    g_autofree Mesh *meshes = g_new0(Mesh, 2 * (size_t)gesso_gltf_count_items(gltf, "meshes") + 2);
    Scene scene = {gltf, parents, sources, skins, (Mesh(*)[2])meshes};
    add_default_scene(&scene, count);
    const guint shown = sources->len;
    for (guint i = 0; i < shown && !gltf->failed; i++)
        place_mesh(&scene, g_array_index(sources, int, i));
    add_idle_skins(&scene);
    if (count == 0)
        add_loose_meshes(&scene);
}
