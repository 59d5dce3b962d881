#include "editor/cli/guard.h"
#include "editor/cli/shoot.h"
#include "editor/cli/sources/material.h"
#include "resources/core/paths.h"
#include "resources/formats/shapes.h"

static GessoMesh *load_mesh(const char *name, GessoDiagnostics *problems)
{
    GessoMesh *mesh = gesso_shape_new(name ? name : "sphere");
    if (mesh)
        return mesh;
    g_autofree char *path = gesso_path_from_argument(name);
    if (!gesso_file_exists(NULL, path)) {
        g_autofree char *shapes = g_strjoinv(", ", (char **)gesso_shape_get_names());
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is no such model; the shapes are %s", shapes);
        return NULL;
    }
    return gesso_cli_load_model(path, problems);
}

static GessoScene *stage_frame(const GessoScene *still, double time, gpointer data)
{
    return gesso_scene_copy(still);
}

void gesso_material_source_render(GessoRun *run, const GessoSourceFile *source)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    g_autoptr(GessoMesh) mesh = load_mesh(options->mesh, run->problems);
    g_autoptr(GessoSubject) subject = mesh ? gesso_subject_load(run, source, run->assignments, mesh->format) : NULL;
    if (!subject || !gesso_subject_choose_technique(subject, options->technique, run->problems))
        return;
    gesso_subject_load_textures(subject, run->problems);
    g_autoptr(GessoScene) still = gesso_shoot_new_scene(gesso_camera_framing(&mesh->bounds), run->problems);
    gesso_scene_add(still, mesh, subject->material);
    still->fill_picture = g_strcmp0(options->mesh, "quad") == 0 && !options->has_camera;
    g_auto(GessoGraphics) graphics = {0};
    if (gesso_diagnostics_count_errors(run->problems) > 0 || !gesso_graphics_start(&graphics, run->problems))
        return;
    const char *file = subject->material->effect->path;
    gesso_guard_begin(&gesso_activity_draw, file);
    if (!gesso_trial_check_loops(&graphics, subject->material, run->problems))
        return;
    gesso_shoot(run, &(GessoShoot){.renderer = graphics.renderer,
                                   .still = still,
                                   .stage = stage_frame,
                                   .start = options->time,
                                   .frame_rate = options->frame_rate,
                                   .activity = &gesso_activity_draw,
                                   .file = file});
}
