/* The ground, the grid, bounds and cameras of scenes with particles. */
#include "tests/runtime/render/sprites.h"

#include <math.h>

enum { MIDDLE = SIDE / 2 };

/* From straight above or below the origin, over grey. */
static GessoScene *look_at_ground(Sketch *sketch, float height)
{
    GessoScene *scene = sketch_finish(sketch);
    scene->camera.eye[1] = height;
    scene->camera.eye[2] = 0;
    scene->ground = true;
    set_background(scene, 0.5f, 0.5f, 0.5f);
    return scene;
}

static int show_through_ground(float eye_height)
{
    Sketch sketch = {0};
    sketch_add(&sketch, colour_material(), BATCH(.blend = GESSO_PARTICLES_ALPHA),
               &PARTICLE(.size = 1, .position = {0, -eye_height / 10}), 1);
    GessoScene *scene = look_at_ground(&sketch, eye_height);
    g_assert_false(gesso_scene_is_linear(scene));
    g_autoptr(GessoImage) image = draw_once(scene);
    return pixel_at(image, MIDDLE, MIDDLE)[0];
}

static void test_the_ground_hides_only_from_above(void)
{
    g_assert_cmpint(show_through_ground(EYE), <, 40);
    g_assert_cmpint(show_through_ground(-EYE), ==, 255);
}

static void test_the_ground_shows_lights_and_fades_away(void)
{
    Sketch sketch = {.frame.light_count = 1, .frame.lights = {{{1, 0.5f, 0}, 0.9f, {1, 0, 0}}}};
    g_autoptr(GessoScene) scene = look_at_ground(&sketch, EYE);
    g_autoptr(GessoImage) image = draw(scene, SIDE, SIDE, 1);
    const uint8_t *unlit = pixel_at(image, MIDDLE - PIXELS_A_METRE, MIDDLE);
    const uint8_t *lit = pixel_at(image, MIDDLE + PIXELS_A_METRE, MIDDLE);
    g_assert_cmpint(lit[0], >, unlit[0] + 100);
    g_assert_cmpint(abs(lit[1] - unlit[1]), <=, 1);

    scene->camera.field_of_view = 130;
    g_autoptr(GessoImage) wide = draw(scene, SIDE, SIDE, 1);
    assert_pixel(wide, 0, MIDDLE, 128, 128, 128);
}

static void test_grid_lines_are_a_metre_apart(void)
{
    GessoScene *scene = look_at_ground(&(Sketch){0}, EYE);
    scene->ground = false;
    scene->grid = true;
    set_background(scene, 0, 0, 0);
    g_autoptr(GessoImage) image = draw_once(scene);
    for (int x = 0; x < SIDE; x++) {
        const bool beside_line = (x + 1) % PIXELS_A_METRE <= 1;
        g_assert_cmpint(pixel_at(image, x, MIDDLE + 8)[0] > 0, ==, beside_line);
    }
}

static void test_a_sample_is_the_same_in_bands(void)
{
    Sketch sketch = {0};
    const GessoParticleBatch batch = {.blend = GESSO_PARTICLES_ADDITIVE, .softness = 1};
    sketch_add(&sketch, stock_material("sprite"), batch, &(Particle){.size = 3, .colour = {4, 2, 1, 1}}, 1);
    g_autoptr(GessoScene) scene = sketch_finish(&sketch);
    scene->camera.eye[1] = 3;
    scene->ground = scene->grid = true;
    scene->bloom = 1;
    g_autoptr(GessoImage) whole = draw(scene, SIDE, SIDE, 1);

    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    gesso_picture_begin(picture, scene, SIDE, SIDE);
    while (gesso_picture_count_samples(picture) == 0)
        g_assert_true(gesso_picture_add_rows(picture, 7, NULL));
    g_autoptr(GessoImage) banded = gesso_picture_read(picture);
    g_assert_cmpmem(banded->pixels, banded->size, whole->pixels, whole->size);

    g_autoptr(GessoImage) tiny = draw(scene, 1, 1, GESSO_FULL_SAMPLES);
    g_assert_cmpint(tiny->pixels[3], ==, 255);
}

