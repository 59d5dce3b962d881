/* The maps of data/effects/level/ocean.fx. */
#include "data/textures/pattern.h"
#include "resources/formats/image-file.h"

#include <cglm/struct/vec4.h>

enum { SIDE = TEXTURE_SIDE, TEXELS = SIDE * SIDE };

/* Lengths are in waves across the texture. */
typedef struct {
    int count;
    float fewest, most;
    float spread; /* Radians either side of the way to the right. */
    guint32 seed;
} Spectrum;

/* For each texel: the slopes right and down, and those of a quarter of a period later. Their root mean square is 1. */
static vec4s *sum_waves(Spectrum spectrum)
{
    float sines[SIDE];
    for (int i = 0; i < SIDE; i++)
        sines[i] = sinf(2 * GLM_PIf * (float)i / SIDE);
    vec4s *slopes = g_new0(vec4s, TEXELS);
    g_autoptr(GRand) lots = g_rand_new_with_seed(spectrum.seed);
    for (int wave = 0; wave < spectrum.count; wave++) {
        const double number = spectrum.fewest * pow(spectrum.most / spectrum.fewest, g_rand_double(lots));
        const double first = g_rand_double(lots);
        const double heading = spectrum.spread * (first - g_rand_double(lots));
        const int right = (int)lrint(number * cos(heading));
        const int down = (int)lrint(number * sin(heading));
        const int start = g_rand_int_range(lots, 0, SIDE);
        const float scale = sqrtf(2.0F / (float)spectrum.count) / hypotf((float)right, (float)down);
        const vec2s way = {{scale * (float)right, scale * (float)down}};
        for (int i = 0; i < TEXELS; i++) {
            const unsigned phase = (unsigned)(start + right * (i % SIDE) + down * (i / SIDE));
            const float now = sines[(phase + SIDE / 4) % SIDE];
            const float later = sines[phase % SIDE];
            slopes[i] = glms_vec4_add(slopes[i], (vec4s){{way.x * now, way.y * now, way.x * later, way.y * later}});
        }
    }
    return slopes;
}

static uint8_t to_byte(float share)
{
    return (uint8_t)lrintf(255 * glm_clamp_zo(share));
}

static void paint_ripples(uint8_t *pixels)
{
    g_autofree vec4s *slopes = sum_waves((Spectrum){260, 9, 36, 1.35F, 1});
    for (int i = 0; i < 4 * TEXELS; i++)
        pixels[i] = to_byte(128 / 255.0F + 0.16F * slopes[i / 4].raw[i % 4]);
}

static int wrap(int x, int y)
{
    return (int)((unsigned)y % SIDE * SIDE + (unsigned)x % SIDE);
}

static void add_light(float *light, float x, float y, float amount)
{
    const int left = (int)floorf(x);
    const int top = (int)floorf(y);
    for (int i = 0; i < 4; i++) {
        const int column = left + i % 2;
        const int row = top + i / 2;
        light[wrap(column, row)] += amount * (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
    }
}

/* Rays are bent by waves and gathered on a floor at about the depth where they come to a focus. The mean is 1. */
static float *gather_caustics(void)
{
    enum { RAYS = 3 };
    const float shift = 7.5F;
    g_autofree vec4s *slopes = sum_waves((Spectrum){70, 8, 17, 2 * GLM_PIf, 2});
    float *light = g_new0(float, TEXELS);
    for (int i = 0; i < TEXELS * RAYS * RAYS; i++) {
        const int x = i % (SIDE * RAYS) / RAYS;
        const int y = i / (SIDE * RAYS) / RAYS;
        const float right = (float)(i % RAYS) / RAYS;
        const float down = (float)(i / (SIDE * RAYS) % RAYS) / RAYS;
        const vec4s slope =
            glms_vec4_lerp(glms_vec4_lerp(slopes[wrap(x, y)], slopes[wrap(x + 1, y)], right),
                           glms_vec4_lerp(slopes[wrap(x, y + 1)], slopes[wrap(x + 1, y + 1)], right), down);
        add_light(light, (float)x + right + shift * slope.x, (float)y + down + shift * slope.y, 1.0F / (RAYS * RAYS));
    }
    return light;
}

/* Lace: holes of several sizes, between which foam lasts longest. */
static float find_foam(float u, float v)
{
    const float bent_u = u + 0.06F * cloud_noise(u, v, 8, 4, 1);
    const float bent_v = v + 0.06F * cloud_noise(u, v, 8, 4, 2);
    const Cell large = find_cell(bent_u, bent_v, 11, 3);
    const Cell middling = find_cell(bent_u, bent_v, 29, 6);
    const Cell small = find_cell(u, v, 83, 9);
    return 0.2F * large.nearest - 0.9F * sqrtf(fmaxf(large.border, 0)) - 0.7F * sqrtf(fmaxf(middling.border, 0)) +
           0.35F * small.nearest + 0.5F * cloud_noise(u, v, 4, 6, 12);
}

typedef struct {
    float value;
    int texel;
} Ranked;

static int compare_ranks(const void *first, const void *second)
{
    const Ranked *a = first;
    const Ranked *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value) : a->texel - b->texel;
}

/* Each level of red is as common as any other, so a threshold covers as much as it says. */
static void paint_foam(uint8_t *pixels)
{
    g_autofree float *light = gather_caustics();
    g_autofree Ranked *ranks = g_new(Ranked, TEXELS);
    for (size_t i = 0; i < TEXELS; i++) {
        const size_t row = i / SIDE;
        const float u = ((float)(i % SIDE) + 0.5F) / SIDE;
        const float v = ((float)row + 0.5F) / SIDE;
        ranks[i] = (Ranked){find_foam(u, v), (int)i};
        pixels[4 * i + 1] = to_byte(light[i] / 4);
        pixels[4 * i + 2] = to_byte(0.5F + 1.1F * cloud_noise(u, v, 8, 3, 20));
        pixels[4 * i + 3] = UINT8_MAX;
    }
    qsort(ranks, TEXELS, sizeof *ranks, compare_ranks);
    for (int i = 0; i < TEXELS; i++)
        pixels[4 * (size_t)ranks[i].texel] = to_byte((float)i / TEXELS);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        g_printerr("usage: make-ocean-textures foam|ripples OUT.png\n");
        return 2;
    }
    g_autoptr(GessoImage) image = gesso_image_new(SIDE, SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    (g_str_equal(argv[1], "foam") ? paint_foam : paint_ripples)(image->pixels);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool is_written = gesso_image_save_png(image, argv[2], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return is_written ? 0 : 1;
}
