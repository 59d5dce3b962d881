#include "materials/compiler/compiler.h"

#include "materials/compiler/builder.h"
#include "materials/compiler/deferral.h"
#include "materials/compiler/endless.h"
#include "materials/compiler/input-guesses.h"
#include "materials/compiler/messages.h"
#include "materials/compiler/particles.h"
#include "materials/compiler/patches.h"
#include "materials/compiler/placements.h"
#include "materials/compiler/returns.h"
#include "materials/compiler/watch.h"
#include "materials/compiler/wrapper.h"
#include "materials/script.h"
#include "materials/steering.h"
#include "resources/core/paths.h"

struct GessoCompiler {
    GessoBuilder *builder;
    size_t compiled_stages;
};

/* One text to compile. */
typedef struct {
    GessoOrder order; /* First, so that a list of tasks is a list of orders. */
    GessoSource *source;
    const GessoSignature *signature; /* NULL for the check of what no entry reaches. */
    GPtrArray *passes;               /* Each GessoPass of the effect that has this text. */
} Task;

/* One effect on its way through. */
typedef struct {
    const GessoSyntaxIndex *index;
    GessoEffect *effect;
    GessoDiagnostics *problems;
    bool *reached; /* For each declaration, whether some stage's text holds it. */
    GPtrArray *signatures, *tasks;
    GHashTable *tasks_by_text, *openings;
    bool is_watched;
} Job;

GessoCompiler *gesso_compiler_new(const char *cache_folder)
{
    GessoCompiler *compiler = g_new0(GessoCompiler, 1);
    compiler->builder = gesso_builder_new(cache_folder);
    return compiler;
}

void gesso_compiler_free(GessoCompiler *compiler)
{
    if (!compiler)
        return;
    gesso_builder_free(compiler->builder);
    g_free(compiler);
}

size_t gesso_compiler_count_compiled_stages(const GessoCompiler *compiler)
{
    return compiler->compiled_stages;
}

static Task *add_task(Job *job, const GessoSignature *signature, GessoSource *source)
{
    Task *task = g_new(Task, 1);
    const GessoStageKind stage = signature ? signature->entry->stage : GESSO_STAGE_PIXEL;
    *task = (Task){{stage, !signature, source->text->str, NULL}, source, signature, g_ptr_array_new()};
    g_ptr_array_add(job->tasks, task);
    return task;
}

static void free_task(gpointer data)
{
    Task *task = data;
    gesso_code_free(task->order.code);
    gesso_source_free(task->source);
    g_ptr_array_unref(task->passes);
    g_free(task);
}

static GessoSource *write_stage(Job *job, const GessoSignature *signature, uint32_t remedies)
{
    GessoSource *source = gesso_wrapper_write_stage(job->index, signature, remedies, job->reached, job->openings);
    if (job->is_watched)
        gesso_watch_complete_stage(source, signature->entry->stage);
    return source;
}

static void plan_stage(Job *job, const GessoSignature *signature, GessoPass *pass)
{
    g_autoptr(GessoSource) source = write_stage(job, signature, 0);
    Task *task = g_hash_table_lookup(job->tasks_by_text, source->text);
    if (!task) {
        task = add_task(job, signature, g_steal_pointer(&source));
        g_hash_table_insert(job->tasks_by_text, task->source->text, task);
    }
    g_ptr_array_add(task->passes, pass);
}

