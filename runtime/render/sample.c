#include "runtime/render/sample.h"

#include "runtime/render/ambient.h"
#include "runtime/render/atmosphere/haze.h"
#include "runtime/render/atmosphere/offering.h"
#include "runtime/render/batches.h"
#include "runtime/render/ground.h"
#include "runtime/render/items.h"
#include "runtime/render/land/estate.h"
#include "runtime/render/lettering/painting.h"
#include "runtime/render/lighting/lamps.h"
#include "runtime/render/lighting/ways.h"
#include "runtime/render/motion/motion-pass.h"
#include "runtime/render/occlusion/occlusion.h"
#include "runtime/render/post/running.h"
#include "runtime/render/post/stack.h"
#include "runtime/render/refraction/refraction.h"
#include "runtime/render/sea/murk.h"
#include "runtime/render/sea/passes.h"
#include "runtime/render/shadows/lamp-shadows.h"

/* In sixteenths. No two share a row or a column of the pixel's 8 x 8 grid, so edges near either axis get eight
 * levels. */
static const GessoSample pattern[GESSO_FULL_SAMPLES] = {
    {{0, 0}, 8}, {{-7, 7}, 3}, {{5, -5}, 13}, {{3, 5}, 5}, {{-5, -3}, 11}, {{7, 1}, 1}, {{-1, -7}, 15}, {{-3, 3}, 9},
};

GessoSample gesso_sample_get(int index)
{
    const GessoSample *sample = &pattern[index];
    return (GessoSample){{sample->shift[0] / 16, sample->shift[1] / 16}, sample->least_alpha / 16};
}

bool gesso_scene_is_drawn_whole(const GessoScene *scene)
{
    return gesso_scene_refracts(scene) || scene->post != NULL || scene->sea != NULL;
}

static bool add_overdraw(const GessoDrawing *drawing)
{
    gesso_device_name_pass(drawing->renderer->device, "Overdraw");
    return gesso_drawing_count_items(drawing) && gesso_drawing_count_particles(drawing);
}

static bool add_opaque(GessoDrawing *drawing, const GessoQueue *queue)
{
    const bool is_under_sea = gesso_view_find_sea_side(drawing->view) == GESSO_SEA_SIDE_UNDER;
    gesso_device_name_pass(drawing->renderer->device, "Backdrop");
    return gesso_drawing_add_tiled_room(drawing) && gesso_drawing_add_ground(drawing) &&
           gesso_drawing_add_turn(drawing, queue, GESSO_TURN_BENEATH) &&
           gesso_drawing_add_opaque_items(drawing, queue) &&
           gesso_drawing_add_turn(drawing, queue, GESSO_TURN_BEHIND) &&
           (is_under_sea || gesso_drawing_add_haze(drawing)) && gesso_drawing_add_signs(drawing);
}

static bool add_blended(GessoDrawing *drawing, const GessoQueue *queue, GessoTarget *opaque)
{
    drawing->where.features &= ~(uint32_t)GESSO_FEATURE_OCCLUSION;
    const bool has_post = gesso_scene_has_post(drawing->view->scene); /* Then overlays come after it. */
    return gesso_drawing_add_sea(drawing, queue, opaque) && gesso_drawing_add_blended_items(drawing, queue) &&
           (has_post || gesso_drawing_add_turn(drawing, queue, GESSO_TURN_ABOVE)) &&
           gesso_drawing_add_particles(drawing, opaque);
}

bool gesso_drawing_add_scene(GessoDrawing drawing, GessoTarget *opaque)
{
    GessoRenderer *renderer = drawing.renderer;
    const GessoView *view = drawing.view;
    GessoShadows shadows;
    if (!gesso_shadow_maps_update(renderer, view, &shadows, drawing.problems) ||
        !gesso_drawing_add_lamp_shadows(&drawing) || !gesso_drawing_add_lands(&drawing))
        return false;
    if (view->scene->outdoors && shadows.cascades.count == 0)
        drawing.where.features |= GESSO_FEATURE_NO_SUN_SHADOWS;
    gesso_drawing_offer_environment(&drawing);
    if (!gesso_drawing_offer_atmosphere(&drawing))
        return false;
    g_autoptr(GessoLevelValues) level =
        view->scene->outdoors
            ? gesso_level_values_new(view, &shadows, &renderer->shadow_maps.shown, drawing.where.least_alpha)
            : NULL;
    if (level)
        level->lamps = gesso_drawing_offer_lamps(&drawing);
    drawing.level = level;
    if (view->scene->overdraw)
        return add_overdraw(&drawing);
    g_autoptr(GessoQueue) queue = gesso_queue_new(&drawing);
    return queue && gesso_drawing_add_occlusion(&drawing, queue) && add_opaque(&drawing, queue) &&
           add_blended(&drawing, queue, opaque) && gesso_drawing_add_motion(&drawing) &&
           (!gesso_scene_has_post(view->scene) || gesso_drawing_add_post(&drawing, queue));
}
