/* The shape of drawn terrains: seams, popping, heights, paint, shadows and streaming. */
#include "runtime/render/land/lands.h"
#include "resources/formats/vector.h"
#include "runtime/level/terrains.h"
#include "runtime/render/land/streaming.h"
#include "runtime/render/picture-statistics.h"
#include "runtime/render/view.h"
#include "runtime/terrain/landscape.h"
#include "tests/runtime/scenery/set.h"

#include <math.h>

enum { SHOWS_DEPTH, SHOWS_DISTANCE, SHOWS_SUN, SHOWS_NORMAL, SHOWS_PAINT, SHOWS_HEIGHT };

#define FURTHEST 4096.0 /* Metres, which fill 24 bits. */

/* A pixel of terrain is never black. */
static const char probe_effect[] =
    "#include \"level/land.fxh\"\n"
    "float Shows;\n"
    "float4 PS(GessoLandPixel pixel) : SV_Target {\n"
    "  float3 byDepth = GessoPlace();\n"
    "  GessoGround ground = GessoReadGround(pixel);\n"
    "  float away = distance(Shows == 0 ? byDepth : ground.Place, gessoCameraPosition);\n"
    "  uint steps = max(4096 * (Shows == 5 ? ground.Place.y + 64 : away), 1);\n"
    "  float3 shown = float3(steps >> 16, steps >> 8 & 255, steps & 255) / 255;\n"
    "  if (Shows == 2) shown = float3(GessoSunReaches(ground.Place), 1, 1);\n"
    "  if (Shows == 3) shown = 0.5 + 0.5 * ground.Normal;\n"
    "  if (Shows == 4) shown = float3(ground.Paint[0].y, ground.Paint[1].x, ground.Paint[3].w);\n"
    "  return float4(shown, 1);\n"
    "}\n"
    "technique11 T { " PASS_WITH("GessoLandVS()", "PS()", "") "}";

static Set *new_probed_set(const char *others)
{
    g_assert_true(g_file_set_contents(test_path("probe.fx"), probe_effect, -1, NULL));
    g_autofree char *entities =
        g_strdup_printf("<terrain name='Land' shape='flat' resolution='65' material='probe.fx'/>%s", others);
    return set_new(entities);
}

/* With `terrain` in place of the set's own, and its first land free to be changed. */
static GessoScene *stage_probe(Set *set, GessoTerrain *terrain, GessoCamera camera, int shows)
{
    g_autoptr(GessoGeometry) earlier = set->geometry;
    set->geometry = gesso_geometry_with_terrain(earlier, set_find(set, "Land"), terrain);
    GessoScene *scene = set_stage(set, camera);
    GessoLand *land = &scene->lands->each[0];
    g_autoptr(GessoMaterial) material = gesso_material_copy(land->material);
    material->bindings[gesso_effect_find_variable(material->effect, "Shows")].numbers[0] = shows;
    gesso_material_replace(&land->material, material);
    scene->raw = true;
    scene->outdoors->occlusion = 0;
    scene->outdoors->has_shadows = shows == SHOWS_SUN;
    set_background(scene, 0, 0, 0);
    return scene;
}

static GessoImage *probe(Set *set, GessoTerrain *terrain, GessoCamera camera, int shows, int width, int height)
{
    g_autoptr(GessoScene) scene = stage_probe(set, terrain, camera, shows);
    return draw(scene, width, height, 1);
}

/* 0 where there is no ground. */
static double distance_at(const GessoImage *image, int x, int y)
{
    const uint8_t *pixel = pixel_at(image, x, y);
    return (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) / FURTHEST;
}

static vec3s find_ray(GessoCamera camera, const GessoImage *image, int x, int y)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(&camera);
    const double scale = 2 * tan(camera.field_of_view * G_PI / 360) / MIN(image->width, image->height);
    const double right = (x + 0.5 - image->width / 2.0) * scale;
    const double up = (image->height / 2.0 - y - 0.5) * scale;
    vec3s ray;
    for (int axis = 0; axis < 3; axis++)
        ray.raw[axis] = (float)(right * axes.right[axis] + up * axes.up[axis] - axes.back[axis]);
    return glms_vec3_normalize(ray);
}

