#include "resources/core/paths.h"
#include "tests/resources/documents/fixture.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static void test_style_is_kept(void)
{
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBFx\r\n", "\xEF\xBB\xBF\u00E9\r\n\r\nx\r\n"},
        {"\xE8\n", "\xE9\n\n\xE8\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", cases[i][0]);
        test_type(document, 0, "\u00E9\n\r\n");
        g_assert_true(gesso_document_save(document, NULL));
        test_assert_file("a.fx", cases[i][1]);
    }
}

static void test_utf16_is_kept(void)
{
    static const char before[] = "\xFF\xFE<\0a\0/\0>\0\r\0\n\0";
    static const char after[] = "\xFF\xFE<\0a\0 \0v\0=\0\"\0\x14\x04\"\0/\0>\0\r\0\n\0";
    const char *path = test_write_bytes("a.xml", before, sizeof before - 1);
    g_autoptr(GessoDocument) document = GESSO_DOCUMENT(gesso_property_document_open(path, test_schemas, NULL));
    test_set_on_root(document, "v", "\u0414");
    g_assert_true(gesso_document_save(document, NULL));
    g_autoptr(GBytes) bytes = gesso_file_read(path, 100, (GessoPlace){0}, NULL);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), after, sizeof after - 1);
}

static void test_unchanged_is_the_same_bytes(void)
{
    const char *bytes = "\n<?xml version='1.0' encoding='utf-16'?>\r\n<a>\n\r</a>";
    g_autoptr(GessoDocument) document = test_open_tree(NULL, "a.xml", bytes);
    test_set_on_root(document, "v", "1");
    gesso_document_undo(document);
    g_assert_true(gesso_document_save_as(document, test_path("sub/b.xml"), NULL));
    test_assert_file("sub/b.xml", bytes);
}

static void test_foreign_change_is_not_overwritten(void)
{
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", "old");
    GStatBuf status;
    g_assert_cmpint(g_stat(test_path("a.fx"), &status), ==, 0);
    test_type(document, 0, "my ");
    test_write("a.fx", "new");
    const struct timespec times[] = {status.st_atim, status.st_mtim};
    g_assert_cmpint(utimensat(AT_FDCWD, test_path("a.fx"), times, 0), ==, 0);

    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_false(gesso_document_save(document, problems));
    test_assert_problem(problems, "changed on disk");
    g_assert_cmpint(gesso_document_get_conflict(document), ==, GESSO_CONFLICT_CHANGED);
    test_write("a.fx", "newer");
    gesso_document_keep_mine(document);
    g_assert_false(gesso_document_save(document, NULL));
    test_assert_file("a.fx", "newer");
    gesso_document_keep_mine(document);
    g_assert_true(gesso_document_save(document, NULL));
    test_assert_file("a.fx", "my old");
}

static void test_reload_can_be_undone(void)
{
    g_autoptr(GessoDocument) document = test_open_tree(NULL, "a.xml", "<a v='1'/>");
    test_set_on_root(document, "v", "2");
    test_write("a.xml", "<a v=");
    g_assert_false(gesso_document_reload(document, NULL));
    test_write("a.xml", "<a  v=\"3\"/>");
    g_assert_true(gesso_document_reload(document, NULL));
    g_assert_false(gesso_document_is_modified(document));
    gesso_document_undo(document);
    test_assert_text(document, "<a v='2'/>");
    g_assert_true(gesso_document_is_modified(document));
}

static void test_failure_changes_nothing(void)
{
    g_autoptr(GessoDocument) document = test_open_tree(NULL, "a.xml", "<item file='b.xml'/>");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_false(gesso_document_save_as(document, test_path("a.xml/sub/c.xml"), NULL));
    g_assert_false(gesso_document_save_as(document, test_write("b.xml", "needed"), problems));
    test_assert_problem(problems, "a.xml needs this file");
    test_assert_text(document, "<item file='b.xml'/>");
    g_assert_cmpstr(gesso_document_get_path(document), ==, test_path("a.xml"));
    test_set_on_root(document, "v", "\a");
    g_assert_false(gesso_document_save(document, problems));
    test_assert_problem(problems, "XML cannot hold");
    test_assert_file("a.xml", "<item file='b.xml'/>");
    test_assert_file("b.xml", "needed");
}

