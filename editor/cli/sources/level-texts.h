#pragma once

#include "editor/cli/sources/source.h"
#include "runtime/level/level.h"

/* Loads the fonts and textures of a level's texts, and says which cannot be used. */
void gesso_cli_check_texts(const GessoRun *run, const GessoLevel *level, GessoFindings *findings);
