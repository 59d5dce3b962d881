/* The steps from an Assimp scene to a model. */
#pragma once

#include "resources/formats/model-rest.h"

#include <assimp/scene.h>

typedef struct {
    const struct aiScene *scene; /* Triangulated, with valid indices. */
    GessoModel *model;
    const char *path;
    GessoDiagnostics *problems;
    GPtrArray *sources;       /* The aiNode of each node of the model. */
    GHashTable *node_of_name; /* To its index. */
} GessoAssimpScene;

mat4s gesso_assimp_convert_matrix(const struct aiMatrix4x4 *matrix);
double gesso_assimp_get_metadata(const struct aiScene *scene, const char *key, double otherwise);
int gesso_assimp_find_node(const GessoAssimpScene *work, const char *name); /* -1 if there is none. */

/* In this order. */
void gesso_assimp_read_nodes(GessoAssimpScene *work);
bool gesso_assimp_read_meshes(GessoAssimpScene *work); /* False, with an error, past a limit. */
void gesso_assimp_read_clips(GessoAssimpScene *work);

int gesso_assimp_add_material(GessoAssimpScene *work, const struct aiMaterial *source); /* Its index. */
