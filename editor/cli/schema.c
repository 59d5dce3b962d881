#include "editor/cli/json.h"
#include "editor/cli/sources/tree.h"
#include "resources/core/distribution.h"

static void describe_forms(JsonBuilder *json, const GessoProperty *property)
{
    if (!property->forms)
        return;
    gesso_json_begin_array(json, "forms");
    for (unsigned form = GESSO_FORM_CONSTANT; form <= GESSO_FORM_PARAMETER; form <<= 1)
        if (property->forms & form)
            json_builder_add_string_value(json, gesso_form_get_name(form));
    json_builder_end_array(json);
    gesso_json_add_boolean(json, "over_life", property->over_life);
}

static void describe_limits(JsonBuilder *json, GessoRange limits)
{
    if (!gesso_range_is_set(limits))
        return;
    gesso_json_begin_object(json, "limits");
    gesso_json_add_number(json, "min", limits.min);
    gesso_json_add_number(json, "max", limits.max);
    json_builder_end_object(json);
}

static void describe_property(GessoRun *run, const GessoProperty *property)
{
    const char *type = gesso_value_type_get_name(property->type);
    g_string_append_printf(run->text, "  %-12s %-8s %s\n", property->name, type, property->tip ? property->tip : "");
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "name", property->name);
    gesso_json_add_text(run->json, "type", type);
    gesso_json_add_number(run->json, "count", gesso_property_get_count(property));
    gesso_json_add_text(run->json, "default", property->initial);
    gesso_json_add_presentation(run->json, property);
    describe_limits(run->json, property->limits);
    describe_forms(run->json, property);
    gesso_json_add_text(run->json, "refers_to", property->refers_to);
    gesso_json_add_texts(run->json, "suffixes", property->suffixes);
    gesso_json_add_text(run->json, "only_if", property->only_if);
    json_builder_end_object(run->json);
}

static void describe_type(GessoRun *run, const GessoSchema *schema, const GessoSourceKind *kind)
{
    g_string_append_printf(run->text, "<%s> %s\n", schema->name, schema->tip ? schema->tip : "");
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "name", schema->name);
    gesso_json_add_text(run->json, "kind", kind->name);
    gesso_json_add_text(run->json, "label", schema->label);
    gesso_json_add_text(run->json, "tip", schema->tip);
    if (kind->describe_type)
        kind->describe_type(run, schema);
    gesso_json_begin_array(run->json, "properties");
    for (const GessoSchema *part = schema; part; part = part->base)
        for (size_t i = 0; i < part->property_count; i++)
            describe_property(run, &part->properties[i]);
    json_builder_end_array(run->json);
    json_builder_end_object(run->json);
}

static void run_schema(GessoRun *run)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL); /* Actors have a material's types too. */
    gesso_json_begin_array(run->json, "types");
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++) {
        if (!(*kind)->tree)
            continue;
        for (const GessoSchema *const *schema = (*kind)->tree->get_schemas(); *schema; schema++)
            if (g_hash_table_add(listed, (gpointer)*schema))
                describe_type(run, *schema, *kind);
    }
    json_builder_end_array(run->json);
}

const GessoCliCommand gesso_command_schema = {
    .name = "schema",
    .usage = "",
    .summary = "List every node type of the XML sources, with its properties",
    .example = "schema --json",
    .run = run_schema,
};
