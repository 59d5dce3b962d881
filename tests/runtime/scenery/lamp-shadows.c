#include "resources/formats/vector.h"
#include "runtime/render/renderer-private.h"
#include "tests/runtime/scenery/set.h"

#define NIGHT "<sun intensity='0' ambient='0'/>"
#define LAMP(more) "<light position='0 4 0' colour='1 1 1' intensity='40' range='30' shadows='true' " more "/>"
#define SPOT(angle) LAMP("kind='spot' rotation='80 70 20' angle='" angle "'")
#define WALL "<box position='1.45 1 0' size='0.1 2 6'/>" /* Half as high as the lamp, so its shadow ends at x = 3. */

enum { SIDE = 41, MIDDLE = SIDE / 2 };

static GessoLamp *lamp_of(const GessoScene *scene, guint index)
{
    return &g_array_index(scene->outdoors->lamps, GessoLamp, index);
}

/* The second lamp is dark. It keeps the shaders the same when the first has no shadows, which spares a compile. */
static GessoImage *draw_without_shadows(const GessoScene *scene, int side, int samples)
{
    g_autoptr(GessoScene) open = gesso_scene_copy(scene);
    lamp_of(open, 0)->has_shadows = false;
    g_array_append_vals(open->outdoors->lamps, &(GessoLamp){.has_shadows = true}, 1);
    return draw(open, side, side, samples);
}

/* How much of the first lamp's light reaches that point. */
static double measure_light_at(Set *set, vec3s eye, vec3s point)
{
    const GessoCamera camera = {{eye.x, eye.y, eye.z}, {point.x, point.y, point.z}, 60, false};
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    g_autoptr(GessoImage) shaded = draw(scene, SIDE, SIDE, 1);
    g_autoptr(GessoImage) open = draw_without_shadows(scene, SIDE, 1);
    g_assert_cmpfloat(light_at(open, MIDDLE, MIDDLE), >, 0.01);
    return light_at(shaded, MIDDLE, MIDDLE) / light_at(open, MIDDLE, MIDDLE);
}

static void test_shadow_lies_where_geometry_says(void)
{
    static const char *const levels[] = {NIGHT FLOOR WALL LAMP(""), NIGHT FLOOR WALL SPOT("110"),
                                         NIGHT FLOOR WALL SPOT("170")};
    const vec3s eye = {{6, 3, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(Set) set = set_new(levels[i]);
        g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3(1.51f, 0, 0.5f)), ==, 0); /* It is not cut loose. */
        g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3(2.95f, 0, 0.5f)), ==, 0);
        g_assert_cmpfloat_with_epsilon(measure_light_at(set, eye, gesso_vec3(3, 0, 0.5f)), 0.5, 0.3);
        g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3(3.05f, 0, 0.5f)), ==, 1);
    }
}

/* A ball hangs in each of many directions, and its shadow is looked for on a board behind it. */
static void test_every_direction(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    for (int i = 0; i < 18; i++) {
        const int turn = g_rand_int_range(dice, -180, 180);
        const int rise = (int)glm_deg(asinf((float)g_rand_double_range(dice, -1, 1)));
        const vec3s way = gesso_direction((float)turn, (float)rise);
        g_autofree char *entities = g_strdup_printf(
            NIGHT "<group rotation='%d %d 0'><light kind='%s' rotation='9 -7 0' colour='1 1 1' shadows='true'/>"
                  "<sphere position='0 0 1' radius='0.1'/><box position='0 0 3.05' size='3 3 0.1'/></group>",
            -rise, turn, i % 3 == 0 ? "spot" : "point");
        g_autoptr(Set) set = set_new(entities);
        const vec3s aside = gesso_axes_facing(way).x;
        const vec3s middle = glms_vec3_scale(way, 3);
        const vec3s eye = glms_vec3_add(glms_vec3_scale(way, 2), aside);
        g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3_add_scaled(middle, aside, 0.26f)), ==, 0);
        g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3_add_scaled(middle, aside, 0.34f)), ==, 1);
    }
}

static void test_edge_holds_still(void)
{
    g_autoptr(Set) set = set_new(NIGHT FLOOR WALL SPOT("110"));
    const vec3s point = {{3, 0, 0.4f}};
    const double first = measure_light_at(set, gesso_vec3(9, 5, 1), point);
    const uint64_t draws = get_renderer()->shadow_maps.lamps.face_draws;
    g_assert_cmpfloat_with_epsilon(first, 0.5, 0.35);
    for (int i = 0; i < 7; i++) {
        const vec3s eye =
            gesso_vec3_add_scaled(point, gesso_direction(20 + 21.3f * (float)i, 35), 4 + 1.37f * (float)i);
        g_assert_cmpfloat_with_epsilon(measure_light_at(set, eye, point), first, 0.03);
    }
    g_assert_cmpuint(get_renderer()->shadow_maps.lamps.face_draws, ==, draws);
}

