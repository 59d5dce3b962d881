#include "resources/xml/xml.h"
#include "tests/runtime/level/levels.h"

#include <cglm/struct/affine.h>

static vec3s random_vector(GRand *random, double reach)
{
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = (float)g_rand_double_range(random, -reach, reach);
    return vector;
}

static void assert_same_matrix(const float *found, const float *wanted)
{
    for (int i = 0; i < 16; i++)
        g_assert_cmpfloat_with_epsilon(found[i], wanted[i], 2e-3);
}

static void placings_agree_with_cglm(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 500; i++) {
        GessoPlacing placing = {random_vector(random, 50), random_vector(random, 180), random_vector(random, 3)};
        if (i % 5 == 0)
            placing.rotation.x = i % 2 ? 90 : -90;
        mat4s wanted = glms_translate_make(placing.position);
        wanted = glms_rotate_y(wanted, glm_rad(placing.rotation.y));
        wanted = glms_rotate_x(wanted, glm_rad(placing.rotation.x));
        wanted = glms_scale(glms_rotate_z(wanted, glm_rad(placing.rotation.z)), placing.scale);
        float matrix[16];
        gesso_placing_compose(&placing, matrix);
        assert_same_matrix(matrix, (const float *)&wanted);
        const GessoPlacing split = gesso_placing_split(matrix);
        gesso_placing_compose(&split, matrix);
        assert_same_matrix(matrix, (const float *)&wanted);
    }
}

static void groups_carry_what_they_hold(void)
{
    g_autoptr(GessoLevel) level =
        load_level("<layer name='Art' hidden='true'/>"
                   "<group position='10 0 0' rotation='0 90 0' scale='2 2 2' layer='Art'>"
                   "<marker name='M' position='0 1 3' tags='red, door' locked='true'/></group><marker name='Free'/>");
    assert_sound(level);
    assert_near(named(level, "M")->position, 16, 2, 0);
    assert_near(gesso_entity_get_facing(named(level, "M")), 1, 0, 0);
    g_assert_true(gesso_entity_has_tag(named(level, "M"), "door"));
    g_assert_false(gesso_entity_has_tag(named(level, "M"), "doo"));
    g_assert_true(gesso_level_is_hidden(level, 2) && gesso_level_is_locked(level, 2));
    g_assert_false(gesso_level_is_hidden(level, 3) || gesso_level_is_locked(level, 1));
}

static void faults_name_the_entity_and_line(void)
{
    static const char *const cases[][2] = {
        {"<box name='B' position='0 nan 0'/>", ":2: error: Box \"B\": position must be 3 numbers"},
        {"<sphere position='1 0 2.5' radius='-1'/>", "Sphere at 1, 0, 2.5: radius must be from"},
        {"<agent name='A' cell-size='0'/>", "Agent \"A\": cell-size"},
        {"<marker name='Exit'/>\n<spawner name='S' goal='exit'/>", ":3: error: Spawner \"S\": its goal \"exit\" is not "
                                                                   "in the level; did you mean \"Exit\"?"},
        {"<marker name='M'/><marker name='M'/><spawner goal='M'/>", "several entities"},
        {"<marker name='M'/><spawner trigger='M'/>", "must be of type region"},
        {"<region shape='polygon' corners='0 0; 1 1'/>", "from 3 to 256 corners, not 2"},
        {"<region shape='polygon' corners='0 0; 2 2; 2 0; 0 2'/>", "crosses itself, after corners 1 and 3"},
        {"<nav-area shape='polygon' corners='0 0; 1 1; 2 2'/>", "lie on one line"},
        {"<route points='0 0; 1 1'/>", "points must be like"},
        {"<spawnr/>",
         ":2: warning: <spawnr> is no type of entity, so it is kept but not used; did you mean <spawner>?"},
        {"<box scale='2 2 2'/>", "did you mean 'size'?"},
        {"<box><marker/></box>", "only a group holds entities"},
        {"<box id='a'/><box id='a'/>", "has the id 'a' too"},
        {"<group scale='1e4 1 1'><marker name='M' position='1e4 0 0'/></group>", "\"M\": with its groups' scales"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoLevel) level = load_level(cases[i][0]);
        assert_finding(level, cases[i][1]);
    }
}

static void links_go_by_id_or_by_a_name_of_the_right_type(void)
{
    g_autoptr(GessoLevel) level = load_level("<box name='Gate'/><region name='Gate'/><marker id='way-out'/>"
                                             "<spawner name='S' trigger='Gate' goal='way-out'/>");
    assert_sound(level);
    g_assert_true(gesso_level_follow(level, named(level, "S"), "trigger") == gesso_level_get(level, 1));
    g_assert_true(gesso_level_follow(level, named(level, "S"), "goal") == gesso_level_get(level, 2));
    g_assert_cmpfloat(gesso_entity_get_number(gesso_level_find_agent(level, NULL), "height"), ==, 1.8F);
}

static void a_newer_version_is_refused(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_parse("<level version='2'/>", NULL, NULL);
    g_assert_null(gesso_level_from_node(root, test_path("a.level.xml"), problems));
    test_assert_problem(problems, "has version 2");
}

