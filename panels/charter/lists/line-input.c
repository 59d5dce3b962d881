/* What the pointer and the keys do in a list of lines. */
#include "panels/charter/lists/line-list-private.h"

#include "panels/widgets/controls.h"

#include <math.h>

#define DRAG_THRESHOLD 5
#define SCROLL_PACE 0.4 /* Of how far the pointer is into the edge, in each frame. */
#define CHOOSING_KEYS (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

static void redraw(GessoLineList *list)
{
    gesso_line_list_refresh(list, list->count);
}

static void choose(GessoLineList *list, int index, GdkModifierType held)
{
    list->cursor = index;
    list->source->choose(index, held & CHOOSING_KEYS, list->data);
    redraw(list);
}

/* The pointer */

static bool is_on_list(GessoLineList *list, double x, double y)
{
    return gtk_widget_pick(GTK_WIDGET(list), x, y, GTK_PICK_DEFAULT) == GTK_WIDGET(list);
}

static void on_pressed(GtkEventController *click, int presses, double x, double y, GessoLineList *list)
{
    list->pressed = -1;
    list->choice_waits = false;
    if (!is_on_list(list, x, y))
        return;
    gtk_widget_grab_focus(GTK_WIDGET(list));
    const GdkModifierType held = gtk_event_controller_get_current_event_state(click) & CHOOSING_KEYS;
    const int index = gesso_line_list_find(list, y);
    const GessoLineContent content = index >= 0 ? gesso_line_list_peek(list, index) : (GessoLineContent){0};
    const GessoLinePart part = gesso_line_find_part(&content, x, gtk_widget_get_width(GTK_WIDGET(list)));
    if (part != GESSO_PART_TEXT) {
        list->source->flip(index, part, list->data);
    } else if (presses == 2 && index >= 0 && !held) {
        list->source->activate(index, list->data);
    } else {
        list->pressed = index;
        list->choice_waits = content.is_selected && !held;
        if (!list->choice_waits)
            choose(list, index, held);
    }
}

static void aim(GessoLineList *list)
{
    const double place = (list->drag_y + gtk_adjustment_get_value(list->down)) / GESSO_LINE_HEIGHT;
    const double part = place - floor(place);
    const int index = gesso_line_list_find(list, list->drag_y);
    list->target = index >= 0 ? index : list->count - 1;
    list->landing = part < 0.5 && index >= 0 ? GESSO_LANDS_BEFORE : GESSO_LANDS_AFTER;
    if (index >= 0 && fabs(part - 0.5) < 0.3 && list->source->takes(index, GESSO_LANDS_INSIDE, list->data))
        list->landing = GESSO_LANDS_INSIDE;
    else if (place < 0 || (index >= 0 && !list->source->takes(index, list->landing, list->data)))
        list->landing = GESSO_LANDS_NOWHERE;
    redraw(list);
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GessoLineList *list = GESSO_LINE_LIST(widget);
    const double over = fmin(list->drag_y - GESSO_LINE_HEIGHT / 2.0, 0) +
                        fmax(list->drag_y - gtk_widget_get_height(widget) + GESSO_LINE_HEIGHT / 2.0, 0);
    if (over != 0) {
        gtk_adjustment_set_value(list->down, gtk_adjustment_get_value(list->down) + over * SCROLL_PACE);
        aim(list);
    }
    return G_SOURCE_CONTINUE;
}

static void on_drag_update(GtkGestureDrag *drag, double x, double y, GessoLineList *list)
{
    if (!list->is_dragging && list->pressed >= 0 && list->source->drop && hypot(x, y) >= DRAG_THRESHOLD) {
        list->is_dragging = true;
        list->scroller = gtk_widget_add_tick_callback(GTK_WIDGET(list), scroll_at_edge, NULL, NULL);
        gtk_widget_set_cursor_from_name(GTK_WIDGET(list), "grabbing");
    }
    if (!list->is_dragging)
        return;
    gtk_gesture_drag_get_start_point(drag, NULL, &list->drag_y);
    list->drag_y += y;
    aim(list);
}

static void stop_dragging(GessoLineList *list)
{
    if (list->is_dragging)
        gtk_widget_remove_tick_callback(GTK_WIDGET(list), list->scroller);
    gtk_widget_set_cursor(GTK_WIDGET(list), NULL);
    list->is_dragging = false;
    list->pressed = -1;
    redraw(list);
}

