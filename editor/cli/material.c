#include "editor/cli/sources/material.h"
#include "editor/cli/json.h"
#include "materials/material-files.h"

static char *technique;

void gesso_material_source_export(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoSubject) subject = gesso_subject_load(run, source, run->assignments, GESSO_SHAPE_FORMAT);
    if (!subject || gesso_diagnostics_count_errors(run->problems) > 0)
        return;
    if (!gesso_subject_choose_technique(subject, technique, run->problems) ||
        !gesso_material_may_overwrite(run->output, run->problems))
        return;
    g_autoptr(GessoNode) root = gesso_material_export(subject->material, subject->recipe, run->output);
    if (gesso_material_write(root, run->output, run->problems))
        gesso_json_add_text(run->json, "file", run->output);
}

static void run_material(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_EXPORT_MATERIAL);
}

static const GOptionEntry options[] = {
    {"technique", 0, 0, G_OPTION_ARG_FILENAME, &technique, "The technique to use (default: the first)", "NAME"},
    {0},
};

const GessoCliCommand gesso_command_material = {
    .name = "material",
    .usage = "EFFECT -o OUT",
    .summary = "Export a material of an effect",
    .example = "material stone.fx -o wet.material.xml --set Roughness=0.2",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_NEEDS_OUTPUT | GESSO_TAKES_ASSIGNMENTS | GESSO_TAKES_DEFINES | GESSO_TAKES_INCLUDES,
    .options = options,
    .run = run_material,
};
