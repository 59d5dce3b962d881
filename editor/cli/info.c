#include "editor/cli/sources/source.h"

static void run_info(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_DESCRIBE);
}

const GessoCliCommand gesso_command_info = {
    .name = "info",
    .usage = "FILE",
    .summary = "List what a file holds: parameters, emitters, chunks, mips or entities",
    .example = "info stone.material.xml --json",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_TAKES_DEFINES | GESSO_TAKES_INCLUDES,
    .run = run_info,
};
