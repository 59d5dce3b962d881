#include "editor/cli/guard.h"
#include "editor/cli/shoot.h"
#include "editor/cli/sources/material.h"
#include "editor/cli/sources/model-render.h"
#include "editor/cli/sources/model.h"
#include "materials/first-technique.h"
#include "resources/core/paths.h"
#include "resources/formats/shapes.h"
#include "resources/import/plain/common.h"

static char *find_model(const char *name)
{
    return gesso_shape_is_model(name) ? gesso_shape_find_model(name) : gesso_path_from_argument(name);
}

static GessoMesh *load_mesh(const char *name, GessoDiagnostics *problems)
{
    GessoMesh *mesh = gesso_shape_new(name ? name : "sphere");
    if (mesh)
        return mesh;
    g_autofree char *path = find_model(name);
    if (!gesso_file_exists(NULL, path)) {
        g_autofree char *shapes = g_strjoinv(", ", (char **)gesso_shape_get_names());
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is no such model; the shapes are %s, bust",
                                shapes);
        return NULL;
    }
    return gesso_cli_load_model(path, problems);
}

static GessoModel *load_model(const char *name, GessoDiagnostics *problems)
{
    name = name ? name : "sphere";
    g_autofree char *path = find_model(name);
    if (!g_strv_contains(gesso_shape_get_names(), name) && gesso_file_exists(NULL, path))
        return gesso_cli_import_model(path, problems);
    GessoMesh *shape = load_mesh(name, problems);
    if (!shape)
        return NULL;
    GessoModel *model = gesso_model_new();
    gesso_model_add_part(model, gesso_model_add_root(model, name),
                         (GessoChunk){.name = g_strdup(name), .mesh = shape, .material = -1});
    return model;
}

static GessoMaterial *load_material(const GessoRun *run, const GessoSourceFile *source, GessoVertexFormat format)
{
    g_autoptr(GessoSubject) subject = gesso_subject_load(run, source, run->assignments, format);
    const GessoRenderOptions *options = gesso_render_options_get();
    if (!subject || !gesso_subject_choose_technique(subject, options->technique, run->problems))
        return NULL;
    if (options->as_opened && source->kind == &gesso_source_effect && !options->technique &&
        !subject->recipe->technique)
        subject->material->technique = gesso_material_suggest_technique(subject->material);
    gesso_subject_load_textures(subject, run->problems);
    return gesso_material_ref(subject->material);
}

/* The material on every chunk of --mesh, which keeps its skin and its clips. */
static GessoCast *load_cast(const GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoModel) model = load_model(gesso_render_options_get()->mesh, run->problems);
    if (!model)
        return NULL;
    g_autoptr(GessoCast) cast = gesso_cast_new(model);
    GessoMaterial *by_format[GESSO_HAS_PARTICLE] = {0};
    for (guint i = 0; i < model->chunks->len; i++) {
        const GessoVertexFormat format = gesso_model_get_chunk(model, i)->mesh->format;
        cast->materials[i] =
            by_format[format] ? gesso_material_ref(by_format[format]) : load_material(run, source, format);
        by_format[format] = cast->materials[i];
        if (!cast->materials[i])
            return NULL;
    }
    return g_steal_pointer(&cast);
}

/* NULL for the sphere. That is no cage for quad patches: each of its thousands of faces would be divided in full. */
static const char *choose_shape(const GessoMaterial *material, const GessoRenderOptions *options)
{
    const char *suited = gesso_material_get_shape(material);
    return options->as_opened || g_strcmp0(suited, "grid") == 0 ? suited : NULL;
}

static GessoScene *stage_frame(const GessoScene *still, double time, gpointer data)
{
    return gesso_scene_copy(still);
}

void gesso_material_source_render(GessoRun *run, const GessoSourceFile *source)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    if (options->needs_model) {
        gesso_cast_render(run, source, load_cast);
        return;
    }
    g_autoptr(GessoMesh) mesh = load_mesh(options->mesh, run->problems);
    g_autoptr(GessoMaterial) material = mesh ? load_material(run, source, mesh->format) : NULL;
    if (!material)
        return;
    g_autofree char *shape = g_strdup(options->mesh ? options->mesh : choose_shape(material, options));
    if (shape && !options->mesh) {
        gesso_mesh_unref(mesh);
        mesh = load_mesh(shape, run->problems);
        if (mesh && mesh->format != GESSO_SHAPE_FORMAT) {
            gesso_material_unref(material);
            material = load_material(run, source, mesh->format);
        }
    }
    if (!mesh || !material)
        return;
    g_autoptr(GessoScene) still = gesso_shoot_new_scene(gesso_camera_framing(&mesh->bounds), run->problems);
    gesso_scene_add(still, mesh, material);
    still->fill_picture = g_strcmp0(shape, "quad") == 0 && !options->has_camera;
    gesso_pass_options_apply(&options->passes, run, still);
    g_auto(GessoGraphics) graphics = {0};
    if (gesso_diagnostics_count_errors(run->problems) > 0 || !gesso_graphics_start(&graphics, run->problems))
        return;
    const char *file = material->effect->path;
    gesso_guard_begin(&gesso_activity_draw, file);
    if (!gesso_trial_check_loops(&graphics, material, run->problems))
        return;
    gesso_shoot(run, &(GessoShoot){.graphics = &graphics,
                                   .still = still,
                                   .stage = stage_frame,
                                   .start = options->time,
                                   .frame_rate = options->frame_rate,
                                   .activity = &gesso_activity_draw,
                                   .file = file});
}