static void plan_pass(Job *job, GessoPass *pass, const GessoEntry *const entries[GESSO_STAGE_COUNT])
{
    const bool only_computes = entries[GESSO_STAGE_COMPUTE] && !entries[GESSO_STAGE_HULL] &&
                               !entries[GESSO_STAGE_GEOMETRY] && !entries[GESSO_STAGE_PIXEL];
    if (!entries[GESSO_STAGE_VERTEX] && !only_computes) {
        gesso_diagnostics_error(job->problems, pass->place,
                                "the pass '%s' has no vertex shader; add SetVertexShader(CompileShader(vs_4_0, VS()));",
                                pass->name);
        return;
    }
    GessoSignature *signatures[GESSO_STAGE_COUNT] = {0};
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++) {
        if (!entries[stage])
            continue;
        signatures[stage] = gesso_signature_new(job->index, entries[stage], job->problems);
        if (!signatures[stage])
            return;
        g_ptr_array_add(job->signatures, signatures[stage]);
        gesso_particles_prepare(signatures[stage], job->index);
        gesso_deferral_prepare(signatures[stage], job->index);
    }
    gesso_placements_prepare(signatures, job->index);
    if (!gesso_patches_prepare(signatures, job->index, job->problems) ||
        !gesso_signatures_link(signatures, job->problems))
        return;
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
        if (signatures[stage])
            plan_stage(job, signatures[stage], pass);
    if (signatures[GESSO_STAGE_PIXEL] && signatures[GESSO_STAGE_PIXEL]->outputs->len == 0)
        pass->states.blend.write_mask = 0;
    if (signatures[GESSO_STAGE_GEOMETRY])
        pass->primitive = signatures[GESSO_STAGE_GEOMETRY]->primitive;
    if (signatures[GESSO_STAGE_HULL]) {
        pass->primitive = GESSO_PRIMITIVE_PATCHES;
        pass->patch_points = signatures[GESSO_STAGE_HULL]->tessellation->input_points;
    }
    /* Other hosts are mostly left-handed, where what is built round a point faces the other way. */
    if (pass->primitive == GESSO_PRIMITIVE_POINTS && pass->states.raster.cull == GESSO_CULL_BACK &&
        gesso_input_guesses_any(signatures[GESSO_STAGE_VERTEX]))
        pass->states.raster.cull = GESSO_CULL_NONE;
}

static void plan_techniques(Job *job)
{
    const GessoEffect *effect = job->effect;
    g_autofree size_t *firsts = g_new0(size_t, effect->technique_count + 1);
    for (size_t i = 0; i < effect->technique_count; i++)
        firsts[i + 1] = firsts[i] + effect->techniques[i].pass_count;
    const size_t passes = firsts[effect->technique_count];
    g_autofree const GessoEntry **entries = g_new0(const GessoEntry *, passes *GESSO_STAGE_COUNT + 1);
    for (guint i = 0; i < job->index->syntax->entries->len; i++) {
        const GessoEntry *entry = &g_array_index(job->index->syntax->entries, GessoEntry, i);
        entries[(firsts[entry->technique] + entry->pass) * GESSO_STAGE_COUNT + entry->stage] = entry;
    }
    for (size_t i = 0; i < effect->technique_count; i++) {
        GessoTechnique *technique = &effect->techniques[i];
        for (size_t pass = 0; pass < technique->pass_count; pass++)
            plan_pass(job, &technique->passes[pass], &entries[(firsts[i] + pass) * GESSO_STAGE_COUNT]);
        /* Billboards would hide each other on a finer mesh. */
        if (!technique->shape && technique->pass_count > 0 && technique->passes[0].primitive == GESSO_PRIMITIVE_POINTS)
            technique->shape = "grid";
    }
}

static void plan_cases(Job *job)
{
    const GArray *cases = job->index->syntax->cases;
    for (guint i = 0; i < cases->len && gesso_diagnostics_count_errors(job->problems) == 0; i++) {
        const GessoCase *each = &g_array_index(cases, GessoCase, i);
        const GessoEntry *entries[GESSO_STAGE_COUNT];
        for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
            entries[stage] = each->entries[stage].function ? &each->entries[stage] : NULL;
        plan_pass(job, each->pass, entries);
    }
}

static bool can_hold_errors(const GessoSyntaxIndex *index, const GessoDeclaration *declaration)
{
    if (declaration->kind != GESSO_DECLARATION_GLOBAL)
        return declaration->kind == GESSO_DECLARATION_FUNCTION;
    /* A uniform's default was read by the parser, and is dropped. */
    for (size_t i = declaration->span.first; i < declaration->span.end; i++)
        if (!index->tokens[i].dropped && gesso_token_is(&index->tokens[i], "="))
            return true;
    return false;
}

