#include "panels/widgets/controls.h"

#include "panels/widgets/widgets-resources.h"

#define RESOURCES "/org/gesso/widgets"

void gesso_controls_init(void)
{
    static GtkCssProvider *style;
    if (style)
        return;
    GdkDisplay *display = gdk_display_get_default();
    gesso_widgets_register_resource();
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), RESOURCES "/icons");
    style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, RESOURCES "/style.css");
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void gesso_set_accessible_name(GtkWidget *widget, const char *name)
{
    /* A label that GTK has tied to the widget would be read instead. */
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    /* These wrap the button that takes the focus and the clicks. */
    if (GTK_IS_DROP_DOWN(widget) || GTK_IS_MENU_BUTTON(widget))
        gesso_set_accessible_name(gtk_widget_get_first_child(widget), name);
}

void gesso_set_css_class(GtkWidget *widget, const char *name, bool present)
{
    if (present)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

void gesso_set_label_text(GtkWidget *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text))
        gtk_label_set_text(GTK_LABEL(label), text);
}

/* The window holds the shortcuts of a page's actions under its own prefix. */
static char *describe_shortcut(const char *action)
{
    GApplication *application = g_application_get_default();
    if (!GTK_IS_APPLICATION(application))
        return NULL;
    const bool of_page = g_str_has_prefix(action, "page.");
    g_autofree char *mirrored = of_page ? g_strconcat("win", strchr(action, '.'), NULL) : g_strdup(action);
    g_auto(GStrv) shortcuts = gtk_application_get_accels_for_action(GTK_APPLICATION(application), mirrored);
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (!shortcuts[0] || !gtk_accelerator_parse(shortcuts[0], &key, &modifiers))
        return NULL;
    return gtk_accelerator_get_label(key, modifiers);
}

static gboolean on_query_tooltip(GtkWidget *button, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                                 const char *action)
{
    const char *name = gtk_widget_get_tooltip_text(button);
    g_autofree char *shortcut = describe_shortcut(action);
    if (!name || !shortcut)
        return FALSE;
    g_autofree char *text = g_strdup_printf("%s (%s)", name, shortcut);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void free_closure_data(gpointer data, GClosure *closure)
{
    g_free(data);
}

static GtkWidget *dress_button(GtkWidget *button, const char *icon, const char *name, const char *action)
{
    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, name);
    gesso_set_accessible_name(button, name);
    if (action) {
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
        g_signal_connect_data(button, "query-tooltip", G_CALLBACK(on_query_tooltip), g_strdup(action),
                              free_closure_data, 0);
    }
    return button;
}

GtkWidget *gesso_icon_button_new(const char *icon, const char *name, const char *action)
{
    return dress_button(gtk_button_new(), icon, name, action);
}

GtkWidget *gesso_icon_toggle_new(const char *icon, const char *name, const char *action)
{
    return dress_button(gtk_toggle_button_new(), icon, name, action);
}

static gboolean remove_menu(gpointer menu)
{
    gtk_widget_unparent(menu);
    return G_SOURCE_REMOVE;
}

/* A menu closes before it activates the chosen item, and needs its parent for that. */
static void on_menu_closed(GtkWidget *menu)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, remove_menu, g_object_ref(menu), g_object_unref);
}

void gesso_show_menu(GtkWidget *widget, GMenuModel *menu, double x, double y)
{
    GtkWidget *popover = gtk_popover_menu_new_from_model(menu);
    gtk_widget_set_parent(popover, widget);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
    g_signal_connect_object(widget, "unrealize", G_CALLBACK(gtk_widget_unparent), popover, G_CONNECT_SWAPPED);
    gtk_popover_popup(GTK_POPOVER(popover));
}

static void on_menu_touch(GtkGesture *gesture, double x, double y, gpointer show)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    ((GessoMenuWanted)show)(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)), x, y);
}

static void on_menu_click(GtkGesture *gesture, int presses, double x, double y, gpointer show)
{
    on_menu_touch(gesture, x, y, show);
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments, gpointer show)
{
    graphene_rect_t focus;
    if (!gtk_widget_compute_bounds(gtk_root_get_focus(gtk_widget_get_root(widget)), widget, &focus))
        return FALSE;
    ((GessoMenuWanted)show)(widget, focus.origin.x, focus.origin.y + focus.size.height - 1);
    return TRUE;
}

void gesso_add_context_menu(GtkWidget *widget, GessoMenuWanted show)
{
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    g_signal_connect(click, "pressed", G_CALLBACK(on_menu_click), (gpointer)show);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

    GtkGesture *touch = gtk_gesture_long_press_new();
    gtk_gesture_single_set_touch_only(GTK_GESTURE_SINGLE(touch), TRUE);
    g_signal_connect(touch, "pressed", G_CALLBACK(on_menu_touch), (gpointer)show);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(touch));

    GtkEventController *keys = gtk_shortcut_controller_new();
    GtkShortcutTrigger *trigger = gtk_shortcut_trigger_parse_string("Menu|<Shift>F10");
    GtkShortcutAction *action = gtk_callback_action_new(on_menu_key, (gpointer)show, NULL);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys), gtk_shortcut_new(trigger, action));
    gtk_widget_add_controller(widget, keys);
}

GtkWidget *gesso_empty_state_new(const char *icon, const char *guidance, const char *button, const char *action)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "halign",
                                  GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(box, "gesso-empty-state");
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 32, "accessible-role",
                                              GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", guidance, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 44, NULL));
    if (button) {
        GtkWidget *filler = g_object_new(GTK_TYPE_BUTTON, "label", button, "halign", GTK_ALIGN_CENTER, NULL);
        if (action)
            gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(filler), action);
        gtk_box_append(GTK_BOX(box), filler);
    }
    return box;
}

GdkTexture *gesso_texture_new_for_image(GessoImage *image)
{
    g_return_val_if_fail(image && image->format == GESSO_PIXELS_RGBA8, NULL);
    const size_t stride = (size_t)image->width * 4;
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(image->pixels, stride * (size_t)image->height,
                                                          (GDestroyNotify)gesso_image_unref, gesso_image_ref(image));
    return gdk_memory_texture_new(image->width, image->height, GDK_MEMORY_R8G8B8A8, pixels, stride);
}
