#include "runtime/render/ambient.h"
#include "resources/formats/environment-setting.h"
#include "resources/formats/vector.h"
#include "resources/xml/xml.h"
#include "runtime/scenery/lighting.h"
#include "tests/runtime/scenery/set.h"

#define GROUND "<box position='0 -0.5 0' size='500 1 500' material='../parts.fx'/>"
#define WALL "<box position='-0.5 50 0' size='1 100 500' material='../parts.fx'/>"

enum { SIDE = 161, MIDDLE = SIDE / 2 };
enum { RED, GREEN };

/* An effect that knows nothing of occlusion. Red is its ambient light, and green what a mirror shows. */
static Set *new_set_of_parts(const char *entities)
{
    test_write("../parts.fx", LINEAR "float4 PS(GessoPixel p) : SV_Target { float3 n = GessoNormal(p);"
                                     "float3 ray = reflect(-GessoToCamera(p), n);"
                                     "return float4(GessoAmbient(n).r, GessoReflection(ray, 0).r, 0, 1) * 0.75; }"
                                     "technique10 T {" PASS_WITH("GessoVS()", "PS()", "") "}");
    return set_new(entities);
}

static double part_at(const GessoImage *image, int x, int y, int channel)
{
    return pixel_at(image, x, y)[channel] / (0.75 * 255);
}

static GessoImage *draw_in_furnace(Set *set, GessoCamera camera, GessoQuality quality)
{
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    scene->environment = gesso_environment_new_white();
    scene->raw = true;
    scene->quality = quality;
    return draw(scene, SIDE, SIDE, 1);
}

/* The first camera also sees a ball against the ground, which is out of its reach. */
static void test_plane_is_open(void)
{
    static const GessoCamera cameras[] = {
        {{201, 6, 140}, {190, 3, 133}, 100, false},
        {{0, 0.3f, 0}, {0, 0, -0.1f}, 40, false},
        {{3, 2, 1}, {0, 0, 0}, 30, true},
    };
    g_autoptr(Set) set = new_set_of_parts("<lighting occlusion='1'/>" GROUND
                                          "<sphere position='196 4.5 136' radius='1' material='../parts.fx'/>");
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++) {
        g_autoptr(GessoImage) image =
            draw_in_furnace(set, cameras[i], i == 1 ? GESSO_QUALITY_MEDIUM : GESSO_QUALITY_HIGH);
        g_assert_cmpfloat(part_at(image, MIDDLE, SIDE - 1, RED), >, 0.99);
        for (int at = 0; at < SIDE * SIDE; at++)
            if (pixel_at(image, at % SIDE, at / SIDE)[RED] > 0)
                g_assert_cmpfloat(part_at(image, at % SIDE, at / SIDE, RED), >, 0.99);
    }
}

/* The share of a floor's sky, by the cosine, that is left by a wall at `gap`, of which only what is within `reach`
 * counts. That is a half disc. */
static double integrate_corner(double gap, double reach)
{
    const double share = gap / reach;
    return share >= 1 ? 1 : 1 - (acos(share) - share * sqrt(1 - share * share)) / G_PI;
}

/* The reach fades out from 0.7 of it, so the truth lies between those of two reaches. */
static void test_corner(void)
{
    static const float gaps[] = {0.12f, 0.25f, 0.5f, 1.1f};
    g_autoptr(Set) set = new_set_of_parts("<lighting occlusion='1' occlusion-reach='1'/>" GROUND WALL);
    for (int view = 0; view < 3; view++) {
        for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
            const GessoCamera camera = {{gaps[i] + 3, 3, view == 1 ? 2 : 0}, {gaps[i], 0, 0}, 50, view == 2};
            g_autoptr(GessoImage) image = draw_in_furnace(set, camera, GESSO_QUALITY_HIGH);
            const double open = part_at(image, MIDDLE, MIDDLE, RED);
            g_assert_cmpfloat(open, >, integrate_corner(gaps[i], 1) - 0.03);
            g_assert_cmpfloat(open, <, integrate_corner(gaps[i], 0.7) + 0.08);

            const double cosine = 3 / hypot(3, hypot(3, camera.eye[2]));
            const double lagarde = MIN(sqrt(cosine + open) - 1 + open, 1);
            g_assert_cmpfloat_with_epsilon(part_at(image, MIDDLE, MIDDLE, GREEN), lagarde, 0.02);
        }
    }
}

