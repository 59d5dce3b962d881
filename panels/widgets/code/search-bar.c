#include "panels/widgets/code/search-bar.h"

#include "panels/widgets/code/mirror.h"
#include "panels/widgets/controls.h"

struct _GessoSearchBar {
    GtkBox parent;
    GessoCodeView *view;
    GtkTextBuffer *buffer;
    GtkSourceSearchSettings *settings;
    GtkSourceSearchContext *search; /* NULL while closed. */
    GtkWidget *pattern, *count, *replacement, *replace_row, *replace_toggle;
};

G_DEFINE_FINAL_TYPE(GessoSearchBar, gesso_search_bar, GTK_TYPE_BOX)

static void show_fault(GtkWidget *entry, bool faulty, const GError *error)
{
    if (faulty)
        gtk_widget_add_css_class(entry, "error");
    else
        gtk_widget_remove_css_class(entry, "error");
    gtk_widget_set_tooltip_text(entry, error ? error->message : NULL);
}

static void update_count(GessoSearchBar *bar)
{
    if (!bar->search)
        return;
    const int count = gtk_source_search_context_get_occurrences_count(bar->search);
    g_autoptr(GError) error = gtk_source_search_context_get_regex_error(bar->search);
    if (count < 0 && !error)
        return; /* Still counting. */
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_selection_bounds(bar->buffer, &start, &end);
    const int position = gtk_source_search_context_get_occurrence_position(bar->search, &start, &end);
    const bool asked = gtk_source_search_settings_get_search_text(bar->settings) != NULL;
    g_autofree char *found = position > 0 ? g_strdup_printf("%d of %d", position, count)
                             : count > 0  ? g_strdup_printf("%d found", count)
                                          : g_strdup("None");
    gtk_label_set_text(GTK_LABEL(bar->count), !asked ? "" : error ? "Invalid" : found);
    show_fault(bar->pattern, asked && count <= 0, error);
}

static void select_match(GessoSearchBar *bar, const GtkTextIter *from, bool forward)
{
    GtkTextIter start;
    GtkTextIter end;
    const bool found = forward ? gtk_source_search_context_forward(bar->search, from, &start, &end, NULL)
                               : gtk_source_search_context_backward(bar->search, from, &start, &end, NULL);
    if (found) {
        gtk_text_buffer_select_range(bar->buffer, &start, &end);
        gesso_code_view_reveal_cursor(bar->view);
    } else {
        gtk_text_buffer_place_cursor(bar->buffer, from);
    }
    update_count(bar);
}

static void on_settings_changed(GessoSearchBar *bar)
{
    if (!bar->search)
        return;
    GtkTextIter start;
    gtk_text_buffer_get_selection_bounds(bar->buffer, &start, NULL);
    select_match(bar, &start, true);
}

static void start_searching(GessoSearchBar *bar)
{
    gtk_widget_show(GTK_WIDGET(bar));
    if (bar->search)
        return;
    bar->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(bar->buffer), bar->settings);
    g_signal_connect_object(bar->search, "notify::occurrences-count", G_CALLBACK(update_count), bar, G_CONNECT_SWAPPED);
}

void gesso_search_bar_open(GessoSearchBar *bar, bool replacing)
{
    GtkTextIter start;
    GtkTextIter end;
    const bool selected = gtk_text_buffer_get_selection_bounds(bar->buffer, &start, &end);
    const bool is_match =
        bar->search && gtk_source_search_context_get_occurrence_position(bar->search, &start, &end) > 0;
    if (selected && !is_match && gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
        g_autofree char *text = gtk_text_iter_get_text(&start, &end);
        g_autofree char *escaped = g_regex_escape_string(text, -1);
        gtk_editable_set_text(GTK_EDITABLE(bar->pattern),
                              gtk_source_search_settings_get_regex_enabled(bar->settings) ? escaped : text);
    }
    start_searching(bar);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(bar->replace_toggle),
                                 replacing && gtk_text_view_get_editable(GTK_TEXT_VIEW(bar->view)));
    gtk_widget_grab_focus(bar->pattern);
    gtk_editable_select_region(GTK_EDITABLE(bar->pattern), 0, -1);
    update_count(bar);
}

