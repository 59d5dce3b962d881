/* Groups, techniques and passes. */
#include "materials/syntax/passes.h"
#include "materials/syntax/scripts.h"
#include "resources/formats/shapes.h"

/* A technique while it is read. Its shaders and states carry over from one pass to the next. */
typedef struct {
    Parser *parser;
    const char *name;
    GArray *passes;
    PassSetup setup;
    uint32_t omissions;   /* GessoOmission */
    const char *obstacle; /* Why it cannot be drawn, or NULL. */
    GessoPlace obstacle_place;
    const char *shape; /* That it asks to be opened on, or NULL. */
} Technique;

typedef struct Setter Setter;

/* Each can be written "SetName(values)" or "Name = value". */
struct Setter {
    const char *name;
    void (*parse)(Technique *technique, const Setter *setter);
    const char *stage_name;
    GessoStageKind stage;
};

static void obstruct(Technique *technique, GessoPlace place, const char *reason)
{
    if (technique->obstacle)
        return;
    technique->obstacle = reason;
    technique->obstacle_place = place;
}

static void set_shader(Technique *technique, const Setter *setter)
{
    Job *job = technique->parser->job;
    const GessoPlace place = parser_peek(technique->parser, 0)->place;
    const StageChoice choice = parse_stage_choice(technique->parser);
    const Shader shader = choice.shader;
    if (shader.is_assembly)
        obstruct(
            technique, shader.entry.place,
            job_print(
                job,
                "its %s shader is written in assembly ('asm'), which is not supported; rewrite it as an HLSL function",
                setter->stage_name));
    const char letter = setter->stage_name[0];
    if (shader.profile && g_ascii_tolower(shader.profile[0]) != letter)
        job_fail(job, place, "a %s shader needs a profile such as %cs_5_0, not %s", setter->stage_name, letter,
                 shader.profile);
    technique->setup.stages[setter->stage] = choice;
    if (setter->stage == GESSO_STAGE_GEOMETRY)
        technique->omissions =
            (technique->omissions & ~GESSO_OMITS_STREAM_OUTPUT) | (shader.streams_out ? GESSO_OMITS_STREAM_OUTPUT : 0);
    if (setter->stage == GESSO_STAGE_COMPUTE && shader.profile)
        job_warn(job, place, "the preview leaves out the compute shader '%s'; it is compiled, but never run",
                 shader.entry.function);
}

static void set_blend_factor(Technique *technique, const Setter *setter)
{
    parse_colour(technique->parser, technique->setup.object_states.blend_factor);
}

static void set_sample_mask(Technique *technique, const Setter *setter)
{
    parse_number(technique->parser, GESSO_VALUE_UINT);
}

static void set_stencil_reference(Technique *technique, const Setter *setter)
{
    technique->setup.object_states.stencil_reference = (uint32_t)parse_number(technique->parser, GESSO_VALUE_UINT);
}

static void set_blend(Technique *technique, const Setter *setter)
{
    const Object *object = parse_object_name(technique->parser, TYPE_BLEND_STATE, setter->name);
    technique->setup.object_states.blend = object ? object->blend : gesso_default_pass_states.blend;
    technique->setup.object_states.blends_apart = object != NULL;
    for (int i = 0; object && i < GESSO_LATER_BLENDS; i++)
        technique->setup.object_states.later_blends[i] = object->later_blends[i];
    if (parser_accept(technique->parser, ","))
        set_blend_factor(technique, setter);
    if (parser_accept(technique->parser, ","))
        set_sample_mask(technique, setter);
}

static void set_depth(Technique *technique, const Setter *setter)
{
    const Object *object = parse_object_name(technique->parser, TYPE_DEPTH_STATE, setter->name);
    technique->setup.object_states.depth = object ? object->depth : gesso_default_pass_states.depth;
    technique->setup.has_depth_object = true;
    if (parser_accept(technique->parser, ","))
        set_stencil_reference(technique, setter);
}

static void set_raster(Technique *technique, const Setter *setter)
{
    const Object *object = parse_object_name(technique->parser, TYPE_RASTER_STATE, setter->name);
    technique->setup.object_states.raster = object ? object->raster : gesso_default_pass_states.raster;
}

