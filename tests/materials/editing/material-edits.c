#include "materials/editing/material-edits.h"
#include "resources/xml/xml.h"
#include "tests/materials/sample-effect.h"

static const char typed[] = "<material effect='effects/surface.fx'>\n"
                            "\t<!-- numbers -->\n"
                            "\t<param name='Power' value='20' /> <!-- approved -->\n"
                            "\n"
                            "\t<sampler name='Plain' filter='point'/>\n"
                            "\t<note/>\n"
                            "</material>\n";

static GessoPropertyDocument *open_material(const char *text)
{
    return gesso_property_document_open(test_write("m.xml", text), gesso_material_schemas, NULL);
}

static void assert_text(GessoPropertyDocument *document, const char *expected)
{
    g_autofree char *text = gesso_document_to_text(GESSO_DOCUMENT(document));
    g_assert_cmpstr(text, ==, expected);
}

static void set(GessoPropertyDocument *document, GessoEffect *effect, const char *property, const char *value)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_material_set(document, effect, property, value, problems);
    test_assert_no_problems(problems);
}

static void test_schema(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autoptr(GessoMaterialSchema) owner = gesso_material_schema_new(effect);
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, NULL, NULL);
    const GessoSchema *schema = gesso_material_schema_get(owner);
    g_autoptr(GString) listed = g_string_new(NULL);
    for (size_t i = 0; i < schema->property_count; i++) {
        g_autofree char *value = gesso_material_format_value(material, schema->properties[i].name);
        g_string_append_printf(listed, "%s=%s;", schema->properties[i].name, value);
    }
    g_string_replace(listed, test_path("effects"), "", 0);
    g_assert_cmpstr(listed->str, ==,
                    "Offset=0 0 0;Lit=false;Albedo=/grey.png;Detail=;"
                    "Plain/filter=trilinear;Plain/address=clamp;Plain/anisotropy=16;"
                    "Mixed/filter=trilinear;Mixed/address=wrap;Mixed/anisotropy=16;"
                    "USE_DETAIL=false;QUALITY=0;Tint=1 1 1 1;Power=1;");
    g_assert_cmpstr(gesso_schema_find(schema, "Plain/filter")->group, ==, "Samplers");
    g_assert_null(gesso_material_find_variable(effect, "Power/filter"));
}

static void test_set_and_reset(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autoptr(GessoPropertyDocument) document = open_material(typed);
    set(document, effect, "Power", "20.0");
    assert_text(document, typed);
    set(document, effect, "Power", "0.10");
    set(document, effect, "Detail", test_path("a&b.png"));
    set(document, effect, "Tint", "#ff0000");
    set(document, effect, "USE_DETAIL", "true");
    set(document, effect, "QUALITY", "high");
    set(document, effect, "Plain", "clamp, linear 4");
    assert_text(document, "<material effect='effects/surface.fx'>\n"
                          "\t<define name=\"USE_DETAIL\" value=\"1\"/>\n"
                          "\t<define name=\"QUALITY\" value=\"1\"/>\n"
                          "\t<!-- numbers -->\n"
                          "\t<param name='Power' value='0.1' type=\"float\" /> <!-- approved -->\n"
                          "\t<param name=\"Tint\" type=\"float4\" value=\"1 0 0 1\"/>\n"
                          "\t<texture name=\"Detail\" file=\"a&amp;b.png\"/>\n"
                          "\n"
                          "\t<sampler name='Plain' filter='trilinear' address=\"clamp\" anisotropy=\"4\"/>\n"
                          "\t<note/>\n"
                          "</material>\n");
    static const char *const names[] = {"Power",   "Detail",       "Tint",         "USE_DETAIL",
                                        "QUALITY", "Plain/filter", "Plain/address"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        gesso_material_reset(document, names[i]);
    const GessoNode *root = gesso_property_document_get_root(document);
    g_assert_cmpstr(gesso_node_get(gesso_node_find(root, "sampler", "Plain"), "anisotropy"), ==, "4");
    gesso_material_reset(document, "Plain/anisotropy");
    assert_text(
        document,
        "<material effect='effects/surface.fx'>\n\t<!-- numbers -->\n\t<!-- approved -->\n\t<note/>\n</material>\n");
    while (gesso_document_undo(GESSO_DOCUMENT(document)))
        continue;
    assert_text(document, typed);
}

static void test_bad_set_changes_nothing(void)
{
    static const char *const cases[][3] = {
        {"Powr", "1", "did you mean 'Power'?"},
        {"Power", "0,5", "Power must be one number"},
        {"Power", "nan", "Power must be"},
        {"Time", "1", "Time is no parameter"},
        {"Plain", "point soft", "Plain takes a filter"},
        {"Plain", "wrap clamp", "Plain takes a filter"},
        {"Plain", "", "Plain takes a filter"},
        {"Plain/bias", "1", "there is no 'Plain/bias'"},
        {"Detail", "/bell\a.png", "Detail cannot name"},
    };
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autoptr(GessoPropertyDocument) document = open_material(typed);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_assert_false(gesso_material_set(document, effect, cases[i][0], cases[i][1], problems));
        test_assert_problem(problems, cases[i][2]);
        assert_text(document, typed);
    }
}

static char *export_to_text(const GessoMaterial *material, const GessoRecipe *recipe)
{
    g_autoptr(GessoNode) root = gesso_material_export(material, recipe, test_path("out/e.xml"));
    return gesso_xml_format(root, GESSO_ENCODING_UTF8);
}

