/* Colour, backdrops and antialiasing. */
#include "tests/runtime/drawing.h"

#include <math.h>
#include <string.h>

#define COLOUR "float4 C;\n"
#define OVER "BlendState B { BlendEnable[0] = TRUE; SrcBlend = SRC_ALPHA; DestBlend = INV_SRC_ALPHA; };\n"
#define ADD "BlendState B { BlendEnable[0] = TRUE; DestBlend = ONE; };\n"
#define BLENDED "SetBlendState(B, float4(0, 0, 0, 0), 0xffffffff);"

static void set_colour(GessoScene *scene, double red, double green, double blue, double alpha)
{
    memcpy(binding_of(scene, "C")->numbers, (const double[]){red, green, blue, alpha}, 4 * sizeof(double));
}

static void test_plain_effect_is_not_converted(void)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", "", "float4(0.502, 7, -1, 0.2)", "");
    scene->exposure = 2;
    assert_shows(scene, 128, 255, 0, 255);
    scene->raw = true;
    assert_shows(scene, 128, 255, 0, 51);
}

static void test_ordinary_linear_colours_are_only_encoded(void)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", LINEAR COLOUR, "C", "");
    set_colour(scene, 0.002, 0.18, 0.75, 0.2);
    assert_shows(scene, srgb_level(0.002), srgb_level(0.18), srgb_level(0.75), 255);
    scene->exposure = -2;
    assert_shows(scene, srgb_level(0.0005), srgb_level(0.045), srgb_level(0.1875), 255);
    scene->raw = true;
    assert_shows(scene, 0.002 * 255, 0.18 * 255, 0.75 * 255, 51);
}

static double light_of(uint8_t level)
{
    return pow((level / 255.0 + 0.055) / 1.055, 2.4);
}

/* An orange, from a quarter to 1024, in sixteen pixels a stop. */
static void test_shoulder_is_smooth_and_keeps_the_hue(void)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", LINEAR, "float4(1, 0.5, 0.1, 1) * exp2(12 * v.uv.x - 2)", "");
    g_autoptr(GessoImage) image = draw(scene, 12 * 16, 1, 1);
    for (int x = 1; x < image->width; x++) {
        const uint8_t *pixel = pixel_at(image, x, 0);
        for (int channel = 0; channel < 3; channel++) {
            g_assert_cmpint(pixel[channel] - pixel[channel - 4], >=, 0);
            g_assert_cmpint(pixel[channel] - pixel[channel - 4], <=, 6);
        }
        const double chroma = light_of(pixel[0]) - light_of(pixel[2]);
        if (chroma > 0.2)
            g_assert_cmpfloat_with_epsilon((light_of(pixel[1]) - light_of(pixel[2])) / chroma, 0.4 / 0.9, 0.04);
    }
    assert_pixel(image, image->width - 1, 0, 255, 255, 255);
}

static void test_nan_and_infinity_stay_in_their_pixels(void)
{
    g_autoptr(GessoScene) scene = scene_giving(
        "quad", LINEAR COLOUR, "v.pos.x < 1 ? C.xxxx : v.pos.x < 2 ? 0.5 : v.pos.x < 3 ? C.yyyy : C.zzzz", "");
    set_colour(scene, NAN, INFINITY, -INFINITY, 0);
    g_autoptr(GessoImage) image = draw(scene, 4, 1, 1);
    assert_pixel(image, 0, 0, 0, 0, 0, 255);
    assert_pixel(image, 1, 0, srgb_level(0.5), srgb_level(0.5), srgb_level(0.5), 255);
    assert_pixel(image, 2, 0, 255, 255, 255, 255);
    assert_pixel(image, 3, 0, 0, 0, 0, 255);
}

static void test_flat_background_is_stored_exactly(void)
{
    static const float exposures[] = {0, 5.5f, -15};
    for (int linear = 0; linear < 2; linear++) {
        g_autoptr(GessoScene) scene = scene_giving("sphere", linear ? LINEAR : "", "1", "");
        for (int level = 0; level < 256 * 3; level++) {
            const uint8_t wanted[] = {level % 256, level % 256 / 2, 1, 255};
            set_background(scene, wanted[0] / 255.0f, wanted[1] / 255.0f, wanted[2] / 255.0f);
            scene->exposure = exposures[level / 256];
            g_autoptr(GessoImage) image = draw(scene, 8, 8, 1);
            g_assert_cmpmem(pixel_at(image, 0, 0), 4, wanted, 4);
        }
    }
}

