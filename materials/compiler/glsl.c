/* SPIR-V to GLSL 330, through SPIRV-Cross. */
#include "materials/compiler/spirv.h"

#include <pthread.h>
#include <spirv_cross_c.h>
#include <string.h>

enum {
    MAX_VERTEX_INPUTS = 16,
    /* SPIRV-Cross recurses once for each link in a chain of dependent instructions. */
    STACK_PER_INSTRUCTION = 48 << 10,
    SHORT_STAGE = 20,
    MAX_STACK = 512 << 20,
};

typedef struct {
    GessoCode *code;
    GessoStageKind stage;
    spvc_context context;
    spvc_compiler compiler;
    spvc_resources resources;
} Translator;

static size_t list(const Translator *translator, spvc_resource_type type, const spvc_reflected_resource **found)
{
    size_t count = 0;
    spvc_resources_get_resource_list_for_type(translator->resources, type, found, &count);
    return count;
}

/* GLSL reserves names with two underscores in a row. */
static const char *set_name(const Translator *translator, SpvId id, const char *wanted)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = wanted; *at; at++) {
        if (*at == '_' && g_str_has_suffix(name->str, "_"))
            g_string_append_c(name, 'u');
        if (*at != ']')
            g_string_append_c(name, *at == '[' ? 'I' : *at);
    }
    spvc_compiler_set_name(translator->compiler, id, name->str);
    return gesso_code_keep(translator->code, name->str);
}

static void add_vertex_input(const Translator *translator, SpvId id, const char *semantic)
{
    GessoCode *code = translator->code;
    const GessoVertexInput input = {gesso_code_keep(code, semantic), (int)code->inputs->len};
    spvc_compiler_set_decoration(translator->compiler, id, SpvDecorationLocation, code->inputs->len);
    g_array_append_val(code->inputs, input);
    if (code->inputs->len == MAX_VERTEX_INPUTS + 1)
        gesso_code_fail(code, 0, "a vertex shader can read at most 16 inputs");
}

/* GLSL 330 matches varyings by name. */
static void name_varyings(const Translator *translator, spvc_resource_type type)
{
    const spvc_reflected_resource *found = NULL;
    const size_t count = list(translator, type, &found);
    for (size_t i = 0; i < count; i++) {
        const char *semantic =
            spvc_compiler_get_decoration_string(translator->compiler, found[i].id, SpvDecorationHlslSemanticGOOGLE);
        if (g_str_has_prefix(semantic, GESSO_FROM_MESH))
            add_vertex_input(translator, found[i].id, semantic + strlen(GESSO_FROM_MESH));
        g_autofree char *name = g_ascii_strdown(semantic, -1);
        set_name(translator, found[i].id, name);
    }
}

/* Blocks are listed in the order of their variables, as in `code`. */
static void name_blocks(const Translator *translator)
{
    const spvc_reflected_resource *found = NULL;
    const size_t count = list(translator, SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, &found);
    for (size_t i = 0; i < count && i < translator->code->blocks->len; i++) {
        const char *block = g_array_index(translator->code->blocks, GessoCodeBlock, i).name;
        const char *own = spvc_compiler_get_name(translator->compiler, found[i].base_type_id);
        g_autofree char *instance =
            g_strdup_printf("%s_%s", gesso_stage_get_name(translator->stage), *own == '$' ? "globals" : own);
        set_name(translator, found[i].id, instance);
        set_name(translator, found[i].base_type_id, block);
    }
}

static spvc_type find_image_type(const Translator *translator, SpvId image)
{
    const spvc_reflected_resource *found = NULL;
    const size_t count = list(translator, SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, &found);
    for (size_t i = 0; i < count; i++)
        if (found[i].id == image)
            return spvc_compiler_get_type_handle(translator->compiler, found[i].base_type_id);
    return NULL;
}