typedef double (*Formula)(int x, int z); /* Metres at a sample. */

/* With a sample each metre, from -64 to 64 m high. */
static GessoTerrain *new_terrain(int width, int depth, Formula formula, vec3s middle)
{
    g_autofree uint16_t *samples = g_new(uint16_t, (size_t)width * depth);
    for (int z = 0; z < depth; z++)
        for (int x = 0; x < width; x++)
            samples[z * width + x] = (uint16_t)lround((formula(x, z) + 64) / 128 * UINT16_MAX);
    g_autoptr(GessoRelief) relief = gesso_relief_new_of_samples(width, depth, samples);
    middle.y -= 64;
    return gesso_terrain_new(relief, middle, (float)MAX(width, depth) - 1, 128);
}

/* Every sample is out of line with its neighbours at every level, so any seam would gape. */
static double rough(int x, int z)
{
    uint32_t hash = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)z * 0x85ebca77U;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return (double)(hash >> 16) / 65536 * 1.5;
}

static float height_at(const GessoTerrain *terrain, float x, float z)
{
    float height = 0;
    g_assert_true(gesso_terrain_find_height(terrain, x, z, &height, NULL));
    return height;
}

/* Somewhere over the terrain. */
static GessoCamera choose_camera(GRand *random, const GessoTerrain *terrain, float height, float dip)
{
    const GessoBounds room = gesso_terrain_get_room(terrain);
    const float x = glm_lerp(room.min[0], room.max[0], (float)g_rand_double_range(random, 0.02, 0.98));
    const float z = glm_lerp(room.min[2], room.max[2], (float)g_rand_double_range(random, 0.02, 0.98));
    const float y = height_at(terrain, x, z) + height;
    const float turn = (float)g_rand_double_range(random, 0, 2 * G_PI);
    return (GessoCamera){{x, y, z}, {x + 100 * sinf(turn), y - 100 * dip, z + 100 * cosf(turn)}, 60, false};
}

/* A ray that leaves the map below all of its ground has passed through it. With a level camera, neither can any
 * background lie beneath ground in its column. Returns how many pixels had to show ground. */
static int assert_no_holes(const GessoImage *image, GessoCamera camera, const GessoTerrain *terrain)
{
    const GessoBounds room = gesso_terrain_get_room(terrain);
    const bool is_level = camera.eye[1] == camera.target[1];
    int checked = 0;
    for (int x = 0; x < image->width; x++) {
        int ground_above = 0;
        for (int y = 0; y < image->height; y++) {
            const vec3s ray = find_ray(camera, image, x, y);
            const float reach = (camera.eye[1] + 0.01f) / -ray.y;
            const float at[] = {camera.eye[0] + reach * ray.x, camera.eye[2] + reach * ray.z};
            const bool ends_within =
                ray.y < 0 && at[0] > room.min[0] && at[0] < room.max[0] && at[1] > room.min[2] && at[1] < room.max[2];
            const bool must_be_ground = ends_within || (is_level && ground_above > 1);
            if (must_be_ground && distance_at(image, x, y) == 0)
                g_error("background at %d, %d from %g %g %g", x, y, camera.eye[0], camera.eye[1], camera.eye[2]);
            checked += must_be_ground;
            ground_above += distance_at(image, x, y) > 0;
        }
    }
    return checked;
}

