#include "runtime/render/script-run.h"

#include "materials/fillings.h"
#include "materials/script-uses.h"
#include "resources/formats/shapes.h"
#include "runtime/gpu/made-targets.h"
#include "runtime/render/ground.h"
#include "runtime/render/items.h"
#include "runtime/render/motion/motion-pass.h"
#include "runtime/render/plain-output.h"
#include "runtime/render/post-scene.h"
#include "runtime/render/post/offers.h"
#include "runtime/render/post/stack.h"
#include "runtime/render/script-targets.h"

#include <string.h>

#define FLOOR_REACH 2.0f /* From its middle to a side, in radii of the subject. */
#define MOST_SCREENS 32
#define BALL_SHARE 0.7f /* Of the shorter side of the picture. */

struct GessoScriptRun {
    GessoScriptTargets *targets;
    GArray *plan; /* NULL until the picture's first draw. */
    bool resets;
    bool is_kept; /* A whole sample of this picture has been drawn. */
    GessoMesh *floor, *ball;
    GHashTable *screens; /* Meshes, by their size. */
    GessoTarget light;   /* For a linear material beneath an effect that is not. */
};

/* Some rows of one act. */
typedef struct {
    GessoScriptRun *run;
    const GessoMaterial *material;
    const GessoScriptAct *act;
    const GArray *items;
    GessoDrawing drawing;
    bool is_first;
    const GessoScriptScene *scene; /* In a post stack; else NULL. */
} Part;

static const GessoTechnique *get_technique(const GessoMaterial *material)
{
    return &material->effect->techniques[material->technique];
}

const GessoMaterial *gesso_scene_find_scripted(const GessoScene *scene)
{
    if (scene->outdoors || scene->overdraw || scene->particles->len > 0)
        return NULL;
    const GessoMaterial *found = NULL;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        const GessoMaterial *material = item->material;
        if (item->layer != GESSO_LAYER_SUBJECT)
            continue;
        if (!gesso_materials_share_script(material, found ? found : material))
            return NULL;
        found = found ? found : material;
    }
    return found;
}

bool gesso_scene_is_flat_script(const GessoScene *scene)
{
    const GessoMaterial *material = gesso_scene_find_scripted(scene);
    const GessoScript *script = material ? get_technique(material)->script : NULL;
    return script && !gesso_script_has(script, GESSO_STEP_DRAW_MESH) &&
           (scene->script_input.picture || !gesso_script_has(script, GESSO_STEP_DRAW_SCENE));
}

GessoScriptRun *gesso_script_run_new(void)
{
    GessoScriptRun *run = g_new0(GessoScriptRun, 1);
    run->screens = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gesso_mesh_unref);
    return run;
}

void gesso_script_run_free(GessoScriptRun *run)
{
    g_clear_pointer(&run->targets, gesso_script_targets_free);
    g_clear_pointer(&run->plan, g_array_unref);
    g_clear_pointer(&run->floor, gesso_mesh_unref);
    g_clear_pointer(&run->ball, gesso_mesh_unref);
    g_hash_table_unref(run->screens);
    if (run->light.colour)
        gesso_target_release(&run->light);
    g_free(run);
}

void gesso_script_run_begin(GessoScriptRun *run)
{
    g_clear_pointer(&run->plan, g_array_unref);
    run->is_kept = false;
}

const GessoTarget *gesso_script_run_get_target(GessoScriptRun *run, int variable)
{
    return run->plan ? gesso_script_targets_get(run->targets, variable) : NULL;
}

/* ---- What is drawn */

/* It reaches a pixel beyond the target, for effects that shift it. With `is_offset`, its texture coordinates are
 * half a pixel less than at the pixels' centres, which is what Direct3D 9 gives and what its effects make up for. */
static GessoMesh *new_screen(int width, int height, bool is_offset)
{
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    const float sides[] = {(float)width, (float)height};
    GessoMesh *mesh = gesso_mesh_new(GESSO_HAS_UV, 4, G_N_ELEMENTS(indices));
    memcpy(mesh->indices, indices, sizeof indices);
    for (int corner = 0; corner < 4; corner++) {
        for (int axis = 0; axis < 2; axis++) {
            const float pixels = corner >> axis & 1 ? sides[axis] + 1 : -1;
            const float across = 2 * pixels / sides[axis] - 1;
            mesh->streams[GESSO_STREAM_POSITION][3 * corner + axis] = axis == 0 ? across : -across;
            mesh->streams[GESSO_STREAM_UV][2 * corner + axis] = (pixels - (is_offset ? 0.5f : 0)) / sides[axis];
        }
    }
    return mesh;
}

