#include "tests/resources/documents/fixture.h"

static const GessoProperty properties[] = {{.name = "file", .type = GESSO_VALUE_PATH}};
static const GessoSchema item = {.name = "item", .properties = properties, .property_count = 1};
const GessoSchema *const test_schemas[] = {&item, NULL};

GessoDocument *test_open_text(GessoStore *store, const char *name, const char *text)
{
    const char *path = test_write(name, text);
    GessoTextDocument *document =
        store ? gesso_store_open_text(store, path, NULL) : gesso_text_document_open(path, NULL);
    g_assert_nonnull(document);
    return GESSO_DOCUMENT(document);
}

GessoDocument *test_open_tree(GessoStore *store, const char *name, const char *text)
{
    const char *path = test_write(name, text);
    GessoPropertyDocument *document = store ? gesso_store_open_properties(store, path, test_schemas, NULL)
                                            : gesso_property_document_open(path, test_schemas, NULL);
    g_assert_nonnull(document);
    return GESSO_DOCUMENT(document);
}

void test_type(GessoDocument *document, guint offset, const char *text)
{
    gesso_text_document_splice(GESSO_TEXT_DOCUMENT(document), offset, 0, text);
}

const GessoNode *test_get_root(GessoDocument *document)
{
    return gesso_property_document_get_root(GESSO_PROPERTY_DOCUMENT(document));
}

void test_set_on_root(GessoDocument *document, const char *attribute, const char *value)
{
    gesso_property_document_set(GESSO_PROPERTY_DOCUMENT(document), test_get_root(document), attribute, value);
}

bool test_has_text(GessoDocument *document, const char *text)
{
    g_autofree char *present = gesso_document_to_text(document);
    return g_str_equal(present, text);
}

void test_assert_text(GessoDocument *document, const char *text)
{
    g_autofree char *present = gesso_document_to_text(document);
    g_assert_cmpstr(present, ==, text);
}

void test_assert_file(const char *name, const char *text)
{
    g_autofree char *present = test_read(test_path(name));
    g_assert_cmpstr(present, ==, text);
}
