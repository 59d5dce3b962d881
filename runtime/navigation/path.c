#include "runtime/navigation/path.h"

#include "runtime/navigation/search.h"

#define TOUCHING 0.001F     /* Metres. */
#define CREASES_APART 0.02F /* Likewise. */
enum { EASINGS = 12, HALVINGS = 30 };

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
    uint32_t first_polygon;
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

/* ---- The ground along the way */

typedef struct {
    double share; /* Of the way from one bend to the next. */
    float height;
} Crease;

static int compare_creases(const void *a, const void *b)
{
    const double first = ((const Crease *)a)->share, second = ((const Crease *)b)->share;
    return first < second ? -1 : first > second;
}

/* Where the line crosses the sides of the triangles that give a polygon its heights. */
static void find_creases(const GessoNavMesh *mesh, uint32_t polygon, vec3s from, vec3s to, GArray *creases)
{
    const GessoNavTile *tile = &mesh->tiles[mesh->polygons[polygon].tile];
    const uint32_t index = polygon - tile->first_polygon;
    const double length = gesso_nav_measure_across(from, to);
    for (uint32_t i = 0; i < tile->parts.details[index].triangles; i++) {
        vec3s corners[3];
        gesso_tile_get_triangle(&tile->parts, index, i, corners);
        for (int k = 0; k < 3; k++) {
            const vec3s a = corners[k], b = corners[(k + 1) % 3];
            const double first = gesso_nav_measure_turn(from, to, a) / length;
            const double second = gesso_nav_measure_turn(from, to, b) / length;
            const bool touches = fabs(first) < TOUCHING;
            if (!touches && first * second >= 0)
                continue;
            const vec3s point = touches ? a : glms_vec3_lerp(a, b, (float)(first / (first - second)));
            g_array_append_vals(creases, &(Crease){gesso_nav_find_share_nearest(from, to, point), point.y}, 1);
        }
    }
}

static void add_slopes(GArray *trail, const Way *way, const Bend *from, const Bend *to)
{
    const float length = gesso_nav_measure_across(from->point, to->point);
    g_autoptr(GArray) creases = g_array_new(false, false, sizeof(Crease));
    for (int i = from->crossing; i < to->crossing && length > TOUCHING; i++) {
        const uint32_t polygon = i < 0 ? way->first_polygon : way->crossings[i].portal->to;
        if (!way->mesh->polygons[polygon].is_jump)
            find_creases(way->mesh, polygon, from->point, to->point, creases);
    }
    g_array_sort(creases, compare_creases);
    g_array_append_vals(creases, &(Crease){1, to->point.y}, 1);
    Crease last = {0, from->point.y};
    const double apart = CREASES_APART / length;
    for (guint i = 0; i + 1 < creases->len; i++) {
        const Crease *crease = &g_array_index(creases, Crease, i);
        const bool is_level = crease->height == last.height && crease[1].height == last.height;
        if (is_level || crease->share < last.share + apart || crease->share > 1 - apart)
            continue;
        last = *crease;
        vec3s point = glms_vec3_lerp(from->point, to->point, (float)crease->share);
        point.y = crease->height;
        g_array_append_vals(trail, &(GessoNavCorner){point, false}, 1);
    }
}

/* ---- Paths */

static void add_corner(GArray *corners, GessoNavCorner corner, bool is_end)
{
    GessoNavCorner *last = corners->len ? &g_array_index(corners, GessoNavCorner, corners->len - 1) : NULL;
    if (last && glms_vec3_distance(last->point, corner.point) < TOUCHING && !last->jumps && !is_end)
        last->jumps = corner.jumps;
    else
        g_array_append_val(corners, corner);
}

static double measure(const GArray *list)
{
    const GessoNavCorner *corners = (GessoNavCorner *)list->data;
    double length = 0;
    for (guint i = 1; i < list->len; i++)
        length += glms_vec3_distance(corners[i - 1].point, corners[i].point);
    return length;
}

static void add_corners(GessoNavPath *path, const Way *way)
{
    for (guint i = 0; i < way->bends->len; i++) {
        const Bend *bend = BEND(way, i);
        const bool jumps = bend->crossing >= 0 && bend->crossing < way->count &&
                           way->mesh->polygons[way->crossings[bend->crossing].portal->to].is_jump;
        if (i > 0)
            add_slopes(path->trail, way, bend - 1, bend);
        add_corner(path->trail, (GessoNavCorner){bend->point, jumps}, i + 1 == way->bends->len);
        add_corner(path->corners, (GessoNavCorner){bend->point, jumps}, i + 1 == way->bends->len);
    }
    path->length = measure(path->trail);
    path->corner_length = measure(path->corners);
}

static void follow(GessoNavPath *path, const GessoNavMesh *mesh, const GessoNavSpot *from, const GessoNavSpot *to)
{
    g_autoptr(GArray) crossings = gesso_nav_search(mesh, from, to);
    g_autoptr(GArray) bends = g_array_new(false, false, sizeof(Bend));
    Way way = {mesh,         (GessoNavCrossing *)crossings->data, (int)crossings->len, from->point, to->point, bends,
               from->polygon};
    path->start = *from;
    path->goal = *to;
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

GessoNavPath *gesso_nav_path_join(const GessoNavMesh *mesh, const GessoNavSpot *from, const GessoNavSpot *to)
{
    GessoNavPath *path = g_new0(GessoNavPath, 1);
    path->corners = g_array_new(false, false, sizeof(GessoNavCorner));
    path->trail = g_array_new(false, false, sizeof(GessoNavCorner));
    path->polygons = g_array_new(false, false, sizeof(uint32_t));
    if (from && to)
        follow(path, mesh, from, to);
    else
        path->outcome = from ? GESSO_NAV_END_IS_OFF : GESSO_NAV_START_IS_OFF;
    return path;
}

GessoNavPath *gesso_nav_path_find(const GessoNavMesh *mesh, vec3s from, vec3s to)
{
    GessoNavSpot start, end;
    const bool has_start = gesso_nav_mesh_find_spot(mesh, from, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &start);
    const bool has_end = gesso_nav_mesh_find_spot(mesh, to, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &end);
    return gesso_nav_path_join(mesh, has_start ? &start : NULL, has_end ? &end : NULL);
}

void gesso_nav_path_free(GessoNavPath *path)
{
    g_array_unref(path->corners);
    g_array_unref(path->trail);
    g_array_unref(path->polygons);
    g_free(path);
}
