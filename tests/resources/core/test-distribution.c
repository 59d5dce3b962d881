#include "resources/core/distribution.h"
#include "tests/support/support.h"

#include <math.h>

static const GessoProperty scale = {.name = "scale", .forms = GESSO_ALL_FORMS, .limits = {-1000, 1000}};
static const GessoProperty velocity = {.name = "value", .count = 3, .forms = GESSO_ALL_FORMS, .initial = "0 1 0"};

static GessoDistribution *parse(const GessoProperty *property, const char *text)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoDistribution *distribution = gesso_distribution_parse(property, text, (GessoPlace){0}, problems);
    test_assert_no_problems(problems);
    return distribution;
}

static double value_at(const GessoDistribution *distribution, double time)
{
    return gesso_distribution_evaluate(distribution, time).side[GESSO_SIDE_LOW][0];
}

static void test_every_form_is_written_as_it_is_read(void)
{
    static const struct {
        const char *typed, *written;
        GessoForm form;
    } cases[] = {
        {" 0.50 ", "0.5", GESSO_FORM_CONSTANT},
        {"1..2", "1 .. 2", GESSO_FORM_RANGE},
        {"-1 ..-1", "-1 .. -1", GESSO_FORM_RANGE},
        {"0:1;\n 1:0;", "0: 1; 1: 0", GESSO_FORM_CURVE},
        {"0: 1 LINEAR; .5: 2 Constant; 1: 0 cubic", "0: 1; 0.5: 2 constant; 1: 0 cubic", GESSO_FORM_CURVE},
        {"0: 1 cubic in 0 out -4", "0: 1 cubic in 0 out -4", GESSO_FORM_CURVE},
        {"0: 1..2; 1: 0", "0: 1 .. 2; 1: 0 .. 0", GESSO_FORM_RANGE_CURVE},
        {"$Größe 2", "$Größe 2", GESSO_FORM_PARAMETER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDistribution) distribution = parse(&scale, cases[i].typed);
        g_autofree char *written = gesso_distribution_format(distribution);
        g_assert_cmpstr(written, ==, cases[i].written);
        g_assert_cmpint(distribution->form, ==, cases[i].form);
    }
    g_autoptr(GessoDistribution) initial = parse(&velocity, NULL);
    g_autofree char *written = gesso_distribution_format(initial);
    g_assert_cmpstr(written, ==, "0 1 0");
}

static void test_faults_name_the_property(void)
{
    static const char *const cases[][2] = {
        {"", "scale must be one number"},
        {"nan", "scale must be one number"},
        {"0: 1; 1: inf", "scale must be one number"},
        {"1 .. 2000", "scale must be from -1000 to 1000"},
        {"1 .. 2 .. 3", "scale takes two ends"},
        {"1 ... 2", "scale takes two dots"},
        {"1: 0; 0.5: 1", "scale must have its keys in order"},
        {"0: 1; 2: 0", "the time of a key of scale must be from 0 to 1"},
        {"0: 1, 1: 0", "scale takes keys split by semicolons"},
        {"0: 1; 5", "scale takes keys split by semicolons"},
        {"0: 1 linear in 1 out 1", "scale takes slopes only"},
        {"0: 1 cubic in 1", "scale takes slopes only"},
        {"$", "scale takes one parameter"},
        {"$A .. $B", "scale takes one parameter"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_assert_null(gesso_distribution_parse(&scale, cases[i][0], (GessoPlace){0}, problems));
        test_assert_problem(problems, cases[i][1]);
    }
}

static void test_limits_on_forms_and_keys(void)
{
    const GessoProperty delay = {.name = "delay", .forms = GESSO_TIMELESS_FORMS};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_distribution_parse(&delay, "0: 1", (GessoPlace){0}, problems));
    test_assert_problem(problems, "delay cannot be a curve");

    g_autoptr(GString) keys = g_string_new(NULL);
    for (int i = 0; i < GESSO_MAX_KEYS; i++)
        g_string_append(keys, "0: 1;");
    g_autoptr(GessoDistribution) full = parse(&scale, keys->str);
    g_assert_cmpint(gesso_distribution_insert_key(full, 0.5), ==, -1);
    g_assert_null(gesso_distribution_parse(&scale, g_string_append(keys, "1: 1")->str, (GessoPlace){0}, problems));
    test_assert_problem(problems, "at most 256 keys");
}

