#include "runtime/gpu/device.h"

#include "runtime/gpu/meshes.h"
#include "runtime/gpu/pipeline.h"
#include "runtime/gpu/programs.h"
#include "runtime/gpu/records.h"
#include "runtime/gpu/tally.h"
#include "runtime/gpu/textures.h"

#include <epoxy/gl.h>
#include <math.h>
#include <string.h>

/* What a game's camera turns away from is soon needed again, so its caches take more things, in the same bytes. */
#define ROOM_IN_GAME 64

struct GessoDevice {
    GessoHostState *host; /* Or NULL. */
    GessoPrograms *programs;
    GessoMeshes *meshes;
    GessoTextures *textures;
    GessoRecords *records;
    GessoTally *tally; /* While statistics are kept. */
    GArray *samplers;  /* GLuint: one for each texture unit. */
    GArray *blocks;    /* GLuint: a buffer for each uniform block binding. */
    GByteArray *block_bytes;
    GLuint placements; /* A buffer, and the table that it holds. */
    uint64_t placements_serial;
    GessoSamplerAbilities abilities;
    GLint max_image_side;
};

bool gesso_device_check_context(GessoDiagnostics *problems)
{
    const bool is_current = glGetString(GL_VERSION) != NULL;
    if (is_current && epoxy_is_desktop_gl() && epoxy_gl_version() >= 33)
        return true;
    gesso_diagnostics_error(problems, (GessoPlace){0},
                            is_current ? "drawing needs OpenGL 3.3; update the graphics driver"
                                       : "no OpenGL context is current on this thread");
    return false;
}

/* A game may free a device after its context. Calls then do nothing, but libepoxy aborts if it has yet to find one. */
static void find_deleters(void)
{
    glDeleteBuffers(0, NULL);
    glDeleteFramebuffers(0, NULL);
    glDeleteProgram(0);
    glDeleteSamplers(0, NULL);
    glDeleteShader(0);
    glDeleteTextures(0, NULL);
    glDeleteVertexArrays(0, NULL);
}

GessoDevice *gesso_device_new(GessoHostState *host, GessoDiagnostics *problems)
{
    if (!gesso_device_check_context(problems))
        return NULL;
    find_deleters();
    const size_t room = host ? ROOM_IN_GAME : 1;
    GessoDevice *device = g_new0(GessoDevice, 1);
    device->host = host;
    device->programs = gesso_programs_new(room);
    device->meshes = gesso_meshes_new(room);
    device->textures = gesso_textures_new(room);
    device->records = gesso_records_new();
    device->samplers = g_array_new(FALSE, FALSE, sizeof(GLuint));
    device->blocks = g_array_new(FALSE, FALSE, sizeof(GLuint));
    device->block_bytes = g_byte_array_new();
    device->abilities = gesso_pipeline_query_abilities();
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_image_side);
    return device;
}

void gesso_device_free(GessoDevice *device)
{
    glUseProgram(0);
    glDeleteSamplers((GLsizei)device->samplers->len, (void *)device->samplers->data);
    glDeleteBuffers((GLsizei)device->blocks->len, (void *)device->blocks->data);
    glDeleteBuffers(1, &device->placements);
    g_array_unref(device->samplers);
    g_array_unref(device->blocks);
    g_byte_array_unref(device->block_bytes);
    gesso_records_free(device->records);
    gesso_textures_free(device->textures);
    gesso_meshes_free(device->meshes);
    gesso_programs_free(device->programs);
    g_free(device);
}

int gesso_device_get_max_image_side(const GessoDevice *device)
{
    return device->max_image_side;
}

bool gesso_device_can_hold(const GessoDevice *device, const GessoParticleFrame *frame)
{
    return gesso_records_fit(device->records, frame);
}

void gesso_device_trim(GessoDevice *device)
{
    gesso_programs_trim(device->programs);
    gesso_meshes_trim(device->meshes);
    gesso_textures_trim(device->textures);
    gesso_records_trim(device->records);
}

void gesso_device_shed(GessoDevice *device)
{
    gesso_meshes_shed(device->meshes);
    gesso_textures_shed(device->textures);
    gesso_records_shed(device->records);
}

void gesso_device_begin_statistics(GessoDevice *device)
{
    device->tally = gesso_tally_begin(device->abilities.is_llvmpipe);
}

GessoStatistics *gesso_device_end_statistics(GessoDevice *device)
{
    return gesso_tally_end(g_steal_pointer(&device->tally));
}

void gesso_device_name_pass(GessoDevice *device, const char *name)
{
    if (device->tally)
        gesso_tally_name_pass(device->tally, name);
}

void gesso_device_wait(GessoDevice *device)
{
    glFinish();
}

void gesso_device_catch_up(GessoDevice *device)
{
    if (device->abilities.is_llvmpipe)
        glFinish();
}

bool gesso_device_link(GessoDevice *device, const GessoPass *pass, GessoDiagnostics *problems)
{
    /* The effect's other techniques may do without what the driver lacks. */
    if (!gesso_pass_draws(pass) || !gesso_programs_check_version(pass, GESSO_SEVERITY_WARNING, problems))
        return true;
    return gesso_programs_get(device->programs, pass, 0, problems) != 0;
}

