#include "runtime/render/batches.h"

#include "runtime/render/particle-states.h"
#include "runtime/render/particles.h"
#include "runtime/render/refraction/refraction.h"

#include <string.h>

/* llvmpipe starts afresh for each instance, and shades eight vertices at a time, so a quad to an instance is slow. */
#define QUADS_IN_GROUP 128
#define TRIANGLES_IN_SLICE 65536
#define OPAQUE_CUTOFF 0.5
#define OWN_DEPTH "gessoOpaqueDepth"

/* A batch that has something to draw. */
typedef struct {
    const GessoParticleFrame *frame;
    GessoParticleBatch batch; /* With the blend that is used. */
    const GessoEmitterLook *look;
    const GessoTechnique *technique;
    GessoBounds bounds; /* Of its whole system, in a level. */
} Part;

/* The values of data/effects/particles/, each named there with "gessoBatch" in front. */
typedef struct {
    double start, stride, count, group, first, drawn_as, facing, axis[3], aspect, stretch, pivot[2], strip_length,
        flipbook[4];
    double fading[4], roundness[2], cutoff, softness, has_depth;
    GessoSamplerState tiling;
} Values;

GessoMesh *gesso_batches_new_quads(void)
{
    static const uint32_t corners[] = {0, 2, 1, 1, 2, 3};
    GessoMesh *mesh = gesso_mesh_new(GESSO_SHAPE_FORMAT, 4 * QUADS_IN_GROUP, 6 * QUADS_IN_GROUP);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const size_t quad = i / 4;
        const float uv[] = {i & 1 ? 1 : 0, i & 2 ? 1 : 0};
        const float position[] = {uv[0] - 0.5f, 0.5f - uv[1], (float)quad};
        memcpy(mesh->streams[GESSO_STREAM_POSITION] + 3 * i, position, sizeof position);
        memcpy(mesh->streams[GESSO_STREAM_UV] + 2 * i, uv, sizeof uv);
        mesh->streams[GESSO_STREAM_NORMAL][3 * i + 2] = 1;
        mesh->streams[GESSO_STREAM_TANGENT][4 * i] = 1;
        mesh->streams[GESSO_STREAM_TANGENT][4 * i + 3] = 1;
    }
    for (uint32_t i = 0; i < mesh->index_count; i++)
        mesh->indices[i] = i / 6 * 4 + corners[i % 6];
    return mesh;
}

/* Sprites, meshes or segments. */
static uint32_t count_pieces(const GessoParticleBatch *batch)
{
    if (batch->drawn_as == GESSO_DRAWN_MESHES && !batch->mesh)
        return 0;
    return batch->drawn_as == GESSO_DRAWN_STRIPS ? MAX(batch->count, 1) - 1 : batch->count;
}

/* Only a level has systems enough to be worth measuring. */
static bool is_out_of_view(const GessoView *view, const GessoParticleFrame *frame, GessoBounds *bounds)
{
    return view->scene->outdoors &&
           (!gesso_particle_frame_measure(frame, bounds) || gesso_view_misses(view, bounds->centre, bounds->radius));
}

static bool list_frame(const GessoDrawing *drawing, const GessoSceneParticles *particles, GArray *parts)
{
    GessoBounds bounds = {0};
    if (is_out_of_view(drawing->view, particles->frame, &bounds))
        return true;
    if (!gesso_device_can_hold(drawing->renderer->device, particles->frame)) {
        gesso_diagnostics_error(drawing->problems, (GessoPlace){0},
                                "this graphics driver cannot draw so many particles at once; spawn fewer");
        return false;
    }
    for (size_t i = 0; i < particles->frame->batch_count; i++) {
        const GessoParticleBatch *batch = &particles->frame->batches[i];
        if (!gesso_particles_find_material(particles, batch) || count_pieces(batch) == 0)
            continue;
        const GessoEmitterLook *look = &particles->looks[batch->emitter];
        g_return_val_if_fail(look->material->effect->format & GESSO_HAS_PARTICLE, false);
        Part part = {particles->frame, *batch, look, gesso_drawing_get_technique(drawing, look->material), bounds};
        if (!part.technique)
            return false;
        part.batch.blend = gesso_particle_blend_choose(batch->blend, look->material->effect, part.technique);
        g_array_append_val(parts, part);
    }
    return true;
}

/* NULL with an error. */
static GArray *list_parts(const GessoDrawing *drawing)
{
    const GArray *frames = drawing->view->scene->particles;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint i = 0; i < frames->len; i++)
        if (!list_frame(drawing, &g_array_index(frames, GessoSceneParticles, i), parts))
            return NULL;
    return g_steal_pointer(&parts);
}