static void on_drag_end(GtkGestureDrag *drag, double x, double y, GessoLineList *list)
{
    double start = 0;
    gtk_gesture_drag_get_start_point(drag, &start, NULL);
    const bool is_over = start + x >= 0 && start + x < gtk_widget_get_width(GTK_WIDGET(list));
    if (list->is_dragging && list->landing && is_over)
        list->source->drop(gesso_line_list_find(list, list->drag_y), list->landing, list->data);
    else if (!list->is_dragging && list->pressed >= 0 && list->pressed < list->count && list->choice_waits)
        choose(list, list->pressed, 0);
    stop_dragging(list);
}

static void on_motion(GessoLineList *list, double x, double y)
{
    const int index = gesso_line_list_find(list, y);
    if (index == list->hovered)
        return;
    list->hovered = index;
    redraw(list);
}

static void on_leave(GessoLineList *list)
{
    list->hovered = -1;
    redraw(list);
}

/* From the keyboard, the place is the list's bottom left corner. */
static void show_menu(GtkWidget *widget, double x, double y)
{
    GessoLineList *list = GESSO_LINE_LIST(widget);
    const int height = gtk_widget_get_height(widget);
    const int index = gesso_line_list_find(list, y);
    gtk_widget_grab_focus(widget);
    if (x == 0 && y == height - 1)
        y = CLAMP((list->cursor + 1) * GESSO_LINE_HEIGHT - gtk_adjustment_get_value(list->down), 0, height - 1);
    else if (index < 0 || !gesso_line_list_peek(list, index).is_selected)
        choose(list, index, 0);
    list->source->show_menu(widget, x, y, list->data);
}

/* The keys */

static int find_parent(GessoLineList *list, int depth)
{
    int index = list->cursor;
    while (depth > 0 && index > 0 && gesso_line_list_peek(list, index).depth >= depth)
        index--;
    return index;
}

/* Where a key takes the cursor, or G_MININT. */
static int find_step(GessoLineList *list, guint key, const GessoLineContent *content)
{
    const int page = MAX(gtk_widget_get_height(GTK_WIDGET(list)) / GESSO_LINE_HEIGHT - 1, 1);
    switch (key) {
    case GDK_KEY_Up:
        return list->cursor - 1;
    case GDK_KEY_Down:
        return list->cursor + 1;
    case GDK_KEY_Page_Up:
        return list->cursor - page;
    case GDK_KEY_Page_Down:
        return list->cursor + page;
    case GDK_KEY_Home:
        return 0;
    case GDK_KEY_End:
        return list->count - 1;
    case GDK_KEY_Left:
        return find_parent(list, content->depth);
    case GDK_KEY_Right:
        return list->cursor + (content->fold == GESSO_FOLD_OPEN);
    default:
        return G_MININT;
    }
}

static bool act_on_cursor(GessoLineList *list, guint key, GdkModifierType held, const GessoLineContent *content)
{
    if ((key == GDK_KEY_Left && content->fold == GESSO_FOLD_OPEN) ||
        (key == GDK_KEY_Right && content->fold == GESSO_FOLD_CLOSED))
        list->source->flip(list->cursor, GESSO_PART_FOLD, list->data);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        list->source->activate(list->cursor, list->data);
    else if (key == GDK_KEY_space)
        choose(list, list->cursor, held);
    else
        return false;
    return true;
}

static gboolean on_key(GessoLineList *list, guint key, guint code, GdkModifierType held)
{
    if (key == GDK_KEY_Escape && list->is_dragging) {
        stop_dragging(list);
        return TRUE;
    }
    if (list->count == 0 || held & GDK_ALT_MASK || !gtk_widget_is_focus(GTK_WIDGET(list)))
        return FALSE;
    const GessoLineContent content = gesso_line_list_peek(list, MAX(list->cursor, 0));
    if (list->cursor >= 0 && act_on_cursor(list, key, held, &content))
        return TRUE;
    const int step = find_step(list, key, &content);
    if (step == G_MININT)
        return FALSE;
    list->cursor = CLAMP(step, 0, list->count - 1);
    gesso_line_list_reveal(list, list->cursor);
    if (held & GDK_CONTROL_MASK)
        redraw(list);
    else
        choose(list, list->cursor, held);
    return TRUE;
}

void gesso_line_list_add_input(GessoLineList *list)
{
    GtkWidget *widget = GTK_WIDGET(list);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), list);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), list);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), list);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(stop_dragging), list);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), list);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), list);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), list);
    gtk_widget_add_controller(widget, keys);
    gesso_add_context_menu(widget, show_menu);
}
