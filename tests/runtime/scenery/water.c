/* Ripples against the wave equation, and pools in pictures. */
#include "resources/xml/xml.h"
#include "runtime/render/ripples/field.h"
#include "tests/runtime/scenery/set.h"

#include <math.h>

#define AT(x, z) ((const float[]){x, z})
#define SECOND GESSO_RIPPLE_STEPS_A_SECOND

static GessoRippleField *new_struck(float side, float speed, float fade)
{
    GessoRippleField *field = gesso_ripple_field_new(&(GessoRippleSettings){{side, side}, speed, fade});
    gesso_ripple_field_strike(field, AT(0, 0), 0.25f, 3);
    return field;
}

static void advance(GessoRippleField *field, int steps)
{
    while (steps-- > 0)
        gesso_ripple_field_step(field);
}

/* Of the waves that pass a place: the sum of the squares of their heights, and of those times their seconds. */
typedef struct {
    float place[2];
    double energy, moment;
} Gauge;

static void watch(GessoRippleField *field, int steps, Gauge *gauges, size_t count)
{
    for (int step = 1; step <= steps; step++) {
        gesso_ripple_field_step(field);
        for (size_t i = 0; i < count; i++) {
            const double height = gesso_ripple_field_get_height(field, gauges[i].place);
            gauges[i].energy += height * height;
            gauges[i].moment += height * height * step / SECOND;
        }
    }
}

/* A ring's energy is spread round it, so it falls as 1 over its radius. */
static void test_a_ring_is_round_and_has_its_speed(void)
{
    for (int speed = 1; speed <= 2; speed++) {
        g_autoptr(GessoRippleField) field = new_struck(5, (float)speed, 1e6f);
        Gauge gauges[] = {{.place = {0.6f, 0}}, {.place = {1.5f, 0}}, {.place = {1.0607f, -1.0607f}}};
        watch(field, 3 * SECOND / speed, gauges, G_N_ELEMENTS(gauges));
        const double near = gauges[0].moment / gauges[0].energy;
        for (int i = 1; i <= 2; i++) {
            g_assert_cmpfloat_with_epsilon(0.9 / (gauges[i].moment / gauges[i].energy - near), speed, 0.06 * speed);
            g_assert_cmpfloat_with_epsilon(gauges[i].energy / gauges[0].energy, 0.6 / 1.5, 0.04);
        }
    }
}

static double find_energy(GessoRippleField *field)
{
    const GessoRippleMap *map = gesso_ripple_field_get_map(field);
    double sum = 0;
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++)
        sum += (double)map->texels[4 * i + 2] * map->texels[4 * i + 2];
    return sum;
}

static double find_mean_energy(GessoRippleField *field)
{
    double sum = 0;
    for (int step = 0; step < SECOND; step++, gesso_ripple_field_step(field))
        sum += find_energy(field);
    return sum / SECOND;
}

static void test_it_stays_symmetric_and_fades_to_sleep(void)
{
    g_autoptr(GessoRippleField) field = new_struck(1.6f, 1.2f, 2);
    advance(field, 2 * SECOND);
    const float height = gesso_ripple_field_get_height(field, AT(0.31f, 0.52f));
    g_assert_cmpfloat(fabsf(height), >, 1e-5);
    g_assert_cmpfloat_with_epsilon(gesso_ripple_field_get_height(field, AT(-0.31f, 0.52f)), height, 1e-6);
    g_assert_cmpfloat_with_epsilon(gesso_ripple_field_get_height(field, AT(0.52f, -0.31f)), height, 1e-6);

    const double earlier = find_mean_energy(field);
    advance(field, SECOND);
    g_assert_cmpfloat_with_epsilon(sqrt(find_mean_energy(field) / earlier), exp(-1), 0.02);
    advance(field, 20 * SECOND);
    g_assert_true(gesso_ripple_field_is_calm(field));
    g_assert_null(gesso_ripple_field_get_map(field));
}

static void test_walls_mirror_and_lose_nothing(void)
{
    g_autoptr(GessoRippleField) field = new_struck(2, 1.5f, 1e6f);
    gesso_ripple_field_add_wall(field, AT(0.3f, -9), AT(1.1f, 9));
    advance(field, 2 * SECOND);
    const double earlier = find_mean_energy(field);
    Gauge behind = {.place = {0.95f, 0}};
    watch(field, 20 * SECOND, &behind, 1);
    g_assert_cmpfloat(behind.energy, ==, 0);
    g_assert_cmpfloat_with_epsilon(find_mean_energy(field) / earlier, 1, 0.1);
}

