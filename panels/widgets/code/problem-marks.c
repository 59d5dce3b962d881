#include "panels/widgets/code/problem-marks.h"

#include "panels/widgets/code/lines.h"

#include <adwaita.h>
#include <math.h>

#define MOST_MARKS 200
#define GUTTER_WIDTH 18
#define WAVE_LENGTH 6.0
#define WAVE_HEIGHT 1.2

typedef struct {
    GtkTextMark *start, *end;
    GessoSeverity severity;
    char *message;
} Mark;

struct _GessoProblemMarks {
    GtkSourceGutterRenderer parent;
    GtkTextView *view;
    GArray *marks;
};

G_DEFINE_FINAL_TYPE(GessoProblemMarks, gesso_problem_marks, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static void release_text_mark(GtkTextMark *mark)
{
    if (!gtk_text_mark_get_deleted(mark))
        gtk_text_buffer_delete_mark(gtk_text_mark_get_buffer(mark), mark);
    g_object_unref(mark);
}

static void clear_mark(gpointer data)
{
    Mark *mark = data;
    release_text_mark(mark->start);
    release_text_mark(mark->end);
    g_free(mark->message);
}

static GtkTextIter locate(GtkTextMark *mark)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(gtk_text_mark_get_buffer(mark), &place, mark);
    return place;
}

static GdkRGBA get_colour(GessoSeverity severity)
{
    static const GdkRGBA colours[2][2] = {
        {{0.72F, 0.50F, 0.02F, 1}, {0.80F, 0.13F, 0.17F, 1}},
        {{0.95F, 0.78F, 0.30F, 1}, {1.00F, 0.44F, 0.38F, 1}},
    };
    return colours[adw_style_manager_get_dark(adw_style_manager_get_default())][severity == GESSO_SEVERITY_ERROR];
}

static void find_span(GtkTextBuffer *buffer, GessoPlace place, GtkTextIter *start, GtkTextIter *end)
{
    const int line = MIN(place.line, gtk_text_buffer_get_line_count(buffer)) - 1;
    gtk_text_buffer_get_iter_at_line_offset(buffer, start, line, MAX(place.column - 1, 0));
    if (place.column <= 0) {
        *start = gesso_line_find_text(start);
        *end = gesso_line_find_end(start);
        return;
    }
    if (gtk_text_iter_ends_line(start) && !gtk_text_iter_starts_line(start))
        gtk_text_iter_backward_char(start);
    *end = *start;
    if (gtk_text_iter_get_char(start) == '"') {
        while (!gtk_text_iter_ends_line(end) && gtk_text_iter_forward_char(end) && gtk_text_iter_get_char(end) != '"')
            continue;
    } else if (gesso_is_in_word(start)) {
        while (gesso_is_in_word(end))
            gtk_text_iter_forward_char(end);
        return;
    }
    if (!gtk_text_iter_ends_line(end))
        gtk_text_iter_forward_char(end);
}

static void add_marks(GessoProblemMarks *marks, const GessoDiagnostics *problems, const char *path,
                      GessoSeverity severity)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(marks->view);
    for (size_t i = 0; i < gesso_diagnostics_count(problems) && marks->marks->len < MOST_MARKS; i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        if (problem->severity != severity || problem->place.line < 1 || g_strcmp0(problem->place.file, path) != 0)
            continue;
        GtkTextIter start;
        GtkTextIter end;
        find_span(buffer, problem->place, &start, &end);
        const Mark mark = {
            .start = g_object_ref(gtk_text_buffer_create_mark(buffer, NULL, &start, FALSE)),
            .end = g_object_ref(gtk_text_buffer_create_mark(buffer, NULL, &end, TRUE)),
            .severity = severity,
            .message = g_strdup(problem->message),
        };
        g_array_append_val(marks->marks, mark);
    }
}

