#include "panels/widgets/code/code-view.h"

#include "panels/widgets/code/lines.h"
#include "panels/widgets/code/scroll.h"
#include "panels/widgets/code/style.h"
#include "panels/widgets/controls.h"

struct _GessoCodeView {
    GtkSourceView parent;
    GessoProblemMarks *problems;
    GtkCssProvider *font;
    GtkTextMark *line_start;
    GtkTextMark *unrevealed; /* To scroll to once the view is mapped. */
    bool is_laid_out_again;
};

G_DEFINE_FINAL_TYPE(GessoCodeView, gesso_code_view, GTK_SOURCE_TYPE_VIEW)

static void follow_font_size(GessoCodeView *view, GParamSpec *property, GessoPreferences *preferences)
{
    int points;
    g_object_get(preferences, "code-font-size", &points, NULL);
    g_autofree char *rule = g_strdup_printf("textview { font-size: %dpt; }", points);
    gtk_css_provider_load_from_data(view->font, rule, -1);
}

static gboolean to_wrap_mode(GBinding *binding, const GValue *wrap, GValue *mode, gpointer unused)
{
    g_value_set_enum(mode, g_value_get_boolean(wrap) ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE);
    return TRUE;
}

/* File managers offer a file's path as text too, which the view would paste. */
static gboolean accept_all_but_files(GtkDropTarget *target, GdkDrop *drop)
{
    GdkContentFormats *offered = gdk_drop_get_formats(drop);
    if (gdk_content_formats_contain_mime_type(offered, "text/uri-list") ||
        gdk_content_formats_contain_gtype(offered, GDK_TYPE_FILE_LIST) ||
        gdk_content_formats_contain_gtype(offered, G_TYPE_FILE))
        return FALSE;
    return gdk_content_formats_match_gtype(gtk_drop_target_get_formats(target), offered) != G_TYPE_INVALID;
}

static void let_files_pass(GtkWidget *view)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(view);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_connect(controller, "accept", G_CALLBACK(accept_all_but_files), NULL);
    }
}

static void follow_history(GtkWidget *view)
{
    static const char *const actions[][2] = {{"text.undo", "undo"}, {"text.redo", "redo"}};
    GtkRoot *window = gtk_widget_get_root(view);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        const bool enabled =
            !G_IS_ACTION_GROUP(window) || g_action_group_get_action_enabled(G_ACTION_GROUP(window), actions[i][1]);
        gtk_widget_action_set_enabled(view, actions[i][0], enabled);
    }
}

GtkWidget *gesso_code_view_new(GessoPreferences *preferences, const char *language, const char *name)
{
    g_autoptr(GtkSourceBuffer) buffer = gesso_source_style_new_buffer();
    gtk_source_buffer_set_language(buffer, gesso_source_style_get_language(language));
    g_autoptr(GessoIndenter) indenter = g_object_new(GESSO_TYPE_INDENTER, NULL);
    /* clang-format off */
    GessoCodeView *view = g_object_new(GESSO_TYPE_CODE_VIEW,
        "buffer", buffer,
        "indenter", indenter,
        "auto-indent", TRUE,
        "insert-spaces-instead-of-tabs", TRUE,
        "smart-backspace", TRUE,
        "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE,
        "show-line-numbers", TRUE,
        "highlight-current-line", TRUE,
        "monospace", TRUE,
        "input-hints", GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK,
        "left-margin", 6,
        "right-margin", 12,
        "top-margin", 6,
        "bottom-margin", 48,
        "pixels-above-lines", 1,
        "pixels-below-lines", 2,
        NULL);
    /* clang-format on */
    view->problems = gesso_problem_marks_add_to(GTK_SOURCE_VIEW(view));
    gesso_set_accessible_name(GTK_WIDGET(view), name);
    let_files_pass(GTK_WIDGET(view));

    g_object_bind_property(preferences, "indent-width", view, "tab-width", G_BINDING_SYNC_CREATE);
    g_object_bind_property_full(preferences, "wrap-lines", view, "wrap-mode", G_BINDING_SYNC_CREATE, to_wrap_mode, NULL,
                                NULL, NULL);
    g_signal_connect_object(preferences, "notify::code-font-size", G_CALLBACK(follow_font_size), view,
                            G_CONNECT_SWAPPED);
    follow_font_size(view, NULL, preferences);
    /* The view also sets its actions from the buffer's own history, which is empty. */
    g_signal_connect_object(buffer, "notify", G_CALLBACK(follow_history), view, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return GTK_WIDGET(view);
}

GessoProblemMarks *gesso_code_view_get_problem_marks(GessoCodeView *view)
{
    return view->problems;
}

static void reveal(GessoCodeView *view, GtkTextMark *mark)
{
    view->unrevealed = gtk_widget_get_mapped(GTK_WIDGET(view)) ? NULL : mark;
    if (view->unrevealed)
        return;
    GtkTextView *text = GTK_TEXT_VIEW(view);
    GdkRectangle cursor;
    GdkRectangle visible;
    gtk_text_view_get_cursor_locations(text, NULL, &cursor, NULL);
    gtk_text_view_get_visible_rect(text, &visible);
    if (cursor.y > visible.y && cursor.y + 2 * cursor.height < visible.y + visible.height)
        gtk_text_view_scroll_mark_onscreen(text, mark);
    else
        gesso_scroll_jump_to_mark(text, mark, 0.4);
}

void gesso_code_view_reveal_cursor(GessoCodeView *view)
{
    reveal(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view))));
}

