/* "Why not here?", and the check of a level. */
#include "runtime/navigation/why.h"

#include "runtime/navigation/check.h"
#include "tests/runtime/navigation/ground.h"

static const char yard[] = SOLDIER FLOOR(
    40) "<box name='Table' position='0 1.3 0' size='4 0.2 4'/>"
        "<ramp name='Bank' position='8 2 0' size='4 4 2.309'/>"
        "<box name='West' position='-9.25 2 0' size='2 4 6'/><box name='East' position='-6.75 2 0' size='2 4 6'/>"
        "<box name='Stage' position='0 1.5 9' size='5 3 5'/><box name='Post' position='8 1 9' size='1 2 1'/>"
        "<box name='Beam' position='-8 2 9' size='0.4 0.2 6'/><nav-blocker name='Fire' position='0 0 -9'/>"
        "<box name='Kerb' position='8 0.3 -9' size='4 0.6 4'/><nav-area position='-8 0 -9' cost='2.5'/>";

static void test_reasons(void)
{
    static const struct {
        vec3s at;
        bool is_walkable;
        const char *reason, *saying;
    } cases[] = {
        {{{15, 0, 15}}, true, NULL, "Walkable for Soldier."},
        {{{15, 1, 15}}, true, NULL, "Walkable"},
        {{{-8, 0, -9}}, true, NULL, "cost of 2.5"},
        {{{0, 0, 0}}, false, "headroom", "1.2 m of headroom under Box \"Table\"; Soldier needs 1.8 m"},
        {{{2.1F, 0, 0}}, false, "headroom", "0.1 m from a place with 1.2 m of headroom"},
        {{{8, 2, 0}}, false, "slope", "A slope of 60° on Ramp \"Bank\"; Soldier walks up to 45°"},
        {{{-8, 0, 0}}, false, "clearance", "A gap of 0.5 m between"},
        {{{-5.6F, 0, 0}}, false, "clearance", "0.15 m from Box \"East\"; Soldier keeps 0.3 m away"},
        {{{5.9F, 0, -9}}, false, "clearance", "a step of 0.6 m"},
        {{{2.3F, 3, 9}}, false, "ledge", "0.2 m from a drop of 3 m"},
        {{{19.9F, 0, 0}}, false, "ledge", "0.1 m from the edge of Box \"Floor\""},
        {{{-8, 2.1F, 9}}, false, "ledge", "is 0.4 m wide"},
        {{{0, 0, -9}}, false, "blocked", "Blocker \"Fire\""},
        {{{0, 0, 9}}, false, "blocked", "inside Box \"Stage\""},
        {{{8, 2, 9}}, false, "island", "is 1 m across"},
        {{{0, 3, 9}}, true, "island", "an island of 18."},
        {{{30, 0, 0}}, false, "no-ground", "no ground"},
        {{{15, 7, 15}}, false, "no-ground", "7 m below"},
    };
    g_autoptr(GessoGeometry) geometry = make_geometry("%s", yard);
    g_autoptr(GessoNavMesh) mesh = bake(geometry);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, get_agent(geometry), mesh, cases[i].at);
        g_test_message("%s", answer->message);
        assert_has_text(answer->message, cases[i].saying);
        g_assert_cmpstr(gesso_nav_reason_get_name(answer->reason), ==, cases[i].reason);
        g_assert_cmpint(answer->is_walkable, ==, cases[i].is_walkable);
    }
}

/* On a level floor, nothing may be put down to a cause that is not there. */
static void test_every_gap_has_its_cause(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry("%s", yard);
    g_autoptr(GessoNavMesh) mesh = bake(geometry);
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int i = 0; i < 1500; i++) {
        const vec3s at = AT(g_rand_double_range(random, -12, 5), 0, g_rand_double_range(random, -12, 12));
        g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, get_agent(geometry), mesh, at);
        g_assert_cmpint(answer->is_walkable, ==, is_on_mesh(mesh, at));
        g_assert_true(answer->is_walkable || *answer->culprit.text);
        g_assert_true(answer->reason != GESSO_NAV_SLOPE && answer->reason != GESSO_NAV_ISLAND &&
                      answer->reason != GESSO_NAV_LEDGE);
    }
}

