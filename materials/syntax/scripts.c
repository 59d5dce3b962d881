#include "materials/syntax/scripts.h"

#include "materials/post-kind.h"
#include "materials/syntax/lexer.h"

#include <string.h>

struct ScriptNote {
    const char *technique;
    int pass;
    const Annotation *script; /* Or NULL. */
    bool is_direct3d9;
    const ScriptNote *earlier;
};

/* "Name=value;" */
typedef struct {
    const char *name, *value;
    GessoPlace place;
} Command;

typedef struct {
    Parser *parser;
    GessoTechnique *technique;
    const ScriptNote **notes; /* For each pass; any may be NULL. */
    GArray *steps;
    GessoPlace place; /* Of the first script met. */
    int pass;         /* Whose script is being read, or -1. */
    int loops;        /* That are open, */
    int outer_loops;  /* and how many of those the script at hand did not open. */
    size_t commands;  /* Read so far. */
    bool calls_passes, is_direct3d9;
    bool makes_backdrop; /* Its ScriptOrder is "preprocess". */
    bool is_post;        /* It includes lib/post.fxh. */
} Writer;

void scripts_note(Parser *parser, const char *technique, int pass, const Hints *hints, const char *keyword)
{
    const bool is_direct3d9 = keyword && text_equal_nocase(keyword, "technique");
    const ScriptNote note = {technique, pass, hints_find(hints, "Script"), is_direct3d9, parser->script_notes};
    parser->script_notes = job_keep(parser->job, &note, sizeof note);
}

bool scripts_draws_scene(const Hints *hints)
{
    const char *script = hints_find_text(hints, "Script");
    g_autofree char *lower = script ? g_ascii_strdown(script, -1) : NULL;
    return lower && strstr(lower, "scriptexternal");
}

/* ---- Commands */

/* A script is usually a string for each line, and a command is placed at the one where it begins. */
static GArray *split_commands(Parser *parser, const Annotation *script)
{
    GArray *commands = g_array_new(FALSE, FALSE, sizeof(Command));
    const GessoToken *literal = script->first_literal > 0 ? &parser->tokens[script->first_literal] : NULL;
    GessoPlace place = script->place;
    size_t covered = 0;
    const char *at = script->text;
    while (*(at += strspn(at, " \t;")) && commands->len <= GESSO_MOST_SCRIPT_STEPS) {
        for (; literal && literal->kind == GESSO_TOKEN_STRING && covered <= (size_t)(at - script->text); literal++) {
            g_autofree char *part = string_unquote(literal->text, strlen(literal->text));
            covered += strlen(part);
            place = literal->place;
        }
        g_autofree char *whole = g_strndup(at, strcspn(at, ";"));
        at += strlen(whole);
        g_auto(GStrv) halves = g_strsplit(whole, "=", 2);
        const Command command = {job_intern(parser->job, g_strstrip(halves[0])),
                                 job_intern(parser->job, halves[1] ? g_strstrip(halves[1]) : ""), place};
        g_array_append_val(commands, command);
    }
    return commands;
}

/* The digit after `stem` in `word`, or `otherwise` if there is none. False if the word is another. */
static bool read_slot(const char *word, const char *stem, int otherwise, int *slot)
{
    if (g_ascii_strncasecmp(word, stem, strlen(stem)) != 0)
        return false;
    const char *rest = word + strlen(stem);
    *slot = *rest ? *rest - '0' : otherwise;
    return !*rest || (!rest[1] && *slot >= 0 && *slot < GESSO_MOST_COLOUR_TARGETS);
}

static void add_step(Writer *writer, GessoStepKind kind, int variable, int number)
{
    const GessoScriptStep step = {kind, variable, number};
    g_array_append_val(writer->steps, step);
}

