#include "runtime/render/canvas.h"

#include "runtime/gpu/made-targets.h"
#include "runtime/render/lettering/painting.h"
#include "runtime/render/post/stack.h"

#include <math.h>
#include <string.h>

#define TONE_KNEE 0.8f             /* As in effects/colour.fxh. */
#define MAX_EXPOSURE 20.0f         /* Stops, either way. */
#define MAX_UNDONE_EXPOSURE 6.0f   /* Half floats hold a flat colour, divided by this exposure, to eight bits. */
#define BACKDROP_ROUGHNESS 0.3     /* How much the environment is blurred. */
#define BACKDROP_WIDENING 2.0      /* Through a long lens, a blurred environment would be one colour. */
#define MAX_KEPT_PIXELS (16 << 20) /* A larger backdrop is drawn again for each sample, to save memory. */
#define LINEAR_BLOOM 0.45          /* The share of the light above the knee that glows. */
#define PLAIN_BLOOM 1.5
#define PLAIN_THRESHOLD 0.7

bool gesso_scene_is_tone_mapped(const GessoScene *scene)
{
    return !scene->raw && !scene->overdraw && !scene->shows_data && gesso_scene_is_linear(scene);
}

float gesso_scene_get_gain(const GessoScene *scene)
{
    return gesso_scene_is_tone_mapped(scene) ? exp2f(fminf(fmaxf(scene->exposure, -MAX_EXPOSURE), MAX_EXPOSURE)) : 1;
}

/* A channel of the flat background, rounded as it will be stored. */
static float get_background(const GessoScene *scene, int channel)
{
    return roundf(255 * fminf(fmaxf(scene->background[channel], 0), 1)) / 255;
}

float gesso_scene_get_linear_background(const GessoScene *scene, int channel)
{
    const float shown = get_background(scene, channel);
    return shown <= 0.04045f ? shown / 12.92f : powf((shown + 0.055f) / 1.055f, 2.4f);
}

static bool has_other_curve(const GessoScene *scene)
{
    return scene->tone_map != GESSO_TONE_MAP_STANDARD && gesso_scene_is_tone_mapped(scene);
}

bool gesso_scene_would_map_background(const GessoScene *scene)
{
    if (scene->backdrop != GESSO_BACKDROP_FLAT || !gesso_scene_is_tone_mapped(scene))
        return false;
    for (int channel = 0; channel < 3; channel++)
        if (gesso_scene_get_linear_background(scene, channel) > TONE_KNEE)
            return true;
    return has_other_curve(scene);
}

/* Blending works best with the backdrop in the target. It goes there unless the tone map would change it. */
bool gesso_scene_is_layered(const GessoScene *scene)
{
    if (scene->backdrop == GESSO_BACKDROP_TRANSPARENT)
        return !scene->raw && !scene->overdraw;
    if (gesso_scene_has_post(scene) || gesso_scene_previews_tone_map(scene))
        return false;
    if (has_other_curve(scene))
        return scene->backdrop != GESSO_BACKDROP_ENVIRONMENT;
    if (scene->backdrop != GESSO_BACKDROP_FLAT || !gesso_scene_is_tone_mapped(scene))
        return false;
    return gesso_scene_would_map_background(scene) || fabsf(scene->exposure) > MAX_UNDONE_EXPOSURE;
}

void gesso_canvas_release(GessoCanvas *canvas)
{
    gesso_target_release(&canvas->drawn);
    gesso_target_release(&canvas->resolved);
    gesso_target_release(&canvas->backdrop);
    gesso_target_release(&canvas->opaque);
    gesso_bloom_release(&canvas->bloom);
    *canvas = (GessoCanvas){0};
}

static void clear_to_flat_colour(GessoTarget *target, const GessoScene *scene)
{
    float colour[4] = {0, 0, 0, scene->backdrop == GESSO_BACKDROP_TRANSPARENT && scene->raw ? 0 : 1};
    if (scene->backdrop == GESSO_BACKDROP_FLAT && !gesso_scene_is_layered(scene))
        for (int i = 0; i < 3; i++)
            colour[i] = gesso_scene_is_tone_mapped(scene)
                            ? gesso_scene_get_linear_background(scene, i) / gesso_scene_get_gain(scene)
                            : get_background(scene, i);
    gesso_target_clear_colour(target, colour);
}

