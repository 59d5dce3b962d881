#include "materials/fillings.h"

#include "materials/patches.h"
#include "materials/supply-names.h"

#include <string.h>

char *gesso_bind_split_name(const char *name)
{
    return g_str_has_suffix(name, GESSO_BIND_SUFFIX) ? g_strndup(name, strlen(name) - strlen(GESSO_BIND_SUFFIX)) : NULL;
}

size_t gesso_variable_count_leaves(const GessoVariable *variable)
{
    return MAX(variable->member_count, 1);
}

const GessoVariable *gesso_variable_get_leaf(const GessoVariable *variable, size_t leaf)
{
    return variable->member_count > 0 ? &variable->members[leaf] : variable;
}

bool gesso_variable_has_filling(const GessoVariable *variable)
{
    const bool is_made =
        variable->kind == GESSO_VARIABLE_NUMBERS && g_str_has_prefix(variable->property.name, "GessoFixed");
    return (variable->kind == GESSO_VARIABLE_NUMBERS || variable->kind == GESSO_VARIABLE_TEXTURE) &&
           !gesso_supply_is_private(variable->supply.kind) && !is_made;
}

bool gesso_variable_can_be_bound(const GessoVariable *variable)
{
    const bool is_cube = variable->kind == GESSO_VARIABLE_TEXTURE && variable->shape == GESSO_TEXTURE_CUBE;
    return (variable->kind == GESSO_VARIABLE_NUMBERS || is_cube) && !variable->made &&
           !gesso_supply_is_private(variable->supply.kind);
}

/* ---- Parts */

bool gesso_path_is_part_of(const char *path, const char *whole)
{
    const size_t length = strlen(whole);
    return strncmp(path, whole, length) == 0 && (path[length] == '.' || path[length] == '[');
}

static GessoPart make_part(const GessoEffect *effect, size_t index, const GessoVariable *described)
{
    const GessoVariable *variable = &effect->variables[index];
    const size_t leaf = described == variable ? 0 : (size_t)(described - variable->members);
    return (GessoPart){.variable = index,
                       .described = described,
                       .first_leaf = leaf,
                       .end_leaf = described == variable ? gesso_variable_count_leaves(variable) : leaf + 1,
                       .first = described->first,
                       .property = described->property};
}

static bool narrow_to_element(GessoPart *part, const char *path)
{
    const GessoVariable *array = part->described;
    const char *bracket = path + strlen(array->property.name);
    const int size = MAX(array->rows * array->columns, 1);
    if (bracket[0] != '[' || !g_ascii_isdigit(bracket[1]) || !g_str_has_suffix(array->type, "]"))
        return false;
    char *end = NULL;
    const guint64 index = g_ascii_strtoull(bracket + 1, &end, 10);
    if (!g_str_equal(end, "]") || index >= (guint64)(array->property.count / size))
        return false;
    part->is_element = true;
    part->first += (int)index * size;
    part->property.name = path;
    part->property.count = size;
    part->property.initial = NULL;
    return true;
}

static bool find_within(const GessoEffect *effect, size_t index, const char *path, GessoPart *part)
{
    const GessoVariable *variable = &effect->variables[index];
    for (size_t i = 0; i < gesso_variable_count_leaves(variable); i++) {
        const GessoVariable *leaf = gesso_variable_get_leaf(variable, i);
        const bool is_it = g_str_equal(path, leaf->property.name);
        if (is_it || gesso_path_is_part_of(path, leaf->property.name)) {
            *part = make_part(effect, index, leaf);
            return is_it || narrow_to_element(part, path);
        }
    }
    return false;
}

bool gesso_effect_find_part(const GessoEffect *effect, const char *path, GessoPart *part)
{
    const int whole = gesso_effect_find_variable(effect, path);
    if (whole >= 0) {
        *part = make_part(effect, (size_t)whole, &effect->variables[whole]);
        return true;
    }
    g_autofree char *name = g_strndup(path, strcspn(path, ".["));
    const int index = gesso_effect_find_variable(effect, name);
    return index >= 0 && effect->variables[index].kind == GESSO_VARIABLE_NUMBERS &&
           find_within(effect, (size_t)index, path, part);
}

