/* The HLSL compiler. Nothing else knows that it is shaderc. */
#pragma once

#include "materials/compiler/code.h"

typedef struct GessoHlsl GessoHlsl;

GessoHlsl *gesso_hlsl_new(void);
void gesso_hlsl_free(GessoHlsl *hlsl);

/* Compiles GESSO_MAIN of `text`, with every call inlined, and fills the `spirv`, `log` and `failed` of `code`.
 * `with_lines` adds OpLine instructions. Several threads may call it at once. */
void gesso_hlsl_compile(GessoHlsl *hlsl, GessoStageKind stage, const char *text, bool with_lines, GessoCode *code);
