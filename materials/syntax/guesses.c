/* An annotation or a semantic is a request, and is met even over a default. A name is only a guess, which a default, a
 * widget or a material's value overrules. An effect that includes gesso.fxh is left as it is written. */
#include "materials/syntax/guesses.h"

#include "materials/fillings.h"
#include "materials/post-kind.h"
#include "materials/supply-names.h"
#include "materials/syntax/guess-rules.h"
#include "resources/core/numbers.h"

#include <math.h>
#include <string.h>

/* What a struct's name, or an Object annotation, says about each thing within it. */
#define CONTEXT "light spot target material fog eye"
#define SHININESS 32
#define MOST_SIBLINGS 32 /* That are looked at. */

typedef struct {
    Parser *parser;
    GessoEffect *effect;
    GHashTable *uses; /* These two are made when first wanted. */
    Directions *directions;
    int first_light;   /* Names may count lights from 0 or from 1. */
    int light_structs; /* So far. */
    bool has_guessed, takes_vague;
} Guesser;

/* One leaf of a variable. */
typedef struct {
    const Global *global;
    const GessoVariable *variable;
    GessoVariable *leaf;
    GessoWords context;
} Subject;

static const Global *find_global(const Guesser *guesser, const GessoVariable *variable)
{
    return g_hash_table_lookup(guesser->parser->names, variable->property.name);
}

static const char *get_own_name(const GessoVariable *leaf)
{
    const char *dot = strrchr(leaf->property.name, '.');
    return dot ? dot + 1 : leaf->property.name;
}

static GessoWords read_object(const Global *global)
{
    static const char *const names[] = {"Object", "Frustum", "UIObject", "SasBindAddress"};
    const char *text = NULL;
    for (size_t i = 0; !text && i < G_N_ELEMENTS(names); i++)
        text = hints_find_text(&global->hints, names[i]);
    return gesso_words_of(text);
}

