#include "panels/model/lists/lists.h"

#include "panels/widgets/controls.h"
#include "runtime/animation/bone-match.h"

#include <math.h>

#define TREE_KEY "node-tree"

enum { NAME, TRIANGLES };

static const GessoColumn columns[] = {
    [NAME] = {"Node", GESSO_COLUMN_TREE, 4, true},
    [TRIANGLES] = {"Triangles", GESSO_COLUMN_NUMBER, 7},
    {0},
};

typedef struct {
    int depth, first_child, next_sibling;
    uint64_t triangles; /* With those below it. */
    bool has_part, is_joint, is_closed;
} Branch;

typedef struct {
    GessoModelSubject *subject;
    GessoTable *table;
    GtkWidget *details;
    GessoModel *model;
    Branch *branches;
    GArray *rows; /* int: the nodes that are not folded away, depth first. */
} Tree;

static void free_tree(gpointer data)
{
    Tree *tree = data;
    g_clear_pointer(&tree->model, gesso_model_unref);
    g_array_unref(tree->rows);
    g_free(tree->branches);
    g_free(tree);
}

static int get_parent(const Tree *tree, int node)
{
    return gesso_model_get_node(tree->model, node)->parent;
}

static void grow_branches(Tree *tree)
{
    const GessoModel *model = tree->model;
    const int count = (int)model->nodes->len;
    g_autofree bool *is_joint = gesso_model_mark_joints(model);
    Branch *branches = tree->branches = g_new0(Branch, count + 1);
    for (int node = 0; node < count; node++) {
        const int parent = get_parent(tree, node);
        branches[node] = (Branch){
            .depth = parent < 0 ? 0 : branches[parent].depth + 1, .first_child = -1, .is_joint = is_joint[node]};
    }
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoModelPart *part = gesso_model_get_part(model, i);
        Branch *holder = &branches[part->node >= 0 ? part->node : count];
        holder->has_part = true;
        holder->triangles += tree->subject->facts[part->chunk].triangles;
    }
    int first_root = -1;
    for (int node = count - 1; node >= 0; node--) {
        const int parent = get_parent(tree, node);
        int *first = parent < 0 ? &first_root : &branches[parent].first_child;
        branches[node].next_sibling = *first;
        *first = node;
        if (parent >= 0)
            branches[parent].triangles += branches[node].triangles;
    }
}

static void list_rows(Tree *tree)
{
    g_array_set_size(tree->rows, 0);
    for (int node = tree->model && tree->model->nodes->len > 0 ? 0 : -1; node >= 0;) {
        g_array_append_val(tree->rows, node);
        if (!tree->branches[node].is_closed && tree->branches[node].first_child >= 0) {
            node = tree->branches[node].first_child;
            continue;
        }
        while (node >= 0 && tree->branches[node].next_sibling < 0)
            node = get_parent(tree, node);
        node = node >= 0 ? tree->branches[node].next_sibling : -1;
    }
    gesso_table_refresh(tree->table, tree->rows->len);
}

static GessoCell describe(gpointer data, int row, int column)
{
    const Tree *tree = data;
    const int node = g_array_index(tree->rows, int, row);
    const Branch *branch = &tree->branches[node];
    const char *name = gesso_model_get_node(tree->model, node)->name;
    if (column == TRIANGLES)
        return branch->triangles > 0 ? gesso_cell_of_count(branch->triangles) : (GessoCell){0};
    GessoCell cell = {.text = name && *name ? g_strdup(name) : g_strdup_printf("Node %d", node),
                      .depth = branch->depth};
    cell.icon = branch->has_part   ? "gesso-model-symbolic"
                : branch->is_joint ? "gesso-bone-symbolic"
                                   : "gesso-handles-symbolic";
    if (branch->first_child >= 0)
        cell.fold = branch->is_closed ? GESSO_FOLD_CLOSED : GESSO_FOLD_OPEN;
    return cell;
}

static void add_numbers(GString *text, const char *name, const float *numbers, int count)
{
    g_string_append_printf(text, "%s%s\t", text->len > 0 ? "\n" : "", name);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%.4g  ", fabsf(numbers[i]) < 1e-6F ? 0 : numbers[i]);
}

