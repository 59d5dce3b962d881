#include "runtime/render/canvas.h"

#include <math.h>
#include <string.h>

#define TONE_KNEE 0.8f             /* As in effects/colour.fxh. */
#define MAX_EXPOSURE 20.0f         /* Stops, either way. */
#define MAX_UNDONE_EXPOSURE 6.0f   /* Half floats hold a flat colour, divided by this exposure, to eight bits. */
#define BACKDROP_ROUGHNESS 0.3     /* How much the environment is blurred. */
#define BACKDROP_WIDENING 2.0      /* Through a long lens, a blurred environment would be one colour. */
#define MAX_KEPT_PIXELS (16 << 20) /* A larger backdrop is drawn again for each sample, to save memory. */

static bool is_tone_mapped(const GessoScene *scene)
{
    return !scene->raw && gesso_scene_is_linear(scene);
}

static float get_gain(const GessoScene *scene)
{
    return is_tone_mapped(scene) ? exp2f(fminf(fmaxf(scene->exposure, -MAX_EXPOSURE), MAX_EXPOSURE)) : 1;
}

/* A channel of the flat background, rounded as it will be stored. */
static float get_background(const GessoScene *scene, int channel)
{
    return roundf(255 * fminf(fmaxf(scene->background[channel], 0), 1)) / 255;
}

static float get_linear_background(const GessoScene *scene, int channel)
{
    const float shown = get_background(scene, channel);
    return shown <= 0.04045f ? shown / 12.92f : powf((shown + 0.055f) / 1.055f, 2.4f);
}

/* Blending works best with the backdrop in the target. A flat colour goes there unless the tone map would change it. */
bool gesso_scene_is_layered(const GessoScene *scene)
{
    if (scene->backdrop == GESSO_BACKDROP_TRANSPARENT)
        return !scene->raw;
    if (scene->backdrop != GESSO_BACKDROP_FLAT || !is_tone_mapped(scene))
        return false;
    for (int channel = 0; channel < 3; channel++)
        if (get_linear_background(scene, channel) > TONE_KNEE)
            return true;
    return fabsf(scene->exposure) > MAX_UNDONE_EXPOSURE;
}

void gesso_canvas_release(GessoCanvas *canvas)
{
    gesso_target_release(&canvas->drawn);
    gesso_target_release(&canvas->resolved);
    gesso_target_release(&canvas->backdrop);
    *canvas = (GessoCanvas){0};
}

static void clear_to_flat_colour(GessoTarget *target, const GessoScene *scene)
{
    float colour[4] = {0, 0, 0, scene->backdrop == GESSO_BACKDROP_TRANSPARENT && scene->raw ? 0 : 1};
    if (scene->backdrop == GESSO_BACKDROP_FLAT && !gesso_scene_is_layered(scene))
        for (int i = 0; i < 3; i++)
            colour[i] =
                is_tone_mapped(scene) ? get_linear_background(scene, i) / get_gain(scene) : get_background(scene, i);
    gesso_target_clear_colour(target, colour);
}

static GessoBackdropSettings get_backdrop_settings(const GessoView *view)
{
    const GessoScene *scene = view->scene;
    GessoBackdropSettings settings = {
        .extent = {view->width, view->height},
        .in_linear_light = is_tone_mapped(scene),
        .gain = get_gain(scene),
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

static bool draw_backdrop(GessoTarget *target, GessoRenderer *renderer, const GessoView *view,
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
    return gesso_screen_effects_draw(&renderer->screen_effects, renderer->device,
                                     settings->environment ? "Environment" : "Studio", arguments, target, problems);
}

static bool lay_backdrop(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view,
                         GessoDiagnostics *problems)
{
    const GessoBackdropSettings settings = get_backdrop_settings(view);
    if (view->width * view->height > MAX_KEPT_PIXELS)
        return draw_backdrop(&canvas->drawn, renderer, view, &settings, problems);

    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless draw.
    if (memcmp(&settings, &canvas->backdrop_settings, sizeof settings) != 0) {
        canvas->backdrop_settings = (GessoBackdropSettings){0};
        if (!gesso_target_prepare(&canvas->backdrop, view->width, view->height, canvas->drawn.format, false,
                                  problems) ||
            !draw_backdrop(&canvas->backdrop, renderer, view, &settings, problems))
            return false;
        canvas->backdrop_settings = settings;
    }
    gesso_target_copy_colour(&canvas->drawn, &canvas->backdrop);
    return true;
}

bool gesso_canvas_begin(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view, GessoDiagnostics *problems)
{
    const GessoScene *scene = view->scene;
    const GessoPixelFormat format = is_tone_mapped(scene) ? GESSO_PIXELS_RGBA16F : GESSO_PIXELS_RGBA8;
    if (!gesso_target_prepare(&canvas->drawn, view->width, view->height, format, true, problems))
        return false;

    if (scene->backdrop == GESSO_BACKDROP_FLAT || scene->backdrop == GESSO_BACKDROP_TRANSPARENT)
        clear_to_flat_colour(&canvas->drawn, scene);
    else if (!lay_backdrop(canvas, renderer, view, problems))
        return false;
    gesso_target_clear_depth(&canvas->drawn);
    return true;
}

static bool resolve(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view, GessoDiagnostics *problems)
{
    const GessoScene *scene = view->scene;
    const double gain = get_gain(scene);
    const double keeps_coverage = scene->backdrop == GESSO_BACKDROP_TRANSPARENT;
    const double beneath[] = {get_linear_background(scene, 0), get_linear_background(scene, 1),
                              get_linear_background(scene, 2)};
    const GessoNamedArgument arguments[] = {
        {"Drawn", {.target = &canvas->drawn}},
        {"Gain", {.numbers = &gain}},
        {"KeepsCoverage", {.numbers = &keeps_coverage}},
        {"Beneath", {.numbers = beneath}},
        {0},
    };
    const char *technique = gesso_scene_is_layered(scene) ? "ResolveLayer" : "Resolve";
    return gesso_target_prepare(&canvas->resolved, view->width, view->height, GESSO_PIXELS_RGBA8, false, problems) &&
           gesso_screen_effects_draw(&renderer->screen_effects, renderer->device, technique, arguments,
                                     &canvas->resolved, problems);
}

bool gesso_canvas_finish(GessoCanvas *canvas, GessoRenderer *renderer, const GessoView *view, uint8_t *rgba,
                         GessoDiagnostics *problems)
{
    const bool tone_mapped = is_tone_mapped(view->scene);
    if (tone_mapped && !resolve(canvas, renderer, view, problems))
        return false;
    gesso_target_read(tone_mapped ? &canvas->resolved : &canvas->drawn, rgba);
    return true;
}
