/* Pictures of a terrain's layers, against their shares and against the sizes that their textures should have. */
#include "resources/formats/image-file.h"
#include "resources/formats/texels.h"
#include "runtime/scenery/ground-slices.h"
#include "tests/runtime/scenery/set.h"

#define SIDE 65 /* Samples, a metre apart. */
#define ALL ((GessoSampleArea){0, 0, SIDE, SIDE})
#define OPENING                                                                                                        \
    "<sun intensity='0' shadows='false'/><lighting occlusion='0'/>"                                                    \
    "<terrain name='Field' shape='flat' size='64' resolution='65' lowest='-200' highest='200'>"

/* Sixteen plain layers, so that all of these tests take the same shader. `rules` may be NULL. */
static char *write_layers(const double greys[16], const char *const rules[16])
{
    GString *text = g_string_new(OPENING);
    for (int i = 0; i < 16; i++)
        g_string_append_printf(text,
                               "<terrain-layer ground='plain' variation='0' paint='%d' tint='%.3f %.3f %.3f' %s/>",
                               i + 1, greys[i], greys[i], greys[i], rules && rules[i] ? rules[i] : "");
    g_string_append(text, "</terrain>");
    return g_string_free(text, FALSE);
}

static void put_terrain(Set *set, GessoTerrain *terrain)
{
    g_autoptr(GessoGeometry) earlier = set->geometry;
    set->geometry = gesso_geometry_with_terrain(earlier, set_find(set, "Field"), terrain);
    gesso_terrain_unref(terrain);
}

static void shape(Set *set, double (*find_height)(double x, double z))
{
    uint16_t heights[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z][x] = (uint16_t)CLAMP((find_height(x - 32, z - 32) + 200) / 400 * 65535, 0, 65535);
    put_terrain(set, gesso_terrain_with_heights(gesso_entity_get_terrain(set_find(set, "Field")), ALL, heights[0]));
}

static double find_bowl(double x, double z)
{
    return (x * x + z * z) / 64;
}

static GessoImage *draw_bowl(Set *set, const double greys[16], const char *const rules[16])
{
    g_autofree char *text = write_layers(greys, rules);
    set_change(set, text);
    shape(set, find_bowl);
    return set_draw(set, plan_of(14, 14, 8), 64);
}

/* The light is straight in the colour, so pictures in black and in grey give the colour of each pixel. */
static void test_the_shader_agrees_with_the_shares(void)
{
    static const char *const rules[16] = {
        [1] = "rule='true' cover='0.5'",
        [6] = "rule='true' slope-from='25' slope-to='33' slope-blend='6' raggedness='0.2'",
        [15] = "rule='true' height-from='10' height-blend='4' raggedness='1'",
    };
    static const double greys[16] = {0.05, 0.25, [6] = 0.6, [15] = 0.4};
    g_autoptr(Set) set = set_new("");
    g_autoptr(GessoImage) black = draw_bowl(set, (const double[16]){0}, NULL);
    g_autoptr(GessoImage) grey = draw_bowl(set, (const double[16]){0.6}, NULL);
    g_autoptr(GessoImage) ruled = draw_bowl(set, greys, rules);
    double misses = 0;
    double totals[16] = {0};
    for (int y = 2; y < 62; y++) {
        for (int x = 2; x < 62; x++) {
            float shares[16];
            gesso_geometry_find_layer_shares(set->geometry, set_find(set, "Field"), 6.125F + (float)x / 4,
                                             6.125F + (float)y / 4, shares);
            double expected = 0;
            for (int i = 0; i < 16; i++) {
                expected += shares[i] * greys[i];
                totals[i] += shares[i];
            }
            const double dark = light_at(black, x, y);
            const double found = 0.6 * (light_at(ruled, x, y) - dark) / (light_at(grey, x, y) - dark);
            g_assert_cmpfloat_with_epsilon(found, expected, 0.09);
            misses += fabs(found - expected) / 3600;
        }
    }
    g_assert_cmpfloat(misses, <, 0.012);
    g_assert_cmpfloat(MIN(MIN(totals[0], totals[1]), MIN(totals[6], totals[15])), >, 60);
}