/* The floor runs through five faces of the cube, to where the light grazes it. */
static void test_no_acne_and_no_leaks(void)
{
    g_autoptr(Set) set = set_new(NIGHT FLOOR LAMP(""));
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 15));
    g_autoptr(GessoImage) shaded = draw(scene, 128, 128, GESSO_FULL_SAMPLES);
    g_autoptr(GessoImage) open = draw_without_shadows(scene, 128, GESSO_FULL_SAMPLES);
    g_assert_cmpfloat(light_at(open, 64, 5), >, 0.01);
    g_assert_cmpint(find_greatest_difference(shaded, open), <=, 2);

    set_change(set, NIGHT FLOOR LAMP("") "<box position='0 3 0' size='60 0.1 60'/>");
    g_autoptr(GessoImage) roofed = set_draw(set, (GessoCamera){{1, 2.5f, 1}, {4, 0, 4}, 70, false}, 256);
    for (int i = 0; i < 256 * 256; i++)
        g_assert_cmpuint(pixel_at(roofed, i % 256, i / 256)[1], <=, 1);
}

static void test_only_what_changed_is_drawn(void)
{
    g_autoptr(Set) set = set_new(NIGHT FLOOR LAMP(""));
    const GessoLampMaps *maps = &get_renderer()->shadow_maps.lamps;
    const vec3s eye = {{8, 3, 3}};
    const vec3s behind = {{4.2f, 0, 0}}; /* In line with the lamp and a walker's chest. */
    g_assert_cmpfloat(measure_light_at(set, eye, behind), ==, 1);
    const uint64_t draws = maps->face_draws;

    GessoWalker walker = {.position = {{100, 0, 0}}, .height = 1.8f, .heading = -GLM_PI_2f};
    set->moment = (GessoLevelMoment){.is_playing = true, .walkers = &walker, .walker_count = 1};
    g_assert_cmpfloat(measure_light_at(set, eye, behind), ==, 1);
    g_assert_cmpuint(maps->face_draws, ==, draws);
    walker.position.x = 3;
    g_assert_cmpfloat(measure_light_at(set, eye, behind), ==, 0);
    g_assert_cmpuint(maps->face_draws, ==, draws + 2); /* Down, and +X. */
}

/* Its holes move with time. */
static void test_cut_outs_cast(void)
{
    test_write("slats.fx",
               LINEAR "float4 PS(GessoPixel p) : SV_Target { clip(p.WorldPosition.z - gessoTime); return 0; }"
                      "technique10 T {" PASS_WITH("GessoVS()", "PS()", "") "}");
    g_autoptr(Set) set = set_new(NIGHT FLOOR LAMP("") "<box position='0 2 0' size='2 0.02 2' material='slats.fx'/>");
    const vec3s eye = {{4, 1, 0}};
    g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3(0, 0, -0.5f)), ==, 1);
    g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3(0, 0, 0.5f)), ==, 0);
    set->moment.time = 0.5;
    g_assert_cmpfloat(measure_light_at(set, eye, gesso_vec3(0, 0, 0.5f)), ==, 1);
}

static void test_ways_agree(void)
{
    g_autoptr(Set) set = set_new("<sun intensity='0'/><lighting occlusion='2'/>" FLOOR WALL LAMP("") SPOT("90"));
    g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{6, 3, 5}, {2, 0, 0}, 60, false});
    lamp_of(scene, 0)->position[0] = -1;
    lamp_of(scene, 0)->colour[1] = 10;
    lamp_of(scene, 1)->colour[1] = 10;
    g_autoptr(GessoImage) tiled = draw(scene, 96, 96, 1);
    for (GessoLightingWay way = GESSO_LIGHTING_PER_LIGHT; way <= GESSO_LIGHTING_DEFERRED; way++) {
        scene->outdoors->way = way;
        g_autoptr(GessoImage) other = draw(scene, 96, 96, 1);
        g_assert_cmpint(find_greatest_difference(tiled, other), <=, 2);
    }
}

/* Each lamp stands over a ball, and the last is the faintest. */
static void test_too_many(void)
{
    enum { COUNT = GESSO_MOST_SHADOWED_LAMPS + 1 };
    g_autoptr(GString) entities = g_string_new(NIGHT FLOOR);
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(entities,
                               "<group position='%d 0 0'><sphere position='0 1 0' radius='0.15'/><light kind='spot' "
                               "position='0 2 0.5' rotation='90 0 0' range='3' intensity='%d' shadows='true'/></group>",
                               3 * (i - COUNT / 2), i < COUNT - 1 ? 6 : 3);
    g_autoptr(Set) set = set_new(entities->str);
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, -0.5f, 0.15f));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoImage) image = gesso_renderer_draw(get_renderer(), scene, 30 * COUNT + 1, 3, 1, problems);
    test_assert_problem(problems, "more than 16 lights with shadows");
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpint(light_at(image, 30 * i + 15, 1) > 0.01, ==, i == COUNT - 1);
    gesso_shadow_maps_release(&get_renderer()->shadow_maps);
}

void add_lamp_shadow_tests(void)
{
    g_test_add_func("/lamp-shadows/lie-where-geometry-says", test_shadow_lies_where_geometry_says);
    g_test_add_func("/lamp-shadows/fall-in-every-direction", test_every_direction);
    g_test_add_func("/lamp-shadows/edge-holds-still-as-the-camera-slides", test_edge_holds_still);
    g_test_add_func("/lamp-shadows/no-acne-and-no-leaks-at-seams", test_no_acne_and_no_leaks);
    g_test_add_func("/lamp-shadows/only-faces-that-changed-are-drawn", test_only_what_changed_is_drawn);
    g_test_add_func("/lamp-shadows/cut-outs-cast", test_cut_outs_cast);
    g_test_add_func("/lamp-shadows/the-three-ways-agree", test_ways_agree);
    g_test_add_func("/lamp-shadows/too-many-warn-and-the-faintest-goes-without", test_too_many);
}
