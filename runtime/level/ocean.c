#include "runtime/level/ocean.h"

#include "resources/formats/vector.h"

#define MOST_TRIES 24
#define NEAR_ENOUGH 2e-4 /* Metres. */
#define NUDGE 1e-3       /* Metres or seconds, over which slopes and speeds are taken. */
#define RAY_STEPS 96
#define RAY_HALVINGS 16

const GessoEntity *gesso_level_find_ocean(const GessoLevel *level)
{
    const GessoEntity *const *ocean = gesso_level_list(level, GESSO_ENTITY_OCEAN);
    while (*ocean && !gesso_entity_get_flag(*ocean, "enabled"))
        ocean++;
    return *ocean;
}

void gesso_level_check_oceans(const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *first = gesso_level_find_ocean(level);
    for (const GessoEntity *const *ocean = gesso_level_list(level, GESSO_ENTITY_OCEAN); *ocean; ocean++)
        if (*ocean != first && gesso_entity_get_flag(*ocean, "enabled"))
            gesso_findings_warning(findings, *ocean, "a level has only its first ocean; disable or delete one of them");
}

static GessoWind read_wind(const GessoEntity *entity)
{
    return (GessoWind){
        .speed = gesso_entity_get_number(entity, "wind-speed"),
        .heading = gesso_entity_get_number(entity, "wind-heading"),
        .fetch = 1000.0 * gesso_entity_get_number(entity, "fetch"),
        .choppiness = gesso_entity_get_number(entity, "choppiness"),
        .seed = (uint32_t)gesso_entity_get_value(entity, "seed")->numbers[0],
    };
}

static GessoOcean *new_ocean(const GessoGeometry *geometry, const GessoOcean *earlier, bool may_wait)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    const GessoEntity *entity = gesso_level_find_ocean(level);
    if (!entity)
        return NULL;
    const GessoWind wind = read_wind(entity);
    GessoOcean *ocean = g_atomic_rc_box_new0(GessoOcean);
    ocean->entity = gesso_entity_ref(entity);
    ocean->level = gesso_entity_get_number(entity, "level");
    ocean->waves = gesso_waves_of_wind(&wind);
    const GessoEntity *const *lands = gesso_level_list(level, GESSO_ENTITY_TERRAIN);
    for (size_t i = 0; i < GESSO_MOST_TERRAINS && lands[i]; i++) {
        GessoTerrain *terrain = gesso_geometry_get_terrain(geometry, lands[i]);
        if (!terrain || (!may_wait && !gesso_relief_is_ready(gesso_terrain_get_relief(terrain))))
            continue;
        const size_t place = ocean->seabed_count++;
        ocean->seabeds[place] = gesso_seabed_new(terrain, earlier ? earlier->seabeds[place] : NULL);
    }
    return ocean;
}

GessoOcean *gesso_ocean_new(const GessoGeometry *geometry, const GessoOcean *earlier)
{
    return new_ocean(geometry, earlier, true);
}

GessoOcean *gesso_ocean_new_without_waiting(const GessoGeometry *geometry, const GessoOcean *earlier)
{
    return new_ocean(geometry, earlier, false);
}

GessoOcean *gesso_ocean_ref(GessoOcean *ocean)
{
    return g_atomic_rc_box_acquire(ocean);
}

static void clear_ocean(gpointer data)
{
    GessoOcean *ocean = data;
    gesso_entity_unref(ocean->entity);
    for (size_t i = 0; i < ocean->seabed_count; i++)
        gesso_seabed_unref(ocean->seabeds[i]);
}

void gesso_ocean_unref(GessoOcean *ocean)
{
    if (ocean)
        g_atomic_rc_box_release_full(ocean, clear_ocean);
}

typedef struct {
    double x, z;     /* Where it rests. */
    double moved[3]; /* From there. */
} Water;

static Water follow(const GessoOcean *ocean, double x, double z, double time)
{
    double depth = ocean->waves.shoal;
    for (size_t i = 0; i < ocean->seabed_count; i++)
        depth = fmin(depth, gesso_seabed_find_depth(ocean->seabeds[i], ocean->level, x, z));
    Water water = {.x = x, .z = z};
    gesso_waves_displace(&ocean->waves, x, z, depth, time, water.moved);
    return water;
}

