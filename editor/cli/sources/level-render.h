/* `render` for a level. */
#pragma once

#include "editor/cli/command.h"
#include "runtime/level/level.h"

/* A file that it names and that cannot be used is a warning, and a stand-in is drawn. */
void gesso_level_render(GessoRun *run, GessoLevel *level);
