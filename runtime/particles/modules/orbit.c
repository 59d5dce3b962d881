#include "runtime/particles/modules/shared-properties.h"

enum { RADIUS, SPEED, PHASE, AXIS, SPIRAL, END_RADIUS };

static const GessoProperty properties[] = {
    [RADIUS] = GESSO_LENGTH_PROPERTY("radius", "Radius", "0.5", "How far a particle circles from its own path"),
    [SPEED] = {"speed", .initial = "270", .forms = GESSO_ALL_FORMS, .slider = {-720, 720}, .unit = "°/s",
               .label = "Speed", .tip = "Anticlockwise about the axis"},
    [PHASE] = {"phase", .initial = "0 .. 360", .forms = GESSO_ALL_FORMS, .slider = {0, 360}, .unit = "°",
               .label = "Start angle", .tip = "Where on the circle it begins, from +X. One number makes a helix"},
    [AXIS] = GESSO_AXIS_PROPERTY("What it circles about. A range gives each particle its own tilt"),
    [SPIRAL] = GESSO_SWITCH_PROPERTY("spiral", "Spiral", "false", "The radius changes evenly from birth to death"),
    [END_RADIUS] = {"end-radius", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 5},
                    .unit = "m", .only_if = "spiral=true", .label = "End radius", .tip = "The radius at death"},
};

static void displace(GessoSpan *span)
{
    const bool spirals = gesso_module_get_number(span->module, SPIRAL) != 0;
    const GessoValues first_radius = gesso_span_sample(span, RADIUS);
    const GessoValues last_radius = spirals ? gesso_span_sample(span, END_RADIUS) : first_radius;
    const GessoValues speed = gesso_span_sample(span, SPEED);
    const GessoValues phase = gesso_span_sample(span, PHASE);
    const GessoValues axes = gesso_span_sample_axis(span, AXIS);
    const GessoValues ages = gesso_span_get_age(span);
    const GessoValues life = gesso_span_get_life(span);
    const GessoValues position = gesso_total_open(span, &span->position);
    const GessoValues velocity = gesso_total_open(span, &span->velocity);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 axis = gesso_get3(axes, i);
        const GessoWide age = gesso_get(ages, i);
        const GessoWide turns = (gesso_get(phase, i) + gesso_get(speed, i) * age) * (1.0F / 360);
        const GessoWide3 out = gesso_wide3_around(axis, gesso_wide(0), gesso_wide(1), turns);
        const GessoWide growth = (gesso_get(last_radius, i) - gesso_get(first_radius, i)) * gesso_get(life, i);
        const GessoWide radius = gesso_get(first_radius, i) + growth;
        gesso_add3(position, i, gesso_wide3_scale(out, radius));

        const GessoWide round_speed = radius * gesso_get(speed, i) * (float)(G_PI / 180);
        const GessoWide out_speed = growth / gesso_wide_max(age, gesso_wide(1e-6F));
        const GessoWide3 round = gesso_wide3_scale(gesso_wide3_cross(axis, out), round_speed);
        gesso_add3(velocity, i, gesso_wide3_add_scaled(round, out, out_speed));
    }
}

GESSO_MODULE(orbit) = {
    .info = {GESSO_MODULE_SCHEMA("orbit", "Orbit",
                                 "Each particle circles its own path. Forces and collisions act on that path",
                                 properties),
             GESSO_FAMILY_FORCE, "circle spiral helix swirl revolve"},
    .at_birth = 1 << SPEED | 1 << PHASE,
    .displace = displace,
};
