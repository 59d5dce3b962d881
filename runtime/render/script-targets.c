#include "runtime/render/script-targets.h"

#include "runtime/gpu/made-targets.h"

#include <math.h>

#define MOST_MIB 2048 /* Of all the targets of a technique. */

typedef struct {
    int variable;
    GessoMadeTexture made;
    GessoTarget drawn;
    GessoTarget copy;      /* To read while `drawn` is drawn into. */
    GessoTarget *borrowed; /* In place of `drawn`. */
    bool carries;
    GessoTarget before, after; /* This frame; only if it carries. */
} Slot;

struct GessoScriptTargets {
    GessoEffect *effect;
    const GessoTechnique *technique;
    GArray *slots; /* Slot. The first is the picture's, and has no `drawn` of its own. */
    GessoTarget *picture;
    GessoTarget joint, spare_depth;
    bool has_before, has_after;
    double time;
    GessoScriptInput input; /* Only its pointer. */
};

static const GessoMadeTexture spare_depth = {.kind = GESSO_MADE_DEPTH_TARGET};

static Slot *get_slot(const GessoScriptTargets *targets, guint index)
{
    return &g_array_index(targets->slots, Slot, index);
}

static GessoTarget *get_drawn(const GessoScriptTargets *targets, Slot *slot)
{
    if (slot->borrowed)
        return slot->borrowed;
    return slot->variable == GESSO_THE_PICTURE ? targets->picture : &slot->drawn;
}

static void clear_slot(gpointer data)
{
    Slot *slot = data;
    gesso_target_release(&slot->drawn);
    gesso_target_release(&slot->copy);
    gesso_target_release(&slot->before);
    gesso_target_release(&slot->after);
}

GessoScriptTargets *gesso_script_targets_new(const GessoMaterial *material)
{
    GessoScriptTargets *targets = g_new0(GessoScriptTargets, 1);
    GessoEffect *effect = material->effect;
    targets->effect = gesso_effect_ref(effect);
    targets->technique = &effect->techniques[material->technique];
    targets->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    g_array_set_clear_func(targets->slots, clear_slot);
    const Slot picture = {GESSO_THE_PICTURE, .made = {.format.channels = 4, .mips = 1}};
    g_array_append_val(targets->slots, picture);
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoMadeTexture *made = effect->variables[i].made;
        if (made && gesso_script_names(targets->technique->script, i))
            g_array_append_vals(targets->slots, &(Slot){(int)i, .made = *made}, 1);
    }
    return targets;
}

void gesso_script_targets_free(GessoScriptTargets *targets)
{
    gesso_joint_target_release(&targets->joint);
    gesso_target_release(&targets->spare_depth);
    g_array_unref(targets->slots);
    gesso_effect_unref(targets->effect);
    g_free(targets);
}

bool gesso_script_targets_suit(const GessoScriptTargets *targets, const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    return targets->effect->serial == effect->serial &&
           targets->technique->script->steps == effect->techniques[material->technique].script->steps;
}

/* Only an effect that knows of frames means to paint over the last one. Any other blends over the backdrop. */
static bool paints(const GessoEffect *effect)
{
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoSupplyKind kind = effect->variables[i].supply.kind;
        if (kind == GESSO_SUPPLY_RESET_PULSE || kind == GESSO_SUPPLY_LEFT_MOUSE_DOWN)
            return true;
    }
    return false;
}

static void find_carriers(GessoScriptTargets *targets, const GessoMaterial *material)
{
    g_autoptr(GArray) plan = gesso_script_plan(material, false, NULL);
    for (guint i = 0; i < targets->slots->len; i++) {
        Slot *slot = get_slot(targets, i);
        const bool may = i == 0 ? paints(targets->effect) : slot->made.kind == GESSO_MADE_COLOUR_TARGET;
        slot->carries = may && gesso_script_plan_carries(plan, targets->technique, slot->variable);
    }
}

bool gesso_script_targets_begin_frame(GessoScriptTargets *targets, const GessoScene *scene,
                                      const GessoMaterial *material)
{
    const GessoScriptInput *was = &targets->input;
    const GessoScriptInput *is = &scene->script_input;
    const bool ends_stroke =
        was->is_pressed && (!is->is_pressed || is->pointer[0] != was->pointer[0] || is->pointer[1] != was->pointer[1]);
    if (scene->time < targets->time) {
        targets->has_before = targets->has_after = false;
    } else if (targets->has_after && (scene->time > targets->time || ends_stroke)) {
        for (guint i = 0; i < targets->slots->len; i++) {
            Slot *slot = get_slot(targets, i);
            const GessoTarget free_one = slot->before;
            slot->before = slot->after;
            slot->after = free_one;
        }
        targets->has_before = true;
        targets->has_after = false;
    }
    targets->time = scene->time;
    targets->input = *is;
    find_carriers(targets, material);
    return !targets->has_before;
}

void gesso_script_targets_borrow(GessoScriptTargets *targets, int variable, GessoTarget *target)
{
    for (guint i = 1; i < targets->slots->len; i++)
        if (get_slot(targets, i)->variable == variable)
            get_slot(targets, i)->borrowed = target;
}

void gesso_script_targets_coarsen(GessoScriptTargets *targets, int coarseness)
{
    for (guint i = 1; i < targets->slots->len; i++) {
        Slot *slot = get_slot(targets, i);
        const float *ratio = targets->effect->variables[slot->variable].made->ratio;
        for (int axis = 0; axis < 2; axis++)
            slot->made.ratio[axis] = ratio[axis] < 1 ? ratio[axis] / (float)coarseness : ratio[axis];
    }
}

