#include "runtime/particles/modules/shared-properties.h"

enum { HEIGHT, SIDE };
enum { BELOW, ABOVE };

static const char *const sides[] = {[BELOW] = "below", [ABOVE] = "above", NULL};

static const GessoProperty properties[] = {
    [HEIGHT] = {"height", .initial = "0", .forms = GESSO_ALL_FORMS, .slider = {-10, 10}, .unit = "m", .label = "Height",
                .tip = "In the world, wherever the system is"},
    [SIDE] = GESSO_CHOICE_PROPERTY("side", "Kill", sides, "below", "The side on which particles die"),
};

static void constrain(GessoSpan *span)
{
    const GessoValues height = gesso_span_sample(span, HEIGHT);
    const float safe_side = gesso_module_get_choice(span->module, SIDE) == BELOW ? 1 : -1;
    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 end = gesso_transform_point(&span->space_to_world, gesso_get3(span->position, i));
        const GessoWide to = (end.y - gesso_get(height, i)) * safe_side;
        if (!gesso_wide_any(to < 0.0F))
            continue;
        const GessoWide3 start = gesso_transform_point(&span->space_to_world, gesso_get3(span->before, i));
        const GessoWide from = gesso_wide_max((start.y - gesso_get(height, i)) * safe_side, gesso_wide(0));
        gesso_span_kill(span, i, to < 0.0F, gesso_wide_clamp(from / (from - to), 0, 1));
    }
}

GESSO_MODULE(kill_height) = {
    .info = {GESSO_MODULE_SCHEMA("kill-height", "Kill by Height", "Particles die as they pass a level", properties),
             GESSO_FAMILY_COLLISION,
             "floor ceiling water level remove destroy",
             {GESSO_GUIDE_PLANE, .in_world = true, .height = "height"}},
    .kills = true,
    .constrain = constrain,
};
