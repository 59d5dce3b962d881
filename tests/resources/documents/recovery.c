/* The editors that die here are children of this program, killed with SIGKILL. */
#include "tests/resources/documents/fixture.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static gboolean drag_on(gpointer document)
{
    g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, g_get_monotonic_time());
    test_set_on_root(document, "v", value);
    return G_SOURCE_CONTINUE;
}

/* Works in the current folder until it is killed: types `words` into a.fx, or with none recovers and dies at once. */
static int run_editor(const char *words)
{
    alarm(300);
    GessoStore *store = gesso_store_new("state");
    if (!words) {
        gesso_store_recover(store, NULL);
        raise(SIGKILL);
    }
    test_type(GESSO_DOCUMENT(gesso_store_open_text(store, "a.fx", NULL)), 0, words);
    if (g_file_test("b.xml", G_FILE_TEST_EXISTS)) {
        gesso_store_add(store, GESSO_DOCUMENT(gesso_text_document_new_untitled(
                                   gesso_store_make_untitled_path(store, "New.fx"), "fresh")));
        GessoDocument *dragged = GESSO_DOCUMENT(gesso_store_open_properties(store, "b.xml", test_schemas, NULL));
        gesso_document_begin(dragged, "Drag");
        g_timeout_add(5, drag_on, dragged);
    }
    g_main_loop_run(g_main_loop_new(NULL, FALSE));
    return 0;
}

static GSubprocess *start_editor(const char *words)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, test_path(""));
    GSubprocess *editor = g_subprocess_launcher_spawn(launcher, NULL, program, "--editor", words, NULL);
    g_assert_nonnull(editor);
    return editor;
}

static void await_death(GSubprocess *editor)
{
    g_assert_true(g_subprocess_wait(editor, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(editor), ==, SIGKILL);
    g_object_unref(editor);
}

static void kill_editor(GSubprocess *editor)
{
    g_subprocess_force_exit(editor);
    await_death(editor);
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(test_path(pattern), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static size_t count_drafts(void)
{
    return count_files("state/recovery/*/*.draft");
}

static void crash_after_typing(const char *words)
{
    const size_t before = count_drafts();
    GSubprocess *editor = start_editor(words);
    test_wait_until(count_drafts() > before);
    kill_editor(editor);
}

static GPtrArray *recover(GessoStore *store, guint count)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GPtrArray *documents = gesso_store_recover(store, problems);
    test_assert_no_problems(problems);
    g_assert_cmpuint(documents->len, ==, count);
    return documents;
}

static void test_killed_twice(void)
{
    test_write("a.fx", "saved\r\n");
    test_write("b.xml", "<item file='c.png'/>");
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    GSubprocess *editor = start_editor("un");
    test_wait_until(count_drafts() == 3);
    g_ptr_array_unref(recover(store, 0));
    kill_editor(editor);
    await_death(start_editor(NULL));

    g_autoptr(GPtrArray) documents = recover(store, 3);
    GessoDocument *typed = documents->pdata[0];
    test_assert_text(typed, "unsaved\n");
    g_assert_true(gesso_document_is_modified(typed));
    g_assert_cmpint(gesso_document_get_conflict(typed), ==, GESSO_CONFLICT_NONE);
    g_assert_true(gesso_document_save(typed, NULL));
    test_assert_file("a.fx", "unsaved\r\n");

    GessoDocument *untitled = documents->pdata[1];
    test_assert_text(untitled, "fresh");
    g_assert_true(gesso_document_is_untitled(untitled));
    g_assert_false(gesso_document_is_modified(untitled));
    g_assert_cmpstr(gesso_document_get_name(untitled), ==, "New.fx");

    g_autoptr(GessoDocument) dragged =
        GESSO_DOCUMENT(gesso_store_open_properties(store, test_path("b.xml"), test_schemas, NULL));
    g_assert_true(dragged == documents->pdata[2]);
    g_assert_nonnull(gesso_node_get(test_get_root(dragged), "v"));
    g_assert_true(gesso_document_save_as(dragged, test_path("sub/b.xml"), NULL));
    gesso_document_undo(dragged);
    test_assert_text(dragged, "<item file='../c.png'/>");
    g_assert_cmpuint(count_files("state/recovery/*"), ==, 1);
}

/* As an editor that stops without closing its documents. */
static void abandon(GessoStore *store, GPtrArray *documents)
{
    g_object_unref(store);
    g_ptr_array_unref(documents);
}

static void test_file_changed_meanwhile(void)
{
    test_write("a.fx", "saved");
    crash_after_typing("un");
    test_write("a.fx", "theirs");
    for (int start = 0; start < 2; start++) {
        GessoStore *store = gesso_store_new(test_path("state"));
        GPtrArray *documents = recover(store, 1);
        test_assert_text(documents->pdata[0], "unsaved");
        g_assert_cmpint(gesso_document_get_conflict(documents->pdata[0]), ==, GESSO_CONFLICT_CHANGED);
        g_assert_false(gesso_document_save(documents->pdata[0], NULL));
        abandon(store, documents);
    }
    test_assert_file("a.fx", "theirs");
}

static void test_saved_just_before_the_crash(void)
{
    test_write("a.fx", "saved");
    crash_after_typing("un");
    test_write("a.fx", "unsaved");
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_ptr_array_unref(recover(store, 0));
    g_assert_cmpuint(count_drafts(), ==, 0);
}

static void test_two_editors_one_file(void)
{
    test_write("a.fx", "");
    crash_after_typing("one");
    crash_after_typing("two");
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autoptr(GPtrArray) documents = recover(store, 2);
    const int one = test_has_text(documents->pdata[0], "one") ? 0 : 1;
    test_assert_text(documents->pdata[one], "one");
    test_assert_text(documents->pdata[1 - one], "two");
    g_assert_cmpstr(gesso_document_get_name(documents->pdata[1]), ==, "recovered-1-a.fx");
    g_assert_true(gesso_document_is_modified(documents->pdata[1]));
}

static void test_drafts_go(void)
{
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    GessoDocument *document = test_open_text(store, "a.fx", "a");
    test_type(document, 0, "b");
    test_wait_until(count_drafts() == 1);
    gesso_document_undo(document);
    g_assert_cmpuint(count_drafts(), ==, 0);
    gesso_document_redo(document);
    gesso_store_flush(store);
    g_assert_cmpuint(count_drafts(), ==, 1);
    g_assert_true(gesso_document_save(document, NULL));
    g_assert_cmpuint(count_drafts(), ==, 0);
    gesso_document_undo(document);
    test_wait_until(count_drafts() == 1);
    g_object_unref(document);
    g_assert_cmpuint(count_drafts(), ==, 0);
    g_clear_object(&store);
    g_assert_cmpuint(count_files("state/recovery/*"), ==, 0);
}

static char *read_sample(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "draft-v1.draft", NULL);
    return test_read(path);
}

static void test_version_1(void)
{
    g_autofree char *sample = read_sample();
    test_write("state/recovery/dead/1.draft", sample);
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autoptr(GPtrArray) documents = recover(store, 1);
    GessoDocument *document = documents->pdata[0];
    g_assert_cmpstr(gesso_document_get_path(document), ==, "/no such folder/caf\u00E9.fx");
    g_assert_cmpint(gesso_document_get_conflict(document), ==, GESSO_CONFLICT_DELETED);
    g_assert_true(gesso_document_save_as(document, test_path("a.fx"), NULL));
    test_assert_file("a.fx", "\uFEFFfloat Power = 32;\r\n\r\n// na\u00EFve\r\n");
}

static void test_damaged_and_newer(void)
{
    g_autofree char *sample = read_sample();
    test_write_bytes("state/recovery/dead/1.draft", sample, strlen(sample) - 9);
    test_write("state/recovery/dead/2.draft", "");
    test_write("state/recovery/dead/3.draft", "[Gesso Draft]\nVersion=7\n\ntext");
    test_write("state/recovery/dead/4.draft", sample);
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GPtrArray) documents = gesso_store_recover(store, problems);
    g_assert_cmpuint(documents->len, ==, 1);
    test_assert_problem(problems, "is damaged");
    test_assert_problem(problems, "version 7");
    g_assert_cmpuint(count_files("state/damaged-drafts/*"), ==, 2);
    g_assert_cmpuint(count_files("state/recovery/dead/3.draft"), ==, 1);
}

