/* The flow is a sum of waves that each move across the way that they run. Any such wave is a curl, so the sum has no
 * sinks or sources; their lengths and directions share no period, so it never repeats; and it needs no table to be
 * looked up lane by lane. */
#include "runtime/particles/modules/fields.h"

enum { STRENGTH, SCALE, SPEED, OCTAVES, ACTS_AS };
enum { FORCE, FLOW };
enum { MOST_OCTAVES = 4, WAVES = 12 /* In an octave. */ };

static const char *const actions[] = {[FORCE] = "force", [FLOW] = "flow", NULL};

static const GessoProperty properties[] = {
    [STRENGTH] = {"strength", .initial = "4", .forms = GESSO_ALL_FORMS, .slider = {0, 20}, .label = "Strength",
                  .tip = "Its usual acceleration in m/s² as a force, or its usual speed in m/s as a flow"},
    [SCALE] = {"scale", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0.001, 1e6}, .slider = {0.1, 10},
               .unit = "m", .label = "Swirl size", .tip = "How wide the largest swirls are"},
    [SPEED] = {"speed", .initial = "0.5", .forms = GESSO_ALL_FORMS, .limits = {0, 1000}, .slider = {0, 5}, .unit = "/s",
               .label = "Change", .tip = "How often the swirls become new ones. At 0 they stand still"},
    [OCTAVES] = {"octaves", GESSO_VALUE_UINT, .initial = "1", .limits = {1, MOST_OCTAVES}, .slider = {1, MOST_OCTAVES},
                 .label = "Detail", .tip = "Layers of swirls, each half the size and strength of the last"},
    [ACTS_AS] = GESSO_CHOICE_PROPERTY("acts-as", "Acts as", actions, "force",
                                      "A force stirs particles. A flow carries them in wisps that never bunch up"),
};

typedef struct {
    float run[3];  /* Cycles in one swirl size. */
    float sway[3]; /* Across `run`. */
    float rate;    /* Cycles in one change. */
} Wave;

typedef struct {
    int count;
    float usual_speed;
    Wave waves[MOST_OCTAVES * WAVES];
} Noise;

/* Directions wind down half a sphere by the golden angle. Other irrational steps scatter the rest as evenly. */
static Wave make_wave(int index, double height)
{
    const int octave = index / WAVES;
    const double y = (index % WAVES + 0.5) / WAVES;
    const double out = sqrt(1 - y * y);
    const double round = index * 2.399963;
    const double twist = index * 4.442883;
    const double run[3] = {out * cos(round), y, out * sin(round)};
    const double level[3] = {-sin(round), 0, cos(round)};
    const double upward[3] = {-y * cos(round), out, -y * sin(round)};
    const double cycles = (0.35 + 0.35 * fmod(index * 0.754878, 1)) * (1 << octave);

    Wave wave = {.rate = (float)((0.1 + 0.3 * fmod(index * 0.569840, 1)) * (index % 2 ? -1 : 1) * (1 + 0.6 * octave))};
    for (int axis = 0; axis < 3; axis++) {
        wave.run[axis] = (float)(run[axis] * cycles);
        wave.sway[axis] = (float)((level[axis] * cos(twist) + upward[axis] * sin(twist)) * height / (1 << octave));
    }
    return wave;
}

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    const int octaves = (int)gesso_module_get_number(module, OCTAVES);
    const GessoRange speed = gesso_module_get_extent(module, SPEED);
    double mean_square = 0;
    for (int octave = 0; octave < octaves; octave++)
        mean_square += WAVES / 840.0 / (1 << 2 * octave); /* That of `ripple` is 1/840. */

    Noise *noise = g_new(Noise, 1);
    noise->count = octaves * WAVES;
    noise->usual_speed = (float)(speed.min + speed.max) / 2;
    for (int i = 0; i < noise->count; i++)
        noise->waves[i] = make_wave(i, 1 / sqrt(mean_square));
    module->baked = noise;
    return true;
}

/* Shaped like a sine, with no kink, for less. */
GESSO_INLINE GessoWide ripple(GessoWide cycles)
{
    const GessoWide x = gesso_wide_fract(cycles) - 0.5F;
    return x * (0.25F - x * x);
}

