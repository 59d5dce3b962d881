#include "viewport/overlay/handle.h"

#include <math.h>

/* In pixels. */
#define ARROW_START 11.0f
#define ARROW_END 62.0f
#define TILE_START 17.0f
#define TILE_END 29.0f
#define KNOB_CLEARANCE 18.0f /* From the origin, where a move's knob may be. */
#define DIRECTION_LEAD 30.0f
#define KNOB_REACH 9.0f
#define ARROW_REACH 7.0f
#define SNAP_PIXELS 12.0
#define KEY_PIXELS 3.0

#define END_ON 0.975f /* The cosine beyond which an axis points too nearly at the eye to drag along. */
#define EDGE_ON 0.25f /* Likewise, below which a plane is too thin. */
#define FINE 0.1f
#define SNAP_DEGREES 15.0
#define DIRECTION_STEP 0.001
#define LEAST_STEP 1e-6

static vec3s get_vector(const GessoHandle *handle)
{
    return (vec3s){{(float)handle->value[0], (float)handle->value[1], (float)handle->value[2]}};
}

static vec3s get_anchor(const GessoHandle *handle)
{
    return handle->kind == GESSO_HANDLE_MOVE ? get_vector(handle) : handle->origin;
}

/* Across `axis` and across the view. It points left, away from the arrows of a move. */
static vec3s get_side(const GessoHandle *handle, const GessoLens *lens)
{
    const vec3s side = glms_vec3_cross(handle->axis, gesso_lens_look_at(lens, handle->origin));
    const vec3s left = glms_vec3_negate(lens->right);
    if (glms_vec3_norm(side) < 0.1f)
        return glms_vec3_normalize(glms_vec3_muladds(handle->axis, -glms_vec3_dot(left, handle->axis), left));
    return glms_vec3_scale_as(side, glms_vec3_dot(side, left) < 0 ? -1 : 1);
}

static vec3s get_slide(const GessoHandle *handle, const GessoLens *lens)
{
    return handle->kind == GESSO_HANDLE_RADIUS ? get_side(handle, lens) : handle->axis;
}

static float get_metres_a_unit(const GessoHandle *handle)
{
    return handle->kind == GESSO_HANDLE_DISTANCE ? handle->reach : 1;
}

static vec3s place_knob(const GessoHandle *handle, const GessoLens *lens)
{
    const float pixel = gesso_lens_measure_pixel(lens, handle->origin);
    const float number = (float)handle->value[0];
    if (handle->kind == GESSO_HANDLE_MOVE)
        return get_vector(handle);
    if (handle->kind == GESSO_HANDLE_DIRECTION)
        return glms_vec3_muladds(get_vector(handle), handle->reach + DIRECTION_LEAD * pixel, handle->origin);
    if (handle->kind == GESSO_HANDLE_ANGLE) {
        const vec3s ahead = glms_vec3_muladds(handle->axis, handle->reach * cosf(glm_rad(number)), handle->origin);
        return glms_vec3_muladds(get_side(handle, lens), handle->reach * sinf(glm_rad(number)), ahead);
    }
    const bool is_extent = gesso_range_is_set(handle->limits) && handle->limits.min >= 0;
    const float metres = number * get_metres_a_unit(handle);
    const float shown = is_extent ? fmaxf(metres, KNOB_CLEARANCE * pixel) : metres;
    return glms_vec3_muladds(get_slide(handle, lens), shown, handle->origin);
}

static float get_alignment(const GessoLens *lens, vec3s point, vec3s axis)
{
    return fabsf(glms_vec3_dot(gesso_lens_look_at(lens, point), axis));
}

static bool make_arrow(const GessoLens *lens, vec3s point, int axis, GessoGrip *grip)
{
    const vec3s way = glms_vec3_scale(gesso_world_space.axes[axis], gesso_lens_measure_pixel(lens, point));
    *grip = (GessoGrip){.kind = GESSO_GRIP_ARROW, .axis = axis};
    return get_alignment(lens, point, gesso_world_space.axes[axis]) < END_ON &&
           gesso_lens_project(lens, glms_vec3_muladds(way, ARROW_START, point), &grip->points[0]) &&
           gesso_lens_project(lens, glms_vec3_muladds(way, ARROW_END, point), &grip->points[1]);
}

