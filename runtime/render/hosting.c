#include "runtime/render/hosting.h"

#include "runtime/gpu/host-frame.h"
#include "runtime/render/canvas.h"
#include "runtime/render/footprint.h"
#include "runtime/render/land/estate.h"
#include "runtime/render/land/streaming.h"
#include "runtime/render/lettering/painting.h"
#include "runtime/render/post/stack.h"
#include "runtime/render/sample.h"

#define LARGEST_HALF 65504.0
#define HALF_ROUNDING 0.002 /* As a share; some drivers cut the last bit off. */
#define SMALLEST_HALF 1.2e-7
#define BYTE_ROUNDING (0.6 / 255)
#define MARGIN 5 /* Pixels: for shifts, for thin particles that are widened, and for smoothing. */

struct GessoHosting {
    GessoHostState *state;
    GessoRenderer *renderer;
    GessoWorkspace *workspace;
    GessoTarget host_colour, host_depth; /* Copies. */
    GessoTarget drawn, opaque;           /* As a canvas has them. */
    GessoTarget shown;                   /* The picture, where it needs another pass on its way to the game. */
    bool drew_level;                     /* In its last draw. */
    bool drew_land;                      /* In any. */
};

/* One call of gesso_hosting_draw. */
typedef struct {
    GessoHosting *hosting;
    const GessoScene *scene;
    const GessoHostingOptions *options;
    GessoDiagnostics *problems;
    GessoHostFrame frame;
    GessoArea changed;   /* Of the picture: all that the scene may change. Passes over the rest would be wasted. */
    GessoArea read;      /* That, and what smoothing reads round it. */
    bool has_depth;      /* The game's framebuffer does. */
    bool is_sampled;     /* And that is multisampled. */
    bool is_over_host;   /* Some of the game's picture may show. */
    bool is_tone_mapped; /* By us. */
    bool is_shown;       /* A post effect leaves shown colours in `drawn`. */
    bool is_direct;      /* The picture goes from `drawn` to the game in one pass. */
    GessoPixelFormat format;
} Job;

GessoHosting *gesso_hosting_new(GessoDiagnostics *problems)
{
    if (!gesso_device_check_context(problems))
        return NULL;
    GessoHosting *hosting = g_new0(GessoHosting, 1);
    hosting->state = gesso_host_state_new();
    hosting->renderer = gesso_renderer_new_for_host(hosting->state, problems);
    hosting->workspace = gesso_workspace_new();
    return hosting;
}

void gesso_hosting_free(GessoHosting *hosting)
{
    const bool has_context = gesso_device_check_context(NULL);
    if (has_context && !gesso_host_state_is_current(hosting->state))
        return; /* Its names are those of other objects here. */
    if (has_context)
        gesso_host_state_keep(hosting->state);
    gesso_target_release(&hosting->host_colour);
    gesso_target_release(&hosting->host_depth);
    gesso_target_release(&hosting->drawn);
    gesso_target_release(&hosting->opaque);
    gesso_target_release(&hosting->shown);
    gesso_workspace_free(hosting->workspace);
    gesso_renderer_free(hosting->renderer);
    if (has_context)
        gesso_host_state_restore(hosting->state);
    gesso_host_state_free(hosting->state);
    g_free(hosting);
}

void gesso_hosting_trim(GessoHosting *hosting)
{
    if (!gesso_device_check_context(NULL) || !gesso_host_state_is_current(hosting->state))
        return;
    gesso_device_shed(hosting->renderer->device);
    if (hosting->drew_level)
        return;
    gesso_shadow_maps_release(&hosting->renderer->shadow_maps);
    gesso_renderer_release_land(hosting->renderer);
    hosting->drew_land = false;
}

