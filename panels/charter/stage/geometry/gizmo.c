#include "panels/charter/stage/geometry/gizmo.h"

/* In pixels. */
#define TILE_START 24.0F
#define TILE_END 40.0F
#define REACH 7.0F
#define DOUBLING 110.0F /* Of a drag that scales evenly. */

#define END_ON 0.975F /* The cosine beyond which an axis points too nearly at the eye to drag along. */
#define EDGE_ON 0.2F  /* Likewise, below which a plane is too thin. */
#define FACE_ON 0.9F  /* Likewise, beyond which all of a ring shows. */
#define LEAST_FACTOR 0.01F
#define FINEST 0.001F

/* Grips */

static float get_alignment(const GessoGizmo *gizmo, const GessoLens *lens, int axis)
{
    return fabsf(glms_vec3_dot(gesso_lens_look_at(lens, gizmo->space.origin), gizmo->space.axes[axis]));
}

/* `pixels` are along the gizmo's axes. */
static bool add_point(GessoGizmoGrip *grip, const GessoGizmo *gizmo, const GessoLens *lens, vec3s pixels)
{
    const vec3s metres = glms_vec3_scale(pixels, gesso_lens_measure_pixel(lens, gizmo->space.origin));
    return gesso_lens_project(lens, gesso_space_to_world(&gizmo->space, metres), &grip->points[grip->count++]);
}

static vec3s lay_across(int axis, float first, float second)
{
    vec3s point = {0};
    point.raw[(axis + 1) % 3] = first;
    point.raw[(axis + 2) % 3] = second;
    return point;
}

static bool make_axis(GessoGizmoGrip *grip, const GessoGizmo *gizmo, const GessoLens *lens, int axis)
{
    const vec3s way = gesso_world_space.axes[axis];
    *grip = (GessoGizmoGrip){.part = GESSO_PART_AXIS, .axis = axis};
    return get_alignment(gizmo, lens, axis) < END_ON &&
           add_point(grip, gizmo, lens, glms_vec3_scale(way, GESSO_GIZMO_HUB + 2)) &&
           add_point(grip, gizmo, lens, glms_vec3_scale(way, GESSO_GIZMO_LENGTH));
}

static bool make_plane(GessoGizmoGrip *grip, const GessoGizmo *gizmo, const GessoLens *lens, int axis)
{
    *grip = (GessoGizmoGrip){.part = GESSO_PART_PLANE, .axis = axis};
    return get_alignment(gizmo, lens, axis) > EDGE_ON &&
           add_point(grip, gizmo, lens, lay_across(axis, TILE_START, TILE_START)) &&
           add_point(grip, gizmo, lens, lay_across(axis, TILE_END, TILE_START)) &&
           add_point(grip, gizmo, lens, lay_across(axis, TILE_END, TILE_END)) &&
           add_point(grip, gizmo, lens, lay_across(axis, TILE_START, TILE_END));
}

/* The angle about an axis, from the next axis, at which its ring is nearest the eye. */
static float find_near_side(const GessoGizmo *gizmo, const GessoLens *lens, int axis)
{
    const vec3s sight = gesso_lens_look_at(lens, gizmo->space.origin);
    return atan2f(-glms_vec3_dot(sight, gizmo->space.axes[(axis + 2) % 3]),
                  -glms_vec3_dot(sight, gizmo->space.axes[(axis + 1) % 3]));
}

static bool make_ring(GessoGizmoGrip *grip, const GessoGizmo *gizmo, const GessoLens *lens, int axis)
{
    const float sweep = get_alignment(gizmo, lens, axis) > FACE_ON ? 2 * GLM_PIf : 1.1F * GLM_PIf;
    const float start = find_near_side(gizmo, lens, axis) - sweep / 2;
    bool is_seen = true;
    *grip = (GessoGizmoGrip){.part = GESSO_PART_RING, .axis = axis};
    for (int i = 0; i <= GESSO_RING_PIECES; i++) {
        const float angle = start + sweep * (float)i / GESSO_RING_PIECES;
        is_seen &= add_point(grip, gizmo, lens,
                             lay_across(axis, GESSO_GIZMO_RING * cosf(angle), GESSO_GIZMO_RING * sinf(angle)));
    }
    return is_seen;
}

