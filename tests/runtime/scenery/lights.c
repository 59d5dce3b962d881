#include "resources/formats/vector.h"
#include "resources/xml/xml.h"
#include "runtime/gpu/records.h"
#include "runtime/gpu/statistics.h"
#include "runtime/render/hosting.h"
#include "runtime/render/lighting/lamps.h"
#include "runtime/render/picture-statistics.h"
#include "tests/runtime/scenery/set.h"

#include <cglm/mat4.h>
#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

#define NIGHT "<sun intensity='0' ambient='0'/>"
#define TECHNIQUE(states) "technique10 T { " PASS_WITH("GessoVS()", "PS()", states) "}"

enum { WIDTH = 96, HEIGHT = 64 };

static const char *const way_names[] = {"tiled", "per-light", "deferred"};

/* Glowing metal with holes, whose lamps may be added afterwards. */
static const char deferrable[] =
    LINEAR "float4 PS(GessoPixel p) : SV_Target { clip(frac(3 * p.WorldPosition.y) - 0.1);\n"
           "    GessoSurface s = {float3(1, 0.7, 0.3), GessoNormal(p), 0.9, 0.2, 1};\n"
           "    return float4(GessoShadeDeferrable(s, GessoToCamera(p)) + 0.03, 1); }\n" TECHNIQUE("");

/* Its normal is short, and its camera is its own. */
static const char wayward[] = LINEAR
    "float4 PS(GessoPixel p) : SV_Target { GessoSurface s = {float3(0.8, 0.4, 0.2), 0.7 * p.Normal, 0, 0.4, 1};\n"
    "    return float4(GessoShadeDeferrable(s, float3(0, 0, 1)), 1); }\n" TECHNIQUE("");

/* It meets each light by itself, and is not linear in them. */
static const char own[] =
    LINEAR "float4 PS(GessoPixel p) : SV_Target { float3 sum = 0; GessoLights all = GessoFindLights(p.WorldPosition);\n"
           "    for (int i = 0; i < all.Count; i++) { GessoLight light = GessoNextLight(all);\n"
           "        sum += light.Colour * saturate(dot(GessoNormal(p), light.ToLight)); }\n"
           "    return float4(sqrt(sum), 1); }\n" TECHNIQUE("");

/* As effects were written before lamps had highlights. */
static const char blended[] =
    LINEAR "float4 PS(GessoPixel p) : SV_Target { return float4(GessoAmbient(GessoNormal(p)), 0.5); }\n"
           "BlendState B { BlendEnable[0] = true; SrcBlend = Src_Alpha; DestBlend = Inv_Src_Alpha; };\n" TECHNIQUE(
               "SetBlendState(B, float4(0, 0, 0, 0), 0xffffffff);");

static float pick(GRand *dice, double least, double most)
{
    return (float)g_rand_double_range(dice, least, most);
}

static GessoLamp pick_lamp(GRand *dice, double spread, double range)
{
    GessoLamp lamp = {
        .position = {pick(dice, -spread, spread), pick(dice, 0.2, 2), pick(dice, -spread, spread)},
        .range = pick(dice, range / 3, range),
        .colour = {pick(dice, 0, 0.5), pick(dice, 0, 0.5), pick(dice, 0, 0.5)},
        .angle = g_rand_boolean(dice) ? pick(dice, 5, 175) : 0,
    };
    if (lamp.angle > 0)
        gesso_vec3_store(gesso_direction(pick(dice, 0, 360), pick(dice, -90, 10)), lamp.direction);
    return lamp;
}

static size_t count_draws(GessoPicture *picture, const char *name)
{
    const GessoStatistics *statistics = gesso_picture_get_statistics(picture);
    for (guint i = 0; i < statistics->passes->len; i++)
        if (g_str_equal(gesso_statistics_get_pass(statistics, i)->name, name))
            return gesso_statistics_get_pass(statistics, i)->work.draws;
    return 0;
}

