#include "runtime/physics/convex.h"

static const GessoHullForm round_form = {.edge_count = 1, .direction_count = 1, .edges = {{0, 1}}};

static const GessoHullForm triangle_form = {2, 3, 3, {{3, {0, 1, 2}}, {3, {2, 1, 0}}}, {{0, 1}, {1, 2}, {2, 0}}};

/* Bits 0, 1 and 2 of a corner's index are its X, Y and Z. */
static const GessoHullForm box_form = {
    6,
    12,
    3,
    {{4, {2, 3, 7, 6}}, {4, {0, 1, 5, 4}}, {4, {0, 2, 6, 4}}, {4, {1, 3, 7, 5}}, {4, {0, 1, 3, 2}}, {4, {4, 5, 7, 6}}},
    {{0, 1}, {0, 2}, {0, 4}, {2, 3}, {4, 5}, {6, 7}, {1, 3}, {4, 6}, {5, 7}, {1, 5}, {2, 6}, {3, 7}},
};

/* The foot of the slope, the foot of the back and the top, each with -X first. */
static const GessoHullForm ramp_form = {
    5,
    9,
    4,
    {{4, {0, 1, 5, 4}}, {4, {0, 1, 3, 2}}, {4, {2, 3, 5, 4}}, {3, {0, 2, 4}}, {3, {1, 3, 5}}},
    {{0, 1}, {0, 2}, {2, 4}, {0, 4}, {2, 3}, {4, 5}, {1, 3}, {3, 5}, {1, 5}},
};

GessoConvex gesso_convex_capsule(GessoVector from, GessoVector to, double radius)
{
    return (GessoConvex){&round_form, 2, {from, to}, .radius = radius};
}

GessoConvex gesso_convex_sphere(GessoVector centre, double radius)
{
    return gesso_convex_capsule(centre, centre, radius);
}

static GessoVector find_face_normal(const GessoConvex *shape, int face)
{
    const int *corners = shape->form->faces[face].corners;
    const GessoVector first = shape->corners[corners[0]];
    return gesso_normalise(gesso_cross(gesso_subtract(shape->corners[corners[1]], first),
                                       gesso_subtract(shape->corners[corners[2]], first)),
                           GESSO_UP);
}

GessoConvex gesso_convex_triangle(const vec3s corners[3])
{
    GessoConvex shape = {.form = &triangle_form, .corner_count = 3};
    for (int i = 0; i < 3; i++)
        shape.corners[i] = gesso_vector_widen(corners[i]);
    shape.normals[0] = find_face_normal(&shape, 0);
    shape.normals[1] = gesso_scale(shape.normals[0], -1);
    return shape;
}

static GessoConvex make_hull(const GessoHullForm *form, const int *cube_corners, int count, const float world[16])
{
    GessoConvex shape = {.form = form, .corner_count = count};
    for (int i = 0; i < count; i++) {
        shape.corners[i] = (GessoVector){world[12], world[13], world[14]};
        for (int axis = 0; axis < 3; axis++) {
            const float *row = world + 4 * axis;
            const double side = cube_corners[i] >> axis & 1 ? 0.5 : -0.5;
            shape.corners[i] = gesso_add_scaled(shape.corners[i], (GessoVector){row[0], row[1], row[2]}, side);
        }
    }
    const GessoVector middle = gesso_convex_find_middle(&shape);
    for (int face = 0; face < form->face_count; face++) {
        const GessoVector normal = find_face_normal(&shape, face);
        const GessoVector outward = gesso_subtract(shape.corners[form->faces[face].corners[0]], middle);
        shape.normals[face] = gesso_dot(normal, outward) < 0 ? gesso_scale(normal, -1) : normal;
    }
    return shape;
}

GessoConvex gesso_convex_box(const float world[16])
{
    return make_hull(&box_form, (const int[]){0, 1, 2, 3, 4, 5, 6, 7}, 8, world);
}

GessoConvex gesso_convex_ramp(const float world[16])
{
    return make_hull(&ramp_form, (const int[]){0, 1, 4, 5, 6, 7}, 6, world);
}

GessoConvex gesso_convex_place(const GessoConvex *shape, GessoTurn turn, GessoVector position)
{
    GessoConvex placed = *shape;
    for (int i = 0; i < shape->corner_count; i++)
        placed.corners[i] = gesso_add(gesso_turn_apply(turn, shape->corners[i]), position);
    for (int i = 0; i < shape->form->face_count; i++)
        placed.normals[i] = gesso_turn_apply(turn, shape->normals[i]);
    return placed;
}

void gesso_convex_shift(GessoConvex *shape, GessoVector move)
{
    for (int i = 0; i < shape->corner_count; i++)
        shape->corners[i] = gesso_add(shape->corners[i], move);
}

