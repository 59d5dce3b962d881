#include "tests/runtime/level/levels.h"

static void write_tower(void)
{
    write_level("parts/lamp.level.xml", "<light name='Bulb' position='0 1 0' intensity='2'/>");
    write_level("parts/tower.level.xml", "<agent name='Soldier' speed='9'/><region name='Door' script='door.lua'/>"
                                         "<spawner name='Guard' position='0 0 2' trigger='Door' agent='Soldier'/>"
                                         "<prefab name='Lamp' file='LAMP.level.xml' position='0 5 0'>"
                                         "<override target='Bulb' property='range' value='3'/></prefab>");
}

#define TOWERS                                                                                                         \
    "<agent name='Soldier'/><marker name='Exit'/>"                                                                     \
    "<prefab name='East' file='parts\\tower.level.xml' position='10 0 0' rotation='0 90 0'>"                           \
    "<override target='Lamp/Bulb' property='intensity' value='7'/>"                                                    \
    "<override target='Guard' property='goal' value='Exit'/></prefab>"                                                 \
    "<prefab name='West' file='parts/tower.level.xml' position='-10 0 0'/>"                                            \
    "<expect-path name='Test' from='East/Guard' to='West/Door'/>"

static float get_number(GessoLevelDraft *draft, const char *name, const char *property)
{
    return gesso_entity_get_number(named(gesso_level_draft_get_level(draft), name), property);
}

static void each_has_its_own_links_and_overrides(void)
{
    write_tower();
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", TOWERS);
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    assert_sound(level);
    assert_near(named(level, "East/Guard")->position, 12, 0, 0);
    assert_near(named(level, "West/Lamp/Bulb")->position, -10, 6, 0);
    g_assert_cmpstr(follow(draft, "East/Guard", "trigger"), ==, "East/Door");
    g_assert_cmpstr(follow(draft, "West/Guard", "trigger"), ==, "West/Door");
    g_assert_cmpstr(follow(draft, "East/Guard", "goal"), ==, "Exit");
    g_assert_cmpstr(follow(draft, "West/Guard", "agent"), ==, "Soldier");
    g_assert_cmpfloat(get_number(draft, "East/Lamp/Bulb", "intensity"), ==, 7);
    g_assert_cmpfloat(get_number(draft, "West/Lamp/Bulb", "intensity"), ==, 2);
    g_assert_cmpfloat(get_number(draft, "East/Lamp/Bulb", "range"), ==, 3);
    g_assert_cmpstr(gesso_entity_get_text(named(level, "East/Door"), "script"), ==, test_path("parts/door.lua"));
}

static void an_edit_inside_is_an_override(void)
{
    write_tower();
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", TOWERS);
    g_autoptr(GessoIds) bulbs = ids_of(draft, "East/Lamp/Bulb,West/Lamp/Bulb");
    g_autoptr(GessoIds) door = ids_of(draft, "West/Door");
    g_assert_false(gesso_level_edit_is_stated(draft, gesso_ids_get(bulbs, 1), "intensity"));
    gesso_level_edit_set(draft, bulbs, "intensity", "5", NULL);
    g_assert_true(gesso_level_edit_is_stated(draft, gesso_ids_get(bulbs, 1), "intensity"));
    g_assert_cmpfloat(get_number(draft, "West/Lamp/Bulb", "intensity"), ==, 5);
    gesso_level_edit_set(draft, bulbs, "intensity", NULL, NULL);
    g_assert_cmpfloat(get_number(draft, "East/Lamp/Bulb", "intensity"), ==, 2);
    gesso_level_edit_set(draft, door, "script", test_path("other.lua"), NULL);
    g_assert_true(gesso_document_save_as(get_document(draft), test_path("moved/b.level.xml"), NULL));
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    assert_sound(level);
    g_assert_cmpstr(gesso_entity_get_text(named(level, "West/Door"), "script"), ==, test_path("other.lua"));
}

static void links_into_one_survive_renaming_copying_and_unpacking(void)
{
    write_tower();
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", TOWERS);
    g_autoptr(GessoIds) east = ids_of(draft, "East");
    g_autoptr(GessoIds) both = ids_of(draft, "East,Test");
    gesso_level_edit_set(draft, east, "name", "Keep", NULL);
    g_array_unref(gesso_level_edit_duplicate(draft, both));
    g_assert_cmpstr(follow(draft, "Test", "from"), ==, "Keep/Guard");
    g_assert_cmpstr(follow(draft, "Test 2", "from"), ==, "Keep 2/Guard");
    g_array_unref(gesso_level_edit_unpack(draft, east));
    assert_sound(gesso_level_draft_get_level(draft));
    g_assert_cmpstr(follow(draft, "Test", "from"), ==, "Guard");
    g_assert_cmpstr(follow(draft, "Guard", "trigger"), ==, "Door");
    g_assert_cmpfloat(get_number(draft, "Bulb", "intensity"), ==, 7);
    assert_near(named(gesso_level_draft_get_level(draft), "Bulb")->position, 10, 6, 0);
}