static GessoMesh *get_screen(GessoScriptRun *run, const GessoTarget *target, bool is_offset)
{
    gpointer key = GUINT_TO_POINTER((guint)target->width << 16 | (guint)target->height << 1 | is_offset);
    if (!g_hash_table_contains(run->screens, key)) {
        if (g_hash_table_size(run->screens) == MOST_SCREENS)
            g_hash_table_remove_all(run->screens);
        g_hash_table_insert(run->screens, key, new_screen(target->width, target->height, is_offset));
    }
    return g_hash_table_lookup(run->screens, key);
}

/* Shadows need something to fall on. A pass that tests no depth may be laying the mesh out by its texture
 * coordinates, and there a floor would cover it. */
static bool wants_floor(const GArray *plan, const GessoTechnique *technique)
{
    bool looks_from_light = false;
    for (guint i = 0; i < plan->len; i++) {
        const GessoScriptAct *act = &g_array_index(plan, GessoScriptAct, i);
        if (act->kind == GESSO_STEP_DRAW_MESH && !technique->passes[act->number].states.depth.test)
            return false;
        looks_from_light |= act->kind == GESSO_STEP_DRAW_MESH && act->from_light;
    }
    return looks_from_light;
}

static GessoDrawItem make_floor(GessoScriptRun *run, const GessoBounds *bounds, const GessoMaterial *material)
{
    if (!run->floor)
        run->floor = gesso_shape_new("plane");
    const float reach = FLOOR_REACH * bounds->radius;
    GessoDrawItem floor = {.mesh = run->floor, .material = (GessoMaterial *)material, .layer = GESSO_LAYER_BENEATH};
    floor.world[0] = floor.world[5] = floor.world[10] = reach;
    floor.world[12] = bounds->centre[0];
    floor.world[13] = bounds->min[1] - bounds->radius / 50;
    floor.world[14] = bounds->centre[2];
    floor.world[15] = 1;
    return floor;
}

/* GessoDrawItem, borrowed. */
static GArray *list_items(GessoScriptRun *run, const GessoView *view, const GessoMaterial *material)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(GessoDrawItem));
    for (guint i = 0; i < view->scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(view->scene->items, GessoDrawItem, i);
        if (item->layer == GESSO_LAYER_SUBJECT)
            g_array_append_vals(items, item, 1);
    }
    g_autoptr(GArray) whole = gesso_script_plan(material, false, NULL);
    if (!view->scene->fill_picture && wants_floor(whole, get_technique(material))) {
        const GessoDrawItem floor = make_floor(run, &view->bounds, material);
        g_array_append_val(items, floor);
    }
    return items;
}

/* ---- Acts */

static void give_numbers(GessoDrawArgument *argument, const GessoVariable *variable, const double given[4],
                         GPtrArray *memory)
{
    double *numbers = g_new0(double, MAX(gesso_property_get_count(&variable->property), 4));
    memcpy(numbers, given, 4 * sizeof *numbers);
    g_ptr_array_add(memory, numbers);
    argument->numbers = numbers;
}

static void supply_numbers(const Part *part, GessoDrawArgument *arguments, GPtrArray *memory)
{
    const GessoEffect *effect = part->material->effect;
    const GessoScene *scene = part->drawing.view->scene;
    const GessoScriptInput *input = &scene->script_input;
    const double position[] = {input->pointer[0], input->pointer[1], scene->time, 0};
    const double button[] = {input->pointer[0], input->pointer[1], input->is_pressed, scene->time};
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoVariable *variable = &effect->variables[i];
        const GessoSupplyKind kind = variable->member_count > 0
                                         ? GESSO_SUPPLY_NOTHING
                                         : gesso_material_get_filling(part->material, i, 0).supply.kind;
        if (kind == GESSO_SUPPLY_MOUSE_POSITION)
            give_numbers(&arguments[i], variable, position, memory);
        else if (kind == GESSO_SUPPLY_LEFT_MOUSE_DOWN)
            give_numbers(&arguments[i], variable, button, memory);
        else if (kind == GESSO_SUPPLY_RESET_PULSE)
            give_numbers(&arguments[i], variable, (const double[4]){part->run->resets}, memory);
    }
    for (int i = 0; i < GESSO_MOST_LOOP_DEPTH; i++) {
        const GessoLoopIndex *index = &part->act->indices[i];
        if (index->variable >= 0)
            give_numbers(&arguments[index->variable], &effect->variables[index->variable],
                         (const double[4]){index->turn}, memory);
    }
}

