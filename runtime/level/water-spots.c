#include "runtime/level/water-spots.h"

#define LEAST_UPWARD 0.01F /* Of the normal of a pool that has a height. */

GessoOcean *gesso_ocean_memo_get(GessoOceanMemo *memo, GessoGeometry *geometry)
{
    if (memo->geometry == geometry)
        return memo->ocean;
    const GessoOceanMemo made = {gesso_geometry_ref(geometry), gesso_ocean_new(geometry, memo->ocean)};
    gesso_ocean_memo_clear(memo);
    *memo = made;
    return memo->ocean;
}

void gesso_ocean_memo_clear(GessoOceanMemo *memo)
{
    g_clear_pointer(&memo->ocean, gesso_ocean_unref);
    g_clear_pointer(&memo->geometry, gesso_geometry_unref);
}

GessoWaterSpot gesso_level_find_water_spot(const GessoLevel *level, const GessoOcean *ocean, float x, float z,
                                           double time)
{
    GessoWaterSpot spot = {0};
    if (ocean)
        spot = (GessoWaterSpot){ocean->entity, gesso_ocean_find_point(ocean, x, z, time)};
    for (const GessoEntity *const *pool = gesso_level_list(level, GESSO_ENTITY_WATER); *pool; pool++) {
        const GessoWaterSurface surface = gesso_water_get_surface(*pool);
        const vec3s up = surface.axes[1];
        if (up.y < LEAST_UPWARD || !gesso_entity_get_flag(*pool, "enabled"))
            continue;
        vec3s point = {{x, surface.middle.y, z}};
        point.y -= gesso_water_surface_locate(&surface, point).y / up.y;
        if (gesso_water_surface_spans(&surface, gesso_water_surface_locate(&surface, point)) &&
            (!spot.entity || point.y > spot.surface.height))
            spot = (GessoWaterSpot){*pool, {.height = point.y, .normal = up}};
    }
    return spot;
}
