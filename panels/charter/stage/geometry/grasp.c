#include "panels/charter/stage/geometry/grasp.h"

#include "panels/charter/stage/geometry/plates.h"
#include "resources/core/numbers.h"
#include "runtime/level/volume.h"

#include <string.h>

#define DECIMALS 1e4
#define PIVOT_SLACK 0.5F /* Metres by which a position may lie outside its entity, and still be its pivot. */

vec3s gesso_entity_get_axis(const GessoEntity *entity, int axis)
{
    return gesso_vector_from(entity->world + 4 * axis);
}

bool gesso_entity_uses(const GessoEntity *entity, const char *property)
{
    const GessoProperty *found = gesso_schema_find(&entity->type->schema, property);
    if (!found || entity->kind == GESSO_ENTITY_CUSTOM || entity->kind == GESSO_ENTITY_TEXT ||
        entity->kind == GESSO_ENTITY_TERRAIN)
        return false;
    if (!found->only_if || !gesso_entity_is_volume(entity))
        return true;
    return strstr(found->only_if, gesso_entity_get_text(entity, "shape")) != NULL;
}

static bool can_move(const GessoLevel *level, size_t index)
{
    return gesso_entity_type_is_placed(gesso_level_get(level, index)->type) && !gesso_level_is_locked(level, index) &&
           !gesso_level_is_hidden(level, index) && !gesso_entity_is_screen_text(gesso_level_get(level, index));
}

GessoGrasp *gesso_grasp_new(GessoGeometry *geometry, const GessoIds *ids)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    const guint count = (guint)gesso_level_count(level);
    GessoGrasp *grasp = g_new(GessoGrasp, 1);
    *grasp = (GessoGrasp){gesso_geometry_ref(geometry), g_array_new(FALSE, FALSE, sizeof(guint)),
                          g_new0(guint, count + 1), -1};
    for (guint i = 0; i < ids->len; i++) {
        const int index = gesso_level_find_index(level, gesso_ids_get(ids, i));
        if (index >= 0 && can_move(level, index)) {
            grasp->owners[index] = 1;
            grasp->active = index;
        }
    }
    for (guint i = 0; i < count && grasp->active >= 0; i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        const int parent = entity->parent.text[0] ? gesso_level_find_index(level, entity->parent) : -1;
        if (parent >= 0 && grasp->owners[parent])
            grasp->owners[i] = grasp->owners[parent];
        else if (grasp->owners[i])
            grasp->owners[i] = g_array_append_val(grasp->indices, i)->len;
    }
    return grasp;
}

void gesso_grasp_free(GessoGrasp *grasp)
{
    gesso_geometry_unref(grasp->geometry);
    g_array_unref(grasp->indices);
    g_free(grasp->owners);
    g_free(grasp);
}

const GessoEntity *gesso_grasp_get(const GessoGrasp *grasp, guint rank)
{
    return gesso_level_get(gesso_geometry_get_level(grasp->geometry), g_array_index(grasp->indices, guint, rank));
}

GessoIds *gesso_grasp_list_ids(const GessoGrasp *grasp)
{
    GessoIds *ids = gesso_ids_new();
    for (guint rank = 0; rank < grasp->indices->len; rank++)
        g_array_append_val(ids, gesso_grasp_get(grasp, rank)->id);
    return ids;
}

/* The gizmo */

/* A group or a route may lie far from its position, where a gizmo would be out of sight. */
static vec3s find_pivot(const GessoGrasp *grasp, guint rank)
{
    const GessoEntity *entity = gesso_grasp_get(grasp, rank);
    if (entity->kind != GESSO_ENTITY_GROUP && entity->point_count == 0)
        return entity->position;
    const GessoBounds box = gesso_geometry_measure_entity(grasp->geometry, g_array_index(grasp->indices, guint, rank));
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(entity->position.raw[axis] - box.centre[axis]) > (box.max[axis] - box.min[axis]) / 2 + PIVOT_SLACK)
            return (vec3s){{box.centre[0], glm_clamp(entity->position.y, box.min[1], box.max[1]), box.centre[2]}};
    return entity->position;
}

/* At right angles, whatever shear or mirror its groups give it. */
static void take_axes(GessoSpace *space, const GessoEntity *entity)
{
    const vec3s z = glms_vec3_normalize(gesso_entity_get_axis(entity, 2));
    const vec3s x = glms_vec3_normalize(glms_vec3_cross(gesso_entity_get_axis(entity, 1), z));
    if (glms_vec3_norm2(x) < 0.5F)
        return;
    space->axes[0] = x;
    space->axes[1] = glms_vec3_cross(z, x);
    space->axes[2] = z;
}

GessoGizmo gesso_grasp_make_gizmo(const GessoGrasp *grasp, GessoGizmoKind kind, bool is_local)
{
    const guint count = grasp->indices->len;
    GessoGizmo gizmo = {count > 0 ? kind : GESSO_GIZMO_NONE, gesso_world_space, {{0}}};
    if (count == 0)
        return gizmo;
    double sum[3] = {0};
    for (guint rank = 0; rank < count; rank++) {
        const vec3s pivot = find_pivot(grasp, rank);
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += pivot.raw[axis];
    }
    const GessoEntity *active = gesso_grasp_get(grasp, grasp->owners[grasp->active] - 1);
    if (is_local || kind == GESSO_GIZMO_SCALE)
        take_axes(&gizmo.space, active);
    for (int axis = 0; axis < 3; axis++) {
        gizmo.space.origin.raw[axis] = (float)(sum[axis] / count);
        if (count == 1 && gesso_entity_uses(active, "size"))
            gizmo.extent.raw[axis] =
                gesso_entity_get_vector(active, "size").raw[axis] * glms_vec3_norm(gesso_entity_get_axis(active, axis));
    }
    return gizmo;
}

