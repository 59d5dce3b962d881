#include "panels/charter/play/lua-indenter.h"

#include "panels/widgets/code/lines.h"

struct _GessoLuaIndenter {
    GObject parent;
};

static char *get_line_text(GtkTextBuffer *buffer, int line)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    const GtkTextIter end = gesso_line_find_end(&start);
    return gtk_text_iter_get_text(&start, &end);
}

static bool opens_block(const char *text)
{
    return g_regex_match_simple(
        "^(?!\\s*--).*(\\b(then|do|else|repeat)|\\bfunction\\b[^()]*\\([^()]*\\)|\\{)\\s*(--.*)?$", text, 0, 0);
}

/* What the lines above call for, or, for a line that closes a block, one level less. */
static char *find_indentation(GtkSourceView *view, int line, bool closes)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_autofree char *above = g_strdup("");
    while (--line >= 0 && !above[strspn(above, " \t")]) {
        g_free(above);
        above = get_line_text(buffer, line);
    }
    const bool has_tabs = above[0] == '\t';
    const int level = has_tabs ? 1 : (int)gtk_source_view_get_tab_width(view);
    const int depth = (int)strspn(above, " \t") + level * (opens_block(above) - closes);
    return g_strnfill((gsize)MAX(depth, 0), has_tabs ? '\t' : ' ');
}

static gboolean is_trigger(GtkSourceIndenter *indenter, GtkSourceView *view, const GtkTextIter *place,
                           GdkModifierType modifiers, guint key)
{
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_d || key == GDK_KEY_e;
}

static void indent(GtkSourceIndenter *indenter, GtkSourceView *view, GtkTextIter *place)
{
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(place);
    const int line = gtk_text_iter_get_line(place);
    const bool is_new_line = gtk_text_iter_starts_line(place);
    g_autofree char *text = get_line_text(buffer, line);
    const bool closes = g_regex_match_simple("^\\s*(end|else)$", text, 0, 0);
    if (!is_new_line && !(closes && gtk_text_iter_ends_line(place)))
        return;
    g_autofree char *indentation = find_indentation(view, line, closes);
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    *place = gesso_line_find_text(&start);
    gtk_text_buffer_delete(buffer, &start, place);
    gtk_text_buffer_insert(buffer, place, indentation, -1);
    if (!is_new_line)
        *place = gesso_line_find_end(place);
    gtk_text_buffer_place_cursor(buffer, place);
}

static void indenter_interface_init(GtkSourceIndenterInterface *interface)
{
    interface->is_trigger = is_trigger;
    interface->indent = indent;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoLuaIndenter, gesso_lua_indenter, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER, indenter_interface_init))

static void gesso_lua_indenter_class_init(GessoLuaIndenterClass *class)
{
}

static void gesso_lua_indenter_init(GessoLuaIndenter *indenter)
{
}
