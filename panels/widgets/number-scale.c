#include "panels/widgets/number-scale.h"

#include "resources/core/numbers.h"

#include <float.h>
#include <math.h>

#define PIXELS_PER_WHOLE_STEP 8
#define PIXELS_PER_GIVEN_STEP 4
#define NARROWEST_SLIDER 100
#define WIDEST_LIMITS_TO_SLIDE 5000 /* Wider ones only keep nonsense out, and a pixel of them would be a leap. */

static double tidy(double value)
{
    g_autofree char *text = gesso_numbers_format(&value, 1);
    return g_ascii_strtod(text, NULL);
}

static GessoRange find_type_limits(GessoValueType type)
{
    if (type == GESSO_VALUE_INT)
        return (GessoRange){G_MININT32, G_MAXINT32};
    if (type == GESSO_VALUE_UINT)
        return (GessoRange){0, G_MAXUINT32};
    return type == GESSO_VALUE_BOOL ? (GessoRange){0, 1} : (GessoRange){-FLT_MAX, FLT_MAX};
}

static GessoRange narrow(GessoRange range, GessoRange by)
{
    return gesso_range_is_set(by) ? (GessoRange){MAX(range.min, by.min), MIN(range.max, by.max)} : range;
}

static double find_open_end(const GessoNumberScale *scale, const char *initial)
{
    const double value = initial && gesso_range_is_set(scale->slider) ? g_ascii_strtod(initial, NULL) : 0;
    const double span = scale->slider.max - scale->slider.min;
    const bool is_below = value == scale->limits.min && value < scale->slider.min - span;
    const bool is_above = value == scale->limits.max && value > scale->slider.max + span;
    return is_below || is_above ? value : 0;
}

GessoNumberScale gesso_number_scale_for(const GessoProperty *property)
{
    GessoNumberScale scale = {.whole = property->type != GESSO_VALUE_FLOAT};
    scale.limits = narrow(find_type_limits(property->type), property->limits);
    const GessoRange given = narrow(narrow((GessoRange){-INFINITY, INFINITY}, property->slider), property->limits);
    const GessoRange slider = narrow(scale.limits, given);
    const bool is_asked_for = gesso_range_is_set(property->slider) || property->widget == GESSO_WIDGET_SLIDER;
    const bool is_bounded =
        is_asked_for ? isfinite(given.min) && isfinite(given.max) : given.max - given.min <= WIDEST_LIMITS_TO_SLIDE;
    if (is_bounded && gesso_range_is_set(slider))
        scale.slider = (GessoRange){tidy(slider.min), tidy(slider.max)};
    scale.reach = gesso_range_is_set(slider) ? (GessoRange){tidy(slider.min), tidy(slider.max)} : scale.limits;
    if (property->step >= FLT_MIN && property->step <= FLT_MAX)
        scale.step = scale.whole ? MAX(round(property->step), 1) : tidy(property->step);
    scale.open = find_open_end(&scale, property->initial);
    return scale;
}

double gesso_number_scale_fit(const GessoNumberScale *scale, double value)
{
    const double held = CLAMP(value, scale->limits.min, scale->limits.max);
    const double tidied = tidy(scale->whole ? round(held) : held);
    return CLAMP(tidied, scale->limits.min, scale->limits.max);
}

static double get_span(const GessoNumberScale *scale)
{
    return scale->slider.max - scale->slider.min;
}

static double power_of_ten_below(double value)
{
    return pow(10, floor(log10(value) + 1e-9));
}

/* With no step or slider to go by, it suits the size of the number. */
static double find_usual_step(const GessoNumberScale *scale, double value)
{
    if (scale->step > 0)
        return scale->step;
    const double size = fabs(value);
    double step = 0.01;
    if (get_span(scale) > 0)
        step = power_of_ten_below(get_span(scale) / 50);
    else if (size >= 10)
        step = power_of_ten_below(size / 100);
    else if (size > 0 && size < 0.01)
        step = power_of_ten_below(size);
    return scale->whole ? MAX(step, 1) : step;
}

static double find_step(const GessoNumberScale *scale, double value, guint pace)
{
    double step = find_usual_step(scale, value);
    if (pace & GESSO_PACE_COARSE && (get_span(scale) == 0 || 20 * step <= get_span(scale)))
        step *= 10;
    if (pace & GESSO_PACE_FINE)
        step /= 10;
    return scale->whole ? MAX(round(step), 1) : step;
}

