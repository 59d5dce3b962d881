#include "runtime/render/land/shade.h"

#include <math.h>

#define SIDE GESSO_SHADE_SIDE
#define CELLS (SIDE - 1)
#define NO_GROUND (-1e5f)
#define LOWEST_SUN 0.004f /* Tangents. */
#define HIGHEST_SUN 20.0f
#define FINEST_SPACING 0.45f  /* Metres. */
#define CELLS_IN_CLEARANCE 90 /* At most. */
#define NEAR_STEP 64          /* Texels. */

GessoShade *gesso_shade_ref(GessoShade *shade)
{
    return g_atomic_rc_box_acquire(shade);
}

void gesso_shade_unref(GessoShade *shade)
{
    g_atomic_rc_box_release(shade);
}

/* Its texels are samples of the largest terrain. */
GessoShadeSquare gesso_shade_square_of_all(const GessoLands *lands)
{
    GessoBounds all = gesso_terrain_get_room(lands->each[0].terrain);
    const GessoTerrainGrid *largest = gesso_terrain_get_grid(lands->each[0].terrain);
    for (size_t i = 1; i < lands->count; i++) {
        const GessoBounds room = gesso_terrain_get_room(lands->each[i].terrain);
        glm_vec3_minv(all.min, (float *)room.min, all.min);
        glm_vec3_maxv(all.max, (float *)room.max, all.max);
        largest = room.radius > all.radius ? gesso_terrain_get_grid(lands->each[i].terrain) : largest;
        all.radius = fmaxf(all.radius, room.radius);
    }
    GessoShadeSquare square = {.spacing = largest->spacing / 2};
    do {
        square.spacing *= 2;
        square.x = largest->corner.x - square.spacing * ceilf((largest->corner.x - all.min[0]) / square.spacing);
        square.z = largest->corner.z - square.spacing * ceilf((largest->corner.z - all.min[2]) / square.spacing);
    } while (fmaxf(all.max[0] - square.x, all.max[2] - square.z) > (CELLS + 0.1f) * square.spacing);
    return square;
}

GessoShadeSquare gesso_shade_square_near(const GessoLand *land, const float eye[2], float clearance,
                                         GessoShadeSquare all)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(land->terrain);
    float spacing = grid->spacing;
    while (spacing < fminf(fmaxf(FINEST_SPACING, clearance / CELLS_IN_CLEARANCE), all.spacing))
        spacing *= 2;
    if (spacing >= all.spacing)
        return (GessoShadeSquare){0};
    const float step = NEAR_STEP * spacing;
    return (GessoShadeSquare){grid->corner.x + step * roundf((eye[0] - grid->corner.x) / step) - spacing * CELLS / 2,
                              grid->corner.z + step * roundf((eye[1] - grid->corner.z) / step) - spacing * CELLS / 2,
                              spacing};
}

float gesso_shade_find_height(const GessoShade *shade, float x, float z)
{
    const float across = fminf(fmaxf((x - shade->square.x) / shade->square.spacing, 0), CELLS);
    const float along = fminf(fmaxf((z - shade->square.z) / shade->square.spacing, 0), CELLS);
    const int column = MIN((int)across, CELLS - 1);
    const int row = MIN((int)along, CELLS - 1);
    const float *near = &shade->heights[row][column];
    const float *far = &shade->heights[row + 1][column];
    return glm_lerp(glm_lerp(near[0], near[1], across - (float)column),
                    glm_lerp(far[0], far[1], across - (float)column), along - (float)row);
}

/* ---- The ground */

/* Where the texels along one axis lie among a terrain's samples of one level. */
typedef struct {
    int first, end; /* The texels that are over the terrain. */
    int first_sample, sample_count;
    int samples[SIDE]; /* Counted from the first. */
    float shares[SIDE];
} Axis;

static void lay_axis(Axis *axis, double start, double step, int count, int level)
{
    const double hair = 1e-3;
    axis->first = (int)fmin(fmax(ceil(-start / step - hair), 0), SIDE);
    axis->end = (int)fmin(fmax(floor((count - 1 - start) / step + hair) + 1, 0), SIDE);
    for (int i = axis->first; i < axis->end; i++) {
        const double sample = fmax(start + step * i, 0) / (1 << level);
        const int before = (int)(sample + hair);
        axis->first_sample = i == axis->first ? before : axis->first_sample;
        axis->samples[i] = before - axis->first_sample;
        axis->shares[i] = (float)(sample - before);
        axis->sample_count = axis->samples[i] + 2;
    }
}

