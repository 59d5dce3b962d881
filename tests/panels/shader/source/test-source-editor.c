#include "panels/shader/source/language/vocabulary.h"
#include "panels/shader/source/source-editor.h"
#include "panels/widgets/code/code-view.h"
#include "panels/widgets/controls.h"
#include "resources/core/paths.h"
#include "tests/panels/shader/source/find-widget.h"
#include "tests/support/support.h"

typedef struct {
    GessoStore *store;
    GessoPreferences *preferences;
    GessoTextDocument *text;
    GessoDocument *document;
    GtkWidget *window;
    GessoSourceEditor *editor;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    GSimpleActionGroup *actions;
} Bench;

static void set_up(Bench *bench, gconstpointer text)
{
    bench->store = gesso_store_new(test_path("state"));
    bench->preferences = gesso_preferences_new(NULL);
    bench->text = gesso_store_open_text(bench->store, test_write("effect.fx", text), NULL);
    bench->document = GESSO_DOCUMENT(bench->text);
    bench->editor = GESSO_SOURCE_EDITOR(gesso_source_editor_new(bench->store, bench->preferences));
    bench->actions = g_simple_action_group_new();
    gesso_source_editor_add_actions(bench->editor, G_ACTION_MAP(bench->actions));
    gesso_source_editor_set_document(bench->editor, bench->text);
    bench->window =
        g_object_new(GTK_TYPE_WINDOW, "child", bench->editor, "default-width", 420, "default-height", 300, NULL);
    bench->view = find_widget(bench->window, GTK_TYPE_TEXT_VIEW, NULL, NULL);
    bench->buffer = gtk_text_view_get_buffer(bench->view);
    gtk_window_present(GTK_WINDOW(bench->window));
    gtk_widget_grab_focus(GTK_WIDGET(bench->editor));
}

static void tear_down(Bench *bench, gconstpointer text)
{
    g_object_add_weak_pointer(G_OBJECT(bench->text), (gpointer *)&bench->document);
    gtk_window_destroy(GTK_WINDOW(bench->window));
    g_object_unref(bench->actions);
    g_object_unref(bench->text);
    test_wait_until(bench->document == NULL);
    g_object_unref(bench->preferences);
    g_object_unref(bench->store);
}

static void assert_text(Bench *bench, const char *expected)
{
    g_assert_cmpstr(gesso_text_document_get_text(bench->text), ==, expected);
    g_assert_true(shows_text(bench->view, expected));
}

static void assert_undoes_to(Bench *bench, const char *expected)
{
    g_assert_true(gesso_document_undo(bench->document));
    assert_text(bench, expected);
}

static void assert_cursor(Bench *bench, int expected_line, int expected_column)
{
    int line;
    int column;
    gesso_source_editor_get_cursor(bench->editor, &line, &column);
    g_assert_cmpint(line, ==, expected_line);
    g_assert_cmpint(column, ==, expected_column);
}

static void act(Bench *bench, const char *action, const char *parameter)
{
    g_action_group_activate_action(G_ACTION_GROUP(bench->actions), action,
                                   parameter ? g_variant_new_string(parameter) : NULL);
}

static bool editor_takes_key(Bench *bench, guint key)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(bench->editor));
    g_autoptr(GObject) keys = g_list_model_get_item(controllers, 0);
    gboolean taken;
    g_signal_emit_by_name(keys, "key-pressed", key, 0, 0, &taken);
    return taken;
}

/* Does for each character what the text view does for its key. */
static void type(Bench *bench, const char *text)
{
    GtkSourceView *view = GTK_SOURCE_VIEW(bench->view);
    for (const char *next = text; *next; next++) {
        const guint key = *next == '\n' ? GDK_KEY_Return : *next == '\t' ? GDK_KEY_Tab : (guint)*next;
        if (editor_takes_key(bench, key))
            continue;
        GtkTextIter cursor;
        gtk_text_buffer_begin_user_action(bench->buffer);
        gtk_text_buffer_delete_selection(bench->buffer, TRUE, TRUE);
        gtk_text_buffer_insert_interactive_at_cursor(bench->buffer, next, 1, gtk_text_view_get_editable(bench->view));
        gtk_text_buffer_get_iter_at_mark(bench->buffer, &cursor, gtk_text_buffer_get_insert(bench->buffer));
        if (gtk_source_indenter_is_trigger(gtk_source_view_get_indenter(view), view, &cursor, 0, key))
            gtk_source_indenter_indent(gtk_source_view_get_indenter(view), view, &cursor);
        gtk_text_buffer_end_user_action(bench->buffer);
    }
}

