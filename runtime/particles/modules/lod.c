#include "runtime/particles/module.h"

enum { DISTANCE, SPAWN, SIZE };

static const GessoProperty properties[] = {
    [DISTANCE] = {"distance", .initial = "30", .limits = {0, 1e6}, .slider = {0, 200}, .unit = "m", .label = "Distance",
                  .tip = "It applies from this far from the viewer. Of several, the furthest that applies counts"},
    [SPAWN] = {"spawn", .initial = "0.5", .forms = GESSO_ALL_FORMS, .limits = {0, 100}, .slider = {0, 1},
               .widget = GESSO_WIDGET_SLIDER, .label = "Spawn factor", .tip = "Multiplies how many particles are born"},
    [SIZE] = {"size", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, 100}, .slider = {0, 4},
              .widget = GESSO_WIDGET_SLIDER, .label = "Size factor",
              .tip = "Multiplies the size of those born, so that fewer can fill the same room"},
};

static void pace(GessoEmission *emission)
{
    const float distance = gesso_module_get_number(emission->module, DISTANCE);
    if (distance > emission->distance || distance < emission->factors_from)
        return;
    emission->factors_from = distance;
    emission->spawn_factor = gesso_emission_sample(emission, SPAWN, emission->to, emission->loop);
    emission->size_factor = gesso_emission_sample(emission, SIZE, emission->to, emission->loop);
}

GESSO_MODULE(lod) = {
    .info = {GESSO_MODULE_SCHEMA("lod", "Level of Detail", "Fewer particles when the system is far away", properties),
             GESSO_FAMILY_SPAWN, "lod distance cull far performance"},
    .pace = pace,
};
