#include "tests/materials/compiler/effects.h"

#include <string.h>

static const GessoSlot *find_slot(const GessoEffect *effect, const char *name, uint32_t component)
{
    const GessoStage *stage = test_get_stage(effect, GESSO_STAGE_PIXEL);
    const int variable = gesso_effect_find_variable(effect, name);
    for (const GessoBlock *block = stage->blocks; block < stage->blocks + stage->block_count; block++)
        for (const GessoSlot *slot = block->slots; slot < block->slots + block->slot_count; slot++)
            if ((int)slot->variable == variable && slot->component == component)
                return slot;
    g_error("%s has no slot %u", name, component);
}

static bool is_used(const GessoEffect *effect, const char *name)
{
    return effect->variables[gesso_effect_find_variable(effect, name)].used;
}

/* The offsets follow the rules of section 2.11.4 of the OpenGL 3.3 specification. */
static void test_offsets_are_std140(void)
{
    g_autofree char *text = test_make_effect("struct Lamp { float power; float2 size; bool on; };"
                                             "cbuffer B { float a; float3 b; int c; float d[2]; Lamp e[2]; uint f;"
                                             " float3x2 g; row_major float3x2 h; bool i; };",
                                             "return a + b.x + c + d[0] + e[0].power + f + g._11 + h._11 + i;");
    g_autoptr(GessoEffect) effect = test_compile_effect(NULL, text);
    static const struct {
        const char *name;
        uint32_t component, offset;
    } expected[] = {
        {"a", 0, 0},   {"b", 2, 24},  {"c", 0, 28},  {"d", 1, 48},  {"e", 1, 72},  {"e", 3, 80},  {"e", 4, 96},
        {"f", 0, 128}, {"g", 1, 160}, {"g", 4, 152}, {"h", 1, 180}, {"h", 4, 208}, {"i", 0, 224},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpuint(find_slot(effect, expected[i].name, expected[i].component)->offset, ==, expected[i].offset);
    g_assert_cmpuint(test_get_stage(effect, GESSO_STAGE_PIXEL)->blocks[0].size, ==, 240);
    g_assert_cmpint(find_slot(effect, "c", 0)->type, ==, GESSO_VALUE_INT);
    g_assert_cmpint(find_slot(effect, "f", 0)->type, ==, GESSO_VALUE_UINT);
    g_assert_cmpint(find_slot(effect, "i", 0)->type, ==, GESSO_VALUE_BOOL);
}

static void test_used_means_read(void)
{
    g_autofree char *text =
        test_make_effect("cbuffer B { float Read, Idle, Dead; }; Texture2D Maps[3], Spare; SamplerState Pair[2];",
                         "float4 unused = Spare.Sample(Pair[0], v.uv); if (false) return Dead;"
                         "return Read * Maps[2].Sample(Pair[1], v.uv) + Maps[0].Load(int3(0, 0, 0));");
    g_autoptr(GessoEffect) effect = test_compile_effect(NULL, text);
    for (size_t i = 0; i < effect->variable_count; i++) {
        const char *name = effect->variables[i].property.name;
        const char *const read[] = {"Read", "Maps[0]", "Maps[2]", "Pair[1]", NULL};
        g_assert_cmpint(is_used(effect, name), ==, g_strv_contains(read, name));
    }
    const GessoStage *stage = test_get_stage(effect, GESSO_STAGE_PIXEL);
    g_assert_cmpint(stage->texture_fetches, ==, 2);
    g_assert_cmpuint(stage->texture_count, ==, 2);
    for (const GessoTextureUse *use = stage->textures; use < stage->textures + 2; use++) {
        const bool loaded = use->texture == gesso_effect_find_variable(effect, "Maps[0]");
        g_assert_cmpint(use->sampler, ==, loaded ? -1 : gesso_effect_find_variable(effect, "Pair[1]"));
        g_assert_nonnull(strstr(stage->glsl, use->name));
    }
}

static void test_kinds_of_texture(void)
{
    g_autofree char *text =
        test_make_effect("Texture2D Shadow; SamplerComparisonState Compare; Texture2D<uint4> Ids; Buffer<float4> List;",
                         "return Shadow.SampleCmpLevelZero(Compare, v.uv, 0.5) + Ids.Load(int3(0, 0, 0)) + List[1];");
    g_autoptr(GessoEffect) effect = test_compile_effect(NULL, text);
    const GessoStage *stage = test_get_stage(effect, GESSO_STAGE_PIXEL);
    g_assert_cmpuint(stage->texture_count, ==, 3);
    for (const GessoTextureUse *use = stage->textures; use < stage->textures + 3; use++) {
        const char *name = effect->variables[use->texture].property.name;
        g_assert_cmpint(use->comparison, ==, g_str_equal(name, "Shadow"));
        g_assert_cmpint(use->type, ==, g_str_equal(name, "Ids") ? GESSO_VALUE_UINT : GESSO_VALUE_FLOAT);
    }
}

static void test_only_gathers_raise_the_version(void)
{
    static const char *const cases[][2] = {
        {"return Map.GatherRed(S, v.uv);", "#version 330"},
        {"return Map.GatherGreen(S, v.uv);", "#version 400"},
        {"return Map.GatherCmp(Compare, v.uv, 0.5);", "#version 400"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            test_make_effect("Texture2D Map; SamplerState S; SamplerComparisonState Compare;", cases[i][0]);
        g_autoptr(GessoEffect) effect = test_compile_effect(NULL, text);
        g_assert_true(g_str_has_prefix(test_get_stage(effect, GESSO_STAGE_PIXEL)->glsl, cases[i][1]));
    }
}

static void test_vertex_inputs(void)
{
    g_autoptr(GessoEffect) effect = test_compile_effect(
        NULL, "float4 VS(float3 p : Position, uint2 j : blendindices1, uint id : SV_VertexID) : SV_Position"
              "{ return float4(p, j.y + id); }" TEST_TECHNIQUE(
                  "pass { SetVertexShader(CompileShader(vs_4_0, VS())); SetPixelShader(NULL); }"));
    const GessoStage *stage = test_get_stage(effect, GESSO_STAGE_VERTEX);
    g_assert_cmpuint(stage->input_count, ==, 2);
    g_assert_cmpstr(stage->inputs[0].semantic, ==, "POSITION0");
    g_assert_cmpstr(stage->inputs[1].semantic, ==, "BLENDINDICES1");
    g_assert_nonnull(strstr(stage->glsl, "layout(location = 1) in vec4"));
    g_assert_null(test_get_stage(effect, GESSO_STAGE_PIXEL)->entry);
}

static void test_long_unrolled_loop(void)
{
    g_autofree char *text =
        test_make_effect("", "float a = v.uv.x; [unroll] for (int i = 0; i < 600; i++) a += v.uv.y; return a;");
    g_autoptr(GessoEffect) effect = test_compile_effect(NULL, text);
    const GessoStage *stage = test_get_stage(effect, GESSO_STAGE_PIXEL);
    g_assert_cmpint(stage->instructions, >=, 600);
    g_autofree char *assembly = gesso_spirv_disassemble(stage->spirv, stage->spirv_words);
    g_assert_nonnull(strstr(assembly, "OpFAdd"));
}

static void test_huge_loop_is_not_unrolled(void)
{
    g_autofree char *text =
        test_make_effect("", "float a = v.uv.x; [unroll] for (int i = 0; i < 50000; i++) a += v.uv.y; return a;");
    g_autoptr(GessoEffect) effect = test_compile_effect(NULL, text);
    g_assert_cmpint(test_get_stage(effect, GESSO_STAGE_PIXEL)->instructions, <, 100);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/reflection/offsets-are-std140", test_offsets_are_std140);
    g_test_add_func("/reflection/used-means-read", test_used_means_read);
    g_test_add_func("/reflection/kinds-of-texture", test_kinds_of_texture);
    g_test_add_func("/reflection/only-gathers-raise-the-version", test_only_gathers_raise_the_version);
    g_test_add_func("/reflection/vertex-inputs", test_vertex_inputs);
    g_test_add_func("/reflection/long-unrolled-loop", test_long_unrolled_loop);
    g_test_add_func("/reflection/huge-loop-is-not-unrolled", test_huge_loop_is_not_unrolled);
    return test_run();
}
