#include "runtime/render/post/running.h"

#include "runtime/gpu/made-targets.h"
#include "runtime/render/canvas.h"
#include "runtime/render/items.h"
#include "runtime/render/post/offers.h"
#include "runtime/render/post/stack.h"
#include "runtime/render/script-run.h"

#define NEVER_NAN "gessoPostIsNeverNan"

/* Compiled from effects/stack.fx by tools/embed-effect. */
extern const unsigned char gesso_stack_effect[];
extern const size_t gesso_stack_effect_size;

/* Effects read them by UV, so unlike the picture they are stored at exactly its size. */
typedef struct {
    GessoTarget light[2], shown[2];
    GessoTarget depth;
} Targets;

typedef struct {
    const GessoDrawing *drawing;
    Targets *targets;
    GessoTarget *present;      /* The picture so far. */
    GessoTarget picture;       /* The drawing's own target, without its depth. */
    const GessoTarget *mapped; /* By a tone map effect, while that is being mended. */
    bool is_mapped;            /* Its light, if it holds light, has been through a tone map. */
} Run;

static void release_targets(gpointer data)
{
    Targets *targets = data;
    for (int i = 0; i < 2; i++) {
        gesso_target_release(&targets->light[i]);
        gesso_target_release(&targets->shown[i]);
    }
    gesso_target_release(&targets->depth);
}

static GessoEffect *get_own_effect(void)
{
    static GessoEffect *effect;
    if (g_once_init_enter(&effect)) {
        GessoReader in = {.data = gesso_stack_effect, .left = gesso_stack_effect_size};
        g_once_init_leave(&effect, gesso_effect_read(&in));
    }
    return effect;
}

static bool holds_light(const GessoTarget *target)
{
    return target->format != GESSO_PIXELS_RGBA8;
}

/* One that is not the present one, or NULL with an error. */
static GessoTarget *take_target(const Run *run, bool for_light)
{
    const GessoMadeTexture made = {.format = {for_light ? GESSO_PIXELS_RGBA16F : GESSO_PIXELS_RGBA8, .channels = 4},
                                   .mips = 1};
    const GessoTarget *picture = run->drawing->where.target;
    GessoTarget *pair = for_light ? run->targets->light : run->targets->shown;
    GessoTarget *target = run->present == pair ? pair + 1 : pair;
    return gesso_made_target_prepare(target, picture->width, picture->height, &made, run->drawing->problems) ? target
                                                                                                             : NULL;
}

/* With a technique of effects/stack.fx. `share` is how much of it is laid over what the target has. */
static bool draw(const Run *run, const char *technique, const GessoTarget *source, GessoTarget *target, float gain,
                 float share)
{
    const GessoDrawing *drawing = run->drawing;
    const GessoScene *scene = drawing->view->scene;
    GessoPassStates states = gesso_default_pass_states;
    states.depth.test = false;
    states.blend.enabled = share < 1;
    states.blend.source = states.blend.source_alpha = GESSO_BLEND_FACTOR;
    states.blend.destination = states.blend.destination_alpha = GESSO_BLEND_INV_FACTOR;
    for (int channel = 0; channel < 4; channel++)
        states.blend_factor[channel] = share;
    if (target == drawing->where.target && drawing->as_layer)
        states.blend.write_mask = 7;
    double background[3];
    for (int channel = 0; channel < 3; channel++)
        background[channel] = gesso_scene_get_linear_background(scene, channel);
    const GessoNamedArgument arguments[] = {
        {"Source", {.target = source}},
        {"Layer", {.target = drawing->where.target}},
        {"Depth", {.depth_of = drawing->where.target}},
        {"Mapped", {.target = run->mapped}},
        {"Background", {.numbers = background}},
        {"Glows", {.numbers = (const double[]){scene->particles->len > 0}}},
        {"Gain", {.numbers = (const double[]){gain}}},
        {"Curve", {.numbers = (const double[]){scene->tone_map}}},
        {0},
    };
    const GessoScreenEffects own = {get_own_effect(), drawing->renderer->screen_effects.triangle};
    return gesso_screen_effects_draw_in(&own, drawing->renderer->device, technique, arguments,
                                        (GessoDraw){.target = target, .states = &states}, drawing->problems);
}

static const char *choose_showing(const Run *run)
{
    const GessoScene *scene = run->drawing->view->scene;
    if (run->is_mapped)
        return "ShowAsIs";
    if (scene->backdrop == GESSO_BACKDROP_TRANSPARENT)
        return "ShowOverNothing";
    if (gesso_scene_would_map_background(scene))
        return "ShowOverFlat";
    if (scene->tone_map != GESSO_TONE_MAP_STANDARD)
        return "ShowByCurve";
    if (scene->particles->len > 0)
        return run->drawing->as_layer ? "ShowLayerGlowing" : "ShowGlowing";
    return run->drawing->as_layer ? "ShowLayer" : "Show";
}

