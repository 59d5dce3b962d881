#include "resources/import/plain/polygon.h"

#include <math.h>

#define MOST_WORK 400000000

typedef struct GessoOutlinePoint {
    double x, y;
    uint32_t before, after;
} Point;

/* Drops the axis along which the polygon faces, so that it runs anticlockwise. */
static void flatten(Point *points, const float *positions, const uint32_t *vertices, uint32_t count)
{
    const float *origin = positions + 3 * (size_t)vertices[0];
    double normal[3] = {0};
    for (uint32_t i = 1; i + 1 < count; i++) {
        const float *a = positions + 3 * (size_t)vertices[i];
        const float *b = positions + 3 * (size_t)vertices[i + 1];
        const double u[3] = {(double)a[0] - origin[0], (double)a[1] - origin[1], (double)a[2] - origin[2]};
        const double v[3] = {(double)b[0] - origin[0], (double)b[1] - origin[1], (double)b[2] - origin[2]};
        normal[0] += u[1] * v[2] - u[2] * v[1];
        normal[1] += u[2] * v[0] - u[0] * v[2];
        normal[2] += u[0] * v[1] - u[1] * v[0];
    }
    int facing = fabs(normal[1]) > fabs(normal[0]);
    if (fabs(normal[2]) > fabs(normal[facing]))
        facing = 2;
    const int x = (facing + (normal[facing] < 0 ? 2 : 1)) % 3;
    const int y = 3 - facing - x;
    for (uint32_t i = 0; i < count; i++) {
        const float *position = positions + 3 * (size_t)vertices[i];
        points[i] = (Point){position[x], position[y], (i ? i : count) - 1, i + 1 < count ? i + 1 : 0};
    }
}

/* Positive if `c` is to the left of the line from `a` to `b`. */
static double get_turn(const Point *a, const Point *b, const Point *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double get_turn_at(const Point *points, uint32_t index)
{
    return get_turn(&points[points[index].before], &points[index], &points[points[index].after]);
}

static bool is_at(const Point *a, const Point *b)
{
    return a->x == b->x && a->y == b->y;
}

/* An outline that goes round a hole passes twice through some points. */
static bool is_ear(GessoPolygonCutter *cutter, uint32_t index)
{
    const Point *points = cutter->points;
    const Point *b = &points[index];
    const Point *a = &points[b->before];
    const Point *c = &points[b->after];
    cutter->work++;
    if (get_turn(a, b, c) <= 0)
        return is_at(a, b) || is_at(b, c);
    for (const Point *p = &points[c->after]; p != a; p = &points[p->after]) {
        cutter->work++;
        if (get_turn(a, b, p) >= 0 && get_turn(b, c, p) >= 0 && get_turn(c, a, p) >= 0 && !is_at(p, a) &&
            !is_at(p, b) && !is_at(p, c))
            return false;
    }
    return true;
}

/* `start`, if the outline crosses itself and so has none. */
static uint32_t find_ear(GessoPolygonCutter *cutter, uint32_t start)
{
    uint32_t index = start;
    while (cutter->work < MOST_WORK && !is_ear(cutter, index)) {
        index = cutter->points[index].after;
        if (index == start)
            break;
    }
    return index;
}

const uint32_t *gesso_polygon_cut(GessoPolygonCutter *cutter, const float *positions, const uint32_t *vertices,
                                  uint32_t count)
{
    static const uint32_t triangle[] = {0, 1, 2};
    if (count == 3)
        return triangle;
    if (count > cutter->room) {
        cutter->room = count;
        cutter->points = g_renew(Point, cutter->points, count);
        cutter->corners = g_renew(uint32_t, cutter->corners, 3 * (size_t)count);
    }
    Point *points = cutter->points;
    flatten(points, positions, vertices, count);
    bool is_convex = true;
    for (uint32_t i = 0; i < count && is_convex; i++)
        is_convex = get_turn_at(points, i) > 0;
    uint32_t *out = cutter->corners;
    for (uint32_t left = count, index = 1; left >= 3; left--) {
        if (!is_convex && left > 3)
            index = find_ear(cutter, index);
        const Point ear = points[index];
        *out++ = ear.before;
        *out++ = index;
        *out++ = ear.after;
        points[ear.before].after = ear.after;
        points[ear.after].before = ear.before;
        index = ear.after;
    }
    return cutter->corners;
}

void gesso_polygon_cutter_finish(GessoPolygonCutter *cutter, const char *path, GessoDiagnostics *problems)
{
    if (cutter->work >= MOST_WORK)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "some concave faces have too many corners to be cut properly; export triangles");
    g_clear_pointer(&cutter->points, g_free);
    g_clear_pointer(&cutter->corners, g_free);
}
