#include "panels/charter/stage/geometry/outdoors.h"

#include "runtime/level/ocean.h"
#include "runtime/level/terrains.h"

#define SIGHTED_CELLS 64.0F /* From the eye to a place, in the cells that are read there. */
#define CLEARLY 0.004F      /* Metres under the ground, for each from the eye. */
enum { SIGHTINGS = 24, MEASURED_SAMPLES = 32, RIM_PIECES = 32 };

bool gesso_ground_is_shown(const GessoSolid *solid, void *level)
{
    return solid->terrain && !gesso_level_is_hidden(level, solid->index);
}

static const GessoEntity *find_shown_ocean(const GessoLevel *level)
{
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    return ocean && !gesso_level_is_hidden(level, (size_t)gesso_level_find_index(level, ocean->id)) ? ocean : NULL;
}

/* Between samples that lie at most `cell` metres apart, unless the finest are wider. -INFINITY past its edges. */
static float estimate_height(const GessoTerrain *terrain, vec3s place, float cell)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const float x = (place.x - grid->corner.x) / grid->spacing, z = (place.z - grid->corner.z) / grid->spacing;
    if (!(x >= 0 && z >= 0 && x <= (float)(grid->width - 1) && z <= (float)(grid->depth - 1)))
        return -INFINITY;
    const int level = (int)glm_clamp(log2f(fmaxf(cell / grid->spacing, 1)), 0, GESSO_TERRAIN_LEVELS - 1);
    const float across = ldexpf(x, -level), along = ldexpf(z, -level);
    uint16_t values[4];
    gesso_terrain_read_heights(terrain, level, (GessoSampleArea){(int)across, (int)along, 2, 2}, values);
    const float share = across - floorf(across);
    return grid->corner.y + grid->step * glm_lerp(glm_lerp(values[0], values[1], share),
                                                  glm_lerp(values[2], values[3], share), along - floorf(along));
}

static float estimate_highest(const GessoGeometry *geometry, vec3s place, float cell)
{
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    float height = -INFINITY;
    for (const GessoSolid *ground = grounds; ground < grounds + count; ground++)
        if (gesso_ground_is_shown(ground, gesso_geometry_get_level(geometry)) && gesso_ground_can_be_read(ground))
            height = fmaxf(height, estimate_height(ground->terrain, place, cell));
    return height;
}

bool gesso_measure_altitude(const GessoGeometry *geometry, vec3s eye, float *altitude)
{
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    if (count == 0)
        return false;
    const GessoEntity *ocean = find_shown_ocean(gesso_geometry_get_level(geometry));
    float floor = estimate_highest(geometry, eye, 0);
    if (ocean && eye.y > gesso_entity_get_number(ocean, "level"))
        floor = fmaxf(floor, gesso_entity_get_number(ocean, "level"));
    *altitude = fabsf(eye.y - (isfinite(floor) ? floor : grounds->entity->position.y));
    return true;
}

const GessoEntity *gesso_find_sea(const GessoLevel *level, vec3s from, vec3s direction, float *reach)
{
    const GessoEntity *ocean = find_shown_ocean(level);
    const float height = ocean ? from.y - gesso_entity_get_number(ocean, "level") : 0;
    if (!(height > 0 && -direction.y * *reach > height))
        return NULL;
    *reach = height / -direction.y;
    return ocean;
}

bool gesso_hill_hides(const GessoGeometry *geometry, vec3s eye, vec3s point)
{
    size_t count = 0;
    gesso_geometry_get_grounds(geometry, &count);
    const float length = glms_vec3_distance(eye, point);
    for (int i = 1; i < SIGHTINGS && count > 0; i++) {
        const float share = (float)i / SIGHTINGS;
        const vec3s place = glms_vec3_lerp(eye, point, share);
        if (estimate_highest(geometry, place, share * length / SIGHTED_CELLS) > place.y + CLEARLY * share * length)
            return true;
    }
    return false;
}

/* `step` counts pieces round the four sides. It keeps just inside them. */
static vec3s find_rim_point(const GessoTerrain *terrain, int step)
{
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {0, 0}};
    const GessoBounds room = gesso_terrain_get_room(terrain);
    const float along = (float)(step % RIM_PIECES) / RIM_PIECES;
    vec3s point = {0};
    for (int axis = 0; axis <= 2; axis += 2) {
        const float share =
            glm_lerp(corners[step / RIM_PIECES][axis / 2], corners[step / RIM_PIECES + 1][axis / 2], along);
        point.raw[axis] = glm_lerp(room.min[axis], room.max[axis], glm_clamp(share, 1e-4F, 1 - 1e-4F));
    }
    const bool is_ready = gesso_relief_is_ready(gesso_terrain_get_relief(terrain));
    point.y = is_ready ? estimate_height(terrain, point, (room.max[0] - room.min[0]) / RIM_PIECES) : -INFINITY;
    point.y = fmaxf(point.y, room.min[1]);
    return point;
}

void gesso_trace_rim(const GessoGeometry *geometry, const GessoTerrain *terrain, vec3s eye,
                     void (*line)(vec3s from, vec3s to, void *data), void *data)
{
    vec3s last = {0};
    bool was_seen = false;
    for (int step = 0; step <= 4 * RIM_PIECES; step++) {
        const vec3s point = find_rim_point(terrain, step);
        const bool is_seen = !gesso_hill_hides(geometry, eye, point);
        if (was_seen && is_seen)
            line(last, point, data);
        last = point;
        was_seen = is_seen;
    }
}

bool gesso_measure_ground(const GessoTerrain *terrain, const GessoBounds *box, float *low, float *high)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const GessoSampleArea fine = gesso_terrain_find_area(terrain, box->min, box->max);
    if (gesso_sample_area_is_empty(fine) || !gesso_relief_is_ready(gesso_terrain_get_relief(terrain)))
        return false;
    int level = 0;
    while (MAX(fine.width, fine.depth) >> level >= MEASURED_SAMPLES)
        level++;
    GessoSampleArea area = {fine.x >> level, fine.z >> level, 0, 0};
    area.width = ((fine.x + fine.width - 2) >> level) + 2 - area.x;
    area.depth = ((fine.z + fine.depth - 2) >> level) + 2 - area.z;
    g_autofree uint16_t *values = g_new(uint16_t, gesso_sample_area_count(area));
    gesso_terrain_read_heights(terrain, level, area, values);
    *low = INFINITY;
    *high = -INFINITY;
    for (size_t i = 0; i < gesso_sample_area_count(area); i++) {
        *low = fminf(*low, grid->corner.y + grid->step * (float)values[i]);
        *high = fmaxf(*high, grid->corner.y + grid->step * (float)values[i]);
    }
    return true;
}
