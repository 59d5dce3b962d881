#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "editor/cli/subject.h"
#include "editor/cli/trial.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"

#include <stdio.h>
#include <unistd.h>

enum { PROJECT_VERSION = 1 };

static gboolean strict;

static void check_project(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    const char *version = root ? gesso_node_get(root, "version") : NULL;
    if (version && g_ascii_strtod(version, NULL) != PROJECT_VERSION)
        gesso_diagnostics_error(problems, (GessoPlace){path, root->line, 0},
                                "this project has version %s, and this Gesso reads version %d", version,
                                PROJECT_VERSION);
}

static void check_subject(GessoRun *run)
{
    g_autoptr(GessoSubject) subject = gesso_subject_load(run, NULL, GESSO_SHAPE_FORMAT);
    g_auto(GessoGraphics) graphics = {0};
    if (!subject || !gesso_graphics_start(&graphics, run->problems))
        return;
    gesso_subject_load_textures(subject, run->problems);
    GessoMaterial *material = subject->material;
    gesso_guard_begin(&gesso_activity_draw, material->effect->path);
    const bool linked = gesso_renderer_link(graphics.renderer, material->effect, run->problems);
    for (size_t i = 0; linked && i < material->effect->technique_count; i++) {
        gesso_guard_begin(&gesso_activity_draw, material->effect->path);
        material->technique = i;
        gesso_trial_check_loops(&graphics, material, run->problems);
    }
    gesso_guard_end();
}

static void check_file(gpointer data, GString *output, GessoDiagnostics *problems)
{
    GessoRun *run = data;
    run->problems = problems;
    const GessoSourceKind kind = gesso_source_find_kind(run->operands[0], problems);
    if (kind == GESSO_SOURCE_PROJECT)
        check_project(run->operands[0], problems);
    else if (kind != GESSO_SOURCE_NONE)
        check_subject(run);
}

static bool is_source_name(const char *name)
{
    return gesso_path_has_suffix(name, ".fx") || gesso_path_has_suffix(name, GESSO_MATERIAL_SUFFIX) ||
           g_ascii_strcasecmp(name, "project.xml") == 0;
}

/* Hidden entries are passed over, and links to folders too, which could lead round in a circle. */
static void find_sources(const char *folder, GPtrArray *files, GessoDiagnostics *problems)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (!entries)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(folder), "%s", error->message);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries))) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (name[0] != '.' && is_folder && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            find_sources(path, files, problems);
        else if (name[0] != '.' && !is_folder && is_source_name(name))
            g_ptr_array_add(files, g_steal_pointer(&path));
    }
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

static void add_operand(const char *operand, GPtrArray *files, GessoDiagnostics *problems)
{
    g_autofree char *path = gesso_path_from_argument(operand);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_steal_pointer(&path));
        return;
    }
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    find_sources(path, found, problems);
    if (found->len == 0)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path), "this folder holds no effect or material");
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend_and_steal(files, found);
}

static void run_check(GessoRun *run)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (char **operand = run->operands; *operand; operand++)
        add_operand(*operand, files, run->problems);
    const bool shows_progress = files->len > 1 && isatty(STDERR_FILENO);
    for (guint i = 0; i < files->len; i++) {
        if (shows_progress)
            fprintf(stderr, "\rChecking %u of %u", i + 1, files->len);
        GessoRun one = *run;
        one.operands = (char *[]){files->pdata[i], NULL};
        gesso_guard_run(check_file, &one, NULL, run->problems);
    }
    if (shows_progress)
        fputs("\r\033[K", stderr);
    gesso_json_add_number(run->json, "checked", files->len);
    if (strict && gesso_diagnostics_count(run->problems) > 0 && gesso_diagnostics_count_errors(run->problems) == 0)
        gesso_diagnostics_error(run->problems, (GessoPlace){0}, "warnings fail the check, as --strict asks");
}

static const GOptionEntry options[] = {
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Fail on warnings too", NULL},
    {0},
};

const GessoCliCommand gesso_command_check = {
    .name = "check",
    .usage = "FILE|FOLDER...",
    .summary = "Compile and link every pass of effects, and validate materials",
    .example = "check effects materials -I shared -D QUALITY=2 --strict",
    .fewest_operands = 1,
    .most_operands = G_MAXUINT,
    .shared_options = GESSO_TAKES_DEFINES | GESSO_TAKES_INCLUDES,
    .options = options,
    .run = run_check,
};