GessoVector gesso_convex_find_middle(const GessoConvex *shape)
{
    GessoVector sum = {0};
    for (int i = 0; i < shape->corner_count; i++)
        sum = gesso_add(sum, shape->corners[i]);
    return gesso_scale(sum, 1.0 / shape->corner_count);
}

GessoExtent gesso_convex_find_extent(const GessoConvex *shape)
{
    GessoExtent extent = {shape->corners[0], shape->corners[0]};
    for (int i = 1; i < shape->corner_count; i++)
        extent = gesso_extent_join(extent, (GessoExtent){shape->corners[i], shape->corners[i]});
    return gesso_extent_grow(extent, shape->radius);
}

GessoVector gesso_convex_find_inward(const GessoConvex *shape, int face, int edge)
{
    const GessoFace *outline = &shape->form->faces[face];
    const GessoVector from = shape->corners[outline->corners[edge]];
    const GessoVector to = shape->corners[outline->corners[(edge + 1) % outline->count]];
    const GessoVector beyond = shape->corners[outline->corners[(edge + 2) % outline->count]];
    const GessoVector across = gesso_normalise(gesso_cross(shape->normals[face], gesso_subtract(to, from)), GESSO_UP);
    return gesso_dot(across, gesso_subtract(beyond, from)) < 0 ? gesso_scale(across, -1) : across;
}

static double find_share(GessoVector offset, GessoVector along)
{
    const double square = gesso_dot(along, along);
    return square > 0 ? CLAMP(gesso_dot(offset, along) / square, 0, 1) : 0;
}

void gesso_lines_find_nearest(const GessoVector a[2], const GessoVector b[2], GessoVector nearest[2])
{
    const GessoVector along_a = gesso_subtract(a[1], a[0]);
    const GessoVector along_b = gesso_subtract(b[1], b[0]);
    const GessoVector across = gesso_cross(along_a, along_b);
    const double square = gesso_dot(across, across);
    const double crossing = gesso_dot(gesso_cross(gesso_subtract(b[0], a[0]), along_b), across);
    nearest[0] = gesso_add_scaled(a[0], along_a, square > 1e-24 ? CLAMP(crossing / square, 0, 1) : 0);
    nearest[1] = gesso_add_scaled(b[0], along_b, find_share(gesso_subtract(nearest[0], b[0]), along_b));
    nearest[0] = gesso_add_scaled(a[0], along_a, find_share(gesso_subtract(nearest[1], a[0]), along_a));
}

static inline double find_lowest(const GessoConvex *shape, GessoVector axis)
{
    double lowest = INFINITY;
    for (int i = 0; i < shape->corner_count; i++) {
        const double height = gesso_dot(shape->corners[i], axis);
        lowest = MIN(lowest, height);
    }
    return lowest;
}

/* An axis must win by `lead`, so that a body at rest keeps to one face. */
static inline void try_axis(const GessoConvex *a, const GessoConvex *b, GessoGap axis, double lead, GessoGap *best)
{
    axis.distance = find_lowest(a, axis.normal) + find_lowest(b, gesso_scale(axis.normal, -1));
    if (axis.distance > best->distance + lead)
        *best = axis;
}

static GessoVector get_edge(const GessoConvex *shape, int edge)
{
    const int *ends = shape->form->edges[edge];
    return gesso_subtract(shape->corners[ends[1]], shape->corners[ends[0]]);
}

/* The axis that parts them most, leaving radii aside. */
static GessoGap find_parting_axis(const GessoConvex *a, const GessoConvex *b, double lead, double enough)
{
    GessoGap best = {-INFINITY, GESSO_UP, .kind = GESSO_GAP_POINTS};
    for (int i = 0; i < b->form->face_count && best.distance <= enough; i++)
        try_axis(a, b, (GessoGap){.normal = b->normals[i], GESSO_GAP_FACE_OF_B, i}, 0, &best);
    for (int i = 0; i < a->form->face_count && best.distance <= enough; i++)
        try_axis(a, b, (GessoGap){.normal = gesso_scale(a->normals[i], -1), GESSO_GAP_FACE_OF_A, i},
                 best.kind == GESSO_GAP_FACE_OF_B ? lead : 0, &best);
    for (int i = 0; i < a->form->direction_count && best.distance <= enough; i++) {
        const GessoVector along_a = get_edge(a, i);
        for (int k = 0; k < b->form->direction_count; k++) {
            const GessoVector along_b = get_edge(b, k);
            const GessoVector across = gesso_cross(along_a, along_b);
            const double square = gesso_dot(across, across);
            if (square <= 1e-12 * gesso_dot(along_a, along_a) * gesso_dot(along_b, along_b))
                continue;
            for (int side = -1; side <= 1; side += 2)
                try_axis(a, b, (GessoGap){.normal = gesso_scale(across, side / sqrt(square)), GESSO_GAP_EDGES},
                         best.kind == GESSO_GAP_EDGES ? 0 : lead, &best);
        }
    }
    return best;
}

