#include "tests/runtime/play/levels.h"

#define EXIT "<marker name='Exit' position='10 0 0'/>"
#define WALKER "<spawner name='S' position='-10 0 0' goal='Exit'/>"

typedef struct {
    GessoPlay *play;
    GArray *events;
    GessoFindings *findings;
    GessoPlayFrame *frame;
    vec3s least, most; /* Of where any actor has been. */
    int steps_in_air;
} Run;

static void clear_run(Run *run)
{
    gesso_play_frame_free(run->frame);
    g_array_unref(run->events);
    g_array_unref(run->findings);
    gesso_play_free(run->play);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static const GessoActorState *get_actor(const Run *run, guint index)
{
    g_assert_cmpuint(index, <, run->frame->actors->len);
    return &g_array_index(run->frame->actors, GessoActorState, index);
}

/* It takes the geometry. With `input`, a player starts at the origin. */
static Run play_with(GessoGeometry *geometry, double seconds, const GessoPlayerInput *input)
{
    Run run = {gesso_play_new(geometry, &(GessoPlayOptions){.has_player = input}), .least = {{1e9F, 1e9F, 1e9F}},
               .most = {{-1e9F, -1e9F, -1e9F}}};
    gesso_geometry_unref(geometry);
    run.frame = gesso_play_capture(run.play);
    for (int step = 0; step < seconds * GESSO_STEPS_A_SECOND; step++) {
        gesso_play_step(run.play, input);
        gesso_play_frame_free(run.frame);
        run.frame = gesso_play_capture(run.play);
        for (guint i = 0; i < run.frame->actors->len; i++) {
            run.least = glms_vec3_minv(run.least, get_actor(&run, i)->feet);
            run.most = glms_vec3_maxv(run.most, get_actor(&run, i)->feet);
            run.steps_in_air += get_actor(&run, i)->is_jumping;
        }
    }
    run.events = gesso_play_take_events(run.play);
    run.findings = gesso_play_take_findings(run.play);
    return run;
}

static Run play(GessoGeometry *geometry, double seconds)
{
    return play_with(geometry, seconds, NULL);
}

/* Of the `rank`th such event, from 0; or -1. */
static double find_time(const Run *run, GessoPlayEventType type, const char *entity, int rank)
{
    for (guint i = 0; i < run->events->len; i++) {
        const GessoPlayEvent *event = &g_array_index(run->events, GessoPlayEvent, i);
        if (event->type == type && g_str_equal(event->entity->name, entity) && rank-- == 0)
            return event->time;
    }
    return -1;
}

static int count(const Run *run, GessoPlayEventType type, const char *entity)
{
    int found = 0;
    while (find_time(run, type, entity, found) >= 0)
        found++;
    return found;
}

static void test_waves(void)
{
    g_auto(Run) run =
        play(make_geometry(FLOOR "<spawner name='S' count='3' interval='0.31' waves='3' wave-interval='1.5'/>"
                                 "<spawner name='Off' enabled='false'/><spawner name='None' count='0'/>"),
             8);
    g_assert_cmpuint(run.frame->actors->len, ==, 9);
    for (int i = 0; i < 9; i++) {
        const int wave = i / 3;
        g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_SPAWN, "S", i),
                                       wave * (0.62 + 1.5) + i % 3 * 0.31 + GESSO_STEP / 2, GESSO_STEP / 2 + 1e-4);
    }
    g_assert_cmpstr(get_actor(&run, 8)->name, ==, "S #9");
    for (guint i = 1; i < 9; i++)
        g_assert_cmpfloat(glms_vec3_distance(get_actor(&run, i)->feet, get_actor(&run, i - 1)->feet), >, 0.5);
}

static void test_spread(void)
{
    g_auto(Run) run = play(
        make_geometry(FLOOR "<box position='2 2 0' size='0.2 4 30'/><spawner count='200' interval='0' spread='6'/>"),
        0);
    int outer = 0;
    for (guint i = 0; i < 200; i++) {
        const vec3s feet = get_actor(&run, i)->feet;
        g_assert_cmpfloat(glms_vec3_norm(feet), <=, 6.001);
        g_assert_cmpfloat(feet.x, <, 2);
        g_assert_cmpfloat_with_epsilon(feet.y, 0, 0.001);
        outer += feet.x < 0 && glms_vec3_norm(feet) > 6 / sqrt(2);
    }
    g_assert_cmpfloat_with_epsilon(outer, 75, 20);
}

