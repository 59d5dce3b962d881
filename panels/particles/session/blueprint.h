/* The system that a document describes, with the models that it needs and the node that each problem is about. */
#pragma once

#include "resources/worker/assets.h"
#include "runtime/particles/system.h"

typedef struct {
    GessoParticleSystem *system; /* NULL if the document is none, or is of a newer version. */
    GessoDiagnostics *problems;
    bool is_loading;     /* A model is. */
    GHashTable *models;  /* GessoAsset by path. */
    GessoNode *root;     /* A copy of the document. */
    GPtrArray *elements; /* Those of `root`, in the order of the file. */
} GessoBlueprint;

/* A node that was made in the editor has no line yet. So in the places of `problems`, and of all that the system and
 * its simulations report, `line` counts the document's elements from 1. */
GessoBlueprint *gesso_blueprint_new(GessoPropertyDocument *document, GessoAssets *assets);
void gesso_blueprint_free(GessoBlueprint *blueprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoBlueprint, gesso_blueprint_free)

/* Copies `found` to `problems` with the lines that saving `document`, which is as it was for the blueprint, would give
 * them. `nodes` gains a GessoNodeId for each, which is empty for one in another file. */
void gesso_blueprint_locate(const GessoBlueprint *blueprint, GessoPropertyDocument *document,
                            const GessoDiagnostics *found, GessoDiagnostics *problems, GArray *nodes);

/* The element that is at that line, or the last one before it, in the text that saving would write. */
GessoNodeId gesso_particle_document_find_line(GessoPropertyDocument *document, int line);
