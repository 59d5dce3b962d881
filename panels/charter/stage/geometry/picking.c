#include "panels/charter/stage/geometry/picking.h"

#include "panels/charter/stage/geometry/figures.h"
#include "panels/charter/stage/geometry/landing.h"
#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/stage/geometry/plates.h"
#include "runtime/level/volume.h"
#include "runtime/level/water.h"

/* In pixels. */
#define ICON_REACH (GESSO_ICON_RADIUS + 1)
#define DOT_REACH 6.0F
#define LINE_REACH 5.0F

/* In metres. */
#define FAR 1e6F
#define ACTOR_HEIGHT 1.8F
#define ACTOR_RADIUS 0.3F

const GessoMark *gesso_pick_icon(const GessoPicker *picker, graphene_point_t place)
{
    const GessoMark *nearest = NULL;
    float least = INFINITY;
    for (guint i = 0; i < picker->spots->len; i++) {
        const GessoSpot *spot = &g_array_index(picker->spots, GessoSpot, i);
        if (spot->look == GESSO_SPOT_BARE || spot->mark->is_locked || fabsf(spot->place.x - place.x) > ICON_REACH)
            continue;
        const bool is_icon = spot->look == GESSO_SPOT_ICON;
        const float distance = graphene_point_distance(&spot->place, &place, NULL, NULL);
        const float rank = is_icon ? distance : distance + ICON_REACH; /* Icons cover dots. */
        if (distance <= (is_icon ? ICON_REACH : DOT_REACH) && rank < least) {
            least = rank;
            nearest = spot->mark;
        }
    }
    return nearest;
}

typedef struct {
    const GessoLens *lens;
    graphene_point_t place;
    float least;
} Nearness;

static void measure_line(vec3s from, vec3s to, void *data)
{
    Nearness *nearness = data;
    graphene_point_t ends[2];
    if (gesso_lens_project_line(nearness->lens, from, to, ends))
        nearness->least = fminf(nearness->least, gesso_distance_to_line(nearness->place, ends));
}

static const GessoMark *pick_line(const GessoPicker *picker, graphene_point_t place)
{
    Nearness nearness = {picker->lens, place, LINE_REACH};
    const GessoMark *nearest = NULL;
    vec3s from;
    vec3s direction;
    gesso_lens_get_ray(picker->lens, place, &from, &direction);
    for (guint i = 0; i < picker->spots->len; i++) {
        const GessoSpot *spot = &g_array_index(picker->spots, GessoSpot, i);
        const GessoMark *mark = spot->mark;
        const float reach = 1.5F * mark->radius + LINE_REACH * spot->pixel;
        const bool has_outline = picker->outlines && mark->has_outline && !spot->is_behind_hill;
        const bool has_stance = picker->stances && gesso_spot_shows_stance(spot);
        if (!(has_outline || has_stance) || mark->is_locked ||
            glms_vec3_norm2(glms_vec3_cross(glms_vec3_sub(mark->point, from), direction)) > reach * reach)
            continue;
        const float before = nearness.least;
        const GessoTracer tracer = {measure_line, &nearness, gesso_count_circle_pieces(mark->radius / spot->pixel)};
        if (has_outline)
            gesso_trace_outline(&tracer, mark->entity);
        if (has_stance)
            gesso_trace_stance(&tracer, mark->entity);
        if (nearness.least < before)
            nearest = mark;
    }
    return nearest;
}

static const GessoMark *pick_shield(const GessoPicker *picker, graphene_point_t place)
{
    const GessoSpot *nearest = NULL;
    for (guint i = 0; i < picker->spots->len; i++) {
        const GessoSpot *spot = &g_array_index(picker->spots, GessoSpot, i);
        const GessoEntity *entity = spot->mark->entity;
        graphene_point_t corners[4];
        if (entity->kind == GESSO_ENTITY_COVER && !spot->mark->is_locked && gesso_spot_shows_stance(spot) &&
            (!nearest || spot->depth < nearest->depth) && gesso_cover_project_shield(entity, picker->lens, corners) &&
            gesso_quad_holds(corners, place))
            nearest = spot;
    }
    return nearest ? nearest->mark : NULL;
}

/* The smallest volume that holds the surface at that place. */
static const GessoMark *pick_inside(const GessoPicker *picker, graphene_point_t place)
{
    const GessoSurface surface = gesso_find_surface(picker->chart->geometry, picker->lens, place, NULL);
    const vec3s point = glms_vec3_muladds(surface.normal, 0.1F, surface.point);
    const GessoMark *smallest = NULL;
    for (guint i = 0; i < picker->spots->len; i++) {
        const GessoMark *mark = g_array_index(picker->spots, GessoSpot, i).mark;
        if (mark->entity->kind != GESSO_ENTITY_REGION || mark->is_locked ||
            (smallest && smallest->radius < mark->radius))
            continue;
        const GessoVolume volume = gesso_volume_of(mark->entity);
        if (gesso_volume_holds(&volume, point))
            smallest = mark;
    }
    return smallest;
}