static void test_any_pool_is_bounded_and_stable(void)
{
    static const GessoRippleSettings extremes[] = {
        {{1e5f, 1e5f}, 0.05f, 60}, {{1e5f, 0.001f}, 1, 60}, {{0.001f, 0.001f}, 20, 60}, {{9, 9}, 20, 0.05f}};
    for (size_t i = 0; i < G_N_ELEMENTS(extremes); i++) {
        g_autoptr(GessoRippleField) field = gesso_ripple_field_new(&extremes[i]);
        gesso_ripple_field_add_wall(field, AT(-1e30f, NAN), AT(1e30f, 0));
        gesso_ripple_field_strike(field, AT(NAN, 0), 1, 1);
        g_assert_true(gesso_ripple_field_is_calm(field));
        gesso_ripple_field_strike(field, AT(0, 0), INFINITY, INFINITY);
        advance(field, 10);
        const GessoRippleMap *map = gesso_ripple_field_get_map(field);
        g_assert_cmpint(map->columns * map->rows, <, 1.02 * GESSO_MOST_RIPPLE_CELLS);
        g_assert_true(isfinite(find_energy(field)));
    }
}

#define SIDE 60
#define POOL "<box position='0 -1.5 0' size='9 1 9'/><water position='0 -0.5 0' size='3 1 3' speed='1.5' "

static GessoImage *draw_at(Set *set, double time)
{
    set->moment.time = time;
    return set_draw(set, plan_of(0, 0, 1.5f), SIDE);
}

/* In metres, from that place. */
static double find_furthest_change(const GessoImage *a, const GessoImage *b, double x, double z)
{
    double furthest = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            if (abs(pixel_at(a, column, row)[1] - pixel_at(b, column, row)[1]) > 3)
                furthest = fmax(furthest, hypot((column + 0.5) * 3 / SIDE - 1.5 - x, (row + 0.5) * 3 / SIDE - 1.5 - z));
    return furthest;
}

/* The sun is overhead, so caustics lie straight beneath their ripples. */
static void test_a_splash_shows_where_it_is(void)
{
    g_autoptr(Set) set = set_new("<sun elevation='90'/>" POOL "rotation='0 90 0'/>");
    g_autoptr(GessoImage) calm = draw_at(set, 1.4);
    g_autoptr(Set) struck = set_new("<sun elevation='90'/>" POOL "rotation='0 90 0'/>");
    struck->moment.splashes = (const GessoSplash[]){{1, {{0.6f, 0, -0.4f}}, 0.2f, 4}, {1, {{-1, 5, 1}}, 0.2f, 4}};
    struck->moment.splash_count = 2;
    g_autoptr(GessoImage) rippled = draw_at(struck, 1.4);
    g_assert_cmpfloat_with_epsilon(find_furthest_change(calm, rippled, 0.6, -0.4), 1.5 * 0.4 + 0.1, 0.15);
}

static void test_rain_is_the_same_at_any_frame_rate(void)
{
    g_autoptr(Set) slow = set_new(POOL "rain='5'/>");
    g_autoptr(Set) quick = set_new(POOL "rain='5'/>");
    g_autoptr(GessoImage) first = draw_at(slow, 0);
    for (int frame = 0; frame < 50; frame++) {
        quick->moment.time = frame / 100.0;
        gesso_scene_unref(set_stage(quick, plan_of(0, 0, 1.5f)));
    }
    g_autoptr(GessoImage) by_leap = draw_at(slow, 0.5);
    g_autoptr(GessoImage) by_steps = draw_at(quick, 0.5);
    g_assert_cmpint(find_greatest_difference(by_leap, by_steps), ==, 0);
    g_assert_cmpint(find_greatest_difference(by_leap, first), >, 10);
    g_assert_true(gesso_scenery_is_lively(slow->scenery));
}

static void test_the_sample_loads(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "water.level.xml", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, problems);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
    const GessoEntity *water = gesso_level_resolve(level, NULL, "Pond");
    g_assert_cmpfloat(gesso_water_get_surface(water).middle.y, ==, 0);
    g_assert_cmpfloat(gesso_entity_get_number(water, "rain"), ==, 4);
}

void add_water_tests(void)
{
    g_test_add_func("/water/a-ring-is-round-and-has-its-speed", test_a_ring_is_round_and_has_its_speed);
    g_test_add_func("/water/stays-symmetric-and-fades-to-sleep", test_it_stays_symmetric_and_fades_to_sleep);
    g_test_add_func("/water/walls-mirror-and-lose-nothing", test_walls_mirror_and_lose_nothing);
    g_test_add_func("/water/any-pool-is-bounded-and-stable", test_any_pool_is_bounded_and_stable);
    g_test_add_func("/water/a-splash-shows-where-it-is", test_a_splash_shows_where_it_is);
    g_test_add_func("/water/rain-is-the-same-at-any-frame-rate", test_rain_is_the_same_at_any_frame_rate);
    g_test_add_func("/water/the-sample-loads", test_the_sample_loads);
}
