/* Effect text to a compiled effect. glslang can crash on bad input, so tools call this in a guarded process. */
#pragma once

#include "materials/effect.h"
#include "materials/syntax/request.h"

typedef struct GessoCompiler GessoCompiler;

/* Remembers compiled stages, so one whose code has not changed is not compiled again. They are also kept in
 * `cache_folder` unless that is NULL. One thread at a time. */
GessoCompiler *gesso_compiler_new(const char *cache_folder);
void gesso_compiler_free(GessoCompiler *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoCompiler, gesso_compiler_free)

/* Every pass of every technique, or NULL with at least one error. */
GessoEffect *gesso_compiler_compile(GessoCompiler *compiler, const GessoCompileRequest *request,
                                    GessoDiagnostics *problems);

/* How many stages have gone through the HLSL compiler since `compiler` was made. */
size_t gesso_compiler_count_compiled_stages(const GessoCompiler *compiler);

char *gesso_spirv_disassemble(const uint32_t *words, size_t count);
