#include "runtime/particles/kernels/work.h"

GESSO_INLINE GessoWide get_clock(const GessoSpan *span, int i, GessoWide share)
{
    return span->work->moment->simulation->step.end - gesso_get(span->seconds, i) * (1.0F - share);
}

void gesso_span_kill(GessoSpan *span, int i, GessoWideMask which, GessoWide share)
{
    GessoWide *death = &gesso_block_get_wide(span->work->block, span->work->channels->death)[i];
    const GessoWide clock = get_clock(span, i, gesso_wide_clamp(share, 0, 1));
    *death = gesso_wide_select(which, gesso_wide_min(clock, *death), *death);
}

void gesso_span_collide(GessoSpan *span, int i, GessoWideMask which, GessoWide share, GessoWide3 point,
                        GessoWide3 normal)
{
    GessoSpanWork *work = span->work;
    const GessoHappening *collisions = &work->collisions;
    if (!collisions->befell)
        return;
    share = gesso_wide_clamp(share, 0, 1);
    which &= get_clock(span, i, share) <= gesso_block_get_wide(work->block, work->channels->death)[i];
    collisions->befell[i] |= which;
    gesso_put(collisions->share, i, gesso_wide_select(which, share, gesso_get(collisions->share, i)));
    gesso_put3(collisions->position, i, gesso_wide3_select(which, point, gesso_get3(collisions->position, i)));
    gesso_put3(collisions->normal, i, gesso_wide3_select(which, normal, gesso_get3(collisions->normal, i)));
    work->has_collisions |= gesso_wide_any(which);
}

/* Where the particles are seen at that moment, which an orbit, say, makes another place. */
static GessoValues displace(GessoSpan *span, const GessoHappening *happening)
{
    GessoSpanWork work = *span->work;
    GessoSpan moment = *span;
    moment.work = &work;
    const GessoValues clock = gesso_values_new(&moment, 1);
    for (int i = 0; i < span->groups; i++)
        gesso_put(clock, i, get_clock(span, i, gesso_get(happening->share, i)));
    gesso_span_set_clock(&moment, clock);
    moment.position = happening->position;
    gesso_span_run_stage(&moment, GESSO_STAGE_DISPLACE);
    span->work->top = work.top;
    return moment.position;
}

void gesso_span_announce(GessoSpan *span, GessoHappening happening)
{
    const GessoEmitter *emitter = span->work->moment->emitter;
    if (happening.occasion != GESSO_ON_COLLISION && emitter->stages[GESSO_STAGE_DISPLACE].count > 0)
        happening.position = displace(span, &happening);
    gesso_span_keep_scratch(span);
    const GessoModuleList *list = &emitter->stages[GESSO_STAGE_NOTICE];
    for (int i = 0; i < list->count; i++) {
        span->module = list->items[i];
        gesso_module_get_kernels(span->module)->notice(span, &happening);
        span->work->top = span->work->floor;
    }
}

void gesso_span_announce_deaths(GessoSpan *span)
{
    const GessoSpanWork *work = span->work;
    if (work->block->dying == 0 || !(work->moment->emitter->occasions & 1U << GESSO_ON_DEATH))
        return;
    const GessoHappening deaths = {GESSO_ON_DEATH, (GessoWideMask *)gesso_values_new(span, 1).of[0],
                                   gesso_values_new(span, 1), gesso_values_new(span, 3), gesso_total_new(3, false)};
    const GessoWide *death = gesso_block_get_wide(work->block, work->channels->death);
    const float end = work->moment->simulation->step.end;
    for (int i = 0; i < span->groups; i++) {
        const GessoWide share = gesso_wide_clamp(1.0F - (end - death[i]) / gesso_get(span->seconds, i), 0, 1);
        deaths.befell[i] = death[i] <= end;
        gesso_put(deaths.share, i, share);
        gesso_put3(deaths.position, i,
                   gesso_wide3_mix(gesso_get3(span->before, i), gesso_get3(span->position, i), share));
    }
    gesso_span_announce(span, deaths);
}

typedef struct {
    GessoWide3 position, velocity, normal;
    GessoWide share;
} WideEvent;

static WideEvent put_in_world(const GessoSpan *span, const GessoHappening *happening, int i)
{
    const GessoStep *step = &span->work->moment->simulation->step;
    const GessoWide left = gesso_get(span->seconds, i) * (1.0F - gesso_get(happening->share, i));
    WideEvent event = {gesso_get3(happening->position, i), gesso_get3(span->velocity, i),
                       gesso_get3(happening->normal, i), gesso_wide_clamp(1.0F - left / step->seconds, 0, 1)};
    if (span->work->moment->emitter->is_local) {
        event.position = gesso_wide3_mix(gesso_transform_point(&step->world_from, event.position),
                                         gesso_transform_point(&step->world_to, event.position), event.share);
        event.velocity = gesso_wide3_add(gesso_transform_direction(&step->world_to, event.velocity),
                                         gesso_wide3_from(step->velocity));
        event.normal = gesso_transform_direction(&step->world_to, event.normal);
    }
    event.position = gesso_wide3_clamp(event.position, GESSO_FURTHEST);
    event.velocity = gesso_wide3_clamp(event.velocity, GESSO_FURTHEST);
    return event;
}

void gesso_span_raise(GessoSpan *span, int property, const GessoHappening *happening, GessoValues chance)
{
    const GessoMoment *moment = span->work->moment;
    /* Each step has its own draws, so a particle that bounces twice has two chances. */
    const uint64_t key = gesso_seed_mix(~gesso_span_get_stream(span), (uint64_t)moment->simulation->step.index);
    for (int i = 0; i < span->groups; i++) {
        const GessoWideMask befell = happening->befell[i] & gesso_group_get_used(i, span->count);
        if (!gesso_wide_any(befell))
            continue;
        const GessoWideMask raises =
            befell & (gesso_wide_to_unit(gesso_wide_hash(span->id[i], key)) < gesso_get(chance, i));
        const WideEvent wide = put_in_world(span, happening, i);
        for (int lane = 0; lane < GESSO_LANES; lane++) {
            GessoRaisedEvent *event = raises[lane] ? gesso_event_list_extend(span->work->events, 1) : NULL;
            if (!event)
                continue;
            gesso_wide3_get_lane(wide.position, lane, event->position);
            gesso_wide3_get_lane(wide.velocity, lane, event->velocity);
            gesso_wide3_get_lane(wide.normal, lane, event->normal);
            event->share = wide.share[lane];
            event->particle = span->id[i][lane];
            event->name = (uint16_t)span->module->settings[property].referent;
            event->emitter = (uint16_t)(moment->emitter - moment->simulation->system->emitters);
        }
    }
}
