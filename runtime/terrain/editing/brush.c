/* Where a stroke's dabs fall, and their sums, which it keeps in a sheet for each tile that it has touched. */
#include "runtime/terrain/editing/brush-private.h"

#define LEAST_FALLOFF 1e-3F
#define SMOOTHING_REACH 0.1F /* Radii. */
#define LEAST_GAP 0.5        /* Samples between the dabs of a small brush. */
#define FURTHEST 1e5         /* Samples from a terrain's corner. */
#define LONGEST_STEP 60.0    /* Seconds. */
#define GOLDEN_RATIO 0.6180339887498949
#define MOST_ROUNDING 0.99F /* A float that holds 65535 tells no more. */

typedef struct {
    GessoSampleArea area;
    GessoSampleArea due; /* What has had dabs since the latest terrain was made. */
    float amounts[GESSO_TILE_SAMPLES];
} Sheet;

bool gesso_brush_paints(GessoBrushKind kind)
{
    return kind >= GESSO_BRUSH_PAINT;
}

float gesso_brush_fit_radius(float radius, const GessoTerrainGrid *grid)
{
    return fminf(fmaxf(radius, grid->spacing), GESSO_BRUSH_MOST_RADIUS * grid->spacing);
}

static inline float weigh(float steepness, float distance)
{
    const float within = (1 - distance) * steepness;
    const float share = CLAMP(within, 0, 1);
    return share * share * (3 - 2 * share);
}

static float find_steepness(float falloff)
{
    return 1 / fmaxf(falloff, LEAST_FALLOFF);
}

float gesso_brush_weigh(float falloff, float distance)
{
    return weigh(find_steepness(falloff), distance);
}

/* Sheets */

static Sheet *find_sheet(GessoBrushStroke *stroke, int x, int z, bool makes)
{
    const int column = x / GESSO_TILE_SIDE;
    const int row = z / GESSO_TILE_SIDE;
    gpointer key = GINT_TO_POINTER(row << 16 | column);
    Sheet *sheet = g_hash_table_lookup(stroke->sheets, key);
    if (sheet || !makes)
        return sheet;
    sheet = g_new0(Sheet, 1);
    sheet->area = (GessoSampleArea){column * GESSO_TILE_SIDE, row * GESSO_TILE_SIDE, GESSO_TILE_SIDE, GESSO_TILE_SIDE};
    g_hash_table_insert(stroke->sheets, key, sheet);
    return sheet;
}

static int find_next_tile(int sample)
{
    return (sample / GESSO_TILE_SIDE + 1) * GESSO_TILE_SIDE;
}

static GessoSampleArea join(GessoSampleArea a, GessoSampleArea b)
{
    if (gesso_sample_area_is_empty(a))
        return b;
    const int x = MIN(a.x, b.x);
    const int z = MIN(a.z, b.z);
    return (GessoSampleArea){x, z, MAX(a.x + a.width, b.x + b.width) - x, MAX(a.z + a.depth, b.z + b.depth) - z};
}

static void add_part(const float *from, GessoSampleArea from_area, float *to, GessoSampleArea to_area)
{
    const GessoSampleArea part = gesso_sample_area_intersect(from_area, to_area);
    for (int z = part.z; z < part.z + part.depth; z++) {
        const float *restrict source = from + gesso_sample_area_index(from_area, part.x, z);
        float *restrict target = to + gesso_sample_area_index(to_area, part.x, z);
        for (int x = 0; x < part.width; x++)
            target[x] += source[x];
    }
}

static void add_to_sheets(GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts)
{
    for (int z = area.z; z < area.z + area.depth; z = find_next_tile(z))
        for (int x = area.x; x < area.x + area.width; x = find_next_tile(x)) {
            Sheet *sheet = find_sheet(stroke, x, z, true);
            add_part(amounts, area, sheet->amounts, sheet->area);
            sheet->due = join(sheet->due, gesso_sample_area_intersect(area, sheet->area));
        }
}