/* A function is often written before it is called, and its errors are wanted then. */
static void plan_check(Job *job)
{
    const GessoSyntaxIndex *index = job->index;
    g_autofree bool *taken = g_new0(bool, index->declaration_count);
    const char *file = NULL;
    bool is_shipped_include = false;
    bool any = false;
    for (size_t i = 0; i < index->declaration_count; i++) {
        const GessoDeclaration *declaration = &index->declarations[i];
        if (job->reached[i] || !can_hold_errors(index, declaration))
            continue;
        if (file != index->tokens[declaration->span.first].place.file) {
            file = index->tokens[declaration->span.first].place.file;
            is_shipped_include = file && g_strcmp0(file, job->effect->path) != 0 && gesso_path_is_shipped(file);
        }
        if (!is_shipped_include)
            gesso_syntax_index_reach(index, declaration, taken);
        any |= !is_shipped_include;
    }
    if (any)
        add_task(job, NULL, gesso_wrapper_write_check(index, taken));
}

/* Returns whether any text has changed. */
static bool apply_remedies(Job *job)
{
    bool any = false;
    g_hash_table_remove_all(job->tasks_by_text);
    for (guint i = 0; i < job->tasks->len; i++) {
        Task *task = job->tasks->pdata[i];
        g_assert(task->order.code);
        const uint32_t remedies = task->source->remedies | task->order.code->remedies;
        if (remedies == task->source->remedies)
            continue;
        g_clear_pointer(&task->order.code, gesso_code_free);
        gesso_source_free(task->source);
        task->source = write_stage(job, task->signature, remedies);
        task->order.text = task->source->text->str;
        any = true;
    }
    return any;
}

/* So that a loop which proves endless when it is drawn can be pointed at. */
static void note_loops(const Job *job, const GessoSource *source, GessoStage *stage)
{
    for (guint line = 0; line < source->origins->len; line++) {
        const size_t origin = g_array_index(source->origins, size_t, line);
        const GessoToken *token = origin == GESSO_NO_TOKEN ? NULL : &job->index->tokens[origin];
        if (!token || !(gesso_token_is(token, "for") || gesso_token_is(token, "while")))
            continue;
        if (!token->place.file || gesso_path_is_shipped(token->place.file) || stage->loop_count++ > 0)
            continue;
        stage->first_loop = token->place;
        stage->first_loop.file = gesso_effect_keep_string(job->effect, token->place.file);
    }
}

static void report_storage(const Job *job, const char *name, GessoPlace fallback)
{
    const GessoDeclaration *global = gesso_syntax_index_find(job->index, name, GESSO_DECLARATION_GLOBAL, 0);
    gesso_diagnostics_warning(job->problems, global ? job->index->tokens[global->span.first].place : fallback,
                              "the preview leaves out structured, byte-address and writable resources such as '%s'; "
                              "they read as zeros",
                              name);
}

static void finish_task(Job *job, const Task *task)
{
    const GessoPlace fallback = task->signature ? task->signature->entry->place : GESSO_IN_FILE(job->effect->path);
    gesso_messages_report(task->order.code, task->source, fallback, job->problems);
    if (!task->signature || task->order.code->failed)
        return;
    GessoStage stage = {.entry = gesso_effect_keep_string(job->effect, task->signature->function->name)};
    gesso_code_bind(task->order.code, job->effect, &stage);
    note_loops(job, task->source, &stage);
    for (guint i = 0; i < task->passes->len; i++) {
        GessoPass *pass = task->passes->pdata[i];
        pass->stages[task->order.stage] = stage;
        pass->omissions |= task->order.code->storage ? GESSO_OMITS_STORAGE : 0;
    }
    if (task->order.code->storage)
        report_storage(job, task->order.code->storage, fallback);
}

