#include "runtime/scenery/skies.h"

#include "runtime/level/sky.h"

/* In a run the sun moves by a twelfth of a degree at a time. Between, the sky and the shadow maps are kept. */
#define STEPS_IN_HOUR 180

static float get_hour(const GessoEntity *sky, const GessoLevelMoment *moment)
{
    const double start = gesso_sky_get_hour(sky, 0, 0);
    const double hour = gesso_sky_get_hour(sky, moment->is_playing ? moment->time : 0, moment->hours_on);
    return (float)(start + round((hour - start) * STEPS_IN_HOUR) / STEPS_IN_HOUR);
}

void gesso_scene_set_sky(GessoScene *scene, const GessoLevel *level, const GessoLevelMoment *moment,
                         const GessoSceneryOptions *options, GessoAtmosphere **kept)
{
    const GessoEntity *sky = options->ignores_sky ? NULL : gesso_level_find_sky(level);
    g_clear_pointer(&scene->atmosphere, gesso_atmosphere_unref);
    if (!sky)
        return;
    const GessoWeather weather = {
        .date = {get_hour(sky, moment), gesso_entity_get_number(sky, "latitude"),
                 gesso_entity_get_number(sky, "season"), gesso_entity_get_number(sky, "north")},
        .clouds = gesso_entity_get_number(sky, "clouds"),
        .haziness = gesso_entity_get_number(sky, "haziness"),
        .distance_haze = options->omits_haze ? 0 : gesso_entity_get_number(sky, "distance-haze"),
        .mist = options->omits_haze ? 0 : gesso_entity_get_number(sky, "mist"),
        .mist_height = gesso_entity_get_number(sky, "mist-height"),
        .moonlight = gesso_entity_get_number(sky, "moonlight"),
        .ground = gesso_entity_get_vector(sky, "ground"),
    };
    scene->atmosphere = gesso_atmosphere_new(&weather, *kept);
    g_clear_pointer(kept, gesso_atmosphere_unref);
    *kept = gesso_atmosphere_ref(scene->atmosphere);
    if (!scene->environment)
        scene->environment = gesso_environment_ref(scene->atmosphere->environment);
}