static Values get_values(const GessoParticleBatch *batch)
{
    const uint32_t columns = MAX(batch->columns, 1);
    const uint32_t rows = MAX(batch->rows, 1);
    const double cells = (double)columns * rows;
    return (Values){
        .start = (double)batch->offset / sizeof(uint32_t),
        .stride = (double)batch->stride / sizeof(uint32_t),
        .count = count_pieces(batch),
        .group = batch->drawn_as == GESSO_DRAWN_MESHES ? 1 : QUADS_IN_GROUP,
        .drawn_as = batch->drawn_as,
        .facing = batch->facing,
        .axis = {batch->axis[0], batch->axis[1], batch->axis[2]},
        .aspect = batch->aspect,
        .stretch = batch->stretch,
        .pivot = {batch->pivot[0], batch->pivot[1]},
        .strip_length = batch->strip_length,
        .flipbook = {columns, rows, batch->frames > 0 ? MIN(batch->frames, cells) : cells, batch->blend_frames},
        .roundness = {batch->drawn_as == GESSO_DRAWN_SPRITES, batch->drawn_as != GESSO_DRAWN_MESHES},
        .cutoff = batch->blend == GESSO_PARTICLES_OPAQUE ? OPAQUE_CUTOFF : 0,
        .softness = batch->softness,
    };
}

/* `arguments` borrows from the others. */
static void supply(const Part *part, const Values *values, GessoDrawArgument depth, GessoDrawArgument *arguments)
{
    const GessoNamedArgument named[] = {
        {"gessoBatchStart", {.numbers = &values->start}},
        {"gessoBatchStride", {.numbers = &values->stride}},
        {"gessoBatchCount", {.numbers = &values->count}},
        {"gessoBatchGroup", {.numbers = &values->group}},
        {"gessoBatchFirst", {.numbers = &values->first}},
        {"gessoBatchDrawnAs", {.numbers = &values->drawn_as}},
        {"gessoBatchFacing", {.numbers = &values->facing}},
        {"gessoBatchAxis", {.numbers = values->axis}},
        {"gessoBatchAspect", {.numbers = &values->aspect}},
        {"gessoBatchStretch", {.numbers = &values->stretch}},
        {"gessoBatchPivot", {.numbers = values->pivot}},
        {"gessoBatchStripLength", {.numbers = &values->strip_length}},
        {"gessoBatchFlipbook", {.numbers = values->flipbook}},
        {"gessoBatchFading", {.numbers = values->fading}},
        {"gessoBatchRoundness", {.numbers = values->roundness}},
        {"gessoBatchCutoff", {.numbers = &values->cutoff}},
        {"gessoBatchSoftness", {.numbers = &values->softness}},
        {"gessoBatchHasDepth", {.numbers = &values->has_depth}},
        {"gessoBatchRecords", {.records = part->frame}},
        {"gessoBatchDepth", depth},
        {OWN_DEPTH, depth},
        {0},
    };
    gesso_named_arguments_apply(named, part->look->material->effect, arguments);
}

/* A sprite's texture is clamped, so that one edge does not bleed into the other; along a strip it has to repeat. */
static void repeat_along_strip(const GessoDraw *draw, const GessoPass *pass, GessoSamplerState *tiling)
{
    const int texture = gesso_effect_find_colour_texture(draw->effect);
    const GessoStage *stage = &pass->stages[GESSO_STAGE_PIXEL];
    for (size_t i = 0; i < stage->texture_count; i++) {
        const GessoTextureUse *use = &stage->textures[i];
        if (use->texture != texture || use->sampler < 0)
            continue;
        *tiling = *draw->arguments[use->sampler].sampler;
        if (tiling->address[0] == GESSO_ADDRESS_CLAMP)
            tiling->address[0] = GESSO_ADDRESS_WRAP;
        draw->arguments[use->sampler].sampler = tiling;
        return;
    }
}

static GessoDraw prepare(const GessoDrawing *drawing, const Part *part, const Values *values, const GessoTarget *opaque,
                         GPtrArray *memory)
{
    const GessoParticleBatch *batch = &part->batch;
    const GessoDrawItem item = {
        .mesh = batch->drawn_as == GESSO_DRAWN_MESHES ? batch->mesh : drawing->renderer->quads,
        .material = part->look->material,
        .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
    };
    GessoDraw draw = gesso_drawing_prepare(drawing, &item, part->look->texture, memory);
    const GessoDrawArgument depth = {.depth_of = opaque, .image = drawing->renderer->stand_ins.white};
    supply(part, values, depth, draw.arguments);
    draw.instances = (int)((values->count - 1) / values->group) + 1;
    if (batch->blend_frames && values->flipbook[2] > 1)
        draw.features |= GESSO_FEATURE_FRAME_BLENDING;
    if (opaque && batch->softness > 0)
        draw.features |= GESSO_FEATURE_SOFT_EDGES;
    return draw;
}

/* llvmpipe queues gigabytes of triangles unless it is waited for. `draw` borrows from `values`. */
static bool add_pass_in_slices(const GessoDrawing *drawing, GessoDraw draw, Values *values, const GessoPass *pass,
                               GessoPassStates states)
{
    const int all = draw.instances;
    const int most = (int)MAX(3 * TRIANGLES_IN_SLICE / MAX(draw.mesh->index_count, 1), 1);
    for (int first = 0; first < all; first += most) {
        if (first > 0)
            gesso_device_catch_up(drawing->renderer->device);
        values->first = first;
        draw.instances = MIN(most, all - first);
        draw.filled = MIN(draw.instances, values->count / values->group - first);
        if (!gesso_drawing_add_pass(drawing, draw, pass, states))
            return false;
    }
    return true;
}

