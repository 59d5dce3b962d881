#include "materials/compiler/compiler.h"

#include "materials/compiler/cache.h"
#include "materials/compiler/endless.h"
#include "materials/compiler/hlsl.h"
#include "materials/compiler/messages.h"
#include "materials/compiler/spirv.h"
#include "materials/compiler/wrapper.h"
#include "resources/core/paths.h"

/* Part of every key. Raise the revision when the same text compiles to something else. */
#define VERSION GESSO_VERSION " revision 1 " GESSO_TOOLCHAIN

enum { MEMORY_CACHE_BYTES = 32 << 20, DISK_CACHE_BYTES = 128 << 20 };

struct GessoCompiler {
    GessoHlsl *hlsl;
    GessoCache *cache;
    size_t compiled_stages;
};

/* One effect on its way through. */
typedef struct {
    GessoCompiler *compiler;
    const GessoIndex *index;
    GessoEffect *effect;
    GessoDiagnostics *problems;
    bool *reached;    /* For each declaration, whether some stage's text holds it. */
    GHashTable *done; /* A key to its finished GessoStage, for the passes that share it. */
} Job;

GessoCompiler *gesso_compiler_new(const char *cache_folder)
{
    GessoCompiler *compiler = g_new0(GessoCompiler, 1);
    compiler->hlsl = gesso_hlsl_new();
    compiler->cache = gesso_cache_new(cache_folder, MEMORY_CACHE_BYTES, DISK_CACHE_BYTES);
    return compiler;
}

void gesso_compiler_free(GessoCompiler *compiler)
{
    if (!compiler)
        return;
    gesso_hlsl_free(compiler->hlsl);
    gesso_cache_free(compiler->cache);
    g_free(compiler);
}

size_t gesso_compiler_count_compiled_stages(const GessoCompiler *compiler)
{
    return compiler->compiled_stages;
}

static char *make_key(const char *purpose, const GessoSource *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)VERSION, -1);
    g_checksum_update(checksum, (const guchar *)purpose, -1);
    g_checksum_update(checksum, (const guchar *)source->text->str, (gssize)source->text->len);
    return g_strdup(g_checksum_get_string(checksum));
}

static GessoCode *recall(GessoCompiler *compiler, const char *key)
{
    g_autoptr(GBytes) bytes = gesso_cache_find(compiler->cache, key);
    return bytes ? gesso_code_read(bytes) : NULL;
}

/* A failure is usually half-typed text, which no other process will meet. */
static void remember(GessoCompiler *compiler, const char *key, const GessoCode *code)
{
    g_autoptr(GBytes) bytes = gesso_code_write(code);
    gesso_cache_add(compiler->cache, key, bytes, !code->failed || code->needs_unrolling);
}

/* Lines slow every step, so they are asked for only once there is something to point at. */
static void check_loops(GessoCompiler *compiler, GessoStageKind stage, const GessoSource *source, GessoCode *code)
{
    uint32_t line = 0;
    if (!gesso_spirv_find_endless_loop(code, &line))
        return;
    g_autoptr(GessoCode) lined = gesso_code_new();
    gesso_hlsl_compile(compiler->hlsl, stage, source->text->str, true, lined);
    if (!lined->failed)
        gesso_spirv_find_endless_loop(lined, &line);
    gesso_code_fail(code, line, GESSO_ENDLESS_LOOP);
}

static GessoCode *compile_text(GessoCompiler *compiler, GessoStageKind stage, const GessoSource *source)
{
    GessoCode *code = gesso_code_new();
    compiler->compiled_stages++;
    gesso_hlsl_compile(compiler->hlsl, stage, source->text->str, false, code);
    if (!code->failed)
        check_loops(compiler, stage, source, code);
    if (!code->failed)
        gesso_spirv_split_arrays(code);
    if (!code->failed)
        gesso_spirv_lay_out_blocks(code, stage);
    if (!code->failed) {
        gesso_spirv_mend_remainders(code);
        gesso_spirv_count(code);
        gesso_spirv_make_glsl(code, stage);
    }
    return code;
}

static void compile_stage(Job *job, const GessoSignature *signature, bool unroll, GessoStage *stage)
{
    const GessoStageKind kind = signature->entry->stage;
    g_autoptr(GessoSource) source = gesso_wrapper_write_stage(job->index, signature, unroll, job->reached);
    g_autofree char *key = make_key(gesso_stage_get_name(kind), source);
    const GessoStage *twin = g_hash_table_lookup(job->done, key);
    if (twin) {
        *stage = *twin;
        return;
    }
    g_autoptr(GessoCode) code = recall(job->compiler, key);
    if (!code) {
        code = compile_text(job->compiler, kind, source);
        remember(job->compiler, key, code);
    }
    /* Direct3D unrolls a loop unasked when its counter picks a texture. */
    if (code->needs_unrolling && !unroll) {
        compile_stage(job, signature, true, stage);
    } else {
        gesso_messages_report(code, source, signature->entry->place, job->problems);
        if (!code->failed)
            gesso_code_bind(code, job->effect, stage);
        stage->entry = gesso_effect_keep_string(job->effect, signature->function->name);
    }
    g_hash_table_insert(job->done, g_steal_pointer(&key), stage);
}

