#include "panels/widgets/colour.h"
#include "tests/support/support.h"

#include <gtk/gtk.h>
#include <math.h>

static void test_agrees_with_gtk(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 500; i++) {
        const double rgb[] = {g_rand_double(random), g_rand_double(random), g_rand_double(random)};
        float hsv[3];
        gtk_rgb_to_hsv(rgb[0], rgb[1], rgb[2], &hsv[0], &hsv[1], &hsv[2]);
        GessoColour colour = {0};
        gesso_colour_read(&colour, rgb, false);
        g_assert_cmpfloat_with_epsilon(colour.hue, hsv[0], 1e-4);
        g_assert_cmpfloat_with_epsilon(colour.saturation, hsv[1], 1e-4);
        g_assert_cmpfloat_with_epsilon(colour.value, hsv[2], 1e-4);
    }
}

static void test_round_trip(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 500; i++) {
        double numbers[3];
        double back[3];
        for (int channel = 0; channel < 3; channel++)
            numbers[channel] = g_rand_double_range(random, 0, i % 3 ? 1 : 40);
        GessoColour colour = {0};
        gesso_colour_read(&colour, numbers, i % 2);
        gesso_colour_write(&colour, back, i % 2);
        for (int channel = 0; channel < 3; channel++)
            g_assert_cmpfloat_with_epsilon(back[channel], numbers[channel], 1e-9);
    }
}

static void test_stops_and_greys(void)
{
    GessoColour colour = {0};
    gesso_colour_read(&colour, (double[]){-1, 8, 0}, true);
    g_autofree char *hex = gesso_colour_format_hex(&colour, 1);
    g_assert_cmpstr(hex, ==, "#00ff00");
    g_assert_cmpfloat(colour.stops, ==, 3);
    gesso_colour_read(&colour, (double[]){0.5, 0.5, 0.5}, true);
    g_assert_cmpfloat_with_epsilon(colour.hue, 1.0 / 3, 1e-9);
}

static void test_hex(void)
{
    GessoColour colour = {0};
    double alpha = 0.25;
    double numbers[3];
    g_assert_cmpint(gesso_colour_parse_hex(&colour, &alpha, " #808080 "), ==, 6);
    g_assert_cmpfloat(alpha, ==, 0.25);
    gesso_colour_write(&colour, numbers, false);
    g_assert_cmpfloat_with_epsilon(numbers[1], 0.50196, 1e-5);
    gesso_colour_write(&colour, numbers, true);
    g_assert_cmpfloat_with_epsilon(numbers[1], 0.21586, 1e-5);

    static const char *const cases[][2] = {{"F80", "#ff880040"}, {"0x12AB9Cff", "#12ab9c"}, {"#01020304", "#01020304"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(gesso_colour_parse_hex(&colour, &alpha, cases[i][0]), >, 0);
        g_autofree char *hex = gesso_colour_format_hex(&colour, alpha);
        g_assert_cmpstr(hex, ==, cases[i][1]);
    }
    static const char *const bad[] = {"", "#", "#12345", "#gggggg", "red"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_cmpint(gesso_colour_parse_hex(&colour, &alpha, bad[i]), ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/colour/agrees-with-gtk", test_agrees_with_gtk);
    g_test_add_func("/colour/round-trip", test_round_trip);
    g_test_add_func("/colour/stops-and-greys", test_stops_and_greys);
    g_test_add_func("/colour/hex", test_hex);
    return test_run();
}
