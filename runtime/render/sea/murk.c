#include "runtime/render/sea/murk.h"

#include "resources/formats/vector.h"
#include "runtime/render/ambient.h"

/* The grid only follows the surface to within a small part of a wave. */
GessoSeaSide gesso_view_find_sea_side(const GessoView *view)
{
    const GessoSea *sea = view->scene->sea;
    if (!sea || view->scene->camera.is_orthographic)
        return GESSO_SEA_SIDE_ABOVE;
    const float near = view->projection[14] / view->projection[10];
    const double doubt =
        1.5 * near * hypotf(1, hypotf(view->spread[0], view->spread[1])) + 0.2 * sea->ocean->waves.height;
    const float above = view->eye[1] - gesso_ocean_find_height(sea->ocean, view->eye[0], view->eye[2], sea->time);
    return above > doubt ? GESSO_SEA_SIDE_ABOVE : above < -doubt ? GESSO_SEA_SIDE_UNDER : GESSO_SEA_SIDE_BOTH;
}

/* Light goes down and comes back, so the stock look shows nothing deeper than half the clarity. Another may. */
GessoSeaDepths gesso_view_find_sea_depths(const GessoView *view)
{
    const GessoSea *sea = view->scene->sea;
    if (!sea || view->scene->camera.is_orthographic || *gesso_entity_get_text(sea->ocean->entity, "material") ||
        gesso_view_find_sea_side(view) != GESSO_SEA_SIDE_ABOVE)
        return (GessoSeaDepths){-INFINITY, -INFINITY};
    const float trough = sea->ocean->level - gesso_ocean_get_reach(sea->ocean);
    const float clarity = gesso_entity_get_number(sea->ocean->entity, "clarity");
    return (GessoSeaDepths){trough - clarity / 16, trough - fmaxf(clarity / 2, 1)};
}

vec3s gesso_ocean_get_fading(const GessoEntity *ocean)
{
    vec3s fading = gesso_entity_get_vector(ocean, "shallow-colour");
    for (int i = 0; i < 3; i++)
        fading.raw[i] = 4 * log2f(glm_clamp(fading.raw[i], 1e-4F, 1)) / gesso_entity_get_number(ocean, "clarity");
    return fading;
}

static vec3s find_light_from_above(const GessoScene *scene)
{
    vec3s terms[2];
    gesso_level_get_irradiance(scene, 0, terms[0].raw);
    gesso_level_get_irradiance(scene, 1, terms[1].raw);
    return gesso_vec3_add_scaled(glms_vec3_add(terms[0], terms[1]), gesso_vec3_load(scene->light.colour),
                                 fmaxf(scene->light.to_light[1], 0));
}

/* As level/ocean.fx has it for a level ray. */
bool gesso_view_find_murk(const GessoView *view, const float place[3], float murk[4])
{
    if (gesso_view_find_sea_side(view) != GESSO_SEA_SIDE_UNDER)
        return false;
    const GessoOcean *ocean = view->scene->sea->ocean;
    const vec3s fading = gesso_ocean_get_fading(ocean->entity);
    const vec3s deep = gesso_entity_get_vector(ocean->entity, "deep-colour");
    const vec3s light = find_light_from_above(view->scene);
    const float clarity = gesso_entity_get_number(ocean->entity, "clarity");
    const float metres = glms_vec3_distance(gesso_vec3_load(view->eye), gesso_vec3_load(place));
    const float depth = fmaxf(ocean->level - view->eye[1], 0);
    murk[3] = exp2f(fading.g * metres) * (1 - glm_smoothstep(0.3F, 1, metres / clarity));
    for (int i = 0; i < 3; i++) {
        const float tint = 1.5F * deep.raw[i] + 0.14F * exp2f(fading.raw[i] * 0.3F * clarity);
        murk[i] = tint * light.raw[i] * exp2f(fading.raw[i] * depth / 2) * (1 - murk[3]);
    }
    return true;
}
