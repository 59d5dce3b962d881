#include "tests/materials/sample-effect.h"

#include "resources/xml/xml.h"

static const double ones[] = {1, 1, 1, 1};
static const double zeros[] = {0, 0, 0, 0};
static const char *const qualities[] = {"Low", "High", NULL};

static const GessoVariable variables[] = {
    {.type = "float", .property = {.name = "Time"}, .defaults = zeros},
    {.type = "float", .property = {.name = "Power", .slider = {0.1, 100}}, .order = 2, .defaults = ones},
    {.type = "float4",
     .property = {.name = "Tint", .count = 4, .widget = GESSO_WIDGET_COLOUR},
     .order = 1,
     .defaults = ones},
    {.type = "float3", .property = {.name = "Offset", .count = 3}, .defaults = zeros},
    {.type = "bool", .property = {.name = "Lit", .type = GESSO_VALUE_BOOL}, .defaults = zeros},
    {.kind = GESSO_VARIABLE_TEXTURE, .property = {.name = "Albedo", .type = GESSO_VALUE_PATH, .initial = "grey.png"}},
    {.kind = GESSO_VARIABLE_TEXTURE, .property = {.name = "Detail", .type = GESSO_VALUE_PATH}},
    {.kind = GESSO_VARIABLE_SAMPLER, .property = {.name = "Plain"}},
    {.kind = GESSO_VARIABLE_SAMPLER, .property = {.name = "Mixed"}},
    {.kind = GESSO_VARIABLE_DEFINE,
     .type = "bool",
     .property = {.name = "USE_DETAIL", .type = GESSO_VALUE_BOOL},
     .defaults = zeros},
    {.kind = GESSO_VARIABLE_DEFINE,
     .type = "int",
     .property = {.name = "QUALITY", .type = GESSO_VALUE_INT, .options = qualities},
     .defaults = zeros},
};

static const GessoTechnique techniques[] = {{.name = "Main"}, {.name = "Glow"}};

GessoEffect *test_make_effect(void)
{
    GessoEffect *effect = gesso_effect_new();
    effect->path = gesso_effect_keep_string(effect, test_write("effects/surface.fx", ""));
    effect->techniques = gesso_effect_keep(effect, techniques, sizeof techniques);
    effect->technique_count = G_N_ELEMENTS(techniques);
    effect->variables = gesso_effect_keep(effect, variables, sizeof variables);
    effect->variable_count = G_N_ELEMENTS(variables);
    for (size_t i = 0; i < effect->variable_count; i++) {
        effect->variables[i].is_parameter = i > 0;
        effect->variables[i].place.file = effect->path;
        effect->variables[i].sampler = gesso_default_sampler_state;
    }
    GessoSamplerState *mixed = &effect->variables[gesso_effect_find_variable(effect, "Mixed")].sampler;
    mixed->min = GESSO_FILTER_POINT;
    mixed->address[0] = GESSO_ADDRESS_WRAP;
    return effect;
}

GessoRecipe *test_read_recipe(const char *name, const char *text, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root = gesso_xml_parse(text, test_path(name), problems);
    g_assert_nonnull(root);
    return gesso_recipe_from_node(root, test_path(name), NULL, NULL, problems);
}

const GessoBinding *test_get_binding(const GessoMaterial *material, const char *name)
{
    const int index = gesso_effect_find_variable(material->effect, name);
    g_assert_cmpint(index, >=, 0);
    return &material->bindings[index];
}
