#include "runtime/navigation/path.h"

#include "runtime/navigation/search.h"

#define TOUCHING 0.001F    /* Metres. */
#define DRAPE_SPACING 0.5F /* Likewise. */
enum { EASINGS = 12, HALVINGS = 30, MOST_DRAPED = 20000 };

/* A corner, and the crossing that it lies on. */
typedef struct {
    vec3s point;
    int crossing; /* -1 at the start. */
} Bend;

typedef struct {
    const GessoNavMesh *mesh;
    GessoNavCrossing *crossings;
    int count;
    vec3s start, end;
    GArray *bends;
} Way;

#define BEND(way, index) (&g_array_index((way)->bends, Bend, index))

/* A way is pulled taut only between its jumps and the places where the cost changes. */
static bool is_pinned(const Way *way, int crossing)
{
    if (crossing == way->count)
        return true;
    const GessoNavPolygon *from = &way->mesh->polygons[way->crossings[crossing].portal->from];
    const GessoNavPolygon *to = &way->mesh->polygons[way->crossings[crossing].portal->to];
    return from->is_jump || to->is_jump || from->cost != to->cost;
}

static bool lies_on(vec3s point, vec3s left, vec3s right)
{
    const vec3s nearest = glms_vec3_lerp(left, right, gesso_nav_find_share_nearest(left, right, point));
    return gesso_nav_measure_across(nearest, point) < TOUCHING;
}

/* The funnel: narrows the view from `apex` portal by portal, until one side crosses the other or a pin is in sight. */
static Bend find_next_bend(const Way *way, Bend apex)
{
    Bend left = apex, right = apex;
    for (int i = apex.crossing + 1;; i++) {
        const bool is_last = is_pinned(way, i);
        const vec3s pin = i == way->count ? way->end : way->crossings[i].point;
        const vec3s next_left = is_last ? pin : way->crossings[i].portal->left;
        const vec3s next_right = is_last ? pin : way->crossings[i].portal->right;
        const bool is_first = left.crossing == apex.crossing;
        if (!is_first && gesso_nav_measure_turn(apex.point, left.point, next_right) < 0)
            return left;
        if (!is_first && gesso_nav_measure_turn(apex.point, right.point, next_left) > 0)
            return right;
        if (is_last)
            return (Bend){pin, i};
        if (is_first && lies_on(apex.point, next_left, next_right))
            continue;
        if (is_first || gesso_nav_measure_turn(apex.point, right.point, next_right) <= 0)
            right = (Bend){next_right, i};
        if (is_first || gesso_nav_measure_turn(apex.point, left.point, next_left) >= 0)
            left = (Bend){next_left, i};
    }
}

static void pull_taut(Way *way)
{
    Bend bend = {way->start, -1};
    g_array_set_size(way->bends, 0);
    g_array_append_val(way->bends, bend);
    while (bend.crossing < way->count) {
        bend = find_next_bend(way, bend);
        g_array_append_val(way->bends, bend);
    }
}

/* Slides a pin along its portal, to where the walk between its neighbours costs least. */
static void ease_pin(const Way *way, Bend *bend, vec3s before, vec3s after)
{
    GessoNavCrossing *crossing = &way->crossings[bend->crossing];
    const GessoNavPortal *portal = crossing->portal;
    const vec3s along = glms_vec3_sub(portal->right, portal->left);
    float low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const float middle = (low + high) / 2;
        bend->point = glms_vec3_lerp(portal->left, portal->right, middle);
        const float back = glms_vec3_dot(along, glms_vec3_normalize(glms_vec3_sub(bend->point, before)));
        const float on = glms_vec3_dot(along, glms_vec3_normalize(glms_vec3_sub(bend->point, after)));
        if (way->mesh->polygons[portal->from].cost * back + way->mesh->polygons[portal->to].cost * on > 0)
            high = middle;
        else
            low = middle;
    }
    crossing->point = bend->point;
}

static bool ease_pins(Way *way)
{
    bool has_moved = false;
    for (guint i = 1; i + 1 < way->bends->len; i++) {
        Bend *bend = BEND(way, i);
        const vec3s was = bend->point;
        if (is_pinned(way, bend->crossing))
            ease_pin(way, bend, BEND(way, i - 1)->point, BEND(way, i + 1)->point);
        has_moved |= glms_vec3_distance(was, bend->point) > TOUCHING;
    }
    return has_moved;
}