/* Applying a change */

typedef struct {
    GArray *assignments;
    GPtrArray *texts;
} Resizing;

static void assign(Resizing *resizing, const GessoEntity *entity, const char *property, char *text)
{
    const GessoAssignment assignment = {entity->id, property, text};
    g_array_append_val(resizing->assignments, assignment);
    g_ptr_array_add(resizing->texts, text);
}

static void scale_value(Resizing *resizing, const GessoEntity *entity, const char *name, const float *factors)
{
    const GessoProperty *property = gesso_schema_find(&entity->type->schema, name);
    const double *before = gesso_entity_get_value(entity, name)->numbers;
    const int count = gesso_property_get_count(property);
    double numbers[4];
    for (int i = 0; i < count; i++) {
        const double product = round(before[i] * factors[i] * DECIMALS) / DECIMALS;
        numbers[i] = CLAMP(product, property->limits.min, property->limits.max) + 0.0;
    }
    assign(resizing, entity, name, gesso_numbers_format(numbers, count));
}

static void multiply(Resizing *resizing, const GessoEntity *entity, const char *name, const float *factors)
{
    if (gesso_entity_uses(entity, name))
        scale_value(resizing, entity, name, factors);
}

static void stretch_points(Resizing *resizing, const GessoEntity *entity, const char *name, int width, vec3s factors)
{
    if (!gesso_entity_uses(entity, name))
        return;
    vec3s points[GESSO_MOST_POINTS];
    for (uint32_t i = 0; i < entity->point_count; i++)
        points[i] = glms_vec3_mul(entity->points[i], factors);
    assign(resizing, entity, name, gesso_points_format(points, entity->point_count, width));
}

static float choose_stronger(float a, float b)
{
    return fabsf(logf(a)) > fabsf(logf(b)) ? a : b;
}

static void resize(Resizing *resizing, const GessoEntity *entity, vec3s factors)
{
    const float across = choose_stronger(factors.x, factors.z);
    const float even = choose_stronger(across, factors.y);
    multiply(resizing, entity, "size", factors.raw);
    if (entity->kind == GESSO_ENTITY_TEXT)
        scale_value(resizing, entity, "size", &even);
    if (entity->kind == GESSO_ENTITY_TERRAIN)
        scale_value(resizing, entity, "size", &across);
    multiply(resizing, entity, "end", factors.raw);
    multiply(resizing, entity, "radius", gesso_entity_uses(entity, "height") ? &across : &even);
    multiply(resizing, entity, "range", &even);
    multiply(resizing, entity, "spread", &across);
    if (gesso_entity_is_volume(entity))
        multiply(resizing, entity, "height", &factors.y);
    stretch_points(resizing, entity, "corners", 2, factors);
    stretch_points(resizing, entity, "points", 3, factors);
}

/* Returns how much longer each of the entity's own axes should be. */
static vec3s change_world(const GessoEntity *entity, const GessoChange *change, float world[16])
{
    const bool has_scale = gesso_entity_type_is_scaled(entity->type);
    vec3s factors;
    memcpy(world, entity->world, sizeof entity->world);
    for (int axis = 0; axis < 3; axis++) {
        const vec3s way = gesso_entity_get_axis(entity, axis);
        const float length = glms_vec3_norm(way);
        factors.raw[axis] = length > 0 ? glms_vec3_norm(gesso_change_stretch(change, way)) / length : 1;
        const vec3s changed = glms_vec3_scale(gesso_change_turn(change, way), has_scale ? factors.raw[axis] : 1);
        memcpy(world + 4 * axis, changed.raw, sizeof changed.raw);
    }
    const vec3s position = gesso_change_move(change, entity->position);
    memcpy(world + 12, position.raw, sizeof position.raw);
    return factors;
}

void gesso_grasp_apply(const GessoGrasp *grasp, const GessoChange *change, GessoLevelDraft *draft)
{
    g_autoptr(GessoIds) ids = gesso_grasp_list_ids(grasp);
    g_autofree float *worlds = g_new(float, 16 * (size_t)ids->len);
    g_autoptr(GArray) assignments = g_array_new(FALSE, FALSE, sizeof(GessoAssignment));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint rank = 0; rank < ids->len; rank++) {
        const GessoEntity *entity = gesso_grasp_get(grasp, rank);
        const vec3s factors = change_world(entity, change, worlds + 16 * (size_t)rank);
        if (!gesso_entity_type_is_scaled(entity->type) && !glms_vec3_eq(change->factors, 1))
            resize(&(Resizing){assignments, texts}, entity, factors);
    }
    gesso_level_edit_place(draft, ids, worlds);
    if (assignments->len > 0)
        gesso_level_edit_assign(draft, "Scale", &g_array_index(assignments, GessoAssignment, 0), assignments->len,
                                NULL);
}

void gesso_grasp_shift_each(const GessoGrasp *grasp, const vec3s *shifts, GessoLevelDraft *draft)
{
    g_autoptr(GessoIds) ids = gesso_grasp_list_ids(grasp);
    g_autofree float *worlds = g_new(float, 16 * (size_t)ids->len);
    GessoChange change = gesso_change_none(&gesso_world_space);
    for (guint rank = 0; rank < ids->len; rank++) {
        change.shift = shifts[rank];
        change_world(gesso_grasp_get(grasp, rank), &change, worlds + 16 * (size_t)rank);
    }
    gesso_level_edit_place(draft, ids, worlds);
}
