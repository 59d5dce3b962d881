#include "runtime/render/bloom.h"

#include <math.h>

/* A level's share depends on how many of its texels cross the picture, so that the glow looks alike at any size.
 * These are powers of two. */
#define COARSEST 1.5
#define FINEST 7.0

typedef struct {
    double scale;  /* Source texels for each pixel. */
    double spread; /* How far its four taps are from the middle, in source texels. */
    double gain;
    double threshold;
    double kept; /* The share of what the target holds. */
} Step;

void gesso_bloom_release(GessoBloom *bloom)
{
    for (int i = 0; i < GESSO_BLOOM_LEVELS; i++)
        gesso_target_release(&bloom->levels[i]);
}

/* Returns how many levels are needed. The first has no share, as its texels would show. */
static int share_out(const GessoTarget *drawn, double shares[GESSO_BLOOM_LEVELS])
{
    const double first = log2((double)MIN(drawn->width, drawn->height) / GESSO_BLOOM_SHRINK);
    double sum = 0;
    int count = 1;
    for (; count < GESSO_BLOOM_LEVELS && (count == 1 || first - count > COARSEST); count++) {
        const double fineness = first - count;
        shares[count] = MAX(fineness - COARSEST, 0.01) * CLAMP(FINEST - fineness, 0, 1);
        sum += shares[count];
    }
    for (int i = 1; i < count; i++)
        shares[i] /= sum;
    return count;
}

static bool blur(GessoRenderer *renderer, const GessoTarget *source, GessoTarget *target, Step step,
                 GessoDiagnostics *problems)
{
    const double extent[] = {source->width, source->height, 1.0 / source->stored_width, 1.0 / source->stored_height};
    const GessoNamedArgument arguments[] = {
        {"Glow", {.target = source}},
        {"GlowExtent", {.numbers = extent}},
        {"GlowScale", {.numbers = &step.scale}},
        {"Spread", {.numbers = &step.spread}},
        {"Gain", {.numbers = &step.gain}},
        {"Threshold", {.numbers = &step.threshold}},
        {"Kept", {.numbers = &step.kept}},
        {0},
    };
    return gesso_screen_effects_draw(&renderer->screen_effects, renderer->device, "Blur", arguments, target, problems);
}

static bool shrink(GessoRenderer *renderer, const GessoTarget *source, GessoTarget *target, Step step,
                   GessoDiagnostics *problems)
{
    const int width = (int)ceil(source->width / step.scale);
    const int height = (int)ceil(source->height / step.scale);
    if (!gesso_target_prepare(target, width, height, GESSO_PIXELS_RGBA16F, false, problems))
        return false;
    gesso_target_clear_colour(target, (const float[4]){0});
    return blur(renderer, source, target, step, problems);
}

bool gesso_bloom_spread(GessoBloom *bloom, GessoRenderer *renderer, const GessoTarget *drawn, double gain,
                        double threshold, GessoDiagnostics *problems)
{
    GessoTarget *levels = bloom->levels;
    double shares[GESSO_BLOOM_LEVELS] = {0};
    const int count = share_out(drawn, shares);
    const Step first = {.scale = GESSO_BLOOM_SHRINK, .spread = 1, .gain = gain, .threshold = threshold};
    if (!shrink(renderer, drawn, &levels[0], first, problems))
        return false;
    for (int i = 1; i < count; i++)
        if (!shrink(renderer, &levels[i - 1], &levels[i], (Step){.scale = 2, .spread = 0.75, .gain = 1}, problems))
            return false;
    for (int i = count - 1; i > 0; i--) {
        const Step step = {.scale = 0.5, .spread = 0.6, .gain = i == count - 1 ? shares[i] : 1, .kept = shares[i - 1]};
        if (!blur(renderer, &levels[i], &levels[i - 1], step, problems))
            return false;
    }
    return true;
}
