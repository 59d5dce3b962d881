#include "panels/particles/preview/amounts.h"

#include "resources/core/numbers.h"
#include "runtime/particles/editing/edits.h"

#include <cglm/quat.h>
#include <math.h>

#define SMALLEST 1e-6 /* What is less after a change is a rounding error. */

static void take_parameter(GessoAmount *amount, const GessoNode *node)
{
    const int count = amount->distribution->count;
    amount->parameter = g_strdup(amount->distribution->parameter);
    gesso_distribution_free(amount->distribution);
    amount->distribution = gesso_distribution_new(count);
    while (node->parent)
        node = node->parent;
    const GessoNode *parameter = gesso_node_find(node, "parameter", amount->parameter);
    const char *text = parameter ? gesso_node_get(parameter, "value") : NULL;
    g_autoptr(GArray) numbers = text ? gesso_numbers_parse(text) : NULL;
    GessoEnds *value = &gesso_distribution_get_key(amount->distribution, 0)->value;
    for (guint i = 0; numbers && numbers->len > 0 && i < (guint)count; i++) {
        value->side[GESSO_SIDE_LOW][i] = g_array_index(numbers, double, MIN(i, numbers->len - 1));
        value->side[GESSO_SIDE_HIGH][i] = value->side[GESSO_SIDE_LOW][i];
    }
}

static const GessoProperty *find_property(const GessoNode *node, const char *name)
{
    const GessoSchema *schema = gesso_particle_node_get_schema(node);
    return schema && name ? gesso_schema_find(schema, name) : NULL;
}

GessoAmount gesso_amount_read(const GessoNode *node, const char *property)
{
    const GessoProperty *found = find_property(node, property);
    if (!found || !gesso_property_is_numeric(found))
        return (GessoAmount){0};
    GessoAmount amount = {.limits = found->limits};
    amount.distribution = gesso_distribution_parse(found, gesso_node_get(node, property), (GessoPlace){0}, NULL);
    if (!amount.distribution)
        amount.distribution = gesso_distribution_parse(found, NULL, (GessoPlace){0}, NULL);
    if (amount.distribution && amount.distribution->parameter)
        take_parameter(&amount, node);
    return amount;
}

void gesso_amount_clear(GessoAmount *amount)
{
    g_clear_pointer(&amount->distribution, gesso_distribution_free);
    g_clear_pointer(&amount->parameter, g_free);
}

GessoRange gesso_amount_get_extent(const GessoAmount *amount, int component)
{
    if (!amount->distribution)
        return (GessoRange){0};
    GessoRange extent = {INFINITY, -INFINITY};
    for (guint i = 0; i < amount->distribution->keys->len; i++) {
        const GessoEnds *value = &gesso_distribution_get_key(amount->distribution, i)->value;
        for (int side = 0; side < GESSO_SIDE_COUNT; side++) {
            extent.min = fmin(extent.min, value->side[side][component]);
            extent.max = fmax(extent.max, value->side[side][component]);
        }
    }
    return extent;
}

static double get_middle(const GessoEnds *ends, int component)
{
    return (ends->side[GESSO_SIDE_LOW][component] + ends->side[GESSO_SIDE_HIGH][component]) / 2;
}

vec3s gesso_amount_get_middle(const GessoAmount *amount, double time)
{
    const GessoEnds ends =
        amount->distribution ? gesso_distribution_evaluate(amount->distribution, time) : (GessoEnds){0};
    return (vec3s){{(float)get_middle(&ends, 0), (float)get_middle(&ends, 1), (float)get_middle(&ends, 2)}};
}

GessoRange gesso_node_read_extent(const GessoNode *node, const char *property)
{
    g_auto(GessoAmount) amount = gesso_amount_read(node, property);
    return gesso_amount_get_extent(&amount, 0);
}

bool gesso_node_read_switch(const GessoNode *node, const char *property)
{
    const GessoProperty *found = find_property(node, property);
    const char *text = gesso_node_get(node, property);
    double number = 0;
    if (!found || found->type != GESSO_VALUE_BOOL)
        return false;
    if (!(text && gesso_property_parse(found, text, &number, (GessoPlace){0}, NULL)) && found->initial)
        gesso_property_parse(found, found->initial, &number, (GessoPlace){0}, NULL);
    return number != 0;
}

/* Each row gives one component: the sum of the old ones times its factors, and of its offset. */
typedef struct {
    double factors[3][3], offsets[3];
} Change;

static const Change no_change = {.factors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/* Six figures keep what an artist typed, and drop the noise of the arithmetic. */
static double tidy(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return fabs(number) < SMALLEST ? 0 : g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.6g", number), NULL);
}

static void change_ends(GessoEnds *ends, const Change *change, int count, GessoRange limits)
{
    for (int side = 0; side < GESSO_SIDE_COUNT; side++) {
        const GessoEnds old = *ends;
        for (int row = 0; row < MIN(count, 3); row++) {
            double number = change->offsets[row];
            for (int column = 0; column < 3; column++)
                number += change->factors[row][column] * old.side[side][column];
            if (number != old.side[side][row])
                number = tidy(number);
            ends->side[side][row] = gesso_range_is_set(limits) ? CLAMP(number, limits.min, limits.max) : number;
        }
    }
}

static char *format_changed(const GessoAmount *amount, Change change)
{
    g_autoptr(GessoDistribution) changed = gesso_distribution_copy(amount->distribution);
    Change of_slopes = change;
    for (int row = 0; row < 3; row++)
        of_slopes.offsets[row] = 0;
    for (guint i = 0; i < changed->keys->len; i++) {
        GessoKey *key = gesso_distribution_get_key(changed, i);
        change_ends(&key->value, &change, changed->count, amount->limits);
        change_ends(&key->in, &of_slopes, changed->count, (GessoRange){0});
        change_ends(&key->out, &of_slopes, changed->count, (GessoRange){0});
    }
    return gesso_distribution_format(changed);
}

char *gesso_amount_shift(const GessoAmount *amount, const double to[3])
{
    const GessoEnds start = gesso_distribution_evaluate(amount->distribution, 0);
    Change change = no_change;
    for (int axis = 0; axis < 3; axis++)
        if ((float)to[axis] != (float)get_middle(&start, axis))
            change.offsets[axis] = to[axis] - get_middle(&start, axis);
    return format_changed(amount, change);
}

char *gesso_amount_scale(const GessoAmount *amount, int component, double to)
{
    const double from = gesso_amount_get_extent(amount, component).max;
    Change change = no_change;
    if (from != 0)
        change.factors[component][component] = to / from;
    else
        change.offsets[component] = to;
    return format_changed(amount, change);
}

char *gesso_amount_turn(const GessoAmount *amount, const double to[3])
{
    vec3s from = gesso_amount_get_middle(amount, 0);
    const float length = glms_vec3_norm(from);
    Change change = {0};
    if (amount->distribution->form == GESSO_FORM_CONSTANT || !isnormal(length)) {
        for (int axis = 0; axis < 3; axis++)
            change.offsets[axis] = to[axis] * (fabsf(length - 1) < 0.01f || !isnormal(length) ? 1 : length);
        return format_changed(amount, change);
    }
    versor turn;
    from = glms_vec3_normalize(from);
    glm_quat_from_vecs(from.raw, glms_vec3_normalize((vec3s){{(float)to[0], (float)to[1], (float)to[2]}}).raw, turn);
    const GessoSpace turned = gesso_space_at(gesso_world_space.origin.raw, turn);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            change.factors[row][column] = turned.axes[column].raw[row];
    return format_changed(amount, change);
}
