#include "resources/core/numbers.h"
#include "resources/xml/xml.h"
#include "tests/materials/sample-effect.h"

static void assert_numbers(const GessoMaterial *material, const char *name, const char *expected)
{
    const GessoVariable *variable = &material->effect->variables[gesso_effect_find_variable(material->effect, name)];
    g_autofree char *text =
        gesso_numbers_format(test_get_binding(material, name)->numbers, gesso_property_get_count(&variable->property));
    g_assert_cmpstr(text, ==, expected);
}

static void assert_defines(const GessoRecipe *recipe, const char *expected)
{
    g_auto(GStrv) defines = gesso_recipe_list_defines(recipe);
    g_autofree char *joined = g_strjoinv(" ", defines);
    g_assert_cmpstr(joined, ==, expected);
}

static void test_version_1(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "material-v1.material.xml", NULL);
    g_autofree char *text = test_read(path);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoRecipe) recipe = test_read_recipe("m.material.xml", text, problems);
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, problems);
    test_assert_no_problems(problems);
    g_assert_cmpstr(recipe->effect, ==, effect->path);
    assert_defines(recipe, "LIGHT_COUNT=4 USE_DETAIL=1");
    g_clear_pointer(&recipe, gesso_recipe_free);

    g_assert_cmpuint(material->technique, ==, 1);
    assert_numbers(material, "Tint", "0.8 0.2 0.1 1");
    assert_numbers(material, "Power", "20");
    assert_numbers(material, "Offset", "1 2 3");
    assert_numbers(material, "Lit", "1");
    assert_numbers(material, "USE_DETAIL", "1");
    g_assert_null(test_get_binding(material, "Albedo")->file);
    const GessoBinding *detail = test_get_binding(material, "Detail");
    g_assert_cmpstr(detail->file, ==, test_path("textures/brick & mortar.png"));
    g_assert_cmpstr(detail->place.file, ==, test_path("m.material.xml"));
    g_assert_cmpint(detail->place.line, ==, 13);
    const GessoSamplerState *sampler = &test_get_binding(material, "Plain")->sampler;
    g_assert_true(sampler->anisotropic);
    g_assert_cmpuint(sampler->max_anisotropy, ==, 8);
    g_assert_cmpint(sampler->address[1], ==, GESSO_ADDRESS_MIRROR_ONCE);
}

static void test_instances(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    test_write("base/a.xml",
               "<material effect='..\\Effects\\Surface.FX' technique='Glow'><define name='USE_DETAIL'/>"
               "<param name='Power' value='500'/><param name='Offset' value='1 2 3'/>"
               "<texture name='Detail' file='d.png'/><sampler name='Plain' filter='point' address='wrap'/></material>");
    g_autoptr(GessoOverlay) overlay = gesso_overlay_new();
    gesso_overlay_set(overlay, test_path("b.xml"),
                      "<material parent='base/a.xml'><param name='Power' value='7'/></material>");
    g_autoptr(GessoNode) root = gesso_xml_parse("<material parent='b.xml'><define name='USE_DETAIL' value='false'/>"
                                                "<sampler name='Plain' filter='Linear'/></material>",
                                                NULL, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoRecipe) recipe = gesso_recipe_from_node(root, test_path("c.xml"), overlay, files, problems);
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, problems);
    test_assert_no_problems(problems);
    g_assert_cmpstr(recipe->parent, ==, test_path("b.xml"));
    g_assert_cmpuint(files->len, ==, 3);
    g_assert_cmpstr(files->pdata[2], ==, effect->path);
    g_assert_true(g_array_index(recipe->settings, GessoSetting, 0).inherited);
    g_assert_false(g_array_index(recipe->settings, GessoSetting, recipe->settings->len - 1).inherited);
    assert_defines(recipe, "USE_DETAIL=0");
    g_assert_cmpuint(material->technique, ==, 1);
    assert_numbers(material, "Power", "7");
    assert_numbers(material, "Offset", "1 2 3");
    g_assert_cmpstr(test_get_binding(material, "Albedo")->file, ==, test_path("effects/grey.png"));
    g_assert_cmpstr(test_get_binding(material, "Detail")->file, ==, test_path("base/d.png"));
    g_assert_cmpint(test_get_binding(material, "Plain")->sampler.mip, ==, GESSO_FILTER_LINEAR);
    g_assert_cmpint(test_get_binding(material, "Plain")->sampler.address[0], ==, GESSO_ADDRESS_WRAP);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"<level/>", "not a material"},
        {"<material version='99' effect='e.fx'/>", "version 99"},
        {"<material version='one' effect='e.fx'/>", "not 'one'"},
        {"<material effect='e.fx' parent='p.xml'/>", "not both"},
        {"<material efect='e.fx'/>", "did you mean 'effect'?"},
        {"<material effect='absent.fx'/>", "m.xml:1: error: cannot find the effect 'absent.fx'"},
        {"<material parent='absent.xml'/>", "m.xml:1: error: cannot read"},
        {"<material parent='e.fx'/>", "name it with effect="},
        {"<material parent='m.xml'/>", "m.xml > m.xml"},
        {"<material parent='p.xml'/>", "m.xml > p.xml > m.xml"},
    };
    test_write("e.fx", "");
    test_write("p.xml", "<material parent='m.xml'/>");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_assert_null(test_read_recipe("m.xml", cases[i][0], problems));
        g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, 1);
        test_assert_problem(problems, cases[i][1]);
    }
}