static GessoWords read_context(const Global *global, const GessoVariable *leaf)
{
    g_autofree char *holder = g_strndup(leaf->property.name, (size_t)(get_own_name(leaf) - leaf->property.name));
    const GessoWords sources[] = {gesso_words_of(holder),
                                  gesso_words_of(*holder ? type_get_innermost(global->type)->name : NULL),
                                  read_object(global)};
    GessoWords context = gesso_words_of(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        gesso_words_borrow(&context, &sources[i], CONTEXT);
    return context;
}

static GessoWords read_words(const Subject *subject, const char *text)
{
    GessoWords words = gesso_words_of(text);
    const GessoWords space = gesso_words_of(hints_find_text(&subject->global->hints, "Space"));
    gesso_words_borrow(&words, &subject->context, CONTEXT);
    if (subject->leaf->rows == 1)
        gesso_words_borrow(&words, &space, "world object view eye");
    return words;
}

/* ---- Which light */

static int find_first_light(const Guesser *guesser)
{
    for (guint i = 0; i < guesser->parser->globals->len; i++) {
        const Global *global = guesser->parser->globals->pdata[i];
        const GessoWords named[] = {gesso_words_of(global->name), gesso_words_of(global->semantic),
                                    read_object(global)};
        for (size_t j = 0; j < G_N_ELEMENTS(named); j++)
            if (named[j].number == 0 && gesso_words_match(&named[j], "light"))
                return 0;
    }
    return 1;
}

static GessoLightRole choose_light(const Guesser *guesser, const Subject *subject, const GessoWords *words)
{
    const char *bracket = strchr(subject->leaf->property.name, '[');
    const GessoWords named = gesso_words_of(subject->global->name);
    const int number = subject->context.number >= 0 ? subject->context.number
                       : words->number >= 0         ? words->number
                                                    : named.number;
    int light = number - guesser->first_light;
    if (bracket)
        light = (int)g_ascii_strtoull(bracket + 1, NULL, 10) + guesser->light_structs;
    else if (number < 0 && subject->leaf != subject->variable)
        light = guesser->light_structs;
    return (GessoLightRole)CLAMP(light, GESSO_LIGHT_KEY, GESSO_LIGHT_DARK);
}

static bool is_of_light(GessoSupply supply)
{
    return supply.from_light ||
           (supply.kind >= GESSO_SUPPLY_LIGHT_DIRECTION && supply.kind <= GESSO_SUPPLY_LIGHT_COLOUR);
}

static unsigned find_uses(Guesser *guesser, const GessoVariable *leaf)
{
    if (!guesser->uses)
        guesser->uses = uses_list(guesser->parser);
    return uses_find(guesser->uses, leaf->property.name);
}

static unsigned find_signs(Guesser *guesser, const GessoVariable *leaf)
{
    if (!guesser->directions)
        guesser->directions = directions_new(guesser->parser);
    return directions_find_signs(guesser->directions, leaf->property.name);
}

/* "LightDir" is the way that light travels in some effects, and the way to the light in others. */
static void turn_as_used(Guesser *guesser, GessoVariable *leaf, const GessoWords *words)
{
    if (gesso_words_match(words, "spot"))
        return;
    if (leaf->supply.kind == GESSO_SUPPLY_LIGHT_DIRECTION && find_signs(guesser, leaf) == SIGN_KEPT)
        leaf->supply.kind = GESSO_SUPPLY_TO_LIGHT;
    else if (leaf->supply.kind == GESSO_SUPPLY_TO_LIGHT && gesso_words_match(words, "target|vector !to") &&
             find_signs(guesser, leaf) == SIGN_TURNED)
        leaf->supply.kind = GESSO_SUPPLY_LIGHT_DIRECTION;
}

/* A light that is written to shine from behind in view space was meant for a view that looks along +Z. */
static void mirror_default(Guesser *guesser, GessoVariable *leaf, const Guess *guess)
{
    const bool is_direction =
        guess->supply.kind == GESSO_SUPPLY_LIGHT_DIRECTION || guess->supply.kind == GESSO_SUPPLY_TO_LIGHT;
    if (!is_direction || guess->supply.space != GESSO_SPACE_VIEW || leaf->columns < 3 || !leaf->has_default)
        return;
    double *depth = (double *)&leaf->defaults[2];
    if (*depth != 0 && find_signs(guesser, leaf) == (*depth < 0 ? SIGN_KEPT : SIGN_TURNED)) {
        *depth = -*depth;
        leaf->reason = GESSO_REASON_USE;
    }
}

/* ---- One leaf */

/* With no member for it, the power of a material's highlight is kept in the alpha of its colour. */
static bool holds_shininess(const Subject *subject, const GessoWords *words)
{
    if (subject->leaf == subject->variable || !gesso_words_match(words, "material specular"))
        return false;
    const Type *type = type_get_innermost(subject->global->type);
    for (size_t i = 0; i < MIN(type->member_count, MOST_SIBLINGS); i++) {
        const GessoWords sibling = gesso_words_of(type->members[i].name);
        if (gesso_words_match(&sibling, "power|gloss|roughness"))
            return false;
    }
    return subject->leaf->columns == 4;
}

/* False if they are all zeros. */
static bool write_numbers(const Subject *subject, const Guess *guess, const GessoWords *words)
{
    const GessoVariable *leaf = subject->leaf;
    double *numbers = (double *)leaf->defaults;
    const int sharers = guess->flags & GUESS_IS_SHARED ? MAX(type_count_elements(subject->global->type), 1) : 1;
    const int rows = leaf->rows > 1 ? leaf->rows : GESSO_BONE_ROWS;
    bool any = false;
    for (int i = 0; i < leaf->property.count; i++) {
        const int column = i % leaf->columns;
        const double number = guess->numbers ? guess->numbers[column] / sharers : i / leaf->columns % rows == column;
        numbers[i] = number_round(leaf->property.type, number);
        any |= numbers[i] != 0;
    }
    if (holds_shininess(subject, words))
        numbers[3] = SHININESS;
    return any;
}

static void adopt(Guesser *guesser, const Subject *subject, Guess guess, const GessoWords *words, GessoReason reason)
{
    GessoVariable *leaf = subject->leaf;
    const GessoLightRole light = choose_light(guesser, subject, words);
    /* Ambient light is counted once. */
    if (guess.supply.kind == GESSO_SUPPLY_AMBIENT_COLOUR && light != GESSO_LIGHT_KEY &&
        gesso_words_match(words, "light"))
        guess.supply.kind = GESSO_SUPPLY_NOTHING;
    const bool has_numbers = !leaf->has_default && write_numbers(subject, &guess, words);
    leaf->supply = guess.supply;
    leaf->supply.light = is_of_light(guess.supply) ? light : GESSO_LIGHT_KEY;
    leaf->reason = leaf->rows > 1 && !guess.supply.kind ? GESSO_REASON_TYPE : reason;
    turn_as_used(guesser, leaf, words);
    guesser->has_guessed |= guess.supply.kind || has_numbers;
}

static void suit_widget(GessoVariable *leaf, const Guess *guess)
{
    GessoProperty *property = &leaf->property;
    const bool is_vector =
        property->type == GESSO_VALUE_FLOAT && property->count == leaf->columns && leaf->columns >= 3;
    const bool is_direction =
        guess->supply.kind == GESSO_SUPPLY_LIGHT_DIRECTION || guess->supply.kind == GESSO_SUPPLY_TO_LIGHT;
    if (!is_vector || property->widget != GESSO_WIDGET_NUMBER)
        return;
    if (guess->flags & GUESS_IS_COLOUR) {
        property->widget = GESSO_WIDGET_COLOUR;
    } else if (is_direction) {
        property->widget = GESSO_WIDGET_SLIDER;
        property->slider = (GessoRange){-1, 1};
    }
}

static bool meet_request(Guesser *guesser, const Subject *subject)
{
    const char *address =
        subject->leaf == subject->variable ? hints_find_text(&subject->global->hints, "SasBindAddress") : NULL;
    const char *text = address ? address : subject->leaf->semantic;
    if (!text)
        return false;
    /* An address is "Sas.Camera.WorldToView". */
    const char *last = address && subject->leaf->rows > 1 ? strrchr(address, '.') : NULL;
    const GessoWords words = read_words(subject, last ? last : text);
    Guess guess = guess_by_words(&words, subject->leaf);
    /* Ambient by itself is as often the material's. */
    const bool is_own = guess.supply.kind == GESSO_SUPPLY_AMBIENT_COLOUR && !gesso_words_match(&words, "light");
    if (!guess.supply.kind || is_own || guess.flags & GUESS_IS_VAGUE)
        return false;
    /* Maya's ShadowMapMatrix ends in clip space. */
    guess.supply.to_texture &= gesso_words_match(&words, "texture");
    adopt(guesser, subject, guess, &words, GESSO_REASON_SEMANTIC);
    return true;
}

/* A zero that only multiplies, or that divides, leaves nothing to see. One below its slider was never meant. */
static void replace_zero(Guesser *guesser, const Subject *subject)
{
    GessoVariable *leaf = subject->leaf;
    if (leaf->property.count != 1 || leaf->supply.kind || leaf->defaults[0] != 0)
        return;
    const GessoRange range = leaf->property.slider;
    const unsigned uses = find_uses(guesser, leaf);
    const bool is_free = !leaf->reason && !hints_ask_for_widget(&subject->global->hints);
    if (range.min <= 0 && !(uses & USE_AS_DIVISOR) && !(is_free && uses == USE_AS_FACTOR))
        return;
    const GessoWords words = read_words(subject, leaf->property.name);
    const Guess guess = guess_by_words(&words, leaf);
    const double wanted = guess.numbers && guess.numbers[0] != 0 ? guess.numbers[0] : 1;
    *(double *)leaf->defaults = number_round(leaf->property.type, fmax(fmin(wanted, range.max), range.min));
    leaf->reason = GESSO_REASON_USE;
}

static void guess_leaf(Guesser *guesser, const Subject *subject)
{
    const Global *global = subject->global;
    GessoVariable *leaf = subject->leaf;
    if (leaf->reason || leaf->columns > 4 || meet_request(guesser, subject))
        return;
    const bool is_spoken_for = leaf->has_default || global->hints.tagged || hints_ask_for_widget(&global->hints);
    const char *const texts[] = {get_own_name(leaf), leaf->semantic};
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && texts[i] && !leaf->reason; i++) {
        const GessoWords words = read_words(subject, texts[i]);
        const Guess guess = guess_by_words(&words, leaf);
        if (!guess.found || (guess.flags & GUESS_IS_VAGUE && !guesser->takes_vague))
            continue;
        if (leaf != subject->variable)
            suit_widget(leaf, &guess);
        if (!is_spoken_for)
            adopt(guesser, subject, guess, &words, i == 0 ? GESSO_REASON_NAME : GESSO_REASON_SEMANTIC);
        else if (guesser->effect->expects_host && !global->hints.tagged)
            mirror_default(guesser, leaf, &guess);
    }
    if (guesser->takes_vague && !leaf->has_default && !global->hints.tagged && leaf == subject->variable)
        replace_zero(guesser, subject);
}