static void making_one_keeps_places_and_links(void)
{
    g_autoptr(GessoLevelDraft) draft =
        open_draft("a.level.xml", "<agent name='Soldier'/><marker name='Exit'/><box name='Wall' position='4 1 0' "
                                  "size='1 2 1'/><region name='Gate' position='6 1 2'/><spawner name='Wave' "
                                  "position='8 0 2' agent='Soldier' trigger='Gate' goal='Exit'/>"
                                  "<expect-path name='Test' from='Wave' to='Exit'/>");
    g_autoptr(GessoIds) ids = ids_of(draft, "Wall,Gate,Wave");
    g_assert_cmpstr(gesso_level_edit_make_prefab(draft, ids, test_path("a.level.xml"), NULL).text, ==, "");
    gesso_level_edit_make_prefab(draft, ids, test_path("parts/trap.level.xml"), NULL);
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    assert_sound(level);
    assert_near(named(level, "Trap")->position, 6, 0, 1);
    assert_near(named(level, "Trap/Wall")->position, 4, 1, 0);
    g_assert_cmpstr(follow(draft, "Trap/Wave", "goal"), ==, "Exit");
    g_assert_cmpstr(follow(draft, "Trap/Wave", "trigger"), ==, "Trap/Gate");
    g_assert_cmpstr(follow(draft, "Test", "from"), ==, "Trap/Wave");
    g_autoptr(GessoLevel) second = load_level("<agent name='Soldier'/><prefab file='parts/trap.level.xml'/>");
    assert_sound(second);
    g_assert_true(gesso_document_undo(get_document(draft)));
    g_assert_cmpstr(follow(draft, "Test", "from"), ==, "Wave");
}

static void faulty_ones_are_named(void)
{
    write_tower();
    write_level("ring.level.xml", "<prefab name='Back' file='a.level.xml'/>");
    test_write("cut.level.xml", "<level>\n<box");
    g_autoptr(GessoLevel) level =
        load_level("<prefab name='Lost' file='none.level.xml'/><prefab name='Ring' file='ring.level.xml'/>"
                   "<prefab name='Cut' file='cut.level.xml'/><prefab name='Old' file='parts/lamp.level.xml'>"
                   "<override target='Wick' property='range' value='1'/></prefab>");
    assert_finding(level, "Prefab \"Lost\": the prefab file");
    assert_finding(level, "would hold itself");
    assert_finding(level, "cut.level.xml:2: error: Prefab \"Cut\"");
    assert_finding(level, "overrides the range of \"Wick\"");
}

/* Ten to the twelfth entities, from twelve small files. */
static void multiplying_ones_stop_at_the_limit(void)
{
    for (int depth = 0; depth < 12; depth++) {
        g_autoptr(GString) nodes = g_string_new(NULL);
        for (int i = 0; i < 10; i++)
            g_string_append_printf(nodes, "<prefab file='%d.level.xml'/>", depth + 1);
        g_autofree char *name = g_strdup_printf("%d.level.xml", depth);
        write_level(name, nodes->str);
    }
    g_autoptr(GString) notes = g_string_new(NULL);
    for (int i = 0; i < 100; i++)
        g_string_append(notes, "<!-- note -->");
    write_level("12.level.xml", notes->str);
    g_autoptr(GessoLevel) level = load_level("<prefab file='0.level.xml'/>");
    assert_finding(level, "can hold at most 200000 entities");
}

void add_prefab_tests(void)
{
    g_test_add_func("/prefabs/each-has-its-own-links-and-overrides", each_has_its_own_links_and_overrides);
    g_test_add_func("/prefabs/an-edit-inside-is-an-override", an_edit_inside_is_an_override);
    g_test_add_func("/prefabs/links-into-one-survive", links_into_one_survive_renaming_copying_and_unpacking);
    g_test_add_func("/prefabs/making-one-keeps-places-and-links", making_one_keeps_places_and_links);
    g_test_add_func("/prefabs/faulty-ones-are-named", faulty_ones_are_named);
    g_test_add_func("/prefabs/multiplying-ones-stop-at-the-limit", multiplying_ones_stop_at_the_limit);
}