/* In bands, as the editor draws a slow picture. `light_draws` gets how many draws added lamps afterwards. */
static GessoImage *draw_by(GessoScene *scene, GessoLightingWay way, size_t *light_draws)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    scene->outdoors->way = way;
    scene->keeps_statistics = true;
    gesso_picture_begin(picture, scene, WIDTH, HEIGHT);
    while (gesso_picture_count_samples(picture) == 0)
        g_assert_true(gesso_picture_add_rows(picture, way == GESSO_LIGHTING_TILED ? HEIGHT : 37, problems));
    test_assert_no_problems(problems);
    *light_draws = count_draws(picture, "Lights");
    return gesso_picture_read(picture);
}

/* Two floors lie in one plane, the metal balls are instances, and there are more lamps than a stencil has marks. */
static GessoScene *stage_mixture(Set **set, GessoCamera camera)
{
    test_write("deferrable.fx", deferrable);
    test_write("own.fx", own);
    test_write("blended.fx", blended);
    *set = set_new("<sun intensity='0.1' ambient='0.1' shadows='false'/>" FLOOR FLOOR
                   "<box name='Chosen' position='2 0.5 -2' colour='1 0.2 0.2'/>"
                   "<sphere position='0 1 0' radius='1' material='deferrable.fx'/>"
                   "<sphere position='-2 0.7 1' radius='0.7' material='own.fx'/>"
                   "<box position='1 0.5 2' material='blended.fx'/>");
    (*set)->options.selected = &set_find(*set, "Chosen")->id;
    (*set)->options.selected_count = 1;
    GessoScene *scene = set_stage(*set, camera);
    g_autoptr(GRand) dice = g_rand_new_with_seed(8);
    for (int i = 0; i < 300; i++) {
        const GessoLamp lamp = pick_lamp(dice, 4, i < 10 ? 6 : 1.5);
        g_array_append_val(scene->outdoors->lamps, lamp);
    }
    for (guint i = 0, count = scene->items->len; i < count; i++) {
        GessoDrawItem twin = g_array_index(scene->items, GessoDrawItem, i);
        twin.world[12] -= 2.5f;
        twin.world[14] -= 2;
        if (g_str_has_suffix(twin.material->effect->path, "deferrable.fx"))
            gesso_scene_add_item(scene, &twin);
    }
    return scene;
}

static void test_ways_agree(void)
{
    const GessoCamera cameras[] = {{{3, 4, 7}, {0, 0, 0}, 50, false}, {{3, 4, 7}, {0, 0, 0}, 50, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++) {
        g_autoptr(Set) set = NULL;
        g_autoptr(GessoScene) scene = stage_mixture(&set, cameras[i]);
        size_t draws = 0;
        g_autoptr(GessoImage) tiled = draw_by(scene, GESSO_LIGHTING_TILED, &draws);
        g_assert_cmpuint(draws, ==, 0);
        g_autoptr(GessoImage) per_light = draw_by(scene, GESSO_LIGHTING_PER_LIGHT, &draws);
        g_assert_cmpuint(draws, >, 255);
        g_assert_cmpint(find_greatest_difference(tiled, per_light), <=, 2);
        g_autoptr(GessoImage) deferred = draw_by(scene, GESSO_LIGHTING_DEFERRED, &draws);
        g_assert_cmpuint(draws, ==, 1);
        g_assert_cmpint(find_greatest_difference(tiled, deferred), <=, 2);

        g_array_set_size(scene->outdoors->lamps, 10);
        g_autoptr(GessoImage) fewer = draw(scene, WIDTH, HEIGHT, 1);
        g_assert_cmpint(find_greatest_difference(tiled, fewer), >, 50);
    }
}

/* Half floats would lose a little of each lamp. */
static void test_ways_agree_under_dim_lamps(void)
{
    test_write("wayward.fx", wayward);
    g_autoptr(Set) set = set_new("<sun intensity='0.1' ambient='0.1' shadows='false'/>" FLOOR
                                 "<sphere position='0 1 0' radius='1' material='wayward.fx'/>");
    g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{3, 3, 4}, {0, 0, 0}, 50, false});
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    for (int i = 0; i < 120; i++) {
        const GessoLamp lamp = {
            .position = {pick(dice, -3, 3), 3, pick(dice, -3, 3)}, .range = 20, .colour = {0.2f, 0.15f, 0.1f}};
        g_array_append_val(scene->outdoors->lamps, lamp);
    }
    size_t draws = 0;
    g_autoptr(GessoImage) tiled = draw_by(scene, GESSO_LIGHTING_TILED, &draws);
    g_autoptr(GessoImage) per_light = draw_by(scene, GESSO_LIGHTING_PER_LIGHT, &draws);
    g_autoptr(GessoImage) deferred = draw_by(scene, GESSO_LIGHTING_DEFERRED, &draws);
    g_assert_cmpint(find_greatest_difference(tiled, per_light), <=, 2);
    g_assert_cmpint(find_greatest_difference(tiled, deferred), <=, 2);
}

