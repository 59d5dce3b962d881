#include "resources/documents/tree-edit.h"
#include "tests/resources/documents/fixture.h"

static void test_transactions(void)
{
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", "");
    gesso_document_begin(document, "Outer");
    test_type(document, 0, "a");
    gesso_document_begin(document, "Inner");
    test_type(document, 1, "b");
    g_assert_false(gesso_document_undo(document));
    gesso_document_cancel(document);
    test_type(document, 1, "c");
    g_assert_true(gesso_document_is_modified(document));
    gesso_document_commit(document);
    test_assert_text(document, "ac");
    g_assert_cmpstr(gesso_document_get_undo_label(document), ==, "Outer");
    g_assert_true(gesso_document_undo(document));
    test_assert_text(document, "");
    g_assert_false(gesso_document_is_modified(document));
    g_assert_false(gesso_document_undo(document));
}

static void test_nothing_is_no_step(void)
{
    g_autoptr(GessoDocument) document = test_open_tree(NULL, "a.xml", "<a v='1'/>");
    test_set_on_root(document, "v", "5");
    gesso_document_undo(document);
    gesso_document_begin(document, "Drag");
    test_set_on_root(document, "v", "2");
    test_set_on_root(document, "v", "1");
    gesso_document_commit(document);
    g_assert_null(gesso_document_get_undo_label(document));
    g_assert_true(gesso_document_redo(document));
    test_assert_text(document, "<a v='5'/>");
}

static void type_on(GessoDocument *document, guint offset, const char *text)
{
    gesso_document_resume(document, "Typing");
    test_type(document, offset, text);
    gesso_document_commit(document);
}

static void test_resume(void)
{
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", "");
    type_on(document, 0, "a");
    type_on(document, 1, "b");
    g_assert_true(gesso_document_save(document, NULL));
    type_on(document, 2, "c");
    type_on(document, 3, "d");
    gesso_document_undo(document);
    test_assert_text(document, "ab");
    g_assert_false(gesso_document_is_modified(document));
    type_on(document, 2, "e");
    gesso_document_undo(document);
    test_assert_text(document, "ab");
    gesso_document_undo(document);
    test_assert_text(document, "");
    g_assert_true(gesso_document_is_modified(document));
}

static void test_order(void)
{
    g_autoptr(GessoDocument) first = test_open_text(NULL, "a.fx", "");
    g_autoptr(GessoDocument) second = test_open_text(NULL, "b.fx", "");
    type_on(first, 0, "a");
    type_on(second, 0, "a");
    g_assert_cmpuint(gesso_document_get_undo_order(second), >, gesso_document_get_undo_order(first));
    type_on(first, 0, "a");
    g_assert_cmpuint(gesso_document_get_undo_order(first), >, gesso_document_get_undo_order(second));
    gesso_document_undo(first);
    gesso_document_undo(second);
    g_assert_cmpuint(gesso_document_get_undo_order(first), ==, 0);
    g_assert_cmpuint(gesso_document_get_redo_order(second), >, gesso_document_get_redo_order(first));
}

static void count(guint *counter)
{
    (*counter)++;
}

static void test_drag(void)
{
    g_autoptr(GessoDocument) document = test_open_tree(NULL, "a.xml", "<a v='0'/>");
    guint changes = 0;
    guint state_changes = 0;
    g_signal_connect_swapped(document, "changed", G_CALLBACK(count), &changes);
    g_signal_connect_swapped(document, "state-changed", G_CALLBACK(count), &state_changes);
    gesso_document_begin(document, "Drag");
    for (int i = 1; i <= 500; i++) {
        g_autofree char *value = g_strdup_printf("%d", i);
        gesso_document_begin(document, "Set");
        test_set_on_root(document, "v", value);
        gesso_document_commit(document);
    }
    gesso_document_commit(document);
    g_assert_cmpuint(changes, ==, 500);
    g_assert_cmpuint(state_changes, ==, 2);
    gesso_document_undo(document);
    test_assert_text(document, "<a v='0'/>");
    g_assert_false(gesso_document_undo(document));
    gesso_document_redo(document);
    test_assert_text(document, "<a v='500'/>");
}