static void add_texture(const Translator *translator, SpvId combined, SpvId image, SpvId sampler)
{
    GessoCode *code = translator->code;
    GessoCodeTexture texture = {
        .texture = gesso_code_keep(code, spvc_compiler_get_name(translator->compiler, image)),
        .sampler = sampler ? gesso_code_keep(code, spvc_compiler_get_name(translator->compiler, sampler)) : NULL,
    };
    spvc_type type = find_image_type(translator, image);
    if (type) {
        spvc_type texel = spvc_compiler_get_type_handle(translator->compiler, spvc_type_get_image_sampled_type(type));
        if (spvc_type_get_basetype(texel) != SPVC_BASETYPE_FP32)
            texture.type = spvc_type_get_basetype(texel) == SPVC_BASETYPE_INT32 ? GESSO_VALUE_INT : GESSO_VALUE_UINT;
        texture.comparison = spvc_type_get_image_is_depth(type);
    }
    g_autofree char *name = sampler ? g_strdup_printf("texture_%s_with_%s", texture.texture, texture.sampler)
                                    : g_strdup_printf("texels_%s", texture.texture);
    texture.name = set_name(translator, combined, name);
    g_array_append_val(code->textures, texture);
}

static bool combine_samplers(const Translator *translator)
{
    spvc_variable_id dummy = 0;
    const spvc_combined_image_sampler *pairs = NULL;
    size_t count = 0;
    if (spvc_compiler_build_dummy_sampler_for_combined_images(translator->compiler, &dummy) != SPVC_SUCCESS ||
        spvc_compiler_build_combined_image_samplers(translator->compiler) != SPVC_SUCCESS ||
        spvc_compiler_get_combined_image_samplers(translator->compiler, &pairs, &count) != SPVC_SUCCESS)
        return false;
    for (size_t i = 0; i < count; i++)
        add_texture(translator, pairs[i].combined_id, pairs[i].image_id,
                    pairs[i].sampler_id == dummy ? 0 : pairs[i].sampler_id);

    /* A Buffer<> has no sampler to be paired with. */
    const spvc_reflected_resource *images = NULL;
    count = list(translator, SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, &images);
    for (size_t i = 0; i < count; i++)
        if (spvc_type_get_image_dimension(find_image_type(translator, images[i].id)) == SpvDimBuffer)
            add_texture(translator, images[i].id, images[i].id, 0);
    return true;
}

/* GLSL 330 can gather only a texture's red, and cannot compare it. It has no arrays of cubes, and runs a geometry
 * stage only once. */
static bool needs_version_400(const Translator *translator)
{
    g_auto(GessoModule) module;
    gesso_module_init(&module, translator->code->spirv);
    for (const uint32_t *at = module.first; at < module.end; at += GESSO_WORDS(at)) {
        if (GESSO_OP(at) == SpvOpTypeImage && at[3] == SpvDimCube && at[5])
            return true;
        if (GESSO_OP(at) == SpvOpExecutionMode && at[2] == SpvExecutionModeInvocations && at[3] > 1)
            return true;
        if (GESSO_OP(at) == SpvOpDecorate && at[2] == SpvDecorationBuiltIn && at[3] == SpvBuiltInInvocationId)
            return true;
        uint32_t channel = 0;
        if (GESSO_OP(at) == SpvOpImageGather)
            gesso_module_get_constant(&module, at[5], &channel);
        if (channel != 0 || GESSO_OP(at) == SpvOpImageDrefGather)
            return true;
    }
    return false;
}

static unsigned choose_version(const Translator *translator)
{
    const GessoStageKind stage = translator->stage;
    if (stage == GESSO_STAGE_COMPUTE)
        return 430;
    return stage == GESSO_STAGE_HULL || stage == GESSO_STAGE_DOMAIN || needs_version_400(translator) ? 400 : 330;
}

static bool set_options(const Translator *translator)
{
    spvc_compiler_options options = NULL;
    if (spvc_compiler_create_compiler_options(translator->compiler, &options) != SPVC_SUCCESS)
        return false;
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, choose_version(translator));
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, SPVC_FALSE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, SPVC_FALSE);
    /* So that a forgotten assignment looks the same on every driver. */
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES, SPVC_TRUE);
    return spvc_compiler_install_compiler_options(translator->compiler, options) == SPVC_SUCCESS;
}

