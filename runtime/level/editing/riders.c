#include "runtime/level/editing/riders.h"

#include "runtime/animation/matrices.h"
#include "runtime/level/editing/draft-private.h"
#include "runtime/level/geometry/transforms.h"

#define NEAR_SAMPLES 64  /* An entity is looked at if a tile within as many of its position has changed. */
#define HEAD_START 0.05F /* Metres above its bottom from which it looks for what it stands on. */
#define HIGHEST_STACK 64

typedef struct {
    const GessoGeometry *geometry;
    const GessoLevel *level;
    const GessoTerrain *before, *after;
} Change;

static bool can_ride(const GessoLevel *level, size_t index)
{
    static const GessoEntityKind stayers[] = {
        GESSO_ENTITY_SUN,   GESSO_ENTITY_NAV_AREA, GESSO_ENTITY_NAV_BLOCKER, GESSO_ENTITY_NAV_BOUNDS,
        GESSO_ENTITY_GROUP, GESSO_ENTITY_WATER,    GESSO_ENTITY_TERRAIN,     GESSO_ENTITY_OCEAN,
        GESSO_ENTITY_SKY,   GESSO_ENTITY_POST,
    };
    const GessoEntity *entity = gesso_level_get(level, index);
    for (size_t i = 0; i < G_N_ELEMENTS(stayers); i++)
        if (entity->kind == stayers[i])
            return false;
    const bool is_on_screen = entity->kind == GESSO_ENTITY_TEXT && gesso_entity_has_keyword(entity, "place", "screen");
    return gesso_entity_type_is_placed(entity->type) && !*entity->scope.text && !is_on_screen &&
           !gesso_level_is_locked(level, index);
}

/* It reads no heights. */
static bool is_near_change(const Change *change, vec3s point)
{
    const float reach = NEAR_SAMPLES * gesso_terrain_get_grid(change->before)->spacing;
    const GessoSampleArea area =
        gesso_terrain_find_area(change->before, glms_vec3_subs(point, reach).raw, glms_vec3_adds(point, reach).raw);
    return !gesso_sample_area_is_empty(area) &&
           gesso_terrain_get_key(change->before, area) != gesso_terrain_get_key(change->after, area);
}

/* How far the ground has risen under the middle of a box that touched it, there or at a corner; else 0. */
static float measure_rise(const Change *change, const float min[3], const float max[3])
{
    const float x = (min[0] + max[0]) / 2;
    const float z = (min[2] + max[2]) / 2;
    float before = 0;
    float after = 0;
    if (!gesso_terrain_find_height(change->before, x, z, &before, NULL) ||
        !gesso_terrain_find_height(change->after, x, z, &after, NULL))
        return 0;
    float highest = before;
    float height = 0;
    for (int i = 0; i < 4; i++)
        if (gesso_terrain_find_height(change->before, i & 1 ? max[0] : min[0], i & 2 ? max[2] : min[2], &height, NULL))
            highest = fmaxf(highest, height);
    return min[1] <= highest + GESSO_RESTING_GAP && max[1] >= before - GESSO_RESTING_GAP ? after - before : 0;
}

static bool begins_lower(const GessoSolid *solid, void *bottom)
{
    return solid->terrain || solid->min[1] < *(const float *)bottom - 1e-3F;
}

/* The index of the entity just under the middle of that box, or -1 for none or the ground. */
static int find_support(const Change *change, const GessoBounds *box)
{
    float bottom = box->min[1];
    const vec3s from = {{(box->min[0] + box->max[0]) / 2, bottom + HEAD_START, (box->min[2] + box->max[2]) / 2}};
    GessoRayHit hit;
    if (!gesso_geometry_cast_ray(change->geometry, from, (vec3s){{0, -1, 0}}, HEAD_START + GESSO_RESTING_GAP,
                                 begins_lower, &bottom, &hit) ||
        hit.solid->terrain)
        return -1;
    const GessoEntity *entity = hit.solid->entity;
    return gesso_level_find_index(change->level, *entity->scope.text ? entity->instance : entity->id);
}