static GLuint get_or_make(GArray *names, guint index, PFNGLGENBUFFERSPROC make)
{
    while (names->len <= index) {
        GLuint name = 0;
        make(1, &name);
        g_array_append_val(names, name);
    }
    return g_array_index(names, GLuint, index);
}

static uint32_t encode(double number, GessoValueType type)
{
    if (type == GESSO_VALUE_BOOL)
        return number != 0;
    if (type == GESSO_VALUE_INT || type == GESSO_VALUE_UINT)
        return (uint32_t)(int64_t)fmin(fmax(number, INT32_MIN), UINT32_MAX);

    const float single = (float)number;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static void fill_block(GByteArray *bytes, const GessoBlock *block, const GessoDrawArgument *arguments)
{
    g_byte_array_set_size(bytes, (block->size / 16 + 1) * 16); /* std140 rounds a block up. */
    memset(bytes->data, 0, bytes->len);
    for (size_t i = 0; i < block->slot_count; i++) {
        const GessoSlot *slot = &block->slots[i];
        const double *numbers = arguments[slot->variable].numbers;
        const uint32_t bits = numbers ? encode(numbers[slot->component], slot->type) : 0;
        memcpy(bytes->data + slot->offset, &bits, sizeof bits);
    }
}

static void bind_blocks(GessoDevice *device, const GessoDraw *draw, GLuint program)
{
    GLuint binding = 0;
    for (int kind = 0; kind < GESSO_DRAWING_STAGE_COUNT; kind++) {
        const GessoStage *stage = &draw->pass->stages[kind];
        for (size_t i = 0; i < stage->block_count; i++) {
            const GLuint index = glGetUniformBlockIndex(program, stage->blocks[i].name);
            if (index == GL_INVALID_INDEX)
                continue;
            fill_block(device->block_bytes, &stage->blocks[i], draw->arguments);
            const GLuint buffer = get_or_make(device->blocks, binding, glGenBuffers);
            gesso_host_state_keep_block(device->host, binding);
            glBindBuffer(GL_UNIFORM_BUFFER, buffer);
            glBufferData(GL_UNIFORM_BUFFER, device->block_bytes->len, device->block_bytes->data, GL_STREAM_DRAW);
            glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
            glUniformBlockBinding(program, index, binding++);
        }
    }
}

static GessoTexels choose_texels(const GessoDraw *draw, const GessoTextureUse *use)
{
    if (use->comparison)
        return GESSO_TEXELS_DEPTH;
    if (use->type == GESSO_VALUE_INT)
        return GESSO_TEXELS_INT;
    if (use->type == GESSO_VALUE_UINT)
        return GESSO_TEXELS_UINT;
    if (draw->effect->variables[use->texture].property.role == GESSO_ROLE_NORMAL)
        return GESSO_TEXELS_NORMAL;
    if (g_strcmp0(draw->effect->variables[use->texture].semantic, "GessoHeights") == 0)
        return GESSO_TEXELS_HEIGHTS;
    const GessoSamplerState *sampler = use->sampler >= 0 ? draw->arguments[use->sampler].sampler : NULL;
    return draw->arguments[use->texture].srgb || (sampler && sampler->srgb) ? GESSO_TEXELS_SRGB : GESSO_TEXELS_PLAIN;
}

static GessoSamplerState choose_sampler(const GessoTextureUse *use, const GessoDrawArgument *arguments)
{
    const GessoSamplerState *given = use->sampler >= 0 ? arguments[use->sampler].sampler : NULL;
    GessoSamplerState state = given ? *given : gesso_default_sampler_state;
    state.comparison = use->comparison;
    /* An integer texture with any other filter reads as black. */
    if (!given || use->type != GESSO_VALUE_FLOAT) {
        state.min = state.mag = state.mip = GESSO_FILTER_POINT;
        state.anisotropic = false;
    }
    return state;
}

static void bind_texture(GessoDevice *device, const GessoDraw *draw, const GessoTextureUse *use, GLuint unit)
{
    const GessoDrawArgument *texture = &draw->arguments[use->texture];
    gesso_host_state_keep_unit(device->host, unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    if (texture->target)
        glBindTexture(GL_TEXTURE_2D, texture->target->colour);
    else if (texture->depth_of)
        glBindTexture(texture->depth_of->samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                      texture->depth_of->depth);
    else if (texture->records)
        gesso_records_bind(device->records, texture->records);
    else if (texture->table)
        gesso_records_bind_table(device->records, texture->table);
    else
        gesso_textures_bind(device->textures, texture->image, draw->effect->variables[use->texture].shape,
                            choose_texels(draw, use));

    const GLuint sampler = get_or_make(device->samplers, unit, glGenSamplers);
    const GessoSamplerState state = choose_sampler(use, draw->arguments);
    gesso_pipeline_set_sampler(sampler, &state, device->abilities);
    glBindSampler(unit, sampler);
}

static void bind_textures(GessoDevice *device, const GessoDraw *draw, GLuint program)
{
    GLuint unit = 0;
    for (int kind = 0; kind < GESSO_DRAWING_STAGE_COUNT; kind++) {
        const GessoStage *stage = &draw->pass->stages[kind];
        for (size_t i = 0; i < stage->texture_count; i++) {
            const GLint location = glGetUniformLocation(program, stage->textures[i].name);
            if (location < 0)
                continue;
            bind_texture(device, draw, &stage->textures[i], unit);
            glUniform1i(location, (GLint)unit++);
            if (device->tally)
                gesso_tally_add_texture(device->tally, draw, stage->textures[i].texture);
        }
    }
}

static void bind_target(const GessoDraw *draw)
{
    const GessoTarget *target = draw->target;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    const GessoArea area = draw->area.width > 0 ? draw->area : (GessoArea){0, 0, target->width, target->height};
    glViewport(area.x, area.y, area.width, area.height);
    const GessoArea cut = draw->cut;
    if (cut.width > 0 && (cut.width < area.width || cut.height < area.height)) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(cut.x, cut.y, cut.width, cut.height);
    } else {
        glDisable(GL_SCISSOR_TEST);
    }
}

static bool check_errors(const GessoPass *pass, GessoDiagnostics *problems)
{
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        gesso_diagnostics_error(problems, pass->place,
                                "there is not enough graphics memory for pass %s; use smaller textures or meshes",
                                pass->name);
    else if (error != GL_NO_ERROR)
        gesso_diagnostics_error(problems, pass->place, "the graphics driver refused to draw pass %s (OpenGL error %#x)",
                                pass->name, error);
    return error == GL_NO_ERROR;
}

static void draw_mesh(GessoDevice *device, const GessoDraw *draw)
{
    const GessoCopies copies = {MAX(draw->instances, 1), draw->placements ? device->placements : 0,
                                draw->first_placement};
    if (device->tally)
        gesso_tally_begin_draw(device->tally);
    gesso_meshes_draw(device->meshes, draw->mesh, draw->pass, draw->effect->format, copies);
    if (device->tally)
        gesso_tally_end_draw(device->tally, draw);
}

static void upload_placements(GessoDevice *device, const GessoTable *table)
{
    if (table->serial == device->placements_serial)
        return;
    if (!device->placements)
        glGenBuffers(1, &device->placements);
    glBindBuffer(GL_COPY_WRITE_BUFFER, device->placements);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(4 * sizeof(float) * table->count), table->rows, GL_STREAM_DRAW);
    device->placements_serial = table->serial;
}

