#include "runtime/render/land/rings.h"

#include "runtime/render/land/porter.h"

#include <cglm/util.h>

/* In cells. A finer ring may stick out past its reach by a patch's diagonal, and no bending may start within that. */
#define OVERHANG 11.4f
#define BENT_BEFORE_REACH 3.0f
#define MERGED_BEFORE_REACH 1.0f
#define FEWEST_CELLS 40.0f
#define LOOK_AHEAD 8.0f

#define USUAL_RINGS 6
#define USUAL_SPREAD 0.577f /* Of a lens of 60 degrees. */
#define GROWING_TIME 0.12f  /* Seconds in which a shortfall shrinks by e. */

static const float cells_by_quality[GESSO_QUALITY_COUNT] = {64, 52, FEWEST_CELLS};

/* At most, of all levels together. */
static int count_wanted_pages(const GessoTerrainGrid *grid, int top, float cells)
{
    const float radius = (cells + LOOK_AHEAD) / (2 * GESSO_PATCH_CELLS) + 0.75f;
    int count = 0;
    for (int level = GESSO_PAGE_LEAD; level <= top; level++) {
        const int side = 2 * GESSO_PATCH_CELLS << level;
        count += MIN(((grid->width - 2) / side + 1) * ((grid->depth - 2) / side + 1), (int)(GLM_PIf * radius * radius));
    }
    return count;
}

/* A small map, or one that is seen from afar, has fewer rings; they share the triangles of the usual number. */
static float choose_generosity(const GessoRings *rings, const GessoTerrainGrid *grid)
{
    const int side = MAX(grid->width, grid->depth) - 1;
    const float nearest = fmaxf(gesso_rings_measure(rings, 0, 0, side), cells_by_quality[GESSO_QUALITY_HIGH]);
    return glm_clamp(sqrtf(USUAL_RINGS / (log2f(1 + (float)side / nearest) + 0.5f)), 1, 2);
}

/* A longer lens gets more too, as far as the land's memory allows. */
static float choose_cells(const GessoRings *rings, const GessoLand *land, const GessoScene *scene)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(land->terrain);
    const float spread = tanf(glm_rad(glm_clamp(scene->camera.field_of_view, 1, 170)) / 2);
    const float zoom = scene->camera.is_orthographic ? 1 : glm_clamp(USUAL_SPREAD / spread, 1, 1.5f);
    const float wanted = cells_by_quality[scene->quality] * land->detail * zoom * choose_generosity(rings, grid);
    float most = FEWEST_CELLS;
    while (most < wanted && count_wanted_pages(grid, rings->top, most + 2) <= gesso_land_count_slots(land))
        most += 2;
    return glm_clamp(wanted, FEWEST_CELLS, most);
}

GessoRings gesso_rings_of(const GessoLand *land, const GessoView *view)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(land->terrain);
    const GessoCamera *camera = &view->scene->camera;
    const float *eye = camera->is_orthographic ? camera->target : view->eye;
    const float clearance = camera->is_orthographic ? fminf(view->half_size[0], view->half_size[1]) / USUAL_SPREAD
                                                    : gesso_land_measure_clearance(land, eye);
    GessoRings rings = {
        .eye = {(eye[0] - grid->corner.x) / grid->spacing, (eye[2] - grid->corner.z) / grid->spacing},
        .clearance = clearance / grid->spacing,
        .top = GESSO_PAGE_LEAD,
    };
    while (2 * GESSO_PATCH_CELLS << rings.top < MAX(grid->width, grid->depth) - 1)
        rings.top++;
    rings.cells = choose_cells(&rings, land, view->scene);
    return rings;
}

float gesso_rings_get_reach(const GessoRings *rings, int level)
{
    return rings->cells * (float)(1 << level) - rings->shortfalls[level];
}

float gesso_rings_measure(const GessoRings *rings, int x, int z, int side)
{
    const float across = fmaxf(fmaxf((float)x - rings->eye[0], rings->eye[0] - (float)(x + side)), 0);
    const float along = fmaxf(fmaxf((float)z - rings->eye[1], rings->eye[1] - (float)(z + side)), 0);
    return fmaxf(sqrtf(across * across + along * along), rings->clearance);
}

void gesso_rings_describe(const GessoRings *rings, int level, double ring[4])
{
    const double cell = 1 << level;
    const double reach = level == rings->top ? 1e30 : gesso_rings_get_reach(rings, level);
    const double length = (rings->cells / 2 - OVERHANG - BENT_BEFORE_REACH) * cell;
    ring[0] = reach - BENT_BEFORE_REACH * cell - length;
    ring[1] = 1 / length;
    ring[2] = reach - MERGED_BEFORE_REACH * cell;
    ring[3] = 0;
}

static int find_page(float sample, int side, int count)
{
    return (int)fminf(fmaxf(sample, 0), (float)(count - 2)) / side;
}

void gesso_rings_fit(GessoRings *rings, GessoPagePool *pool, const GessoLands *lands, size_t land, GArray *wishes)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(lands->each[land].terrain);
    float shortfall = 0; /* A finer level's is never less, which keeps the rings apart. */
    for (int level = rings->top - 1; level >= 0; level--) {
        const int side = 2 * GESSO_PATCH_CELLS << level;
        const float reach = rings->cells * (float)(1 << level);
        const float wanted = reach + LOOK_AHEAD * (float)(1 << level);
        const int first_column = find_page(rings->eye[0] - wanted, side, grid->width);
        const int last_column = find_page(rings->eye[0] + wanted, side, grid->width);
        const int last_row = level < GESSO_PAGE_LEAD ? -1 : find_page(rings->eye[1] + wanted, side, grid->depth);
        for (int row = find_page(rings->eye[1] - wanted, side, grid->depth); row <= last_row; row++) {
            for (int column = first_column; column <= last_column; column++) {
                const float away = gesso_rings_measure(rings, column * side, row * side, side);
                const GessoPageWish wish = {land, {level - GESSO_PAGE_LEAD, column, row}, reach - away};
                if (away >= wanted || gesso_page_pool_holds(pool, &lands->each[land], wish.place))
                    continue;
                g_array_append_val(wishes, wish);
                shortfall = fmaxf(shortfall, wish.urgency * 1.001f);
            }
        }
        rings->shortfalls[level] = shortfall;
    }
}

bool gesso_rings_hold_back(GessoRings *rings, const GessoRings *earlier, float seconds)
{
    const float kept = expf(-seconds / GROWING_TIME);
    bool is_short = false;
    for (int level = 0; level < rings->top; level++) {
        const float left = earlier->shortfalls[level] * kept - rings->cells * seconds;
        rings->shortfalls[level] = fmaxf(rings->shortfalls[level], left);
        is_short |= rings->shortfalls[level] > 0 && rings->cells * (float)(1 << level) > rings->clearance;
    }
    return is_short;
}
