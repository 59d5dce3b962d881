#include "runtime/particles/loading/loader.h"

#include "resources/core/text.h"

#define MAX_COMPLAINTS 200 /* Of each severity. */

GessoModuleLoad gesso_loader_focus(GessoLoader *loader, GessoEmitter *emitter, GessoModule *module)
{
    return (GessoModuleLoad){loader, emitter, module, module ? module->place.line : emitter->info.place.line};
}

static void complain(GessoModuleLoad *load, GessoSeverity severity, const char *property, const char *message)
{
    GessoLoader *loader = load->loader;
    const int earlier = loader->complaints[severity]++;
    if (earlier > MAX_COMPLAINTS)
        return;

    g_autoptr(GString) text = g_string_new(NULL);
    if (load->emitter)
        g_string_append_printf(text, "Emitter \"%s\"", load->emitter->info.name);
    if (load->module)
        g_string_append_printf(text, ", %s", load->module->type->info.schema.name);
    if (property)
        g_string_append_printf(text, "%s%s", load->module ? " " : ", ", property);
    g_string_append_printf(text, "%s%s", text->len > 0 ? ": " : "", message);
    if (earlier == MAX_COMPLAINTS)
        g_string_append(text, " (further faults are not listed)");
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    gesso_diagnostics_add(loader->problems, &(GessoDiagnostic){severity, {loader->path, load->line, 0}, valid});
}

void gesso_load_complain(GessoModuleLoad *load, GessoSeverity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    complain(load, severity, NULL, message);
}

void gesso_module_complain(GessoModuleLoad *load, GessoSeverity severity, int property, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const GessoSetting *settings = load->module ? load->module->settings : load->emitter->settings;
    complain(load, severity, settings[property].property->name, message);
}

char *gesso_load_suggest(const char *word, GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    const char *similar = gesso_text_find_similar(word, (const char *const *)names->pdata);
    char *suggestion = similar ? g_strdup_printf("; did you mean '%s'?", similar) : g_strdup("");
    g_ptr_array_unref(names);
    return suggestion;
}

GessoMesh *gesso_module_find_mesh(GessoModuleLoad *load, int property)
{
    const GessoLoader *loader = load->loader;
    const char *path = gesso_module_get_text(load->module, property);
    if (!*path || !loader->find_mesh)
        return NULL;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoMesh *mesh = loader->find_mesh(path, load->module->place, problems, loader->mesh_data);
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        gesso_module_complain(load, problem->severity, property, "%s", problem->message);
    }
    return mesh;
}
