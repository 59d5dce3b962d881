#include "viewport/overlay/diagram.h"

#include <math.h>
#include <string.h>

#define CIRCLE_PIECES 48
#define STROKE_REACH 5.0f /* Pixels. */

static void clear_label(gpointer label)
{
    g_free(((GessoLabel *)label)->text);
}

GessoDiagram *gesso_diagram_new(void)
{
    GessoDiagram *diagram = g_rc_box_new(GessoDiagram);
    *diagram = (GessoDiagram){
        .points = g_array_new(FALSE, FALSE, sizeof(vec3s)),
        .strokes = g_array_new(FALSE, FALSE, sizeof(GessoStroke)),
        .labels = g_array_new(FALSE, FALSE, sizeof(GessoLabel)),
        .handles = g_array_new(FALSE, FALSE, sizeof(GessoHandle)),
        .space = gesso_world_space,
        .pen = {.colour = {1, 1, 1, 1}, .width = 1},
    };
    g_array_set_clear_func(diagram->labels, clear_label);
    return diagram;
}

GessoDiagram *gesso_diagram_ref(GessoDiagram *diagram)
{
    return g_rc_box_acquire(diagram);
}

static void clear_diagram(gpointer data)
{
    GessoDiagram *diagram = data;
    g_array_unref(diagram->points);
    g_array_unref(diagram->strokes);
    g_array_unref(diagram->labels);
    g_array_unref(diagram->handles);
}

void gesso_diagram_unref(GessoDiagram *diagram)
{
    g_rc_box_release_full(diagram, clear_diagram);
}

static void add_stroke(GessoDiagram *diagram, const vec3s *points, guint count, float radius)
{
    const GessoStroke stroke = {diagram->pen, diagram->points->len, count, radius};
    g_array_append_val(diagram->strokes, stroke);
    for (guint i = 0; i < count; i++) {
        const vec3s placed = gesso_space_to_world(&diagram->space, points[i]);
        g_array_append_val(diagram->points, placed);
    }
}

void gesso_diagram_add_path(GessoDiagram *diagram, const vec3s *points, guint count)
{
    if (count > 1)
        add_stroke(diagram, points, count, 0);
}

void gesso_diagram_add_line(GessoDiagram *diagram, vec3s from, vec3s to)
{
    gesso_diagram_add_path(diagram, (const vec3s[]){from, to}, 2);
}

static void make_circle(vec3s centre, vec3s axis, float radius, vec3s points[CIRCLE_PIECES + 1])
{
    const vec3s first = gesso_vector_get_across(axis);
    const vec3s second = glms_vec3_cross(axis, first);
    for (int i = 0; i <= CIRCLE_PIECES; i++) {
        const float angle = 2 * GLM_PIf * (float)(i % CIRCLE_PIECES) / CIRCLE_PIECES;
        points[i] = glms_vec3_muladds(first, radius * cosf(angle), centre);
        points[i] = glms_vec3_muladds(second, radius * sinf(angle), points[i]);
    }
}

void gesso_diagram_add_circle(GessoDiagram *diagram, vec3s centre, vec3s axis, float radius)
{
    vec3s points[CIRCLE_PIECES + 1];
    make_circle(centre, axis, radius, points);
    if (radius != 0)
        gesso_diagram_add_path(diagram, points, G_N_ELEMENTS(points));
}

void gesso_diagram_add_box(GessoDiagram *diagram, vec3s corner, vec3s opposite)
{
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        vec3s from = corner;
        for (int other = 1; other <= 2; other++)
            if (edge & other)
                from.raw[(axis + other) % 3] = opposite.raw[(axis + other) % 3];
        vec3s to = from;
        to.raw[axis] = opposite.raw[axis];
        gesso_diagram_add_line(diagram, from, to);
    }
}

void gesso_diagram_add_outline(GessoDiagram *diagram, vec3s centre, float radius)
{
    if (radius > 0)
        add_stroke(diagram, &centre, 1, radius);
}