/* It darkens neither the sun's light nor a lamp's. */
static void test_direct_light_is_kept(void)
{
    g_autoptr(Set) set = set_new("<sun ambient='0' shadows='false'/><lighting occlusion='3'/>" FLOOR
                                 "<light position='1 1 0'/><box position='0 0.5 0'/>");
    g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{3, 2, 2}, {0, 0, 0}, 50, false});
    g_autoptr(GessoImage) occluded = draw(scene, 64, 64, 1);
    scene->outdoors->occlusion = 0;
    g_autoptr(GessoImage) open = draw(scene, 64, 64, 1);
    g_assert_cmpfloat(light_at(open, 32, 60), >, 0.1);
    g_assert_cmpint(find_greatest_difference(occluded, open), ==, 0);
}

/* One picture object draws them all, so it must notice each change. */
static void test_it_follows_changes(void)
{
    static const char *const levels[] = {
        "<lighting occlusion='1'/>" GROUND,
        "<lighting occlusion='1'/>" GROUND WALL,
        "<lighting occlusion='2'/>" GROUND WALL,
    };
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    g_autoptr(Set) set = new_set_of_parts("");
    for (int i = 0; i < 5; i++) {
        set_change(set, levels[MIN(i, 2)]);
        g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{3, i < 3 ? 3 : 2, 0}, {0}, i < 4 ? 50 : 30, false});
        scene->environment = gesso_environment_new_white();
        scene->raw = true;
        gesso_picture_begin(picture, scene, 64, 64);
        while (gesso_picture_count_samples(picture) == 0)
            g_assert_true(gesso_picture_add_rows(picture, 24, NULL));
        g_autoptr(GessoImage) again = gesso_picture_read(picture);
        g_autoptr(GessoImage) fresh = draw(scene, 64, 64, 1);
        g_assert_cmpint(find_greatest_difference(again, fresh), ==, 0);
    }
}

/* ---- Spherical harmonics */

static double evaluate(const GessoScene *scene, vec3s n, int channel)
{
    const float terms[9] = {
        1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
    double sum = 0;
    for (int term = 0; term < 9; term++) {
        float colour[3];
        gesso_level_get_irradiance(scene, term, colour);
        sum += colour[channel] * terms[term];
    }
    return sum;
}

/* Evenly over the sphere. */
static vec3s spread_out(int index, int count)
{
    return gesso_direction(137.50776f * (float)index, glm_deg(asinf(1 - (2 * (float)index + 1) / (float)count)));
}

static double integrate(double (*sky)(vec3s), vec3s normal)
{
    enum { COUNT = 4000 };
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += sky(spread_out(i, COUNT)) * MAX(glms_vec3_dot(spread_out(i, COUNT), normal), 0);
    return 4 * sum / COUNT;
}

static double glow(vec3s way)
{
    const double away = 1 - glms_vec3_dot(way, gesso_direction(50, 10));
    return 0.8 * 0.7 * (0.012 / (away + 0.06) + 0.0006 / (away + 0.001));
}

static double glow_over_ground(vec3s way)
{
    return glow(way) + (way.y < 0 ? 0.21 * 0.3 : 0);
}

/* A black sky with a white sun: the glow round that, and the ground that it lights. Opposite normals are summed, which
 * leaves out the lean that parts walls. */
static void test_sky_against_its_integral(void)
{
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_scene_go_outdoors(scene)->ambient = 1;
    gesso_vec3_store(gesso_direction(50, 10), scene->light.to_light);
    glm_vec3_one(scene->light.colour);
    for (int i = 0; i < 20; i++) {
        const vec3s n = spread_out(i, 20);
        const vec3s opposite = glms_vec3_negate(n);
        g_assert_cmpfloat_with_epsilon(evaluate(scene, n, 0) + evaluate(scene, opposite, 0),
                                       integrate(glow_over_ground, n) + integrate(glow_over_ground, opposite), 0.003);
        g_assert_cmpfloat_with_epsilon(evaluate(scene, n, 0), integrate(glow_over_ground, n), 0.006);
    }
}

/* It has all nine harmonics, and no others. */
static double uneven_sky(vec3s way)
{
    const double along = glms_vec3_dot(way, gesso_direction(25, 35));
    return 0.2 + 0.15 * way.x + 0.6 * along * along;
}

static const char *write_uneven_sky(void)
{
    enum { WIDTH = 64, HEIGHT = 32 };
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", HEIGHT, WIDTH);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const vec3s way = gesso_direction(-360 * ((float)x + 0.5f) / WIDTH, 90 - 180 * ((float)y + 0.5f) / HEIGHT);
            const char level = (char)lround(256 * uneven_sky(way));
            g_string_append_len(file, (const char[]){level, level, level, (char)128}, 4);
        }
    }
    return test_write_bytes("sky.hdr", file->str, file->len);
}

