#include "panels/widgets/pending.h"

#define HAND_IN_KEY "gesso-hand-in"

void gesso_set_hand_in(GtkWidget *control, GessoHandIn hand_in)
{
    g_object_set_data(G_OBJECT(control), HAND_IN_KEY, (gpointer)hand_in);
}

void gesso_hand_in_edits(GtkWidget *widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    /* An edit may move the focus, or remove the controls round it. */
    g_autoptr(GPtrArray) holders = g_ptr_array_new_with_free_func(g_object_unref);
    for (GtkWidget *each = root ? gtk_root_get_focus(root) : NULL; each; each = gtk_widget_get_parent(each))
        g_ptr_array_add(holders, g_object_ref(each));
    for (guint i = 0; i < holders->len; i++) {
        const GessoHandIn hand_in = (GessoHandIn)g_object_get_data(holders->pdata[i], HAND_IN_KEY);
        if (hand_in && gtk_widget_get_root(holders->pdata[i]))
            hand_in(holders->pdata[i]);
    }
}