void gesso_diagram_add_label(GessoDiagram *diagram, vec3s point, const char *text)
{
    GessoLabel label = {.point = gesso_space_to_world(&diagram->space, point), .text = g_strdup(text)};
    memcpy(label.colour, diagram->pen.colour, sizeof label.colour);
    g_array_append_val(diagram->labels, label);
}

void gesso_diagram_add_handle(GessoDiagram *diagram, GessoHandle handle)
{
    handle.space = diagram->space;
    g_array_append_val(diagram->handles, handle);
}

const GessoHandle *gesso_diagram_find_handle(const GessoDiagram *diagram, guint tag)
{
    for (guint i = 0; i < diagram->handles->len; i++)
        if (g_array_index(diagram->handles, GessoHandle, i).tag == tag)
            return &g_array_index(diagram->handles, GessoHandle, i);
    return NULL;
}

static void trace_points(const vec3s *points, guint count, const GessoLens *lens, GessoPieceFunc visit, gpointer data)
{
    for (guint i = 1; i < count; i++) {
        graphene_point_t ends[2];
        if (gesso_lens_project_line(lens, points[i - 1], points[i], ends))
            visit(ends, data);
    }
}

/* The circle along which rays from the eye touch the sphere. */
static void trace_outline(vec3s centre, float radius, const GessoLens *lens, GessoPieceFunc visit, gpointer data)
{
    const float sine = lens->is_parallel ? 0 : radius / glms_vec3_distance(centre, lens->eye);
    const vec3s sight = gesso_lens_look_at(lens, centre);
    vec3s points[CIRCLE_PIECES + 1];
    if (sine >= 1)
        return;
    make_circle(glms_vec3_muladds(sight, -radius * sine, centre), sight, radius * sqrtf(1 - sine * sine), points);
    trace_points(points, G_N_ELEMENTS(points), lens, visit, data);
}

void gesso_diagram_trace(const GessoDiagram *diagram, const GessoStroke *stroke, const GessoLens *lens,
                         GessoPieceFunc visit, gpointer data)
{
    const vec3s *points = &g_array_index(diagram->points, vec3s, stroke->first);
    if (stroke->radius > 0)
        trace_outline(points[0], stroke->radius, lens, visit, data);
    else
        trace_points(points, stroke->count, lens, visit, data);
}

typedef struct {
    graphene_point_t place;
    float distance;
} Nearest;

static void measure_piece(const graphene_point_t ends[2], gpointer data)
{
    Nearest *nearest = data;
    nearest->distance = fminf(nearest->distance, gesso_distance_to_line(nearest->place, ends));
}

static guint pick_stroke(const GessoDiagram *diagram, const GessoLens *lens, graphene_point_t place)
{
    Nearest nearest = {place, STROKE_REACH};
    guint tag = 0;
    for (guint i = 0; i < diagram->strokes->len; i++) {
        const GessoStroke *stroke = &g_array_index(diagram->strokes, GessoStroke, i);
        const float before = nearest.distance;
        if (stroke->pen.tag != 0)
            gesso_diagram_trace(diagram, stroke, lens, measure_piece, &nearest);
        if (nearest.distance < before)
            tag = stroke->pen.tag;
    }
    return tag;
}

GessoPick gesso_diagram_pick(const GessoDiagram *diagram, const GessoLens *lens, graphene_point_t place)
{
    GessoPick pick = {0};
    float least = INFINITY;
    for (guint i = 0; i < diagram->handles->len; i++) {
        const GessoHandle *handle = &g_array_index(diagram->handles, GessoHandle, i);
        GessoGrip grips[GESSO_MOST_GRIPS];
        const int count = gesso_handle_list_grips(handle, lens, grips);
        for (int j = 0; j < count; j++) {
            const float distance = gesso_grip_get_distance(&grips[j], place);
            if (distance < least)
                pick = (GessoPick){.handle = handle->tag, .grip = grips[j]};
            least = fminf(least, distance);
        }
    }
    if (pick.handle == 0)
        pick.stroke = pick_stroke(diagram, lens, place);
    return pick;
}
