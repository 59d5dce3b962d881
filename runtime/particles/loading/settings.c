#include "runtime/particles/loading/loader.h"

#include "resources/core/paths.h"

#include <string.h>

static void complain_of_text(GessoModuleLoad *load, const GessoNode *node)
{
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        g_autofree char *text = child->kind == GESSO_NODE_TEXT ? g_strstrip(g_strdup(child->text)) : NULL;
        if (text && *text)
            gesso_load_complain(load, GESSO_SEVERITY_WARNING,
                                "the text '%.80s' has no effect; values go in attributes, as name=\"value\"", text);
    }
}

void gesso_load_check_attributes(GessoModuleLoad *load, const GessoNode *node, const GessoSchema *schema)
{
    complain_of_text(load, node);
    for (guint i = 0; i < node->attributes->len; i++) {
        const char *name = g_array_index(node->attributes, GessoAttribute, i).name;
        const bool is_foreign = strchr(name, ':') || strcmp(name, "xmlns") == 0;
        if (is_foreign || strcmp(name, "id") == 0 || strcmp(name, "name") == 0 || gesso_schema_find(schema, name))
            continue;
        GPtrArray *names = g_ptr_array_new();
        for (const GessoSchema *part = schema; part; part = part->base)
            for (size_t j = 0; j < part->property_count; j++)
                g_ptr_array_add(names, (gpointer)part->properties[j].name);
        g_autofree char *suggestion = gesso_load_suggest(name, names);
        gesso_load_complain(load, GESSO_SEVERITY_WARNING, "there is no property '%.80s', so it has no effect%s", name,
                            suggestion);
    }
}

static const GessoParameterInfo *find_parameter(GessoModuleLoad *load, const GessoProperty *property, const char *name,
                                                int *index)
{
    const GessoParticleSystem *system = load->loader->system;
    for (guint i = 0; i < system->parameters->len; i++) {
        const GessoParameterInfo *parameter = gesso_particle_system_get_parameter(system, i);
        if (strcmp(parameter->name, name) == 0) {
            *index = (int)i;
            return parameter;
        }
    }
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < system->parameters->len; i++)
        g_ptr_array_add(names, (gpointer)gesso_particle_system_get_parameter(system, i)->name);
    g_autofree char *suggestion = gesso_load_suggest(name, names);
    gesso_load_complain(load, GESSO_SEVERITY_ERROR, "%s uses $%.80s, but there is no such parameter%s", property->name,
                        name, *suggestion ? suggestion : "; add it to the system");
    return NULL;
}

static bool bind_parameter(GessoModuleLoad *load, GessoSetting *setting, const char *name)
{
    const GessoProperty *property = setting->property;
    const GessoParameterInfo *parameter = find_parameter(load, property, name, &setting->referent);
    if (!parameter)
        return false;
    if (parameter->count != 1 && parameter->count != setting->count) {
        gesso_load_complain(load, GESSO_SEVERITY_ERROR, "%s takes %d number%s, but $%s has %d", property->name,
                            setting->count, setting->count == 1 ? "" : "s", name, parameter->count);
        return false;
    }
    setting->extent = (GessoRange){INFINITY, -INFINITY};
    for (int i = 0; i < parameter->count; i++) {
        const float value = parameter->value[i];
        if (value < setting->least || value > setting->most) {
            gesso_load_complain(load, GESSO_SEVERITY_ERROR, "%s must be from %.0f to %.0f, but $%s is not",
                                property->name, setting->least, setting->most, name);
            return false;
        }
        setting->extent = (GessoRange){MIN(setting->extent.min, value), MAX(setting->extent.max, value)};
    }
    return true;
}

static void pass_on(GessoModuleLoad *load, const GessoDiagnostics *problems)
{
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        gesso_load_complain(load, problem->severity, "%s", problem->message);
    }
}

static bool read_numbers(GessoModuleLoad *load, GessoSetting *setting, const char *text)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoDistribution) distribution =
        gesso_distribution_parse(setting->property, text, (GessoPlace){0}, problems);
    pass_on(load, problems);
    if (!distribution)
        return false;
    gesso_setting_bake(setting, distribution);
    return setting->form != GESSO_FORM_PARAMETER || bind_parameter(load, setting, distribution->parameter);
}

static bool read_keyword(GessoModuleLoad *load, GessoSetting *setting, const char *text)
{
    const GessoProperty *property = setting->property;
    text = text ? text : property->initial;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    setting->text =
        text ? gesso_property_normalise(property, text, (GessoPlace){0}, problems) : g_strdup(property->options[0]);
    pass_on(load, problems);
    for (int i = 0; setting->text && property->options[i]; i++)
        if (strcmp(property->options[i], setting->text) == 0)
            setting->choice = i;
    return setting->text != NULL;
}

static bool read_setting(GessoModuleLoad *load, GessoSetting *setting, const char *text)
{
    const GessoProperty *property = setting->property;
    if (gesso_property_is_numeric(property))
        return read_numbers(load, setting, text);
    if (property->type == GESSO_VALUE_KEYWORD)
        return read_keyword(load, setting, text);
    text = text ? text : property->initial;
    if (text && *text)
        setting->text =
            property->type == GESSO_VALUE_PATH ? gesso_path_resolve(text, load->loader->path) : g_strdup(text);
    return true;
}

void gesso_load_setting(GessoModuleLoad *load, const GessoNode *node, const GessoProperty *property,
                        GessoSetting *setting)
{
    *setting = (GessoSetting){.property = property};
    if (read_setting(load, setting, gesso_node_get(node, property->name)))
        return;
    gesso_setting_clear(setting);
    *setting = (GessoSetting){.property = property};
    read_setting(load, setting, NULL);
}

GessoSetting *gesso_load_settings(GessoModuleLoad *load, const GessoNode *node, const GessoSchema *schema)
{
    gesso_load_check_attributes(load, node, schema);
    GessoSetting *settings = g_new(GessoSetting, schema->property_count);
    for (size_t i = 0; i < schema->property_count; i++)
        gesso_load_setting(load, node, &schema->properties[i], &settings[i]);
    return settings;
}
