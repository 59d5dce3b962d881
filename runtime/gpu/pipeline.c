#include "runtime/gpu/pipeline.h"

#include <epoxy/gl.h>
#include <glib.h>
#include <string.h>

static const GLenum comparisons[] = {
    [GESSO_COMPARE_NEVER] = GL_NEVER,          [GESSO_COMPARE_LESS] = GL_LESS,
    [GESSO_COMPARE_EQUAL] = GL_EQUAL,          [GESSO_COMPARE_LESS_EQUAL] = GL_LEQUAL,
    [GESSO_COMPARE_GREATER] = GL_GREATER,      [GESSO_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
    [GESSO_COMPARE_GREATER_EQUAL] = GL_GEQUAL, [GESSO_COMPARE_ALWAYS] = GL_ALWAYS,
};

static const GLenum factors[] = {
    [GESSO_BLEND_ZERO] = GL_ZERO,
    [GESSO_BLEND_ONE] = GL_ONE,
    [GESSO_BLEND_SRC_COLOUR] = GL_SRC_COLOR,
    [GESSO_BLEND_INV_SRC_COLOUR] = GL_ONE_MINUS_SRC_COLOR,
    [GESSO_BLEND_SRC_ALPHA] = GL_SRC_ALPHA,
    [GESSO_BLEND_INV_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [GESSO_BLEND_DEST_ALPHA] = GL_DST_ALPHA,
    [GESSO_BLEND_INV_DEST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [GESSO_BLEND_DEST_COLOUR] = GL_DST_COLOR,
    [GESSO_BLEND_INV_DEST_COLOUR] = GL_ONE_MINUS_DST_COLOR,
    [GESSO_BLEND_SRC_ALPHA_SAT] = GL_SRC_ALPHA_SATURATE,
    [GESSO_BLEND_FACTOR] = GL_CONSTANT_COLOR,
    [GESSO_BLEND_INV_FACTOR] = GL_ONE_MINUS_CONSTANT_COLOR,
    [GESSO_BLEND_SRC1_COLOUR] = GL_SRC1_COLOR,
    [GESSO_BLEND_INV_SRC1_COLOUR] = GL_ONE_MINUS_SRC1_COLOR,
    [GESSO_BLEND_SRC1_ALPHA] = GL_SRC1_ALPHA,
    [GESSO_BLEND_INV_SRC1_ALPHA] = GL_ONE_MINUS_SRC1_ALPHA,
};

static const GLenum equations[] = {
    [GESSO_BLEND_OP_ADD] = GL_FUNC_ADD,
    [GESSO_BLEND_OP_SUBTRACT] = GL_FUNC_SUBTRACT,
    [GESSO_BLEND_OP_REV_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [GESSO_BLEND_OP_MIN] = GL_MIN,
    [GESSO_BLEND_OP_MAX] = GL_MAX,
};

static const GLenum stencil_ops[] = {
    [GESSO_STENCIL_KEEP] = GL_KEEP,      [GESSO_STENCIL_ZERO] = GL_ZERO,      [GESSO_STENCIL_REPLACE] = GL_REPLACE,
    [GESSO_STENCIL_INCR_SAT] = GL_INCR,  [GESSO_STENCIL_DECR_SAT] = GL_DECR,  [GESSO_STENCIL_INVERT] = GL_INVERT,
    [GESSO_STENCIL_INCR] = GL_INCR_WRAP, [GESSO_STENCIL_DECR] = GL_DECR_WRAP,
};

static const GLint addresses[] = {
    [GESSO_ADDRESS_WRAP] = GL_REPEAT,
    [GESSO_ADDRESS_MIRROR] = GL_MIRRORED_REPEAT,
    [GESSO_ADDRESS_CLAMP] = GL_CLAMP_TO_EDGE,
    [GESSO_ADDRESS_BORDER] = GL_CLAMP_TO_BORDER,
    [GESSO_ADDRESS_MIRROR_ONCE] = GL_MIRROR_CLAMP_TO_EDGE,
};

GessoSamplerAbilities gesso_pipeline_query_abilities(void)
{
    GessoSamplerAbilities abilities = {
        .mirror_once = epoxy_has_gl_extension("GL_ARB_texture_mirror_clamp_to_edge") ||
                       epoxy_has_gl_extension("GL_EXT_texture_mirror_clamp"),
    };
    abilities.limits_bias = epoxy_has_gl_extension("GL_ARB_polygon_offset_clamp");
    const char *driver = (const char *)glGetString(GL_RENDERER);
    abilities.is_llvmpipe = driver && strstr(driver, "llvmpipe");
    /* Its anisotropic filter is slow, and blurs even a texture that faces the camera. */
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic") && !abilities.is_llvmpipe)
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &abilities.max_anisotropy);
    return abilities;
}

static void set_enabled(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_blend(const GessoBlendState *blend, const float factor[4])
{
    const uint32_t mask = blend->write_mask;
    glColorMask((mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0, (mask & 8) != 0);
    set_enabled(GL_BLEND, blend->enabled);
    glBlendFuncSeparate(factors[blend->source], factors[blend->destination], factors[blend->source_alpha],
                        factors[blend->destination_alpha]);
    glBlendEquationSeparate(equations[blend->op], equations[blend->op_alpha]);
    glBlendColor(factor[0], factor[1], factor[2], factor[3]);
}

void gesso_pipeline_set_later_blend(unsigned target, const GessoBlendState *blend)
{
    const uint32_t mask = blend->write_mask;
    glColorMaski(target, (mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0, (mask & 8) != 0);
    (blend->enabled ? glEnablei : glDisablei)(GL_BLEND, target);
    if (epoxy_gl_version() < 40)
        return;
    glBlendFuncSeparatei(target, factors[blend->source], factors[blend->destination], factors[blend->source_alpha],
                         factors[blend->destination_alpha]);
    glBlendEquationSeparatei(target, equations[blend->op], equations[blend->op_alpha]);
}

static void set_stencil_face(GLenum side, const GessoStencilFace *face, uint32_t reference, uint32_t read_mask)
{
    glStencilFuncSeparate(side, comparisons[face->compare], (GLint)(reference & 0xff), read_mask);
    glStencilOpSeparate(side, stencil_ops[face->fail], stencil_ops[face->depth_fail], stencil_ops[face->pass]);
}

static void set_depth(const GessoDepthState *depth, uint32_t reference)
{
    set_enabled(GL_DEPTH_TEST, depth->test);
    glDepthMask(depth->write);
    glDepthFunc(comparisons[depth->compare]);
    set_enabled(GL_STENCIL_TEST, depth->stencil);
    glStencilMask(depth->stencil_write_mask);
    set_stencil_face(GL_FRONT, &depth->front, reference, depth->stencil_read_mask);
    set_stencil_face(GL_BACK, &depth->back, reference, depth->stencil_read_mask);
}

static void set_raster(const GessoRasterState *raster)
{
    const bool biased = raster->depth_bias != 0 || raster->slope_scaled_depth_bias != 0;
    glPolygonMode(GL_FRONT_AND_BACK, raster->wireframe ? GL_LINE : GL_FILL);
    set_enabled(GL_CULL_FACE, raster->cull != GESSO_CULL_NONE);
    glCullFace(raster->cull == GESSO_CULL_FRONT ? GL_FRONT : GL_BACK);
    glFrontFace(raster->front_anticlockwise ? GL_CW : GL_CCW); /* The shaders flip Y. */
    set_enabled(GL_DEPTH_CLAMP, !raster->depth_clip);
    set_enabled(GL_POLYGON_OFFSET_FILL, biased);
    set_enabled(GL_POLYGON_OFFSET_LINE, biased);
    glPolygonOffset(raster->slope_scaled_depth_bias, raster->depth_bias);
}

void gesso_pipeline_set_states(const GessoPassStates *states)
{
    /* Where Direct3D has no choice and OpenGL's default is another. */
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);

    set_blend(&states->blend, states->blend_factor);
    set_depth(&states->depth, states->stencil_reference);
    set_raster(&states->raster);
}

void gesso_pipeline_set_sampler(unsigned sampler, const GessoSamplerState *state, GessoSamplerAbilities abilities)
{
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    static const GLint shrinking[2][3] = {
        [GESSO_FILTER_POINT] = {GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST},
        [GESSO_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
    };
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[state->min][state->mip]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, state->mag == GESSO_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
        const bool lacking = state->address[i] == GESSO_ADDRESS_MIRROR_ONCE && !abilities.mirror_once;
        glSamplerParameteri(sampler, axes[i], addresses[lacking ? GESSO_ADDRESS_MIRROR : state->address[i]]);
    }
    glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, state->lod_bias);
    glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, state->min_lod);
    /* OpenGL chooses between the two filters after clamping, so a limit of 0 would mean never the shrinking one. */
    glSamplerParameterf(sampler, GL_TEXTURE_MAX_LOD, MAX(state->max_lod, 1e-3f));
    glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, state->border);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, state->comparison ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, (GLint)comparisons[state->compare]);
    if (abilities.max_anisotropy >= 1) {
        const float wanted = state->anisotropic ? (float)state->max_anisotropy : 1;
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, CLAMP(wanted, 1, abilities.max_anisotropy));
    }
}
