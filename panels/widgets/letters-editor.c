/* A text of several lines, and a swatch that colours the letters that are selected in it. The picture follows each key,
 * and all the typing of one visit is one undo step. */
#include "panels/widgets/controls.h"
#include "panels/widgets/editors.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/swatch.h"
#include "runtime/level/letter-colours.h"

#define COLOURS "letter-colours" /* The property beside it. */
#define MOST_TAGS 500

#define GESSO_TYPE_LETTERS_EDITOR (gesso_letters_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoLettersEditor, gesso_letters_editor, GESSO, LETTERS_EDITOR, GtkBox)

struct _GessoLettersEditor {
    GtkBox parent;
    GessoSheet *sheet;
    char *property;
    GtkTextBuffer *buffer;
    GtkWidget *view, *caption, *swatch, *clear;
    char *colours;              /* As they are once they have followed what was just typed. */
    GessoLetterColour selected; /* Kept here, as the buffer loses its selection to any other that is made. */
    bool is_showing, is_typing, is_writing;
};

G_DEFINE_FINAL_TYPE(GessoLettersEditor, gesso_letters_editor, GTK_TYPE_BOX)

static size_t count_letters(GessoLettersEditor *editor)
{
    return (size_t)gtk_text_buffer_get_char_count(editor->buffer);
}

static void show_selected(GessoLettersEditor *editor)
{
    const GessoLetterColour selected = editor->selected;
    g_autoptr(GArray) entries = gesso_letter_colours_parse(editor->colours);
    double numbers[] = {1, 1, 1, 1};
    for (guint i = 0; entries && i < entries->len; i++) {
        const GessoLetterColour *entry = &g_array_index(entries, GessoLetterColour, i);
        for (int channel = 0; selected.first - entry->first < entry->count && channel < 4; channel++)
            numbers[channel] = entry->colour[channel];
    }
    if (!editor->is_writing)
        gesso_swatch_set_numbers(GESSO_SWATCH(editor->swatch), numbers);
    g_autofree char *caption = g_strdup_printf("%zu selected", selected.count);
    gesso_set_label_text(editor->caption, selected.count > 0 ? caption : "Select letters to colour them");
    gtk_widget_set_sensitive(editor->swatch, selected.count > 0);
    gtk_widget_set_opacity(editor->swatch, selected.count > 0 ? 1 : 0.25);
    gtk_widget_set_sensitive(editor->clear, selected.count > 0);
}

static void read_selection(GessoLettersEditor *editor)
{
    GtkTextIter ends[2];
    gtk_text_buffer_get_selection_bounds(editor->buffer, &ends[0], &ends[1]);
    editor->selected.first = (size_t)gtk_text_iter_get_offset(&ends[0]);
    editor->selected.count = (size_t)gtk_text_iter_get_offset(&ends[1]) - editor->selected.first;
}

static void on_selected(GessoLettersEditor *editor)
{
    if (!gtk_widget_is_focus(editor->view))
        return;
    read_selection(editor);
    show_selected(editor);
}

static void list_tag(GtkTextTag *tag, gpointer tags)
{
    g_ptr_array_add(tags, tag);
}

static void show_colours(GessoLettersEditor *editor)
{
    GtkTextTagTable *table = gtk_text_buffer_get_tag_table(editor->buffer);
    g_autoptr(GPtrArray) tags = g_ptr_array_new();
    gtk_text_tag_table_foreach(table, list_tag, tags);
    for (guint i = 0; i < tags->len; i++)
        gtk_text_tag_table_remove(table, tags->pdata[i]);
    g_autoptr(GArray) entries = gesso_letter_colours_parse(editor->colours);
    for (guint i = 0; entries && i < MIN(entries->len, MOST_TAGS); i++) {
        const GessoLetterColour *entry = &g_array_index(entries, GessoLetterColour, i);
        const float *rgba = entry->colour;
        /* Dark and clear letters must still be read here. */
        const bool is_dark = 0.3F * rgba[0] + 0.6F * rgba[1] + 0.1F * rgba[2] < 0.3F;
        const GdkRGBA ink = {rgba[0], rgba[1], rgba[2], 0.4F + 0.6F * rgba[3]};
        GtkTextTag *tag = gtk_text_buffer_create_tag(editor->buffer, NULL, "foreground-rgba", &ink, NULL);
        if (is_dark)
            g_object_set(tag, "background", "#c0c0c0", NULL);
        GtkTextIter ends[2];
        gtk_text_buffer_get_iter_at_offset(editor->buffer, &ends[0], (int)entry->first);
        gtk_text_buffer_get_iter_at_offset(editor->buffer, &ends[1], (int)(entry->first + entry->count));
        gtk_text_buffer_apply_tag(editor->buffer, tag, &ends[0], &ends[1]);
    }
    show_selected(editor);
}

