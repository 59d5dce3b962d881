#include "tests/panels/widgets/table-sheet.h"

static void init_interface(GessoSheetInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(TestSheet, test_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, init_interface))

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return TEST_SHEET(sheet)->schema.properties ? &TEST_SHEET(sheet)->schema : NULL;
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    const char *value = g_hash_table_lookup(TEST_SHEET(sheet)->values, name);
    const GessoProperty *property = gesso_schema_find(get_schema(sheet), name);
    return g_strdup(value || !property ? value : property->initial);
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    const guint changed = g_hash_table_contains(TEST_SHEET(sheet)->values, name) ? GESSO_SHEET_CHANGED : 0;
    return changed | GPOINTER_TO_UINT(g_hash_table_lookup(TEST_SHEET(sheet)->flags, name));
}

static void set_value(GessoSheet *interface, const char *name, const char *value)
{
    TestSheet *sheet = TEST_SHEET(interface);
    if (sheet->refusing)
        return;
    g_string_append_printf(sheet->log, "%s=%s ", name, value ? value : "(reset)");
    if (value)
        g_hash_table_insert(sheet->values, g_strdup(name), g_strdup(value));
    else
        g_hash_table_remove(sheet->values, name);
    g_signal_emit_by_name(sheet, "values-changed");
}

static void copy_entry(gpointer name, gpointer value, gpointer table)
{
    g_hash_table_insert(table, g_strdup(name), g_strdup(value));
}

static void begin(GessoSheet *interface, const char *label)
{
    TestSheet *sheet = TEST_SHEET(interface);
    g_assert_null(sheet->before);
    sheet->before = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_foreach(sheet->values, copy_entry, sheet->before);
    g_string_append(sheet->log, "begin ");
}

static void end(GessoSheet *interface, bool keep)
{
    TestSheet *sheet = TEST_SHEET(interface);
    g_assert_nonnull(sheet->before);
    g_autoptr(GHashTable) before = g_steal_pointer(&sheet->before);
    g_string_append(sheet->log, keep ? "end " : "cancel ");
    if (!keep) {
        g_hash_table_remove_all(sheet->values);
        g_hash_table_foreach(before, copy_entry, sheet->values);
    }
    g_signal_emit_by_name(sheet, "values-changed");
}

static void init_interface(GessoSheetInterface *interface)
{
    interface->get_schema = get_schema;
    interface->format_value = format_value;
    interface->get_flags = get_flags;
    interface->set_value = set_value;
    interface->begin = begin;
    interface->end = end;
}

static void finalize(GObject *object)
{
    TestSheet *sheet = TEST_SHEET(object);
    g_assert_null(sheet->before);
    g_hash_table_unref(sheet->values);
    g_hash_table_unref(sheet->flags);
    g_string_free(sheet->log, TRUE);
    G_OBJECT_CLASS(test_sheet_parent_class)->finalize(object);
}

static void test_sheet_class_init(TestSheetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void test_sheet_init(TestSheet *sheet)
{
    sheet->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sheet->flags = g_hash_table_new(g_str_hash, g_str_equal);
    sheet->log = g_string_new(NULL);
}

TestSheet *test_sheet_new(const GessoProperty *properties, size_t count)
{
    TestSheet *sheet = g_object_new(TEST_TYPE_SHEET, NULL);
    test_sheet_set_schema(sheet, properties, count);
    return sheet;
}

void test_sheet_set_schema(TestSheet *sheet, const GessoProperty *properties, size_t count)
{
    sheet->schema = (GessoSchema){.name = "test", .properties = properties, .property_count = count};
    g_signal_emit_by_name(sheet, "schema-changed");
}

void test_sheet_set_flags(TestSheet *sheet, const char *property, guint flags)
{
    g_hash_table_insert(sheet->flags, (gpointer)property, GUINT_TO_POINTER(flags));
    g_signal_emit_by_name(sheet, "values-changed");
}