static int find_variable(const Writer *writer, const Command *command, GessoVariableKind kind)
{
    Job *job = writer->parser->job;
    const GessoEffect *effect = job->syntax->effect;
    const int index = gesso_effect_find_variable(effect, command->value);
    if (index >= 0 && effect->variables[index].kind == kind) {
        effect->variables[index].used |= kind == GESSO_VARIABLE_NUMBERS;
        return index;
    }
    job_warn(job, command->place, "%s is ignored, as there is no %s named '%.80s'", command->name,
             kind == GESSO_VARIABLE_TEXTURE ? "texture" : "uniform", command->value);
    return -1;
}

static void set_target(Writer *writer, const Command *command, GessoStepKind kind, int slot)
{
    Job *job = writer->parser->job;
    if (!*command->value) {
        add_step(writer, kind, GESSO_THE_PICTURE, slot);
        return;
    }
    const int index = find_variable(writer, command, GESSO_VARIABLE_TEXTURE);
    const Global *global = g_hash_table_lookup(writer->parser->names, command->value);
    if (index < 0)
        return;
    GessoVariable *variable = &job->syntax->effect->variables[index];
    const GessoMadeKind wanted = kind == GESSO_STEP_DEPTH_TARGET ? GESSO_MADE_DEPTH_TARGET : GESSO_MADE_COLOUR_TARGET;
    if (!variable->made && global && variable->shape == GESSO_TEXTURE_2D)
        made_texture_describe(job, global, variable, wanted);
    if (variable->made && variable->made->kind == wanted)
        add_step(writer, kind, index, slot);
    else
        job_warn(job, command->place, "%s is ignored, as '%s' is not a 2D %s target", command->name, command->value,
                 wanted == GESSO_MADE_DEPTH_TARGET ? "depth" : "colour");
}

static void set_depth_target(Writer *writer, const Command *command, GessoStepKind kind)
{
    set_target(writer, command, kind, 0);
}

static void set_value(Writer *writer, const Command *command, GessoStepKind kind)
{
    const int variable = find_variable(writer, command, GESSO_VARIABLE_NUMBERS);
    if (variable >= 0)
        add_step(writer, kind, variable, 0);
}

static void clear(Writer *writer, const Command *command, GessoStepKind kind)
{
    int slot = 0;
    if (read_slot(command->value, "Color", -1, &slot))
        add_step(writer, kind, -1, slot);
    else if (read_slot(command->value, "Depth", 0, &slot))
        add_step(writer, GESSO_STEP_CLEAR_DEPTH, -1, 0);
    else if (text_equal_nocase(command->value, "Stencil"))
        add_step(writer, GESSO_STEP_CLEAR_STENCIL, -1, 0);
    else
        job_warn(writer->parser->job, command->place, "Clear takes Color, Depth or Stencil, not '%.40s'",
                 command->value);
}

static void set_port(Writer *writer, const Command *command, GessoStepKind kind)
{
    g_autofree char *name = g_ascii_strdown(command->value, -1);
    add_step(writer, kind, -1, *name && !strstr(name, "camera"));
}

static void begin_loop(Writer *writer, const Command *command, GessoStepKind kind)
{
    if (++writer->loops > GESSO_MOST_LOOP_DEPTH)
        job_fail(writer->parser->job, command->place, "this script nests loops deeper than the limit of %d",
                 GESSO_MOST_LOOP_DEPTH);
    add_step(writer, kind, find_variable(writer, command, GESSO_VARIABLE_NUMBERS), 0);
}

static void use_loop(Writer *writer, const Command *command, GessoStepKind kind)
{
    if (writer->loops == (kind == GESSO_STEP_LOOP_END ? writer->outer_loops : 0)) {
        job_warn(writer->parser->job, command->place, "%s is ignored, as no LoopByCount comes before it",
                 command->name);
    } else if (kind == GESSO_STEP_LOOP_END) {
        writer->loops--;
        add_step(writer, kind, -1, 0);
    } else {
        set_value(writer, command, kind);
    }
}

static void draw_scene(Writer *writer, const Command *command, GessoStepKind kind)
{
    add_step(writer, kind, -1, writer->makes_backdrop);
}