/* It was written when gesso.fxh used none of its names, and a GessoVertex had the same members in a level. */
static void test_older_effect_draws(void)
{
    test_write("older.fx",
               "#define Strength 0.5\n#define Colour Color\n#define entry 1\n"
               "struct world { float a; }; typedef float slot; struct Cone { float a; }; float floor = 0.25;\n" LINEAR
               "GessoPixel VS(float3 p : POSITION, float3 n : NORMAL, float4 t : TANGENT, float2 uv : TEXCOORD0) {\n"
               "    GessoVertex v = {p, n, t, uv, 0, 0, 0, p, p, t, uv, 0, uv}; return GessoVS(v); }\n"
               "float4 PS(GessoPixel p) : SV_Target { world w = {entry}; Cone c = {(slot)Strength};\n"
               "    return float4(GessoAmbient(p.Normal) + p.Color.rgb * w.a * c.a * floor, 1); }\n"
               "technique10 T { " PASS_WITH("VS()", "PS()", "") "}");
    g_autoptr(Set) set =
        set_new(NIGHT "<box position='-1 0 0' material='older.fx'/><box position='1 0 0' material='older.fx'/>");
    g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 2), 16);
    g_assert_cmpfloat_with_epsilon(light_at(image, 4, 8), 0.125, 0.01);
    g_assert_cmpfloat_with_epsilon(light_at(image, 12, 8), 0.125, 0.01);
}

static GessoImage *draw_in_game(GessoHosting *hosting, GessoScene *scene, GessoLightingWay way)
{
    const GessoView view = gesso_view_of(scene, NULL, WIDTH, HEIGHT, (const float[]){20, -9});
    GessoHostingOptions options = {.samples = 1};
    memcpy(options.optics.view, view.view, sizeof view.view);
    memcpy(options.optics.projection, view.projection, sizeof view.projection);
    options.optics.projection[4] = 0.2f;
    GessoTarget screen = {0};
    g_assert_true(gesso_target_prepare(&screen, WIDTH, HEIGHT, GESSO_PIXELS_RGBA8, true, NULL));
    gesso_target_clear_colour(&screen, (const float[]){0.1f, 0.2f, 0.3f, 1});
    gesso_target_clear_depth(&screen);
    glViewport(0, 0, WIDTH, HEIGHT);
    g_autoptr(GessoScene) copy = gesso_scene_copy(scene);
    copy->outdoors->way = way;
    g_assert_true(gesso_hosting_draw(hosting, copy, &options, NULL));
    GessoImage *image = gesso_image_new(WIDTH, HEIGHT, 1, 1, GESSO_PIXELS_RGBA8);
    gesso_target_read(&screen, image->pixels);
    gesso_target_release(&screen);
    return image;
}

