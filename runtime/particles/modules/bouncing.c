#include "runtime/particles/modules/bouncing.h"

#define SLOWEST_HIT 0.01F  /* Metres a second. */
#define SLIDING_GRIP 10.0F /* Slight friction takes its share this many times in a second of sliding. */

static void hold_stuck(const GessoCollider *collider)
{
    GessoSpan *span = collider->span;
    for (int i = 0; i < span->groups; i++) {
        const GessoWideMask stuck = gesso_get(collider->state, i) < 0.0F;
        gesso_put3(span->position, i,
                   gesso_wide3_select(stuck, gesso_get3(span->before, i), gesso_get3(span->position, i)));
        gesso_put3(span->velocity, i, gesso_wide3_select(stuck, gesso_wide3(0, 0, 0), gesso_get3(span->velocity, i)));
    }
}

GessoCollider gesso_collider_begin(GessoSpan *span)
{
    const GessoCollider collider = {
        .span = span,
        .bounce = gesso_span_sample(span, GESSO_HIT_BOUNCE),
        .friction = gesso_span_sample(span, GESSO_HIT_FRICTION),
        .radius = gesso_span_sample(span, GESSO_HIT_RADIUS),
        .state = gesso_span_get_state(span),
        .carried = span->is_local ? gesso_wide3_from(span->system_velocity) : gesso_wide3(0, 0, 0),
        .response = gesso_module_get_choice(span->module, GESSO_HIT_RESPONSE),
        .most_bounces = gesso_module_get_number(span->module, GESSO_HIT_BOUNCES),
    };
    if (collider.response == GESSO_RESPONSE_STICK)
        hold_stuck(&collider);
    return collider;
}

void gesso_collider_end(const GessoCollider *collider)
{
    GessoSpan *span = collider->span;
    GessoWide *const *kept = collider->state.of;
    for (int i = 0; i < span->groups; i++) {
        const GessoWide halt = kept[GESSO_KEPT_HALT][i];
        const GessoWideMask lies = (kept[GESSO_KEPT_SUPPORT][i] != 0.0F) | (kept[GESSO_KEPT_BOUNCES][i] < 0.0F);
        const GessoWideMask changes = lies ^ (halt < 0.0F);
        if (!gesso_wide_any(changes))
            continue;
        const GessoWide age = gesso_get(gesso_span_get_age(span), i);
        const GessoWide stopped = gesso_wide_min(halt - age, gesso_wide(-1e-9F));
        const GessoWide freed = gesso_wide_max(halt + age, gesso_wide(0));
        kept[GESSO_KEPT_HALT][i] = gesso_wide_select(changes, gesso_wide_select(lies, stopped, freed), halt);
    }
}

/* Takes back what particles would have turned while they lay still. Of several surfaces, the longest halt counts. */
void gesso_collider_look(GessoSpan *span)
{
    if (span->spin.is_unset || gesso_module_get_number(span->module, GESSO_HIT_STOPS_SPIN) == 0)
        return;
    const GessoWide *halts = gesso_span_get_state(span).of[GESSO_KEPT_HALT];
    const GessoValues age = gesso_span_get_age(span);
    const GessoValues halted = gesso_total_open(span, &span->halted);
    const GessoValues rotation = gesso_total_open(span, &span->rotation);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide own = gesso_wide_select(halts[i] < 0.0F, halts[i] + gesso_get(age, i), halts[i]);
        const GessoWide more = gesso_wide_max(own - gesso_get(halted, i), gesso_wide(0));
        gesso_put(halted, i, gesso_get(halted, i) + more);
        gesso_put(rotation, i, gesso_get(rotation, i) - gesso_get(span->spin, i) * more);
    }
}

/* The moment at which particles reach the surface. */
typedef struct {
    GessoWide share, seconds_left;
    GessoWide3 point, normal, velocity, acceleration;
    GessoWide3 move_left;
    GessoWide closing;       /* The speed at which the move comes at the surface. */
    GessoWide settling;      /* A speed away from it that would be spent within two steps. */
    GessoWideMask is_impact; /* And not a graze, or lying there. */
} Contact;

GESSO_INLINE GessoWide3 flatten(GessoWide3 vector, GessoWide3 normal)
{
    return gesso_wide3_add_scaled(vector, normal, -gesso_wide3_dot(vector, normal));
}

static Contact find_contact(const GessoCollider *collider, int i, GessoMove move, GessoSurface surface,
                            GessoWideMask rested)
{
    const GessoSpan *span = collider->span;
    const GessoWide seconds = gesso_get(span->seconds, i);
    const GessoWide from = gesso_wide3_dot(move.from, surface.normal) - surface.level;
    const GessoWide to = gesso_wide3_dot(move.to, surface.normal) - surface.level;
    Contact contact = {.normal = surface.normal, .closing = (from - to) / gesso_wide_max(seconds, gesso_wide(1e-6F))};
    contact.share = gesso_wide_select(from > 0.0F, gesso_wide_clamp(from / (from - to), 0, 1), gesso_wide(0));
    contact.seconds_left = (1.0F - contact.share) * seconds;

    /* What is behind the surface is solid, so one that starts there is put back on it. */
    const GessoWide3 reached = gesso_wide3_mix(move.from, move.to, contact.share);
    contact.point = gesso_wide3_add_scaled(reached, surface.normal, gesso_wide_max(-from, gesso_wide(0)));
    contact.move_left = gesso_wide3_subtract(move.to, reached);

    const GessoWide3 velocity = gesso_get3(span->velocity, i);
    const GessoWide3 pushed =
        gesso_wide3_add_scaled(gesso_get3(span->acceleration, i), velocity, -gesso_get(span->drag, i));
    const GessoWide3 at_contact =
        gesso_wide3_add_scaled(velocity, pushed, -contact.seconds_left / (1.0F + gesso_get(span->drag, i) * seconds));
    contact.velocity = gesso_wide3_add(gesso_transform_direction(&span->space_to_world, at_contact), collider->carried);
    contact.acceleration = gesso_transform_direction(&span->space_to_world, gesso_get3(span->acceleration, i));

    const GessoWide weight = -gesso_wide3_dot(contact.acceleration, surface.normal);
    contact.settling = gesso_wide_max(weight * seconds, gesso_wide(0));
    contact.is_impact = ~rested & (contact.closing > gesso_wide_max(contact.settling, gesso_wide(SLOWEST_HIT)));
    return contact;
}

