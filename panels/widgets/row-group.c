#include "panels/widgets/row-group.h"

#include "panels/widgets/controls.h"

static const char *const rarely_needed[] = {"Samplers", "Advanced", NULL};

struct _GessoRowGroup {
    GtkBox parent;
    GtkWidget *header, *fold; /* NULL in a group with no name. */
    GtkWidget *body;
    bool folded, held_open;
};

G_DEFINE_FINAL_TYPE(GessoRowGroup, gesso_row_group, GTK_TYPE_BOX)

void gesso_row_group_refresh(GessoRowGroup *group)
{
    if (!group->header)
        return;
    const bool open = !group->folded || group->held_open;
    bool hides_change = false;
    for (GtkWidget *row = gtk_widget_get_first_child(group->body); row && !open; row = gtk_widget_get_next_sibling(row))
        hides_change |= gesso_row_is_changed(GESSO_ROW(row));
    gesso_set_css_class(group->header, "hides-change", hides_change);
    gesso_fold_button_set_open(group->fold, open);
    gtk_widget_set_visible(group->body, open && gtk_widget_get_first_child(group->body));
}

void gesso_row_group_hold_open(GessoRowGroup *group, bool held)
{
    group->held_open = held;
}

static void on_fold_clicked(GessoRowGroup *group)
{
    group->folded = !group->folded || group->held_open;
    group->held_open = false;
    gesso_row_group_refresh(group);
}

static void remove_strays(GtkWidget *box, const GPtrArray *rows)
{
    GtkWidget *next = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(box); child; child = next) {
        next = gtk_widget_get_next_sibling(child);
        if (GESSO_IS_ROW(child) && !g_ptr_array_find((GPtrArray *)rows, child, NULL))
            gtk_widget_unparent(child);
    }
}

void gesso_row_group_set_rows(GessoRowGroup *group, const GPtrArray *rows)
{
    if (group->header)
        remove_strays(group->header, rows);
    remove_strays(group->body, rows);
    GtkWidget *previous = NULL;
    for (guint i = 0; i < rows->len; i++) {
        GtkWidget *row = rows->pdata[i];
        const bool in_header = gesso_row_is_in_header(GESSO_ROW(row));
        GtkWidget *box = in_header ? group->header : group->body;
        if (gtk_widget_get_parent(row) != box)
            gtk_widget_unparent(row);
        gesso_place_child(box, row, in_header ? group->fold : previous);
        if (!in_header)
            previous = row;
    }
}

static void gesso_row_group_class_init(GessoRowGroupClass *class)
{
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "rowgroup");
}

static void gesso_row_group_init(GessoRowGroup *group)
{
    group->body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(group->body, "rows");
    gtk_box_append(GTK_BOX(group), group->body);
}

GessoRowGroup *gesso_row_group_new(const char *name)
{
    GessoRowGroup *group = g_object_new(GESSO_TYPE_ROW_GROUP, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    if (*name == '\0')
        return group;
    group->folded = g_strv_contains(rarely_needed, name);
    group->fold = gesso_fold_button_new(name);
    gtk_widget_set_hexpand(group->fold, TRUE);
    g_signal_connect_swapped(group->fold, "clicked", G_CALLBACK(on_fold_clicked), group);
    group->header = g_object_new(GTK_TYPE_BOX, "hexpand", FALSE, NULL);
    gtk_widget_add_css_class(group->header, "heading-line");
    gtk_box_append(GTK_BOX(group->header), group->fold);
    gtk_box_prepend(GTK_BOX(group), group->header);
    return group;
}
