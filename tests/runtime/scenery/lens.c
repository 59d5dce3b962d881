#include "tests/runtime/scenery/lens.h"

#include "runtime/render/post/stack.h"

#include <math.h>

#define CHART                                                                                                          \
    CARD("-0.25 0.25 -1", "0.5 0.5", "0.7 0.1 0.02")                                                                   \
    CARD("0.5 0.5 -2", "1 1", "0.05 0.4 0.2")                                                                          \
    CARD("-1 -1 -4", "2 2", "3 2 1") CARD("0.2 -0.2 -1", "0.2 0.2", "0.18 0.18 0.6")

Set *set_of_cards(const char *entities)
{
    test_write("card.fx", "#include \"gesso.fxh\"\n"
                          "float3 Light; float4 PS() : SV_Target { return float4(Light, 1); }\n"
                          "technique11 Main { " PASS_WITH("GessoVS()", "PS()", "") "}");
    g_autoptr(GRegex) pattern = g_regex_new("([0-9. ]+)\\.material\\.xml", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, entities, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        g_autofree char *text = g_match_info_expand_references(
            match, "<material version='1' effect='card.fx'>" PARAM("Light", "\\1") "</material>", NULL);
        test_write(name, text);
    }
    Set *set = set_new(entities);
    set->options.omits_shadows = true;
    return set;
}

GessoScene *stage_cards(Set *set)
{
    const float lens = 2 * atanf(0.5f) * 180 / (float)G_PI;
    GessoScene *scene = set_stage(set, (GessoCamera){.target = {0, 0, -1}, .field_of_view = lens});
    set_background(scene, 0, 0, 0);
    return scene;
}

GessoImage *draw_cards(const char *entities, int side)
{
    g_autoptr(Set) set = set_of_cards(entities);
    g_autoptr(GessoScene) scene = stage_cards(set);
    return draw(scene, side, side, 1);
}

double sum_light(const GessoImage *image)
{
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++)
        sum += light_at(image, i % image->width, i / image->width);
    return sum;
}

static void test_bloom_adds_its_share(void)
{
#define GLOWING(threshold)                                                                                             \
    CARD("0 0 -1", "0.125 0.125", "0.5 0.5 0.5")                                                                       \
    POST("bloom", PARAM("Amount", "0.5") PARAM("Spread", "0") PARAM("Threshold", threshold))
    g_autoptr(GessoImage) all = draw_cards(GLOWING("0"), 256);
    g_assert_cmpfloat_with_epsilon(sum_light(all) / (32 * 32), 0.5 + 0.5 * 0.5, 0.015);
    g_autoptr(GessoImage) some = draw_cards(GLOWING("0.2"), 256);
    g_assert_cmpfloat_with_epsilon(sum_light(some) / (32 * 32), 0.5 + 0.5 * (0.5 - 0.2), 0.015);
    g_autoptr(GessoImage) none = draw_cards(GLOWING("1"), 256);
    g_assert_cmpfloat_with_epsilon(sum_light(none) / (32 * 32), 0.5, 0.005);

    /* It falls away steadily. */
    for (int x = 145; x < 255; x++)
        g_assert_cmpint(pixel_at(all, x + 1, 128)[1], <=, pixel_at(all, x, 128)[1]);
}

static void test_bloom_limits_a_glint(void)
{
    g_autoptr(GessoImage) image = draw_cards(
        CARD("0 0 -1", "0.016 0.016", "9000 9000 9000") POST("bloom", PARAM("Amount", "1") PARAM("Limit", "2")), 128);
    g_assert_cmpfloat(sum_light(image), <, 4 + 16 * 2);

    g_autoptr(GessoImage) round = draw_cards(CARD("0 0 -1", "0.03 0.03", "20 20 20") POST("bloom", ""), 256);
    g_assert_cmpint(pixel_at(round, 128 + 21, 128)[1], >, 20);
    g_assert_cmpfloat_with_epsilon(pixel_at(round, 128 + 21, 128)[1], pixel_at(round, 128 + 15, 128 + 15)[1], 6);
}

/* Of what is at least half as bright as the middle. */
static double measure_disc(const GessoImage *image)
{
    const double middle = light_at(image, image->width / 2, image->height / 2);
    int area = 0;
    for (int i = 0; i < image->width * image->height; i++)
        area += light_at(image, i % image->width, i / image->width) > middle / 2;
    return 2 * sqrt(area / G_PI);
}