static void test_sixteen_layers_show_where_they_are_painted(void)
{
    double greys[16];
    uint32_t keys[16];
    for (int i = 0; i < 16; i++) {
        greys[i] = 0.04 * (i + 1);
        keys[i] = (uint32_t)i + 1;
    }
    g_autofree char *text = write_layers(greys, (const char *[16]){[9] = "rule='true'"});
    g_autoptr(Set) set = set_new(text);
    g_autofree uint8_t *weights = g_new0(uint8_t, (size_t)SIDE * SIDE * 16);
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            weights[(z * SIDE + x) * 16 + z / 17 * 4 + x / 17] = 255;
    put_terrain(set,
                gesso_terrain_with_paint(gesso_entity_get_terrain(set_find(set, "Field")), ALL, keys, 16, weights));
    g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 32), 64);
    const double first = light_at(image, 8, 8);
    const double step = (light_at(image, 59, 59) - first) / 15;
    g_assert_cmpfloat(step, >, 0.005);
    for (int i = 0; i < 16; i++)
        g_assert_cmpfloat_with_epsilon((light_at(image, 8 + 17 * (i % 4), 8 + 17 * (i / 4)) - first) / step, i, 0.3);
}

/* ---- Stretching */

/* A lamp that is deferred makes the terrain take one step. */
static GessoImage *draw_lit_by(const char *way)
{
    g_autofree char *text =
        g_strdup_printf("<lighting way='%s' occlusion='1'/><light position='0 14 0' range='500' intensity='3'/>"
                        "<box position='0 6 8' size='3 12 3'/>"
                        "<terrain name='Field' shape='flat' size='64' resolution='65' lowest='-200' highest='200'>"
                        "<terrain-layer ground='plain' tint='0.2 0.4 0.1'/>"
                        "<terrain-layer ground='plain' tint='0.5 0.3 0.3' rule='true' slope-from='25'/></terrain>",
                        way);
    g_autoptr(Set) set = set_new(text);
    shape(set, find_bowl);
    return set_draw(set, (GessoCamera){{5, 25, 28}, {0, 0, 0}, 60, false}, 64);
}

static void test_two_steps_give_the_picture_of_one(void)
{
    g_autoptr(GessoImage) one = draw_lit_by("deferred");
    g_autoptr(GessoImage) two = draw_lit_by("tiled");
    g_assert_cmpfloat(light_at(two, 12, 32), >, 0.05);
    g_assert_cmpint(find_greatest_difference(one, two), <=, 8);
}

static double find_level(double x, double z)
{
    return 0;
}

static double find_south_cliff(double x, double z)
{
    return -6 * z;
}

static double find_slanted_cliff(double x, double z)
{
    return 6 * (0.8 * x + 0.6 * z);
}

/* In pixels, from the first to the last time that the middle row or column rises through its mean. */
static double measure_period(const GessoImage *image, bool is_across)
{
    double values[128];
    double mean = 0;
    for (int i = 0; i < 128; i++) {
        values[i] = is_across ? light_at(image, i, 64) : light_at(image, 64, i);
        mean += values[i] / 128;
    }
    int rises[2] = {0};
    int count = 0;
    for (int i = 1; i < 128; i++)
        if (values[i - 1] < mean && values[i] >= mean)
            rises[count++ > 0] = i;
    return (double)(rises[1] - rises[0]) / (count - 1);
}

/* The texture is oblong and of no power of two: 2 m across and 1 m down, which are 32 and 16 pixels. */
static void test_cliffs_do_not_stretch_a_texture(void)
{
    g_autoptr(GessoImage) waves = gesso_image_new(60, 30, 1, 1, GESSO_PIXELS_RGBA8);
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 60; x++)
            memset(&waves->pixels[(size_t)4 * (60 * y + x)],
                   (int)(140 + 50 * sin(x * G_PI / 30) + 50 * sin(y * G_PI / 15)), 4);
    g_assert_true(gesso_image_save_png(waves, test_path("waves.png"), NULL));
    g_autofree char *text =
        write_layers((const double[16]){0.8}, (const char *[16]){"texture='waves.png' repeat='2' shuffle='false'"});
    static const struct {
        double (*find_height)(double x, double z);
        vec3s normal;
    } slopes[] = {
        {find_level, {{0, 1, 0}}}, {find_south_cliff, {{0, 1, 6}}}, {find_slanted_cliff, {{-4.8F, 1, -3.6F}}}};
    g_autoptr(Set) set = set_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(slopes); i++) {
        shape(set, slopes[i].find_height);
        const vec3s eye = glms_vec3_scale_as(slopes[i].normal, 4);
        g_autoptr(GessoImage) image = set_draw(set, (GessoCamera){{eye.x, eye.y, eye.z}, {0}, 90, true}, 128);
        g_assert_cmpfloat_with_epsilon(measure_period(image, true), 32, 1.5);
        g_assert_cmpfloat_with_epsilon(measure_period(image, false), 16, 0.75);
    }
}

