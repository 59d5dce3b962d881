#include "editor/cli/render-options.h"
#include "editor/cli/sources/actor-edits.h"
#include "editor/cli/sources/model-render.h"
#include "editor/cli/sources/model.h"

static GessoLoadedActor *load_model_as_actor(const GessoRun *run, const char *path)
{
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(path, gesso_actor_get_schemas(), gesso_actor_node_new(path, path));
    if (!gesso_tree_assign(&gesso_actor_rules, document, run->assignments, run->problems))
        return NULL;
    return gesso_loaded_actor_from_document(document, run->problems);
}

static GessoCast *load_actor(const GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoLoadedActor) loaded = source->kind == &gesso_source_actor
                                             ? gesso_loaded_actor_new(run, source, run->assignments)
                                             : load_model_as_actor(run, source->path);
    if (!loaded)
        return NULL;
    gesso_loaded_actor_refuse_new_strays(loaded, run->problems);
    return gesso_cast_of_actor(loaded, run, 0);
}

/* --technique is for each of the actor's materials that has one of that name. */
static void choose_technique(const GessoCast *cast, const char *name, const char *path, GessoDiagnostics *problems)
{
    bool is_known = false;
    for (guint i = 0; i < cast->model->chunks->len; i++) {
        GessoMaterial *material = cast->materials[i];
        const int technique = material ? gesso_effect_find_technique(material->effect, name) : -1;
        if (technique >= 0)
            material->technique = (size_t)technique;
        is_known = is_known || technique >= 0;
    }
    if (!is_known)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "no chunk wears a material with a technique '%s'", name);
}

static GessoCast *load_cast(const GessoRun *run, const GessoSourceFile *source)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    if (options->mesh)
        gesso_diagnostics_warning(run->problems, GESSO_IN_FILE(source->path),
                                  "--mesh is ignored: it is for effects and materials");
    const bool is_plain = source->kind == &gesso_source_model && !run->assignments;
    g_autoptr(GessoModel) model = is_plain ? gesso_cli_import_model(source->path, run->problems) : NULL;
    GessoCast *cast = is_plain ? NULL : load_actor(run, source);
    if (model)
        cast = gesso_cast_new(model);
    if (cast && options->technique)
        choose_technique(cast, options->technique, source->path, run->problems);
    return cast;
}

void gesso_actor_source_render(GessoRun *run, const GessoSourceFile *source)
{
    gesso_cast_render(run, source, load_cast);
}