static void skip_values(Parser *parser)
{
    while (parser_before(parser, ";") && !parser_at(parser, ")") && !parser_at(parser, "}"))
        parser_skip(parser);
}

static void set_targets(Technique *technique, const Setter *setter)
{
    job_warn(technique->parser->job, parser_peek(technique->parser, 0)->place,
             "the preview leaves out SetRenderTargets; the pass draws into the picture");
    technique->omissions |= GESSO_OMITS_TARGETS;
    skip_values(technique->parser);
}

static void set_state_block(Technique *technique, const Setter *setter)
{
    obstruct(technique, parser_peek(technique->parser, 0)->place,
             "state blocks are not supported; write the states in the pass");
    skip_values(technique->parser);
}

static const Setter setters[] = {
    {"VertexShader", set_shader, "vertex", GESSO_STAGE_VERTEX},
    {"GeometryShader", set_shader, "geometry", GESSO_STAGE_GEOMETRY},
    {"PixelShader", set_shader, "pixel", GESSO_STAGE_PIXEL},
    {"HullShader", set_shader, "hull", GESSO_STAGE_HULL},
    {"DomainShader", set_shader, "domain", GESSO_STAGE_DOMAIN},
    {"ComputeShader", set_shader, "compute", GESSO_STAGE_COMPUTE},
    {"BlendState", .parse = set_blend},
    {"DepthStencilState", .parse = set_depth},
    {"RasterizerState", .parse = set_raster},
    {"AB_BlendFactor", .parse = set_blend_factor},
    {"AB_SampleMask", .parse = set_sample_mask},
    {"DS_StencilRef", .parse = set_stencil_reference},
    {"RenderTargets", .parse = set_targets},
    {"StateBlock", .parse = set_state_block},
};

static const Setter *find_setter(const char *name, bool is_call)
{
    if (is_call && g_ascii_strncasecmp(name, "Set", 3) != 0)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(setters); i++)
        if (text_equal_nocase(name + (is_call ? 3 : 0), setters[i].name))
            return &setters[i];
    return NULL;
}

static void refuse_statement(Job *job, const GessoToken *name, bool is_call)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(setters); i++)
        g_ptr_array_add(names, (gpointer)job_print(job, "%s%s", is_call ? "Set" : "", setters[i].name));
    if (!is_call)
        pass_states_list_names(names);
    const char *suggestion = job_suggest(job, name->text, (const char *const *)names->pdata);
    const char *example = is_call ? "; it takes calls such as SetPixelShader(...) and SetBlendState(...)"
                                  : "; it takes states such as PixelShader, AlphaBlendEnable and CullMode";
    job_fail(job, name->place, "a pass cannot hold '%.80s'%s", name->text, *suggestion ? suggestion : example);
}

static void parse_statement(Technique *technique)
{
    Parser *parser = technique->parser;
    const GessoToken *name = parser_expect_name(parser, "a call such as SetPixelShader(...)");
    if (!name)
        return;
    const bool is_call = !parser_at(parser, "=") && !parser_at(parser, "[");
    const Setter *setter = find_setter(name->text, is_call);
    if (setter && parser_expect(parser, is_call ? "(" : "="))
        setter->parse(technique, setter);
    else if (!setter && (is_call || !parse_pass_state(parser, name, &technique->setup.states)))
        refuse_statement(parser->job, name, is_call);
    if (is_call)
        parser_expect(parser, ")");
    parser_expect(parser, ";");
}

static bool draws_buffer(const Hints *hints)
{
    const char *script = hints_find_text(hints, "Script");
    return script && g_regex_match_simple("\\bDraw\\s*=\\s*Buffer\\b", script, G_REGEX_CASELESS, 0);
}

static const char *parse_optional_name(Parser *parser, Hints *hints)
{
    const char *name = parser_peek(parser, 0)->kind == GESSO_TOKEN_NAME ? parser_take(parser)->text : NULL;
    parse_annotations(parser, hints);
    return name;
}