static void test_no_background_shows_through_any_seam(void)
{
    static const int sizes[][3] = {{1025, 1025, 16}, {1024, 1024, 16}, {1500, 203, 12}, {70, 333, 4}, {2, 2, 2}};
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    int checked = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GessoTerrain) terrain = new_terrain(sizes[i][0], sizes[i][1], rough, (vec3s){{900.3f, 0, -2000.7f}});
        for (int view = 0; view < sizes[i][2]; view++) {
            const float height = expf((float)g_rand_double_range(random, 0.7, 5));
            const GessoCamera camera = choose_camera(random, terrain, height, view % 2 ? 0 : height / 100);
            g_autoptr(GessoScene) scene = stage_probe(set, terrain, camera, SHOWS_DISTANCE);
            scene->quality = (GessoQuality)(view % GESSO_QUALITY_COUNT);
            g_autoptr(GessoImage) image = draw(scene, 200, 160, 1);
            checked += assert_no_holes(image, camera, terrain);
        }
    }
    g_assert_cmpint(checked, >, 300000);
}

/* From outside, with a level camera, all is ground from the skyline down to the foot of the walls. */
static void test_walls_close_the_edges(void)
{
    static const int sizes[][2] = {{513, 513}, {700, 203}, {5, 9}};
    g_autoptr(Set) set = new_probed_set("");
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GessoTerrain) terrain = new_terrain(sizes[i][0], sizes[i][1], rough, (vec3s){{900.3f, 0, -200.7f}});
        const GessoBounds room = gesso_terrain_get_room(terrain);
        for (int side = 0; side < 4; side++) {
            const int axis = side / 2 * 2;
            GessoCamera camera = {{room.centre[0], 3, room.centre[2]}, {room.centre[0], 3, room.centre[2]}, 60, false};
            camera.eye[axis] = side % 2 ? room.max[axis] + 20 : room.min[axis] - 20;
            g_autoptr(GessoImage) image = probe(set, terrain, camera, SHOWS_DISTANCE, 400, 81);
            const vec3s ray = find_ray(camera, image, 200, 75);
            g_assert_cmpfloat_with_epsilon(distance_at(image, 200, 75), 20 / fabsf(ray.raw[axis]), 0.02);
            assert_no_holes(image, camera, terrain);
        }
    }
}

static void test_drawn_heights_are_the_terrains(void)
{
    static const int sizes[][2] = {{513, 513}, {512, 300}, {5, 9}};
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(GessoTerrain) terrain = new_terrain(sizes[i][0], sizes[i][1], rough, (vec3s){{40, 7, -90}});
        int checked = 0;
        for (int view = 0; view < 4; view++) {
            const GessoCamera camera = choose_camera(random, terrain, 5, i == 2 ? 9 : 1.2f);
            g_autoptr(GessoImage) image = probe(set, terrain, camera, SHOWS_DEPTH, 96, 96);
            for (int at = 0; at < 96 * 96; at += 7) {
                const float away = (float)distance_at(image, at % 96, at / 96);
                const vec3s ray = find_ray(camera, image, at % 96, at / 96);
                const vec3s place = gesso_vec3_add_scaled(gesso_vec3_load(camera.eye), ray, away);
                float height = 0;
                if (away > 0 && gesso_terrain_find_height(terrain, place.x, place.z, &height, NULL)) {
                    g_assert_cmpfloat_with_epsilon(place.y, height, 0.01);
                    checked++;
                }
            }
        }
        g_assert_cmpint(checked, >, 1000);
    }
}

/* Where `b` is that many pixels further right. */
static double find_greatest_step(const GessoImage *a, const GessoImage *b, int shift)
{
    double greatest = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = shift; x < a->width; x++)
            greatest = fmax(greatest, fabs(distance_at(a, x, y) - distance_at(b, x - shift, y)));
    return greatest;
}

/* From straight above and a pixel at a time, the same places are compared. A pop would be of up to 1.5 m. */
static void test_nothing_pops_as_the_camera_moves(void)
{
    enum { STEPS = 40 };
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoTerrain) terrain = new_terrain(1024, 1024, rough, (vec3s){0});
    g_autoptr(GessoImage) first = NULL;
    g_autoptr(GessoImage) last = NULL;
    for (int step = 0; step <= STEPS; step++) {
        g_autoptr(GessoScene) scene =
            stage_probe(set, terrain, plan_of(0.1f + 0.5f * (float)step, 3.2f, 5), SHOWS_HEIGHT);
        scene->quality = GESSO_QUALITY_LOW;
        GessoImage *image = draw(scene, 800, 20, 1);
        g_assert_cmpfloat(last ? find_greatest_step(last, image, 1) : 0, <, 0.15);
        g_clear_pointer(&last, gesso_image_unref);
        last = image;
        first = first ? first : gesso_image_ref(image);
    }
    g_assert_cmpfloat(find_greatest_step(first, last, STEPS), >, 0.8);
}

