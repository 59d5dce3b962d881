#include "resources/xml/xml.h"
#include "tests/support/support.h"

#include <string.h>

static const char typed[] = "<?xml version='1.0'?>\n"
                            "<!-- above -->\n"
                            "<?studio check='no'?>\n"
                            "\n"
                            "<root b = '1'\n"
                            "      xmlns:s=\"urn:a&amp;b\" a=\"x > y\" >\n"
                            "\t<item name='one' v='it&apos;s' /> <!-- beside -->\n"
                            "\n"
                            "\t<item name=\"two\"\n"
                            "\t      v=\"&#65;\"></item>\n"
                            "\t<s:note s:by='me' u:undeclared=''>a <b>&lt;c</b> <![CDATA[<d>]]></s:note>\n"
                            "\t<group><item/><item/></group>\n"
                            "</root >\n"
                            "<!-- below -->";

static GessoNode *parse(const char *text)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoNode *root = gesso_xml_parse(text, "/f.xml", problems);
    test_assert_no_problems(problems);
    return root;
}

static GessoNode *child_of(const GessoNode *node, guint index)
{
    g_assert_cmpuint(index, <, node->children->len);
    return node->children->pdata[index];
}

static void test_tree(void)
{
    g_autoptr(GessoNode) root = parse(typed);
    g_assert_cmpint(root->line, ==, 5);
    g_assert_cmpuint(root->prologue->len, ==, 2);
    g_assert_cmpuint(root->epilogue->len, ==, 1);
    g_assert_cmpstr(gesso_node_get(root, "xmlns:s"), ==, "urn:a&b");
    g_assert_cmpstr(gesso_node_get(child_of(root, 0), "v"), ==, "it's");
    g_assert_cmpstr(child_of(root, 1)->text, ==, " beside ");
    g_assert_cmpint(child_of(root, 2)->line, ==, 9);
    g_assert_true(child_of(root, 2)->blank_before);
    g_assert_cmpstr(gesso_node_get(child_of(root, 2), "v"), ==, "A");
    const GessoNode *note = child_of(root, 3);
    g_assert_cmpstr(note->type, ==, "s:note");
    g_assert_cmpstr(gesso_node_get(note, "u:undeclared"), ==, "");
    g_assert_cmpstr(child_of(note, 2)->text, ==, " <d>");
}

static void test_lines_of_a_long_file(void)
{
    g_autofree char *gap = g_strnfill(70000, '\n');
    g_autofree char *text = g_strconcat("\n<?xml version=\"1.0\"?><a>", gap, "<b\n/></a>", NULL);
    g_autoptr(GessoNode) root = parse(text);
    g_assert_cmpint(child_of(root, 0)->line, ==, 70002);
}

static void test_format(void)
{
    g_autoptr(GessoNode) root = parse(typed);
    g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
    g_assert_cmpstr(text, ==,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<!-- above -->\n"
                    "<?studio check='no'?>\n"
                    "\n"
                    "<root xmlns:s=\"urn:a&amp;b\" b=\"1\" a=\"x &gt; y\">\n"
                    "  <item name=\"one\" v=\"it's\"/>\n"
                    "  <!-- beside -->\n"
                    "\n"
                    "  <item name=\"two\" v=\"A\"/>\n"
                    "  <s:note s:by=\"me\" u:undeclared=\"\">a <b>&lt;c</b> &lt;d&gt;</s:note>\n"
                    "  <group>\n"
                    "    <item/>\n"
                    "    <item/>\n"
                    "  </group>\n"
                    "</root>\n"
                    "<!-- below -->\n");
    g_autoptr(GessoNode) again = parse(text);
    g_autofree char *text_again = gesso_xml_format(again, GESSO_ENCODING_UTF8);
    g_assert_cmpstr(text_again, ==, text);
}

static void assert_like(const GessoNode *root, const GessoXmlLayout *layout, const GString *expected)
{
    g_autofree char *text = gesso_xml_format_like(root, layout);
    g_assert_cmpstr(text, ==, expected->str);
}

