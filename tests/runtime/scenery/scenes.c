#include "resources/formats/vector.h"
#include "runtime/animation/matrices.h"
#include "runtime/level/terrains.h"
#include "tests/runtime/scenery/set.h"

#define NOON "<sun elevation='90' colour='1 1 1' ambient='0' shadows='false'/>"
#define NIGHT "<sun intensity='0' ambient='0'/>"

static bool shows(const GessoImage *image, int x, int y)
{
    return pixel_at(image, x, y)[0] > 0;
}

/* Ten pixels to a metre. The tall box reaches far behind the eye. */
static void test_orthographic_sizes_are_true(void)
{
    g_autoptr(Set) set = set_new(NOON "<box position='-2 40 0' size='2 80 2'/><box position='2 -30 1' size='2 1 2'/>");
    g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 5), 100);
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            g_assert_cmpint(shows(image, x, y), ==,
                            (x >= 20 && x < 40 && y >= 40 && y < 60) || (x >= 60 && x < 80 && y >= 50 && y < 70));
}

static void test_near_and_far_are_both_seen(void)
{
    g_autoptr(Set) set = set_new("<sun shadows='false'/><box position='-0.5 0 249.4' colour='1 0 0'/>"
                                 "<box position='100 0 -250' size='200 200 1' colour='0 0 1'/>"
                                 "<box position='100 0 -249' size='100 100 1' colour='0 1 0'/>");
    g_autoptr(GessoImage) image = set_draw(set, (GessoCamera){{0, 0, 250}, {0, 0, 0}, 60, false}, 100);
    g_assert_cmpint(pixel_at(image, 25, 50)[0], >, 100 + pixel_at(image, 25, 50)[1]);
    for (int x = 61; x < 74; x++)
        g_assert_cmpint(pixel_at(image, x, 52)[1], >, 100 + pixel_at(image, x, 52)[2]);
}

/* Wherever the floor begins, and with that colour. */
static void test_grid_is_metric(void)
{
    g_autoptr(Set) set = set_new(NOON "<box position='0.3 0 7.77' size='33.3 1 50' colour='0.4 0.4 0'/>");
    g_autoptr(GessoImage) image = set_draw(set, plan_of(2.01f, 0.01f, 2), 200);
    g_assert_cmpfloat_with_epsilon(light_at(image, 30, 30), 0.4 * 1.35, 0.03);
    g_assert_cmpint(pixel_at(image, 30, 30)[2], ==, 0);
    for (int x = 3; x < 197; x++)
        if (x % 50 == 49)
            g_assert_cmpfloat(light_at(image, x, 30), <, 0.8 * light_at(image, 30, 30));
        else if (x % 50 > 1 && x % 50 < 47)
            g_assert_cmpfloat(light_at(image, x, 30), >, 0.8 * light_at(image, 30, 30));
}

static void test_lamps(void)
{
    g_autoptr(Set) set =
        set_new(NIGHT FLOOR "<light name='Bulb' position='0.4 2 0.4' colour='1 1 1' range='30'/>"
                            "<light kind='spot' position='100.4 2 0.4' rotation='90 0 0' angle='90'/>");
    g_autoptr(GessoImage) point = set_draw(set, plan_of(0.4f, 0.4f, 4.05f), 81);
    const double beneath = light_at(point, 40, 40);
    g_assert_cmpfloat_with_epsilon(beneath, 0.5 * 4 / (2 * 2), 0.08);
    g_assert_cmpfloat_with_epsilon(light_at(point, 60, 40) / beneath, G_SQRT2 / 4, 0.02); /* The cosine, cubed. */

    g_autoptr(GessoImage) spot = set_draw(set, plan_of(100.4f, 0.4f, 4.05f), 81);
    g_assert_true(shows(spot, 40, 40) && shows(spot, 58, 40));
    g_assert_false(shows(spot, 61, 40));

    set->moment.switched = &(GessoSwitched){set_find(set, "Bulb")->id, false};
    set->moment.switched_count = 1;
    g_autoptr(GessoImage) off = set_draw(set, plan_of(0.4f, 0.4f, 4.05f), 81);
    g_assert_false(shows(off, 40, 40));
}

static char *write_town(int lifted)
{
    GString *text = g_string_new(NOON);
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(text, "<box name='B%d' position='%d %d %d'/>", i, i % 71 * 7 - 250, i == lifted,
                               i / 71 * 7 - 250);
    return g_string_free(text, FALSE);
}

