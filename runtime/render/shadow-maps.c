#include "runtime/render/shadow-maps.h"

#include "resources/formats/vector.h"
#include "runtime/render/items.h"
#include "runtime/render/shadows/casters.h"

#include <string.h>

#define SLOPE_BIAS 2.5f /* Texels: as far as the filter reads. */
#define STEEPEST 6.0f
#define KEPT_UNUSED (30 * G_TIME_SPAN_SECOND)
#define ATLAS_WIDTH (GESSO_SHADOW_COLUMNS * GESSO_CASCADE_SIDE)
#define ATLAS_HEIGHT (GESSO_SHADOW_ROWS * GESSO_CASCADE_SIDE)

typedef struct {
    const GessoDrawItem *item;
    const GessoPass *pass;
    float middle[2], reach[2]; /* Across the sun's rays. */
    uint64_t hash;
    bool is_moving;
} Caster;

/* One tile, being brought up to date. */
typedef struct {
    GessoShadowMaps *maps;
    GessoShadowTile *tile;
    const GArray *casters;
    const GessoDrawing *drawing;
} Job;

static GArray *list_casters(const GessoScene *scene, const GessoCameraAxes *axes)
{
    GArray *casters = g_array_sized_new(FALSE, FALSE, sizeof(Caster), scene->items->len);
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        Caster caster = {.item = item, .pass = gesso_item_find_casting_pass(item)};
        if (!caster.pass)
            continue;
        const GessoBounds bounds = gesso_item_get_bounds(item);
        const vec3s middle = glms_vec3_center(gesso_vec3_load(bounds.min), gesso_vec3_load(bounds.max));
        for (int axis = 0; axis < 2; axis++) {
            const float *way = axis == 0 ? axes->right : axes->up;
            caster.middle[axis] = glms_vec3_dot(middle, gesso_vec3_load(way));
            caster.reach[axis] = gesso_bounds_reach_along(&bounds, way);
        }
        caster.hash = gesso_item_hash_shape(item, scene->time);
        caster.is_moving = item->is_moving || gesso_item_changes_with_time(item);
        g_array_append_val(casters, caster);
    }
    return casters;
}

static bool falls_in(const Caster *caster, const GessoCascade *cascade, bool moving)
{
    return caster->is_moving == moving &&
           fabsf(caster->middle[0] - cascade->centre[0]) < cascade->half + caster->reach[0] &&
           fabsf(caster->middle[1] - cascade->centre[1]) < cascade->half + caster->reach[1];
}

/* 0 for none. */
static uint64_t hash_casters(const Job *job, bool moving)
{
    uint64_t sum = 0;
    for (guint i = 0; i < job->casters->len; i++) {
        const Caster *caster = &g_array_index(job->casters, Caster, i);
        if (falls_in(caster, &job->tile->cascade, moving))
            sum += caster->hash;
    }
    return sum;
}

/* The texels that it may cover. */
static GessoArea measure_caster(const Job *job, const Caster *caster)
{
    const GessoCascade *cascade = &job->tile->cascade;
    const GessoArea whole = job->drawing->where.area;
    const float texels = GESSO_CASCADE_SIDE / (2 * cascade->half);
    int least[2];
    int most[2];
    for (int axis = 0; axis < 2; axis++) {
        const float offset = (caster->middle[axis] - cascade->centre[axis]) * (axis == 0 ? 1.0f : -1.0f);
        const float middle = (cascade->half + offset) * texels;
        /* An effect may push its vertices out a little. */
        const float reach = 1.25f * caster->reach[axis] * texels + 2;
        least[axis] = (int)fminf(fmaxf(middle - reach, 0), GESSO_CASCADE_SIDE);
        most[axis] = (int)fminf(fmaxf(middle + reach, 0), GESSO_CASCADE_SIDE);
    }
    return (GessoArea){whole.x + least[0], whole.y + least[1], most[0] - least[0], most[1] - least[1]};
}

static GessoArea join(GessoArea a, GessoArea b)
{
    const int x = MIN(a.x, b.x);
    const int y = MIN(a.y, b.y);
    return (GessoArea){x, y, MAX(a.x + a.width, b.x + b.width) - x, MAX(a.y + a.height, b.y + b.height) - y};
}

/* It joins the area that it enlarges least, if that is by less than its own size or there is no room for it. */
static void touch(GessoShadowTile *tile, GessoArea area)
{
    GessoArea *best = NULL;
    int least = tile->touched_count < GESSO_MOST_TOUCHED_AREAS ? area.width * area.height : G_MAXINT;
    for (GessoArea *other = tile->touched; other < tile->touched + tile->touched_count; other++) {
        const GessoArea both = join(*other, area);
        const int growth = both.width * both.height - other->width * other->height;
        best = growth <= least ? other : best;
        least = MIN(least, growth);
    }
    if (best)
        *best = join(*best, area);
    else
        tile->touched[tile->touched_count++] = area;
}

/* Several small areas, as actors that stand far apart would make one as large as the tile. */
static void measure_moving(const Job *job)
{
    job->tile->touched_count = 0;
    for (guint i = 0; i < job->casters->len; i++) {
        const Caster *caster = &g_array_index(job->casters, Caster, i);
        if (falls_in(caster, &job->tile->cascade, true))
            touch(job->tile, measure_caster(job, caster));
    }
}

