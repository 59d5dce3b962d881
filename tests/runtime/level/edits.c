#include "runtime/level/editing/project.h"
#include "tests/runtime/level/levels.h"

#include <string.h>

#define AMBUSH                                                                                                         \
    "  <!-- The first ambush -->\n"                                                                                    \
    "  <agent name='Soldier'/>\n"                                                                                      \
    "  <box position='0 -0.5 0' size='40 1 40' mine='kept'/>\n"                                                        \
    "  <box position='3 0.5 0'/>\n"                                                                                    \
    "  <marker name='Exit' position='10 0 0'/>\n"                                                                      \
    "  <group name='Trap' position='1 0 1' rotation='0 90 0' scale='2 2 2'>\n"                                         \
    "    <region name='Gate' position='0 1 2' script='scripts/gate.lua'/>\n"                                           \
    "    <spawner name='Wave' agent='Soldier' trigger='Gate' goal='Exit'/>\n"                                          \
    "  </group>\n"                                                                                                     \
    "  <expect-path name='Test' from='Wave' to='Exit'/>"

static const GessoNodeId none;

static void links_follow_a_new_name(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", AMBUSH);
    g_autoptr(GessoIds) exit = ids_of(draft, "Exit");
    g_assert_true(gesso_level_edit_set(draft, exit, "name", "Way <out> & \"away\"", NULL));
    g_assert_cmpstr(follow(draft, "Test", "to"), ==, "Way <out> & \"away\"");
    g_assert_true(gesso_level_edit_set(draft, exit, "name", "Gate", NULL));
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    assert_sound(level);
    g_assert_true(gesso_level_follow(level, named(level, "Wave"), "goal") ==
                  gesso_level_find(level, gesso_ids_get(exit, 0)));
}

static void a_bad_value_changes_nothing(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", AMBUSH);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoIds) ids = ids_of(draft, "Soldier,Gate");
    g_assert_false(gesso_level_edit_set(draft, ids, "radius", "0.002", problems));
    const GessoAssignment both[] = {{gesso_ids_get(ids, 0), "speed", "4"}, {gesso_ids_get(ids, 1), "corners", "1"}};
    g_assert_false(gesso_level_edit_assign(draft, "Set", both, 2, problems));
    g_assert_cmpstr(gesso_level_edit_add(draft, none, "box", (const char *[]){"size", "0 1 1", NULL}, problems).text,
                    ==, "");
    g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, 3);
    g_assert_false(gesso_document_is_modified(get_document(draft)));
}

static void links_inside_a_duplicate_follow_it(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", AMBUSH);
    g_autoptr(GessoIds) ids = ids_of(draft, "Gate,Trap,Test");
    g_autoptr(GessoIds) made = gesso_level_edit_duplicate(draft, ids);
    g_assert_cmpuint(made->len, ==, 2);
    assert_sound(gesso_level_draft_get_level(draft));
    g_assert_cmpstr(follow(draft, "Wave 2", "trigger"), ==, "Gate 2");
    g_assert_cmpstr(follow(draft, "Wave 2", "goal"), ==, "Exit");
    g_assert_cmpstr(follow(draft, "Test 2", "from"), ==, "Wave 2");
    g_assert_cmpstr(follow(draft, "Wave", "trigger"), ==, "Gate");
    g_assert_true(gesso_document_undo(get_document(draft)));
    g_assert_false(gesso_document_is_modified(get_document(draft)));
}

static void a_paste_elsewhere_keeps_places_paths_and_links(void)
{
    g_autoptr(GessoLevelDraft) from = open_draft("a.level.xml", AMBUSH);
    g_autoptr(GessoLevelDraft) to = open_draft("deep/er/b.level.xml", "<marker name='Exit'/><region name='Gate'/>");
    g_autoptr(GessoIds) ids = ids_of(from, "Gate,Wave");
    g_autofree char *text = gesso_level_edit_copy(from, ids);
    for (int i = 0; i < 2; i++) {
        g_autoptr(GessoIds) made = gesso_level_edit_paste(to, text, NULL);
        g_assert_cmpuint(made->len, ==, 2);
    }
    const GessoLevel *level = gesso_level_draft_get_level(to);
    assert_sound(level);
    g_assert_cmpuint(gesso_level_count(level), ==, 7);
    assert_near(named(level, "Gate 2")->position, 5, 2, 1);
    assert_near(gesso_entity_get_vector(named(level, "Gate 2"), "size"), 8, 6, 8);
    g_assert_cmpstr(gesso_entity_get_text(named(level, "Gate 2"), "script"), ==, test_path("scripts/gate.lua"));
    g_assert_cmpstr(follow(to, "Wave", "trigger"), ==, "Gate 2");
    g_assert_cmpstr(follow(to, "Wave 2", "trigger"), ==, "Gate 3");
    g_assert_cmpstr(follow(to, "Wave 2", "agent"), ==, "Soldier");
    g_assert_null(gesso_level_edit_paste(to, "a shopping list", NULL));
}

static void placing_writes_only_what_moved(void)
{
    g_autoptr(GessoLevelDraft) draft =
        open_draft("a.level.xml", "<model name='M' position='0.123456 0 0' rotation='170 270 0' scale='1 -2 1'/>");
    g_autoptr(GessoIds) ids = ids_of(draft, "M");
    float world[16];
    memcpy(world, named(gesso_level_draft_get_level(draft), "M")->world, sizeof world);
    world[13] = 0.1F + 0.2F;
    gesso_level_edit_place(draft, ids, world);
    g_autofree char *text = gesso_document_to_text(get_document(draft));
    g_assert_nonnull(strstr(text, "position='0.123456 0.3 0' rotation='170 270 0' scale='1 -2 1'"));
}

