#include "runtime/particles/kernels/work.h"

static GessoValues allocate(GessoSpan *span, int count, bool varies)
{
    GessoSpanWork *work = span->work;
    GessoValues values = {.varies = varies ? -1 : 0, .count = (short)count, .is_scratch = true};
    for (int i = 0; i < count; i++) {
        values.of[i] = work->top;
        work->top += varies ? GESSO_GROUPS : 1;
    }
    g_assert((size_t)(work->top - work->base) * sizeof(GessoWide) <= GESSO_WORKSPACE_BYTES);
    return values;
}

GessoValues gesso_values_new(GessoSpan *span, int count)
{
    return allocate(span, count, true);
}

GessoValues gesso_values_new_uniform(GessoSpan *span, int count, const float *numbers)
{
    const GessoValues values = allocate(span, count, false);
    for (int i = 0; i < count; i++)
        *values.of[i] = gesso_wide(numbers[i]);
    return values;
}

GessoValues gesso_total_new(int count, bool of_factors)
{
    static _Alignas(GessoWide) const float numbers[2][8] = {{0}, {1, 1, 1, 1, 1, 1, 1, 1}};
    GessoWide *neutral = (GessoWide *)numbers[of_factors];
    return (GessoValues){{neutral, neutral, neutral, neutral}, .count = (short)count, .is_unset = true};
}

/* Finds room for the result in one of the two, if it can. */
static GessoValues place_result(GessoSpan *span, GessoValues total, GessoValues values)
{
    const int varies = total.varies | values.varies;
    if (total.is_scratch && total.varies == varies)
        return total;
    const GessoValues result =
        values.is_scratch && values.varies == varies ? values : allocate(span, total.count, varies);
    gesso_span_keep_scratch(span);
    return result;
}

GESSO_INLINE void combine(GessoSpan *span, GessoValues *total, GessoValues values, bool multiplies)
{
    if (total->is_unset) {
        *total = values;
        gesso_span_keep_scratch(span);
        return;
    }
    const GessoValues old = *total;
    const GessoValues result = place_result(span, old, values);
    const int groups = result.varies ? span->groups : 1;
    for (int component = 0; component < old.count; component++) {
        const GessoWide *a = old.of[component], *b = values.of[component];
        GessoWide *out = result.of[component];
        for (int i = 0; i < groups; i++)
            out[i] = multiplies ? a[i & old.varies] * b[i & values.varies] : a[i & old.varies] + b[i & values.varies];
    }
    *total = result;
}

void gesso_total_add(GessoSpan *span, GessoValues *total, GessoValues values)
{
    combine(span, total, values, false);
}

void gesso_total_multiply(GessoSpan *span, GessoValues *total, GessoValues values)
{
    combine(span, total, values, true);
}

GessoValues gesso_total_open(GessoSpan *span, GessoValues *total)
{
    if (total->is_scratch && total->varies)
        return *total;
    const GessoValues old = *total;
    *total = allocate(span, old.count, true);
    gesso_span_keep_scratch(span);
    const int groups = span->groups;
    for (int component = 0; component < old.count; component++)
        for (int i = 0; i < groups; i++)
            total->of[component][i] = gesso_get_component(old, component, i);
    return *total;
}