#define LENS(focus, aperture)                                                                                          \
    POST("depth-of-field", PARAM("Focus", focus) PARAM("Aperture", aperture) PARAM("Largest", "0.1"))

/* On a film one focal length behind the lens, the circle is aperture * |1 / focus - 1 / distance| of the height. */
static void test_circle_of_confusion(void)
{
    g_autoptr(GessoImage) behind = draw_cards(CARD("0 0 -4", "0.094 0.094", "4 4 4") LENS("1", "100"), 256);
    g_assert_cmpfloat_with_epsilon(measure_disc(behind), 256 * 0.1 * (1 - 1.0 / 4), 2);
    g_assert_cmpfloat_with_epsilon(sum_light(behind), 4 * 36, 4 * 36 * 0.2);
    g_autoptr(GessoImage) before =
        draw_cards(CARD("0 0 -1", "0.0235 0.0235", "4 4 4") CARD("0 0 -2", "9 9", "0 0 0") LENS("2", "160"), 256);
    g_assert_cmpfloat_with_epsilon(measure_disc(before), 256 * 0.16 * (1 - 1.0 / 2), 2);
}

static void test_focus_has_no_halo(void)
{
#define SUBJECT CARD("0.003 0.003 -1", "0.4 0.4", "0.7 0.7 0.7") CARD("0 0 -9", "20 20", "0.1 0.1 0.1")
    g_autoptr(GessoImage) plain = draw_cards(SUBJECT, 256);
    g_autoptr(GessoImage) focused = draw_cards(SUBJECT LENS("1", "100"), 256);
    g_assert_cmpint(find_greatest_difference(plain, focused), <=, 4);
}

static void test_neutral_grade(void)
{
    g_autoptr(GessoImage) plain = draw_cards(CHART, 32);
    g_autoptr(GessoImage) graded =
        draw_cards(CHART POST("colour-grade", "<define name='USE_LOOK_UP' value='1'/>" PARAM("Contrast", "1")
                                                  PARAM("Saturation", "1") PARAM("Vignette", "0")),
                   32);
    g_assert_cmpint(find_greatest_difference(plain, graded), <=, 1);
}

static void test_tone_map(void)
{
    g_autoptr(Set) set = set_of_cards(CHART);
    g_autoptr(GessoScene) scene = stage_cards(set);
    scene->tone_map = GESSO_TONE_MAP_ACES;
    scene->exposure = -1;
    g_autoptr(GessoImage) wanted = draw(scene, 32, 32, 1);
    g_autoptr(GessoImage) mapped = draw_cards(CHART POST("tone-map", PARAM("Exposure", "-1")), 32);
    g_assert_cmpint(find_greatest_difference(wanted, mapped), <=, 1);
}

/* The stack leaves out an effect of strength 0, so one that is nearly that shows whether they fade in with no jump. */
static void test_strength(void)
{
    static const char *const names[] = {"bloom", "depth-of-field", "distortion", "tone-map",
                                        "frost", "injured",        "infected"};
    g_autoptr(GessoImage) plain = draw_cards(CHART, 96);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_test_message("%s", names[i]);
        g_autofree char *faint =
            g_strdup_printf(CHART "<post effect='stock:effects/post/%s.fx' strength='0.0005'/>", names[i]);
        g_autofree char *full = g_strdup_printf(CHART "<post effect='stock:effects/post/%s.fx'/>", names[i]);
        g_autoptr(GessoImage) little = draw_cards(faint, 96);
        g_autoptr(GessoImage) much = draw_cards(full, 96);
        g_assert_cmpint(find_greatest_difference(plain, little), <=, 2);
        g_assert_cmpint(find_greatest_difference(plain, much), >, 10);
    }
}

/* Against the mean of 8 x 8 pixels of a larger picture. */
static double measure_error(const GessoImage *image, const GessoImage *fine)
{
    double error = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        const int x = i % image->width;
        const int y = i / image->width;
        int sum = 0;
        for (int j = 0; j < 64; j++)
            sum += pixel_at(fine, 8 * x + j % 8, 8 * y + j / 8)[1];
        error += pow(pixel_at(image, x, y)[1] - sum / 64.0, 2);
    }
    return sqrt(error);
}

