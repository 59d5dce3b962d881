/* What most tests need. */
#pragma once

#include "resources/core/diagnostics.h"

/* Starts GLib's test framework, and moves into an empty folder that is also the home of caches and settings. */
void test_init(int *argc, char ***argv);
int test_run(void); /* Runs the tests and removes that folder. */

/* An absolute path in a folder that belongs to the running test case. Good until the case after it asks for one. */
const char *test_path(const char *name);
const char *test_write(const char *name, const char *text); /* Returns test_path(name). */
const char *test_write_bytes(const char *name, const void *data, size_t size);
char *test_read(const char *path);

/* A public data file, or NULL after marking the test as skipped. */
char *test_find_public_data(const char *name);

/* Runs the main loop until `condition` holds; fails after a generous time. */
#define test_wait_until(condition)                                                                                     \
    for (gint64 test_began = g_get_monotonic_time(); !(condition);)                                                    \
    test_spin(test_began, #condition)
void test_spin(gint64 began, const char *awaited);

void test_assert_no_problems(const GessoDiagnostics *problems);
/* Some diagnostic, formatted as "file:line:column: error: message", holds `text`. */
void test_assert_problem(const GessoDiagnostics *problems, const char *text);
