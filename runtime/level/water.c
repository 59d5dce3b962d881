#include "runtime/level/water.h"

#include "resources/formats/vector.h"

#define TOUCH_RADIUS 0.15F
#define TOUCH_SPEED 3.0F
#define LEEWAY 0.5F /* Metres above the surface or below the bottom, from which a splash still counts. */

GessoSplash gesso_splash_of_touch(vec3s position)
{
    return (GessoSplash){.position = position, .radius = TOUCH_RADIUS, .speed = TOUCH_SPEED};
}

GessoWaterSurface gesso_water_get_surface(const GessoEntity *water)
{
    GessoWaterSurface surface = {.size = gesso_entity_get_vector(water, "size")};
    surface.middle = gesso_entity_to_world(water, gesso_vec3(0, surface.size.y / 2, 0));
    for (size_t axis = 0; axis < 3; axis++) {
        const vec3s scaled = gesso_vec3_load(water->world + 4 * axis);
        surface.axes[axis] = gesso_vec3_unit(scaled);
        surface.size.raw[axis] = fminf(surface.size.raw[axis] * glms_vec3_norm(scaled), 1e9F);
    }
    return surface;
}

vec3s gesso_water_surface_locate(const GessoWaterSurface *surface, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, surface->middle);
    return gesso_vec3(glms_vec3_dot(offset, surface->axes[0]), glms_vec3_dot(offset, surface->axes[1]),
                      glms_vec3_dot(offset, surface->axes[2]));
}

bool gesso_water_surface_spans(const GessoWaterSurface *surface, vec3s located)
{
    return fabsf(located.x) <= surface->size.x / 2 && fabsf(located.z) <= surface->size.z / 2;
}

bool gesso_water_surface_feels(const GessoWaterSurface *surface, const GessoSplash *splash)
{
    const vec3s located = gesso_water_surface_locate(surface, splash->position);
    return gesso_water_surface_spans(surface, located) && located.y < LEEWAY && located.y > -surface->size.y - LEEWAY;
}

const GessoEntity *gesso_geometry_find_water(const GessoGeometry *geometry, vec3s from, vec3s direction, float reach,
                                             vec3s *point)
{
    const GessoEntity *nearest = NULL;
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    for (const GessoEntity *const *water = gesso_level_list(level, GESSO_ENTITY_WATER); *water; water++) {
        const GessoWaterSurface surface = gesso_water_get_surface(*water);
        const float height = gesso_water_surface_locate(&surface, from).y;
        const float fall = -glms_vec3_dot(direction, surface.axes[1]);
        if (!(height > 0 && height < fall * reach))
            continue;
        const vec3s met = gesso_vec3_add_scaled(from, direction, height / fall);
        if (!gesso_water_surface_spans(&surface, gesso_water_surface_locate(&surface, met)))
            continue;
        nearest = *water;
        reach = height / fall;
        *point = met;
    }
    GessoRayHit hit;
    if (nearest && gesso_geometry_cast_ray(geometry, from, direction, reach, gesso_solid_is_fixed, NULL, &hit))
        return NULL;
    return nearest;
}

void gesso_level_check_pools(const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *const *waters = gesso_level_list(level, GESSO_ENTITY_WATER);
    size_t count = 0;
    while (waters[count])
        count++;
    if (count > GESSO_MOST_POOLS)
        gesso_findings_warning(findings, waters[GESSO_MOST_POOLS],
                               "only the first %d of the level's %zu pools ripple; join some of them", GESSO_MOST_POOLS,
                               count);
}
