#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "editor/cli/render-options.h"
#include "editor/cli/subject.h"
#include "editor/cli/trial.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/shapes.h"
#include "resources/import/model.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static GessoRenderOptions options;

static char *find_usage_fault(const GessoRun *run)
{
    if (!gesso_path_has_suffix(run->output, ".png"))
        return g_strdup("the picture is a PNG file, so its name must end in .png");
    return gesso_render_options_read(&options);
}

static GessoMesh *load_mesh(GessoDiagnostics *problems)
{
    GessoMesh *mesh = gesso_shape_new(options.mesh ? options.mesh : "sphere");
    if (mesh)
        return mesh;
    g_autofree char *path = gesso_path_from_argument(options.mesh);
    if (!gesso_file_exists(NULL, path)) {
        g_autofree char *shapes = g_strjoinv(", ", (char **)gesso_shape_get_names());
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is no such model; the shapes are %s", shapes);
        return NULL;
    }
    gesso_guard_begin(&gesso_activity_load_model, path);
    mesh = gesso_model_import_mesh(path, problems);
    gesso_guard_end();
    return mesh;
}

static GessoEnvironment *load_environment(GessoDiagnostics *problems)
{
    if (!options.environment)
        return gesso_environment_load_studio(problems);
    g_autofree char *path = gesso_path_from_argument(options.environment);
    g_autoptr(GessoImage) panorama = gesso_cli_load_image(path, problems);
    return panorama ? gesso_environment_new_from_panorama(panorama) : NULL;
}

static GessoScene *new_scene(GessoMesh *mesh, GessoMaterial *material, GessoDiagnostics *problems)
{
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add(scene, mesh, material);
    scene->environment = load_environment(problems);
    scene->camera = gesso_camera_framing(&mesh->bounds);
    scene->fill_picture = g_strcmp0(options.mesh, "quad") == 0 && !options.has_camera;
    scene->backdrop = options.backdrop;
    scene->exposure = (float)options.exposure;
    scene->raw = options.raw;
    const double light_length = hypot(options.to_light[0], hypot(options.to_light[1], options.to_light[2]));
    for (int i = 0; i < 3; i++) {
        scene->background[i] = (float)options.background[i];
        if (options.has_light)
            scene->light.to_light[i] = (float)(options.to_light[i] / light_length);
        if (options.has_camera) {
            scene->camera.eye[i] = (float)options.camera[i];
            scene->camera.target[i] = (float)options.camera[3 + i];
        }
    }
    return scene;
}

/* Each sample has the time limit to itself, so that a large picture of a heavy effect is not taken for a hang. */
static GessoImage *draw_frame(GessoPicture *picture, GessoScene *scene, const char *file, GessoDiagnostics *problems)
{
    gesso_picture_begin(picture, scene, options.width, options.height);
    for (int left = gesso_scene_count_samples(scene); left > 0; left--) {
        gesso_guard_begin(&gesso_activity_draw, file);
        if (!gesso_picture_add_sample(picture, problems))
            return NULL;
    }
    return gesso_picture_read(picture);
}

static void place_frame(GessoImage *sheet, const GessoImage *frame, int index)
{
    const size_t line = (size_t)frame->width * 4;
    const size_t stride = (size_t)sheet->width * 4;
    const size_t top = (size_t)(index / options.columns) * (size_t)frame->height;
    const size_t left = (size_t)(index % options.columns) * line;
    for (size_t y = 0; y < (size_t)frame->height; y++)
        memcpy(sheet->pixels + (top + y) * stride + left, frame->pixels + y * line, line);
}

static GessoImage *draw_sheet(GessoRenderer *renderer, const GessoScene *still, const char *file,
                              GessoDiagnostics *problems)
{
    g_autoptr(GessoImage) sheet =
        gesso_image_new(options.width * options.columns, options.height * options.rows, 1, 1, GESSO_PIXELS_RGBA8);
    g_autoptr(GessoPicture) picture = gesso_picture_new(renderer);
    for (int i = 0; i < options.frames; i++) {
        g_autoptr(GessoScene) scene = gesso_scene_copy(still);
        scene->time = options.time + i / options.frame_rate;
        g_autoptr(GessoImage) frame = draw_frame(picture, scene, file, problems);
        if (!frame)
            return NULL;
        place_frame(sheet, frame, i);
        if (options.frames > 1 && isatty(STDERR_FILENO))
            fprintf(stderr, i + 1 < options.frames ? "\rDrawn %d of %d" : "\r\033[K", i + 1, options.frames);
    }
    return g_steal_pointer(&sheet);
}

static void run_render(GessoRun *run)
{
    g_autoptr(GessoMesh) mesh = load_mesh(run->problems);
    g_autoptr(GessoSubject) subject = mesh ? gesso_subject_load(run, run->assignments, mesh->format) : NULL;
    if (!subject || !gesso_subject_choose_technique(subject, options.technique, run->problems))
        return;
    gesso_subject_load_textures(subject, run->problems);
    g_autoptr(GessoScene) scene = new_scene(mesh, subject->material, run->problems);
    g_auto(GessoGraphics) graphics = {0};
    if (gesso_diagnostics_count_errors(run->problems) > 0 || !gesso_graphics_start(&graphics, run->problems))
        return;
    const char *file = subject->material->effect->path;
    gesso_guard_begin(&gesso_activity_draw, file);
    if (!gesso_trial_check_loops(&graphics, subject->material, run->problems))
        return;
    g_autoptr(GessoImage) sheet = draw_sheet(graphics.renderer, scene, file, run->problems);
    gesso_guard_end();
    if (sheet && gesso_image_save_png(sheet, run->output, run->problems))
        gesso_json_add_text(run->json, "file", run->output);
}

const GessoCliCommand gesso_command_render = {
    .name = "render",
    .usage = "FILE -o OUT.png",
    .summary = "Draw an effect or a material, as the editor does",
    .example = "render wet.material.xml --mesh ball --size 1024x768 -o wet.png",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_NEEDS_OUTPUT | GESSO_TAKES_ASSIGNMENTS | GESSO_TAKES_DEFINES | GESSO_TAKES_INCLUDES,
    .options = gesso_render_option_entries,
    .find_usage_fault = find_usage_fault,
    .run = run_render,
};
