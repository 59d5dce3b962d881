#include "materials/material.h"

#include "materials/fillings.h"
#include "materials/post-kind.h"
#include "materials/sampling.h"
#include "materials/script-uses.h"
#include "materials/script.h"
#include "materials/steering.h"
#include "materials/supply-names.h"
#include "resources/core/numbers.h"
#include "resources/core/paths.h"

#include <string.h>

GessoSettingKind gesso_variable_get_setting_kind(const GessoVariable *variable)
{
    static const GessoSettingKind kinds[] = {
        [GESSO_VARIABLE_NUMBERS] = GESSO_SETTING_PARAM,
        [GESSO_VARIABLE_TEXTURE] = GESSO_SETTING_TEXTURE,
        [GESSO_VARIABLE_SAMPLER] = GESSO_SETTING_SAMPLER,
        [GESSO_VARIABLE_DEFINE] = GESSO_SETTING_DEFINE,
    };
    return kinds[variable->kind];
}

static char *copy_part_name(const GessoSetting *setting)
{
    GessoSampling part = 0;
    char *name = setting->kind == GESSO_SETTING_SAMPLER ? gesso_sampling_split_name(setting->name, &part) : NULL;
    if (setting->kind == GESSO_SETTING_BIND)
        name = gesso_bind_split_name(setting->name);
    return name ? name : g_strdup(setting->name);
}

bool gesso_material_find_target(const GessoMaterial *material, const GessoSetting *setting, GessoPart *part)
{
    g_autofree char *name = copy_part_name(setting);
    if (!gesso_effect_find_part(material->effect, name, part))
        return false;
    if (part->is_element)
        part->property.name = setting->name;
    const GessoVariable *variable = &material->effect->variables[part->variable];
    if (setting->kind == GESSO_SETTING_BIND)
        return gesso_variable_can_be_bound(variable) && !part->is_element;
    return gesso_material_owns(material, part) && gesso_variable_get_setting_kind(variable) == setting->kind;
}

static char *suggest(const char *word, const char *const *names)
{
    const char *meant = gesso_text_find_similar(word, names);
    return meant ? g_strdup_printf("; did you mean '%s'?", meant) : g_strdup("");
}

char *gesso_material_suggest_parameter(const GessoEffect *effect, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoVariable *variable = &effect->variables[i];
        if (variable->is_parameter)
            g_ptr_array_add(names, (char *)variable->property.name);
        for (size_t j = 0; j < variable->member_count && gesso_path_is_part_of(name, variable->property.name); j++)
            g_ptr_array_add(names, (char *)variable->members[j].property.name);
    }
    g_ptr_array_add(names, NULL);
    return suggest(name, (const char *const *)names->pdata);
}

static GessoPlace place_of(const GessoSetting *setting)
{
    return (GessoPlace){.file = setting->file, .line = setting->line};
}

static void warn_of_orphan(const GessoMaterial *material, const GessoSetting *setting, GessoDiagnostics *problems)
{
    const GessoEffect *effect = material->effect;
    g_autofree char *name = copy_part_name(setting);
    GessoPart part;
    if (!gesso_effect_find_part(effect, name, &part)) {
        g_autofree char *hint = gesso_material_suggest_parameter(effect, name);
        gesso_diagnostics_warning(problems, place_of(setting),
                                  "the effect has no parameter '%s', so its value is kept but not used%s", name, hint);
    } else if (setting->kind == GESSO_SETTING_BIND) {
        gesso_diagnostics_warning(problems, place_of(setting),
                                  "%s cannot be bound, so this <bind> is kept but not used", name);
    } else if (!gesso_material_owns(material, &part)) {
        gesso_diagnostics_warning(
            problems, place_of(setting),
            "%s is filled by the runtime or lies outside cbMaterial, so its value is kept but not used", name);
    } else {
        const GessoSettingKind wanted = gesso_variable_get_setting_kind(&effect->variables[part.variable]);
        gesso_diagnostics_warning(problems, place_of(setting), "%s is set by a <%s>, so this <%s> is kept but not used",
                                  name, gesso_setting_kind_get_name(wanted),
                                  gesso_setting_kind_get_name(setting->kind));
    }
}

