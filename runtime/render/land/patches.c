#include "runtime/render/land/patches.h"

#include "materials/features.h"
#include "materials/vertex-sources.h"
#include "resources/core/serial.h"
#include "runtime/render/sea/murk.h"
#include "runtime/render/shadows/casters.h"

#include <cglm/vec3.h>

#define CELLS GESSO_PATCH_CELLS

typedef struct {
    int level, x, z; /* Its first sample. */
} Patch;

/* The rows of one instance. */
typedef struct {
    float first[2], away, unused;
    float origins[4];
    float outward[2], spare[2]; /* Along X and Z, for the wall beneath one of its sides. */
} Placement;

G_STATIC_ASSERT(sizeof(Placement) == sizeof(float) * 4 * GESSO_PLACEMENT_ROWS);

/* Each sum of these is a batch. Ground that the sea dims is shaded as at low quality. */
enum { PAINTED = 1, SUNKEN = 2, KINDS = 4 };

typedef struct {
    GArray *placements;
    GessoBounds bounds;
} Batch;

typedef struct {
    const GessoLand *land;
    const GessoTerrainGrid *grid;
    const GessoRings *rings;
    const GessoView *view;
    GessoPagePool *pool;
    GessoSeaDepths depths;
    Batch batches[GESSO_TERRAIN_LEVELS][KINDS];
} Job;

GessoMesh *gesso_patch_mesh_new(int level)
{
    enum { SIDE = CELLS + 1 };
    GessoMesh *mesh = gesso_mesh_new(0, SIDE * SIDE, 6 * CELLS * CELLS);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        mesh->streams[GESSO_STREAM_POSITION][3 * i] = (float)(i % SIDE << level);
        mesh->streams[GESSO_STREAM_POSITION][3 * i + 2] = (float)(i / SIDE << level);
    }
    for (uint32_t cell = 0; cell < CELLS * CELLS; cell++) {
        const uint32_t first = cell / CELLS * SIDE + cell % CELLS;
        const uint32_t corners[] = {first, first + SIDE + 1, first + 1, first, first + SIDE, first + SIDE + 1};
        memcpy(&mesh->indices[(size_t)6 * cell], corners, sizeof corners);
    }
    gesso_mesh_update_bounds(mesh);
    return mesh;
}

static GessoBounds bound(const Job *job, Patch patch, GessoHeightRange range)
{
    const GessoTerrainGrid *grid = job->grid;
    const int side = CELLS << patch.level;
    return (GessoBounds){
        .min = {grid->corner.x + grid->spacing * (float)patch.x, grid->corner.y + grid->step * (float)range.least,
                grid->corner.z + grid->spacing * (float)patch.z},
        .max = {grid->corner.x + grid->spacing * (float)MIN(patch.x + side, grid->width - 1),
                grid->corner.y + grid->step * (float)range.most,
                grid->corner.z + grid->spacing * (float)MIN(patch.z + side, grid->depth - 1)},
    };
}

static int get_page_level(const Job *job, int level)
{
    return MAX(MIN(level, job->rings->top) - GESSO_PAGE_LEAD, 0);
}

/* The page that patches of `level` read there, and the texel of the patch's first sample within it. */
static GessoPageSlot *get_page(const Job *job, Patch patch, int level, int texel[2])
{
    const int shift = get_page_level(job, level);
    const int x = patch.x >> shift;
    const int z = patch.z >> shift;
    texel[0] = x % GESSO_PAGE_CELLS;
    texel[1] = z % GESSO_PAGE_CELLS;
    return gesso_page_pool_get(job->pool, job->land,
                               (GessoPagePlace){shift, x / GESSO_PAGE_CELLS, z / GESSO_PAGE_CELLS});
}

static GessoHeightRange find_range(const GessoPageSlot *slot, const int texel[2], int level)
{
    const int block = GESSO_PAGE_CELLS / GESSO_PAGE_BLOCKS;
    const int blocks = (CELLS << MIN(level, GESSO_PAGE_LEAD)) / block;
    GessoHeightRange range = {UINT16_MAX, 0};
    for (int i = 0; i < blocks * blocks; i++) {
        const GessoHeightRange part = slot->ranges[texel[1] / block + i / blocks][texel[0] / block + i % blocks];
        range = (GessoHeightRange){MIN(range.least, part.least), MAX(range.most, part.most)};
    }
    return range;
}