static GessoBackdropSettings get_backdrop_settings(const GessoView *view)
{
    const GessoScene *scene = view->scene;
    GessoBackdropSettings settings = {
        .extent = {view->width, view->height},
        .in_linear_light = gesso_scene_is_tone_mapped(scene),
        .gain = gesso_scene_get_gain(scene),
        .dither = !scene->raw,
    };
    if (scene->backdrop == GESSO_BACKDROP_ENVIRONMENT) {
        settings.environment = view->environment->reflections->serial;
        settings.blur_level = BACKDROP_ROUGHNESS * (view->environment->reflections->mips - 1);
        for (int axis = 0; axis < 3; axis++) {
            settings.right[axis] = BACKDROP_WIDENING * view->spread[0] * view->axes.right[axis];
            settings.up[axis] = BACKDROP_WIDENING * view->spread[1] * view->axes.up[axis];
            settings.ahead[axis] = -view->axes.back[axis];
        }
    }
    return settings;
}

static bool draw_backdrop(GessoDraw where, GessoRenderer *renderer, const GessoView *view,
                          const GessoBackdropSettings *settings, GessoDiagnostics *problems)
{
    const GessoNamedArgument arguments[] = {
        {"Extent", {.numbers = settings->extent}},
        {"InLinearLight", {.numbers = &settings->in_linear_light}},
        {"Gain", {.numbers = &settings->gain}},
        {"Dither", {.numbers = &settings->dither}},
        {"BlurLevel", {.numbers = &settings->blur_level}},
        {"RayRight", {.numbers = settings->right}},
        {"RayUp", {.numbers = settings->up}},
        {"RayAhead", {.numbers = settings->ahead}},
        {"Surroundings", {.image = view->environment->reflections}},
        {0},
    };
    return gesso_screen_effects_draw_in(&renderer->screen_effects, renderer->device,
                                        settings->environment ? "Environment" : "Studio", arguments, where, problems);
}

bool gesso_backdrop_draw(GessoRenderer *renderer, const GessoView *view, GessoDraw where, GessoDiagnostics *problems)
{
    GessoBackdropSettings settings = get_backdrop_settings(view);
    settings.extent[0] = where.target->width;
    settings.extent[1] = where.target->height;
    return draw_backdrop(where, renderer, view, &settings, problems);
}

static bool lay_backdrop(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view,
                         GessoDiagnostics *problems)
{
    const GessoBackdropSettings settings = get_backdrop_settings(view);
    if (view->width * view->height > MAX_KEPT_PIXELS)
        return draw_backdrop((GessoDraw){.target = &canvas->drawn}, renderer, view, &settings, problems);

    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless draw.
    if (memcmp(&settings, &canvas->backdrop_settings, sizeof settings) != 0) {
        canvas->backdrop_settings = (GessoBackdropSettings){0};
        if (!gesso_target_prepare(&canvas->backdrop, view->width, view->height, canvas->drawn.format, false,
                                  problems) ||
            !draw_backdrop((GessoDraw){.target = &canvas->backdrop}, renderer, view, &settings, problems))
            return false;
        canvas->backdrop_settings = settings;
    }
    gesso_target_copy_colour(&canvas->drawn, &canvas->backdrop);
    return true;
}

bool gesso_canvas_begin(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view, GessoDiagnostics *problems)
{
    const GessoScene *scene = view->scene;
    const GessoPixelFormat format = gesso_scene_is_tone_mapped(scene) ? GESSO_PIXELS_RGBA16F : GESSO_PIXELS_RGBA8;
    if (!gesso_target_prepare(&canvas->drawn, view->width, view->height, format, true, problems))
        return false;

    if (scene->overdraw)
        gesso_target_clear_colour(&canvas->drawn, (const float[4]){0});
    else if (scene->backdrop == GESSO_BACKDROP_FLAT || scene->backdrop == GESSO_BACKDROP_TRANSPARENT ||
             gesso_scene_is_layered(scene))
        clear_to_flat_colour(&canvas->drawn, scene);
    else if (!lay_backdrop(canvas, renderer, view, problems))
        return false;
    gesso_target_clear_depth(&canvas->drawn);
    return true;
}

static bool blooms(const GessoScene *scene)
{
    return scene->bloom > 0 && !scene->raw && !scene->overdraw && !scene->shows_data;
}

static const char *choose_resolve(const GessoScene *scene)
{
    const bool layered = gesso_scene_is_layered(scene);
    if (!gesso_scene_is_tone_mapped(scene))
        return blooms(scene) ? "BloomPlain" : NULL;
    if (scene->shows_stops)
        return layered ? "StopsOfLayer" : "Stops";
    if (has_other_curve(scene))
        return blooms(scene) ? "ResolveCurveBloom" : "ResolveCurve";
    if (blooms(scene))
        return layered ? "ResolveLayerBloom" : "ResolveBloom";
    if (scene->particles->len > 0)
        return layered ? "ResolveLayerGlowing" : "ResolveGlowing";
    return layered ? "ResolveLayer" : "Resolve";
}