static float find_rise(const Change *change, GessoBounds box)
{
    for (int i = 0; i < HIGHEST_STACK; i++) {
        const int support = find_support(change, &box);
        if (support < 0)
            return measure_rise(change, box.min, box.max);
        if (!can_ride(change->level, support))
            return 0;
        box = gesso_geometry_measure_entity(change->geometry, support);
    }
    return 0;
}

static float find_rise_of_point(const Change *change, vec3s point)
{
    return is_near_change(change, point) ? find_rise(change, gesso_bounds_of_box(point.raw, point.raw)) : 0;
}

/* One of the entity's own points, once the entity itself has risen by `risen`. */
static vec3s carry_point(const Change *change, const GessoEntity *entity, vec3s point, float risen)
{
    const float rise = find_rise_of_point(change, gesso_entity_to_world(entity, point)) - risen;
    float inverse[16];
    if (rise == 0 || !gesso_matrix_invert(entity->world, inverse))
        return point;
    return glms_vec3_add(point, gesso_matrix_apply(inverse, (const float[]){0, rise, 0}, 0));
}

static void carry_route(const Change *change, const GessoEntity *route, const GessoEntity *now, GessoLevelDraft *draft)
{
    g_autofree vec3s *points = g_new(vec3s, route->point_count);
    bool is_same = now->point_count == route->point_count;
    for (uint32_t i = 0; i < route->point_count; i++) {
        points[i] = carry_point(change, route, route->points[i], 0);
        is_same = is_same && glms_vec3_distance(points[i], now->points[i]) < 1e-3F;
    }
    g_autofree char *text = is_same ? NULL : gesso_points_format(points, route->point_count, 3);
    if (text)
        gesso_level_draft_write(draft, now, gesso_schema_find(&now->type->schema, "points"), text);
}

/* Returns how far its start rises. */
static float carry_jump(const Change *change, const GessoEntity *jump, const GessoEntity *now, GessoLevelDraft *draft)
{
    const float rise = find_rise_of_point(change, jump->position);
    const vec3s end = carry_point(change, jump, gesso_entity_get_vector(jump, "end"), rise);
    g_autofree char *text = gesso_vector_format_rounded(end);
    if (glms_vec3_distance(end, gesso_entity_get_vector(now, "end")) > 1e-3F)
        gesso_level_draft_write(draft, now, gesso_schema_find(&now->type->schema, "end"), text);
    return rise;
}

void gesso_level_edit_follow_ground(GessoLevelDraft *draft, const GessoGeometry *before, GessoNodeId terrain,
                                    const GessoTerrain *after)
{
    const GessoLevel *level = gesso_geometry_get_level(before);
    const Change change = {before, level, gesso_geometry_get_terrain(before, gesso_level_find(level, terrain)), after};
    g_autoptr(GessoLevel) present = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) ids = gesso_ids_new();
    g_autoptr(GArray) worlds = g_array_new(FALSE, FALSE, sizeof(float));
    gesso_level_draft_begin(draft, "Follow the Ground");
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        const GessoEntity *now = can_ride(level, i) ? gesso_level_find(present, entity->id) : NULL;
        float rise = 0;
        if (!now || now->kind != entity->kind)
            continue;
        if (entity->kind == GESSO_ENTITY_ROUTE)
            carry_route(&change, entity, now, draft);
        else if (entity->kind == GESSO_ENTITY_NAV_LINK)
            rise = carry_jump(&change, entity, now, draft);
        else if (is_near_change(&change, entity->position))
            rise = find_rise(&change, gesso_geometry_measure_entity(before, i));
        if (now->position.y == entity->position.y + rise)
            continue;
        g_array_append_val(ids, entity->id);
        g_array_append_vals(worlds, entity->world, 16);
        g_array_index(worlds, float, worlds->len - 3) += rise;
    }
    if (ids->len > 0)
        gesso_level_edit_place(draft, ids, (const float *)(void *)worlds->data);
    gesso_level_draft_end(draft, true);
}
