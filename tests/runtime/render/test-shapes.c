/* Where sprites, meshes and strips are drawn, and what their vertices tell a material. */
#include "resources/formats/shapes.h"
#include "tests/runtime/render/sprites.h"

#include <math.h>

static void check_box(const char *where, GessoParticleBatch batch, Particle particle, Cover wanted)
{
    g_autoptr(GessoImage) image = draw_once(scene_of(colour_material(), batch, particle));
    const Cover got = find_cover(image);
    if (got.left != wanted.left || got.top != wanted.top || got.right != wanted.right || got.bottom != wanted.bottom)
        g_test_fail_printf("%s: it covers %d %d to %d %d", where, got.left, got.top, got.right, got.bottom);
}

/* Left, top, right and bottom, in pixels. */
#define assert_box(batch, particle, ...) check_box(G_STRLOC, batch, particle, (Cover){__VA_ARGS__, 0})

static void test_size_aspect_pivot_and_rotation(void)
{
    assert_box(BATCH(0), PARTICLE(.size = 1), 24, 24, 40, 40);
    assert_box(BATCH(.stride = sizeof(GessoParticleRecord)), PARTICLE(.position = {1, 0.5f}, .size = 1), 40, 16, 56,
               32);
    assert_box(BATCH(0), PARTICLE(.position = {0, 0, EYE / 2.0f}, .size = 1), 16, 16, 48, 48);
    assert_box(BATCH(.aspect = 2), PARTICLE(.size = 1), 16, 24, 48, 40);
    assert_box(BATCH(.aspect = 0.5f, .pivot = {0, -0.5f}), PARTICLE(.size = 1), 28, 16, 36, 32);
    assert_box(BATCH(.aspect = 0.5f, .pivot = {0, -0.5f}), PARTICLE(.size = 1, .turns = 0.25f), 16, 28, 32, 36);
}

static void test_facings(void)
{
    const GessoParticleBatch flying = {.facing = GESSO_FACING_VELOCITY, .stretch = 0.25f};
    assert_box(flying, PARTICLE(.size = 0.5f, .direction = {6, 0, 0}), 16, 28, 48, 36);
    assert_box(flying, PARTICLE(.size = 0.5f), 28, 28, 36, 36);
    assert_box(BATCH(.facing = GESSO_FACING_VELOCITY), PARTICLE(.size = 0.5f, .direction = {0, 0, 6}), 28, 28, 36, 36);

    /* Leaning back by 60 degrees halves the height. */
    const float sine = sqrtf(3) / 2;
    assert_box(BATCH(.facing = GESSO_FACING_AXIS, .axis = {0, 0.5f, -sine}), PARTICLE(.size = 0.5f), 28, 30, 36, 34);
    assert_box(BATCH(.facing = GESSO_FACING_FIXED, .axis = {sine, 0, 0.5f}), PARTICLE(.size = 0.5f), 30, 28, 34, 36);
    assert_box(BATCH(.facing = GESSO_FACING_FIXED, .axis = {0, 0, -1}), PARTICLE(.size = 1), 24, 24, 40, 40);
}

static void test_a_sprite_faces_any_camera(void)
{
    static const float eyes[][3] = {{EYE, 0, 0}, {0, EYE, 0}, {0, -6, -8}};
    GessoMaterial *material = material_showing("float2", "TEXCOORD0", "float4(v, front, 1)");
    for (size_t i = 0; i < G_N_ELEMENTS(eyes); i++) {
        GessoScene *scene = scene_of(material, BATCH(0), PARTICLE(.size = 2));
        for (int axis = 0; axis < 3; axis++)
            scene->camera.eye[axis] = eyes[i][axis];
        g_autoptr(GessoImage) image = draw_once(scene);
        g_assert_cmpint(find_cover(image).count, ==, 32 * 32);
        assert_pixel(image, 20, 40, 255 * 4.5 / 32, 255 * 24.5 / 32, 255);
    }
}