static void raise_ground(GessoShade *shade, const GessoTerrain *terrain)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const double step = (double)shade->square.spacing / grid->spacing;
    const int level = (int)CLAMP(round(log2(step)), 0, GESSO_TERRAIN_LEVELS - 1);
    Axis across = {0};
    Axis along = {0};
    lay_axis(&across, ((double)shade->square.x - grid->corner.x) / grid->spacing, step, grid->width, level);
    lay_axis(&along, ((double)shade->square.z - grid->corner.z) / grid->spacing, step, grid->depth, level);
    const GessoSampleArea area = {across.first_sample, along.first_sample, across.sample_count, along.sample_count};
    if (gesso_sample_area_is_empty(area))
        return;
    g_autofree uint16_t *samples = g_new(uint16_t, gesso_sample_area_count(area));
    gesso_terrain_read_heights(terrain, level, area, samples);
    for (int z = along.first; z < along.end; z++) {
        const uint16_t *line = samples + (size_t)along.samples[z] * area.width;
        for (int x = across.first; x < across.end; x++) {
            const uint16_t *near = line + across.samples[x];
            const uint16_t *far = near + area.width;
            const float value = glm_lerp(glm_lerp(near[0], near[1], across.shares[x]),
                                         glm_lerp(far[0], far[1], across.shares[x]), along.shares[z]);
            shade->heights[z][x] = MAX(shade->heights[z][x], grid->corner.y + grid->step * value);
        }
    }
}

/* ---- The sweep */

/* The texels, turned so that light runs along rising steps and drifts towards rising lanes. */
typedef struct {
    GessoShade *shade;
    const GessoShade *around;
    ptrdiff_t origin, step, lane; /* Among its heights. */
    float drift, drop;            /* Lanes and metres, for each step. */
} Sweep;

static Sweep plan_sweep(GessoShade *shade, const GessoShade *around, const float to_light[3])
{
    const bool runs_along_x = fabsf(to_light[0]) > fabsf(to_light[2]);
    const float ahead = -to_light[runs_along_x ? 0 : 2];
    const float aside = -to_light[runs_along_x ? 2 : 0];
    const float rise = fminf(fmaxf(to_light[1] / fmaxf(hypotf(ahead, aside), 1e-6f), LOWEST_SUN), HIGHEST_SUN);
    Sweep sweep = {.shade = shade, .around = around, .drift = fminf(fabsf(aside) / fmaxf(fabsf(ahead), 1e-6f), 1)};
    sweep.step = (ptrdiff_t)(runs_along_x ? 1 : SIDE) * (ahead < 0 ? -1 : 1);
    sweep.lane = (ptrdiff_t)(runs_along_x ? SIDE : 1) * (aside < 0 ? -1 : 1);
    sweep.origin = -CELLS * (MIN(sweep.step, 0) + MIN(sweep.lane, 0));
    sweep.drop = rise * shade->square.spacing * hypotf(1, sweep.drift);
    return sweep;
}

static float find_entering_height(const Sweep *sweep, int step, int lane)
{
    const GessoShadeSquare *square = &sweep->shade->square;
    const ptrdiff_t texel = sweep->origin + step * sweep->step + lane * sweep->lane;
    const ptrdiff_t row = texel / SIDE;
    return sweep->around ? gesso_shade_find_height(sweep->around, square->x + square->spacing * (float)(texel % SIDE),
                                                   square->z + square->spacing * (float)row)
                         : NO_GROUND;
}

/* Each ray keeps its own top from step to step and is only read between lanes, so a long shadow stays sharp. A texel
 * gets the shadow of the ground before it, without its own. */
static void run_sweep(const Sweep *sweep)
{
    float tops[2 * SIDE + 2];
    int first = SIDE; /* The ray that is at lane 0, or just before it. */
    for (int ray = 0; ray <= SIDE; ray++)
        tops[first + ray] = find_entering_height(sweep, 0, MAX(ray - 1, 0));
    for (int step = 0; step < SIDE; step++) {
        const float drifted = sweep->drift * (float)step;
        const float share = drifted - floorf(drifted); /* Of the way from one lane to the next. */
        while (first > SIDE - (int)drifted)
            tops[--first] = find_entering_height(sweep, step, 0);
        float *rays = tops + first;
        float *texels = &sweep->shade->heights[0][0] + sweep->origin + step * sweep->step;
        float before = *texels;
        for (int lane = 0; lane < SIDE; lane++) {
            const float ground = texels[lane * sweep->lane];
            texels[lane * sweep->lane] = rays[lane + 1] + (rays[lane] - rays[lane + 1]) * share;
            rays[lane] = MAX(rays[lane], before + (ground - before) * share) - sweep->drop;
            before = ground;
        }
        rays[SIDE] = MAX(rays[SIDE], before) - sweep->drop;
    }
}

GessoShade *gesso_shade_new(const GessoLands *lands, const float to_light[3], GessoShadeSquare square,
                            const GessoShade *around)
{
    GessoShade *shade = g_atomic_rc_box_new(GessoShade);
    shade->square = square;
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            shade->heights[z][x] = NO_GROUND;
    for (size_t i = 0; i < lands->count; i++)
        raise_ground(shade, lands->each[i].terrain);
    const Sweep sweep = plan_sweep(shade, around, to_light);
    run_sweep(&sweep);
    return shade;
}
