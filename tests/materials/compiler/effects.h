/* Small effects for the compiler's tests. */
#pragma once

#include "materials/compiler/compiler.h"
#include "tests/support/support.h"

/* Two lines: a struct V, and a vertex shader VS that fills the picture with the quad. */
#define TEST_VERTEX_SHADER                                                                                             \
    "struct V { float4 pos : SV_Position; float2 uv : TEXCOORD0; };\n"                                                 \
    "V VS(float3 p : POSITION, float2 uv : TEXCOORD0) { V o; o.pos = float4(p.xy, 0.25, 1); o.uv = uv; return o; }\n"

#define TEST_PASS(pixel, more)                                                                                         \
    "pass { SetVertexShader(CompileShader(vs_4_0, VS())); SetPixelShader(CompileShader(ps_4_0, " pixel ")); " more "}"
#define TEST_GEOMETRY "SetGeometryShader(CompileShader(gs_4_0, GS()));"
#define TEST_TECHNIQUE(passes) "\ntechnique11 Main { " passes " }\n"
#define TEST_MAIN TEST_TECHNIQUE(TEST_PASS("PS()", ""))

/* An effect with `declarations` on line 3, and `body`, from line 5, as that of float4 PS(V v). */
char *test_make_effect(const char *declarations, const char *body);

/* Compiles `text` as a.fx. A NULL `compiler` stands for one that all tests share. */
GessoEffect *test_try_effect(GessoCompiler *compiler, const char *text, GessoDiagnostics *problems);
GessoEffect *test_compile_effect(GessoCompiler *compiler, const char *text); /* It must have no problems. */

const GessoStage *test_get_stage(const GessoEffect *effect, GessoStageKind stage); /* Of the first pass. */