static void test_actor_limit(void)
{
    g_auto(Run) run = play(
        make_geometry(FLOOR
                      "<spawner name='Horde' count='10000' waves='10000' interval='0' wave-interval='0' spread='18'/>"),
        0.05);
    g_assert_cmpuint(run.frame->actors->len, ==, GESSO_MOST_ACTORS);
    assert_finding(run.findings, "\"Horde\": it has stopped");
}

static void test_arrival_and_trigger(void)
{
    g_auto(Run) run =
        play(make_geometry(FLOOR EXIT WALKER "<region name='Gate' position='0 1 0' size='4 2 4'/>"
                                             "<spawner name='Ambush' position='0 0 9' count='2' trigger='Gate'/>"),
             9);
    const double start = 3.0 / 12 / 2; /* What getting up to speed costs. */
    g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_ENTER, "Gate", 0), 8.0 / 3 + start, 0.04);
    g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_LEAVE, "Gate", 0), 12.0 / 3 + start, 0.04);
    g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_ARRIVE, "Exit", 0), 19.0 / 3 + start, 0.04);
    g_assert_cmpfloat(find_time(&run, GESSO_PLAY_SPAWN, "Ambush", 0), ==, find_time(&run, GESSO_PLAY_ENTER, "Gate", 0));
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
    g_assert_cmpfloat(get_actor(&run, 0)->speed, <, 0.01);
    g_assert_cmpfloat_with_epsilon(get_actor(&run, 0)->heading, G_PI / 2, 0.05);
    assert_no_findings(run.findings);
}

static void test_region_shapes(void)
{
    g_auto(Run) run = play(
        make_geometry(FLOOR EXIT WALKER
                      "<region name='Ball' shape='sphere' position='0 1 3' radius='5'/>"
                      "<region name='Drum' shape='cylinder' position='2 0 0.6' radius='1'/>"
                      "<region name='Fork' shape='polygon' corners='-6 -3; 6 -3; 6 3; 3 3; 3 -1; -3 -1; -3 3; -6 3'/>"
                      "<region name='Turned' position='0 1 0' size='2 2 2' rotation='0 45 0'/>"
                      "<region name='Wire' position='0 0.77 0' size='2 0.001 2'/><region name='Above' position='0 3 0' "
                      "size='9 2 9'/>"
                      "<region name='Cellar' position='0 -1 0' size='9 2 9'/>"),
        8);
    const struct {
        const char *name;
        int rank;
        double from, to;
    } spans[] = {{"Ball", 0, -4, 4},
                 {"Drum", 0, 1.2, 2.8},
                 {"Fork", 0, -6, -3},
                 {"Fork", 1, 3, 6},
                 {"Turned", 0, -G_SQRT2, G_SQRT2},
                 {"Wire", 0, -1, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++) {
        g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_ENTER, spans[i].name, spans[i].rank),
                                       (spans[i].from + 10) / 3 + 0.125, 0.04);
        g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_LEAVE, spans[i].name, spans[i].rank),
                                       (spans[i].to + 10) / 3 + 0.125, 0.04);
    }
    g_assert_cmpint(count(&run, GESSO_PLAY_ENTER, "Above") + count(&run, GESSO_PLAY_ENTER, "Cellar"), ==, 0);
}

static void test_fast_actor(void)
{
    g_auto(Run) run = play(make_geometry("<agent speed='1000'/>" FLOOR EXIT WALKER
                                         "<region name='Thin' position='-4.3 1 0' size='0.001 2 4'/>"
                                         "<region name='Sliver' shape='polygon' corners='0 -2; 0.001 -2; 0.001 2'/>"
                                         "<region name='Pole' shape='cylinder' position='3 1 0' radius='0.02'/>"
                                         "<region name='Pea' shape='sphere' position='5 1.3 0' radius='0.02'/>"),
                           1);
    const char *const regions[] = {"Thin", "Sliver", "Pole", "Pea"};
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        g_assert_cmpint(count(&run, GESSO_PLAY_ENTER, regions[i]), ==, 1);
        g_assert_cmpint(count(&run, GESSO_PLAY_LEAVE, regions[i]), ==, 1);
    }
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
}

