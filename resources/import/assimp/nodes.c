#include "resources/import/assimp/scene.h"

#include <assimp/metadata.h>
#include <string.h>

#define HELPER_MARK "_$AssimpFbx$_"

mat4s gesso_assimp_convert_matrix(const struct aiMatrix4x4 *matrix)
{
    return glms_mat4_transpose(gesso_rest_matrix_load((const float *)matrix));
}

static double get_metadata(const struct aiScene *scene, const char *key, double otherwise)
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

/* Assimp leaves an FBX in its own unit and with its own axes, and only reports them. */
static mat4s find_file_transform(const struct aiScene *scene)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double centimetres = get_metadata(scene, "UnitScaleFactor", 100);
    const float unit = centimetres > 0 ? (float)(centimetres / 100) : 1;
    mat4s matrix = glms_mat4_zero();
    unsigned used = 0;
    for (int ours = 0; ours < 3; ours++) {
        const double given = get_metadata(scene, keys[ours][0], ours);
        const int theirs = given >= 0 && given <= 2 ? (int)given : ours;
        matrix.raw[theirs][ours] = get_metadata(scene, keys[ours][1], 1) < 0 ? -unit : unit;
        used |= 1u << theirs;
    }
    if (used != 7)
        matrix = (mat4s){.m00 = unit, .m11 = unit, .m22 = unit};
    matrix.m33 = 1;
    return matrix;
}

int gesso_assimp_find_node(const GessoAssimpScene *work, const char *name)
{
    gpointer index = NULL;
    return g_hash_table_lookup_extended(work->node_of_name, name, NULL, &index) ? GPOINTER_TO_INT(index) : -1;
}

bool gesso_assimp_is_helper(const struct aiNode *node, const char *kind)
{
    const char *mark = strstr(node->mName.data, HELPER_MARK);
    return mark && g_str_has_prefix(mark + strlen(HELPER_MARK), kind);
}

/* A geometric transform moves a node's meshes, and not its children. Other helpers undo it for those. */
static bool undoes_geometry(const struct aiNode *node)
{
    return gesso_assimp_is_helper(node, "Geometric") && g_str_has_suffix(node->mName.data, "Inverse");
}

static mat4s multiply_chain(const GessoAssimpSource *source, bool is_geometric)
{
    mat4s product = glms_mat4_identity();
    for (const struct aiNode *link = source->node; link != source->first->mParent; link = link->mParent) {
        if (gesso_assimp_is_helper(link, "Geometric") == is_geometric)
            product = glms_mat4_mul(gesso_assimp_convert_matrix(&link->mTransformation), product);
    }
    return product;
}

static void add_node(GessoAssimpScene *work, const struct aiNode *first, int parent)
{
    const int index = (int)work->sources->len;
    GessoAssimpSource source = {first, first, index};
    for (; gesso_assimp_is_helper(source.node, "") && source.node->mNumChildren == 1;
         source.node = source.node->mChildren[0])
        g_hash_table_insert(work->node_of_name, (gpointer)source.node->mName.data, GINT_TO_POINTER(index));
    mat4s local = multiply_chain(&source, false);
    if (parent < 0)
        local = glms_mat4_mul(find_file_transform(work->scene), local);
    const char *name = source.node->mName.data;
    const GessoModelNode node = {.name = g_strdup(name), .parent = parent, .rest = gesso_rest_matrix_split(local)};
    /* Assimp knows a joint only by its name, which artists often give to the part that it moves as well. */
    const int namesake = gesso_assimp_find_node(work, name);
    if (namesake < 0 || gesso_assimp_get_source(work, namesake)->node->mNumMeshes > 0)
        g_hash_table_insert(work->node_of_name, (gpointer)name, GINT_TO_POINTER(index));
    g_array_append_val(work->model->nodes, node);
    g_array_append_val(work->sources, source);
}

static void add_children(GessoAssimpScene *work, const struct aiNode *node, int parent)
{
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (undoes_geometry(node->mChildren[i]))
            add_children(work, node->mChildren[i], parent);
        else
            add_node(work, node->mChildren[i], parent);
    }
}

static void add_holder(GessoAssimpScene *work, int parent)
{
    GessoAssimpSource *source = gesso_assimp_get_source(work, parent);
    if (source->first == source->node || !gesso_assimp_is_helper(source->node->mParent, "Geometric"))
        return;
    const GessoModelNode node = {.name = g_strconcat(source->node->mName.data, " geometry", NULL),
                                 .parent = parent,
                                 .rest = gesso_rest_matrix_split(multiply_chain(source, true))};
    source->holder = (int)work->model->nodes->len;
    g_array_append_val(work->model->nodes, node);
}

void gesso_assimp_read_nodes(GessoAssimpScene *work)
{
    add_node(work, work->scene->mRootNode, -1);
    for (guint i = 0; i < work->sources->len; i++)
        add_children(work, gesso_assimp_get_source(work, i)->node, (int)i);
    for (guint i = 0; i < work->sources->len; i++)
        add_holder(work, (int)i);
}