static void test_longest_chain(void)
{
    test_write("e.fx", "");
    test_write("1.xml", "<material effect='e.fx'/>");
    for (int parents = 1; parents <= GESSO_MATERIAL_MAX_PARENTS + 1; parents++) {
        g_autofree char *name = g_strdup_printf("%d.xml", parents + 1);
        g_autofree char *text = g_strdup_printf("<material parent='%d.xml'/>", parents);
        test_write(name, text);
        g_autoptr(GessoRecipe) recipe = test_read_recipe(name, text, NULL);
        g_assert_cmpint(recipe != NULL, ==, parents <= GESSO_MATERIAL_MAX_PARENTS);
    }
}

static void test_faulty_settings(void)
{
    static const struct {
        const char *element, *problem, *name, *value;
    } cases[] = {
        {"<param name='Power' value='twenty'/>", ":2: error: Power must be one number", "Power", "1"},
        {"<param name='Power' type='int' value='twenty'/>", ":2: error: Power must", "Power", "1"},
        {"<param name='Tint' value='0 0 0'/>", ":2: error: Tint must be 4", "Tint", "1 1 1 1"},
        {"<param name='Tint' type='float4' value='0 0 0'/>", ":2: error: Tint must be 4", "Tint", "1 1 1 1"},
        {"<param name='Tint' type='float3' value='0 0.5 0'/>", "warning: Tint has changed from float3 to float4",
         "Tint", "0 0.5 0 1"},
        {"<param name='Offset' type='float4' value='#ff00ff00'/>", "warning: Offset has changed", "Offset", "1 0 1"},
        {"<param name='Lit' type='float' value='0.5'/>", "warning: Lit has changed", "Lit", "0"},
        {"<param name='Power' value='200'/>", "warning: Power is 200, above", "Power", "200"},
        {"<param name='Power' value='2'/>\n<param name='Power' value='3'/>", ":3: warning: Power is also set on line 2",
         "Power", "3"},
        {"<param name='power' value='2'/>", "did you mean 'Power'?", "Power", "1"},
        {"<parm name='Power' value='2'/>", "did you mean <param>?", "Power", "1"},
        {"<param name='Power' Value='2'/>", "did you mean 'value'?", "Power", "1"},
        {"<param value='2'/>", ":2: error: this <param> needs name", "Power", "1"},
        {"<param name='Time' value='2'/>", "warning: Time is filled by the runtime", "Time", "0"},
        {"<param name='QUALITY' value='1'/>", "warning: QUALITY is set by a <define>", "QUALITY", "0"},
        {"<define name='QUALITY' value='High'/>", ":2: error: QUALITY must be one number", "QUALITY", "0"},
        {"<define name='X' value='1&#10;2'/>", ":2: error: the value of X must be one line", "Power", "1"},
        {"<define name='X=1'/>", ":2: error: 'X=1' cannot name a define", "Power", "1"},
        {"<sampler name='Plain' filter='soft'/>", ":2: error: Plain/filter must be one of point", "Power", "1"},
        {"<sampler name='Plain' anisotropy='17'/>", ":2: error: Plain/anisotropy must be from 1 to 16", "Power", "1"},
    };
    g_autoptr(GessoEffect) effect = test_make_effect();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("<material effect='effects/surface.fx'>\n%s</material>", cases[i].element);
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoRecipe) recipe = test_read_recipe("m.xml", text, problems);
        g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, problems);
        test_assert_problem(problems, cases[i].problem);
        assert_numbers(material, cases[i].name, cases[i].value);
    }
}

static void test_unknown_technique(void)
{
    g_autoptr(GessoEffect) effect = test_make_effect();
    g_autoptr(GessoRecipe) recipe =
        test_read_recipe("m.xml", "<material effect='effects/surface.fx' technique='glow'/>", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, problems);
    test_assert_problem(problems, "m.xml:1: warning: the effect has no technique 'glow'");
    test_assert_problem(problems, "did you mean 'Glow'?");
    g_assert_cmpuint(material->technique, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/material/version-1", test_version_1);
    g_test_add_func("/material/instances", test_instances);
    g_test_add_func("/material/refusals", test_refusals);
    g_test_add_func("/material/longest-chain", test_longest_chain);
    g_test_add_func("/material/faulty-settings", test_faulty_settings);
    g_test_add_func("/material/unknown-technique", test_unknown_technique);
    return test_run();
}