/* ---- Variables */

/* One that is supplied by its semantic may name a light or a space beside it. */
static void refine_supply(Guesser *guesser, const Global *global, GessoVariable *variable)
{
    GessoSupply *supply = &variable->supply;
    const Subject subject = {global, variable, variable, read_context(global, variable)};
    const GessoWords words = read_words(&subject, NULL);
    const bool has_view = supply->kind >= GESSO_SUPPLY_VIEW && supply->kind <= GESSO_SUPPLY_WORLD_VIEW_PROJECTION;
    const bool is_placed = supply->kind == GESSO_SUPPLY_CAMERA_POSITION ||
                           (is_of_light(*supply) && supply->kind != GESSO_SUPPLY_LIGHT_COLOUR);
    if (is_placed && gesso_words_match(&words, "object|view"))
        supply->space = gesso_words_match(&words, "object") ? GESSO_SPACE_OBJECT : GESSO_SPACE_VIEW;
    supply->from_light = has_view && gesso_words_match(&words, "light");
    if (is_of_light(*supply) && subject.context.number >= 0)
        supply->light = choose_light(guesser, &subject, &words);
}

static void guess_variable(Guesser *guesser, const Global *global, GessoVariable *variable)
{
    if (type_get_innermost(global->type)->kind == TYPE_STRUCT && variable->member_count == 0)
        return;
    bool is_light = false;
    for (size_t i = 0; i < gesso_variable_count_leaves(variable); i++) {
        GessoVariable *leaf = (GessoVariable *)gesso_variable_get_leaf(variable, i);
        guess_leaf(guesser, &(Subject){global, variable, leaf, read_context(global, leaf)});
        is_light |= is_of_light(leaf->supply) && strchr(leaf->property.name, '.');
    }
    guesser->light_structs += is_light;
}

