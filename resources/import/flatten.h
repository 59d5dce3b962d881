/* Bakes the nodes and skins of an Assimp scene into one list of triangle corners. */
#pragma once

#include "resources/formats/mesh.h"

#include <assimp/scene.h>

/* `scene` is triangulated and has valid indices. The result is as corners.h describes, with zeros for the normals and
 * tangents that the file lacks. NULL with an error if there are no triangles, too many, or a position is no number. */
GessoMesh *gesso_scene_flatten(const struct aiScene *scene, const char *path, GessoDiagnostics *problems);