static void test_layout(void)
{
    g_autoptr(GessoNode) root = parse(typed);
    g_autoptr(GessoXmlLayout) layout = gesso_xml_layout_new(typed, root);
    g_autoptr(GString) expected = g_string_new(typed);
    assert_like(root, layout, expected);

    gesso_node_set(root, "b", "'\"");
    g_string_replace(expected, "b = '1'", "b = '&apos;\"'", 1);
    gesso_node_set(child_of(root, 2), "w", "2");
    g_string_replace(expected, "&#65;\"", "&#65;\" w=\"2\"", 1);
    gesso_node_insert(root, 3, gesso_node_new("new"));
    g_string_replace(expected, "</item>\n", "</item>\n\t<new/>\n", 1);
    assert_like(root, layout, expected);

    gesso_node_free(gesso_node_steal(root, 0));
    g_string_replace(expected, "<item name='one' v='it&apos;s' /> ", "", 1);
    assert_like(root, layout, expected);
}

static void test_values_survive(void)
{
    const char *value = " a\tb\nc\r\"'<>&amp; ]]> \u00E9\U0001F600\xC2\x85 ";
    g_autoptr(GessoNode) root = gesso_node_new("a");
    gesso_node_set(root, "v", value);
    gesso_node_insert(root, -1, gesso_node_new_text(GESSO_NODE_TEXT, value));
    gesso_node_insert(root, -1, gesso_node_new_text(GESSO_NODE_COMMENT, "--- -->-"));
    g_assert_true(gesso_xml_check(root, "/f.xml", NULL));
    g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
    g_autoptr(GessoNode) again = parse(text);
    g_assert_cmpstr(gesso_node_get(again, "v"), ==, value);
    g_assert_cmpstr(child_of(again, 0)->text, ==, value);
    g_assert_cmpuint(again->children->len, ==, 2);
}

static void test_unfit_values(void)
{
    static const char *const values[] = {"bell\a", "\xE9", "\xEF\xBF\xBF"};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autoptr(GessoNode) root = gesso_node_new("a");
        gesso_node_set(root, "v", values[i]);
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_assert_false(gesso_xml_check(root, "/f.xml", problems));
        test_assert_problem(problems, "XML cannot hold");
        g_autofree char *text = gesso_xml_format(root, GESSO_ENCODING_UTF8);
        g_autoptr(GessoNode) again = parse(text);
        g_assert_true(g_str_has_suffix(gesso_node_get(again, "v"), "\uFFFD"));
    }
}

static void assert_refused(const char *text, const char *place, const char *message)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_xml_parse(text, "/f.xml", problems));
    g_assert_cmpuint(gesso_diagnostics_count(problems), ==, 1);
    test_assert_problem(problems, message);
    test_assert_problem(problems, place);
}

static void test_messages(void)
{
    static const char *const cases[][3] = {
        {"", "f.xml:", "holds no XML element"},
        {" \n<!-- -->", "f.xml:", "holds no XML element"},
        {"float x;", "f.xml:1:", "this is not XML"},
        {"<a>\n<b>\n</a>", "f.xml:3:", "<b> of line 2 is still open at </a>"},
        {"<a>\n<b/>", "f.xml:2:", "ends before </a>"},
        {"<a>\n<b v=\"1", "f.xml:2:", "cut short"},
        {"<a\nv=1/>", "f.xml:2:", "straight quotes"},
        {"<a v=\u201C1\u201D/>", "f.xml:1:", "straight quotes"},
        {"<a v/>", "f.xml:1:", "needs a value"},
        {"<a v='1' v='2'/>\n", "f.xml:1:", "'v' is given twice"},
        {"<a v='R & D'/>", "f.xml:1:", "&amp;"},
        {"<a v='R&D'/>", "f.xml:1:", "&amp;"},
        {"<a v='&nbsp;'/>", "f.xml:1:", "&amp;"},
        {"<a><b v='1/>\n</a>", "f.xml:2:", "closing quote"},
        {"<a v='1'w='2'/>", "f.xml:1:", "a space or '>'"},
        {"<a>\x01</a>", "f.xml:1:", "control character"},
        {"<a/>\n<b/>", "f.xml:2:", "more after the outermost"},
        {"<a><!-- a -- b --></a>", "f.xml:1:", "cannot hold '--'"},
        {"<a><!-- a </a>", "f.xml:1:", "end it with -->"},
        {"<!-- -->\n<?xml version='1.0'?><a/>", "f.xml:2:", "must come first"},
        {"\n<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", "f.xml:2:", "DOCTYPE"},
        {"<a>\n<<<<<<< HEAD\n<b/>\n=======\n<c/>\n>>>>>>> other\n</a>", "f.xml:2:", "merge conflict"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1], cases[i][2]);
}