static GessoRange find_reach(const GessoNumberScale *scale, double start)
{
    return (GessoRange){MIN(scale->reach.min, start), MAX(scale->reach.max, start)};
}

static double settle(const GessoNumberScale *scale, GessoRange reach, double value, double step)
{
    const double held = CLAMP(value, reach.min, reach.max);
    return gesso_number_scale_fit(scale, fabs(held) < step * 1e-6 ? 0 : held);
}

static double find_rate(const GessoNumberScale *scale, double start, double width)
{
    if (get_span(scale) > 0)
        return get_span(scale) / MAX(width, NARROWEST_SLIDER);
    const double step = find_usual_step(scale, start);
    if (scale->whole)
        return step / PIXELS_PER_WHOLE_STEP;
    return scale->step > 0 ? step / PIXELS_PER_GIVEN_STEP : step;
}

/* From the open end to the slider's own, and back. */
static double close_end(const GessoNumberScale *scale, double value)
{
    return scale->open != 0 && value == scale->open ? CLAMP(value, scale->slider.min, scale->slider.max) : value;
}

static double open_end(const GessoNumberScale *scale, double value)
{
    return scale->open != 0 && value == close_end(scale, scale->open) ? scale->open : value;
}

static double slide(const GessoNumberScale *scale, GessoScrub *scrub, double pixels, double width, guint pace)
{
    const GessoRange reach = find_reach(scale, close_end(scale, scrub->start));
    const double moved = pixels * find_rate(scale, scrub->start, width) * (pace & GESSO_PACE_FINE ? 0.1 : 1);
    scrub->position = CLAMP(close_end(scale, scrub->position) + moved, reach.min, reach.max);
    if (scrub->position == reach.min || scrub->position == reach.max)
        return gesso_number_scale_fit(scale, scrub->position);
    /* A slider from 1 in steps of 2 stops at odd numbers. */
    const double origin = scale->step > 0 && !(pace & GESSO_PACE_COARSE) ? scale->slider.min : 0;
    const double step = find_step(scale, scrub->start, pace);
    return settle(scale, reach, origin + step * round((scrub->position - origin) / step), step);
}

double gesso_number_scale_scrub(const GessoNumberScale *scale, GessoScrub *scrub, double pixels, double width,
                                guint pace)
{
    return open_end(scale, slide(scale, scrub, pixels, width, pace));
}

double gesso_number_scale_step(const GessoNumberScale *scale, double value, int direction, guint pace)
{
    const double step = find_step(scale, value, pace);
    const double start = close_end(scale, value);
    return open_end(scale, settle(scale, find_reach(scale, start), start + direction * step, step));
}

static int suit_decimals(double size)
{
    if (size >= 10)
        return 1;
    return size == 0 ? 3 : 3 + (size < 0.1) + (size < 0.01);
}

static bool is_exact_at(double value, int decimals)
{
    const double shifted = value * pow(10, decimals);
    return fabs(remainder(shifted, 1)) <= fabs(shifted) * FLT_EPSILON;
}

/* The same for every stop of a drag, so that the digits stand still; more for a value between the stops. */
static int count_decimals(const GessoNumberScale *scale, double value)
{
    int decimals = suit_decimals(MAX(fabs(value), get_span(scale)));
    const int most = MAX(decimals, 3);
    while (scale->step > 0 && decimals > 0 && is_exact_at(scale->step, decimals - 1))
        decimals--;
    while (decimals < most && !is_exact_at(value, decimals))
        decimals++;
    return decimals;
}

char *gesso_number_scale_show(const GessoNumberScale *scale, double value, int dropped)
{
    const int decimals = scale->whole ? 0 : count_decimals(scale, value);
    const double size = fabs(value);
    const bool too_small = size > 0 && size < pow(10, -decimals);
    const bool too_large = size >= 1e10 || (size >= 1e4 && dropped > decimals);
    char format[16];
    if (too_small || too_large)
        g_snprintf(format, sizeof format, "%%.%dg", MAX(3 - dropped, 1));
    else
        g_snprintf(format, sizeof format, "%%.%df", MAX(decimals - dropped, 0));
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, format, size > 0 ? value : 0));
}