static void test_undo_by_words(Bench *bench, gconstpointer text)
{
    type(bench, "float gain = 0.25;");
    assert_undoes_to(bench, "float gain = ");
    assert_undoes_to(bench, "float ");
    assert_cursor(bench, 1, 7);
    gesso_source_editor_go_to(bench->editor, 1, 1, true);
    gesso_document_redo(bench->document);
    assert_cursor(bench, 1, 14);
    for (int i = 0; i < 3; i++)
        g_signal_emit_by_name(bench->view, "backspace");
    assert_text(bench, "float gain");
    assert_undoes_to(bench, "float gain = ");
}

static void edit_at_random(Bench *bench, GRand *random, GtkTextBuffer *other)
{
    static const char *const pieces[] = {"", "a", "é", "\n", "x\r\ny", "😀 z", "aa", "\t"};
    const char *piece = pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))];
    const int length = gtk_text_buffer_get_char_count(bench->buffer);
    const int offset = g_rand_int_range(random, 0, length + 1);
    const int removed = g_rand_int_range(random, 0, MIN(length - offset, 2) + 1);
    const int choice = g_rand_int_range(random, 0, 7);
    GtkTextBuffer *buffer = choice == 3 ? other : bench->buffer;
    if (choice < 3) {
        if (choice == 0)
            gesso_document_undo(bench->document);
        else if (choice == 1)
            gesso_document_redo(bench->document);
        else
            gesso_text_document_splice(bench->text, offset, removed, "ñ\n");
        return;
    }
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
    gtk_text_buffer_get_iter_at_offset(buffer, &end, offset + removed);
    if (choice != 4)
        gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, piece, -1);
    if (choice != 4)
        gtk_text_buffer_end_user_action(buffer);
}

static void test_random_edits(Bench *bench, gconstpointer text)
{
    g_autoptr(GtkWidget) second = g_object_ref_sink(gesso_source_editor_new(bench->store, bench->preferences));
    gesso_source_editor_set_document(GESSO_SOURCE_EDITOR(second), bench->text);
    GtkTextView *other = find_widget(second, GTK_TYPE_TEXT_VIEW, NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int i = 0; i < 800; i++) {
        edit_at_random(bench, random, gtk_text_view_get_buffer(other));
        const char *truth = gesso_text_document_get_text(bench->text);
        g_assert_null(strchr(truth, '\r'));
        g_assert_true(shows_text(bench->view, truth));
        g_assert_true(shows_text(other, truth));
    }
    while (gesso_document_undo(bench->document))
        continue;
    assert_text(bench, text);
}

static void test_reload_keeps_cursor(Bench *bench, gconstpointer text)
{
    gesso_source_editor_go_to(bench->editor, 2, 3, true);
    test_write("effect.fx", "ONE\ntwo\nTHREE\n");
    g_assert_true(gesso_document_reload(bench->document, NULL));
    assert_text(bench, "ONE\ntwo\nTHREE\n");
    assert_cursor(bench, 2, 3);
}

static void test_typed_lines_arrive_whole(Bench *bench, gconstpointer text)
{
    g_autofree char *path = gesso_path_in_stock("effects/gesso.fxh");
    g_autofree char *source = test_read(path);
    g_auto(GStrv) lines = g_strsplit(source, "\n", 160);
    for (int i = 0; lines[i + 1]; i++) {
        type(bench, g_strstrip(lines[i]));
        type(bench, "\n");
    }
    g_auto(GStrv) typed = g_strsplit(gesso_text_document_get_text(bench->text), "\n", -1);
    for (int i = 0; lines[i + 1]; i++)
        g_assert_cmpstr(g_strstrip(typed[i]), ==, lines[i]);
}