static void find_phases(const GessoSpan *span, const Noise *noise, float *phases)
{
    for (int w = 0; w < noise->count; w++) {
        const GessoWideBits lot = gesso_wide_hash((GessoWideBits){0} + (uint32_t)w, gesso_span_get_stream(span));
        const double cycles = span->time * noise->usual_speed * noise->waves[w].rate + gesso_wide_to_unit(lot)[0];
        phases[w] = (float)(cycles - floor(cycles));
    }
}

static GessoValues sample_noise(GessoSpan *span, GessoValues points)
{
    const Noise *noise = span->module->baked;
    const GessoValues strength = gesso_span_sample(span, STRENGTH);
    const GessoValues scale = gesso_span_sample(span, SCALE);
    const GessoValues leads = gesso_span_get_state(span);
    const GessoValues flow = gesso_values_new(span, 3);
    float phases[MOST_OCTAVES * WAVES];
    find_phases(span, noise, phases);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 point = gesso_wide3_scale(gesso_get3(points, i), 1.0F / gesso_get(scale, i));
        const GessoWide lead = gesso_get(leads, i);
        GessoWide3 sum = {0};
        for (int w = 0; w < noise->count; w++) {
            const Wave *wave = &noise->waves[w];
            const GessoWide cycles =
                gesso_wide3_dot(point, gesso_wide3_from(wave->run)) + (lead * wave->rate + phases[w]);
            sum = gesso_wide3_add_scaled(sum, gesso_wide3_from(wave->sway), ripple(cycles));
        }
        gesso_put3(flow, i, gesso_wide3_scale(sum, gesso_get(strength, i)));
    }
    return flow;
}

/* All share the clock of the usual speed. A particle keeps how far a speed that varies has led it ahead of that. */
static void advance_leads(GessoSpan *span)
{
    const Noise *noise = span->module->baked;
    const GessoValues speed = gesso_span_sample(span, SPEED);
    const GessoValues leads = gesso_span_get_state(span);
    for (int i = 0; i < span->groups; i++)
        gesso_put(leads, i,
                  gesso_get(leads, i) + (gesso_get(speed, i) - noise->usual_speed) * gesso_get(span->seconds, i));
}

static bool is_flow(const GessoSpan *span)
{
    return gesso_module_get_choice(span->module, ACTS_AS) == FLOW;
}

static void push(GessoSpan *span)
{
    advance_leads(span);
    if (is_flow(span))
        return;
    const GessoValues points = gesso_values_new(span, 3);
    for (int i = 0; i < span->groups; i++)
        gesso_put3(points, i, gesso_span_look_ahead(span, i));
    gesso_total_add(span, &span->acceleration, sample_noise(span, points));
}

/* By the midpoint method, since a plain step would spiral out of every swirl. */
static void steer(GessoSpan *span)
{
    if (!is_flow(span))
        return;
    const GessoValues first = sample_noise(span, span->before);
    const GessoValues middles = gesso_values_new(span, 3);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 end =
            gesso_wide3_add_scaled(gesso_get3(span->position, i), gesso_get3(first, i), gesso_get(span->seconds, i));
        gesso_put3(middles, i, gesso_wide3_mix(gesso_get3(span->before, i), end, gesso_wide(0.5F)));
    }
    const GessoValues flow = sample_noise(span, middles);
    for (int i = 0; i < span->groups; i++)
        gesso_add3(span->position, i, gesso_wide3_scale(gesso_get3(flow, i), gesso_get(span->seconds, i)));
}

static void displace(GessoSpan *span)
{
    if (is_flow(span))
        gesso_total_add(span, &span->velocity, sample_noise(span, span->position));
}

GESSO_MODULE(curl_noise) = {
    .info = {GESSO_MODULE_SCHEMA("curl-noise", "Curl Noise", "Turbulence that swirls particles as air or water would",
                                 properties),
             GESSO_FAMILY_FORCE, "turbulence wind wisp fluid random wander vector field"},
    .state_count = 1,
    .prepare = prepare,
    .free_baked = g_free,
    .push = push,
    .steer = steer,
    .displace = displace,
};