static void read_colours(GessoLettersEditor *editor)
{
    const bool is_mixed = gesso_sheet_get_flags(editor->sheet, COLOURS) & GESSO_SHEET_MIXED;
    char *colours = is_mixed ? NULL : gesso_sheet_format_value(editor->sheet, COLOURS);
    g_free(editor->colours);
    editor->colours = colours ? colours : g_strdup("");
    show_colours(editor);
}

static void on_values_changed(GessoLettersEditor *editor)
{
    g_autofree char *colours = gesso_sheet_format_value(editor->sheet, COLOURS);
    if (!editor->is_writing && g_strcmp0(colours, editor->colours) != 0)
        read_colours(editor);
}

/* Typing */

static void end_typing(GessoLettersEditor *editor, bool keep)
{
    if (!editor->is_typing)
        return;
    editor->is_typing = false;
    gesso_sheet_end(editor->sheet, keep);
}

static void hand_in(GtkWidget *editor)
{
    end_typing(GESSO_LETTERS_EDITOR(editor), true);
}

static void move_colours(GessoLettersEditor *editor, const GtkTextIter *at, size_t removed, size_t added)
{
    g_autoptr(GArray) entries = gesso_letter_colours_parse(editor->colours);
    if (editor->is_showing || !entries || entries->len == 0)
        return;
    g_autofree char *before = editor->colours;
    editor->colours = gesso_letter_colours_splice(before, count_letters(editor), (size_t)gtk_text_iter_get_offset(at),
                                                  removed, added);
}

static void on_inserting(GessoLettersEditor *editor, GtkTextIter *at, const char *text, int bytes)
{
    move_colours(editor, at, 0, (size_t)g_utf8_strlen(text, bytes));
}

static void on_deleting(GessoLettersEditor *editor, GtkTextIter *start, GtkTextIter *end)
{
    move_colours(editor, start, (size_t)(gtk_text_iter_get_offset(end) - gtk_text_iter_get_offset(start)), 0);
}

static void write_colours(GessoLettersEditor *editor)
{
    g_autofree char *stored = gesso_sheet_format_value(editor->sheet, COLOURS);
    if (g_strcmp0(stored, editor->colours) != 0)
        gesso_sheet_set_value(editor->sheet, COLOURS, editor->colours);
}

static void on_typed(GessoLettersEditor *editor)
{
    g_autofree char *text = NULL;
    g_object_get(editor->buffer, "text", &text, NULL);
    if (!editor->is_typing)
        gesso_sheet_begin(editor->sheet, "Change Text");
    editor->is_typing = editor->is_writing = true;
    gesso_sheet_set_value(editor->sheet, editor->property, text);
    if (!(gesso_sheet_get_flags(editor->sheet, COLOURS) & GESSO_SHEET_MIXED))
        write_colours(editor);
    editor->is_writing = false;
    read_selection(editor);
    show_colours(editor);
}

