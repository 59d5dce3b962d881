#include "runtime/render/land/survey.h"

#include "runtime/gpu/made-targets.h"
#include "runtime/render/items.h"
#include "runtime/render/land/patches.h"

#define TECHNIQUE "InTwoSteps"
#define MOST_PIXELS (2560 * 1600) /* Beyond that, triangles are too large for it to be worth the memory. */
#define LAYER_FEATURES (7U * GESSO_FEATURE_TWO_MORE_LAYERS)

enum { SURVEYING, COVERING, STEPS };

typedef struct {
    GessoTarget notes;
    GessoTarget joint; /* Those, and the picture's depth. */
} Survey;

static void clear_survey(gpointer data)
{
    Survey *survey = data;
    gesso_joint_target_release(&survey->joint);
    gesso_target_release(&survey->notes);
}

/* NULL unless it is a terrain with the passes for that. */
static const GessoPass *find_steps(const GessoQueued *entry)
{
    const GessoEffect *effect = entry->item->material->effect;
    if (!entry->item->patches || entry->turn != GESSO_TURN_OPAQUE || entry->technique != effect->techniques ||
        gesso_effect_find_variable(effect, "gessoLandSurvey") < 0)
        return NULL;
    const int index = gesso_effect_find_technique(effect, TECHNIQUE);
    return index > 0 && effect->techniques[index].pass_count == STEPS ? effect->techniques[index].passes : NULL;
}

/* The steps mark their pixels in the stencil, so nothing else may be using that. */
static bool can_survey(const GessoDrawing *drawing, const GessoQueue *queue)
{
    const GessoTarget *target = drawing->where.target;
    if (!drawing->view->scene->lands || !drawing->workspace || drawing->tap || drawing->as_layer || !target->depth ||
        target->depth_format || target->samples > 0 || drawing->where.area.width > 0 ||
        target->width * target->height > MOST_PIXELS)
        return false;
    for (const GessoQueued *entry = queue->entries; entry < queue->entries + queue->count; entry++)
        for (size_t i = 0; entry->turn <= GESSO_TURN_OPAQUE && i < entry->technique->pass_count; i++)
            if (entry->technique->passes[i].states.depth.stencil)
                return false;
    return true;
}

static bool is_same_land(const GessoQueued *a, const GessoQueued *b)
{
    return b->item->patches && a->item->material == b->item->material;
}

static Survey *prepare_survey(const GessoDrawing *drawing)
{
    const GessoTarget *picture = drawing->where.target;
    Survey *survey = gesso_workspace_keep(drawing->workspace, "survey of terrains", sizeof *survey, clear_survey);
    const GessoTarget *const colours[GESSO_MOST_COLOUR_TARGETS] = {&survey->notes};
    const bool is_ready = gesso_target_prepare(&survey->notes, picture->width, picture->height, GESSO_PIXELS_RGBA32F,
                                               false, drawing->problems) &&
                          gesso_joint_target_set(&survey->joint, colours, picture, drawing->problems);
    return is_ready ? survey : NULL;
}

/* All its rings, of which `first` is the nearest. */
static bool add_land(const GessoDrawing *drawing, const GessoQueue *queue, const GessoQueued *first)
{
    const GessoPass *steps = find_steps(first);
    Survey *survey = prepare_survey(drawing);
    if (!survey)
        return false;
    GessoDrawing surveying = *drawing;
    surveying.where.target = &survey->joint;
    gesso_workspace_withdraw(drawing->workspace, "gessoLandSurvey");
    for (const GessoQueued *entry = first; entry < queue->entries + queue->count; entry++)
        if (is_same_land(first, entry) && !gesso_drawing_add_item(&surveying, entry->item, &steps[SURVEYING], 1))
            return false;

    GessoDrawing covering = *drawing;
    covering.where.features |= first->item->patches->features & LAYER_FEATURES;
    const GessoDrawItem screen = {.mesh = drawing->renderer->screen_effects.triangle,
                                  .material = first->item->material,
                                  .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    gesso_workspace_offer_texture(drawing->workspace, "gessoLandSurvey", (GessoDrawArgument){.target = &survey->notes});
    return gesso_drawing_add_item(&covering, &screen, &steps[COVERING], 1);
}

static bool is_nearest_ring(const GessoQueue *queue, const GessoQueued *ring)
{
    for (const GessoQueued *entry = queue->entries; entry < ring; entry++)
        if (is_same_land(ring, entry))
            return false;
    return true;
}

bool gesso_drawing_add_opaque_turn(const GessoDrawing *drawing, const GessoQueue *queue)
{
    if (!can_survey(drawing, queue))
        return gesso_drawing_add_turn(drawing, queue, GESSO_TURN_OPAQUE);
    gesso_device_name_pass(drawing->renderer->device, "Opaque");
    bool is_drawn = true;
    for (const GessoQueued *entry = queue->entries; is_drawn && entry < queue->entries + queue->count; entry++) {
        if (find_steps(entry))
            is_drawn = !is_nearest_ring(queue, entry) || add_land(drawing, queue, entry);
        else if (entry->turn == GESSO_TURN_OPAQUE)
            is_drawn = gesso_drawing_add_queued(drawing, entry);
    }
    return is_drawn;
}