static void test_edit_remakes_one_district(void)
{
    g_autofree char *before = write_town(-1);
    g_autofree char *after = write_town(2345);
    g_autoptr(Set) set = set_new(before);
    g_autoptr(GessoScene) first = set_stage(set, plan_of(0, 0, 1));
    set_change(set, after);
    g_autoptr(GessoScene) second = set_stage(set, plan_of(0, 0, 1));
    g_assert_cmpuint(second->items->len, ==, first->items->len);
    g_assert_cmpuint(second->items->len, <=, 64);
    guint remade = 0;
    guint triangles = 0;
    for (guint i = 0; i < second->items->len; i++) {
        const GessoMesh *mesh = g_array_index(second->items, GessoDrawItem, i).mesh;
        remade += mesh != g_array_index(first->items, GessoDrawItem, i).mesh;
        triangles += mesh->index_count / 3;
    }
    g_assert_cmpuint(remade, ==, 1);
    g_assert_cmpuint(triangles, ==, 5000 * 12);
    g_assert_cmpfloat(second->focus.max[1], ==, 1.5);
}

/* A shape alone is drawn as it is; with another, far out of view, it is merged. */
static void test_merging_changes_no_pixel(void)
{
#define SLANTED "<sun shadows='false'/><group scale='-1 2 1' rotation='0 30 10'><ramp size='3 1 2'/></group>"
    g_autoptr(Set) alone = set_new(SLANTED);
    g_autoptr(Set) merged = set_new(SLANTED "<sphere position='0 0 40'/>");
    const GessoCamera camera = {{3, 3, -4}, {0, 0, 0}, 20, false};
    g_autoptr(GessoScene) scene = set_stage(merged, camera);
    g_assert_cmpuint(scene->items->len, ==, 1);
    g_autoptr(GessoImage) expected = set_draw(alone, camera, 32);
    g_autoptr(GessoImage) image = draw(scene, 32, 32, 1);
    g_assert_true(shows(image, 16, 16));
    g_assert_cmpint(find_greatest_difference(image, expected), <=, 2);
}

static void test_solid_patterns_are_not_merged(void)
{
#define BOX_OF(name) "<box material='stock:effects/surfaces/" name ".fx'/>"
    g_autoptr(Set) set = set_new(BOX_OF("wood") BOX_OF("wood") BOX_OF("relief") BOX_OF("relief"));
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 5));
    g_assert_cmpuint(scene->items->len, ==, 3);
}

static void test_hidden_selected_and_moved(void)
{
    g_autoptr(Set) set =
        set_new(NOON "<box position='-2 0 0' hidden='true'/><box name='Body' position='2 0 0' mass='1'/>"
                     "<group name='Pile'><box/></group>");
    set->options.selected = &set_find(set, "Pile")->id;
    set->options.selected_count = 1;
    g_autoptr(GessoImage) editing = set_draw(set, plan_of(0, 0, 5), 200);
    g_assert_false(shows(editing, 63, 103));
    g_assert_cmpint(pixel_at(editing, 90, 103)[0], >, 100 + pixel_at(editing, 90, 103)[2]);
    g_assert_cmpint(pixel_at(editing, 130, 103)[2], ==, pixel_at(editing, 130, 103)[0]);

    GessoMovedShape body = {.entity = set_find(set, "Body")};
    gesso_matrix_reset(body.world);
    body.world[14] = 3;
    set->moment = (GessoLevelMoment){.is_playing = true, .shapes = &body, .shape_count = 1};
    g_autoptr(GessoImage) playing = set_draw(set, plan_of(0, 0, 5), 200);
    g_assert_true(shows(playing, 63, 103));
    g_assert_cmpint(pixel_at(playing, 90, 103)[2], ==, pixel_at(playing, 90, 103)[0]);
    g_assert_false(shows(playing, 143, 103));
    g_assert_cmpmem(pixel_at(playing, 103, 163), 3, pixel_at(editing, 143, 103), 3);
}

static void test_missing_files_have_stand_ins(void)
{
    g_autoptr(Set) set = set_new(NOON "<model file='gone.glb' position='-2 0 0'/><actor file='gone.actor.xml'/>"
                                      "<particles file='gone.particles.xml' position='2 0 0'/>");
    g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 5), 200);
    for (int x = 61; x < 150; x += 40) {
        const uint8_t *pixel = pixel_at(image, x, 101);
        g_assert_cmpint(MIN(pixel[0], pixel[2]), >, 100 + pixel[1]);
    }
}