static void test_every_record_is_drawn_once(void)
{
    enum { COUNT = 301 };
    Particle particles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 20;
        particles[i] = (Particle){.position = {(float)(i % 20 * 3 - 30) / 16, (float)(row * 3 - 30) / 16},
                                  .size = i == 7 ? 0 : 0.125f,
                                  .colour = {0.25f, 0, 0, 1}};
    }
    Sketch sketch = {0};
    const GessoParticleBatch batch = {.stride = sizeof(GessoParticleRecord), .blend = GESSO_PARTICLES_ADDITIVE};
    sketch_add(&sketch, NULL, BATCH(0), &PARTICLE(.size = 9), 1);
    sketch_add(&sketch, colour_material(), batch, particles, COUNT);
    g_autoptr(GessoImage) image = draw_once(sketch_finish(&sketch));
    g_assert_cmpint(find_cover(image).count, ==, 4 * (COUNT - 1));
    for (size_t i = 0; i < image->size; i += 4)
        g_assert_cmpint(image->pixels[i], <=, 64);
}

static void test_a_speck_keeps_its_light_wherever_it_is(void)
{
    for (int i = 0; i < 5; i++) {
        const Particle speck = {.position = {0.013f * (float)i, 0.007f}, .size = 0.5f / PIXELS_A_METRE, WHITE};
        g_autoptr(GessoImage) image =
            draw_once(scene_of(colour_material(), BATCH(.blend = GESSO_PARTICLES_ADDITIVE), speck));
        int light = 0;
        for (size_t at = 0; at < image->size; at += 4)
            light += image->pixels[at];
        g_assert_cmpfloat_with_epsilon(light, 255 * 0.25, 3);
    }
}

static void test_meshes(void)
{
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    for (size_t i = 0; i < quad->vertex_count; i++)
        quad->streams[GESSO_STREAM_POSITION][3 * i + 1] += 1;
    GessoParticleBatch batch = {.drawn_as = GESSO_DRAWN_MESHES, .mesh = quad};
    assert_box(batch, PARTICLE(.size = 0.5f, .position = {1}), 40, 16, 56, 32);
    assert_box(batch, PARTICLE(.size = 0.5f, .direction = {0, 0, 1}, .turns = 0.25f), 16, 24, 32, 40);
    /* Its back is culled. */
    assert_box(batch, PARTICLE(.size = 0.5f, .direction = {0, 1, 0}, .turns = 0.5f), SIDE, SIDE, 0, 0);
    batch.facing = GESSO_FACING_VELOCITY;
    assert_box(batch, PARTICLE(.size = 0.5f, .direction = {0, 3, 0}), 24, 16, 40, 32);
    batch.facing = GESSO_FACING_AXIS;
    batch.axis[0] = 1;
    assert_box(batch, PARTICLE(.size = 0.5f, .turns = 0.75f), 32, 24, 48, 40);
}

static void test_a_strip_has_no_crack_and_no_overlap(void)
{
    enum { POINTS = 200 };
    Particle points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const float angle = (float)(2 * G_PI * (i % (POINTS - 1)) / (POINTS - 1));
        points[i] = (Particle){.position = {1.25f * cosf(angle), 1.25f * sinf(angle)},
                               .direction = {-sinf(angle), cosf(angle)},
                               .size = 0.5f,
                               .colour = {0.25f, 0, 0, 1},
                               .joins_next = i + 1 < POINTS};
    }
    Sketch sketch = {0};
    const GessoParticleBatch batch = {.drawn_as = GESSO_DRAWN_STRIPS, .blend = GESSO_PARTICLES_ADDITIVE};
    sketch_add(&sketch, colour_material(), batch, points, POINTS);
    g_autoptr(GessoImage) image = draw_once(sketch_finish(&sketch));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double outside = fabs(hypot(x - 31.5, y - 31.5) - 20) - 4;
            if (fabs(outside) > 0.3)
                assert_pixel(image, x, y, outside < 0 ? 64 : 0);
        }
    }
}

