#include "runtime/navigation/probe.h"

#include "runtime/level/ocean.h"
#include "runtime/navigation/mesh-private.h"

#define HAIR 1e-3F /* Metres. */
enum { HALVINGS = 6, MOST_STEPS = 150 };

/* What a plumb line passes through: a face of a model, or a filled solid from its bottom to its top. */
typedef struct {
    const GessoSolid *solid;
    float bottom, top;
    float degrees; /* Of the top. */
} Layer;

typedef struct {
    vec3s at;
    GArray *layers;
} Plumb;

static void add_layer(const vec3s corners[3], const GessoSolid *solid, void *data)
{
    Plumb *plumb = data;
    double weights[3], whole = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] = gesso_nav_measure_turn(corners[(i + 1) % 3], corners[(i + 2) % 3], plumb->at);
        whole += weights[i];
        height += weights[i] * corners[i].y;
    }
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    const float rise = normal.y / glms_vec3_norm(normal);
    if (!(fabsf(rise) > 1e-5F) || weights[0] * whole < 0 || weights[1] * whole < 0 || weights[2] * whole < 0)
        return;
    const Layer layer = {solid, (float)(height / whole), (float)(height / whole), glm_deg(acosf(CLAMP(rise, -1, 1)))};
    Layer *last = plumb->layers->len ? &g_array_index(plumb->layers, Layer, plumb->layers->len - 1) : NULL;
    if (!last || last->solid != solid || !gesso_nav_is_filled(solid)) {
        g_array_append_val(plumb->layers, layer);
        return;
    }
    last->degrees = MIN(last->degrees, layer.degrees);
    last->bottom = MIN(last->bottom, layer.bottom);
    last->top = MAX(last->top, layer.top);
}

/* A terrain is solid down to the lowest that it could be. */
static void fill_grounds(GArray *layers)
{
    for (guint i = 0; i < layers->len; i++) {
        Layer *layer = &g_array_index(layers, Layer, i);
        layer->bottom = layer->solid->terrain ? layer->solid->min[1] : layer->bottom;
    }
}

static GessoHindrance try_zones(const GessoNavProbe *probe, GessoHindrance standing)
{
    const GessoEntity *bounds = NULL;
    bool is_within = false;
    for (guint i = 0; probe->zones && i < probe->zones->len; i++) {
        const GessoNavZone *zone = &g_array_index(probe->zones, GessoNavZone, i);
        const GessoEntity *entity = zone->volume.entity;
        if (entity->kind == GESSO_ENTITY_NAV_BLOCKER && gesso_nav_zone_holds(zone, standing.point))
            return (GessoHindrance){GESSO_HINDRANCE_BLOCKER, entity, 0, .point = standing.point};
        if (entity->kind == GESSO_ENTITY_NAV_BOUNDS) {
            is_within |= gesso_nav_zone_holds(zone, standing.point);
            bounds = bounds ? bounds : entity;
        }
    }
    return bounds && !is_within ? (GessoHindrance){GESSO_HINDRANCE_BOUNDS, bounds, 0, .point = standing.point}
                                : standing;
}

/* An underside counts only if it is no higher than the feet, as then it is a floor that is wound the wrong way. */
static const Layer *find_ground(const GArray *layers, float feet, float highest)
{
    const Layer *ground = NULL;
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (layer->top <= (layer->degrees > 90 ? feet + HAIR : highest) &&
            (!ground || layer->top > ground->top + HAIR ||
             (layer->top > ground->top - HAIR && layer->degrees < ground->degrees)))
            ground = layer;
    }
    return ground;
}

static const Layer *find_ceiling(const GArray *layers, float ground, float highest)
{
    const Layer *ceiling = NULL;
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (layer->top > (layer->degrees > 90 ? ground + HAIR : highest) &&
            (!ceiling || layer->bottom < ceiling->bottom))
            ceiling = layer;
    }
    return ceiling;
}