static gboolean on_key(GessoLettersEditor *editor, guint key, guint code, GdkModifierType held)
{
    const bool cancels = key == GDK_KEY_Escape && editor->is_typing;
    const bool accepts = (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && held & GDK_CONTROL_MASK;
    if (cancels || accepts)
        end_typing(editor, accepts);
    return cancels || accepts;
}

/* Colouring */

static void paint(GessoLettersEditor *editor, const double *numbers)
{
    GessoLetterColour added = editor->selected;
    for (int channel = 0; channel < 4; channel++)
        added.colour[channel] = numbers ? (float)numbers[channel] : -1;
    end_typing(editor, true);
    g_autofree char *before = editor->colours;
    editor->colours = gesso_letter_colours_add(before, &added, count_letters(editor));
    editor->is_writing = true;
    write_colours(editor);
    show_colours(editor);
    editor->is_writing = false;
}

static void on_colour_edited(GessoLettersEditor *editor)
{
    paint(editor, gesso_swatch_get_numbers(GESSO_SWATCH(editor->swatch)));
}

static void on_clear_clicked(GessoLettersEditor *editor)
{
    paint(editor, NULL);
    show_selected(editor);
}

/* The widget */

static GtkWidget *make_view(GessoLettersEditor *editor, const char *name)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, NULL);
    editor->view = view;
    gesso_set_accessible_name(view, name);
    editor->buffer = g_object_ref(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)));
    gtk_text_buffer_set_enable_undo(editor->buffer, FALSE);
    g_signal_connect_object(editor->buffer, "insert-text", G_CALLBACK(on_inserting), editor, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor->buffer, "delete-range", G_CALLBACK(on_deleting), editor, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor->buffer, "end-user-action", G_CALLBACK(on_typed), editor, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor->buffer, "mark-set", G_CALLBACK(on_selected), editor, G_CONNECT_SWAPPED);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(hand_in), editor);
    gtk_widget_add_controller(view, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), editor);
    gtk_widget_add_controller(view, keys);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height", 62, NULL);
}

static GtkWidget *make_tools(GessoLettersEditor *editor, GessoRow *row)
{
    static const GessoProperty colour = {COLOURS, .count = 4, .widget = GESSO_WIDGET_COLOUR, .limits = {0, 1}};
    editor->caption =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(editor->caption, "dim-label");
    editor->swatch = gesso_swatch_new(&colour, "Colour of Selected Letters");
    gtk_widget_set_hexpand(editor->swatch, FALSE);
    gtk_widget_set_size_request(editor->swatch, 56, -1);
    gtk_widget_set_valign(editor->swatch, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(editor->swatch, "edited", G_CALLBACK(on_colour_edited), editor);
    gesso_row_follow_drags(row, editor->swatch);
    editor->clear = gesso_icon_button_new("gesso-reset-symbolic", "Uncolour Selected Letters", NULL);
    g_signal_connect_swapped(editor->clear, "clicked", G_CALLBACK(on_clear_clicked), editor);
    GtkWidget *tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(tools), editor->caption);
    gtk_box_append(GTK_BOX(tools), editor->swatch);
    gtk_box_append(GTK_BOX(tools), editor->clear);
    return tools;
}

static GtkWidget *build(GessoRow *row)
{
    GessoLettersEditor *editor = g_object_new(GESSO_TYPE_LETTERS_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    editor->sheet = g_object_ref(gesso_row_get_sheet(row));
    editor->property = g_strdup(gesso_row_get_property(row)->name);
    editor->colours = g_strdup("");
    gtk_widget_add_css_class(GTK_WIDGET(editor), "letters");
    gesso_set_hand_in(GTK_WIDGET(editor), hand_in);
    gtk_box_append(GTK_BOX(editor), make_view(editor, gesso_row_get_label(row)));
    gesso_row_set_below(row, make_tools(editor, row));
    g_signal_connect_object(editor->sheet, "values-changed", G_CALLBACK(on_values_changed), editor, G_CONNECT_SWAPPED);
    return GTK_WIDGET(editor);
}

static void show(GtkWidget *widget, GessoRow *row)
{
    GessoLettersEditor *editor = GESSO_LETTERS_EDITOR(widget);
    if (editor->is_writing)
        return;
    editor->is_showing = true;
    gtk_text_buffer_set_text(editor->buffer, gesso_row_is_mixed(row) ? "" : gesso_row_get_value(row), -1);
    editor->is_showing = false;
    read_selection(editor);
    read_colours(editor);
}

static void dispose(GObject *object)
{
    GessoLettersEditor *editor = GESSO_LETTERS_EDITOR(object);
    if (editor->buffer) {
        g_signal_handlers_disconnect_by_data(editor->buffer, editor);
        g_signal_handlers_disconnect_by_data(editor->sheet, editor);
        end_typing(editor, true);
    }
    g_clear_object(&editor->buffer);
    g_clear_object(&editor->sheet);
    g_clear_pointer(&editor->property, g_free);
    g_clear_pointer(&editor->colours, g_free);
    G_OBJECT_CLASS(gesso_letters_editor_parent_class)->dispose(object);
}

static void gesso_letters_editor_class_init(GessoLettersEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void gesso_letters_editor_init(GessoLettersEditor *editor)
{
}

const GessoEditor gesso_editor_letters = {.build = build, .show = show, .has_lines = true};
