#include "panels/shader/source/tab-stops.h"

#include "panels/widgets/code/lines.h"

struct GessoTabStops {
    GtkTextBuffer *buffer;
    GPtrArray *marks; /* The start and the end of each stop. */
    guint current;    /* The index of a start. */
};

static GtkTextIter locate(const GessoTabStops *stops, GtkTextMark *mark)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(stops->buffer, &place, mark);
    return place;
}

static void add_mark(GessoTabStops *stops, int offset, bool stays_left)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_offset(stops->buffer, &place, offset);
    g_ptr_array_add(stops->marks, gtk_text_buffer_create_mark(stops->buffer, NULL, &place, stays_left));
}

static void select_current(GessoTabStops *stops)
{
    const GtkTextIter start = locate(stops, stops->marks->pdata[stops->current]);
    const GtkTextIter end = locate(stops, stops->marks->pdata[stops->current + 1]);
    gtk_text_buffer_select_range(stops->buffer, &end, &start);
}

GessoTabStops *gesso_tab_stops_new(GtkTextBuffer *buffer, const GessoSnippet *snippet)
{
    GessoTabStops *stops = g_new0(GessoTabStops, 1);
    stops->buffer = g_object_ref(buffer);
    stops->marks = g_ptr_array_new();
    for (guint i = 0; i < snippet->stops->len; i++) {
        const GessoSnippetStop *stop = &g_array_index(snippet->stops, GessoSnippetStop, i);
        add_mark(stops, snippet->offset + stop->start, true);
        add_mark(stops, snippet->offset + stop->end, false);
    }
    select_current(stops);
    return stops;
}

void gesso_tab_stops_free(GessoTabStops *stops)
{
    for (guint i = 0; i < stops->marks->len; i++)
        gtk_text_buffer_delete_mark(stops->buffer, stops->marks->pdata[i]);
    g_ptr_array_unref(stops->marks);
    g_object_unref(stops->buffer);
    g_free(stops);
}

bool gesso_tab_stops_hold_cursor(const GessoTabStops *stops)
{
    if (stops->current >= stops->marks->len)
        return false;
    const GtkTextIter cursor = locate(stops, gtk_text_buffer_get_insert(stops->buffer));
    const GtkTextIter start = locate(stops, stops->marks->pdata[stops->current]);
    const GtkTextIter end = locate(stops, stops->marks->pdata[stops->current + 1]);

    /* Undoing the snippet leaves all its marks in one place. */
    const GtkTextIter first = locate(stops, stops->marks->pdata[0]);
    const GtkTextIter last = locate(stops, stops->marks->pdata[stops->marks->len - 2]);
    return !gtk_text_iter_equal(&first, &last) && gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&cursor) &&
           gtk_text_iter_compare(&start, &cursor) <= 0 && gtk_text_iter_compare(&cursor, &end) <= 0;
}

void gesso_tab_stops_move(GessoTabStops *stops, bool forward)
{
    if (forward)
        stops->current += 2;
    else if (stops->current > 0)
        stops->current -= 2;
    if (stops->current < stops->marks->len) {
        select_current(stops);
        return;
    }
    const GtkTextIter last = locate(stops, stops->marks->pdata[stops->marks->len - 1]);
    const GtkTextIter end = gesso_line_find_end(&last);
    gtk_text_buffer_place_cursor(stops->buffer, &end);
}
