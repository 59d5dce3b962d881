#include "panels/charter/lists/line-list-private.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/pending.h"

#include <math.h>

#define LEAST_SCREEN_HEIGHT 1200

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoLineList, gesso_line_list, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

static int get_scroll(GessoLineList *list)
{
    return list->down ? (int)gtk_adjustment_get_value(list->down) : 0;
}

GessoLineContent gesso_line_list_peek(GessoLineList *list, int index)
{
    GessoLineContent content = {0};
    list->source->describe(index, &content, list->data);
    g_clear_pointer(&content.text, g_free);
    g_clear_pointer(&content.note, g_free);
    return content;
}

int gesso_line_list_find(GessoLineList *list, double y)
{
    const int index = (int)floor((y + get_scroll(list)) / GESSO_LINE_HEIGHT);
    return index >= 0 && index < list->count ? index : -1;
}

static void show_line(GessoLineList *list, GessoLine *line, int index)
{
    GessoLineContent content = {0};
    list->source->describe(index, &content, list->data);
    content.is_hovered = index == list->hovered && !list->is_dragging;
    content.has_cursor = index == list->cursor && gtk_widget_has_visible_focus(GTK_WIDGET(list));
    content.landing = list->is_dragging && index == list->target ? list->landing : GESSO_LANDS_NOWHERE;
    gesso_line_show(line, content);
    if (content.has_cursor)
        gtk_accessible_update_relation(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT, line, -1);
}

static void show_lines(GessoLineList *list, int width, int height)
{
    const int first = get_scroll(list) / GESSO_LINE_HEIGHT;
    const int wanted = CLAMP(list->count - first, 0, height / GESSO_LINE_HEIGHT + 2);
    for (int i = 0; i < (int)list->lines->len; i++)
        gesso_line_set_in_use(list->lines->pdata[i], i < wanted);
    for (int i = 0; i < MIN(wanted, (int)list->lines->len); i++) {
        const GtkAllocation area = {0, (first + i) * GESSO_LINE_HEIGHT - get_scroll(list), width, GESSO_LINE_HEIGHT};
        show_line(list, list->lines->pdata[i], first + i);
        gtk_widget_measure(list->lines->pdata[i], GTK_ORIENTATION_VERTICAL, width, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(list->lines->pdata[i], &area, -1);
    }
}

/* One far out of sight goes to the middle, so that its neighbours show. */
static double scroll_to(GessoLineList *list, int index, int height)
{
    const int top = index * GESSO_LINE_HEIGHT;
    const int nearest = CLAMP(get_scroll(list), top + GESSO_LINE_HEIGHT - height, top);
    return abs(nearest - get_scroll(list)) > height ? top - height / 2.0 : nearest;
}

static void place_entry(GessoLineList *list, int width)
{
    GtkRequisition least;
    gtk_widget_get_preferred_size(list->entry, &least, NULL);
    const GtkAllocation area = {list->entry_start, list->renamed * GESSO_LINE_HEIGHT - get_scroll(list),
                                MAX(width - list->entry_start - 4, least.width), MAX(GESSO_LINE_HEIGHT, least.height)};
    gtk_widget_size_allocate(list->entry, &area, -1);
}

/* It is asked for by queuing a resize: after a mere gtk_widget_queue_allocate, GTK 4.8 at times leaves it out. */
static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoLineList *list = GESSO_LINE_LIST(widget);
    const double value = list->unrevealed >= 0 ? scroll_to(list, list->unrevealed, height) : get_scroll(list);
    list->unrevealed = -1;
    if (list->down) {
        g_signal_handlers_block_matched(list->down, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, list);
        /* With room for a line below the last, where a drag leaves every group. */
        gtk_adjustment_configure(list->down, value, 0, MAX((list->count + 1) * GESSO_LINE_HEIGHT, height),
                                 GESSO_LINE_HEIGHT, height * 0.9, height);
        g_signal_handlers_unblock_matched(list->down, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, list);
    }
    show_lines(list, width, height);
    if (list->entry)
        place_entry(list, width);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int across, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    *minimum = 0;
    *natural = 0;
}

