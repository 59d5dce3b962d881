#include "runtime/terrain/landscape.h"

#include "resources/core/checksum.h"
#include "runtime/terrain/noise.h"

#include <math.h>

#define PAGE GESSO_RELIEF_PAGE

#define HEADROOM 0.8F /* Of `highest`, that summits reach, so that they can still be raised. */
#define MOST_OCTAVES 14
#define GULLY_OCTAVES 4
#define COAST 0.82F /* From an island's middle, as a share of the way to the map's edge. */

/* A row of samples. */
typedef struct {
    const GessoLandscape *recipe;
    GessoNoiseRow x, z; /* Metres from the middle. */
    bool is_outline;    /* Only the broad forms are wanted, for the way that water would run. */
} Row;

typedef struct {
    uint32_t channel; /* Sums on different channels are unrelated. */
    float length;     /* Metres, of the first octave's cells. */
    int octaves;      /* At most; those that the samples are too far apart for are left out. */
    float gain;       /* From one octave to the next. */
    float wear;       /* How much the slopes so far smooth the later octaves, after Quilez. */
    float ridging;    /* From 0, for round tops, to 1. */
} Octaves;

static inline float saturate(float number)
{
    const float raised = number < 0 ? 0 : number;
    return raised > 1 ? 1 : raised;
}

static inline float smoothstep(float from, float to, float number)
{
    const float share = saturate((number - from) / (to - from));
    return share * share * (3 - 2 * share);
}

static float get_spacing(const GessoLandscape *recipe)
{
    return recipe->size / (float)(recipe->resolution - 1);
}

static uint32_t choose_seed(const GessoLandscape *recipe, uint32_t channel, int octave)
{
    return recipe->seed * 0x2545f491U + (channel * 16 + (uint32_t)octave) * 0x68e31da5U;
}

/* Each octave is turned, so that the grids of none line up. */
static void refine(GessoNoiseRow *restrict x, GessoNoiseRow *restrict z)
{
    for (int i = 0; i < PAGE; i++) {
        const float across = x->at[i];
        x->at[i] = 1.6F * across - 1.2F * z->at[i] + 0.37F;
        z->at[i] = 1.2F * across + 1.6F * z->at[i] + 0.61F;
    }
}

/* From about -1 to 1. */
GESSO_WIDEST static GessoNoiseRow sum_octaves(const Row *row, Octaves octaves)
{
    const GessoLandscape *recipe = row->recipe;
    GessoNoiseRow x;
    GessoNoiseRow z;
    for (int i = 0; i < PAGE; i++) {
        x.at[i] = row->x.at[i] / octaves.length + 0.43F;
        z.at[i] = row->z.at[i] / octaves.length + 0.29F;
    }
    GessoNoise sum = {0};
    const float bluntness = row->is_outline ? 0.015F : 0; /* Or the way down would turn about at each crest. */
    float weight = 0.6F;
    const float shortest = MAX(2 * get_spacing(recipe), row->is_outline ? recipe->feature_size / 3 : 0);
    for (int octave = 0; octave < octaves.octaves && (octave == 0 || octaves.length >= shortest); octave++) {
        GessoNoise noise;
        gesso_noise_find(choose_seed(recipe, octaves.channel, octave), &x, &z, &noise);
        for (int i = 0; i < PAGE; i++) {
            const float value = noise.value.at[i];
            const float ridge = 0.8F - 2 * sqrtf(value * value + bluntness);
            sum.across.at[i] = 0.8F * sum.across.at[i] + noise.across.at[i] * 0.3F;
            sum.along.at[i] = 0.8F * sum.along.at[i] + noise.along.at[i] * 0.3F;
            const float slope = sum.across.at[i] * sum.across.at[i] + sum.along.at[i] * sum.along.at[i];
            const float wear = octave == 0 ? 0 : octaves.wear;
            sum.value.at[i] += weight * (value + octaves.ridging * (ridge - value)) / (1 + wear * slope);
        }
        refine(&x, &z);
        weight *= octaves.gain;
        octaves.length /= 2;
    }
    return sum.value;
}

/* So that ridges and coasts wander. */
static Row bend(const Row *row, float length, float metres)
{
    const GessoNoiseRow across = sum_octaves(row, (Octaves){1, length, 3, .gain = 0.45F});
    const GessoNoiseRow along = sum_octaves(row, (Octaves){2, length, 3, .gain = 0.45F});
    Row bent = *row;
    for (int i = 0; i < PAGE; i++) {
        bent.x.at[i] += metres * across.at[i];
        bent.z.at[i] += metres * along.at[i];
    }
    return bent;
}

static float get_gain(const GessoLandscape *recipe)
{
    return 0.3F + 0.22F * recipe->roughness;
}

