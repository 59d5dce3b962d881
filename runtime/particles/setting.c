#include "runtime/particles/setting.h"

#define SHORTEST_STRETCH 1e-7 /* Any shorter is a jump. */

static float *edit_terms(GessoBakedCurve *curve, int side, int component)
{
    return (float *)gesso_curve_get_terms(curve, side, component);
}

static double hold_within(const GessoSetting *setting, double value)
{
    return CLAMP(value, setting->least, setting->most);
}

static void add_level_stretch(GessoSetting *setting, double start, const GessoEnds *value)
{
    GessoBakedCurve *curve = &setting->curve;
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int component = 0; component < setting->count; component++)
            edit_terms(curve, side, component)[curve->count] =
                (float)hold_within(setting, value->side[side][component]);
    curve->starts[curve->count++] = (float)start;
}

static void add_stretch(GessoSetting *setting, const GessoDistribution *distribution, guint index)
{
    GessoBakedCurve *curve = &setting->curve;
    const GessoKey *from = gesso_distribution_get_key(distribution, index);
    const GessoKey *to = gesso_distribution_get_key(distribution, index + 1);
    const double length = to->time - from->time;
    const int stretch = curve->count;
    add_level_stretch(setting, from->time, &from->value);
    if (from->kind == GESSO_KEY_CONSTANT)
        return;

    const bool is_cubic = from->kind == GESSO_KEY_CUBIC || to->kind == GESSO_KEY_CUBIC;
    curve->is_cubic |= is_cubic;
    GessoEnds leaving, reaching, unused;
    gesso_distribution_get_slopes(distribution, index, &unused, &leaving);
    gesso_distribution_get_slopes(distribution, index + 1, &reaching, &unused);
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int component = 0; component < setting->count; component++) {
            const double chord = (hold_within(setting, to->value.side[side][component]) -
                                  hold_within(setting, from->value.side[side][component])) /
                                 length;
            const double out = is_cubic ? leaving.side[side][component] : chord;
            const double in = is_cubic ? reaching.side[side][component] : chord;
            float *terms = edit_terms(curve, side, component) + stretch;
            terms[curve->room] = (float)out;
            terms[2 * curve->room] = (float)((2 * (chord - out) + (chord - in)) / length);
            terms[3 * curve->room] = (float)(((out - chord) + (in - chord)) / (length * length));
        }
}

static void bake_curve(GessoSetting *setting, const GessoDistribution *distribution)
{
    GessoBakedCurve *curve = &setting->curve;
    const guint count = distribution->keys->len;
    curve->room = 8;
    while (curve->room < (int)count + 1)
        curve->room *= 2;
    curve->starts = g_new(float, curve->room);
    curve->terms = g_new0(float, (size_t)(setting->count * GESSO_SIDE_COUNT * GESSO_CURVE_TERMS * curve->room));
    for (int i = 0; i < curve->room; i++)
        curve->starts[i] = INFINITY;

    const GessoKey *key = gesso_distribution_get_key(distribution, 0);
    if (key->time > 0)
        add_level_stretch(setting, 0, &key->value);
    bool reaches_last_key = false;
    for (guint i = 0; i + 1 < count; i++) {
        const GessoKey *next = gesso_distribution_get_key(distribution, i + 1);
        const bool has_length = next->time - key->time >= SHORTEST_STRETCH;
        if (has_length)
            add_stretch(setting, distribution, i);
        reaches_last_key = has_length && key->kind != GESSO_KEY_CONSTANT;
        key = next;
    }
    if (key->time < 1 || !reaches_last_key)
        add_level_stretch(setting, key->time, &key->value);
}

static void widen_extent(GessoSetting *setting, const GessoEnds *value)
{
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int component = 0; component < setting->count; component++) {
            const double number = CLAMP(value->side[side][component], -GESSO_LARGEST, GESSO_LARGEST);
            setting->extent.min = MIN(setting->extent.min, number);
            setting->extent.max = MAX(setting->extent.max, number);
        }
}

/* A cubic stretch may pass its keys. */
static void widen_extent_between_keys(GessoSetting *setting, const GessoDistribution *distribution)
{
    for (int i = 1; i < 32; i++) {
        GessoEnds value = gesso_distribution_evaluate(distribution, i / 32.0);
        for (int side = 0; side < GESSO_SIDE_COUNT; side++)
            for (int component = 0; component < setting->count; component++)
                value.side[side][component] = hold_within(setting, value.side[side][component]);
        widen_extent(setting, &value);
    }
}

