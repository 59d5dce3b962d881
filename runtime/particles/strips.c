#include "runtime/particles/strips.h"

#include "resources/formats/image.h"

#define HALF_ONE 0x3c00

void gesso_strip_describe(const GessoModule *module, GessoParticleBatch *batch)
{
    batch->drawn_as = GESSO_DRAWN_STRIPS;
    batch->stride = sizeof(GessoLongParticleRecord);
    batch->strip_length = 1;
}

float gesso_strip_round_length(float repeats)
{
    float length = 1;
    while (length < repeats && length < UINT16_MAX)
        length *= 2;
    return length;
}

void gesso_strip_place(GessoLongParticleRecord *record, vec3s position, vec3s tangent, float share, bool joins_next)
{
    const float length = glms_vec3_norm(tangent);
    tangent = length > 1e-12F && isfinite(length) ? glms_vec3_scale(tangent, 1 / length) : gesso_vec3(0, 1, 0);
    gesso_vec3_store(position, record->base.position);
    for (int axis = 0; axis < 3; axis++)
        record->direction[axis] = gesso_half_from_float(tangent.raw[axis]);
    record->base.rotation = share > 0 ? (uint16_t)lrintf(MIN(share, 1) * UINT16_MAX) : 0;
    record->joins_next = joins_next ? HALF_ONE : 0;
}