/* ---- What fills them */

GessoFilling gesso_material_get_filling(const GessoMaterial *material, size_t variable, size_t leaf)
{
    if (material->bindings[variable].fillings)
        return material->bindings[variable].fillings[leaf];
    const GessoVariable *described = gesso_variable_get_leaf(&material->effect->variables[variable], leaf);
    return (GessoFilling){described->supply, described->reason};
}

bool gesso_material_is_supplied(const GessoMaterial *material, size_t variable)
{
    for (size_t i = 0; i < gesso_variable_count_leaves(&material->effect->variables[variable]); i++)
        if (gesso_material_get_filling(material, variable, i).supply.kind)
            return true;
    return false;
}

static bool is_read(const GessoMaterial *material, size_t variable)
{
    return material->technique < material->effect->technique_count && gesso_material_uses(material, variable);
}

bool gesso_material_reads_supply(const GessoMaterial *material, GessoSupplyKind kind)
{
    for (size_t i = 0; i < material->effect->variable_count; i++)
        for (size_t leaf = 0; leaf < gesso_variable_count_leaves(&material->effect->variables[i]); leaf++)
            if (gesso_material_get_filling(material, i, leaf).supply.kind == kind && is_read(material, i))
                return true;
    return false;
}

bool gesso_material_owns(const GessoMaterial *material, const GessoPart *part)
{
    if (material->effect->variables[part->variable].is_parameter)
        return true;
    for (size_t leaf = part->first_leaf; leaf < part->end_leaf; leaf++) {
        const GessoFilling filling = gesso_material_get_filling(material, part->variable, leaf);
        if (filling.reason != GESSO_REASON_MATERIAL || filling.supply.kind)
            return false;
    }
    return true;
}

static void fill_leaf(GessoMaterial *material, size_t variable, size_t leaf, GessoSupply supply)
{
    GessoBinding *binding = &material->bindings[variable];
    if (!binding->fillings) {
        const size_t count = gesso_variable_count_leaves(&material->effect->variables[variable]);
        GessoFilling *fillings = g_new(GessoFilling, count);
        for (size_t i = 0; i < count; i++)
            fillings[i] = gesso_material_get_filling(material, variable, i);
        binding->fillings = fillings;
    }
    binding->fillings[leaf] = (GessoFilling){supply, GESSO_REASON_MATERIAL};
}

void gesso_material_bind(GessoMaterial *material, const GessoPart *part, GessoSupply supply)
{
    for (size_t leaf = part->first_leaf; leaf < part->end_leaf; leaf++)
        fill_leaf(material, part->variable, leaf, supply);
}

void gesso_material_hold_part(GessoMaterial *material, const GessoPart *part)
{
    gesso_material_bind(material, part, (GessoSupply){0});
}

void gesso_material_hold(GessoMaterial *material, size_t variable)
{
    const GessoPart whole = make_part(material->effect, variable, &material->effect->variables[variable]);
    gesso_material_hold_part(material, &whole);
}

/* ---- Guesses */

/* A guessed matrix counts while it has its value, as an export holds that too. */
static bool follows_guess(const GessoMaterial *material, size_t variable, size_t index)
{
    const GessoVariable *whole = &material->effect->variables[variable];
    const GessoVariable *leaf = gesso_variable_get_leaf(whole, index);
    if (whole->kind != GESSO_VARIABLE_NUMBERS || !whole->is_parameter || !leaf->reason)
        return false;
    if (leaf->supply.kind)
        return gesso_material_get_filling(material, variable, index).supply.kind;
    const double *numbers = material->bindings[variable].numbers + leaf->first;
    return leaf->rows > 1 && leaf->defaults &&
           memcmp(numbers, leaf->defaults, sizeof(double) * (size_t)leaf->property.count) == 0;
}