static void test_check(void)
{
    static const char common[] =
        SOLDIER FLOOR(16) "<agent name='Ogre' radius='0.9' height='3'/>"
                          "<box position='0 2 -4.6' size='0.3 4 8'/><box position='0 2 4.6' size='0.3 4 8'/>"
                          "<marker name='A' position='-5 0 0'/><marker name='B' position='5 0 0'/>"
                          "<marker name='Void' position='30 0 0'/><box position='-4 0.55 3' size='2 1.1 0.4'/>"
                          "<cover position='-4 0 3.7' rotation='0 180 0'/><cover position='-4 0 2.3'/>"
                          "<cover position='-7 0 3' rotation='0 150 0'/>";
    static const char *const cases[][2] = {
        {"<expect-path from='A' to='B' max-length='10'/>", NULL},
        {"<expect-path from='A' to='B' max-length='9.5'/>", "is 10 m for Soldier, and may be at most 9.5 m"},
        {"<expect-path from='A' to='B' agent='Ogre'/>", "Ogre cannot walk from Marker \"A\" to Marker \"B\""},
        {"<expect-path from='A' to='Void'/>", "\"Void\", where the way from Marker \"A\" ends, is off the nav-mesh"},
        {"<box position='0 2.2 0' size='0.3 2 2'/><expect-path from='A' to='B'/>", ": 1.2 m of headroom"},
        {"<expect-path from='A'/>", "\"to\""},
        {"<expect-no-path from='A' to='B' agent='Ogre'/>", NULL},
        {"<expect-no-path from='A' to='Void'/>", NULL},
        {"<expect-no-path from='A' to='B'/>", "Soldier can walk"},
        {"<expect-cover facing='A'/>", NULL},
        {"<expect-cover facing='A' within='2'/>", "has 0"},
        {"<expect-cover facing='A' count='2'/>",
         "has 1. Within 15 m: 3; facing away: 1; facing it but in plain sight: 1"},
        {"<spawner position='-5 0 0' goal='B'/>", NULL},
        {"<spawner name='S' position='12 0 0'/>", "\"S\": it is off the nav-mesh of Soldier. There is no ground"},
        {"<spawner position='-5 0 0' goal='Void'/>", "its goal Marker \"Void\" is off"},
        {"<spawner position='-5 0 0' goal='B' agent='Ogre'/>", "Ogre cannot walk from it to its goal"},
        {"<route name='R' points='3 0 0; 13 0 0'/>", "point 2 is off"},
        {"<route name='R' points='-3 0 0; 3 0 0'/><spawner position='-5 0 0' route='R' agent='Ogre'/>",
         "to point 2 of"},
        {"<nav-link position='-3 0 5' end='6 0 0'/><expect-path from='A' to='B' agent='Ogre'/>", NULL},
        {"<nav-link position='3 0 5' end='16 0 0'/>", "its end is off"},
    };
    g_autoptr(GessoNavMeshes) meshes = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoGeometry) geometry = make_geometry("%s%s", common, cases[i][0]);
        g_autoptr(GessoFindings) findings = gesso_findings_new();
        g_autoptr(GessoNavMeshes) earlier = meshes;
        meshes = gesso_nav_meshes_bake(geometry, earlier, NULL);
        gesso_nav_check(meshes, findings);
        g_test_message("%s: %s", cases[i][0], findings->len ? gesso_findings_get(findings, 0)->message : "passes");
        g_assert_cmpuint(gesso_findings_count_errors(findings), ==, cases[i][1] != NULL);
        if (cases[i][1])
            assert_has_text(gesso_findings_get(findings, 0)->message, cases[i][1]);
    }
}

typedef struct {
    const char *nodes;
    const char *error, *warning; /* Part of the only finding; or both NULL. */
} Verdict;

