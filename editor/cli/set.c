#include "editor/cli/sources/source.h"

static char *find_usage_fault(const GessoRun *run)
{
    return gesso_find_assignment_fault(run->operands + 1);
}

static void run_set(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_SET);
}

const GessoCliCommand gesso_command_set = {
    .name = "set",
    .usage = "FILE PATH=VALUE...",
    .summary = "Change values of a material, a particle system, an actor or a level in place, all or none",
    .example = "set wet.material.xml Roughness=0.1 'BaseColour=#806040' Linear/filter=point\n"
               "  gesso-cli set fire.particles.xml Flames/spawn/rate=80 'Flames/lifetime/seconds=0.5 .. 1'",
    .fewest_operands = 2,
    .most_operands = G_MAXUINT,
    .shared_options = GESSO_TAKES_INCLUDES,
    .find_usage_fault = find_usage_fault,
    .run = run_set,
};