static bool can_pick(const GessoSolid *solid, void *level)
{
    return !gesso_level_is_hidden(level, solid->index) && !gesso_level_is_locked(level, solid->index);
}

/* A terrain that is locked still hides what is behind it. */
static bool stops_pick(const GessoSolid *solid, void *level)
{
    return can_pick(solid, level) || gesso_ground_is_shown(solid, level);
}

/* An actor has no solids, as it moves, so it counts as a post as large as a person. */
static const GessoEntity *pick_actor(const GessoPicker *picker, graphene_point_t place, float depth)
{
    const GessoEntity *nearest = NULL;
    for (guint i = 0; i < picker->spots->len; i++) {
        const GessoSpot *spot = &g_array_index(picker->spots, GessoSpot, i);
        const GessoEntity *entity = spot->mark->entity;
        if (entity->kind != GESSO_ENTITY_ACTOR || spot->mark->is_locked)
            continue;
        const float radius = ACTOR_RADIUS * glms_vec3_norm(gesso_entity_get_axis(entity, 0));
        Nearness nearness = {picker->lens, place, INFINITY};
        measure_line(gesso_entity_to_world(entity, (vec3s){{0, ACTOR_RADIUS, 0}}),
                     gesso_entity_to_world(entity, (vec3s){{0, ACTOR_HEIGHT - ACTOR_RADIUS, 0}}), &nearness);
        if (nearness.least * spot->pixel < radius && spot->depth - radius < depth) {
            depth = spot->depth - radius;
            nearest = entity;
        }
    }
    return nearest;
}

static const GessoEntity *pick_surface(const GessoPicker *picker, graphene_point_t place)
{
    const GessoGeometry *geometry = picker->chart->geometry;
    vec3s from;
    vec3s direction;
    GessoRayHit hit;
    gesso_find_ray(geometry, picker->lens, place, &from, &direction);
    GessoLevel *level = gesso_geometry_get_level(geometry);
    const bool is_hit = gesso_geometry_cast_ray(geometry, from, direction, FAR, stops_pick, level, &hit);
    const float depth = is_hit ? glms_vec3_dot(glms_vec3_sub(picker->lens->eye, hit.point), picker->lens->back) : FAR;
    const GessoEntity *before = gesso_lettering_pick(picker->lettering, level, picker->lens, place, depth);
    if (!before)
        before = pick_actor(picker, place, depth);
    if (before || (is_hit && !hit.solid->terrain))
        return before ? before : hit.solid->entity;
    float reach = is_hit ? hit.distance : FAR;
    const GessoEntity *sea = gesso_find_sea(level, from, direction, &reach);
    if (sea && !gesso_level_is_locked(level, (size_t)gesso_level_find_index(level, sea->id)))
        return sea;
    return is_hit && can_pick(hit.solid, level) ? hit.solid->entity : NULL;
}

/* What is under water is picked through it while the water itself is selected. */
static const GessoMark *pick_water(const GessoPicker *picker, graphene_point_t place)
{
    vec3s from;
    vec3s direction;
    vec3s point;
    GessoRayHit hit;
    const GessoGeometry *geometry = picker->chart->geometry;
    gesso_find_ray(geometry, picker->lens, place, &from, &direction);
    const GessoEntity *water = gesso_geometry_find_water(geometry, from, direction, FAR, &point);
    if (!water || gesso_geometry_cast_ray(geometry, from, direction, glms_vec3_distance(from, point), stops_pick,
                                          gesso_geometry_get_level(geometry), &hit))
        return NULL;
    for (guint i = 0; i < picker->chart->marks->len; i++) {
        const GessoMark *mark = &g_array_index(picker->chart->marks, GessoMark, i);
        if (mark->entity == water && !mark->is_locked && !mark->is_selected)
            return mark;
    }
    return NULL;
}

const GessoEntity *gesso_pick(const GessoPicker *picker, graphene_point_t place)
{
    const GessoMark *found = picker->icons ? gesso_pick_icon(picker, place) : NULL;
    if (!found)
        found = pick_line(picker, place);
    if (!found && picker->stances)
        found = pick_shield(picker, place);
    if (!found && picker->insides)
        found = pick_inside(picker, place);
    const GessoEntity *surface = found ? NULL : pick_surface(picker, place);
    if (!found && !(surface && surface->kind == GESSO_ENTITY_TEXT))
        found = pick_water(picker, place);
    return found ? found->entity : surface;
}

static const GessoEntity *find_parent(const GessoLevel *level, const GessoEntity *entity)
{
    return entity->parent.text[0] ? gesso_level_find(level, entity->parent) : NULL;
}

static bool is_open(const GessoLevel *level, const GessoEntity *holder, GessoNodeId opened)
{
    const GessoEntity *inner = opened.text[0] ? gesso_level_find(level, opened) : NULL;
    while (inner && inner != holder)
        inner = find_parent(level, inner);
    return inner != NULL;
}

