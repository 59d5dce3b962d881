/* Pacing against a renderer whose times follow a formula. */
#include "viewport/pacing.h"
#include "tests/support/support.h"
#include "viewport/tiers.h"

#define PIXELS (600.0 * 750)

/* Draws one frame of a movement, and gives its scale. */
static double move(GessoPacing *pacing, double full_seconds)
{
    const double scale = gesso_pacing_choose_scale(pacing, PIXELS, true);
    gesso_pacing_measure(pacing, PIXELS * scale * scale, 1, pacing->fixed + full_seconds * scale * scale);
    return scale;
}

static void test_movement_settles_within_a_thirtieth_of_a_second(void)
{
    for (int milliseconds = 5; milliseconds <= 320; milliseconds *= 2) {
        GessoPacing pacing = {.fixed = 0.001};
        g_autoptr(GRand) noise = g_rand_new_with_seed(1);
        double scale = 1;
        int changes = 0;
        for (int frame = 0; frame < 200; frame++) {
            const double before = scale;
            scale = move(&pacing, milliseconds / 1000.0 * g_rand_double_range(noise, 0.85, 1.15));
            changes += scale != before;
        }
        g_assert_cmpint(changes, <=, 2);
        g_assert_cmpfloat(milliseconds * scale * scale, <, 1000.0 / 30);
        g_assert_true(scale == 1 || milliseconds * scale * scale > 10);
    }
}

static void test_one_slow_frame_changes_nothing(void)
{
    GessoPacing pacing = {0};
    move(&pacing, 0.01);
    move(&pacing, 0.5);
    g_assert_cmpfloat(move(&pacing, 0.01), ==, 1);
}

static void test_resolution_comes_back(void)
{
    GessoPacing pacing = {0};
    move(&pacing, 0.2);
    g_assert_cmpfloat(move(&pacing, 0.005), <, 0.5);
    move(&pacing, 0.005);
    g_assert_cmpfloat(move(&pacing, 0.005), ==, 1);
}

static void test_single_change_is_drafted_only_when_slow(void)
{
    GessoPacing pacing = {0};
    gesso_pacing_measure(&pacing, PIXELS, 1, 0.1);
    g_assert_cmpfloat(gesso_pacing_choose_scale(&pacing, PIXELS, false), ==, 1);

    gesso_pacing_measure(&pacing, PIXELS, 1, 50);
    const double scale = gesso_pacing_choose_scale(&pacing, PIXELS, false);
    g_assert_cmpfloat(50 * scale * scale, <, 0.2);
    g_assert_cmpint(gesso_pacing_choose_rows(&pacing, 600, 750), ==, 1);
}

static void test_edit_after_a_stall_is_drafted_by_what_a_trial_shows(void)
{
    GessoPacing pacing = {0};
    gesso_pacing_measure(&pacing, PIXELS, 1, 3);
    gesso_pacing_restart(&pacing, 0, 5 / PIXELS, false);
    g_assert_cmpfloat(gesso_pacing_choose_scale(&pacing, PIXELS, false), <, 0.25);
    gesso_pacing_restart(&pacing, 0, 0.1 / PIXELS, false);
    g_assert_cmpfloat(gesso_pacing_choose_scale(&pacing, PIXELS, false), ==, 1);
}

static void test_many_vertices_lower_nothing(void)
{
    GessoPacing pacing = {.fixed = 0.3};
    for (int frame = 0; frame < 10; frame++)
        g_assert_cmpfloat(move(&pacing, 0.02), ==, 1);
    g_assert_cmpint(gesso_pacing_choose_rows(&pacing, 600, 750), ==, 750);
}

/* Plays for a while an effect that costs `dearest` for a moment every three seconds. Gives the last scale. */
static double play(GessoPacing *pacing, double *now, double seconds, double dearest, int *changes)
{
    double scale = gesso_pacing_choose_playing_scale(pacing, PIXELS, *now);
    for (const double end = *now + seconds; *now < end;) {
        const double before = scale;
        const double full_seconds = (int)*now % 3 == 1 ? dearest : 0.008;
        scale = gesso_pacing_choose_playing_scale(pacing, PIXELS, *now);
        gesso_pacing_measure(pacing, PIXELS * scale * scale, 1, full_seconds * scale * scale);
        *changes += scale != before;
        *now += MAX(full_seconds * scale * scale, 1.0 / 60);
    }
    return scale;
}

static void test_effect_that_flares_plays_at_one_resolution(void)
{
    for (int milliseconds = 20; milliseconds <= 320; milliseconds *= 2) {
        GessoPacing pacing = {0};
        double now = 0;
        int changes = 0;
        play(&pacing, &now, 6, milliseconds / 1000.0, &changes);
        changes = 0;
        const double scale = play(&pacing, &now, 30, milliseconds / 1000.0, &changes);
        g_assert_cmpint(changes, ==, 0);
        g_assert_true(scale == 0.5 || (scale > 0.5 && milliseconds * scale * scale < 40));
        g_assert_cmpfloat(play(&pacing, &now, 11, 0.008, &changes), ==, 1);
    }
}

/* Moves for a while, where each quality costs so much, and gives the last. */
static GessoQuality settle(GessoTiers *tiers, const double seconds[GESSO_QUALITY_COUNT])
{
    GessoQuality quality = GESSO_QUALITY_HIGH;
    for (int frame = 0; frame < 40; frame++) {
        const GessoQuality next = gesso_tiers_choose(tiers, PIXELS);
        g_assert_cmpint(next, >=, quality);
        quality = next;
        move(&tiers->pacing[quality], seconds[quality]);
    }
    return quality;
}

static void test_quality_falls_only_as_far_as_it_must(void)
{
    const double quick[] = {0.02, 0.01, 0.005};
    g_assert_cmpint(settle(&(GessoTiers){0}, quick), ==, GESSO_QUALITY_HIGH);
    g_assert_cmpint(settle(&(GessoTiers){0}, (const double[]){0.3, 0.09, 0.05}), ==, GESSO_QUALITY_MEDIUM);
    GessoTiers tiers = {0};
    g_assert_cmpint(settle(&tiers, (const double[]){0.6, 0.3, 0.1}), ==, GESSO_QUALITY_LOW);
    gesso_tiers_end_movement(&tiers);
    g_assert_cmpint(gesso_tiers_choose(&tiers, PIXELS), ==, GESSO_QUALITY_LOW); /* At once, the next time. */
    gesso_tiers_forget(&tiers);
    g_assert_cmpint(settle(&tiers, quick), ==, GESSO_QUALITY_HIGH);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/pacing/movement-settles-within-a-thirtieth-of-a-second",
                    test_movement_settles_within_a_thirtieth_of_a_second);
    g_test_add_func("/pacing/one-slow-frame-changes-nothing", test_one_slow_frame_changes_nothing);
    g_test_add_func("/pacing/resolution-comes-back", test_resolution_comes_back);
    g_test_add_func("/pacing/single-change-is-drafted-only-when-slow", test_single_change_is_drafted_only_when_slow);
    g_test_add_func("/pacing/edit-after-a-stall-is-drafted-by-what-a-trial-shows",
                    test_edit_after_a_stall_is_drafted_by_what_a_trial_shows);
    g_test_add_func("/pacing/many-vertices-lower-nothing", test_many_vertices_lower_nothing);
    g_test_add_func("/pacing/effect-that-flares-plays-at-one-resolution",
                    test_effect_that_flares_plays_at_one_resolution);
    g_test_add_func("/pacing/quality-falls-only-as-far-as-it-must", test_quality_falls_only_as_far_as_it_must);
    return test_run();
}
