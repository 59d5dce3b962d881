/* Fewer, larger meshes: a draw costs llvmpipe as much as some hundreds of triangles. */
#pragma once

#include "runtime/render/scene.h"

#define GESSO_SMALL_MESH 600 /* Vertices. A larger one is worth a draw. */

/* Adds the items of `loose` to `scene`. Rigid, opaque ones of up to `most_vertices` that share a material become one.
 */
void gesso_scene_add_merged(GessoScene *scene, const GessoScene *loose, uint32_t most_vertices);
