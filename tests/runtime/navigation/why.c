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
        {"<box position='0 2.2 0' size='0.3 2 2'/><expect-path from='A' to='B'/>", "Just beyond: 1.2 m of headroom"},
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

void add_why_tests(void)
{
    g_test_add_func("/why/reasons", test_reasons);
    g_test_add_func("/why/every-gap-has-its-cause", test_every_gap_has_its_cause);
    g_test_add_func("/check/tests-spawners-routes-and-links", test_check);
}