static void draw(Writer *writer, const Command *command, GessoStepKind kind)
{
    Job *job = writer->parser->job;
    const char *const meshes[] = {"Geometry", "Scene", NULL};
    if (writer->pass < 0)
        job_warn(job, command->place, "Draw is ignored here; it belongs in the script of a pass");
    else if (text_is_among_nocase(command->value, meshes))
        add_step(writer, kind, -1, writer->pass);
    else if (text_equal_nocase(command->value, "Buffer"))
        add_step(writer, writer->is_direct3d9 ? GESSO_STEP_DRAW_OFFSET_SCREEN : GESSO_STEP_DRAW_SCREEN, -1,
                 writer->pass);
    else
        job_warn(job, command->place, "Draw takes Geometry or Buffer, not '%.40s'", command->value);
}

static bool draws_since(const Writer *writer, guint first)
{
    for (guint i = first; i < writer->steps->len; i++)
        if (gesso_step_draws_pass(g_array_index(writer->steps, GessoScriptStep, i).kind))
            return true;
    return false;
}

static void write_script(Writer *writer, const Annotation *script);

static void write_pass(Writer *writer, int pass)
{
    const guint first = writer->steps->len;
    writer->pass = pass;
    if (writer->notes[pass] && writer->notes[pass]->script)
        write_script(writer, writer->notes[pass]->script);
    if (!draws_since(writer, first))
        add_step(writer, writer->is_post ? GESSO_STEP_DRAW_SCREEN : GESSO_STEP_DRAW_MESH, -1, pass);
    writer->pass = -1;
}

static void call_pass(Writer *writer, const Command *command, GessoStepKind kind)
{
    const GessoTechnique *technique = writer->technique;
    if (writer->pass >= 0) {
        job_warn(writer->parser->job, command->place, "Pass is ignored here; it belongs in the script of a technique");
        return;
    }
    for (size_t i = 0; i < technique->pass_count; i++) {
        if (g_str_equal(technique->passes[i].name, command->value)) {
            writer->calls_passes = true;
            write_pass(writer, (int)i);
            return;
        }
    }
    job_warn(writer->parser->job, command->place, "Pass is ignored, as the technique '%s' has no pass named '%.80s'",
             technique->name, command->value);
}

static const struct {
    const char *name;
    void (*write)(Writer *writer, const Command *command, GessoStepKind kind); /* NULL: it changes no picture. */
    GessoStepKind kind;
} commands[] = {
    {"RenderDepthStencilTarget", set_depth_target, GESSO_STEP_DEPTH_TARGET},
    {"ClearSetColor", set_value, GESSO_STEP_SET_CLEAR_COLOUR},
    {"ClearSetDepth", set_value, GESSO_STEP_SET_CLEAR_DEPTH},
    {"ClearSetStencil", set_value, GESSO_STEP_SET_CLEAR_STENCIL},
    {"Clear", clear, GESSO_STEP_CLEAR_COLOUR},
    {"RenderPort", set_port, GESSO_STEP_PORT},
    {"LoopByCount", begin_loop, GESSO_STEP_LOOP},
    {"LoopGetIndex", use_loop, GESSO_STEP_LOOP_INDEX},
    {"LoopEnd", use_loop, GESSO_STEP_LOOP_END},
    {"ScriptExternal", draw_scene, GESSO_STEP_DRAW_SCENE},
    {"Draw", draw, GESSO_STEP_DRAW_MESH},
    {"Pass", call_pass, GESSO_STEP_DRAW_MESH},
    {.name = "ScriptSignature"},
    {.name = "Hint"},
};

static void write_command(Writer *writer, const Command *command)
{
    Job *job = writer->parser->job;
    int slot = 0;
    if (read_slot(command->name, "RenderColorTarget", 0, &slot)) {
        set_target(writer, command, GESSO_STEP_COLOUR_TARGET, slot);
        return;
    }
    const char *names[G_N_ELEMENTS(commands) + 2] = {"RenderColorTarget0"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i + 1] = commands[i].name;
        if (!text_equal_nocase(command->name, commands[i].name))
            continue;
        if (commands[i].write)
            commands[i].write(writer, command, commands[i].kind);
        return;
    }
    job_warn(job, command->place, "the script command '%.40s' is not supported, and is ignored%s", command->name,
             job_suggest(job, command->name, names));
}

