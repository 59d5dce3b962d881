/* The steps from an Assimp scene to a model. */
#pragma once

#include "resources/formats/model-rest.h"

#include <assimp/scene.h>

/* What a node of the model was made from. Assimp spells out an FBX node's pivots as a chain of helpers above it,
 * which are folded into that node again. */
typedef struct {
    const struct aiNode *node;
    const struct aiNode *first; /* Of its chain; `node` where it has none. */
    int holder;                 /* The model's node for its meshes: itself, or a child if they are offset from it. */
} GessoAssimpSource;

typedef struct {
    const struct aiScene *scene; /* Triangulated, with valid indices. */
    bool is_gltf;
    GessoModel *model;
    const char *path;
    GessoDiagnostics *problems;
    GArray *sources;          /* GessoAssimpSource, for the model's nodes in order. Holders come after those. */
    GHashTable *node_of_name; /* To its index. Helpers are known too. */
} GessoAssimpScene;

#define gesso_assimp_get_source(work, index) (&g_array_index((work)->sources, GessoAssimpSource, index))

bool gesso_assimp_is_helper(const struct aiNode *node,
                            const char *kind); /* Whose kind begins so, such as "Rotation". */
mat4s gesso_assimp_convert_matrix(const struct aiMatrix4x4 *matrix);
int gesso_assimp_find_node(const GessoAssimpScene *work, const char *name); /* -1 if there is none. */

/* In this order. */
void gesso_assimp_read_nodes(GessoAssimpScene *work);
bool gesso_assimp_read_meshes(GessoAssimpScene *work); /* False, with an error, past a limit. */
void gesso_assimp_read_clips(GessoAssimpScene *work);

int gesso_assimp_add_material(GessoAssimpScene *work, const struct aiMaterial *source); /* Its index. */