/* Over a game's picture, through a lens that is shifted and sheared. */
static void test_ways_agree_in_game(void)
{
    g_autoptr(Set) set = set_new(NIGHT FLOOR "<light position='0 1 0' range='3'/>"
                                             "<light kind='spot' position='-2 2 0' rotation='90 0 0'/>");
    g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{0, 2, 7}, {0, 0, 0}, 50, false});
    GessoHosting *hosting = gesso_hosting_new(NULL);
    g_autoptr(GessoImage) tiled = draw_in_game(hosting, scene, GESSO_LIGHTING_TILED);
    g_autoptr(GessoImage) per_light = draw_in_game(hosting, scene, GESSO_LIGHTING_PER_LIGHT);
    g_autoptr(GessoImage) deferred = draw_in_game(hosting, scene, GESSO_LIGHTING_DEFERRED);
    gesso_hosting_free(hosting);
    g_assert_cmpint(pixel_at(tiled, WIDTH / 2 + 20, HEIGHT / 2 + 9)[0], >, 200);
    g_assert_cmpint(find_greatest_difference(tiled, per_light), <=, 2);
    g_assert_cmpint(find_greatest_difference(tiled, deferred), <=, 2);
}

/* What the manual says of white paint that faces a lamp. */
static double fall_on(const GessoLamp *lamp, vec3s point)
{
    const vec3s way = glms_vec3_sub(point, gesso_vec3_load(lamp->position));
    const double distance = glms_vec3_norm(way);
    const double window = fmax(1 - pow(distance / lamp->range, 4), 0);
    const double edge = cos(lamp->angle * G_PI / 360);
    const double cosine = glms_vec3_dot(way, gesso_vec3_load(lamp->direction)) / distance;
    const double ramp = lamp->angle > 0 ? (cosine - edge) / (cos(0.7 * lamp->angle * G_PI / 360) - edge) : 1;
    return lamp->colour[1] * 1.1 / (distance * distance + 0.1) * pow(window * CLAMP(ramp, 0, 1), 2);
}

/* Each pixel of one large floor, under many more lamps than eight. The effect shows the root of its light. */
static void test_light_follows_formula(void)
{
    test_write("own.fx", own);
    g_autoptr(Set) set = set_new(NIGHT "<box position='0 -0.5 0' size='500 1 500' material='own.fx'/>");
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 8));
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    GessoLamp lamps[100];
    for (size_t i = 0; i < G_N_ELEMENTS(lamps); i++)
        lamps[i] = pick_lamp(dice, 9, 5);
    g_array_append_vals(scene->outdoors->lamps, lamps, G_N_ELEMENTS(lamps));
    g_autoptr(GessoImage) image = draw(scene, 80, 80, 1);
    int lit = 0;
    for (int at = 0; at < 80 * 80; at++) {
        const div_t pixel = div(at, 80);
        const vec3s point = gesso_vec3(((float)pixel.rem + 0.5f) / 5 - 8, 0, ((float)pixel.quot + 0.5f) / 5 - 8);
        double sum = 0;
        for (const GessoLamp *lamp = lamps; lamp < lamps + G_N_ELEMENTS(lamps); lamp++)
            sum +=
                fall_on(lamp, point) * lamp->position[1] / glms_vec3_distance(point, gesso_vec3_load(lamp->position));
        const uint8_t *shown = pixel_at(image, pixel.rem, pixel.quot);
        if (MAX(MAX(shown[0], shown[1]), shown[2]) < 230) /* Below the tone map's knee. */
            g_assert_cmpfloat_with_epsilon(shown[1], srgb_level(sqrt(sum)), 1.5);
        lit += shown[1] > 60 && shown[1] < 200;
    }
    g_assert_cmpint(lit, >, 3000);
}

