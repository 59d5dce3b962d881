/* To find each particle's nearest sibling would cost the product of their numbers. So a particle keeps a target, and in
 * each step compares it with a few others and moves on to any that is nearer. */
#include "runtime/particles/modules/fields.h"

enum { EMITTER, STRENGTH, RADIUS, KILL_RADIUS };

static const GessoProperty properties[] = {
    [EMITTER] = GESSO_EMITTER_PROPERTY("The emitter whose particles these are drawn to"),
    [STRENGTH] = GESSO_PULL_PROPERTY,
    [RADIUS] = GESSO_REACH_PROPERTY,
    [KILL_RADIUS] = GESSO_KILL_RADIUS_PROPERTY,
};

enum { RIVALS = 4 };
enum { ID_MASK = 0xffffff }; /* As much of a target's id as a float holds. */

/* That sibling or, if it is gone, one of about its age. */
static const GessoSibling *find_target(const GessoSibling *siblings, size_t count, float target)
{
    const uint32_t births = ((uint32_t)target - siblings[0].id) & ID_MASK;
    size_t low = 0;
    size_t high = MIN(births, count - 1);
    if (siblings[high].id - siblings[0].id <= births)
        return &siblings[high];
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (siblings[middle].id - siblings[0].id >= births)
            high = middle;
        else
            low = middle + 1;
    }
    return &siblings[low];
}

static float measure_square(const GessoSibling *sibling, const float point[3])
{
    float square = 0;
    for (int axis = 0; axis < 3; axis++)
        square += (sibling->position[axis] - point[axis]) * (sibling->position[axis] - point[axis]);
    return square;
}

static const GessoSibling *choose_nearer(const GessoSibling *siblings, size_t count, const GessoSibling *target,
                                         uint32_t lot, const float point[3])
{
    float least = measure_square(target, point);
    size_t at = (size_t)((uint64_t)lot * count >> 32);
    for (size_t i = 0; i < MIN(count, RIVALS); i++) {
        const float square = measure_square(&siblings[at], point);
        if (square < least) {
            least = square;
            target = &siblings[at];
        }
        at = at + 1 < count ? at + 1 : 0;
    }
    return target;
}

static void retarget(GessoSpan *span, const GessoSibling *siblings, size_t count)
{
    const GessoValues targets = gesso_span_get_state(span);
    const uint64_t key = gesso_span_get_stream(span) + (uint64_t)(int64_t)(span->time * 1e4) * 0x9e3779b97f4a7c15U;
    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 points = gesso_transform_point(&span->space_to_world, gesso_get3(span->position, i));
        const GessoWideBits lots = gesso_wide_hash(span->id[i], key);
        GessoWide target = gesso_wide_clamp(gesso_get(targets, i), 0, ID_MASK);
        for (int lane = 0; lane < GESSO_LANES; lane++) {
            float point[3];
            gesso_wide3_get_lane(points, lane, point);
            const GessoSibling *last = find_target(siblings, count, target[lane]);
            target[lane] = (float)(choose_nearer(siblings, count, last, lots[lane], point)->id & ID_MASK);
        }
        gesso_put(targets, i, target);
    }
}

typedef struct {
    GessoWide3 before, after; /* In the emitter's space. */
} Targets;

static Targets locate(GessoSpan *span, const GessoSibling *siblings, size_t count, GessoWide ids)
{
    Targets found = {0};
    ids = gesso_wide_clamp(ids, 0, ID_MASK);
    for (int lane = 0; lane < GESSO_LANES; lane++) {
        const GessoSibling *target = find_target(siblings, count, ids[lane]);
        gesso_wide3_set_lane(&found.before, lane, target->before);
        gesso_wide3_set_lane(&found.after, lane, target->position);
    }
    return (Targets){gesso_transform_point(&span->world_to_space, found.before),
                     gesso_transform_point(&span->world_to_space, found.after)};
}

static void push(GessoSpan *span)
{
    size_t count = 0;
    const GessoSibling *siblings = gesso_span_get_siblings(span, EMITTER, &count);
    if (count == 0)
        return;
    retarget(span, siblings, count);

    const GessoValues ids = gesso_span_get_state(span);
    const GessoValues strength = gesso_span_sample(span, STRENGTH);
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues force = gesso_values_new(span, 3);
    for (int i = 0; i < span->groups; i++) {
        const Targets target = locate(span, siblings, count, gesso_get(ids, i));
        const GessoWide3 middle = gesso_wide3_mix(target.before, target.after, gesso_wide(0.5F));
        const GessoWide3 towards = gesso_wide3_subtract(middle, gesso_span_look_ahead(span, i));
        gesso_put3(
            force, i,
            gesso_field_pull(towards, gesso_get(strength, i), gesso_get(radius, i), gesso_get(span->seconds, i)));
    }
    gesso_total_add(span, &span->acceleration, force);
}

static void constrain(GessoSpan *span)
{
    size_t count = 0;
    const GessoSibling *siblings = gesso_span_get_siblings(span, EMITTER, &count);
    const GessoValues radius = gesso_span_sample(span, KILL_RADIUS);
    if (count == 0 || gesso_values_are_zero(radius))
        return;
    const GessoValues ids = gesso_span_get_state(span);
    for (int i = 0; i < span->groups; i++) {
        const Targets target = locate(span, siblings, count, gesso_get(ids, i));
        const GessoWide3 from = gesso_wide3_subtract(gesso_get3(span->before, i), target.before);
        const GessoWide3 to = gesso_wide3_subtract(gesso_get3(span->position, i), target.after);
        gesso_span_kill_in_sphere(span, i, from, to, gesso_get(radius, i));
    }
}

GESSO_MODULE(attract_emitter) = {
    .info = {GESSO_MODULE_SCHEMA(
                 "attract-emitter", "Particle Attractor",
                 "Pulls each particle to the nearest that it has found of another emitter's. It looks at four a step",
                 properties),
             GESSO_FAMILY_FORCE, "sibling emitter homing chase follow swarm seek magnet"},
    .state_count = 1,
    .kills = true,
    .push = push,
    .constrain = constrain,
};
