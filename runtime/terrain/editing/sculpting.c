/* From the sums of a stroke's dabs to heights. */
#include "runtime/terrain/editing/brush-private.h"
#include "runtime/terrain/noise.h"

#define RISE_PER_DAB (1.0F / 60) /* Of the radius, or of a bump's size. */
#define OCTAVES 3
#define LEAST_BUMP 2.0F /* Samples. */

static void add_octave(GessoSampleArea area, int octave, float size, float *bumps)
{
    const float share = 0.6F / (float)(1 << octave);
    for (int z = area.z; z < area.z + area.depth; z++)
        for (int x = area.x; x < area.x + area.width; x += GESSO_RELIEF_PAGE) {
            GessoNoiseRow xs;
            GessoNoiseRow zs;
            GessoNoise noise;
            /* Turned, so that the noise's squares do not line up with the samples. */
            for (int i = 0; i < GESSO_RELIEF_PAGE; i++) {
                xs.at[i] = (0.8F * (float)(x + i) + 0.6F * (float)z) / size;
                zs.at[i] = (0.8F * (float)z - 0.6F * (float)(x + i)) / size;
            }
            gesso_noise_find((uint32_t)octave + 1, &xs, &zs, &noise);
            float *row = bumps + gesso_sample_area_index(area, x, z);
            for (int i = 0; i < MIN(GESSO_RELIEF_PAGE, area.x + area.width - x); i++)
                row[i] += share * noise.value.at[i];
        }
}

static void find_noise(const GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts, float *changes)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(stroke->start);
    const float size = fmaxf(stroke->brush.bump_size / grid->spacing, LEAST_BUMP);
    const float rise = (stroke->brush.is_negative ? -RISE_PER_DAB : RISE_PER_DAB) * size * grid->spacing / grid->step;
    for (int octave = 0; octave < OCTAVES && size / (float)(1 << octave) >= LEAST_BUMP; octave++)
        add_octave(area, octave, size / (float)(1 << octave), changes);
    for (size_t i = 0; i < gesso_sample_area_count(area); i++)
        changes[i] *= rise * amounts[i];
}

/* It arrives, however the stroke rounds. */
static float approach(float way, float amount)
{
    if (amount == 0)
        return 0;
    const float left = way * expf(-amount);
    return fabsf(left) < 0.5F ? way : way - left;
}

static void find_restoring(const GessoBrushStroke *stroke, GessoSampleArea area, const uint16_t *heights,
                           const float *amounts, float *changes)
{
    g_autofree uint16_t *relief = g_new(uint16_t, gesso_sample_area_count(area));
    gesso_relief_read(gesso_terrain_get_relief(stroke->start), 0, area, relief);
    for (size_t i = 0; i < gesso_sample_area_count(area); i++)
        changes[i] = approach((float)(relief[i] - heights[i]), amounts[i]);
}

static float find_gain(const GessoBrushStroke *stroke)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(stroke->start);
    const float rise = RISE_PER_DAB * stroke->radius * grid->spacing / grid->step;
    if (stroke->brush.kind == GESSO_BRUSH_SMOOTH)
        return 1;
    return stroke->brush.kind == GESSO_BRUSH_RAISE ? rise : -rise;
}

static float *find_changes(const GessoBrushStroke *stroke, GessoSampleArea area, const uint16_t *heights,
                           const float *amounts)
{
    const size_t count = gesso_sample_area_count(area);
    float *changes = g_new0(float, count);
    if (stroke->brush.kind == GESSO_BRUSH_NOISE) {
        find_noise(stroke, area, amounts, changes);
    } else if (stroke->brush.kind == GESSO_BRUSH_RESTORE) {
        find_restoring(stroke, area, heights, amounts, changes);
    } else if (stroke->brush.kind == GESSO_BRUSH_FLATTEN) {
        for (size_t i = 0; i < count; i++)
            changes[i] = approach(stroke->level - (float)heights[i], amounts[i]);
    } else {
        const float gain = find_gain(stroke);
        for (size_t i = 0; i < count; i++)
            changes[i] = gain * amounts[i];
    }
    return changes;
}

GessoTerrain *gesso_brush_stroke_sculpt(GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts)
{
    const size_t count = gesso_sample_area_count(area);
    const float rounding = stroke->rounding;
    g_autofree uint16_t *heights = g_new(uint16_t, count);
    gesso_terrain_read_heights(stroke->start, 0, area, heights);
    g_autofree float *changes = find_changes(stroke, area, heights, amounts);
    unsigned obstacles = 0;
    for (size_t i = 0; i < count; i++) {
        const float value = (float)heights[i] + changes[i] + rounding;
        obstacles |= (value >= UINT16_MAX + 1 ? GESSO_BRUSH_MET_TOP : 0) | (value < 0 ? GESSO_BRUSH_MET_BOTTOM : 0);
        heights[i] = (uint16_t)CLAMP(value, 0, UINT16_MAX);
    }
    stroke->obstacles |= obstacles;
    return gesso_terrain_with_heights(stroke->latest, area, heights);
}
