/* Glass, haze and lit smoke, in levels that are seen from above. */
#include "tests/runtime/scenery/set.h"

#include <math.h>

#define SIDE 80
#define PIXEL (2.0 / SIDE)
#define ROW 45 /* Between the lines of the floor's grid. */
#define HALVES                                                                                                         \
    "<box position='-5 -0.5 0' size='10 1 10' colour='0.01 0.01 0.01'/>"                                               \
    "<box position='5 -0.5 0' size='10 1 10' colour='0.5 0.5 0.5'/>"

/* Over a floor that is dark left of X = 0 and light right of it. */
static GessoImage *draw_pane(float tilt, float index, const char *parameters, const char *others)
{
    static int count;
    g_autofree char *name = g_strdup_printf("glass%d.material.xml", count++);
    g_autofree char *material = g_strdup_printf(
        "<material version='1' effect='stock:effects/surfaces/glass.fx'><param name='Body' value='1'/>"
        "<param name='Thickness' value='1'/><param name='Dispersion' value='0'/><param name='Index' value='%d.%02d'/>%s"
        "</material>",
        (int)index, (int)lroundf(index * 100) % 100, parameters);
    test_write(name, material);
    g_autofree char *entities = g_strdup_printf(
        HALVES "<box position='0 4 0' rotation='0 0 %d' size='6 0.01 6' material='%s'/>%s", (int)tilt, name, others);
    g_autoptr(Set) set = set_new(entities);
    return set_draw(set, plan_of(0, 0, 1), SIDE);
}

/* In metres: where the floor first seems to have that share of its light. */
static double find_edge(const GessoImage *image, double share)
{
    const double dark = light_at(image, 2, ROW);
    const double light = light_at(image, SIDE - 5, ROW);
    int x = 0;
    while (light_at(image, x, ROW) < dark + share * (light - dark))
        x++;
    return x * PIXEL - 1;
}

static void test_a_pane_shifts_by_snells_law(void)
{
    static const float cases[][2] = {{0, 1.5f}, {30, 1.5f}, {50, 1.5f}, {50, 1.2f}, {-40, 2.4f}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const double outside = cases[i][0] * G_PI / 180;
        const double inside = asin(sin(outside) / cases[i][1]);
        g_autoptr(GessoImage) image = draw_pane(cases[i][0], cases[i][1], "", "");
        g_assert_cmpfloat_with_epsilon(find_edge(image, 0.5), -sin(outside - inside) / cos(inside), PIXEL);
    }
}

static void test_it_absorbs_and_mirrors_by_the_formulas(void)
{
    g_autoptr(Set) bare = set_new(HALVES);
    g_autoptr(GessoImage) without = set_draw(bare, plan_of(0, 0, 1), SIDE);
    g_autoptr(GessoImage) air = draw_pane(20, 1, "<param name='Tint' value='1 1 1'/>", "");
    g_assert_cmpint(find_greatest_difference(air, without), <=, 1); /* So it casts no shadow either. */

    /* Tilted by 60 degrees, a metre of it is two metres long. */
    g_autoptr(GessoImage) tinted = draw_pane(60, 1, "<param name='Tint' value='0.7 0.7 0.7'/>", "");
    g_assert_cmpfloat_with_epsilon(light_at(tinted, 65, ROW) / light_at(without, 65, ROW), 0.7 * 0.7, 0.02);

    g_autoptr(GessoImage) dense = draw_pane(0, 2, "<param name='Tint' value='1 1 1'/>", "");
    const double contrast = light_at(without, 65, ROW) - light_at(without, 15, ROW);
    g_assert_cmpfloat_with_epsilon((light_at(dense, 65, ROW) - light_at(dense, 15, ROW)) / contrast, 1 - 1.0 / 9, 0.02);
}

static void test_roughness_blurs_in_place(void)
{
    g_autoptr(GessoImage) clear = draw_pane(0, 1.5f, "", "");
    g_autoptr(GessoImage) frosted = draw_pane(0, 1.5f, "<param name='Roughness' value='0.4'/>", "");
    g_assert_cmpfloat(find_edge(clear, 0.8) - find_edge(clear, 0.2), <=, 1.5 * PIXEL);
    g_assert_cmpfloat(find_edge(frosted, 0.8) - find_edge(frosted, 0.2), >=, 5 * PIXEL);
    g_assert_cmpfloat_with_epsilon(find_edge(frosted, 0.5), 0, 2.5 * PIXEL);
}