/* The numbers of a value that was written for another type, or NULL if it holds anything else. */
static GArray *parse_any_count(const GessoProperty *property, const char *text)
{
    const GessoProperty colour = {.name = property->name, .count = 4, .linear = property->linear};
    double channels[4];
    if (strchr(text, '#') && gesso_property_parse(&colour, text, channels, (GessoPlace){0}, NULL))
        return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), channels, G_N_ELEMENTS(channels));
    return gesso_numbers_parse(text);
}

/* Takes each of `written` that the property can hold, and returns how many that is. */
static guint keep_what_fits(const GessoProperty *property, const GArray *written, double *numbers)
{
    GessoProperty single = *property;
    single.count = 1;
    guint kept = 0;
    for (guint i = 0; i < written->len && i < (guint)gesso_property_get_count(property); i++) {
        g_autofree char *text = gesso_numbers_format(&g_array_index(written, double, i), 1);
        kept += gesso_property_parse(&single, text, &numbers[i], (GessoPlace){0}, NULL);
    }
    return kept;
}

static bool apply_param(const GessoPart *part, const GessoSetting *setting, double *numbers, GessoDiagnostics *problems)
{
    const GessoProperty *property = &part->property;
    if (gesso_property_parse(property, setting->value, numbers, place_of(setting), NULL))
        return true;
    const bool retyped = setting->type && !part->is_element && g_strcmp0(setting->type, part->described->type) != 0;
    g_autoptr(GArray) written = retyped ? parse_any_count(property, setting->value) : NULL;
    if (!written)
        return gesso_property_parse(property, setting->value, numbers, place_of(setting), problems);
    const guint kept = keep_what_fits(property, written, numbers);
    gesso_diagnostics_warning(problems, place_of(setting), "%s has changed from %s to %s, so %s; set it again",
                              setting->name, setting->type, part->described->type,
                              kept > 0 ? "only the numbers that fit are used" : "its value is not used");
    return kept > 0;
}

/* The compiler is handed the text as it stands, so the name of an option will not do; but it knows the hosts'. */
static bool apply_define(const GessoVariable *variable, const GessoSetting *setting, GessoBinding *binding,
                         GessoDiagnostics *problems)
{
    GessoProperty property = variable->property;
    if (!g_str_equal(property.name, GESSO_HOST_SWITCH))
        property.options = NULL;
    return gesso_property_parse(&property, setting->value, binding->numbers, place_of(setting), problems);
}

static void set_file(GessoBinding *binding, char *file, GessoPlace place)
{
    g_free(binding->file);
    g_free((char *)binding->place.file);
    binding->file = file;
    binding->place = place;
    binding->place.file = g_strdup(place.file);
}

static bool apply_sampler(const GessoSetting *setting, GessoBinding *binding, GessoDiagnostics *problems)
{
    GessoSampling part = 0;
    g_autofree char *name = gesso_sampling_split_name(setting->name, &part);
    if (name)
        return gesso_sampling_apply(&binding->sampler, part, setting->value, name, place_of(setting), problems);
    gesso_diagnostics_error(problems, place_of(setting), "%s is a sampler; set its filter, address or anisotropy",
                            setting->name);
    return false;
}

/* Compares floats, as the shader gets them. The effect's own default draws no warning, even from an export. */
static void warn_beyond_slider(const GessoVariable *variable, const double *numbers, const GessoSetting *setting,
                               GessoDiagnostics *problems)
{
    const GessoRange slider = variable->property.slider;
    for (int i = 0; gesso_range_is_set(slider) && i < gesso_property_get_count(&variable->property); i++) {
        const float number = (float)numbers[i];
        const bool below = number < (float)slider.min;
        const bool is_default = variable->defaults && number == (float)variable->defaults[i];
        if (is_default || (!below && number <= (float)slider.max))
            continue;
        g_autofree char *value = gesso_numbers_format(&numbers[i], 1);
        g_autofree char *end = gesso_numbers_format(below ? &slider.min : &slider.max, 1);
        gesso_diagnostics_warning(problems, place_of(setting), "%s is %s, %s its slider's %s of %s; the value is kept",
                                  setting->name, value, below ? "below" : "above", below ? "minimum" : "maximum", end);
        return;
    }
}