static bool make_tile(const GessoLens *lens, vec3s point, int axis, GessoGrip *grip)
{
    static const float corners[4][2] = {
        {TILE_START, TILE_START}, {TILE_END, TILE_START}, {TILE_END, TILE_END}, {TILE_START, TILE_END}};
    const float pixel = gesso_lens_measure_pixel(lens, point);
    bool usable = get_alignment(lens, point, gesso_world_space.axes[axis]) > EDGE_ON;
    *grip = (GessoGrip){.kind = GESSO_GRIP_TILE, .axis = axis};
    for (int i = 0; i < 4; i++) {
        vec3s corner = point;
        corner.raw[(axis + 1) % 3] += pixel * corners[i][0];
        corner.raw[(axis + 2) % 3] += pixel * corners[i][1];
        usable &= gesso_lens_project(lens, corner, &grip->points[i]);
    }
    return usable;
}

int gesso_handle_list_grips(const GessoHandle *handle, const GessoLens *lens, GessoGrip grips[GESSO_MOST_GRIPS])
{
    const GessoLens local = gesso_lens_in_space(lens, &handle->space);
    const vec3s knob = place_knob(handle, &local);
    int count = 0;
    if (handle->kind == GESSO_HANDLE_DISTANCE && get_alignment(&local, knob, handle->axis) >= END_ON)
        return 0;
    for (int axis = 0; axis < 3 && handle->kind == GESSO_HANDLE_MOVE; axis++) {
        count += make_tile(&local, knob, axis, &grips[count]);
        count += make_arrow(&local, knob, axis, &grips[count]);
    }
    grips[count] = (GessoGrip){.kind = GESSO_GRIP_KNOB};
    return gesso_lens_project(&local, knob, &grips[count].points[0]) ? count + 1 : 0;
}

/* A knob is small, so where it lies on an arrow or a tile it wins. */
float gesso_grip_get_distance(const GessoGrip *grip, graphene_point_t place)
{
    const graphene_point_t *points = grip->points;
    if (grip->kind == GESSO_GRIP_KNOB) {
        const float distance = graphene_point_distance(&place, points, NULL, NULL);
        return distance <= KNOB_REACH ? distance : INFINITY;
    }
    const graphene_point_t diagonals[2][2] = {{points[0], points[2]}, {points[1], points[3]}};
    const float distance = grip->kind == GESSO_GRIP_ARROW ? gesso_distance_to_line(place, points)
                                                          : fmaxf(gesso_distance_to_line(place, diagonals[0]),
                                                                  gesso_distance_to_line(place, diagonals[1]));
    return distance <= ARROW_REACH ? KNOB_REACH + distance : INFINITY;
}

/* Steps */