/* llvmpipe takes a division by a constant zero to give anything at all. */
static char *keep_infinities(const char *glsl)
{
    g_autoptr(GRegex) division = g_regex_new(" / (0\\.0(?!\\d)|vec\\d\\(0\\.0\\))", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(division, glsl, -1, 0, " * uintBitsToFloat(0x7f800000u)", 0, NULL);
}

/* glslang does not mark a texture that is compared only within a function that it is passed to. */
static void find_comparisons(GessoCode *code)
{
    for (guint i = 0; i < code->textures->len; i++) {
        GessoCodeTexture *texture = &g_array_index(code->textures, GessoCodeTexture, i);
        g_autofree char *declared = g_strdup_printf("Shadow %s;", texture->name);
        texture->comparison |= strstr(code->glsl, declared) != NULL;
    }
}

static bool translate(Translator *translator)
{
    GessoCode *code = translator->code;
    spvc_parsed_ir parsed = NULL;
    if (spvc_context_parse_spirv(translator->context, &g_array_index(code->spirv, SpvId, 0), code->spirv->len,
                                 &parsed) != SPVC_SUCCESS ||
        spvc_context_create_compiler(translator->context, SPVC_BACKEND_GLSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &translator->compiler) != SPVC_SUCCESS ||
        spvc_compiler_create_shader_resources(translator->compiler, &translator->resources) != SPVC_SUCCESS)
        return false;
    name_varyings(translator, SPVC_RESOURCE_TYPE_STAGE_INPUT);
    name_varyings(translator, SPVC_RESOURCE_TYPE_STAGE_OUTPUT);
    name_blocks(translator);
    const char *glsl = NULL;
    if (!set_options(translator) || !combine_samplers(translator) ||
        spvc_compiler_compile(translator->compiler, &glsl) != SPVC_SUCCESS)
        return false;
    /* GLSL 330 cannot count a texture's samples, and those of an image are all alike. */
    g_autoptr(GString) text = g_string_new(glsl);
    if (strstr(glsl, "textureSamples("))
        g_string_replace(text, "\nvoid main()", "\n#define textureSamples(texture) 1\nvoid main()", 1);
    g_autofree char *mended = keep_infinities(text->str);
    code->glsl = gesso_code_keep(code, mended);
    find_comparisons(code);
    return true;
}

static void *run(void *data)
{
    Translator *translator = data;
    if (spvc_context_create(&translator->context) != SPVC_SUCCESS) {
        gesso_code_fail(translator->code, 0, "there is not enough memory to compile this shader");
        return NULL;
    }
    const bool translated = translate(translator);
    if (!translated && translator->stage == GESSO_STAGE_COMPUTE) {
        translator->code->glsl = "// GLSL cannot say what this compute shader does.\n";
    } else if (!translated && strstr(spvc_context_get_last_error_string(translator->context), "expression basetype")) {
        gesso_code_fail(translator->code, 0, GESSO_CHOSEN_SAMPLER);
    } else if (!translated) {
        g_autofree char *message = g_strdup_printf("this shader uses something that OpenGL 3.3 lacks: %s",
                                                   spvc_context_get_last_error_string(translator->context));
        gesso_code_fail(translator->code, 0, g_strdelimit(message, "\n", ' '));
    }
    spvc_context_destroy(translator->context);
    return NULL;
}

/* GLib's threads cannot be given a stack size. Only the pages that get touched take memory. */
void gesso_spirv_make_glsl(GessoCode *code, GessoStageKind stage)
{
    Translator translator = {.code = code, .stage = stage};
    const size_t stack = (size_t)(code->instructions + SHORT_STAGE) * STACK_PER_INSTRUCTION;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, MIN(stack, MAX_STACK));
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run, &translator) == 0)
        pthread_join(thread, NULL);
    else
        gesso_code_fail(code, 0, "this shader is too long for the memory at hand; take [unroll] off its longest loop");
    pthread_attr_destroy(&attributes);
}