static void test_indentation(Bench *bench, gconstpointer text)
{
    g_object_set(bench->preferences, "indent-width", 2, NULL);
    type(bench, "void F() { // }\nif (a) {\nb(); // {\nc();\n}\n}");
    assert_text(bench, "void F() { // }\n  if (a) {\n    b(); // {\n    c();\n  }\n}");
}

static void test_completion(Bench *bench, gconstpointer text)
{
    gesso_source_editor_go_to(bench->editor, 1, 99, true);
    type(bench, "satu\n(le\t");
    assert_text(bench, "float x = saturate(length");
    assert_undoes_to(bench, "float x = saturate(le");
    act(bench, "complete", NULL);
    g_assert_true(editor_takes_key(bench, GDK_KEY_Down));
    type(bench, "\n(mi");
    g_assert_true(editor_takes_key(bench, GDK_KEY_Escape));
    g_assert_false(editor_takes_key(bench, GDK_KEY_Down));
    g_object_set(bench->preferences, "complete-as-typed", FALSE, NULL);
    type(bench, "n(satu\n");
    assert_text(bench, "float x = saturate(lerp(min(satu\n");
}

static void test_snippet(Bench *bench, gconstpointer text)
{
    act(bench, "insert-snippet", "slider");
    assert_undoes_to(bench, text);
    act(bench, "insert-snippet", "slider");
    type(bench, "Gain\t2\t\t9\t!");
    assert_text(bench, "// é\ncbuffer cbMaterial {\n    float Gain = 2; // GUI_SLIDER MIN[0] MAX[9]!\n};");
}

static void test_toggle_comment(Bench *bench, gconstpointer text)
{
    g_signal_emit_by_name(bench->view, "select-all", TRUE);
    act(bench, "toggle-comment", NULL);
    assert_text(bench, "  // a;\n\n  //   // b\n");
    act(bench, "toggle-comment", NULL);
    assert_text(bench, text);
    assert_undoes_to(bench, "  // a;\n\n  //   // b\n");
}

static void set_entry(Bench *bench, const char *placeholder, const char *text)
{
    gtk_editable_set_text(find_widget(bench->window, GTK_TYPE_ENTRY, "placeholder-text", placeholder), text);
}

static void click(Bench *bench, const char *property, const char *name)
{
    g_signal_emit_by_name(find_widget(bench->window, GTK_TYPE_BUTTON, property, name), "clicked");
}

static void test_find_and_replace(Bench *bench, gconstpointer text)
{
    act(bench, "replace", NULL);
    set_entry(bench, "Find", "uv");
    test_wait_until(find_widget(bench->window, GTK_TYPE_LABEL, "label", "1 of 4"));
    act(bench, "find-previous", NULL);
    assert_cursor(bench, 2, 5);
    click(bench, "tooltip-text", "Whole words");
    click(bench, "tooltip-text", "Match case");
    test_wait_until(find_widget(bench->window, GTK_TYPE_LABEL, "label", "2 of 2"));
    set_entry(bench, "Replace with", "st");
    click(bench, "label", "Replace");
    assert_text(bench, "uv UV\nuv2 st");

    click(bench, "tooltip-text", "Regular expression");
    set_entry(bench, "Find", "(");
    test_wait_until(find_widget(bench->window, GTK_TYPE_LABEL, "label", "Invalid"));
    set_entry(bench, "Find", "([a-z]+)\\d?");
    set_entry(bench, "Replace with", "<\\1>");
    click(bench, "label", "Replace All");
    assert_text(bench, "<uv> UV\n<uv> <st>");
    assert_undoes_to(bench, "uv UV\nuv2 st");

    int width;
    gtk_widget_measure(GTK_WIDGET(bench->editor), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    g_assert_cmpint(width, <=, 420);
    g_assert_true(editor_takes_key(bench, GDK_KEY_Escape));
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(bench->view)));
}