static void test_clearance_has_no_jumps(void)
{
    const GessoLandscape peaks = {GESSO_LANDSCAPE_MOUNTAINS, 3, 1025, 1024, 0, 300, 400, 0.8f};
    g_autoptr(GessoRelief) relief = gesso_relief_new_landscape(&peaks);
    g_autoptr(GessoTerrain) terrain = gesso_terrain_new(relief, (vec3s){0}, 1024, 300);
    const GessoLand land = {terrain, .is_ready = true};
    float last = 0;
    for (int step = 0; step < 2000; step++) {
        const float x = 0.25f * (float)step - 250;
        const float clearance = gesso_land_measure_clearance(&land, (const float[]){x, 320, x / 2});
        g_assert_true(step == 0 || fabsf(clearance - last) < 2);
        g_assert_cmpfloat(clearance, >, 10);
        last = clearance;
        const float standing[] = {x, height_at(terrain, x, x / 2) + 1.8f, x / 2};
        g_assert_cmpfloat(gesso_land_measure_clearance(&land, standing), <, 2);
    }
}

static double tilted(int x, int z)
{
    return 0.06 * x - 0.1 * z;
}

static void test_normals_are_those_of_the_slope_at_every_distance(void)
{
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoTerrain) terrain = new_terrain(600, 500, tilted, (vec3s){0});
    const vec3s normal = glms_vec3_normalize((vec3s){{-0.06f, 1, 0.1f}});
    g_autoptr(GessoImage) image =
        probe(set, terrain, (GessoCamera){{-290, 6, -240}, {0, -30, 0}, 60, false}, SHOWS_NORMAL, 64, 64);
    int checked = 0;
    for (int at = 0; at < 64 * 64; at++) {
        if (distance_at(image, at % 64, at / 64) == 0)
            continue;
        assert_pixel(image, at % 64, at / 64, 127.5 * (1 + normal.x), 127.5 * (1 + normal.y), 127.5 * (1 + normal.z));
        checked++;
    }
    g_assert_cmpint(checked, >, 1500);
}

static double level_ground(int x, int z)
{
    return 0;
}

static void test_paint_reaches_its_layer(void)
{
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoTerrain) bare = new_terrain(257, 257, level_ground, (vec3s){0});
    uint8_t weights[20 * 20][3];
    for (int i = 0; i < 20 * 20; i++)
        memcpy(weights[i], (const uint8_t[]){30, 70, 150}, 3);
    g_autoptr(GessoTerrain) painted =
        gesso_terrain_with_paint(bare, (GessoSampleArea){118, 118, 20, 20}, (const uint32_t[]){7, 8, 9}, 3, *weights);
    g_autoptr(GessoScene) scene = stage_probe(set, painted, plan_of(0, 0, 100), SHOWS_PAINT);
    GessoLand *land = &scene->lands->each[0];
    const int layers[] = {1, 4, 15};
    for (int count = 1; count <= 3; count++) {
        land->paints[layers[count - 1]] = 6 + (uint32_t)count;
        land->version++;
        g_autoptr(GessoImage) image = draw(scene, 50, 50, 1);
        assert_pixel(image, 25, 25, 30, count > 1 ? 70 : 0, count > 2 ? 150 : 0);
        assert_pixel(image, 30, 25, 0, 0, 0);
        assert_pixel(image, 2, 47, 0, 0, 0);
    }
}

/* A round wall 20 m high, whose top is from 30 to 40 m from the middle. */
static double walled(int x, int z)
{
    const double away = hypot(x - 1000, z - 400);
    return away >= 30 && away <= 40 ? 20 : 0;
}