static void parse_pass(Technique *technique)
{
    Parser *parser = technique->parser;
    Job *job = parser->job;
    GessoPass pass = {.place = parser_peek(parser, 0)->place};
    if (!parser_accept_nocase(parser, "pass"))
        parser_fail_expected(parser, "'pass'");
    if (++parser->passes > MOST_PASSES)
        job_fail(job, pass.place, "this effect has more passes than the limit of %d", MOST_PASSES);
    Hints hints = hints_new();
    const char *name = parse_optional_name(parser, &hints);
    technique->setup.fills_screen = draws_buffer(&hints);
    parser_expect(parser, "{");
    const bool is_empty = parser_at(parser, "}");
    while (parser_before(parser, "}"))
        if (!parser_accept(parser, ";"))
            parse_statement(technique);
    parser_expect(parser, "}");
    /* Programs that choose passes by number leave such gaps. */
    if (is_empty && technique->passes->len == 0 && !parser_at(parser, "}"))
        return;

    pass.name =
        gesso_effect_keep_string(job->syntax->effect, name ? name : job_print(job, "P%u", technique->passes->len));
    const StageChoice *stages = technique->setup.stages;
    if (!stages[GESSO_STAGE_HULL].shader.profile != !stages[GESSO_STAGE_DOMAIN].shader.profile)
        obstruct(technique, pass.place, "tessellation needs both SetHullShader and SetDomainShader");
    pass.omissions = technique->omissions | (stages[GESSO_STAGE_COMPUTE].shader.profile ? GESSO_OMITS_COMPUTE : 0);
    pass.place = job_keep_place(job, pass.place);
    finish_pass(parser, &technique->setup, &pass, technique->passes->len);
    scripts_note(parser, technique->name, (int)technique->passes->len, &hints, NULL);
    g_array_append_val(technique->passes, pass);
}

/* For a technique that is all script, such as one that only clears the background. */
static void add_idle_pass(Technique *technique, GessoPlace place)
{
    Job *job = technique->parser->job;
    GessoPass pass = {.name = gesso_effect_keep_string(job->syntax->effect, "P0"), .place = job_keep_place(job, place)};
    if (++technique->parser->passes > MOST_PASSES)
        job_fail(job, place, "this effect has more passes than the limit of %d", MOST_PASSES);
    technique->setup.object_states.blend.write_mask = 0;
    technique->setup.object_states.depth.write = false;
    finish_pass(technique->parser, &technique->setup, &pass, 0);
    g_array_append_val(technique->passes, pass);
}

/* An effect that has a later version's technique behind those for Direct3D 9 opens with that one. */
static void note_version(const Technique *technique)
{
    Parser *parser = technique->parser;
    const PassSetup *setup = &technique->setup;
    if (parser->has_later_technique || setup->states.any || g_str_equal(technique->name, GESSO_FILLERS_NAME))
        return;
    parser->has_later_technique = true;
    if (!setup->is_plain_technique && setup->stages[GESSO_STAGE_PIXEL].shader.profile)
        parser->job->syntax->effect->usual_technique = parser->techniques->len;
}

static bool has_technique(const Parser *parser, const char *name)
{
    for (guint i = 0; i < parser->techniques->len; i++)
        if (g_str_equal(g_array_index(parser->techniques, GessoTechnique, i).name, name))
            return true;
    return false;
}

static void add_technique(const Technique *technique, GessoPlace place)
{
    Parser *parser = technique->parser;
    GessoEffect *effect = parser->job->syntax->effect;
    if (has_technique(parser, technique->name))
        job_fail(parser->job, place, "there is a technique named '%s' already", technique->name);
    note_version(technique);
    const GessoTechnique finished = {
        .name = gesso_effect_keep_string(effect, technique->name),
        .passes = gesso_effect_keep(effect, technique->passes->data, technique->passes->len * sizeof(GessoPass)),
        .pass_count = technique->passes->len,
        .shape = technique->shape ? gesso_effect_keep_string(effect, technique->shape) : NULL};
    g_array_append_val(parser->techniques, finished);
}

/* Another program may mean something else by the annotation, so an unknown name is no fault. */
static const char *find_shape(const Hints *hints)
{
    const char *name = hints_find_text(hints, "PreviewShape");
    return name && (gesso_shape_is_model(name) || g_strv_contains(gesso_shape_get_names(), name)) ? name : NULL;
}