static void test_repeated_sets_need_no_record(void)
{
    g_autoptr(GessoNode) root = gesso_xml_parse("<a><b/><c/></a>", NULL, NULL);
    g_autoptr(GPtrArray) edits = g_ptr_array_new_with_free_func(gesso_tree_edit_free);
    g_ptr_array_add(edits, gesso_tree_edit_new_set(root->children->pdata[0], "v", "1"));
    g_ptr_array_add(edits, gesso_tree_edit_new_set(root->children->pdata[1], "v", "1"));
    g_ptr_array_add(edits, gesso_tree_edit_new_remove(root->children->pdata[0]));
    g_ptr_array_add(edits, gesso_tree_edit_new_set(root->children->pdata[0], "v", "2"));
    g_assert_true(gesso_tree_edits_cover(edits->pdata, 2, edits->pdata[3]));
    g_assert_false(gesso_tree_edits_cover(edits->pdata, 3, edits->pdata[3]));
    g_assert_false(gesso_tree_edits_cover(edits->pdata, 1, edits->pdata[1]));
}

/* What a view does: it knows the text by the signal alone. */
static void mirror_splice(GString *mirror, guint offset, guint removed, const char *inserted)
{
    const char *start = g_utf8_offset_to_pointer(mirror->str, offset);
    const gssize byte = start - mirror->str;
    g_string_erase(mirror, byte, g_utf8_offset_to_pointer(start, removed) - start);
    g_string_insert(mirror, byte, inserted);
}

static int pick(GRand *random, guint count)
{
    return g_rand_int_range(random, 0, (int)count);
}

static char *splice_at_random(const char *text, GRand *random, GessoDocument *document)
{
    static const char *const words[] = {"",           "x",     "\n",           "\u00E9", "\u00E8",
                                        "\U0001F600", "one\n", "two\nthree\n", "\u0129"};
    const guint length = (guint)g_utf8_strlen(text, -1);
    const guint offset = pick(random, length + 1);
    const guint removed = pick(random, MIN(length - offset, 3) + 1);
    const char *word = words[pick(random, G_N_ELEMENTS(words))];
    GString *result = g_string_new(text);
    mirror_splice(result, offset, removed, word);
    if (document)
        gesso_text_document_splice(GESSO_TEXT_DOCUMENT(document), offset, removed, word);
    return g_string_free(result, FALSE);
}

static void edit_text(GessoDocument *document, GRand *random)
{
    g_autofree char *before = gesso_document_to_text(document);
    g_autofree char *expected = splice_at_random(before, random, document);
    test_assert_text(document, expected);
}

static const GessoNode *pick_element(const GessoNode *node, GRand *random)
{
    const GessoNode *child = node->children->len > 0 ? node->children->pdata[pick(random, node->children->len)] : NULL;
    return child && child->type && pick(random, 4) > 0 ? pick_element(child, random) : node;
}

static bool is_within(const GessoNode *node, const GessoNode *ancestor)
{
    return node && (node == ancestor || is_within(node->parent, ancestor));
}

static void edit_tree(GessoDocument *document, GRand *random)
{
    static const char *const names[] = {"name", "v", "w"};
    static const char *const values[] = {NULL, "", "1", "2", "<\"'&\n", "\u00E9"};
    GessoPropertyDocument *tree = GESSO_PROPERTY_DOCUMENT(document);
    const GessoNode *node = pick_element(test_get_root(document), random);
    const GessoNode *other = pick_element(test_get_root(document), random);
    const int index = pick(random, other->children->len + 2) - 1;
    const int action = pick(random, 8);
    if (action < 2) {
        gesso_property_document_insert(tree, other, index, gesso_node_new("item"));
    } else if (action == 2 && node->parent) {
        gesso_property_document_remove(tree, node);
    } else if (action == 3 && !is_within(other, node)) {
        gesso_property_document_move(tree, node, other, index);
        g_assert_true(node->parent == other);
    } else {
        const char *name = names[pick(random, G_N_ELEMENTS(names))];
        gesso_property_document_set(tree, node, name, values[pick(random, G_N_ELEMENTS(values))]);
    }
    g_autofree char *text = gesso_document_to_text(document);
    g_autoptr(GessoNode) read_back = gesso_xml_parse(text, NULL, NULL);
    g_assert_nonnull(read_back);
    g_assert_cmpuint(read_back->children->len, ==, test_get_root(document)->children->len);
}

typedef void (*Edit)(GessoDocument *document, GRand *random);

static void transact(GessoDocument *document, GRand *random, Edit edit, int depth)
{
    g_autofree char *before = gesso_document_to_text(document);
    gesso_document_begin(document, "Random");
    for (int left = pick(random, 5); left > 0; left--) {
        if (depth < 2 && pick(random, 3) == 0)
            transact(document, random, edit, depth + 1);
        else
            edit(document, random);
    }
    if (pick(random, 5) > 0) {
        gesso_document_commit(document);
    } else {
        gesso_document_cancel(document);
        test_assert_text(document, before);
    }
}

