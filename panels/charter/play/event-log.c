#include "panels/charter/play/event-log.h"

#include "panels/widgets/controls.h"

#define LINE_KEY "gesso-event-line"
#define MOST_LINES 16 /* Of one row: enough for any error. */

typedef struct {
    double time;
    const char *icon, *style;
    char *text;
    GessoNodeId entity;
    char *file;
    int line;
} Line;

struct _GessoEventLog {
    AdwBin parent;
    GessoLevelSession *session;
    GListStore *lines; /* Plain objects, each with a Line. */
    GtkWidget *stack, *status, *list;
    GtkAdjustment *scroll;
    bool follows; /* It is scrolled to its end, and stays there. */
    int pinned_frames;
};

G_DEFINE_FINAL_TYPE(GessoEventLog, gesso_event_log, ADW_TYPE_BIN)

static void free_line(gpointer data)
{
    Line *line = data;
    g_free(line->text);
    g_free(line->file);
    g_free(line);
}

static const Line *get_line(GessoEventLog *log, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(log->lines), position);
    return g_object_get_data(item, LINE_KEY);
}

static Line describe_event(const GessoPlayEvent *event)
{
    g_autofree char *entity = gesso_play_name_entity(event->entity);
    Line line = {event->time, "gesso-region-symbolic", .entity = event->entity->id};
    switch (event->type) {
    case GESSO_PLAY_SPAWN:
        line.icon = "gesso-spawner-symbolic";
        line.text = g_strdup_printf("%s spawns", event->text);
        break;
    case GESSO_PLAY_ARRIVE:
        line.icon = "gesso-marker-symbolic";
        line.text = g_strdup_printf("%s arrives at %s", event->text, entity);
        break;
    case GESSO_PLAY_LOG:
    case GESSO_PLAY_RELOAD:
        line.icon = "gesso-snippet-symbolic";
        line.style = "accent";
        line.text = g_strdup_printf("%s: %s", entity, event->type == GESSO_PLAY_LOG ? event->text : "script reloaded");
        break;
    default:
        line.text =
            g_strdup_printf("%s %s %s", event->text, event->type == GESSO_PLAY_ENTER ? "enters" : "leaves", entity);
    }
    return line;
}

static Line describe_finding(const GessoFinding *finding, double time)
{
    const bool is_error = finding->severity == GESSO_SEVERITY_ERROR;
    return (Line){time,
                  is_error ? "gesso-error-symbolic" : "gesso-warning-symbolic",
                  is_error ? "error" : "warning",
                  finding->line > 0 ? g_strdup_printf("%s (line %d)", finding->message, finding->line)
                                    : g_strdup(finding->message),
                  finding->entity,
                  g_strdup(finding->file),
                  finding->line};
}

static double find_end(GessoEventLog *log)
{
    return gtk_adjustment_get_upper(log->scroll) - gtk_adjustment_get_page_size(log->scroll);
}

static gboolean scroll_to_end(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GessoEventLog *log = GESSO_EVENT_LOG(widget);
    if (log->follows)
        gtk_adjustment_set_value(log->scroll, find_end(log));
    return --log->pinned_frames > 0;
}

/* The list moves by itself as it measures new rows, so it is held at its end until it has. */
static void follow(GessoEventLog *log)
{
    if (!log->follows)
        return;
    if (log->pinned_frames == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(log), scroll_to_end, NULL, NULL);
    log->pinned_frames = 3;
}

static void on_scrolled(GessoEventLog *log)
{
    if (log->pinned_frames == 0)
        log->follows = gtk_adjustment_get_value(log->scroll) > find_end(log) - 8;
}

/* Lines may come so fast that it is always held. */
static gboolean on_wheel(GessoEventLog *log, double across, double down)
{
    log->follows = log->follows && down >= 0;
    return GDK_EVENT_PROPAGATE;
}

void gesso_event_log_add(GessoEventLog *log, const GArray *notes)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < notes->len; i++) {
        const GessoRunNote *note = &g_array_index(notes, GessoRunNote, i);
        Line *line = g_new(Line, 1);
        *line =
            note->finding.message ? describe_finding(&note->finding, note->event.time) : describe_event(&note->event);
        g_strdelimit(line->text, "\r\n", ' ');
        GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
        g_object_set_data_full(item, LINE_KEY, line, free_line);
        g_ptr_array_add(items, item);
    }
    if (items->len == 0)
        return;
    const guint count = g_list_model_get_n_items(G_LIST_MODEL(log->lines));
    const guint excess = count + items->len > GESSO_MOST_NOTES ? MIN(count + items->len - GESSO_MOST_NOTES, count) : 0;
    follow(log);
    g_list_store_splice(log->lines, 0, excess, NULL, 0);
    g_list_store_splice(log->lines, count - excess, 0, items->pdata, items->len);
}

void gesso_event_log_begin(GessoEventLog *log)
{
    g_list_store_remove_all(log->lines);
    log->follows = true;
    gtk_stack_set_visible_child_name(GTK_STACK(log->stack), "lines");
}

