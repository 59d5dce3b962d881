#include "runtime/render/atmosphere/air.h"

#include <glib.h>

#define TOP 90000.0f
#define DROPLETS_LOSS 1.1f  /* They absorb a little too. */
#define DROPLETS_LEAN 0.76f /* The mean cosine of the angle by which they turn light. */
#define OZONE_HEIGHT 25000.0f
#define OZONE_REACH 15000.0f /* Above and below that. */
#define SUN_RADIUS 0.006f    /* As a rise. It sets over a little more than its own width. */
#define MOST_ABOVE 1.2f      /* From the horizon to the zenith, as a rise, at the top of the air. */
#define ALBEDO 0.2f

enum { ROWS = 32, DIRECT_COLUMNS = 48, GLOW_ROWS = 12, GLOW_COLUMNS = 49 };
enum { DIRECT_STEPS = 24, GLOW_STEPS = 12, GLOW_RISES = 8, GLOW_TURNS = 3 };

/* Hansen and Travis's optical depths, spread over GESSO_MOLECULES_HEIGHT. */
const vec3s gesso_molecules_scatter = {{6.17e-6f, 12.16e-6f, 27.66e-6f}};
const vec3s gesso_ozone_absorbs = {{2.3e-6f, 2.7e-6f, 0.14e-6f}};

/* Rows go by the root of the height, and columns by the root of how far the sun is above that height's horizon. */
struct GessoAir {
    float droplets;
    vec3s direct[ROWS][DIRECT_COLUMNS];
    vec3s glow[GLOW_ROWS][GLOW_COLUMNS]; /* The mean radiance from all round. Half its columns are below the horizon. */
};

float gesso_air_get_horizon(float height)
{
    return (float)(-sqrt(height * (2 * GESSO_EARTH_RADIUS + height)) / (GESSO_EARTH_RADIUS + height));
}

static float get_row_height(int row, int rows)
{
    const float share = (float)row / (float)(rows - 1);
    return TOP * share * share;
}

/* `row` and `column` run from 0 to 1. */
static inline vec3s look_up(const vec3s *table, int rows, int columns, float row, float column)
{
    const float y = MIN(row, 0.9999f) * (float)(rows - 1);
    const float x = MIN(column, 0.9999f) * (float)(columns - 1);
    const vec3s *first = table + (ptrdiff_t)y * columns + (int)x;
    const float down = y - (float)(int)y;
    const float right = x - (float)(int)x;
    vec3s found;
    for (int i = 0; i < 3; i++) {
        const float upper = first[0].raw[i] + right * (first[1].raw[i] - first[0].raw[i]);
        const float lower = first[columns].raw[i] + right * (first[columns + 1].raw[i] - first[columns].raw[i]);
        found.raw[i] = upper + down * (lower - upper);
    }
    return found;
}

/* `above` is the sun's rise, less that of the horizon. */
static inline vec3s find_direct(const GessoAir *air, float row, float above)
{
    if (above <= -SUN_RADIUS)
        return gesso_vec3(0, 0, 0);
    const vec3s light = look_up(&air->direct[0][0], ROWS, DIRECT_COLUMNS, row, sqrtf(MAX(above, 0) * (1 / MOST_ABOVE)));
    return above < SUN_RADIUS ? glms_vec3_scale(light, 0.5f + 0.5f * above / SUN_RADIUS) : light;
}

static inline vec3s find_glow(const GessoAir *air, float row, float above)
{
    const float column = 0.5f + 0.5f * copysignf(sqrtf(fabsf(above)), above);
    return look_up(&air->glow[0][0], GLOW_ROWS, GLOW_COLUMNS, row, MAX(column, 0));
}

vec3s gesso_air_get_sunlight(const GessoAir *air, float height, float sun_rise)
{
    return find_direct(air, sqrtf(height / TOP), sun_rise - gesso_air_get_horizon(height));
}

static double measure_ray(double radius, float height, float rise)
{
    const bool meets_ground = rise < gesso_air_get_horizon(height);
    const double end = GESSO_EARTH_RADIUS + (meets_ground ? 0 : TOP);
    const double root = sqrt(MAX(radius * radius * ((double)rise * rise - 1) + end * end, 0));
    return MAX(-radius * rise + (meets_ground ? -root : root), 0);
}

/* Steps grow longer as they go, as the air near the eye counts for most. */
void gesso_air_trace(const GessoAir *air, float height, float rise, int steps, GessoAirPath *path)
{
    const double start = GESSO_EARTH_RADIUS + height;
    const double whole = measure_ray(start, height, rise);
    path->start_radius = (float)start;
    path->count = steps;
    path->clearness = gesso_vec3(1, 1, 1);
    for (int i = 0; i < steps; i++) {
        const double distance = whole * (i * i + i + 0.5) / (steps * steps);
        const float length = (float)(whole * (2 * i + 1) / (steps * steps));
        const double radius = sqrt(start * start + distance * (distance + 2 * start * rise));
        const float there = (float)MAX(radius - GESSO_EARTH_RADIUS, 0);
        const float molecules = expf(-there / GESSO_MOLECULES_HEIGHT);
        const float droplets = air->droplets * expf(-there / GESSO_DROPLETS_HEIGHT);
        const float ozone = MAX(1 - fabsf(there - OZONE_HEIGHT) / OZONE_REACH, 0);
        path->steps[i].distance = (float)distance;
        path->steps[i].radius = (float)radius;
        path->steps[i].row = sqrtf(there / TOP);
        path->steps[i].horizon = gesso_air_get_horizon(there);
        for (int c = 0; c < 3; c++) {
            const float scattered = molecules * gesso_molecules_scatter.raw[c];
            const float lost = scattered + DROPLETS_LOSS * droplets + ozone * gesso_ozone_absorbs.raw[c];
            const float kept = expf(-lost * length);
            const float seen = path->clearness.raw[c] * (kept < 0.999f ? (1 - kept) / lost : length);
            path->steps[i].molecules.raw[c] = seen * scattered;
            path->steps[i].droplets.raw[c] = seen * droplets;
            path->clearness.raw[c] *= kept;
        }
    }
}