/* Undo must pass through every state again, and end at the bytes that were read. */
static void check_round_trip(GessoDocument *document, const char *bytes, guint32 seed, Edit edit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(states, gesso_document_to_text(document));
    for (int i = 0; i < 60; i++) {
        transact(document, random, edit, 0);
        if (!test_has_text(document, states->pdata[states->len - 1]))
            g_ptr_array_add(states, gesso_document_to_text(document));
        if (seed % 2 == 0 && i == 30)
            g_assert_true(gesso_document_save(document, NULL));
    }
    for (guint i = states->len - 1; i > 0; i--) {
        g_assert_true(gesso_document_undo(document));
        test_assert_text(document, states->pdata[i - 1]);
    }
    g_assert_false(gesso_document_undo(document));
    g_assert_true(gesso_document_save(document, NULL));
    test_assert_file(gesso_document_get_name(document), bytes);
    for (guint i = 1; i < states->len; i++) {
        g_assert_true(gesso_document_redo(document));
        test_assert_text(document, states->pdata[i]);
    }
}

static void test_random_text_edits(void)
{
    const char *bytes = "\xEF\xBB\xBF// na\u00EFve\r\nfloat x;\r\n";
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", bytes);
        g_autoptr(GString) mirror = g_string_new(gesso_text_document_get_text(GESSO_TEXT_DOCUMENT(document)));
        g_signal_connect_swapped(document, "spliced", G_CALLBACK(mirror_splice), mirror);
        check_round_trip(document, bytes, seed, edit_text);
        test_assert_text(document, mirror->str);
    }
}

static void test_random_tree_edits(void)
{
    const char *bytes =
        "<a w = '1'\r\n   v='2'>\r\n\t<item name='x' /> <!-- c -->\r\n\r\n\t<item><b/><item/></item>\r\n</a>";
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(GessoDocument) document = test_open_tree(NULL, "a.xml", bytes);
        check_round_trip(document, bytes, seed, edit_tree);
    }
}

static void test_random_reloads(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", "");
    g_autoptr(GString) mirror = g_string_new("");
    g_signal_connect_swapped(document, "spliced", G_CALLBACK(mirror_splice), mirror);
    for (int round = 0; round < 100; round++) {
        g_autofree char *text = g_strdup(mirror->str);
        for (int i = 0; i < 6; i++) {
            g_autofree char *before = text;
            text = splice_at_random(before, random, NULL);
        }
        test_write("a.fx", text);
        g_assert_true(gesso_document_reload(document, NULL));
        g_assert_cmpstr(mirror->str, ==, text);
        test_assert_text(document, text);
    }
}

static void log_splice(GString *log, guint offset, guint removed, const char *inserted)
{
    g_string_append_printf(log, "[%u %u %s]", offset, removed, inserted);
}

static void test_reload_spares_the_middle(void)
{
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", "\u00E9 = 1;\nmiddle\nb = 2;\n");
    g_autoptr(GString) log = g_string_new(NULL);
    g_signal_connect_swapped(document, "spliced", G_CALLBACK(log_splice), log);
    test_write("a.fx", "\u00E9 = 77;\nmiddle\nb = 3;\n");
    g_assert_true(gesso_document_reload(document, NULL));
    g_assert_cmpstr(log->str, ==, "[4 1 77][19 1 3]");
}

static void test_long_history_of_a_large_text(void)
{
    enum { SIZE = 4 << 20, STEPS = 5000 };
    g_autofree char *text = g_strnfill(SIZE, 'a');
    g_autoptr(GessoDocument) document = test_open_text(NULL, "a.fx", text);
    for (guint i = 0; i < STEPS; i++)
        test_type(document, SIZE - 100000 + i, "\u00E9");
    for (guint i = 0; i < STEPS; i++)
        g_assert_true(gesso_document_undo(document));
    g_assert_true(test_has_text(document, text));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/history/transactions", test_transactions);
    g_test_add_func("/history/nothing-is-no-step", test_nothing_is_no_step);
    g_test_add_func("/history/resume", test_resume);
    g_test_add_func("/history/order", test_order);
    g_test_add_func("/history/drag", test_drag);
    g_test_add_func("/history/repeated-sets-need-no-record", test_repeated_sets_need_no_record);
    g_test_add_func("/history/random-text-edits", test_random_text_edits);
    g_test_add_func("/history/random-tree-edits", test_random_tree_edits);
    g_test_add_func("/history/random-reloads", test_random_reloads);
    g_test_add_func("/history/reload-spares-the-middle", test_reload_spares_the_middle);
    g_test_add_func("/history/long-history-of-a-large-text", test_long_history_of_a_large_text);
    return test_run();
}