/* Makes the present picture one of light, or of shown colours. */
static bool convert(Run *run, bool to_light)
{
    if (holds_light(run->present) == to_light)
        return true;
    gesso_device_name_pass(run->drawing->renderer->device, "Tone map");
    GessoTarget *target = take_target(run, to_light);
    if (!target || !draw(run, to_light ? "Unshow" : choose_showing(run), run->present, target, 1, 1))
        return false;
    run->present = target;
    run->is_mapped = true;
    return true;
}

static bool reads_depth(const GessoPostStack *stack)
{
    for (guint i = 0; i < stack->effects->len; i++) {
        const GessoEffect *effect = g_array_index(stack->effects, GessoPostEffect, i).material->effect;
        for (const GessoVariable *each = effect->variables; each < effect->variables + effect->variable_count; each++)
            if (each->used && each->made && each->made->kind == GESSO_MADE_DEPTH_TARGET)
                return true;
    }
    return gesso_post_stack_reads(stack, GESSO_POST_DEPTH);
}

static bool take_in(Run *run, bool as_light)
{
    static const GessoMadeTexture depth = {.kind = GESSO_MADE_DEPTH_TARGET};
    const GessoDrawing *drawing = run->drawing;
    const GessoTarget *picture = drawing->where.target;
    if (!gesso_made_target_prepare(&run->targets->depth, picture->width, picture->height, &depth, drawing->problems))
        return false;
    if (reads_depth(drawing->view->scene->post))
        gesso_target_copy_depth(&run->targets->depth, picture);
    const bool has_light = drawing->gain > 0;
    const char *technique = has_light && !as_light ? choose_showing(run) : "Copy";
    gesso_device_name_pass(drawing->renderer->device, has_light && !as_light ? "Tone map" : "Post effects");
    run->present = take_target(run, has_light && as_light);
    run->is_mapped = !has_light || !as_light;
    return run->present && draw(run, technique, picture, run->present, has_light ? drawing->gain : 1, 1);
}

static void free_script_run(gpointer kept)
{
    g_clear_pointer((GessoScriptRun **)kept, gesso_script_run_free);
}

static bool cover(const Run *run, const GessoPostEffect *effect, float weight, GessoTarget *result)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    GessoDrawing drawing = *run->drawing;
    drawing.problems = found;
    drawing.where = (GessoDraw){.target = result};
    g_autofree char *key = g_strconcat("post effect ", effect->id, NULL);
    GessoScriptRun **script = gesso_workspace_keep(drawing.workspace, key, sizeof(GessoScriptRun *), free_script_run);
    if (!*script)
        *script = gesso_script_run_new();
    const bool is_coarse = drawing.view->scene->quality == GESSO_QUALITY_LOW &&
                           gesso_effect_reads_offer(effect->material->effect, GESSO_POST_COARSENESS);
    const GessoScriptScene scene = {run->present, &run->targets->depth, .coarseness = is_coarse ? 2 : 1};
    gesso_workspace_offer_texture(drawing.workspace, GESSO_POST_COLOUR, (GessoDrawArgument){.target = scene.colour});
    gesso_workspace_offer_texture(drawing.workspace, GESSO_POST_DEPTH, (GessoDrawArgument){.depth_of = scene.depth});
    const bool is_drawn = gesso_drawing_offer_to_post(&drawing, effect->material->effect, weight, scene.coarseness) &&
                          gesso_script_run_cover(*script, &drawing, effect->material, &scene);
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(found, i);
        const GessoPlace place = problem->place.file ? problem->place : GESSO_IN_FILE(effect->material->effect->path);
        gesso_diagnostics_warning(run->drawing->problems, place, "the post effect \"%s\"%s: %s", effect->name,
                                  is_drawn ? "" : " is left out", problem->message);
    }
    return is_drawn;
}

/* A tone map effect knows nothing of the backdrop. Returns the target that then holds its `result`; or NULL. */
static GessoTarget *mend_backdrop(const Run *run, GessoTarget *result)
{
    const GessoBackdrop backdrop = run->drawing->view->scene->backdrop;
    if (backdrop != GESSO_BACKDROP_FLAT && (backdrop != GESSO_BACKDROP_TRANSPARENT || run->is_mapped))
        return result;
    Run after = *run;
    after.mapped = after.present = result;
    GessoTarget *mended = take_target(&after, false);
    const char *technique = backdrop == GESSO_BACKDROP_FLAT ? "MendOverFlat" : "MendOverNothing";
    return mended && draw(&after, technique, run->present, mended, 1, 1) ? mended : NULL;
}

/* What a last linear effect gives needs no conversion on its way back. */
static bool picture_takes_light_as_is(const GessoDrawing *drawing)
{
    return drawing->gain == 1 && !drawing->as_layer && !gesso_view_is_mapped_by_post(drawing->view);
}

