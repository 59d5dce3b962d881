#include "panels/widgets/controls.h"

#include "panels/widgets/icons/icon-resources.h"
#include "panels/widgets/widgets-resources.h"

#define RESOURCES "/org/gesso/widgets"
#define REFUSAL_MILLISECONDS 700
#define CHEQUER_PIXELS 6

void gesso_controls_init(void)
{
    static GtkCssProvider *style;
    if (style)
        return;
    GdkDisplay *display = gdk_display_get_default();
    gesso_widgets_register_resource();
    gesso_icons_register_resource();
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

void gesso_place_child(GtkWidget *box, GtkWidget *child, GtkWidget *previous)
{
    if (gtk_widget_get_parent(child) != box)
        gtk_box_insert_child_after(GTK_BOX(box), child, previous);
    else if (gtk_widget_get_prev_sibling(child) != previous)
        gtk_box_reorder_child_after(GTK_BOX(box), child, previous);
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

GtkWidget *gesso_decoration_new(const char *icon)
{
    GtkWidget *image = gtk_image_new_from_icon_name(icon);
    gtk_accessible_update_state(GTK_ACCESSIBLE(image), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE, -1);
    return image;
}

GtkWidget *gesso_fold_button_new(const char *title)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_append(GTK_BOX(line), gesso_decoration_new(NULL));
    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END,
                                               "single-line-mode", TRUE, NULL));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", line, NULL);
    gtk_widget_add_css_class(button, "fold");
    gesso_set_accessible_name(button, title);
    gesso_fold_button_set_open(button, false);
    return button;
}

void gesso_fold_button_set_open(GtkWidget *button, bool open)
{
    GtkImage *arrow = GTK_IMAGE(gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button))));
    const char *icon = open ? "pan-down-symbolic" : "pan-end-symbolic";
    if (g_strcmp0(gtk_image_get_icon_name(arrow), icon) == 0)
        return;
    gtk_image_set_from_icon_name(arrow, icon);
    gtk_accessible_update_state(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_STATE_EXPANDED, (int)open, -1);
}

static gboolean end_refusal(gpointer widget)
{
    gtk_widget_remove_css_class(widget, "refused");
    return G_SOURCE_REMOVE;
}

void gesso_flash_refusal(GtkWidget *widget)
{
    gtk_widget_error_bell(widget);
    gtk_widget_add_css_class(widget, "refused");
    g_timeout_add_full(G_PRIORITY_DEFAULT, REFUSAL_MILLISECONDS, end_refusal, g_object_ref(widget), g_object_unref);
}

void gesso_snapshot_chequer(GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    static const GdkRGBA light = {0.62F, 0.62F, 0.62F, 1};
    static const GdkRGBA dark = {0.42F, 0.42F, 0.42F, 1};
    const float side = CHEQUER_PIXELS;
    gtk_snapshot_append_color(snapshot, &light, area);
    for (int row = 0; row * side < area->size.height; row++)
        for (int column = row % 2; column * side < area->size.width; column += 2) {
            graphene_rect_t square =
                GRAPHENE_RECT_INIT(area->origin.x + column * side, area->origin.y + row * side, side, side);
            graphene_rect_intersection(&square, area, &square);
            gtk_snapshot_append_color(snapshot, &dark, &square);
        }
}

void gesso_install_edit_signals(gpointer class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    g_signal_new("drag-begun", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("edited", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("drag-ended", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

GtkWidget *gesso_empty_state_new(const char *icon, const char *guidance, const char *button, const char *action)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "halign",
                                  GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(box, "gesso-empty-state");
    gtk_box_append(GTK_BOX(box), gesso_decoration_new(icon));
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

GtkDropTarget *gesso_add_file_target(GtkWidget *widget)
{
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){GDK_TYPE_FILE_LIST, G_TYPE_FILE}, 2);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
    return target;
}

static GFile *get_dropped_file(const GValue *value)
{
    if (!G_VALUE_HOLDS(value, GDK_TYPE_FILE_LIST))
        return g_value_get_object(value);
    const GSList *files = g_value_get_boxed(value);
    return files ? files->data : NULL;
}

const char *gesso_get_dropped_path(const GValue *value)
{
    GFile *file = get_dropped_file(value);
    const char *path = file ? g_file_peek_path(file) : NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : NULL;
}