static void test_export(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autoptr(GessoRecipe) recipe = test_read_recipe(
        "m.xml",
        "<material effect='effects/surface.fx'><texture name='Old' file='o.png'/><texture name='Albedo' file=''/>"
        "<param name='Gone' type='int' value='7'/><define name='EXTRA' value='a + b'/><param name='Power' "
        "value='5'/></material>",
        NULL);
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, NULL);
    g_autofree char *text = export_to_text(material, recipe);
    g_assert_cmpstr(text, ==,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<material version=\"1\" effect=\"../effects/surface.fx\" technique=\"Main\">\n"
                    "  <define name=\"USE_DETAIL\" value=\"0\"/>\n"
                    "  <define name=\"QUALITY\" value=\"0\"/>\n"
                    "  <define name=\"EXTRA\" value=\"a + b\"/>\n"
                    "  <param name=\"Power\" type=\"float\" value=\"5\"/>\n"
                    "  <param name=\"Tint\" type=\"float4\" value=\"1 1 1 1\"/>\n"
                    "  <param name=\"Offset\" type=\"float3\" value=\"0 0 0\"/>\n"
                    "  <param name=\"Lit\" type=\"bool\" value=\"false\"/>\n"
                    "  <param name=\"Gone\" type=\"int\" value=\"7\"/>\n"
                    "  <texture name=\"Albedo\" file=\"\"/>\n"
                    "  <texture name=\"Old\" file=\"../o.png\"/>\n"
                    "  <sampler name=\"Plain\" filter=\"trilinear\" address=\"clamp\"/>\n"
                    "</material>\n");
}

static void test_hidden_sampler_is_exported_only_if_set(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    effect->variables[gesso_effect_find_variable(effect, "Plain")].property.widget = GESSO_WIDGET_HIDDEN;
    g_autoptr(GessoRecipe) recipe = gesso_recipe_new(effect->path);
    for (int is_set = 0; is_set < 2; is_set++) {
        g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, NULL);
        g_autoptr(GessoNode) root = gesso_material_export(material, recipe, test_path("e.xml"));
        g_assert_cmpint(gesso_node_find(root, "sampler", "Plain") != NULL, ==, is_set);
        gesso_recipe_add(recipe, GESSO_SETTING_SAMPLER, "Plain/address", "wrap");
    }
}

static void assert_same_bindings(const GessoMaterial *a, const GessoMaterial *b)
{
    for (size_t i = 0; i < a->effect->variable_count; i++) {
        const GessoBinding *first = &a->bindings[i];
        const GessoBinding *second = &b->bindings[i];
        g_assert_cmpstr(first->file, ==, second->file);
        g_assert_cmpmem(&first->sampler, sizeof first->sampler, &second->sampler, sizeof second->sampler);
        for (int j = 0; first->numbers && j < gesso_property_get_count(&a->effect->variables[i].property); j++)
            g_assert_cmpfloat((float)first->numbers[j], ==, (float)second->numbers[j]);
    }
}

static char *invent_value(const GessoProperty *property, GRand *random)
{
    if (property->options)
        return g_strdup(property->options[g_rand_int_range(random, 0, (int)g_strv_length((char **)property->options))]);
    if (property->type == GESSO_VALUE_PATH)
        return g_strdup(g_rand_boolean(random) ? test_path("art/<\"\u00E9\">.png") : "");
    double numbers[4];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        numbers[i] = g_rand_double_range(random, 1, 16);
        if (property->type != GESSO_VALUE_FLOAT)
            numbers[i] = property->type == GESSO_VALUE_BOOL ? numbers[i] > 8 : (int)numbers[i];
    }
    return gesso_property_format(property, numbers);
}

/* Whatever is set, the export reads back as the same material and exports as the same bytes. */
static void test_export_draws_the_same(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autoptr(GessoMaterialSchema) owner = gesso_material_schema_new(effect);
    const GessoSchema *schema = gesso_material_schema_get(owner);
    g_autoptr(GessoPropertyDocument) document = open_material(typed);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 300; round++) {
        const GessoProperty *property = &schema->properties[g_rand_int_range(random, 0, (int)schema->property_count)];
        g_autofree char *value = invent_value(property, random);
        if (round % 3 == 0)
            gesso_material_reset(document, property->name);
        else
            set(document, effect, property->name, value);
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autofree char *text = gesso_document_to_text(GESSO_DOCUMENT(document));
        g_autoptr(GessoRecipe) recipe = test_read_recipe("m.xml", text, problems);
        g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, problems);
        g_autofree char *exported = export_to_text(material, recipe);
        g_autoptr(GessoRecipe) recipe_again = test_read_recipe("out/e.xml", exported, problems);
        g_autoptr(GessoMaterial) again = gesso_material_new(effect, recipe_again, problems);
        test_assert_no_problems(problems);
        assert_same_bindings(material, again);
        g_autofree char *exported_again = export_to_text(again, recipe_again);
        g_assert_cmpstr(exported_again, ==, exported);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/material-edits/schema", test_schema);
    g_test_add_func("/material-edits/set-and-reset", test_set_and_reset);
    g_test_add_func("/material-edits/bad-set-changes-nothing", test_bad_set_changes_nothing);
    g_test_add_func("/material-edits/export", test_export);
    g_test_add_func("/material-edits/export-draws-the-same", test_export_draws_the_same);
    g_test_add_func("/material-edits/hidden-sampler", test_hidden_sampler_is_exported_only_if_set);
    return test_run();
}
