/* Cuts a skinned mesh into pieces, each of which names no more joints than an effect has room for. */
#pragma once

#include "resources/formats/mesh.h"

#define GESSO_JOINTS_OF_TRIANGLE 12

typedef struct {
    GessoMesh *mesh;   /* Its joints count those below. */
    uint32_t *sources; /* For each of its vertices, that of the whole mesh; NULL if it is the whole mesh. */
    uint32_t *joints;  /* Those of the whole mesh. */
    uint32_t joint_count;
} GessoMeshPiece;

/* An array that owns its GessoMeshPiece; NULL if some triangle alone has more joints than `room`. */
GArray *gesso_mesh_cut_by_joints(GessoMesh *mesh, uint32_t room);
