#include "panels/widgets/split-view.h"

#include <math.h>
#include <stdbool.h>

enum { DIVIDER_ROOM = 4 };

struct _GessoSplitView {
    GtkWidget parent;
    const GessoSplit *split;
    GtkPaned *paned;
    GessoPreferences *preferences;
    bool allocating;
};

G_DEFINE_FINAL_TYPE(GessoSplitView, gesso_split_view, GTK_TYPE_WIDGET)

static void on_layout(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoSplitView *view = data;
    const char *layout = g_variant_get_string(state, NULL);
    if (!g_strv_contains((const char *const[]){"both", "preview", view->split->editor_name, NULL}, layout))
        return;
    g_simple_action_set_state(action, state);
    gtk_widget_set_visible(gtk_paned_get_start_child(view->paned), !g_str_equal(layout, view->split->editor_name));
    gtk_widget_set_visible(gtk_paned_get_end_child(view->paned), !g_str_equal(layout, "preview"));
}

static void on_divider_moved(GessoSplitView *view)
{
    const int length =
        gtk_widget_get_size(GTK_WIDGET(view), gtk_orientable_get_orientation(GTK_ORIENTABLE(view->paned)));
    if (view->allocating || length == 0)
        return;
    const double share = (double)gtk_paned_get_position(view->paned) / length;
    g_object_set(view->preferences, view->split->preference, CLAMP(share, 0.1, 0.9), NULL);
}

typedef struct {
    int preview, editor; /* 0 for one that is hidden. */
} Minimums;

static Minimums get_minimums(GessoSplitView *view, GtkOrientation orientation)
{
    Minimums least = {0};
    gtk_widget_measure(gtk_paned_get_start_child(view->paned), orientation, -1, &least.preview, NULL, NULL, NULL);
    gtk_widget_measure(gtk_paned_get_end_child(view->paned), orientation, -1, &least.editor, NULL, NULL, NULL);
    return least;
}

/* Of the stacked layout, which is the narrowest. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    const Minimums least = get_minimums(GESSO_SPLIT_VIEW(widget), orientation);
    const bool is_width = orientation == GTK_ORIENTATION_HORIZONTAL;
    *minimum = is_width ? MAX(least.preview, least.editor) : least.preview + least.editor + DIVIDER_ROOM;
    *natural = *minimum;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoSplitView *view = GESSO_SPLIT_VIEW(widget);
    GtkWidget *paned = GTK_WIDGET(view->paned);
    const Minimums least = get_minimums(view, GTK_ORIENTATION_HORIZONTAL);
    const bool stacked = width < least.preview + MAX(least.editor, view->split->usable_width) + DIVIDER_ROOM;
    double share = 0;
    g_object_get(view->preferences, view->split->preference, &share, NULL);
    view->allocating = true;
    gtk_orientable_set_orientation(GTK_ORIENTABLE(paned),
                                   stacked ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
    gtk_paned_set_position(view->paned, (int)lround(share * (stacked ? height : width)));
    gtk_widget_measure(paned, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_allocate(paned, width, height, baseline, NULL);
    view->allocating = false;
}

static void dispose(GObject *object)
{
    GtkWidget *paned = gtk_widget_get_first_child(GTK_WIDGET(object));
    if (paned)
        gtk_widget_unparent(paned);
    G_OBJECT_CLASS(gesso_split_view_parent_class)->dispose(object);
}

static void gesso_split_view_class_init(GessoSplitViewClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
    GTK_WIDGET_CLASS(type)->measure = measure;
    GTK_WIDGET_CLASS(type)->size_allocate = size_allocate;
}

static void gesso_split_view_init(GessoSplitView *view)
{
    g_object_set(view, "hexpand", TRUE, "vexpand", TRUE, NULL);
}

GtkWidget *gesso_split_view_new(const GessoSplit *split, GtkWidget *preview, GtkWidget *editor,
                                GessoPreferences *preferences, GActionMap *actions)
{
    static const GActionEntry entry = {
        .name = "layout", .parameter_type = "s", .state = "'both'", .change_state = on_layout};
    GessoSplitView *view = g_object_new(GESSO_TYPE_SPLIT_VIEW, NULL);
    view->split = split;
    view->preferences = preferences;
    /* Neither child resizes by itself: the share alone places the divider. */
    view->paned = g_object_new(GTK_TYPE_PANED, "start-child", preview, "end-child", editor, "resize-start-child", FALSE,
                               "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
    gtk_widget_set_parent(GTK_WIDGET(view->paned), GTK_WIDGET(view));
    g_signal_connect_object(view->paned, "notify::position", G_CALLBACK(on_divider_moved), view, G_CONNECT_SWAPPED);
    g_action_map_add_action_entries(actions, &entry, 1, view);
    return GTK_WIDGET(view);
}
