#include "resources/import/assimp/scene.h"
#include "resources/import/readers.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

typedef const struct aiScene Scene;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, aiReleaseImport)

static void report_failure(const char *path, GessoDiagnostics *problems)
{
    const glong longest = 200;
    g_autofree char *valid = g_utf8_make_valid(aiGetErrorString(), -1);
    g_autofree char *reason = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), longest));
    g_strstrip(g_strdelimit(reason, "\r\n\t", ' '));
    if (g_str_has_prefix(reason, "No suitable reader"))
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this is not a whole glTF, FBX, OBJ, Collada, PLY, STL or 3DS model; export it again");
    else
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "cannot read this model, which may be cut off or damaged; export it again (%s)",
                                reason);
}

static Scene *read_scene(const char *path)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    Scene *scene = aiImportFileExWithProperties(path, 0, NULL, settings);
    aiReleasePropertyStore(settings);
    return scene;
}

/* Assimp's own validation also refuses files that are fit to draw. */
static bool has_valid_indices(Scene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (unsigned face = 0; face < mesh->mNumFaces; face++) {
            for (unsigned corner = 0; corner < mesh->mFaces[face].mNumIndices; corner++) {
                if (mesh->mFaces[face].mIndices[corner] >= mesh->mNumVertices)
                    return false;
            }
        }
    }
    return true;
}

static GessoModel *convert(Scene *scene, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoModel) model = gesso_model_new();
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GHashTable) node_of_name = g_hash_table_new(g_str_hash, g_str_equal);
    GessoAssimpScene work = {scene, model, path, problems, sources, node_of_name};
    gesso_assimp_read_nodes(&work);
    if (!gesso_assimp_read_meshes(&work))
        return NULL;
    gesso_assimp_read_clips(&work);
    return g_steal_pointer(&model);
}

GessoModel *gesso_assimp_read(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(Scene) scene = read_scene(path);
    if (!scene) {
        report_failure(path, problems);
        return NULL;
    }
    if (!scene->mRootNode) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this model has no scene; export it with one");
        return NULL;
    }
    if (!has_valid_indices(scene)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "a face of this model names a vertex that is not there; export it again");
        return NULL;
    }
    scene = aiApplyPostProcessing(scene, aiProcess_Triangulate); /* Frees the scene if it fails. */
    if (!scene) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "cannot cut this model into triangles; export it so");
        return NULL;
    }
    return convert(scene, path, problems);
}
