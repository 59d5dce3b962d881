/* What ribbons and beams share: the records of a strip. */
#pragma once

#include "resources/formats/vector.h"
#include "runtime/particles/drawing.h"

void gesso_strip_describe(const GessoModule *module, GessoParticleBatch *batch);

/* The `strip_length` of a batch whose greatest U is `repeats`. It changes seldom, so U is rounded alike in each frame.
 */
float gesso_strip_round_length(float repeats);

/* Makes a particle's record a point of a strip. `tangent` may have any length, or none. `share` is U over the batch's
 * `strip_length`. */
void gesso_strip_place(GessoLongParticleRecord *record, vec3s position, vec3s tangent, float share, bool joins_next);