static void test_a_strip_breaks_and_tiles(void)
{
    const Particle points[] = {
        {.position = {-2}, .direction = {1}, .size = 1, WHITE, .joins_next = true},
        {.position = {0}, .direction = {1}, .size = 1, WHITE, .turns = 1},
        {.position = {1}, .direction = {1}, .size = 1, WHITE, .joins_next = true},
        {.position = {2}, .direction = {1}, .size = 1, WHITE},
    };
    const GessoParticleBatch batch = {.drawn_as = GESSO_DRAWN_STRIPS, .strip_length = 2};
    Sketch sketch = {0};
    sketch_add(&sketch, material_showing("float2", "TEXCOORD0", "float4(v / 2, front, 1)"), batch, points, 4);
    g_autoptr(GessoImage) image = draw_once(sketch_finish(&sketch));
    g_assert_cmpint(find_cover(image).count, ==, 48 * 16);
    assert_pixel(image, 20, 27, 255 * 20.5 / 32, 255 * 3.5 / 32, 255);

    g_autoptr(GessoImage) stripes = gesso_image_new(2, 1, 1, 1, GESSO_PIXELS_RGBA8);
    stripes->pixels[0] = stripes->pixels[3] = stripes->pixels[5] = stripes->pixels[7] = 255;
    Sketch tiled = {.looks = {{.texture = stripes}}};
    sketch_add(&tiled, stock_material("sprite-2d"), batch, points, 4);
    g_autoptr(GessoImage) repeated = draw_once(sketch_finish(&tiled));
    assert_pixel(repeated, 20, 30, 255 * 15.0 / 16, 255 * 1.0 / 16);
}

static void check_input(const char *semantic, double red, double green, double blue)
{
    const Particle particle = {
        .position = {0.1f, 0.2f, 0.3f},
        .size = 0.8f,
        .colour = {0.9f, 0.5f, 0.1f, 1},
        .life = 0.25f,
        .random = 0.75f,
        .direction = {0.4f, 0.5f, 0.6f},
        .custom = {0.7f, 0.1f, 0.3f, 1},
        .turns = 0.125f,
    };
    g_test_message("%s", semantic);
    g_autoptr(GessoImage) image =
        draw_once(scene_of(material_showing("float3", semantic, "float4(v, 1)"), BATCH(0), particle));
    assert_pixel(image, 32, 30, 255 * red, 255 * green, 255 * blue);
}

static void test_inputs(void)
{
    check_input("COLOR", 0.9, 0.5, 0.1);
    check_input("NORMAL", 0, 0, 1);
    check_input("TANGENT", G_SQRT2 / 2, G_SQRT2 / 2, 0);
    check_input("PARTICLE_LIFE", 0.25, 0.25, 0.25);
    check_input("PARTICLE_RANDOM", 0.75, 0.75, 0.75);
    check_input("PARTICLE_SIZE", 0.8, 0.8, 0.8);
    check_input("PARTICLE_CENTRE", 0.1, 0.2, 0.3);
    check_input("PARTICLE_VELOCITY", 0.4, 0.5, 0.6);
    check_input("PARTICLE_CUSTOM", 0.7, 0.1, 0.3);
}

static void test_a_short_record_does_not_read_the_next(void)
{
    const Particle particles[] = {{.size = 1}, {.position = {1.1f, 1.1f, 1.1f}, .size = 0.1f}};
    Sketch sketch = {0};
    sketch_add(&sketch, material_showing("float4", "PARTICLE_CUSTOM", "0.5 + v"),
               BATCH(.stride = sizeof(GessoParticleRecord)), particles, 2);
    g_autoptr(GessoImage) image = draw_once(sketch_finish(&sketch));
    assert_pixel(image, 32, 32, 127.5, 127.5, 127.5);
}