static bool draw_pass(Part *part)
{
    const GessoScriptAct *act = part->act;
    const GessoEffect *effect = part->material->effect;
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    g_autofree GessoDrawArgument *given = g_new0(GessoDrawArgument, effect->variable_count);
    if (part->run->targets &&
        !gesso_script_targets_lend(part->run->targets, act, part->is_first, given, part->drawing.problems))
        return false;
    const int input = part->scene ? gesso_material_find_post_input(part->material) : -1;
    if (input >= 0)
        given[input].target = part->scene->colour;
    supply_numbers(part, given, memory);
    part->drawing.given = given;
    if (act->kind == GESSO_STEP_DRAW_MESH) {
        for (guint i = 0; i < part->items->len; i++) {
            const GessoDrawItem *item = &g_array_index(part->items, GessoDrawItem, i);
            if (!gesso_drawing_add_item(&part->drawing, item, &get_technique(item->material)->passes[act->number], 1))
                return false;
        }
        return true;
    }
    GessoPass pass = get_technique(part->material)->passes[act->number];
    pass.states.raster.cull = GESSO_CULL_NONE;
    GessoDrawItem screen = g_array_index(part->items, GessoDrawItem, 0);
    screen.mesh = get_screen(part->run, part->drawing.where.target, act->kind == GESSO_STEP_DRAW_OFFSET_SCREEN);
    return gesso_drawing_add_item(&part->drawing, &screen, &pass, 1);
}

/* Whether a pass has drawn into an act's colour target since it was last cleared. */
static bool is_painted(const GessoScriptRun *run, const GessoScriptAct *act)
{
    for (const GessoScriptAct *earlier = act; earlier-- > &g_array_index(run->plan, GessoScriptAct, 0);) {
        if (earlier->colours[0] != act->colours[0])
            continue;
        if (earlier->kind == GESSO_STEP_CLEAR_COLOUR || gesso_act_draws(earlier))
            return gesso_act_draws(earlier);
    }
    return false;
}

/* The subject goes into a layer of light, which is then tone mapped over the act's target. */
static bool draw_lit_subject(const Part *part)
{
    static const GessoMadeTexture half_floats = {.format = {GESSO_PIXELS_RGBA16F, .channels = 4}, .mips = 1};
    GessoScriptRun *run = part->run;
    GessoDrawing drawing = part->drawing;
    if (!gesso_made_target_prepare(&run->light, drawing.where.target->width, drawing.where.target->height, &half_floats,
                                   drawing.problems))
        return false;
    if (part->is_first)
        gesso_target_clear_colour(&run->light, (const float[]){0, 0, 0, 1});
    drawing.as_layer = true;
    return gesso_script_targets_bind(run->targets, part->act, &run->light, drawing.problems) &&
           gesso_post_scene_add_subject(&drawing, part->items) &&
           gesso_script_targets_bind(run->targets, part->act, NULL, drawing.problems) &&
           gesso_post_scene_lay_light(&part->drawing, &run->light);
}

/* In place of a quad that fills the picture, on which the stock paint would hide the backdrop and show little. */
static bool draw_ball(const Part *part)
{
    const GessoView *view = part->drawing.view;
    if (!part->run->ball)
        part->run->ball = gesso_shape_new("sphere");
    const float radius = BALL_SHARE * (float)MIN(view->width, view->height);
    GessoDrawItem ball = {.mesh = part->run->ball, .world = {[10] = BALL_SHARE, [15] = 1}};
    ball.world[0] = radius / (float)view->width;
    ball.world[5] = radius / (float)view->height;
    return gesso_post_scene_add_stock_item(&part->drawing, &ball);
}

