#include "resources/core/schema.h"

#include "resources/core/distribution.h"
#include "resources/core/numbers.h"

#include <math.h>
#include <string.h>

const GessoProperty *gesso_schema_find(const GessoSchema *schema, const char *name)
{
    for (size_t i = 0; schema && i < schema->property_count; i++)
        if (g_str_equal(schema->properties[i].name, name))
            return &schema->properties[i];
    return schema ? gesso_schema_find(schema->base, name) : NULL;
}

const GessoSchema *gesso_schemas_find(const GessoSchema *const *schemas, const char *name)
{
    for (; schemas && *schemas; schemas++)
        if (g_strcmp0((*schemas)->name, name) == 0)
            return *schemas;
    return NULL;
}

bool gesso_range_is_set(GessoRange range)
{
    return range.min < range.max && (isfinite(range.min) || isfinite(range.max));
}

bool gesso_property_is_numeric(const GessoProperty *property)
{
    return property->type <= GESSO_VALUE_BOOL;
}

int gesso_property_get_count(const GessoProperty *property)
{
    return MAX(property->count, 1);
}

static int find_option(const GessoProperty *property, const char *word)
{
    for (int i = 0; property->options && property->options[i]; i++)
        if (g_ascii_strcasecmp(property->options[i], word) == 0)
            return i;
    return -1;
}

static GArray *parse_hex_colour(const GessoProperty *property, const char *digits)
{
    const size_t length = strlen(digits);
    const size_t count = (size_t)gesso_property_get_count(property);
    if ((length != 6 && length != 8) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return NULL;
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < MAX(length / 2, count == 4 ? 4 : 3); i++) {
        double channel = 1;
        if (2 * i < length)
            channel = (g_ascii_xdigit_value(digits[2 * i]) * 16 + g_ascii_xdigit_value(digits[2 * i + 1])) / 255.0;
        if (property->linear && i < 3)
            channel = gesso_srgb_to_linear(channel);
        g_array_append_val(numbers, channel);
    }
    return numbers;
}

static GArray *parse_any_form(const GessoProperty *property, const char *text)
{
    if (text[0] == '#')
        return parse_hex_colour(property, text + 1);
    GArray *numbers = gesso_numbers_parse(text);
    const double option = find_option(property, text);
    if (numbers || option < 0)
        return numbers;
    numbers = g_array_new(FALSE, FALSE, sizeof(double));
    return g_array_append_val(numbers, option);
}

static char *describe_limits(GessoRange limits)
{
    g_autofree char *min = gesso_numbers_format(&limits.min, 1);
    g_autofree char *max = gesso_numbers_format(&limits.max, 1);
    if (isfinite(limits.min) && isfinite(limits.max))
        return g_strdup_printf("from %s to %s", min, max);
    return isfinite(limits.min) ? g_strdup_printf("at least %s", min) : g_strdup_printf("at most %s", max);
}

/* What the number should have been, or NULL if it will do. */
static char *find_fault(const GessoProperty *property, double number)
{
    const GessoRange limits = property->limits;
    const bool whole = number == trunc(number);
    if (property->type == GESSO_VALUE_BOOL && number != 0 && number != 1)
        return g_strdup("true or false");
    if (property->type == GESSO_VALUE_INT && (!whole || number < G_MININT32 || number > G_MAXINT32))
        return g_strdup("a whole number of 32 bits");
    if (property->type == GESSO_VALUE_UINT && (!whole || number < 0 || number > G_MAXUINT32))
        return g_strdup("a whole number of 32 bits, 0 or more");
    if (gesso_range_is_set(limits) && (number < limits.min || number > limits.max))
        return describe_limits(limits);
    return NULL;
}

static char *describe_options(const GessoProperty *property)
{
    g_autofree char *options = g_strjoinv(", ", (char **)property->options);
    return g_strdup_printf("one of %s", options);
}

static char *describe_wanted(const GessoProperty *property)
{
    const int count = gesso_property_get_count(property);
    if (property->options && count == 1)
        return describe_options(property);
    if (property->type == GESSO_VALUE_BOOL && count == 1)
        return g_strdup("true or false");
    if (count == 1)
        return g_strdup("one number");
    return g_strdup_printf("%d numbers%s", count, property->widget == GESSO_WIDGET_COLOUR ? " or #rrggbb" : "");
}

static void report_fault(const GessoProperty *property, const char *wanted, const char *text, GessoPlace place,
                         GessoDiagnostics *problems)
{
    const char *comma = strchr(text, ',');
    const bool decimal_comma = comma && g_ascii_isdigit(comma[1]) && !strchr(text, '.');
    gesso_diagnostics_error(problems, place, "%s must be %s, not '%.80s'%s", property->name, wanted, text,
                            decimal_comma ? " (a comma splits numbers; write decimals with a point)" : "");
}

bool gesso_property_parse(const GessoProperty *property, const char *text, double *numbers, GessoPlace place,
                          GessoDiagnostics *problems)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autoptr(GArray) found = parse_any_form(property, trimmed);
    const guint count = (guint)gesso_property_get_count(property);
    g_autofree char *fault = found && found->len == count ? NULL : describe_wanted(property);
    for (guint i = 0; found && !fault && i < count; i++)
        fault = find_fault(property, g_array_index(found, double, i));
    if (fault || !found) {
        report_fault(property, fault, trimmed, place, problems);
        return false;
    }
    memcpy(numbers, found->data, count * sizeof(double));
    return true;
}

char *gesso_property_format(const GessoProperty *property, const double *numbers)
{
    const int count = gesso_property_get_count(property);
    if (property->type != GESSO_VALUE_BOOL)
        return gesso_numbers_format(numbers, (size_t)count);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", numbers[i] != 0 ? "true" : "false");
    return g_string_free(text, FALSE);
}

static char *normalise_keyword(const GessoProperty *property, const char *text, GessoPlace place,
                               GessoDiagnostics *problems)
{
    g_autofree char *word = g_strstrip(g_strdup(text));
    const int option = find_option(property, word);
    if (option >= 0)
        return g_strdup(property->options[option]);
    g_autofree char *wanted = describe_options(property);
    report_fault(property, wanted, word, place, problems);
    return NULL;
}

char *gesso_property_normalise(const GessoProperty *property, const char *text, GessoPlace place,
                               GessoDiagnostics *problems)
{
    if (property->type == GESSO_VALUE_KEYWORD)
        return normalise_keyword(property, text, place, problems);
    if (!gesso_property_is_numeric(property))
        return g_strdup(text);
    if (property->forms) {
        g_autoptr(GessoDistribution) distribution = gesso_distribution_parse(property, text, place, problems);
        return distribution ? gesso_distribution_format(distribution) : NULL;
    }
    g_autofree double *numbers = g_new(double, (gsize)gesso_property_get_count(property));
    if (!gesso_property_parse(property, text, numbers, place, problems))
        return NULL;
    return gesso_property_format(property, numbers);
}

const char *gesso_value_type_get_name(GessoValueType type)
{
    static const char *const names[] = {"float", "int", "uint", "bool", "text", "keyword", "path"};
    return names[type];
}

const char *gesso_widget_get_name(GessoWidget widget)
{
    static const char *const names[] = {"number",  "slider", "colour", "toggle", "choice", "texture",
                                        "sampler", "text",   "hidden", "file",   "name"};
    return names[widget];
}

const char *gesso_texture_role_get_name(GessoTextureRole role)
{
    static const char *const names[] = {"colour", "data", "normal"};
    return names[role];
}
