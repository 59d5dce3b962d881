#include "runtime/navigation/recipe.h"

#include "runtime/level/ocean.h"

#include <math.h>

#define ROUNDING 1e-3F    /* Of a cell: 0.3 / 0.1 is to be 3. */
#define CELLS_IN_RADIUS 4 /* With fewer, a door of one and a half widths may shut. */
#define LINK_REACH 0.75F  /* Metres beyond the radius, so that a link may start at the very brink. */
#define LINK_REACH_UP 1.0F
enum { MOST_RADIUS_CELLS = 60, MOST_HEIGHT_CELLS = 250, MOST_CLIMB_CELLS = 1000 };

/* Recast takes a slope for a cliff if it rises by more than the climb over two cells. */
static float choose_cell_size(const GessoNavRecipe *recipe)
{
    const float rise = tanf(glm_rad(CLAMP(recipe->slope, 1, 60)));
    const float cells = CLAMP(ceilf(recipe->radius * 2.5F * rise / MAX(recipe->climb, 0.01F)), CELLS_IN_RADIUS, 10);
    return MAX(recipe->radius / cells, 0.01F);
}

/* A whole part of the climb, so that a step of just that height is taken. */
static float choose_cell_height(const GessoNavRecipe *recipe)
{
    const float parts = MAX(ceilf(recipe->climb / (recipe->height / 16)), 4);
    return MAX(recipe->climb / parts, recipe->height / 100);
}

GessoNavRecipe gesso_nav_recipe_of(const GessoEntity *agent)
{
    GessoNavRecipe recipe = {
        .radius = gesso_entity_get_number(agent, "radius"),
        .height = gesso_entity_get_number(agent, "height"),
        .climb = gesso_entity_get_number(agent, "climb"),
        .slope = gesso_entity_get_number(agent, "slope"),
    };
    const GessoEntityValue *size = gesso_entity_get_value(agent, "cell-size");
    const GessoEntityValue *height = gesso_entity_get_value(agent, "cell-height");
    recipe.cell_size = size->is_given ? (float)size->numbers[0] : choose_cell_size(&recipe);
    recipe.cell_height = height->is_given ? (float)height->numbers[0] : choose_cell_height(&recipe);
    recipe.radius_cells = (int)ceilf(recipe.radius / recipe.cell_size - ROUNDING);
    recipe.height_cells = MAX((int)ceilf(recipe.height / recipe.cell_height - ROUNDING), 1);
    recipe.climb_cells = (int)MIN(floorf(recipe.climb / recipe.cell_height + ROUNDING), MOST_CLIMB_CELLS);
    recipe.border_cells = recipe.radius_cells + 3;
    return recipe;
}

bool gesso_nav_recipe_check(const GessoNavRecipe *recipe, const GessoEntity *agent, GessoFindings *findings)
{
    if (recipe->radius_cells > MOST_RADIUS_CELLS)
        gesso_findings_error(findings, agent, "its cell size is too small: a radius of %s m needs at least %s m",
                             GESSO_FIGURE(recipe->radius), GESSO_FIGURE(recipe->radius / MOST_RADIUS_CELLS + 0.005));
    else if (recipe->height_cells > MOST_HEIGHT_CELLS)
        gesso_findings_error(findings, agent, "its cell height is too small: a height of %s m needs at least %s m",
                             GESSO_FIGURE(recipe->height), GESSO_FIGURE(recipe->height / MOST_HEIGHT_CELLS + 0.005));
    else
        return true;
    return false;
}

float gesso_nav_find_wade_line(const GessoLevel *level, const GessoEntity *agent)
{
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    const GessoEntityValue *wade = gesso_entity_get_value(agent, "wade");
    const float depth = wade->is_given ? (float)wade->numbers[0] : gesso_entity_get_number(agent, "height") / 2;
    return ocean ? gesso_entity_get_number(ocean, "level") - depth : -INFINITY;
}

const char *gesso_nav_name_agent(const GessoEntity *agent)
{
    return *agent->name ? agent->name : "the agent";
}

bool gesso_nav_concerns(const GessoLevel *level, const GessoEntity *entity, const GessoEntity *agent)
{
    const GessoEntity *meant = gesso_level_follow(level, entity, "agent");
    return !meant || gesso_node_id_equal(meant->id, agent->id);
}

static GessoNavZone make_zone(const GessoEntity *entity, const GessoNavRecipe *recipe)
{
    GessoNavZone zone = {gesso_volume_of(entity), 2 * recipe->cell_height,
                         .above = MAX(recipe->climb, recipe->cell_height)};
    if (entity->kind != GESSO_ENTITY_NAV_BLOCKER)
        return zone;
    zone.above = recipe->height;
    /* Ground is tried at the middles of cells, between which a thin blocker could slip. */
    for (int axis = 0; axis < 3 && zone.volume.shape == GESSO_VOLUME_BOX; axis++) {
        const float *row = &entity->world[4 * axis];
        const float least = 0.75F * recipe->cell_size / MAX(glms_vec3_norm((vec3s){{row[0], row[1], row[2]}}), 1e-6F);
        zone.volume.max.raw[axis] = MAX(zone.volume.max.raw[axis], least);
        zone.volume.min.raw[axis] = MIN(zone.volume.min.raw[axis], -least);
    }
    zone.volume.bounds = gesso_bounds_of_placed_box(zone.volume.min.raw, zone.volume.max.raw, entity->world);
    return zone;
}

GArray *gesso_nav_list_zones(const GessoLevel *level, const GessoEntity *agent, const GessoNavRecipe *recipe)
{
    static const GessoEntityKind kinds[] = {GESSO_ENTITY_NAV_BOUNDS, GESSO_ENTITY_NAV_AREA, GESSO_ENTITY_NAV_BLOCKER};
    GArray *zones = g_array_new(false, false, sizeof(GessoNavZone));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        for (const GessoEntity *const *entity = gesso_level_list(level, kinds[i]); *entity; entity++) {
            if (!gesso_nav_concerns(level, *entity, agent))
                continue;
            const GessoNavZone zone = make_zone(*entity, recipe);
            g_array_append_val(zones, zone);
        }
    return zones;
}

/* At the feet, and at the height of the body that is nearest to the volume's middle. */
bool gesso_nav_zone_holds(const GessoNavZone *zone, vec3s feet)
{
    const GessoBounds *bounds = &zone->volume.bounds;
    if (feet.y + zone->above < bounds->min[1] || feet.y - zone->below > bounds->max[1])
        return false;
    vec3s nearest = feet;
    nearest.y = CLAMP(bounds->centre[1], feet.y - zone->below, feet.y + zone->above);
    return gesso_volume_holds(&zone->volume, nearest) || gesso_volume_holds(&zone->volume, feet);
}

vec3s gesso_nav_link_get_end(const GessoEntity *link, int end)
{
    return end ? gesso_entity_to_world(link, gesso_entity_get_vector(link, "end")) : link->position;
}

bool gesso_nav_link_find_spot(const GessoEntity *link, int end, const GessoNavMesh *mesh, const GessoNavRecipe *recipe,
                              GessoNavSpot *spot)
{
    return gesso_nav_mesh_find_spot(mesh, gesso_nav_link_get_end(link, end),
                                    recipe->radius + recipe->cell_size + LINK_REACH, LINK_REACH_UP, spot);
}

bool gesso_nav_is_filled(const GessoSolid *solid)
{
    const GessoEntityKind kind = solid->entity->kind;
    return kind == GESSO_ENTITY_BOX || kind == GESSO_ENTITY_RAMP || kind == GESSO_ENTITY_SPHERE;
}