typedef struct {
    GessoWide3 position, velocity;
    GessoWideMask rests;
} Outcome;

static Outcome rebound(const GessoCollider *collider, int i, const Contact *contact)
{
    const GessoSpan *span = collider->span;
    const GessoWide left = contact->seconds_left;
    const GessoWide into = -gesso_wide3_dot(contact->velocity, contact->normal);
    const GessoWide weight = -gesso_wide3_dot(contact->acceleration, contact->normal);
    const GessoWide bounced =
        gesso_wide_select(contact->is_impact, into * gesso_get(collider->bounce, i), gesso_wide(0));
    const GessoWide away = gesso_wide_select(into > 0.0F, bounced, -into);
    const GessoWideMask rests = away <= contact->settling;
    const GessoWide rise = gesso_wide_select(rests, gesso_wide(0), (away - 0.5F * weight * left) * left);
    const GessoWide rising = gesso_wide_select(rests, gesso_wide(0), away - weight * left);

    const GessoWide friction = gesso_get(collider->friction, i);
    const GessoWide slid = gesso_wide_exp(-SLIDING_GRIP * left * friction / (1.000001F - friction));
    const GessoWide kept =
        gesso_wide_select(contact->is_impact, 1.0F - friction, gesso_wide_select(rests, slid, gesso_wide(1)));
    const GessoWide3 velocity = gesso_transform_direction(&span->space_to_world, gesso_get3(span->velocity, i));
    const GessoWide3 along = flatten(gesso_wide3_add(velocity, collider->carried), contact->normal);
    const GessoWide3 end = gesso_wide3_add_scaled(contact->point, flatten(contact->move_left, contact->normal), kept);
    return (Outcome){gesso_wide3_add_scaled(end, contact->normal, rise),
                     gesso_wide3_add_scaled(gesso_wide3_scale(along, kept), contact->normal, rising), rests};
}

static void put_outcome(const GessoCollider *collider, int i, Outcome outcome, GessoWideMask moves, GessoWideMask turns)
{
    GessoSpan *span = collider->span;
    const GessoWide3 position = gesso_transform_point(&span->world_to_space, outcome.position);
    const GessoWide3 own = gesso_wide3_subtract(outcome.velocity, collider->carried);
    const GessoWide3 velocity = gesso_transform_direction(&span->world_to_space, own);
    gesso_put3(span->position, i, gesso_wide3_select(moves, position, gesso_get3(span->position, i)));
    gesso_put3(span->velocity, i, gesso_wide3_select(turns, velocity, gesso_get3(span->velocity, i)));
}

static GessoWideMask find_dying(const GessoCollider *collider, int i, const Contact *contact, GessoWideMask rests)
{
    if (collider->response == GESSO_RESPONSE_DIE)
        return contact->closing > 0.0F;
    if (collider->response == GESSO_RESPONSE_STICK || collider->most_bounces == 0)
        return (GessoWideMask){0};
    return rests | (contact->is_impact & (gesso_get(collider->state, i) >= collider->most_bounces));
}

GessoMeeting gesso_collider_meet(const GessoCollider *collider, int i, GessoMove move, GessoSurface surface,
                                 GessoWideMask rested)
{
    GessoSpan *span = collider->span;
    const GessoWide bounces = gesso_get(collider->state, i);
    const GessoWideMask meets =
        surface.is_there & (bounces >= 0.0F) & (gesso_wide3_dot(move.to, surface.normal) < surface.level);
    if (!gesso_wide_any(meets))
        return (GessoMeeting){0};

    const Contact contact = find_contact(collider, i, move, surface, rested);
    Outcome outcome = rebound(collider, i, &contact);
    const GessoWideMask dies = meets & find_dying(collider, i, &contact, outcome.rests);
    const GessoWideMask sticks =
        collider->response == GESSO_RESPONSE_STICK ? meets & (contact.closing > 0.0F) : (GessoWideMask){0};
    outcome.position = gesso_wide3_select(sticks, contact.point, outcome.position);
    outcome.velocity = gesso_wide3_select(sticks, collider->carried, outcome.velocity);
    put_outcome(collider, i, outcome, meets & ~dies, meets); /* Death is found along the move as it was. */

    const GessoWideMask collides = (meets & contact.is_impact) | dies | sticks;
    const GessoWide counted = gesso_wide_select(collides, bounces + 1.0F, bounces);
    gesso_put(collider->state, i, gesso_wide_select(sticks, gesso_wide(-1), counted));
    if (gesso_wide_any(collides))
        gesso_span_collide(span, i, collides, contact.share,
                           gesso_transform_point(&span->world_to_space, contact.point),
                           gesso_transform_direction(&span->world_to_space, contact.normal));
    if (gesso_wide_any(dies))
        gesso_span_kill(span, i, dies, contact.share);
    return (GessoMeeting){meets & ~dies & ~sticks, meets & outcome.rests, contact.point};
}