/* The least of 1, 2, 5, 10 and so on that is no less. */
static double round_up_step(double least)
{
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static double round_to(double value, double step)
{
    return round(value / step) * step + 0.0; /* The sum turns -0 into 0. */
}

static double choose_length_step(const GessoHandle *handle, const GessoLens *lens, GessoHandling handling)
{
    const double pixel = gesso_lens_measure_pixel(lens, get_anchor(handle)) * (handling.fine ? FINE : 1);
    return handling.snapped ? round_up_step(SNAP_PIXELS * pixel) : pow(10, floor(log10(2 * pixel)));
}

static double choose_angle_step(GessoHandling handling)
{
    if (handling.snapped)
        return handling.fine ? 1 : SNAP_DEGREES;
    return handling.fine ? 0.1 : 0.5;
}

static void set_number(GessoHandle *handle, double number)
{
    const GessoRange limits = handle->limits;
    handle->value[0] = gesso_range_is_set(limits) ? CLAMP(number, limits.min, limits.max) : number;
}

static void set_direction(GessoHandle *handle, vec3s direction)
{
    for (int axis = 0; axis < 3; axis++)
        handle->value[axis] = round_to(direction.raw[axis], DIRECTION_STEP);
}

static vec3s snap_direction(vec3s direction, double degrees)
{
    const double step = degrees * G_PI / 180;
    const double turn = round_to(atan2(direction.x, direction.z), step);
    const double height = round_to(atan2(direction.y, hypot(direction.x, direction.z)), step);
    return (vec3s){{(float)(cos(height) * sin(turn)), (float)sin(height), (float)(cos(height) * cos(turn))}};
}

/* Drags */

GessoHandleDrag gesso_handle_drag_begin(const GessoHandle *handle, const GessoGrip *grip, const GessoLens *lens,
                                        graphene_point_t pointer)
{
    return (GessoHandleDrag){*handle, *handle, *grip,  gesso_lens_in_space(lens, &handle->space),
                             pointer, pointer, pointer};
}

static bool drag_along(const GessoHandleDrag *drag, vec3s axis, vec3s *way)
{
    const vec3s knob = place_knob(&drag->start, &drag->lens);
    float from = 0;
    float to = 0;
    const bool hits = gesso_lens_hit_axis(&drag->lens, drag->pressed, knob, axis, &from) &&
                      gesso_lens_hit_axis(&drag->lens, drag->aim, knob, axis, &to);
    *way = glms_vec3_scale(axis, to - from);
    return hits;
}

static bool drag_across(const GessoHandleDrag *drag, vec3s normal, vec3s *way)
{
    const vec3s knob = place_knob(&drag->start, &drag->lens);
    vec3s from = {0};
    vec3s to = {0};
    const bool hits = gesso_lens_hit_plane(&drag->lens, drag->pressed, knob, normal, &from) &&
                      gesso_lens_hit_plane(&drag->lens, drag->aim, knob, normal, &to);
    *way = glms_vec3_sub(to, from);
    return hits;
}

static void drag_point(GessoHandleDrag *drag, GessoHandling handling)
{
    const GessoGripKind kind = drag->grip.kind;
    const vec3s axis = kind == GESSO_GRIP_KNOB ? drag->lens.back : gesso_world_space.axes[drag->grip.axis];
    const double step = choose_length_step(&drag->start, &drag->lens, handling);
    vec3s way;
    if (!(kind == GESSO_GRIP_ARROW ? drag_along(drag, axis, &way) : drag_across(drag, axis, &way)))
        return;
    for (int i = 0; i < 3; i++) {
        const bool is_free = (fabsf(axis.raw[i]) > 0.9999f) == (kind == GESSO_GRIP_ARROW);
        if (is_free)
            drag->now.value[i] = round_to(drag->start.value[i] + way.raw[i], step);
    }
}

static void drag_length(GessoHandleDrag *drag, GessoHandling handling)
{
    const vec3s slide = get_slide(&drag->start, &drag->lens);
    vec3s way;
    if (!drag_along(drag, slide, &way))
        return;
    const double length = drag->start.value[0] + glms_vec3_dot(way, slide) / get_metres_a_unit(&drag->start);
    set_number(&drag->now, round_to(length, choose_length_step(&drag->start, &drag->lens, handling)));
}

/* From the origin to where the knob has been pulled, in a plane through it. */
static bool pull_knob(const GessoHandleDrag *drag, vec3s normal, vec3s *spoke)
{
    vec3s way;
    if (!drag_across(drag, normal, &way))
        return false;
    *spoke = glms_vec3_sub(glms_vec3_add(place_knob(&drag->start, &drag->lens), way), drag->start.origin);
    return glms_vec3_norm(*spoke) > gesso_lens_measure_pixel(&drag->lens, drag->start.origin);
}

static void drag_direction(GessoHandleDrag *drag, GessoHandling handling)
{
    vec3s spoke;
    if (!pull_knob(drag, drag->lens.back, &spoke))
        return;
    const vec3s direction = glms_vec3_normalize(spoke);
    set_direction(&drag->now, handling.snapped ? snap_direction(direction, choose_angle_step(handling)) : direction);
}

static void drag_angle(GessoHandleDrag *drag, GessoHandling handling)
{
    const GessoHandle *start = &drag->start;
    const vec3s side = get_side(start, &drag->lens);
    const vec3s normal = glms_vec3_cross(start->axis, side);
    const bool is_end_on = get_alignment(&drag->lens, start->origin, normal) < EDGE_ON;
    vec3s spoke;
    if (!pull_knob(drag, is_end_on ? drag->lens.back : normal, &spoke))
        return;
    const float ahead = glms_vec3_dot(spoke, start->axis);
    const double angle = glm_deg(atan2f(fmaxf(glms_vec3_dot(spoke, side), 0), ahead));
    set_number(&drag->now, round_to(angle, choose_angle_step(handling)));
}

bool gesso_handle_drag_to(GessoHandleDrag *drag, graphene_point_t pointer, GessoHandling handling)
{
    static void (*const drags[])(GessoHandleDrag *, GessoHandling) = {
        [GESSO_HANDLE_MOVE] = drag_point,          [GESSO_HANDLE_DISTANCE] = drag_length,
        [GESSO_HANDLE_RADIUS] = drag_length,       [GESSO_HANDLE_ANGLE] = drag_angle,
        [GESSO_HANDLE_DIRECTION] = drag_direction,
    };
    const GessoHandle before = drag->now;
    const float pace = handling.fine ? FINE : 1;
    drag->aim.x += pace * (pointer.x - drag->pointer.x);
    drag->aim.y += pace * (pointer.y - drag->pointer.y);
    drag->pointer = pointer;
    drags[drag->start.kind](drag, handling);
    return !glms_vec3_eqv(get_vector(&before), get_vector(&drag->now));
}

/* Keys */

static void nudge_direction(GessoHandle *handle, const GessoLens *lens, vec3s step, double degrees)
{
    const vec3s axes[] = {glms_vec3_negate(lens->back), glms_vec3_negate(lens->right), gesso_world_space.axes[1]};
    vec3s direction = get_vector(handle);
    for (int i = 0; i < 3; i++)
        direction = glms_vec3_rotate(direction, glm_rad((float)degrees * step.raw[i]), axes[i]);
    set_direction(handle, glms_vec3_normalize(direction));
}

void gesso_handle_nudge(GessoHandle *handle, const GessoLens *lens, vec3s step, GessoHandling handling)
{
    const GessoLens local = gesso_lens_in_space(lens, &handle->space);
    const double pace = handling.fine ? FINE : handling.snapped ? 10 : 1;
    const double metres = pace * round_up_step(KEY_PIXELS * gesso_lens_measure_pixel(&local, get_anchor(handle)));
    const double degrees = handling.snapped ? SNAP_DEGREES : pace;
    const double amount = handle->kind == GESSO_HANDLE_ANGLE ? degrees : metres;
    if (handle->kind == GESSO_HANDLE_DIRECTION)
        nudge_direction(handle, &local, step, degrees);
    else if (handle->kind == GESSO_HANDLE_MOVE)
        for (int axis = 0; axis < 3; axis++)
            handle->value[axis] = round_to(handle->value[axis] + amount * step.raw[axis], LEAST_STEP);
    else
        set_number(handle, round_to(handle->value[0] + amount * (step.x + step.y + step.z), LEAST_STEP));
}

char *gesso_handle_describe(const GessoHandle *handle)
{
    const bool is_vector = handle->kind == GESSO_HANDLE_MOVE || handle->kind == GESSO_HANDLE_DIRECTION;
    const double step = handle->kind == GESSO_HANDLE_DIRECTION ? 0.01 : 1e-4;
    GString *text = g_string_new(handle->name);
    for (int i = 0; i < (is_vector ? 3 : 1); i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, "%.6g", round_to(handle->value[i], step));
        g_string_append_printf(text, "%s%s", i == 0 ? "  " : ", ", number);
    }
    if (handle->kind != GESSO_HANDLE_DIRECTION)
        g_string_append(text, handle->kind == GESSO_HANDLE_ANGLE ? "°" : " m");
    return g_string_free(text, FALSE);
}
