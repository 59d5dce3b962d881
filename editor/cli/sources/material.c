#include "editor/cli/sources/material.h"

#include "editor/cli/guard.h"
#include "editor/cli/sources/keeping.h"
#include "editor/cli/sources/switches.h"
#include "editor/cli/sources/tree.h"
#include "editor/cli/trial.h"
#include "materials/editing/templates.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"

static bool is_effect_name(const char *name)
{
    return gesso_path_has_suffix(name, ".fx");
}

static bool is_material_name(const char *name)
{
    return gesso_path_has_suffix(name, GESSO_MATERIAL_SUFFIX);
}

static char **list_templates(void)
{
    return g_strsplit("pbr blinn-phong toon unlit post normal-map relief surface-gradient marble wood clouds dissolve "
                      "scrolling flow-map skin glass water heat-haze lit-smoke fog",
                      " ", -1);
}

static char *make_effect(const char *template_name, const char *path, GessoDiagnostics *problems)
{
    g_autofree char *effect = gesso_find_effect_template(template_name);
    return gesso_file_read_text(NULL, effect, (GessoPlace){0}, problems);
}

static char *make_material(const char *template_name, const char *path, GessoDiagnostics *problems)
{
    g_autofree char *effect = gesso_find_effect_template(template_name);
    g_autoptr(GessoNode) root = gesso_material_node_new(path, effect);
    return gesso_xml_format(root, GESSO_ENCODING_UTF8);
}

static void check(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoSubject) subject = gesso_subject_load(run, source, NULL, GESSO_SHAPE_FORMAT);
    GessoGraphics *graphics = subject ? gesso_keeping_get_graphics(run->problems) : NULL;
    if (!graphics)
        return;
    gesso_subject_load_textures(subject, run->problems);
    GessoMaterial *material = subject->material;
    gesso_guard_begin(&gesso_activity_draw, material->effect->path);
    const bool linked = gesso_renderer_link(graphics->renderer, material->effect, run->problems);
    for (size_t i = 0; linked && i < material->effect->technique_count; i++) {
        gesso_guard_begin(&gesso_activity_draw, material->effect->path);
        material->technique = i;
        gesso_trial_check_loops(graphics, material, run->problems);
    }
    gesso_guard_end();
    if (run->combinations)
        *run->combinations += gesso_switches_check(run, subject->recipe);
}

/* A material's values go by the names of its effect's parameters, and not by paths. */
static void set(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    GessoRun loading = *run;
    loading.problems = found;
    g_autoptr(GessoSubject) subject = gesso_subject_load(&loading, source, run->operands + 1, GESSO_SHAPE_FORMAT);
    if (subject)
        gesso_tree_save(subject->document, found, run->problems);
    else
        gesso_diagnostics_append(run->problems, found);
}

static const GessoSchema *const *get_schemas(void)
{
    return gesso_material_schemas;
}

static void validate(const GessoRun *run, GessoPropertyDocument *document, GessoDiagnostics *problems)
{
    GessoRun loading = *run;
    loading.problems = problems;
    g_autoptr(GessoSubject) subject = gesso_subject_new(&loading, document, NULL, GESSO_SHAPE_FORMAT);
    if (subject)
        gesso_subject_refuse_new_orphans(subject, problems);
}

static const GessoNode *add_node(GessoPropertyDocument *document, const GessoNode *parent, const char *type,
                                 GessoDiagnostics *problems)
{
    if (parent->parent || gesso_node_is(parent, type) || !gesso_schemas_find(gesso_material_schemas, type)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(gesso_document_get_path(GESSO_DOCUMENT(document))),
                                "a <%s> cannot hold a <%s>; 'gesso-cli schema' lists the types", parent->type, type);
        return NULL;
    }
    gesso_property_document_insert(document, parent, -1, gesso_node_new(type));
    const GPtrArray *children = gesso_property_document_get_root(document)->children;
    return children->pdata[children->len - 1];
}

static const GessoTreeRules rules = {
    .get_schemas = get_schemas,
    .version = GESSO_MATERIAL_VERSION,
    .validate = validate,
    .add = add_node,
    .set = gesso_tree_set_attribute,
    .remove = gesso_property_document_remove,
};

#define SHARED_ABILITIES                                                                                               \
    [GESSO_CAN_CHECK] = check, [GESSO_CAN_DESCRIBE] = gesso_material_source_describe,                                  \
    [GESSO_CAN_RENDER] = gesso_material_source_render, [GESSO_CAN_EXPORT_MATERIAL] = gesso_material_source_export,     \
    [GESSO_CAN_DISASSEMBLE] = gesso_material_source_disassemble, [GESSO_CAN_FIT] = gesso_material_source_fit

const GessoSourceKind gesso_source_effect = {
    .name = "effect",
    .phrase = "an effect",
    .becomes = &gesso_source_material,
    .advice = "an effect's values belong in a material; make one with 'gesso-cli material'",
    .is_found_as = is_effect_name,
    .list_templates = list_templates,
    .make_text = make_effect,
    .abilities = {SHARED_ABILITIES},
};

const GessoSourceKind gesso_source_material = {
    .name = "material",
    .phrase = "a material",
    .root = "material",
    .is_found_as = is_material_name,
    .list_templates = list_templates,
    .make_text = make_material,
    .tree = &rules,
    .abilities = {SHARED_ABILITIES, [GESSO_CAN_SET] = set, [GESSO_CAN_ADD] = gesso_tree_add,
                  [GESSO_CAN_REMOVE] = gesso_tree_remove},
};