static bool draw_scene(const Part *part)
{
    const GessoDrawing *drawing = &part->drawing;
    const GessoScene *scene = drawing->view->scene;
    if (scene->script_input.picture)
        return gesso_post_scene_add_picture(drawing);
    if (part->act->number != 1 && !is_painted(part->run, part->act) && !gesso_post_scene_add_backdrop(drawing))
        return false;
    if (!gesso_drawing_add_ground(drawing))
        return false;
    if (scene->fill_picture && !scene->script_input.material)
        return draw_ball(part);
    return gesso_post_scene_needs_tone_map(scene) ? draw_lit_subject(part)
                                                  : gesso_post_scene_add_subject(drawing, part->items);
}

static void clear(const Part *part)
{
    const GessoScriptAct *act = part->act;
    GessoTarget *target = part->drawing.where.target;
    if (act->kind == GESSO_STEP_CLEAR_DEPTH)
        gesso_target_fill_depth(target, act->clear_depth);
    if (act->kind == GESSO_STEP_CLEAR_STENCIL)
        gesso_target_fill_stencil(target, act->clear_stencil);
    for (int slot = 0; act->kind == GESSO_STEP_CLEAR_COLOUR && slot < GESSO_MOST_COLOUR_TARGETS; slot++) {
        float colour[4];
        memcpy(colour, act->clear_colour, sizeof colour);
        if (part->drawing.gain > 0 && !part->material->effect->linear && act->colours[slot] == GESSO_THE_PICTURE)
            gesso_plain_output_decode(colour, part->drawing.gain);
        const float alpha = slot == 0 && part->drawing.as_layer ? 0 : colour[3];
        if ((act->number < 0 || act->number == slot) && (slot == 0 || act->colours[slot] != GESSO_THE_PICTURE))
            gesso_target_clear_slot(target, slot, (const float[]){colour[0], colour[1], colour[2], alpha});
    }
}

/* The rows from `first` to `end` of as many as the picture has, whatever the size of the act's own target. */
static bool perform(Part part, int64_t first, int64_t end)
{
    GessoDrawing *drawing = &part.drawing;
    const GessoView *camera = drawing->view;
    GessoTarget *target = gesso_script_targets_bind(part.run->targets, part.act, NULL, drawing->problems);
    if (!target)
        return false;
    const int top = (int)((first * target->height + camera->height - 1) / camera->height);
    const int bottom = (int)((end * target->height + camera->height - 1) / camera->height);
    drawing->where.target = target;
    drawing->where.cut = (GessoArea){0, top, target->width, bottom - top};
    drawing->as_layer &= part.act->colours[0] == GESSO_THE_PICTURE;
    part.is_first = first == 0;
    if (!gesso_act_draws(part.act)) {
        clear(&part);
        return true;
    }
    if (top == bottom)
        return true;
    GessoView view = part.act->from_light ? gesso_view_from_light(camera) : *camera;
    /* A plain effect's own targets hold colours as they are shown, though other items make the picture hold light. */
    GessoScene as_shown = *camera->scene;
    as_shown.shows_data = true;
    if (drawing->gain > 0 && !part.material->effect->linear && part.act->colours[0] != GESSO_THE_PICTURE) {
        view.scene = &as_shown;
        drawing->gain = 0;
    }
    drawing->view = &view;
    return part.act->kind == GESSO_STEP_DRAW_SCENE ? draw_scene(&part) : draw_pass(&part);
}

/* ---- Samples */

static void begin_picture(GessoScriptRun *run, const GessoScene *scene, const GessoMaterial *material,
                          GessoDiagnostics *problems)
{
    if (run->targets && !gesso_script_targets_suit(run->targets, material))
        g_clear_pointer(&run->targets, gesso_script_targets_free);
    if (!run->targets)
        run->targets = gesso_script_targets_new(material);
    run->resets = gesso_script_targets_begin_frame(run->targets, scene, material);
    run->plan = gesso_script_plan(material, run->resets, problems);
    const guint whole = run->plan->len;
    gesso_script_plan_end_at(run->plan, scene->pass_view.last_pass - 1);
    run->is_kept = run->plan->len < whole;
}

