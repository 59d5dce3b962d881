/* Reaching the private parts of a widget. */
#pragma once

#include <gtk/gtk.h>

/* The first of `type` under `root` whose string `property` is `value`; any of that type if `property` is NULL. */
static inline gpointer find_widget(GtkWidget *root, GType type, const char *property, const char *value)
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(root, type)) {
        g_autofree char *actual = NULL;
        if (property)
            g_object_get(root, property, &actual, NULL);
        if (g_strcmp0(actual, value) == 0)
            return root;
    }
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, type, property, value);
    return found;
}

static inline bool shows_text(GtkTextView *view, const char *expected)
{
    g_autofree char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(view), "text", &text, NULL);
    return g_str_equal(text, expected);
}
