#include "panels/widgets/code/lines.h"

#include "panels/widgets/code/mirror.h"

/* How far back a closing brace looks for its partner, in characters. */
#define BRACE_REACH 50000

struct _GessoIndenter {
    GObject parent;
};

bool gesso_is_in_word(const GtkTextIter *place)
{
    const gunichar character = gtk_text_iter_get_char(place);
    return character == '_' || g_unichar_isalnum(character);
}

GtkTextIter gesso_line_find_text(const GtkTextIter *place)
{
    GtkTextIter text = *place;
    gtk_text_iter_set_line_offset(&text, 0);
    while (!gtk_text_iter_ends_line(&text) && g_unichar_isspace(gtk_text_iter_get_char(&text)))
        gtk_text_iter_forward_char(&text);
    return text;
}

GtkTextIter gesso_line_find_end(const GtkTextIter *place)
{
    GtkTextIter end = *place;
    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    return end;
}

static char *get_indentation(const GtkTextIter *place)
{
    GtkTextIter start = *place;
    gtk_text_iter_set_line_offset(&start, 0);
    const GtkTextIter text = gesso_line_find_text(place);
    return gtk_text_iter_get_text(&start, &text);
}

/* Leaves `place` at the line's text. */
static void set_indentation(GtkTextIter *place, const char *indentation)
{
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(place);
    GtkTextIter text = gesso_line_find_text(place);
    gtk_text_iter_set_line_offset(place, 0);
    gtk_text_buffer_delete(buffer, place, &text);
    gtk_text_buffer_insert(buffer, place, indentation, -1);
}

static bool is_code(const GtkTextIter *place)
{
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_text_iter_get_buffer(place));
    return !gtk_source_buffer_iter_has_context_class(buffer, place, "comment") &&
           !gtk_source_buffer_iter_has_context_class(buffer, place, "string");
}

/* Moves back to the brace that is open at `place`, going no farther than `reach` characters. */
static bool find_open_brace(GtkTextIter *place, int reach)
{
    GtkTextIter start = *place;
    gtk_text_iter_backward_chars(&start, reach);
    GtkTextIter line = *place;
    gtk_text_iter_backward_line(&line);
    gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(gtk_text_iter_get_buffer(place)), &line, place);
    int depth = 0;
    while (gtk_text_iter_compare(place, &start) > 0 && gtk_text_iter_backward_char(place)) {
        const gunichar character = gtk_text_iter_get_char(place);
        if ((character == '{' || character == '}') && is_code(place))
            depth += character == '}' ? 1 : -1;
        if (depth < 0)
            return true;
    }
    return false;
}

static char *deepen(GtkSourceView *view, const char *indentation)
{
    if (!gtk_source_view_get_insert_spaces_instead_of_tabs(view))
        return g_strconcat(indentation, "\t", NULL);
    return g_strdup_printf("%s%*s", indentation, (int)gtk_source_view_get_tab_width(view), "");
}

static void align_closing_brace(GtkTextIter *after)
{
    GtkTextIter brace = *after;
    gtk_text_iter_backward_char(&brace);
    const GtkTextIter text = gesso_line_find_text(after);
    GtkTextIter partner = brace;
    if (!gtk_text_iter_equal(&text, &brace) || !find_open_brace(&partner, BRACE_REACH))
        return;
    g_autofree char *indentation = get_indentation(&partner);
    set_indentation(after, indentation);
    gtk_text_iter_forward_char(after);
}

/* Preprocessor lines stand in the margin, so they say nothing of how deep the code is. */
static void skip_directives_upwards(GtkTextIter *line_end)
{
    for (;;) {
        const GtkTextIter text = gesso_line_find_text(line_end);
        if (gtk_text_iter_get_char(&text) != '#' || gtk_text_iter_get_line(&text) == 0)
            return;
        gtk_text_iter_set_line_offset(line_end, 0);
        gtk_text_iter_backward_char(line_end);
    }
}