static void write_script(Writer *writer, const Annotation *script)
{
    Job *job = writer->parser->job;
    const int outer_loops = writer->outer_loops;
    writer->outer_loops = writer->loops;
    writer->place = writer->place.file ? writer->place : script->place;
    g_autoptr(GArray) list = split_commands(writer->parser, script);
    for (guint i = 0; i < list->len && !job->failed; i++) {
        if (++writer->commands > GESSO_MOST_SCRIPT_STEPS)
            job_fail(job, script->place, "this script has more commands than the limit of %d", GESSO_MOST_SCRIPT_STEPS);
        write_command(writer, &g_array_index(list, Command, i));
    }
    if (writer->loops > writer->outer_loops)
        job_warn(job, script->place, "a loop of this script is never closed; add LoopEnd=;");
    for (; writer->loops > writer->outer_loops; writer->loops--)
        add_step(writer, GESSO_STEP_LOOP_END, -1, 0);
    writer->outer_loops = outer_loops;
}

/* ---- Techniques */

/* It does just what a technique without a script does. */
static bool is_plain(const GessoScript *script, const GessoTechnique *technique)
{
    size_t drawn = 0;
    for (size_t i = 0; i < script->step_count; i++) {
        const GessoScriptStep *step = &script->steps[i];
        const bool sets_target = step->kind == GESSO_STEP_COLOUR_TARGET || step->kind == GESSO_STEP_DEPTH_TARGET;
        if (step->kind == GESSO_STEP_DRAW_MESH && (size_t)step->number == drawn)
            drawn++;
        else if (!(sets_target && step->variable == GESSO_THE_PICTURE) &&
                 !(step->kind == GESSO_STEP_PORT && step->number == 0))
            return false;
    }
    return drawn == technique->pass_count;
}

/* An effect that says when it runs need not call for the scene itself. */
static void add_implied_scene(Writer *writer, const char *order)
{
    const GessoScript script = {(GessoScriptStep *)writer->steps->data, .step_count = writer->steps->len};
    const GessoScriptStep scene = {GESSO_STEP_DRAW_SCENE, -1, writer->makes_backdrop};
    if (!order || gesso_script_has(&script, GESSO_STEP_DRAW_SCENE) || gesso_script_has(&script, GESSO_STEP_DRAW_MESH))
        return;
    if (writer->makes_backdrop)
        g_array_append_val(writer->steps, scene);
    else if (text_equal_nocase(order, "postprocess"))
        g_array_prepend_val(writer->steps, scene);
}

/* lib/post.fxh promises the scene in two targets of its own. */
static void write_scene_for_post(Writer *writer)
{
    const GessoPlace place = writer->technique->passes[0].place;
    set_target(writer, &(Command){"RenderColorTarget0", GESSO_POST_COLOUR, place}, GESSO_STEP_COLOUR_TARGET, 0);
    set_target(writer, &(Command){"RenderDepthStencilTarget", GESSO_POST_DEPTH, place}, GESSO_STEP_DEPTH_TARGET, 0);
    add_step(writer, GESSO_STEP_DRAW_SCENE, -1, 0);
    add_step(writer, GESSO_STEP_COLOUR_TARGET, GESSO_THE_PICTURE, 0);
    add_step(writer, GESSO_STEP_DEPTH_TARGET, GESSO_THE_PICTURE, 0);
    writer->place = place;
}

static void report_uncalled_passes(const Writer *writer)
{
    const GessoTechnique *technique = writer->technique;
    g_autofree bool *is_called = g_new0(bool, technique->pass_count + 1);
    for (guint i = 0; i < writer->steps->len; i++) {
        const GessoScriptStep *step = &g_array_index(writer->steps, GessoScriptStep, i);
        if (gesso_step_draws_pass(step->kind))
            is_called[step->number] = true;
    }
    for (size_t i = 0; i < technique->pass_count; i++)
        if (!is_called[i])
            job_warn(writer->parser->job, technique->passes[i].place,
                     "the pass '%s' is never drawn, as the script of '%s' has no Pass=%s;", technique->passes[i].name,
                     technique->name, technique->passes[i].name);
}

