#include "resources/import/assimp/scene.h"

#include <assimp/metadata.h>

mat4s gesso_assimp_convert_matrix(const struct aiMatrix4x4 *matrix)
{
    return glms_mat4_transpose(gesso_rest_matrix_load((const float *)matrix));
}

double gesso_assimp_get_metadata(const struct aiScene *scene, const char *key, double otherwise)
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
    const double centimetres = gesso_assimp_get_metadata(scene, "UnitScaleFactor", 100);
    const float unit = centimetres > 0 ? (float)(centimetres / 100) : 1;
    mat4s matrix = glms_mat4_zero();
    unsigned used = 0;
    for (int ours = 0; ours < 3; ours++) {
        const double given = gesso_assimp_get_metadata(scene, keys[ours][0], ours);
        const int theirs = given >= 0 && given <= 2 ? (int)given : ours;
        matrix.raw[theirs][ours] = gesso_assimp_get_metadata(scene, keys[ours][1], 1) < 0 ? -unit : unit;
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

static void add_node(GessoAssimpScene *work, const struct aiNode *source, int parent)
{
    mat4s local = gesso_assimp_convert_matrix(&source->mTransformation);
    if (parent < 0)
        local = glms_mat4_mul(find_file_transform(work->scene), local);
    const GessoModelNode node = {
        .name = g_strdup(source->mName.data), .parent = parent, .rest = gesso_rest_matrix_split(local)};
    /* Assimp knows a joint only by its name, which artists often give to the part that it moves as well. */
    const int namesake = gesso_assimp_find_node(work, source->mName.data);
    if (namesake < 0 || ((const struct aiNode *)work->sources->pdata[namesake])->mNumMeshes > 0)
        g_hash_table_insert(work->node_of_name, (gpointer)source->mName.data, GINT_TO_POINTER(work->sources->len));
    g_array_append_val(work->model->nodes, node);
    g_ptr_array_add(work->sources, (gpointer)source);
}

void gesso_assimp_read_nodes(GessoAssimpScene *work)
{
    add_node(work, work->scene->mRootNode, -1);
    for (guint i = 0; i < work->sources->len; i++) {
        const struct aiNode *parent = work->sources->pdata[i];
        for (unsigned k = 0; k < parent->mNumChildren; k++)
            add_node(work, parent->mChildren[k], (int)i);
    }
}
