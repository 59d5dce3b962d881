/* What the readers of model formats share. Each turns the content of `path` into a model, or gives NULL with an error.
 * gesso_model_import then finishes it, so a reader may leave names empty or equal, images with only their `name`, and
 * meshes without normals, tangents or bounds. Its indices must be valid. */
#pragma once

#include "resources/formats/model.h"

GessoModel *gesso_gltf_read(GBytes *bytes, const char *path, GessoDiagnostics *problems); /* GLB too. */
GessoModel *gesso_obj_read(GBytes *bytes, const char *path, GessoDiagnostics *problems);
GessoModel *gesso_ply_read(GBytes *bytes, const char *path, GessoDiagnostics *problems);
GessoModel *gesso_stl_read(GBytes *bytes, const char *path, GessoDiagnostics *problems);
GessoModel *gesso_assimp_read(GBytes *bytes, const char *path, GessoDiagnostics *problems);

/* Both replace the chunk's mesh and morph targets where vertices have to be split. They keep the normals that are not
 * zero, and the tangents whose w is not. */
void gesso_chunk_make_tangents(GessoChunk *chunk,
                               GessoStream uvs); /* It has normals and those. Split at mirror lines. */

/* As an OBJ's smoothing groups say, of which there is one for each triangle. Any other number smooths with its like.
 * With NULL, all are smoothed by crease. */
#define GESSO_SMOOTH_OFF 0u
#define GESSO_SMOOTH_BY_CREASE UINT32_MAX
void gesso_chunk_make_normals(GessoChunk *chunk, const uint32_t *groups);

/* False, with an error, if `count` is past `limit`. `what` is plural: "triangles". */
bool gesso_model_check_count(uint64_t count, uint64_t limit, const char *what, const char *path,
                             GessoDiagnostics *problems);

int gesso_model_add_image(GessoModel *model, const char *name); /* The index of the one image of that name. */
float gesso_roughness_from_shininess(float exponent);           /* Of a Phong material. */
GessoAlphaMode gesso_alpha_mode_from_gltf(const char *name);    /* Takes NULL. */

/* The slot for shininess holds gloss, unless Blender wrote it or the image's name says otherwise. */
bool gesso_map_is_named_for_roughness(const char *path);
void gesso_model_warn_of_gloss_map(const char *material, const char *path, GessoDiagnostics *problems);

/* Outside glTF a grey map stands in for its factor. One image for roughness and metal is packed as in glTF, and the
 * colour map as opacity means its alpha. */
void gesso_material_follow_maps(GessoModelMaterial *material);

/* Keeps the heaviest four. False if that loses enough to be seen, which the second function tells the user. */
bool gesso_influences_add(float joints[4], float weights[4], float joint, float weight);
void gesso_model_warn_of_influences(const char *path, GessoDiagnostics *problems);