void gesso_line_list_refresh(GessoLineList *list, int count)
{
    const int first = get_scroll(list) / GESSO_LINE_HEIGHT;
    if (count != list->count)
        gtk_widget_queue_resize(GTK_WIDGET(list));
    list->count = count;
    list->cursor = MIN(list->cursor, count - 1);
    for (int i = 0; list->unrevealed < 0 && i < MIN((int)list->lines->len, count - first); i++)
        if (gtk_widget_get_child_visible(list->lines->pdata[i]))
            show_line(list, list->lines->pdata[i], first + i);
}

int gesso_line_list_get_cursor(GessoLineList *list)
{
    return list->cursor;
}

void gesso_line_list_set_cursor(GessoLineList *list, int index)
{
    list->cursor = index;
}

void gesso_line_list_reveal(GessoLineList *list, int index)
{
    const int height = gtk_widget_get_height(GTK_WIDGET(list));
    if (index < 0 || (height > 0 && list->unrevealed < 0 && scroll_to(list, index, height) == get_scroll(list)))
        return;
    list->unrevealed = index;
    gtk_widget_queue_resize(GTK_WIDGET(list));
}

/* Renaming */

static gboolean remove_entry(gpointer entry)
{
    if (gtk_widget_get_parent(entry))
        gtk_widget_unparent(entry);
    return G_SOURCE_REMOVE;
}

static void end_renaming(GessoLineList *list, bool keep, bool takes_focus)
{
    GtkWidget *entry = g_steal_pointer(&list->entry);
    if (!entry)
        return;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    if (takes_focus)
        gtk_widget_grab_focus(GTK_WIDGET(list));
    /* Not at once: GTK may be in the middle of moving the focus out of it. But before the next frame. */
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, remove_entry, g_object_ref(entry), g_object_unref);
    if (keep)
        list->source->rename(text, list->data);
}

static void accept_name(GtkWidget *entry)
{
    end_renaming(GESSO_LINE_LIST(gtk_widget_get_parent(entry)), true, true);
}

/* It is also left when the window is, as happens for a moment after a menu closes; the name can still be typed then. */
static void on_entry_left(GessoLineList *list)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(list));
    GtkWidget *focus = window ? gtk_root_get_focus(window) : NULL;
    if (!focus || !list->entry || !gtk_widget_is_ancestor(focus, list->entry))
        end_renaming(list, true, false);
}

static gboolean on_entry_key(GessoLineList *list, guint key)
{
    if (key == GDK_KEY_Escape)
        end_renaming(list, false, true);
    return key == GDK_KEY_Escape;
}

void gesso_line_list_begin_renaming(GessoLineList *list, int index, const char *text)
{
    if (list->entry || index < 0 || index >= list->count)
        return;
    const GessoLineContent content = gesso_line_list_peek(list, index);
    list->renamed = index;
    list->entry_start = gesso_line_get_text_start(&content) - 4;
    list->entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 1, "truncate-multiline", TRUE, NULL);
    gesso_set_accessible_name(list->entry, "New Name");
    gesso_set_hand_in(list->entry, accept_name);
    g_signal_connect(list->entry, "activate", G_CALLBACK(accept_name), NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_entry_left), list);
    gtk_widget_add_controller(list->entry, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_entry_key), list);
    gtk_widget_add_controller(list->entry, keys);
    gtk_widget_set_parent(list->entry, GTK_WIDGET(list));
    gesso_line_list_reveal(list, index);
    gtk_widget_grab_focus(list->entry);
}

/* The widget */

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    GessoLineList *list = GESSO_LINE_LIST(widget);
    const int index = by_keyboard ? list->cursor : gesso_line_list_find(list, y);
    if (index < 0 || list->is_dragging || gtk_widget_get_focus_child(widget))
        return FALSE;
    const GessoLineContent content = gesso_line_list_peek(list, index);
    const GessoLinePart part = gesso_line_find_part(&content, x, gtk_widget_get_width(widget));
    g_autofree char *text = list->source->explain(index, list->data);
    if (part == GESSO_PART_HIDDEN)
        gtk_tooltip_set_text(tooltip, content.hidden == GESSO_SWITCH_ON ? "Show" : "Hide");
    else if (part == GESSO_PART_LOCKED)
        gtk_tooltip_set_text(tooltip, content.locked == GESSO_SWITCH_ON ? "Unlock" : "Lock");
    else
        gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

