#include "panels/texture/picture/painting.h"
#include "tests/panels/texture/images.h"

#include <math.h>

enum { SIDE = 96 };

static const GessoTextureLook plain = {.white = 1, .marks_faults = true};
static uint32_t pixels[SIDE][SIDE];

static void paint(GessoImage *image, GessoTextureLook look, GessoTexturePlacement placement)
{
    g_autoptr(GessoTextureSpread) spread = test_spread(image);
    g_autofree GessoTextureShading *shading = gesso_texture_shading_new(&look, spread);
    gesso_texture_paint((GessoTextureFrame){pixels[0], SIDE, SIDE}, (GessoTexturePane){spread, shading, 0, SIDE},
                        placement, &look);
}

static uint32_t show(GessoPixelFormat format, const float texel[4], GessoTextureLook look)
{
    g_autoptr(GessoImage) image = test_new_flat(1, 1, format, texel);
    paint(image, look, (GessoTexturePlacement){0, 0, SIDE, SIDE});
    return pixels[1][1];
}

static uint32_t get_colour(const GessoImage *image, int x, int y)
{
    const uint8_t *texel = image->pixels + 4 * (y * image->width + x);
    return 0xff000000U | texel[0] << 16 | texel[1] << 8 | texel[2];
}

static void test_whole_zooms_are_exact(void)
{
    g_autoptr(GessoImage) image = test_new_noise(37, 21);
    for (int round = 0; round < 16; round++) {
        const int zoom = 1 + round / 2;
        const int left = g_test_rand_int_range(-50, 50);
        const int top = g_test_rand_int_range(-50, 50);
        GessoTextureLook look = plain;
        look.tiles = round % 2;
        paint(image, look, (GessoTexturePlacement){left, top, 37 * zoom, 21 * zoom});
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = (int)floor((double)(i % SIDE - left) / zoom);
            const int y = (int)floor((double)(i / SIDE - top) / zoom); // NOLINT(bugprone-integer-division)
            const bool is_covered = look.tiles || (x >= 0 && x < 37 && y >= 0 && y < 21);
            g_assert_cmphex(pixels[i / SIDE][i % SIDE], ==,
                            is_covered ? get_colour(image, (x + 370) % 37, (y + 210) % 21) : GESSO_SURROUND_COLOUR);
        }
    }
}

static void test_fine_detail_blends_when_small(void)
{
    g_autoptr(GessoImage) image = test_new_flat(512, 512, GESSO_PIXELS_RGBA8, (float[]){0, 0, 0, 1});
    for (int i = 0; i < 512 * 512; i++)
        if ((i + i / 512) % 2)
            test_put_texel(image, i % 512, i / 512, (float[]){1, 1, 1, 1});
    for (int size = 3; size < 340; size = size * 3 / 2) {
        paint(image, plain, (GessoTexturePlacement){0, 0, size, size});
        for (int i = 0; i < MIN(size, SIDE); i++)
            g_assert_cmpfloat_with_epsilon(pixels[i][i] & 0xff, 127.5, 1);
    }
}

static void test_channels_and_what_is_behind(void)
{
    const float texel[] = {1, 0.2F, 0, 0.4F};
    const uint32_t wanted[] = {0xff661400, 0xffff3300, 0xffffffff, 0xff333333, 0xff000000, 0xff666666};
    for (GessoPixelFormat format = GESSO_PIXELS_RGBA8; format <= GESSO_PIXELS_RGBA16; format += 2)
        for (GessoShownChannels channels = GESSO_SHOW_RGBA; channels <= GESSO_SHOW_ALPHA; channels++) {
            const GessoTextureLook look = {.white = 1, .channels = channels, .behind = GESSO_BEHIND_BLACK};
            g_assert_cmphex(show(format, texel, look), ==, wanted[channels]);
        }
    const GessoTextureLook on_white = {.white = 1, .behind = GESSO_BEHIND_WHITE};
    g_assert_cmphex(show(GESSO_PIXELS_RGBA8, texel, on_white), ==, 0xffffad99);
    show(GESSO_PIXELS_RGBA8, (float[]){1, 0, 0, 0}, plain);
    g_assert_cmphex(pixels[0][0], !=, pixels[0][8]);
    g_assert_cmphex(pixels[0][0], ==, pixels[8][8]);
}

/* In sRGB, a light of 0.25 is 137 and one of 0.5 is 188. */
static void test_exposure_and_range(void)
{
    const GessoTextureLook darker = {.white = 1, .exposure = -3};
    g_assert_cmphex(show(GESSO_PIXELS_RGBA16F, (float[]){2, 4, 100, 1}, darker), ==, 0xff89bcff);
    g_assert_cmphex(show(GESSO_PIXELS_RGBA32F, (float[]){2, 4, -1, 1}, darker), ==, 0xff89bc00);
    const GessoTextureLook halved = {.white = 1, .exposure = -1};
    g_assert_cmphex(show(GESSO_PIXELS_RGBA8, (float[]){1, 188 / 255.0F, 0, 1}, halved), ==, 0xffbc8900);
    const GessoTextureLook narrow = {.black = 1000 / 65535.0, .white = 1005 / 65535.0};
    g_assert_cmphex(show(GESSO_PIXELS_RGBA16, (float[]){1001 / 65535.0F, 0, 1, 1}, narrow), ==, 0xff3300ff);
    const GessoTextureLook depth = {.black = 4096, .white = 4097};
    g_assert_cmphex(show(GESSO_PIXELS_RGBA32F, (float[]){4096.25F, 4096.5F, 0, 1}, depth), ==, 0xff89bc00);
}