static void test_keys_follow_their_formulas(void)
{
    g_autoptr(GessoDistribution) line = parse(&scale, "0.25: 1; 0.75: 3");
    g_autoptr(GessoDistribution) steps = parse(&scale, "0: 1 constant; 0.5: 2; 0.5: 7; 1: 7");
    g_autoptr(GessoDistribution) eased = parse(&scale, "0: 0 cubic; 1: 1 cubic");
    g_autoptr(GessoDistribution) cube = parse(&scale, "0: 0 cubic in 0 out 0; 0.5: 0.125 cubic in 0.75 out 0.75; "
                                                      "1: 1 cubic in 3 out 3");
    g_assert_cmpint(gesso_distribution_insert_key(cube, 0.8), ==, 2);
    for (int i = 0; i <= 64; i++) {
        const double t = i / 64.0;
        g_assert_cmpfloat_with_epsilon(value_at(line, t), CLAMP(4 * t, 1, 3), 1e-12);
        g_assert_cmpfloat(value_at(steps, t), ==, t < 0.5 ? 1 : 7);
        g_assert_cmpfloat_with_epsilon(value_at(eased, t), t * t * (3 - 2 * t), 1e-12);
        g_assert_cmpfloat_with_epsilon(value_at(cube, t), t * t * t, 1e-12);
    }
}

static void test_automatic_slopes_never_overshoot(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GessoDistribution) curve = parse(&scale, "0: 0 cubic; 1: 0 cubic");
        for (int i = 0; i < 5; i++) {
            const int index = gesso_distribution_insert_key(curve, g_rand_double(random));
            gesso_distribution_get_key(curve, index)->value.side[GESSO_SIDE_LOW][0] = g_rand_double(random);
        }
        for (guint i = 0; i + 1 < curve->keys->len; i++) {
            const GessoKey *key = gesso_distribution_get_key(curve, i);
            const double from = key[0].value.side[GESSO_SIDE_LOW][0];
            const double to = key[1].value.side[GESSO_SIDE_LOW][0];
            const double value = value_at(curve, g_rand_double_range(random, key[0].time, key[1].time));
            g_assert_cmpfloat(fabs(value - (from + to) / 2), <=, fabs(to - from) / 2 + 1e-12);
        }
    }
}

static void test_converting_keeps_what_it_can(void)
{
    static const struct {
        const char *from;
        GessoForm form;
        const char *to;
    } cases[] = {
        {"2", GESSO_FORM_RANGE, "2 .. 2"},
        {"1 .. 3", GESSO_FORM_CURVE, "0: 2; 1: 2"},
        {"1 .. 3", GESSO_FORM_RANGE_CURVE, "0: 1 .. 3; 1: 1 .. 3"},
        {"0: 0; 0.5: 4; 1: 0", GESSO_FORM_CONSTANT, "4"},
        {"0: 0 .. 2 cubic; 1: 4 .. 6", GESSO_FORM_CURVE, "0: 1 cubic; 1: 5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDistribution) distribution = parse(&scale, cases[i].from);
        gesso_distribution_convert(distribution, cases[i].form);
        g_autofree char *written = gesso_distribution_format(distribution);
        g_assert_cmpstr(written, ==, cases[i].to);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/distribution/every-form-is-written-as-it-is-read", test_every_form_is_written_as_it_is_read);
    g_test_add_func("/distribution/faults-name-the-property", test_faults_name_the_property);
    g_test_add_func("/distribution/limits-on-forms-and-keys", test_limits_on_forms_and_keys);
    g_test_add_func("/distribution/keys-follow-their-formulas", test_keys_follow_their_formulas);
    g_test_add_func("/distribution/automatic-slopes-never-overshoot", test_automatic_slopes_never_overshoot);
    g_test_add_func("/distribution/converting-keeps-what-it-can", test_converting_keeps_what_it_can);
    return test_run();
}