static void guess_variables(Guesser *guesser)
{
    guesser->light_structs = 0;
    for (size_t i = 0; i < guesser->effect->variable_count; i++) {
        GessoVariable *variable = &guesser->effect->variables[i];
        const Global *global = find_global(guesser, variable);
        if (variable->kind == GESSO_VARIABLE_NUMBERS && global && !global->in_material)
            guess_variable(guesser, global, variable);
    }
}

static void guess_texture(GessoVariable *texture, bool is_of_particles)
{
    const GessoWords named = gesso_words_of(texture->property.name);
    const GessoWords asked = gesso_words_of(texture->semantic);
    texture->stand_in = guess_stand_in(&named, texture);
    texture->reason = GESSO_REASON_NAME;
    if (texture->stand_in == GESSO_STAND_IN_COLOUR && texture->semantic) {
        texture->stand_in = guess_stand_in(&asked, texture);
        texture->reason = GESSO_REASON_SEMANTIC;
    }
    if (texture->stand_in == GESSO_STAND_IN_COLOUR && is_of_particles)
        texture->stand_in = GESSO_STAND_IN_DOT;
}

/* ---- The effect */

static bool is_old_profile(const char *text)
{
    const bool has_stage = g_str_has_prefix(text, "vs_") || g_str_has_prefix(text, "ps_");
    return has_stage && ((text[3] >= '1' && text[3] <= '3') || strstr(text, "_level_9"));
}

static bool shows_other_host(const Parser *parser)
{
    const GessoSyntax *syntax = parser->job->syntax;
    for (size_t i = 0; i < syntax->effect->variable_count; i++)
        if (syntax->effect->variables[i].own_texture || syntax->effect->variables[i].made)
            return true;
    for (guint i = 0; i < syntax->entries->len; i++) {
        const GessoEntry *entry = &g_array_index(syntax->entries, GessoEntry, i);
        if (entry->stage == GESSO_STAGE_HULL || entry->stage == GESSO_STAGE_COMPUTE ||
            g_str_has_prefix(entry->function, "GessoFixed"))
            return true;
    }
    for (size_t i = 0; i < parser->count; i++)
        if (parser->tokens[i].kind == GESSO_TOKEN_NAME && is_old_profile(parser->tokens[i].text))
            return true;
    return false;
}

static void write_initials(GessoEffect *effect, GessoVariable *variable)
{
    bool is_guessed = variable->reason;
    for (size_t i = 0; i < variable->member_count; i++) {
        GessoVariable *member = &variable->members[i];
        g_autofree char *text = gesso_numbers_format(member->defaults, (size_t)member->property.count);
        member->property.initial = gesso_effect_keep_string(effect, text);
        is_guessed |= member->reason;
    }
    g_autofree char *text =
        is_guessed ? gesso_numbers_format(variable->defaults, (size_t)variable->property.count) : NULL;
    if (text)
        variable->property.initial = gesso_effect_keep_string(effect, text);
}

