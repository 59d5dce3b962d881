/* Where a vertex shader's input comes from, by its semantic. */
#pragma once

#include "resources/formats/mesh.h"

/* Beside the values of GessoStream. */
enum { GESSO_STREAM_BINORMAL = GESSO_STREAM_COUNT, GESSO_NO_STREAM };

typedef struct {
    const char *const *semantics; /* In upper case, with their index; ends with NULL. */
    int stream;
    float absent[4];      /* What is read where the mesh has no such stream. */
    const char *particle; /* The member of GessoMadeVertex that a particle gives in its place, or NULL. */
    const char *constant; /* For what only particles have: what a mesh gives, in HLSL. Else NULL. */
} GessoVertexSource;

const GessoVertexSource *gesso_vertex_source_find(const char *semantic); /* An unknown one has no stream. */

#define GESSO_PLACEMENT_ROWS 3 /* Of an instance: the factors of X, of Y and of Z in the world. */

int gesso_vertex_source_find_placement(const char *semantic); /* Which of those it asks for, or -1. */
