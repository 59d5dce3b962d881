#include "runtime/particles/kernels/work.h"

/* How a curve's tables are read. Short ones fit in a register. */
typedef enum { ONE_STRETCH, UP_TO_FOUR, UP_TO_EIGHT, MANY } Reach;

GESSO_INLINE GessoWide look_up(const float *table, GessoWideInt index, Reach reach)
{
    if (reach == ONE_STRETCH)
        return gesso_wide(*table);
#ifdef GESSO_WITH_AVX2
    if (reach == UP_TO_FOUR)
        return _mm256_permutevar_ps(_mm256_broadcast_ps((const __m128 *)table), (__m256i)index);
    if (reach == UP_TO_EIGHT)
        return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index);
#endif
    return gesso_wide_gather(table, index);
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

GESSO_INLINE void follow_curve(const GessoSetting *setting, int side, GessoValues times, GessoValues out, int groups,
                               Reach reach)
{
    const GessoBakedCurve curve = setting->curve;
    GessoWideInt stretch[GESSO_GROUPS];
    GessoWide since[GESSO_GROUPS];
    for (int i = 0; i < groups; i++) {
        const GessoWide time = gesso_get(times, i);
        stretch[i] = find_stretch(&curve, time, reach);
        since[i] = time - look_up(curve.starts, stretch[i], reach);
    }
    for (int component = 0; component < out.count; component++) {
        const float *terms = gesso_curve_get_terms(&curve, side, component);
        GessoWide *restrict result = out.of[component];
        for (int i = 0; i < groups; i++) {
            GessoWide slope = look_up(terms + curve.room, stretch[i], reach);
            if (curve.is_cubic)
                slope += since[i] * (look_up(terms + 2 * curve.room, stretch[i], reach) +
                                     since[i] * look_up(terms + 3 * curve.room, stretch[i], reach));
            result[i] = look_up(terms, stretch[i], reach) + since[i] * slope;
        }
    }
}

static GessoValues sample_side(GessoSpan *span, const GessoSetting *setting, int side)
{
    if (setting->curve.count == 0)
        return gesso_values_new_uniform(span, setting->count, setting->ends[side]);

    const GessoValues times = setting->property->over_life ? gesso_span_get_life(span) : span->work->phase;
    const GessoValues out = times.varies ? gesso_values_new(span, setting->count)
                                         : gesso_values_new_uniform(span, setting->count, setting->ends[side]);
    const int groups = times.varies ? span->groups : 1;
    if (setting->curve.count == 1)
        follow_curve(setting, side, times, out, groups, ONE_STRETCH);
    else if (setting->curve.count <= 4)
        follow_curve(setting, side, times, out, groups, UP_TO_FOUR);
    else if (setting->curve.count <= 8)
        follow_curve(setting, side, times, out, groups, UP_TO_EIGHT);
    else
        follow_curve(setting, side, times, out, groups, MANY);
    return out;
}

static void draw_lots(const GessoSpan *span, uint64_t key, GessoWide *lots)
{
    const GessoWideBits *id = span->id;
    for (int i = 0, groups = span->groups; i < groups; i++)
        lots[i] = gesso_wide_to_unit(gesso_wide_hash(id[i], key));
}

static GessoValues draw_between(GessoSpan *span, const GessoSetting *setting, GessoValues low, GessoValues high)
{
    const GessoValues out = low.varies ? low : gesso_values_new(span, setting->count);
    const uint64_t stream = gesso_span_get_stream(span);
    GessoWide lots[GESSO_GROUPS];
    uint64_t drawn = 0;
    for (int component = 0; component < setting->count; component++) {
        const uint64_t key = gesso_setting_get_key(setting, stream, component);
        if (component == 0 || key != drawn)
            draw_lots(span, key, lots);
        drawn = key;
        const GessoWide *from = low.of[component], *to = high.of[component];
        GessoWide *result = out.of[component];
        for (int i = 0, groups = span->groups; i < groups; i++)
            result[i] = gesso_wide_mix(from[i & low.varies], to[i & low.varies], lots[i]);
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
        return gesso_values_new_uniform(span, setting->count, setting->ends[GESSO_SIDE_LOW]);
    if (setting->kept_channel && !work->is_at_birth)
        return gesso_block_get_values(work->block, setting->kept_channel, setting->count);

    const bool is_parameter = setting->form == GESSO_FORM_PARAMETER;
    GessoValues values = is_parameter
                             ? gesso_values_new_uniform(span, setting->count,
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