/* With `outward`, it adds the wall on that side instead. */
static void add_patch(Job *job, Patch patch, float away, const float outward[2])
{
    int texels[4];
    GessoPageSlot *own = get_page(job, patch, patch.level, texels);
    GessoBounds bounds = bound(job, patch, find_range(own, texels, patch.level));
    if (outward)
        bounds.min[1] = job->grid->corner.y;
    if (bounds.max[1] < job->depths.hidden || gesso_view_misses_box(job->view, &bounds))
        return;
    GessoPageSlot *next = get_page(job, patch, patch.level + 1, texels + 2);
    const bool is_painted = own->is_painted || next->is_painted;
    if (is_painted) {
        gesso_page_pool_ready_paint(job->pool, own);
        gesso_page_pool_ready_paint(job->pool, next);
    }
    Batch *batch =
        &job->batches[patch.level][(is_painted ? PAINTED : 0) | (bounds.max[1] < job->depths.dim ? SUNKEN : 0)];
    if (!batch->placements)
        *batch = (Batch){g_array_new(FALSE, FALSE, sizeof(Placement)), bounds};
    glm_vec3_minv(batch->bounds.min, bounds.min, batch->bounds.min);
    glm_vec3_maxv(batch->bounds.max, bounds.max, batch->bounds.max);
    const Placement placement = {
        .first = {(float)patch.x, (float)patch.z},
        .away = away,
        .origins = {(float)(own->x + texels[0]), (float)(own->y + texels[1]), (float)(next->x + texels[2]),
                    (float)(next->y + texels[3])},
        .outward = {outward ? outward[0] : 0, outward ? outward[1] : 0},
    };
    g_array_append_val(batch->placements, placement);
}

/* Those at the map's edges that face the eye. */
static void add_walls(Job *job, Patch patch, float away)
{
    const int firsts[] = {patch.x, patch.z};
    const int lasts[] = {job->grid->width - 1, job->grid->depth - 1};
    for (size_t axis = 0; axis < 2; axis++) {
        const float eye = (job->view->eye[2 * axis] - job->grid->corner.raw[2 * axis]) / job->grid->spacing;
        const bool is_flat = job->view->scene->camera.is_orthographic;
        float outward[2] = {0};
        outward[axis] = -1;
        if (firsts[axis] == 0 && (is_flat || eye < 0))
            add_patch(job, patch, away, outward);
        outward[axis] = 1;
        if (firsts[axis] + (CELLS << patch.level) >= lasts[axis] && (is_flat || eye > (float)lasts[axis]))
            add_patch(job, patch, away, outward);
    }
}

/* A coarse page does not know the peaks of finer ones, so only the patches that are drawn are culled by height. */
static void visit_quarters(Job *job, Patch whole)
{
    const int side = CELLS << (whole.level - 1);
    for (int quarter = 0; quarter < 4; quarter++) {
        const Patch patch = {whole.level - 1, whole.x + quarter % 2 * side, whole.z + quarter / 2 * side};
        const GessoBounds room = bound(job, patch, (GessoHeightRange){0, UINT16_MAX});
        if (patch.x >= job->grid->width - 1 || patch.z >= job->grid->depth - 1 ||
            gesso_view_misses_box(job->view, &room))
            continue;
        const float away = gesso_rings_measure(job->rings, patch.x, patch.z, side);
        if (patch.level > 0 && away < gesso_rings_get_reach(job->rings, patch.level - 1)) {
            visit_quarters(job, patch);
            continue;
        }
        const float to_middle = hypotf((float)patch.x + (float)side / 2 - job->rings->eye[0],
                                       (float)patch.z + (float)side / 2 - job->rings->eye[1]);
        add_patch(job, patch, to_middle, NULL);
        add_walls(job, patch, to_middle);
    }
}

static int compare_placements(const void *first, const void *second)
{
    const Placement *a = first;
    const Placement *b = second;
    return (a->away > b->away) - (a->away < b->away);
}

static uint32_t get_paint_features(const GessoLand *land)
{
    const int parts = gesso_land_count_paint_parts(land);
    return (parts != 2 ? GESSO_FEATURE_LAND_PAINT : 0) | (parts > 1 ? GESSO_FEATURE_MORE_LAND_PAINT : 0);
}

static uint32_t get_layer_features(const GessoLand *land)
{
    return (uint32_t)(MAX(land->layer_count - 1, 0) / 2) * GESSO_FEATURE_TWO_MORE_LAYERS;
}

