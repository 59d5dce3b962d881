#include "panels/widgets/curves/shapes.h"
#include "tests/panels/curves/properties.h"
#include "tests/support/support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTrack, gesso_track_free)

static GessoTrack *make_track(const char *property, const char *text)
{
    g_autoptr(TestSheet) sheet = test_curve_sheet_new();
    gesso_sheet_set_value(GESSO_SHEET(sheet), property, text);
    GessoTrack *track = gesso_track_new(GESSO_SHEET(sheet), property, property);
    g_assert_true(gesso_track_read_schema(track));
    return track;
}

static const GessoPreset *find_preset(const GessoPreset *preset, const char *name)
{
    while (!g_str_equal(preset->name, name))
        preset++;
    return preset;
}

/* Takes `curve`. */
static void assert_curve(GessoDistribution *curve, const char *expected)
{
    g_autofree char *text = curve ? gesso_distribution_format(curve) : NULL;
    g_assert_cmpstr(text, ==, expected);
    gesso_distribution_free(curve);
}

static void test_presets_take_the_size_of_the_track(void)
{
    const GessoPreset *fade = find_preset(gesso_curve_presets, "Fade Out");
    g_autoptr(GessoTrack) rate = make_track("rate", NULL);
    g_autoptr(GessoTrack) push = make_track("push", NULL);
    g_autoptr(GessoTrack) zeros = make_track("size", "0: 0");
    assert_curve(gesso_shape_make_curve(rate, fade), "0: 100 .. 200; 1: 0 .. 0");
    assert_curve(gesso_shape_make_curve(push, fade), "0: 1 2 -4; 1: 0 0 0");
    assert_curve(gesso_shape_make_curve(zeros, fade), "0: 1; 1: 0");
    push->hidden_components = 1;
    assert_curve(gesso_shape_make_curve(push, fade), "0: 0 2 -4; 1: 1 0 0");
}

static void test_a_fade_keeps_the_colours(void)
{
    const char *faded = "0: 4 0 0 0; 0.25: 0 1 0 0.25; 1: 0 0 1 1";
    g_autoptr(GessoTrack) tint = make_track("tint", "0: 4 0 0 1; 0.25: 0 1 0 1; 1: 0 0 1 0");
    assert_curve(gesso_shape_make_curve(tint, find_preset(gesso_curve_presets, "Fade In")), faded);
    assert_curve(gesso_shape_make_gradient(tint, find_preset(gesso_gradient_presets, "Fade In")), faded);
    assert_curve(gesso_shape_make_gradient(tint, find_preset(gesso_gradient_presets, "White")),
                 "0: 1 1 1 1; 1: 1 1 1 1");
}

static void test_every_preset_stays_in_bounds(void)
{
    g_autoptr(GessoTrack) size = make_track("size", "0: 2");
    for (const GessoPreset *preset = gesso_curve_presets; preset->name; preset++) {
        g_autoptr(GessoDistribution) curve = gesso_shape_make_curve(size, preset);
        double peak = 0;
        for (int i = 0; i <= 100; i++) {
            const double value = gesso_distribution_evaluate(curve, i / 100.0).side[0][0];
            g_assert_cmpfloat(value, >=, -1e-6);
            peak = fmax(peak, value);
        }
        g_assert_cmpfloat_with_epsilon(peak, 2, 1e-5);
    }
    g_autoptr(GessoTrack) tint = make_track("tint", "0: 1 1 1 1 .. 1 0 0 1");
    for (const GessoPreset *preset = gesso_gradient_presets; preset->name; preset++) {
        g_autoptr(GessoDistribution) curve = gesso_shape_make_gradient(tint, preset);
        g_autofree char *text = gesso_distribution_format(curve);
        g_assert_cmpint(curve->form, ==, GESSO_FORM_RANGE_CURVE);
        assert_curve(gesso_distribution_parse(&tint->property, text, (GessoPlace){0}, NULL), text);
    }
}

static void test_pasting_fits_the_track(void)
{
    g_autoptr(GessoTrack) size = make_track("size", NULL);
    g_autoptr(GessoTrack) push = make_track("push", NULL);
    g_autoptr(GessoTrack) tint = make_track("tint", NULL);
    assert_curve(gesso_shape_read(size, "0: -1 2 3; 1: 50 0 0 cubic\n"), "0: 0; 1: 10 cubic");
    assert_curve(gesso_shape_read(push, "0.5: 1 .. 2"), "0.5: 1 1 1 .. 2 2 2");
    assert_curve(gesso_shape_read(tint, "0: 1 1 0; 0.5: 0 1 1"), "0: 1 1 0 1; 0.5: 0 1 1 0.5");
    assert_curve(gesso_shape_read(size, "3"), "0: 3; 1: 3");
    const char *const rubbish[] = {NULL, "", " ", "<emitter/>", "$Power", "1: 0; 0: 1", "0: nan", ";:"};
    for (size_t i = 0; i < G_N_ELEMENTS(rubbish); i++)
        assert_curve(gesso_shape_read(size, rubbish[i]), NULL);
}

static void test_a_flip_is_a_mirror(void)
{
    const char *const curves[] = {
        "0: 0; 0.3: 2 cubic; 0.7: 1 cubic in -1 out 3; 1: 4",
        "0: 1 constant; 0.25: 2 constant; 0.6: 5; 1: 0",
        "0.1: 1; 0.4: 3 constant; 0.9: 2 constant",
        "0: 1; 0.5: 1; 0.5: 3; 1: 2",
        "0.2: 3 constant",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(curves); i++) {
        g_autoptr(GessoTrack) plain = make_track("size", curves[i]);
        g_autoptr(GessoTrack) flipped = make_track("size", curves[i]);
        for (int flips = 1; flips <= 6; flips++) {
            gesso_shape_flip_time(flipped);
            for (int step = 0; step < 100; step++) {
                const double time = (step + 0.5) / 100;
                g_assert_cmpfloat_with_epsilon(gesso_track_evaluate(flipped, 0, flips % 2 ? 1 - time : time),
                                               gesso_track_evaluate(plain, 0, time), 1e-5);
            }
        }
        g_assert_cmpint(gesso_track_count_keys(flipped), <=, 2 * gesso_track_count_keys(plain));
    }
}

static void test_values_flip_within_their_extent(void)
{
    g_autoptr(GessoTrack) size = make_track("size", "0: 0.1; 0.5: 0.3 cubic in 1 out 0; 1: 0.8");
    gesso_shape_flip_values(size);
    assert_curve(gesso_distribution_copy(size->curve), "0: 0.8; 0.5: 0.6 cubic in -1 out 0; 1: 0.1");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shapes/presets-take-the-size-of-the-track", test_presets_take_the_size_of_the_track);
    g_test_add_func("/shapes/a-fade-keeps-the-colours", test_a_fade_keeps_the_colours);
    g_test_add_func("/shapes/every-preset-stays-in-bounds", test_every_preset_stays_in_bounds);
    g_test_add_func("/shapes/pasting-fits-the-track", test_pasting_fits_the_track);
    g_test_add_func("/shapes/a-flip-is-a-mirror", test_a_flip_is_a_mirror);
    g_test_add_func("/shapes/values-flip-within-their-extent", test_values_flip_within_their_extent);
    return test_run();
}
