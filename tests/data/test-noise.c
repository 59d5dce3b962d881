/* Draws lib/noise.fxh, and compares it with its definition and with what the manual says of it. */
#include "resources/formats/image-file.h"
#include "tests/runtime/drawing.h"

#include <math.h>

enum { SIDE = 64, COUNT = SIDE * SIDE };

typedef enum { PERLIN, FRACTAL, TURBULENCE, QUICK, QUICK_FRACTAL } Kind;

/* Pixel (x, y) is at origin + x * across + y * down. */
typedef struct {
    double origin[3], across[3], down[3];
} Grid;

static const Grid scattered = {{-31.3, -17.9, -40.1}, {0.937, 0.211, 0.373}, {-0.173, 0.871, 0.619}};
static const Grid whole_numbers = {{-30, -20, -50}, {1, 0, 1}, {0, 1, 1}};
static const Grid fine = {{-0.31, -0.33, -0.6}, {0.01, 0.002, 0.004}, {0, 0.01, 0.013}};

/* Red and green hold 16 bits of a value from -2 to 2. */
static const char probe[] = "#include \"lib/noise.fxh\"\n"
                            "float3 Origin, Across, Down; float Kind, Blur;\n"
                            "float4 Probe(float2 at) {\n"
                            "  float3 p = Origin + floor(at.x) * Across + floor(at.y) * Down;\n"
                            "  float all[5] = {GessoPerlin(p), GessoFractal(p, 3, Blur), GessoTurbulence(p, 3, Blur),\n"
                            "                  GessoQuickNoise(p), GessoQuickFractal(p, 3, Blur)};\n"
                            "  float level = (all[(int)Kind] + 2) / 4 * 255;\n"
                            "  return float4(floor(level) / 255, frac(level), 0, 1); }";

static double *measure(Kind kind, const Grid *grid, double blur)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", probe, "Probe(v.pos.xy)", "");
    scene->raw = true;
    GessoBinding *lattice = binding_of(scene, "gessoNoiseLattice");
    lattice->image = gesso_image_load(lattice->file, NULL);
    for (int axis = 0; axis < 3; axis++) {
        binding_of(scene, "Origin")->numbers[axis] = grid->origin[axis];
        binding_of(scene, "Across")->numbers[axis] = grid->across[axis];
        binding_of(scene, "Down")->numbers[axis] = grid->down[axis];
    }
    binding_of(scene, "Kind")->numbers[0] = kind;
    binding_of(scene, "Blur")->numbers[0] = blur;
    g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
    double *values = g_new(double, COUNT);
    for (int i = 0; i < COUNT; i++)
        values[i] = (picture->pixels[i * 4] + picture->pixels[i * 4 + 1] / 255.0) / 255 * 4 - 2;
    return values;
}

static void find_place(const Grid *grid, int pixel, double place[3])
{
    const int row = pixel / SIDE;
    for (int axis = 0; axis < 3; axis++)
        place[axis] = grid->origin[axis] + pixel % SIDE * grid->across[axis] + row * grid->down[axis];
}

static unsigned choose_gradient(const int corner[3])
{
    uint32_t hash = corner[0] * 0x8da6b343U + corner[1] * 0xd8163841U + corner[2] * 0xcb1ab31fU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    hash = (hash ^ hash >> 13) * 0x297a2d39U;
    return (hash >> 16) * 12 >> 16;
}

/* The gradients and the fade are those of Perlin's "Improving Noise". */
static double perlin(const double place[3])
{
    static const int gradients[12][3] = {{1, 1, 0},  {-1, 1, 0},  {1, -1, 0}, {-1, -1, 0}, {1, 0, 1},  {-1, 0, 1},
                                         {1, 0, -1}, {-1, 0, -1}, {0, 1, 1},  {0, -1, 1},  {0, 1, -1}, {0, -1, -1}};
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        int corner[3];
        for (int axis = 0; axis < 3; axis++)
            corner[axis] = (int)floor(place[axis]) + (i >> axis & 1);
        double ramp = 0;
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const double t = 1 - fabs(place[axis] - corner[axis]);
            ramp += gradients[choose_gradient(corner)][axis] * (place[axis] - corner[axis]);
            weight *= 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
        }
        sum += weight * ramp;
    }
    return sum;
}

static void test_matches_its_definition(void)
{
    g_autofree double *plain = measure(PERLIN, &scattered, 0);
    g_autofree double *fractal = measure(FRACTAL, &scattered, 0);
    g_autofree double *turbulence = measure(TURBULENCE, &scattered, 0);
    for (int i = 0; i < COUNT; i++) {
        double place[3];
        double octaves[3];
        find_place(&scattered, i, place);
        for (int octave = 0; octave < 3; octave++) {
            octaves[octave] = perlin(place) / (2 << octave);
            /* Half a turn about the diagonal. */
            const double along = (place[0] + place[1] + place[2]) / 3;
            for (int axis = 0; axis < 3; axis++)
                place[axis] = 2 * (2 * along - place[axis]) + 7.31;
        }
        g_assert_cmpfloat_with_epsilon(plain[i], 2 * octaves[0], 1e-3);
        g_assert_cmpfloat_with_epsilon(fractal[i], octaves[0] + octaves[1] + octaves[2], 1e-3);
        g_assert_cmpfloat_with_epsilon(turbulence[i], fabs(octaves[0]) + fabs(octaves[1]) + fabs(octaves[2]), 1e-3);
    }
}

static void test_is_zero_at_whole_numbers(void)
{
    g_autofree double *values = measure(PERLIN, &whole_numbers, 0);
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpfloat_with_epsilon(values[i], 0, 1e-4);
}

static void test_range_and_mean(void)
{
    for (Kind kind = PERLIN; kind <= QUICK_FRACTAL; kind++) {
        g_autofree double *values = measure(kind, &scattered, 0);
        double mean = 0;
        double most = 0;
        for (int i = 0; i < COUNT; i++) {
            mean += values[i] / COUNT;
            most = fmax(most, fabs(values[i]));
        }
        g_assert_cmpfloat(most, <, 1.04);
        g_assert_cmpfloat(most, >, 0.4);
        if (kind != TURBULENCE)
            g_assert_cmpfloat_with_epsilon(mean, 0, 0.02);
        if (kind == PERLIN || kind == QUICK)
            continue;
        /* From afar a sum is even, and no lighter or darker. */
        g_autofree double *blurred = measure(kind, &scattered, 1);
        for (int i = 0; i < COUNT; i++)
            g_assert_cmpfloat_with_epsilon(blurred[i], mean, 0.02);
    }
}

/* The grid crosses the sides of cells on all three axes, where the quick form also wraps round its texture. */
static void test_is_continuous(void)
{
    for (Kind kind = PERLIN; kind <= QUICK_FRACTAL; kind++) {
        g_autofree double *values = measure(kind, &fine, 0);
        for (int i = SIDE; i < COUNT; i++) {
            g_assert_cmpfloat_with_epsilon(values[i], values[i - SIDE], 0.07);
            if (i % SIDE > 0)
                g_assert_cmpfloat_with_epsilon(values[i], values[i - 1], 0.07);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/noise/matches-its-definition", test_matches_its_definition);
    g_test_add_func("/noise/is-zero-at-whole-numbers", test_is_zero_at_whole_numbers);
    g_test_add_func("/noise/range-and-mean", test_range_and_mean);
    g_test_add_func("/noise/is-continuous", test_is_continuous);
    return run_drawing_tests();
}