const GessoEntity *gesso_pick_whole(const GessoLevel *level, const GessoEntity *entity, GessoNodeId opened)
{
    for (const GessoEntity *parent = find_parent(level, entity); parent && !is_open(level, parent, opened);
         parent = find_parent(level, parent))
        if (!gesso_entity_get_value(parent, "generated")->is_given)
            entity = parent;
    return entity;
}

static bool lies_in_box(const GessoSolid *solid, const GessoLens *lens, const graphene_rect_t *box)
{
    const GessoBounds *own = &solid->mesh->bounds;
    for (int corner = 0; corner < 8; corner++) {
        vec3s point = gesso_vector_from(solid->world + 12);
        for (int axis = 0; axis < 3; axis++)
            point = glms_vec3_muladds(gesso_vector_from(solid->world + 4 * axis),
                                      corner >> axis & 1 ? own->max[axis] : own->min[axis], point);
        graphene_point_t place;
        if (!gesso_lens_project(lens, point, &place) || !graphene_rect_contains_point(box, &place))
            return false;
    }
    return true;
}

static void find_texts_in_box(const GessoPicker *picker, const graphene_rect_t *box, bool *is_in)
{
    const GessoLevel *level = gesso_geometry_get_level(picker->chart->geometry);
    for (guint i = 0; picker->lettering && i < picker->lettering->labels->len; i++) {
        const GessoTextLabel *label = &g_array_index(picker->lettering->labels, GessoTextLabel, i);
        const int index = gesso_level_find_index(level, label->entity);
        graphene_point_t corners[4];
        bool is_whole =
            index >= 0 && !gesso_level_is_locked(level, index) && gesso_label_project(label, picker->lens, corners);
        for (int corner = 0; is_whole && corner < 4; corner++)
            is_whole = graphene_rect_contains_point(box, &corners[corner]);
        if (is_whole)
            is_in[index] = true;
    }
}

GessoIds *gesso_pick_in_box(const GessoPicker *picker, const graphene_rect_t *box, GessoNodeId opened)
{
    GessoLevel *level = gesso_geometry_get_level(picker->chart->geometry);
    g_autofree bool *is_in = g_new0(bool, gesso_level_count(level) + 1);
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(picker->chart->geometry, &count);
    for (size_t i = 0; i < count; i++) {
        const bool may_be =
            i > 0 && solids[i - 1].index == solids[i].index ? is_in[solids[i].index] : can_pick(&solids[i], level);
        is_in[solids[i].index] = may_be && lies_in_box(&solids[i], picker->lens, box);
    }
    for (guint i = 0; i < picker->spots->len && picker->icons; i++) {
        const GessoSpot *spot = &g_array_index(picker->spots, GessoSpot, i);
        if (spot->look != GESSO_SPOT_BARE && !spot->mark->is_locked &&
            spot->mark->entity->kind != GESSO_ENTITY_TERRAIN && graphene_rect_contains_point(box, &spot->place))
            is_in[spot->mark->index] = true;
    }
    find_texts_in_box(picker, box, is_in);

    GessoIds *ids = gesso_ids_new();
    const GessoEntity *last = NULL;
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *whole = is_in[i] ? gesso_pick_whole(level, gesso_level_get(level, i), opened) : last;
        if (whole != last)
            g_array_append_val(ids, whole->id);
        last = whole;
    }
    return ids;
}

/* 0 if it does not fit. */
static int rate_wire(const GessoEntity *source, size_t index, const GessoEntity *target)
{
    const GessoProperty *property = gesso_schema_get_nth(&source->type->schema, index);
    if (!gesso_property_is_wired(property) || target->kind == GESSO_ENTITY_OCEAN)
        return 0;
    const int is_empty = !source->values[index].text[0];
    if (g_str_equal(property->refers_to, target->type->schema.name))
        return 3 + is_empty;
    /* The floor is under the pointer wherever a wire is let go of, so shapes do not count as places. */
    const bool is_shape = gesso_schema_find(&target->type->schema, "collides") && target->kind != GESSO_ENTITY_CUSTOM;
    return g_str_equal(property->refers_to, "place") && !is_shape ? 1 + is_empty : 0;
}

const GessoProperty *gesso_choose_wire(const GessoEntity *source, const GessoEntity *target, bool other)
{
    const GessoSchema *schema = &source->type->schema;
    const GessoProperty *best[2] = {NULL};
    int found = 0;
    for (int rating = 4; rating > 0 && source != target; rating--)
        for (size_t i = 0; i < gesso_schema_count_all(schema) && found < 2; i++)
            if (rate_wire(source, i, target) == rating)
                best[found++] = gesso_schema_get_nth(schema, i);
    return best[other && found > 1];
}

bool gesso_entity_has_wires(const GessoEntity *entity)
{
    const GessoSchema *schema = &entity->type->schema;
    for (size_t i = 0; i < gesso_schema_count_all(schema); i++)
        if (gesso_property_is_wired(gesso_schema_get_nth(schema, i)))
            return gesso_entity_type_is_placed(entity->type);
    return false;
}