static bool finish_sample(GessoScriptRun *run, GessoDrawing drawing, const GessoScript *script)
{
    if (!run->is_kept && !gesso_script_targets_keep(run->targets, drawing.problems))
        return false;
    run->is_kept = true;
    drawing.where.cut = (GessoArea){0};
    const bool has_open_sky = !gesso_script_has(script, GESSO_STEP_DRAW_SCENE) && script->surface.pass_count > 0;
    return (!has_open_sky || gesso_drawing_add_ground(&drawing)) && gesso_drawing_add_other_items(&drawing);
}

/* Each draw is as many units of work as the picture has rows, and a row of the picture stands for as many units as
 * there are draws. A clear goes with the first unit after it. */
bool gesso_script_run_draw(GessoScriptRun *run, const GessoDrawing *drawing)
{
    const GessoView *view = drawing->view;
    const GessoArea rows = drawing->where.cut;
    const GessoMaterial *material = gesso_scene_find_scripted(view->scene);
    g_return_val_if_fail(material, false);
    if (!run->plan)
        begin_picture(run, view->scene, material, drawing->problems);
    gesso_drawing_offer_preview_motion(drawing, material->effect);
    if (!gesso_drawing_offer_to_post(drawing, material->effect, 1, 1))
        return false;
    if (rows.y == 0 && !gesso_script_targets_rewind(run->targets, drawing->where.target, drawing->problems))
        return false;

    int64_t draws = 1; /* The last stands for the clears that no draw follows. */
    for (guint i = 0; i + 1 < run->plan->len; i++)
        draws += gesso_act_draws(&g_array_index(run->plan, GessoScriptAct, i));
    int64_t first = rows.y * draws;
    int64_t end = (rows.y + rows.height) * draws;
    g_autoptr(GArray) items = list_items(run, view, material);
    for (guint i = 0; i < run->plan->len && end > 0; i++) {
        const GessoScriptAct *act = &g_array_index(run->plan, GessoScriptAct, i);
        const int64_t units = gesso_act_draws(act) ? view->height : 1;
        if (first < units &&
            !perform((Part){run, material, act, items, .drawing = *drawing}, MAX(first, 0), MIN(end, units)))
            return false;
        first -= gesso_act_draws(act) ? units : 0;
        end -= gesso_act_draws(act) ? units : 0;
    }
    return rows.y + rows.height < view->height || finish_sample(run, *drawing, get_technique(material)->script);
}

/* ---- In a post stack */

/* A loop may be counted by a number that the frame offers. */
static GessoMaterial *take_offers(const GessoMaterial *material, const GessoWorkspace *workspace)
{
    GessoMaterial *copy = gesso_material_copy(material);
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const GessoVariable *variable = &material->effect->variables[i];
        const bool is_asked = variable->kind == GESSO_VARIABLE_NUMBERS && variable->supply.kind == GESSO_SUPPLY_FRAME;
        const GessoDrawArgument *offer = is_asked ? gesso_workspace_find(workspace, variable) : NULL;
        if (offer && offer->numbers)
            memcpy(copy->bindings[i].numbers, offer->numbers,
                   (size_t)gesso_property_get_count(&variable->property) * sizeof(double));
    }
    return copy;
}

/* The targets of lib/post.fxh need no copy of the scene, so long as no pass draws into them. */
static bool may_borrow_scene(const GArray *plan, const GessoEffect *effect)
{
    if (!gesso_effect_includes_post(effect) || plan->len == 0)
        return false;
    const GessoScriptAct *first = &g_array_index(plan, GessoScriptAct, 0);
    bool may = first->kind == GESSO_STEP_DRAW_SCENE && first->colours[0] >= 0 && first->depth >= 0;
    for (const GessoScriptAct *act = first + 1; may && act < first + plan->len; act++)
        may = !gesso_act_binds(act, first->colours[0]) && !gesso_act_binds(act, first->depth);
    return may;
}

static void copy_scene(const Part *part)
{
    gesso_made_target_copy(gesso_script_targets_get(part->run->targets, part->act->colours[0]), part->scene->colour);
    if (part->act->depth != GESSO_THE_PICTURE)
        gesso_made_target_copy(gesso_script_targets_get(part->run->targets, part->act->depth), part->scene->depth);
}

/* For passes that blend, or leave some pixels alone. A tone map has nothing shown to start from. */
static void lay_scene(const Part *part)
{
    GessoTarget *target = part->drawing.where.target;
    if (target->format == part->scene->colour->format)
        gesso_made_target_copy(target, part->scene->colour);
    else
        gesso_target_clear_colour(target, (const float[]){0, 0, 0, 1});
}