static double sun_at(Set *set, GessoTerrain *terrain, const float to_light[3], float x, float z)
{
    g_autoptr(GessoScene) scene = stage_probe(set, terrain, plan_of(x, z, 1), SHOWS_SUN);
    memcpy(scene->light.to_light, to_light, sizeof scene->light.to_light);
    g_autoptr(GessoImage) image = draw(scene, 3, 3, 1);
    return pixel_at(image, 1, 1)[0] / 255.0;
}

/* It starts outside the finer shade round the eye, and so passes from one to the other. */
static void test_a_shadow_is_as_long_as_the_sun_is_low(void)
{
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoTerrain) terrain = new_terrain(2001, 801, walled, (vec3s){0});
    static const float turns[] = {0.3f, 1.5f, 2.5f, 4.2f, 5.5f};
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        const float length = i % 2 ? 400 : 60;
        const vec3s way = {{sinf(turns[i]), 0, cosf(turns[i])}};
        const vec3s to_light = glms_vec3_normalize((vec3s){{-way.x, 20 / length, -way.z}});
        const float within = 40 + 0.85f * length;
        const float beyond = 40 + 1.05f * length;
        g_assert_cmpfloat(sun_at(set, terrain, to_light.raw, within * way.x, within * way.z), <, 0.05);
        g_assert_cmpfloat(sun_at(set, terrain, to_light.raw, beyond * way.x, beyond * way.z), >, 0.95);
    }
}

static void test_a_slope_does_not_shade_itself_and_a_post_shades_it(void)
{
    g_autoptr(Set) set = new_probed_set("<box position='0 -5 0' size='0.2 4 0.2'/>");
    g_autoptr(GessoTerrain) terrain = new_terrain(601, 601, tilted, (vec3s){{0, 6, 0}});
    const vec3s low_sun = glms_vec3_normalize((vec3s){{1, 0.08f, 0}});
    g_autoptr(GessoScene) scene =
        stage_probe(set, terrain, (GessoCamera){{5, 0, 5}, {90, -20, 90}, 60, false}, SHOWS_SUN);
    memcpy(scene->light.to_light, low_sun.raw, sizeof low_sun.raw);
    g_autoptr(GessoImage) open = draw(scene, 64, 64, 1);
    for (int at = 0; at < 64 * 64; at++)
        g_assert_cmpint(pixel_at(open, at % 64, at / 64)[0], ==, pixel_at(open, at % 64, at / 64)[1]);

    scene->camera = (GessoCamera){{-3, -4, 0}, {-3, -6, 0}, 30, false};
    g_autoptr(GessoImage) shaded = draw(scene, 33, 33, 1);
    assert_pixel(shaded, 16, 16, 0, 255);
    assert_pixel(shaded, 16, 11, 255, 255);
    assert_pixel(shaded, 16, 21, 255, 255);
}

/* By Lambert's law alone, a sun at 2 degrees would give level ground a thirtieth of its light. */
static void test_a_grazing_sun_still_shows_shadows(void)
{
    g_autoptr(Set) set = set_new("<sun elevation='2' heading='90'/><terrain shape='flat' resolution='9' size='64'/>"
                                 "<box position='4 0 1' size='1 400 2'/>");
    g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 2), 32);
    double lit = 0;
    double shaded = 0;
    for (int x = 0; x < 32; x++) {
        lit += light_at(image, x, 8);
        shaded += light_at(image, x, 24);
    }
    g_assert_cmpfloat(lit, >, 1.6 * shaded);
}

static GessoImage *draw_streaming(GessoPicture *picture, GessoScene *scene)
{
    gesso_renderer_stream_land(get_renderer(), true);
    gesso_picture_begin(picture, scene, 96, 64);
    g_assert_true(gesso_picture_add_sample(picture, NULL));
    gesso_renderer_stream_land(get_renderer(), false);
    return gesso_picture_read(picture);
}