static void test_replace_many(Bench *bench, gconstpointer text)
{
    g_autofree char *before = g_strnfill(500, 'a');
    g_autofree char *after = g_strnfill(500, 'b');
    gesso_text_document_splice(bench->text, 0, 0, before);
    act(bench, "replace", NULL);
    set_entry(bench, "Find", "a");
    set_entry(bench, "Replace with", "b");
    click(bench, "label", "Replace All");
    assert_text(bench, after);
    assert_undoes_to(bench, before);
}

static bool is_cursor_in_sight(Bench *bench)
{
    GdkRectangle visible;
    GdkRectangle cursor;
    gtk_text_view_get_visible_rect(bench->view, &visible);
    gtk_text_view_get_cursor_locations(bench->view, NULL, &cursor, NULL);
    return visible.y > 0 && cursor.y >= visible.y && cursor.y < visible.y + visible.height;
}

static void test_go_to(Bench *bench, gconstpointer text)
{
    g_autofree char *lines = g_strnfill(900, '\n');
    gesso_text_document_splice(bench->text, 0, 0, lines);
    gesso_source_editor_go_to(bench->editor, 901, 0, true);
    assert_cursor(bench, 901, 3);
    test_wait_until(is_cursor_in_sight(bench));
    act(bench, "go-to-line", NULL);
    set_entry(bench, "1 to 901", "99999999999:4");
    g_signal_emit_by_name(find_widget(bench->window, GTK_TYPE_ENTRY, NULL, NULL), "activate");
    assert_cursor(bench, 901, 4);
}

/* `expected` has a "~" under each character of the line that a problem underlines. */
static void assert_underlined(Bench *bench, int line, const char *expected)
{
    GessoProblemMarks *marks = gesso_code_view_get_problem_marks(GESSO_CODE_VIEW(bench->view));
    g_autoptr(GString) found = g_string_new(NULL);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line(bench->buffer, &place, line - 1);
    for (; !gtk_text_iter_ends_line(&place); gtk_text_iter_forward_char(&place)) {
        g_autofree char *message = gesso_problem_marks_describe(marks, &place, false);
        g_string_append_c(found, message ? '~' : ' ');
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_problems(Bench *bench, gconstpointer text)
{
    const char *path = gesso_document_get_path(bench->document);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_diagnostics_error(problems, (GessoPlace){path, 1, 5}, "unknown <name>");
    gesso_diagnostics_warning(problems, (GessoPlace){path, 2, 0}, "whole line");
    gesso_diagnostics_error(problems, (GessoPlace){path, 70, 70}, "past the end");
    gesso_diagnostics_error(problems, (GessoPlace){"/other.fx", 1, 1}, "elsewhere");
    gesso_source_editor_set_problems(bench->editor, problems);
    assert_underlined(bench, 1, "    ~~~~~ ");
    assert_underlined(bench, 2, "  ~~~~");
    assert_underlined(bench, 3, "  ~");
    type(bench, "ab");
    assert_underlined(bench, 1, "      ~~~~~ ");
    gesso_source_editor_set_problems(bench->editor, NULL);
    assert_underlined(bench, 2, "      ");
}

static void test_shipped_text_is_read_only(Bench *bench, gconstpointer text)
{
    g_autofree char *path = gesso_path_in_stock("effects/gesso.fxh");
    g_autoptr(GessoTextDocument) stock = gesso_store_open_text(bench->store, path, NULL);
    gesso_source_editor_set_document(bench->editor, stock);
    type(bench, "x");
    act(bench, "insert-snippet", "slider");
    act(bench, "toggle-comment", NULL);
    g_assert_false(gesso_document_is_modified(GESSO_DOCUMENT(stock)));
    g_assert_true(gesso_document_save_as(GESSO_DOCUMENT(stock), test_path("mine.fxh"), NULL));
    type(bench, "x");
    g_assert_true(gesso_document_is_modified(GESSO_DOCUMENT(stock)));
}

static void test_menu_undo(Bench *bench, gconstpointer text)
{
    g_autoptr(GSimpleAction) undo = g_simple_action_new("undo", NULL);
    g_signal_connect_swapped(undo, "activate", G_CALLBACK(gesso_document_undo), bench->document);
    g_action_map_add_action(G_ACTION_MAP(bench->actions), G_ACTION(undo));
    gtk_widget_insert_action_group(bench->window, "win", G_ACTION_GROUP(bench->actions));
    type(bench, "x");
    gtk_widget_activate_action(GTK_WIDGET(bench->view), "text.undo", NULL);
    assert_text(bench, "");
}

/* The colour of the first `word` in `text`, or 0 if it is plain. */
static guint get_colour(Bench *bench, const char *text, const char *word)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_set_text(bench->buffer, text, -1);
    gtk_text_buffer_get_bounds(bench->buffer, &start, &end);
    gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(bench->buffer), &start, &end);
    gtk_text_iter_set_offset(&start, (int)(strstr(text, word) - text));
    g_autoptr(GSList) tags = gtk_text_iter_get_tags(&start);
    guint colour = 0;
    for (const GSList *tag = tags; tag; tag = tag->next) {
        g_autoptr(GdkRGBA) foreground = NULL;
        g_object_get(tag->data, "foreground-rgba", &foreground, NULL);
        colour = foreground ? gdk_rgba_hash(foreground) : colour;
    }
    return colour;
}