static void test_crowds_pass_in_a_door(void)
{
    g_auto(Run) run =
        play(make_geometry(FLOOR EXIT
                           "<marker name='Back' position='-10 0 0'/>"
                           "<box position='0 2 15.45' size='0.3 4 30'/><box position='0 2 -15.45' size='0.3 4 30'/>"
                           "<spawner position='-6 0 0' count='20' interval='0' spread='2' goal='Exit'/>"
                           "<spawner position='6 0 0' count='20' interval='0.2' goal='Back'/>"),
             35);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 20);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Back"), ==, 20);
    for (guint i = 0; i < 40; i++) {
        g_assert_cmpfloat(hypotf(fabsf(get_actor(&run, i)->feet.x) - 10, get_actor(&run, i)->feet.z), <, 4);
        g_assert_cmpfloat(get_actor(&run, i)->speed, <, 0.05);
    }
}

static void test_throngs_part(void)
{
    const char *const throngs[] = {
        "<box position='0 2 15.45' size='0.3 4 30'/><box position='0 2 -15.45' size='0.3 4 30'/>" EXIT
        "<spawner position='-10 0 0' count='50' interval='0' spread='4' goal='Exit'/>",
        "<marker name='Exit' position='19.5 0 19.5'/><spawner position='10 0 10' count='150' interval='0.05' "
        "goal='Exit'/>",
        "<spawner count='100' interval='0' spread='0'/>"};
    const int arrivals[] = {50, 150, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(throngs); i++) {
        g_auto(Run) run = play(make_geometry("<agent radius='0.3'/>" FLOOR "%s", throngs[i]), 25);
        g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, arrivals[i]);
        for (guint a = 0; a < run.frame->actors->len; a++)
            for (guint b = 0; b < a; b++)
                g_assert_cmpfloat(glms_vec3_distance(get_actor(&run, a)->feet, get_actor(&run, b)->feet), >, 0.54);
    }
}

static float measure_travel(const Run *run, guint index)
{
    const GessoBodyState *body = &g_array_index(run->frame->bodies, GessoBodyState, index);
    return glms_vec3_distance((vec3s){{body->world[12], body->world[13], body->world[14]}}, body->entity->position);
}

static void test_heavy_bodies_stay(void)
{
    const char *const blocks[] = {
        "<box position='0 1 0' size='2 2 2' mass='1e5'/>",
        "<box position='0 0.5 0' size='1 1 5' mass='200'/>",
        "<box position='0 1 0.3' size='2 2 2' rotation='0 30 0' mass='1e3'/>",
        "<box position='0 1 0' size='2 2 2' mass='1e5'/><box position='-1.5 0.5 0' mass='2'/>",
        "<box position='0 1 0.5' size='2 2 4' mass='1e5'/><box position='0 2 -2' size='8 4 1'/>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        g_auto(Run) run =
            play(make_geometry(FLOOR EXIT WALKER "<region name='In' size='0.8 2 1.5'/>%s", blocks[i]), 12);
        g_assert_cmpfloat(measure_travel(&run, 0), <, 0.01);
        g_assert_cmpint(count(&run, GESSO_PLAY_ENTER, "In"), ==, 0);
        g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
    }
}

static void test_body_in_a_door(void)
{
    const int masses[] = {5, 60, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(masses); i++) {
        g_auto(Run) run = play(make_geometry(FLOOR EXIT WALKER "<box position='0 2 15.7' size='2 4 30'/>"
                                                               "<box position='0 2 -15.7' size='2 4 30'/>"
                                                               "<box position='0 0.5 0' mass='%d'/>",
                                             masses[i]),
                               14);
        g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, masses[i] < 130);
        g_assert_cmpint(measure_travel(&run, 0) > 0.01, ==, masses[i] < 130);
    }
}

static void test_strangers(void)
{
    g_auto(Run) run = play_with(
        make_geometry("<agent name='Man'/><agent name='Ogre' radius='0.8' height='3'/>" FLOOR EXIT WALKER
                      "<spawner position='5 0 0' agent='Ogre'/><region name='Player' shape='cylinder' radius='0.5'/>"),
        10, &(GessoPlayerInput){0});
    g_assert_cmpint(count(&run, GESSO_PLAY_ENTER, "Player"), ==, 1);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
    g_assert_cmpfloat(glms_vec3_norm(run.frame->player_feet), <, 0.05);
    g_assert_cmpfloat(run.most.z - run.least.z, >, 1.05);
}