static void turn_usual_names(Guesser *guesser)
{
    for (size_t i = 0; i < guesser->effect->variable_count; i++) {
        GessoVariable *variable = &guesser->effect->variables[i];
        const GessoWords words = gesso_words_of(variable->property.name);
        if (variable->supply.kind == GESSO_SUPPLY_LIGHT_DIRECTION && variable->reason == GESSO_REASON_NAME)
            turn_as_used(guesser, variable, &words);
    }
}

/* No matrix leads to the world or from it. */
static bool knows_only_view_space(const GessoEffect *effect)
{
    bool has_world_view = false;
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoSupply supply = effect->variables[i].supply;
        if (supply.kind == GESSO_SUPPLY_WORLD || supply.kind == GESSO_SUPPLY_VIEW ||
            supply.kind == GESSO_SUPPLY_BONES || (supply.kind == GESSO_SUPPLY_VIEW_PROJECTION && !supply.from_light))
            return false;
        has_world_view |= supply.kind == GESSO_SUPPLY_WORLD_VIEW && !supply.from_light;
    }
    return has_world_view;
}

static void move_lights_to_view(GessoEffect *effect)
{
    for (size_t i = 0; i < effect->variable_count; i++) {
        GessoVariable *variable = &effect->variables[i];
        GessoSupply *supply = &variable->supply;
        const GessoWords words = gesso_words_of(variable->property.name);
        const bool is_placed = is_of_light(*supply) && !supply->from_light && supply->kind != GESSO_SUPPLY_LIGHT_COLOUR;
        if (is_placed && variable->reason == GESSO_REASON_NAME && gesso_words_match(&words, "!world|object"))
            supply->space = GESSO_SPACE_VIEW;
    }
}

static void guess_all(Guesser *guesser)
{
    GessoEffect *effect = guesser->effect;
    guesser->first_light = find_first_light(guesser);
    const bool has_particles = staging_draws_sprites(guesser->parser->job->syntax, "particle");
    effect->expects_host = shows_other_host(guesser->parser);
    for (size_t i = 0; i < effect->variable_count; i++) {
        GessoVariable *variable = &effect->variables[i];
        const Global *global = find_global(guesser, variable);
        if (variable->kind == GESSO_VARIABLE_NUMBERS && variable->supply.kind && global)
            refine_supply(guesser, global, variable);
        else if (variable->kind == GESSO_VARIABLE_TEXTURE && variable->is_parameter)
            guess_texture(variable, has_particles);
    }
    guesser->takes_vague = effect->expects_host;
    guess_variables(guesser);
    if (guesser->has_guessed && !guesser->takes_vague) {
        guesser->takes_vague = true;
        effect->expects_host = staging_draws_sprites(guesser->parser->job->syntax, "particle|billboard");
        guess_variables(guesser);
    }
    if (effect->expects_host && knows_only_view_space(effect))
        move_lights_to_view(effect);
    if (guesser->takes_vague) {
        turn_usual_names(guesser);
        staging_choose_shapes(guesser->parser->job->syntax);
        staging_open_skies(guesser->parser->job->syntax);
    }
    staging_turn_faces(guesser->parser);
}

void make_guesses(Parser *parser)
{
    Guesser guesser = {.parser = parser, .effect = parser->job->syntax->effect};
    GessoEffect *effect = guesser.effect;
    for (size_t i = 0; i < effect->variable_count; i++) {
        GessoVariable *variable = &effect->variables[i];
        const bool is_asked = gesso_supply_find(variable->semantic, NULL, variable->rows, variable->columns).kind;
        if (variable->supply.kind)
            variable->reason = is_asked ? GESSO_REASON_SEMANTIC : GESSO_REASON_NAME;
    }
    if (!effect->linear && !gesso_effect_includes_post(effect))
        guess_all(&guesser);
    for (size_t i = 0; i < effect->variable_count; i++) {
        GessoVariable *variable = &effect->variables[i];
        if (variable->kind != GESSO_VARIABLE_NUMBERS)
            continue;
        write_initials(effect, variable);
        if (variable->is_parameter && !variable->has_default)
            check_default(parser->job, variable);
    }
    g_clear_pointer(&guesser.uses, g_hash_table_unref);
    g_clear_pointer(&guesser.directions, directions_free);
}