static void test_highlighting(Bench *bench, gconstpointer text)
{
    const guint intrinsic = get_colour(bench, "lerp(", "lerp");
    g_assert_cmpuint(intrinsic, !=, 0);
    for (const GessoTerm *term = gesso_terms_intrinsics; term->word; term++) {
        g_autofree char *call = g_strconcat(term->word, "(", NULL);
        g_assert_cmpuint(get_colour(bench, call, call), ==, intrinsic);
    }
    g_assert_cmpuint(get_colour(bench, "float3 n : NORMAL;", "NORMAL"), !=, 0);
    g_assert_cmpuint(get_colour(bench, "x = a ? b : Other;", "Other"), ==, 0);
    g_assert_cmpuint(get_colour(bench, "AddressU = Wrap;", "Wrap"), ==, get_colour(bench, "x = .5f;", ".5"));
    g_assert_cmpuint(get_colour(bench, "// GUI_SLIDER", "GUI"), !=, get_colour(bench, "// lerp(", "lerp"));
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
    g_assert_cmpuint(get_colour(bench, "lerp(", "lerp"), !=, intrinsic);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Bench *bench, gconstpointer text);
        const char *text;
    } tests[] = {
        {"/source/undo-by-words", test_undo_by_words, ""},
        {"/source/random-edits", test_random_edits, "float é;\n// ü\n"},
        {"/source/reload-keeps-cursor", test_reload_keeps_cursor, "one\ntwo\nthree\n"},
        {"/source/typed-lines-arrive-whole", test_typed_lines_arrive_whole, ""},
        {"/source/indentation", test_indentation, ""},
        {"/source/completion", test_completion, "float x = "},
        {"/source/snippet", test_snippet, "// é\ncbuffer cbMaterial {\n};"},
        {"/source/toggle-comment", test_toggle_comment, "  a;\n\n    // b\n"},
        {"/source/find-and-replace", test_find_and_replace, "uv UV\nuv2 uv"},
        {"/source/replace-many", test_replace_many, ""},
        {"/source/go-to", test_go_to, "  word"},
        {"/source/problems", test_problems, "é = wrong;\n  a b;\nend"},
        {"/source/shipped-text-is-read-only", test_shipped_text_is_read_only, ""},
        {"/source/menu-undo", test_menu_undo, ""},
        {"/source/highlighting", test_highlighting, ""},
    };
    test_init(&argc, &argv);
    adw_init();
    gesso_controls_init();
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, Bench, tests[i].text, set_up, tests[i].run, tear_down);
    return test_run();
}
