#include "panels/widgets/sheet.h"

G_DEFINE_INTERFACE(GessoSheet, gesso_sheet, G_TYPE_OBJECT)

static void gesso_sheet_default_init(GessoSheetInterface *interface)
{
    g_signal_new("schema-changed", GESSO_TYPE_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("values-changed", GESSO_TYPE_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

const GessoSchema *gesso_sheet_get_schema(GessoSheet *sheet)
{
    return GESSO_SHEET_GET_IFACE(sheet)->get_schema(sheet);
}

char *gesso_sheet_format_value(GessoSheet *sheet, const char *property)
{
    return GESSO_SHEET_GET_IFACE(sheet)->format_value(sheet, property);
}

guint gesso_sheet_get_flags(GessoSheet *sheet, const char *property)
{
    return GESSO_SHEET_GET_IFACE(sheet)->get_flags(sheet, property);
}

void gesso_sheet_set_value(GessoSheet *sheet, const char *property, const char *value)
{
    GESSO_SHEET_GET_IFACE(sheet)->set_value(sheet, property, value);
}

bool gesso_sheet_set_number(GessoSheet *sheet, const char *property, int index, double number)
{
    const GessoSheetInterface *interface = GESSO_SHEET_GET_IFACE(sheet);
    if (interface->set_number)
        interface->set_number(sheet, property, index, number);
    return interface->set_number;
}

void gesso_sheet_begin(GessoSheet *sheet, const char *label)
{
    GESSO_SHEET_GET_IFACE(sheet)->begin(sheet, label);
}

void gesso_sheet_end(GessoSheet *sheet, bool keep)
{
    GESSO_SHEET_GET_IFACE(sheet)->end(sheet, keep);
}

char **gesso_sheet_list_names(GessoSheet *sheet, const char *property)
{
    const GessoSheetInterface *interface = GESSO_SHEET_GET_IFACE(sheet);
    return interface->list_names ? interface->list_names(sheet, property) : NULL;
}

char *gesso_sheet_add_parameter(GessoSheet *sheet, const char *property, const char *value)
{
    const GessoSheetInterface *interface = GESSO_SHEET_GET_IFACE(sheet);
    return interface->add_parameter ? interface->add_parameter(sheet, property, value) : NULL;
}

char *gesso_sheet_format_parameter(GessoSheet *sheet, const char *parameter)
{
    const GessoSheetInterface *interface = GESSO_SHEET_GET_IFACE(sheet);
    return interface->format_parameter ? interface->format_parameter(sheet, parameter) : NULL;
}
