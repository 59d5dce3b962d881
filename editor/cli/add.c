#include "editor/cli/sources/source.h"

#include <string.h>

static char *find_usage_fault(const GessoRun *run)
{
    char **word = run->operands + 1;
    while (*word && !strchr(*word, '='))
        word++;
    if (word == run->operands + 1)
        return g_strdup_printf("add needs the type of the new node before '%s'", *word);
    return gesso_find_assignment_fault(word);
}

static void run_add(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_ADD);
}

const GessoCliCommand gesso_command_add = {
    .name = "add",
    .usage = "FILE [PARENT] TYPE [NAME=VALUE]...",
    .summary = "Add a node to a material, a particle system, an actor or a level in place",
    .example = "add fire.particles.xml emitter name=Sparks\n"
               "  gesso-cli add fire.particles.xml Sparks drag strength=2",
    .fewest_operands = 2,
    .most_operands = G_MAXUINT,
    .shared_options = GESSO_TAKES_INCLUDES,
    .find_usage_fault = find_usage_fault,
    .run = run_add,
};
