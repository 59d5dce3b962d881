#include "panels/charter/stage/wrapping-bar.h"

#include <stdbool.h>

#define SPACING 2

struct _GessoWrappingBar {
    GtkWidget parent;
};

G_DEFINE_FINAL_TYPE(GessoWrappingBar, gesso_wrapping_bar, GTK_TYPE_WIDGET)

/* Returns the height of all rows. */
static int lay_out(GtkWidget *bar, int width, bool allocates)
{
    GtkAllocation place = {0};
    for (GtkWidget *child = gtk_widget_get_first_child(bar); child; child = gtk_widget_get_next_sibling(child)) {
        GtkRequisition size;
        gtk_widget_get_preferred_size(child, NULL, &size);
        if (place.x > 0 && place.x + size.width > width)
            place = (GtkAllocation){.y = place.y + place.height + SPACING};
        if (!gtk_widget_get_next_sibling(child))
            place.x = width - size.width;
        place.width = size.width;
        place.height = MAX(place.height, size.height);
        if (allocates)
            gtk_widget_size_allocate(child, &place, -1);
        place.x += size.width;
    }
    return place.y + place.height;
}

static void measure(GtkWidget *bar, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        *minimum = *natural = lay_out(bar, for_size < 0 ? G_MAXINT : for_size, false);
        return;
    }
    *minimum = *natural = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(bar); child; child = gtk_widget_get_next_sibling(child)) {
        GtkRequisition size;
        gtk_widget_get_preferred_size(child, NULL, &size);
        *minimum = MAX(*minimum, size.width);
        *natural += size.width;
    }
}

static void size_allocate(GtkWidget *bar, int width, int height, int baseline)
{
    lay_out(bar, width, true);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *bar)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void dispose(GObject *object)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(gesso_wrapping_bar_parent_class)->dispose(object);
}

static void gesso_wrapping_bar_class_init(GessoWrappingBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(class)->get_request_mode = get_request_mode;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void gesso_wrapping_bar_init(GessoWrappingBar *bar)
{
}

GtkBox *gesso_wrapping_bar_add_group(GessoWrappingBar *bar)
{
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_widget_set_parent(group, GTK_WIDGET(bar));
    return GTK_BOX(group);
}
