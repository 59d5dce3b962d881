#include "resources/formats/environment.h"
#include "resources/formats/vector.h"
#include "tests/support/support.h"

#include <string.h>

static GessoEnvironment *prepare(vec3s (*light)(vec3s direction), int width)
{
    g_autoptr(GessoImage) panorama = gesso_image_new(width, width / 2, 1, 1, GESSO_PIXELS_RGBA16F);
    uint16_t *out = (uint16_t *)panorama->pixels;
    for (int y = 0; y < panorama->height; y++) {
        for (int x = 0; x < width; x++, out += 4) {
            const float right = 2 * GLM_PIf * ((x + 0.5f) / width - 0.5f);
            const float down = GLM_PIf * (y + 0.5f) / panorama->height;
            const vec3s colour = light(gesso_vec3(sinf(down) * sinf(right), cosf(down), -sinf(down) * cosf(right)));
            for (int channel = 0; channel < 3; channel++)
                out[channel] = gesso_half_from_float(colour.raw[channel]);
        }
    }
    return gesso_environment_new_from_panorama(panorama);
}

static float get_irradiance(const GessoEnvironment *environment, vec3s n, int channel)
{
    const float terms[9] = {
        1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
    float sum = 0;
    for (int i = 0; i < 9; i++)
        sum += terms[i] * environment->irradiance[i][channel];
    return sum;
}

/* By the table of cube faces in the OpenGL specification. */
static float get_reflection(const GessoEnvironment *environment, vec3s r, int mip, int channel)
{
    const float faces[6][3] = {{-r.z, -r.y, r.x}, {r.z, -r.y, -r.x}, {r.x, r.z, r.y},
                               {r.x, -r.z, -r.y}, {r.x, -r.y, r.z},  {-r.x, -r.y, -r.z}};
    int face = 0;
    for (int i = 1; i < 6; i++)
        face = faces[i][2] > faces[face][2] ? i : face;
    const int side = environment->reflections->width >> mip;
    const int s = MIN((int)((faces[face][0] / faces[face][2] + 1) / 2 * side), side - 1);
    const int t = MIN((int)((faces[face][1] / faces[face][2] + 1) / 2 * side), side - 1);
    const uint16_t *texels = (const uint16_t *)gesso_image_get_pixels(environment->reflections, mip, face);
    return gesso_half_to_float(texels[(t * side + s) * 4 + channel]);
}

static vec3s pick_direction(int index)
{
    return gesso_direction(137.5f * index, 85 * sinf(index));
}

static void test_even_light_stays_even(void)
{
    g_autoptr(GessoImage) panorama = gesso_image_new(1, 1, 1, 1, GESSO_PIXELS_RGBA8);
    memset(panorama->pixels, 128, panorama->size);
    const float linear = 0.2158f;
    g_autoptr(GessoEnvironment) environment = gesso_environment_new_from_panorama(panorama);
    for (int i = 0; i < 200; i++) {
        g_assert_cmpfloat_with_epsilon(get_irradiance(environment, pick_direction(i), i % 3), linear, 1e-3);
        for (int mip = 0; mip < environment->reflections->mips; mip++)
            g_assert_cmpfloat_with_epsilon(get_reflection(environment, pick_direction(i), mip, i % 3), linear, 1e-3);
    }
}

static vec3s light_by_direction(vec3s direction)
{
    return glms_vec3_adds(direction, 1);
}

/* A cosine lobe, which GGX of roughness 1 is, keeps two thirds of a linear slope. */
static void test_directions_are_kept(void)
{
    g_autoptr(GessoEnvironment) environment = prepare(light_by_direction, 1500);
    const int roughest = environment->reflections->mips - 1;
    for (int i = 0; i < 300; i++) {
        const vec3s way = pick_direction(i);
        const int axis = i % 3;
        g_assert_cmpfloat_with_epsilon(get_reflection(environment, way, 0, axis), 1 + way.raw[axis], 0.01);
        g_assert_cmpfloat_with_epsilon(get_irradiance(environment, way, axis), 1 + way.raw[axis] * 2 / 3, 0.005);
        g_assert_cmpfloat_with_epsilon(get_reflection(environment, way, roughest, axis), 1 + way.raw[axis] * 2 / 3,
                                       0.1);
    }
}

static float get_second_band(vec3s d)
{
    return d.x * d.y + 0.5f * d.y * d.z - d.x * d.z + d.x * d.x - d.z * d.z;
}

static vec3s light_of_second_band(vec3s direction)
{
    return gesso_vec3(3 + get_second_band(direction), direction.y > 0 ? NAN : -5, 0);
}

static void test_a_matt_surface_keeps_a_quarter_of_the_second_band(void)
{
    g_autoptr(GessoEnvironment) environment = prepare(light_of_second_band, 256);
    for (int i = 0; i < 100; i++) {
        const vec3s way = pick_direction(i);
        g_assert_cmpfloat_with_epsilon(get_irradiance(environment, way, 0), 3 + get_second_band(way) / 4, 0.005);
        g_assert_cmpfloat(get_irradiance(environment, way, 1), ==, 0); /* What is no light counts as dark. */
    }
}

static void test_the_studio_lights_every_side(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoEnvironment) studio = gesso_environment_load_studio(problems);
    test_assert_no_problems(problems);
    float brightest = 0;
    for (int i = 0; i < 500; i++) {
        g_assert_cmpfloat_with_epsilon(get_irradiance(studio, pick_direction(i), 1), 0.45, 0.35);
        brightest = MAX(brightest, get_reflection(studio, pick_direction(i), 0, 1));
    }
    g_assert_cmpfloat(brightest, >, 2);

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    gesso_environment_write(studio, bytes);
    g_assert_null(gesso_environment_read(&(GessoReader){.data = bytes->data, .left = bytes->len - 1}));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/environment/even-light-stays-even", test_even_light_stays_even);
    g_test_add_func("/environment/directions-are-kept", test_directions_are_kept);
    g_test_add_func("/environment/second-band", test_a_matt_surface_keeps_a_quarter_of_the_second_band);
    g_test_add_func("/environment/the-studio-lights-every-side", test_the_studio_lights_every_side);
    return test_run();
}
