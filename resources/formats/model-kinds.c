#include "resources/formats/model-kinds.h"

#include "resources/core/paths.h"
#include "resources/formats/extensions.h"
#include "resources/formats/model-file.h"
#include "resources/formats/signatures.h"

const char *const gesso_model_extensions[] = {"gltf", "glb", "fbx", "obj", "dae", "ply", "stl", "3ds", "bin", NULL};

bool gesso_path_is_model(const char *path)
{
    if (!gesso_path_has_suffix(path, GESSO_BIN_SUFFIX) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return gesso_path_has_any_extension(path, gesso_model_extensions);
    g_autoptr(GBytes) start = gesso_file_read_start(path, GESSO_BIN_SIGNATURE_SIZE);
    return gesso_bin_is_model(start);
}

bool gesso_file_begins_as_model(const char *path)
{
    static const char *const signatures[] = {GESSO_BIN_SIGNATURE, "glTF\x02", "Kaydara FBX", "ply\nformat",
                                             "ply\r\nformat"};
    const size_t longest = 16;
    g_autoptr(GBytes) start = gesso_file_read_start(path, longest);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (gesso_bytes_begin_with(start, signatures[i]))
            return true;
    }
    return false;
}