static void test_near_and_far_particles_show(void)
{
    const Particle particles[] = {
        {.position = {-0.05f, 0, EYE - 0.5f}, .size = 0.05f, WHITE},
        {.position = {500, 0, EYE - 5000}, .size = 500, WHITE},
        {.position = {NAN, 0, 0}, .size = 1, WHITE},
        {.position = {0, 0, EYE + 1}, .size = 9, WHITE},
    };
    Sketch sketch = {0};
    sketch_add(&sketch, colour_material(), BATCH(0), particles, G_N_ELEMENTS(particles));
    GessoScene *scene = sketch_finish(&sketch);
    scene->has_focus = true;
    scene->focus = (GessoBounds){.radius = 0.1f};
    g_autoptr(GessoImage) image = draw_once(scene);
    g_assert_cmpint(find_cover(image).count, ==, 2 * 16 * 16);
}

static void test_an_empty_frame_is_the_same_subject(void)
{
    g_autoptr(GessoScene) empty = sketch_finish(&(Sketch){.looks = {{.material = stock_material("sprite")}}});
    g_autoptr(GessoScene) full = scene_of(stock_material("sprite"), BATCH(0), PARTICLE(.size = 1));
    g_autoptr(GessoScene) copy = gesso_scene_copy(full);
    g_autoptr(GessoScene) other = scene_of(colour_material(), BATCH(0), PARTICLE(.size = 1));
    g_assert_cmpuint(gesso_scene_identify_subject(empty), ==, gesso_scene_identify_subject(copy));
    g_assert_cmpuint(gesso_scene_identify_subject(empty), !=, gesso_scene_identify_subject(other));
    g_assert_true(gesso_scene_is_linear(empty));
    g_assert_cmpfloat(gesso_scene_get_bounds(empty).radius, ==, 1);
    g_autoptr(GessoImage) image = draw(empty, SIDE, SIDE, 1);
    g_assert_cmpint(find_cover(image).count, ==, 0);
}

static void test_bounds_hold_a_sprite_however_it_turns(void)
{
    const Particle particles[] = {
        PARTICLE(.position = {1, 2, 3}, .size = 4),
        PARTICLE(.position = {90}),
        PARTICLE(.position = {INFINITY}, .size = 1),
    };
    Sketch sketch = {0};
    sketch_add(&sketch, NULL, BATCH(.aspect = 0.75f), particles, G_N_ELEMENTS(particles));
    g_autoptr(GessoScene) scene = sketch_finish(&sketch);
    const GessoBounds bounds = gesso_scene_get_bounds(scene);
    for (int axis = 0; axis < 3; axis++) {
        g_assert_cmpfloat_with_epsilon(bounds.min[axis], axis + 1 - 2.5, 1e-5);
        g_assert_cmpfloat_with_epsilon(bounds.max[axis], axis + 1 + 2.5, 1e-5);
    }
}

static void test_framing_fills_the_picture(void)
{
    const GessoBounds bounds = gesso_bounds_of_box((const float[]){4, 0, -1}, (const float[]){6, 8, 1});
    for (int flat = 0; flat < 2; flat++) {
        const GessoParticleBatch upright = {.facing = GESSO_FACING_AXIS, .axis = {0, 1, 0}, .aspect = 0.25f};
        GessoScene *scene = scene_of(colour_material(), upright, PARTICLE(.position = {5, 4}, .size = 8));
        scene->camera = gesso_camera_framing_particles(&bounds, flat);
        g_assert_cmpint(scene->camera.eye[0] == 5 && scene->camera.eye[1] == 4, ==, flat);
        g_autoptr(GessoImage) image = draw_once(scene);
        const Cover cover = find_cover(image);
        g_assert_true(cover.top > 0 && cover.bottom < SIDE);
        g_assert_cmpint(cover.bottom - cover.top, >, SIDE * 3 / 4);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-scenes/ground-hides", test_the_ground_hides_only_from_above);
    g_test_add_func("/particle-scenes/ground-lights", test_the_ground_shows_lights_and_fades_away);
    g_test_add_func("/particle-scenes/grid", test_grid_lines_are_a_metre_apart);
    g_test_add_func("/particle-scenes/bands", test_a_sample_is_the_same_in_bands);
    g_test_add_func("/particle-scenes/near-and-far", test_near_and_far_particles_show);
    g_test_add_func("/particle-scenes/empty-frame", test_an_empty_frame_is_the_same_subject);
    g_test_add_func("/particle-scenes/bounds", test_bounds_hold_a_sprite_however_it_turns);
    g_test_add_func("/particle-scenes/framing", test_framing_fills_the_picture);
    return run_drawing_tests();
}
