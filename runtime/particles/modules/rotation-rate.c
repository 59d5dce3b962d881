#include "runtime/particles/modules/shared-properties.h"

enum { SPEED, PER };
enum { SECOND, LIFE };

static const char *const periods[] = {[SECOND] = "second", [LIFE] = "life", NULL};

static const GessoProperty properties[] = {
    [SPEED] = {"speed", .initial = "-120 .. 120", .forms = GESSO_ALL_FORMS, .slider = {-720, 720}, .unit = "°",
               .label = "Turn", .tip = "Anticlockwise. A particle keeps the rate that it is born with"},
    [PER] =
        GESSO_CHOICE_PROPERTY("per", "Per", periods, "second", "It turns that far each second, or in its whole life"),
};

static GessoValues sample_spin(GessoSpan *span, GessoValues age)
{
    const GessoValues speed = gesso_span_sample(span, SPEED);
    if (gesso_module_get_choice(span->module, PER) == SECOND)
        return speed;
    const GessoValues life = gesso_span_get_life(span);
    const GessoValues spin = gesso_values_new(span, 1);
    for (int i = 0; i < span->groups; i++)
        gesso_put(spin, i,
                  gesso_get(speed, i) * gesso_get(life, i) / gesso_wide_max(gesso_get(age, i), gesso_wide(1e-9F)));
    return spin;
}

static void look(GessoSpan *span)
{
    const GessoValues age = gesso_span_get_age(span);
    const GessoValues spin = sample_spin(span, age);
    const GessoValues angle = gesso_values_new(span, 1);
    for (int i = 0; i < span->groups; i++)
        gesso_put(angle, i, gesso_get(spin, i) * gesso_get(age, i));
    gesso_total_add(span, &span->spin, spin);
    gesso_total_add(span, &span->rotation, angle);
}

GESSO_MODULE(rotation_rate) = {
    .info = {GESSO_MODULE_SCHEMA("rotation-rate", "Rotation Rate", "Spins sprites, and tumbles meshes", properties),
             GESSO_FAMILY_ROTATION, "spin angular velocity roll tumble"},
    .at_birth = 1 << SPEED,
    .look = look,
};
