/* The effect's variables, and which of them belong to the material. */
#include "materials/syntax/parser.h"
#include "materials/syntax/preprocessor.h"
#include "resources/core/numbers.h"

static GessoVariable start_variable(Job *job, GessoVariableKind kind, const char *name, const char *type,
                                    GessoPlace place)
{
    GessoEffect *effect = job->syntax->effect;
    return (GessoVariable){.kind = kind,
                           .type = gesso_effect_keep_string(effect, type),
                           .place = job_keep_place(job, place),
                           .property = {.name = gesso_effect_keep_string(effect, name)},
                           .is_parameter = true};
}

static void set_defaults(Job *job, GessoVariable *variable, const double *numbers, int count)
{
    GessoEffect *effect = job->syntax->effect;
    double *defaults = gesso_effect_keep(effect, numbers, (size_t)count * sizeof(double));
    for (int i = 0; i < count; i++)
        defaults[i] += 0.0; /* Turns -0 into 0. */
    g_autofree char *text = gesso_numbers_format(defaults, (size_t)count);
    variable->defaults = defaults;
    variable->property.count = count;
    variable->property.initial = gesso_effect_keep_string(effect, text);
}

static void add_switch(Job *job, const Switch *declared, GArray *variables)
{
    const bool is_toggle = declared->hints.widget == GESSO_WIDGET_TOGGLE;
    GessoVariable variable =
        start_variable(job, GESSO_VARIABLE_DEFINE, declared->name, is_toggle ? "bool" : "int", declared->place);
    variable.used = true;
    variable.rows = 1;
    variable.columns = 1;
    variable.property.type = is_toggle ? GESSO_VALUE_BOOL : GESSO_VALUE_INT;
    set_defaults(job, &variable, &declared->initial, 1);
    describe_widget(job, &variable, &declared->hints, NULL);
    check_default(job, &variable);
    g_array_append_val(variables, variable);
}

/* A usual name is only a guess, which a widget overrules; a semantic is a request. */
static GessoSupply find_supply(const Global *global)
{
    const Type *element = type_get_innermost(global->type);
    if (element->kind != TYPE_NUMERIC)
        return (GessoSupply){0};
    const char *name = hints_ask_for_widget(&global->hints) ? NULL : global->name;
    const GessoSupply supply = gesso_supply_find(global->semantic, name, element->rows, element->columns);
    const bool fills_array = supply.kind == GESSO_SUPPLY_BONES || supply.kind == GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE ||
                             supply.kind == GESSO_SUPPLY_PARTICLE_LIGHTS || supply.kind == GESSO_SUPPLY_LEVEL ||
                             supply.kind == GESSO_SUPPLY_FRAME;
    return global->type->kind != TYPE_ARRAY || fills_array ? supply : (GessoSupply){0};
}

static void assign_owner(Parser *parser, const Global *global, GessoVariable *variable)
{
    if (global->in_material) {
        const GessoSupply asked = gesso_supply_find(global->semantic, NULL, variable->rows, variable->columns);
        if (asked.kind && !hints_ask_for_widget(&global->hints))
            job_warn(parser->job, variable->place,
                     "'%s' belongs to the material, so nothing fills it; move it out of cbMaterial to get its %s",
                     global->name, global->semantic);
        return;
    }
    variable->supply = find_supply(global);
    variable->is_parameter = !variable->supply.kind && !parser->has_material;
    if (!variable->is_parameter && !variable->supply.kind && global->hints.tagged &&
        hints_ask_for_widget(&global->hints))
        job_warn(parser->job, variable->place, "'%s' gets no widget, as it is outside cbMaterial; move it in there",
                 global->name);
}

static void add_numbers(Parser *parser, const Global *global, GArray *variables)
{
    Job *job = parser->job;
    const Type *element = type_get_innermost(global->type);
    GessoVariable variable = start_variable(job, GESSO_VARIABLE_NUMBERS, global->name, global->type->name,
                                            parser->tokens[global->token].place);
    variable.rows = element->kind == TYPE_NUMERIC ? element->rows : 1;
    variable.columns = element->kind == TYPE_NUMERIC ? element->columns : element->size;
    variable.property.type = element->base;
    variable.has_default = global->initialiser.end > global->initialiser.first;
    variable.semantic = gesso_effect_keep_string(job->syntax->effect, global->semantic);
    if (global->type->size > variable.columns && variable.columns > 1)
        variable.property.columns = variable.columns;
    set_defaults(job, &variable, global->numbers, global->type->size);
    assign_owner(parser, global, &variable);
    describe_widget(job, &variable, &global->hints, global->semantic);
    if (variable.is_parameter && variable.has_default) /* Any other may yet be guessed. */
        check_default(job, &variable);
    g_array_append_val(variables, variable);
}