static void assert_verdicts(const char *common, const Verdict *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GessoGeometry) geometry = make_geometry("%s%s", common, cases[i].nodes);
        g_autoptr(GessoFindings) findings = gesso_findings_new();
        gesso_nav_check_level(geometry, NULL, findings);
        const char *saying = cases[i].error ? cases[i].error : cases[i].warning;
        g_test_message("%s: %s", cases[i].nodes, findings->len ? gesso_findings_get(findings, 0)->message : "passes");
        g_assert_cmpuint(findings->len, ==, saying != NULL);
        g_assert_cmpuint(gesso_findings_count_errors(findings), ==, cases[i].error != NULL);
        if (saying)
            assert_has_text(gesso_findings_get(findings, 0)->message, saying);
    }
}

#define WAY "<expect-path from='A' to='B'/>"
#define NO_WAY "<expect-no-path from='A' to='B'/>"

static void test_where_entities_stand(void)
{
    static const Verdict cases[] = {
        {"<box name='Safe' position='0 1 0' size='2.5 2 2.5'/><marker name='B'/>" WAY, .error = "inside Box \"Safe\""},
        {"<box name='Safe' position='0 0.6 0' size='1 1.2 1'/><marker name='B'/><spawner position='-5 0 0' goal='B'/>",
         .error = "inside Box \"Safe\""},
        {"<box name='B' position='0 1 0' size='3 2 3'/>" WAY, .error = NULL},
        {"<marker name='B' position='0 -0.7 0'/>" WAY, .error = NULL},
        {"<marker name='B' position='7.5 0 0'/>" WAY, .error = "no ground"},
        {"<region name='B' position='3 3 0' size='4 6 4'/>" WAY, .error = NULL},
        {"<region name='B' position='3 3 0' size='4 6 4'/>" NO_WAY, .error = "can walk"},
        {"<region name='B' position='3 3 0' size='5 6 5'/><box position='3 1.5 0' size='3 3 3'/>" NO_WAY,
         .error = "can walk"},
        {"<region name='B' position='9 3 0' size='10 6 2'/><expect-path from='B' to='A'/>", .error = NULL},
        {"<region name='B' position='0 9 0'/>" WAY, .error = "is off the nav-mesh"},
        {"<marker name='B' position='3 2.5 0'/>" NO_WAY, .warning = "passes only because Marker \"B\" is off"},
        {"<cover name='C' position='0 -0.9 0'/>", .warning = "\"C\": it is off the nav-mesh"},
        {"<cover position='0 1.5 0'/>", .warning = "1.5 m above the ground"},
        {"<cover position='0 0 0.5'/><box position='0 1 0' size='3 2 0.9'/>", .error = NULL},
    };
    assert_verdicts(SOLDIER FLOOR(12) "<marker name='A' position='-5 0 0'/>", cases, G_N_ELEMENTS(cases));
}

static void test_buried_cover_does_not_count(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(
        FLOOR(12) "<marker name='A'/><box position='0 1 4' size='4 2 1'/><expect-cover facing='A'/>"
                  "<cover position='0 0 4' rotation='0 180 0'/><cover position='0 -4 4' rotation='0 180 0'/>");
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_nav_check_level(geometry, NULL, findings);
    g_assert_cmpuint(findings->len, ==, 3);
    assert_has_text(gesso_findings_get(findings, 0)->message, "has 0");
    assert_has_text(gesso_findings_get(findings, 0)->message, "off the nav-mesh: 2");
}

#define WALL(x, half_gap)                                                                                              \
    "<box name='L" #x "' position='" #x " 1.5 -" #half_gap "' size='0.3 3 6'/><box name='R" #x "' position='" #x       \
    " 1.5 " #half_gap "' size='0.3 3 6'/>"
#define LINTEL(x) "<box name='T" #x "' position='" #x " 2.2 0' size='0.3 1 1.4'/>"
#define B_AT(y) "<marker name='B' position='4 " #y " 4'/>"

