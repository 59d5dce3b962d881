#include "runtime/render/lighting/ways.h"

#include "runtime/gpu/made-targets.h"
#include "runtime/render/footprint.h"
#include "runtime/render/instancing.h"
#include "runtime/render/items.h"
#include "runtime/render/land/survey.h"
#include "runtime/render/lighting/cells.h"

#include <math.h>

#define ONE_LAMP "gessoOneLamp"
#define STENCIL_MARKS 255

/* Each addition to the picture's half floats may lose a part in 1,024. After more than so many, that would show. */
#define FEW_LAMPS 16

enum { TECHNIQUE_LIGHTS, TECHNIQUE_SUM };

/* Compiled from effects/deferred.fx by tools/embed-effect. */
extern const unsigned char gesso_deferred_effect[];
extern const size_t gesso_deferred_effect_size;

typedef struct {
    GessoTarget paint, shape; /* As level/lamps.fxh has them. With a pass for each lamp, `shape` holds their sum. */
    GessoTarget joint;        /* The picture and those two. */
    GessoMaterial *material;
} GBuffer;

/* Only a shader that the compiler has given the outputs for that reads the lamp of a pass. */
static bool can_defer(const GessoQueued *entry)
{
    const GessoTechnique *technique = entry->technique;
    const int lamp = gesso_effect_find_variable(entry->item->material->effect, ONE_LAMP);
    if (technique->pass_count != 1 || lamp < 0 || !gesso_technique_reads(technique, (size_t)lamp))
        return false;
    const GessoPassStates *states = &technique->passes[0].states;
    return !states->blend.enabled && !states->blend.alpha_to_coverage && (states->blend.write_mask & 7) == 7 &&
           states->depth.test && states->depth.write && !states->depth.stencil;
}

static bool may_reach(const GessoSeenLamp *seen, const GessoQueued *entry)
{
    return !entry->item->keeps_shape ||
           gesso_bounds_measure_gap(&entry->bounds, seen->lamp.position) < seen->lamp.range;
}

static bool is_lit(const GArray *lamps, const GessoQueued *entry)
{
    for (guint i = 0; i < lamps->len; i++)
        if (may_reach(&g_array_index(lamps, GessoSeenLamp, i), entry))
            return true;
    return false;
}

/* Where the stencil passes `compare` with `mark`, it is changed by `op`. */
static void set_stencil(GessoPassStates *states, GessoCompare compare, uint32_t mark, GessoStencilOp op)
{
    const GessoStencilFace face = {.pass = op, .compare = compare};
    states->depth.stencil = true;
    states->depth.stencil_read_mask = states->depth.stencil_write_mask = STENCIL_MARKS;
    states->depth.front = states->depth.back = face;
    states->stencil_reference = mark;
}

static void set_adding(GessoPassStates *states)
{
    states->blend = gesso_default_pass_states.blend;
    states->blend.enabled = true;
    states->blend.source = states->blend.destination = states->blend.destination_alpha = GESSO_BLEND_ONE;
    states->blend.source_alpha = GESSO_BLEND_ZERO;
    states->depth.write = false;
}

static GessoArea intersect(GessoArea a, GessoArea b)
{
    const int x = MAX(a.x, b.x);
    const int y = MAX(a.y, b.y);
    return (GessoArea){x, y, MIN(a.x + a.width, b.x + b.width) - x, MIN(a.y + a.height, b.y + b.height) - y};
}

/* The pixels of what lies within both the lamp's range and the entry's box. */
static GessoArea find_lit_area(const GessoView *view, const GessoSeenLamp *seen, const GessoQueued *entry)
{
    if (!entry->item->keeps_shape)
        return seen->area;
    const float *place = seen->lamp.position;
    const float gap = gesso_bounds_measure_gap(&entry->bounds, place);
    GessoBounds box = entry->bounds;
    for (int axis = 0; axis < 3; axis++) {
        const float along = fmaxf(fmaxf(box.min[axis] - place[axis], place[axis] - box.max[axis]), 0);
        const float reach = sqrtf(fmaxf(seen->lamp.range * seen->lamp.range - gap * gap + along * along, 0));
        box.min[axis] = fmaxf(box.min[axis], place[axis] - reach);
        box.max[axis] = fminf(box.max[axis], place[axis] + reach);
    }
    const GessoFootprint footprint = gesso_view_find_footprint_of(view, &box);
    return intersect(seen->area, gesso_footprint_get_area(&footprint, view, 1));
}

/* A lamp reaches few of an entry's instances, so each becomes an entry. They keep their shader, and so their depths. */
static GArray *split_instances(const GPtrArray *entries)
{
    GArray *singles = g_array_sized_new(FALSE, FALSE, sizeof(GessoQueued), entries->len);
    for (guint i = 0; i < entries->len; i++) {
        const GessoQueued *entry = entries->pdata[i];
        for (size_t instance = 0; instance < MAX(entry->instances, 1); instance++) {
            const GessoQueued single = entry->placements ? gesso_queued_get_instance(entry, instance) : *entry;
            g_array_append_val(singles, single);
        }
    }
    return singles;
}

