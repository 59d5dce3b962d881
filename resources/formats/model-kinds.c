#include "resources/formats/model-kinds.h"

#include "resources/formats/extensions.h"

const char *const gesso_model_extensions[] = {"gltf", "glb", "fbx", "obj", "dae", "ply", "stl", "3ds", NULL};

bool gesso_path_is_model(const char *path)
{
    return gesso_path_has_any_extension(path, gesso_model_extensions);
}
