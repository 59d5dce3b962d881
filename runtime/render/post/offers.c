#include "runtime/render/post/offers.h"

#include "materials/post-kind.h"
#include "runtime/gpu/made-targets.h"
#include "runtime/render/lettering/lettering.h"
#include "runtime/render/lettering/painting.h"
#include "runtime/render/post/stack.h"

#define MOTION "gessoSceneMotion"
#define SIGNS "gessoSceneSigns"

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

bool gesso_drawing_offer_to_post(const GessoDrawing *drawing, const GessoEffect *effect, float strength, int coarseness)
{
    if (!drawing->workspace)
        return true;
    gesso_workspace_offer_numbers(drawing->workspace, GESSO_POST_STRENGTH, (const double[]){strength}, 1);
    gesso_workspace_offer_numbers(drawing->workspace, "gessoPostQuality",
                                  (const double[]){drawing->view->scene->quality}, 1);
    gesso_workspace_offer_numbers(drawing->workspace, GESSO_POST_COARSENESS, (const double[]){coarseness}, 1);
    return offer_stillness(drawing, effect);
}

static void release_joint(gpointer joint)
{
    gesso_joint_target_release(joint);
}

/* They are drawn again, against the picture's depth. */
bool gesso_drawing_offer_signs(const GessoDrawing *drawing)
{
    static const GessoMadeTexture bytes = {.format = {GESSO_PIXELS_RGBA8, .channels = 4}, .mips = 1};
    const GessoScene *scene = drawing->view->scene;
    if (!gesso_scene_has_signs(scene) || !gesso_post_stack_reads(scene->post, SIGNS))
        return true;
    const GessoTarget *picture = drawing->where.target;
    GessoTarget *signs = gesso_workspace_keep_target(drawing->workspace, "post signs");
    GessoDrawing masking = *drawing;
    masking.as_layer = false;
    masking.where.target = gesso_workspace_keep(drawing->workspace, "post signs joint", sizeof *signs, release_joint);
    if (!gesso_made_target_prepare(signs, picture->width, picture->height, &bytes, drawing->problems) ||
        !gesso_joint_target_set(masking.where.target, (const GessoTarget *[GESSO_MOST_COLOUR_TARGETS]){signs}, picture,
                                drawing->problems))
        return false;
    gesso_target_clear_colour(signs, (const float[4]){0});
    gesso_workspace_offer_texture(drawing->workspace, SIGNS, (GessoDrawArgument){.target = signs});
    gesso_workspace_offer_numbers(drawing->workspace, "gessoSceneHasSigns", (const double[]){1}, 1);
    return gesso_drawing_add_signs(&masking);
}
