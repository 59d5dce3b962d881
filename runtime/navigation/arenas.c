#include "runtime/navigation/arenas.h"

#include "runtime/level/terrains.h"
#include "runtime/navigation/recipe.h"

#define WIDEST_PLACE 100.0F /* Metres to each side of a region's middle, or a group's. */
#define CHASE 150.0F        /* Metres from a spawner, within which the player's start is part of its arena. */
#define COVER_MARGIN 2.0F   /* Small, or each generating of cover would widen the mesh. */

static double measure_terrains(const GessoGeometry *geometry)
{
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    double area = 0;
    for (size_t i = 0; i < count; i++)
        if (grounds[i].collides)
            area += (double)(grounds[i].max[0] - grounds[i].min[0]) * (grounds[i].max[2] - grounds[i].min[2]);
    return area;
}

bool gesso_nav_has_terrain(const GessoGeometry *geometry)
{
    return measure_terrains(geometry) > 0;
}

bool gesso_nav_keeps_to_arenas(const GessoGeometry *geometry, const GessoEntity *agent)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    if (sqrt(measure_terrains(geometry)) < GESSO_NAV_WIDEST_WHOLE_TERRAIN + 0.1)
        return false;
    for (const GessoEntity *const *bounds = gesso_level_list(level, GESSO_ENTITY_NAV_BOUNDS); *bounds; bounds++)
        if (gesso_nav_concerns(level, *bounds, agent))
            return false;
    return true;
}

bool gesso_nav_is_only_scenery(const GessoGeometry *geometry, const GessoEntity *agent)
{
    g_autoptr(GArray) arenas = gesso_nav_keeps_to_arenas(geometry, agent) ? gesso_nav_list_arenas(geometry) : NULL;
    return arenas && arenas->len == 0;
}

static void widen(GessoBounds *arena, const GessoGeometry *geometry, const GessoEntity *entity)
{
    if (!entity || !gesso_entity_type_is_placed(entity->type))
        return;
    const int index = gesso_level_find_index(gesso_geometry_get_level(geometry), entity->id);
    const GessoBounds own = gesso_geometry_measure_entity(geometry, (size_t)index);
    const bool is_way = entity->kind == GESSO_ENTITY_ROUTE || entity->kind == GESSO_ENTITY_NAV_LINK;
    const float widest = is_way ? INFINITY : WIDEST_PLACE;
    for (int axis = 0; axis < 3; axis++) {
        arena->min[axis] = fminf(arena->min[axis], fmaxf(own.min[axis], own.centre[axis] - widest));
        arena->max[axis] = fmaxf(arena->max[axis], fminf(own.max[axis], own.centre[axis] + widest));
    }
}

static void add_arena(GArray *arenas, const GessoGeometry *geometry, const GessoEntity *entity)
{
    static const char *const links[] = {"route", "goal", "trigger", "from", "to", "facing"};
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    const GessoEntity *start = gesso_level_list(level, GESSO_ENTITY_START)[0];
    GessoBounds arena = {.min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
    widen(&arena, geometry, entity);
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        if (gesso_schema_find(&entity->type->schema, links[i]))
            widen(&arena, geometry, gesso_level_follow(level, entity, links[i]));
    if (entity->kind == GESSO_ENTITY_SPAWNER && start && glms_vec3_distance(start->position, entity->position) < CHASE)
        widen(&arena, geometry, start);
    if (arena.min[0] > arena.max[0])
        return;
    const float usual = entity->kind == GESSO_ENTITY_COVER ? COVER_MARGIN : GESSO_NAV_ARENA_MARGIN;
    const float margin = fmaxf(usual, fminf(gesso_entity_get_number(entity, "spread"), WIDEST_PLACE));
    for (int axis = 0; axis < 3; axis++) {
        arena.min[axis] -= margin;
        arena.max[axis] += margin;
    }
    arena = gesso_bounds_of_box(arena.min, arena.max);
    g_array_append_val(arenas, arena);
}

static void add_arenas(GArray *arenas, const GessoGeometry *geometry, GessoEntityKind kind)
{
    for (const GessoEntity *const *each = gesso_level_list(gesso_geometry_get_level(geometry), kind); *each; each++)
        add_arena(arenas, geometry, *each);
}

GArray *gesso_nav_list_arenas(const GessoGeometry *geometry)
{
    static const GessoEntityKind kinds[] = {
        GESSO_ENTITY_SPAWNER,     GESSO_ENTITY_ROUTE,          GESSO_ENTITY_NAV_LINK,     GESSO_ENTITY_COVER,
        GESSO_ENTITY_EXPECT_PATH, GESSO_ENTITY_EXPECT_NO_PATH, GESSO_ENTITY_EXPECT_COVER,
    };
    GArray *arenas = g_array_new(false, false, sizeof(GessoBounds));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        add_arenas(arenas, geometry, kinds[i]);
    /* A script may send actors to any marker. */
    if (gesso_level_list(gesso_geometry_get_level(geometry), GESSO_ENTITY_SPAWNER)[0])
        add_arenas(arenas, geometry, GESSO_ENTITY_MARKER);
    return arenas;
}

bool gesso_nav_arenas_hold(const GArray *arenas, vec3s point)
{
    for (guint i = 0; i < arenas->len; i++) {
        const GessoBounds *arena = &g_array_index(arenas, GessoBounds, i);
        if (point.x >= arena->min[0] && point.x <= arena->max[0] && point.z >= arena->min[2] &&
            point.z <= arena->max[2])
            return true;
    }
    return false;
}
