#define SPV_ENABLE_UTILITY_CODE
#include "materials/compiler/spirv.h"

#include "materials/compiler/compiler.h"

#include <spirv-tools/libspirv.h>

/* spirv.h defines this inline, which in C needs one file to hold the body. */
/* NOLINTNEXTLINE(readability-redundant-declaration) */
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { BOUND_WORD = 3, HEADER_WORDS = 5 };

uint32_t gesso_instruction_get_result(const uint32_t *instruction)
{
    bool has_result = false;
    bool has_type = false;
    SpvHasResultAndType(GESSO_OP(instruction), &has_result, &has_type);
    return has_result ? instruction[has_type ? 2 : 1] : 0;
}

void gesso_module_init(GessoModule *module, GArray *words)
{
    uint32_t *header = &g_array_index(words, uint32_t, 0);
    *module = (GessoModule){.first = header + HEADER_WORDS, .end = header + words->len, .bound = header[BOUND_WORD]};
    module->body = module->end;
    module->definitions = g_new0(uint32_t *, module->bound);
    module->names = g_new0(const char *, module->bound);
    for (uint32_t *at = module->first; at < module->end; at += GESSO_WORDS(at)) {
        const uint32_t id = gesso_instruction_get_result(at);
        if (id)
            module->definitions[id] = at;
        if (GESSO_OP(at) == SpvOpName)
            module->names[at[1]] = (const char *)&at[2];
        if (GESSO_OP(at) == SpvOpFunction)
            module->body = MIN(module->body, at);
    }
}

void gesso_module_clear(GessoModule *module)
{
    g_free(module->definitions);
    g_free(module->names);
}

bool gesso_module_get_constant(const GessoModule *module, uint32_t id, uint32_t *value)
{
    const uint32_t *definition = module->definitions[id];
    const SpvOp op = GESSO_OP(definition);
    *value = op == SpvOpConstant ? definition[3] : op == SpvOpConstantTrue;
    return op == SpvOpConstant || op == SpvOpConstantTrue || op == SpvOpConstantFalse || op == SpvOpConstantNull;
}

void gesso_spirv_mend_remainders(GessoCode *code)
{
    g_auto(GessoModule) module;
    gesso_module_init(&module, code->spirv);
    for (uint32_t *at = module.body; at < module.end; at += GESSO_WORDS(at))
        if (GESSO_OP(at) == SpvOpFMod || GESSO_OP(at) == SpvOpSMod)
            at[0] = GESSO_WORDS(at) << SpvWordCountShift | (GESSO_OP(at) == SpvOpFMod ? SpvOpFRem : SpvOpSRem);
}

void gesso_spirv_check_offsets(GessoCode *code)
{
    g_auto(GessoModule) module;
    gesso_module_init(&module, code->spirv);
    for (const uint32_t *at = module.body; at < module.end; at += GESSO_WORDS(at)) {
        const SpvOp op = GESSO_OP(at);
        const bool compares = op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleDrefExplicitLod;
        if (!compares && op != SpvOpImageSampleImplicitLod && op != SpvOpImageSampleExplicitLod &&
            op != SpvOpImageFetch)
            continue;
        const uint32_t mask = compares ? 6 : 5;
        if (GESSO_WORDS(at) > mask && at[mask] & SpvImageOperandsOffsetMask)
            code->remedies |= GESSO_REMEDY_UNROLL;
    }
}

static bool does_work(SpvOp op)
{
    return op != SpvOpFunction && op != SpvOpFunctionEnd && op != SpvOpLabel && op != SpvOpVariable &&
           op != SpvOpLoopMerge && op != SpvOpSelectionMerge;
}

void gesso_spirv_count(GessoCode *code)
{
    g_auto(GessoModule) module;
    gesso_module_init(&module, code->spirv);
    for (const uint32_t *at = module.body; at < module.end; at += GESSO_WORDS(at)) {
        code->instructions += does_work(GESSO_OP(at));
        code->texture_fetches += GESSO_OP(at) >= SpvOpImageSampleImplicitLod && GESSO_OP(at) <= SpvOpImageRead;
    }
}

char *gesso_spirv_disassemble(const uint32_t *words, size_t count)
{
    const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_0);
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    const bool done = spvBinaryToText(context, words, count, options, &text, &diagnostic) == SPV_SUCCESS;
    char *result = done ? g_strndup(text->str, text->length) : g_strdup("; This is not valid SPIR-V.\n");
    spvDiagnosticDestroy(diagnostic);
    spvTextDestroy(text);
    spvContextDestroy(context);
    return result;
}