static bool draw_caster(const GessoDrawing *drawing, const Caster *caster)
{
    const GessoPass pass = gesso_pass_for_depth(caster->pass, SLOPE_BIAS);
    return gesso_drawing_add_item(drawing, caster->item, &pass, 1);
}

static bool draw_casters(const Job *job, bool moving)
{
    for (guint i = 0; i < job->casters->len; i++) {
        const Caster *caster = &g_array_index(job->casters, Caster, i);
        if (falls_in(caster, &job->tile->cascade, moving) && !draw_caster(job->drawing, caster))
            return false;
    }
    return true;
}

static bool update_still(const Job *job)
{
    GessoShadowTile *tile = job->tile;
    const uint64_t still = hash_casters(job, false) | 1;
    if (still == tile->still)
        return true;
    *tile = (GessoShadowTile){.cascade = tile->cascade, .last_use = tile->last_use};
    gesso_target_clear_depth_in(&job->maps->shown, job->drawing->where.area);
    job->maps->still_draws++;
    if (!draw_casters(job, false))
        return false;
    tile->still = still;
    return true;
}

static bool update_moving(const Job *job)
{
    GessoShadowMaps *maps = job->maps;
    GessoShadowTile *tile = job->tile;
    const uint64_t moving = hash_casters(job, true);
    if (moving == tile->moving)
        return true;
    if (!gesso_target_prepare_depth(&maps->kept, ATLAS_WIDTH, ATLAS_HEIGHT, job->drawing->problems))
        return false;
    for (int i = 0; i < tile->touched_count; i++)
        gesso_target_copy_depth_in(&maps->shown, &maps->kept, tile->touched[i]);
    if (!tile->is_kept)
        gesso_target_copy_depth_in(&maps->kept, &maps->shown, job->drawing->where.area);
    tile->is_kept = true;
    measure_moving(job);
    tile->moving = moving;
    maps->moving_draws++;
    return draw_casters(job, true);
}

/* The one that has that cascade, or else the one least lately used. */
static GessoShadowTile *take_tile(GessoShadowMaps *maps, const GessoCascade *cascade, uint64_t use)
{
    GessoShadowTile *oldest = maps->tiles;
    for (GessoShadowTile *tile = maps->tiles; tile < maps->tiles + G_N_ELEMENTS(maps->tiles); tile++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless draw.
        if (memcmp(&tile->cascade, cascade, sizeof *cascade) == 0) {
            tile->last_use = use;
            return tile;
        }
        oldest = tile->last_use < oldest->last_use ? tile : oldest;
    }
    *oldest = (GessoShadowTile){.cascade = *cascade, .last_use = use};
    return oldest;
}

/* A triangle that is nearly edge on would be pushed so far back that light came through it. The ground under a low
 * sun needs all its bias. */
static float limit_bias(const GessoCascade *cascade)
{
    const float steepest = fmaxf(STEEPEST, 1.5f / fmaxf(cascade->axes.back[1], 0.01f));
    return SLOPE_BIAS * steepest * 2 * cascade->half / (GESSO_CASCADE_SIDE * cascade->depth);
}

static void release_cascades(GessoShadowMaps *maps)
{
    gesso_target_release(&maps->shown);
    gesso_target_release(&maps->kept);
    *maps = (GessoShadowMaps){.lamps = maps->lamps};
}

bool gesso_shadow_maps_update(GessoRenderer *renderer, const GessoView *view, GessoShadows *shadows,
                              GessoDiagnostics *problems)
{
    GessoShadowMaps *maps = &renderer->shadow_maps;
    shadows->cascades = gesso_cascades_of(view);
    if (shadows->cascades.count == 0) {
        if (maps->uses > 0 && g_get_monotonic_time() - maps->used_at > KEPT_UNUSED)
            release_cascades(maps);
        return true;
    }
    maps->used_at = g_get_monotonic_time();
    if (!gesso_target_prepare_depth(&maps->shown, ATLAS_WIDTH, ATLAS_HEIGHT, problems))
        return false;

    gesso_device_name_pass(renderer->device, "Shadows of the sun");
    g_autoptr(GArray) casters = list_casters(view->scene, &shadows->cascades.each[0].axes);
    for (int i = 0; i < shadows->cascades.count; i++) {
        GessoShadowTile *tile = take_tile(maps, &shadows->cascades.each[i], ++maps->uses);
        const int index = (int)(tile - maps->tiles);
        shadows->areas[i] =
            (GessoArea){index % GESSO_SHADOW_COLUMNS * GESSO_CASCADE_SIDE,
                        index / GESSO_SHADOW_COLUMNS * GESSO_CASCADE_SIDE, GESSO_CASCADE_SIDE, GESSO_CASCADE_SIDE};
        const GessoView sun = gesso_cascade_get_view(&tile->cascade, view);
        const GessoDrawing drawing = {.renderer = renderer,
                                      .view = &sun,
                                      .where = {.target = &maps->shown,
                                                .area = shadows->areas[i],
                                                .least_alpha = 0.5f,
                                                .most_bias = limit_bias(&tile->cascade)},
                                      .problems = problems};
        const Job job = {maps, tile, casters, &drawing};
        if (!update_still(&job) || !update_moving(&job))
            return false;
    }
    return true;
}

void gesso_shadow_maps_release(GessoShadowMaps *maps)
{
    gesso_target_release(&maps->lamps.atlas);
    maps->lamps = (GessoLampMaps){0};
    release_cascades(maps);
}
