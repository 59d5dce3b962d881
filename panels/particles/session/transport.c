#include "panels/particles/session/transport.h"

#include <math.h>

#define LONGEST_RUN 60.0       /* Seconds of an endless system. */
#define LONGEST_HEAVY_RUN 15.0 /* Of one for which an edit would take longer than HEAVY_WORK to show. */
#define HEAVY_WORK 0.25
#define LIVELY_WORK 0.04 /* Seconds of simulating for one picture. */

void gesso_transport_init(GessoTransport *transport)
{
    *transport = (GessoTransport){
        .playback = {.playing = true, .looping = true, .speed = 1, .rehearsal = gesso_default_rehearsal},
        .step = 1.0 / 60,
        .round = 1,
    };
}

static bool runs_on(const GessoTransport *transport)
{
    return transport->is_endless && transport->playback.length <= 0;
}

double gesso_transport_get_round(const GessoTransport *transport)
{
    const double period = transport->is_endless ? gesso_rehearsal_get_period(&transport->playback.rehearsal) : 0;
    return CLAMP(fmax(transport->round, period), transport->step, GESSO_LATEST_TIME);
}

double gesso_transport_get_length(const GessoTransport *transport)
{
    if (transport->playback.length > 0)
        return transport->playback.length;
    double length = gesso_transport_get_round(transport);
    while (runs_on(transport) && length < transport->reach)
        length *= 2;
    return fmax(length, transport->reach);
}

void gesso_transport_set_system(GessoTransport *transport, const GessoParticleSystem *system)
{
    transport->step = gesso_particle_system_get_step(system);
    transport->round = gesso_particle_system_get_length(system);
    transport->is_endless = gesso_particle_system_is_endless(system);
    /* Every edit simulates from the start. A later round shows nothing that the second does not, and sooner. */
    const double round = gesso_transport_get_round(transport);
    if (transport->playback.playing && runs_on(transport) && transport->work > LIVELY_WORK &&
        transport->time > 2 * round)
        transport->time = round + fmod(transport->time, round);
}

static double keep_within(double value, double least, double most, double otherwise)
{
    return isfinite(value) ? CLAMP(value, least, most) : otherwise;
}

void gesso_transport_set_playback(GessoTransport *transport, const GessoPlayback *playback)
{
    const bool starts = playback->playing && !transport->playback.playing;
    transport->playback = *playback;
    transport->playback.speed = keep_within(playback->speed, 0.001, 100, 1);
    transport->playback.length = keep_within(playback->length, 0, GESSO_LATEST_TIME, 0);
    if (transport->playback.length > 0)
        transport->time = fmin(transport->time, transport->playback.length);
    if (starts && !playback->looping && transport->time >= gesso_transport_get_length(transport))
        transport->time = 0;
}

void gesso_transport_seek(GessoTransport *transport, double time)
{
    transport->time = keep_within(time, 0, GESSO_LATEST_TIME, 0);
    transport->reach = fmax(transport->reach, transport->time);
}

void gesso_transport_step(GessoTransport *transport, int steps)
{
    const double slack = 1e-6;
    const double now = transport->time / transport->step;
    const double from = steps > 0 ? floor(now + slack) : ceil(now - slack);
    const double end = runs_on(transport) ? GESSO_LATEST_TIME : gesso_transport_get_length(transport);
    transport->playback.playing = false;
    gesso_transport_seek(transport, fmin((from + steps) * transport->step, end));
}

static double pass_the_end(GessoTransport *transport, double time, double length)
{
    if (!transport->playback.looping) {
        transport->playback.playing = false;
        return length;
    }
    if (!runs_on(transport))
        return fmod(time, length);
    const double round = gesso_transport_get_round(transport);
    const double longest = transport->work > HEAVY_WORK ? LONGEST_HEAVY_RUN : LONGEST_RUN;
    if (length < longest)
        return time;
    return fmod(time, round) + (length > round ? round : 0);
}

void gesso_transport_advance(GessoTransport *transport, double seconds)
{
    const double affordable = transport->step * fmax(1, LIVELY_WORK / fmax(transport->step_cost, 1e-9));
    const double wanted = fmin(seconds, GESSO_LONGEST_ADVANCE) * transport->playback.speed;
    transport->reach = runs_on(transport) ? transport->time : 0;
    const double length = gesso_transport_get_length(transport);
    const double time = transport->time + fmin(wanted, affordable);
    transport->time = time > length ? pass_the_end(transport, time, length) : time;
    transport->reach = transport->time;
}