static void test_antialiasing(void)
{
    static const int angles[] = {4, 12, -27};
    for (size_t i = 0; i < G_N_ELEMENTS(angles); i++) {
        g_autofree char *card = g_strdup_printf("<box position='0 -2 -1' rotation='0 0 %d' size='9 4 0.001' "
                                                "material='0.7 0.7 0.7.material.xml'/>",
                                                angles[i]);
        g_autofree char *with = g_strconcat(card, POST("antialiasing", ""), NULL);
        g_autoptr(GessoImage) fine = draw_cards(card, 8 * 96);
        g_autoptr(GessoImage) rough = draw_cards(card, 96);
        g_autoptr(GessoImage) smooth = draw_cards(with, 96);
        g_test_message("%d degrees: %.2f", angles[i], measure_error(smooth, fine) / measure_error(rough, fine));
        g_assert_cmpfloat(measure_error(smooth, fine), <, 0.6 * measure_error(rough, fine));
    }
}

static void test_antialiasing_spares_signs(void)
{
#define SIGN "<text position='0 0 -2' size='0.4'/>"
    g_autoptr(GessoImage) plain = draw_cards(SIGN, 64);
    g_autoptr(GessoImage) smooth = draw_cards(SIGN POST("antialiasing", ""), 64);
    g_assert_cmpfloat(sum_light(plain), >, 20);
    g_assert_cmpint(find_greatest_difference(plain, smooth), <=, 2);
}

/* The chart has no black, so that would be NaN. */
static void try_wild_values(GessoScene *scene, const GessoVariable *variable, double *numbers)
{
    static const double values[] = {-1e30, -1000, 0, 1000, 1e30};
    const size_t count = (size_t)gesso_property_get_count(&variable->property);
    g_autofree double *kept = g_memdup2(numbers, count * sizeof *numbers);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        for (size_t k = 0; k < count; k++)
            numbers[k] = values[i];
        g_autoptr(GessoImage) image = draw(scene, 16, 16, 1);
        int black = 0;
        for (const uint8_t *pixel = image->pixels; pixel < image->pixels + image->size; pixel += 4)
            black += pixel[0] + pixel[1] + pixel[2] == 0;
        if (black > 16 * 16 / 2)
            g_error("%s = %g makes %d pixels black", variable->property.name, values[i], black);
    }
    memcpy(numbers, kept, count * sizeof *numbers);
}

static void test_wild_values(void)
{
    static const char *const names[] = {"bloom",   "depth-of-field", "distortion",   "tone-map",    "frost",
                                        "injured", "infected",       "colour-grade", "antialiasing"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *entities =
            g_strdup_printf(CHART CARD("0 0 -9", "20 20", "0.6 0.6 0.6") POST("%s", ""), names[i]);
        g_autoptr(Set) set = set_of_cards(entities);
        g_autoptr(GessoScene) scene = stage_cards(set);
        const GessoMaterial *material = g_array_index(scene->post->effects, GessoPostEffect, 0).material;
        for (size_t k = 0; k < material->effect->variable_count; k++) {
            const GessoVariable *variable = &material->effect->variables[k];
            if (variable->is_parameter && variable->kind == GESSO_VARIABLE_NUMBERS)
                try_wild_values(scene, variable, material->bindings[k].numbers);
        }
    }
}

void add_lens_tests(void)
{
    g_test_add_func("/lens/antialiasing-spares-signs", test_antialiasing_spares_signs);
    g_test_add_func("/lens/wild-values", test_wild_values);
    g_test_add_func("/lens/bloom-adds-its-share", test_bloom_adds_its_share);
    g_test_add_func("/lens/bloom-limits-a-glint", test_bloom_limits_a_glint);
    g_test_add_func("/lens/circle-of-confusion", test_circle_of_confusion);
    g_test_add_func("/lens/focus-has-no-halo", test_focus_has_no_halo);
    g_test_add_func("/lens/neutral-grade", test_neutral_grade);
    g_test_add_func("/lens/tone-map", test_tone_map);
    g_test_add_func("/lens/strength", test_strength);
    g_test_add_func("/lens/antialiasing", test_antialiasing);
}