/* A matrix that is taken from the runtime, and has no default, would otherwise be zeros and leave nothing to see. */
static void start_as_identity(const GessoVariable *described, double *numbers)
{
    for (int i = 0; described->rows > 1 && !described->has_default && i < described->property.count; i++)
        numbers[i] = i / described->columns % described->rows == i % described->columns;
}

static bool apply(GessoMaterial *material, const GessoPart *part, const GessoSetting *setting,
                  GessoDiagnostics *problems)
{
    const GessoVariable *variable = &material->effect->variables[part->variable];
    GessoBinding *binding = &material->bindings[part->variable];
    GessoSupply supply = {0};
    switch (setting->kind) {
    case GESSO_SETTING_DEFINE:
        return apply_define(variable, setting, binding, problems);
    case GESSO_SETTING_SAMPLER:
        return apply_sampler(setting, binding, problems);
    case GESSO_SETTING_TEXTURE:
        set_file(binding, *setting->value ? g_strdup(setting->value) : NULL, place_of(setting));
        break;
    case GESSO_SETTING_PARAM:
        if (!apply_param(part, setting, binding->numbers + part->first, problems))
            return false;
        break;
    case GESSO_SETTING_BIND:
        if (!gesso_supply_parse(part->described, setting->value, &supply, place_of(setting), problems))
            return false;
        if (!supply.kind && binding->numbers && !gesso_material_owns(material, part))
            start_as_identity(part->described, binding->numbers + part->first);
        break;
    }
    gesso_material_bind(material, part, supply);
    return true;
}

static void apply_settings(GessoMaterial *material, const GArray *settings, GessoDiagnostics *problems)
{
    const GessoEffect *effect = material->effect;
    g_autofree const GessoSetting **winners = g_new0(const GessoSetting *, effect->variable_count + 1);
    for (guint i = 0; i < settings->len; i++) {
        const GessoSetting *setting = &g_array_index(settings, GessoSetting, i);
        GessoPart part;
        const bool has_target = gesso_material_find_target(material, setting, &part);
        if (!has_target && setting->kind != GESSO_SETTING_DEFINE)
            warn_of_orphan(material, setting, problems);
        if (has_target && apply(material, &part, setting, problems) && setting->kind != GESSO_SETTING_BIND)
            winners[part.variable] = setting;
    }
    for (size_t i = 0; i < effect->variable_count; i++)
        if (winners[i] && material->bindings[i].numbers)
            warn_beyond_slider(&effect->variables[i], material->bindings[i].numbers, winners[i], problems);
}

static size_t choose_technique(const GessoEffect *effect, const GessoRecipe *recipe, GessoDiagnostics *problems)
{
    const int index = recipe->technique ? gesso_effect_find_technique(effect, recipe->technique)
                                        : (int)gesso_effect_choose_technique(effect);
    if (index >= 0)
        return (size_t)index;
    g_autofree const char **names = g_new0(const char *, effect->technique_count + 1);
    for (size_t i = 0; i < effect->technique_count; i++)
        names[i] = effect->techniques[i].name;
    g_autofree char *hint = suggest(recipe->technique, names);
    gesso_diagnostics_warning(problems, (GessoPlace){.file = recipe->technique_file, .line = recipe->technique_line},
                              "the effect has no technique '%s', so its first is used%s", recipe->technique, hint);
    return 0;
}

static void bind_default(const GessoEffect *effect, const GessoVariable *variable, GessoBinding *binding)
{
    const char *stored = variable->property.initial;
    const size_t count = (size_t)gesso_property_get_count(&variable->property);
    if (variable->kind == GESSO_VARIABLE_SAMPLER) {
        binding->sampler = variable->sampler;
    } else if (variable->kind == GESSO_VARIABLE_TEXTURE) {
        const char *owner = variable->place.file ? variable->place.file : effect->path;
        set_file(binding, stored && *stored ? gesso_path_resolve(stored, owner) : NULL, variable->place);
    } else {
        binding->numbers =
            variable->defaults ? g_memdup2(variable->defaults, count * sizeof(double)) : g_new0(double, count);
    }
}