static void add_from_sheets(GessoBrushStroke *stroke, GessoSampleArea area, float *amounts)
{
    for (int z = area.z; z < area.z + area.depth; z = find_next_tile(z))
        for (int x = area.x; x < area.x + area.width; x = find_next_tile(x)) {
            const Sheet *sheet = find_sheet(stroke, x, z, false);
            if (sheet)
                add_part(sheet->amounts, sheet->area, amounts, area);
        }
}

/* Dabs */

static float *weigh_area(const GessoBrushStroke *stroke, GessoSampleArea area, double middle_x, double middle_z)
{
    const float steepness = find_steepness(stroke->brush.falloff);
    const float strength = stroke->brush.strength;
    const float scale = 1 / stroke->radius;
    const float left = (float)(area.x - middle_x);
    float *weights = g_new(float, gesso_sample_area_count(area));
    for (int z = area.z; z < area.z + area.depth; z++) {
        const float along = (float)(z - middle_z);
        float *row = weights + gesso_sample_area_index(area, area.x, z);
        for (int x = 0; x < area.width; x++) {
            const float across = left + (float)x;
            row[x] = strength * weigh(steepness, scale * sqrtf(across * across + along * along));
        }
    }
    return weights;
}

/* From the weights of a dab to what it adds to each value. */
static void find_smoothing(GessoBrushStroke *stroke, GessoSampleArea area, float *weights)
{
    const int reach = MAX((int)(SMOOTHING_REACH * stroke->radius), 1);
    const GessoSampleArea outer = gesso_sample_area_intersect(gesso_sample_area_grow(area, reach), stroke->whole);
    const size_t count = gesso_sample_area_count(outer);
    g_autofree uint16_t *heights = g_new(uint16_t, count);
    g_autofree float *values = g_new(float, count);
    g_autofree float *means = g_new(float, gesso_sample_area_count(area));
    gesso_terrain_read_heights(stroke->start, 0, outer, heights);
    for (size_t i = 0; i < count; i++)
        values[i] = heights[i];
    add_from_sheets(stroke, outer, values);
    gesso_blur_samples(values, outer, reach, area, means);
    for (int z = area.z; z < area.z + area.depth; z++) {
        const size_t first = gesso_sample_area_index(area, area.x, z);
        const float *row = values + gesso_sample_area_index(outer, area.x, z);
        for (size_t x = 0; x < (size_t)area.width; x++)
            weights[first + x] *= means[first + x] - row[x];
    }
}

static void dab(GessoBrushStroke *stroke, double x, double z)
{
    const int left = (int)ceil(x - stroke->radius);
    const int top = (int)ceil(z - stroke->radius);
    const GessoSampleArea square = {left, top, (int)floor(x + stroke->radius) - left + 1,
                                    (int)floor(z + stroke->radius) - top + 1};
    const GessoSampleArea area = gesso_sample_area_intersect(square, stroke->whole);
    if (gesso_sample_area_is_empty(area))
        return;
    g_autofree float *amounts = weigh_area(stroke, area, x, z);
    if (stroke->brush.kind == GESSO_BRUSH_SMOOTH)
        find_smoothing(stroke, area, amounts);
    add_to_sheets(stroke, area, amounts);
}

/* Strokes */

static float find_level(const GessoBrushStroke *stroke, float x, float z)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(stroke->start);
    const GessoBounds room = gesso_terrain_get_room(stroke->start);
    float height = stroke->brush.height;
    if (!stroke->brush.has_height)
        gesso_terrain_find_height(stroke->start, CLAMP(x, room.min[0], room.max[0]), CLAMP(z, room.min[2], room.max[2]),
                                  &height, NULL);
    return isfinite(height) ? roundf((height - grid->corner.y) / grid->step) : 0;
}

