#include "runtime/particles/editing/edits.h"
#include "resources/core/node-path.h"
#include "resources/xml/xml.h"
#include "runtime/particles/system.h"
#include "tests/support/support.h"

static const char rocket[] = "<particles version=\"1\">\n"
                             "  <parameter name=\"Power\" value=\"40\"/>\n"
                             "  <emitter name=\"Head\" texture=\"art/head.png\">\n"
                             "    <!-- Keep me. -->\n"
                             "    <spawn rate=\"$Power\"/>\n"
                             "    <velocity value=\"0 1 0 .. 1 2 1\"/>\n"
                             "    <velocity value=\"$Power\" mine=\"yes\"/>\n"
                             "    <event on=\"death\" name=\"pop\"/>\n"
                             "  </emitter>\n"
                             "  <emitter name=\"Tail\" texture=\"stock:textures/particles/glow.png\">\n"
                             "    <spawn-on-event event=\"pop\"/>\n"
                             "    <location-emitter emitter=\"Head\"/>\n"
                             "  </emitter>\n"
                             "</particles>\n";

static GessoPropertyDocument *open_text(const char *name, const char *text)
{
    return gesso_property_document_open(test_write(name, text), gesso_particle_schemas_get(), NULL);
}

static const GessoNode *find(GessoPropertyDocument *document, const char *path)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNode *node = gesso_node_path_find(gesso_property_document_get_root(document), path, NULL, problems);
    test_assert_no_problems(problems);
    return node;
}

#define assert_value(document, path, property, wanted)                                                                 \
    g_assert_cmpstr(gesso_node_get(find(document, path), property), ==, wanted)

static GPtrArray *list_nodes(GessoPropertyDocument *document, const char *first, const char *second)
{
    GPtrArray *nodes = g_ptr_array_new();
    g_ptr_array_add(nodes, (gpointer)find(document, first));
    if (second)
        g_ptr_array_add(nodes, (gpointer)find(document, second));
    return nodes;
}

static void test_references_follow_a_new_name(void)
{
    g_autoptr(GessoPropertyDocument) document = open_text("a.particles.xml", rocket);
    const GessoNodeId module = gesso_node_get_id(find(document, "Head/spawn"));
    g_assert_true(gesso_particle_edit_set(document, find(document, "Head"), "name", " Nose <1> ", NULL));
    g_assert_true(gesso_particle_edit_set(document, find(document, "Power"), "name", "Thrust", NULL));
    g_assert_true(gesso_particle_edit_set(document, find(document, "Nose <1>/event"), "name", "bang", NULL));
    assert_value(document, "Tail/spawn-on-event", "event", "bang");
    assert_value(document, "Tail/location-emitter", "emitter", "Nose <1>");
    assert_value(document, "Nose <1>/spawn", "rate", "$Thrust");
    g_assert_cmpstr(gesso_node_get_id(find(document, "Nose <1>/spawn")).text, ==, module.text);
}

static void test_a_refused_edit_changes_nothing(void)
{
    g_autoptr(GessoPropertyDocument) document = open_text("a.particles.xml", rocket);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_false(gesso_particle_edit_set(document, find(document, "Head"), "name", "Tail", problems));
    test_assert_problem(problems, "another has it already");
    g_assert_false(gesso_particle_edit_set(document, find(document, "Head/spawn"), "rate", "1 2", problems));
    test_assert_problem(problems, "a.particles.xml:5: error: Head/spawn: rate must be one number");
    g_assert_cmpstr(gesso_particle_edit_add(document, find(document, "Head"), NULL, "dragg", problems).text, ==, "");
    test_assert_problem(problems, "did you mean 'drag'");
    g_assert_false(gesso_particle_edit_move(document, find(document, "Head"), find(document, "Tail"), NULL, problems));
    g_assert_null(gesso_particle_edit_paste(document, "Dear diary", NULL, problems));
    g_assert_null(gesso_particle_edit_paste(document, "<drag/>", NULL, problems));
    test_assert_problem(problems, "select an emitter");
    g_assert_null(gesso_particle_edit_paste(document, "<particles version='2'><emitter/></particles>", NULL, problems));
    test_assert_problem(problems, "newer version");
    g_assert_null(gesso_document_get_undo_label(GESSO_DOCUMENT(document)));
}

static void test_a_removed_parameter_leaves_its_value(void)
{
    g_autoptr(GessoPropertyDocument) document = open_text("a.particles.xml", rocket);
    gesso_particle_edit_remove(document, find(document, "Power"));
    assert_value(document, "Head/spawn", "rate", "40");
    assert_value(document, "Head/velocity[2]", "value", "40 40 40");
}

static void test_paths_and_parameters_follow_a_paste(void)
{
    g_autoptr(GessoPropertyDocument) from = open_text("weapons é/a.particles.xml", rocket);
    g_autoptr(GessoPropertyDocument) to =
        open_text("b/c.particles.xml", "<particles version='1'><parameter name='Power' value='1 2 3'/></particles>");
    g_autoptr(GPtrArray) nodes = list_nodes(from, "Head", "Tail");
    g_autofree char *text = gesso_particle_edit_copy(from, nodes);
    g_autoptr(GArray) ids = gesso_particle_edit_paste(to, text, NULL, NULL);
    g_assert_cmpuint(ids->len, ==, 2);
    assert_value(to, "Head", "texture", "../weapons é/art/head.png");
    assert_value(to, "Tail", "texture", "stock:textures/particles/glow.png");
    assert_value(to, "Head/spawn", "rate", "$Power 2");
    assert_value(to, "Power 2", "value", "40");
    assert_value(to, "Head/velocity[2]", "mine", "yes");
}