int gesso_gizmo_list_grips(const GessoGizmo *gizmo, const GessoLens *lens, GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS])
{
    int count = 0;
    if (gizmo->kind == GESSO_GIZMO_NONE)
        return 0;
    if (gizmo->kind == GESSO_GIZMO_ROTATE) {
        for (int axis = 0; axis < 3; axis++)
            count += make_ring(&grips[count], gizmo, lens, axis);
        return count;
    }
    for (int axis = 0; axis < 3; axis++)
        count += make_plane(&grips[count], gizmo, lens, axis);
    for (int axis = 0; axis < 3; axis++)
        count += make_axis(&grips[count], gizmo, lens, axis);
    grips[count] = (GessoGizmoGrip){.part = GESSO_PART_HUB};
    return count + add_point(&grips[count], gizmo, lens, (vec3s){0});
}

static bool is_in_tile(const graphene_point_t corners[4], graphene_point_t place)
{
    int lefts = 0;
    for (int i = 0; i < 4; i++) {
        const graphene_point_t from = corners[i];
        const graphene_point_t to = corners[(i + 1) % 4];
        lefts += (to.x - from.x) * (place.y - from.y) > (to.y - from.y) * (place.x - from.x);
    }
    return lefts % 4 == 0;
}

static float measure_distance(const GessoGizmoGrip *grip, graphene_point_t place)
{
    if (grip->part == GESSO_PART_HUB)
        return graphene_point_distance(&place, grip->points, NULL, NULL) <= GESSO_GIZMO_HUB ? 0 : INFINITY;
    if (grip->part == GESSO_PART_PLANE && is_in_tile(grip->points, place))
        return 1;
    float least = INFINITY;
    for (int i = 1; i < grip->count; i++)
        least = fminf(least, gesso_distance_to_line(place, &grip->points[i - 1]));
    return grip->part == GESSO_PART_PLANE ? least + REACH / 2 : least;
}

float gesso_gizmo_measure_clearance(const GessoGizmoGrip *grips, int count, graphene_point_t place)
{
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        least = fminf(least, measure_distance(&grips[i], place));
    return least;
}

GessoGizmoGrip gesso_gizmo_pick(const GessoGizmo *gizmo, const GessoLens *lens, graphene_point_t place)
{
    GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
    GessoGizmoGrip nearest = {GESSO_PART_NONE};
    float least = REACH;
    const int count = gesso_gizmo_list_grips(gizmo, lens, grips);
    for (int i = 0; i < count; i++) {
        const float distance = measure_distance(&grips[i], place);
        if (distance <= least)
            nearest = grips[i];
        least = fminf(least, distance);
    }
    return nearest;
}

/* Changes */

float gesso_snap(float value, float step)
{
    const double unit = step > 0 ? step : FINEST;
    return (float)(round(value / unit) * unit) + 0.0F; /* The sum turns -0 into 0. */
}

GessoChange gesso_change_none(const GessoSpace *space)
{
    return (GessoChange){.space = *space, .factors = {{1, 1, 1}}, .axis = {{0, 1, 0}}};
}

vec3s gesso_change_turn(const GessoChange *change, vec3s vector)
{
    return change->degrees == 0 ? vector : glms_vec3_rotate(vector, glm_rad(change->degrees), change->axis);
}

vec3s gesso_change_stretch(const GessoChange *change, vec3s vector)
{
    vec3s stretched = vector;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s way = change->space.axes[axis];
        stretched = glms_vec3_muladds(way, (change->factors.raw[axis] - 1) * glms_vec3_dot(vector, way), stretched);
    }
    return stretched;
}

vec3s gesso_change_move(const GessoChange *change, vec3s point)
{
    const vec3s arm = glms_vec3_sub(point, change->space.origin);
    const vec3s swing = glms_vec3_sub(gesso_change_turn(change, gesso_change_stretch(change, arm)), arm);
    return glms_vec3_add(point, glms_vec3_add(swing, change->shift));
}

/* Drags */

