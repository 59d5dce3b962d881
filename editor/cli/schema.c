#include "editor/cli/command.h"
#include "editor/cli/json.h"
#include "materials/recipe.h"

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
    json_builder_end_object(run->json);
}

static void describe_type(GessoRun *run, const GessoSchema *schema, const char *kind)
{
    g_string_append_printf(run->text, "<%s> %s\n", schema->name, schema->tip ? schema->tip : "");
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "name", schema->name);
    gesso_json_add_text(run->json, "kind", kind);
    gesso_json_add_text(run->json, "tip", schema->tip);
    gesso_json_begin_array(run->json, "properties");
    for (size_t i = 0; i < schema->property_count; i++)
        describe_property(run, &schema->properties[i]);
    json_builder_end_array(run->json);
    json_builder_end_object(run->json);
}

static void run_schema(GessoRun *run)
{
    gesso_json_begin_array(run->json, "types");
    for (const GessoSchema *const *schema = gesso_material_schemas; *schema; schema++)
        describe_type(run, *schema, "material");
    json_builder_end_array(run->json);
}

const GessoCliCommand gesso_command_schema = {
    .name = "schema",
    .usage = "",
    .summary = "List every node type of the XML sources, with its properties",
    .example = "schema --json",
    .run = run_schema,
};