static bool has_guess(const GessoMaterial *material, bool in_technique)
{
    const GessoEffect *effect = material->effect;
    for (size_t i = 0; i < effect->variable_count && !effect->expects_host; i++) {
        for (size_t leaf = 0; effect->variables[i].used && leaf < gesso_variable_count_leaves(&effect->variables[i]);
             leaf++)
            if (follows_guess(material, i, leaf) && (!in_technique || gesso_material_uses(material, i)))
                return true;
    }
    return effect->expects_host;
}

bool gesso_material_is_guessed(const GessoMaterial *material)
{
    return has_guess(material, false);
}

bool gesso_material_draws_guesses(const GessoMaterial *material)
{
    return has_guess(material, true);
}

static bool projects(const GessoMaterial *material)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        for (size_t leaf = 0; leaf < gesso_variable_count_leaves(&material->effect->variables[i]); leaf++) {
            const GessoSupply supply = gesso_material_get_filling(material, i, leaf).supply;
            const bool ends_in_projection = supply.kind == GESSO_SUPPLY_PROJECTION ||
                                            supply.kind == GESSO_SUPPLY_VIEW_PROJECTION ||
                                            supply.kind == GESSO_SUPPLY_WORLD_VIEW_PROJECTION;
            if (ends_in_projection && !supply.inverse && !supply.to_texture && is_read(material, i))
                return true;
        }
    }
    return false;
}

const char *gesso_material_get_shape(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    if (material->technique >= effect->technique_count)
        return NULL;
    const GessoTechnique *technique = &effect->techniques[material->technique];
    const int points = gesso_technique_count_patch_points(technique);
    if (points == 4 || points == 16)
        return "grid";
    if (effect->linear && technique->shape)
        return technique->shape;
    /* One that makes its corners from their numbers can make nothing of another mesh. */
    const bool ignores_mesh = !effect->linear && gesso_technique_shows(technique) &&
                              technique->passes[0].stages[GESSO_STAGE_VERTEX].input_count == 0;
    if (!ignores_mesh && !gesso_material_is_guessed(material))
        return NULL;
    return technique->script || projects(material) ? technique->shape : "quad";
}

const char *gesso_material_name_filler(const GessoMaterial *material, size_t variable, size_t leaf)
{
    const GessoVariable *whole = &material->effect->variables[variable];
    const GessoVariable *described = gesso_variable_get_leaf(whole, leaf);
    const GessoFilling filling = gesso_material_get_filling(material, variable, leaf);
    if (filling.supply.kind)
        return "supply";
    if (whole->made)
        return "script";
    if (whole->kind == GESSO_VARIABLE_TEXTURE)
        return material->bindings[variable].file ? "file" : "stand-in";
    if (filling.reason)
        return filling.reason == GESSO_REASON_MATERIAL ? "material" : "guess";
    return described->has_default ? "default" : "nothing";
}

const char *gesso_reason_get_name(GessoReason reason)
{
    static const char *const names[] = {NULL, "semantic", "name", "type", "use", "user"};
    return names[reason];
}

const char *const gesso_pattern_names[GESSO_STAND_IN_COUNT] = {
    "Plain white", "Colour pattern", "Normal pattern", "Height pattern", "Gloss pattern", "Noise", "Ramp", "Soft dot"};

const char *gesso_stand_in_get_name(const GessoMaterial *material, size_t texture)
{
    const GessoVariable *variable = &material->effect->variables[texture];
    if (variable->shape == GESSO_TEXTURE_CUBE)
        return "Environment";
    if (variable->stand_in && gesso_material_is_guessed(material))
        return gesso_pattern_names[variable->stand_in];
    return variable->property.role == GESSO_ROLE_NORMAL ? "Flat normal" : "Plain white";
}