static char *nest(int depth)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < depth; i++)
        g_string_append(g_string_prepend(text, "<a>"), "</a>");
    return g_string_free(text, FALSE);
}

static void test_limits(void)
{
    g_autofree char *deepest = nest(GESSO_XML_MAX_DEPTH);
    gesso_node_free(parse(deepest));
    g_autofree char *too_deep = nest(GESSO_XML_MAX_DEPTH + 1);
    assert_refused(too_deep, "f.xml:1:", "limit of 200");
    g_autoptr(GString) wide = g_string_new("<a");
    for (int i = 0; i <= GESSO_XML_MAX_ATTRIBUTES; i++)
        g_string_append_printf(wide, " a%d=''", i);
    assert_refused(g_string_append(wide, "/>")->str, "f.xml:1:", "limit of 256");
}

/* Whatever a slip of the hand leaves is refused with a reason, or comes back as it was typed. */
static void test_slips(void)
{
    static const char keys[] = "<>/!-?'\"= \n&;[]a:";
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 4000; round++) {
        g_autoptr(GString) text = g_string_new(typed);
        for (int slip = 0; slip <= round % 3; slip++) {
            const int at = g_rand_int_range(random, 0, (int)text->len);
            if (g_rand_boolean(random))
                g_string_erase(text, at, 1);
            else
                g_string_insert_c(text, at, keys[g_rand_int_range(random, 0, sizeof keys - 1)]);
        }
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoNode) root = gesso_xml_parse(text->str, "/f.xml", problems);
        g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, root ? 0 : 1);
        if (!root)
            continue;
        g_autoptr(GessoXmlLayout) layout = gesso_xml_layout_new(text->str, root);
        g_autofree char *again = gesso_xml_format_like(root, layout);
        g_assert_cmpstr(again, ==, g_strchug(text->str));
    }
}

static void assert_bytes(const char *text, GessoTextStyle style, const char *expected)
{
    g_autoptr(GBytes) bytes = gesso_xml_encode(text, style);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), expected, strlen(expected));
}

#define DECLARING(charset, value) "<?xml version='1.0' encoding='" charset "'?><a v='" value "'/>"

static void test_encodings(void)
{
    static const char *const cases[][2] = {
        {DECLARING("windows-1251", "\xC4\xE0"), "\u0414\u0430"},
        {DECLARING("Shift_JIS", "\x90\xCE"), "\u77F3"},
        {DECLARING("ISO-8859-1", "\xE9\x80"), "\u00E9\u20AC"},
        {DECLARING("utf-16", "\u00E9"), "\u00E9"},
        {DECLARING("no-such", "\u00E9"), "\u00E9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoNode) root = gesso_xml_read(NULL, test_write("a.xml", cases[i][0]), (GessoPlace){0}, NULL);
        g_assert_cmpstr(gesso_node_get(root, "v"), ==, cases[i][1]);
    }
    const GessoTextStyle plain = {0};
    assert_bytes(DECLARING("windows-1251", "\u0414"), plain, DECLARING("windows-1251", "\xC4"));
    assert_bytes(DECLARING("ISO-8859-1", "\u0414"), plain, DECLARING("UTF-8", "\u0414"));
    assert_bytes(DECLARING("utf-16", "\u0414"), plain, DECLARING("UTF-8", "\u0414"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/xml/tree", test_tree);
    g_test_add_func("/xml/lines-of-a-long-file", test_lines_of_a_long_file);
    g_test_add_func("/xml/format", test_format);
    g_test_add_func("/xml/layout", test_layout);
    g_test_add_func("/xml/values-survive", test_values_survive);
    g_test_add_func("/xml/unfit-values", test_unfit_values);
    g_test_add_func("/xml/messages", test_messages);
    g_test_add_func("/xml/limits", test_limits);
    g_test_add_func("/xml/slips", test_slips);
    g_test_add_func("/xml/encodings", test_encodings);
    return test_run();
}