/* Runs a technique of effects/host.fxh over `target`, or with NULL over the game's viewport. */
static bool run(Job *job, const char *technique, GessoTarget *target, const GessoPassStates *states)
{
    GessoHosting *hosting = job->hosting;
    const GessoArea area = job->frame.area;
    const double gain = gesso_scene_get_gain(job->scene);
    const bool is_plain = job->format == GESSO_PIXELS_RGBA8;
    const double limits[] = {job->options->is_linear ? MIN(LARGEST_HALF * gain, LARGEST_HALF) : 1,
                             is_plain ? 0 : HALF_ROUNDING, is_plain ? BYTE_ROUNDING : SMALLEST_HALF * gain};
    const double turn[] = {job->options->depth_is_reversed ? -1 : 1, job->options->depth_is_reversed};
    const double to_ours[] = {target ? 0 : -area.x, target ? 0 : area.y + area.height, target ? 1 : -1, area.height};
    const double texel[] = {1.0 / MAX(hosting->shown.stored_width, 1), 1.0 / MAX(hosting->shown.stored_height, 1)};
    const GessoNamedArgument arguments[] = {
        {"Gain", {.numbers = job->is_shown && target != &hosting->drawn ? (const double[]){1} : &gain}},
        {"Extent", {.numbers = (const double[]){area.width, area.height}}},
        {"HostColour", {.target = &hosting->host_colour}},
        {"HostDepth", {.depth_of = &hosting->host_depth}},
        {"HostDepths", {.depth_of = &hosting->host_depth}},
        {"HostSamples", {.numbers = (const double[]){job->frame.target.samples}}},
        {"DepthTurn", {.numbers = turn}},
        {"DecodesHost", {.numbers = (const double[]){job->is_tone_mapped}}},
        {"HostLimits", {.numbers = limits}},
        {"ToOurs", {.numbers = to_ours}},
        {"Drawn", {.target = &hosting->drawn}},
        {"DrawnDepth", {.depth_of = &hosting->drawn}},
        {"Shown", {.target = &hosting->shown}},
        {"ShownTexel", {.numbers = texel}},
        {0},
    };
    const GessoDraw in_ours = {.target = target, .cut = job->read, .states = states};
    const GessoDraw in_hosts = {.target = &job->frame.target,
                                .area = area,
                                .cut = gesso_host_frame_place(&job->frame, job->changed),
                                .states = states};
    return gesso_screen_effects_draw_in(&hosting->renderer->screen_effects, hosting->renderer->device, technique,
                                        arguments, target ? in_ours : in_hosts, job->problems);
}

static GessoPassStates get_states_without_depth(void)
{
    GessoPassStates states = gesso_default_pass_states;
    states.depth.test = false;
    return states;
}

/* Its colour replaces the game's, and its coverage is laid over the game's alpha. */
static GessoPassStates get_states_for_host(const Job *job)
{
    GessoPassStates states = get_states_without_depth();
    states.blend.enabled = job->is_over_host;
    states.blend.source = states.blend.source_alpha = GESSO_BLEND_ONE;
    states.blend.destination = GESSO_BLEND_ZERO;
    states.blend.destination_alpha = GESSO_BLEND_INV_SRC_ALPHA;
    return states;
}

static bool copy_host(Job *job)
{
    GessoHosting *hosting = job->hosting;
    const GessoHostFrame *frame = &job->frame;
    if (job->is_over_host && frame->colour_buffer &&
        !gesso_host_frame_copy_colour(frame, job->read, &hosting->host_colour, job->problems))
        return false;
    return !job->has_depth || gesso_host_frame_copy_depth(frame, job->read, &hosting->host_depth, job->problems);
}

static bool lay_host(Job *job)
{
    GessoTarget *drawn = &job->hosting->drawn;
    gesso_target_clear_depth(drawn);
    if (!job->is_over_host) {
        gesso_target_clear_colour(drawn, (const float[]){0, 0, 0, 1});
        return true;
    }
    if (!job->has_depth)
        return run(job, "LayColour", drawn, NULL);
    GessoPassStates states = gesso_default_pass_states;
    states.depth.compare = GESSO_COMPARE_ALWAYS;
    return run(job, job->is_sampled ? "LayBothSampled" : "LayBoth", drawn, &states);
}