static void test_paths_follow_in_a_tree(void)
{
    g_autoptr(GessoDocument) document =
        test_open_tree(NULL, "a.xml", "<item file='1.png'><item file='/x'/><b file='y'/></item>");
    test_set_on_root(document, "file", "2.png");
    test_set_on_root(document, "file", "sub\\3.png");
    gesso_document_undo(document);
    g_assert_true(gesso_document_save_as(document, test_path("sub/b.xml"), NULL));
    test_assert_file("sub/b.xml", "<item file='../2.png'><item file='/x'/><b file='y'/></item>");
    g_assert_false(gesso_document_is_modified(document));
    gesso_document_redo(document);
    g_assert_cmpstr(gesso_node_get(test_get_root(document), "file"), ==, "3.png");
    gesso_document_undo(document);
    g_assert_false(gesso_document_is_modified(document));
    gesso_document_undo(document);
    g_assert_cmpstr(gesso_node_get(test_get_root(document), "file"), ==, "../1.png");
}

/* Each line is a path. */
static char *rebase_lines(const char *text, const char *old_path, const char *new_path)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_autofree char *file = gesso_path_resolve(*line, old_path);
        g_free(*line);
        *line = gesso_path_to_stored(file, new_path);
    }
    return g_strjoinv("\n", lines);
}

static void test_paths_follow_in_a_text(void)
{
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", "a\nb\n");
    gesso_text_document_set_rebase(GESSO_TEXT_DOCUMENT(document), rebase_lines);
    gesso_text_document_splice(GESSO_TEXT_DOCUMENT(document), 2, 1, "c");
    test_type(document, 4, "d\n");
    g_assert_true(gesso_document_save_as(document, test_path("x/a.fx"), NULL));
    test_type(document, 0, "e\n");
    g_assert_true(gesso_document_save_as(document, test_path("x/y/a.fx"), NULL));
    static const char *const states[] = {"../e\n../../a\n../../c\n../../d\n", "../../a\n../../c\n../../d\n",
                                         "../../a\n../../c\n", "../../a\n../../b\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        test_assert_text(document, states[i]);
        gesso_document_undo(document);
    }
    while (gesso_document_redo(document))
        continue;
    g_assert_false(gesso_document_is_modified(document));
    test_assert_file("a.fx", "a\nb\n");
}

static void test_untitled_saves_to_its_own_path(void)
{
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    const char *path = test_path("state/tuned/a.xml");
    g_autoptr(GessoDocument) document =
        GESSO_DOCUMENT(gesso_property_document_new_untitled(path, test_schemas, gesso_node_new("a")));
    gesso_store_add(store, document);
    g_assert_false(gesso_document_is_modified(document));
    test_set_on_root(document, "v", "1");
    g_assert_false(gesso_document_save(document, NULL));
    g_assert_true(gesso_document_save_as(document, gesso_document_get_path(document), NULL));
    g_assert_false(gesso_document_is_untitled(document));
    g_assert_true(gesso_store_find(store, path) == document);
    g_assert_cmpint(test_get_root(document)->line, ==, 2);
    test_set_on_root(document, "v", "2");
    g_assert_true(gesso_document_save(document, NULL));
    test_assert_file("state/tuned/a.xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<a v=\"2\"/>\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/saving/style-is-kept", test_style_is_kept);
    g_test_add_func("/saving/utf16-is-kept", test_utf16_is_kept);
    g_test_add_func("/saving/unchanged-is-the-same-bytes", test_unchanged_is_the_same_bytes);
    g_test_add_func("/saving/foreign-change-is-not-overwritten", test_foreign_change_is_not_overwritten);
    g_test_add_func("/saving/reload-can-be-undone", test_reload_can_be_undone);
    g_test_add_func("/saving/failure-changes-nothing", test_failure_changes_nothing);
    g_test_add_func("/saving/paths-follow-in-a-tree", test_paths_follow_in_a_tree);
    g_test_add_func("/saving/paths-follow-in-a-text", test_paths_follow_in_a_text);
    g_test_add_func("/saving/untitled-saves-to-its-own-path", test_untitled_saves_to_its_own_path);
    return test_run();
}
