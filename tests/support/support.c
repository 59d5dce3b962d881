#include "tests/support/support.h"

#include "resources/core/files.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

static char *top_folder;
static char *case_folder;
static char *case_name;
static GStringChunk *paths;

static void set_home(const char *variable, const char *name)
{
    g_autofree char *folder = g_build_filename(top_folder, name, NULL);
    g_setenv(variable, folder, TRUE);
}

void test_init(int *argc, char ***argv)
{
    top_folder = g_dir_make_tmp("gesso-test-XXXXXX", NULL);
    g_assert_nonnull(top_folder);
    set_home("XDG_CACHE_HOME", "cache");
    set_home("XDG_CONFIG_HOME", "config");
    set_home("XDG_STATE_HOME", "state");
    set_home("XDG_DATA_HOME", "data");
    g_test_init(argc, argv, NULL);
    paths = g_string_chunk_new(1024);
    g_assert_cmpint(g_chdir(top_folder), ==, 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    g_remove(path);
    return 0;
}

int test_run(void)
{
    const int result = g_test_run();
    nftw(top_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return result;
}

const char *test_path(const char *name)
{
    if (g_strcmp0(case_name, g_test_get_path()) != 0) {
        g_free(case_name);
        g_free(case_folder);
        case_name = g_strdup(g_test_get_path());
        case_folder = g_mkdtemp(g_build_filename(top_folder, "case-XXXXXX", NULL));
        g_string_chunk_clear(paths);
    }
    g_autofree char *path = g_build_filename(case_folder, name, NULL);
    return g_string_chunk_insert_const(paths, path);
}

const char *test_write_bytes(const char *name, const void *data, size_t size)
{
    const char *path = test_path(name);
    g_assert_true(gesso_file_write(path, data, size, NULL));
    return path;
}

const char *test_write(const char *name, const char *text)
{
    return test_write_bytes(name, text, strlen(text));
}

char *test_read(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

char *test_find_public_data(const char *name)
{
    const char *folder = g_getenv("GESSO_DATA");
    g_autofree char *path = folder ? g_canonicalize_filename(name, folder) : NULL;
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_test_skip("the public data files are absent");
    return NULL;
}

void test_spin(gint64 began, const char *awaited)
{
    if (g_get_monotonic_time() - began > (gint64)120 * G_USEC_PER_SEC)
        g_error("waited in vain for: %s", awaited);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(1000);
}

void test_assert_no_problems(const GessoDiagnostics *problems)
{
    g_autofree char *said = gesso_diagnostics_format(problems);
    g_assert_cmpstr(said, ==, "");
}

void test_assert_problem(const GessoDiagnostics *problems, const char *text)
{
    g_autofree char *said = gesso_diagnostics_format(problems);
    if (!strstr(said, text))
        g_error("no problem says \"%s\". They are:\n%s", text, said);
}
