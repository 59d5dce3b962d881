#include "editor/cli/sources/source.h"

static void run_remove(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_REMOVE);
}

const GessoCliCommand gesso_command_remove = {
    .name = "remove",
    .usage = "FILE PATH...",
    .summary = "Remove nodes or values from an XML source in place, all or none",
    .example = "remove fire.particles.xml Sparks/drag Flames/capacity",
    .fewest_operands = 2,
    .most_operands = G_MAXUINT,
    .shared_options = GESSO_TAKES_INCLUDES,
    .run = run_remove,
};
