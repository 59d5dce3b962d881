#include "runtime/particles/modules/shared-properties.h"

enum { SIZE, CENTRE, SIDE };
enum { OUTSIDE, INSIDE };

static const char *const sides[] = {[OUTSIDE] = "outside", [INSIDE] = "inside", NULL};

static const GessoProperty properties[] = {
    [SIZE] = {"size", .count = 3, .initial = "3 3 3", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY},
              .slider = {0, 20}, .unit = "m", .label = "Size", .tip = "From side to side"},
    [CENTRE] = GESSO_CENTRE_PROPERTY("The middle of the box, which moves and turns with the system"),
    [SIDE] = GESSO_CHOICE_PROPERTY("side", "Kill", sides, "outside", "The side on which particles die"),
};

/* The part of a move that is in the box, in shares of it. There is none where it enters after it leaves. */
typedef struct {
    GessoWide enters, leaves;
} Stay;

GESSO_INLINE Stay keep_between_faces(Stay stay, GessoWide from, GessoWide to, GessoWide size)
{
    const GessoWide half = 0.5F * size;
    const GessoWide low = (-half - from) / (to - from);
    const GessoWide high = (half - from) / (to - from);
    const GessoWide never = gesso_wide_select(gesso_wide_abs(from) <= half, gesso_wide(-1), gesso_wide(2));
    const GessoWide enters = gesso_wide_select(from == to, never, gesso_wide_min(low, high));
    const GessoWide leaves = gesso_wide_select(from == to, gesso_wide(1), gesso_wide_max(low, high));
    return (Stay){gesso_wide_max(enters, stay.enters), gesso_wide_min(leaves, stay.leaves)};
}

static void constrain(GessoSpan *span)
{
    const GessoValues sizes = gesso_span_sample(span, SIZE);
    const GessoValues centres = gesso_span_sample(span, CENTRE);
    const GessoTransform to_system = gesso_transform_invert(&span->system_to_space);
    const bool kills_inside = gesso_module_get_choice(span->module, SIDE) == INSIDE;

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 size = gesso_get3(sizes, i);
        const GessoWide3 centre = gesso_get3(centres, i);
        const GessoWide3 from =
            gesso_wide3_subtract(gesso_transform_point(&to_system, gesso_get3(span->before, i)), centre);
        const GessoWide3 to =
            gesso_wide3_subtract(gesso_transform_point(&to_system, gesso_get3(span->position, i)), centre);
        Stay stay = {gesso_wide(0), gesso_wide(1)};
        stay = keep_between_faces(stay, from.x, to.x, size.x);
        stay = keep_between_faces(stay, from.y, to.y, size.y);
        stay = keep_between_faces(stay, from.z, to.z, size.z);

        const GessoWideMask visits = stay.enters <= stay.leaves;
        const GessoWideMask starts_inside = visits & (stay.enters == 0.0F);
        const GessoWideMask dies = kills_inside ? visits : ~starts_inside | (stay.leaves < 1.0F);
        const GessoWide share =
            kills_inside ? stay.enters : gesso_wide_select(starts_inside, stay.leaves, gesso_wide(0));
        if (gesso_wide_any(dies))
            gesso_span_kill(span, i, dies, gesso_wide_clamp(share, 0, 1));
    }
}

GESSO_MODULE(kill_box) = {
    .info = {GESSO_MODULE_SCHEMA("kill-box", "Kill Box", "Particles die as they leave a box, or as they enter it",
                                 properties),
             GESSO_FAMILY_COLLISION,
             "bounds volume zone remove destroy",
             {GESSO_GUIDE_BOX, .centre = "centre", .size = "size"}},
    .kills = true,
    .constrain = constrain,
};