static void test_one_nan_shows_from_afar(void)
{
    for (GessoPixelFormat format = GESSO_PIXELS_RGBA16F; format <= GESSO_PIXELS_RGBA32F; format += 2) {
        g_autoptr(GessoImage) image = test_new_flat(256, 256, format, (float[]){0, 0, 0, 1});
        test_put_texel(image, 100, 37, (float[]){0, NAN, 0, 1});
        test_put_texel(image, 3, 200, (float[]){-INFINITY, 0, 0, 1});
        paint(image, plain, (GessoTexturePlacement){0, 0, 16, 16});
        g_assert_cmphex(pixels[37 / 16][100 / 16], ==, GESSO_NAN_COLOUR);
        g_assert_cmphex(pixels[200 / 16][0], ==, GESSO_INFINITY_COLOUR);
        g_assert_cmphex(pixels[8][8], ==, 0xff000000);
        paint(image, (GessoTextureLook){.white = 1}, (GessoTexturePlacement){0, 0, 16, 16});
        g_assert_cmphex(pixels[37 / 16][100 / 16], ==, 0xff000000);
    }
}

static uint32_t light(float x, float y, double angle, bool green_is_down)
{
    const GessoTextureLook look = {
        .white = 1, .is_lit = true, .green_is_down = green_is_down, .light_angle = angle, .light_height = 30};
    return show(GESSO_PIXELS_RGBA16, (float[]){0.5F + x / 2, 0.5F + y / 2, 0.9F, 1}, look) & 0xff;
}

static void test_slopes_that_face_the_light_are_bright(void)
{
    g_assert_cmpuint(light(0, 0.6F, 90, false), >, light(0, -0.6F, 90, false) + 100);
    g_assert_cmpuint(light(0.6F, 0, 0, false), ==, light(0, 0.6F, 90, false));
    g_assert_cmpuint(light(0, -0.6F, 90, true), ==, light(0, 0.6F, 90, false));
}

static void test_zoom_keeps_the_point_under_the_pointer(void)
{
    const GessoTextureStage stage = {900, 600, 8192, 4096, 1, 1, 0, false};
    GessoTextureCamera camera = {.is_fitted = true};
    const GessoTexturePlacement fitted = gesso_texture_camera_place(camera, stage);
    g_assert_cmpfloat_with_epsilon(fitted.left + fitted.width / 2, 450, 1);
    g_assert_cmpfloat_with_epsilon(fitted.width, 860, 1);
    const double across = (700 - fitted.left) / fitted.width;
    const double down = (200 - fitted.top) / fitted.height;
    for (int i = 0; i < 40; i++) {
        gesso_texture_camera_zoom(&camera, stage, exp2(g_test_rand_double_range(-4, 10)), 700, 200);
        const GessoTexturePlacement at = gesso_texture_camera_place(camera, stage);
        g_assert_cmpfloat_with_epsilon(at.left + across * at.width, 700, 1);
        g_assert_cmpfloat_with_epsilon(at.top + down * at.height, 200, 1);
    }
    gesso_texture_camera_pan(&camera, stage, 1e9, -1e9);
    const GessoTexturePlacement far = gesso_texture_camera_place(camera, stage);
    g_assert_cmpfloat_with_epsilon(far.left, 900 - 48, 1);
    g_assert_cmpfloat_with_epsilon(far.top + far.height, 48, 1);
    g_assert_cmpfloat(gesso_texture_step_zoom(0.77, 1), ==, 1);
}

/* As a damaged session file or a script may give. */
static void test_any_camera_can_be_painted(void)
{
    const double numbers[] = {0, -1, 1e300, -1e300, NAN, INFINITY, 1e-300};
    g_autoptr(GessoImage) image = test_new_noise(2000, 1);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(numbers) * G_N_ELEMENTS(numbers); i++) {
        const double place = numbers[i / 2 % G_N_ELEMENTS(numbers)];
        const GessoTextureCamera camera = {false, place, place, numbers[i / 2 / G_N_ELEMENTS(numbers)]};
        const GessoTextureStage stage = {SIDE, SIDE, 2000, 1, 1, 1, 0, i % 2};
        memset(pixels, 0, sizeof pixels);
        paint(image, (GessoTextureLook){.tiles = stage.tiles}, gesso_texture_camera_place(camera, stage));
        g_assert_cmphex(pixels[SIDE - 1][SIDE - 1] >> 24, ==, 0xff);
    }
}

void test_add_picture(void)
{
    g_test_add_func("/picture/whole-zooms-are-exact", test_whole_zooms_are_exact);
    g_test_add_func("/picture/fine-detail-blends-when-small", test_fine_detail_blends_when_small);
    g_test_add_func("/picture/channels-and-what-is-behind", test_channels_and_what_is_behind);
    g_test_add_func("/picture/exposure-and-range", test_exposure_and_range);
    g_test_add_func("/picture/one-nan-shows-from-afar", test_one_nan_shows_from_afar);
    g_test_add_func("/picture/slopes-that-face-the-light-are-bright", test_slopes_that_face_the_light_are_bright);
    g_test_add_func("/picture/zoom-keeps-the-point-under-the-pointer", test_zoom_keeps_the_point_under_the_pointer);
    g_test_add_func("/picture/any-camera-can-be-painted", test_any_camera_can_be_painted);
}