/* As many as the screen has room for, since GTK takes no new children while it lays a widget out. */
static void map(GtkWidget *widget)
{
    GessoLineList *list = GESSO_LINE_LIST(widget);
    GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(widget));
    int height = LEAST_SCREEN_HEIGHT;
    for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        GdkRectangle area;
        gdk_monitor_get_geometry(monitor, &area);
        height = MAX(height, area.height);
    }
    while ((int)list->lines->len < height / GESSO_LINE_HEIGHT + 2) {
        GessoLine *line = g_object_new(GESSO_TYPE_LINE, NULL);
        gtk_widget_insert_before(GTK_WIDGET(line), widget, list->entry);
        gesso_line_set_in_use(line, false);
        g_ptr_array_add(list->lines, line);
    }
    GTK_WIDGET_CLASS(gesso_line_list_parent_class)->map(widget);
}

static void state_flags_changed(GtkWidget *widget, GtkStateFlags before)
{
    GessoLineList *list = GESSO_LINE_LIST(widget);
    GTK_WIDGET_CLASS(gesso_line_list_parent_class)->state_flags_changed(widget, before);
    if (list->source)
        gesso_line_list_refresh(list, list->count);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    GessoLineList *list = GESSO_LINE_LIST(object);
    if (id == PROP_HADJUSTMENT)
        g_set_object(&list->across, g_value_get_object(value));
    if (id != PROP_VADJUSTMENT)
        return;
    if (list->down)
        g_signal_handlers_disconnect_by_data(list->down, list);
    g_clear_object(&list->down);
    if (!g_value_get_object(value))
        return;
    list->down = g_object_ref_sink(g_value_get_object(value));
    g_signal_connect_object(list->down, "value-changed", G_CALLBACK(gtk_widget_queue_resize), list, G_CONNECT_SWAPPED);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    GessoLineList *list = GESSO_LINE_LIST(object);
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        g_value_set_object(value, id == PROP_HADJUSTMENT ? list->across : list->down);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void dispose(GObject *object)
{
    GessoLineList *list = GESSO_LINE_LIST(object);
    list->entry = NULL;
    list->count = 0;
    g_ptr_array_set_size(list->lines, 0);
    GtkWidget *child = NULL;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(list))))
        gtk_widget_unparent(child);
    g_clear_object(&list->across);
    g_clear_object(&list->down);
    G_OBJECT_CLASS(gesso_line_list_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(GESSO_LINE_LIST(object)->lines);
    G_OBJECT_CLASS(gesso_line_list_parent_class)->finalize(object);
}

static void gesso_line_list_class_init(GessoLineListClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->set_property = set_property;
    object->get_property = get_property;
    object->dispose = dispose;
    object->finalize = finalize;
    widget->map = map;
    widget->query_tooltip = query_tooltip;
    widget->state_flags_changed = state_flags_changed;
    g_object_class_override_property(object, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object, PROP_VSCROLL_POLICY, "vscroll-policy");
    gtk_widget_class_set_css_name(widget, "linelist");
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_TREE);
}

static void gesso_line_list_init(GessoLineList *list)
{
    list->lines = g_ptr_array_new();
    list->cursor = -1;
    list->hovered = -1;
    list->unrevealed = -1;
    list->pressed = -1;
    gtk_widget_set_layout_manager(GTK_WIDGET(list), gtk_custom_layout_new(NULL, measure, allocate));
    gesso_line_list_add_input(list);
}

GessoLineList *gesso_line_list_new(const GessoLineSource *source, gpointer data, const char *name)
{
    GessoLineList *list = g_object_new(GESSO_TYPE_LINE_LIST, "focusable", TRUE, "has-tooltip", TRUE, "overflow",
                                       GTK_OVERFLOW_HIDDEN, NULL);
    list->source = source;
    list->data = data;
    gesso_set_accessible_name(GTK_WIDGET(list), name);
    return list;
}
