#include "runtime/render/atmosphere/haze.h"

#include "runtime/render/atmosphere/atmosphere.h"
#include "runtime/render/atmosphere/offering.h"
#include "runtime/render/sea/murk.h"

#define FAINTEST 0.004f /* Less haze than this could not be seen. */

/* Compiled from effects/haze.fx by tools/embed-effect. */
extern const unsigned char gesso_haze_effect[];
extern const size_t gesso_haze_effect_size;

typedef struct {
    GessoMaterial *material;
    GessoTarget copy;
} Haze;

static void clear_haze(gpointer data)
{
    Haze *haze = data;
    gesso_material_unref(haze->material);
    gesso_target_release(&haze->copy);
}

static Haze *get_haze(const GessoDrawing *drawing)
{
    Haze *haze = gesso_workspace_keep(drawing->workspace, "haze", sizeof *haze, clear_haze);
    if (!haze->material) {
        g_autoptr(GessoEffect) effect =
            gesso_effect_read(&(GessoReader){.data = gesso_haze_effect, .left = gesso_haze_effect_size});
        haze->material = gesso_material_new(effect, NULL, NULL);
    }
    return haze;
}

static float get_thickest(const GessoScene *scene)
{
    const vec3s thickness = gesso_weather_get_thickness(&scene->atmosphere->weather);
    return thickness.x + thickness.y + thickness.z;
}

/* The depth at which haze begins to show. The pass is drawn there, so that what is nearer costs nothing. */
static double find_start(const GessoView *view)
{
    const float thickest = get_thickest(view->scene);
    const float slant = sqrtf(1 + view->spread[0] * view->spread[0] + view->spread[1] * view->spread[1]);
    const double ahead = FAINTEST / (thickest * slant);
    const float *projection = view->projection;
    return fmax((projection[14] - ahead * projection[10]) / (projection[15] - ahead * projection[11]), 0);
}

bool gesso_drawing_add_haze(GessoDrawing *drawing)
{
    const GessoScene *scene = drawing->view->scene;
    const GessoTarget *drawn = drawing->where.target;
    if (!(drawing->where.features & GESSO_FEATURE_ATMOSPHERE) || scene->camera.is_orthographic ||
        get_thickest(scene) <= 0)
        return true;
    drawing->is_hazed = true;
    const double start = find_start(drawing->view);
    if (start >= 1)
        return true;
    Haze *haze = get_haze(drawing);
    gesso_device_name_pass(drawing->renderer->device, "Distance haze");
    if (!gesso_target_prepare(&haze->copy, drawn->width, drawn->height, GESSO_PIXELS_RGBA8, true, drawing->problems))
        return false;
    gesso_target_copy_depth(&haze->copy, drawn);

    const GessoDrawItem item = {
        .mesh = drawing->renderer->screen_effects.triangle, .material = haze->material, .layer = GESSO_LAYER_BEHIND};
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    GessoDraw draw = gesso_drawing_prepare(drawing, &item, NULL, memory);
    draw.features &= GESSO_FEATURE_ATMOSPHERE | GESSO_FEATURE_MIST;
    const GessoNamedArgument named[] = {{"Depth", {.depth_of = &haze->copy}}, {"Start", {.numbers = &start}}, {0}};
    gesso_named_arguments_apply(named, draw.effect, draw.arguments);
    const GessoPass *passes = draw.effect->techniques[0].passes;
    return gesso_drawing_add_pass(drawing, draw, &passes[0], passes[0].states) &&
           gesso_drawing_add_pass(drawing, draw, &passes[1], passes[1].states);
}

/* Light that is added only fades, as the haze before it is in the picture already. What multiplies is left. */
GessoVeil gesso_drawing_choose_veil(const GessoDrawing *drawing, const GessoBlendState *blend)
{
    const bool is_plain = blend->source == GESSO_BLEND_ONE || blend->source == GESSO_BLEND_SRC_ALPHA;
    if (blend->enabled && (!is_plain || blend->op != GESSO_BLEND_OP_ADD))
        return (GessoVeil){0};
    float nearest[3];
    for (int axis = 0; axis < 3; axis++)
        nearest[axis] = CLAMP(drawing->view->eye[axis], drawing->veiled->min[axis], drawing->veiled->max[axis]);
    GessoVeil veil = {.is_on = true};
    if (!gesso_view_find_murk(drawing->view, nearest, veil.haze))
        gesso_drawing_find_haze(drawing, nearest, veil.haze);
    const bool covers = blend->destination == GESSO_BLEND_INV_SRC_ALPHA || blend->destination == GESSO_BLEND_ZERO;
    if (blend->enabled && !covers)
        glm_vec3_zero(veil.haze);
    veil.is_premultiplied =
        blend->enabled && blend->source == GESSO_BLEND_ONE && blend->destination == GESSO_BLEND_INV_SRC_ALPHA;
    return veil;
}