static void the_entities_of_a_removed_layer_stay(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", "<layer name='L' hidden='true'/><box layer='L'/>");
    g_autoptr(GessoIds) ids = ids_of(draft, "L");
    gesso_level_edit_remove(draft, ids);
    assert_sound(gesso_level_draft_get_level(draft));
    g_assert_false(gesso_level_is_hidden(gesso_level_draft_get_level(draft), 0));
}

static void declared_types_follow_a_level_out_of_its_project(void)
{
    test_write("game/project.xml", "<project><entity-type name='chest' model='art/chest.glb'/></project>");
    g_autoptr(GessoLevelDraft) draft = open_draft("game/a.level.xml", "<chest name='C'/>");
    const GessoNode *root = gesso_property_document_get_root(gesso_level_draft_get_document(draft));
    const char *old_path = test_path("game/a.level.xml");
    g_autoptr(GessoNode) plain = gesso_node_new("level");
    g_assert_null(gesso_project_follow_level(root, old_path, test_path("game/more/b.level.xml"), NULL));
    g_assert_null(gesso_project_follow_level(plain, old_path, test_path("mine/b.level.xml"), NULL));
    g_assert_true(gesso_document_save_as(get_document(draft), test_path("mine/b.level.xml"), NULL));
    g_autofree char *copy = gesso_project_follow_level(root, old_path, test_path("mine/b.level.xml"), NULL);
    g_assert_cmpstr(copy, ==, test_path("mine/project.xml"));
    g_assert_cmpstr(named(gesso_level_draft_get_level(draft), "C")->type->model, ==, test_path("game/art/chest.glb"));
}

static GessoIds *choose(const GessoLevel *level, GRand *random)
{
    GessoIds *ids = gesso_ids_new();
    for (int i = g_rand_int_range(random, 1, 4); i > 0; i--) {
        const int index = g_rand_int_range(random, 0, (int)gesso_level_count(level));
        g_array_append_vals(ids, &gesso_level_get(level, (size_t)index)->id, 1);
    }
    return ids;
}

/* None of these moves what is there, or breaks a link. */
static void rearrange(GessoLevelDraft *draft, const GessoIds *ids, GRand *random)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    g_autoptr(GessoIds) other = choose(level, random);
    const GessoEntity *near = gesso_level_find(level, gesso_ids_get(other, 0));
    g_autofree char *text = gesso_level_edit_copy(draft, ids);
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        gesso_level_edit_group(draft, ids);
        break;
    case 1:
        g_array_unref(gesso_level_edit_ungroup(draft, ids));
        break;
    case 2:
        gesso_level_edit_reparent(draft, ids, near->parent, near->id);
        break;
    case 3:
        g_array_unref(gesso_level_edit_duplicate(draft, ids));
        break;
    case 4:
        g_array_unref(gesso_level_edit_paste(draft, text, NULL));
        break;
    default:
        gesso_level_edit_set(draft, ids, "name", g_rand_boolean(random) ? "Exit" : NULL, NULL);
    }
}

static void assert_kept(const GessoLevel *before, const GessoLevel *after)
{
    for (size_t i = 0; i < gesso_level_count(before); i++) {
        const GessoEntity *old = gesso_level_get(before, i);
        const GessoEntity *now = gesso_level_find(after, old->id);
        if (old->kind == GESSO_ENTITY_GROUP && !now)
            continue;
        g_assert_true(now && now->kind == old->kind);
        if (gesso_entity_type_is_placed(old->type))
            assert_near(now->position, old->position.x, old->position.y, old->position.z);
        const GessoEntity *goal = gesso_level_follow(before, old, "goal");
        if (goal)
            g_assert_cmpstr(gesso_level_follow(after, now, "goal")->id.text, ==, goal->id.text);
    }
}

static void random_edits_keep_ids_places_and_links_and_undo(void)
{
    for (guint32 seed = 1; seed <= 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", AMBUSH);
        g_autofree char *original = gesso_document_to_text(get_document(draft));
        for (int step = 0; step < 25; step++) {
            g_autoptr(GessoLevel) before = gesso_level_ref(gesso_level_draft_get_level(draft));
            g_autoptr(GessoIds) ids = choose(before, random);
            rearrange(draft, ids, random);
            assert_sound(gesso_level_draft_get_level(draft));
            assert_kept(before, gesso_level_draft_get_level(draft));
        }
        while (gesso_document_undo(get_document(draft)))
            assert_sound(gesso_level_draft_get_level(draft));
        g_autofree char *undone = gesso_document_to_text(get_document(draft));
        g_assert_cmpstr(undone, ==, original);
    }
}

void add_edit_tests(void)
{
    g_test_add_func("/edits/links-follow-a-new-name", links_follow_a_new_name);
    g_test_add_func("/edits/a-bad-value-changes-nothing", a_bad_value_changes_nothing);
    g_test_add_func("/edits/links-inside-a-duplicate-follow-it", links_inside_a_duplicate_follow_it);
    g_test_add_func("/edits/a-paste-elsewhere", a_paste_elsewhere_keeps_places_paths_and_links);
    g_test_add_func("/edits/placing-writes-only-what-moved", placing_writes_only_what_moved);
    g_test_add_func("/edits/the-entities-of-a-removed-layer-stay", the_entities_of_a_removed_layer_stay);
    g_test_add_func("/edits/declared-types-follow-a-level", declared_types_follow_a_level_out_of_its_project);
    g_test_add_func("/edits/random-edits-keep-and-undo", random_edits_keep_ids_places_and_links_and_undo);
}