/* ---- Slices */

static GessoImage *new_even(int width, int height, GessoPixelFormat format, const float texel[4])
{
    GessoImage *image = gesso_image_new(width, height, 1, 1, format);
    for (int i = 0; i < width * height; i++)
        gesso_image_write_texels(image, (GessoImageArea){.x = i % width, .y = i / width, .width = 1, .height = 1},
                                 texel);
    return image;
}

static void test_any_images_share_one_array(void)
{
    g_autoptr(GessoImage) light = new_even(1, 1, GESSO_PIXELS_RGBA16F, (const float[]){0.214F, 0, 9, 1});
    g_autoptr(GessoImage) deep = new_even(2500, 3, GESSO_PIXELS_RGBA16, (const float[]){0.2F, 0.4F, 0.6F, 0});
    const GessoGroundLook looks[] = {{{light, deep}}, {{deep}}, {{light, deep}}};
    GessoGroundSlices slices = {0};
    int firsts[3];
    gesso_ground_slices_update(&slices, looks, 3, firsts);
    g_assert_cmpint(slices.image->width, ==, 1024);
    g_assert_cmpint(slices.image->layers, ==, 4);
    g_assert_cmpint(firsts[2], ==, firsts[0]);
    static const uint8_t expected[4][3] = {{127, 0, 255}, {51, 102, 153}, {51, 102, 153}, {128, 128, 128}};
    for (int slice = 0; slice < 4; slice++)
        for (int channel = 0; channel < 3; channel++)
            g_assert_cmpint(
                abs(gesso_image_get_pixels(slices.image, 0, slice)[4 * 70001 + channel] - expected[slice][channel]), <=,
                1);
    const uint64_t serial = slices.image->serial;
    gesso_ground_slices_update(&slices, looks, 2, firsts);
    g_assert_cmpuint(slices.image->serial, ==, serial);
    gesso_image_unref(slices.image);
}

static void test_a_large_map_is_averaged(void)
{
    g_autoptr(GessoImage) ramp = gesso_image_new(2048, 2, 1, 1, GESSO_PIXELS_RGBA8);
    for (size_t i = 0; i < 4096; i++)
        ramp->pixels[4 * i] = (uint8_t)(i % 2048 / 16 + i % 2 * 100);
    GessoGroundSlices slices = {0};
    gesso_ground_slices_update(&slices, &(GessoGroundLook){{ramp}}, 1, &(int){0});
    for (size_t x = 0; x < 1024; x++)
        g_assert_cmpuint(slices.image->pixels[4 * x], ==, x / 8 + 50);
    gesso_image_unref(slices.image);
}

void add_ground_tests(void)
{
    g_test_add_func("/grounds/the-shader-agrees-with-the-shares", test_the_shader_agrees_with_the_shares);
    g_test_add_func("/grounds/sixteen-layers-show-where-they-are-painted",
                    test_sixteen_layers_show_where_they_are_painted);
    g_test_add_func("/grounds/two-steps-give-the-picture-of-one", test_two_steps_give_the_picture_of_one);
    g_test_add_func("/grounds/a-large-map-is-averaged", test_a_large_map_is_averaged);
    g_test_add_func("/grounds/cliffs-do-not-stretch-a-texture", test_cliffs_do_not_stretch_a_texture);
    g_test_add_func("/grounds/any-images-share-one-array", test_any_images_share_one_array);
}