void gesso_search_bar_step(GessoSearchBar *bar, bool forward)
{
    if (!gtk_source_search_settings_get_search_text(bar->settings)) {
        gesso_search_bar_open(bar, gtk_widget_get_visible(bar->replace_row));
        return;
    }
    start_searching(bar);
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_selection_bounds(bar->buffer, &start, &end);
    select_match(bar, forward ? &end : &start, forward);
}

static void find_next(GessoSearchBar *bar)
{
    gesso_search_bar_step(bar, true);
}

static void find_previous(GessoSearchBar *bar)
{
    gesso_search_bar_step(bar, false);
}

static void close_bar(GessoSearchBar *bar)
{
    gtk_widget_grab_focus(GTK_WIDGET(bar->view));
    gtk_widget_hide(GTK_WIDGET(bar));
}

static void on_hide(GessoSearchBar *bar)
{
    g_clear_object(&bar->search);
}

static bool can_replace(GessoSearchBar *bar)
{
    return bar->search && gtk_text_view_get_editable(GTK_TEXT_VIEW(bar->view));
}

/* The cursor tells which match is meant, as the view loses its selection whenever an entry gains one. */
static bool find_match_at_cursor(GessoSearchBar *bar, GtkTextIter *start, GtkTextIter *end)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_selection_bounds(bar->buffer, &cursor, NULL);
    return gtk_source_search_context_forward(bar->search, &cursor, start, end, NULL) &&
           gtk_text_iter_equal(start, &cursor);
}

/* Away from a match, only finds one, so that nothing changes unseen. */
static void replace(GessoSearchBar *bar)
{
    if (!can_replace(bar))
        return;
    GtkTextIter start;
    GtkTextIter end;
    g_autoptr(GError) error = NULL;
    const char *text = gtk_editable_get_text(GTK_EDITABLE(bar->replacement));
    if (find_match_at_cursor(bar, &start, &end)) {
        gesso_text_mirror_begin_action(bar->buffer, "Replace");
        if (gtk_source_search_context_replace(bar->search, &start, &end, text, -1, &error))
            gtk_text_buffer_place_cursor(bar->buffer, &end);
        gtk_text_buffer_end_user_action(bar->buffer);
    }
    show_fault(bar->replacement, error != NULL, error);
    if (!error)
        find_next(bar);
}

static void replace_all(GessoSearchBar *bar)
{
    if (!can_replace(bar))
        return;
    g_autoptr(GError) error = NULL;
    const char *text = gtk_editable_get_text(GTK_EDITABLE(bar->replacement));
    gesso_text_mirror_begin_action(bar->buffer, "Replace All");
    gtk_source_search_context_replace_all(bar->search, text, -1, &error);
    gtk_text_buffer_end_user_action(bar->buffer);
    show_fault(bar->replacement, error != NULL, error);
}

static gboolean on_key(GessoSearchBar *bar, guint key, guint code, GdkModifierType modifiers)
{
    const bool enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    const bool in_pattern = gtk_widget_get_state_flags(bar->pattern) & GTK_STATE_FLAG_FOCUS_WITHIN;
    if (enter && (modifiers & GDK_SHIFT_MASK))
        find_previous(bar);
    else if (enter && (modifiers & GDK_CONTROL_MASK) && gtk_widget_get_visible(bar->replace_row))
        replace_all(bar);
    else if (key == GDK_KEY_Tab && in_pattern && gtk_widget_get_visible(bar->replace_row))
        gtk_widget_grab_focus(bar->replacement);
    else
        return FALSE;
    return TRUE;
}

static GtkWidget *add_entry(GessoSearchBar *bar, GtkWidget *row, const char *name, GCallback activate)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", name, "hexpand", TRUE, "width-chars", 6,
                                    "margin-end", 4, NULL);
    gesso_set_accessible_name(entry, name);
    g_signal_connect_swapped(entry, "activate", activate, bar);
    gtk_box_append(GTK_BOX(row), entry);
    return entry;
}