static void test_streaming_has_no_holes_and_a_stroke_shows_at_once(void)
{
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoTerrain) terrain = new_terrain(1100, 900, rough, (vec3s){0});
    const GessoCamera camera = {{0, 6, 0}, {0, 0, -20}, 60, false};
    g_autoptr(GessoScene) scene = stage_probe(set, terrain, camera, SHOWS_DISTANCE);
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    g_autoptr(GessoImage) streamed = draw_streaming(picture, scene);
    g_assert_true(gesso_renderer_is_land_late(get_renderer()));
    while (gesso_renderer_is_land_late(get_renderer())) {
        g_assert_cmpint(assert_no_holes(streamed, camera, terrain), >, 3000);
        gesso_image_unref(streamed);
        streamed = draw_streaming(picture, scene);
    }
    g_autoptr(GessoImage) awaited = draw(scene, 96, 64, 1);
    g_assert_cmpint(find_greatest_difference(streamed, awaited), ==, 0);

    const uint16_t raised[9] = {35000, 35000, 35000, 35000, 35000, 35000, 35000, 35000, 35000};
    g_autoptr(GessoTerrain) edited = gesso_terrain_with_heights(terrain, (GessoSampleArea){548, 428, 3, 3}, raised);
    g_autoptr(GessoScene) later = stage_probe(set, edited, camera, SHOWS_DISTANCE);
    g_autoptr(GessoImage) at_once = draw_streaming(picture, later);
    g_assert_false(gesso_renderer_is_land_late(get_renderer()));
    g_autoptr(GessoImage) in_full = draw(later, 96, 64, 1);
    g_assert_cmpint(find_greatest_difference(at_once, in_full), ==, 0);
    g_assert_cmpfloat(find_greatest_step(at_once, awaited, 0), >, 2);
}

static void test_an_edit_uploads_only_the_pages_that_it_changes(void)
{
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoTerrain) terrain = new_terrain(520, 520, level_ground, (vec3s){0});
    g_autoptr(GessoTerrain) edited =
        gesso_terrain_with_heights(terrain, (GessoSampleArea){271, 271, 1, 1}, &(const uint16_t){36000});
    g_autoptr(GessoImage) before = probe(set, terrain, plan_of(11.5f, 11.5f, 4), SHOWS_HEIGHT, 99, 9);
    const uint64_t uploads = gesso_renderer_count_land_uploads(get_renderer());
    g_autoptr(GessoImage) after = probe(set, edited, plan_of(11.5f, 11.5f, 4), SHOWS_HEIGHT, 99, 9);
    g_assert_cmpuint(gesso_renderer_count_land_uploads(get_renderer()), ==, uploads + 1);
    g_assert_cmpfloat_with_epsilon(distance_at(after, 49, 4), 128.0 * 36000 / UINT16_MAX, 0.05);
}

static void test_the_largest_map_keeps_to_its_memory_in_few_draws(void)
{
    g_autoptr(Set) set = new_probed_set("");
    g_autoptr(GessoRelief) relief = gesso_relief_new_flat(16385, 16385, 0);
    g_autoptr(GessoTerrain) terrain = gesso_terrain_new(relief, (vec3s){0}, 16384, 100);
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    for (int step = 0; step < 10; step++) {
        const float x = 1500 * (float)step - 7000;
        const GessoCamera camera = {{x, 2, x}, {x + 1, 2, x + 1}, 60, false};
        g_autoptr(GessoScene) scene = stage_probe(set, terrain, camera, SHOWS_DISTANCE);
        scene->lands->each[0].memory = (size_t)96 << 20;
        scene->keeps_statistics = true;
        gesso_picture_begin(picture, scene, 48, 32);
        g_assert_true(gesso_picture_add_sample(picture, NULL));
        const GessoStatistics *statistics = gesso_picture_get_statistics(picture);
        g_assert_cmpuint(statistics->terrain_bytes, <=, statistics->terrain_budget);
        g_assert_cmpuint(statistics->work.draws, <=, 12);
        g_assert_cmpuint(statistics->work.triangles, <, 100000);
        g_autoptr(GessoImage) image = gesso_picture_read(picture);
        const vec3s ray = find_ray(camera, image, 24, 20);
        g_assert_cmpfloat_with_epsilon(distance_at(image, 24, 20), 2 / -ray.y, 0.1);
    }
}