static void test_overlay_lies_on_the_floor_and_behind_walls(void)
{
    g_autoptr(Set) set = set_new(NIGHT FLOOR "<box position='0 1 0' size='2 2 2'/>");
    g_autoptr(GessoMesh) sheet = gesso_mesh_new(GESSO_HAS_COLOUR, 3, 3);
    memcpy(sheet->streams[GESSO_STREAM_POSITION], (float[]){-90, 0, 40, 90, 0, 40, 0, 0, -90}, 9 * sizeof(float));
    for (uint32_t i = 0; i < 3; i++) {
        memcpy(sheet->streams[GESSO_STREAM_COLOUR] + (size_t)4 * i, (float[]){0, 1, 0, 0.5f}, 4 * sizeof(float));
        sheet->indices[i] = i;
    }
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{0, 10, 4}, {0, 0, 0}, 40, is_flat});
        gesso_scenery_add_overlay(set->scenery, scene, sheet);
        g_autoptr(GessoImage) image = draw(scene, 41, 41, 1);
        assert_pixel(image, 20, 20, 0, 0, 0);
        for (int y = 0; y < 41; y++)
            assert_pixel(image, 4, y, 0, srgb_level(0.5), 0);
    }
}

static GessoBounds measure_particles(Set *set, double time)
{
    set->moment.time = time;
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 5));
    GessoBounds bounds = {0};
    if (scene->particles->len > 0)
        gesso_particle_frame_measure(g_array_index(scene->particles, GessoSceneParticles, 0).frame, &bounds);
    return bounds;
}

static void test_particles_collide_and_die_out(void)
{
    test_write("rain.particles.xml", "<particles version='1'><emitter><spawn rate='60'/><lifetime seconds='2'/>"
                                     "<size value='0.01'/><velocity value='0 -5 0'/><collide-world response='die'/>"
                                     "</emitter></particles>");
    g_autoptr(Set) set = set_new(NOON "<box position='3 1.5 0'/>"
                                      "<particles name='Rain' file='rain.particles.xml' position='3 8 0'/>");
    const GessoBounds still = measure_particles(set, 0);
    g_assert_cmpfloat_with_epsilon(still.min[1], 2.05, 0.12);
    g_assert_cmpfloat_with_epsilon(still.max[1], 8, 0.12);
    g_assert_cmpfloat_with_epsilon(still.centre[0], 3, 0.01);

    set->moment.is_playing = true;
    g_assert_cmpfloat_with_epsilon(measure_particles(set, 1).min[1], 2.05, 0.12);
    set->moment.switched = &(GessoSwitched){set_find(set, "Rain")->id, false};
    set->moment.switched_count = 1;
    g_assert_cmpfloat_with_epsilon(measure_particles(set, 1.5).max[1], 8 - 5 * 0.5, 0.2);
    g_assert_cmpfloat(measure_particles(set, 3).radius, ==, 0);
}

/* Far from the origin, where rounding could let them through. */
static void test_particles_rest_on_terrain(void)
{
    test_write("hail.particles.xml", "<particles version='1'><emitter><spawn rate='60'/><lifetime seconds='9'/>"
                                     "<size value='0.01'/><velocity value='0 -9 0'/><acceleration value='0 -9.8 0'/>"
                                     "<collide-world bounce='0' friction='1'/></emitter></particles>");
    g_autoptr(Set) set = set_new(NOON "<terrain name='Land' position='2500 400 -2900' size='64' resolution='65' "
                                      "feature-size='300' lowest='-9' highest='9'/>"
                                      "<particles file='hail.particles.xml' position='2503.3 410 -2901.2'/>");
    float height = 0;
    g_assert_true(
        gesso_terrain_find_height(gesso_entity_get_terrain(set_find(set, "Land")), 2503.3F, -2901.2F, &height, NULL));
    g_assert_cmpfloat_with_epsilon(measure_particles(set, 0).min[1], height, 0.05);
}

void add_scene_tests(void)
{
    g_test_add_func("/scenery/orthographic-sizes-are-true", test_orthographic_sizes_are_true);
    g_test_add_func("/scenery/near-and-far-are-both-seen", test_near_and_far_are_both_seen);
    g_test_add_func("/scenery/grid-is-metric", test_grid_is_metric);
    g_test_add_func("/scenery/lamps-follow-the-inverse-square-and-their-cones", test_lamps);
    g_test_add_func("/scenery/edit-remakes-one-district", test_edit_remakes_one_district);
    g_test_add_func("/scenery/merging-changes-no-pixel", test_merging_changes_no_pixel);
    g_test_add_func("/scenery/solid-patterns-are-not-merged", test_solid_patterns_are_not_merged);
    g_test_add_func("/scenery/hidden-selected-and-moved", test_hidden_selected_and_moved);
    g_test_add_func("/scenery/missing-files-have-stand-ins", test_missing_files_have_stand_ins);
    g_test_add_func("/scenery/overlay-lies-on-the-floor-and-behind-walls",
                    test_overlay_lies_on_the_floor_and_behind_walls);
    g_test_add_func("/scenery/particles-collide-and-die-out", test_particles_collide_and_die_out);
    g_test_add_func("/scenery/particles-rest-on-terrain", test_particles_rest_on_terrain);
}