char *name_element(const Global *global, int index)
{
    GString *name = g_string_new(global->name);
    for (const Type *type = global->type; type->kind == TYPE_ARRAY; type = type->element)
        g_string_append_printf(name, "[%d]", index / MAX(type_count_elements(type->element), 1) % type->length);
    return g_string_free(name, FALSE);
}

static void add_object(Parser *parser, const Global *global, int index, GArray *variables)
{
    Job *job = parser->job;
    const Type *type = type_get_innermost(global->type);
    const bool is_texture = type->kind == TYPE_TEXTURE;
    g_autofree char *name = name_element(global, index);
    GessoVariable variable = start_variable(job, is_texture ? GESSO_VARIABLE_TEXTURE : GESSO_VARIABLE_SAMPLER, name,
                                            type->name, parser->tokens[global->token].place);
    variable.semantic = gesso_effect_keep_string(job->syntax->effect, global->semantic);
    Hints hints = global->hints;
    if (hints.label && global->type != type)
        hints.label = job_print(job, "%s %d", hints.label, index);
    if (is_texture) {
        variable.shape = (GessoTextureShape)type->variant;
        variable.property.type = GESSO_VALUE_PATH;
        variable.property.initial = gesso_effect_keep_string(job->syntax->effect, hints.file);
    } else {
        variable.property.type = GESSO_VALUE_TEXT;
        variable.sampler = global->objects[index].sampler;
    }
    const GessoSupply asked = gesso_supply_find(global->semantic, NULL, 0, 0);
    if (is_texture && !hints.file && (variable.shape == GESSO_TEXTURE_CUBE || asked.kind != GESSO_SUPPLY_ENVIRONMENT))
        variable.supply = asked;
    variable.is_parameter = !variable.supply.kind;
    describe_widget(job, &variable, &hints, global->semantic);
    g_array_append_val(variables, variable);
}

static void add_global(Parser *parser, const Global *global, GArray *variables)
{
    const TypeKind kind = type_get_innermost(global->type)->kind;
    const GessoPlace place = parser->tokens[global->token].place;
    if (global->is_static || global->is_folded) {
        if (global->hints.tagged && hints_ask_for_widget(&global->hints))
            job_warn(parser->job, place, "'%s' gets no widget, as %s", global->name,
                     global->is_static ? "it is static; remove 'static'"
                                       : "an array's size or a static const depends on it");
    } else if (global->numbers) {
        add_numbers(parser, global, variables);
    } else if (kind == TYPE_TEXTURE || kind == TYPE_SAMPLER) {
        for (int i = 0; i < MAX(type_count_elements(global->type), 1); i++)
            add_object(parser, global, i, variables);
    }
}

static bool has_room(Job *job, const GArray *variables)
{
    return variables->len <= MOST_VARIABLES ||
           job_fail(job, g_array_index(variables, GessoVariable, MOST_VARIABLES).place,
                    "this effect has more variables than the limit of %d", MOST_VARIABLES);
}

void describe_variables(Parser *parser, const GArray *switches)
{
    Job *job = parser->job;
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(GessoVariable));
    guint next_global = 0;
    guint next_switch = 0;
    while (has_room(job, variables)) {
        const Global *global = next_global < parser->globals->len ? parser->globals->pdata[next_global] : NULL;
        const Switch *declared = next_switch < switches->len ? &g_array_index(switches, Switch, next_switch) : NULL;
        if (declared && (!global || declared->position <= global->token)) {
            add_switch(job, declared, variables);
            next_switch++;
        } else if (global) {
            add_global(parser, global, variables);
            next_global++;
        } else {
            break;
        }
    }
    GessoEffect *effect = job->syntax->effect;
    effect->variables = gesso_effect_keep(effect, variables->data, variables->len * sizeof(GessoVariable));
    effect->variable_count = variables->len;
}
