#include "resources/core/distribution.h"

#include <math.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares them. */
#define FOR_EACH_NUMBER(side, component, count)                                                                        \
    for (int side = 0; (side) < GESSO_SIDE_COUNT; (side)++)                                                            \
        for (int component = 0; (component) < (count); (component)++)
/* NOLINTEND(bugprone-macro-parentheses) */

GessoDistribution *gesso_distribution_new(int count)
{
    GessoDistribution *distribution = g_new0(GessoDistribution, 1);
    distribution->form = GESSO_FORM_CONSTANT;
    distribution->count = CLAMP(count, 1, GESSO_MAX_COMPONENTS);
    distribution->keys = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(GessoKey)), 1);
    return distribution;
}

GessoDistribution *gesso_distribution_copy(const GessoDistribution *distribution)
{
    GessoDistribution *copy = g_memdup2(distribution, sizeof *distribution);
    copy->keys = g_array_copy(distribution->keys);
    copy->parameter = g_strdup(distribution->parameter);
    return copy;
}

void gesso_distribution_free(GessoDistribution *distribution)
{
    if (!distribution)
        return;
    g_array_unref(distribution->keys);
    g_free(distribution->parameter);
    g_free(distribution);
}

bool gesso_form_is_curve(GessoForm form)
{
    return form == GESSO_FORM_CURVE || form == GESSO_FORM_RANGE_CURVE;
}

bool gesso_form_is_ranged(GessoForm form)
{
    return form == GESSO_FORM_RANGE || form == GESSO_FORM_RANGE_CURVE;
}

const char *gesso_form_get_name(GessoForm form)
{
    static const char *const names[] = {"constant", "range", "curve", "range-curve", "parameter"};
    return names[g_bit_nth_lsf(form, -1)];
}

GessoKey *gesso_distribution_get_key(const GessoDistribution *distribution, guint index)
{
    return &g_array_index(distribution->keys, GessoKey, index);
}

/* Of the stretch that leaves `from`. */
static double find_chord(const GessoKey *from, int side, int component)
{
    const GessoKey *to = from + 1;
    if (from->kind == GESSO_KEY_CONSTANT || to->time <= from->time)
        return 0;
    return (to->value.side[side][component] - from->value.side[side][component]) / (to->time - from->time);
}

