#include "resources/formats/image.h"
#include "runtime/particles/module.h"

#include <string.h>

enum { INTENSITY, RADIUS, LIMIT };

static const GessoProperty properties[] = {
    [INTENSITY] = {"intensity", .initial = "2", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 20},
                   .label = "Intensity",
                   .tip = "Multiplies the particle's colour and opacity, so the light fades with it"},
    [RADIUS] = {"radius", .initial = "5", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 20},
                .unit = "m", .label = "Reach", .tip = "It gives no light beyond this"},
    [LIMIT] = {"limit", GESSO_VALUE_UINT, .initial = "2", .limits = {1, GESSO_MAX_PARTICLE_LIGHTS},
               .slider = {1, GESSO_MAX_PARTICLE_LIGHTS}, .label = "Most lights",
               .tip = "How many of the brightest particles shine. A whole system has at most eight lights"},
};

typedef struct {
    float brightness;
    uint16_t random;
    size_t particle;
} Candidate;

static float measure_luminance(const float colour[3])
{
    return 0.2126F * colour[0] + 0.7152F * colour[1] + 0.0722F * colour[2];
}

static void get_glow(const GessoParticleRecord *record, float colour[3])
{
    const float opacity = MIN(gesso_half_to_float(record->colour[3]), 1);
    for (int channel = 0; channel < 3; channel++)
        colour[channel] = gesso_half_to_float(record->colour[channel]) * opacity;
}

/* Among equals, by a number that each keeps for life; or lights would hop along at every birth or death. */
static bool outshines(Candidate a, Candidate b)
{
    return a.brightness > b.brightness || (a.brightness == b.brightness && a.random > b.random);
}

static size_t find_brightest(const GessoDrawing *drawing, Candidate *best, size_t limit)
{
    size_t count = 0;
    for (size_t i = 0; i < drawing->count; i++) {
        float colour[3];
        get_glow(&drawing->particles[i].base, colour);
        const Candidate candidate = {measure_luminance(colour), drawing->particles[i].base.random, i};
        if (count == limit && !outshines(candidate, best[count - 1]))
            continue;
        size_t at = count < limit ? count++ : count - 1;
        for (; at > 0 && outshines(candidate, best[at - 1]); at--)
            best[at] = best[at - 1];
        best[at] = candidate;
    }
    return count;
}

/* In a full frame it takes the place of the dimmest, if it is brighter. */
static void offer_light(GessoParticleFrame *frame, const GessoParticleLight *light)
{
    if (frame->light_count < GESSO_MAX_PARTICLE_LIGHTS) {
        frame->lights[frame->light_count++] = *light;
        return;
    }
    GessoParticleLight *dimmest = &frame->lights[0];
    for (size_t i = 1; i < frame->light_count; i++)
        if (measure_luminance(frame->lights[i].colour) < measure_luminance(dimmest->colour))
            dimmest = &frame->lights[i];
    if (measure_luminance(light->colour) > measure_luminance(dimmest->colour))
        *dimmest = *light;
}

static void write_lights(GessoDrawing *drawing)
{
    Candidate best[GESSO_MAX_PARTICLE_LIGHTS];
    const size_t count = find_brightest(drawing, best, (size_t)gesso_module_get_number(drawing->module, LIMIT));
    for (size_t i = 0; i < count; i++) {
        const GessoParticleRecord *record = &drawing->particles[best[i].particle].base;
        GessoParticleLight light = {0};
        float intensity = 0;
        gesso_drawing_sample(drawing, INTENSITY, best[i].particle, &intensity);
        gesso_drawing_sample(drawing, RADIUS, best[i].particle, &light.radius);
        memcpy(light.position, record->position, sizeof light.position);
        get_glow(record, light.colour);
        for (int channel = 0; channel < 3; channel++)
            light.colour[channel] *= intensity;
        if (light.radius > 0 && measure_luminance(light.colour) > 0)
            offer_light(drawing->frame, &light);
    }
}

GESSO_MODULE(light) = {
    .info = {GESSO_MODULE_SCHEMA("light", "Light", "The brightest particles light what is around them", properties),
             GESSO_FAMILY_DRAW, "glow point lamp illuminate flash"},
    .write = write_lights,
};