static void add_corners(GessoNavPath *path, const Way *way)
{
    for (guint i = 0; i < way->bends->len; i++) {
        const Bend *bend = BEND(way, i);
        const bool jumps = bend->crossing >= 0 && bend->crossing < way->count &&
                           way->mesh->polygons[way->crossings[bend->crossing].portal->to].is_jump;
        GessoNavCorner *last = i ? &g_array_index(path->corners, GessoNavCorner, path->corners->len - 1) : NULL;
        const float step = last ? glms_vec3_distance(last->point, bend->point) : 0;
        if (last && step < TOUCHING && !last->jumps && i + 1 < way->bends->len) {
            last->jumps = jumps;
            continue;
        }
        path->length += step;
        g_array_append_vals(path->corners, &(GessoNavCorner){bend->point, jumps}, 1);
    }
}

static void follow(GessoNavPath *path, const GessoNavMesh *mesh, const GessoNavSpot *from, const GessoNavSpot *to)
{
    g_autoptr(GArray) crossings = gesso_nav_search(mesh, from, to);
    g_autoptr(GArray) bends = g_array_new(false, false, sizeof(Bend));
    Way way = {mesh, (GessoNavCrossing *)crossings->data, (int)crossings->len, from->point, to->point, bends};
    uint32_t last = from->polygon;
    g_array_append_val(path->polygons, last);
    for (int i = 0; i < way.count; i++) {
        last = way.crossings[i].portal->to;
        g_array_append_val(path->polygons, last);
    }
    if (last != to->polygon) {
        path->outcome = GESSO_NAV_CUT_OFF;
        way.end = gesso_nav_mesh_find_nearest_in(mesh, last, to->point);
    }
    pull_taut(&way);
    for (int i = 0; i < EASINGS && ease_pins(&way); i++)
        pull_taut(&way);
    add_corners(path, &way);
}

GessoNavPath *gesso_nav_path_find(const GessoNavMesh *mesh, vec3s from, vec3s to)
{
    GessoNavPath *path = g_new0(GessoNavPath, 1);
    path->corners = g_array_new(false, false, sizeof(GessoNavCorner));
    path->polygons = g_array_new(false, false, sizeof(uint32_t));
    GessoNavSpot start, end;
    if (!gesso_nav_mesh_find_spot(mesh, from, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &start))
        path->outcome = GESSO_NAV_START_IS_OFF;
    else if (!gesso_nav_mesh_find_spot(mesh, to, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &end))
        path->outcome = GESSO_NAV_END_IS_OFF;
    else
        follow(path, mesh, &start, &end);
    return path;
}

void gesso_nav_path_free(GessoNavPath *path)
{
    g_array_unref(path->corners);
    g_array_unref(path->polygons);
    g_free(path);
}

/* Each point is sought at the height of the last, so that it keeps to its own storey. */
GArray *gesso_nav_path_drape(const GessoNavPath *path, const GessoNavMesh *mesh)
{
    GArray *points = g_array_new(false, false, sizeof(GessoNavCorner));
    const float spacing = MAX(DRAPE_SPACING, (float)path->length / MOST_DRAPED);
    for (guint i = 0; i < path->corners->len; i++) {
        const GessoNavCorner *corner = &g_array_index(path->corners, GessoNavCorner, i);
        g_array_append_vals(points, corner, 1);
        if (corner->jumps || i + 1 == path->corners->len)
            continue;
        const int steps = (int)ceilf(gesso_nav_measure_across(corner[0].point, corner[1].point) / spacing);
        float height = corner->point.y;
        for (int step = 1; step < steps; step++) {
            vec3s point = glms_vec3_lerp(corner[0].point, corner[1].point, (float)step / (float)steps);
            point.y = height;
            GessoNavSpot spot;
            if (!gesso_nav_mesh_find_spot(mesh, point, 0.05F, GESSO_NAV_SNAP, &spot))
                continue;
            height = spot.point.y;
            g_array_append_vals(points, &(GessoNavCorner){spot.point, false}, 1);
        }
    }
    return points;
}