static void unchanged_entities_are_shared(void)
{
    g_autoptr(GessoLevelDraft) draft =
        open_draft("a.level.xml", "<box name='A'/><group name='G'><box name='B'/></group><box name='C'/>");
    g_autoptr(GessoLevel) before = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoIds) group = ids_of(draft, "G");
    g_autoptr(GessoIds) first = ids_of(draft, "A");
    gesso_level_edit_set(draft, group, "position", "1 2 3", NULL);
    gesso_level_edit_remove(draft, first);
    const GessoLevel *after = gesso_level_draft_get_level(draft);
    g_assert_true(named(after, "C") == named(before, "C"));
    assert_near(named(after, "B")->position, 1, 2, 3);
    assert_near(named(before, "B")->position, 0, 0, 0);
}

static void a_project_declares_types(void)
{
    test_write("Project.XML", "<project version='1'><entity-type name='health-pack' icon='heart'>\n"
                              "<property name='amount' type='int' min='1' max='100' default='25'/>\n"
                              "<property name='team' type='choice' options='red | blue'/>\n"
                              "<property name='opens' type='entity' refers-to='region'/>\n"
                              "<property name='position'/>\n<property name='two words'/>\n"
                              "<property name='speed' max='5' default='9'/><entity-type name='inner'/>\n"
                              "</entity-type><entity-type name='box'/><entitytype/></project>");
    g_autoptr(GessoLevel) level = load_level("<region name='R'/><health-pack name='H' team='Blue' opens='R'/>"
                                             "<health-pack name='Much' amount='101'/>");
    const GessoEntity *pack = named(level, "H");
    g_assert_cmpstr(pack->type->schema.label, ==, "Health pack");
    g_assert_cmpstr(pack->type->icon, ==, "heart");
    g_assert_cmpfloat(gesso_entity_get_number(pack, "amount"), ==, 25);
    g_assert_cmpstr(gesso_entity_get_text(pack, "team"), ==, "blue");
    g_assert_true(gesso_level_follow(level, pack, "opens") == named(level, "R"));
    g_assert_cmpint(gesso_schema_find(&pack->type->schema, "amount")->widget, ==, GESSO_WIDGET_SLIDER);
    assert_finding(level, "Health pack \"Much\": amount must be from 1 to 100");
    assert_finding(level, "Project.XML:5: error: Type \"health-pack\": it has a property 'position' already");
    assert_finding(level, "<property> needs a name");
    assert_finding(level, "Project.XML:7: error: Type \"health-pack\": as a default, speed must be at most 5");
    assert_finding(level, "Move it below </entity-type>");
    assert_finding(level, "did you mean <entity-type>?");
    assert_finding(level, "Gesso has a type 'box' already");
}

static void every_stock_property_is_described(void)
{
    for (int kind = 0; kind < GESSO_ENTITY_CUSTOM; kind++) {
        const GessoEntityType *type = gesso_entity_type_of_kind((GessoEntityKind)kind);
        g_assert_cmpint(type->kind, ==, kind);
        for (size_t i = 0; i < gesso_schema_count_all(&type->schema); i++) {
            const GessoProperty *property = gesso_schema_get_nth(&type->schema, i);
            g_assert_true(property->label && property->tip);
            g_assert_true(gesso_schema_find(&type->schema, property->name) == property);
            g_autofree char *initial =
                property->initial ? gesso_property_normalise(property, property->initial, (GessoPlace){0}, NULL) : NULL;
            g_assert_cmpstr(initial, ==, property->initial);
        }
    }
}

static void the_sample_of_version_1_opens_whole(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "level-v1.level.xml", NULL);
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, NULL);
    assert_sound(level);
    for (int kind = 0; kind <= GESSO_ENTITY_LAYER; kind++) /* Later types have samples of their own. */
        g_assert_nonnull(gesso_level_list(level, (GessoEntityKind)kind)[0]);
    g_assert_nonnull(gesso_level_list(level, GESSO_ENTITY_CUSTOM)[0]);
    assert_near(named(level, "Lamp/Bulb")->position, 3, 2, -1);
    g_assert_cmpfloat(gesso_entity_get_number(named(level, "Lamp/Bulb"), "intensity"), ==, 4);
    g_assert_cmpfloat(gesso_entity_get_number(named(level, "Coin"), "worth"), ==, 5);
    g_assert_cmpuint(named(level, "Yard")->point_count, ==, 5);
}

void add_loading_tests(void)
{
    g_test_add_func("/loading/placings-agree-with-cglm", placings_agree_with_cglm);
    g_test_add_func("/loading/groups-carry-what-they-hold", groups_carry_what_they_hold);
    g_test_add_func("/loading/faults-name-the-entity-and-line", faults_name_the_entity_and_line);
    g_test_add_func("/loading/links-go-by-id-or-name", links_go_by_id_or_by_a_name_of_the_right_type);
    g_test_add_func("/loading/a-newer-version-is-refused", a_newer_version_is_refused);
    g_test_add_func("/loading/unchanged-entities-are-shared", unchanged_entities_are_shared);
    g_test_add_func("/loading/a-project-declares-types", a_project_declares_types);
    g_test_add_func("/loading/every-stock-property-is-described", every_stock_property_is_described);
    g_test_add_func("/loading/the-sample-of-version-1-opens-whole", the_sample_of_version_1_opens_whole);
}