void gesso_event_log_set_status(GessoEventLog *log, const char *text)
{
    gesso_set_label_text(log->status, text);
}

static void on_activate(GessoEventLog *log, guint position)
{
    const Line *line = get_line(log, position);
    if (!log->session)
        return;
    if (gesso_level_find(gesso_level_session_get_level(log->session), line->entity))
        gesso_level_session_select_one(log->session, line->entity, GESSO_SELECT_ONLY);
    gboolean is_shown;
    if (line->file)
        g_signal_emit_by_name(log->session, "place-sought", &(GessoPlace){line->file, line->line, 0}, &is_shown);
}

static void copy_all(GessoEventLog *log)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(log->lines)); i++)
        g_string_append_printf(text, "%.2f\t%s\n", get_line(log, i)->time, get_line(log, i)->text);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(log)), text->str);
}

static void set_up_row(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *row =
        g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-start", 4, "margin-end", 4, "height-request", 20, NULL);
    GtkWidget *time = g_object_new(GTK_TYPE_LABEL, "width-chars", 5, "xalign", 1.0F, NULL);
    gtk_widget_set_css_classes(time, (const char *[]){"dim-label", "numeric", NULL});
    gtk_box_append(GTK_BOX(row), time);
    gtk_box_append(GTK_BOX(row), gesso_decoration_new("gesso-region-symbolic"));
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", MOST_LINES, NULL));
    gtk_list_item_set_child(item, row);
}

static void bind_row(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    const Line *line = g_object_get_data(gtk_list_item_get_item(item), LINE_KEY);
    GtkWidget *row = gtk_list_item_get_child(item);
    GtkWidget *time = gtk_widget_get_first_child(row);
    GtkWidget *icon = gtk_widget_get_next_sibling(time);
    GtkWidget *text = gtk_widget_get_last_child(row);
    g_autofree char *seconds = g_strdup_printf("%.2f", line->time);
    gtk_label_set_text(GTK_LABEL(time), seconds);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), line->icon);
    gtk_widget_set_css_classes(icon, (const char *[]){line->style ? line->style : "dim-label", NULL});
    gtk_label_set_text(GTK_LABEL(text), line->text);
    gtk_widget_set_tooltip_text(text, line->text);
    gesso_set_accessible_name(gtk_widget_get_parent(row), line->text);
}

static GtkWidget *build_list(GessoEventLog *log)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    GtkNoSelection *model = gtk_no_selection_new(g_object_ref(G_LIST_MODEL(log->lines)));
    log->list = gtk_list_view_new(GTK_SELECTION_MODEL(model), factory);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(log->list), TRUE);
    gesso_set_accessible_name(log->list, "Event log");
    g_signal_connect_swapped(log->list, "activate", G_CALLBACK(on_activate), log);
    GtkWidget *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", log->list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
    log->scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(window));
    g_signal_connect_object(log->scroll, "changed", G_CALLBACK(follow), log, G_CONNECT_SWAPPED);
    g_signal_connect_object(log->scroll, "value-changed", G_CALLBACK(on_scrolled), log, G_CONNECT_SWAPPED);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_wheel), log);
    gtk_widget_add_controller(log->list, wheel);
    return window;
}

static GtkWidget *build_bar(GessoEventLog *log)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "gesso-toolbar");
    log->status = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                               "margin-start", 6, NULL);
    gtk_widget_add_css_class(log->status, "numeric");
    GtkWidget *copy = gesso_icon_button_new("edit-copy-symbolic", "Copy the events", NULL);
    g_signal_connect_swapped(copy, "clicked", G_CALLBACK(copy_all), log);
    gtk_box_append(GTK_BOX(bar), log->status);
    gtk_box_append(GTK_BOX(bar), copy);
    return bar;
}

GtkWidget *gesso_event_log_new(GessoLevelSession *session)
{
    GessoEventLog *log = g_object_new(GESSO_TYPE_EVENT_LOG, NULL);
    g_set_weak_pointer(&log->session, session);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), build_bar(log));
    gtk_box_append(GTK_BOX(box), build_list(log));
    log->stack = gtk_stack_new();
    gtk_stack_add_named(GTK_STACK(log->stack),
                        gesso_empty_state_new("media-playback-start-symbolic",
                                              "Play the level to see who spawns, enters and arrives.", "Play",
                                              "page.play-level"),
                        "empty");
    gtk_stack_add_named(GTK_STACK(log->stack), box, "lines");
    adw_bin_set_child(ADW_BIN(log), log->stack);
    return GTK_WIDGET(log);
}

static void dispose(GObject *object)
{
    GessoEventLog *log = GESSO_EVENT_LOG(object);
    G_OBJECT_CLASS(gesso_event_log_parent_class)->dispose(object);
    g_clear_weak_pointer(&log->session);
    g_clear_object(&log->lines);
}

static void gesso_event_log_class_init(GessoEventLogClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void gesso_event_log_init(GessoEventLog *log)
{
    log->lines = g_list_store_new(G_TYPE_OBJECT);
}