static GessoPatches *new_patches(const Job *job, int level, int kind)
{
    const Batch *batch = &job->batches[level][kind];
    const GessoTerrainGrid *grid = job->grid;
    const GessoPagePool *pool = job->pool;
    const double rise = (double)grid->step * UINT16_MAX;
    const double own = 1.0 / (1 << get_page_level(job, level));
    const double next = 1.0 / (1 << get_page_level(job, level + 1));
    const size_t rows = (size_t)GESSO_PLACEMENT_ROWS * batch->placements->len;
    g_array_sort(batch->placements, compare_placements);
    GessoPatches *patches = g_new(GessoPatches, 1);
    *patches = (GessoPatches){
        .level = level,
        .bounds = gesso_bounds_of_box(batch->bounds.min, batch->bounds.max),
        .table = {gesso_next_serial(), (float *)(void *)g_array_free(batch->placements, FALSE), rows},
        .features = GESSO_FEATURE_LAND | get_layer_features(job->land) |
                    (kind & PAINTED ? get_paint_features(job->land) : 0) |
                    (kind & SUNKEN ? GESSO_FEATURE_LOW_QUALITY : 0),
        .pool = pool,
        .corner = {grid->corner.x, grid->corner.y, grid->corner.z, grid->spacing},
        .extent = {grid->width - 1, grid->depth - 1, rise, exp2(level)},
        .eye = {job->rings->eye[0], job->rings->eye[1], job->rings->clearance, 0.5 / exp2(level)},
        .paging = {own, next, own * rise / grid->spacing, next * rise / grid->spacing},
        .texels = {1.0 / pool->shapes.width, 1.0 / pool->shapes.height, 1.0 / MAX(pool->paints.width, 1),
                   1.0 / MAX(pool->paints.height, 1)},
    };
    gesso_rings_describe(job->rings, level, patches->ring);
    patches->hash = gesso_hash_words(job->land->version + kind, patches->corner,
                                     offsetof(GessoPatches, paging) - offsetof(GessoPatches, corner));
    return patches;
}

void gesso_patches_choose(const GessoLand *land, const GessoRings *rings, const GessoView *view, GessoPagePool *pool,
                          GPtrArray *chosen)
{
    Job job = {.land = land, .grid = gesso_terrain_get_grid(land->terrain), .rings = rings, .view = view, .pool = pool};
    job.depths = gesso_view_find_sea_depths(view);
    visit_quarters(&job, (Patch){.level = rings->top + 1});
    for (int level = 0; level <= rings->top; level++)
        for (int kind = 0; kind < KINDS; kind++)
            if (job.batches[level][kind].placements)
                g_ptr_array_add(chosen, new_patches(&job, level, kind));
}

void gesso_patches_free(GessoPatches *patches)
{
    g_free((float *)patches->table.rows);
    g_free(patches);
}

void gesso_patches_supply(const GessoPatches *patches, GessoDraw *draw)
{
    const GessoPagePool *pool = patches->pool;
    const struct {
        const char *name;
        GessoDrawArgument value;
    } arguments[] = {
        {"gessoLandCorner", {.numbers = patches->corner}},
        {"gessoLandExtent", {.numbers = patches->extent}},
        {"gessoLandEye", {.numbers = patches->eye}},
        {"gessoLandRing", {.numbers = patches->ring}},
        {"gessoLandPaging", {.numbers = patches->paging}},
        {"gessoLandTexels", {.numbers = patches->texels}},
        {"gessoLandPages", {.target = &pool->shapes}},
        {"gessoLandPaint", {.target = pool->paint_parts > 0 ? &pool->paints : &pool->shapes}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arguments); i++) {
        const int index = gesso_effect_find_variable(draw->effect, arguments[i].name);
        const GessoVariable *variable = index >= 0 ? &draw->effect->variables[index] : NULL;
        const GessoDrawArgument *value = &arguments[i].value;
        if (variable && (value->target ? variable->kind == GESSO_VARIABLE_TEXTURE
                                       : variable->kind == GESSO_VARIABLE_NUMBERS &&
                                             gesso_property_get_count(&variable->property) == 4))
            draw->arguments[index] = *value;
    }
    draw->instances = (int)(patches->table.count / GESSO_PLACEMENT_ROWS);
    draw->placements = &patches->table;
    draw->first_placement = 0;
    draw->features |= patches->features;
}