static void test_linear_effect_blends_in_linear_light(void)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", LINEAR OVER, "float4(0.4, 0, 0, 0.5)", BLENDED);
    set_background(scene, 0, 0.6f, 0);
    assert_shows(scene, srgb_level(0.2), srgb_level(light_of(153) / 2), 0, 255);
    set_background(scene, 1, 1, 1);
    assert_shows(scene, srgb_level(0.7), srgb_level(0.5), srgb_level(0.5), 255);
}

static void test_studio_is_the_same_dithered_grey_for_all(void)
{
    g_autoptr(GessoScene) plain = scene_giving("sphere", "", "0", "");
    g_autoptr(GessoScene) linear = scene_giving("sphere", LINEAR, "0", "");
    plain->backdrop = linear->backdrop = GESSO_BACKDROP_STUDIO;
    linear->exposure = 1.5f;
    g_autoptr(GessoImage) one = draw(plain, 400, 100, 1);
    g_autoptr(GessoImage) other = draw(linear, 400, 100, 1);
    g_assert_cmpmem(one->pixels, one->size, other->pixels, other->size);

    /* Bands would never step down on the way to the bright middle. */
    int steps_down = 0;
    for (int x = 1; x < 150; x++) {
        const uint8_t *pixel = pixel_at(one, x, 0);
        g_assert_cmpint(ABS(pixel[0] - pixel[-4]), <=, 1);
        g_assert_cmpint(pixel[0], ==, pixel[2]);
        steps_down += pixel[0] < pixel[-4];
    }
    g_assert_cmpint(steps_down, >, 10);
}

static void test_environment_backdrop(void)
{
    for (int linear = 0; linear < 2; linear++) {
        g_autoptr(GessoScene) scene = scene_giving("sphere", linear ? LINEAR : "", "0", "");
        g_autoptr(GessoImage) panorama = gesso_image_new(2, 8, 1, 1, GESSO_PIXELS_RGBA8);
        for (size_t i = 0; i < panorama->size; i += 4)
            panorama->pixels[i + (i < panorama->size / 2 ? 2 : 1)] = 200;
        scene->backdrop = GESSO_BACKDROP_ENVIRONMENT;
        scene->camera = (GessoCamera){.eye = {0, 0, 9}, .field_of_view = 90};
        g_autoptr(GessoImage) grey = draw(scene, 16, 16, 1);
        assert_pixel(grey, 0, 0, srgb_level(0.5), srgb_level(0.5), srgb_level(0.5), 255);

        scene->environment = gesso_environment_new_from_panorama(panorama);
        g_autoptr(GessoImage) image = draw(scene, 16, 16, 1);
        g_assert_cmpint(pixel_at(image, 8, 0)[2], >, 190);
        g_assert_cmpint(pixel_at(image, 8, 15)[1], >, 190);
    }
}

/* The outline of a unit sphere at distance d has the radius 1 / sqrt(dd - 1), where 1 is half the picture. */
static void test_alpha_is_coverage_with_no_fringe(void)
{
    for (int linear = 0; linear < 2; linear++) {
        g_autoptr(GessoScene) scene = scene_giving("sphere", linear ? LINEAR : "", "float4(0.6, 0.2, 0, 0)", "");
        scene->backdrop = GESSO_BACKDROP_TRANSPARENT;
        scene->camera = (GessoCamera){.eye = {0, 0, 2}, .field_of_view = 90};
        g_autoptr(GessoImage) image = draw(scene, 64, 64, GESSO_FULL_SAMPLES);
        const double radius = 32 / sqrt(3);
        double area = 0;
        for (int i = 0; i < 64 * 64; i++) {
            const int x = i % 64;
            const int y = i / 64;
            const uint8_t *pixel = pixel_at(image, x, y);
            const double inside = radius - hypot(x - 31.5, y - 31.5);
            g_assert_cmpfloat_with_epsilon(pixel[3] / 255.0, CLAMP(inside + 0.5, 0, 1), 0.25);
            area += pixel[3] / 255.0;
            if (pixel[3] > 0)
                assert_pixel(image, x, y, linear ? srgb_level(0.6) : 153, linear ? srgb_level(0.2) : 51, 0);
        }
        g_assert_cmpfloat_with_epsilon(area / (G_PI * radius * radius), 1, 0.01);
    }
}