void gesso_problem_marks_set(GessoProblemMarks *marks, const GessoDiagnostics *problems, const char *path)
{
    const guint before = marks->marks->len;
    g_array_set_size(marks->marks, 0);
    if (path) {
        /* Errors come first, so that the first mark on a line is its worst. */
        add_marks(marks, problems, path, GESSO_SEVERITY_ERROR);
        add_marks(marks, problems, path, GESSO_SEVERITY_WARNING);
    }
    if (before + marks->marks->len == 0)
        return;
    gtk_widget_queue_draw(GTK_WIDGET(marks));
    gtk_widget_queue_draw(GTK_WIDGET(marks->view));
}

char *gesso_problem_marks_describe(GessoProblemMarks *marks, const GtkTextIter *place, bool whole_line)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < marks->marks->len; i++) {
        const Mark *mark = &g_array_index(marks->marks, Mark, i);
        const GtkTextIter start = locate(mark->start);
        const GtkTextIter end = locate(mark->end);
        const bool on_line = gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(place);
        const bool within = gtk_text_iter_compare(&start, place) <= 0 && gtk_text_iter_compare(place, &end) < 0;
        if (whole_line ? on_line : within)
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", mark->message);
    }
    return g_string_free(text, text->len == 0);
}

static void draw_wave(GtkSnapshot *snapshot, double left, double right, double y, const GdkRGBA *colour)
{
    cairo_t *cairo =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT((float)left, (float)y - 3, (float)(right - left), 6));
    gdk_cairo_set_source_rgba(cairo, colour);
    cairo_set_line_width(cairo, 1.1);
    for (int x = (int)left; x <= (int)right; x++)
        cairo_line_to(cairo, x, y + WAVE_HEIGHT * sin(x * 2 * G_PI / WAVE_LENGTH));
    cairo_stroke(cairo);
    cairo_destroy(cairo);
}

/* One wave for each row that the span takes where lines wrap. */
static void draw_underline(GtkTextView *view, GtkSnapshot *snapshot, const Mark *mark, const GdkRectangle *visible)
{
    const GdkRGBA colour = get_colour(mark->severity);
    const GtkTextIter end = locate(mark->end);
    GtkTextIter row = locate(mark->start);
    GdkRectangle last;
    gtk_text_view_get_iter_location(view, &end, &last);
    do {
        GdkRectangle from;
        GdkRectangle to = last;
        gtk_text_view_get_iter_location(view, &row, &from);
        if (from.y > visible->y + visible->height)
            return;
        if (from.y < last.y) {
            GtkTextIter row_end = row;
            gtk_text_view_forward_display_line_end(view, &row_end);
            gtk_text_view_get_iter_location(view, &row_end, &to);
        }
        const int left = MAX(from.x, visible->x);
        const int right = MIN(MAX(to.x, from.x + 8), visible->x + visible->width);
        if (left < right)
            draw_wave(snapshot, left, right, from.y + from.height - 0.5, &colour);
    } while (gtk_text_view_forward_display_line(view, &row) && gtk_text_iter_compare(&row, &end) < 0);
}

static void draw_message(GtkTextView *view, GtkSnapshot *snapshot, const Mark *mark, const GdkRectangle *visible)
{
    const GtkTextIter start = locate(mark->start);
    const GtkTextIter end = gesso_line_find_end(&start);
    GdkRectangle place;
    gtk_text_view_get_iter_location(view, &end, &place);
    const int left = place.x + place.height;
    const int room = visible->x + visible->width - left - 8;
    if (room < 4 * place.height)
        return;
    g_autofree char *message = g_strndup(mark->message, strcspn(mark->message, "\n"));
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(view), message);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_family_new("Sans"));
    pango_attr_list_insert(style, pango_attr_scale_new(0.9));
    pango_layout_set_attributes(layout, style);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, room * PANGO_SCALE);
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    const int top = place.y + (place.height - height + 1) / 2;
    GdkRGBA colour = get_colour(mark->severity);
    colour.alpha = 0.75F;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)left, (float)top));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}