static void run(GessoCompiler *compiler, Job *job)
{
    plan_techniques(job);
    plan_cases(job);
    gesso_effect_mark_steering(job->effect);
    if (!job->is_watched)
        plan_check(job);
    do
        compiler->compiled_stages += gesso_builder_fill(compiler->builder, job->tasks);
    while (apply_remedies(job));
    for (guint i = 0; i < job->tasks->len; i++)
        finish_task(job, job->tasks->pdata[i]);

    const GessoSyntaxIndex *index = job->index;
    for (size_t i = 0; i < index->declaration_count && gesso_diagnostics_count_errors(job->problems) == 0; i++) {
        if (!job->reached[i] || index->declarations[i].kind != GESSO_DECLARATION_FUNCTION)
            continue;
        gesso_endless_loops_report(index, &index->declarations[i], job->problems);
        gesso_missing_return_report(index, &index->declarations[i], job->problems);
    }
    gesso_effect_set_fillers_apart(job->effect);
    if (job->effect->technique_count == 0)
        gesso_diagnostics_error(job->problems, GESSO_IN_FILE(job->effect->path),
                                "this effect has no technique; add: technique11 Main { pass { "
                                "SetVertexShader(CompileShader(vs_4_0, VS())); "
                                "SetPixelShader(CompileShader(ps_4_0, PS())); } }");
}

static GessoEffect *compile_syntax(GessoCompiler *compiler, const GessoSyntax *syntax, bool is_watched,
                                   GessoDiagnostics *problems)
{
    g_autoptr(GessoSyntaxIndex) index = gesso_syntax_index_new(syntax);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autofree bool *reached = g_new0(bool, index->declaration_count);
    g_autoptr(GPtrArray) signatures = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_signature_free);
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(free_task);
    g_autoptr(GHashTable) tasks_by_text = g_hash_table_new((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal);
    g_autoptr(GHashTable) openings = gesso_wrapper_new_openings();
    run(compiler,
        &(Job){index, syntax->effect, found, reached, signatures, tasks, tasks_by_text, openings, is_watched});
    gesso_diagnostics_append(problems, found);
    return gesso_diagnostics_count_errors(found) == 0 ? gesso_effect_ref(syntax->effect) : NULL;
}

/* `other_hosts` counts those that it had to try. */
static GessoEffect *compile_plain(GessoCompiler *compiler, const GessoCompileRequest *request, int *other_hosts,
                                  GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) first = gesso_diagnostics_new();
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(request, first);
    GessoEffect *effect = syntax ? compile_syntax(compiler, syntax, false, first) : NULL;
    /* It may need the macros of a program that it tests for. If none helps, the first errors are the ones to show. */
    while (syntax && !effect) {
        ++*other_hosts;
        g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
        g_autoptr(GessoSyntax) failed = syntax;
        syntax = gesso_syntax_parse_for_other_host(request, failed, found);
        effect = syntax ? compile_syntax(compiler, syntax, false, found) : NULL;
        if (effect) {
            gesso_diagnostics_append(problems, found);
            return effect;
        }
    }
    gesso_diagnostics_append(problems, first);
    return effect;
}

/* Of an effect that compiles as it is, so any error is due to the watch. */
static GessoEffect *compile_watched(GessoCompiler *compiler, const GessoCompileRequest *request, int other_hosts,
                                    GessoDiagnostics *problems)
{
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(request, problems);
    for (int i = 0; syntax && i < other_hosts; i++) {
        g_autoptr(GessoSyntax) failed = syntax;
        syntax = gesso_syntax_parse_for_other_host(request, failed, problems);
    }
    if (!syntax || !gesso_watch_add_calls(syntax, request->watch, problems))
        return NULL;
    GessoEffect *effect = compile_syntax(compiler, syntax, true, NULL);
    if (!effect)
        gesso_watch_report_refusal(request->watch, problems);
    return effect;
}

GessoEffect *gesso_compiler_compile(GessoCompiler *compiler, const GessoCompileRequest *request,
                                    GessoDiagnostics *problems)
{
    int other_hosts = 0;
    g_autoptr(GessoEffect) effect = compile_plain(compiler, request, &other_hosts, problems);
    return effect && request->watch ? compile_watched(compiler, request, other_hosts, problems)
                                    : g_steal_pointer(&effect);
}