static bool apply(Run *run, const GessoPostEffect *effect, float weight, bool is_last)
{
    const GessoEffect *compiled = effect->material->effect;
    const GessoPostKind kind = gesso_effect_get_post_kind(compiled);
    const bool takes_light = kind != GESSO_POST_SHOWN;
    if ((!run->present && !take_in(run, takes_light)) || !convert(run, takes_light))
        return false;
    gesso_device_name_pass(run->drawing->renderer->device, effect->name);
    const bool is_linear = kind == GESSO_POST_LINEAR;
    const bool may_give_nan = is_linear && gesso_effect_find_variable(compiled, NEVER_NAN) < 0;
    const float share = gesso_effect_reads_offer(compiled, GESSO_POST_STRENGTH) ? 1 : weight;
    const bool is_direct = is_last && is_linear && !may_give_nan && picture_takes_light_as_is(run->drawing);
    GessoTarget *result = is_direct ? &run->picture : take_target(run, is_linear);
    if (!result)
        return false;
    if (!cover(run, effect, weight, result))
        return true;
    if (may_give_nan)
        return draw(run, "CopyNumbers", result, run->present, 1, share);
    if (kind == GESSO_POST_TONE_MAP)
        result = mend_backdrop(run, result);
    const char *without = kind == GESSO_POST_TONE_MAP ? choose_showing(run) : "Copy";
    if (!result || (share < 1 && !draw(run, without, run->present, result, 1, 1 - share)))
        return false;
    run->present = result;
    run->is_mapped |= kind == GESSO_POST_TONE_MAP;
    return true;
}

static bool has_overlays(const GessoQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        if (queue->entries[i].turn == GESSO_TURN_ABOVE)
            return true;
    return false;
}

static bool copy(const Run *run, GessoTarget *target, float gain)
{
    if (run->present == &run->picture)
        return true;
    if (gain != 1 || target->format != run->present->format || run->drawing->as_layer)
        return draw(run, "Copy", run->present, target, gain, 1);
    gesso_made_target_copy(target, run->present);
    return true;
}

/* Overlays give light and need the picture's depth. So for them, shown colours go back as light for a moment. */
static bool add_overlays_to_shown(const Run *run, const GessoQueue *queue)
{
    const GessoDrawing *drawing = run->drawing;
    GessoTarget *picture = drawing->where.target;
    return draw(run, "Unshow", run->present, picture, 1 / drawing->gain, 1) &&
           gesso_drawing_add_turn(drawing, queue, GESSO_TURN_ABOVE) &&
           draw(run, "ShowAsIs", picture, run->present, drawing->gain, 1);
}

static bool give_back(Run *run, const GessoQueue *queue)
{
    const GessoDrawing *drawing = run->drawing;
    GessoTarget *picture = drawing->where.target;
    const bool is_mapped = gesso_view_is_mapped_by_post(drawing->view);
    if (!convert(run, drawing->gain > 0 && !is_mapped))
        return false;
    if (!is_mapped)
        return copy(run, picture, drawing->gain > 0 ? 1 / drawing->gain : 1) &&
               gesso_drawing_add_turn(drawing, queue, GESSO_TURN_ABOVE);
    if (has_overlays(queue)) {
        gesso_device_name_pass(drawing->renderer->device, "Overlays");
        if (!add_overlays_to_shown(run, queue))
            return false;
    }
    if (drawing->shown && !gesso_target_prepare(drawing->shown, picture->width, picture->height, GESSO_PIXELS_RGBA8,
                                                false, drawing->problems))
        return false;
    return copy(run, drawing->shown ? drawing->shown : picture, 1);
}

bool gesso_drawing_add_post(const GessoDrawing *drawing, const GessoQueue *queue)
{
    const GArray *effects = drawing->view->scene->post->effects;
    Run run = {drawing,
               .targets = gesso_workspace_keep(drawing->workspace, "post targets", sizeof(Targets), release_targets)};
    run.picture = *drawing->where.target;
    run.picture.depth = 0;
    guint end = effects->len;
    while (end > 0 && gesso_post_effect_weigh(&g_array_index(effects, GessoPostEffect, end - 1), drawing->view) == 0)
        end--;
    if (end > 0 && !gesso_drawing_offer_signs(drawing))
        return false;
    for (guint i = 0; i < end; i++) {
        const GessoPostEffect *effect = &g_array_index(effects, GessoPostEffect, i);
        const float weight = gesso_post_effect_weigh(effect, drawing->view);
        if (weight > 0 && !apply(&run, effect, weight, i + 1 == end))
            return false;
    }
    if (!run.present && gesso_view_is_mapped_by_post(drawing->view) && !take_in(&run, false))
        return false;
    return run.present ? give_back(&run, queue) : gesso_drawing_add_turn(drawing, queue, GESSO_TURN_ABOVE);
}