void gesso_setting_bake(GessoSetting *setting, const GessoDistribution *distribution)
{
    const GessoRange limits = setting->property->limits;
    const bool has_limits = gesso_range_is_set(limits);
    setting->least = (float)(has_limits ? MAX(limits.min, -GESSO_LARGEST) : -GESSO_LARGEST);
    setting->most = (float)(has_limits ? MIN(limits.max, GESSO_LARGEST) : GESSO_LARGEST);
    setting->form = distribution->form;
    setting->count = distribution->count;
    setting->salt = (uint64_t)g_str_hash(setting->property->name) << 32;

    const GessoEnds *first = &gesso_distribution_get_key(distribution, 0)->value;
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int component = 0; component < setting->count; component++)
            setting->ends[side][component] = (float)hold_within(setting, first->side[side][component]);

    setting->extent = (GessoRange){INFINITY, -INFINITY};
    for (guint i = 0; i < distribution->keys->len; i++)
        widen_extent(setting, &gesso_distribution_get_key(distribution, i)->value);
    if (gesso_form_is_curve(setting->form))
        bake_curve(setting, distribution);
    if (setting->curve.is_cubic)
        widen_extent_between_keys(setting, distribution);
}

void gesso_setting_clear(GessoSetting *setting)
{
    g_clear_pointer(&setting->curve.starts, g_free);
    g_clear_pointer(&setting->curve.terms, g_free);
    g_clear_pointer(&setting->text, g_free);
}

static float get_end(const GessoSetting *setting, int side, int component, float time)
{
    const GessoBakedCurve *curve = &setting->curve;
    if (curve->count == 0)
        return setting->ends[side][component];
    int stretch = 0;
    for (int leap = curve->room / 2; leap > 0; leap /= 2)
        if (time >= curve->starts[stretch + leap])
            stretch += leap;
    const float since = time - curve->starts[stretch];
    const float *terms = gesso_curve_get_terms(curve, side, component) + stretch;
    return terms[0] + since * (terms[curve->room] + since * (terms[2 * curve->room] + since * terms[3 * curve->room]));
}

void gesso_setting_evaluate(const GessoSetting *setting, const GessoParameterValue *parameters, float time,
                            uint64_t stream, uint32_t draw, float *numbers)
{
    const bool is_ranged = gesso_form_is_ranged(setting->form);
    for (int component = 0; component < setting->count; component++) {
        float value = setting->form == GESSO_FORM_PARAMETER ? parameters[setting->referent].numbers[component]
                                                            : get_end(setting, GESSO_SIDE_LOW, component, time);
        if (is_ranged)
            value += (get_end(setting, GESSO_SIDE_HIGH, component, time) - value) *
                     gesso_draw_lot(gesso_setting_get_key(setting, stream, component), draw);
        numbers[component] = value > setting->least ? MIN(value, setting->most) : setting->least;
    }
}

double gesso_setting_find_mean(const GessoSetting *setting, int side, double from, double to)
{
    const GessoBakedCurve *curve = &setting->curve;
    double area = 0;
    for (int i = 0; i < curve->count; i++) {
        const double start = MAX(from, curve->starts[i]);
        const double end = i + 1 < curve->count ? MIN(to, curve->starts[i + 1]) : to;
        /* Gauss's rule of two points, which is exact for a cubic. */
        for (int point = -1; point <= 1 && end > start; point += 2) {
            const double time = (start + end + point * (end - start) / sqrt(3)) / 2;
            area += hold_within(setting, get_end(setting, side, 0, (float)time)) * (end - start) / 2;
        }
    }
    return area / (to - from);
}

double gesso_module_find_greatest_mean(const GessoModule *module, int property)
{
    const GessoSetting *setting = &module->settings[property];
    if (!gesso_form_is_curve(setting->form))
        return setting->extent.max;
    return MAX(gesso_setting_find_mean(setting, GESSO_SIDE_LOW, 0, 1),
               gesso_setting_find_mean(setting, GESSO_SIDE_HIGH, 0, 1));
}

float gesso_module_get_number(const GessoModule *module, int property)
{
    return module->settings[property].ends[GESSO_SIDE_LOW][0];
}

const float *gesso_module_get_numbers(const GessoModule *module, int property)
{
    return module->settings[property].ends[GESSO_SIDE_LOW];
}

int gesso_module_get_choice(const GessoModule *module, int property)
{
    return module->settings[property].choice;
}

const char *gesso_module_get_text(const GessoModule *module, int property)
{
    const char *text = module->settings[property].text;
    return text ? text : "";
}

GessoRange gesso_module_get_extent(const GessoModule *module, int property)
{
    return module->settings[property].extent;
}