/* This and the other shapes give heights from 0 to about 1, and depths down to -1. */
static GessoNoiseRow make_mountains(const Row *row)
{
    const float length = row->recipe->feature_size;
    const Row bent = bend(row, length, 0.15F * length);
    GessoNoiseRow heights = sum_octaves(&bent, (Octaves){3, length, MOST_OCTAVES, get_gain(row->recipe), 1, 1});
    for (int i = 0; i < PAGE; i++) {
        const float height = saturate(0.56F + 0.56F * heights.at[i]);
        heights.at[i] = height * height * (0.6F + 0.4F * height);
    }
    return heights;
}

static GessoNoiseRow make_hills(const Row *row)
{
    const Octaves octaves = {4, row->recipe->feature_size / 2, MOST_OCTAVES, get_gain(row->recipe) - 0.04F, .wear = 2};
    GessoNoiseRow heights = sum_octaves(row, octaves);
    for (int i = 0; i < PAGE; i++)
        heights.at[i] = 0.16F + 0.2F * heights.at[i];
    return heights;
}

static GessoNoiseRow make_mesas(const Row *row)
{
    const Octaves octaves = {5, row->recipe->feature_size / 2, MOST_OCTAVES, get_gain(row->recipe), .wear = 0.3F};
    GessoNoiseRow heights = sum_octaves(row, octaves);
    for (int i = 0; i < PAGE; i++) {
        const float height = heights.at[i];
        const float foot = smoothstep(-0.25F, 0.3F, height);
        const float cliffs = 0.14F * smoothstep(0.06F, 0.1F, height) + 0.13F * smoothstep(0.16F, 0.19F, height) +
                             0.1F * smoothstep(0.36F, 0.39F, height);
        heights.at[i] = 0.04F + 0.04F * height + 0.16F * foot * foot + cliffs;
    }
    return heights;
}

/* How far inland each place is: 0 on the coast, about 1 in the middle, and well below 0 at the map's edges. */
static GessoNoiseRow find_inland(const Row *row)
{
    const float half = row->recipe->size / 2;
    GessoNoiseRow inland = sum_octaves(row, (Octaves){6, 0.5F * half, 6, .gain = 0.47F});
    for (int i = 0; i < PAGE; i++) {
        const float x = row->x.at[i] / half;
        const float z = row->z.at[i] / half;
        const float away = sqrtf(x * x + z * z);
        const float edge = smoothstep(0.8F, 1.05F, sqrtf(sqrtf(x * x * x * x + z * z * z * z)));
        inland.at[i] = 1 - away / COAST + 0.36F * inland.at[i] - 0.6F * edge;
    }
    return inland;
}

/* The sea floor and the beach meet at the same gentle slope. Headlands rise sooner than bays do. */
static GessoNoiseRow make_island(const Row *row)
{
    const GessoLandscape *recipe = row->recipe;
    const GessoNoiseRow inland = find_inland(row);
    const GessoNoiseRow mountains = make_mountains(row);
    const GessoNoiseRow hills = make_hills(row);
    const GessoNoiseRow headlands = sum_octaves(row, (Octaves){7, recipe->size / 6, 2, .gain = 0.4F});
    const float depths = MAX(-recipe->lowest, 1) / (HEADROOM * MAX(recipe->highest, 1));
    GessoNoiseRow heights;
    for (int i = 0; i < PAGE; i++) {
        const float in = inland.at[i];
        const float headland = smoothstep(-0.15F, 0.55F, headlands.at[i]);
        const float beach = 0.2F * in / (1 + 9 * fabsf(in));
        const float downs = smoothstep(0.02F - 0.03F * headland, 0.3F - 0.25F * headland, in) * hills.at[i];
        const float heart = smoothstep(0.03F, 0.75F, in);
        const float land = beach + 0.5F * downs + heart * (0.08F + 0.9F * mountains.at[i]);
        heights.at[i] = land > 0 ? land : MAX(land / depths - 0.8F * smoothstep(0.03F, 0.4F, -in), -0.95F);
    }
    return heights;
}

static GessoNoiseRow make_shape(const Row *row)
{
    switch (row->recipe->shape) {
    case GESSO_LANDSCAPE_ISLAND:
        return make_island(row);
    case GESSO_LANDSCAPE_MOUNTAINS:
        return make_mountains(row);
    case GESSO_LANDSCAPE_HILLS:
        return make_hills(row);
    case GESSO_LANDSCAPE_MESAS:
        return make_mesas(row);
    default:
        return (GessoNoiseRow){{0}};
    }
}

static float get_summit(const GessoLandscape *recipe)
{
    return HEADROOM * (recipe->highest - MAX(recipe->lowest, 0));
}

