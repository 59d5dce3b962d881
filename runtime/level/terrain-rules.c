/* How much of each layer lies at a place. Keep the sums in step with data/effects/level/terrain-rules.fxh. */
#include "runtime/level/terrain-layers.h"

#define NOISE_SIDE 256
#define BROAD_METRES 1531.0F /* Across the noise, at its two sizes. */
#define FINE_METRES 89.0F
#define OUT_OF_REACH 100.0F /* Widths of a blend, which no noise bridges. */
#define MOST_RAGGEDNESS 5.0F
#define PATCH_SHARPNESS 5.0F
#define NOISE_SPREAD 0.16F /* The standard deviation of each channel. */

/* ---- Noise */

static float draw_lot(uint32_t x, uint32_t y, uint32_t seed)
{
    uint32_t hash = (x + 521 * y + 271829 * seed + 1) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA77U;
    hash = (hash ^ hash >> 13) * 0xC2B2AE3DU;
    return (float)(hash >> 8) * 0x1p-24F - 0.5F;
}

/* Each pass doubles the side by cubic interpolation along the rows, and swaps rows for columns. */
static void double_rows(const float *from, int width, int height, float *to)
{
    for (int y = 0; y < height; y++) {
        const float *row = from + (size_t)y * width;
        for (int x = 0; x < width; x++) {
            const float near = row[x] + row[(x + 1) & (width - 1)];
            const float far = row[(x - 1) & (width - 1)] + row[(x + 2) & (width - 1)];
            to[2 * x * height + y] = row[x];
            to[(2 * x + 1) * height + y] = (9 * near - far) / 16;
        }
    }
}

static void fill_channel(GessoImage *image, int channel)
{
    enum { COUNT = NOISE_SIDE * NOISE_SIDE };
    g_autofree float *sum = g_new0(float, COUNT);
    g_autofree float *half = g_new0(float, COUNT);
    float strength = 1;
    for (int side = 8; side <= NOISE_SIDE; side *= 2) {
        double_rows(sum, side / 2, side / 2, half);
        double_rows(half, side / 2, side, sum);
        for (int i = 0; i < side * side; i++)
            sum[i] += strength * draw_lot(i % side, i / side, 4 * side + channel);
        strength *= side == 8 ? 1 : 0.68F;
    }
    double mean = 0;
    double square = 0;
    for (int i = 0; i < COUNT; i++) {
        mean += (double)sum[i] / COUNT;
        square += (double)sum[i] * sum[i] / COUNT;
    }
    const double scale = NOISE_SPREAD / sqrt(square - mean * mean);
    for (int i = 0; i < COUNT; i++)
        image->pixels[4 * i + channel] = (uint8_t)CLAMP(128 + 255 * scale * (sum[i] - mean), 0, 255);
}

static gpointer make_noise(gpointer unused)
{
    GessoImage *image = gesso_image_new(NOISE_SIDE, NOISE_SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int channel = 0; channel < 4; channel++)
        fill_channel(image, channel);
    return image;
}

GessoImage *gesso_ground_noise_get(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_noise, NULL);
}

static float sample_noise(float u, float v, int channel)
{
    const uint8_t *pixels = gesso_ground_noise_get()->pixels;
    const float x = u * NOISE_SIDE - 0.5F;
    const float y = v * NOISE_SIDE - 0.5F;
    float corners[4];
    for (int i = 0; i < 4; i++) {
        const int column = ((int)floorf(x) + i % 2) & (NOISE_SIDE - 1);
        const int row = ((int)floorf(y) + i / 2) & (NOISE_SIDE - 1);
        corners[i] = (float)pixels[4 * (row * NOISE_SIDE + column) + channel] / 255;
    }
    const float across = x - floorf(x);
    return glm_lerp(glm_lerp(corners[0], corners[1], across), glm_lerp(corners[2], corners[3], across), y - floorf(y));
}

/* `place` is from the terrain's position. Layers take turns with two channels, and with their opposites. */
static float find_noise(vec3s place, size_t layer)
{
    const int channel = (int)(layer % 2);
    const float broad = sample_noise((place.x + 0.6F * place.y) / BROAD_METRES, place.z / BROAD_METRES, channel);
    const float fine =
        sample_noise((place.z - 0.7F * place.y) / FINE_METRES, (place.x - 0.5F * place.y) / FINE_METRES, channel);
    const float noise = broad - 0.5F + 0.6F * (fine - 0.5F);
    return layer % 4 < 2 ? noise : -noise;
}

/* ---- Rules */

/* An end that is at its limit is open. It is put well past `room`, the values that there can be. */
static GessoRuleRange read_range(const GessoEntity *layer, const char *const names[3], GessoRange room)
{
    const GessoRange limits = gesso_schema_find(&layer->type->schema, names[0])->limits;
    const double blend = gesso_entity_get_number(layer, names[2]);
    double from = gesso_entity_get_number(layer, names[0]);
    double to = gesso_entity_get_number(layer, names[1]);
    if (from > to)
        return (GessoRuleRange){.reach = -OUT_OF_REACH};
    from = from <= limits.min ? MIN(room.min, to) - 2 * MOST_RAGGEDNESS * blend : from;
    to = to >= limits.max ? MAX(room.max, from) + 2 * MOST_RAGGEDNESS * blend : to;
    return (GessoRuleRange){(float)((from + to) / 2), (float)(1 / blend), (float)((to - from) / 2 / blend)};
}

/* The logistic curve stands in for the noise's normal one. */
static float find_patch_depth(float cover)
{
    if (cover <= 0 || cover >= 1)
        return cover <= 0 ? -OUT_OF_REACH : OUT_OF_REACH;
    return PATCH_SHARPNESS * hypotf(1, 0.6F) * NOISE_SPREAD * logf(cover / (1 - cover)) / 1.7F;
}

