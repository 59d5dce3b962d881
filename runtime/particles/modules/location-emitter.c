#include "runtime/particles/modules/shared-properties.h"

enum { EMITTER, PICK, INHERIT };
enum { IN_TURN, AT_RANDOM };

static const char *const picks[] = {[IN_TURN] = "in-turn", [AT_RANDOM] = "random", NULL};

static const GessoProperty properties[] = {
    [EMITTER] = GESSO_EMITTER_PROPERTY("The emitter at whose particles these are born. None is born while it has none"),
    [PICK] = GESSO_CHOICE_PROPERTY("pick", "Pick", picks, "in-turn",
                                   "How the births are shared among its particles. In turn gives each an even trail"),
    [INHERIT] = {"inherit", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {-100, 100}, .slider = {0, 1},
                 .widget = GESSO_WIDGET_SLIDER, .label = "Inherit velocity",
                 .tip = "The share that they take of that particle's velocity"},
};

enum { MOST_TRIES = 16 };
#define CLOCK_ROUNDING 0.002F /* Of a step. */

/* The one picked may be unborn or dead at this moment of the step. Those that were there before it come first in the
 * list and those that outlast it mostly last, so the other tries are spread over all of it. */
static const GessoSibling *find_living(const GessoSibling *siblings, size_t count, uint32_t pick, float moment)
{
    const size_t tries = MIN(count, MOST_TRIES);
    for (size_t i = 0; i < tries; i++) {
        const GessoSibling *sibling = &siblings[(pick + i * count / tries) % count];
        if (sibling->born <= moment + CLOCK_ROUNDING && moment < sibling->dies)
            return sibling;
    }
    return NULL;
}

static void start(GessoSpan *span)
{
    size_t count = 0;
    const GessoSibling *siblings = gesso_span_get_siblings(span, EMITTER, &count);
    const GessoValues inherit = gesso_span_sample(span, INHERIT);
    const GessoValues inherited = gesso_values_new(span, 3);
    const bool in_turn = gesso_module_get_choice(span->module, PICK) == IN_TURN;

    for (int i = 0; i < span->groups; i++) {
        const GessoWideBits pick = in_turn ? span->id[i] : gesso_wide_hash(span->id[i], gesso_span_get_stream(span));
        const GessoWide birth = gesso_get(span->birth, i);
        GessoWide3 before = {0};
        GessoWide3 after = {0};
        GessoWide3 velocity = {0};
        for (int lane = 0; lane < GESSO_LANES; lane++) {
            const GessoSibling *sibling = find_living(siblings, count, pick[lane], birth[lane]);
            if (!sibling) {
                span->refused[i][lane] = -1;
                continue;
            }
            gesso_wide3_set_lane(&before, lane, sibling->before);
            gesso_wide3_set_lane(&after, lane, sibling->position);
            gesso_wide3_set_lane(&velocity, lane, sibling->velocity);
            span->source[i][lane] = sibling->source;
        }
        gesso_put3(span->origin, i, gesso_wide3_mix(before, after, birth));
        gesso_put3(inherited, i, gesso_wide3_scale(velocity, gesso_get(inherit, i)));
    }
    gesso_total_add(span, &span->inherited, inherited);
}

GESSO_MODULE(location_emitter) = {
    .info = {GESSO_MODULE_SCHEMA("location-emitter", "Emitter's Particles",
                                 "Particles are born at another emitter's, as a trail behind each", properties),
             GESSO_FAMILY_LOCATION, "location sibling source follow trail child sub-emitter"},
    .start = start,
};
