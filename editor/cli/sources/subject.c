#include "editor/cli/sources/subject.h"

#include "editor/cli/guard.h"
#include "editor/cli/sources/keeping.h"
#include "materials/material-files.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/import/model.h"
#include "resources/import/settings.h"

GessoCompiler *gesso_cli_compiler_new(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "gesso", "stages", NULL);
    return gesso_compiler_new(folder);
}

GessoImage *gesso_cli_load_stored_image(const char *path, GessoDiagnostics *problems)
{
    gesso_guard_begin(&gesso_activity_load_image, path);
    GessoImage *image = gesso_image_load(path, problems);
    gesso_guard_end();
    return image;
}

GessoImage *gesso_cli_load_image(const char *path, GessoDiagnostics *problems)
{
    GessoImage *image = gesso_keeping_find_image(path, problems);
    if (image)
        return image;
    g_autoptr(GessoDiagnostics) said = gesso_diagnostics_new();
    g_autoptr(GessoImage) stored = gesso_cli_load_stored_image(path, said);
    image = stored ? gesso_import_apply_to_image(stored, path, said) : NULL;
    gesso_keeping_add_image(path, image, said);
    gesso_diagnostics_append(problems, said);
    return image;
}

GessoMesh *gesso_cli_load_model(const char *path, GessoDiagnostics *problems)
{
    gesso_guard_begin(&gesso_activity_load_model, path);
    GessoMesh *mesh = gesso_model_import_mesh(path, problems);
    gesso_guard_end();
    return mesh;
}

void gesso_subject_free(GessoSubject *subject)
{
    g_clear_pointer(&subject->material, gesso_material_unref);
    g_clear_pointer(&subject->recipe, gesso_recipe_free);
    g_clear_object(&subject->document);
    g_free(subject->path);
    g_free(subject);
}

static void add_defines(GessoRecipe *recipe, char **defines)
{
    for (char **each = defines; each && *each; each++) {
        g_auto(GStrv) parts = g_strsplit(*each, "=", 2);
        if (parts[0])
            gesso_recipe_add(recipe, GESSO_SETTING_DEFINE, parts[0], parts[1] ? parts[1] : "1");
    }
}

/* The state of loading. Setting a switch can bring other parameters, so it compiles again whenever one is set. */
typedef struct {
    const GessoRun *run;
    GessoSubject *subject;
    GessoVertexFormat format;
    GessoCompiler *compiler;
    GessoEffect *effect;
    GessoDiagnostics *compile_problems; /* Of the last compile alone. */
} Loader;

static bool read_recipe(Loader *loader, GessoDiagnostics *problems)
{
    GessoSubject *subject = loader->subject;
    g_clear_pointer(&subject->recipe, gesso_recipe_free);
    const GessoNode *root = gesso_property_document_get_root(subject->document);
    subject->recipe = gesso_recipe_from_node(root, subject->path, NULL, NULL, problems);
    if (subject->recipe)
        add_defines(subject->recipe, loader->run->defines);
    return subject->recipe;
}

static bool compile(Loader *loader)
{
    g_clear_pointer(&loader->effect, gesso_effect_unref);
    gesso_diagnostics_free(loader->compile_problems);
    loader->compile_problems = gesso_diagnostics_new();
    if (!read_recipe(loader, NULL))
        return read_recipe(loader, loader->compile_problems);
    g_auto(GStrv) defines = gesso_recipe_list_defines(loader->subject->recipe);
    const GessoCompileRequest request = {.path = loader->subject->recipe->effect,
                                         .defines = (const char *const *)defines,
                                         .include_folders = (const char *const *)loader->run->include_folders,
                                         .format = loader->format};
    loader->effect = gesso_keeping_find_effect(&request, loader->compile_problems);
    if (loader->effect)
        return true;
    gesso_guard_begin(&gesso_activity_compile, request.path);
    loader->effect = gesso_compiler_compile(loader->compiler, &request, loader->compile_problems);
    gesso_guard_end();
    gesso_keeping_add_effect(&request, loader->effect, loader->compile_problems);
    return loader->effect;
}

static bool has_technique(const GessoEffect *effect, const char *name, GessoDiagnostics *problems)
{
    if (gesso_effect_find_technique(effect, name) >= 0)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < effect->technique_count; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", effect->techniques[i].name);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(effect->path), "there is no technique '%s'; this effect has %s",
                            name, names->str);
    return false;
}

static bool assign_technique(Loader *loader, const char *name)
{
    GessoPropertyDocument *document = loader->subject->document;
    const bool known = has_technique(loader->effect, name, loader->run->problems);
    if (known)
        gesso_property_document_set(document, gesso_property_document_get_root(document), "technique", name);
    return known;
}

bool gesso_cli_set_material_value(GessoPropertyDocument *document, const GessoNode *holder,
                                  const GessoMaterial *present, const char *property, const char *text,
                                  GessoDiagnostics *problems)
{
    const GessoEffect *effect = present->effect;
    const int index = gesso_effect_find_variable(effect, property);
    const bool is_file = index >= 0 && effect->variables[index].kind == GESSO_VARIABLE_TEXTURE && text[0] != '\0';
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *value = is_file ? gesso_path_resolve_in_folder(text, folder) : g_strdup(text);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    const bool done = gesso_material_set_over(document, holder, present, property, value, found);
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        GessoDiagnostic problem = *gesso_diagnostics_get(found, i);
        problem.place = GESSO_IN_FILE(gesso_document_get_path(GESSO_DOCUMENT(document)));
        gesso_diagnostics_add(problems, &problem);
    }
    return done;
}