static float find_near_plane(Set *set, GessoTerrain *terrain, float height)
{
    g_autoptr(GessoScene) scene = stage_probe(set, terrain, (GessoCamera){{0, height, 0}, {9, 0, 0}, 60, false}, 0);
    const GessoView view = gesso_view_of(scene, NULL, 8, 8, (const float[]){0, 0});
    return view.projection[14] / view.projection[10];
}

static void test_the_near_plane_moves_out_in_open_air(void)
{
    g_autoptr(Set) set = new_probed_set("<box position='0 301 0'/><box position='0 900 0'/>");
    g_autoptr(GessoTerrain) terrain = new_terrain(257, 257, level_ground, (vec3s){0});
    g_assert_cmpfloat(find_near_plane(set, terrain, 1.7f), <, 0.1);
    g_assert_cmpfloat(find_near_plane(set, terrain, 150), >, 2);
    g_assert_cmpfloat(find_near_plane(set, terrain, 300), <, 0.1);
}

static void test_a_material_that_is_not_for_terrains_is_reported(void)
{
    g_assert_true(g_file_set_contents(test_path("other.fx"),
                                      LINEAR "float4 PS(GessoPixel pixel) : SV_Target { return 1; }\n"
                                             "technique11 T { " PASS_WITH("GessoVS()", "PS()", "") "}",
                                      -1, NULL));
    g_autoptr(Set) set = new_probed_set("<terrain name='Other' shape='flat' resolution='9' material='other.fx'/>"
                                        "<terrain hidden='true' shape='flat' resolution='9'/>");
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 1));
    g_assert_cmpuint(scene->lands->count, ==, 2);
    g_assert_true(gesso_material_draws_land(scene->lands->each[1].material));
    const GessoLevel *level = gesso_geometry_get_level(set->geometry);
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_scenery_check_post(set->scenery, level, findings);
    gesso_level_report(level, findings, problems);
    g_autofree char *said = gesso_diagnostics_format(problems);
    g_assert_nonnull(strstr(said, "Other"));
    g_assert_null(strstr(said, "\"Land\""));
    g_assert_nonnull(strstr(said, "level/land.fxh"));
}

void add_land_tests(void)
{
    g_test_add_func("/lands/seams", test_no_background_shows_through_any_seam);
    g_test_add_func("/lands/walls", test_walls_close_the_edges);
    g_test_add_func("/lands/heights", test_drawn_heights_are_the_terrains);
    g_test_add_func("/lands/popping", test_nothing_pops_as_the_camera_moves);
    g_test_add_func("/lands/clearance", test_clearance_has_no_jumps);
    g_test_add_func("/lands/normals", test_normals_are_those_of_the_slope_at_every_distance);
    g_test_add_func("/lands/paint", test_paint_reaches_its_layer);
    g_test_add_func("/lands/long-shadows", test_a_shadow_is_as_long_as_the_sun_is_low);
    g_test_add_func("/lands/acne", test_a_slope_does_not_shade_itself_and_a_post_shades_it);
    g_test_add_func("/lands/grazing-sun", test_a_grazing_sun_still_shows_shadows);
    g_test_add_func("/lands/streaming", test_streaming_has_no_holes_and_a_stroke_shows_at_once);
    g_test_add_func("/lands/uploads", test_an_edit_uploads_only_the_pages_that_it_changes);
    g_test_add_func("/lands/memory", test_the_largest_map_keeps_to_its_memory_in_few_draws);
    g_test_add_func("/lands/near-plane", test_the_near_plane_moves_out_in_open_air);
    g_test_add_func("/lands/material", test_a_material_that_is_not_for_terrains_is_reported);
}
