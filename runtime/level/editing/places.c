/* Edits of where entities stand. */
#include "resources/core/numbers.h"
#include "runtime/animation/matrices.h"
#include "runtime/level/editing/draft-private.h"
#include "runtime/level/geometry/transforms.h"

#define DECIMALS 1e4
#define ANGLE_DECIMALS 1e3 /* A float matrix tells no more. */

/* Where a change goes: to the document, or to a loose node. */
typedef struct {
    GessoLevelDraft *draft;
    GessoNode *node;
    const GessoEntity *entity;
} Writer;

static void write_text(const Writer *writer, const GessoProperty *property, const char *text)
{
    if (writer->node)
        gesso_node_set(writer->node, property->name, text);
    else
        gesso_level_draft_write(writer->draft, writer->entity, property, text);
}

static double round_to(double number, double decimals)
{
    return round(number * decimals) / decimals + 0.0;
}

char *gesso_vector_format_rounded(vec3s vector)
{
    double numbers[3];
    for (int axis = 0; axis < 3; axis++)
        numbers[axis] = round_to(vector.raw[axis], DECIMALS);
    return gesso_numbers_format(numbers, 3);
}

/* A number that has not moved keeps all of its decimals. */
static void write_numbers(const Writer *writer, const char *name, vec3s wanted, double decimals)
{
    const GessoProperty *property = gesso_schema_find(&writer->entity->type->schema, name);
    const double *old = gesso_entity_get_value(writer->entity, name)->numbers;
    if (!property || property->type != GESSO_VALUE_FLOAT || !isfinite(glms_vec3_norm2(wanted)))
        return;
    double numbers[3] = {0};
    bool is_other = false;
    for (int i = 0; i < MIN(gesso_property_get_count(property), 3); i++) {
        const bool moved = fabs(wanted.raw[i] - (float)old[i]) > 0.5 / decimals;
        const double rounded = round_to(wanted.raw[i], decimals);
        numbers[i] = moved ? CLAMP(rounded, property->limits.min, property->limits.max) : old[i];
        is_other = is_other || moved;
    }
    g_autofree char *text = is_other ? gesso_property_format(property, numbers) : NULL;
    if (text)
        write_text(writer, property, text);
}

static void stretch_points(const Writer *writer, vec3s scale)
{
    const GessoEntity *entity = writer->entity;
    const char *name = entity->kind == GESSO_ENTITY_ROUTE ? "points" : "corners";
    const GessoProperty *property = gesso_schema_find(&entity->type->schema, name);
    g_autofree vec3s *points = g_new(vec3s, entity->point_count);
    for (uint32_t i = 0; i < entity->point_count; i++)
        points[i] = glms_vec3_mul(entity->points[i], scale);
    g_autofree char *text = gesso_points_format(points, entity->point_count, gesso_property_get_point_width(property));
    write_text(writer, property, text);
}

static void stretch(const Writer *writer, vec3s scale)
{
    const GessoEntity *entity = writer->entity;
    const vec3s extent = glms_vec3_abs(scale);
    if (glms_vec3_distance(scale, gesso_vec3(1, 1, 1)) < 1e-5F)
        return;
    const float radius = gesso_entity_get_number(entity, "radius") * MAX(extent.x, extent.z);
    const float height = gesso_entity_get_number(entity, "height") * extent.y;
    write_numbers(writer, "size", glms_vec3_mul(gesso_entity_get_vector(entity, "size"), extent), DECIMALS);
    write_numbers(writer, "end", glms_vec3_mul(gesso_entity_get_vector(entity, "end"), scale), DECIMALS);
    write_numbers(writer, "radius", gesso_vec3(radius, 0, 0), DECIMALS);
    write_numbers(writer, "height", gesso_vec3(height, 0, 0), DECIMALS);
    if (entity->point_count > 0)
        stretch_points(writer, scale);
}