static void add_button(GessoSearchBar *bar, GtkWidget *row, GtkWidget *button, GCallback clicked)
{
    gtk_widget_set_focus_on_click(button, FALSE);
    if (clicked)
        g_signal_connect_swapped(button, "clicked", clicked, bar);
    gtk_box_append(GTK_BOX(row), button);
}

static void add_option(GessoSearchBar *bar, GtkWidget *row, const char *sign, const char *name, const char *setting)
{
    GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new(sign), "tooltip-text", name,
                                     "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(toggle, "gesso-option");
    gesso_set_accessible_name(toggle, name);
    g_object_bind_property(toggle, "active", bar->settings, setting, G_BINDING_DEFAULT);
    add_button(bar, row, toggle, NULL);
}

static GtkWidget *build_find_row(GessoSearchBar *bar)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
    bar->pattern = add_entry(bar, row, "Find", G_CALLBACK(find_next));
    g_object_bind_property(bar->pattern, "text", bar->settings, "search-text", G_BINDING_DEFAULT);
    bar->count = g_object_new(GTK_TYPE_LABEL, "width-chars", 8, NULL);
    gtk_widget_set_css_classes(bar->count, (const char *[]){"dim-label", "numeric", "caption", NULL});
    gtk_box_append(GTK_BOX(row), bar->count);
    add_button(bar, row, gesso_icon_button_new("go-up-symbolic", "Previous match", NULL), G_CALLBACK(find_previous));
    add_button(bar, row, gesso_icon_button_new("go-down-symbolic", "Next match", NULL), G_CALLBACK(find_next));
    add_option(bar, row, "Aa", "Match case", "case-sensitive");
    add_option(bar, row, "W", "Whole words", "at-word-boundaries");
    add_option(bar, row, ".*", "Regular expression", "regex-enabled");
    bar->replace_toggle = gesso_icon_toggle_new("pan-down-symbolic", "Show replace", NULL);
    add_button(bar, row, bar->replace_toggle, NULL);
    add_button(bar, row, gesso_icon_button_new("window-close-symbolic", "Close search", NULL), G_CALLBACK(close_bar));
    return row;
}

static GtkWidget *new_worded_button(const char *label)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_add_css_class(button, "gesso-worded");
    return button;
}

static GtkWidget *build_replace_row(GessoSearchBar *bar)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    bar->replacement = add_entry(bar, row, "Replace with", G_CALLBACK(replace));
    add_button(bar, row, new_worded_button("Replace"), G_CALLBACK(replace));
    add_button(bar, row, new_worded_button("Replace All"), G_CALLBACK(replace_all));
    g_object_bind_property(bar->replace_toggle, "active", row, "visible", G_BINDING_SYNC_CREATE);
    return row;
}

GtkWidget *gesso_search_bar_new(GessoCodeView *view)
{
    GessoSearchBar *bar = g_object_new(GESSO_TYPE_SEARCH_BAR, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                                       "visible", FALSE, NULL);
    bar->view = view;
    bar->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_object_bind_property(view, "editable", bar->replace_toggle, "sensitive", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(bar->buffer, "cursor-moved", G_CALLBACK(update_count), bar, G_CONNECT_SWAPPED);
    return GTK_WIDGET(bar);
}

static void dispose(GObject *object)
{
    GessoSearchBar *bar = GESSO_SEARCH_BAR(object);
    g_clear_object(&bar->search);
    g_clear_object(&bar->settings);
    G_OBJECT_CLASS(gesso_search_bar_parent_class)->dispose(object);
}

static void gesso_search_bar_class_init(GessoSearchBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void gesso_search_bar_init(GessoSearchBar *bar)
{
    bar->settings = g_object_new(GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-source-bar");
    gtk_box_append(GTK_BOX(bar), build_find_row(bar));
    bar->replace_row = build_replace_row(bar);
    gtk_box_append(GTK_BOX(bar), bar->replace_row);

    /* After the search has heard of the change. */
    g_signal_connect_object(bar->settings, "notify", G_CALLBACK(on_settings_changed), bar,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect(bar, "hide", G_CALLBACK(on_hide), NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), bar);
    gtk_widget_add_controller(GTK_WIDGET(bar), keys);
}
