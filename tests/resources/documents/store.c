#include "tests/resources/documents/fixture.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    GessoStore *store;
    GString *log; /* "name;" for each file-changed, with a star if it was edited, and "old>new;" for each move. */
} Fixture;

static void log_change(GString *log, const char *path, gboolean edited)
{
    g_string_append_printf(log, "%s%s;", strrchr(path, '/') + 1, edited ? "*" : "");
}

static void log_move(GString *log, GessoDocument *document, const char *old_path)
{
    g_string_append_printf(log, "%s>%s;", strrchr(old_path, '/') + 1, gesso_document_get_name(document));
}

static void set_up(Fixture *fixture, gconstpointer data)
{
    *fixture = (Fixture){gesso_store_new(test_path("state")), g_string_new(NULL)};
    g_signal_connect_swapped(fixture->store, "file-changed", G_CALLBACK(log_change), fixture->log);
    g_signal_connect_swapped(fixture->store, "document-moved", G_CALLBACK(log_move), fixture->log);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    g_object_unref(fixture->store);
    g_string_free(fixture->log, TRUE);
}

static void assert_log(Fixture *fixture, const char *expected)
{
    g_assert_cmpstr(fixture->log->str, ==, expected);
    g_string_truncate(fixture->log, 0);
}

static void await_change(Fixture *fixture, const char *entry)
{
    test_wait_until(strstr(fixture->log->str, entry));
    g_string_truncate(fixture->log, 0);
}

/* Events come in order, so once a later write has been heard of, every earlier one has had its turn. */
static void let_settle(Fixture *fixture)
{
    gesso_store_watch(fixture->store, test_path("marker"));
    test_write("marker", "");
    test_wait_until(g_string_replace(fixture->log, "marker;", "", 0) > 0);
    gesso_store_unwatch(fixture->store, test_path("marker"));
}

static void test_one_document_per_path(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_text(fixture->store, "a.fx", "<a/>");
    g_autoptr(GessoTextDocument) again = gesso_store_open_text(fixture->store, test_path("sub/../a.fx"), NULL);
    g_assert_true(GESSO_DOCUMENT(again) == document);
    g_assert_null(gesso_store_open_properties(fixture->store, test_path("a.fx"), test_schemas, NULL));

    g_autoptr(GessoDocument) other = test_open_text(fixture->store, "b.fx", "b");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_cmpint(symlink("a.fx", test_path("link.fx")), ==, 0);
    g_assert_false(gesso_document_save_as(other, test_path("a.fx"), problems));
    g_assert_false(gesso_document_save_as(other, test_path("link.fx"), NULL));
    test_assert_problem(problems, "a.fx is open in the editor");
    test_assert_file("a.fx", "<a/>");
}

static void test_overlay(Fixture *fixture, gconstpointer data)
{
    GessoDocument *document = test_open_text(fixture->store, "a.fx", "a");
    test_type(document, 0, "b");
    assert_log(fixture, "a.fx*;");
    g_autoptr(GessoOverlay) overlay = gesso_store_new_overlay(fixture->store);
    g_autofree char *text = gesso_file_read_text(overlay, test_path("a.fx"), (GessoPlace){0}, NULL);
    g_assert_cmpstr(text, ==, "ba");
    g_assert_true(gesso_document_save_as(document, test_path("c.fx"), NULL));
    assert_log(fixture, "a.fx>c.fx;a.fx;c.fx;");
    g_assert_null(gesso_store_find(fixture->store, test_path("a.fx")));
    test_type(document, 0, "c");
    g_object_unref(document);
    assert_log(fixture, "c.fx*;c.fx;");
    g_assert_null(gesso_store_find(fixture->store, test_path("c.fx")));
}

static void test_reload_and_conflict(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_text(fixture->store, "a.fx", "one");
    test_write("a.fx", "two");
    test_wait_until(test_has_text(document, "two"));
    assert_log(fixture, "a.fx;");
    g_assert_false(gesso_document_is_modified(document));

    test_type(document, 0, "my ");
    test_write("a.fx", "three");
    test_wait_until(gesso_document_get_conflict(document) == GESSO_CONFLICT_CHANGED);
    test_assert_text(document, "my two");
    test_write("a.fx", "two");
    test_wait_until(gesso_document_get_conflict(document) == GESSO_CONFLICT_NONE);
    g_assert_true(gesso_document_is_modified(document));
}

static void test_own_save_is_no_change(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_text(fixture->store, "a.fx", "a");
    test_type(document, 0, "b");
    g_assert_true(gesso_document_save(document, NULL));
    test_type(document, 0, "c");
    let_settle(fixture);
    assert_log(fixture, "a.fx*;a.fx*;");
    g_assert_cmpint(gesso_document_get_conflict(document), ==, GESSO_CONFLICT_NONE);
}

