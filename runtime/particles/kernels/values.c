#include "runtime/particles/kernels/work.h"

GessoValues gesso_values_new(GessoSpan *span, int count)
{
    return gesso_span_allocate(span, count, true);
}

GessoValues gesso_values_new_uniform(GessoSpan *span, int count, const float *numbers)
{
    return gesso_span_allocate_uniform(span, count, numbers);
}

/* Finds room for the result in one of the two, if it can. */
GESSO_INLINE GessoValues place_result(GessoSpan *span, GessoValues total, GessoValues values)
{
    const int varies = total.varies | values.varies;
    if (total.is_scratch && total.varies == varies)
        return total;
    const GessoValues result =
        values.is_scratch && values.varies == varies ? values : gesso_span_allocate(span, total.count, varies);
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
        const GessoWide *many = old.varies ? a : b;
        const GessoWide one = old.varies ? *b : *a;
        if (old.varies && values.varies) {
            GESSO_UNROLLED
            for (int i = 0; i < groups; i++)
                out[i] = multiplies ? a[i] * b[i] : a[i] + b[i];
        } else {
            GESSO_UNROLLED
            for (int i = 0; i < groups; i++)
                out[i] = multiplies ? many[i] * one : many[i] + one;
        }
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
    *total = gesso_span_allocate(span, old.count, true);
    gesso_span_keep_scratch(span);
    const int groups = span->groups;
    for (int component = 0; component < old.count; component++)
        for (int i = 0; i < groups; i++)
            total->of[component][i] = gesso_get_component(old, component, i);
    return *total;
}
