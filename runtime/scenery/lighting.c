#include "runtime/scenery/lighting.h"

#include "resources/formats/environment-setting.h"
#include "resources/formats/vector.h"
#include "runtime/render/atmosphere/atmosphere.h"

#define SUNSHINE 1.35f /* What white paint facing a sun of intensity 1 shows. */
#define DUSK 4.0f      /* Degrees of elevation, */
#define DAY 32.0f      /* between which the sky changes. */

typedef struct {
    vec3s zenith, horizon, ground;
} Sky;

static const Sky day = {{{0.13f, 0.3f, 0.72f}}, {{0.62f, 0.72f, 0.82f}}, {{0.13f, 0.165f, 0.21f}}};
static const Sky dusk = {{{0.11f, 0.17f, 0.44f}}, {{0.85f, 0.5f, 0.33f}}, {{0.085f, 0.085f, 0.13f}}};

/* Without a sun, by the defaults of its type. */
static vec3s read_sun(const GessoEntity *sun, const char *name)
{
    if (sun)
        return gesso_entity_get_vector(sun, name);
    const GessoProperty *property = gesso_schema_find(&gesso_entity_type_of_kind(GESSO_ENTITY_SUN)->schema, name);
    double numbers[4] = {0};
    gesso_property_parse(property, property->initial, numbers, (GessoPlace){0}, NULL);
    return gesso_vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

static GessoLightingWay read_way(const GessoEntity *lighting)
{
    if (lighting && gesso_entity_has_keyword(lighting, "way", "per-light"))
        return GESSO_LIGHTING_PER_LIGHT;
    return lighting && gesso_entity_has_keyword(lighting, "way", "deferred") ? GESSO_LIGHTING_DEFERRED
                                                                             : GESSO_LIGHTING_TILED;
}

/* The three colours are for effects of packs that know of no environment. */
static void follow_atmosphere(GessoScene *scene, float intensity)
{
    const GessoAtmosphere *atmosphere = scene->atmosphere;
    const vec3s aside = gesso_vec3(atmosphere->sunward.y, 0, -atmosphere->sunward.x);
    scene->light = atmosphere->light;
    glm_vec3_scale(scene->light.colour, intensity, scene->light.colour);
    gesso_vec3_store(gesso_atmosphere_look(atmosphere, &atmosphere->table, gesso_vec3(0, 1, 0)),
                     scene->outdoors->zenith);
    gesso_vec3_store(gesso_atmosphere_look(atmosphere, &atmosphere->table, aside), scene->outdoors->horizon);
    gesso_vec3_store(atmosphere->plain, scene->outdoors->ground);
    scene->outdoors->has_shadows &= glm_vec3_max(scene->light.colour) > 0;
}

void gesso_scene_set_daylight(GessoScene *scene, const GessoLevel *level)
{
    const GessoEntity *sun = gesso_level_list(level, GESSO_ENTITY_SUN)[0];
    const float elevation = read_sun(sun, "elevation").x;
    const float intensity = read_sun(sun, "intensity").x;
    gesso_vec3_store(gesso_direction(read_sun(sun, "heading").x, elevation), scene->light.to_light);
    gesso_vec3_store(glms_vec3_scale(read_sun(sun, "colour"), SUNSHINE * intensity), scene->light.colour);

    /* Less ambient light darkens the sky, as at night. More does not bleach it. */
    GessoOutdoors *outdoors = gesso_scene_go_outdoors(scene);
    const float ambient = read_sun(sun, "ambient").x;
    const float dimming = fminf(ambient, 1);
    const float share = glm_smoothstep(DUSK, DAY, elevation);
    gesso_vec3_store(glms_vec3_scale(glms_vec3_lerp(dusk.zenith, day.zenith, share), dimming), outdoors->zenith);
    gesso_vec3_store(glms_vec3_scale(glms_vec3_lerp(dusk.horizon, day.horizon, share), dimming), outdoors->horizon);
    gesso_vec3_store(glms_vec3_scale(glms_vec3_lerp(dusk.ground, day.ground, share), dimming), outdoors->ground);
    outdoors->ambient = ambient;
    outdoors->way = read_way(gesso_level_list(level, GESSO_ENTITY_LIGHTING)[0]);
    outdoors->has_shadows = read_sun(sun, "shadows").x != 0 && intensity > 0;
    if (scene->atmosphere)
        follow_atmosphere(scene, intensity);
}

void gesso_scene_set_ambience(GessoScene *scene, const GessoLevel *level, const GessoScenerySupplier *supplier)
{
    const GessoEntity *lighting = gesso_level_list(level, GESSO_ENTITY_LIGHTING)[0];
    if (!lighting)
        return;
    scene->outdoors->occlusion = gesso_entity_get_number(lighting, "occlusion");
    scene->outdoors->occlusion_reach = gesso_entity_get_number(lighting, "occlusion-reach");
    const char *path = gesso_entity_get_text(lighting, "environment");
    const GessoEnvironment *found =
        *path && !scene->environment ? supplier->find_environment(path, supplier->data) : NULL;
    const GessoEnvironmentSetting setting = {gesso_entity_get_number(lighting, "environment-rotation"),
                                             gesso_entity_get_number(lighting, "environment-strength")};
    if (found)
        scene->environment = gesso_environment_new_set(found, setting);
}

GessoLamp gesso_lamp_of(const GessoEntity *light)
{
    GessoLamp lamp = {.range = gesso_entity_get_number(light, "range"),
                      .has_shadows = gesso_entity_get_flag(light, "shadows")};
    gesso_vec3_store(light->position, lamp.position);
    gesso_vec3_store(
        glms_vec3_scale(gesso_entity_get_vector(light, "colour"), gesso_entity_get_number(light, "intensity")),
        lamp.colour);
    if (gesso_entity_has_keyword(light, "kind", "spot")) {
        gesso_vec3_store(gesso_entity_get_facing(light), lamp.direction);
        lamp.angle = gesso_entity_get_number(light, "angle");
    }
    return lamp;
}
