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

void gesso_sheet_begin(GessoSheet *sheet, const char *label)
{
    GESSO_SHEET_GET_IFACE(sheet)->begin(sheet, label);
}

void gesso_sheet_end(GessoSheet *sheet, bool keep)
{
    GESSO_SHEET_GET_IFACE(sheet)->end(sheet, keep);
}