/* The scale that gives `matrix` with the entity's own rotation. False if it has been turned. */
static bool find_scale_as_turned(const GessoEntity *entity, const float matrix[16], vec3s *scale)
{
    float turn[16];
    const GessoPlacing placing = {.rotation = gesso_entity_get_vector(entity, "rotation"), .scale = {{1, 1, 1}}};
    gesso_placing_compose(&placing, turn);
    for (size_t axis = 0; axis < 3; axis++) {
        const vec3s row = gesso_vec3_load(&matrix[axis * 4]);
        const vec3s unit = gesso_vec3_load(&turn[axis * 4]);
        scale->raw[axis] = glms_vec3_dot(row, unit);
        const bool was_mirrored = gesso_entity_get_vector(entity, "scale").raw[axis] < 0;
        if (glms_vec3_norm(glms_vec3_cross(row, unit)) > 5e-6F * fabsf(scale->raw[axis]) ||
            (scale->raw[axis] < 0) != was_mirrored)
            return false;
    }
    return true;
}

/* Returns the scale that is left over. */
static vec3s write_place(const Writer *writer, const float world[16], const float *frame)
{
    float local[16];
    memcpy(local, world, sizeof local);
    float inverse[16];
    if (!gesso_entity_type_is_placed(writer->entity->type) || (frame && !gesso_matrix_invert(frame, inverse)))
        return gesso_vec3(1, 1, 1);
    if (frame)
        gesso_matrix_chain(world, inverse, local);
    write_numbers(writer, "position", gesso_vec3_load(&local[12]), DECIMALS);
    vec3s scale;
    if (!find_scale_as_turned(writer->entity, local, &scale)) {
        const GessoPlacing placing = gesso_placing_split(local);
        write_numbers(writer, "rotation", placing.rotation, ANGLE_DECIMALS);
        scale = placing.scale;
    }
    if (!gesso_entity_type_is_scaled(writer->entity->type))
        return scale;
    write_numbers(writer, "scale", scale, DECIMALS);
    return gesso_vec3(1, 1, 1);
}

void gesso_node_keep_place(GessoNode *node, const GessoEntity *entity, const float *frame)
{
    const Writer writer = {.node = node, .entity = entity};
    stretch(&writer, write_place(&writer, entity->world, frame));
}

void gesso_level_keep_place(GessoLevelDraft *draft, const GessoEntity *entity, const float *frame)
{
    const Writer writer = {.draft = draft, .entity = entity};
    stretch(&writer, write_place(&writer, entity->world, frame));
}

void gesso_level_edit_place(GessoLevelDraft *draft, const GessoIds *ids, const float *worlds)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    gesso_level_draft_begin(draft, "Move");
    for (size_t i = 0; i < ids->len; i++) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(ids, i));
        const GessoEntity *parent = entity ? gesso_level_find(level, entity->parent) : NULL;
        if (entity)
            write_place(&(Writer){.draft = draft, .entity = entity}, &worlds[i * 16], parent ? parent->world : NULL);
    }
    gesso_level_draft_end(draft, true);
}

bool gesso_level_find_pivot(const GessoLevel *level, const GessoIds *ids, vec3s *pivot)
{
    vec3s min = glms_vec3_broadcast(INFINITY);
    vec3s max = glms_vec3_broadcast(-INFINITY);
    for (guint i = 0; i < ids->len; i++) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(ids, i));
        if (!gesso_entity_type_is_placed(entity->type))
            continue;
        const float reach = entity->kind == GESSO_ENTITY_SPHERE ? gesso_entity_get_number(entity, "radius")
                                                                : gesso_entity_get_vector(entity, "size").y / 2;
        const float below = entity->kind <= GESSO_ENTITY_SPHERE ? reach * fabsf(entity->world[5]) : 0;
        min = glms_vec3_minv(min, glms_vec3_sub(entity->position, gesso_vec3(0, below, 0)));
        max = glms_vec3_maxv(max, entity->position);
    }
    const vec3s middle = gesso_vec3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2);
    for (int axis = 0; axis < 3; axis++)
        pivot->raw[axis] = (float)round_to(middle.raw[axis], 1e3);
    return min.x <= max.x;
}