GessoBrushStroke *gesso_brush_stroke_new(GessoTerrain *terrain, const GessoBrush *brush, float x, float z)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    GessoBrushStroke *stroke = g_new(GessoBrushStroke, 1);
    *stroke = (GessoBrushStroke){
        .brush = *brush,
        .start = gesso_terrain_ref(terrain),
        .latest = gesso_terrain_ref(terrain),
        .whole = {0, 0, grid->width, grid->depth},
        .radius = gesso_brush_fit_radius(brush->radius, grid) / grid->spacing,
        .rounding = glm_clamp((float)fmod(0.5 + GOLDEN_RATIO * brush->serial, 1), 1 - MOST_ROUNDING, MOST_ROUNDING),
        .sheets = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    stroke->brush.strength = fminf(fmaxf(brush->strength, 0), 1);
    stroke->brush.falloff = fminf(brush->falloff, 1);
    stroke->level = find_level(stroke, x, z);
    gesso_brush_stroke_jump(stroke, x, z);
    dab(stroke, stroke->x, stroke->z);
    return stroke;
}

void gesso_brush_stroke_free(GessoBrushStroke *stroke)
{
    g_hash_table_unref(stroke->sheets);
    gesso_terrain_unref(stroke->start);
    gesso_terrain_unref(stroke->latest);
    g_free(stroke);
}

void gesso_brush_stroke_jump(GessoBrushStroke *stroke, float x, float z)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(stroke->start);
    stroke->x = fmin(fmax(((double)x - grid->corner.x) / grid->spacing, -FURTHEST), FURTHEST);
    stroke->z = fmin(fmax(((double)z - grid->corner.z) / grid->spacing, -FURTHEST), FURTHEST);
}

void gesso_brush_stroke_move(GessoBrushStroke *stroke, float x, float z, double seconds)
{
    const double from_x = stroke->x;
    const double from_z = stroke->z;
    gesso_brush_stroke_jump(stroke, x, z);
    const double gap = fmax((double)stroke->radius / GESSO_DABS_PER_RADIUS, LEAST_GAP);
    const double gain = hypot(stroke->x - from_x, stroke->z - from_z) / gap +
                        fmin(fmax(seconds, 0), LONGEST_STEP) * GESSO_DABS_PER_SECOND;
    const int count = (int)(stroke->progress + gain);
    for (int i = 1; i <= count; i++) {
        const double share = (i - stroke->progress) / gain;
        dab(stroke, from_x + share * (stroke->x - from_x), from_z + share * (stroke->z - from_z));
    }
    stroke->progress += gain - count;
}

static bool is_lost(const GessoBrushStroke *stroke, const Sheet *sheet)
{
    const GessoTile *tile =
        gesso_terrain_get_tile(stroke->start, sheet->area.x / GESSO_TILE_SIDE, sheet->area.z / GESSO_TILE_SIDE);
    g_autoptr(GessoTileContent) content = tile ? gesso_tile_load(tile) : NULL;
    return tile && !content;
}

static void apply_sheet(gpointer key, gpointer value, gpointer data)
{
    GessoBrushStroke *stroke = data;
    Sheet *sheet = value;
    const GessoSampleArea area = sheet->due;
    sheet->due = (GessoSampleArea){0};
    if (gesso_sample_area_is_empty(area))
        return;
    if (is_lost(stroke, sheet)) {
        stroke->obstacles |= GESSO_BRUSH_MET_LOST_TILE;
        return;
    }
    g_autofree float *amounts = g_new0(float, gesso_sample_area_count(area));
    add_part(sheet->amounts, sheet->area, amounts, area);
    g_autoptr(GessoTerrain) before = stroke->latest;
    stroke->latest = gesso_brush_paints(stroke->brush.kind) ? gesso_brush_stroke_paint(stroke, area, amounts)
                                                            : gesso_brush_stroke_sculpt(stroke, area, amounts);
}

GessoTerrain *gesso_brush_stroke_get_terrain(GessoBrushStroke *stroke)
{
    g_hash_table_foreach(stroke->sheets, apply_sheet, stroke);
    return stroke->latest;
}

unsigned gesso_brush_stroke_get_obstacles(const GessoBrushStroke *stroke)
{
    return stroke->obstacles;
}
