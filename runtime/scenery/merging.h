/* Fewer, larger meshes: a draw costs llvmpipe as much as some hundreds of triangles. */
#pragma once

#include "runtime/render/scene.h"

/* Adds the items of `loose` to `scene`. Small, rigid, opaque ones that share a material become one. */
void gesso_scene_add_merged(GessoScene *scene, const GessoScene *loose);