GessoHindrance gesso_nav_probe_stand(const GessoNavProbe *probe, vec3s feet, float up, float down)
{
    g_autoptr(GArray) layers = g_array_new(false, false, sizeof(Layer));
    Plumb plumb = {feet, layers};
    gesso_geometry_visit_triangles(probe->geometry, (float[]){feet.x - HAIR, -FLT_MAX, feet.z - HAIR},
                                   (float[]){feet.x + HAIR, FLT_MAX, feet.z + HAIR}, add_layer, &plumb);
    fill_grounds(layers);
    const float highest = feet.y + up + HAIR;
    const Layer *ground = find_ground(layers, feet.y, highest);
    const float base = MAX(feet.y, ground ? ground->top : feet.y);
    const Layer *ceiling = find_ceiling(layers, base, highest);
    if (ceiling && ceiling->bottom <= base + HAIR)
        return (GessoHindrance){GESSO_HINDRANCE_WALL, ceiling->solid->entity, ceiling->top - feet.y, .point = feet};
    if (!ground || ground->top < feet.y - down - HAIR)
        return (GessoHindrance){GESSO_HINDRANCE_DROP, NULL, ground ? feet.y - ground->top : INFINITY, .point = feet};
    feet.y = ground->top;
    const GessoLevel *level = gesso_geometry_get_level(probe->geometry);
    if (probe->wader && feet.y < gesso_nav_find_wade_line(level, probe->wader) - HAIR) {
        const GessoEntity *ocean = gesso_level_find_ocean(level);
        return (GessoHindrance){GESSO_HINDRANCE_WATER, ocean, gesso_entity_get_number(ocean, "level") - feet.y,
                                .point = feet};
    }
    if (ground->degrees > probe->recipe.slope + GESSO_NAV_SLOPE_SLACK)
        return (GessoHindrance){GESSO_HINDRANCE_STEEP, ground->solid->entity, ground->degrees, .point = feet};
    if (ceiling && ceiling->bottom - feet.y < probe->recipe.height - HAIR)
        return (GessoHindrance){GESSO_HINDRANCE_CEILING, ceiling->solid->entity, ceiling->bottom - feet.y,
                                .point = feet};
    return try_zones(probe, (GessoHindrance){GESSO_HINDRANCE_NONE, ground->solid->entity, 0, .point = feet});
}

static GessoHindrance take_step(const GessoNavProbe *probe, const GessoHindrance *from, vec3s direction, float length)
{
    const GessoNavRecipe *recipe = &probe->recipe;
    const float reach = MAX(recipe->climb, length * tanf(glm_rad(MIN(recipe->slope, 80))));
    const vec3s feet = glms_vec3_add(from->point, glms_vec3_scale(direction, length));
    GessoHindrance found = gesso_nav_probe_stand(probe, feet, reach, reach);
    found.distance = from->distance + length;
    if (found.kind == GESSO_HINDRANCE_DROP)
        found.entity = from->entity;
    /* A plumb line misses the upright faces of models, and whatever is thinner than the step. */
    const float heights[] = {reach + 2 * HAIR, recipe->height / 2, recipe->height * 0.9F};
    for (size_t i = 0; i < G_N_ELEMENTS(heights) && found.kind == GESSO_HINDRANCE_NONE; i++) {
        GessoRayHit hit;
        const vec3s start = {{from->point.x, from->point.y + MAX(heights[i], heights[0]), from->point.z}};
        if (gesso_geometry_cast_ray(probe->geometry, start, direction, length, gesso_solid_is_fixed, NULL, &hit))
            found = (GessoHindrance){GESSO_HINDRANCE_WALL, hit.solid->entity, 0, feet, found.distance};
    }
    return found;
}

GessoHindrance gesso_nav_probe_walk(const GessoNavProbe *probe, const GessoHindrance *start, vec3s direction,
                                    float reach)
{
    float step = MAX(probe->recipe.cell_size / 2, reach / MOST_STEPS);
    GessoHindrance last = *start, found = *start;
    while (found.kind == GESSO_HINDRANCE_NONE && found.distance < reach) {
        last = found;
        found = take_step(probe, &last, direction, step);
    }
    for (int i = 0; i < HALVINGS && found.kind != GESSO_HINDRANCE_NONE; i++) {
        step /= 2;
        const GessoHindrance between = take_step(probe, &last, direction, step);
        *(between.kind == GESSO_HINDRANCE_NONE ? &last : &found) = between;
    }
    return found;
}
