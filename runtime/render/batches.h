/* Draws the batches of a scene's particles. data/effects/particles/stages.fxh makes their vertices. */
#pragma once

#include "runtime/render/renderer-private.h"

/* A group of quads, whose instances draw sprites and the segments of strips. */
GessoMesh *gesso_batches_new_quads(void);

/* The opaque ones first. `opaque` gets a copy of the depth that they leave, if another batch reads it. */
bool gesso_drawing_add_particles(const GessoDrawing *drawing, GessoTarget *opaque);

/* Adds one level of red for each particle that covers a pixel. */
bool gesso_drawing_count_particles(const GessoDrawing *drawing);