/* At the mirror's angle GGX gives F / (4 alpha^2 cos), in units where white paint facing the lamp gives 1. */
static void test_highlight_follows_formula(void)
{
    test_write("deferrable.fx", deferrable);
    g_autoptr(Set) set = set_new(NIGHT "<box position='0 -0.35 0' size='9 1 9' material='deferrable.fx'/>"
                                       "<light position='0 20.15 0' colour='1 1 1' intensity='2' range='1000'/>"
                                       "<light kind='spot' position='99 0 0'/>");
    g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 1), 9);
    const double alpha = 0.2 * 0.2 + 0.04 / 20;
    const double head_on = 0.1 * 0.04 + 0.9 * 0.7;
    g_assert_cmpfloat_with_epsilon(light_at(image, 4, 4), 0.03 + 2 * 1.1 / 400 * head_on / (4 * alpha * alpha), 0.01);
}

/* As level/lamps.fxh does. */
static bool is_listed(const GessoLampCells *cells, const float pixel[2], vec3s point, const GessoLamp *lamp)
{
    const double *depth = cells->depth;
    const double square = point.x * depth[0] + point.y * depth[1] + point.z * depth[2] + depth[3];
    const double slice = floor(fmin(sqrt(fmax(square, 0)), cells->cells[2] - 1));
    const double tile =
        floor(pixel[1] * cells->cells[0]) * cells->cells[1] + floor(pixel[0] * cells->cells[0]) * cells->cells[2];
    for (int row = (int)cells->rows[(size_t)(cells->cells[3] + tile + slice)][0]; row > 0;
         row = (int)cells->rows[row + 1][3] >> 5)
        if (cells->rows[row][0] == lamp->position[0] && cells->rows[row][2] == lamp->position[2])
            return true;
    return false;
}

static bool project(const GessoView *view, vec3s point, float pixel[2])
{
    mat4 matrices[2];
    memcpy(matrices[0], view->view, sizeof view->view);
    memcpy(matrices[1], view->projection, sizeof view->projection);
    vec4 clip = {point.x, point.y, point.z, 1};
    glm_mat4_mulv(matrices[0], clip, clip);
    glm_mat4_mulv(matrices[1], clip, clip);
    pixel[0] = (1 + clip[0] / clip[3]) * (float)view->width / 2;
    pixel[1] = (1 - clip[1] / clip[3]) * (float)view->height / 2;
    return clip[2] > 0 && fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
}

static GessoView pick_view(GRand *dice, GessoScene *scene, int round)
{
    scene->camera = (GessoCamera){{pick(dice, -9, 9), pick(dice, 0, 6), pick(dice, -9, 9)},
                                  {pick(dice, -3, 3), 1, pick(dice, -3, 3)},
                                  pick(dice, 20, 120),
                                  round % 4 == 0};
    GessoView view = gesso_view_of(scene, NULL, g_rand_int_range(dice, 1, 2000), g_rand_int_range(dice, 1, 1200),
                                   (const float[]){pick(dice, -9, 9), pick(dice, -9, 9)});
    view.projection[0] *= round % 3 == 0 ? -1 : 1;
    view.projection[4] = round % 5 == 0 ? 0.3f : 0;
    return view;
}

/* Large lamps make more lists than a table holds, so that the cells have to grow. */
static void test_cells_drop_nothing_that_shows(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_scene_go_outdoors(scene)->bounds = gesso_bounds_of_box((const float[]){-9, 0, -9}, (const float[]){9, 2, 9});
    int checked = 0;
    for (int round = 0; round < 24; round++) {
        const GessoView view = pick_view(dice, scene, round);
        g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(GessoSeenLamp));
        for (int i = 0; i < 120; i++) {
            GessoSeenLamp seen = {.lamp = pick_lamp(dice, 9, round % 2 ? 2 : 9)};
            memcpy(seen.rows[0], seen.lamp.position, sizeof seen.lamp.position);
            g_array_append_val(all, seen);
        }
        g_autoptr(GArray) kept = g_array_copy(all);
        g_autoptr(GessoLampCells) cells = gesso_lamp_cells_new(&view, kept);
        g_assert_cmpuint(cells->row_count, <=, GESSO_MOST_TABLE_ROWS);
        for (guint i = 0; i < 50 * all->len; i++) {
            const GessoLamp *lamp = &g_array_index(all, GessoSeenLamp, i / 50).lamp;
            const vec3s way = gesso_direction(pick(dice, 0, 360), pick(dice, -90, 90));
            const float far = lamp->range * (i % 2 ? 0.99f : pick(dice, 0.01, 1));
            const vec3s point = gesso_vec3_add_scaled(gesso_vec3_load(lamp->position), way, far);
            float pixel[2];
            if (fall_on(lamp, point) == 0 || !project(&view, point, pixel))
                continue;
            g_assert_true(is_listed(cells, pixel, point, lamp));
            checked++;
        }
    }
    g_assert_cmpint(checked, >, 10000);
}

