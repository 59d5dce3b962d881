/* The properties that the tests of curves edit. */
#pragma once

#include "tests/panels/widgets/table-sheet.h"

#include <math.h>

static const GessoProperty curve_properties[] = {
    {.name = "size", .forms = GESSO_ALL_FORMS, .limits = {0, 10}, .unit = "m", .initial = "0: 0; 0.5: 1; 1: 0.5"},
    {.name = "rate", .forms = GESSO_ALL_FORMS, .initial = "0: 0 .. 100; 1: 100 .. 200"},
    {.name = "push", .count = 3, .forms = GESSO_ALL_FORMS, .initial = "0: 0 0 0; 1: 1 2 -4"},
    {.name = "tint",
     .count = 4,
     .widget = GESSO_WIDGET_COLOUR,
     .linear = true,
     .forms = GESSO_ALL_FORMS,
     .limits = {0, INFINITY},
     .initial = "0: 4 0 0 1; 1: 0 0 1 0"},
};

static inline TestSheet *test_curve_sheet_new(void)
{
    return test_sheet_new(curve_properties, G_N_ELEMENTS(curve_properties));
}

#define test_assert_value(sheet, property, expected)                                                                   \
    G_STMT_START                                                                                                       \
    {                                                                                                                  \
        g_autofree char *test_value = gesso_sheet_format_value(GESSO_SHEET(sheet), property);                          \
        g_assert_cmpstr(test_value, ==, expected);                                                                     \
    }                                                                                                                  \
    G_STMT_END
