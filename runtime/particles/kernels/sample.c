#include "runtime/particles/kernels/work.h"

/* Times, and the tables of one side of a curve. */
typedef struct {
    const GessoBakedCurve *curve;
    const GessoWide *times;
    int groups;
    int side;
    GessoWide *results;
    int apart; /* From one component's results to the next's. */
} Reading;

/* How the tables are read. Short ones fit in a register. */
typedef enum { ONE_STRETCH, UP_TO_FOUR, UP_TO_EIGHT, MANY } Reach;

GESSO_INLINE GessoWide load_table(const float *table, int stretch, Reach reach)
{
#ifdef GESSO_WITH_AVX2
    if (reach == UP_TO_FOUR)
        return _mm256_broadcast_ps((const __m128 *)table);
    if (reach == UP_TO_EIGHT)
        return _mm256_loadu_ps(table);
#endif
    return gesso_wide(table[stretch]);
}

GESSO_INLINE GessoWide look_up(const float *table, GessoWide loaded, GessoWideInt index, Reach reach)
{
#ifdef GESSO_WITH_AVX2
    if (reach == UP_TO_FOUR)
        return _mm256_permutevar_ps(loaded, (__m256i)index);
    if (reach == UP_TO_EIGHT)
        return _mm256_permutevar8x32_ps(loaded, (__m256i)index);
#endif
    return reach == ONE_STRETCH ? loaded : gesso_wide_gather(table, index);
}

GESSO_INLINE GessoWideInt find_stretch(const GessoBakedCurve *curve, GessoWide time, Reach reach)
{
    const float *starts = curve->starts;
    GessoWideInt index = {0};
    if (reach == UP_TO_FOUR)
        index = index - (time >= starts[1]) - (time >= starts[2]) - (time >= starts[3]);
    if (reach == UP_TO_EIGHT)
        for (int i = 1; i < curve->count; i++)
            index -= time >= starts[i];
    if (reach == MANY)
        for (int leap = curve->room / 2; leap > 0; leap /= 2)
            index += leap & (time >= gesso_wide_gather(starts + leap, index));
    return index;
}

/* The last three arguments are constants, so that each use is a loop with its tables in registers. */
GESSO_INLINE void follow_curve(const Reading *reading, int stretch, int first, int count, int degree, Reach reach)
{
    const GessoBakedCurve curve = *reading->curve;
    const GessoWide starts = load_table(curve.starts, stretch, reach);
    const float *terms[4];
    GessoWide tables[4][GESSO_CURVE_TERMS];
    GESSO_UNROLLED
    for (int component = 0; component < count; component++) {
        terms[component] = gesso_curve_get_terms(&curve, reading->side, first + component);
        GESSO_UNROLLED
        for (int power = 0; power <= degree; power++)
            tables[component][power] = load_table(terms[component] + power * curve.room, stretch, reach);
    }
    const GessoWide *times = reading->times;
    const int apart = reading->apart, groups = reading->groups;
    GessoWide *results = reading->results + first * apart;
#pragma GCC unroll 2
    for (int i = 0; i < groups; i++) {
        const GessoWideInt index = find_stretch(&curve, times[i], reach);
        const GessoWide since = times[i] - look_up(curve.starts, starts, index, reach);
        GESSO_UNROLLED
        for (int component = 0; component < count; component++) {
            GessoWide value = look_up(terms[component] + degree * curve.room, tables[component][degree], index, reach);
            GESSO_UNROLLED
            for (int power = degree - 1; power >= 0; power--)
                value = value * since +
                        look_up(terms[component] + power * curve.room, tables[component][power], index, reach);
            results[component * apart + i] = value;
        }
    }
}

GESSO_INLINE void follow_components(const Reading *reading, int stretch, int count, Reach reach)
{
    if (count == 4 && !reading->curve->is_cubic) {
        follow_curve(reading, stretch, 0, 4, 1, reach);
        return;
    }
    for (int component = 0; component < count; component++)
        if (reading->curve->is_cubic)
            follow_curve(reading, stretch, component, 1, 3, reach);
        else
            follow_curve(reading, stretch, component, 1, 1, reach);
}

/* The stretch that all times between these lie in, or -1. Neighbours are much of an age, so there often is one. */
static int find_common_stretch(const GessoBakedCurve *curve, GessoWide least, GessoWide most)
{
    int stretch = 0;
    while (stretch + 1 < curve->count && gesso_wide_any(most >= curve->starts[stretch + 1]))
        stretch++;
    return gesso_wide_any(least < curve->starts[stretch]) ? -1 : stretch;
}

static void read_curve(const Reading *reading, int stretch, int count)
{
    if (stretch >= 0)
        follow_components(reading, stretch, count, ONE_STRETCH);
    else if (reading->curve->count <= 4)
        follow_components(reading, 0, count, UP_TO_FOUR);
    else if (reading->curve->count <= 8)
        follow_components(reading, 0, count, UP_TO_EIGHT);
    else
        follow_components(reading, 0, count, MANY);
}

GESSO_INLINE GessoValues sample_curve(GessoSpan *span, const GessoSetting *setting, int side)
{
    const GessoSpanWork *work = span->work;
    const GessoBakedCurve *curve = &setting->curve;
    const bool over_life = setting->property->over_life;
    const bool varies = over_life || work->phase.varies;
    const GessoWide *times = over_life ? gesso_span_find_life(span) : work->phase.of[0];
    const int stretch = over_life ? find_common_stretch(curve, work->least_life, work->most_life)
                        : varies  ? find_common_stretch(curve, gesso_wide(0), gesso_wide(1))
                                  : find_common_stretch(curve, *times, *times);
    const GessoValues out = gesso_span_allocate(span, setting->count, varies);
    read_curve(&(Reading){curve, times, varies ? span->groups : 1, side, out.of[0], varies ? GESSO_GROUPS : 1}, stretch,
               setting->count);
    return out;
}

