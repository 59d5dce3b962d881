#include "editor/cli/subject.h"
#include "resources/core/paths.h"

static char *find_usage_fault(const GessoRun *run)
{
    return gesso_find_assignment_fault(run->operands + 1);
}

/* A bad value elsewhere in the file must not stop the user from mending the file one value at a time. */
static void pass_on_as_warnings(const GessoDiagnostics *found, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < gesso_diagnostics_count(found); i++) {
        GessoDiagnostic problem = *gesso_diagnostics_get(found, i);
        problem.severity = GESSO_SEVERITY_WARNING;
        gesso_diagnostics_add(problems, &problem);
    }
}

static void run_set(GessoRun *run)
{
    g_autofree char *path = gesso_path_from_argument(run->operands[0]);
    if (gesso_source_find_kind(path, NULL) == GESSO_SOURCE_EFFECT) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path),
                                "an effect's values belong in a material; make one with 'gesso-cli material'");
        return;
    }
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    GessoRun loading = *run;
    loading.problems = found;
    g_autoptr(GessoSubject) subject = gesso_subject_load(&loading, run->operands + 1, GESSO_SHAPE_FORMAT);
    if (!subject) {
        gesso_diagnostics_append(run->problems, found);
        return;
    }
    pass_on_as_warnings(found, run->problems);
    if (gesso_document_is_modified(GESSO_DOCUMENT(subject->document)))
        gesso_document_save(GESSO_DOCUMENT(subject->document), run->problems);
}

const GessoCliCommand gesso_command_set = {
    .name = "set",
    .usage = "FILE NAME=VALUE...",
    .summary = "Change values of a material in place, all or none",
    .example = "set wet.material.xml Roughness=0.1 'BaseColour=#806040' Linear/filter=point",
    .fewest_operands = 2,
    .most_operands = G_MAXUINT,
    .shared_options = GESSO_TAKES_INCLUDES,
    .find_usage_fault = find_usage_fault,
    .run = run_set,
};