static void write_technique(Parser *parser, GessoTechnique *technique, const char *order)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(GessoScriptStep));
    g_autofree const ScriptNote **notes = g_new0(const ScriptNote *, technique->pass_count + 1);
    for (const ScriptNote *note = parser->script_notes; note; note = note->earlier)
        if (note->pass < (int)technique->pass_count && g_str_equal(note->technique, technique->name))
            notes[note->pass + 1] = note;
    Writer writer = {parser, technique,  notes + 1,
                     steps,  .pass = -1, .is_direct3d9 = notes[0] && notes[0]->is_direct3d9};
    writer.makes_backdrop = order && text_equal_nocase(order, "preprocess");
    writer.is_post = technique->pass_count > 0 && gesso_effect_includes_post(parser->job->syntax->effect);
    if (writer.is_post)
        write_scene_for_post(&writer);
    if (notes[0] && notes[0]->script)
        write_script(&writer, notes[0]->script);
    for (size_t i = 0; i < technique->pass_count && !writer.calls_passes; i++)
        write_pass(&writer, (int)i);
    add_implied_scene(&writer, order);
    report_uncalled_passes(&writer);

    GessoScript script = {(GessoScriptStep *)steps->data, .step_count = steps->len};
    if (parser->job->failed || is_plain(&script, technique))
        return;
    GessoEffect *effect = parser->job->syntax->effect;
    script.steps = gesso_effect_keep(effect, steps->data, steps->len * sizeof *script.steps);
    script.place = job_keep_place(parser->job, writer.place);
    gesso_technique_set_script(technique, gesso_effect_keep(effect, &script, sizeof script));
}

/* ---- The effect's own script */

/* "Main", or "Quality?Best:Fast", which lists those to offer. It may name some that an #if has left out. */
static void choose_technique(Job *job, const Command *command)
{
    const char *list = strchr(command->value, '?');
    g_auto(GStrv) names = g_strsplit(list ? list + 1 : command->value, ":", MOST_PASSES);
    for (char **name = names; *name; name++) {
        const int index = gesso_effect_find_technique(job->syntax->effect, g_strstrip(*name));
        if (index >= 0) {
            job->syntax->effect->usual_technique = (size_t)index;
            return;
        }
    }
}

/* Returns its ScriptOrder, or NULL. */
static const char *read_standards(Parser *parser, const Global *global)
{
    Job *job = parser->job;
    const int index = gesso_effect_find_variable(job->syntax->effect, global->name);
    if (index >= 0)
        job->syntax->effect->variables[index].is_parameter = false;
    const Annotation *script = hints_find(&global->hints, "Script");
    g_autoptr(GArray) list = script ? split_commands(parser, script) : NULL;
    for (guint i = 0; list && i < list->len; i++) {
        const Command *command = &g_array_index(list, Command, i);
        if (text_equal_nocase(command->name, "Technique"))
            choose_technique(job, command);
        else
            job_warn(job, command->place, "'%.40s' is ignored here; move it to the script of a technique",
                     command->name);
    }
    return hints_find_text(&global->hints, "ScriptOrder");
}

void scripts_finish(Parser *parser)
{
    const char *order = NULL;
    for (guint i = 0; i < parser->globals->len; i++) {
        const Global *global = parser->globals->pdata[i];
        if (global->semantic && text_equal_nocase(global->semantic, "STANDARDSGLOBAL")) {
            order = read_standards(parser, global);
            break;
        }
    }
    fillers_finish(parser);
    GessoEffect *effect = parser->job->syntax->effect;
    for (size_t i = 0; i < effect->technique_count && !parser->job->failed; i++)
        write_technique(parser, &effect->techniques[i], order);
    report_shared_targets(parser);
}
