#include "runtime/render/ground.h"

#include "runtime/render/canvas.h"

#include <cglm/vec3.h>

#define REACH 1.25f /* In distances from the eye to the ground beneath what it looks at. */
#define OPACITY_FROM_BELOW 0.3

bool gesso_drawing_add_ground(const GessoDrawing *drawing)
{
    const GessoView *view = drawing->view;
    const GessoScene *scene = view->scene;
    if (scene->fill_picture || !(scene->ground || scene->grid))
        return true;

    vec3 eye = {view->eye[0], view->eye[1], view->eye[2]};
    vec3 middle = {scene->camera.target[0], 0, scene->camera.target[2]};
    const bool from_above = eye[1] > 0;
    const double disc[] = {middle[0], middle[2], REACH * glm_vec3_distance(eye, middle)};
    const double opacity = scene->ground ? (from_above ? 1 : OPACITY_FROM_BELOW) : 0;
    const double grid = scene->grid;
    const double gain = gesso_scene_get_gain(scene);
    const GessoNamedArgument named[] = {
        {"GroundDisc", {.numbers = disc}},
        {"GroundOpacity", {.numbers = &opacity}},
        {"GridOpacity", {.numbers = &grid}},
        {"Gain", {.numbers = &gain}},
        {0},
    };

    const GessoScreenEffects *effects = &drawing->renderer->screen_effects;
    g_autoptr(GessoMaterial) material = gesso_material_new(effects->effect, NULL, NULL);
    const GessoDrawItem item = {.mesh = effects->triangle, .material = material};
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    const GessoDraw draw = gesso_drawing_prepare(drawing, &item, NULL, memory);
    gesso_named_arguments_apply(named, effects->effect, draw.arguments);

    const GessoPass *pass =
        gesso_screen_effects_get_pass(effects, gesso_scene_is_tone_mapped(scene) ? "LinearGround" : "PlainGround");
    GessoPassStates states = pass->states;
    states.depth.write = scene->ground && from_above;
    return gesso_drawing_add_pass(drawing, draw, pass, states);
}