static void test_what_is_in_front_does_not_leak_in(void)
{
    g_autoptr(GessoImage) image =
        draw_pane(50, 1.5f, "", "<sun shadows='false'/><box position='0.5 9 0' size='0.4 0.1 9' colour='1 0 0'/>");
    for (int x = 0; x < SIDE; x++) {
        const bool is_red = pixel_at(image, x, ROW)[0] > pixel_at(image, x, ROW)[1] + 30;
        g_assert_cmpint(is_red, ==, fabs((x + 0.5) * PIXEL - 1 - 0.5) < 0.2);
    }
}

/* One large, still sprite, two metres up. */
static GessoImage *draw_blended(const char *effect, const char *blend, const char *others)
{
    g_autofree char *name = g_strdup_printf("%s-%s.particles.xml", effect, blend);
    g_autofree char *system = g_strdup_printf(
        "<particles version='1'><emitter material='stock:effects/particles/%s.fx' blend='%s' loop='false'>"
        "<burst count='1'/><lifetime seconds='4'/><size value='1.6'/></emitter></particles>",
        effect, blend);
    test_write(name, system);
    g_autofree char *entities = g_strdup_printf("<particles file='%s' position='0 2 0'/>%s", name, others);
    g_autoptr(Set) set = set_new(entities);
    set->moment = (GessoLevelMoment){.time = 1, .is_playing = true};
    return set_draw(set, plan_of(0, 0, 1), SIDE);
}

static GessoImage *draw_sprite(const char *effect, const char *others)
{
    return draw_blended(effect, "material", others);
}

static void test_haze_bends_only_what_it_covers(void)
{
    g_autoptr(GessoImage) hazy = draw_blended("heat-haze", "additive", HALVES); /* Which it ignores. */
    g_autoptr(Set) bare = set_new(HALVES);
    g_autoptr(GessoImage) still = set_draw(bare, plan_of(0, 0, 1), SIDE);
    int bent = 0;
    for (int y = 0; y < SIDE; y++) {
        const bool differs = fabs(light_at(hazy, SIDE / 2 - 1, y) - light_at(still, SIDE / 2 - 1, y)) > 0.05;
        g_assert_false(differs && fabs((y + 0.5) * PIXEL - 1) > 0.8);
        bent += differs;
    }
    g_assert_cmpint(bent, >=, 5);
    g_assert_cmpfloat_with_epsilon(light_at(hazy, 35, ROW), light_at(still, 35, ROW), 0.003); /* It has no colour. */
}

static double sum_half(const GessoImage *image, bool right)
{
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE / 2; x++)
            sum += light_at(image, x + (right ? SIDE / 2 : 0), y);
    return sum;
}

#define SUN(heading) "<sun elevation='5' colour='1 1 1' ambient='0' heading='" #heading "'/>"
#define BLACK_FLOOR "<box position='0 -0.5 0' size='20 1 20' colour='0 0 0'/>"

static void test_smoke_is_lit_by_the_level(void)
{
    g_autoptr(GessoImage) from_right = draw_sprite("lit-smoke", BLACK_FLOOR SUN(90));
    g_autoptr(GessoImage) from_left = draw_sprite("lit-smoke", BLACK_FLOOR SUN(-90));
    g_assert_cmpfloat(sum_half(from_right, true), >, 1.4 * sum_half(from_left, true));
    g_assert_cmpfloat(sum_half(from_left, false), >, 1.4 * sum_half(from_right, false));

#define WALL "<box position='3 3 0' size='1 6 9' colour='0 0 0'/>"
    g_autoptr(GessoImage) shaded = draw_sprite("lit-smoke", BLACK_FLOOR SUN(90) WALL);
    g_assert_cmpfloat(sum_half(shaded, true), <, 0.1 * sum_half(from_right, true));
    g_autoptr(GessoImage) by_lamp =
        draw_sprite("lit-smoke", BLACK_FLOOR SUN(90) WALL "<light position='-2 2 0' colour='1 1 1' range='9'/>");
    g_assert_cmpfloat(sum_half(by_lamp, false), >, 0.5 * sum_half(from_left, false));
    g_assert_cmpfloat(sum_half(by_lamp, false), >, 1.4 * sum_half(by_lamp, true));
}

void add_glass_tests(void)
{
    g_test_add_func("/glass/a-pane-shifts-by-snells-law", test_a_pane_shifts_by_snells_law);
    g_test_add_func("/glass/absorbs-and-mirrors-by-the-formulas", test_it_absorbs_and_mirrors_by_the_formulas);
    g_test_add_func("/glass/roughness-blurs-in-place", test_roughness_blurs_in_place);
    g_test_add_func("/glass/what-is-in-front-does-not-leak-in", test_what_is_in_front_does_not_leak_in);
    g_test_add_func("/glass/haze-bends-only-what-it-covers", test_haze_bends_only_what_it_covers);
    g_test_add_func("/glass/smoke-is-lit-by-the-level", test_smoke_is_lit_by_the_level);
}