static void test_area_costs(void)
{
    g_auto(Run) run = play(
        make_geometry(FLOOR EXIT WALKER "<nav-area size='6 4 8' cost='20'/><region name='Mud' size='5 4 7'/>"), 10);
    g_assert_cmpint(count(&run, GESSO_PLAY_ENTER, "Mud"), ==, 0);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
}

static void test_jump_links(void)
{
    g_auto(Run) run = play(
        make_geometry(
            "<box position='-7 -0.5 0' size='11 1 6'/><box position='7 -2.5 0' size='11 1 6'/><marker name='Exit' "
            "position='10 -2 0'/>"
            "<marker name='Top' position='-10 0 0'/><nav-link position='-2.5 0 0' end='5 -2 0' two-way='false'/>" WALKER
            "<spawner name='Below' position='8 -2 2' goal='Top'/>"),
        9);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Top"), ==, 0);
    g_assert_cmpfloat_with_epsilon(run.most.y, 1, 0.1);
    g_assert_cmpfloat_with_epsilon(run.steps_in_air, 60 * (sqrt(2 * 1 / 9.81) + sqrt(2 * 3 / 9.81)), 3);
    assert_finding(run.findings, "\"Top\": Below #1 finds no way to it");
}

/* A winding way of far more polygons than Detour's crowd plans for. */
static void test_long_path(void)
{
    g_autoptr(GString) walls = g_string_new(NULL);
    for (int i = 0; i < 150; i++)
        g_string_append_printf(walls, "<box position='%d 1 %d' size='0.2 2 6'/>", 2 * i + 1, i % 2 ? 2 : -2);
    g_auto(Run) run =
        play(make_geometry("<agent speed='9' cell-size='0.15'/><box position='150 -0.5 0' size='306 1 6'/>%s"
                           "<marker name='Exit' position='302 0 0'/><spawner position='-1 0 0' goal='Exit'/>",
                           walls->str),
             120);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
}

static void test_routes(void)
{
#define POSTS                                                                                                          \
    "<region name='A' size='2 2 2'/><region name='B' position='6 0 0' size='2 2 2'/><region name='C' position='6 0 "   \
    "6' size='2 2 2'/>"
    const char *const ways[][3] = {{"loop='true'", "", "ABCABCA"},
                                   {"loop='false'", "", "ABCBABC"},
                                   {"wait='2'", "", "ABC"},
                                   {"", "goal='Exit'", "ABC!"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_auto(Run) run = play(make_geometry(FLOOR EXIT POSTS
                                             "<route name='R' points='0 0 0; 6 0 0; 6 0 6' %s/><spawner route='R' %s/>",
                                             ways[i][0], ways[i][1]),
                               i == 2 ? 11 : 14);
        g_autoptr(GString) visits = g_string_new(NULL);
        for (guint k = 0; k < run.events->len; k++) {
            const GessoPlayEvent *event = &g_array_index(run.events, GessoPlayEvent, k);
            g_string_append(visits, event->type == GESSO_PLAY_ENTER    ? event->entity->name
                                    : event->type == GESSO_PLAY_ARRIVE ? "!"
                                                                       : "");
        }
        g_assert_cmpstr(g_string_truncate(visits, 7)->str, ==, ways[i][2]);
    }
}

static void test_off_the_mesh(void)
{
    g_auto(Run) run =
        play(make_geometry(FLOOR "<spawner name='Lost' position='90 0 0'/><marker name='Sky' position='3 30 0'/>"
                                 "<spawner name='S' goal='Sky'/>"),
             2);
    assert_finding(run.findings, "\"Lost\": it is off the nav-mesh");
    assert_finding(run.findings, "\"Sky\": S #1 finds no way");
    g_assert_cmpuint(run.events->len, ==, 1);
}

static void test_player(void)
{
    const GessoPlayerInput input = {.walk = {{1, 0, 0}}, .aim = {{0, 0, 1}}, .throws = true, .runs = true};
    g_auto(Run) run = play_with(make_geometry(FLOOR "<region name='Gate' position='10 1 0' size='4 2 4'/>"
                                                    "<spawner name='Ambush' position='0 0 -9' trigger='Gate'/>"),
                                8, &input);
    g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_SPAWN, "Ambush", 0), 1.07, 0.04);
    g_assert_cmpint(count(&run, GESSO_PLAY_ENTER, "Gate"), ==, 2); /* It has fallen off, and begun again. */
    g_assert_cmpint(count(&run, GESSO_PLAY_SPAWN, "Ambush"), ==, 1);
    g_assert_cmpuint(run.frame->bodies->len, ==, GESSO_MOST_BALLS);
}