/* The last lamp is the only bright one, and must stay. */
static void check_too_many(int count, float spread, const char *warning)
{
    g_autoptr(Set) set = set_new(NIGHT FLOOR);
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 20));
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    for (int i = 0; i < count; i++) {
        const GessoLamp lamp = {.position = {pick(dice, -spread, spread), 0.5f, pick(dice, -spread, spread)},
                                .range = 1,
                                .colour = {1e-4f, 0, 0}};
        g_array_append_val(scene->outdoors->lamps, lamp);
    }
    g_autoptr(GessoImage) at_limit = draw(scene, WIDTH, WIDTH, 1);
    g_array_append_val(scene->outdoors->lamps, ((GessoLamp){.position = {0, 1, 0}, .range = 3, .colour = {0, 1, 0}}));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoImage) image = gesso_renderer_draw(get_renderer(), scene, WIDTH, WIDTH, 1, problems);
    test_assert_problem(problems, warning);
    g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, 0);
    g_assert_cmpfloat(light_at(image, WIDTH / 2, WIDTH / 2), >, 0.2);
}

static void test_too_many_lights(void)
{
    check_too_many(GESSO_MOST_LAMPS_IN_VIEW, 19, "more than 1024 lights are in view");
    check_too_many(GESSO_MOST_LAMPS_IN_CELL, 0.1f, "more than 128 lights reach one part");
}

static void test_level_chooses_way(void)
{
    for (GessoLightingWay way = 0; way < G_N_ELEMENTS(way_names); way++) {
        g_autofree char *text = g_strdup_printf("<lighting way='%s'/>", way_names[way]);
        g_autoptr(Set) set = set_new(text);
        g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 1));
        g_assert_cmpint(scene->outdoors->way, ==, way);
    }
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "lighting.level.xml", NULL);
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    g_autoptr(GessoLevel) level = gesso_level_loader_load(loader, root, path, NULL);
    g_assert_cmpuint(gesso_level_get_findings(level)->len, ==, 0);
    g_assert_true(gesso_entity_has_keyword(gesso_level_list(level, GESSO_ENTITY_LIGHTING)[0], "way", "deferred"));
}

void add_light_tests(void)
{
    g_test_add_func("/lights/level-chooses-its-way", test_level_chooses_way);
    g_test_add_func("/lights/three-ways-agree", test_ways_agree);
    g_test_add_func("/lights/three-ways-agree-in-a-game", test_ways_agree_in_game);
    g_test_add_func("/lights/three-ways-agree-under-dim-lamps", test_ways_agree_under_dim_lamps);
    g_test_add_func("/lights/older-effect-keeps-its-names", test_older_effect_draws);
    g_test_add_func("/lights/distance-and-cone-follow-the-formula", test_light_follows_formula);
    g_test_add_func("/lights/highlight-follows-ggx", test_highlight_follows_formula);
    g_test_add_func("/lights/cells-drop-nothing-that-shows", test_cells_drop_nothing_that_shows);
    g_test_add_func("/lights/too-many-warn-and-keep-the-brightest", test_too_many_lights);
}
