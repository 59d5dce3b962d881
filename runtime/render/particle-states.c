#include "runtime/render/particle-states.h"

#include "runtime/render/refraction/refraction.h"

GessoParticleBlend gesso_particle_blend_choose(GessoParticleBlend asked, const GessoEffect *effect,
                                               const GessoTechnique *technique)
{
    if (!gesso_effect_shows_scene(effect))
        return asked;
    for (size_t i = 0; i < technique->pass_count; i++)
        if (technique->passes[i].states.blend.enabled)
            return GESSO_PARTICLES_AS_MATERIAL;
    return asked == GESSO_PARTICLES_ADDITIVE ? GESSO_PARTICLES_ALPHA : asked;
}

bool gesso_batch_is_opaque(const GessoParticleBatch *batch, const GessoTechnique *technique)
{
    if (batch->blend != GESSO_PARTICLES_AS_MATERIAL)
        return batch->blend == GESSO_PARTICLES_OPAQUE;
    for (size_t i = 0; i < technique->pass_count; i++)
        if (!technique->passes[i].states.blend.enabled && technique->passes[i].states.blend.write_mask != 0)
            return true;
    return false;
}

static GessoBlendState get_blend(GessoParticleBlend blend, const GessoBlendState *own)
{
    const bool adds = blend == GESSO_PARTICLES_ADDITIVE;
    return (GessoBlendState){
        .enabled = blend != GESSO_PARTICLES_OPAQUE,
        .alpha_to_coverage = own->alpha_to_coverage,
        .source = blend == GESSO_PARTICLES_PREMULTIPLIED ? GESSO_BLEND_ONE : GESSO_BLEND_SRC_ALPHA,
        .destination = adds ? GESSO_BLEND_ONE : GESSO_BLEND_INV_SRC_ALPHA,
        .source_alpha = GESSO_BLEND_ONE,
        .destination_alpha = GESSO_BLEND_INV_SRC_ALPHA,
        .write_mask = own->write_mask,
    };
}

/* Such as an outline. A flat particle has no far side, and the pass would only paint over the others. */
static bool is_for_far_side(const GessoTechnique *technique, size_t pass)
{
    for (size_t i = 0; i < technique->pass_count; i++)
        if (technique->passes[i].states.raster.cull != GESSO_CULL_FRONT)
            return technique->passes[pass].states.raster.cull == GESSO_CULL_FRONT;
    return false;
}

bool gesso_batch_get_states(const GessoParticleBatch *batch, const GessoTechnique *technique, size_t pass,
                            GessoPassStates *states)
{
    *states = technique->passes[pass].states;
    if (batch->blend != GESSO_PARTICLES_AS_MATERIAL) {
        states->blend = get_blend(batch->blend, &states->blend);
        states->depth.test = true;
        states->depth.write = true;
    }
    if (!gesso_batch_is_opaque(batch, technique))
        states->depth.write = false;
    if (batch->drawn_as == GESSO_DRAWN_MESHES)
        return true;
    states->raster.cull = GESSO_CULL_NONE;
    return !is_for_far_side(technique, pass);
}

void gesso_blend_get_fading(const GessoBlendState *blend, double channels[4])
{
    const bool multiplies = blend->destination == GESSO_BLEND_ZERO || blend->destination == GESSO_BLEND_SRC_COLOUR;
    const bool fades = blend->enabled && !multiplies && blend->op != GESSO_BLEND_OP_MIN;
    for (int i = 0; i < 3; i++)
        channels[i] = fades && blend->source != GESSO_BLEND_SRC_ALPHA;
    channels[3] = fades;
}