GessoLayerRule gesso_terrain_layer_get_rule(const GessoEntity *layer, const GessoEntity *terrain)
{
    const GessoRange heights = {gesso_entity_get_number(terrain, "lowest"),
                                gesso_entity_get_number(terrain, "highest")};
    return (GessoLayerRule){
        .slope = read_range(layer, (const char *[]){"slope-from", "slope-to", "slope-blend"}, (GessoRange){0, 90}),
        .height = read_range(layer, (const char *[]){"height-from", "height-to", "height-blend"}, heights),
        .raggedness = MOST_RAGGEDNESS * gesso_entity_get_number(layer, "raggedness"),
        .patches = find_patch_depth(gesso_entity_get_flag(layer, "rule") ? gesso_entity_get_number(layer, "cover") : 0),
    };
}

static float find_depth(GessoRuleRange range, float value)
{
    return range.reach - fabsf(value - range.middle) * range.sharpness;
}

static float apply_rule(GessoLayerRule rule, float slope, float height, float noise)
{
    const float within = fminf(find_depth(rule.slope, slope), find_depth(rule.height, height));
    return glm_smoothstep(-0.5F, 0.5F, fminf(within + rule.raggedness * noise, rule.patches + PATCH_SHARPNESS * noise));
}

/* ---- Places */

/* The four samples about a place, and how much each counts. */
typedef struct {
    GessoSampleArea area;
    float weights[4];
} Cell;

static Cell find_cell(const GessoTerrainGrid *grid, float x, float z)
{
    const float column = (x - grid->corner.x) / grid->spacing;
    const float row = (z - grid->corner.z) / grid->spacing;
    const float across = column - floorf(column);
    const float along = row - floorf(row);
    return (Cell){{(int)floorf(column), (int)floorf(row), 2, 2},
                  {(1 - across) * (1 - along), across * (1 - along), (1 - across) * along, across * along}};
}

/* By the smooth normal that the ground is lit with, and not that of the flat triangle. */
static float find_slope(const GessoTerrain *terrain, const Cell *cell)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    uint16_t heights[4][4];
    gesso_terrain_read_heights(terrain, 0, (GessoSampleArea){cell->area.x - 1, cell->area.z - 1, 4, 4}, heights[0]);
    vec3s sum = {{0}};
    for (int i = 0; i < 4; i++) {
        const int x = 1 + i % 2;
        const int z = 1 + i / 2;
        const vec3s normal = {{(float)(heights[z][x - 1] - heights[z][x + 1]) * grid->step, 2 * grid->spacing,
                               (float)(heights[z - 1][x] - heights[z + 1][x]) * grid->step}};
        sum = glms_vec3_muladds(glms_vec3_normalize(normal), cell->weights[i], sum);
    }
    return glm_deg(atan2f(hypotf(sum.x, sum.z), sum.y));
}

/* Returns their sum. */
static float read_paint(const GessoTerrain *terrain, const Cell *cell, const GPtrArray *layers, float *shares)
{
    uint32_t keys[GESSO_TERRAIN_MOST_LAYERS] = {0};
    uint8_t weights[4 * GESSO_TERRAIN_MOST_LAYERS] = {0};
    for (guint i = 0; i < layers->len; i++)
        keys[i] = (uint32_t)gesso_entity_get_value(layers->pdata[i], "paint")->numbers[0];
    gesso_terrain_read_paint(terrain, 0, cell->area, keys, layers->len, weights);
    float sum = 0;
    for (guint i = 0; i < layers->len; i++) {
        shares[i] = 0;
        for (guint corner = 0; corner < 4; corner++)
            shares[i] += cell->weights[corner] * (float)weights[corner * layers->len + i] / 255;
        sum += shares[i];
    }
    return sum;
}

size_t gesso_geometry_find_layer_shares(const GessoGeometry *geometry, const GessoEntity *terrain, float x, float z,
                                        float shares[GESSO_TERRAIN_MOST_LAYERS])
{
    const GessoTerrain *ground = gesso_geometry_get_terrain(geometry, terrain);
    float height = 0;
    if (!ground || !gesso_terrain_find_height(ground, x, z, &height, NULL))
        return 0;
    g_autoptr(GPtrArray) layers = gesso_level_list_drawn_layers(gesso_geometry_get_level(geometry), terrain);
    const Cell cell = find_cell(gesso_terrain_get_grid(ground), x, z);
    const float slope = find_slope(ground, &cell);
    const vec3s place = glms_vec3_sub((vec3s){{x, height, z}}, terrain->position);
    float left = fmaxf(1 - read_paint(ground, &cell, layers, shares), 0);
    for (guint i = layers->len - 1; i > 0; i--) {
        const GessoLayerRule rule = gesso_terrain_layer_get_rule(layers->pdata[i], terrain);
        const float taken = left * apply_rule(rule, slope, place.y, find_noise(place, i));
        shares[i] += taken;
        left -= taken;
    }
    shares[0] += left;
    return layers->len;
}

const GessoEntity *gesso_geometry_find_layer(const GessoGeometry *geometry, const GessoEntity *terrain, float x,
                                             float z)
{
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    float shares[GESSO_TERRAIN_MOST_LAYERS];
    if (gesso_level_list_terrain_layers(gesso_geometry_get_level(geometry), terrain, layers) == 0)
        return NULL;
    const size_t count = gesso_geometry_find_layer_shares(geometry, terrain, x, z, shares);
    size_t greatest = 0;
    for (size_t i = 1; i < count; i++)
        greatest = shares[i] > shares[greatest] ? i : greatest;
    return count > 0 ? layers[greatest] : NULL;
}