static const char *choose_merge(const Job *job)
{
    if (!job->is_tone_mapped || job->is_shown)
        return job->is_over_host ? "MergeAsIs" : "ReplaceAsIs";
    if (job->scene->particles->len > 0)
        return job->is_over_host ? "MergeGlowing" : "ReplaceGlowing";
    return job->is_over_host ? "Merge" : "Replace";
}

/* `shown` holds the mean of the `earlier` samples. */
static bool merge(Job *job, int earlier)
{
    if (!job->frame.colour_buffer)
        return true;
    GessoPassStates states = job->is_direct ? get_states_for_host(job) : get_states_without_depth();
    if (earlier > 0) {
        states.blend.enabled = true;
        states.blend.source = states.blend.source_alpha = GESSO_BLEND_FACTOR;
        states.blend.destination = states.blend.destination_alpha = GESSO_BLEND_INV_FACTOR;
        for (int channel = 0; channel < 4; channel++)
            states.blend_factor[channel] = 1 / (float)(earlier + 1);
    }
    return run(job, choose_merge(job), job->is_direct ? NULL : &job->hosting->shown, &states);
}

static bool draw_sample(Job *job, GessoView view, int index)
{
    GessoHosting *hosting = job->hosting;
    const GessoSample sample = gesso_sample_get(index);
    gesso_view_shift(&view, sample.shift);
    const GessoDrawing drawing = {
        .renderer = hosting->renderer,
        .view = &view,
        .where = {.target = &hosting->drawn, .cut = job->read, .least_alpha = sample.least_alpha},
        .as_layer = job->is_over_host,
        .problems = job->problems,
        .has_depth = job->has_depth,
        .workspace = hosting->workspace,
        .gain = job->format == GESSO_PIXELS_RGBA16F ? gesso_scene_get_gain(job->scene) : 0};
    gesso_workspace_begin(hosting->workspace);
    return lay_host(job) && gesso_drawing_add_scene(drawing, &hosting->opaque) &&
           merge(job, job->options->samples - 1 - index);
}

static bool present(Job *job)
{
    if (job->is_direct || !job->frame.colour_buffer)
        return true;
    GessoPassStates states = get_states_for_host(job);
    if (!job->is_sampled)
        return run(job, job->options->smooths_edges ? "PresentSmooth" : "Present", NULL, &states);
    states.depth.test = true;
    states.depth.write = false;
    states.depth.compare = job->options->depth_is_reversed ? GESSO_COMPARE_GREATER_EQUAL : GESSO_COMPARE_LESS_EQUAL;
    return run(job, job->options->smooths_edges ? "PresentSmoothSampled" : "PresentSampled", NULL, &states);
}

static bool give_depth(Job *job)
{
    GessoPassStates states = gesso_default_pass_states;
    states.blend.write_mask = 0;
    states.depth.compare = job->options->depth_is_reversed ? GESSO_COMPARE_GREATER : GESSO_COMPARE_LESS;
    return !job->has_depth || run(job, job->is_sampled ? "GiveDepthSampled" : "GiveDepth", NULL, &states);
}

static bool has_sky(const GessoScene *scene)
{
    for (guint i = 0; i < scene->items->len; i++)
        if (g_array_index(scene->items, GessoDrawItem, i).layer == GESSO_LAYER_BEHIND)
            return true;
    return false;
}