vec3s gesso_choose_free_plane(const GessoLens *lens, vec3s point)
{
    const vec3s sight = gesso_lens_look_at(lens, point);
    const int axis = fabsf(sight.y) > EDGE_ON / 2 ? 1 : fabsf(sight.x) > fabsf(sight.z) ? 0 : 2;
    return gesso_world_space.axes[axis];
}

static bool hit_ring(const GessoGizmoDrag *drag, graphene_point_t place, vec3s *spoke)
{
    const GessoSpace *space = &drag->gizmo.space;
    if (get_alignment(&drag->gizmo, &drag->lens, drag->axis) < EDGE_ON ||
        !gesso_lens_hit_plane(&drag->lens, place, space->origin, space->axes[drag->axis], spoke))
        return false;
    *spoke = glms_vec3_normalize(glms_vec3_sub(*spoke, space->origin));
    return true;
}

GessoGizmoDrag gesso_gizmo_drag_begin(const GessoGizmo *gizmo, const GessoGizmoGrip *grip, const GessoLens *lens,
                                      graphene_point_t place)
{
    GessoGizmoDrag drag = {*gizmo, grip->part, grip->axis, *lens, place, .change = gesso_change_none(&gizmo->space)};
    drag.change.axis = gizmo->space.axes[grip->axis];
    if (grip->part == GESSO_PART_RING && !hit_ring(&drag, place, &drag.spoke))
        drag.spoke = glms_vec3_rotate(gizmo->space.axes[(grip->axis + 1) % 3], find_near_side(gizmo, lens, grip->axis),
                                      drag.change.axis);
    return drag;
}

static bool hit_along(const GessoGizmoDrag *drag, graphene_point_t place, vec3s way, float *from, float *to)
{
    const vec3s origin = drag->gizmo.space.origin;
    return gesso_lens_hit_axis(&drag->lens, drag->pressed, origin, way, from) &&
           gesso_lens_hit_axis(&drag->lens, place, origin, way, to);
}

static void slide_in_plane(GessoGizmoDrag *drag, graphene_point_t place, float step)
{
    const bool is_free = drag->part == GESSO_PART_HUB;
    const vec3s origin = drag->gizmo.space.origin;
    const vec3s *axes = is_free ? gesso_world_space.axes : drag->gizmo.space.axes;
    const vec3s normal = is_free ? gesso_choose_free_plane(&drag->lens, origin) : axes[drag->axis];
    vec3s from;
    vec3s to;
    if (!gesso_lens_hit_plane(&drag->lens, drag->pressed, origin, normal, &from) ||
        !gesso_lens_hit_plane(&drag->lens, place, origin, normal, &to))
        return;
    drag->change.shift = (vec3s){0};
    for (int axis = 0; axis < 3; axis++) {
        const float metres = gesso_snap(glms_vec3_dot(glms_vec3_sub(to, from), axes[axis]), step);
        drag->change.shift = glms_vec3_muladds(axes[axis], metres, drag->change.shift);
    }
}

static void move(GessoGizmoDrag *drag, graphene_point_t place, float step)
{
    float from = 0;
    float to = 0;
    if (drag->part != GESSO_PART_AXIS)
        slide_in_plane(drag, place, step);
    else if (hit_along(drag, place, drag->change.axis, &from, &to))
        drag->change.shift = glms_vec3_scale(drag->change.axis, gesso_snap(to - from, step));
}

static void rotate(GessoGizmoDrag *drag, graphene_point_t place, float step)
{
    const vec3s onward = glms_vec3_cross(drag->change.axis, drag->spoke);
    vec3s spoke;
    float from = 0;
    float to = 0;
    if (hit_ring(drag, place, &spoke)) {
        const float degrees = glm_deg(atan2f(glms_vec3_dot(spoke, onward), glms_vec3_dot(spoke, drag->spoke)));
        drag->turned += remainderf(degrees - drag->turned, 360);
    } else if (get_alignment(&drag->gizmo, &drag->lens, drag->axis) < EDGE_ON &&
               hit_along(drag, place, onward, &from, &to)) {
        /* A ring that is seen edge-on rolls under the pointer. */
        const float radius = GESSO_GIZMO_RING * gesso_lens_measure_pixel(&drag->lens, drag->gizmo.space.origin);
        drag->turned = glm_deg((to - from) / radius);
    }
    drag->change.degrees = gesso_snap(drag->turned, step > 0 ? step : 0.1F);
}