static void parse_technique(Parser *parser, const char *group)
{
    Job *job = parser->job;
    const char *keyword = parser_peek(parser, 0)->text;
    const GessoPlace place = parser_take(parser)->place;
    Hints hints = hints_new();
    const char *name = parse_optional_name(parser, &hints);
    for (guint number = parser->techniques->len; !name; number++) {
        const char *made = job_print(job, "Technique%u", number);
        name = has_technique(parser, made) ? NULL : made;
    }
    g_autoptr(GArray) passes = g_array_new(FALSE, FALSE, sizeof(GessoPass));
    Technique technique = {.parser = parser,
                           .name = group ? job_print(job, "%s|%s", group, name) : name,
                           .passes = passes,
                           .shape = find_shape(&hints),
                           .setup = {.object_states = gesso_default_pass_states,
                                     .is_plain_technique = text_equal_nocase(keyword, "technique")}};
    scripts_note(parser, technique.name, -1, &hints, keyword);
    const guint earlier_entries = job->syntax->entries->len;
    const guint earlier_cases = job->syntax->cases->len;
    parser_expect(parser, "{");
    while (parser_before(parser, "}"))
        if (!parser_accept(parser, ";"))
            parse_pass(&technique);
    if (!parser_expect(parser, "}"))
        return;
    if (passes->len == 0 && technique.setup.is_plain_technique && hints_find(&hints, "Script"))
        add_idle_pass(&technique, place);
    if (passes->len == 0 && !scripts_draws_scene(&hints))
        obstruct(&technique, place, "it has no pass");
    if (!technique.obstacle) {
        add_technique(&technique, place);
        return;
    }
    g_array_set_size(job->syntax->entries, earlier_entries);
    g_array_set_size(job->syntax->cases, earlier_cases);
    if (gesso_diagnostics_count(parser->left_out) < MOST_WARNINGS)
        gesso_diagnostics_warning(parser->left_out, technique.obstacle_place, "the technique '%s' cannot be drawn: %s",
                                  technique.name, technique.obstacle);
}

static bool at_single_technique(const Parser *parser)
{
    const char *const keywords[] = {"technique", "technique10", "technique11", NULL};
    return text_is_among_nocase(parser_peek(parser, 0)->text, keywords);
}

bool parser_at_technique(const Parser *parser)
{
    return at_single_technique(parser) || text_equal_nocase(parser_peek(parser, 0)->text, "fxgroup");
}

void parse_techniques(Parser *parser)
{
    if (!parser_accept_nocase(parser, "fxgroup")) {
        parse_technique(parser, NULL);
        return;
    }
    const char *group = parse_optional_name(parser, NULL);
    parser_expect(parser, "{");
    while (parser_before(parser, "}")) {
        if (at_single_technique(parser))
            parse_technique(parser, group);
        else if (!parser_accept(parser, ";"))
            parser_fail_expected(parser, "'technique11'");
    }
    parser_expect(parser, "}");
}

bool skip_state_block(Parser *parser)
{
    const GessoToken *first = parser_peek(parser, 0);
    if (!text_equal_nocase(first->text, "stateblock") || parser_find_type(parser, first->text))
        return false;
    skip_values(parser);
    parser_expect(parser, ";");
    return true;
}

static void check_entry(Parser *parser, const GessoEntry *entry)
{
    if (g_hash_table_contains(parser->functions, entry->function))
        return;
    g_autofree gpointer *names = g_hash_table_get_keys_as_array(parser->functions, NULL);
    job_fail(parser->job, entry->place, "there is no function named '%.80s'%s", entry->function,
             job_suggest(parser->job, entry->function, (const char *const *)names));
}

void finish_techniques(Parser *parser)
{
    Job *job = parser->job;
    for (guint i = 0; i < job->syntax->entries->len && !job->failed; i++)
        check_entry(parser, &g_array_index(job->syntax->entries, GessoEntry, i));
    for (size_t i = 0; i < gesso_diagnostics_count(parser->left_out); i++) {
        const GessoDiagnostic *reason = gesso_diagnostics_get(parser->left_out, i);
        if (parser->techniques->len == 0)
            job_fail(job, reason->place, "%s", reason->message);
        else
            job_warn(job, reason->place, "%s", reason->message);
    }
    GessoEffect *effect = job->syntax->effect;
    effect->techniques =
        gesso_effect_keep(effect, parser->techniques->data, parser->techniques->len * sizeof(GessoTechnique));
    effect->technique_count = parser->techniques->len;
}