static void test_blended_effects_cover_in_part(void)
{
    g_autoptr(GessoScene) plain = scene_giving("quad", OVER, "float4(0.8, 0.4, 0, 0.6)", BLENDED);
    g_autoptr(GessoScene) linear = scene_giving("quad", LINEAR OVER, "float4(0.8, 0.4, 0, 0.6)", BLENDED);
    g_autoptr(GessoScene) glow = scene_giving("quad", ADD, "float4(0.4, 0.2, 0, 1)", BLENDED);
    plain->backdrop = linear->backdrop = glow->backdrop = GESSO_BACKDROP_TRANSPARENT;
    assert_shows(plain, 204, 102, 0, 153);
    assert_shows(linear, srgb_level(0.8), srgb_level(0.4), 0, 153);
    assert_shows(glow, 255, 128, 0, 102);
}

static void test_rows_give_the_same_picture(void)
{
    g_autoptr(GessoScene) scene = scene_giving("torus", LINEAR ADD, "float4(v.uv, 0.3, 1)", BLENDED);
    scene->backdrop = GESSO_BACKDROP_STUDIO;
    g_autoptr(GessoImage) whole = draw(scene, 40, 31, GESSO_FULL_SAMPLES);
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    gesso_picture_begin(picture, scene, 40, 31);
    g_assert_true(gesso_picture_add_rows(picture, 20, NULL));
    gesso_picture_begin(picture, scene, 40, 31);
    while (gesso_picture_count_samples(picture) < GESSO_FULL_SAMPLES)
        g_assert_true(gesso_picture_add_rows(picture, 7, NULL));
    g_autoptr(GessoImage) parts = gesso_picture_read(picture);
    g_assert_cmpmem(whole->pixels, whole->size, parts->pixels, parts->size);

    g_autoptr(GBytes) screen = gesso_picture_read_for_screen(picture);
    const uint32_t *words = g_bytes_get_data(screen, NULL);
    for (int i = 0; i < 40 * 31; i++) {
        const uint8_t *pixel = pixel_at(whole, i, 0);
        g_assert_cmphex(words[i], ==, 0xff000000 | pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    }
}

static void test_size_beyond_the_limit_is_refused(void)
{
    g_autoptr(GessoScene) scene = gesso_scene_new();
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_renderer_draw(get_renderer(), scene, GESSO_MAX_PICTURE_SIDE + 1, 1, 1, problems));
    test_assert_problem(problems, "8192");
    g_autoptr(GessoImage) widest = draw(scene, GESSO_MAX_PICTURE_SIDE, 1, 1);
    g_assert_cmpint(pixel_at(widest, GESSO_MAX_PICTURE_SIDE - 1, 0)[3], ==, 255);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/picture/plain-effect-is-not-converted", test_plain_effect_is_not_converted);
    g_test_add_func("/picture/ordinary-linear-colours-are-only-encoded", test_ordinary_linear_colours_are_only_encoded);
    g_test_add_func("/picture/shoulder-is-smooth-and-keeps-the-hue", test_shoulder_is_smooth_and_keeps_the_hue);
    g_test_add_func("/picture/nan-and-infinity-stay-in-their-pixels", test_nan_and_infinity_stay_in_their_pixels);
    g_test_add_func("/picture/flat-background-is-stored-exactly", test_flat_background_is_stored_exactly);
    g_test_add_func("/picture/linear-effect-blends-in-linear-light", test_linear_effect_blends_in_linear_light);
    g_test_add_func("/picture/studio-is-the-same-dithered-grey-for-all", test_studio_is_the_same_dithered_grey_for_all);
    g_test_add_func("/picture/environment-backdrop", test_environment_backdrop);
    g_test_add_func("/picture/alpha-is-coverage-with-no-fringe", test_alpha_is_coverage_with_no_fringe);
    g_test_add_func("/picture/blended-effects-cover-in-part", test_blended_effects_cover_in_part);
    g_test_add_func("/picture/rows-give-the-same-picture", test_rows_give_the_same_picture);
    g_test_add_func("/picture/size-beyond-the-limit-is-refused", test_size_beyond_the_limit_is_refused);
    return run_drawing_tests();
}