static void test_a_mesh_is_like_a_particle_in_mid_life(void)
{
    g_autoptr(GessoScene) scene = scene_with_passes(
        "quad",
        LINEAR "float4 PS(GessoPixel p) : SV_Target { return float4(p.Life, p.NextUV.x, GessoSoftFade(1), 1); }",
        PASS_WITH("GessoVS()", "PS()", ""));
    scene->raw = true;
    assert_shows(scene, 127.5, 127.5, 255);
}

static void test_no_stage_need_write_particle_values(void)
{
    g_autoptr(GessoScene) scene = scene_with_passes(
        "quad",
        LINEAR "float4 Own(float3 p : POSITION, out float4 t[5] : TEXCOORD0, out float4 c : COLOR) : SV_Position\n"
               "{ for (int i = 0; i < 5; i++) t[i] = 0; c = 0.5; return float4(p.xy, 0.5, 1); }\n"
               "float4 PS(GessoPixel p) : SV_Target { return p.Colour + p.Life; }",
        PASS_WITH("Own()", "PS()", ""));
    scene->raw = true;
    assert_shows(scene, 127.5, 127.5, 127.5);
}

/* Three cells by two, each of one grey, of which five are frames. */
static double show_frame(float frame, bool blend_frames)
{
    g_autoptr(GessoImage) sheet = gesso_image_new(12, 8, 1, 1, GESSO_PIXELS_RGBA8);
    for (size_t i = 0; i < sheet->size; i++)
        sheet->pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(10 + 40 * (i / 4 % 12 / 4 + i / 4 / 48 * 3));
    Sketch sketch = {.looks = {{.texture = sheet}}};
    sketch_add(&sketch, stock_material("sprite-2d"),
               BATCH(.columns = 3, .rows = 2, .frames = 5, .blend_frames = blend_frames),
               &PARTICLE(.size = 2, .frame = frame / 6), 1);
    g_autoptr(GessoImage) image = draw_once(sketch_finish(&sketch));
    return pixel_at(image, 32, 32)[0];
}

static void test_flipbook(void)
{
    for (int cell = 0; cell < 5; cell++) {
        g_assert_cmpfloat(show_frame((float)cell, false), ==, 10 + 40 * cell);
        g_assert_cmpfloat(show_frame((float)cell + 0.9f, false), ==, 10 + 40 * cell);
    }
    g_assert_cmpfloat_with_epsilon(show_frame(2.25f, true), 0.75 * 90 + 0.25 * 130, 1.1);
    g_assert_cmpfloat_with_epsilon(show_frame(4.5f, true), 0.5 * 170 + 0.5 * 10, 1.1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-shapes/size-aspect-pivot-rotation", test_size_aspect_pivot_and_rotation);
    g_test_add_func("/particle-shapes/facings", test_facings);
    g_test_add_func("/particle-shapes/any-camera", test_a_sprite_faces_any_camera);
    g_test_add_func("/particle-shapes/every-record-once", test_every_record_is_drawn_once);
    g_test_add_func("/particle-shapes/speck", test_a_speck_keeps_its_light_wherever_it_is);
    g_test_add_func("/particle-shapes/meshes", test_meshes);
    g_test_add_func("/particle-shapes/strip-is-seamless", test_a_strip_has_no_crack_and_no_overlap);
    g_test_add_func("/particle-shapes/strip-breaks-and-tiles", test_a_strip_breaks_and_tiles);
    g_test_add_func("/particle-shapes/inputs", test_inputs);
    g_test_add_func("/particle-shapes/short-record", test_a_short_record_does_not_read_the_next);
    g_test_add_func("/particle-shapes/mesh-as-particle", test_a_mesh_is_like_a_particle_in_mid_life);
    g_test_add_func("/particle-shapes/optional-values", test_no_stage_need_write_particle_values);
    g_test_add_func("/particle-shapes/flipbook", test_flipbook);
    return run_drawing_tests();
}