static bool lies_over_face(const GessoConvex *hull, int face, GessoVector point)
{
    const GessoFace *outline = &hull->form->faces[face];
    for (int i = 0; i < outline->count; i++) {
        const GessoVector offset = gesso_subtract(point, hull->corners[outline->corners[i]]);
        if (gesso_dot(offset, gesso_convex_find_inward(hull, face, i)) < 0)
            return false;
    }
    return true;
}

/* Of a line that does not pass through b. `fallback` is the normal where they touch. */
static GessoGap find_nearest_points(const GessoVector line[2], const GessoConvex *b, GessoVector fallback)
{
    GessoGap best = {INFINITY, fallback, .kind = GESSO_GAP_POINTS};
    for (int face = 0; face < b->form->face_count; face++) {
        const GessoVector normal = b->normals[face];
        const GessoVector end = gesso_dot(line[0], normal) <= gesso_dot(line[1], normal) ? line[0] : line[1];
        const double height = gesso_dot(gesso_subtract(end, b->corners[b->form->faces[face].corners[0]]), normal);
        if (height >= 0 && lies_over_face(b, face, end))
            return (GessoGap){height, normal, .point = gesso_add_scaled(end, normal, -height)};
    }
    for (int edge = 0; edge < b->form->edge_count; edge++) {
        const GessoVector ends[2] = {b->corners[b->form->edges[edge][0]], b->corners[b->form->edges[edge][1]]};
        GessoVector nearest[2];
        gesso_lines_find_nearest(line, ends, nearest);
        const GessoVector apart = gesso_subtract(nearest[0], nearest[1]);
        const double distance = gesso_length(apart);
        if (distance < best.distance)
            best = (GessoGap){distance, distance > 1e-9 ? gesso_scale(apart, 1 / distance) : fallback,
                              .point = nearest[1]};
    }
    return best;
}

static GessoGap measure_round(const GessoConvex *a, const GessoConvex *b, double enough)
{
    GessoGap gap = {0, GESSO_UP, .kind = GESSO_GAP_POINTS};
    if (!gesso_convex_is_round(b))
        gap = find_parting_axis(a, b, 0, MAX(enough + a->radius, 0));
    if (gap.distance < -1e-9) {
        const bool first = gesso_dot(a->corners[0], gap.normal) <= gesso_dot(a->corners[1], gap.normal);
        gap.point = gesso_add_scaled(a->corners[first ? 0 : 1], gap.normal, -gap.distance);
        gap.kind = GESSO_GAP_POINTS;
    } else if (gesso_convex_is_round(b) || gap.distance <= enough + a->radius) {
        gap = find_nearest_points(a->corners, b, gap.normal);
    }
    gap.point = gesso_add_scaled(gap.point, gap.normal, b->radius);
    gap.distance -= a->radius + b->radius;
    return gap;
}

GessoGap gesso_convex_measure(const GessoConvex *a, const GessoConvex *b, double enough)
{
    if (gesso_convex_is_round(a))
        return measure_round(a, b, enough);
    if (!gesso_convex_is_round(b))
        return find_parting_axis(a, b, 1e-4, enough);
    GessoGap gap = measure_round(b, a, enough);
    gap.point = gesso_add_scaled(gap.point, gap.normal, gap.distance);
    gap.normal = gesso_scale(gap.normal, -1);
    return gap;
}

/* They cannot meet before they have closed the gap along its normal, so each turn goes that far and no further. */
bool gesso_convex_sweep(const GessoConvex *a, GessoVector move, const GessoConvex *b, double distance,
                        GessoImpact *impact)
{
    enum { MOST_TURNS = 40 };
    GessoImpact now = {0, gesso_convex_measure(a, b, distance + gesso_length(move) * impact->fraction)};
    distance = MIN(distance, now.gap.distance);
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        const double closing = -gesso_dot(now.gap.normal, move);
        const double room = now.gap.distance - distance;
        if (closing <= 0 || closing * (impact->fraction - now.fraction) <= MAX(room, 0) + 1e-9)
            return false;
        if (room <= 1e-7)
            break;
        now.fraction += room / closing;
        GessoConvex moved = *a;
        gesso_convex_shift(&moved, gesso_scale(move, now.fraction));
        now.gap = gesso_convex_measure(&moved, b, INFINITY);
    }
    *impact = now;
    return true;
}