static void set_veil(GLuint program, const GessoVeil *veil)
{
    const float rows[8] = {veil->haze[0], veil->haze[1], veil->haze[2], veil->haze[3], veil->is_premultiplied};
    glUniform4fv(glGetUniformLocation(program, GESSO_VEIL_UNIFORM), 2, rows);
}

bool gesso_device_draw(GessoDevice *device, const GessoDraw *draw, GessoDiagnostics *problems)
{
    if (!gesso_pass_draws(draw->pass))
        return true;
    const GessoDecoding *decoding = &draw->decoding;
    const uint32_t features = draw->features | (decoding->after > 0 ? GESSO_PROGRAM_DECODES : 0) |
                              (draw->veil.is_on ? GESSO_PROGRAM_VEILS : 0);
    const GLuint program = gesso_programs_get(device->programs, draw->pass, features, problems);
    if (!program)
        return false;

    GessoPassStates states = draw->states ? *draw->states : draw->pass->states;
    if (!draw->pass->stages[GESSO_STAGE_PIXEL].entry) {
        states.blend.write_mask = 0;
        states.blends_apart = false;
    }

    glUseProgram(program);
    if (states.blend.alpha_to_coverage)
        glUniform1f(glGetUniformLocation(program, GESSO_COVERAGE_UNIFORM), draw->least_alpha);
    if (features & GESSO_PROGRAM_DECODES)
        glUniform3f(glGetUniformLocation(program, GESSO_DECODING_UNIFORM), decoding->before, decoding->after,
                    decoding->is_premultiplied);
    if (draw->veil.is_on)
        set_veil(program, &draw->veil);
    if (draw->placements)
        upload_placements(device, draw->placements);
    bind_blocks(device, draw, program);
    bind_textures(device, draw, program); /* Before the target and states, which an upload can change. */
    bind_target(draw);
    gesso_pipeline_set_states(&states);
    if (draw->most_bias > 0 && device->abilities.limits_bias)
        glPolygonOffsetClamp(states.raster.slope_scaled_depth_bias, 0, draw->most_bias);
    for (int i = 0; states.blends_apart && i < MIN(draw->target->later_colours, GESSO_LATER_BLENDS); i++)
        gesso_pipeline_set_later_blend((unsigned)i + 1, &states.later_blends[i]);
    for (int i = 1; i < draw->target->draw_buffers; i++)
        glColorMaski((GLuint)i, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_mesh(device, draw);
    return device->host || check_errors(draw->pass, problems);
}
