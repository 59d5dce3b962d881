#include "runtime/level/geometry/box-tree.h"

#include <glib.h>
#include <math.h>

enum {
    LEAF_SIZE = 4,
    DEEPEST_SPLIT_BY_PLACE = 40, /* Below, boxes are halved as they come, which bounds the depth. */
};

typedef struct {
    GessoBox box;
    uint32_t first; /* A leaf's first index; else its second child. The first child follows it. */
    uint8_t count;  /* 0 unless it is a leaf. */
    uint8_t axis;
} Node;

struct GessoBoxTree {
    GArray *nodes;
    uint32_t *indices;
};

static const GessoBox empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

void gesso_box_widen(GessoBox *box, const float min[3], const float max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = MIN(box->min[axis], min[axis]);
        box->max[axis] = MAX(box->max[axis], max[axis]);
    }
}

/* Puts first those whose middles lie below `twice_middle` / 2, and counts them. */
static uint32_t partition(const GessoBox *boxes, uint32_t *indices, uint32_t count, int axis, float twice_middle)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        if (boxes[index].min[axis] + boxes[index].max[axis] < twice_middle) {
            indices[i] = indices[below];
            indices[below++] = index;
        }
    }
    return below;
}

static void add_node(GessoBoxTree *tree, const GessoBox *boxes, uint32_t first, uint32_t count, int depth)
{
    Node node = {empty, first, count <= LEAF_SIZE ? (uint8_t)count : 0, 0};
    GessoBox sums = empty;
    for (uint32_t i = first; i < first + count; i++) {
        const GessoBox *box = &boxes[tree->indices[i]];
        const float sum[3] = {box->min[0] + box->max[0], box->min[1] + box->max[1], box->min[2] + box->max[2]};
        gesso_box_widen(&node.box, box->min, box->max);
        gesso_box_widen(&sums, sum, sum);
    }
    for (uint8_t axis = 1; axis < 3; axis++)
        if (sums.max[axis] - sums.min[axis] > sums.max[node.axis] - sums.min[node.axis])
            node.axis = axis;
    const guint place = tree->nodes->len;
    g_array_append_val(tree->nodes, node);
    if (node.count > 0)
        return;
    const float twice_middle = (sums.min[node.axis] + sums.max[node.axis]) / 2;
    uint32_t below = partition(boxes, tree->indices + first, count, node.axis, twice_middle);
    if (below == 0 || below == count || depth > DEEPEST_SPLIT_BY_PLACE)
        below = count / 2;
    add_node(tree, boxes, first, below, depth + 1);
    g_array_index(tree->nodes, Node, place).first = tree->nodes->len;
    add_node(tree, boxes, first + below, count - below, depth + 1);
}

GessoBoxTree *gesso_box_tree_new(const GessoBox *boxes, uint32_t count)
{
    GessoBoxTree *tree = g_new(GessoBoxTree, 1);
    tree->nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    tree->indices = g_new(uint32_t, (gsize)count + 1);
    for (uint32_t i = 0; i < count; i++)
        tree->indices[i] = i;
    if (count > 0)
        add_node(tree, boxes, 0, count, 0);
    return tree;
}

void gesso_box_tree_free(GessoBoxTree *tree)
{
    g_array_unref(tree->nodes);
    g_free(tree->indices);
    g_free(tree);
}

bool gesso_box_touches(const GessoBox *a, const GessoBox *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->min[axis] > b->max[axis] || a->max[axis] < b->min[axis])
            return false;
    return true;
}

static void search_below(const GessoBoxTree *tree, uint32_t place, const GessoBox *box, GessoIndexFunc visit,
                         void *data)
{
    const Node *node = &g_array_index(tree->nodes, Node, place);
    if (!gesso_box_touches(&node->box, box))
        return;
    for (uint32_t i = 0; i < node->count; i++)
        visit(tree->indices[node->first + i], data);
    if (node->count > 0)
        return;
    search_below(tree, place + 1, box, visit, data);
    search_below(tree, node->first, box, visit, data);
}

void gesso_box_tree_search(const GessoBoxTree *tree, const GessoBox *box, GessoIndexFunc visit, void *data)
{
    if (tree->nodes->len > 0)
        search_below(tree, 0, box, visit, data);
}

typedef struct {
    const float *from, *reach, *margin;
    float pace[3]; /* The direction's reciprocals, kept finite. */
    GessoIndexFunc visit;
    void *data;
} Ray;

static bool is_crossed(const GessoBox *box, const Ray *ray)
{
    float enter = 0;
    float leave = *ray->reach;
    for (int axis = 0; axis < 3; axis++) {
        const float a = (box->min[axis] - ray->margin[axis] - ray->from[axis]) * ray->pace[axis];
        const float b = (box->max[axis] + ray->margin[axis] - ray->from[axis]) * ray->pace[axis];
        const float nearer = MIN(a, b);
        const float further = MAX(a, b);
        enter = MAX(enter, nearer);
        leave = MIN(leave, further);
    }
    return enter <= leave * 1.00001F;
}

static void trace_below(const GessoBoxTree *tree, uint32_t place, const Ray *ray)
{
    const Node *node = &g_array_index(tree->nodes, Node, place);
    if (!is_crossed(&node->box, ray))
        return;
    for (uint32_t i = 0; i < node->count; i++)
        ray->visit(tree->indices[node->first + i], ray->data);
    if (node->count > 0)
        return;
    const bool goes_up = ray->pace[node->axis] > 0;
    trace_below(tree, goes_up ? place + 1 : node->first, ray);
    trace_below(tree, goes_up ? node->first : place + 1, ray);
}

void gesso_box_tree_trace(const GessoBoxTree *tree, const float from[3], const float direction[3], const float *reach,
                          const float margin[3], GessoIndexFunc visit, void *data)
{
    Ray ray = {.from = from, .reach = reach, .margin = margin, .visit = visit, .data = data};
    for (int axis = 0; axis < 3; axis++)
        ray.pace[axis] = fabsf(direction[axis]) > 1e-20F ? 1 / direction[axis] : 1e20F;
    if (tree->nodes->len > 0)
        trace_below(tree, 0, &ray);
}
