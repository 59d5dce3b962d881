#include "panels/widgets/forms.h"

#include "panels/widgets/number-scale.h"
#include "resources/core/numbers.h"

static const GessoProperty *find_property(GessoSheet *sheet, const char *name)
{
    const GessoProperty *property = gesso_schema_find(gesso_sheet_get_schema(sheet), name);
    return property && property->forms ? property : NULL;
}

GessoDistribution *gesso_sheet_read_distribution(GessoSheet *sheet, const char *property)
{
    const GessoProperty *described = find_property(sheet, property);
    g_autofree char *text = described ? gesso_sheet_format_value(sheet, property) : NULL;
    return described ? gesso_distribution_parse(described, text, (GessoPlace){0}, NULL) : NULL;
}

/* The parameter's present value; or the property's default, if the parameter is missing. */
static GessoDistribution *look_up(GessoSheet *sheet, const GessoProperty *property, const char *parameter)
{
    g_autofree char *text = gesso_sheet_format_parameter(sheet, parameter);
    g_autoptr(GArray) numbers = text ? gesso_numbers_parse(text) : NULL;
    if (!numbers || numbers->len == 0)
        return gesso_distribution_parse(property, NULL, (GessoPlace){0}, NULL);
    GessoDistribution *constant = gesso_distribution_new(gesso_property_get_count(property));
    GessoEnds *ends = &gesso_distribution_get_key(constant, 0)->value;
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int i = 0; i < constant->count; i++)
            ends->side[side][i] = g_array_index(numbers, double, MIN((guint)i, numbers->len - 1));
    return constant;
}

/* The middle of a range of whole numbers need not be whole, and a parameter may lie beyond the limits. */
static void fit_to_property(GessoDistribution *value, const GessoProperty *property)
{
    const GessoNumberScale scale = gesso_number_scale_for(property);
    for (guint key = 0; key < value->keys->len; key++) {
        GessoEnds *ends = &gesso_distribution_get_key(value, key)->value;
        for (int side = 0; side < GESSO_SIDE_COUNT; side++)
            for (int i = 0; i < value->count; i++)
                ends->side[side][i] = gesso_number_scale_fit(&scale, ends->side[side][i]);
    }
}

static char *format_as(GessoSheet *sheet, const char *name, GessoForm form)
{
    g_autoptr(GessoDistribution) stored = gesso_sheet_read_distribution(sheet, name);
    if (!stored)
        return NULL;
    const GessoProperty *property = find_property(sheet, name);
    g_autoptr(GessoDistribution) value =
        stored->parameter ? look_up(sheet, property, stored->parameter) : gesso_distribution_copy(stored);
    gesso_distribution_convert(value, form);
    fit_to_property(value, property);
    return gesso_distribution_format(value);
}

static void use_new_parameter(GessoSheet *sheet, const char *property, const char *constant)
{
    gesso_sheet_begin(sheet, "New Parameter");
    g_autofree char *name = gesso_sheet_add_parameter(sheet, property, constant);
    g_autofree char *reference = name ? g_strconcat("$", name, NULL) : NULL;
    if (reference)
        gesso_sheet_set_value(sheet, property, reference);
    gesso_sheet_end(sheet, reference != NULL);
}

void gesso_sheet_change_form(GessoSheet *sheet, const char *property, GessoForm form)
{
    g_autofree char *text = format_as(sheet, property, form == GESSO_FORM_PARAMETER ? GESSO_FORM_CONSTANT : form);
    if (text && form == GESSO_FORM_PARAMETER)
        use_new_parameter(sheet, property, text);
    else if (text)
        gesso_sheet_set_value(sheet, property, text);
}

bool gesso_sheet_make_curve(GessoSheet *sheet, const char *property)
{
    g_autoptr(GessoDistribution) before = gesso_sheet_read_distribution(sheet, property);
    if (!before || gesso_form_is_curve(before->form))
        return before != NULL;
    const unsigned forms = find_property(sheet, property)->forms;
    const bool ranged = gesso_form_is_ranged(before->form) && forms & GESSO_FORM_RANGE_CURVE;
    if (ranged || forms & GESSO_FORM_CURVE)
        gesso_sheet_change_form(sheet, property, ranged ? GESSO_FORM_RANGE_CURVE : GESSO_FORM_CURVE);
    g_autoptr(GessoDistribution) after = gesso_sheet_read_distribution(sheet, property);
    return after && gesso_form_is_curve(after->form);
}
