#include "resources/import/model.h"

#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/import/corners.h"
#include "resources/import/flatten.h"
#include "resources/import/model-check.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef const struct aiScene Scene;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, aiReleaseImport)

static void report_assimp_failure(const char *path, GessoDiagnostics *problems)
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

static bool has_byte_order_mark(GBytes *bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return size >= 3 && (memcmp(data, "\xef\xbb\xbf", 3) == 0 || memcmp(data, "\xff\xfe", 2) == 0 ||
                         memcmp(data, "\xfe\xff", 2) == 0);
}

/* Assimp takes a byte order mark for part of an OBJ's first line, and so loses that line. */
static GBytes *read_content(const char *path, bool is_obj, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MAX_MODEL_FILE_BYTES, (GessoPlace){0}, problems);
    if (!bytes || !is_obj || !has_byte_order_mark(bytes))
        return g_steal_pointer(&bytes);
    char *text = gesso_text_decode(bytes, path, NULL, problems);
    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

static Scene *read_scene(const char *path, GessoDiagnostics *problems)
{
    const bool is_obj = gesso_path_has_suffix(path, ".obj");
    g_autoptr(GBytes) bytes = read_content(path, is_obj, problems);
    if (!bytes || !gesso_model_check_whole(path, bytes, problems))
        return NULL;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    Scene *scene = NULL;
    if (is_obj) {
        scene = aiImportFileFromMemoryWithProperties(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, "obj",
                                                     settings);
    } else {
        g_clear_pointer(&bytes, g_bytes_unref);
        scene = aiImportFileExWithProperties(path, 0, NULL, settings);
    }
    aiReleasePropertyStore(settings);
    if (!scene)
        report_assimp_failure(path, problems);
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

static GessoMesh *read_corners(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(Scene) scene = read_scene(path, problems);
    if (!scene)
        return NULL;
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
    return gesso_scene_flatten(scene, path, problems);
}

GessoMesh *gesso_model_import_mesh(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoMesh) corners = read_corners(path, problems);
    if (!corners)
        return NULL;
    gesso_corners_fill_normals(corners);
    if (corners->format & GESSO_HAS_TANGENT)
        gesso_corners_fill_tangents(corners);
    return gesso_corners_weld(corners);
}
