#include "panels/widgets/number-scale.h"
#include "panels/widgets/sums.h"
#include "tests/support/support.h"

#include <math.h>

static void test_sums(void)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"2*pi/3", 2.0943951023931953},
        {" 1,5 ", 1.5},
        {"1+2*3", 7},
        {"(1+2)*3", 9},
        {"10-4-3", 3},
        {"8/4/2", 1},
        {"-2^2", -4},
        {"2^3^2", 512},
        {"2**-1", 0.5},
        {"1 - -1", 2},
        {"2pi", 2 * G_PI},
        {"sqrt(16)", 4},
        {".5f", 0.5},
        {"1e-3", 0.001},
        {"\u22123 × 2", -6},
        {"COS(radians(60))", 0.5},
        {"4 m", 4},
        {"0.1+0.2-0.3", 0},
        {"sin(pi)", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = NAN;
        g_assert_true(gesso_sum_evaluate(cases[i].text, "m", &value));
        g_assert_cmpfloat(fabs(value - cases[i].value), <=, fabs(cases[i].value) * 1e-12);
    }
}

static void test_bad_sums(void)
{
    g_autofree char *brackets = g_strnfill(100000, '(');
    g_autofree char *signs = g_strnfill(100000, '-');
    const char *const cases[] = {"",    "abc",  "1+",    "(1",  "1)",  "1 2",  "1/0",    "sqrt(-1)", "nan",
                                 "inf", "1e39", "1.2.3", "x^0", "sin", "4 kg", brackets, signs};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = 7;
        g_assert_false(gesso_sum_evaluate(cases[i], "m", &value));
        g_assert_cmpfloat(value, ==, 7);
    }
}

static double scrub_once(GessoProperty property, double start, double pixels, guint pace)
{
    const GessoNumberScale scale = gesso_number_scale_for(&property);
    return gesso_number_scale_scrub(&scale, &(GessoScrub){start, start}, pixels, 200, pace);
}

static void test_scrubbing(void)
{
    const GessoProperty unit = {.slider = {0, 1}};
    g_assert_cmpfloat(scrub_once(unit, 0.2, 50, 0), ==, 0.45);
    g_assert_cmpfloat(scrub_once(unit, 0.2, 50, GESSO_PACE_FINE), ==, 0.225);
    g_assert_cmpfloat(scrub_once(unit, 0.2, 46, GESSO_PACE_COARSE), ==, 0.4);
    g_assert_cmpfloat(scrub_once(unit, 0.2, 900, 0), ==, 1);
    g_assert_cmpfloat(scrub_once(unit, 3, -20, 0), ==, 2.9);
    g_assert_cmpfloat(scrub_once((GessoProperty){0}, 0, -30, 0), ==, -0.3);
    g_assert_cmpfloat(scrub_once((GessoProperty){.slider = {0, INFINITY}}, 1, -900, 0), ==, 0);
    g_assert_cmpfloat(scrub_once((GessoProperty){.type = GESSO_VALUE_UINT}, 2, -900, 0), ==, 0);
    g_assert_cmpfloat(scrub_once((GessoProperty){.slider = {1, 9}, .step = 2}, 1, 60, 0), ==, 3);
}

static void test_open_ends(void)
{
    const GessoProperty from = {.initial = "-20000", .limits = {-2e4, 2e4}, .slider = {-100, 900}};
    const GessoProperty to = {.initial = "20000", .limits = {-2e4, 2e4}, .slider = {-100, 900}};
    g_assert_cmpfloat(scrub_once(from, -2e4, 50, 0), ==, 150);
    g_assert_cmpfloat(scrub_once(from, 150, -60, 0), ==, -2e4);
    g_assert_cmpfloat(scrub_once(from, 150, 900, 0), ==, 900);
    g_assert_cmpfloat(scrub_once(to, 2e4, -50, 0), ==, 650);
    g_assert_cmpfloat(scrub_once(to, 2e4, 5, 0), ==, 2e4);
    const GessoNumberScale scale = gesso_number_scale_for(&to);
    g_assert_cmpfloat(gesso_number_scale_step(&scale, 2e4, -1, 0), ==, 890);
    g_assert_cmpfloat(gesso_number_scale_step(&scale, 890, 1, 0), ==, 2e4);
}

static void test_no_noise(void)
{
    const GessoNumberScale scale = gesso_number_scale_for(&(GessoProperty){.slider = {-0.3F, 0.7F}, .step = 0.1F});
    double value = -0.3;
    for (int tenths = -2; tenths <= 7; tenths++) {
        value = gesso_number_scale_step(&scale, value, 1, 0);
        g_assert_cmpfloat(value, ==, tenths / 10.0);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GessoScrub scrub = {0, 0};
    for (int i = 0; i < 1000; i++) {
        value = gesso_number_scale_scrub(&scale, &scrub, g_rand_double_range(random, -30, 30), 137, 0);
        g_assert_cmpfloat(value, ==, round(value * 10) / 10);
    }
}

static void test_showing(void)
{
    static const struct {
        GessoProperty property;
        double value;
        int dropped;
        const char *text;
    } cases[] = {
        {{.slider = {0, 1}}, 0.1F, 0, "0.100"},
        {{.slider = {0, 100}}, 32, 0, "32.0"},
        {{.slider = {0, 100}}, 0.25, 0, "0.25"},
        {{.slider = {0, 100}}, 2.0943951, 0, "2.094"},
        {{.step = 0.5}, 1.5, 0, "1.5"},
        {{.type = GESSO_VALUE_UINT}, 4294967295.0, 0, "4294967295"},
        {{0}, -0.0, 0, "0.000"},
        {{0}, 2e-7, 0, "2e-07"},
        {{0}, -3e38, 0, "-3e+38"},
        {{0}, -0.577, 1, "-0.58"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const GessoNumberScale scale = gesso_number_scale_for(&cases[i].property);
        g_autofree char *text = gesso_number_scale_show(&scale, cases[i].value, cases[i].dropped);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sums/follow-arithmetic", test_sums);
    g_test_add_func("/sums/refuse-nonsense", test_bad_sums);
    g_test_add_func("/scale/scrubs", test_scrubbing);
    g_test_add_func("/scale/has-open-ends", test_open_ends);
    g_test_add_func("/scale/makes-no-float-noise", test_no_noise);
    g_test_add_func("/scale/shows", test_showing);
    return test_run();
}
