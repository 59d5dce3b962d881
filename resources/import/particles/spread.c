#include "resources/import/particles/spread.h"

#include "resources/core/numbers.h"

#include <math.h>

enum { MOST_COMPONENTS = 4 };

GessoSpread gesso_spread_read(GessoDesign *design, const char *key, const char *variance_key)
{
    const double middle = gesso_design_get_number(design, key);
    return (GessoSpread){middle, fabs(gesso_design_get_number(design, variance_key))};
}

GessoSpread gesso_spread_scale(GessoSpread spread, double factor)
{
    return (GessoSpread){spread.middle * factor, spread.reach * fabs(factor)};
}

bool gesso_spread_is_zero(GessoSpread spread)
{
    return spread.middle == 0 && spread.reach == 0;
}

bool gesso_spread_equal(GessoSpread a, GessoSpread b)
{
    return a.middle == b.middle && a.reach == b.reach;
}

GessoSpread gesso_spread_clamp(GessoSpread spread, double min, double max)
{
    const double low = spread.middle - spread.reach;
    const double high = spread.middle + spread.reach;
    const double inner_low = CLAMP(low, min, max);
    const double inner_high = CLAMP(high, min, max);
    if (inner_low == inner_high)
        return (GessoSpread){inner_low, 0};
    const double below = (inner_low - low) * inner_low;
    const double within = (inner_high - inner_low) * (inner_low + inner_high) / 2;
    const double above = (high - inner_high) * inner_high;
    const double mean = (below + within + above) / (high - low);
    return (GessoSpread){mean, MIN(mean - inner_low, inner_high - mean)};
}

/* The files hold floats printed as doubles, such as 0.15999999642372131, which nobody typed. */
static double tidy(double number)
{
    const double steps = 1e5;
    return round(number * steps) / steps + 0.0;
}

char *gesso_spreads_format(const GessoSpread *spreads, int count)
{
    g_return_val_if_fail(count <= MOST_COMPONENTS, NULL);
    double low[MOST_COMPONENTS];
    double high[MOST_COMPONENTS];
    for (int i = 0; i < count; i++) {
        low[i] = tidy(spreads[i].middle - spreads[i].reach);
        high[i] = tidy(spreads[i].middle + spreads[i].reach);
    }
    g_autofree char *from = gesso_numbers_format(low, (size_t)count);
    g_autofree char *to = gesso_numbers_format(high, (size_t)count);
    return g_str_equal(from, to) ? g_steal_pointer(&from) : g_strconcat(from, " .. ", to, NULL);
}

GessoNode *gesso_node_append(GessoNode *parent, const char *type)
{
    GessoNode *node = gesso_node_new(type);
    gesso_node_insert(parent, -1, node);
    return node;
}

void gesso_node_set_spread(GessoNode *node, const char *attribute, GessoSpread spread)
{
    g_autofree char *text = gesso_spreads_format(&spread, 1);
    gesso_node_set(node, attribute, text);
}

void gesso_node_set_number(GessoNode *node, const char *attribute, double number)
{
    gesso_node_set_spread(node, attribute, (GessoSpread){number, 0});
}

void gesso_node_set_flat_vector(GessoNode *node, const char *attribute, double x, double y)
{
    g_autofree char *text = gesso_spreads_format((GessoSpread[3]){{x, 0}, {y, 0}}, 3);
    gesso_node_set(node, attribute, text);
}

void gesso_node_set_ramp(GessoNode *node, const char *attribute, const GessoSpread *start, const GessoSpread *end,
                         int count)
{
    g_autofree char *first = gesso_spreads_format(start, count);
    g_autofree char *last = gesso_spreads_format(end, count);
    g_autofree char *text = g_strdup_printf("0: %s; 1: %s", first, last);
    gesso_node_set(node, attribute, text);
}
