/* A* over points along the portals. Detour's own search holds at most 65,535 polygons, and goes by the middles of
 * portals, which between large polygons can choose the long way round. */
#include "runtime/navigation/search.h"

#define POINT_SPACING 1.5F /* Metres. */
#define TOLL 1e-4          /* For each portal, so that the way does not circle a vertex for free. */
#define NONE UINT32_MAX
enum { MOST_POINTS = 9 };

typedef struct {
    vec3s point;
    uint32_t portal, parent;
    double cost;
} Node;

typedef struct {
    double estimate;
    uint32_t node;
    bool is_end; /* With the walk from the node to the goal. */
} Entry;

typedef struct {
    const GessoNavMesh *mesh;
    const GessoNavSpot *goal;
    uint32_t *first_nodes; /* Of each portal; 0 until it is seen. Node 0 is the start. */
    GArray *nodes;
    GArray *heap;
} Search;

#define NODE(search, index) (&g_array_index((search)->nodes, Node, index))

static void push(GArray *heap, Entry entry)
{
    guint i = heap->len;
    g_array_append_val(heap, entry);
    Entry *entries = (Entry *)heap->data;
    for (; i > 0 && entries[(i - 1) / 2].estimate > entry.estimate; i = (i - 1) / 2)
        entries[i] = entries[(i - 1) / 2];
    entries[i] = entry;
}

static Entry pop(GArray *heap)
{
    Entry *entries = (Entry *)heap->data;
    const guint count = heap->len - 1;
    const Entry first = entries[0], last = entries[count];
    guint i = 0;
    for (guint child = 1; child < count; i = child, child = 2 * i + 1) {
        if (child + 1 < count && entries[child + 1].estimate < entries[child].estimate)
            child++;
        if (entries[child].estimate >= last.estimate)
            break;
        entries[i] = entries[child];
    }
    entries[i] = last;
    g_array_set_size(heap, count);
    return first;
}

static uint32_t open_portal(Search *search, uint32_t index)
{
    if (search->first_nodes[index])
        return search->first_nodes[index];
    const GessoNavPortal *portal = gesso_nav_mesh_get_portal(search->mesh, index);
    const float width = gesso_nav_measure_across(portal->left, portal->right);
    const int gaps = (int)MIN(ceilf(width / POINT_SPACING), MOST_POINTS - 1);
    search->first_nodes[index] = search->nodes->len;
    for (int i = 0; i <= gaps; i++) {
        const float share = gaps ? (float)i / (float)gaps : 0;
        const Node node = {glms_vec3_lerp(portal->left, portal->right, share), index, NONE, INFINITY};
        g_array_append_val(search->nodes, node);
    }
    return search->first_nodes[index];
}

static double estimate(const Search *search, const Node *node)
{
    return node->cost + glms_vec3_distance(node->point, search->goal->point);
}

static void expand(Search *search, uint32_t index, uint32_t polygon_index, uint32_t came_from)
{
    const Node node = *NODE(search, index);
    const GessoNavPolygon *polygon = &search->mesh->polygons[polygon_index];
    if (polygon_index == search->goal->polygon)
        push(search->heap,
             (Entry){node.cost + polygon->cost * glms_vec3_distance(node.point, search->goal->point), index, true});
    for (uint32_t portal = polygon->first_portal; portal < polygon->first_portal + polygon->portal_count; portal++) {
        /* To step straight back is only of use for going round costly ground. */
        if (gesso_nav_mesh_get_portal(search->mesh, portal)->to == came_from &&
            search->mesh->polygons[came_from].cost <= polygon->cost)
            continue;
        for (uint32_t i = open_portal(search, portal); i < search->nodes->len && NODE(search, i)->portal == portal;
             i++) {
            Node *next = NODE(search, i);
            const double cost = node.cost + polygon->cost * (glms_vec3_distance(node.point, next->point) + TOLL);
            if (cost >= next->cost)
                continue;
            next->cost = cost;
            next->parent = index;
            push(search->heap, (Entry){estimate(search, next), i, false});
        }
    }
}

/* Of all that it has reached. */
static uint32_t find_nearest_node(const Search *search, const GessoNavSpot *from)
{
    const vec3s goal = search->goal->point;
    g_autofree float *distances = g_new0(float, search->mesh->polygon_count);
    float least = glms_vec3_distance(gesso_nav_mesh_find_nearest_in(search->mesh, from->polygon, goal), goal);
    uint32_t best = 0;
    for (uint32_t i = 1; i < search->nodes->len; i++) {
        const uint32_t polygon = gesso_nav_mesh_get_portal(search->mesh, NODE(search, i)->portal)->to;
        if (search->mesh->polygons[polygon].is_jump)
            continue;
        if (distances[polygon] == 0)
            distances[polygon] = glms_vec3_distance(gesso_nav_mesh_find_nearest_in(search->mesh, polygon, goal), goal);
        if (distances[polygon] < least ||
            (distances[polygon] == least && NODE(search, i)->cost < NODE(search, best)->cost)) {
            least = distances[polygon];
            best = i;
        }
    }
    return best;
}

static uint32_t find_last_node(Search *search, const GessoNavSpot *from)
{
    g_array_append_vals(search->nodes, &(Node){from->point, NONE, NONE, 0}, 1);
    expand(search, 0, from->polygon, NONE);
    while (search->heap->len > 0) {
        const Entry entry = pop(search->heap);
        if (entry.is_end)
            return entry.node;
        const Node *node = NODE(search, entry.node);
        const GessoNavPortal *portal = gesso_nav_mesh_get_portal(search->mesh, node->portal);
        if (entry.estimate <= estimate(search, node))
            expand(search, entry.node, portal->to, portal->from);
    }
    return find_nearest_node(search, from);
}

GArray *gesso_nav_search(const GessoNavMesh *mesh, const GessoNavSpot *from, const GessoNavSpot *to)
{
    g_autofree uint32_t *first_nodes = g_new0(uint32_t, mesh->portals->len);
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(Node));
    g_autoptr(GArray) heap = g_array_new(false, false, sizeof(Entry));
    Search search = {mesh, to, first_nodes, nodes, heap};
    const uint32_t last = find_last_node(&search, from);
    guint count = 0;
    for (uint32_t i = last; i != 0; i = NODE(&search, i)->parent)
        count++;
    GArray *crossings = g_array_set_size(g_array_new(false, false, sizeof(GessoNavCrossing)), count);
    for (uint32_t i = last; i != 0; i = NODE(&search, i)->parent)
        g_array_index(crossings, GessoNavCrossing, --count) =
            (GessoNavCrossing){gesso_nav_mesh_get_portal(mesh, NODE(&search, i)->portal), NODE(&search, i)->point};
    return crossings;
}