static void indent_new_line(GtkSourceView *view, GtkTextIter *place)
{
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(place);
    GtkTextIter above = *place;
    gtk_text_iter_backward_char(&above);
    skip_directives_upwards(&above);
    g_autofree char *indentation = get_indentation(&above);
    GtkTextIter brace = above;
    const bool opens = find_open_brace(&brace, gtk_text_iter_get_line_offset(&above));
    g_autofree char *deeper = opens ? deepen(view, indentation) : NULL;
    set_indentation(place, opens ? deeper : indentation);
    if (!opens || gtk_text_iter_get_char(place) != '}')
        return;
    const int offset = gtk_text_iter_get_offset(place);
    gtk_text_buffer_insert(buffer, place, "\n", -1);
    gtk_text_buffer_insert(buffer, place, indentation, -1);
    gtk_text_buffer_get_iter_at_offset(buffer, place, offset);
}

static gboolean is_trigger(GtkSourceIndenter *indenter, GtkSourceView *view, const GtkTextIter *place,
                           GdkModifierType modifiers, guint key)
{
    if (key == GDK_KEY_braceright)
        return TRUE;
    return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK));
}

static void indent(GtkSourceIndenter *indenter, GtkSourceView *view, GtkTextIter *place)
{
    GtkTextIter typed = *place;
    if (!gtk_text_iter_backward_char(&typed))
        return;
    if (gtk_text_iter_get_char(&typed) == '}')
        align_closing_brace(place);
    else if (gtk_text_iter_starts_line(place))
        indent_new_line(view, place);
    gtk_text_buffer_place_cursor(gtk_text_iter_get_buffer(place), place);
}

static void indenter_interface_init(GtkSourceIndenterInterface *interface)
{
    interface->is_trigger = is_trigger;
    interface->indent = indent;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoIndenter, gesso_indenter, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER, indenter_interface_init))

static void gesso_indenter_class_init(GessoIndenterClass *class)
{
}

static void gesso_indenter_init(GessoIndenter *indenter)
{
}

static GtkTextIter find_text_of_line(GtkTextBuffer *buffer, int line)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    return gesso_line_find_text(&start);
}

/* The length of the comment mark at `text`, with one space after it; 0 if there is none. */
static int measure_comment_mark(const GtkTextIter *text)
{
    GtkTextIter end = *text;
    gtk_text_iter_forward_chars(&end, 3);
    g_autofree char *start = gtk_text_iter_get_text(text, &end);
    if (!g_str_has_prefix(start, "//"))
        return 0;
    return start[2] == ' ' ? 3 : 2;
}

void gesso_lines_toggle_comment(GtkTextBuffer *buffer)
{
    GtkTextIter start;
    GtkTextIter end;
    const bool selected = gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    const int first = gtk_text_iter_get_line(&start);
    const int last = gtk_text_iter_get_line(&end) - (selected && gtk_text_iter_starts_line(&end));
    bool all_comments = true;
    int column = G_MAXINT;
    for (int line = first; line <= last; line++) {
        const GtkTextIter text = find_text_of_line(buffer, line);
        if (gtk_text_iter_ends_line(&text) && first != last)
            continue;
        all_comments = all_comments && measure_comment_mark(&text) > 0;
        column = MIN(column, gtk_text_iter_get_line_offset(&text));
    }

    gesso_text_mirror_begin_action(buffer, all_comments ? "Uncomment" : "Comment Out");
    for (int line = first; line <= last; line++) {
        start = find_text_of_line(buffer, line);
        if (gtk_text_iter_ends_line(&start) && first != last)
            continue;
        if (all_comments) {
            end = start;
            gtk_text_iter_forward_chars(&end, measure_comment_mark(&start));
            gtk_text_buffer_delete(buffer, &start, &end);
        } else {
            gtk_text_iter_set_line_offset(&start, column);
            gtk_text_buffer_insert(buffer, &start, "// ", -1);
        }
    }
    gtk_text_buffer_end_user_action(buffer);
}
