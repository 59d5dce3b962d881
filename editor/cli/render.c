#include "editor/cli/render-options.h"
#include "editor/cli/sources/source.h"
#include "resources/core/paths.h"

static char *find_usage_fault(const GessoRun *run)
{
    if (!gesso_path_has_suffix(run->output, ".png"))
        return g_strdup("the picture is a PNG file, so its name must end in .png");
    return gesso_render_options_read(run->output);
}

static void run_render(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_RENDER);
}

const GessoCliCommand gesso_command_render = {
    .name = "render",
    .usage = "FILE -o OUT.png",
    .summary = "Draw an effect, a material, a model, an actor, a particle system or a level, as the editor does",
    .example = "render wet.material.xml --mesh ball --size 1024x768 -o wet.png\n"
               "  gesso-cli render hero.glb --clip Run --frames 8 --shadow -o run.png\n"
               "  gesso-cli render blast.particles.xml --sheet 8x8 --size 128x128 --transparent -o blast.png",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_NEEDS_OUTPUT | GESSO_TAKES_ASSIGNMENTS | GESSO_TAKES_DEFINES | GESSO_TAKES_INCLUDES |
                      GESSO_TAKES_REHEARSAL,
    .options = gesso_render_option_entries,
    .find_usage_fault = find_usage_fault,
    .run = run_render,
};