GESSO_INLINE GessoValues sample_side(GessoSpan *span, const GessoSetting *setting, int side)
{
    return setting->curve.count > 0 ? sample_curve(span, setting, side)
                                    : gesso_span_allocate_uniform(span, setting->count, setting->ends[side]);
}

static void draw_lots(const GessoSpan *span, uint64_t key, GessoWide *lots)
{
    const GessoWideBits *id = span->id;
    for (int i = 0, groups = span->groups; i < groups; i++)
        lots[i] = gesso_wide_to_unit(gesso_wide_hash(id[i], key));
}

GESSO_INLINE void mix_by_lots(GessoValues out, GessoValues low, GessoValues high, int component, const GessoWide *lots,
                              int groups)
{
    const GessoWide *from = low.of[component], *to = high.of[component];
    GessoWide *result = out.of[component];
    if (low.varies) {
        for (int i = 0; i < groups; i++)
            result[i] = gesso_wide_mix(from[i], to[i], lots[i]);
        return;
    }
    const GessoWide least = *from, width = *to - least;
    GESSO_UNROLLED
    for (int i = 0; i < groups; i++)
        result[i] = least + width * lots[i];
}

static GessoValues draw_between(GessoSpan *span, const GessoSetting *setting, GessoValues low, GessoValues high)
{
    const GessoValues out = low.varies ? low : gesso_span_allocate(span, setting->count, true);
    const uint64_t stream = gesso_span_get_stream(span);
    GessoWide lots[GESSO_GROUPS];
    uint64_t drawn = 0;
    for (int component = 0; component < setting->count; component++) {
        const uint64_t key = gesso_setting_get_key(setting, stream, component);
        if (component == 0 || key != drawn)
            draw_lots(span, key, lots);
        drawn = key;
        mix_by_lots(out, low, high, component, lots, span->groups);
    }
    return out;
}

static void hold_within_limits(const GessoSpan *span, const GessoSetting *setting, GessoValues values)
{
    const int groups = values.varies ? span->groups : 1;
    const float least = setting->least, most = setting->most;
    for (int component = 0; component < values.count; component++)
        for (int i = 0; i < groups; i++)
            values.of[component][i] = gesso_wide_clamp(values.of[component][i], least, most);
}

GessoValues gesso_span_sample(GessoSpan *span, int property)
{
    const GessoSetting *setting = &span->module->settings[property];
    const GessoSpanWork *work = span->work;
    if (setting->form == GESSO_FORM_CONSTANT)
        return gesso_span_allocate_uniform(span, setting->count, setting->ends[GESSO_SIDE_LOW]);
    if (setting->kept_channel && !work->is_at_birth)
        return gesso_block_get_values(work->block, setting->kept_channel, setting->count);

    if (setting->form == GESSO_FORM_CURVE && !setting->curve.is_cubic)
        return sample_curve(span, setting, GESSO_SIDE_LOW);

    const bool is_parameter = setting->form == GESSO_FORM_PARAMETER;
    GessoValues values =
        is_parameter ? gesso_span_allocate_uniform(span, setting->count,
                                                   work->moment->simulation->parameters[setting->referent].numbers)
                     : sample_side(span, setting, GESSO_SIDE_LOW);
    if (setting->form & (GESSO_FORM_RANGE | GESSO_FORM_RANGE_CURVE))
        values = draw_between(span, setting, values, sample_side(span, setting, GESSO_SIDE_HIGH));
    if (is_parameter || setting->curve.is_cubic)
        hold_within_limits(span, setting, values);
    return values;
}

/* Room of the same shape, in which to change what was sampled. */
static GessoValues make_writable(GessoSpan *span, GessoValues values)
{
    return values.is_scratch ? values : gesso_values_new(span, values.count);
}

GessoValues gesso_span_sample_point(GessoSpan *span, int property)
{
    const GessoValues points = gesso_span_sample(span, property);
    if (!span->system_to_space.turns && !span->system_to_space.shifts)
        return points;
    const GessoValues moved = make_writable(span, points);
    for (int i = 0; i < (points.varies ? span->groups : 1); i++)
        gesso_put3(moved, i, gesso_transform_point(&span->system_to_space, gesso_get3(points, i)));
    return moved;
}

GessoValues gesso_span_sample_axis(GessoSpan *span, int property)
{
    const GessoValues vectors = gesso_span_sample(span, property);
    const GessoValues axes = make_writable(span, vectors);
    for (int i = 0; i < (vectors.varies ? span->groups : 1); i++) {
        const GessoWide3 axis = gesso_wide3_normalise(gesso_get3(vectors, i), gesso_wide3(0, 1, 0));
        gesso_put3(axes, i, gesso_transform_direction(&span->system_to_space, axis));
    }
    return axes;
}

GessoValues gesso_span_draw_lots(GessoSpan *span, uint32_t draw)
{
    const GessoValues lots = gesso_values_new(span, 1);
    draw_lots(span, gesso_seed_mix(gesso_span_get_stream(span), draw), lots.of[0]);
    return lots;
}