static bool resolve(GessoCanvas *canvas, GessoRenderer *renderer, const GessoScene *scene, const char *technique,
                    GessoDiagnostics *problems)
{
    const double gain = gesso_scene_get_gain(scene);
    const double keeps_coverage = scene->backdrop == GESSO_BACKDROP_TRANSPARENT;
    const double beneath[] = {gesso_scene_get_linear_background(scene, 0), gesso_scene_get_linear_background(scene, 1),
                              gesso_scene_get_linear_background(scene, 2)};
    const GessoTarget *glow = &canvas->bloom.levels[0];
    const double extent[] = {glow->width, glow->height, 1.0 / MAX(glow->stored_width, 1),
                             1.0 / MAX(glow->stored_height, 1)};
    const double scale = 1.0 / GESSO_BLOOM_SHRINK;
    const double bloom = scene->bloom * (gesso_scene_is_tone_mapped(scene) ? LINEAR_BLOOM : PLAIN_BLOOM);
    const double curve = scene->tone_map;
    const double backdrop = gesso_scene_is_layered(scene) ? scene->backdrop : GESSO_BACKDROP_ENVIRONMENT;
    const double size[] = {canvas->drawn.width, canvas->drawn.height};
    double heat[GESSO_OVERDRAW_STEPS * 3];
    for (size_t i = 0; i < G_N_ELEMENTS(heat); i++)
        heat[i] = gesso_overdraw_scale[i / 3].colour[i % 3];
    const GessoNamedArgument arguments[] = {
        {"Drawn", {.target = &canvas->drawn}},
        {"Gain", {.numbers = &gain}},
        {"KeepsCoverage", {.numbers = &keeps_coverage}},
        {"Beneath", {.numbers = beneath}},
        {"Glow", {.target = glow}},
        {"GlowExtent", {.numbers = extent}},
        {"GlowScale", {.numbers = &scale}},
        {"Bloom", {.numbers = &bloom}},
        {"Curve", {.numbers = &curve}},
        {"Backdrop", {.numbers = &backdrop}},
        {"Extent", {.numbers = size}},
        {"Dither", {.numbers = (const double[]){1}}},
        {"Heat", {.numbers = heat}},
        {0},
    };
    return gesso_target_prepare(&canvas->resolved, canvas->drawn.width, canvas->drawn.height, GESSO_PIXELS_RGBA8, false,
                                problems) &&
           gesso_screen_effects_draw(&renderer->screen_effects, renderer->device, technique, arguments,
                                     &canvas->resolved, problems);
}

/* A stack has put its picture there itself, unless that is a layer. */
static bool keep_as_shown(GessoCanvas *canvas, const GessoScene *scene, GessoDiagnostics *problems)
{
    if (gesso_scene_has_post(scene) && !gesso_scene_is_layered(scene))
        return true;
    if (!gesso_target_prepare(&canvas->resolved, canvas->drawn.width, canvas->drawn.height, GESSO_PIXELS_RGBA8, false,
                              problems))
        return false;
    gesso_made_target_copy(&canvas->resolved, &canvas->drawn);
    return true;
}

/* It is the same in each sample, so their mean does not blur it. */
static bool add_screen_text(GessoTarget *finished, GessoRenderer *renderer, const GessoView *view,
                            GessoDiagnostics *problems)
{
    const GessoScene *scene = view->scene;
    if (!scene->lettering || scene->overdraw || scene->shows_stops)
        return true;
    const GessoView still = gesso_view_of(scene, view->environment, view->width, view->height, (const float[]){0, 0});
    const GessoFinishedPicture picture = {finished, .is_layer = scene->backdrop == GESSO_BACKDROP_TRANSPARENT &&
                                                                gesso_scene_is_layered(scene)};
    return gesso_lettering_draw_over(renderer, &still, &picture, problems);
}

bool gesso_canvas_finish(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view, bool first, uint8_t *rgba,
                         GessoDiagnostics *problems)
{
    const GessoScene *scene = view->scene;
    const double threshold = gesso_scene_is_tone_mapped(scene) ? TONE_KNEE : PLAIN_THRESHOLD;
    const bool is_shown = gesso_view_is_mapped_by_post(view);
    if (first && blooms(scene) && !is_shown &&
        !gesso_bloom_spread(&canvas->bloom, renderer, &canvas->drawn, gesso_scene_get_gain(scene), threshold, problems))
        return false;
    const char *technique = scene->overdraw ? "Overdraw" : choose_resolve(scene);
    if (technique &&
        !(is_shown ? keep_as_shown(canvas, scene, problems) : resolve(canvas, renderer, scene, technique, problems)))
        return false;
    GessoTarget *finished = technique ? &canvas->resolved : &canvas->drawn;
    if (!add_screen_text(finished, renderer, view, problems))
        return false;
    gesso_target_read(finished, rgba);
    return true;
}