static void test_deleted_and_unreadable(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_tree(fixture->store, "a.xml", "<a/>");
    test_write("a.xml", "<a");
    await_change(fixture, "a.xml;");
    g_assert_cmpint(gesso_document_get_conflict(document), ==, GESSO_CONFLICT_UNREADABLE);
    test_assert_text(document, "<a/>");
    test_write("a.xml", "<b/>");
    test_wait_until(test_has_text(document, "<b/>"));
    g_unlink(test_path("a.xml"));
    test_wait_until(gesso_document_get_conflict(document) == GESSO_CONFLICT_DELETED);
    g_assert_true(gesso_document_is_modified(document));
    g_assert_true(gesso_document_save(document, NULL));
    test_assert_file("a.xml", "<b/>");
    g_assert_false(gesso_document_is_modified(document));
}

static void test_half_written_file(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_text(fixture->store, "a.fx", "old");
    FILE *file = fopen(test_path("a.fx"), "w");
    fputs("first half", file);
    fflush(file);
    let_settle(fixture);
    test_assert_text(document, "old");
    fputs(", second half", file);
    fclose(file);
    test_wait_until(test_has_text(document, "first half, second half"));
}

static void test_reload_waits_for_a_drag(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_tree(fixture->store, "a.xml", "<a/>");
    gesso_document_begin(document, "Drag");
    test_write("a.xml", "<b/>");
    let_settle(fixture);
    test_assert_text(document, "<a/>");
    gesso_document_cancel(document);
    test_wait_until(test_has_text(document, "<b/>"));
}

static void test_folders_come_and_go(Fixture *fixture, gconstpointer data)
{
    gesso_store_watch(fixture->store, test_path("art/deep/a.png"));
    test_write("art/deep/A.PNG", "1");
    await_change(fixture, "a.png;");
    g_assert_cmpint(g_rename(test_path("art/deep"), test_path("art/old")), ==, 0);
    test_write("art/deep/a.png", "2");
    await_change(fixture, "a.png;");
    test_write("art/deep/a.png", "3");
    await_change(fixture, "a.png;");
    gesso_store_unwatch(fixture->store, test_path("art/deep/a.png"));
    test_write("art/deep/a.png", "4");
    let_settle(fixture);
    assert_log(fixture, "");
}

static void test_links(Fixture *fixture, gconstpointer data)
{
    test_write("v1/real.fx", "one");
    test_write("v2/real.fx", "three");
    g_assert_cmpint(symlink("v1", test_path("current")), ==, 0);
    g_assert_cmpint(symlink("current/real.fx", test_path("a.fx")), ==, 0);
    g_autoptr(GessoDocument) document = GESSO_DOCUMENT(gesso_store_open_text(fixture->store, test_path("a.fx"), NULL));
    test_write("v1/real.fx", "two");
    test_wait_until(test_has_text(document, "two"));
    g_unlink(test_path("current"));
    g_assert_cmpint(symlink(test_path("v2"), test_path("current")), ==, 0);
    test_wait_until(test_has_text(document, "three"));
    test_write("v2/real.fx", "four");
    test_wait_until(test_has_text(document, "four"));
}

/* How long the main loop would sleep; -1 is until something happens. */
static int find_timeout(void)
{
    GMainContext *context = g_main_context_default();
    int priority = 0;
    int timeout = 0;
    g_main_context_acquire(context);
    g_main_context_prepare(context, &priority);
    g_main_context_query(context, G_MAXINT, &timeout, NULL, 0);
    g_main_context_release(context);
    return timeout;
}

static void test_no_timer_when_idle(Fixture *fixture, gconstpointer data)
{
    g_autoptr(GessoDocument) document = test_open_text(fixture->store, "a.fx", "a");
    gesso_store_watch(fixture->store, test_path("absent/b.png"));
    test_type(document, 0, "b");
    g_assert_cmpint(find_timeout(), >=, 0);
    test_wait_until(find_timeout() == -1);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *fixture, gconstpointer data);
    } tests[] = {
        {"/store/one-document-per-path", test_one_document_per_path},
        {"/store/overlay", test_overlay},
        {"/store/reload-and-conflict", test_reload_and_conflict},
        {"/store/own-save-is-no-change", test_own_save_is_no_change},
        {"/store/deleted-and-unreadable", test_deleted_and_unreadable},
        {"/store/half-written-file", test_half_written_file},
        {"/store/reload-waits-for-a-drag", test_reload_waits_for_a_drag},
        {"/store/folders-come-and-go", test_folders_come_and_go},
        {"/store/links", test_links},
        {"/store/no-timer-when-idle", test_no_timer_when_idle},
    };
    test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);
    return test_run();
}