static int choose_side(const GessoMadeTexture *made, int axis, int pictures)
{
    const int side = made->size[axis] > 0 ? made->size[axis] : (int)lroundf(made->ratio[axis] * (float)pictures);
    return CLAMP(side, 1, GESSO_MOST_TARGET_SIDE);
}

static bool check_memory(const GessoScriptTargets *targets, GessoDiagnostics *problems)
{
    uint64_t bytes = 0;
    for (guint i = 1; i < targets->slots->len; i++) {
        const Slot *slot = get_slot(targets, i);
        const uint64_t copies = slot->carries ? 4 : 1;
        bytes += copies * choose_side(&slot->made, 0, targets->picture->width) *
                 choose_side(&slot->made, 1, targets->picture->height) *
                 gesso_pixel_format_get_info(slot->made.format.pixels)->block_bytes;
    }
    if (bytes >> 20 > MOST_MIB)
        gesso_diagnostics_error(problems, targets->technique->script->place,
                                "the render targets of this script need more than the limit of %d MiB; make them or "
                                "the picture smaller",
                                MOST_MIB);
    return bytes >> 20 <= MOST_MIB;
}

bool gesso_script_targets_rewind(GessoScriptTargets *targets, GessoTarget *picture, GessoDiagnostics *problems)
{
    targets->picture = picture;
    get_slot(targets, 0)->made.format.pixels = picture->format;
    if (!check_memory(targets, problems))
        return false;
    for (guint i = 0; i < targets->slots->len; i++) {
        Slot *slot = get_slot(targets, i);
        if (slot->borrowed)
            continue;
        if (i > 0 && !gesso_made_target_prepare(&slot->drawn, choose_side(&slot->made, 0, picture->width),
                                                choose_side(&slot->made, 1, picture->height), &slot->made, problems))
            return false;
        if (slot->carries && targets->has_before && slot->before.colour)
            gesso_made_target_copy(get_drawn(targets, slot), &slot->before);
        else if (slot->drawn.colour)
            gesso_target_clear_colour(&slot->drawn, (const float[4]){0});
        else if (slot->drawn.depth)
            gesso_target_clear_depth(&slot->drawn);
    }
    if (targets->spare_depth.depth)
        gesso_target_clear_depth(&targets->spare_depth);
    return true;
}

static bool copy_into(GessoTarget *copy, const GessoTarget *source, const Slot *slot, GessoDiagnostics *problems)
{
    if (!gesso_made_target_prepare(copy, source->width, source->height, &slot->made, problems))
        return false;
    gesso_made_target_copy(copy, source);
    return true;
}

bool gesso_script_targets_keep(GessoScriptTargets *targets, GessoDiagnostics *problems)
{
    for (guint i = 0; i < targets->slots->len; i++) {
        Slot *slot = get_slot(targets, i);
        if (slot->carries && !copy_into(&slot->after, get_drawn(targets, slot), slot, problems))
            return false;
    }
    targets->has_after = true;
    return true;
}

GessoTarget *gesso_script_targets_get(GessoScriptTargets *targets, int variable)
{
    for (guint i = 0; i < targets->slots->len; i++)
        if (get_slot(targets, i)->variable == variable)
            return get_drawn(targets, get_slot(targets, i));
    return NULL;
}

GessoTarget *gesso_script_targets_bind(GessoScriptTargets *targets, const GessoScriptAct *act,
                                       const GessoTarget *colour, GessoDiagnostics *problems)
{
    const GessoTarget *colours[GESSO_MOST_COLOUR_TARGETS] = {
        colour ? colour : gesso_script_targets_get(targets, act->colours[0])};
    for (int i = 1; i < GESSO_MOST_COLOUR_TARGETS && !colour && act->kind != GESSO_STEP_DRAW_SCENE; i++)
        if (act->colours[i] != GESSO_THE_PICTURE)
            colours[i] = gesso_script_targets_get(targets, act->colours[i]);
    GessoTarget *depth = gesso_script_targets_get(targets, act->depth);
    g_assert(colours[0] && depth);
    /* Direct3D would refuse the draw, and OpenGL would cut it to the smaller. */
    if (depth->width < colours[0]->width || depth->height < colours[0]->height) {
        depth = &targets->spare_depth;
        if (!gesso_made_target_prepare(depth, colours[0]->width, colours[0]->height, &spare_depth, problems))
            return NULL;
    }
    return gesso_joint_target_set(&targets->joint, colours, depth, problems) ? &targets->joint : NULL;
}

bool gesso_script_targets_lend(GessoScriptTargets *targets, const GessoScriptAct *act, bool first,
                               GessoDrawArgument *arguments, GessoDiagnostics *problems)
{
    for (guint i = 1; i < targets->slots->len; i++) {
        Slot *slot = get_slot(targets, i);
        if (!gesso_act_reads(act, targets->technique, slot->variable))
            continue;
        const bool is_bound = gesso_act_binds(act, slot->variable);
        const GessoTarget *read = is_bound ? &slot->copy : get_drawn(targets, slot);
        if (first && is_bound && !copy_into(&slot->copy, &slot->drawn, slot, problems))
            return false;
        if (first && read->colour && slot->made.mips != 1)
            gesso_made_target_make_mips(read);
        arguments[slot->variable].target = read->colour ? read : NULL;
        arguments[slot->variable].depth_of = read->colour ? NULL : read;
    }
    return true;
}