static void test_scripts_steer(void)
{
    test_write("a.lua",
               "function on_enter(who) if who.spawner == 'S' then switch('Lamp', false) wait(0.5) start('Late') "
               "send(who, 'Side') log(who, #occupants(), #actors()) wait(1.2) stop('Late') end end");
    g_auto(Run) run = play(
        make_geometry(FLOOR EXIT WALKER
                      "<region name='Gate' script='a.lua'/><light name='Lamp'/><marker name='Side' position='0 0 9'/>"
                      "<spawner name='Late' position='9 0 9' count='9' enabled='false'/>"),
        8);
    assert_no_findings(run.findings);
    g_assert_cmpfloat_with_epsilon(find_time(&run, GESSO_PLAY_SPAWN, "Late", 0),
                                   find_time(&run, GESSO_PLAY_ENTER, "Gate", 0) + 0.5, 1e-6);
    g_assert_cmpint(count(&run, GESSO_PLAY_SPAWN, "Late"), ==, 2);
    g_assert_cmpint(count(&run, GESSO_PLAY_ARRIVE, "Side") - count(&run, GESSO_PLAY_ARRIVE, "Exit"), ==, 1);
    g_assert_cmpstr(g_array_index(run.events, GessoPlayEvent, 2).text, ==, "S #1 1 1");
    g_assert_cmpuint(run.frame->switches->len, ==, 1);
    g_assert_false(g_array_index(run.frame->switches, GessoPlaySwitch, 0).is_on);
}

static void test_two_runs_agree(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(
        FLOOR EXIT
        "<spawner position='-9 0 0' count='12' interval='0.1' spread='3' goal='Exit'/><region name='Gate'/>"
        "<box position='0 1 0' mass='4'/><ramp position='0.2 3 0' mass='4'/><sphere position='2 1 0.4' mass='1'/>");
    g_auto(Run) first = play(gesso_geometry_ref(geometry), 6);
    g_auto(Run) second = play(gesso_geometry_ref(geometry), 6);
    g_assert_cmpuint(first.events->len, ==, second.events->len);
    for (guint i = 0; i < 12; i++)
        g_assert_cmpmem(&get_actor(&first, i)->feet, sizeof(vec3s), &get_actor(&second, i)->feet, sizeof(vec3s));
    for (guint i = 0; i < 3; i++)
        g_assert_cmpmem(g_array_index(first.frame->bodies, GessoBodyState, i).world, 16 * sizeof(float),
                        g_array_index(second.frame->bodies, GessoBodyState, i).world, 16 * sizeof(float));
    g_assert_cmpfloat(g_array_index(first.frame->bodies, GessoBodyState, 0).world[12], >, 0.2);
}

void add_actor_tests(void)
{
    g_test_add_func("/actors/come-in-waves", test_waves);
    g_test_add_func("/actors/spread-evenly-and-not-through-walls", test_spread);
    g_test_add_func("/actors/are-limited", test_actor_limit);
    g_test_add_func("/actors/arrive-and-spring-an-ambush", test_arrival_and_trigger);
    g_test_add_func("/actors/trip-regions-of-every-shape", test_region_shapes);
    g_test_add_func("/actors/trip-thin-regions-at-any-speed", test_fast_actor);
    g_test_add_func("/actors/pass-in-a-door-and-make-way", test_crowds_pass_in_a_door);
    g_test_add_func("/actors/in-a-throng-part-again", test_throngs_part);
    g_test_add_func("/actors/go-round-heavy-bodies", test_heavy_bodies_stay);
    g_test_add_func("/actors/push-only-a-light-body-out-of-a-door", test_body_in_a_door);
    g_test_add_func("/actors/go-round-the-player-and-other-agents", test_strangers);
    g_test_add_func("/actors/go-round-costly-areas", test_area_costs);
    g_test_add_func("/actors/jump-in-an-arc", test_jump_links);
    g_test_add_func("/actors/walk-a-long-way", test_long_path);
    g_test_add_func("/actors/patrol", test_routes);
    g_test_add_func("/actors/off-the-mesh-are-reported", test_off_the_mesh);
    g_test_add_func("/actors/are-triggered-by-the-player", test_player);
    g_test_add_func("/actors/obey-scripts", test_scripts_steer);
    g_test_add_func("/actors/two-runs-agree", test_two_runs_agree);
}