static bool prepare(Job *job)
{
    GessoHosting *hosting = job->hosting;
    const GessoHostingOptions *options = job->options;
    const GessoArea area = job->frame.area;
    job->has_depth = job->frame.target.depth_format != 0;
    job->is_sampled = job->has_depth && job->frame.target.samples > 0;
    job->is_over_host = job->has_depth || !has_sky(job->scene);
    job->is_tone_mapped = !options->is_linear && gesso_scene_is_tone_mapped(job->scene);
    job->is_direct = !job->is_sampled && !options->smooths_edges && options->samples == 1;
    job->format = options->is_linear || job->is_tone_mapped ? GESSO_PIXELS_RGBA16F : GESSO_PIXELS_RGBA8;
    const GessoPixelFormat shown = options->samples > 1 ? GESSO_PIXELS_RGBA16F : job->frame.target.format;
    return gesso_target_prepare(&hosting->drawn, area.width, area.height, job->format, true, job->problems) &&
           (job->is_direct ||
            gesso_target_prepare(&hosting->shown, area.width, area.height, shown, false, job->problems));
}

static bool add_screen_text(Job *job, const GessoView *view)
{
    const GessoFinishedPicture picture = {&job->frame.target, job->frame.area, .is_upside_down = true,
                                          .is_linear = job->options->is_linear};
    return !job->frame.colour_buffer ||
           gesso_lettering_draw_over(job->hosting->renderer, view, &picture, job->problems);
}

/* The sample that is not shifted comes last, and gives its depth to the game. */
static bool draw(Job *job, GessoScene *scene)
{
    GessoRenderer *renderer = job->hosting->renderer;
    if (!gesso_host_frame_describe(&job->frame, job->hosting->state, job->problems))
        return false;
    gesso_renderer_trim(renderer);
    const GessoArea area = job->frame.area;
    if (area.width == 0 || area.height == 0)
        return true;
    const GessoEnvironment *environment = scene->environment ? scene->environment : &renderer->stand_ins.grey;
    const GessoView view = gesso_view_through(scene, environment, &job->options->optics, area.width, area.height);
    const GessoFootprint footprint = gesso_view_find_footprint(&view);
    job->changed = gesso_footprint_get_area(&footprint, &view, MARGIN);
    job->read = gesso_footprint_get_area(&footprint, &view, 2 * MARGIN);
    if (gesso_scene_is_drawn_whole(scene))
        job->changed = job->read = (GessoArea){0, 0, area.width, area.height};
    if (job->changed.width == 0 || job->changed.height == 0)
        return add_screen_text(job, &view);
    job->is_shown = gesso_view_is_mapped_by_post(&view);
    if (!prepare(job) || !copy_host(job))
        return false;
    for (int index = job->options->samples - 1; index >= 0; index--)
        if (!draw_sample(job, view, index))
            return false;
    return present(job) && give_depth(job) && add_screen_text(job, &view);
}

static void leave_out_shown_post(GessoScene *scene, GessoDiagnostics *problems)
{
    g_autofree char *name = gesso_scene_keep_linear_post(scene);
    if (name)
        gesso_diagnostics_warning(problems, (GessoPlace){0},
                                  "with is_linear, post effects that give shown colours are left out, such as \"%s\"",
                                  name);
}

bool gesso_hosting_draw(GessoHosting *hosting, GessoScene *scene, const GessoHostingOptions *options,
                        GessoDiagnostics *problems)
{
    if (!gesso_device_check_context(problems))
        return false;
    if (!gesso_host_state_is_current(hosting->state)) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "this painter is of another OpenGL context; make one for each");
        return false;
    }
    if (options->is_linear)
        leave_out_shown_post(scene, problems);
    /* A game's first picture of a terrain waits for all of it, and so does one with many samples. */
    gesso_renderer_stream_land(hosting->renderer, hosting->drew_land && options->samples == 1);
    hosting->drew_land |= scene->lands != NULL;
    hosting->drew_level = scene->outdoors != NULL;
    Job job = {.hosting = hosting, .scene = scene, .options = options, .problems = problems};
    gesso_host_state_keep(hosting->state);
    const bool is_drawn = draw(&job, scene);
    gesso_host_state_restore(hosting->state);
    return is_drawn;
}