/* The stencil lets it light each pixel once, even where two surfaces lie in one plane. */
static bool add_lamp(GessoDrawing drawing, const GArray *entries, const GessoSeenLamp *seen, uint32_t mark)
{
    const GessoArea whole = {0, 0, drawing.view->width, drawing.view->height};
    const GessoArea band = drawing.where.cut.width > 0 ? drawing.where.cut : whole;
    drawing.where.features |= GESSO_FEATURE_ONE_LAMP;
    if (!seen->has_slot)
        drawing.where.features &= ~(uint32_t)GESSO_FEATURE_LAMP_SHADOWS;
    double numbers[sizeof seen->rows / sizeof(float)];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = seen->rows[i / 4][i % 4];
    gesso_workspace_offer_numbers(drawing.workspace, ONE_LAMP, numbers, G_N_ELEMENTS(numbers));
    for (guint i = 0; i < entries->len; i++) {
        const GessoQueued *entry = &g_array_index(entries, GessoQueued, i);
        if (!may_reach(seen, entry))
            continue;
        drawing.where.cut = intersect(band, find_lit_area(drawing.view, seen, entry));
        if (drawing.where.cut.width <= 0 || drawing.where.cut.height <= 0)
            continue;
        GessoPass pass = entry->technique->passes[0];
        set_adding(&pass.states);
        set_stencil(&pass.states, GESSO_COMPARE_NOT_EQUAL, mark, GESSO_STENCIL_REPLACE);
        pass.states.depth.compare = GESSO_COMPARE_EQUAL;
        if (!gesso_drawing_add_queued_passes(&drawing, entry, &pass, 1))
            return false;
    }
    return true;
}

static void clear_g_buffer(gpointer data)
{
    GBuffer *buffer = data;
    gesso_joint_target_release(&buffer->joint);
    gesso_target_release(&buffer->paint);
    gesso_target_release(&buffer->shape);
    g_clear_pointer(&buffer->material, gesso_material_unref);
}

static GessoMaterial *new_deferred_material(void)
{
    GessoReader in = {.data = gesso_deferred_effect, .left = gesso_deferred_effect_size};
    g_autoptr(GessoEffect) effect = gesso_effect_read(&in);
    g_assert(effect);
    effect->linear = true;
    effect->format |= GESSO_IN_LEVEL;
    return gesso_material_new(effect, NULL, NULL);
}

static GBuffer *get_g_buffer(const GessoDrawing *drawing)
{
    GBuffer *buffer = gesso_workspace_keep(drawing->workspace, "G-buffer", sizeof *buffer, clear_g_buffer);
    if (!buffer->material)
        buffer->material = new_deferred_material();
    return buffer;
}

/* Adds to the picture with a pass of deferred.fx. */
static bool add_over_screen(const GessoDrawing *drawing, const GBuffer *buffer, GessoPass pass)
{
    const GessoDrawItem screen = {
        .mesh = drawing->renderer->screen_effects.triangle,
        .material = buffer->material,
        .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
    };
    set_adding(&pass.states);
    return gesso_drawing_add_item(drawing, &screen, &pass, 1);
}

static bool add_lamps(const GessoDrawing *drawing, const GPtrArray *entries)
{
    const GArray *lamps = drawing->level->lamps;
    g_autoptr(GArray) singles = split_instances(entries);
    for (guint i = 0; i < lamps->len; i++) {
        const uint32_t mark = 1 + i % STENCIL_MARKS;
        if (!add_lamp(*drawing, singles, &g_array_index(lamps, GessoSeenLamp, i), mark))
            return false;
        if (mark == STENCIL_MARKS || i + 1 == lamps->len)
            gesso_target_fill_stencil(drawing->where.target, 0);
    }
    return true;
}

/* Sums them in whole floats, and adds that to the picture once. */
static bool add_many_lamps(const GessoDrawing *drawing, const GPtrArray *entries)
{
    const GessoTarget *picture = drawing->where.target;
    GBuffer *buffer = get_g_buffer(drawing);
    GessoTarget *sum = &buffer->shape;
    const GessoTarget *const colours[GESSO_MOST_COLOUR_TARGETS] = {sum};
    if (!gesso_target_prepare(sum, picture->width, picture->height, GESSO_PIXELS_RGBA32F, false, drawing->problems) ||
        !gesso_joint_target_set(&buffer->joint, colours, picture, drawing->problems))
        return false;
    gesso_target_clear_colour(sum, (const float[4]){0});
    GessoDrawing summing = *drawing;
    summing.where.target = &buffer->joint;
    if (!add_lamps(&summing, entries))
        return false;
    gesso_workspace_offer_texture(drawing->workspace, "gessoLampSum", (GessoDrawArgument){.target = sum});
    return add_over_screen(drawing, buffer, buffer->material->effect->techniques[TECHNIQUE_SUM].passes[0]);
}