/* `opaque` is NULL where there is no depth to read. */
static bool draw_part(const GessoDrawing *drawing, const Part *part, const GessoTarget *opaque)
{
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    Values values = get_values(&part->batch);
    values.has_depth = opaque != NULL;
    const GessoDraw draw = prepare(drawing, part, &values, opaque, memory);
    GessoDrawing far = *drawing;
    far.veiled = gesso_effect_shows_scene(draw.effect) ? NULL : &part->bounds;
    for (size_t i = 0; i < part->technique->pass_count; i++) {
        const GessoPass *pass = &part->technique->passes[i];
        GessoPassStates states;
        if (!gesso_batch_get_states(&part->batch, part->technique, i, &states))
            continue;
        gesso_blend_get_fading(&states.blend, values.fading);
        if (part->batch.drawn_as == GESSO_DRAWN_STRIPS && part->batch.strip_length > 1)
            repeat_along_strip(&draw, pass, &values.tiling);
        if (!add_pass_in_slices(&far, draw, &values, pass, states))
            return false;
    }
    return true;
}

static bool reads_depth(const Part *part)
{
    const GessoEffect *effect = part->look->material->effect;
    const int own = gesso_effect_find_variable(effect, OWN_DEPTH);
    return part->batch.softness > 0 || (own >= 0 && effect->variables[own].used);
}

static bool keep_depth(const GessoDrawing *drawing, GessoTarget *opaque)
{
    const GessoTarget *drawn = drawing->where.target;
    if (!gesso_target_prepare(opaque, drawn->width, drawn->height, GESSO_PIXELS_RGBA8, true, drawing->problems))
        return false;
    gesso_target_copy_depth(opaque, drawn);
    return true;
}

static bool refracts(const Part *part)
{
    return gesso_effect_refracts(part->look->material->effect);
}

/* Last of all, and into a fresh copy, so that haze bends the flames and smoke too. */
static bool add_refracting(const GessoDrawing *drawing, const GArray *parts, const GessoTarget *opaque)
{
    const GessoEffect *copied_for = NULL;
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        const GessoEffect *effect = part->look->material->effect;
        if (!refracts(part))
            continue;
        if (effect != copied_for && !gesso_drawing_copy_scene(drawing, effect))
            return false;
        copied_for = effect;
        gesso_device_name_pass(drawing->renderer->device, "Haze");
        if (!draw_part(drawing, part, opaque))
            return false;
    }
    return true;
}

bool gesso_drawing_add_particles(const GessoDrawing *drawing, GessoTarget *opaque)
{
    g_autoptr(GArray) parts = list_parts(drawing);
    if (!parts)
        return false;
    if (parts->len > 0)
        gesso_drawing_see_through_glass(drawing);

    gesso_device_name_pass(drawing->renderer->device, "Particles");
    bool has_depth = drawing->has_depth || drawing->view->scene->items->len > 0 || drawing->view->scene->ground;
    bool needs_depth = false;
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        const bool is_opaque = gesso_batch_is_opaque(&part->batch, part->technique);
        has_depth |= is_opaque;
        needs_depth |= !is_opaque && reads_depth(part);
        if (is_opaque && !refracts(part) && !draw_part(drawing, part, NULL))
            return false;
    }
    const bool keeps_depth = has_depth && needs_depth;
    if (keeps_depth && !keep_depth(drawing, opaque))
        return false;
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        if (!gesso_batch_is_opaque(&part->batch, part->technique) && !refracts(part) &&
            !draw_part(drawing, part, keeps_depth ? opaque : NULL))
            return false;
    }
    return add_refracting(drawing, parts, keeps_depth ? opaque : NULL);
}

/* The material places the particle, and its pixel stage gives way to one that counts. */
static bool count_part(const GessoDrawing *drawing, const Part *part)
{
    if (part->technique->pass_count == 0)
        return true;
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    Values values = get_values(&part->batch);
    const GessoDraw draw = prepare(drawing, part, &values, NULL, memory);
    GessoPass pass = gesso_drawing_get_counting_pass(drawing, &part->technique->passes[0]);
    GessoPassStates own;
    gesso_batch_get_states(&part->batch, part->technique, 0, &own);
    pass.states.raster = own.raster;
    return add_pass_in_slices(drawing, draw, &values, &pass, pass.states);
}

bool gesso_drawing_count_particles(const GessoDrawing *drawing)
{
    g_autoptr(GArray) parts = list_parts(drawing);
    for (guint i = 0; parts && i < parts->len; i++)
        if (!count_part(drawing, &g_array_index(parts, Part, i)))
            return false;
    return parts != NULL;
}
