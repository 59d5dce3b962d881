#include "panels/charter/stage/geometry/knobs.h"

#include "resources/core/numbers.h"
#include "runtime/level/volume.h"

#include <cglm/struct/mat4.h>
#include <string.h>

#define SHORTEST 0.01F /* Metres. */
#define ALIGNED 0.9999F
#define DECIMALS 1e4
#define END_ON 0.975F

/* In pixels. */
#define CLEARANCE 20.0F
#define MARGIN 16.0F
#define STRIDE 2.0F

static void add_slider(GArray *knobs, const GessoEntity *entity, GessoKnob knob, vec3s local)
{
    knob.point = gesso_entity_to_world(entity, local);
    knob.axis = glms_vec3_scale_as(gesso_entity_get_axis(entity, knob.index / 2), knob.index % 2 ? -1 : 1);
    if (glms_vec3_norm2(knob.axis) > 0)
        g_array_append_val(knobs, knob);
}

static void add_pair(GArray *knobs, const GessoEntity *entity, GessoKnobKind kind, const char *property, int axis,
                     float reach)
{
    for (int side = 0; side < 2; side++)
        add_slider(knobs, entity, (GessoKnob){kind, property, .index = 2 * axis + side},
                   glms_vec3_scale(gesso_world_space.axes[axis], side ? -reach : reach));
}

static void add_points(GArray *knobs, const GessoEntity *entity, const char *property, bool is_closed)
{
    const int count = (int)entity->point_count;
    for (int i = 0; i < count; i++) {
        const vec3s point = gesso_entity_to_world(entity, entity->points[i]);
        const vec3s next = gesso_entity_to_world(entity, entity->points[(i + 1) % count]);
        const GessoKnob own = {GESSO_KNOB_POINT, property, i, .point = point};
        const GessoKnob gap = {GESSO_KNOB_GAP, property, i + 1, .point = glms_vec3_center(point, next)};
        g_array_append_val(knobs, own);
        if (count < GESSO_MOST_POINTS && (i + 1 < count || (is_closed && count > 2)))
            g_array_append_val(knobs, gap);
    }
}

static void add_polygon(GArray *knobs, const GessoEntity *entity)
{
    vec3s top = {{0, gesso_entity_get_number(entity, "height"), 0}};
    for (uint32_t i = 0; i < entity->point_count; i++)
        top = glms_vec3_muladds(entity->points[i], 1 / (float)entity->point_count, top);
    add_points(knobs, entity, "corners", true);
    add_slider(knobs, entity, (GessoKnob){GESSO_KNOB_LENGTH, "height", .index = 2}, top);
}

GArray *gesso_knobs_list(const GessoEntity *entity)
{
    static const char *const radii[] = {"radius", "range", "spread"};
    GArray *knobs = g_array_new(FALSE, FALSE, sizeof(GessoKnob));
    if (!gesso_entity_type_is_placed(entity->type))
        return knobs;
    for (int axis = 0; axis < 3 && gesso_entity_uses(entity, "size"); axis++)
        add_pair(knobs, entity, GESSO_KNOB_FACE, "size", axis, gesso_entity_get_vector(entity, "size").raw[axis] / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(radii); i++)
        for (int axis = 0; axis < 3 && gesso_entity_uses(entity, radii[i]); axis += 2)
            add_pair(knobs, entity, GESSO_KNOB_LENGTH, radii[i], axis, gesso_entity_get_number(entity, radii[i]));
    if (gesso_entity_uses(entity, "corners"))
        add_polygon(knobs, entity);
    else if (gesso_entity_is_volume(entity) && gesso_entity_uses(entity, "height"))
        add_pair(knobs, entity, GESSO_KNOB_FACE, "height", 1, gesso_entity_get_number(entity, "height") / 2);
    if (gesso_entity_uses(entity, "points"))
        add_points(knobs, entity, "points", gesso_entity_get_flag(entity, "loop"));
    if (gesso_entity_uses(entity, "end")) {
        const vec3s end = gesso_entity_to_world(entity, gesso_entity_get_vector(entity, "end"));
        g_array_append_vals(knobs, &(GessoKnob){GESSO_KNOB_POINT, "end", .point = end}, 1);
    }
    return knobs;
}

bool gesso_knob_is_same(const GessoKnob *a, const GessoKnob *b)
{
    return a->kind == b->kind && a->index == b->index && g_strcmp0(a->property, b->property) == 0;
}

bool gesso_knob_slides(const GessoKnob *knob)
{
    return knob->kind == GESSO_KNOB_FACE || knob->kind == GESSO_KNOB_LENGTH;
}

bool gesso_knob_raises(const GessoKnob *knob)
{
    return gesso_knob_slides(knob) && knob->index == 2;
}

bool gesso_knob_is_end_on(const GessoKnob *knob, const GessoLens *lens)
{
    return fabsf(glms_vec3_dot(gesso_lens_look_at(lens, knob->point), knob->axis)) >= END_ON;
}

/* A unit vector in the picture. From above it is a diagonal, where neither arrows nor other knobs are. */
static graphene_point_t find_way_up(const GessoKnob *knob, const GessoLens *lens, graphene_point_t top)
{
    const vec3s higher =
        glms_vec3_muladds(knob->axis, MARGIN * gesso_lens_measure_pixel(lens, knob->point), knob->point);
    graphene_point_t place = top;
    gesso_lens_project(lens, higher, &place);
    const float length = graphene_point_distance(&top, &place, NULL, NULL);
    if (gesso_knob_is_end_on(knob, lens) || !(length > 1))
        return GRAPHENE_POINT_INIT(-GLM_SQRT1_2f, -GLM_SQRT1_2f);
    return GRAPHENE_POINT_INIT((place.x - top.x) / length, (place.y - top.y) / length);
}

