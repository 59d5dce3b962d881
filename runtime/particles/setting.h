/* The value of one property of one node, baked for the inner loop. */
#pragma once

#include "resources/core/distribution.h"
#include "runtime/particles/module.h"

#define GESSO_CURVE_TERMS 4

/* Stretches that cover the times from 0 to 1. Each is a polynomial in the time since its start. */
typedef struct {
    int count;
    int room; /* The length of each table: a power of two, and at least 8. Spare starts are infinite. */
    bool is_cubic;
    float *starts;
    float *terms;
} GessoBakedCurve;

struct GessoSetting {
    const GessoProperty *property;
    GessoForm form;
    int count;
    float ends[GESSO_SIDE_COUNT][4]; /* Of a constant or a range. */
    float least, most;               /* The property's limits. */
    GessoRange extent;
    GessoBakedCurve curve;
    int referent;     /* The index of the parameter, emitter or event that it names. */
    int kept_channel; /* Where each particle keeps it from birth, or 0. */
    uint64_t salt;    /* From its name, so that a release may add properties and not change old draws. */
    int choice;
    char *text;
};

typedef struct {
    float numbers[4]; /* A single number fills all four. */
} GessoParameterValue;

/* Leaves a parameter's `referent` and `extent` to the caller. */
void gesso_setting_bake(GessoSetting *setting, const GessoDistribution *distribution);
void gesso_setting_clear(GessoSetting *setting);

/* For one particle, or for an emitter. `stream` is that of the setting's owner. */
void gesso_setting_evaluate(const GessoSetting *setting, const GessoParameterValue *parameters, float time,
                            uint64_t stream, uint32_t draw, float *numbers);

/* The mean of one side of a curve of single numbers, from one time to a later one. */
double gesso_setting_find_mean(const GessoSetting *setting, int side, double from, double to);

GESSO_INLINE const float *gesso_curve_get_terms(const GessoBakedCurve *curve, int side, int component)
{
    return curve->terms + (size_t)((component * GESSO_SIDE_COUNT + side) * GESSO_CURVE_TERMS * curve->room);
}

GESSO_INLINE uint64_t gesso_seed_mix(uint64_t seed, uint64_t more)
{
    uint64_t bits = seed + 0x9e3779b97f4a7c15U * (more + 1);
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

GESSO_INLINE uint64_t gesso_setting_get_key(const GessoSetting *setting, uint64_t stream, int component)
{
    const bool draws_once = setting->property->widget == GESSO_WIDGET_COLOUR;
    return gesso_seed_mix(stream, setting->salt + (draws_once ? 0 : (uint64_t)component));
}

GESSO_INLINE float gesso_draw_lot(uint64_t key, uint32_t draw)
{
    return gesso_wide_to_unit(gesso_wide_hash((GessoWideBits){draw}, key))[0];
}