/* The slopes of the broad forms, in metres for each metre. */
static GessoNoise find_fall(const Row *row)
{
    const float step = row->recipe->feature_size / 30;
    Row near = *row;
    near.is_outline = true;
    Row beside = near;
    Row beyond = near;
    for (int i = 0; i < PAGE; i++) {
        beside.x.at[i] += step;
        beyond.z.at[i] += step;
    }
    GessoNoise fall = {make_shape(&near), make_shape(&beside), make_shape(&beyond)};
    const float scale = get_summit(row->recipe) / step;
    for (int i = 0; i < PAGE; i++) {
        fall.across.at[i] = scale * (fall.across.at[i] - fall.value.at[i]);
        fall.along.at[i] = scale * (fall.along.at[i] - fall.value.at[i]);
    }
    return fall;
}

/* Adds gullies of that width to `cuts`, in metres. They run down `fall`, which then has their slopes too. */
static void cut_gullies(const Row *row, int octave, float width, GessoNoise *restrict fall,
                        GessoNoiseRow *restrict cuts)
{
    const float depth = 0.04F + 0.08F * row->recipe->roughness; /* For each metre of width. */
    GessoNoiseRow x;
    GessoNoiseRow z;
    GessoNoise ways;
    for (int i = 0; i < PAGE; i++) {
        const float slope = sqrtf(fall->across.at[i] * fall->across.at[i] + fall->along.at[i] * fall->along.at[i]);
        x.at[i] = row->x.at[i] / width;
        z.at[i] = row->z.at[i] / width;
        ways.across.at[i] = fall->across.at[i] / (slope + 0.1F);
        ways.along.at[i] = fall->along.at[i] / (slope + 0.1F);
        ways.value.at[i] = depth * smoothstep(0, 0.6F, slope) * smoothstep(0.01F, 0.12F, fall->value.at[i]);
    }
    GessoNoise stripes;
    gesso_noise_find_stripes(choose_seed(row->recipe, 8, octave), &x, &z, &ways, &stripes);
    for (int i = 0; i < PAGE; i++) {
        const float strength = ways.value.at[i];
        cuts->at[i] += strength * width * stripes.value.at[i];
        fall->across.at[i] += 6 * strength * stripes.across.at[i];
        fall->along.at[i] += 6 * strength * stripes.along.at[i];
    }
}

/* Each set of gullies runs down the sides of the last, so they branch as those that rain cuts do. */
static GessoNoiseRow make_row(const Row *row)
{
    const GessoLandscape *recipe = row->recipe;
    GessoNoiseRow heights = make_shape(row);
    if (recipe->shape > GESSO_LANDSCAPE_MOUNTAINS || get_summit(recipe) <= 0)
        return heights;
    GessoNoise fall = find_fall(row);
    GessoNoiseRow cuts = {0};
    float width = recipe->feature_size / 4;
    for (int octave = 0; octave < GULLY_OCTAVES && width >= 4 * get_spacing(recipe); octave++) {
        cut_gullies(row, octave, width, &fall, &cuts);
        width *= 0.47F;
    }
    for (int i = 0; i < PAGE; i++)
        heights.at[i] += cuts.at[i] / get_summit(recipe);
    return heights;
}

static float find_place(const GessoLandscape *recipe, int index, int level)
{
    const double share = (double)gesso_sample_locate(index, level, recipe->resolution) / (recipe->resolution - 1);
    return (float)((share - 0.5) * recipe->size);
}

static bool make_page(int level, int column, int page_row, uint16_t *samples, void *data)
{
    const GessoLandscape *recipe = data;
    const float sea = saturate(-recipe->lowest / (recipe->highest - recipe->lowest));
    Row row = {.recipe = recipe};
    for (int i = 0; i < PAGE; i++)
        row.x.at[i] = find_place(recipe, column * PAGE + i, level);
    for (int z = 0; z < PAGE; z++, samples += PAGE) {
        const float along = find_place(recipe, page_row * PAGE + z, level);
        for (int i = 0; i < PAGE; i++)
            row.z.at[i] = along;
        const GessoNoiseRow heights = make_row(&row);
        for (int i = 0; i < PAGE; i++) {
            const float share = sea + heights.at[i] * (heights.at[i] > 0 ? HEADROOM * (1 - sea) : sea);
            samples[i] = (uint16_t)(int32_t)rintf(saturate(share) * UINT16_MAX);
        }
    }
    return true;
}

GessoRelief *gesso_relief_new_landscape(const GessoLandscape *landscape)
{
    const double values[] = {landscape->shape,  landscape->seed,    landscape->resolution,   landscape->size,
                             landscape->lowest, landscape->highest, landscape->feature_size, landscape->roughness};
    return gesso_relief_new((GessoReliefSource){.key = gesso_checksum_of(values, sizeof values).low,
                                                .width = landscape->resolution,
                                                .depth = landscape->resolution,
                                                .make_page = make_page,
                                                .free_data = g_free,
                                                .data = g_memdup2(landscape, sizeof *landscape)});
}