static void compile_pass(Job *job, GessoPass *pass, const GessoEntry *const entries[GESSO_STAGE_COUNT])
{
    if (!entries[GESSO_STAGE_VERTEX]) {
        gesso_diagnostics_error(job->problems, pass->place,
                                "the pass '%s' has no vertex shader; add SetVertexShader(CompileShader(vs_4_0, VS()));",
                                pass->name);
        return;
    }
    GessoSignature *signatures[GESSO_STAGE_COUNT] = {0};
    bool fine = true;
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++) {
        signatures[stage] = entries[stage] ? gesso_signature_new(job->index, entries[stage], job->problems) : NULL;
        fine &= signatures[stage] || !entries[stage];
    }
    fine = fine && gesso_signatures_link(signatures, job->problems);
    for (int stage = 0; fine && stage < GESSO_STAGE_COUNT; stage++)
        if (signatures[stage])
            compile_stage(job, signatures[stage], false, &pass->stages[stage]);
    if (signatures[GESSO_STAGE_GEOMETRY])
        pass->primitive = signatures[GESSO_STAGE_GEOMETRY]->primitive;
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
        gesso_signature_free(signatures[stage]);
}

static void compile_techniques(Job *job)
{
    const GessoEffect *effect = job->effect;
    g_autofree size_t *firsts = g_new0(size_t, effect->technique_count + 1);
    for (size_t i = 0; i < effect->technique_count; i++)
        firsts[i + 1] = firsts[i] + effect->techniques[i].pass_count;
    g_autofree const GessoEntry **entries =
        g_new0(const GessoEntry *, (firsts[effect->technique_count] + 1) * GESSO_STAGE_COUNT);
    for (guint i = 0; i < job->index->syntax->entries->len; i++) {
        const GessoEntry *entry = &g_array_index(job->index->syntax->entries, GessoEntry, i);
        entries[(firsts[entry->technique] + entry->pass) * GESSO_STAGE_COUNT + entry->stage] = entry;
    }
    for (size_t i = 0; i < effect->technique_count; i++)
        for (size_t pass = 0; pass < effect->techniques[i].pass_count; pass++)
            compile_pass(job, &effect->techniques[i].passes[pass], &entries[(firsts[i] + pass) * GESSO_STAGE_COUNT]);
}

static bool can_hold_errors(const GessoIndex *index, const GessoDeclaration *declaration)
{
    if (declaration->kind != GESSO_DECLARATION_GLOBAL)
        return declaration->kind == GESSO_DECLARATION_FUNCTION || declaration->kind == GESSO_DECLARATION_STRUCT;
    /* A uniform's default was read by the parser, and is dropped. */
    for (size_t i = declaration->span.first; i < declaration->span.end; i++)
        if (!index->tokens[i].dropped && gesso_token_is(&index->tokens[i], "="))
            return true;
    return false;
}

/* A function is often written before it is called, and its errors are wanted then. */
static void check_unreached(Job *job)
{
    const GessoIndex *index = job->index;
    g_autofree bool *taken = g_new0(bool, index->declaration_count);
    const char *file = NULL;
    bool is_stock_include = false;
    bool any = false;
    for (size_t i = 0; i < index->declaration_count; i++) {
        const GessoDeclaration *declaration = &index->declarations[i];
        if (job->reached[i] || !can_hold_errors(index, declaration))
            continue;
        if (file != index->tokens[declaration->span.first].place.file) {
            file = index->tokens[declaration->span.first].place.file;
            is_stock_include = file && g_strcmp0(file, job->effect->path) != 0 && gesso_path_is_shipped(file);
        }
        if (!is_stock_include)
            gesso_index_reach(index, declaration, taken);
        any |= !is_stock_include;
    }
    if (!any)
        return;
    g_autoptr(GessoSource) source = gesso_wrapper_write_check(index, taken);
    g_autofree char *key = make_key("check", source);
    g_autoptr(GessoCode) code = recall(job->compiler, key);
    if (!code) {
        code = gesso_code_new();
        gesso_hlsl_compile(job->compiler->hlsl, GESSO_STAGE_PIXEL, source->text->str, false, code);
        remember(job->compiler, key, code);
    }
    gesso_messages_report(code, source, GESSO_IN_FILE(job->effect->path), job->problems);
}

GessoEffect *gesso_compiler_compile(GessoCompiler *compiler, const GessoCompileRequest *request,
                                    GessoDiagnostics *problems)
{
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(request, problems);
    if (!syntax)
        return NULL;
    g_autoptr(GessoIndex) index = gesso_index_new(syntax);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autofree bool *reached = g_new0(bool, index->declaration_count);
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Job job = {compiler, index, syntax->effect, found, reached, done};
    compile_techniques(&job);
    check_unreached(&job);
    for (size_t i = 0; i < index->declaration_count && gesso_diagnostics_count_errors(found) == 0; i++)
        if (reached[i] && index->declarations[i].kind == GESSO_DECLARATION_FUNCTION)
            gesso_endless_loops_report(index, &index->declarations[i], found);
    if (syntax->effect->technique_count == 0)
        gesso_diagnostics_error(found, GESSO_IN_FILE(request->path),
                                "this effect has no technique; add: technique11 Main { pass { "
                                "SetVertexShader(CompileShader(vs_4_0, VS())); "
                                "SetPixelShader(CompileShader(ps_4_0, PS())); } }");
    gesso_diagnostics_append(problems, found);
    return gesso_diagnostics_count_errors(found) == 0 ? gesso_effect_ref(syntax->effect) : NULL;
}
