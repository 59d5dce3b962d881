/* A build step: the two maps of effects/particles/lit-smoke.fx. Four puffs are heaped from balls in a grid of cells,
 * and each is lit along the grid's six directions. X runs right, Y up and Z away from the eye, each from -1 to 1. */
#include "resources/formats/image-file.h"
#include "resources/formats/vector.h"

#include <stdlib.h>

#define SIDE 160
#define DEPTH 80
#define CELLS ((size_t)SIDE * SIDE * DEPTH)
#define GENERATIONS 4
#define SOFTNESS 0.1f   /* How far inside a ball the smoke has its full density. */
#define EXTINCTION 5.5f /* In a unit of length, at that density. */
#define REACH 0.96f

static const int counts[] = {SIDE, SIDE, DEPTH};
static const size_t strides[] = {1, SIDE, (size_t)SIDE *SIDE};

typedef struct {
    vec3s middle;
    float radius;
} Ball;

static vec3s place_of(int x, int y, int z)
{
    return gesso_vec3((2.0f * (float)x + 1) / SIDE - 1, (2.0f * (float)y + 1) / SIDE - 1,
                      (2.0f * (float)z + 1) / DEPTH - 1);
}

static void add_ball(float *density, Ball ball)
{
    const float outer = ball.radius + SOFTNESS / 2;
    int first[3];
    int last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = MAX((int)((ball.middle.raw[axis] - outer + 1) / 2 * (float)counts[axis]), 0);
        last[axis] = MIN((int)((ball.middle.raw[axis] + outer + 1) / 2 * (float)counts[axis]), counts[axis] - 1);
    }
    for (int z = first[2]; z <= last[2]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            for (int x = first[0]; x <= last[0]; x++) {
                float *cell = &density[x + y * strides[1] + z * strides[2]];
                const float inside = outer - glms_vec3_distance(place_of(x, y, z), ball.middle);
                *cell = fmaxf(*cell, glm_smoothstep(0, 1.5f * SOFTNESS, inside));
            }
        }
    }
}

static float draw_lot(GRand *random, float least, float most)
{
    return (float)g_rand_double_range(random, least, most);
}

/* Smaller balls bud from each, as on a cauliflower. */
static void heap_puff(float *density, guint32 seed)
{
    static const int buds[GENERATIONS] = {12, 8, 6, 0};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) balls = g_array_new(FALSE, FALSE, sizeof(Ball));
    g_array_append_vals(balls, &(Ball){.radius = 0.42f}, 1);
    for (guint generation = 0, next = 0; generation < GENERATIONS; generation++) {
        for (const guint end = balls->len; next < end; next++) {
            const Ball parent = g_array_index(balls, Ball, next);
            add_ball(density, parent);
            for (int i = 0; i < buds[generation]; i++) {
                const float turn = draw_lot(random, 0, 360);
                const vec3s way = gesso_direction(turn, glm_deg(asinf(draw_lot(random, -1, 1))));
                const Ball bud = {gesso_vec3_add_scaled(parent.middle, way, parent.radius),
                                  parent.radius * draw_lot(random, 0.36f, 0.62f)};
                if (glms_vec3_norm(bud.middle) + bud.radius + SOFTNESS / 2 < REACH)
                    g_array_append_val(balls, bud);
            }
        }
    }
}

/* Light that has been scattered many times goes much further than what comes straight. */
static float let_through(float thickness)
{
    return 0.8f / ((1 + thickness) * (1 + 0.6f * thickness)) + 0.2f / (1 + 0.35f * thickness);
}

/* Each cell's share of its pixel; and in `opacity`, their sum. */
static void find_shares(const float *density, float *shares, float *opacity)
{
    for (size_t i = 0; i < CELLS; i++) {
        float *covered = &opacity[i % strides[2]];
        shares[i] = density[i] > 0 ? (1 - *covered) * (1 - expf(-density[i] * EXTINCTION * 2 / DEPTH)) : 0;
        *covered += shares[i];
    }
}

/* Adds to each pixel what it shows of a light at the far or the near end of that axis. */
static void shine(const float *density, const float *shares, int axis, bool from_far_end, float *light)
{
    const size_t stride = strides[axis];
    const size_t span = stride * counts[axis];
    const float step = EXTINCTION * 2 / (float)counts[axis];
    g_autofree float *thickness = g_new0(float, CELLS / counts[axis]);
    for (size_t first = 0, line = 0; first < CELLS; first += span, line += stride) {
        for (int along = 0; along < counts[axis]; along++) {
            const size_t start = first + stride * (from_far_end ? counts[axis] - 1 - along : along);
            for (size_t i = 0; i < stride; i++) {
                if (density[start + i] == 0)
                    continue;
                light[(start + i) % strides[2]] += shares[start + i] * let_through(thickness[line + i]);
                thickness[line + i] += step * density[start + i];
            }
        }
    }
}

static uint8_t *find_pixel(GessoImage *map, int puff, size_t pixel)
{
    const size_t x = (size_t)(puff % 2) * SIDE + pixel % SIDE;
    const size_t y = (size_t)(puff / 2) * SIDE + SIDE - 1 - pixel / SIDE;
    return map->pixels + 4 * (y * map->width + x);
}

static void paint_puff(GessoImage *maps[2], int puff)
{
    g_autofree float *density = g_new0(float, CELLS);
    g_autofree float *shares = g_new(float, CELLS);
    g_autofree float *opacity = g_new0(float, strides[2]);
    heap_puff(density, 11 + puff);
    find_shares(density, shares, opacity);
    for (int way = 0; way < 6; way++) {
        g_autofree float *light = g_new0(float, strides[2]);
        shine(density, shares, way % 3, way < 3, light);
        for (size_t i = 0; i < strides[2]; i++) {
            const float mean = (light[i] + 0.0007f) / (opacity[i] + 0.001f); /* Clear pixels are filtered in too. */
            uint8_t *pixel = find_pixel(maps[way / 3], puff, i);
            pixel[way % 3] = (uint8_t)lrintf(255 * sqrtf(fminf(mean, 1)));
            pixel[3] = way < 3 ? (uint8_t)lrintf(255 * opacity[i]) : 255;
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        g_printerr("Usage: make-six-way RIGHT-TOP-BACK.png LEFT-BOTTOM-FRONT.png\n");
        return 2;
    }
    g_autoptr(GessoImage) first = gesso_image_new(2 * SIDE, 2 * SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    g_autoptr(GessoImage) second = gesso_image_new(2 * SIDE, 2 * SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int puff = 0; puff < 4; puff++)
        paint_puff((GessoImage *[]){first, second}, puff);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool written =
        gesso_image_save_png(first, argv[1], problems) && gesso_image_save_png(second, argv[2], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
