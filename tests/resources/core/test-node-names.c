#include "resources/core/node-id.h"
#include "resources/core/node-path.h"
#include "resources/xml/xml.h"
#include "tests/support/support.h"

static const char text[] =
    "<r><e name='Sparks'><v/><!-- a --><s/><v/><v id='mine'/></e><e name='Twin'/><e name='Twin'/>"
    "<e name='a/b'/><e name='x[2]'/></r>";

static const GessoNode *find(const GessoNode *root, const char *path)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNode *node = gesso_node_path_find(root, path, NULL, problems);
    test_assert_no_problems(problems);
    return node;
}

static void check_node_is_found_again(const GessoNode *root, const GessoNode *node)
{
    if (node->kind != GESSO_NODE_ELEMENT)
        return;
    g_autofree char *path = gesso_node_path_of(node);
    g_assert_true(find(root, path) == node);
    g_assert_true(gesso_node_find_by_id(root, gesso_node_get_id(node)) == node);
    for (guint i = 0; i < node->children->len; i++)
        check_node_is_found_again(root, node->children->pdata[i]);
}

static void test_every_node_is_found_by_its_path_and_its_id(void)
{
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    check_node_is_found_again(root, root);
    g_assert_true(find(root, "sparks/v[3]") == find(root, "r/e[1]/mine"));
}

static void test_writing_an_id_down_changes_none(void)
{
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    GessoNode *first = (GessoNode *)find(root, "Sparks/v[1]");
    const GessoNodeId first_id = gesso_node_get_id(first);
    const GessoNodeId second_id = gesso_node_get_id(find(root, "Sparks/v[2]"));
    gesso_node_set(first, "id", first_id.text);
    gesso_node_insert(first->parent, 0, gesso_node_new("other"));
    g_assert_true(gesso_node_find_by_id(root, first_id) == first);
    g_assert_true(gesso_node_find_by_id(root, second_id) == find(root, "Sparks/v[2]"));
}

static void test_a_path_that_leads_nowhere_says_why(void)
{
    static const char *const cases[][2] = {
        {"Sprks/v/value", "did you mean 'Sparks'"},   {"Sparks/v/value", "'v' is ambiguous: Sparks has 3"},
        {"Sparks/v[0]/value", "with N from 1 to 3"},  {"Sparks/v[4]/value", "'v[4]' is not there"},
        {"Twin/name", "'Twin' is ambiguous"},         {"Sparks/v[1]/valu", "did you mean 'value'"},
        {"Sparks/s/value", "has no property 'value'"}};
    static const GessoProperty properties[] = {{.name = "value"}};
    static const GessoSchema schema = {.name = "v", .properties = properties, .property_count = 1};
    static const GessoSchema *const schemas[] = {&schema, NULL};
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        const GessoProperty *property = NULL;
        g_assert_null(gesso_node_path_find_property(root, cases[i][0], schemas, &property, NULL, problems));
        test_assert_problem(problems, cases[i][1]);
    }
}

static void test_a_reference_is_an_id_or_a_unique_name(void)
{
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    const GessoNode *sparks = gesso_node_find_referent(root, "e", "Sparks");
    g_assert_true(sparks == root->children->pdata[0]);
    g_assert_true(gesso_node_find_referent(sparks, "v", "mine") == sparks->children->pdata[4]);
    g_assert_null(gesso_node_find_referent(root, "e", "Twin"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/nodes/found-by-path-and-id", test_every_node_is_found_by_its_path_and_its_id);
    g_test_add_func("/nodes/writing-an-id-down-changes-none", test_writing_an_id_down_changes_none);
    g_test_add_func("/nodes/a-path-that-leads-nowhere-says-why", test_a_path_that_leads_nowhere_says_why);
    g_test_add_func("/nodes/a-reference-is-an-id-or-a-unique-name", test_a_reference_is_an_id_or_a_unique_name);
    return test_run();
}