bool gesso_knob_find_room(const GessoKnob *knob, const GessoGizmo *gizmo, const GessoLens *lens,
                          graphene_point_t *place)
{
    graphene_point_t middle;
    if (!gesso_lens_project(lens, knob->point, place) || !gesso_lens_project(lens, gizmo->space.origin, &middle))
        return false;
    const graphene_point_t way = find_way_up(knob, lens, *place);
    GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
    const int count = gesso_gizmo_list_grips(gizmo, lens, grips);
    while (graphene_point_distance(place, &middle, NULL, NULL) < GESSO_GIZMO_HUB + CLEARANCE ||
           gesso_gizmo_measure_clearance(grips, count, *place) < CLEARANCE)
        *place = GRAPHENE_POINT_INIT(place->x + STRIDE * way.x, place->y + STRIDE * way.y);
    /* The top of a tall wall may be out of the picture. */
    if (graphene_rect_contains_point(&(graphene_rect_t){{0, 0}, lens->size}, &middle))
        *place = GRAPHENE_POINT_INIT(glm_clamp(place->x, MARGIN, lens->size.width - MARGIN),
                                     glm_clamp(place->y, MARGIN, lens->size.height - MARGIN));
    return true;
}

static void set_text(GessoLevelDraft *draft, const GessoEntity *entity, const char *property, char *text)
{
    g_autoptr(GessoIds) ids = gesso_ids_new_one(entity->id);
    gesso_level_edit_set(draft, ids, property, text, NULL);
    g_free(text);
}

static float snap_length(const GessoKnob *knob, float length, float metres, float step)
{
    if (knob->kind != GESSO_KNOB_FACE || glms_vec3_max(glms_vec3_abs(knob->axis)) < ALIGNED)
        return gesso_snap(length + metres, step);
    const float face = glms_vec3_dot(knob->point, knob->axis);
    return length + gesso_snap(face + metres, step) - face;
}

char *gesso_knob_slide(const GessoKnob *knob, const GessoEntity *entity, float metres, float step,
                       GessoLevelDraft *draft)
{
    static const char *const sides[] = {"Width", "Height", "Depth"};
    const GessoProperty *property = gesso_schema_find(&entity->type->schema, knob->property);
    const int count = gesso_property_get_count(property);
    const int which = count > 1 ? knob->index / 2 : 0;
    const float scale = glms_vec3_norm(gesso_entity_get_axis(entity, knob->index / 2));
    double numbers[4];
    memcpy(numbers, gesso_entity_get_value(entity, knob->property)->numbers, sizeof numbers);

    const float before = (float)numbers[which] * scale;
    const float least = property->limits.min > 0 ? fminf(before, fmaxf(step, SHORTEST)) : 0;
    const float after = glm_clamp(snap_length(knob, before, metres, step), least, (float)property->limits.max * scale);
    numbers[which] = round(after / scale * DECIMALS) / DECIMALS;
    set_text(draft, entity, knob->property, gesso_numbers_format(numbers, count));
    if (knob->kind == GESSO_KNOB_FACE) {
        g_autoptr(GessoIds) ids = gesso_ids_new_one(entity->id);
        float world[16];
        memcpy(world, entity->world, sizeof world);
        for (int axis = 0; axis < 3; axis++)
            world[12 + axis] += knob->axis.raw[axis] * (after - before) / 2;
        gesso_level_edit_place(draft, ids, world);
    }
    g_autofree char *length = gesso_format_metres(after);
    return g_strdup_printf("%s %s", count > 1 ? sides[which] : property->label, length);
}

static vec3s to_local(const GessoEntity *entity, vec3s point)
{
    mat4s turn;
    memcpy(turn.raw, entity->world, sizeof entity->world);
    turn.col[3] = (vec4s){{0, 0, 0, 1}};
    return glms_mat4_mulv3(glms_mat4_inv(turn), glms_vec3_sub(point, entity->position), 0);
}

static GArray *copy_points(const GessoEntity *entity)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(vec3s)), entity->points, entity->point_count);
}

static void set_points(GessoLevelDraft *draft, const GessoEntity *entity, const char *property, const GArray *points)
{
    const int width = g_str_equal(property, "corners") ? 2 : 3;
    set_text(draft, entity, property, gesso_points_format(&g_array_index(points, vec3s, 0), points->len, width));
}

char *gesso_knob_put(const GessoKnob *knob, const GessoEntity *entity, vec3s point, GessoLevelDraft *draft)
{
    const vec3s local = to_local(entity, point);
    g_autoptr(GArray) points = copy_points(entity);
    if (knob->kind == GESSO_KNOB_GAP || points->len == 0)
        g_array_insert_val(points, knob->index, local);
    else
        g_array_index(points, vec3s, knob->index) = local;
    set_points(draft, entity, knob->property, points);
    return g_strdup_printf("X %g   Y %g   Z %g", gesso_snap(point.x, 0), gesso_snap(point.y, 0),
                           gesso_snap(point.z, 0));
}

bool gesso_knob_remove(const GessoKnob *knob, const GessoEntity *entity, GessoLevelDraft *draft)
{
    if (knob->kind != GESSO_KNOB_POINT || entity->point_count <= (g_str_equal(knob->property, "corners") ? 3U : 2U))
        return false;
    g_autoptr(GArray) points = g_array_remove_index(copy_points(entity), knob->index);
    set_points(draft, entity, knob->property, points);
    return true;
}