void gesso_problem_marks_draw(GessoProblemMarks *marks, GtkSnapshot *snapshot)
{
    GdkRectangle visible;
    gtk_text_view_get_visible_rect(marks->view, &visible);
    for (guint i = marks->marks->len; i-- > 0;) {
        const Mark *mark = &g_array_index(marks->marks, Mark, i);
        const GtkTextIter start = locate(mark->start);
        int y;
        int height;
        gtk_text_view_get_line_yrange(marks->view, &start, &y, &height);
        if (y + height < visible.y || y > visible.y + visible.height)
            continue;
        draw_underline(marks->view, snapshot, mark, &visible);
        if (i == 0 && mark->severity == GESSO_SEVERITY_ERROR)
            draw_message(marks->view, snapshot, mark, &visible);
    }
}

/* An exclamation mark cut out of a disc or, for a warning, of a triangle. */
static void draw_icon(GtkSnapshot *snapshot, float x, float y, GessoSeverity severity)
{
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(x - 7, y - 7, 14, 14));
    const GdkRGBA colour = get_colour(severity);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_translate(cairo, x, y);
    if (severity == GESSO_SEVERITY_ERROR) {
        cairo_arc(cairo, 0, 0, 6, 0, 2 * G_PI);
    } else {
        cairo_move_to(cairo, 0, -7);
        cairo_line_to(cairo, 7, 5);
        cairo_line_to(cairo, -7, 5);
    }
    cairo_close_path(cairo);
    cairo_rectangle(cairo, -1, -3, 2, 4);
    cairo_rectangle(cairo, -1, 2, 2, 2);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_fill(cairo);
    cairo_destroy(cairo);
}

static void snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot, GtkSourceGutterLines *lines,
                          guint line)
{
    GessoProblemMarks *marks = GESSO_PROBLEM_MARKS(renderer);
    for (guint i = 0; i < marks->marks->len; i++) {
        const Mark *mark = &g_array_index(marks->marks, Mark, i);
        const GtkTextIter start = locate(mark->start);
        if (gtk_text_iter_get_line(&start) != (int)line)
            continue;
        int y;
        int height;
        gtk_source_gutter_lines_get_line_yrange(lines, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, &y,
                                                &height);
        const int middle = y + height / 2;
        draw_icon(snapshot, GUTTER_WIDTH - 7, (float)middle, mark->severity);
        return;
    }
}

static gboolean on_query_tooltip(GessoProblemMarks *marks, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    GtkTextIter place;
    gtk_text_view_window_to_buffer_coords(marks->view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
    const bool over_text = gtk_text_view_get_iter_at_location(marks->view, &place, x, y);
    int top;
    int height;
    gtk_text_view_get_line_yrange(marks->view, &place, &top, &height);
    if (by_keyboard)
        place = locate(gtk_text_buffer_get_insert(gtk_text_view_get_buffer(marks->view)));
    else if (y > top + height)
        return FALSE;
    g_autofree char *text = gesso_problem_marks_describe(marks, &place, by_keyboard || !over_text);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

GessoProblemMarks *gesso_problem_marks_add_to(GtkSourceView *view)
{
    GessoProblemMarks *marks = g_object_new(GESSO_TYPE_PROBLEM_MARKS, "width-request", GUTTER_WIDTH, NULL);
    marks->view = GTK_TEXT_VIEW(view);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT), GTK_SOURCE_GUTTER_RENDERER(marks),
                             GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
    gtk_widget_set_has_tooltip(GTK_WIDGET(view), TRUE);
    g_signal_connect_object(view, "query-tooltip", G_CALLBACK(on_query_tooltip), marks, G_CONNECT_SWAPPED);
    return marks;
}

static void finalize(GObject *object)
{
    g_array_unref(GESSO_PROBLEM_MARKS(object)->marks);
    G_OBJECT_CLASS(gesso_problem_marks_parent_class)->finalize(object);
}

static void gesso_problem_marks_class_init(GessoProblemMarksClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->snapshot_line = snapshot_line;
}

static void gesso_problem_marks_init(GessoProblemMarks *marks)
{
    marks->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(marks->marks, clear_mark);
}