/* The water that has come to (x, z), by Broyden's method: each miss tells better how the surface is squeezed. */
static Water find_water(const GessoOcean *ocean, double x, double z, double time)
{
    double inverse[2][2] = {{1, 0}, {0, 1}};
    Water water = follow(ocean, x, z, time);
    double miss[] = {water.moved[0], water.moved[2]};
    for (int try = 0; try < MOST_TRIES && hypot(miss[0], miss[1]) > NEAR_ENOUGH; try++) {
        const double step[] = {-inverse[0][0] * miss[0] - inverse[0][1] * miss[1],
                               -inverse[1][0] * miss[0] - inverse[1][1] * miss[1]};
        water = follow(ocean, water.x + step[0], water.z + step[1], time);
        miss[0] = water.x + water.moved[0] - x;
        miss[1] = water.z + water.moved[2] - z;
        const double left[] = {inverse[0][0] * miss[0] + inverse[0][1] * miss[1],
                               inverse[1][0] * miss[0] + inverse[1][1] * miss[1]};
        const double squared = step[0] * step[0] + step[1] * step[1];
        const double gain = fmax(squared + step[0] * left[0] + step[1] * left[1], 0.3 * squared) + 1e-30;
        for (int column = 0; column < 2; column++) {
            const double along = (step[0] * inverse[0][column] + step[1] * inverse[1][column]) / gain;
            inverse[0][column] -= left[0] * along;
            inverse[1][column] -= left[1] * along;
        }
    }
    return water;
}

float gesso_ocean_find_height(const GessoOcean *ocean, double x, double z, double time)
{
    return (float)(ocean->level + find_water(ocean, x, z, time).moved[1]);
}

static vec3s differentiate(Water from, Water to)
{
    return gesso_vec3((float)((to.x - from.x + to.moved[0] - from.moved[0]) / NUDGE),
                      (float)((to.moved[1] - from.moved[1]) / NUDGE),
                      (float)((to.z - from.z + to.moved[2] - from.moved[2]) / NUDGE));
}

GessoOceanPoint gesso_ocean_find_point(const GessoOcean *ocean, double x, double z, double time)
{
    const Water water = find_water(ocean, x, z, time);
    vec3s normal = glms_vec3_cross(differentiate(water, follow(ocean, water.x, water.z + NUDGE, time)),
                                   differentiate(water, follow(ocean, water.x + NUDGE, water.z, time)));
    normal.y = fmaxf(normal.y, 0.01F); /* A crest may fold over. */
    return (GessoOceanPoint){(float)(ocean->level + water.moved[1]), gesso_vec3_unit(normal),
                             differentiate(water, follow(ocean, water.x, water.z, time + NUDGE))};
}

float gesso_ocean_get_reach(const GessoOcean *ocean)
{
    double sum = 0;
    for (int i = 0; i < GESSO_WAVE_COUNT; i++)
        sum += ocean->waves.each[i].amplitude;
    return (float)fmax(sum, ocean->waves.surf);
}

static bool is_above(const GessoOcean *ocean, vec3s from, vec3s direction, float distance, double time)
{
    const vec3s point = gesso_vec3_add_scaled(from, direction, distance);
    return point.y > gesso_ocean_find_height(ocean, point.x, point.z, time);
}

bool gesso_ocean_cast_ray(const GessoOcean *ocean, vec3s from, vec3s direction, float reach, double time, vec3s *point)
{
    const float margin = gesso_ocean_get_reach(ocean) + 0.01F;
    const float fall = fabsf(direction.y) > 1e-6F ? -direction.y : 1e-6F;
    const float ends[] = {(from.y - ocean->level - margin) / fall, (from.y - ocean->level + margin) / fall};
    float above = fmaxf(fminf(ends[0], ends[1]), 0);
    const float step = (fminf(fmaxf(ends[0], ends[1]), reach) - above) / RAY_STEPS;
    if (!(step > 0) || !is_above(ocean, from, direction, above, time))
        return false;
    int steps = 0;
    for (; steps < RAY_STEPS && is_above(ocean, from, direction, above + step, time); steps++)
        above += step;
    for (int i = 1; i <= RAY_HALVINGS; i++)
        if (is_above(ocean, from, direction, above + ldexpf(step, -i), time))
            above += ldexpf(step, -i);
    *point = gesso_vec3_add_scaled(from, direction, above);
    return steps < RAY_STEPS;
}
