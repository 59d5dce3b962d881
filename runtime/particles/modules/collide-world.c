/* The game traces a span's moves in one call. What is left of those that hit is traced in a second, so that no particle
 * is turned through a wall by the floor. */
#include "runtime/particles/modules/bouncing.h"

#define SKIN 0.001F /* Metres. A trace that began right on a surface might begin behind it. */

static const GessoProperty properties[] = {GESSO_COLLISION_PROPERTIES};

typedef struct {
    GessoValues from, to;
    GessoParticleHit hits[GESSO_BLOCK_SIZE];
} Traces;

static void run_traces(const GessoSpan *span, Traces *traces, int count)
{
    const float *from[3];
    const float *to[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = (const float *)traces->from.of[axis];
        to[axis] = (const float *)traces->to.of[axis];
    }
    for (int i = 0; i < span->groups * GESSO_LANES; i++)
        traces->hits[i] = (GessoParticleHit){.fraction = 2};
    span->trace(from, to, (size_t)count, traces->hits, span->trace_data);
}

/* The normal of the surface that each lies on is kept in one number, as three whole ones from 1 to 255. */
GESSO_INLINE void put_support(const GessoCollider *collider, int i, GessoWideMask rests, GessoWide3 normal)
{
    const GessoWideInt x = gesso_wide_to_int(normal.x * 127.0F + 128.5F);
    const GessoWideInt y = gesso_wide_to_int(normal.y * 127.0F + 128.5F);
    const GessoWideInt z = gesso_wide_to_int(normal.z * 127.0F + 128.5F);
    collider->state.of[GESSO_KEPT_SUPPORT][i] = gesso_wide_from_int((x << 16 | y << 8 | z) & rests);
}

GESSO_INLINE GessoWide3 get_support(const GessoCollider *collider, int i) /* Zero for none. */
{
    const GessoWideInt packed = gesso_wide_to_int(collider->state.of[GESSO_KEPT_SUPPORT][i]);
    const GessoWide3 normal = {gesso_wide_from_int((packed >> 16) - 128),
                               gesso_wide_from_int((packed >> 8 & 255) - 128),
                               gesso_wide_from_int((packed & 255) - 128)};
    return gesso_wide3_select(packed != 0, gesso_wide3_normalise(normal, gesso_wide3(0, 1, 0)), gesso_wide3(0, 0, 0));
}

/* A trace is a line, so it goes further by the radius: down to what the particle lies on, or else straight ahead. */
static void aim_traces(const GessoCollider *collider, Traces *traces)
{
    for (int i = 0; i < collider->span->groups; i++) {
        const GessoMove move = gesso_collider_get_move(collider, i);
        const GessoWide3 ahead = gesso_wide3_normalise(gesso_wide3_subtract(move.to, move.from), gesso_wide3(0, 0, 0));
        const GessoWide3 up = get_support(collider, i);
        const GessoWide3 feeler =
            gesso_wide3_select(gesso_wide3_dot(up, up) > 0.0F, gesso_wide3_scale(up, gesso_wide(-1)), ahead);
        gesso_put3(traces->from, i, move.from);
        gesso_put3(traces->to, i, gesso_wide3_add_scaled(move.to, feeler, gesso_get(collider->radius, i) + 2 * SKIN));
    }
}

static GessoSurface get_surface(const GessoCollider *collider, int i, GessoMove traced, const GessoParticleHit *hits)
{
    GessoWide fraction = {0};
    GessoWide3 normal = {0};
    for (int lane = 0; lane < GESSO_LANES; lane++) {
        fraction[lane] = hits[lane].fraction;
        gesso_wide3_set_lane(&normal, lane, hits[lane].normal);
    }
    normal = gesso_wide3_normalise(gesso_wide3_clamp(normal, 1), gesso_wide3(0, 1, 0));
    const GessoWide3 point = gesso_wide3_mix(traced.from, traced.to, gesso_wide_clamp(fraction, 0, 1));
    const GessoWideMask is_front = gesso_wide3_dot(gesso_wide3_subtract(traced.to, traced.from), normal) < 0.0F;
    return (GessoSurface){normal, gesso_wide3_dot(point, normal) + gesso_get(collider->radius, i) + SKIN,
                          (fraction <= 1.0F) & is_front};
}

/* Those that go on after a hit. */
typedef struct {
    GessoValues from;
    GessoWideMask which[GESSO_BLOCK_SIZE / GESSO_LANES];
} Remainders;

static void meet_first(const GessoCollider *collider, const Traces *traces, Remainders *remainders)
{
    const GessoSpan *span = collider->span;
    for (int i = 0; i < span->groups; i++) {
        const GessoMove traced = {gesso_get3(traces->from, i), gesso_get3(traces->to, i)};
        const GessoSurface surface = get_surface(collider, i, traced, traces->hits + i * GESSO_LANES);
        const GessoWide3 support = get_support(collider, i);
        const GessoWideMask rested = gesso_wide3_dot(support, surface.normal) > 0.9F;
        const GessoMeeting meeting =
            gesso_collider_meet(collider, i, gesso_collider_get_move(collider, i), surface, rested);
        put_support(collider, i, meeting.rests, surface.normal);
        gesso_put3(remainders->from, i, meeting.point);
        remainders->which[i] = meeting.goes_on & (gesso_wide_count_lanes() + i * GESSO_LANES < span->count);
    }
}