/* The camera looks straight at a ball, which there mirrors what lies behind the camera. */
static void test_panorama_against_its_integral(void)
{
    write_uneven_sky();
    g_autoptr(Set) set = new_set_of_parts("<lighting environment='sky.hdr' environment-rotation='70' "
                                          "environment-strength='1.25'/><sphere material='../parts.fx'/>");
    for (int i = 0; i < 12; i++) {
        const vec3s n = spread_out(i, 12);
        g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{4 * n.x, 4 * n.y, 4 * n.z}, {0}, 10, false});
        scene->raw = true;
        g_autoptr(GessoImage) image = draw(scene, 9, 9, 1);
        const vec3s unturned = glms_vec3_rotate(n, glm_rad(-70), gesso_vec3(0, 1, 0));
        g_assert_cmpfloat_with_epsilon(part_at(image, 4, 4, RED), 1.25 * integrate(uneven_sky, unturned), 0.01);
        g_assert_cmpfloat_with_epsilon(part_at(image, 4, 4, GREEN), 1.25 * uneven_sky(unturned), 0.02);
    }
}

static GessoEnvironment *find_white(const char *path, void *white)
{
    g_assert_true(g_str_has_suffix(path, "environments/sunset.env"));
    return white;
}

static void test_stored_level(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "shade.level.xml", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, problems);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    g_autoptr(GessoEnvironment) white = gesso_environment_new_white();
    gesso_scene_set_daylight(scene, level);
    gesso_scene_set_ambience(scene, level, &(GessoScenerySupplier){.find_environment = find_white, .data = white});
    g_assert_cmpfloat(scene->outdoors->occlusion, ==, 1.5);
    g_assert_cmpfloat(scene->outdoors->occlusion_reach, ==, 2);
    g_assert_cmpfloat(gesso_environment_get_setting(scene->environment).rotation, ==, 90);
    g_assert_cmpfloat(scene->environment->irradiance[0][0], ==, 0.5);
    g_assert_true(gesso_lamp_of(gesso_level_list(level, GESSO_ENTITY_LIGHT)[0]).has_shadows);
}

void add_ambient_tests(void)
{
    g_test_add_func("/occlusion/plane-is-open-and-has-no-halo", test_plane_is_open);
    g_test_add_func("/occlusion/corner-follows-its-integral-and-dims-a-mirror", test_corner);
    g_test_add_func("/occlusion/direct-light-is-kept", test_direct_light_is_kept);
    g_test_add_func("/occlusion/follows-changes", test_it_follows_changes);
    g_test_add_func("/ambient/sky-against-its-integral", test_sky_against_its_integral);
    g_test_add_func("/ambient/panorama-against-its-integral", test_panorama_against_its_integral);
    g_test_add_func("/ambient/stored-level", test_stored_level);
}
