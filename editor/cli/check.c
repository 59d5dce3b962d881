#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "editor/cli/progress.h"
#include "editor/cli/sources/source.h"
#include "resources/core/paths.h"

static gboolean strict;

static void check_file(gpointer data, GString *output, GessoDiagnostics *problems)
{
    GessoRun *run = data;
    run->problems = problems;
    gesso_source_run(run, GESSO_CAN_CHECK);
}

static bool is_source(const char *path)
{
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++)
        if ((*kind)->is_found_as && (*kind)->is_found_as(path))
            return true;
    return false;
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
        else if (name[0] != '.' && !is_folder && is_source(path))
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
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this folder holds no effect, material, particle system, level, model or image");
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend_and_steal(files, found);
}

static void run_check(GessoRun *run)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (char **operand = run->operands; *operand; operand++)
        add_operand(*operand, files, run->problems);
    GessoProgress progress = gesso_progress_begin("Checking file", files->len);
    for (guint i = 0; i < files->len; i++) {
        gesso_progress_show(&progress, i);
        GessoRun one = *run;
        one.operands = (char *[]){files->pdata[i], NULL};
        gesso_guard_run(check_file, &one, NULL, run->problems);
    }
    gesso_progress_end(&progress);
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
    .summary = "Compile and link effects, validate other sources, models and images, and run the tests of levels",
    .example = "check effects materials -I shared -D QUALITY=2 --strict",
    .fewest_operands = 1,
    .most_operands = G_MAXUINT,
    .shared_options = GESSO_TAKES_DEFINES | GESSO_TAKES_INCLUDES,
    .options = options,
    .run = run_check,
};
