/* A sheet that keeps its values in a table and writes down what is asked of it. */
#pragma once

#include "panels/widgets/sheet.h"

#define TEST_TYPE_SHEET (test_sheet_get_type())
G_DECLARE_FINAL_TYPE(TestSheet, test_sheet, TEST, SHEET, GObject)

struct _TestSheet {
    GObject parent;
    GessoSchema schema;
    GHashTable *values, *flags;
    GHashTable *before; /* The values at `begin`; NULL outside a step. */
    GString *log;       /* "begin Power=2 end " */
    bool refusing;
};

TestSheet *test_sheet_new(const GessoProperty *properties, size_t count);
void test_sheet_set_schema(TestSheet *sheet, const GessoProperty *properties, size_t count);
void test_sheet_set_flags(TestSheet *sheet, const char *property, guint flags);
