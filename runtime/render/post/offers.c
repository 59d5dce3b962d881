#include "runtime/render/post/offers.h"

#include "materials/post-kind.h"
#include "runtime/gpu/made-targets.h"

#define MOTION "gessoSceneMotion"

/* The usual stand-in is white, which would be great speed. */
static bool offer_stillness(const GessoDrawing *drawing, const GessoEffect *effect)
{
    static const GessoMadeTexture half_floats = {.format = {GESSO_PIXELS_RGBA16F, .channels = 4}, .mips = 1};
    if (!gesso_effect_reads_offer(effect, MOTION) ||
        gesso_workspace_find(drawing->workspace, &effect->variables[gesso_effect_find_variable(effect, MOTION)]))
        return true;
    GessoTarget *still = gesso_workspace_keep_target(drawing->workspace, "post stillness");
    gesso_workspace_offer_texture(drawing->workspace, MOTION, (GessoDrawArgument){.target = still});
    return gesso_made_target_prepare(still, 3, 3, &half_floats, drawing->problems);
}

bool gesso_drawing_offer_to_post(const GessoDrawing *drawing, const GessoEffect *effect, float strength)
{
    if (!drawing->workspace)
        return true;
    gesso_workspace_offer_numbers(drawing->workspace, GESSO_POST_STRENGTH, (const double[]){strength}, 1);
    gesso_workspace_offer_numbers(drawing->workspace, "gessoPostQuality",
                                  (const double[]){drawing->view->scene->quality}, 1);
    return offer_stillness(drawing, effect);
}
