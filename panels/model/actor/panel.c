/* The docked panel, with a page for the selected chunks' material and one for the actor; and what both are made of. */
#include "panels/model/actor/actor-private.h"

#include "panels/widgets/controls.h"

GtkWidget *gesso_actor_label_new(const char *text, const char *css_class)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "single-line-mode", TRUE, NULL);
    gtk_widget_add_css_class(label, css_class);
    return label;
}

GtkWidget *gesso_actor_heading_new(const char *title, GtkWidget *button)
{
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "hexpand", FALSE, NULL);
    GtkWidget *label = gesso_actor_label_new(title, "name");
    gtk_widget_add_css_class(line, "heading-line");
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(line), label);
    if (button)
        gtk_box_append(GTK_BOX(line), button);
    GtkWidget *group =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "css-name", "rowgroup", NULL);
    gtk_box_append(GTK_BOX(group), line);
    return group;
}

GtkWidget *gesso_actor_scroller_new(GtkWidget *column)
{
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", column, "scroll-to-focus", TRUE, "vscroll-policy",
                                       GTK_SCROLL_NATURAL, NULL);
    gtk_widget_add_css_class(column, "column");
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, NULL);
}

/* The page that the user last chose, so that it stays while they step through a folder. */
static const char *last_page = "material";

static void on_page_changed(GtkStack *pages)
{
    const char *name = gtk_stack_get_visible_child_name(pages);
    if (name && gtk_widget_get_mapped(GTK_WIDGET(pages)))
        last_page = g_intern_string(name);
}

static void on_selection_changed(GessoActorSession *session, GtkStack *pages)
{
    if (session->selected->len > 0)
        gtk_stack_set_visible_child_name(pages, "material");
}

GtkWidget *gesso_actor_panel_new(GessoActorSession *session)
{
    GtkStack *pages = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_stack_add_titled(pages, gesso_actor_material_view_new(session), "material", "Material");
    gtk_stack_add_titled(pages, gesso_actor_settings_view_new(session), "actor", "Actor");
    gtk_stack_set_visible_child_name(pages, last_page);
    g_signal_connect(pages, "notify::visible-child-name", G_CALLBACK(on_page_changed), NULL);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(on_selection_changed), pages, 0);
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", pages, NULL);
    gesso_set_accessible_name(switcher, "Properties of");
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(panel, "actor-panel");
    gtk_box_append(GTK_BOX(panel), switcher);
    gtk_box_append(GTK_BOX(panel), GTK_WIDGET(pages));
    return panel;
}
