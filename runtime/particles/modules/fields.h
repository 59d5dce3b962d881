/* What forces that depend on a particle's place have in common. */
#pragma once

#include "runtime/particles/modules/shared-properties.h"

#define GESSO_PULL_PROPERTY                                                                                            \
    {                                                                                                                  \
        .name = "strength", .initial = "5", .forms = GESSO_ALL_FORMS, .slider = {-30, 30}, .unit = "m/s²",             \
        .label = "Strength", .tip = "How hard it pulls. Below 0 it pushes away"                                        \
    }

#define GESSO_REACH_PROPERTY                                                                                           \
    GESSO_LENGTH_PROPERTY("radius", "Reach", "0",                                                                      \
                          "The force fades evenly to nothing at this distance. At 0 it is the same everywhere")

#define GESSO_KILL_RADIUS_PROPERTY                                                                                     \
    GESSO_LENGTH_PROPERTY("kill-radius", "Kill radius", "0", "Particles that come this near die. At 0 none does")

/* Where to feel a force in `push`: halfway through the step. That makes the step a leapfrog, which keeps an orbit's
 * energy, where a force that is felt at the start would fling particles ever further. */
GESSO_INLINE GessoWide3 gesso_span_look_ahead(const GessoSpan *span, int i)
{
    const GessoWide half = 0.5F * gesso_get(span->seconds, i);
    return gesso_wide3_add_scaled(gesso_get3(span->position, i), gesso_get3(span->velocity, i), half);
}

/* What to multiply an offset of length `distance` by, for an acceleration of `strength` along it. In a core that a
 * step is too long to follow it eases off like a spring, so particles pass through the middle calmly. */
GESSO_INLINE GessoWide gesso_field_weigh(GessoWide strength, GessoWide distance, GessoWide reach, GessoWide seconds)
{
    const GessoWide fade = gesso_wide_max(1.0F - distance / reach, gesso_wide(0));
    const GessoWide core = 8.0F * gesso_wide_abs(strength) * seconds * seconds + 1e-6F;
    return gesso_wide_select(reach > 0.0F, strength * fade, strength) / gesso_wide_max(distance, core);
}

GESSO_INLINE GessoWide3 gesso_field_pull(GessoWide3 towards, GessoWide strength, GessoWide reach, GessoWide seconds)
{
    return gesso_wide3_scale(towards, gesso_field_weigh(strength, gesso_wide3_length(towards), reach, seconds));
}

/* Kills those that enter a sphere, however fast they cross it. Their move is given as offsets from its centre. */
GESSO_INLINE void gesso_span_kill_in_sphere(GessoSpan *span, int i, GessoWide3 from, GessoWide3 to, GessoWide radius)
{
    const GessoWide3 move = gesso_wide3_subtract(to, from);
    const GessoWide square = gesso_wide_max(gesso_wide3_dot(move, move), gesso_wide(1e-20F));
    const GessoWide closest = -gesso_wide3_dot(from, move) / square;
    const GessoWide3 nearest = gesso_wide3_add_scaled(from, move, gesso_wide_clamp(closest, 0, 1));
    const GessoWideMask enters = gesso_wide3_dot(nearest, nearest) < radius * radius;
    if (!gesso_wide_any(enters))
        return;
    const GessoWide3 miss = gesso_wide3_add_scaled(from, move, closest);
    const GessoWide half_chord = gesso_wide_sqrt((radius * radius - gesso_wide3_dot(miss, miss)) / square);
    gesso_span_kill(span, i, enters, gesso_wide_clamp(closest - half_chord, 0, 1));
}

GESSO_INLINE bool gesso_values_are_zero(GessoValues values) /* False if they vary. */
{
    return !values.varies && gesso_get(values, 0)[0] == 0;
}