static bool replaces_every_pixel(const GessoPass *pass)
{
    const GessoPassStates *states = &pass->states;
    const char *pixel = pass->stages[GESSO_STAGE_PIXEL].glsl;
    return g_strcmp0(pass->stages[GESSO_STAGE_VERTEX].entry, "GessoPostVS") == 0 &&
           !pass->stages[GESSO_STAGE_GEOMETRY].entry && pixel && !strstr(pixel, "discard") && !pass->steering &&
           !states->blend.enabled && !states->blend.alpha_to_coverage && states->blend.write_mask == 15 &&
           !states->depth.test && !states->depth.stencil && !states->raster.wireframe;
}

static bool replaces_picture(const GArray *plan, const GessoTechnique *technique)
{
    for (guint i = 0; i < plan->len; i++) {
        const GessoScriptAct *act = &g_array_index(plan, GessoScriptAct, i);
        if (act->colours[0] == GESSO_THE_PICTURE)
            return act->kind == GESSO_STEP_DRAW_SCREEN && replaces_every_pixel(&technique->passes[act->number]);
    }
    return false;
}

static bool cover_by_script(Part part)
{
    GessoScriptRun *run = part.run;
    const GessoView *view = part.drawing.view;
    GessoDiagnostics *problems = part.drawing.problems;
    gesso_script_run_begin(run);
    begin_picture(run, view->scene, part.material, problems);
    const GessoEffect *effect = part.material->effect;
    if (!replaces_picture(run->plan, get_technique(part.material)))
        lay_scene(&part);
    gesso_script_targets_coarsen(run->targets, part.scene->coarseness);
    const bool borrows = may_borrow_scene(run->plan, effect);
    gesso_script_targets_borrow(run->targets, gesso_effect_find_variable(effect, GESSO_POST_COLOUR),
                                borrows ? part.scene->colour : NULL);
    gesso_script_targets_borrow(run->targets, gesso_effect_find_variable(effect, GESSO_POST_DEPTH),
                                borrows ? part.scene->depth : NULL);
    if (!gesso_script_targets_rewind(run->targets, part.drawing.where.target, problems))
        return false;
    for (guint i = borrows; i < run->plan->len; i++) {
        part.act = &g_array_index(run->plan, GessoScriptAct, i);
        if (part.act->kind == GESSO_STEP_DRAW_SCENE)
            copy_scene(&part);
        else if (!perform(part, 0, view->height))
            return false;
    }
    return gesso_script_targets_keep(run->targets, problems);
}

/* Each pass takes the screen for its mesh, and matrices that fit it to the picture. */
static bool cover_by_passes(Part part)
{
    const GessoView *camera = part.drawing.view;
    GessoScene flat = *camera->scene;
    flat.fill_picture = true;
    const GessoView view = gesso_view_of(&flat, camera->environment, camera->width, camera->height, (float[2]){0});
    GessoScriptAct act = {.kind = GESSO_STEP_DRAW_SCREEN};
    for (int i = 0; i < GESSO_MOST_LOOP_DEPTH; i++)
        act.indices[i].variable = -1;
    g_clear_pointer(&part.run->targets, gesso_script_targets_free);
    part.drawing.view = &view;
    part.act = &act;
    lay_scene(&part);
    const GessoTechnique *technique = get_technique(part.material);
    for (; (size_t)act.number < technique->pass_count; act.number++)
        if (gesso_pass_draws(&technique->passes[act.number]) && !draw_pass(&part))
            return false;
    return true;
}

bool gesso_script_run_cover(GessoScriptRun *run, const GessoDrawing *drawing, const GessoMaterial *material,
                            const GessoScriptScene *scene)
{
    g_autoptr(GessoMaterial) supplied = take_offers(material, drawing->workspace);
    const GessoDrawItem screen = {.material = supplied, .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    g_autoptr(GArray) items = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof screen), &screen, 1);
    Part part = {run, supplied, .items = items, .drawing = *drawing, .is_first = true, .scene = scene};
    part.drawing.as_layer = false;
    part.drawing.level = NULL;
    part.drawing.gain = 0;
    part.drawing.tap = NULL;
    return get_technique(material)->script ? cover_by_script(part) : cover_by_passes(part);
}