static bool add_pass_per_light(const GessoDrawing *drawing, const GPtrArray *entries)
{
    GessoDrawing base = *drawing;
    base.where.features |= GESSO_FEATURE_DEFERS_LAMPS;
    gesso_device_name_pass(drawing->renderer->device, "Opaque");
    for (guint i = 0; i < entries->len; i++)
        if (!gesso_drawing_add_queued(&base, entries->pdata[i]))
            return false;
    gesso_device_name_pass(drawing->renderer->device, "Lights");
    return drawing->level->lamps->len > FEW_LAMPS ? add_many_lamps(drawing, entries) : add_lamps(drawing, entries);
}

static GBuffer *prepare_g_buffer(const GessoDrawing *drawing)
{
    const GessoTarget *picture = drawing->where.target;
    GBuffer *buffer = get_g_buffer(drawing);
    const GessoTarget *const colours[GESSO_MOST_COLOUR_TARGETS] = {picture, &buffer->paint, &buffer->shape};
    const int width = picture->width;
    const int height = picture->height;
    const bool is_ready =
        gesso_target_prepare(&buffer->paint, width, height, GESSO_PIXELS_RGBA16F, false, drawing->problems) &&
        gesso_target_prepare(&buffer->shape, width, height, GESSO_PIXELS_RGBA32F, false, drawing->problems) &&
        gesso_joint_target_set(&buffer->joint, colours, picture, drawing->problems);
    return is_ready ? buffer : NULL;
}

/* The stencil marks the pixels that hold a surface, so nothing needs clearing. */
static bool fill_g_buffer(GessoDrawing drawing, const GPtrArray *entries, GBuffer *buffer)
{
    drawing.where.target = &buffer->joint;
    drawing.where.features |= GESSO_FEATURE_DEFERS_LAMPS;
    gesso_device_name_pass(drawing.renderer->device, "G-buffer");
    for (guint i = 0; i < entries->len; i++) {
        const GessoQueued *entry = entries->pdata[i];
        GessoPass pass = entry->technique->passes[0];
        set_stencil(&pass.states, GESSO_COMPARE_ALWAYS, 1, GESSO_STENCIL_REPLACE);
        pass.states.blends_apart = true;
        for (int later = 0; later < GESSO_LATER_BLENDS; later++)
            pass.states.later_blends[later] = gesso_default_pass_states.blend;
        if (!gesso_drawing_add_queued_passes(&drawing, entry, &pass, 1))
            return false;
    }
    return true;
}

static bool add_deferred(const GessoDrawing *drawing, const GPtrArray *entries)
{
    GBuffer *buffer = prepare_g_buffer(drawing);
    if (!buffer || !fill_g_buffer(*drawing, entries, buffer))
        return false;
    gesso_workspace_offer_texture(drawing->workspace, "gessoPaints", (GessoDrawArgument){.target = &buffer->paint});
    gesso_workspace_offer_texture(drawing->workspace, "gessoShapes", (GessoDrawArgument){.target = &buffer->shape});
    GessoPass pass = buffer->material->effect->techniques[TECHNIQUE_LIGHTS].passes[0];
    set_stencil(&pass.states, GESSO_COMPARE_EQUAL, 1, GESSO_STENCIL_ZERO);
    gesso_device_name_pass(drawing->renderer->device, "Lights");
    return add_over_screen(drawing, buffer, pass);
}

/* A readout shows what one draw gives, so that has to be all. A target of eight bits would round each lamp. */
static GessoLightingWay choose_way(const GessoDrawing *drawing)
{
    const bool has_lamps = drawing->level && drawing->where.features & GESSO_FEATURE_LAMPS;
    const bool can_add = !drawing->tap && drawing->where.target->format != GESSO_PIXELS_RGBA8;
    return has_lamps && can_add ? drawing->view->scene->outdoors->way : GESSO_LIGHTING_TILED;
}

bool gesso_drawing_add_opaque_items(const GessoDrawing *drawing, const GessoQueue *queue)
{
    const GessoLightingWay way = choose_way(drawing);
    if (way == GESSO_LIGHTING_TILED)
        return gesso_drawing_add_opaque_turn(drawing, queue);

    g_autoptr(GPtrArray) deferred = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (GessoQueued *entry = queue->entries; entry < queue->entries + queue->count; entry++)
        if (entry->turn == GESSO_TURN_OPAQUE)
            g_ptr_array_add(can_defer(entry) && is_lit(drawing->level->lamps, entry) ? deferred : others, entry);
    if (deferred->len > 0 && !(way == GESSO_LIGHTING_DEFERRED ? add_deferred : add_pass_per_light)(drawing, deferred))
        return false;
    gesso_device_name_pass(drawing->renderer->device, "Opaque");
    for (guint i = 0; i < others->len; i++)
        if (!gesso_drawing_add_queued(drawing, others->pdata[i]))
            return false;
    return true;
}