static void test_near_misses(void)
{
    static const Verdict cases[] = {
        {WALL(0, 3.6) LINTEL(0) B_AT(0), .error = "1.7 m of headroom under Box \"T0\""},
        {WALL(0, 3.275) B_AT(0), .error = "A gap of 0.55 m between"},
        {WALL(0, 3.6) "<nav-blocker name='Fire'/>" B_AT(0), .error = "Blocker \"Fire\" keeps"},
        {WALL(0, 3.6) "<box name='Sill' position='0 0.3 0' size='0.3 0.6 2'/>" B_AT(0),
         .error = "A step of 0.6 m up Box \"Sill\""},
        {WALL(-1, 3.6) LINTEL(-1) WALL(2, 3.275) B_AT(0), .error = "The first of 2 near misses is at -1."},
        {WALL(0, 3) B_AT(0), .error = "Box \"R0\" stands there"},
        {"<box name='Kerb' position='4 0.25 4' size='4 0.5 4'/>" B_AT(0.5),
         .error = "A step of 0.5 m up Box \"Kerb\"; Soldier climbs 0.4 m"},
        {"<box position='0 1.5 4.5' size='12 3 3'/><ramp name='Bank' position='0 1.5 2' size='2 3 2'/>" B_AT(3),
         .error = "A slope of 56.3° on Ramp \"Bank\""},
        {WALL(0, 3) "<nav-link position='2 0 0' end='-4 0 0' two-way='false'/>" B_AT(0),
         .error = "leads the other way"},
    };
    assert_verdicts(SOLDIER FLOOR(12) "<marker name='A' position='-4 0 2'/>" WAY, cases, G_N_ELEMENTS(cases));
}

static void test_levels_with_no_agent(void)
{
    static const Verdict cases[] = {
        {"<player-start/>", .error = NULL},
        {"<box name='Plain' size='20000 1 20000'/>", .warning = "\"Plain\": it makes the level 20000 by 20000 m"},
        {"<box name='Stray' position='0 -5000 0'/>", .warning = "\"Stray\": it makes the level"},
        {"<player-start position='100 0 0'/>", .warning = "cannot stand there. There is no ground"},
        {"<player-start/><box name='Rock' position='0 2 0' size='6 4 6'/>", .warning = "inside Box \"Rock\""},
        {SOLDIER "<player-start/><box position='0 1.5 0'/>", .warning = "1 m of headroom"},
    };
    assert_verdicts(FLOOR(12), cases, G_N_ELEMENTS(cases));
}

static void test_too_many_floors(void)
{
    g_autoptr(GString) nodes = g_string_new(COARSE);
    g_autoptr(GessoNavMesh) mesh = NULL;
    for (int floors = 1; floors <= 66; floors++) {
        if (floors <= 65)
            g_string_append_printf(nodes, "<box name='F%d' position='6 %d 6' size='6 0.4 6'/>", floors, 3 * floors);
        if (floors < 63)
            continue;
        g_autoptr(GessoGeometry) geometry = make_geometry("%s", nodes->str);
        g_autoptr(GessoFindings) findings = gesso_findings_new();
        g_autoptr(GessoNavMesh) earlier = mesh;
        mesh = gesso_nav_bake(geometry, get_agent(geometry), earlier, NULL, findings);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->islands, ==, 63);
        g_assert_cmpuint(findings->len, ==, floors > 63);
        if (floors == 63)
            continue;
        assert_has_text(gesso_findings_get(findings, 0)->message, "\"F64\": the floor at");
        g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, get_agent(geometry), mesh, AT(6, 192.2F, 6));
        assert_has_text(answer->message, "only 63 floors");
    }
}

void add_why_tests(void)
{
    g_test_add_func("/why/reasons", test_reasons);
    g_test_add_func("/why/every-gap-has-its-cause", test_every_gap_has_its_cause);
    g_test_add_func("/check/tests-spawners-routes-and-links", test_check);
    g_test_add_func("/check/where-entities-stand", test_where_entities_stand);
    g_test_add_func("/check/buried-cover-does-not-count", test_buried_cover_does_not_count);
    g_test_add_func("/check/near-misses", test_near_misses);
    g_test_add_func("/check/levels-with-no-agent", test_levels_with_no_agent);
    g_test_add_func("/check/too-many-floors", test_too_many_floors);
}