GessoMaterial *gesso_material_new(GessoEffect *effect, const GessoRecipe *recipe, GessoDiagnostics *problems)
{
    GessoMaterial *material = g_atomic_rc_box_new0(GessoMaterial);
    material->effect = gesso_effect_ref(effect);
    material->bindings = g_new0(GessoBinding, effect->variable_count + 1);
    for (size_t i = 0; i < effect->variable_count; i++)
        bind_default(effect, &effect->variables[i], &material->bindings[i]);
    material->technique = recipe ? choose_technique(effect, recipe, problems) : gesso_effect_choose_technique(effect);
    if (recipe)
        apply_settings(material, recipe->settings, problems);
    if (recipe && effect->format & (GESSO_IN_LEVEL | GESSO_HAS_PARTICLE) && !gesso_effect_includes_post(effect))
        gesso_material_warn_of_script(material, problems);
    gesso_material_steer(material);
    return material;
}

GessoMaterial *gesso_material_copy(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    GessoMaterial *copy = g_atomic_rc_box_new(GessoMaterial);
    *copy = (GessoMaterial){gesso_effect_ref(material->effect), material->technique,
                            g_new0(GessoBinding, effect->variable_count + 1)};
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoBinding *from = &material->bindings[i];
        GessoBinding *to = &copy->bindings[i];
        to->numbers =
            g_memdup2(from->numbers, sizeof(double) * gesso_property_get_count(&effect->variables[i].property));
        to->image = from->image ? gesso_image_ref(from->image) : NULL;
        to->sampler = from->sampler;
        to->fillings =
            g_memdup2(from->fillings, sizeof(GessoFilling) * gesso_variable_count_leaves(&effect->variables[i]));
        set_file(to, g_strdup(from->file), from->place);
    }
    return copy;
}

GessoMaterial *gesso_material_ref(GessoMaterial *material)
{
    return g_atomic_rc_box_acquire(material);
}

static void clear_material(gpointer data)
{
    GessoMaterial *material = data;
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        GessoBinding *binding = &material->bindings[i];
        set_file(binding, NULL, (GessoPlace){0});
        g_clear_pointer(&binding->image, gesso_image_unref);
        g_free(binding->numbers);
        g_free(binding->fillings);
    }
    g_free(material->bindings);
    gesso_effect_unref(material->effect);
}

void gesso_material_unref(GessoMaterial *material)
{
    g_atomic_rc_box_release_full(material, clear_material);
}

void gesso_material_replace(GessoMaterial **held, GessoMaterial *material)
{
    g_autoptr(GessoMaterial) old = *held;
    *held = material ? gesso_material_ref(material) : NULL;
}

bool gesso_material_uses(const GessoMaterial *material, size_t variable)
{
    const GessoEffect *effect = material->effect;
    const bool is_define = effect->variables[variable].kind == GESSO_VARIABLE_DEFINE;
    const GessoTechnique *technique = &effect->techniques[material->technique];
    return is_define || gesso_technique_reads(technique, variable) || gesso_script_names(technique->script, variable) ||
           gesso_technique_is_steered_by(technique, effect->variables[variable].property.name);
}

bool gesso_texture_can_read(GessoTextureShape shape, const GessoImage *image)
{
    if (shape == GESSO_TEXTURE_BUFFER)
        return false;
    if (shape == GESSO_TEXTURE_3D)
        return image->depth > 1;
    return image->faces == (shape == GESSO_TEXTURE_CUBE || shape == GESSO_TEXTURE_CUBE_ARRAY ? 6 : 1);
}

static bool is_stock_vertex_shader(const char *entry)
{
    return g_strcmp0(entry, "GessoVS") == 0 || g_strcmp0(entry, "GessoSolidVS") == 0;
}

bool gesso_material_keeps_shape(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    if (material->technique >= effect->technique_count)
        return false;
    const GessoTechnique *technique = &effect->techniques[material->technique];
    for (const GessoPass *pass = technique->passes; pass < technique->passes + technique->pass_count; pass++)
        if (!is_stock_vertex_shader(pass->stages[GESSO_STAGE_VERTEX].entry) ||
            pass->stages[GESSO_STAGE_GEOMETRY].entry || pass->stages[GESSO_STAGE_DOMAIN].entry)
            return false;
    return true;
}