/* The phases are the shares of scattered light that go along the ray, for each steradian. */
static GessoAirLight gather(const GessoAir *air, const GessoAirPath *path, float sun_rise, float cosine,
                            const float phases[2])
{
    GessoAirLight light = {0};
    for (int i = 0; i < path->count; i++) {
        const float rise = (path->start_radius * sun_rise + path->steps[i].distance * cosine) / path->steps[i].radius;
        const float above = rise - path->steps[i].horizon;
        const vec3s direct = find_direct(air, path->steps[i].row, above);
        const vec3s glow = find_glow(air, path->steps[i].row, above);
        for (int c = 0; c < 3; c++) {
            const float molecules = path->steps[i].molecules.raw[c];
            const float droplets = path->steps[i].droplets.raw[c];
            light.once.raw[c] += direct.raw[c] * (phases[0] * molecules + phases[1] * droplets);
            light.again.raw[c] += glow.raw[c] * (molecules + droplets);
        }
    }
    return light;
}

/* The phase of droplets is Cornette and Shanks's. */
GessoAirLight gesso_air_gather(const GessoAir *air, const GessoAirPath *path, float sun_rise, float cosine)
{
    const float lean = DROPLETS_LEAN;
    const float spread = 1 + lean * lean - 2 * lean * cosine;
    const float rayleigh = 3 * (1 + cosine * cosine) / (16 * GLM_PIf);
    const float mie = 2 * rayleigh * (1 - lean * lean) / ((2 + lean * lean) * spread * sqrtf(spread));
    return gather(air, path, sun_rise, cosine, (const float[]){rayleigh, mie});
}

static void fill_direct(GessoAir *air, int row)
{
    const float height = get_row_height(row, ROWS);
    for (int column = 0; column < DIRECT_COLUMNS; column++) {
        const float root = (float)column / (DIRECT_COLUMNS - 1);
        GessoAirPath path;
        gesso_air_trace(air, height, MIN(gesso_air_get_horizon(height) + MOST_ABOVE * root * root + 1e-5f, 1),
                        DIRECT_STEPS, &path);
        air->direct[row][column] = path.clearness;
    }
}

/* What comes along one path from every side of the sun, scattered evenly, and from the ground at its end. */
static vec3s gather_ring(const GessoAir *air, const GessoAirPath *path, float rise, float sun_rise)
{
    static const float turns[GLOW_TURNS] = {-0.866f, 0, 0.866f};
    static const float even[] = {1 / (4 * GLM_PIf), 1 / (4 * GLM_PIf)};
    const float across = sqrtf((1 - rise * rise) * (1 - sun_rise * sun_rise));
    vec3s sum = {0};
    for (int i = 0; i < GLOW_TURNS; i++)
        sum = gesso_vec3_add_scaled(sum, gather(air, path, sun_rise, rise * sun_rise + across * turns[i], even).once,
                                    1.0f / GLOW_TURNS);
    const bool meets_ground = path->steps[path->count - 1].row < 0.5f && rise < 0;
    const vec3s ground = glms_vec3_mul(path->clearness, find_direct(air, 0, sun_rise));
    return gesso_vec3_add_scaled(sum, ground, meets_ground ? ALBEDO * MAX(sun_rise, 0) / GLM_PIf : 0);
}

/* Of the light about a place, a share comes back to it after one more scattering, and so on: a geometric series. */
static void fill_glow(GessoAir *air, int row)
{
    const float height = get_row_height(row, GLOW_ROWS);
    vec3s sums[GLOW_COLUMNS] = {0};
    vec3s lost = gesso_vec3(1, 1, 1);
    for (int i = 0; i < GLOW_RISES; i++) {
        const float root = (float)(2 * i + 1) / GLOW_RISES - 1;
        const float rise = root * fabsf(root);
        const float weight = 2 * fabsf(root) / GLOW_RISES;
        GessoAirPath path;
        gesso_air_trace(air, height, rise, GLOW_STEPS, &path);
        for (int step = 0; step < path.count; step++)
            lost = gesso_vec3_add_scaled(lost, glms_vec3_add(path.steps[step].molecules, path.steps[step].droplets),
                                         -weight);
        for (int column = 0; column < GLOW_COLUMNS; column++) {
            const float side = 2 * (float)column / (GLOW_COLUMNS - 1) - 1;
            const float sun_rise = glm_clamp(gesso_air_get_horizon(height) + side * fabsf(side), -1, 1);
            sums[column] = gesso_vec3_add_scaled(sums[column], gather_ring(air, &path, rise, sun_rise), weight);
        }
    }
    for (int column = 0; column < GLOW_COLUMNS; column++)
        air->glow[row][column] = glms_vec3_div(sums[column], lost);
}

GessoAir *gesso_air_new(float haziness)
{
    GessoAir *air = g_atomic_rc_box_new0(GessoAir);
    air->droplets = haziness * GESSO_DROPLETS_SCATTER;
    for (int row = 0; row < ROWS; row++)
        fill_direct(air, row);
    for (int row = 0; row < GLOW_ROWS; row++)
        fill_glow(air, row);
    return air;
}

GessoAir *gesso_air_ref(GessoAir *air)
{
    return g_atomic_rc_box_acquire(air);
}

void gesso_air_unref(GessoAir *air)
{
    g_atomic_rc_box_release(air);
}