/* About X, then Y, then Z. */
static void find_degrees(const float q[4], float degrees[3])
{
    const float radians[] = {atan2f(2 * (q[3] * q[0] + q[1] * q[2]), 1 - 2 * (q[0] * q[0] + q[1] * q[1])),
                             asinf(CLAMP(2 * (q[3] * q[1] - q[2] * q[0]), -1, 1)),
                             atan2f(2 * (q[3] * q[2] + q[0] * q[1]), 1 - 2 * (q[1] * q[1] + q[2] * q[2]))};
    const bool is_locked = fabsf(q[3] * q[1] - q[2] * q[0]) > 0.4999999F; /* X and Z then turn about one line. */
    for (int axis = 0; axis < 3; axis++) {
        const float angle = is_locked && axis != 1 ? (axis == 0) * 2 * atan2f(q[0], q[3]) : radians[axis];
        degrees[axis] = roundf(angle * 1800 / (float)G_PI) / 10;
    }
}

static void show_details(Tree *tree, int node)
{
    gtk_widget_set_visible(tree->details, node >= 0);
    if (node < 0)
        return;
    const GessoLocalTransform *rest = &gesso_model_get_node(tree->model, node)->rest;
    g_autoptr(GString) text = g_string_new(NULL);
    add_numbers(text, "Position", rest->translation, 3);
    float degrees[3];
    find_degrees(rest->rotation, degrees);
    add_numbers(text, "Rotation", degrees, 3);
    add_numbers(text, "Scale", rest->scale, 3);
    gesso_set_label_text(tree->details, text->str);
}

static int find_row(const Tree *tree, int node)
{
    for (guint row = 0; node >= 0 && row < tree->rows->len; row++)
        if (g_array_index(tree->rows, int, row) == node)
            return (int)row;
    return -1;
}

static void follow_subject(GtkWidget *panel)
{
    Tree *tree = g_object_get_data(G_OBJECT(panel), TREE_KEY);
    GessoModelSubject *subject = tree->subject;
    if (subject->model != tree->model) {
        g_clear_pointer(&tree->model, gesso_model_unref);
        g_clear_pointer(&tree->branches, g_free);
        tree->model = subject->model ? gesso_model_ref(subject->model) : NULL;
        if (tree->model)
            grow_branches(tree);
    }
    const int node = tree->model ? subject->choice.node : -1;
    for (int above = node >= 0 ? get_parent(tree, node) : -1; above >= 0; above = get_parent(tree, above))
        tree->branches[above].is_closed = false;
    list_rows(tree);
    gesso_table_select_one(tree->table, find_row(tree, node));
    show_details(tree, node);
}

static void on_selection_changed(Tree *tree)
{
    const int row = gesso_table_get_first_selected(tree->table);
    if (row >= 0)
        gesso_model_choice_pick_node(&tree->subject->choice, g_array_index(tree->rows, int, row));
    else
        gesso_model_choice_pick_nothing(&tree->subject->choice);
    gesso_model_subject_note_choice(tree->subject);
}

static void on_fold_requested(Tree *tree, int row, gboolean open)
{
    tree->branches[g_array_index(tree->rows, int, row)].is_closed = !open;
    list_rows(tree);
    gesso_table_select_one(tree->table, find_row(tree, tree->subject->choice.node));
}

GtkWidget *gesso_node_list_new(GessoModelSubject *subject)
{
    static const GessoTableForm form = {"Nodes", columns, .describe = describe, .empty = "There are no nodes to show."};
    Tree *tree = g_new0(Tree, 1);
    GtkWidget *table = gesso_table_new(&form, tree);
    PangoTabArray *tabs = pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, 70);
    tree->subject = subject;
    tree->table = GESSO_TABLE(table);
    tree->rows = g_array_new(FALSE, FALSE, sizeof(int));
    tree->details = g_object_new(
        GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "tabs", tabs, "tooltip-text",
        "At rest, from its parent. The rotation is in degrees: about X, then Y, then Z", "visible", FALSE, NULL);
    pango_tab_array_free(tabs);
    gtk_widget_add_css_class(tree->details, "node-details");
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(panel), table);
    gtk_box_append(GTK_BOX(panel), tree->details);
    g_object_set_data_full(G_OBJECT(panel), TREE_KEY, tree, free_tree);
    gesso_table_add_choice_menu(table);
    g_signal_connect_object(subject, "choice-changed", G_CALLBACK(follow_subject), panel, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(table, "selection-changed", G_CALLBACK(on_selection_changed), tree);
    g_signal_connect_swapped(table, "fold-requested", G_CALLBACK(on_fold_requested), tree);
    return panel;
}