static bool assign(Loader *loader, const char *assignment)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (!gesso_material_find_variable(loader->effect, parts[0]) && g_str_equal(parts[0], "technique"))
        return assign_technique(loader, parts[1]);
    GessoPropertyDocument *document = loader->subject->document;
    g_autoptr(GessoMaterial) present = gesso_material_new(loader->effect, loader->subject->recipe, NULL);
    return gesso_cli_set_material_value(document, gesso_property_document_get_root(document), present, parts[0],
                                        parts[1], loader->run->problems);
}

static bool find_switch(const GessoEffect *effect, const GPtrArray *assignments, guint *index)
{
    for (*index = 0; *index < assignments->len; ++*index) {
        g_auto(GStrv) parts = g_strsplit(assignments->pdata[*index], "=", 2);
        const GessoVariable *variable = gesso_material_find_variable(effect, parts[0]);
        if (variable && variable->kind == GESSO_VARIABLE_DEFINE)
            return true;
    }
    return false;
}

static bool compile_and_assign(Loader *loader, char **assignments)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (char **each = assignments; each && *each; each++)
        g_ptr_array_add(left, *each);
    bool good = compile(loader);
    guint index = 0;
    while (good && find_switch(loader->effect, left, &index))
        good = assign(loader, g_ptr_array_steal_index(left, index)) && compile(loader);
    if (!good)
        return false;
    for (guint i = 0; i < left->len; i++)
        good = assign(loader, left->pdata[i]) && good;
    return good && read_recipe(loader, loader->run->problems);
}

GessoSubject *gesso_subject_new(const GessoRun *run, GessoPropertyDocument *document, char **assignments,
                                GessoVertexFormat format)
{
    g_autoptr(GessoSubject) subject = g_new0(GessoSubject, 1);
    subject->path = g_strdup(gesso_document_get_path(GESSO_DOCUMENT(document)));
    subject->document = g_object_ref(document);
    g_autoptr(GessoCompiler) compiler = gesso_cli_compiler_new();
    Loader loader = {.run = run, .subject = subject, .format = format, .compiler = compiler};
    const bool good = compile_and_assign(&loader, assignments);
    gesso_diagnostics_append(run->problems, loader.compile_problems);
    gesso_diagnostics_free(loader.compile_problems);
    g_autoptr(GessoEffect) effect = loader.effect;
    if (!good)
        return NULL;
    subject->material = gesso_material_new(effect, subject->recipe, run->problems);
    return g_steal_pointer(&subject);
}

static GessoPropertyDocument *open_document(const GessoSourceFile *source, GessoDiagnostics *problems)
{
    if (source->kind == &gesso_source_material)
        return gesso_property_document_open(source->path, gesso_material_schemas, problems);
    GessoNode *root = gesso_material_node_new(source->path, source->path);
    return gesso_property_document_new_untitled(source->path, gesso_material_schemas, root);
}

GessoSubject *gesso_subject_load(const GessoRun *run, const GessoSourceFile *source, char **assignments,
                                 GessoVertexFormat format)
{
    g_autoptr(GessoPropertyDocument) document = open_document(source, run->problems);
    return document ? gesso_subject_new(run, document, assignments, format) : NULL;
}

void gesso_subject_load_textures(GessoSubject *subject, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < subject->material->effect->variable_count; i++) {
        const char *file = subject->material->bindings[i].file;
        if (file && !subject->material->effect->variables[i].used && gesso_path_is_shipped(file))
            continue; /* The default of a switch that is off. */
        const bool exists = file && gesso_file_exists(NULL, file);
        g_autoptr(GessoImage) image = exists ? gesso_cli_load_image(file, problems) : NULL;
        if (image)
            gesso_material_bind_image(subject->material, i, image, problems);
        else if (file && !exists)
            gesso_material_report_missing_texture(subject->material, i, problems);
    }
}

bool gesso_subject_choose_technique(GessoSubject *subject, const char *name, GessoDiagnostics *problems)
{
    GessoMaterial *material = subject->material;
    if (name && !has_technique(material->effect, name, problems))
        return false;
    if (name)
        material->technique = (size_t)gesso_effect_find_technique(material->effect, name);
    return true;
}

void gesso_subject_refuse_new_orphans(const GessoSubject *subject, GessoDiagnostics *problems)
{
    const GessoEffect *effect = subject->material->effect;
    for (guint i = 0; i < subject->recipe->settings->len; i++) {
        const GessoSetting *setting = &g_array_index(subject->recipe->settings, GessoSetting, i);
        GessoPart part;
        if (setting->line != 0 || setting->kind == GESSO_SETTING_DEFINE ||
            gesso_material_find_target(subject->material, setting, &part))
            continue;
        g_autofree char *suggestion = gesso_material_suggest_parameter(effect, setting->name);
        gesso_diagnostics_error(problems, GESSO_IN_FILE(subject->path), "the effect takes no <%s> named '%s'%s",
                                gesso_setting_kind_get_name(setting->kind), setting->name, suggestion);
    }
}