static bool measure_factor(const GessoGizmoDrag *drag, graphene_point_t place, float *factor)
{
    const vec3s *axes = drag->gizmo.space.axes;
    const vec3s diagonal = glms_vec3_normalize(glms_vec3_add(axes[(drag->axis + 1) % 3], axes[(drag->axis + 2) % 3]));
    float from = 0;
    float to = 0;
    if (drag->part == GESSO_PART_HUB) {
        *factor = exp2f((place.x - drag->pressed.x + drag->pressed.y - place.y) / DOUBLING);
        return true;
    }
    if (!hit_along(drag, place, drag->part == GESSO_PART_AXIS ? axes[drag->axis] : diagonal, &from, &to) || from <= 0)
        return false;
    *factor = to / from;
    return true;
}

static void scale(GessoGizmoDrag *drag, graphene_point_t place, GessoSteps steps)
{
    const float extent = drag->part == GESSO_PART_AXIS ? drag->gizmo.extent.raw[drag->axis] : 0;
    const float step = extent > 0 && steps.metres > 0 ? steps.metres / extent : steps.factor;
    float factor = 1;
    if (!measure_factor(drag, place, &factor))
        return;
    factor = fmaxf(gesso_snap(factor, step), step > 0 ? fminf(step, 1) : LEAST_FACTOR);
    for (int axis = 0; axis < 3; axis++) {
        const bool is_scaled = drag->part == GESSO_PART_HUB || (axis == drag->axis) == (drag->part == GESSO_PART_AXIS);
        drag->change.factors.raw[axis] = is_scaled ? factor : 1;
    }
}

void gesso_gizmo_drag_to(GessoGizmoDrag *drag, graphene_point_t place, GessoSteps steps)
{
    if (drag->gizmo.kind == GESSO_GIZMO_MOVE)
        move(drag, place, steps.metres);
    else if (drag->gizmo.kind == GESSO_GIZMO_ROTATE)
        rotate(drag, place, steps.degrees);
    else
        scale(drag, place, steps);
}

/* Readouts */

char *gesso_format_metres(float metres)
{
    return g_strdup_printf("%g m", gesso_snap(metres, 0));
}

static char *describe_shift(const GessoGizmoDrag *drag)
{
    const vec3s *axes = drag->part == GESSO_PART_HUB ? gesso_world_space.axes : drag->gizmo.space.axes;
    GString *text = g_string_new(NULL);
    for (int axis = 0; axis < 3; axis++) {
        const float metres = gesso_snap(glms_vec3_dot(drag->change.shift, axes[axis]), 0);
        if (metres != 0)
            g_string_append_printf(text, "%s%c %+g m", text->len > 0 ? "   " : "", 'X' + axis, metres);
    }
    return g_string_free(text->len > 0 ? text : g_string_assign(text, "0 m"), FALSE);
}

char *gesso_gizmo_drag_describe(const GessoGizmoDrag *drag)
{
    const int axis = drag->part == GESSO_PART_PLANE ? (drag->axis + 1) % 3 : drag->axis;
    const float factor = drag->change.factors.raw[axis];
    const float extent = drag->gizmo.extent.raw[axis];
    if (drag->gizmo.kind == GESSO_GIZMO_MOVE)
        return describe_shift(drag);
    if (drag->gizmo.kind == GESSO_GIZMO_ROTATE)
        return g_strdup_printf("%c %+g°", 'X' + axis, drag->change.degrees);
    if (drag->part != GESSO_PART_AXIS)
        return g_strdup_printf("×%.4g", factor);
    if (extent > 0)
        return g_strdup_printf("%c %g m   ×%.3g", 'X' + axis, gesso_snap(extent * factor, 0), factor);
    return g_strdup_printf("%c ×%.4g", 'X' + axis, factor);
}
