/* What the tests of documents share. */
#pragma once

#include "resources/documents/store.h"
#include "tests/support/support.h"

extern const GessoSchema *const test_schemas[]; /* The `file` of an <item> is a path. */

/* Each writes the file and opens it, in `store` unless that is NULL. */
GessoDocument *test_open_text(GessoStore *store, const char *name, const char *text);
GessoDocument *test_open_tree(GessoStore *store, const char *name, const char *text);

void test_type(GessoDocument *document, guint offset, const char *text);
const GessoNode *test_get_root(GessoDocument *document);
void test_set_on_root(GessoDocument *document, const char *attribute, const char *value);

bool test_has_text(GessoDocument *document, const char *text);
void test_assert_text(GessoDocument *document, const char *text);
void test_assert_file(const char *name, const char *text);