static void count(guint *counter)
{
    (*counter)++;
}

static void write_draft(GessoStore *store, GessoDocument *document)
{
    test_type(document, 0, "b");
    gesso_store_flush(store);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static void test_failure_is_told_once(void)
{
    test_write("state", "in the way");
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    guint failures = 0;
    g_signal_connect_swapped(store, "recovery-failed", G_CALLBACK(count), &failures);
    g_autoptr(GessoDocument) document = test_open_text(store, "a.fx", "a");
    write_draft(store, document);
    write_draft(store, document);
    g_assert_cmpuint(failures, ==, 1);
    g_unlink(test_path("state"));
    write_draft(store, document);
    g_assert_cmpuint(count_drafts(), ==, 1);
    g_assert_cmpint(g_rename(test_path("state"), test_path("gone")), ==, 0);
    test_write("state", "in the way");
    write_draft(store, document);
    g_assert_cmpuint(failures, ==, 2);
}

int main(int argc, char **argv)
{
    if (argc > 1 && g_str_equal(argv[1], "--editor"))
        return run_editor(argv[2]);
    test_init(&argc, &argv);
    g_test_add_func("/recovery/killed-twice", test_killed_twice);
    g_test_add_func("/recovery/file-changed-meanwhile", test_file_changed_meanwhile);
    g_test_add_func("/recovery/saved-just-before-the-crash", test_saved_just_before_the_crash);
    g_test_add_func("/recovery/two-editors-one-file", test_two_editors_one_file);
    g_test_add_func("/recovery/drafts-go", test_drafts_go);
    g_test_add_func("/recovery/version-1", test_version_1);
    g_test_add_func("/recovery/damaged-and-newer", test_damaged_and_newer);
    g_test_add_func("/recovery/failure-is-told-once", test_failure_is_told_once);
    return test_run();
}