static void test_duplicates_refer_to_each_other(void)
{
    g_autoptr(GessoPropertyDocument) document = open_text("a.particles.xml", rocket);
    g_autoptr(GPtrArray) both = list_nodes(document, "Head", "Tail");
    g_array_unref(gesso_particle_edit_duplicate(document, both, NULL));
    assert_value(document, "Tail 2/location-emitter", "emitter", "Head 2");
    assert_value(document, "Tail 2/spawn-on-event", "event", "pop 2");
    assert_value(document, "Head 2/event", "name", "pop 2");
    assert_value(document, "Head 2/spawn", "rate", "$Power");

    g_autoptr(GPtrArray) alone = list_nodes(document, "Tail", NULL);
    g_array_unref(gesso_particle_edit_duplicate(document, alone, NULL));
    g_assert_true(find(document, "Tail 3") == find(document, "emitter[3]"));
    assert_value(document, "Tail 3/location-emitter", "emitter", "Head");
    assert_value(document, "Tail 3/spawn-on-event", "event", "pop");
}

static void test_copies_made_in_a_text_editor_get_their_own_ids(void)
{
    g_autoptr(GessoPropertyDocument) document =
        open_text("a.particles.xml", "<particles version='1'><emitter id='e' name='A'><drag id='d'/></emitter>"
                                     "<emitter id='e' name='B'><drag id='d'/></emitter></particles>");
    gesso_particle_edit_part_twins(document);
    const GessoNode *root = gesso_property_document_get_root(document);
    g_assert_true(gesso_node_find_by_id(root, gesso_node_get_id(find(document, "B"))) == find(document, "B"));
    g_assert_true(gesso_node_find_by_id(root, gesso_node_get_id(find(document, "B/drag"))) == find(document, "B/drag"));
    assert_value(document, "A/drag", "id", "d");
}

static void collect_nodes(const GessoNode *parent, GHashTable *ids)
{
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        if (child->kind == GESSO_NODE_ELEMENT)
            g_hash_table_insert(ids, (gpointer)child, g_strdup(gesso_node_get_id(child).text));
        collect_nodes(child, ids);
    }
}

static const GessoNode *pick_child(GRand *random, const GessoNode *parent)
{
    const int index = g_rand_int_range(random, 0, (int)parent->children->len + 1);
    const GessoNode *child = index < (int)parent->children->len ? parent->children->pdata[index] : NULL;
    return child && child->kind == GESSO_NODE_ELEMENT ? child : NULL;
}

static void edit_at_random(GessoPropertyDocument *document, GRand *random)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    const GessoNode *owner = pick_child(random, root);
    const GessoNode *other = pick_child(random, root);
    const GessoNode *module = owner ? pick_child(random, owner) : NULL;
    const GessoNode *node = module ? module : owner;
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_ptr_array_add(nodes, (gpointer)node);
    const int kind = node && other ? g_rand_int_range(random, 0, 5) : -1;
    if (kind == 0)
        gesso_particle_edit_remove(document, node);
    else if (kind == 1)
        gesso_particle_edit_move(document, node, module ? other : root, module ? pick_child(random, other) : other,
                                 NULL);
    else if (kind == 2)
        g_array_unref(gesso_particle_edit_duplicate(document, nodes, NULL));
    else if (kind == 3)
        gesso_particle_edit_set(document, owner, "name", g_rand_boolean(random) ? "Head" : "Wing", NULL);
    else if (kind == 4)
        gesso_particle_edit_add(document, owner, module, "velocity", NULL);
    else if (root->children->len < 4)
        gesso_particle_edit_add_starter(document, other, NULL);
}

static void check_ids_are_kept_and_distinct(GHashTable *before, GHashTable *after)
{
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter nodes;
    gpointer node = NULL;
    gpointer id = NULL;
    g_hash_table_iter_init(&nodes, after);
    while (g_hash_table_iter_next(&nodes, &node, &id)) {
        g_assert_true(g_hash_table_add(distinct, id));
        if (g_hash_table_contains(before, node))
            g_assert_cmpstr(id, ==, g_hash_table_lookup(before, node));
    }
}

static void test_random_edits_keep_ids_and_are_all_undone(void)
{
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GessoPropertyDocument) document = open_text("a.particles.xml", rocket);
        for (int edit = 0; edit < 40; edit++) {
            g_autoptr(GHashTable) before = g_hash_table_new_full(NULL, NULL, NULL, g_free);
            g_autoptr(GHashTable) after = g_hash_table_new_full(NULL, NULL, NULL, g_free);
            collect_nodes(gesso_property_document_get_root(document), before);
            edit_at_random(document, random);
            collect_nodes(gesso_property_document_get_root(document), after);
            check_ids_are_kept_and_distinct(before, after);
        }
        while (gesso_document_undo(GESSO_DOCUMENT(document)))
            continue;
        g_autofree char *text = gesso_document_to_text(GESSO_DOCUMENT(document));
        g_assert_cmpstr(text, ==, rocket);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/edits/references-follow-a-new-name", test_references_follow_a_new_name);
    g_test_add_func("/edits/a-refused-edit-changes-nothing", test_a_refused_edit_changes_nothing);
    g_test_add_func("/edits/a-removed-parameter-leaves-its-value", test_a_removed_parameter_leaves_its_value);
    g_test_add_func("/edits/paths-and-parameters-follow-a-paste", test_paths_and_parameters_follow_a_paste);
    g_test_add_func("/edits/duplicates-refer-to-each-other", test_duplicates_refer_to_each_other);
    g_test_add_func("/edits/text-copies-get-their-own-ids", test_copies_made_in_a_text_editor_get_their_own_ids);
    g_test_add_func("/edits/random-edits-keep-ids-and-are-all-undone", test_random_edits_keep_ids_and_are_all_undone);
    return test_run();
}