/* The harmonic mean is at most twice either chord, and a spline overshoots only beyond three times. */
static double find_gentle_slope(double before, double after)
{
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

void gesso_distribution_get_slopes(const GessoDistribution *distribution, guint index, GessoEnds *in, GessoEnds *out)
{
    const GessoKey *key = gesso_distribution_get_key(distribution, index);
    const bool cubic = key->kind == GESSO_KEY_CUBIC;
    if (cubic && key->has_slopes) {
        *in = key->in;
        *out = key->out;
        return;
    }
    GessoEnds arriving = {0};
    GessoEnds leaving = {0};
    FOR_EACH_NUMBER(side, component, distribution->count)
    {
        const double before = index > 0 ? find_chord(key - 1, side, component) : 0;
        const double after = index + 1 < distribution->keys->len ? find_chord(key, side, component) : 0;
        arriving.side[side][component] = cubic ? find_gentle_slope(before, after) : before;
        leaving.side[side][component] = cubic ? find_gentle_slope(before, after) : after;
    }
    *in = arriving;
    *out = leaving;
}

static guint count_keys_until(const GessoDistribution *distribution, double time)
{
    guint low = 0;
    guint high = distribution->keys->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (gesso_distribution_get_key(distribution, middle)->time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The value, and the slope, at a time in the stretch that leaves the key at `index`. */
static GessoEnds follow_stretch(const GessoDistribution *distribution, guint index, double time, GessoEnds *slope)
{
    const GessoKey *from = gesso_distribution_get_key(distribution, index);
    const double length = from[1].time - from->time;
    const double t = (time - from->time) / length;
    GessoEnds leaving;
    GessoEnds arriving;
    GessoEnds unused;
    gesso_distribution_get_slopes(distribution, index, &unused, &leaving);
    gesso_distribution_get_slopes(distribution, index + 1, &arriving, &unused);

    GessoEnds value = {0};
    FOR_EACH_NUMBER(side, component, distribution->count)
    {
        const double chord = find_chord(from, side, component);
        const double early = leaving.side[side][component] - chord;
        const double late = arriving.side[side][component] - chord;
        const double bulge = t * (1 - t) * ((1 - t) * early - t * late);
        value.side[side][component] = from->value.side[side][component] + length * (t * chord + bulge);
        slope->side[side][component] = chord + (1 - t) * (1 - 3 * t) * early + t * (3 * t - 2) * late;
    }
    return value;
}

static GessoEnds follow_curve(const GessoDistribution *distribution, double time, GessoEnds *slope)
{
    const guint passed = count_keys_until(distribution, time);
    const GessoKey *last = gesso_distribution_get_key(distribution, MAX(passed, 1) - 1);
    *slope = (GessoEnds){0};
    if (passed == 0 || passed == distribution->keys->len || last->kind == GESSO_KEY_CONSTANT)
        return last->value;
    return follow_stretch(distribution, passed - 1, time, slope);
}

GessoEnds gesso_distribution_evaluate(const GessoDistribution *distribution, double time)
{
    GessoEnds slope;
    return follow_curve(distribution, time, &slope);
}

int gesso_distribution_insert_key(GessoDistribution *distribution, double time)
{
    if (distribution->keys->len >= GESSO_MAX_KEYS)
        return -1;
    GessoKey key = {.time = CLAMP(time, 0, 1)};
    const guint index = count_keys_until(distribution, key.time);
    const GessoKey *before = gesso_distribution_get_key(distribution, MAX(index, 1) - 1);
    GessoEnds slope;
    key.value = follow_curve(distribution, key.time, &slope);
    key.kind = before->kind;
    key.has_slopes = before->kind == GESSO_KEY_CUBIC && before->has_slopes;
    if (key.has_slopes) {
        key.in = slope;
        key.out = slope;
    }
    g_array_insert_val(distribution->keys, index, key);
    return (int)index;
}

static void narrow_to_middle(GessoEnds *ends)
{
    for (int i = 0; i < GESSO_MAX_COMPONENTS; i++) {
        const double middle = (ends->side[GESSO_SIDE_LOW][i] + ends->side[GESSO_SIDE_HIGH][i]) / 2;
        ends->side[GESSO_SIDE_LOW][i] = middle;
        ends->side[GESSO_SIDE_HIGH][i] = middle;
    }
}

static double measure(const GessoEnds *ends)
{
    double sum = 0;
    FOR_EACH_NUMBER(side, component, GESSO_MAX_COMPONENTS)
    {
        sum += fabs(ends->side[side][component]);
    }
    return sum;
}

/* Many curves rise from nothing, and a constant nothing would hide the particles. */
static GessoEnds find_strongest_value(const GessoDistribution *distribution)
{
    const GessoKey *strongest = gesso_distribution_get_key(distribution, 0);
    for (guint i = 1; i < distribution->keys->len; i++) {
        const GessoKey *key = gesso_distribution_get_key(distribution, i);
        if (measure(&key->value) > measure(&strongest->value))
            strongest = key;
    }
    return strongest->value;
}

void gesso_distribution_convert(GessoDistribution *distribution, GessoForm form)
{
    g_return_if_fail(form != GESSO_FORM_PARAMETER);
    if (!gesso_form_is_curve(form) || !gesso_form_is_curve(distribution->form)) {
        const GessoEnds value = find_strongest_value(distribution);
        const GessoKey level[] = {{.time = 0, .value = value}, {.time = 1, .value = value}};
        g_array_set_size(distribution->keys, 0);
        g_array_append_vals(distribution->keys, level, gesso_form_is_curve(form) ? 2 : 1);
    }
    for (guint i = 0; !gesso_form_is_ranged(form) && i < distribution->keys->len; i++) {
        GessoKey *key = gesso_distribution_get_key(distribution, i);
        narrow_to_middle(&key->value);
        narrow_to_middle(&key->in);
        narrow_to_middle(&key->out);
    }
    g_clear_pointer(&distribution->parameter, g_free);
    distribution->form = form;
}
