/* From the sums of a stroke's dabs to the weights of paints. */
#include "runtime/terrain/editing/brush-private.h"

#define COVER_PER_DAB 0.5F
#define FULL_COVER (1 - 0.5F / UINT8_MAX)
#define BLENDING_REACH 0.25F /* Radii. */
#define SLOPE_FADE 3.0F      /* Degrees. */
#define HEIGHT_FADE 1.0F     /* Metres. */

typedef struct {
    uint32_t keys[GESSO_TERRAIN_MOST_LAYERS];
    size_t count;
} Paints;

static void add_key(Paints *paints, uint32_t key)
{
    for (size_t i = 0; i < paints->count; i++)
        if (paints->keys[i] == key)
            return;
    if (key != 0 && paints->count < GESSO_TERRAIN_MOST_LAYERS)
        paints->keys[paints->count++] = key;
}

/* While there is room, the paint of layers that are gone is kept, and covered like any other. */
static Paints list_paints(const GessoBrushStroke *stroke, GessoSampleArea area)
{
    Paints paints = {0};
    add_key(&paints, stroke->brush.paint);
    for (size_t i = 0; i < GESSO_TERRAIN_MOST_LAYERS; i++)
        add_key(&paints, stroke->brush.keys[i]);
    const GessoTile *tile = gesso_terrain_get_tile(stroke->start, area.x / GESSO_TILE_SIDE, area.z / GESSO_TILE_SIDE);
    g_autoptr(GessoTileContent) content = tile ? gesso_tile_load(tile) : NULL;
    for (size_t i = 0; content && i < content->paint_count; i++)
        add_key(&paints, content->paints[i].key);
    return paints;
}

bool gesso_brush_allows_any(const GessoBrush *brush)
{
    return (!brush->limits_slope || brush->slopes[0] < brush->slopes[1]) &&
           (!brush->limits_height || brush->heights[0] < brush->heights[1]);
}

static float fade_within(float value, float least, float most, float fade)
{
    return glm_smoothstep(0, fminf(fade, (most - least) / 2), fminf(value - least, most - value));
}

/* `height` lies in rows of `stride`. At an edge of the map, the sample beyond is a copy, and so is only half as far. */
static float measure_slope(const GessoBrushStroke *stroke, const uint16_t *height, int stride, int x, int z)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(stroke->start);
    const float across = (float)(height[1] - height[-1]) / (x == 0 || x == grid->width - 1 ? 1.0F : 2.0F);
    const float along = (float)(height[stride] - height[-stride]) / (z == 0 || z == grid->depth - 1 ? 1.0F : 2.0F);
    return glm_deg(atanf(sqrtf(across * across + along * along) * grid->step / grid->spacing));
}

static void limit_covers(const GessoBrushStroke *stroke, GessoSampleArea area, float *covers)
{
    const GessoBrush *brush = &stroke->brush;
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(stroke->start);
    const GessoSampleArea outer = gesso_sample_area_grow(area, 1);
    const float least_slope = brush->slopes[0] > 0 ? brush->slopes[0] : -90;
    const float most_slope = brush->slopes[1] < 90 ? brush->slopes[1] : 180;
    g_autofree uint16_t *heights = g_new(uint16_t, gesso_sample_area_count(outer));
    gesso_terrain_read_heights(stroke->start, 0, outer, heights);
    for (int z = area.z; z < area.z + area.depth; z++)
        for (int x = area.x; x < area.x + area.width; x++, covers++) {
            const uint16_t *height = heights + gesso_sample_area_index(outer, x, z);
            if (brush->limits_height)
                *covers *= fade_within(grid->corner.y + grid->step * (float)*height, brush->heights[0],
                                       brush->heights[1], HEIGHT_FADE);
            if (brush->limits_slope && *covers > 0)
                *covers *=
                    fade_within(measure_slope(stroke, height, outer.width, x, z), least_slope, most_slope, SLOPE_FADE);
        }
}

/* How far each sample has gone to its goal, from 0 to 1. */
static float *find_covers(const GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts)
{
    const GessoBrush *brush = &stroke->brush;
    float *covers = g_new0(float, gesso_sample_area_count(area));
    if (!gesso_brush_allows_any(brush))
        return covers;
    for (size_t i = 0; i < gesso_sample_area_count(area); i++) {
        const float cover = amounts[i] > 0 ? 1 - expf(-COVER_PER_DAB * amounts[i]) : 0;
        covers[i] = cover > FULL_COVER ? 1 : cover;
    }
    if (brush->limits_slope || brush->limits_height)
        limit_covers(stroke, area, covers);
    return covers;
}

static void blur_paint(const GessoBrushStroke *stroke, GessoSampleArea area, uint32_t key, float *means)
{
    const int reach = MAX((int)(BLENDING_REACH * stroke->radius), 1);
    const GessoSampleArea outer = gesso_sample_area_intersect(gesso_sample_area_grow(area, reach), stroke->whole);
    const size_t count = gesso_sample_area_count(outer);
    g_autofree uint8_t *weights = g_new(uint8_t, count);
    g_autofree float *values = g_new(float, count);
    gesso_terrain_read_paint(stroke->start, 0, outer, &key, 1, weights);
    for (size_t i = 0; i < count; i++)
        values[i] = weights[i];
    gesso_blur_samples(values, outer, reach, area, means);
}

/* `weights` are those of that paint, `stride` apart. */
static void find_goals(const GessoBrushStroke *stroke, GessoSampleArea area, uint32_t key, const uint8_t *weights,
                       size_t stride, float *goals)
{
    const GessoBrush *brush = &stroke->brush;
    const bool is_spared = brush->kind == GESSO_BRUSH_ERASE && brush->paint != 0 && brush->paint != key;
    const float goal = brush->kind == GESSO_BRUSH_PAINT && brush->paint == key ? UINT8_MAX : 0;
    if (brush->kind == GESSO_BRUSH_BLEND)
        blur_paint(stroke, area, key, goals);
    else
        for (size_t i = 0; i < gesso_sample_area_count(area); i++)
            goals[i] = is_spared ? (float)weights[i * stride] : goal;
}

/* It is the running sums of a sample's weights that are rounded, so that they never come to more than 255. */
GessoTerrain *gesso_brush_stroke_paint(const GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts)
{
    const size_t count = gesso_sample_area_count(area);
    const Paints paints = list_paints(stroke, area);
    if (paints.count == 0)
        return gesso_terrain_ref(stroke->latest);
    g_autofree uint8_t *weights = g_new(uint8_t, count * paints.count);
    g_autofree float *covers = find_covers(stroke, area, amounts);
    g_autofree float *goals = g_new0(float, count);
    g_autofree float *sums = g_new0(float, count);
    const float rounding = stroke->rounding;
    gesso_terrain_read_paint(stroke->start, 0, area, paints.keys, paints.count, weights);
    for (size_t paint = 0; paint < paints.count; paint++) {
        uint8_t *weight = weights + paint;
        find_goals(stroke, area, paints.keys[paint], weight, paints.count, goals);
        for (size_t i = 0; i < count; i++, weight += paints.count) {
            const int before = (int)(sums[i] + rounding);
            sums[i] += (float)*weight + covers[i] * (goals[i] - (float)*weight);
            *weight = (uint8_t)((int)(sums[i] + rounding) - before);
        }
    }
    return gesso_terrain_with_paint(stroke->latest, area, paints.keys, paints.count, weights);
}
