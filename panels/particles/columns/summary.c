#include "panels/particles/columns/summary.h"

#include "runtime/particles/catalogue.h"

#include <math.h>

#define MOST_CHARACTERS 22
#define MOST_QUOTED 40

static void append_number(GString *text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const bool is_long = fabs(number) >= 100 && fabs(number) < 1e9;
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, is_long ? "%.0f" : "%.3g", number + 0.0));
}

static void append_range(GString *text, double low, double high)
{
    if (low != high && low == -high) {
        g_string_append(text, "±");
    } else if (low != high) {
        append_number(text, low);
        g_string_append(text, low < 0 ? " to " : "–");
    }
    append_number(text, high);
}

static char *describe_numbers(const GessoProperty *property, const GessoDistribution *value)
{
    if (value->parameter)
        return g_strconcat("$", value->parameter, NULL);
    if (gesso_form_is_curve(value->form))
        return g_strdup("curve");
    GString *text = g_string_new(NULL);
    const GessoEnds *ends = &gesso_distribution_get_key(value, 0)->value;
    for (int i = 0; i < value->count; i++) {
        const double first = ends->side[GESSO_SIDE_LOW][i];
        const double second = ends->side[GESSO_SIDE_HIGH][i];
        g_string_append(text, i > 0 ? ", " : "");
        append_range(text, MIN(first, second), MAX(first, second));
    }
    const char *unit = property->unit ? property->unit : "";
    g_string_append_printf(text, "%s%s", g_unichar_isalpha(g_utf8_get_char(unit)) ? " " : "", unit);
    return g_string_free(text, FALSE);
}

static char *describe_value(const GessoProperty *property, const char *stored)
{
    const char *text = stored ? stored : property->initial;
    if (gesso_property_is_numeric(property) && property->type != GESSO_VALUE_BOOL) {
        g_autoptr(GessoDistribution) value = gesso_distribution_parse(property, stored, (GessoPlace){0}, NULL);
        if (value)
            return describe_numbers(property, value);
    }
    if (!text || !*text)
        return g_strdup_printf("No %s", property->refers_to ? property->refers_to : property->name);
    if (property->type == GESSO_VALUE_KEYWORD)
        return g_strdelimit(g_ascii_strdown(text, -1), "-", ' ');
    if (property->type == GESSO_VALUE_PATH)
        return g_filename_display_basename(text);
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_QUOTED));
}

/* A file stands in for whatever else would give the shape. */
static const GessoProperty *find_main_property(const GessoNode *module, const GessoSchema *schema)
{
    for (size_t i = 0; i < schema->property_count; i++) {
        const char *stored = gesso_node_get(module, schema->properties[i].name);
        if (schema->properties[i].type == GESSO_VALUE_PATH && stored && *stored)
            return &schema->properties[i];
    }
    return &schema->properties[0];
}

/* With no label, only a word or a number with a unit says what it is. */
static bool speaks_for_itself(const GessoProperty *property)
{
    return property->type == GESSO_VALUE_KEYWORD || (property->unit && gesso_property_get_count(property) == 1);
}

static char *describe_module(const GessoNode *module, const GessoSchema *schema, const GessoProperty *first)
{
    g_autofree char *start = describe_value(first, gesso_node_get(module, first->name));
    GString *text = g_string_new(NULL);
    const bool says_little = !first->unit || g_str_has_prefix(start, "0 ");
    if (gesso_property_is_numeric(first) && says_little && first->label)
        g_string_append_printf(text, "%s ", first->label);
    g_string_append(text, start);
    for (size_t i = 1; i < schema->property_count; i++) {
        const GessoProperty *property = &schema->properties[i];
        const char *stored = gesso_node_get(module, property->name);
        g_autofree char *more = stored && speaks_for_itself(property) ? describe_value(property, stored) : NULL;
        if (more && g_utf8_strlen(text->str, -1) + g_utf8_strlen(more, -1) + 3 <= MOST_CHARACTERS)
            g_string_append_printf(text, " · %s", more);
    }
    return g_string_free(text, FALSE);
}

static void look_at_forms(GessoSummary *summary, const GessoNode *module, const GessoProperty *property, bool is_main)
{
    g_autoptr(GessoDistribution) value =
        gesso_distribution_parse(property, gesso_node_get(module, property->name), (GessoPlace){0}, NULL);
    const bool is_curve = value && gesso_form_is_curve(value->form);
    const bool is_colour = value && !value->parameter && property->widget == GESSO_WIDGET_COLOUR;
    summary->takes_curves |= (property->forms & GESSO_FORM_CURVE) != 0;
    summary->has_curves |= is_curve;
    if (is_main && (is_curve || is_colour)) {
        summary->picture = g_steal_pointer(&value);
        summary->pictured = property;
    }
}

GessoSummary gesso_summary_of(const GessoNode *module)
{
    const GessoModuleInfo *info = gesso_modules_find(module->type);
    if (!info || info->schema.property_count == 0)
        return (GessoSummary){.text = g_strdup(info ? "" : "Unknown, and kept")};
    const GessoSchema *schema = &info->schema;
    const GessoProperty *first = find_main_property(module, schema);
    GessoSummary summary = {.text = describe_module(module, schema, first)};
    for (size_t i = 0; i < schema->property_count; i++)
        if (schema->properties[i].forms)
            look_at_forms(&summary, module, &schema->properties[i], &schema->properties[i] == first);
    return summary;
}

void gesso_summary_clear(GessoSummary *summary)
{
    g_clear_pointer(&summary->text, g_free);
    g_clear_pointer(&summary->picture, gesso_distribution_free);
}