void gesso_code_view_reveal_line(GessoCodeView *view)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_mark(buffer, &start, gtk_text_buffer_get_insert(buffer));
    gtk_text_iter_set_line_offset(&start, 0);
    if (!view->line_start)
        view->line_start = gtk_text_buffer_create_mark(buffer, NULL, &start, TRUE);
    gtk_text_buffer_move_mark(buffer, view->line_start, &start);
    reveal(view, view->line_start);
}

static bool has_open_menu(GtkWidget *widget)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        if (GTK_IS_POPOVER(child) && gtk_widget_get_visible(child))
            return true;
    return false;
}

static gboolean lay_out_again(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GESSO_CODE_VIEW(widget)->is_laid_out_again = true;
    gtk_widget_queue_resize(widget);
    gtk_widget_queue_resize(gtk_widget_get_parent(widget));
    return G_SOURCE_REMOVE;
}

/* Placing its open menu can leave the view waiting for an allocation that GTK 4.8 never gives, and so undrawn. */
static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoCodeView *view = GESSO_CODE_VIEW(widget);
    GTK_WIDGET_CLASS(gesso_code_view_parent_class)->size_allocate(widget, width, height, baseline);
    if (!view->is_laid_out_again && has_open_menu(widget))
        gtk_widget_add_tick_callback(widget, lay_out_again, NULL, NULL);
    view->is_laid_out_again = false;
}

static void map(GtkWidget *widget)
{
    GessoCodeView *view = GESSO_CODE_VIEW(widget);
    GTK_WIDGET_CLASS(gesso_code_view_parent_class)->map(widget);
    if (view->unrevealed)
        reveal(view, view->unrevealed);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gesso_code_view_parent_class)->root(widget);
    GtkRoot *window = gtk_widget_get_root(widget);
    if (G_IS_ACTION_GROUP(window))
        g_signal_connect_swapped(window, "action-enabled-changed", G_CALLBACK(follow_history), widget);
    follow_history(widget);
}

static void unroot(GtkWidget *widget)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_root(widget), follow_history, widget);
    GTK_WIDGET_CLASS(gesso_code_view_parent_class)->unroot(widget);
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
    GTK_TEXT_VIEW_CLASS(gesso_code_view_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT)
        gesso_problem_marks_draw(GESSO_CODE_VIEW(view)->problems, snapshot);
}

static void forward_to_window(GtkWidget *view, const char *action, GVariant *parameter)
{
    gtk_widget_activate_action(view, g_str_equal(action, "text.undo") ? "win.undo" : "win.redo", NULL);
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_CODE_VIEW(object)->font);
    G_OBJECT_CLASS(gesso_code_view_parent_class)->finalize(object);
}

static void gesso_code_view_class_init(GessoCodeViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->map = map;
    GTK_WIDGET_CLASS(class)->root = root;
    GTK_WIDGET_CLASS(class)->unroot = unroot;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = snapshot_layer;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "text.undo", NULL, forward_to_window);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "text.redo", NULL, forward_to_window);
}

static void gesso_code_view_init(GessoCodeView *view)
{
    view->font = gtk_css_provider_new();
    gtk_style_context_add_provider(gtk_widget_get_style_context(GTK_WIDGET(view)), GTK_STYLE_PROVIDER(view->font),
                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}