static int aim_remainders(const GessoCollider *collider, const Remainders *remainders, Traces *traces)
{
    int count = 0;
    for (int i = 0; i < collider->span->groups; i++) {
        if (!gesso_wide_any(remainders->which[i]))
            continue;
        const GessoWide3 from = gesso_get3(remainders->from, i);
        const GessoWide3 end = gesso_collider_get_move(collider, i).to;
        const GessoWide3 ahead = gesso_wide3_normalise(gesso_wide3_subtract(end, from), gesso_wide3(0, 0, 0));
        const GessoWide3 to = gesso_wide3_add_scaled(end, ahead, gesso_get(collider->radius, i) + 2 * SKIN);
        for (int lane = 0; lane < GESSO_LANES; lane++) {
            if (!remainders->which[i][lane])
                continue;
            const float ends[2][3] = {{from.x[lane], from.y[lane], from.z[lane]}, {to.x[lane], to.y[lane], to.z[lane]}};
            for (int axis = 0; axis < 3; axis++) {
                ((float *)traces->from.of[axis])[count] = ends[0][axis];
                ((float *)traces->to.of[axis])[count] = ends[1][axis];
            }
            count++;
        }
    }
    return count;
}

/* One that hits again stops there for the rest of the step, and is turned back with no collision of its own. */
static void stop_at(const GessoCollider *collider, int i, GessoWide3 from, GessoSurface surface)
{
    GessoSpan *span = collider->span;
    const GessoWide3 to = gesso_collider_get_move(collider, i).to;
    const GessoWide above = gesso_wide3_dot(from, surface.normal) - surface.level;
    const GessoWide below = surface.level - gesso_wide3_dot(to, surface.normal);
    const GessoWideMask stops = surface.is_there & (below > 0.0F);
    const GessoWide3 end = gesso_wide3_mix(from, to, gesso_wide_clamp(above / (above + below), 0, 1));
    gesso_put3(
        span->position, i,
        gesso_wide3_select(stops, gesso_transform_point(&span->world_to_space, end), gesso_get3(span->position, i)));

    const GessoWide3 normal = gesso_transform_direction(&span->world_to_space, surface.normal);
    const GessoWide3 velocity = gesso_get3(span->velocity, i);
    const GessoWide into = -gesso_wide3_dot(velocity, normal) - gesso_wide3_dot(collider->carried, surface.normal);
    const GessoWide3 turned = gesso_wide3_add_scaled(velocity, normal, into * (1.0F + gesso_get(collider->bounce, i)));
    gesso_put3(span->velocity, i, gesso_wide3_select(stops & (into > 0.0F), turned, velocity));
}

static void meet_second(const GessoCollider *collider, const Remainders *remainders, const Traces *traces)
{
    int next = 0;
    for (int i = 0; i < collider->span->groups; i++) {
        if (!gesso_wide_any(remainders->which[i]))
            continue;
        GessoMove traced = {.from = gesso_get3(remainders->from, i)};
        GessoParticleHit hits[GESSO_LANES];
        for (int lane = 0; lane < GESSO_LANES; lane++) {
            hits[lane] = (GessoParticleHit){.fraction = 2};
            if (!remainders->which[i][lane])
                continue;
            float to[3];
            for (int axis = 0; axis < 3; axis++)
                to[axis] = ((const float *)traces->to.of[axis])[next];
            gesso_wide3_set_lane(&traced.to, lane, to);
            hits[lane] = traces->hits[next++];
        }
        stop_at(collider, i, traced.from, get_surface(collider, i, traced, hits));
    }
}

static void constrain(GessoSpan *span)
{
    if (!span->trace)
        return;
    const GessoCollider collider = gesso_collider_begin(span);
    Traces traces = {.from = gesso_values_new(span, 3), .to = gesso_values_new(span, 3)};
    Remainders remainders = {.from = gesso_values_new(span, 3)};
    aim_traces(&collider, &traces);
    run_traces(span, &traces, span->count);
    meet_first(&collider, &traces, &remainders);
    gesso_collider_end(&collider);

    const int count = aim_remainders(&collider, &remainders, &traces);
    if (count == 0)
        return;
    run_traces(span, &traces, count);
    meet_second(&collider, &remainders, &traces);
}

GESSO_MODULE(collide_world) = {
    .info = {GESSO_MODULE_SCHEMA("collide-world", "Collide with World",
                                 "Particles bounce off the game's level. In the preview that is the ground",
                                 properties),
             GESSO_FAMILY_COLLISION, "collision scene level physics trace raycast bounce stick"},
    .state_count = GESSO_KEPT_COUNT,
    .kills = true,
    .constrain = constrain,
    .look = gesso_collider_look,
};
